"""What the command says of plans with rules."""

import json
from random import Random

import pytest

LATE = {"start": [0, 0], "targets": [{"at": [1, 0]}, {"at": [9, 0], "name": "far", "latest": 5}]}


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_skipped_target_is_no_fault(command, options):
    done = command.run("solve", "-", "--prize", "2", *options, stdin="S*......*#*\n")
    assert done.stderr == ""
    assert "Not served" not in done.stdout


@pytest.mark.parametrize("seed", [2, 5])
def test_a_round_that_only_just_pays_is_not_given_up(command, seed):
    draw = Random(seed).randrange
    clusters = [(draw(1000), draw(1000)) for _ in range(15)]
    targets = [[x + draw(50), y + draw(50)] for x, y in clusters for _ in range(20)]
    job = {"metric": "manhattan", "start": [500, 500], "end": "start", "targets": targets}

    def cost_of(job):
        done = command.run("solve", command.write("job.json", job), "--json")
        return json.loads(done.stdout)["cost"]

    # At this prize, serving all costs as much as serving none.
    all_or_none = cost_of(job)
    assert cost_of(job | {"prize": all_or_none / len(targets)}) < 0.99 * all_or_none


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


CLASH = {
    "start": [0, 0],
    "strategy": "given",
    "targets": [{"at": [5, 0], "latest": 5}, {"at": [-5, 0], "latest": 5}],
}


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_search_that_gives_up_claims_nothing(command, options):
    done = command.run("solve", command.write("job.json", CLASH), *options, code=1)
    assert "gridtour: no plan was found" in done.stderr
    assert "cannot be served" not in done.stderr


def test_the_report_says_that_more_might_fit(command):
    done = command.run("solve", command.write("job.json", CLASH), "--allow-unserved")
    assert "more might fit" in done.stdout
    done = command.run("solve", command.write("job.json", LATE), "--allow-unserved")
    assert "more might fit" not in done.stdout


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_leaving_targets_out_is_no_cure_for_an_end_that_is_cut_off(command, options):
    done = command.run("solve", "-", *options, stdin="S<E*\n", code=1)
    assert "the end is cut off" in done.stderr
    assert "--allow-unserved" not in done.stdout + done.stderr
