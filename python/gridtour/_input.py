"""Python values as the library takes them. Keywords go through the reader of job files."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, MappingView, Set
from datetime import timedelta
from decimal import Decimal
from enum import Enum
from itertools import islice
from numbers import Real
from typing import TYPE_CHECKING, Any

from . import _core
from ._bins import listed_bins
from ._encodings import iconv_name
from ._errors import InputError
from ._tables import column_names, with_table
from ._tiles import TILE_KEYWORDS, set_tile_options
from ._times import TIME_TYPES, time_text

if TYPE_CHECKING:
    from ._keywords import FilePath

_SHEET_KEYWORDS = ("sheet", "targets_sheet", "bins_sheet")
_FILE_KEYWORDS = ("format", "walls", "columns", "encoding", *_SHEET_KEYWORDS, *TILE_KEYWORDS)
_LIST_KEYWORDS = ("targets", "depots", "agents", "links")
_DEFAULT_READ_OPTIONS = _core.ReadOptions(None, [], {}, None, None, None, None)


def _converts_to_array(value: Any) -> bool:
    return hasattr(value, "__array__")


def _plain(value: Any) -> Any:
    """The nearest thing that JSON has."""
    if _converts_to_array(value):
        from ._arrays import lists_of

        return lists_of(value)
    if isinstance(value, Real | Decimal):
        return float(value)
    if isinstance(value, TIME_TYPES):
        return time_text(value)
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Set) and not isinstance(value, MappingView):
        if any(isinstance(item, Real) for item in value):
            raise InputError("a set of numbers has no order; write a position as (x, y)")
        return sorted(value, key=repr)  # A set's own order may differ from run to run.
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
        items = list(islice(value, _core.MOST_TARGETS + 1))
        if len(items) > _core.MOST_TARGETS:
            raise InputError(f"the list is past the limit of {_core.MOST_TARGETS} items")
        return items
    raise InputError(f"a value of type {type(value).__name__} has no meaning here")


_encode = json.JSONEncoder(default=_plain, allow_nan=False).encode


def _encoded(value: Any, where: str) -> str:
    try:
        return _encode(value)
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        not_finite = str(error).startswith("Out of range float")
        cause = "a number is not finite, or a value is missing" if not_finite else str(error)
    if where in _LIST_KEYWORDS and (isinstance(value, list | tuple) or _is_column(value)):
        for index, item in enumerate(islice(value, _core.MOST_TARGETS)):
            _encoded(item, f"{where}[{index}]")
    raise InputError(f"{where}: {cause}")


def _is_column(value: Any) -> bool:
    return getattr(value, "ndim", None) == 1


def json_of(keys: Mapping[str, Any]) -> str:
    members = (f"{_encode(str(key))}:{_encoded(value, key)}" for key, value in keys.items())
    return "{" + ",".join(members) + "}"


def checked_path(path: FilePath) -> bytes:
    try:
        name = os.fsencode(path)
    except (TypeError, UnicodeError) as error:
        raise InputError(f"not a file's name: {error}") from None
    if b"\0" in name:
        raise InputError(f"not a file's name: {path!r}")
    return name


def read_options_of(keywords: Mapping[str, Any]) -> _core.ReadOptions:
    form, walls, columns, encoding, *_ = given = [keywords.get(key) for key in _FILE_KEYWORDS]
    if all(value is None for value in given):
        return _DEFAULT_READ_OPTIONS
    try:
        tiles = (
            [] if walls is None else [_plain(it) if _converts_to_array(it) else it for it in walls]
        )
        encoding = None if encoding is None else iconv_name(encoding)
        sheets = [keywords.get(key) for key in _SHEET_KEYWORDS]
        options = _core.ReadOptions(form, tiles, {**(columns or {})}, encoding, *sheets)
    except (TypeError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(
            "format, encoding and sheets are names, walls is a list of numbers, and columns is a"
            " dict such as {'location': 'Bin'}"
        ) from None
    set_tile_options(options, keywords)
    return options


def refuse_map_file_keywords(keywords: Mapping[str, Any]) -> None:
    """For calls that read no map from a file, where these would be ignored."""
    if keywords.get("sheet") is not None:
        raise InputError(
            "sheet: it is for a layout's workbook; for the targets, give targets_sheet"
        )
    for key in ("format", "walls", *TILE_KEYWORDS):
        if keywords.get(key) is not None:
            raise InputError(
                f"{key}: it says how a map's file is read, but no such file is given here;"
                " Map.from_walls takes an array of walls"
            )


def _refuse_bare_numbers(key: str, places: Any) -> None:
    listed = isinstance(places, list | tuple) or _is_column(places)
    if listed and isinstance(next(iter(places), None), Real):
        raise InputError(
            f"{key}: expected a list of places, but found numbers; write one position as"
            " [(x, y)], and the names of bins as text"
        )


def with_keywords(base: _core.Job, keywords: Mapping[str, Any]) -> _core.Job:
    keys = {key: value for key, value in keywords.items() if key not in _FILE_KEYWORDS}
    if "map" in keys:
        raise InputError("map: the map is the first argument, and not a keyword of one job")
    if isinstance(limit := keys.get("time_limit"), timedelta):
        keys["time_limit"] = limit.total_seconds()
    if (matrix := keys.pop("matrix", None)) is not None:
        from ._arrays import matrix_of

        base = base.with_matrix(matrix_of(matrix))
    if keys.get("bins") is not None:
        keys["bins"] = listed_bins(keys["bins"], keywords.get("columns") or {})
    if not base.names_nodes:
        for key in ("targets", "depots"):
            _refuse_bare_numbers(key, keys.get(key))
    read_options = read_options_of(keywords)
    targets = keys.get("targets")
    if (names := column_names(targets)) is not None:
        job = base.with_keys(json_of({**keys, "targets": None}), None, read_options)
        columns = keywords.get("columns")
        return with_table(job, targets, names, read_options_of({"columns": columns}), columns or {})
    array = None
    is_numeric = getattr(getattr(targets, "dtype", None), "kind", None) in ("b", "i", "u", "f")
    if is_numeric and not (base.names_nodes and _is_column(targets)):
        from ._arrays import positions_of

        array = positions_of(keys.pop("targets"), "targets")  # Too many, perhaps, to spell out.
    return base.with_keys(json_of(keys), array, read_options)
