"""The keyword `bins`, in the form that a job file has it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ._errors import InputError
from ._tables import column_names, coordinate_names, text_of


def listed_bins(bins: Any, renamed: Mapping[str, str]) -> Any:
    """A table, or a dict from names to positions, as a list. A path or a list stays as it is."""
    if (headers := column_names(bins)) is None:
        return bins
    by_folded = {str(header).strip().lower(): header for header in headers}
    wanted = ("location", renamed.get("location", "").strip().lower(), "name")
    names = next((by_folded[name] for name in wanted if name and name in by_folded), None)
    axes = coordinate_names(headers)
    if names is not None and axes:
        try:
            rows = list(zip(bins[names], *(bins[axis] for axis in axes), strict=True))
        except (TypeError, ValueError):
            raise InputError("bins: expected columns, all of one length") from None
        return [{"location": text_of(name), "at": at} for name, *at in rows]
    if not isinstance(bins, Mapping):
        raise InputError("bins: a table of bins needs the columns location, x and y")
    return [{"location": text_of(name), "at": at} for name, at in bins.items()]
