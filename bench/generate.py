"""Seeded maps and stops to plan on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

Cell = tuple[int, int]
Job = dict[str, Any]
Rows = list[bytearray]
FLOOR, WALL = b".#"


@dataclass(frozen=True)
class Case:
    """A job, as arguments for `gridtour solve`."""

    name: str
    arguments: list[str]


def _filled(side: int, letter: int) -> Rows:
    return [bytearray([letter]) * side for _ in range(side)]


def _paint(rows: Rows, corner: Cell, width: int, height: int, letter: int) -> None:
    x, y = corner
    for row in rows[y : y + height]:
        row[x : x + width] = bytes([letter]) * len(row[x : x + width])


def open_floor(side: int, random: Random) -> Rows:
    """A floor with a few pillars, which never touch."""
    rows = _filled(side, FLOOR)
    for x, y in product(range(0, side, 32), repeat=2):
        _paint(rows, (x + random.randint(1, 28), y + random.randint(1, 28)), 2, 2, WALL)
    return rows


def rooms(side: int, random: Random) -> Rows:
    """Square rooms, with a door in every wall."""
    pitch = 16
    rows = _filled(side, WALL)
    for x, y in product(range(0, side, pitch), repeat=2):
        width, height = min(pitch - 1, side - x), min(pitch - 1, side - y)
        _paint(rows, (x, y), width, height, FLOOR)
        _paint(rows, (x + width, y + random.randrange(height)), 1, 1, FLOOR)
        _paint(rows, (x + random.randrange(width), y + height), 1, 1, FLOOR)
    return rows


def city(side: int, random: Random) -> Rows:
    """Blocks of many sizes between streets; some blocks are parks."""
    rows = _filled(side, FLOOR)
    plots = [(1, 1, side - 2, side - 2)]
    while plots:
        x, y, width, height = plots.pop()
        longer = max(width, height)
        if longer < random.randint(16, 64):
            if random.random() < 0.7:
                _paint(rows, (x, y), width, height, WALL)
            continue
        first = random.randint(longer // 3, longer // 2)
        skip = first + random.randint(2, 6)
        if width > height:
            plots += [(x, y, first, height), (x + skip, y, width - skip, height)]
        else:
            plots += [(x, y, width, first), (x, y + skip, width, height - skip)]
    return rows


def maze(side: int, random: Random) -> Rows:
    """A depth-first maze, with corridors three cells wide."""
    pitch = 4
    rows = _filled(side, WALL)
    unseen = set(product(range(0, side, pitch), repeat=2)) - {(0, 0)}
    trail = [(0, 0)]
    while trail:
        x, y = trail[-1]
        around = (x + pitch, y), (x - pitch, y), (x, y + pitch), (x, y - pitch)
        ways = [cell for cell in around if cell in unseen]
        if not ways:
            trail.pop()
            continue
        to_x, to_y = random.choice(ways)
        unseen.remove((to_x, to_y))
        trail.append((to_x, to_y))
        corner = min(x, to_x), min(y, to_y)
        _paint(rows, corner, abs(to_x - x) + pitch - 1, abs(to_y - y) + pitch - 1, FLOOR)
    return rows


def warehouse(width: int, height: int, random: Random) -> Rows:
    """A robot's map of a hall: rows of long racks, with a pallet in place of some."""
    rows = [bytearray([FLOOR]) * width for _ in range(height)]
    for x, y in product(range(30, width - 30, 80), range(30, height - 30, 240)):
        if random.random() < 0.8:
            _paint(rows, (x, y), 24, min(random.randint(150, 200), height - 10 - y), WALL)
        else:
            _paint(rows, (x + random.randint(0, 8), y + random.randint(0, 8)), 16, 16, WALL)
    return rows


MAPS: dict[str, Callable[[int, Random], Rows]] = {
    "open": open_floor,
    "rooms": rooms,
    "city": city,
    "maze": maze,
}
KINDS = [*MAPS, "points"]
SPREADS = ["scattered", "clustered"]


def _stops(
    count: int, side: int, spread: str, is_floor: Callable[[int, int], bool], random: Random
) -> list[Cell]:
    """Stops may repeat, as they do in a pick list."""
    centres = [(random.uniform(0, side), random.uniform(0, side)) for _ in range(10)]
    stops: list[Cell] = []
    while len(stops) < count:
        if spread == "clustered":
            x, y = (round(random.gauss(middle, side / 25)) for middle in random.choice(centres))
        else:
            x, y = random.randrange(side), random.randrange(side)
        if 0 <= x < side and 0 <= y < side and is_floor(x, y):
            stops.append((x, y))
    return stops


@dataclass(frozen=True)
class Site:
    """A map in a file, or a plane with no map, to draw job files on."""

    file: Path | None
    rows: Rows
    random: Random

    def drawing(self, random: Random) -> "Site":
        return replace(self, random=random)

    def draw(self, count: int, spread: str = "scattered") -> list[Cell]:
        if self.file is None:
            return _stops(count, 1_000_000, spread, lambda x, y: True, self.random)
        rows = self.rows
        return _stops(count, len(rows), spread, lambda x, y: rows[y][x] == FLOOR, self.random)

    def job(self, **keys: object) -> Job:
        return keys if self.file is None else {"map": str(self.file), **keys}


@dataclass(frozen=True)
class Generator:
    folder: Path
    side: int
    seed: int

    def tour(self, kind: str, spread: str, count: int) -> Case:
        """A closed tour of so many targets."""
        arguments, start = self._write(kind, spread, count)
        return Case(f"{kind}-{spread}-{count}", [*arguments, "--start", start, "--end", "start"])

    def loads(self, kind: str, count: int, capacity: int) -> Case:
        """Loads of 1, carried to one depot."""
        arguments, depot = self._write(kind, "scattered", count)
        carrying = ["--depot", depot, "--capacity", str(capacity)]
        return Case(f"{kind}-{count}-loads", [*arguments, *carrying])

    def site(self, kind: str) -> Site:
        random = Random(self.seed)
        if kind == "points":
            return Site(None, [], random)
        rows = MAPS[kind](self.side, random)
        floor = self.folder / f"{kind}.txt"
        floor.write_bytes(b"\n".join(rows) + b"\n")
        return Site(floor, rows, random)

    def _write(self, kind: str, spread: str, count: int) -> tuple[list[str], str]:
        """Returns the arguments that name the files, and one more position."""
        site = self.site(kind)
        targets = self.folder / f"{kind}-{spread}-{count}.csv"
        arguments = ["--targets", str(targets)]
        if site.file:
            arguments.insert(0, str(site.file))
        stops = site.draw(count + 1, spread)
        positions = [f"{x},{y}" for x, y in stops]
        targets.write_text("\n".join(["x,y", *positions[1:]]) + "\n")
        return arguments, positions[0]
