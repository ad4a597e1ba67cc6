"""Seeded jobs with rules. Each is built around a plan that keeps them, so it has one."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from math import ceil

from generate import FLOOR, Cell, Job, Rows, Site

SERVICE = 60  # Seconds, at a step a second.
WINDOW_WIDTHS = 900, 1800, 3600
BUSY_SHARE = 0.9  # Of the agents, in the hidden plan.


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
        width = random.choice(WINDOW_WIDTHS)
        earliest = max(0, clock - random.randint(0, width))
        targets.append({"at": at, "earliest": earliest, "latest": earliest + width})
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
