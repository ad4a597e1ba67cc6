"""What the floor gets back: workbooks, pick sheets, heat maps, and the targets left out."""

import csv
import re
from collections import Counter
from itertools import groupby
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

AISLE = "START,,,,,,.\nA1,A2,A3,A4,A5,A6,A7\n"
PICKS = "location,Order,Item\nA7,007,<b>Tape</b>\nA2,2,=1+1\nA6,3,Glue\nA3,4,Nails\nZ9,5,Ghost\n"
CARTS = ["--column", "order=Order", "--depot", "START", "--orders-per-trip", "2"]


def solve(command, *options, picks=PICKS, code=0):
    files = [command.write("l.csv", AISLE), "--targets", command.write("t.csv", picks)]
    return command.run("solve", *files, *options, code=code)


def sheets_of(command, name):
    """Each sheet's rows, as dicts from a column's letter to text or a number."""

    def value(cell):
        assert cell.find("{*}f") is None
        text = "".join(cell.itertext())
        return text if cell.get("t") == "inlineStr" else float(text)

    with ZipFile(command.folder / name) as book:
        names = ElementTree.fromstring(book.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        return {
            sheet.get("name"): [
                {cell.get("r").rstrip("0123456789"): value(cell) for cell in row}
                for row in ElementTree.fromstring(
                    book.read(f"xl/worksheets/sheet{number}.xml")
                ).iterfind(".//{*}row")
            ]
            for number, sheet in enumerate(names, 1)
        }


def records(rows):
    return [{rows[0][letter]: value for letter, value in row.items()} for row in rows[1:]]


def test_the_workbook_adds_up(command):
    times = ["--shift", "08:00-09:00", "--service", "10"]
    solve(command, *CARTS, *times, "--allow-unserved", "--compare", "-o", "o.xlsx")
    book = sheets_of(command, "o.xlsx")
    assert list(book) == ["Summary", "Trips", "Orders", "Stops", "Left out"]
    summary = {row["A"]: row["B"] for row in book["Summary"]}
    assert (summary["Orders"], summary["Trips"], summary["Distance"]) == (4, 2, 16)
    assert summary["Hours"] == pytest.approx(56 / 3600)
    assert summary["Left out"].startswith("1 target in 1 order")
    trips = records(book["Trips"])
    assert sorted(trip["Distance"] for trip in trips) == [4, 12]
    assert trips[-1]["Ends"] == pytest.approx((8 * 3600 + 56) / 86400)
    orders = records(book["Orders"])
    assert sorted(order["Order"] for order in orders) == ["007", "2", "3", "4"]
    assert all(order["Done"] == trips[int(order["Trip"]) - 1]["Ends"] for order in orders)
    assert "=1+1" in [stop.get("Item") for stop in records(book["Stops"])]
    (ghost,) = records(book["Left out"])
    assert (ghost["Order"], ghost["Reason"], ghost["Item"]) == ("5", "unknown name", "Ghost")


def test_awkward_text_fits_a_cell(command):
    items = ["_x0041_", "a\x07b\uffff", "\U0001f600" * 20000, " <&> "]
    picks = "location,Item\n" + "".join(f'A{k},"{item}"\n' for k, item in enumerate(items, 1))
    solve(command, "-o", "o.xlsx", picks=picks)
    _, *stops = records(sheets_of(command, "o.xlsx")["Stops"])
    written = [stop["Item"] for stop in stops]
    assert written[:3] == ["_x005F_x0041_", "a_x0007_b\ufffd", "\U0001f600" * 16383 + "…"]
    assert written[3].strip() == "<&>"


def test_a_workbook_that_fails_leaves_the_old_file(command):
    picks = "location" + "".join(f",c{k}" for k in range(16400)) + "\nA2" + ",1" * 16400 + "\n"
    done = solve(command, "-o", command.write("o.xlsx", "old"), picks=picks, code=2)
    assert "o.xlsx: cannot be written: a sheet holds at most 16384 columns" in done.stderr
    assert command.read("o.xlsx") == "old"
    assert len(list(command.folder.iterdir())) == 3


def test_pick_sheets_have_a_page_a_trip_and_one_floor(command):
    solve(command, *CARTS, "--allow-unserved", "--sheets", "s.html")
    page = command.read("s.html")
    _, left_out, *trips = page.split("<section")
    assert "Ghost" in left_out
    assert [(trip.count("checkbox"), trip.count("<use")) for trip in trips] == [(2, 1), (2, 1)]
    assert page.count("<defs>") == 1
    assert "&lt;b&gt;Tape" in page
    assert "<b>Tape" not in page


def test_with_no_plan_every_target_is_left_out(command):
    outputs = ["-o", "o.xlsx", "-o", "o.csv", "--sheets", "s.html", "--heat-map", "h.svg"]
    solve(command, *CARTS, "--list-unserved", *outputs, code=1)
    reasons = ["no plan"] * 4 + ["unknown name"]
    assert [row["Reason"] for row in records(sheets_of(command, "o.xlsx")["Left out"])] == reasons
    assert [row["reason"] for row in csv.DictReader(command.read("o.csv").splitlines())] == reasons
    assert "5 targets in 5 orders" in command.read("s.html")
    assert "5 targets in 5 orders" in command.read("h.svg")


def test_unserved_rows_end_the_stop_list(command):
    options = ["--group-by", "Order", "--speed", "1", "--allow-unserved", "--list-unserved"]
    solve(command, *options, "-o", "o.csv", picks=PICKS.replace("Z9,5", "Zé,007"))
    assert (command.folder / "o.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    *served, last = csv.DictReader(command.read("o.csv").splitlines())
    assert {row["reason"] for row in served} == {""}
    assert {key: value for key, value in last.items() if value} == {
        "group": "007",
        "kind": "unserved",
        "target": "1",
        "name": "Zé",
        "Order": "007",
        "Item": "Ghost",
        "reason": "unknown name",
    }


@pytest.mark.parametrize("detail", ["cells", "corners"])
def test_the_heat_map_counts_the_paths(root, command, detail):
    job = [root / "examples/warehouse/storeys.csv", "--target", "B06", "--target", "M05"]
    job += ["--end", "start"]
    path = [tuple(cell) for cell in command.plan(*job)["routes"][0]["path"]]
    command.run("solve", *job, "--path", detail, "--heat-map", "h.svg")
    ElementTree.fromstring(command.read("h.svg"))
    tips = re.findall(r"<title>(\d+) times? at (\d+),(\d+)<", command.read("h.svg"))
    drawn = {(int(x), int(y)): int(count) for count, x, y in tips}
    assert drawn == Counter(cell for cell, _ in groupby(path))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--sheets", "s.pdf"], "must end in .html"),
        (["--heat-map", "h.png"], "must end in .svg"),
        (["--heat-map", "h.svg", "--path", "none"], "--path none"),
        (["--sheets", "s.html", "-o", "./s.html"], "name the same file"),
    ],
)
def test_outputs_are_refused_before_planning(command, options, message):
    done = solve(command, *options, code=2)
    assert message in done.stderr
    assert done.stdout == ""


def test_points_have_sheets_but_no_heat_map(command):
    job = ["solve", "--target", "1,2", "--target", "3,4", "--end", "start"]
    assert "needs a map" in command.run(*job, "--heat-map", "h.svg", code=2).stderr
    command.run(*job, "--sheets", "s.html", "-o", "o.xlsx")
    assert command.read("s.html").count('type="checkbox"') == 2
    (route,) = records(sheets_of(command, "o.xlsx")["Routes"])
    assert route["Distance"] == pytest.approx(2 * 8**0.5)


def test_the_report_says_which_orders_go_together(command):
    report = solve(command, *CARTS, "--agents", "2", "--allow-unserved").stdout
    assert re.search(r"  (007, 3|3, 007)\n", report)
    assert "Left out:      1 target in 1 order\n" in report


def test_the_floor_is_told_which_bin_and_level(command):
    solve(command, "--levels", "--sheets", "s.html", "-o", "o.xlsx", picks="location\nA7-C|A2-B\n")
    assert ">A2-B</td>" in command.read("s.html")
    assert records(sheets_of(command, "o.xlsx")["Stops"])[-1]["bin"] == "A2"
