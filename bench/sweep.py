"""Grows one thing at a time, so that a cliff between two sizes shows."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from generate import Job, Site
from measure import BenchError
from report import Table
from solvers import Gridtour

DECADES = [1, 3, 10, 30, 100, 300, 1000]
CAPACITY = 20
STOPS_FOR_A_CHOOSING_TARGET = 20


def _stops(site: Site, size: int, stops: int) -> Job:
    return site.job(targets=site.draw(size), start=site.draw(1)[0], end="start")


def _depots(site: Site, size: int, stops: int) -> Job:
    return site.job(targets=site.draw(stops), depots=site.draw(size), capacity=CAPACITY)


def _agents(site: Site, size: int, stops: int) -> Job:
    targets = site.draw(stops)
    agents = [{"start": start} for start in site.draw(size)]
    return site.job(targets=targets, agents=agents, objective="longest")


def _choices(site: Site, size: int, stops: int) -> Job:
    start = site.draw(1)[0]
    count = math.ceil(stops / STOPS_FOR_A_CHOOSING_TARGET)
    targets = [{"any_of": site.draw(size)} for _ in range(count)]
    return site.job(targets=targets, start=start, end="start")


def _dimensions(site: Site, size: int, stops: int) -> Job:
    points = [[site.random.randrange(1_000_000) for _ in range(size)] for _ in range(stops)]
    return {"targets": points, "end": "start"}


@dataclass(frozen=True)
class Axis:
    sizes: list[int]
    job: Callable[[Site, int, int], Job]


AXES = {
    "stops": Axis([100 * size for size in DECADES], _stops),
    "depots": Axis(DECADES, _depots),
    "agents": Axis(DECADES, _agents),
    "choices": Axis(DECADES, _choices),
    "dimensions": Axis([2, 6, 20, 64], _dimensions),
}


def exponent(before: tuple[int, float], after: tuple[int, float]) -> float:
    """From two pairs of size and seconds: 1 is linear growth, and 2 quadratic."""
    return math.log(after[1] / before[1]) / math.log(after[0] / before[0])


@dataclass(frozen=True)
class Sweep:
    site: Site
    stops: int
    seed: int
    options: list[str]

    def run(self, gridtour: Gridtour, axes: list[str], largest: int | None) -> None:
        chosen = {
            name: [size for size in AXES[name].sizes if largest is None or size <= largest]
            for name in axes
        }
        if not any(chosen.values()):
            raise BenchError(f"these axes have no size up to {largest}")
        headings = ["axis", "size", "seconds", "MB", "exponent", "cost".rjust(12), "status"]
        table = Table(max(map(len, axes)), headings)
        for name, sizes in chosen.items():
            before = None
            for size in sizes:
                # Each size draws afresh, so that a job is the same whatever ran before it.
                job = AXES[name].job(self.site.drawing(Random(self.seed)), size, self.stops)
                usage, plan = gridtour.solve_job(job, self.options)
                now = size, usage.seconds
                growth = "-" if before is None else f"{exponent(before, now):.2f}"
                figures = f"{usage.seconds:.3f}", f"{usage.megabytes:.0f}", growth
                table.row([name, str(size), *figures, f"{plan['cost']:.10g}", plan["status"]])
                before = now
