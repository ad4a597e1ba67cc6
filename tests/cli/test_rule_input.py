"""Rules from options, columns and benchmark files, through to the plan or the refusal."""

import pytest

AISLE = "START,,,,,,.\nA1,A2,A3,A4,A5,A6,A7\n"


def on_aisle(command, table, *columns):
    named = [word for column in columns for word in ("--column", column)]
    return [command.write("l.csv", AISLE), "--targets", command.write("t.csv", table), *named]


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        ("soon,", [], 't.csv: line 2: earliest is "soon", which is not a time'),
        ("9:00,8:00", [], "t.csv: line 2: the window ends before it begins"),
        ("2026-03-03 9:00,", ["--shift", "2026-03-02 8:00-"], "with --group-by on a column"),
        (",", ["--shift", "8:00"], '--shift: "8:00" is not two times'),
        (",", ["--service", "1:30"], "as in 0:01:30"),
        (",", ["--prize", "2", "--objective", "agents"], "combined with --objective agents"),
    ],
)
def test_refusals(command, cells, options, message):
    job = on_aisle(command, f"location,From,To\nA2,{cells}\n", "earliest=From", "latest=To")
    said = command.run("solve", *job, *options, code=2).stderr
    assert message in said
    assert "l.csv: t.csv" not in said


@pytest.mark.parametrize(
    ("table", "column", "options", "cost"),
    [
        ("A2,\nA7,8:00:10 AM", "latest=It", ["--shift", "08:00-09:00", "--service", 5], 11),
        ("A2,A7\nA7,", "after=It", [], 11),
        ("A2,B\nA7,A", "rank=It", [], 11),
        ("A2,A6\nA3,A7", "to=It", ["--capacity", 1], 12),
        ("A2,\nA7,2", "prize=It", [], 3),
    ],
)
def test_a_column_changes_the_plan(command, table, column, options, cost):
    job = on_aisle(command, f"location,It\n{table}\n", column)
    assert command.plan(*job, *options)["cost"] == cost


@pytest.mark.parametrize(
    ("first", "second", "warning"),
    [
        ("46083.58333", "46084", "line 2: the times look like a spreadsheet's days"),
        ("0", "0.25", "line 3: the times look like a spreadsheet's days"),
        ("8:00", "30", "line 3: a time is a plain number"),
        ("0.25", "30", None),
        ("43200", "50400", None),
    ],
)
def test_times_that_may_not_be_seconds(command, first, second, warning):
    job = on_aisle(command, f"location,From\nA2,{first}\nA7,{second}\n", "earliest=From")
    said = command.run("solve", *job).stderr
    assert warning in said if warning else not said


@pytest.mark.parametrize(("seed", "cost"), [("tsplib-precedence", 18), ("tsplib-windows", 8)])
def test_a_benchmark_file_is_planned(command, root, seed, cost):
    text = (root / "fuzz" / "seeds" / seed).read_text().removeprefix("tsplib\n")
    assert command.plan("-", "--format", "tsplib", stdin=text)["cost"] == cost
