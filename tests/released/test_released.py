"""Runs programs that were written for gridtour 0.1.0, on files that it wrote.

Only this runner may be edited. If a program fails, the product has broken what it released.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent


@pytest.fixture
def run(root, tmp_path):
    """Runs a program in a copy of files/, with the built command and package at hand."""
    shutil.copytree(HERE / "files", tmp_path / "files")
    built = {
        "PATH": f"{root / 'build'}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(root / "build" / "python"),
    }

    def run(*arguments):
        done = subprocess.run(
            arguments,
            cwd=tmp_path / "files",
            env=os.environ | built,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        assert done.returncode == 0, done.stdout + done.stderr

    return run


def test_the_shell_script(run):
    run("sh", HERE / "program.sh")


def test_the_python_program(run):
    run(sys.executable, HERE / "program.py")


def test_the_cpp_program_with_find_package_0_1(run, root, tmp_path):
    prefix, build = tmp_path / "prefix", tmp_path / "build"
    run("cmake", "--install", root / "build", "--prefix", prefix)
    run("cmake", "-GNinja", "-S", HERE, "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", build)
    run(build / "program")
