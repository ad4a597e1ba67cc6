"""What cannot come from the table of keys agrees with it, and each front door spells a key."""

import pickle
import re
import runpy

import pytest

import gridtour
from gridtour import InputError, InputWarning, Map, solve
from gridtour._key_table import KEYS

PLAIN = [key for key in KEYS if key.type != "custom"]
LITERAL = re.compile(r'''//.*|'(?:\\.|[^'\\])'|R"\((?s:.*?)\)"|"(?:\\.|[^"\\\n])*"''')
FLAG = re.compile(r"(?<![\w<!-])--[a-z]|(?<!\S)-o ")


def library_strings(root):
    for path in [*(root / "src").rglob("*.[ch]pp"), *(root / "include").rglob("*.hpp")]:
        if path.parent.name != "cli":
            for text in LITERAL.findall(path.read_text(encoding="utf-8")):
                if text.startswith(('"', 'R"')):
                    yield path.name, text.removeprefix("R")[1:-1]


def test_no_library_message_names_a_flag(root):
    assert FLAG.search("--snap R") and FLAG.search("more; -o stops.csv")
    assert [found for found in library_strings(root) if FLAG.search(found[1])] == []


def test_library_messages_mention_only_what_can_be_respelled(root):
    others = re.search(r"kOtherMentions =[^;]*", (root / "src/job/mentions.hpp").read_text())[0]
    known = {key.name for key in KEYS if key.owner == "job"} | {*re.findall(r'"(.+?)"', others)}
    texts = (text for _, text in library_strings(root))
    mentioned = {name for text in texts for name in re.findall(r"`([^`=]+)[^`]*`", text)}
    assert "snap" in mentioned
    assert mentioned - known <= {"{}"}


def test_generated_files_are_fresh(root):
    script = runpy.run_path(str(root / "scripts" / "keys.py"))
    assert script["SCHEMA"].read_text() == script["new_schema"](), "run make keys"
    assert script["KEYWORDS"].read_text() == script["new_keywords"](), "run make keys"


def test_the_manual_has_every_key(root):
    page = (root / "docs" / "formats.md").read_text(encoding="utf-8")
    section = page.split("## Job files")[1].split("\n## ")[0]
    assert {key.name for key in KEYS} - {*re.findall(r"`(\w+)`", section)} == {"$schema"}


@pytest.mark.parametrize("struct", ["Job", "Options", "Agent", "Target", "TargetRules", "Delivery"])
def test_a_pickle_holds_every_member(root, struct):
    header = re.sub(r"//.*", "", (root / "include/gridtour/job.hpp").read_text())
    body = re.search(rf"struct {struct} {{(.*?)\n}};", header, re.DOTALL)[1]
    members = {*re.findall(r"(\w+)(?:{.*}| = .*)?;", body)}
    state = (root / "python/core/state.cpp").read_text()
    listed = re.search(rf"KEYS_AND\({struct},[^)]*", state)[0]
    owner = {"Options": "job", "TargetRules": "target"}.get(struct, struct.lower())
    plain = {key.name for key in PLAIN if key.owner == owner}
    assert members - plain == {*re.findall(r"it\.(\w+)", listed)}


def test_a_pickle_keeps_each_type_of_key():
    targets = [{"at": (2, 0), "name": "nut", "load": 2}, (1, 1)]
    keywords = {"moves": "king", "cut_corners": True, "seed": 2**64 - 1, "threads": 1}
    floor = Map.from_rows(["D#.", "..."])
    plan = solve(floor, targets=targets, agents=[{"capacity": 2}], **keywords)
    copy = pickle.loads(pickle.dumps(plan._job))
    assert copy.threads == 1
    assert gridtour._core.solve(copy, 0, None)[0].to_json() == plan.to_json()


@pytest.mark.parametrize(
    ("name", "text", "option", "keyword"),
    [
        ("a.txt", '{"targets": []}', "give --format job,", 'give format="job",'),
        ("a.csv", "0,1\n", "as in --wall 1;", "as in walls=[1];"),
        ("a.csv", "x,y\n1,2\n", "with --targets", "with targets="),
        ("a.txt", "S\0*", "or --targets-encoding", "or solve(Map.load(FILE), encoding=...)"),
        ("a.json", '{"status": 1, "routes": []}', "gridtour check FILE", "gridtour.check"),
        ("a.json", '{"targets": "a.json"}', "a job file, not a table", "a job file, not a table"),
        ("a.json", '{"targets": "t.csv"}', "--column location=Bin", 'columns={"location": "Bin"}'),
        ("a.json", '{"map": {"rows": ["#."]}, "start": [0, 0]}', "--snap R ", "snap=R "),
        ("a.json", '{"speed": 0}', "a.json: speed: ", "a.json: speed: "),
    ],
)
def test_each_front_door_spells_an_error(command, name, text, option, keyword):
    command.write("t.csv", "Bin\nA\n")
    said = command.run("solve", command.write(name, text), code=2).stderr
    with pytest.raises(InputError) as caught:
        solve(command.folder / name)
    assert option in said
    assert keyword in str(caught.value)
    assert "`" not in said + str(caught.value)
    assert not FLAG.search(str(caught.value))


def test_each_front_door_spells_the_report(command):
    job = {"map": {"rows": ["S#"]}, "targets": [{"at": [1, 0], "name": "`snap`"}]}
    said = command.run("solve", command.write("job.json", job), code=1).stdout
    report = solve(command.folder / "job.json").report()
    assert "(`snap`): on a wall; --beside serves" in said
    assert "(`snap`): on a wall; beside=True serves" in report
    assert "--allow-unserved plans" in said
    assert "allow_unserved=True plans" in report
    assert "; --beside" in command.run("solve", "job.json", "--json", code=1).stderr
    assert 'save("stops.csv") lists' in solve(Map.from_rows(["S" + "*" * 30])).report()


def test_the_command_spells_a_warning(command):
    options = ["--wall", "7", "--target", "0,0"]
    assert "a --wall value" in command.run("solve", "-", *options, stdin="0,0\n").stderr


def test_a_warning_of_a_table_in_memory_names_rows():
    nan = float("nan")
    table = {"x": [0, 1, 2], "y": [0, 0, 0], "name": ["a\nb", "c", "d"], "load": [nan, 1, nan]}
    with pytest.warns(InputWarning, match=r"^targets\[0\], targets\[2\]: the load is empty"):
        assert "line" not in solve(targets=table).warnings[0]
