"""Smooth paths, masks, inflation, headings, waypoint files and BMP maps."""

import csv
import json
import math
import struct
from fractions import Fraction
from itertools import pairwise, product
from random import Random

import pytest

ROOM = "m.yaml", "--moves", "four", "--start", "0.5,1.5"
HEADINGS = {">": (1, 0), "<": (-1, 0), "^": (0, -1), "v": (0, 1)}


def write_map(command, name, rows, mode="trinary", resolution=1, origin=(0, 0)):
    pixels = " ".join(str(value) for row in rows for value in row)
    command.write(f"{name}.pgm", f"P2 {len(rows[0])} {len(rows)} 255 {pixels}")
    settings = {"image": f"{name}.pgm", "mode": mode, "resolution": resolution, "negate": 0}
    limits = {"origin": [*origin, 0], "occupied_thresh": 1, "free_thresh": 0}
    return command.write(f"{name}.yaml", settings | limits)


@pytest.fixture
def room(command):
    write_map(command, "m", [[255] * 5] * 3)
    return command


def share_in(cell, a, b):
    """How much of the line lies in the cell, exactly; negative if it does not even touch."""
    low, high = Fraction(0), Fraction(1)
    for centre, begin, end in zip(cell, a, b, strict=True):
        if begin == end:
            high = high if centre == begin else -1
            continue
        times = [Fraction(2 * (centre - begin) + side, 2 * (end - begin)) for side in (-1, 1)]
        low, high = max(low, min(times)), min(high, max(times))
    return high - low


def line_cost(rows, a, b, moves, cuts):
    mean, across, down = 0, b[0] - a[0], b[1] - a[1]
    for x, y in product(*(range(min(pair), max(pair) + 1) for pair in zip(a, b, strict=True))):
        share, letter = share_in((x, y), a, b), rows[y][x]
        assert letter != "#" or share < 0 or (cuts and share == 0)
        if share > 0:
            right, below = HEADINGS.get(letter, (0, 0))
            assert right * across + below * down >= 0
            mean += share * (int(letter) if letter.isdigit() else 1)
    return mean * (max(abs(across), abs(down)) if moves == "king" else math.dist(a, b))


@pytest.mark.parametrize("seed", range(72))
def test_smooth_lines_keep_the_rules(command, seed):
    random = Random(seed)
    moves, cuts = ("four", "eight", "king")[seed % 3], seed % 2 == 1
    letters = "." * 30 + ("####", "###259", "##><^v", "###3>^")[seed // 6 % 4]
    rows = ["".join(random.choices(letters, k=19)) for _ in range(14)]
    start, *cells = random.sample(
        [(x, y) for x in range(19) for y in range(14) if rows[y][x] == "."], 9
    )
    links = [{"from": cells[5], "to": cells[6], "cost": 1.5}] if seed >= 48 else []
    job = {"map": {"rows": rows}, "moves": moves, "cut_corners": cuts, "targets": cells[:5]}
    job |= {"links": links, "allow_unserved": True, "end": "start"}
    command.write("j.json", job | ({"start": start} if seed % 5 else {}))
    plan = command.plan("j.json", "--path", "smooth", "-o", "p.json")
    assert plan["cost"] == command.plan("j.json")["cost"]
    route = plan["routes"][0]
    cost = length = 0
    for a, b in pairwise(map(tuple, route["path"])):
        jumps = links and {a, b} == {cells[5], cells[6]} and math.dist(a, b) > 1.5
        cost += 1.5 if jumps else line_cost(rows, a, b, moves, cuts)
        length += 1.5 if jumps else math.dist(a, b)
    assert cost <= route["cost"] + 1e-9
    assert route["length"] == pytest.approx(length)
    assert all(route["path"][stop["step"]] == stop["at"] for stop in route["stops"])
    command.run("check", "j.json", "--plan", "p.json")


@pytest.mark.parametrize(
    ("rows", "length", "fault"),
    [
        ("S#.\n...\n..*", 8**0.5, "meets a wall"),
        ("S..\n.<.\n..*", 8**0.5, "against an arrow"),
        ("S..\n.9.\n..*", 8**0.5, "cost more than the steps"),
        ("S..\n...\n..*", 2, "its length"),
    ],
)
def test_check_finds_a_false_line(command, rows, length, fault):
    plan = command.plan(command.write("m.txt", rows), "--path", "smooth")
    plan["routes"][0] |= {"path": [[0, 0], [2, 2]], "length": length}
    plan["routes"][0]["stops"][1]["step"] = 1
    done = command.run("check", "m.txt", "--plan", command.write("p.json", plan), code=1)
    assert fault in done.stdout + done.stderr


def test_a_knight_has_no_smooth_path(command):
    done = command.run("solve", "-", "--moves", "knight", "--path", "smooth", stdin="S.*", code=2)
    assert "smooth" in done.stderr and "knight" in done.stderr


def test_the_heat_map_counts_every_cell_under_a_line(command):
    command.run("solve", "-", "--path", "smooth", "--heat-map", "a.svg", stdin="S..\n..*")
    command.run("solve", "-", "--heat-map", "b.svg", stdin="S..\n..*")
    assert command.read("a.svg").count("<title>") == command.read("b.svg").count("<title>")


@pytest.mark.parametrize("seed", range(8))
def test_inflation_follows_its_curve(command, seed):
    random = Random(seed)
    walls = [(random.randrange(15), random.randrange(9)) for _ in range(6)]
    rows = ["".join(".#"[(x, y) in walls] for x in range(15)) for y in range(9)]

    def cost_of(cell):
        away = min(math.dist(cell, wall) for wall in walls)
        return round(1 + 3 * math.exp(-3 * away / 4), 2) if away <= 4 else 1

    costs = [[None if (x, y) in walls else cost_of((x, y)) for x in range(15)] for y in range(9)]
    targets = random.sample([at for at in product(range(15), range(9)) if at not in walls], 12)
    job = {"targets": targets, "strategy": "given", "allow_unserved": True}
    inflated = command.plan(command.write("a.json", job | {"map": {"rows": rows}, "inflation": 4}))
    priced = command.plan(command.write("b.json", job | {"map": {"costs": costs}}))
    assert inflated["cost"] == pytest.approx(priced["cost"])
    assert inflated["routes"][0]["length"] == len(inflated["routes"][0]["path"]) - 1
    command.run("check", "a.json", "--plan", command.write("p.json", inflated))


def test_a_keep_out_zone_is_a_wall(room):
    write_map(room, "k", [[0, 0]] * 4, resolution=0.5, origin=(2, 1))
    job = *ROOM, "--keep-out", "k.yaml"
    assert room.plan(*job, "--target", "4.5,1.5", "-o", "p.svg")["cost"] == 6
    assert "keep out" in room.read("p.svg")
    assert "in a keep-out zone" in room.run("solve", *job, "--end", "2.5,1.5", code=2).stderr
    room.run("solve", *job, "--target", "4.5,1.5", "--clearance", 1, code=1)


@pytest.mark.parametrize(
    ("mode", "pixel", "cost"),
    [("raw", 75, 16), ("raw", 100, 4), ("raw", 200, 4), ("scale", 204, 5), ("trinary", 204, 4)],
)
def test_a_speed_mask_multiplies_costs(room, mode, pixel, cost):
    write_map(room, "s", [[pixel]], mode, resolution=5)
    route = room.plan(*ROOM, "--target", "4.5,1.5", "--speed-mask", "s.yaml")["routes"][0]
    assert (route["cost"], route["length"]) == (cost, 4)


def test_a_mask_must_suit_its_map(room):
    write_map(room, "k", [[0]], origin=(50, 0))
    assert "misses the map" in room.run("solve", *ROOM, "--keep-out", "k.yaml", code=2).stderr
    assert ".yaml file" in room.run("solve", *ROOM, "--keep-out", "k.pgm", code=2).stderr
    done = room.run("solve", "-", "--speed-mask", "k.yaml", stdin="S*", code=2)
    assert "needs a robot map" in done.stderr


def test_headings_reach_every_output_and_come_back(room):
    room.write(
        "w.yaml", "goals:\n- {x: 2.5, y: 1.5, name: 'a: \"b\"', yaw: -1.25}\n- {x: 4.5, y: 2.5}\n"
    )
    job = *ROOM, "--targets", "w.yaml"
    plan = room.plan(*job, "--path", "smooth", "-o", "o.yaml", "-o", "o.csv", "-o", "o.html")
    assert [stop.get("yaw") for stop in plan["routes"][0]["stops"]] == [None, -1.25, None]
    yaws = [float(row["yaw"]) for row in csv.DictReader(room.read("o.csv").splitlines())]
    assert yaws == pytest.approx([0, -1.25, math.atan2(1, 2)])
    assert '"headings":[[2.5,1.5,1.250]]' in room.read("o.html")
    again = room.plan(*ROOM, "--targets", "o.yaml")["routes"][0]["stops"][1:]
    assert [stop["name"] for stop in again] == ['a: "b"', "waypoint1"]
    assert [stop["yaw"] for stop in again] == pytest.approx(yaws[1:])
    room.run("check", *job, "--plan", room.write("p.json", plan))
    room.write("p.json", json.dumps(plan).replace("-1.25", "1"))
    room.run("check", *job, "--plan", "p.json", code=1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- {x: 1}", "line 1: expected a number for y"),
        ("- {x: 1, y: .nan}", "y"),
        ("a: 1\nb: 2", "bare or under one key"),
        ("waypoints: {w: {pose: [1, 1, 0], orientation: [1]}}", "[w, x, y, z]"),
        ("waypoints: [", "not valid YAML"),
        ("- 3", "expected a waypoint"),
    ],
)
def test_bad_waypoints_are_refused(room, text, cause):
    assert cause in room.run("solve", *ROOM, "--targets", room.write("w.yaml", text), code=2).stderr


def test_a_waypoint_file_is_for_one_robot(room):
    assert "one route" in room.run("solve", *ROOM, "--agents", 2, "-o", "o.yaml", code=2).stderr


BLACK_AND_WHITE = b"\0\0\0\0\xff\xff\xff\0"


@pytest.mark.parametrize(
    ("bits", "compression", "palette", "pixels"),
    [
        (24, 0, b"", b"\xff" * 15 + b"\0" * 3 + b"\xff" * 6),
        (8, 0, BLACK_AND_WHITE, bytes([1, 1, 1, 1, 1, 0, 1, 1])),
        (1, 0, BLACK_AND_WHITE, bytes([0xF0, 0, 0, 0, 0xB0, 0, 0, 0])),
        (8, 1, BLACK_AND_WHITE, bytes([4, 1, 0, 0, 0, 3, 1, 0, 1, 0, 1, 1, 0, 1])),
    ],
)
def test_bmp_maps(command, bits, compression, palette, pixels):
    offset = 54 + len(palette)
    header = struct.pack("<IIIIiiHHI20x", 0, 0, offset, 40, 4, 2, 1, bits, compression)
    picture = b"BM" + header + palette + pixels
    job = "m.bmp", "--start", "0,0", "--target", "2,0"
    (command.folder / "m.bmp").write_bytes(picture)
    assert command.plan(*job)["cost"] == 4
    for size in (10, 40, len(picture) - 3):
        (command.folder / "m.bmp").write_bytes(picture[:size])
        assert "cut short" in command.run("solve", *job, code=2).stderr
