"""Levels, choices of bins, tables of bins, sequences and groups of several columns."""

import json

import pytest

AISLE = "START,,,,,,.\nA1,A2,A3,A4,A4-1,A1|A2,A7\n"


def targets_of(plan):
    return [stop for stop in plan["routes"][0]["stops"] if stop["kind"] == "target"]


def checked(command, *job):
    plan = command.plan(*job)
    command.run("check", *job, "--plan", command.write("plan.json", plan))
    return plan


@pytest.mark.parametrize(
    ("location", "options", "cost", "served"),
    [
        ("A7|a3|", [], 2, "A3"),
        ("A1|A2", [], 5, None),
        ("A4-1-B", ["--levels"], 4, "A4-1"),
        ("A4-12", ["--levels"], 3, "A4"),
        ("A7/B | A3.C", ["--levels"], 2, "A3"),
    ],
)
def test_names(command, location, options, cost, served):
    plan = checked(command, command.write("l.csv", AISLE), "--target", location, *options)
    [stop] = targets_of(plan)
    assert (plan["cost"], stop["name"], stop.get("bin")) == (cost, location, served)


def test_the_outputs_say_which_bin_and_check_holds_them_to_it(command):
    job = [command.write("l.csv", AISLE), "--target", "A7-A|A3-B|Z9", "--levels"]
    done = command.run("solve", *job, "-o", "o.csv", "-o", "p.json", "--sheets", "s.html")
    assert '"Z9" is no bin' in done.stderr
    assert "at A3-B" in done.stdout
    assert ">A3-B<" in command.read("s.html")
    assert [row.split(",")[-1] for row in command.read("o.csv").splitlines()] == ["bin", "", "A3"]
    for false in "A7", "A2":
        command.write(
            "false.json", command.read("p.json").replace('"bin":"A3"', f'"bin":"{false}"')
        )
        said = command.run("check", *job, "--plan", "false.json", code=1)
        assert f'the bin "{false}"' in said.stdout + said.stderr


def test_names_and_positions_in_any_of(command):
    targets = [{"any_of": ["A7", [1, 0]], "to": {"any_of": ["A7", "A4"]}}]
    job = {"map": command.write("l.csv", AISLE), "targets": targets}
    stops = checked(command, command.write("j.json", job))["routes"][0]["stops"]
    assert [(stop["at"][0], stop.get("bin")) for stop in stops] == [(0, None), (1, None), (3, "A4")]


def test_a_table_of_bins_on_a_map(command):
    bins = command.write("b.csv", "Bin;X;Y\nDock;0;0\nRack;4;1\nRack;2;1\nFar;9;9\n")
    table = command.write("t.csv", "Bin\nrack\nFar\nRock\n")
    job = [command.write("m.txt", ".....\n#####\n"), "--bins", bins, "--targets", table]
    job += ["--column", "location=Bin", "--depot", "Dock", "--allow-unserved"]
    reasons = [entry["reason"] for entry in checked(command, *job)["unserved"]]
    assert reasons == ["on a wall", "outside the map", "unknown name"]
    plan = checked(command, *job, "--beside")
    assert (plan["cost"], plan["routes"][0]["stops"][-1]["name"]) == (4, "Dock")
    assert 'name is "Rack"' in command.run("solve", *job, "-o", "p.svg").stdout
    assert (
        '"Rack" at 4,1 is on a wall' in command.run("solve", *job, "--end", "Rack", code=2).stderr
    )


@pytest.mark.parametrize("table", ["x,y\n1,2\n", "location\nA\n", "a,b\n1,2\n"])
def test_a_table_of_bins_needs_its_columns(command, table):
    said = command.run("solve", "--bins", command.write("b.csv", table), "--target", "A", code=2)
    assert "b.csv: line 1: a table of bins needs" in said.stderr


@pytest.mark.parametrize("turns", [("10", "", "9", "9"), ("b10", "", "B9", "b09")])
def test_given_follows_the_sequence(command, turns):
    rows = "".join(f"A{bay},{turn}\n" for bay, turn in zip((2, 3, 7, 1), turns, strict=True))
    job = [
        command.write("l.csv", AISLE),
        "--targets",
        command.write("t.csv", "location,S\n" + rows),
    ]
    job += ["--column", "sequence=S"]
    plan = checked(command, *job, "--strategy", "given")
    assert [stop["target"] for stop in targets_of(plan)] == [2, 3, 0, 1]
    best = command.plan(*job, "--compare")
    assert (best["status"], best["cost"], best["baselines"]["given"]) == ("optimal", 6, 14)


def test_groups_of_two_columns_and_one_with_no_prizes(command):
    table = command.write("t.csv", "location,W,Z,P\nA2,1,a,5\nA3,1,b,\nA7,1,a,\n")
    job = [command.write("l.csv", AISLE), "--targets", table, "--group-by", "W", "--group-by", "z"]
    job += ["--objective", "prize"]
    assert "needs prizes" in command.run("solve", *job, code=2).stderr
    job += ["--column", "prize=P"]
    lines = command.run("solve", *job, "--json", "-o", "p.json").stdout.splitlines()
    plans = [(it["group"], it["cost"], it["routes"][0]["cost"]) for it in map(json.loads, lines)]
    assert plans == [("1 / a", 0, 6), ("1 / b", 0, 2)]
    command.run("check", *job, "--plan", "p.json")
    command.write("t.csv", "location,W,Z,P\nA2,1 / 2,3,5\nA3,1,2 / 3,\n")
    assert "both be named" in command.run("solve", *job, code=2).stderr


@pytest.mark.parametrize("sign", ["V", "->", "<--", "⇒", "➡️", "⬇", "LINK"])
def test_a_near_miss_is_a_bin_with_a_warning(command, sign):
    floor = command.write("l.csv", f"START,,.\n{sign},A,#\n")
    assert (
        f'"{sign}" at 0,1 is read as a bin' in command.run("solve", floor, "--target", "A").stderr
    )


def test_a_links_name_is_not_a_place(command):
    floor = command.write("l.csv", "START,LINK Lift 2,#,LINK Lift\n")
    said = command.run("solve", floor, "--end", "lift", code=2).stderr
    assert "a link's name is not a place" in said
    assert "1,0" in said


def test_the_report_numbers_nodes_as_their_file_does(command):
    head = "TYPE: ATSP\nDIMENSION: 2\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\n"
    report = command.run("solve", command.write("a.atsp", head + "EDGE_WEIGHT_SECTION\n0 1\n2 0\n"))
    assert report.stdout.splitlines()[2].split()[:4] == ["1", "2", "node", "2"]
