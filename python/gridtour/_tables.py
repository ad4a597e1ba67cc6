"""Tables in memory, such as DataFrames. Their columns mean what those of a targets file do."""

from __future__ import annotations

import csv
import io
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sized
from datetime import timedelta
from functools import partial
from itertools import accumulate, takewhile
from typing import Any

from . import _core
from ._errors import InputError
from ._times import time_text

_OWN_COLUMNS = ("x", "y", "z", "location", "name", "load")


def column_names(table: Any) -> list[Any] | None:
    """Those of a DataFrame, a structured array or a dict of columns; None for anything else."""
    if isinstance(table, Mapping):
        return list(table)
    if hasattr(table, "columns"):
        names = list(getattr(table, "column_names", table.columns))
        return names if any(isinstance(name, str) for name in names) else None
    fields = getattr(getattr(table, "dtype", None), "names", None)
    return list(fields) if fields and table.ndim == 1 else None


def coordinate_names(names: Iterable[Any]) -> list[str]:
    """The names among these of x, y and perhaps z, in that order; none if x or y is absent."""
    found = {name.strip().lower(): name for name in names if isinstance(name, str)}
    return [found[axis] for axis in "xyz" if axis in found] if {"x", "y"} <= found.keys() else []


def is_missing(value: Any) -> bool:
    """True for None, NaN, a masked entry, and pandas' NA and NaT."""
    return not isinstance(value, str) and str(value) in ("None", "nan", "--", "<NA>", "NaT")


def _folded(name: Any) -> str:
    return str(name).strip().lower()


def text_of(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    # One gap turns a column of whole numbers into floats, but bin 101.0 is still bin 101.
    return "" if is_missing(value) else str(value).removesuffix(".0")


def _rule_text_of(value: Any) -> str:
    """A rule's cell may also hold a duration, a position, or the list of an `after`."""
    if getattr(getattr(value, "dtype", None), "kind", None) == "m":
        value = value.astype("timedelta64[us]").item()
    if isinstance(value, timedelta):
        return time_text(value)
    if isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 1:
        has_names = any(isinstance(item, str) for item in value)
        return (";" if has_names else ",").join(map(text_of, value))
    return text_of(value)


def _cells_of(table: Any, name: Any, spell: Callable[[Any], str]) -> list[str]:
    column = table[name]
    listed = isinstance(column, Sized) and isinstance(column, Iterable)
    if not listed or isinstance(column, str | Mapping) or getattr(column, "ndim", 1) != 1:
        raise InputError(f"targets: {name!r} is not one column, with a value for each target")
    if len(column) > _core.MOST_TARGETS:
        raise InputError(f"targets: the table is past the limit of {_core.MOST_TARGETS} rows")
    if getattr(getattr(column, "dtype", None), "kind", None) == "f":
        import numpy as np

        column = np.asanyarray(column)  # Its own float32 prints as 0.1, and not as 0.10000000149.
    return [spell(value) for value in column]


def _by_row(message: str, rows: list[tuple[str, ...]]) -> str:
    """The message, with rows' indices in place of their lines in the CSV text."""
    if not (found := re.match(r"targets: lines? (\d+(?:, \d+)*)", message)):
        return message
    heights = (1 + len(re.findall(r"\r\n?|\n", ",".join(row))) for row in rows)
    lines = [int(line) for line in found[1].split(", ")]
    ends = list(takewhile(lambda end: end < max(lines), accumulate(heights)))
    indices = (bisect_left(ends, line) - 1 for line in lines)
    names = (f"targets[{index}]" if index >= 0 else "targets" for index in indices)
    return ", ".join(names) + message[found.end() :]


def with_table(
    base: _core.Job,
    table: Any,
    names: list[Any],
    read_options: _core.ReadOptions,
    renamed: Mapping[str, str],
) -> _core.Job:
    """The job with a target for each row."""
    ruled = {_folded(yours) for ours, yours in renamed.items() if _folded(ours) not in _OWN_COLUMNS}
    columns = [
        _cells_of(table, name, _rule_text_of if _folded(name) in ruled else text_of)
        for name in names
    ]
    if len({len(column) for column in columns}) != 1:
        raise InputError("targets: expected columns, all of one length")
    rows = [tuple(map(str, names)), *zip(*columns, strict=True)]
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    by_row = partial(_by_row, rows=rows)
    try:
        job = base.with_table(text.getvalue().encode(errors="replace"), read_options, by_row)
    except InputError as error:
        raise InputError(by_row(str(error))) from None
    if job.target_count != len(rows) - 1:  # A route's order would no longer index the table.
        raise InputError("targets: a row is empty, holds totals or repeats the header; drop it")
    return job
