"""Seeded jobs with rules. Each is built around a plan that keeps them, so it has one."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from math import atan2, ceil
from random import Random

from generate import FLOOR, Cell, Job, Rows, Site

SERVICE = 60  # Seconds, at a step a second.
WINDOW_WIDTHS = 900, 1800, 3600
BUSY_SHARE = 0.9  # Of the agents, in the hidden plan.
SIDE_OF_POINTS = 1000


def _spread(rows: Rows, source: Cell) -> Iterator[tuple[Cell, int]]:
    """The floor under `four` moves, nearest first, with each cell's distance."""
    seen, front = {source}, [source]
    for distance in count():
        if not front:
            return
        yield from ((cell, distance) for cell in front)
        behind, front = front, []
        for x, y in behind:
            for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                inside = 0 <= cell[0] < len(rows[0]) and 0 <= cell[1] < len(rows)
                if inside and cell not in seen and rows[cell[1]][cell[0]] == FLOOR:
                    seen.add(cell)
                    front.append(cell)


def _nearest(rows: Rows, source: Cell, wanted: Callable[[Cell], int]) -> tuple[Cell, int]:
    return next(found for found in _spread(rows, source) if wanted(found[0]))


def _target_open_at(clock: int, at: Cell, random: Random) -> Job:
    width = random.choice(WINDOW_WIDTHS)
    earliest = max(0, clock - random.randint(0, width))
    return {"at": at, "earliest": earliest, "latest": earliest + width}


def windows_on_a_map(site: Site, stops: int, agents: int) -> Job:
    """Agents leave one base and return. Windows lie around the arrivals of nearest-first routes."""
    random = site.random
    [base] = site.draw(1)
    from_base = dict(_spread(site.rows, base))
    waiting = Counter(site.draw(stops))
    route_size = ceil(stops / ceil(BUSY_SHARE * agents))
    targets: list[Job] = []
    at, clock, finish = base, 0, 0
    for number in range(stops):
        at, leg = _nearest(site.rows, at, waiting.__getitem__)
        waiting[at] -= 1
        clock = clock + leg if number % route_size else from_base[at]
        targets.append(_target_open_at(clock, at, random))
        clock += SERVICE
        finish = max(finish, clock + from_base[at])
    random.shuffle(targets)
    fleet = {"agents": agents, "start": base, "end": "start", "shift": [0, finish]}
    return site.job(moves="four", service=SERVICE, targets=targets, **fleet)


def pairs(site: Site, loads: int, agents: int) -> Job:
    """Loads from anywhere to anywhere. Each fits alone, so one at a time is a plan."""
    [base] = site.draw(1)
    targets = [
        {"at": at, "to": to, "load": site.random.randint(1, 3)}
        for at, to in zip(site.draw(loads), site.draw(loads), strict=True)
    ]
    return site.job(agents=agents, start=base, end="start", capacity=10, targets=targets)


def manhattan(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def windows_on_points(random: Random, stops: int, agents: int) -> Job:
    """Whole distances, which a peer need not round. The hidden routes wander in a sector each."""
    middle = SIDE_OF_POINTS // 2
    base = middle, middle
    points = [(random.randrange(2 * middle), random.randrange(2 * middle)) for _ in range(stops)]
    points.sort(key=lambda point: atan2(point[1] - middle, point[0] - middle))
    route_size = ceil(stops / ceil(BUSY_SHARE * agents))
    targets, finish = [], 0
    for first in range(0, stops, route_size):
        at, clock = base, 0
        sector = points[first : first + route_size]
        for point in random.sample(sector, len(sector)):
            at, clock = point, clock + manhattan(at, point)
            targets.append(_target_open_at(clock, at, random))
            clock += SERVICE
        finish = max(finish, clock + manhattan(at, base))
    random.shuffle(targets)
    fleet = {"agents": agents, "start": base, "end": "start", "shift": [0, finish]}
    return {"metric": "manhattan", "service": SERVICE, "targets": targets, **fleet}


def with_prizes(job: Job, random: Random) -> Job:
    """Each target is worth about the walk between neighbours, and there are half as many agents."""
    most = ceil(4 * SIDE_OF_POINTS / len(job["targets"]) ** 0.5)
    targets = [target | {"prize": random.randint(1, most)} for target in job["targets"]]
    return job | {"targets": targets, "agents": ceil(job["agents"] / 2)}
