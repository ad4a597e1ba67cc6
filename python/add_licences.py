"""Adds to a repaired wheel the licences of all that it holds. It runs on Debian and Ubuntu."""

import re
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

HEADER_ONLY_PACKAGES = ["libcli11-dev", "libstb-dev", "nlohmann-json3-dev"]
ADDED_HASH = re.compile(r"-[0-9a-f]{8}(?=\.)")
# Debian's copyright files refer to these, and do not repeat them.
COMMON_LICENCE = re.compile(r"/usr/share/common-licenses/[\w.+-]*\w")


def bundled_packages(tree: Path) -> set[str]:
    """The Debian packages of the libraries that auditwheel copied in. One with none is an error."""
    patterns = [f"*/{ADDED_HASH.sub('', path.name)}" for path in tree.glob("*.libs/*")]
    owners = subprocess.check_output(["dpkg-query", "--search", *patterns], encoding="utf-8")
    return {line.partition(":")[0] for line in owners.splitlines()}


def debian_licences(packages: set[str]) -> dict[str, str]:
    texts = {
        package: Path("/usr/share/doc", package, "copyright").read_text(encoding="utf-8")
        for package in packages
    }
    for common in map(Path, set(COMMON_LICENCE.findall("\n".join(texts.values())))):
        texts[f"common-{common.name}"] = common.read_text(encoding="utf-8")
    return texts


def nanobind_licences() -> dict[str, str]:
    """Its own, and that of the hash table inside it, which heads the table's source."""
    files = {file.name: file for file in metadata.files("nanobind") or []}
    return {
        "nanobind": files["LICENSE"].read_text(),
        "robin-map": files["robin_map.h"].read_text().partition("#ifndef")[0],
    }


def add_licences(wheel: Path) -> None:
    tool = [sys.executable, "-m", "wheel"]
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([*tool, "unpack", "--dest", scratch, str(wheel)], check=True)
        (tree,) = Path(scratch).iterdir()
        (folder,) = tree.glob("*.dist-info/licenses")
        packages = bundled_packages(tree).union(HEADER_ONLY_PACKAGES)
        for name, text in (debian_licences(packages) | nanobind_licences()).items():
            (folder / f"{name}.txt").write_text(text, encoding="utf-8")
        subprocess.run([*tool, "pack", "--dest-dir", str(wheel.parent), str(tree)], check=True)


if __name__ == "__main__":
    add_licences(Path(sys.argv[1]))
