"""What the command says of plans with rules."""

import json

import pytest

LATE = {"start": [0, 0], "targets": [{"at": [1, 0]}, {"at": [9, 0], "name": "far", "latest": 5}]}


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_skipped_target_is_no_fault(command, options):
    done = command.run("solve", "-", "--prize", "2", *options, stdin="S*......*#*\n")
    assert done.stderr == ""
    assert "Not served" not in done.stdout


def test_no_plan_names_the_target_and_the_rule(command):
    job = command.write("job.json", LATE)
    assert "target 1 (far): does not fit; " in command.run("solve", job, code=1).stdout
    done = command.run("solve", job, "--json", code=1)
    assert "target 1 (far) cannot be served: does not fit; " in done.stderr
    verdict = command.run("check", job, "--plan", "-", stdin=done.stdout)
    assert verdict.stdout == "valid: no routes; whether the job has a plan is not checked\n"


def test_check_says_that_more_might_fit(command):
    options = [command.write("job.json", LATE), "--allow-unserved"]
    verdict = command.run(
        "check", *options, "--plan", "-", stdin=json.dumps(command.plan(*options))
    )
    assert verdict.stdout == "valid: cost 1\n"
    assert verdict.stderr == "gridtour: whether more targets would fit is not checked\n"


def test_the_stop_list_ends_with_the_columns_of_rules(command):
    table = command.write("t.csv", "x,y,Opens,Item\n3,0,08:00:10,Tape\n")
    options = ["--targets", table, "--column", "earliest=Opens", "--shift", "08:00-09:00"]
    command.run("solve", "--start", "0,0", *options, "-o", "stops.csv")
    header, _, stop = command.read("stops.csv").splitlines()
    assert header.endswith(",seconds,Item,leaves,arrival_time,departure_time,Opens")
    assert stop.endswith(",28803,Tape,28810,08:00:03,08:00:10,08:00:10")
