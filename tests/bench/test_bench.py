"""The benchmark script, on tiny jobs."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

# The corners of a 30 x 40 rectangle: 140 round it, and 180 by both diagonals and the long sides.
CORNERS = "DIMENSION: 4\nEDGE_WEIGHT_TYPE: EUC_2D\n{}NODE_COORD_SECTION\n"
CORNERS += "1 0 0\n2 30 0\n3 30 40\n4 0 40\n"
TOUR = "TYPE: TSP\n" + CORNERS.format("") + "EOF\n"
TRIPS = "TYPE: CVRP\n" + CORNERS.format("CAPACITY: 2\n")
TRIPS += "DEMAND_SECTION\n1 0\n2 1\n3 1\n4 1\nDEPOT_SECTION\n1\n-1\nEOF\n"


@pytest.fixture
def bench(root, command):
    def run(*arguments, code=0):
        script = [sys.executable, root / "bench" / "run.py", *arguments]
        done = subprocess.run(script, cwd=command.folder, capture_output=True, text=True)
        assert done.returncode == code, done.stderr
        lines = [line for line in done.stdout.splitlines() if line.startswith("|")]
        cells = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
        return [dict(zip(cells[0], row, strict=True)) for row in cells[2:]] or done.stderr

    return run


def peer(command, name, shell):
    command.write(name, f"#!/bin/sh\n{shell}\n")
    (command.folder / name).chmod(0o755)
    return name


def test_a_folder_gives_time_memory_and_gaps(bench, command):
    command.write("box.tsp", TOUR)
    [row] = bench("folder", ".", "--best", command.write("best.csv", "name,optimum\nbox,100\n"))
    assert (row["cost"], row["gap to best"], row["gap to bound"]) == ("140", "40.000%", "0.000%")
    assert float(row["MB"]) > 0


def test_every_generated_job_has_a_plan(bench):
    assert len(bench("generated", "--side", "70", "--stops", "20")) == 10
    assert len(bench("growth", "--side", "40", "--stops", "5", "9", "--kinds", "maze")) == 2
    assert len(bench("loads", "--side", "40", "--stops", "6", "--capacity", "2")) == 4


def test_a_race_prices_the_peers_tour_and_draws_it(bench, command):
    claims_no_length = r"printf '4 4\n0 2 0\n2 1 0\n1 3 0\n3 0 0\n' > $9"
    linkern = peer(command, "linkern", claims_no_length)
    arguments = "--limits", "5", "--linkern", linkern, "--plot", "race.svg"
    row, _ = bench("race", command.write("a<b.tsp", TOUR), *arguments)
    assert (row["gridtour"], row["linkern"]) == ("0.000%", "28.571%")
    assert "a<b" in ElementTree.fromstring(command.read("race.svg")).itertext()


@pytest.mark.parametrize(
    ("trips", "gap"), [("[[1,2],[3]]", "11.111%"), ("[[1,2,3]]", "none"), ("[[1,2]]", "none")]
)
def test_a_race_counts_only_valid_trips(bench, command, trips, gap):
    python = peer(command, "python", f"echo '{trips}'")
    row, _ = bench("race", command.write("box.vrp", TRIPS), "--limits", "5", "--pyvrp", python)
    assert row["PyVRP"] == gap


def test_a_missing_peer_is_named(bench):
    assert "--lkh: nowhere is not a file" in bench("race", ".", "--lkh", "nowhere", code=2)


def recorder(command):
    """Options for a gridtour that also keeps each job file, as a line of jobs.txt."""
    shell = f'{{ cat "$2"; echo; }} >> jobs.txt\nexec "{command.executable}" "$@"'
    return "--executable", peer(command, "recorder", shell)


def recorded_jobs(command):
    return [json.loads(line) for line in command.read("jobs.txt").splitlines()]


@pytest.mark.parametrize(
    ("axis", "sizes", "size_of"),
    [
        ("stops", [100], lambda job: len(job["targets"])),
        ("depots", [1, 3], lambda job: len(job["depots"])),
        ("agents", [1, 3], lambda job: len({tuple(agent["start"]) for agent in job["agents"]})),
        ("choices", [1, 3, 10], lambda job: len(job["targets"][0]["any_of"])),
        ("dimensions", [2, 6, 20, 64], lambda job: len(job["targets"][0])),
    ],
)
def test_a_sweep_grows_what_it_names(bench, command, axis, sizes, size_of):
    tiny = "--side", "40", "--stops", "6", "--largest", str(sizes[-1])
    rows = bench("sweep", "--axes", axis, *tiny, *recorder(command))
    assert [int(row["size"]) for row in rows] == sizes
    assert [size_of(job) for job in recorded_jobs(command)] == sizes
    assert [row["exponent"] == "-" for row in rows] == [size == sizes[0] for size in sizes]


def test_every_order_gets_a_proved_plan(bench):
    [row] = bench("groups", "--orders", "40")
    assert row["plans"] == row["optimal"] == "40"
    assert 80 < int(row["picks"]) < 120


def test_a_workbook_and_its_text_have_every_row(bench):
    assert [row["targets"] for row in bench("workbook", "--rows", "900")] == ["900", "900"]


def test_tiny_fleets_are_unlike_and_have_no_gap(bench, command):
    tiny = "--side", "40", "--stops", "4", "--time-limit", "5"
    total, longest = bench("fleets", *tiny, *recorder(command))
    assert total["gap"] == longest["gap"] == "0.000%"
    assert float(longest["default"]) < float(total["default"])
    first, second, *_ = recorded_jobs(command)[0]["agents"]
    assert all(first[key] != second[key] for key in ("start", "end", "capacity"))


def test_replanning_lays_paths_and_the_given_order_is_longer(bench):
    rows = bench("replan", "--size", "120", "90", "--stops", "12", "--calls", "3")
    assert [row["calls"] for row in rows] == ["1"] + ["3"] * 5
    _, best, given, single, smooth, _ = (int(row["path cells"]) for row in rows)
    assert 1 < single < best < given and smooth < best


def test_replanning_keeps_to_one_room_of_a_robots_map(bench, command):
    pixels = ["254 254 254 254 0 254"] * 3 + ["0 0 0 0 0 0"] * 2
    command.write("room.pgm", "P2 6 5 255\n" + "\n".join(pixels) + "\n")
    keys = "image: room.pgm\nresolution: 0.05\norigin: [-3, 2, 0]\nnegate: 0\n"
    room = command.write("room.yaml", keys + "occupied_thresh: 0.65\nfree_thresh: 0.1\n")
    assert len(bench("replan", room, "--moves", "four", "--stops", "4", "--calls", "2")) == 6
    assert "nowhere.yaml" in bench("replan", "nowhere.yaml", code=2)


def test_jobs_with_rules_have_plans_and_a_peer_that_serves_nothing_pays(bench, root, command):
    tiny = "--side", "40", "--stops", "6", "--agents", "2"
    rows = bench("rules", *tiny)
    assert [(row["unserved"], row["check"]) for row in rows] == [("0", "accepted")] * 2

    idle = peer(command, "python", "echo '[]'")
    race = "--pyvrp", idle, "--race-stops", "6", "--limits", "5"
    script = [sys.executable, root / "bench" / "run.py", "rules", *tiny, *race]
    lines = subprocess.check_output(script, cwd=command.folder, text=True).splitlines()
    results = {line.split()[1]: line.split()[7::2] for line in lines if line.startswith("|")}
    assert results["windows-6"] == ["0.000%", "none"]
    assert results["prizes-6"][0] == "0.000%" != results["prizes-6"][1]


def test_orders_fill_carts(bench):
    [row] = bench("orders", "--orders", "5", "--totes", "2", "--time-limit", "0.2")
    assert (row["unserved"], row["check"]) == ("0", "accepted")
    assert 3 <= int(row["trips"]) <= 5
