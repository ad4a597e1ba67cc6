"""Puts the page, its scripts, the WebAssembly and the examples into one HTML file.

Usage: bundle.py ENGINE_FOLDER TOOLS_FOLDER OUTPUT.html
"""

import base64
import gzip
import json
import subprocess
import sys
from pathlib import Path
from string import Template
from typing import Any

WEB = Path(__file__).resolve().parent
ROOT = WEB.parent
MOST_BYTES = 6_000_000  # It must pass as an email's attachment.
HEADER_PACKAGES = ("libfmt-dev", "nlohmann-json3-dev", "libstb-dev")


def bundled(entry: str) -> str:
    """esbuild also escapes any text that would end an inline script or style."""
    command = [f"{ROOT}/node_modules/.bin/esbuild", f"{WEB}/{entry}", "--bundle", "--charset=utf8"]
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def as_text(content: bytes) -> str:
    return base64.b64encode(content).decode()


def examples() -> list[dict[str, Any]]:
    listed: list[dict[str, Any]] = json.loads((WEB / "examples.json").read_bytes())
    for example in listed:
        paths = [ROOT / "examples" / name for name in example["files"]]
        example["files"] = {path.name: as_text(path.read_bytes()) for path in paths}
    return listed


def licences(tools: Path) -> str:
    files = {
        "gridtour": ROOT / "LICENSE",
        "Emscripten": next(tools.glob("emscripten/lib/emscripten-*/LICENSE")),
        **{own.name: own / "debian/copyright" for own in sorted((tools / "sources").iterdir())},
        **{name: Path("/usr/share/doc") / name / "copyright" for name in HEADER_PACKAGES},
    }
    return "\n\n".join(f"{name}\n\n{path.read_text('utf-8')}" for name, path in files.items())


def page(engine: Path, tools: Path) -> bytes:
    embedded = {
        "wasm": as_text(gzip.compress((engine / "gridtour_engine.wasm").read_bytes(), mtime=0)),
        "worker": (engine / "gridtour_engine.js").read_text("utf-8") + bundled("worker/worker.js"),
        "relay": bundled("worker/relay.js"),
        "examples": examples(),
        "licences": licences(tools),
    }
    template = Template((WEB / "app/index.html").read_text("utf-8"))
    return template.substitute(
        style=bundled("app/styles/all.css"),
        script=bundled("app/main.js"),
        embedded=json.dumps(embedded).replace("<", "\\u003c"),
    ).encode()


def main(engine: Path, tools: Path, output: Path) -> None:
    content = page(engine, tools)
    if len(content) > MOST_BYTES:
        sys.exit(f"the page has {len(content)} bytes, and may have {MOST_BYTES}")
    output.parent.mkdir(exist_ok=True)
    unfinished = output.with_suffix(".part")
    unfinished.write_bytes(content)
    unfinished.replace(output)
    print(f"The app is {output}, {len(content) / 1e6:.1f} MB.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
