"""Runs the examples of the README and the docs that call the gridtour command.

A page's blocks run in order, in one scratch folder that holds a copy of examples/. An `sh` block
must succeed, and print what a `text` block straight after it shows. In a `console` block, each `$`
command must print the lines below it, or succeed if there are none. A line of `...` stands for any
lines. Commands that install are skipped, and so is a block after the comment `<!-- not run -->`.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(
    r"(?P<skipped><!-- not run -->\s*)?^```(?P<kind>sh|console)\n(?P<body>.*?)^```\n"
    r"(?:\s*^```text\n(?P<shown>.*?)^```\n)?",
    re.MULTILINE | re.DOTALL,
)
CALL = re.compile(r"(^|[|$] )(\S*/)?gridtour ", re.MULTILINE)
INSTALLING = re.compile(r"^(make|git|sudo|pip|cmake|cd gridtour)\b.*\n", re.MULTILINE)
PROMPT = re.compile(r"^\$ ((?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", re.MULTILINE)


def examples_of(page):
    """Each is a script, what it is shown to print, and whether it may fail."""
    for block in BLOCK.finditer(page.read_text(encoding="utf-8")):
        if block["skipped"] or not CALL.search(block["body"]):
            continue
        if block["kind"] == "sh":
            yield block["body"], block["shown"], False
        else:
            for script, shown in PROMPT.findall(block["body"]):
                yield script, shown.strip("\n"), bool(shown.strip())


def shows(shown, printed):
    lines = [line.rstrip() for line in shown.strip("\n").splitlines()]
    pattern = "".join(r"(.*\n)*" if line == "..." else re.escape(line) + "\n" for line in lines)
    return re.fullmatch(pattern, "".join(line.rstrip() + "\n" for line in printed.splitlines()))


PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(examples_of(page))], ids=lambda page: page.name
)
def test_examples_print_what_is_shown(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "build").mkdir()
    (tmp_path / "build" / "gridtour").symlink_to(ROOT / "build" / "gridtour")
    for script, shown, may_fail in examples_of(page):
        done = subprocess.run(
            ["bash", "-e", "-c", INSTALLING.sub("", script)],
            cwd=tmp_path,
            env=os.environ | {"PATH": f"{tmp_path / 'build'}{os.pathsep}{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=120,
        )
        assert done.returncode == 0 or may_fail, script + done.stdout
        assert not shown or shows(shown, done.stdout), script + done.stdout


def test_the_guides_have_examples_with_output():
    for name in "warehouse.md", "robots.md", "games.md", "formats.md":
        assert any(shown for _, shown, _ in examples_of(ROOT / "docs" / name))


def test_shown_output_must_match():
    assert shows("a\n...\nd\n", "a \nb\nc\nd\n")
    assert not shows("a\n...\nd\n", "a\nb\n")
    assert not shows("a\n", "a\nb\n")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    links = re.findall(r"\]\((?!\w+:)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_limit_is_in_the_table():
    header = (ROOT / "include" / "gridtour" / "limits.hpp").read_text()
    table = (ROOT / "docs" / "limits.md").read_text().splitlines()
    limits = re.findall(r"(k\w+) = ([^;]+);", header)
    assert limits
    for name, value in limits:
        rows = [row for row in table if f"`{name}`" in row]
        assert len(rows) == 1, name
        assert value.replace("'", "") in rows[0].replace(",", "").split(), name
