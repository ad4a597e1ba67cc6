"""Arrows, links and matrices: how they are read and written, and what `check` makes of them."""

import csv
import json

import pytest

MATRIX = [[0, 1, 9], [9, 0, 2], [3, 9, 0]]
TELEPORT = {"from": [0, 0], "to": [4, 0], "cost": 0.5, "both": False}


def on(*rows, **keys):
    return {"map": {"rows": rows}, **keys}


def walk(path, cost, unserved=None, target=0):
    """A plan that goes from the start to one target."""
    stops = [
        {"kind": "start", "at": path[0], "cost_so_far": 0, "step": 0},
        {"kind": "target", "target": target, "at": path[-1], "cost_so_far": cost},
    ]
    stops[1]["step"] = len(path) - 1
    route = {"cost": cost, "stops": stops, "path": path}
    return no_plan(unserved or {}, "feasible") | {"cost": cost, "routes": [route]}


def no_plan(unserved, status="infeasible"):
    listed = [{"target": target, "reason": reason} for target, reason in unserved.items()]
    return {"status": status, "routes": [], "unserved": listed}


def pathless(plan):
    return plan | {"routes": [route | {"path": None} for route in plan["routes"]]}


def verdict(command, job, plan, valid):
    name = command.write("job.json", job) if isinstance(job, dict) else job
    plan_file = command.write("plan.json", plan)
    return command.run("check", name, "--plan", plan_file, code=0 if valid else 1)


ROUND = [[0, 0], [0, 1], [2, 1], [2, 0]]
TRAPS = on("*<S>*")
FORK = {"depots": [[0, 0]], "capacity": 1, "targets": [{"at": [4, 0], "load": 2}]}


@pytest.mark.parametrize(
    ("job", "plan"),
    [
        (on("S<*", "..."), walk(ROUND, 4)),
        (on("S<*", "..."), pathless(walk(ROUND, 4))),
        (on("S^v*"), walk([[0, 0], [3, 0]], 3)),
        (on("S.<#*", links=[TELEPORT]), walk([[0, 0], [4, 0]], 0.5)),
        (on("S...*", links=[TELEPORT]), walk([[0, 0], [4, 0]], 0.5)),
        (on("S...*", links=[TELEPORT | {"cost": 9}]), walk([[0, 0], [4, 0]], 4)),
        (on(".S.*.", links=[TELEPORT | {"cost": 0}]), pathless(walk([[1, 0], [3, 0]], 2))),
        (on(".S..*", links=[TELEPORT]), pathless(walk([[1, 0], [4, 0]], 1.5))),
        (on("S#..*", links=[TELEPORT], cell_size=2), walk([[0, 0], [4, 0]], 1)),
        (on("S>*", end="start"), no_plan({0: "cut off"})),
        (on("*#..S", links=[TELEPORT]), no_plan({0: "cut off"})),
        (on("DS>*"), no_plan({0: "cut off"})),
        (on("S>*>D<E"), no_plan({})),
        (on("S<E"), no_plan({})),
        (TRAPS, no_plan({1: "does not fit"})),
        (TRAPS, no_plan({1: "does not fit"}, "unknown")),
        (TRAPS | {"allow_unserved": True}, walk([[2, 0], [0, 0]], 2, {1: "does not fit"})),
        # The agent that could carry it cannot get there.
        (
            on("..<..", **FORK, agents=[{"start": [3, 0]}, {"start": [1, 0], "capacity": 2}]),
            no_plan({0: "too heavy"}),
        ),
    ],
)
def test_check_accepts(command, job, plan):
    verdict(command, job, plan, valid=True)


@pytest.mark.parametrize(
    ("job", "plan", "fault"),
    [
        (on("S<*", "..."), walk([[0, 0], [1, 0], [2, 0]], 2), "against an arrow"),
        (on("S<*", "..."), walk([[0, 0], [2, 0]], 2), "against an arrow"),
        (on("S<*", "..."), walk([[0, 0], [0, 1], [1, 1], [1, 0], [2, 0]], 4), "against an arrow"),
        (on("S..", ".^*", moves="king"), walk([[0, 0], [1, 1], [2, 1]], 2), "against an arrow"),
        (on("S<*", "..."), pathless(walk(ROUND, 2)), "costs 4"),
        (on("S...*", links=[TELEPORT]), walk([[0, 0], [4, 0]], 4), "costs 0.5"),
        (on("S#..*", links=[TELEPORT]), walk([[0, 0], [4, 0]], 0), "costs 0.5"),
        (on("S#.*.", links=[TELEPORT]), walk([[0, 0], [3, 0]], 1.5), "meets a wall"),
        (on("*#..S", ".....", links=[TELEPORT]), walk([[4, 0], [0, 0]], 0.5), "one-way link"),
        (on("S>*"), no_plan({0: "cut off"}), "it can be served"),
        (on("S#..*", links=[TELEPORT]), no_plan({0: "cut off"}), "it can be served"),
        (on("S>*", end="start"), no_plan({0: "does not fit"}), "another reason"),
        (on("S>*", end="start"), walk([[0, 0], [2, 0]], 2), "not listed"),
        (on("*.S.*"), no_plan({1: "does not fit"}), "no one-way floor"),
        (on("*<S>*", "....."), no_plan({1: "does not fit"}), "no one-way floor"),
        (on("S.*"), no_plan({}, "unknown"), "the job has a plan"),
        (TRAPS, no_plan({}), "names no target"),
        (TRAPS, no_plan({2: "does not fit"}), "does not exist"),
        (TRAPS, walk([[2, 0], [0, 0]], 2, {1: "does not fit"}), "does not allow"),
        (TRAPS | {"allow_unserved": True}, no_plan({1: "does not fit"}), "the job has a plan"),
        (TRAPS, no_plan({1: "does not fit"}, "unknown") | {"cost": 2}, "no cost or routes"),
    ],
)
def test_check_catches(command, job, plan, fault):
    assert fault in verdict(command, job, plan, valid=False).stdout


def test_check_does_not_vouch_for_what_it_cannot_prove(command):
    assert "not checked" in verdict(command, TRAPS, no_plan({1: "does not fit"}), True).stdout


@pytest.mark.parametrize(
    ("node", "cost", "said"),
    [(1, 1, "valid: cost 1"), (1, 9, "costs 1"), (2, 9, "from node 2"), (None, 1, "lacks 'node'")],
)
def test_check_follows_a_matrix_from_row_to_column(command, node, cost, said):
    stops = [
        {"kind": "start", "node": 0, "cost_so_far": 0},
        {"kind": "target", "target": 0, "node": node, "cost_so_far": cost},
    ]
    plan = {"status": "feasible", "cost": cost, "routes": [{"cost": cost, "stops": stops}]}
    job = {"targets": [1], "start": 0, "matrix": MATRIX}
    assert said in verdict(command, job, plan, said.startswith("valid")).stdout


@pytest.mark.parametrize(
    ("job", "message"),
    [
        (on("S#*", links=[{"from": [0, 0], "to": [1, 0]}]), "link 0: its end 1,0 is on a wall"),
        (on("S.*", links=[TELEPORT]), "link 0: its end 4,0 is outside the map"),
        (on("S.*..#", links=[TELEPORT], clearance=1), "4,0 is within the clearance"),
        (on("S.*", links=[{"from": "Lift", "to": [1, 0]}]), 'link 0: its end "Lift"'),
        (on("S...*", links=[TELEPORT | {"cost": -1}]), "links[0].cost"),
        (on("S...*", links=[TELEPORT | {"cost": 2e9}]), "link 0: the cost"),
        (on("S...*", links=[{"from": [0, 0]}]), 'links[0]: the key "to"'),
        (on("S...*", links=[TELEPORT] * 201), "200 links at the cell 0,0"),
        (on("S...*", links=TELEPORT), "links: expected a list"),
        ({"targets": [[0, 0]], "links": [TELEPORT]}, "links need a map"),
        ({"matrix": [[0, 1], [1]]}, "matrix[1]: the row has 1"),
        ({"matrix": [[0, 1]]}, "matrix: it has 2 columns"),
        ({"matrix": [[0], [1]]}, "matrix[1]: there are more rows"),
        ({"matrix": [[0, -1], [1, 0]]}, "matrix[0][1]: the distance -1"),
        ({"matrix": [[0, None], [1, 0]]}, "matrix[0][1]: expected a number"),
        ({"matrix": [0, 1]}, "matrix[0]: expected a list"),
        ({"matrix": []}, "the matrix is empty"),
        ({"matrix": MATRIX, "targets": [3]}, "target 0: 3 is no node"),
        ({"matrix": MATRIX, "targets": [1], "start": 0.5}, "the start: 0.5 is no node"),
        (on("S*", matrix=MATRIX), "not both"),
        (on("S*", targets=[1]), "targets[0]: expected a position"),
    ],
)
def test_bad_input_names_the_place(command, job, message):
    assert message in command.run("solve", command.write("job.json", job), code=2).stderr


@pytest.mark.parametrize(
    ("first", "second", "cost"),
    [
        ("LINK Lift 20", "link  LIFT 20", 20),
        ("LINK Lift", "LINK Lift 20", 20),
        ("LINK 3", "LINK 3", 1),
        ('"LINK a 2,5"', "LINK a 2.5", 2.5),
    ],
)
def test_links_in_a_layout(command, first, second, cost):
    command.write("l.csv", f"START,{first},#,{second},B\n")
    job = {"map": "l.csv", "targets": ["B"]}
    assert not verdict(command, job, walk([[0, 0], [1, 0], [3, 0]], 1 + cost), True).stderr


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ("LINK a 2", "LINK a 3", "the link at 3,0: it costs 3, but 2 at 1,0"),
        ("LINK a -2", "LINK a", "the link at 1,0: the cost is -2"),
        ('"LINK a 1,200"', "LINK a", "could separate thousands"),
    ],
)
def test_bad_links_in_a_layout(command, first, second, message):
    layout = command.write("l.csv", f"START,{first},#,{second},B\n")
    assert message in command.run("solve", layout, code=2).stderr


@pytest.mark.parametrize(
    ("name", "warning"),
    [("v", "type ↓"), ("LINK Lift 20", "no other cell"), ("Link belt A", "name of one word")],
)
def test_what_stays_a_bin(command, name, warning):
    done = command.run("solve", command.write("l.csv", f"START,,{name}\n"), "--target", name)
    assert warning in done.stderr
    assert "1, optimal" in done.stdout


@pytest.mark.parametrize("arrow", ["^", "↑"])
def test_arrows_in_a_layout(command, arrow):
    command.write("l.csv", f"START,#\nv,#\n{arrow},#\n.,B\n")
    assert not verdict(
        command, {"map": "l.csv", "targets": ["B"]}, no_plan({0: "cut off"}), True
    ).stderr


def test_nodes_in_options_tables_and_outputs(command):
    command.write("job.json", {"matrix": MATRIX})
    command.write("t.csv", "location,node\n2,north\n")
    options = ["job.json", "--start", 0, "--end", "start", "--targets", "t.csv", "--target", 1]
    plan = command.plan(*options, "-o", "stops.csv")
    stops = plan["routes"][0]["stops"]
    assert (plan["cost"], [stop["node"] for stop in stops]) == (6, [0, 1, 2, 0])
    assert not any("at" in stop for stop in stops)
    rows = list(csv.reader(command.read("stops.csv").splitlines()))
    assert [rows[0][-2:], rows[3][-2:]] == [["input_node", "node"], ["north", "2"]]
    command.run("check", *options, "--plan", "-", stdin=json.dumps(plan))


def test_a_matrix_is_streamed(command):
    size = 1001  # Its entries are more than the limit on other values.
    job = {"matrix": [[1] * size] * size, "start": 0, "targets": [size - 1]}
    assert command.plan(command.write("job.json", job))["cost"] == 1


@pytest.mark.parametrize("detail", ["cells", "corners"])
def test_the_picture_shows_a_link_as_a_jump(command, detail):
    job = command.write("job.json", on("S#>>>>*", links=[TELEPORT]))
    command.run("solve", job, "--path", detail, "-o", "plan.svg")
    picture = command.read("plan.svg")
    assert [picture.count(f'class="{it}"') for it in ("jump", "link", "arrows")] == [1, 1, 1]


def test_a_walk_beside_a_dear_link_is_no_jump(command):
    job = command.write("job.json", on("S...*", links=[TELEPORT | {"cost": 9}]))
    command.run("solve", job, "--path", "corners", "-o", "plan.svg")
    assert 'class="jump"' not in command.read("plan.svg")


def test_long_aisles_keep_the_picture_small(command):
    rows = ["S*" + "." * 298, *["^#v#" * 75] * 300, "." * 300]
    command.run("solve", command.write("job.json", on(*rows)), "-o", "plan.svg")
    assert len(command.read("plan.svg")) < 20_000
