import json
from contextlib import suppress

import numpy as np
import pytest

import gridtour
from gridtour import InputError, Map, solve

FLOOR = Map.from_walls([[0, 1, 0], [0, 0, 0]])
VAST = np.broadcast_to(0, (10**6, 10**6))
LOOP = []
LOOP.append(LOOP)
ODD_VALUES = [
    *(None, True, -1, 0, 1e-300, 1e300, 10**400, float("nan"), 1j, object(), len),
    *("", "é\0", "\ud800", b"\xff", [], [[]], [None], [[1]], [(0, 0), (1,)], {}, {1: 2}, {(1,): 2}),
    *(LOOP, VAST, np.array(3), np.zeros((2, 0)), np.zeros((2, 2, 2)), np.full((1, 2), np.nan)),
    *(np.array([["a", "b"]]), np.array([[1e300, 0]]), np.array([[None, None]])),
]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: solve(FLOOR, tragets=[]), '"targets"'),
        (lambda: solve(FLOOR, start=(1, 0)), "wall"),
        (lambda: solve(FLOOR, start=(np.inf, 0)), "start: a number is not finite"),
        (lambda: solve(FLOOR, targets=np.full((1, 2), np.nan)), "not finite"),
        (lambda: solve(FLOOR, targets=np.zeros(4)), "targets: expected a list of places"),
        (lambda: solve(FLOOR, targets=[(0, 0), (0, np.nan)]), r"targets\[1\]: a number is not"),
        (lambda: solve(FLOOR, targets=np.ma.array([[0, 0]], mask=True)), "masked"),
        (lambda: solve(FLOOR, start=np.ma.array([0, 0], mask=True)), "masked"),
        (lambda: solve(FLOOR, targets=FLOOR.walls), "argwhere"),
        (lambda: solve(FLOOR, depots=(0, 0)), r"depots: .* \[\(x, y\)\]"),
        (lambda: solve(FLOOR, start={2, 0}), "start: a set of numbers has no order"),
        (lambda: solve(FLOOR, targets={"x": [0], "y": []}), "all of one length"),
        (lambda: solve(FLOOR, time_limit=np.timedelta64(1, "ns")), "time_limit: a value of type"),
        (lambda: solve(FLOOR, walls=[1]), "walls: it says how a map's file is read"),
        (lambda: solve("S.*\n..."), "Map.from_rows"),
        (lambda: solve(FLOOR, start=(1, 0)), "; snap=R moves it"),
        (lambda: solve(FLOOR, moves="a `snap` b"), '"a `snap` b"'),
        (lambda: FLOOR.distances([(0, 0), (1, 0)]), r"^positions\[1\] 1,0 is on a wall"),
        (lambda: FLOOR.distances([(9, 9)]), r"^positions\[0\] 9,9"),
        (lambda: FLOOR.distances([(True, False)]), "expected positions"),
        (lambda: FLOOR.distances([(0, 0)], beside=True), "beside: distances takes"),
        (lambda: Map.from_walls(["..#"]), "Map.from_rows"),
        (lambda: Map.from_walls([[0]], origin=(1, 2)), "resolution"),
        (lambda: Map.from_walls([[0]], resolution=0), "resolution"),
        (lambda: gridtour.check(FLOOR, '{"status": 3}'), "^plan: "),
        (lambda: gridtour.solve_many(FLOOR, [{}], group_by="Order"), "group_by"),
        (lambda: solve(FLOOR, moves="queen"), "knight"),
        (lambda: solve(FLOOR, progress=3), "progress: expected a function"),
        (lambda: solve(np.zeros((2, 2))), "Map.from_walls"),
        (lambda: solve("absent-\udcff.txt"), "absent-"),
        (lambda: Map([[0]]), "Map.from_walls"),
        (lambda: Map.from_walls([[0, 0], [0]]), "all of one length"),
        (lambda: Map.from_walls(VAST), "past the limit"),
        (lambda: Map.from_costs([[1, 0]]), "the cell 1,0 costs 0"),
        (lambda: Map.load("floor.txt", moves="king"), "moves: Map.load takes"),
        (lambda: solve(FLOOR).save("plan.pdf"), r"\.svg"),
        (lambda: gridtour.solve_many(FLOOR, {"targets": []}), "a list of dicts"),
        (lambda: gridtour.solve_many(FLOOR, [], client="scheduler"), "distributed.Client"),
    ],
)
def test_the_message_names_the_cause(call, words):
    with pytest.raises(InputError, match=words) as caught:
        call()
    assert isinstance(caught.value, ValueError)


def test_keywords_are_the_keys_of_a_job_file(root):
    keys = json.loads((root / "schema" / "job.schema.json").read_text())["properties"].keys()
    typed = gridtour.Keywords.__annotations__.keys()
    assert keys - typed == {"$schema", "version", "map", "group_by", "targets_encoding"}
    assert typed - keys == {"walls"}


def test_help_explains_every_keyword():
    assert [
        key for key in gridtour.Keywords.__annotations__ if f" {key}: " not in solve.__doc__
    ] == []


def test_hints_and_warnings_name_keywords(tmp_path):
    assert solve(FLOOR, targets=[(1, 0)]).unserved[0].hint.count("--") == 0
    (tmp_path / "level.csv").write_text("0,0\n")
    with pytest.warns(gridtour.InputWarning, match="a walls= value"):
        assert "a walls= value" in solve(tmp_path / "level.csv", walls=[7]).warnings[0]


def calls_with(value):
    job = {"start": (0, 0), "targets": [(2, 0)]}
    for key in [*gridtour.Keywords.__annotations__, "group_by", "map"]:
        yield lambda key=key: solve(**{"map": FLOOR, **job, key: value}).to_svg()
    yield lambda: Map.from_walls(value)
    yield lambda: Map.from_costs(value)
    yield lambda: Map.from_rows(value)
    yield lambda: Map.from_walls([[0]], resolution=value)
    yield lambda: Map.from_walls([[0]], resolution=1, origin=value)
    yield lambda: solve(FLOOR, targets={"x": value, "y": [value]})
    yield lambda: Map.load(value)
    yield lambda: FLOOR.distances(value)
    yield lambda: FLOOR.distances({"x": [0, 0, 0], "y": value})
    yield lambda: solve(FLOOR, **job).save(value)
    yield lambda: gridtour.check(FLOOR, value)
    yield lambda: gridtour.solve_many(FLOOR, [value])
    yield lambda: gridtour.solve_puzzle(value, value)


@pytest.mark.parametrize("value", ODD_VALUES, ids=lambda value: type(value).__name__)
def test_any_value_anywhere_gives_a_result_or_an_input_error(value):
    refused = 0
    for call in calls_with(value):
        refused += 1
        with suppress(InputError):
            call()
            refused -= 1
    assert refused > 0
