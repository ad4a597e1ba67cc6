"""Bins, sheets and groups of several columns, as keywords."""

import pickle

import pandas as pd
import pytest

import gridtour
from gridtour import InputError, check, solve

COLUMNS = {"location": ["Pack", "B7", "C2"], "x": [0, 3, 9], "y": [0, 4, 9]}


@pytest.mark.parametrize(
    "bins", [{"Pack": (0, 0), "B7": (3, 4), "C2": (9, 9)}, COLUMNS, pd.DataFrame(COLUMNS)]
)
def test_bins_in_memory(bins):
    job = {"bins": bins, "start": "Pack", "targets": ["C2-A|B7-C"], "levels": True}
    plan = pickle.loads(pickle.dumps(solve(**job)))
    assert [stop[-1] for stop in plan.routes[0].stops] == [None, "B7"]
    assert gridtour._core.solve(plan._job, 0, None)[0].to_json() == plan.to_json()
    assert check(None, plan, **job).cost == 5


def test_bin_is_no_field_of_other_jobs():
    [stop] = solve(bins=COLUMNS, targets=["B7"]).routes[0].stops
    assert (stop.bin, len(stop)) == (None, 8)


def test_groups_of_two_columns():
    table = {"x": [1, 2], "y": [0, 0], "Wave": [1, 1], "Zone": ["Dry", "Cold"]}
    assert list(solve(targets=table, group_by=("Wave", "Zone"))) == ["1 / Dry", "1 / Cold"]


def test_a_saved_workbook_is_read_back(tmp_path):
    path = tmp_path / "plan.xlsx"
    solve(targets=[(0, 0), (3, 4)]).save(path)
    assert solve(targets=path, targets_sheet="Stops", columns={"load": ""}).cost == 5
    with pytest.raises(InputError, match="targets_sheet= chooses another"):
        solve(targets=path)
    with pytest.raises(InputError, match="give targets_sheet"):
        solve(targets=path, sheet="Stops")


def test_a_verdict_says_what_is_unverified():
    targets = [{"at": (x, 0), "latest": 5} for x in (-5, 5)]
    job = {"start": (0, 0), "targets": targets, "allow_unserved": True}
    verdict = check(None, solve(**job), **job)
    assert verdict.unverified == "whether more targets would fit"
    assert "unverified=" in repr(verdict)
