"""Installs the package as users do. That is slow, so only `make test-install` runs this file."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = """
import gridtour
floor = gridtour.Map.from_walls([[0, 1, 0], [0, 0, 0]])
print(gridtour.solve(floor, start=(0, 0), targets=[(2, 0)]).routes[0].path.shape)
"""


@pytest.fixture
def run(tmp_path):
    """Runs a program of a new virtual environment, outside the checkout."""
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    # With pip's clone under CCACHE_BASEDIR, ccache users reuse the objects of `make wheel`.
    place = {"TMPDIR": str(tmp_path), "CCACHE_BASEDIR": str(tmp_path), "PYTHONPATH": ""}

    def run(program, *arguments, stdin="", code=0, **variables):
        done = subprocess.run(
            [tmp_path / "venv" / "bin" / program, *arguments],
            input=stdin,
            cwd=tmp_path,
            env=os.environ | place | variables,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout if code == 0 else done.stderr

    return run


@pytest.fixture
def wheel():
    (path,) = ROOT.glob("dist/*manylinux*.whl")
    return path


def assert_plans(run):
    assert run("python", "-c", PROGRAM) == "(5, 2)\n"
    assert json.loads(run("gridtour", "solve", "-", "--json", stdin="S.*\n"))["cost"] == 2


def test_the_wheel_plans_with_its_own_libraries(run, wheel):
    run("pip", "install", wheel)
    assert_plans(run)
    loaded = run("python", "-c", "import gridtour; print(open('/proc/self/maps').read())").split()
    workbooks = "libxlsxwriter", "libpugixml", "libzip"
    for library in "libClp", "libfmt", "libyaml-cpp", "libcsv", "libpng", *workbooks:
        assert {Path(path).parent.name for path in loaded if library in path} == {"gridtour.libs"}


def test_the_wheel_holds_types_and_licences(wheel):
    names = {Path(name).name for name in zipfile.ZipFile(wheel).namelist()}
    assert names >= {"py.typed", "_core.pyi", "LICENSE", "nanobind.txt", "coinor-libclp1.txt"}


def test_a_git_url(run):
    run("pip", "install", f"git+{ROOT.as_uri()}")
    assert_plans(run)


def test_a_missing_library_is_named(run):
    hidden = "-DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON -DCMAKE_DISABLE_FIND_PACKAGE_CLI11=ON"
    message = run("pip", "install", f"git+{ROOT.as_uri()}", code=1, CMAKE_ARGS=hidden)
    assert "apt-get install libfmt-dev libcli11-dev" in message
