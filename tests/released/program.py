"""Every public name and keyword of gridtour 0.1.0. Never edit this file.

Run it in a copy of files/.
"""

import json
import math
import pickle
import subprocess
import sys
import warnings
from datetime import timedelta
from pathlib import Path

import numpy as np
from distributed import Client

import gridtour
from gridtour import (
    Answer,
    Baselines,
    InputError,
    InputWarning,
    Interrupted,
    Keywords,
    Map,
    Plan,
    Plans,
    Progress,
    Route,
    Stop,
    Unserved,
    Verdict,
    check,
    distances,
    solve,
    solve_many,
    solve_puzzle,
)

FLOOR = Map.from_rows(rows=["S.#*", "....", "*..."])
ENDLESS = {"targets": np.random.default_rng(1).random((3000, 2)), "time_limit": 600}


def raised(kind, call):
    try:
        call()
    except kind as error:
        return error
    raise AssertionError(f"{kind.__name__} was not raised")


def cost(map=None, **keywords):
    plan = solve(map=map, **keywords)
    verdict = check(map=map, plan=plan, **keywords)
    assert verdict and math.isclose(verdict.cost, plan.cost), verdict
    return plan.cost


def maps():
    walls = Map.from_walls(walls=[[0, 1, 0], [0, 0, 0]])
    assert (walls.width, walls.height, walls.resolution, walls.origin) == (3, 2, 1, None)
    assert walls.walls.dtype == bool and walls.walls.tolist() == [[0, 1, 0], [0, 0, 0]]
    assert walls.bins == []
    assert pickle.loads(pickle.dumps(walls)).costs.tolist() == [[1, math.inf, 1], [1, 1, 1]]
    terrain = Map.from_costs(costs=[[1, 2.5, None]], resolution=0.5, origin=(-1, 2))
    assert (terrain.resolution, terrain.origin) == (0.5, (-1, 2))
    assert terrain.costs.tolist() == [[1, 2.5, math.inf]]
    assert Map.from_walls(np.zeros((1, 1)), resolution=2, origin=(3, 4)).origin == (3, 4)
    assert cost(Map.from_rows("S.\n.*")) == 2
    assert {"A1", "B2", "C3"} <= set(Map.load(path=Path("layout.csv")).bins)
    level = Map.load("level.csv", format="tiles", walls=[1, 7], columns=None, encoding="UTF-8")
    assert level.walls.sum() == 2

    assert walls.distances(positions=[(0, 0), (2, 0)]).tolist() == [[0, 4], [4, 0]]
    travel = {"moves": "king", "cut_corners": True, "clearance": 0, "snap": 0, "unknown": "wall"}
    assert walls.distances([(0, 0), (2, 0)], **travel, cell_size=3, threads=1)[0, 1] == 6
    assert distances(map=None, positions=[(0, 0), (3, 4)], metric="manhattan")[0, 1] == 7


def keywords():
    released = """format walls columns encoding moves cut_corners metric clearance snap unknown
        cell_size threads start end targets depots capacity agents objective beside speed
        allow_unserved strategy time_limit seed compare path"""
    assert set(released.split()) <= Keywords.__annotations__.keys()
    assert cost(FLOOR, **dict.fromkeys(released.split())) == 7
    assert cost("level.csv", format="tiles", walls=[1, 7], start=(0, 0), targets=[(2, 0)]) == 6
    assert cost("floor.txt", targets="western.csv", encoding="windows-1252") == 5
    assert cost({"rows": ["S.*"]}) == cost({"costs": [[1, 3]]}, targets=[(0, 0), (1, 0)]) == 2
    assert [cost(FLOOR, end=end) for end in ("anywhere", "start", (3, 2))] == [7, 12, 9]
    assert cost("layout.csv", start="START", end="END", targets=["A1", {"location": "B2"}]) == 5
    assert cost(FLOOR, targets=[{"any_of": [(3, 0), (0, 1)], "name": "either", "load": 2}]) == 1
    assert cost(FLOOR, targets=np.array([[0, 2]])) == cost(FLOOR, targets={"x": [0], "y": [2]}) == 2
    assert cost(FLOOR, depots=[(0, 0)], capacity=1) == 14
    assert [cost(FLOOR, agents=2, objective=it) for it in ("total", "longest")] == [7, 5]
    assert cost(FLOOR, agents=[{}, {"start": (3, 1), "end": "start", "capacity": None}]) == 4
    assert cost(FLOOR, targets=[(2, 0)], beside=True) == 1
    rules = {"four": 4, "eight": 2 * math.sqrt(2), "king": 2, "diagonal-only": 2, "knight": 4}
    for moves, expected in rules.items():
        found = cost({"rows": ["S..", "...", "..*"]}, moves=moves)
        assert math.isclose(found, expected, rel_tol=1e-6), moves
    assert cost(FLOOR, targets=[(3, 0)], moves="king", cut_corners=True) == 3
    metrics = "euclidean", "manhattan", "chebyshev"
    assert [cost(targets="points.csv", metric=it) for it in metrics] == [7, 11, 6]
    room = {"moves": "four", "start": (-0.75, 1.25), "targets": [(1.25, 1.25)]}
    assert [cost("room.yaml", **room, unknown=it) for it in ("wall", "floor")] == [4, 3]
    assert solve(FLOOR, clearance=1).status == "infeasible"
    assert cost(FLOOR, cell_size=2) == 14
    strategies = "auto", "exact", "nearest", "given"
    assert [cost(FLOOR, strategy=it, seed=3, threads=2) for it in strategies] == [7, 7, 7, 10]
    assert cost(FLOOR, time_limit=60) == cost(FLOOR, time_limit=timedelta(minutes=1)) == 7
    paths = [solve({"rows": ["S.*"]}, path=it) for it in ("cells", "corners", "none")]
    assert [len(plan.routes[0].path) for plan in paths] == [3, 2, 0]


def plans():
    plan = solve("jobs/corridor.json")
    assert isinstance(plan, Plan) and plan == pickle.loads(pickle.dumps(plan))
    assert (plan.status, plan.cost, plan.lower_bound, plan.group) == ("optimal", 8, 8, None)
    assert (plan.unserved, plan.warnings) == ([], [])
    given, nearest = plan.baselines
    assert plan.baselines == Baselines(given=given, nearest=nearest) == (8, 8)
    (route,) = plan.routes
    assert isinstance(route, Route) and (route.cost, route.seconds) == (8, 4)
    assert route.order.dtype == route.path.dtype == np.int64
    assert (route.order.tolist(), route.path.tolist()) == ([0], [[x, 0] for x in range(7)])
    assert [stop.kind for stop in route.stops] == ["start", "target", "depot", "end"]
    stop = route.stops[1]
    assert isinstance(stop, Stop) and stop == Stop("target", (2, 0), 0, "", 2, 1, 2, 1)
    assert " ".join(stop._fields) == "kind at target name cost_so_far load step seconds"

    assert plan.to_json() == Path("plans/corridor.json").read_text().strip()
    assert plan.to_csv().splitlines() == Path("plans/corridor.csv").read_text().splitlines()
    assert "<svg" in plan.to_svg() and "<html" in plan.to_html() and plan.report()
    assert plan._repr_svg_() == plan.to_svg()
    for extension in "json", "csv", "svg", "html":
        plan.save(path=f"saved.{extension}")
        assert Path(f"saved.{extension}").stat().st_size > 0

    unserved = solve("jobs/unserved.json", allow_unserved=True).unserved
    reasons = ["outside the map", "on a wall", "cut off", "too heavy"]
    assert [entry.reason for entry in unserved] == reasons
    target, name, reason, hint = unserved[3]
    assert unserved[3] == Unserved(target=target, name=name, reason=reason, hint=hint)
    assert (target, name) == (3, "anvil") and isinstance(hint, str)
    none = solve("jobs/infeasible.json")
    assert (none.status, none.cost, none.routes) == ("infeasible", None, [])
    assert none.unserved[0].reason == "unknown name"


def groups():
    job = {"targets": "picks.csv", "columns": {"location": "Bin"}, "group_by": "Order"}
    plans = solve("layout.csv", **job, speed=2, compare=True)
    assert isinstance(plans, Plans) and list(plans) == ["7", "8"] and len(plans) == 2
    assert (plans["7"].cost, plans[8].cost, plans["8"].group) == (5, 7, "8")
    assert len(plans.to_json().splitlines()) == 2
    assert all([plans.to_csv(), plans.to_svg(), plans.to_html(), plans.report()])
    plans.save("groups.json")
    assert check("layout.csv", "groups.json", **job, speed=2).cost == 12


def stored_files():
    for name in "corridor", "fleet", "orders", "points", "robot", "unserved", "infeasible":
        job, stored = Path("jobs", f"{name}.json"), Path("plans", f"{name}.json")
        assert check(job, stored).valid, name
        lines = zip(solve(job).to_json().splitlines(), stored.read_text().splitlines(), strict=True)
        for now, then in (map(json.loads, pair) for pair in lines):
            assert list(now) == list(then), name
            assert all(now[key] == then[key] for key in ("status", "cost", "unserved")), name
    text = Path("plans/corridor.json").read_text()
    for plan in text, json.loads(text):
        assert check("jobs/corridor.json", plan) == Verdict(True, 8, "")
    verdict = check(FLOOR, text)
    assert not verdict and verdict == Verdict(valid=False, cost=None, fault=verdict.fault)


def puzzles():
    answers = {"battlefield": "4", "eighty-six": "Undertaker\n7", "squirrel": "12"}
    for name, expected in answers.items():
        text, plan = answer = solve_puzzle(name=name, file=f"{name}.txt", progress=None, seed=1)
        assert answer == Answer(text=text, plan=plan) and text == expected
        assert plan.cost == int(expected.split()[-1])


def many():
    jobs = [{}, {"end": "anywhere"}, {"moves": "queen"}]
    loop, walk, bad = solve_many(map=FLOOR, jobs=jobs, client=None, progress=None, end="start")
    assert (loop.cost, walk.cost, type(bad)) == (12, 7, InputError)
    with Client(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as client:
        assert solve_many(FLOOR, jobs[:2], client=client, end="start") == [loop, walk]


def errors_and_progress():
    assert isinstance(raised(InputError, lambda: solve("absent.txt")), ValueError)
    raised(InputError, lambda: solve(FLOOR, no_such_keyword=1))
    with warnings.catch_warnings():
        warnings.simplefilter("error", InputWarning)
        warning = raised(InputWarning, lambda: solve(FLOOR, targets=[(2, 0)], snap=1))
    assert isinstance(warning, UserWarning)

    def stop(progress):
        assert isinstance(progress, Progress)
        assert " ".join(progress._fields) == "seconds cost lower_bound jobs_done jobs"
        raise StopIteration

    def interrupt(progress):
        raise KeyboardInterrupt

    assert solve(**ENDLESS, progress=stop).status == "feasible"
    interrupted = raised(Interrupted, lambda: solve(**ENDLESS, progress=interrupt))
    assert isinstance(interrupted, KeyboardInterrupt) and isinstance(interrupted.result, Plan)


def command():
    printed = subprocess.check_output([sys.executable, "-m", "gridtour", "--version"], text=True)
    assert printed.split() == ["gridtour", gridtour.__version__]


if __name__ == "__main__":
    warnings.simplefilter("ignore", InputWarning)
    maps()
    keywords()
    plans()
    groups()
    stored_files()
    puzzles()
    many()
    errors_and_progress()
    command()
