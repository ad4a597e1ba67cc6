"""The library's table of keys."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from . import _core


class Key(NamedTuple):
    """A row. A `custom` key has code of its own; all others are called plain."""

    owner: Literal["job", "agent", "target", "delivery"]
    name: str
    type: Literal[
        "flag", "number", "whole", "text", "label", "choice", "duration", "time", "custom"
    ]
    topic: Literal["input", "stops", "rules", "travel", "search", "output"]
    help: str
    least: float | None
    most: float | None
    in_millionths: bool
    choices: list[str]


KEYS = [Key(*row) for row in _core.key_rows()]
PLAIN_KEYWORDS = [key for key in KEYS if key.owner == "job" and key.type != "custom"]

_SECTIONS = {
    "Serving the stops": ("input", "stops"),
    "Rules": ("rules",),
    "Travel": ("travel",),
    "The search": ("search", "output"),
}


def _help_lines() -> Iterator[str]:
    for heading, topics in _SECTIONS.items():
        yield f"{heading}:"
        yield from (f"    {key.name}: {key.help}." for key in PLAIN_KEYWORDS if key.topic in topics)
        yield ""


def with_key_help(docstring: str | None, before: str) -> str | None:
    """The docstring, with the plain keywords' help above the line that holds `before`."""
    if docstring is None:  # Under python -OO.
        return None
    head, tail = docstring.split(before)
    line_start = head[head.rindex("\n") :]
    return head + line_start.join([*_help_lines(), before]) + tail
