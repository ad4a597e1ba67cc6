"""A float32 or float16 means the decimal that it prints as, however it comes."""

import numpy as np
import pandas as pd
import pytest

from gridtour import Map, distances, solve

POINTS = [[0.1, 0.7], [2.3, 0.3], [1.9, 4.1]]
FORMS = {
    "float32": np.float32,
    "float16": np.float16,
    "big-endian": lambda rows: np.array(rows, dtype=">f4"),
    "by columns": lambda rows: np.array(rows, dtype=np.float32, order="F"),
    "masked": lambda rows: np.ma.array(rows, dtype=np.float32),
    "rows": lambda rows: list(np.float32(rows)),
    "mixed": lambda rows: [(np.float32(x), y) for x, y in rows],
    "objects": lambda rows: np.array([(np.float32(x), y) for x, y in rows], dtype=object),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_gives_what_a_list_does(form):
    given = form(POINTS)
    assert solve(targets=given) == solve(targets=POINTS)
    assert solve(start=given[0], depots=given, targets=[(5, 5)]) == solve(
        start=POINTS[0], depots=POINTS, targets=[(5, 5)]
    )
    assert distances(None, given).tolist() == distances(None, POINTS).tolist()
    assert Map.from_costs(given).costs.tolist() == POINTS
    assert Map.from_walls([[0]], resolution=given[0][0], origin=given[1]).origin == (2.3, 0.3)


def test_columns_of_different_types():
    frame = pd.DataFrame(POINTS, columns=["x", "y"]).astype({"x": np.float32})
    assert distances(None, frame).tolist() == distances(None, POINTS).tolist()


def test_the_decimals_are_those_that_numpy_prints():
    costs = np.float32(10 ** np.random.default_rng(1).uniform(-5, 8.9, (1, 5000)))
    assert Map.from_costs(costs).costs[0].tolist() == [float(str(cost)) for cost in costs[0]]


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
def test_gaps_stay_walls(dtype):
    costs = np.ma.array([[0.1, np.inf, np.nan, 2]], mask=[[0, 0, 0, 1]], dtype=dtype)
    assert Map.from_costs(costs).walls.tolist() == [[False, True, True, True]]


def test_tile_numbers(tmp_path):
    (tmp_path / "level.csv").write_text("0,0.1\n")
    level = Map.load(tmp_path / "level.csv", walls=np.float32([0.1]))
    assert level.walls.tolist() == [[False, True]]
