"""A layout and its pick list, as a warehouse analyst saves them."""

import csv

import pytest

LAYOUT = "Gate,,A,,Pack\n,,,,\n,,B,,Dock\n"


@pytest.fixture
def layout(command):
    return command.write("layout.csv", LAYOUT)


def facilities(route):
    return [(stop["kind"], stop.get("name")) for stop in route["stops"] if stop["kind"] != "target"]


def test_a_start_end_or_depot_keeps_its_name(command, layout):
    options = ["--start", "Gate", "--depot", "Pack", "--end", "Dock", "--target", "A"]
    report = command.run("solve", layout, *options, "-o", "s.csv", "-o", "p.json").stdout
    assert all(place in report for place in ("start (Gate)", "depot (Pack)", "end (Dock)"))
    rows = csv.DictReader(command.read("s.csv").splitlines())
    assert [row["name"] for row in rows] == ["Gate", "A", "Pack", "Dock"]
    command.run("check", layout, *options, "--plan", "p.json")


def test_each_agent_has_the_names_of_its_own_places(command, layout):
    agents = [{}, {"start": "Gate"}, {"start": [1, 1], "end": "Dock"}]
    job = {"map": layout, "depots": ["Pack"], "end": "start", "agents": agents}
    assert [
        facilities(route) for route in command.plan(command.write("j.json", job))["routes"]
    ] == [
        [("start", "Pack"), ("end", "Pack")],
        [("start", "Gate"), ("end", "Gate")],
        [("start", None), ("end", "Dock")],
    ]


@pytest.mark.parametrize("header", ["order,location", "order,location,x,y"])
def test_a_row_with_no_bin_is_unserved(command, layout, header):
    command.write("picks.csv", header + "\n1,A\n1, \n2,B\n")
    job = [layout, "--targets", "picks.csv", "--start", "1,1"]
    done = command.run("solve", *job, "--group-by", "order", code=1)
    assert "picks.csv: line 3: the location is empty" in done.stderr
    assert "1, target 1: unknown name; its location is empty" in done.stdout
    assert "1 planned" in done.stdout
    plan = command.plan(*job, "--allow-unserved", "-o", "p.json")
    assert (plan["cost"], plan["unserved"]) == (1, [{"target": 1, "reason": "unknown name"}])
    command.run("check", *job, "--allow-unserved", "--plan", "p.json")


@pytest.mark.parametrize("ending", ["", "\n"])
def test_a_pick_list_may_have_an_encoding_of_its_own(command, ending):
    layout = command.write("layout.csv", "START,,A\n,,B" + ending)
    (command.folder / "picks.txt").write_bytes("location\titem\r\nA\tCafé\r\n".encode("utf-16"))
    job = [layout, "--targets", "picks.txt"]
    for slip in [], ["--encoding", "utf-16"]:
        assert "--targets-encoding" in command.run("solve", *job, *slip, code=2).stderr
    assert command.plan(*job, "--targets-encoding", "utf-16", "-o", "s.csv")["cost"] == 1
    assert "Café" in command.read("s.csv")


def test_a_title_below_empty_rows_gets_a_warning(command):
    done = command.run("solve", command.write("l.csv", ",,\nHall 2,,\n" + LAYOUT), "--target", "A")
    assert 'line 2: "Hall 2" is read as a bin' in done.stderr


def test_wide_letters_keep_the_report_in_columns(command):
    layout = command.write("layout.csv", "START,,,Café\n#,선반,#,#\n")
    report = command.run("solve", layout, "--target", "선반", "--target", "Café").stdout
    assert all(row in report for row in ("0  start  0,0", "1  선반   1,0", "2  Café   2,0"))


@pytest.mark.parametrize("output", ["floor.csv", "picks.csv", "job.json"])
def test_no_output_replaces_a_file_of_the_job(command, output):
    command.write("floor.csv", "START,,A\n")
    command.write("picks.csv", "location\nA\n")
    command.write("job.json", {"map": "floor.csv", "targets": "picks.csv"})
    before = command.read(output)
    assert "would replace an input" in command.run("solve", "job.json", "-o", output, code=2).stderr
    assert command.read(output) == before


def test_an_end_at_a_bin_with_several_sides_says_which_is_used(command):
    floor = command.write("floor.csv", ".,A,B:S\n.,.,START\n")
    assert '"A" is taken as 0,0' in command.run("solve", floor, "--end", "A").stderr
    assert command.run("solve", floor, "--end", "B").stderr == ""
