"""Rules as keywords, dicts and tables in memory, and what they add to a plan."""

import pickle
from datetime import datetime, time, timedelta

import numpy as np
import pandas as pd
import pytest

from gridtour import InputError, Map, Stop, _core, solve
from gridtour._input import with_keywords
from gridtour._stop import stop_type

LINE = Map.from_rows(["D........"])


def state_of(**keywords):
    return with_keywords(_core.Job(), keywords).__getstate__()[0]


def test_times_may_be_pythons_own():
    def job(shift, service, latest):
        return state_of(shift=shift, service=service, targets=[{"at": (1, 0), "latest": latest}])

    own = job((time(8), None), timedelta(hours=25, seconds=0.5), datetime(2026, 3, 2, 14))
    assert own == job("8:00-", 90000.5, "2026-03-02 2:00 PM")
    for keyword in ("range", "service"):
        with pytest.raises(InputError, match=keyword):
            state_of(**{keyword: timedelta(seconds=-1)})


def test_a_table_in_memory_may_hold_times_lists_and_positions():
    places = {"x": [1, 2, 3], "y": [0, 0, 0]}
    rich = {
        "service": np.array([90, "NaT", 5], dtype="timedelta64[s]"),
        "latest": pd.to_datetime(["2026-03-02 14:00", None, None]),
        "after": [[], [0], [0, 1]],
        "to": [(4, 0), None, None],
    }
    text = {
        "service": ["0:01:30", "", "0:00:05"],
        "latest": ["2026-03-02 14:00:00", "", ""],
        "after": ["", "0", "0,1"],
        "to": ["4,0", "", ""],
    }
    columns = {name: name for name in rich}
    expected = state_of(targets=places | text, columns=columns)
    assert state_of(targets=places | rich, columns=columns) == expected
    assert state_of(targets=pd.DataFrame(places | rich), columns=columns) == expected


def test_a_refusal_counts_rows_from_0():
    table = {"x": [1, 2], "y": [0, 0], "after": [None, 5]}
    with pytest.raises(InputError, match=r"^target 1: after: there is no target 5"):
        solve(LINE, targets=table, columns={"after": "after"})


def test_a_pickled_job_keeps_its_rules():
    targets = [{"at": (1, 0), "to": {"location": "B", "latest": 9}, "after": [1, "a"]}, (2, 0)]
    keys = {"targets": targets, "agents": [{"shift": "2026-03-02 6:00-", "range": 4}], "prize": 1}
    job = with_keywords(_core.Job(), keys)
    assert pickle.loads(pickle.dumps(job)).__getstate__() == job.__getstate__()


def test_a_stop_with_further_fields_is_a_stop_and_pickles():
    stop = stop_type("leaves")("start", (0, 0), None, "", 0, 0, 0, 5, 7)
    copy = pickle.loads(pickle.dumps(stop))
    assert isinstance(copy, Stop)
    assert (copy, copy.leaves, copy.tote) == (stop, 7, None)


def test_stops_grow_only_where_there_is_a_use():
    stop = solve(LINE, targets=[{"at": (2, 0), "rank": 1}]).routes[0].stops[1]
    assert (stop._fields, stop.leaves, stop.order) == (Stop._fields, None, None)


def test_a_plan_has_times_deliveries_and_skipped_targets():
    targets = [{"at": (1, 0), "to": (3, 0), "earliest": 14}, {"at": (8, 0), "prize": 1}]
    plan = pickle.loads(pickle.dumps(solve(LINE, targets=targets, shift=(10, None), service=2)))
    stops = [(stop.kind, stop.seconds, stop.leaves) for stop in plan.routes[0].stops]
    assert stops[1:3] == [("target", 11, 16), ("delivery", 18, 20)]
    assert (plan.routes[0].seconds, plan.unserved[0].reason) == (10, "skipped")


def test_a_plan_has_trips_and_totes():
    targets = [{"at": (1, 0), "order": "A"}, {"at": (2, 0), "order": "B"}]
    plan = pickle.loads(pickle.dumps(solve(LINE, targets=targets, orders_per_trip=1)))
    picks = [stop for stop in plan.routes[0].stops if stop.kind == "target"]
    assert picks[0]._fields == (*Stop._fields, "trip", "order", "tote")
    assert [(stop.trip, stop.tote) for stop in picks] == [(1, 1), (2, 1)]
    assert {stop.order for stop in picks} == {"A", "B"}
