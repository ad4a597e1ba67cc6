"""Arrows, links and matrices from Python."""

import pickle

import numpy as np
import pytest

import gridtour
from gridtour import InputError, Map, Stop, solve

MATRIX = [[0, 1, 9], [9, 0, 2], [3, 9, 0]]
ENDS = [(0, 0), (2, 0)]
LADDER = {"from": (2, 0), "to": (0, 0), "cost": 10}


@pytest.mark.parametrize(
    "arrows", [[".>."], [["", ">", " "]], np.array([[None, "→", np.nan]], dtype=object)]
)
def test_distances_run_from_row_to_column(arrows):
    for floor in (
        Map.from_walls([[0, 0, 0]], arrows=arrows),
        Map.from_costs([[1] * 3], arrows=arrows),
    ):
        assert floor.distances(ENDS).tolist() == [[0, 2], [np.inf, 0]]
        assert floor.distances(ENDS, links=[LADDER]).tolist() == [[0, 2], [10, 0]]


def test_a_link_on_a_robot_map_is_in_metres():
    floor = Map.from_walls([[0, 1, 0]], resolution=0.5, arrows=["^.^"])
    ends = [(0.25, 0.25), (1.25, 0.25)]
    assert floor.distances(ends, links=[{"from": ends[0], "to": ends[1], "cost": 3}])[1, 0] == 3


@pytest.mark.parametrize(
    ("arrows", "message"),
    [([".>"], "the shape"), ([".x."], '"x" at 1,0'), ([".>.", "."], "one length"), (3, "shape")],
)
def test_bad_arrows(arrows, message):
    with pytest.raises(InputError, match=message):
        Map.from_walls([[0, 0, 0]], arrows=arrows)


@pytest.mark.parametrize("targets", [[2, 1], np.array([2, 1]), range(1, 3), [{"at": 1}, "2"]])
def test_places_are_nodes(targets):
    matrix = np.array(MATRIX) + np.diag([np.inf] * 3)
    job = {"matrix": matrix, "start": np.int64(0), "targets": targets, "depots": [0]}
    plan = solve(**job)
    assert [stop.node for stop in plan.routes[0].stops] == [0, 1, 2, 0]
    assert gridtour.check(None, plan.to_json(), **job).cost == 6


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        ([[0, 1], [1]], "matrix: expected rows"),
        ([[0, 1]], "matrix: expected a square"),
        ([[0, 1], [-1, 0]], "-1 in row 1, column 0"),
        ([[0, np.inf], [1, 0]], "inf in row 0, column 1"),
    ],
)
def test_bad_matrices(matrix, message):
    with pytest.raises(InputError, match=message):
        solve(matrix=matrix, targets=[0])


def test_only_nodes_add_a_field():
    plain = solve(Map.from_rows(["S>*"])).routes[0].stops[0]
    assert (len(plain), plain.node) == (8, None)
    stop = solve(matrix=MATRIX, targets=[2]).routes[0].stops[0]
    assert isinstance(stop, Stop)
    assert (stop._fields, stop.at, stop[-1]) == ((*Stop._fields, "node"), None, 2)
    assert pickle.loads(pickle.dumps(stop)) == stop


def test_pickles_keep_arrows_links_and_nodes(root):
    plans = [
        solve(Map.from_rows(["S>*"]), end="start", links=[LADDER]),
        solve(root / "examples/warehouse/storeys.csv", targets=["M05"]),
        solve(matrix=MATRIX, start=0, targets=[2, 1]),
    ]
    for plan in plans:
        copy = pickle.loads(pickle.dumps(plan))
        assert copy == plan
        assert gridtour._core.solve(copy._job, 0, None)[0].to_json() == plan.to_json()
