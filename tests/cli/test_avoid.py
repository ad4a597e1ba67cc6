"""What the command refuses, prints and writes under --avoid."""

import csv
import json

import pytest

SWAP = [{"start": [0, 0], "end": [4, 0]}, {"start": [4, 0], "end": [0, 0]}]
POCKET = {"map": {"rows": [".....", "##.##"]}, "agents": SWAP, "avoid": True}
LATE = {
    "map": {"rows": ["S...."]},
    "targets": [{"at": [2, 0], "earliest": 5, "service": 1.5}, {"at": [4, 0], "after": [0]}],
    "avoid": True,
}


@pytest.mark.parametrize(
    ("keys", "word"),
    [
        ({"map": None}, "map"),
        ({"moves": "eight"}, "--moves four"),
        ({"map": {"rows": ["..5.."]}}, "terrain"),
        ({"links": [{"from": [0, 0], "to": [4, 0]}]}, "links"),
        ({"range": 50}, "--range"),
        ({"agents": [{"start": [0, 0], "range": 50}]}, "--range"),
        ({"targets": [{"at": [1, 0], "latest": 50}]}, "latest"),
        ({"targets": [{"at": [1, 0], "to": {"at": [2, 0], "latest": 50}}]}, "latest"),
        ({"targets": [{"at": [1, 0], "due": 50}], "depots": [[0, 0]]}, "due"),
        ({"shift": [0, 50]}, "--shift"),
        ({"agents": [{"start": [0, 0]}, {}]}, "--start"),
        ({"path": "corners"}, "--path corners"),
        ({"path": "none"}, "--path none"),
    ],
)
def test_a_refusal_names_both(command, keys, word):
    job = {key: value for key, value in (POCKET | keys).items() if value is not None}
    said = command.run("solve", command.write("job.json", job), code=2).stderr
    assert "--avoid" in said
    assert word in said


def test_a_depot_is_a_start(command):
    job = command.write("job.json", POCKET | {"agents": 2, "depots": [[0, 0]], "targets": [[4, 0]]})
    assert command.plan(job)["cost"] == 8


def test_the_report_says_who_waits(command):
    job = command.write("job.json", POCKET)
    report = command.run("solve", job, "-o", "plan.json").stdout
    assert "Waits:         1 tick, by 1 agent; agent " in report
    assert command.run("solve", job).stdout == report
    assert command.run("check", job, "--plan", "plan.json").stdout == "valid: cost 11\n"


def test_outputs_tell_waits_from_steps_and_work(command):
    job = command.write("job.json", LATE)
    done = command.run("solve", job, "-o", "stops.csv", "-o", "plan.svg", "--heat-map", "heat.svg")
    assert "9 s: 4 s walking, 2 s working, 3 s waiting" in done.stdout
    rows = csv.DictReader(command.read("stops.csv").splitlines())
    assert [row["tick"] for row in rows] == ["0", "5", "9"]
    assert "Agent 0 waits " in command.read("plan.svg")
    assert "Most often: 1 time at" in command.read("heat.svg")
    command.run("solve", job, "--avoid=false", "-o", "stops.csv")
    assert "tick" not in command.read("stops.csv")


def test_a_wait_keeps_the_heading(command):
    command.write("room.pgm", "P2 1 3 255 254 254 254\n")
    shades = "negate: 0\nfree_thresh: 0.2\noccupied_thresh: 0.65\n"
    command.write("room.yaml", "image: room.pgm\nresolution: 1\norigin: [0, 0, 0]\n" + shades)
    keys = {"map": "room.yaml", "moves": "four", "start": [0.5, 0.5], "avoid": True}
    job = command.write("job.json", keys | {"targets": [{"at": [0.5, 1.5], "earliest": 4}]})
    command.run("solve", job, "-o", "stops.csv")
    rows = csv.DictReader(command.read("stops.csv").splitlines())
    assert [round(float(row["yaw"]), 2) for row in rows] == [1.57, 1.57]


def test_a_jam_names_its_agents(command):
    job = command.write("job.json", POCKET | {"map": {"rows": ["....."]}})
    done = command.run("solve", job, "-o", "plan.json", "-o", "plan.svg", "-o", "plan.html", code=1)
    assert "The agents block each other." in done.stdout
    assert "agents 0" in done.stderr
    assert "--allow-unserved" not in done.stdout + done.stderr
    assert json.loads(command.read("plan.json"))["routes"] == []
    assert "is not checked" in command.run("check", job, "--plan", "plan.json").stdout
