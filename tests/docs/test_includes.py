"""Holds the include graph of src/ to the rooms of docs/architecture.md."""

import graphlib
import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2] / "src"
# From the bottom up. Rooms on one floor do not include each other, except as listed below.
FLOORS = [
    ["base"],
    ["job"],
    ["problem"],
    ["travel", "order"],
    ["compile", "motion"],
    ["planner", "check"],
    ["io"],
    ["cli"],
]
SIDEWAYS = {("motion", "compile")}
# These see no planning code, so that a second opinion stays one, and a front door plans nothing.
SHELTERED = {"check": {"base", "job"}, "io": {"base", "job"}, "cli": {"base", "job", "io"}}
FLOOR_OF = {room: number for number, rooms in enumerate(FLOORS) for room in rooms}


def includes():
    for path in SOURCE.rglob("*.[ch]pp"):
        for name in re.findall(r'^#include "(.+/.+)"', path.read_text(encoding="utf-8"), re.M):
            yield path.relative_to(SOURCE), Path(name)


def is_allowed(room, other):
    if room == other or (room, other) in SIDEWAYS:
        return True
    return other in SHELTERED[room] if room in SHELTERED else FLOOR_OF[other] < FLOOR_OF[room]


def require_no_cycle(pairs):
    folders = graphlib.TopologicalSorter()
    for path, included in pairs:
        if path.parent != included.parent:
            folders.add(path.parent, included.parent)
    folders.prepare()


def test_every_folder_is_a_room():
    assert {path.name for path in SOURCE.iterdir()} == set(FLOOR_OF)


def test_no_include_goes_up():
    assert [pair for pair in includes() if not is_allowed(pair[0].parts[0], pair[1].parts[0])] == []


def test_no_include_goes_round_even_between_subfolders():
    require_no_cycle(includes())


def test_such_includes_would_be_noticed():
    assert not is_allowed("order", "travel")
    assert not is_allowed("problem", "planner")
    assert not is_allowed("check", "compile")
    with pytest.raises(graphlib.CycleError):
        require_no_cycle([(Path("a/b/x"), Path("a/y")), (Path("a/z"), Path("a/b/w"))])
