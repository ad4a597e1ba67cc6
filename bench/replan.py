"""Plans again and again on a kept Map. `run.py replan` starts this in a Python with the package."""

import json
import sys
import time
from random import Random
from statistics import median
from typing import Any

import numpy as np

import gridtour
from generate import WALL, warehouse
from report import Table

SAMPLED_CELLS = 50
BLOCKED_CELLS = 5


def load(file: str | None, size: list[int], seed: int) -> gridtour.Map:
    if file:
        return gridtour.Map.load(file)
    width, height = size
    return gridtour.Map.from_walls(np.array(warehouse(width, height, Random(seed))) == WALL)


class Positions:
    """Draws positions that can all reach each other, in the map's own units."""

    def __init__(self, floor: gridtour.Map, travel: dict[str, Any], seed: int) -> None:
        self.floor, self.travel = floor, travel
        self.random = np.random.default_rng(seed)
        self.cells = np.argwhere(~floor.walls)[:, ::-1]
        sample = self._anywhere(SAMPLED_CELLS)
        reached = np.isfinite(floor.distances(sample, **travel))
        self.home = sample[reached.sum(axis=1).argmax()]

    def draw(self, count: int) -> list[list[float]]:
        found: list[list[float]] = []
        while len(found) < count:
            drawn = self._anywhere(SAMPLED_CELLS)
            ways = self.floor.distances([self.home, *drawn], **self.travel)[0, 1:]
            found += [at for at, way in zip(drawn, ways, strict=True) if np.isfinite(way)]
        return found[:count]

    def _anywhere(self, count: int) -> list[list[float]]:
        cells = self.random.choice(self.cells, count)
        floor = self.floor
        if floor.resolution is not None and floor.origin is not None:
            cells[:, 1] = floor.height - 1 - cells[:, 1]
            cells = (cells + 0.5) * floor.resolution + floor.origin
        positions: list[list[float]] = cells.tolist()
        return positions


def time_call(floor: gridtour.Map, job: dict[str, Any]) -> tuple[float, int]:
    """Milliseconds until the path is in hand, and its number of cells."""
    began = time.perf_counter()
    path = gridtour.solve(floor, group_by=None, **job).routes[0].path
    return 1000 * (time.perf_counter() - began), len(path)


def time_blocked(floor: gridtour.Map, job: dict[str, Any]) -> tuple[float, int]:
    """The same, with the time to put a few walls in the middle of the job's route."""
    path = gridtour.solve(floor, group_by=None, **job).routes[0].path
    middle = path[len(path) // 2 :][:BLOCKED_CELLS]
    cells = middle[(middle != path[0]).any(axis=1)]
    began = time.perf_counter()
    changed = floor.with_walls(cells)
    copying = 1000 * (time.perf_counter() - began)
    planning, count = time_call(changed, job | {"allow_unserved": True})
    return copying + planning, count


def replan(
    file: str | None, size: list[int], moves: str | None, stops: int, calls: int, seed: int
) -> None:
    # Finding the stops prepares a Map, so it gets one of its own: the timed one is untouched.
    positions = Positions(load(file, size, seed), {"moves": moves}, seed)
    first, *draws = (positions.draw(stops + 1) for _ in range(calls + 1))
    tours = [{"start": start, "targets": rest, "end": "start"} for start, *rest in [first, *draws]]
    blocked = f"with_walls, and {stops} stops"
    kinds: dict[str, list[dict[str, Any]]] = {
        "first call, with the index": tours[:1],
        f"{stops} new stops": tours[1:],
        f"{stops} stops, given": [tour | {"strategy": "given"} for tour in tours[1:]],
        "start to end": [{"start": draw[0], "targets": [], "end": draw[1]} for draw in draws],
        f"{stops} stops, smooth": [tour | {"path": "smooth"} for tour in tours[1:]],
        blocked: tours[1:],
    }
    if moves in ("knight", "diagonal-only"):
        del kinds[f"{stops} stops, smooth"]
    floor = load(file, size, seed)
    print(f"{floor.width} x {floor.height} cells\n")
    table = Table(max(map(len, kinds)), ["call", "calls", "median ms", "worst ms", "path cells"])
    for name, jobs in kinds.items():
        timer = time_blocked if name == blocked else time_call
        results = [timer(floor, job | {"moves": moves}) for job in jobs]
        times, cells = zip(*results, strict=True)
        figures = f"{median(times):.3f}", f"{max(times):.3f}", f"{median(cells):.0f}"
        table.row([name, str(len(jobs)), *figures])


if __name__ == "__main__":
    try:
        replan(**json.loads(sys.argv[1]))
    except gridtour.InputError as error:
        sys.exit(str(error))
