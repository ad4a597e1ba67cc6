import json
import pickle
from datetime import timedelta
from decimal import Decimal
from enum import Enum

import numpy as np
import pytest

import gridtour
from gridtour import Map, Stop, solve

HOOK = Map.from_walls([[0, 1, 0], [0, 0, 0]])


def test_the_parts_of_a_plan():
    targets = [{"at": (2, 0), "name": "Café"}, (0, 1)]
    plan = solve(HOOK, start=(0, 0), targets=targets, speed=2, compare=True)
    assert (plan.status, plan.cost, plan.lower_bound) == ("optimal", 4, 4)
    assert plan.baselines == (7, 4)
    (route,) = plan.routes
    assert route.order.tolist() == [1, 0]
    assert route.path.tolist() == [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]]
    assert route.path.dtype == np.int64
    assert route.stops[0] == Stop("start", (0, 0), None, "", 0, 0, 0, 0)
    assert route.stops[-1] == Stop("target", (2, 0), 0, "Café", 4, 0, 4, 2)
    assert (route.cost, route.seconds) == (4, 2)
    assert repr(plan) == "<Plan optimal, cost 4, 1 route>"
    assert repr(route) == "<Route cost 4, 2 targets>"


def test_a_job_with_no_plan_is_no_error():
    plan = solve(HOOK, start=(0, 0), targets=[(2, 0), (1, 0)])
    assert (plan.status, plan.cost, plan.routes) == ("infeasible", None, [])
    assert [(entry.target, entry.reason) for entry in plan.unserved] == [(1, "on a wall")]
    assert repr(plan) == "<Plan infeasible, 1 unserved>"


def test_points_with_no_map():
    (route,) = solve(start=(0, 0, 0), targets=np.array([[1, 2, 2.0]])).routes
    assert (route.cost, route.stops[1].at, route.path.shape) == (3, (1, 2, 2), (0, 2))


def test_a_robot_map_gives_metres(root):
    plan = solve(root / "examples/robot/map.yaml", targets=root / "examples/robot/waypoints.csv")
    assert plan.routes[0].path.tolist() == json.loads(plan.to_json())["routes"][0]["path"]


@pytest.mark.parametrize(
    "targets",
    [
        np.array([[2, 0], [0, 1]], dtype=np.uint8),
        np.array([[0, 2], [1, 0]], dtype=np.float32)[:, ::-1],
        list(np.array([[2, 0], [0, 1]])),
        [(np.int16(2), Decimal(0)), {"any_of": np.array([[0, 1]])}],
        zip([2, 0], [0, 1], strict=True),
        ["2,0", "0,1"],
    ],
)
def test_any_form_of_targets_gives_the_same_plan(targets):
    expected = solve(HOOK, start=(0, 0), targets=[(2, 0), (0, 1)])
    assert solve(HOOK, start=np.zeros(2), targets=targets, seed=np.int64(1), end=None) == expected


def test_sets_enums_and_durations():
    cells = [(0, 1), (1, 1), (2, 0), (2, 1)]
    moves = Enum("Moves", {"KING": "king"}).KING
    plan = solve(HOOK, targets=set(cells), moves=moves, time_limit=timedelta(minutes=1))
    assert plan == solve(HOOK, targets=cells, moves="king", time_limit=60)


def test_only_a_saved_stop_list_has_a_byte_order_mark(tmp_path):
    plan = solve(HOOK, targets=[{"at": (0, 0), "name": "Café"}])
    plan.save(tmp_path / "stops.csv")
    assert (tmp_path / "stops.csv").read_bytes() == plan.to_csv().encode("utf-8-sig")


def test_loads_of_single_precision_mean_their_decimals():
    targets = [{"at": (2, 0), "load": np.float32(0.1)}]
    plan = solve(HOOK, depots=[(0, 0)], targets=targets, beside=np.True_)
    assert plan.routes[0].stops[1].load == 0.1


def test_a_job_file_unpacks_into_keywords(root):
    path = root / "examples" / "couriers.json"
    assert solve(**json.loads(path.read_text())) == solve(path)


def test_warnings_are_raised_and_kept():
    with pytest.warns(gridtour.InputWarning) as caught:
        plan = solve(HOOK, start=(1, 0), targets=[(2, 1)], snap=1)
    assert [str(entry.message) for entry in caught] == plan.warnings
    assert caught[0].filename == __file__


@pytest.mark.parametrize("group_by", [None, "order"])
def test_each_warning_is_given_once(tmp_path, group_by):
    """One comes from reading, and one from planning each group."""
    (tmp_path / "level.csv").write_text("0,0\n0,0\n")
    targets = {"x": [0, 1], "y": [1, 1], "order": ["a", "b"]}
    with pytest.warns(gridtour.InputWarning) as caught:
        read = solve(tmp_path / "level.csv", walls=[7], targets=targets, group_by=group_by)
        planned = solve(HOOK, start=(1, 0), snap=1, targets=targets, group_by=group_by)
    plans = [read["b"], planned["b"]] if group_by else [read, planned]
    assert [[str(entry.message)] for entry in caught] == [plan.warnings for plan in plans]


@pytest.mark.parametrize("grouped", [False, True])
def test_outputs_match_the_command_even_after_pickling(command, orders, grouped):
    names = ["out.json", "out.csv", "out.svg", "out.html"]
    printed = command.run(
        *("solve", orders["map"], "--targets", orders["targets"], "--column", "location=Bin"),
        *("--compare", "--speed=2", *(f"--output={name}" for name in names)),
        *(["--group-by=Order"] if grouped else ["--strategy=nearest"]),
    ).stdout
    keywords = orders if grouped else orders | {"group_by": None, "strategy": "nearest"}
    result = pickle.loads(pickle.dumps(solve(**keywords, compare=True, speed=2)))
    assert result.report() == printed.replace("-o stops.csv", 'save("stops.csv")')
    texts = [result.to_json() + "\n", result.to_csv(), result._repr_svg_(), result.to_html()]
    for name, text in zip(names, texts, strict=True):
        result.save(command.folder / f"own-{name}")
        written = (command.folder / name).read_bytes()
        assert (command.folder / f"own-{name}").read_bytes() == written == text.encode()


def test_groups_are_a_mapping(orders):
    plans = solve(**orders)
    assert list(plans)[:2] == ["SO-1041", "SO-1042"]
    assert (plans["SO-1042"].group, len(plans["SO-1042"].routes[0].order)) == ("SO-1042", 6)


def test_check_takes_plans_and_files(tmp_path):
    job = {"start": (0, 0), "targets": [(2, 0)]}
    plan = solve(HOOK, **job)
    plan.save(tmp_path / "plan.json")
    assert gridtour.check(HOOK, plan, **job) == gridtour.Verdict(True, 4)
    assert gridtour.check(HOOK, tmp_path / "plan.json", **job)
    assert gridtour.check(HOOK, plan.to_json(), **job)
    assert gridtour.check(HOOK, json.loads(plan.to_json()), **job)
    verdict = gridtour.check(Map.from_walls([[0, 1, 0], [0, 1, 0]]), plan, **job)
    assert not verdict
    assert verdict.fault


def test_check_wants_every_group(orders):
    plans = solve(**orders)
    assert gridtour.check(plan=plans, **orders).cost == sum(plan.cost for plan in plans.values())
    assert "has no plan" in gridtour.check(plan=plans["SO-1041"], **orders).fault
    assert not gridtour.check(plan=plans, **orders, cell_size=2)


def test_puzzles(tmp_path):
    (tmp_path / "nuts").write_text("5, 7, [2,2], [4,4], [[3,0], [2,5]]")
    answer = gridtour.solve_puzzle("squirrel", tmp_path / "nuts")
    assert (answer.text, answer.plan.cost) == ("12", 12)


def test_the_command(python):
    done = python("-m", "gridtour", "solve", "-", "--json", stdin="S.*\n")
    assert (done.returncode, json.loads(done.stdout)["cost"]) == (0, 2)
    done = python("-m", "gridtour", "solve", "absent.txt")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("gridtour: absent.txt")


def test_the_command_starts_without_numpy(python):
    done = python("-c", "import sys, gridtour.__main__; print('numpy' in sys.modules)")
    assert done.stdout == "False\n"
