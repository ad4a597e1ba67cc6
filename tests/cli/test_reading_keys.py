"""A job file's keys for how the files that it names are read."""

import pytest

JOB = {"map": "floor.dat", "format": "layout", "targets": "picks.csv"}


@pytest.fixture
def folder(command):
    (command.folder / "floor.dat").write_bytes("START,,\nÄ1,Ä2,Ä3\n".encode("cp1252"))
    (command.folder / "picks.csv").write_bytes("Fach\tAlt\nÄ3\tÄ2\n".encode("utf-16"))
    return command


def test_they_equal_their_options_and_yield_to_them(folder):
    keys = {"encoding": "cp1252", "targets_encoding": "utf-16", "columns": {"location": "Fach"}}
    job = folder.write("job.json", JOB | keys)
    options = ["--format", "layout", "--encoding", "cp1252", "--targets-encoding", "utf-16"]
    own = folder.plan("floor.dat", "--targets", "picks.csv", *options, "--column", "location=Fach")
    assert folder.plan(job) == own
    assert own["cost"] == 2
    assert folder.plan(job, "--column", "location=Alt")["cost"] == 1


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"format": "job"}, "format: a job file is not a map"),
        ({"format": "xml"}, "format: "),
        ({"map": {"rows": ["S"]}}, "format: it says how a map's file is read"),
        ({"columns": ["Fach"]}, "columns: expected an object"),
        ({"columns": {"location": 1}}, "columns.location: expected"),
    ],
)
def test_a_bad_one_is_named(folder, keys, message):
    assert message in folder.run("solve", folder.write("j.json", JOB | keys), code=2).stderr
