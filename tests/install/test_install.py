"""`cmake --install`, and the examples of docs/library.md as a project outside the checkout."""

import json
import re
import subprocess


def run(*arguments, cwd=None, code=0):
    done = subprocess.run(arguments, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == code, done.stdout + done.stderr
    return done


def test_another_project_finds_links_and_runs_the_installed_library(root, tmp_path):
    prefix, project = tmp_path / "prefix", tmp_path / "project"
    run("cmake", "--install", root / "build", "--prefix", prefix)
    assert run(prefix / "bin" / "gridtour", "--version").stdout.startswith("gridtour")

    manual = (root / "docs" / "library.md").read_text(encoding="utf-8")
    (lists,) = re.findall(r"```cmake\n(.*?)```", manual, re.DOTALL)
    first, second, third = re.findall(r"```cpp\n(.*?)```", manual, re.DOTALL)
    project.mkdir()
    further = (lists.split("\n", 3)[3].replace("tour_", name) for name in ("cart_", "rules_"))
    (project / "CMakeLists.txt").write_text(lists + "".join(further))
    (project / "tour_demo.cpp").write_text(first)
    (project / "cart_demo.cpp").write_text(second)
    (project / "rules_demo.cpp").write_text(third)
    (project / "floor.txt").write_text("S.#*\n....\n*...\n")
    run("cmake", "-GNinja", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=project)
    run("cmake", "--build", "build", cwd=project)

    assert json.loads(run("build/tour_demo", cwd=project).stdout)["cost"] == 7
    printed, timed = re.findall(r"```text\n(.*?)```", manual, re.DOTALL)
    assert run("build/cart_demo", cwd=project).stdout == printed
    assert run("build/rules_demo", cwd=project).stdout == timed
    assert (project / "plan.svg").exists()


def test_missing_libraries_are_named_as_packages(root, tmp_path):
    hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("fmt", "PNG")]
    done = run("cmake", "-GNinja", "-S", root, "-B", tmp_path, *hidden, code=1)
    assert "apt-get install libfmt-dev libpng-dev" in done.stderr


def test_yaml_cpp_is_linked_by_its_later_name(root, tmp_path):
    """From 0.8 on, its package has a target with a namespace."""
    (tmp_path / "yaml-cpp-config.cmake").write_text(
        "add_library(yaml-cpp::yaml-cpp INTERFACE IMPORTED)\n"
        "target_link_libraries(yaml-cpp::yaml-cpp INTERFACE -llater-yaml)\n"
    )
    run("cmake", "-GNinja", "-S", root, "-B", tmp_path / "build", f"-Dyaml-cpp_DIR={tmp_path}")
    rules = (tmp_path / "build" / "build.ninja").read_text()
    assert "-llater-yaml" in rules
    assert "-lyaml-cpp" not in rules
