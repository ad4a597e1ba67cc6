"""Rewrites what follows the table of keys: the job schema, and Python's typed keywords.

Only plain keys are written. The rest of both files is kept as it stands, and is edited by hand.
"""

import json
import re
from pathlib import Path
from typing import Any

from gridtour._key_table import KEYS, PLAIN_KEYWORDS, Key

ROOT = Path(__file__).resolve().parent.parent
SCHEMA = ROOT / "schema" / "job.schema.json"
KEYWORDS = ROOT / "python" / "gridtour" / "_keywords.py"
WIDTH = 100
MARK = "    # `make keys` writes the rest of this class.\n"
JSON_TYPES = {
    "flag": "boolean",
    "number": "number",
    "whole": "integer",
    "text": "string",
    "label": ["string", "number"],
    "duration": ["number", "string"],
    "time": ["number", "string"],
}
FORMS = {"duration": " It may be written 0:01:30.", "time": " Seconds, or a clock time."}
PYTHON_TYPES = {
    "flag": "bool",
    "number": "float",
    "whole": "int",
    "text": "str",
    "label": "str",
    "duration": "float | timedelta | str",
}


def schema_of(key: Key) -> dict[str, Any]:
    places = " Up to six decimal places." if key.in_millionths else ""
    members = {
        "description": f"{key.help}.{places}{FORMS.get(key.type, '')}",
        "type": JSON_TYPES.get(key.type),
        "enum": key.choices or None,
        "minimum": key.least,
        "maximum": key.most,
    }
    return {name: value for name, value in members.items() if value is not None}


def laid_out(value: Any, indent: str = "", label: str = "") -> str:
    """JSON, with each list or object on one line where it fits."""
    if isinstance(value, float):
        return indent + label + re.sub(r"e\+0*", "e", f"{value:.9g}")
    if not isinstance(value, dict | list):
        return indent + label + json.dumps(value)
    if isinstance(value, dict):
        first, last, items = "{", "}", [(f'"{name}": ', item) for name, item in value.items()]
    else:
        first, last, items = "[", "]", [("", item) for item in value]
    lines = [laid_out(item, indent + "  ", name) for name, item in items]
    flat = indent + label + first + ", ".join(line.lstrip() for line in lines) + last
    if len(flat) < WIDTH and "\n" not in flat:
        return flat
    return indent + label + first + "\n" + ",\n".join(lines) + "\n" + indent + last


def new_schema() -> str:
    schema = json.loads(SCHEMA.read_text())
    objects = {
        "job": schema,
        "agent": schema["properties"]["agents"]["oneOf"][1]["items"],
        "target": schema["$defs"]["target"]["oneOf"][1],
        "delivery": schema["$defs"]["delivery"]["oneOf"][1],
    }
    for owner, described in objects.items():
        described["properties"] = {
            key.name: described["properties"][key.name] if key.type == "custom" else schema_of(key)
            for key in KEYS
            if key.owner == owner
        }
    return laid_out(schema) + "\n"


def annotation_of(key: Key) -> str:
    """The keyword's line, as ruff formats it."""
    if key.type == "choice":
        kind = f"Literal[{', '.join(map(json.dumps, key.choices))}]"
    else:
        kind = "float | timedelta" if key.name == "time_limit" else PYTHON_TYPES[key.type]
    line = f"    {key.name}: {kind} | None\n"
    if len(line) <= WIDTH + 1:
        return line
    choices = "".join(f'            "{choice}",\n' for choice in key.choices)
    return f"    {key.name}: (\n        Literal[\n{choices}        ]\n        | None\n    )\n"


def affects_distances(key: Key) -> bool:
    return key.name in ("snap", "threads") or (key.topic == "travel" and key.name != "speed")


def new_keywords() -> str:
    head, middle, _ = KEYWORDS.read_text().split(MARK)
    travel = "".join(annotation_of(key) for key in PLAIN_KEYWORDS if affects_distances(key))
    others = "".join(annotation_of(key) for key in PLAIN_KEYWORDS if not affects_distances(key))
    return head + MARK + travel + middle[middle.index("\n\nclass ") :] + MARK + others


if __name__ == "__main__":
    SCHEMA.write_text(new_schema())
    KEYWORDS.write_text(new_keywords())
