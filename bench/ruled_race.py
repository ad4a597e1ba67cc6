"""A race with PyVRP under windows and prizes. Both get one job file, and are priced alike."""

import json
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from random import Random

from generate import Job
from instance import Trips
from measure import measure
from race import Result
from report import Table
from ruled_jobs import manhattan, windows_on_points, with_prizes
from solvers import Finish, Gridtour

STOPS_FOR_EACH_AGENT = 12


def price(job: Job, routes: Trips) -> float | None:
    """The routes' lengths and the prizes left out; None if they break a rule."""
    left = dict(enumerate(job["targets"]))
    cost = 0
    for route in routes:
        at, clock = job["start"], 0
        for index in route:
            if (target := left.pop(index, None)) is None:
                return None
            leg, at = manhattan(at, target["at"]), target["at"]
            if clock + leg > target["latest"]:
                return None
            cost += leg
            clock = max(clock + leg, target["earliest"]) + job["service"]
        cost += manhattan(at, job["start"])
        if clock + manhattan(at, job["start"]) > job["shift"][1]:
            return None
    if len(routes) > job["agents"] or any("prize" not in target for target in left.values()):
        return None
    return cost + float(sum(target["prize"] for target in left.values()))


@dataclass(frozen=True)
class RuledRace:
    gridtour: Gridtour
    pyvrp: Path
    limits: list[float]
    seed: int

    def run(self, sizes: list[int]) -> None:
        """Gaps refer to the best that either found at any limit."""
        jobs: dict[str, Job] = {}
        for stops in sizes:
            random = Random(self.seed + stops)
            job = windows_on_points(random, stops, ceil(stops / STOPS_FOR_EACH_AGENT))
            jobs |= {f"windows-{stops}": job, f"prizes-{stops}": with_prizes(job, random)}
        table = Table(max(map(len, jobs)), ["instance", "seconds", "best", "gridtour", "PyVRP"])
        for name, job in jobs.items():
            rows = [self._heat(job, limit) for limit in self.limits]
            best = min((result.cost for row in rows for result in row if result.cost), default=0)
            for limit, row in zip(self.limits, rows, strict=True):
                table.row([name, f"{limit:g}", f"{best:.10g}", *(one.cell(best) for one in row)])
        print("\nnone: no valid routes. at: finished late.")

    def _heat(self, job: Job, limit: float) -> list[Result]:
        file = self.gridtour.folder / "race.json"
        file.write_text(json.dumps(job | {"allow_unserved": True}), encoding="utf-8")
        return [
            Result(price(job, run.trips), run.seconds if run.seconds > 1.1 * limit + 0.2 else None)
            for run in (self._ours(file, limit), self._theirs(file, limit))
        ]

    def _ours(self, file: Path, limit: float) -> Finish:
        options = ["--threads", "1", "--time-limit", str(limit), "--seed", str(self.seed)]
        usage, plan = self.gridtour.solve([str(file), *options])
        routes = [
            [stop["target"] for stop in route["stops"] if stop["kind"] == "target"]
            for route in plan["routes"]
        ]
        return Finish(usage.seconds, routes)

    def _theirs(self, file: Path, limit: float) -> Finish:
        output = self.gridtour.folder / "pyvrp.json"
        script = Path(__file__).with_name("pyvrp_rules_entry.py")
        command = [str(word) for word in (self.pyvrp, script, file, limit, self.seed)]
        usage = measure(command, str(output))
        return Finish(usage.seconds, json.loads(output.read_bytes()))
