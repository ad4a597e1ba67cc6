"""Workbooks, pick sheets, heat maps and the baselines of orders."""

import pickle
from zipfile import is_zipfile

import pytest

from gridtour import Baselines, InputError, Map, solve

AISLE = Map.from_walls([[0] * 7])
CARTS = {
    "targets": [{"at": (x, 0), "order": str(x)} for x in (6, 1, 5, 2)],
    "depots": [(0, 0)],
    "orders_per_trip": 2,
}


def test_files_are_the_texts(tmp_path):
    plan = solve(AISLE, **CARTS)
    plan.save(tmp_path / "plan.xlsx")
    plan.save_sheets(tmp_path / "sheets.html")
    plan.save_heat_map(tmp_path / "heat.svg")
    assert is_zipfile(tmp_path / "plan.xlsx")
    assert (tmp_path / "sheets.html").read_text(encoding="utf-8") == plan.to_sheets()
    assert (tmp_path / "heat.svg").read_text(encoding="utf-8") == plan.to_heat_map()


def test_a_heat_map_needs_paths(tmp_path):
    with pytest.raises(InputError, match="path="):
        solve(AISLE, **CARTS, path="none").save_heat_map(tmp_path / "heat.svg")
    assert list(tmp_path.iterdir()) == []


def test_unserved_rows_survive_a_pickle():
    plan = solve(AISLE, targets=[(1, 0), (9, 9)], allow_unserved=True, list_unserved=True)
    assert pickle.loads(pickle.dumps(plan)).to_csv().endswith(",unserved,1,,,,,,outside the map\n")


def test_baselines_grow_only_with_orders():
    plain = solve(AISLE, targets=[(1, 0)], compare=True).baselines
    assert (plain._fields, plain.single, plain.first_come) == (("given", "nearest"), None, None)
    costs = solve(AISLE, **CARTS, compare=True).baselines
    assert isinstance(costs, Baselines)
    assert costs._fields == ("given", "nearest", "single", "first_come")
    assert pickle.loads(pickle.dumps(costs)) == costs
