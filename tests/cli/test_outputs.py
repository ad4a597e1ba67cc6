"""What the report and the stop list say, and what a signal leaves behind."""

import csv
import signal
import subprocess

import pytest


def stop_list(command, *arguments):
    command.run("solve", *arguments, "-o", "stops.csv")
    return list(csv.DictReader(command.read("stops.csv").splitlines()))


def test_loads_come_back_last_where_there_is_no_depot(command):
    job = ["--targets", command.write("t.csv", "x,y,load,item\n0,0,2.75,a\n3,4,,b\n")]
    stops = stop_list(command, *job)
    assert list(stops[0])[-2:] == ["item", "input_load"]
    assert {stop["item"]: stop["input_load"] for stop in stops} == {"a": "2.75", "b": ""}
    assert "input_load" not in stop_list(command, *job, "--depot", "0,0")[0]


def test_grouping_by_load_lists_it_once(command):
    table = command.write("t.csv", "x,y,load\n0,0,2\n")
    stops = stop_list(command, "--targets", table, "--group-by", "load")
    assert list(stops[0])[-2:] == ["cost_so_far", "input_load"]


def test_total_time_counts_every_agent(command):
    table = command.write("t.csv", "x,y,wave\n3,0,a\n-4,0,a\n5,0,b\n-6,0,b\n")
    fleet = ["--start", "0,0", "--agents", 2, "--objective", "longest", "--speed", 1]
    report = command.run("solve", "--targets", table, "--group-by", "wave", *fleet).stdout
    assert "Total time:    18 s; 10 s on each group's longest route" in report


@pytest.mark.parametrize(("rows", "cost"), [("S.*", "4 m"), ("S3*", "8")])
def test_a_cost_over_terrain_is_not_metres(command, rows, cost):
    report = command.run("solve", "-", "--cell-size", 2, stdin=rows).stdout
    assert f"Cost:          {cost}, optimal" in report


def test_a_job_on_standard_input_is_told_its_format(command):
    job = '{"targets": [[0, 0], [3, 4]], "time_limit": 0}'
    assert "--format job" in command.run("solve", "-", stdin=job, code=2).stderr
    assert command.plan("-", "--format", "job", stdin=job)["cost"] == 5


def test_exact_2d_is_not_rounded(command):
    nodes = "DIMENSION: 2\nEDGE_WEIGHT_TYPE: EXACT_2D\nNODE_COORD_SECTION\n1 0 0\n2 1 1\n"
    assert command.plan(command.write("t.tsp", nodes))["cost"] == pytest.approx(2 * 2**0.5)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_half_written_file(command, ending):
    rows = "".join(f"{k},0\n" for k in range(200_000))
    job = ["--targets", command.write("t.csv", "x,y\n" + rows), "--strategy", "given"]
    outputs = [word for k in range(50) for word in ("-o", f"{k}.csv")]
    with subprocess.Popen(
        [command.executable, "solve", *job, *outputs], cwd=command.folder
    ) as process:
        while not ((command.folder / "0.csv").exists() and any(command.folder.glob("*.part"))):
            assert process.poll() is None
        process.send_signal(ending)
        assert process.wait(timeout=60) == -ending
    assert not any(command.folder.glob("*.part"))
