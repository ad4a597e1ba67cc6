"""gridtour::core, in a project outside the checkout. It compiles the whole planner, so only
`make test-core` and `make test-install` run it."""

import shutil
import subprocess

HIDDEN = "PkgConfig", "Iconv", "yaml-cpp", "PNG", "pugixml", "ZLIB", "nlohmann_json", "CLI11"


def run(*arguments, cwd):
    done = subprocess.run(arguments, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_core_builds_and_plans_with_only_fmt(root, tmp_path):
    project = shutil.copytree(root / "tests" / "install" / "embedded", tmp_path / "game")
    hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in HIDDEN]
    quick = "-DCMAKE_BUILD_TYPE=Unoptimised", "-DCMAKE_UNITY_BUILD=ON"
    source = f"-DGRIDTOUR_CHECKOUT={root}"
    said = run("cmake", "-GNinja", "-Bbuild", source, *hidden, *quick, cwd=project)
    assert "Clp was not found" in said
    run("cmake", "--build", "build", cwd=project)
    # The other libraries' headers are still on this system, so look at what was included.
    included = run("ninja", "-C", "build", "-t", "deps", cwd=project)
    for header in "/Clp", "nlohmann", "pugixml", "yaml-cpp", "/png.h", "/csv.h", "/zlib.h":
        assert header not in included

    small, long, carts = (line.split() for line in run("build/game", cwd=project).splitlines())
    assert small == ["optimal", "4", "4", "valid"]
    for status, cost, bound, verdict in long, carts:
        assert (status, verdict) == ("unproved", "valid")
        assert 0 <= float(bound) < float(cost)
