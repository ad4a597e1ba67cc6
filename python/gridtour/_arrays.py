"""Arrays as the library takes them.

Import this only where it is used: NumPy takes longer to load than the command takes on most jobs.
"""

from collections.abc import Iterator
from itertools import chain, islice
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._decimals import NARROW_FLOATS, widened, widened_number
from ._errors import InputError
from ._tables import column_names, coordinate_names, is_missing


def lists_of(values: Any) -> Any:
    """An array as nested lists, or a NumPy number as Python's own."""
    if isinstance(values, np.floating):
        return float(widened_number(values))
    if column_names(values) is not None:
        return positions_of(values, "the table").tolist()
    names = coordinate_names(values.keys() if hasattr(values, "keys") else _fields_of(values))
    if names and all(isinstance(values[name], Real) for name in names):
        return [values[name] for name in names]  # One row of a table.
    array = np.asanyarray(values)
    if array.size > _core.MOST_TARGETS:
        raise InputError(f"the array is past the limit of {_core.MOST_TARGETS} numbers")
    if array.dtype.kind in "mM":
        raise InputError(f"a value of type {array.dtype} has no meaning here")
    if np.ma.is_masked(array):
        raise InputError("an entry is masked")
    return widened(array).tolist()


def _fields_of(values: Any) -> tuple[str, ...]:
    return getattr(getattr(values, "dtype", None), "names", None) or ()


def _numbers_of(objects: NDArray[Any]) -> NDArray[np.float64]:
    try:
        return objects.astype(np.float64)
    except TypeError:  # Perhaps for pandas' NA.
        return np.where(np.vectorize(is_missing)(objects), np.nan, objects).astype(np.float64)


def _table_of(values: Any, what: str, hint_for_text: str = "") -> NDArray[Any]:
    """A two-dimensional array of numbers, in which gaps are NaN. An array is not copied."""
    if isinstance(values, Iterator):
        values = list(islice(values, _core.MOST_TARGETS + 1))
    try:
        table: NDArray[Any] = np.asanyarray(values)
        if table.dtype == object:
            table = _numbers_of(table)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{what}: expected rows of numbers, all of one length") from None
    if table.dtype.kind in "SU":
        raise InputError(f"{what}: expected numbers, not text{hint_for_text}")
    if table.dtype.kind not in "biuf":
        raise InputError(f"{what}: expected numbers, not {table.dtype}")
    if table.shape == (0,):
        return table.reshape(0, 2)
    if table.ndim != 2:
        raise InputError(f"{what}: expected two dimensions, but the shape is {table.shape}")
    return table


def _decimal_table(values: Any, table: NDArray[Any]) -> NDArray[Any]:
    """The table that was made of these values, with its narrow floats as decimals."""
    boxed = isinstance(values, list | tuple) or (
        isinstance(values, np.ndarray) and values.dtype == object
    )
    # Among other numbers, NumPy has already widened them bit for bit.
    if boxed and table.dtype == np.float64:
        kinds = set(map(type, chain.from_iterable(values)))
        if kinds & NARROW_FLOATS:
            return _table_of([[*map(widened_number, row)] for row in values], "")
    return widened(table)


def positions_of(values: Any, what: str) -> NDArray[np.float64]:
    """A row for each position. Named columns are taken by their names."""
    if (columns := column_names(values)) is not None:
        if not (names := coordinate_names(columns)):
            raise InputError(f"{what}: expected the columns x and y, but found {columns}")
        try:
            values = np.ma.column_stack([widened(np.asanyarray(values[name])) for name in names])
        except (TypeError, ValueError):
            raise InputError(f"{what}: expected columns of numbers, all of one length") from None
    table = _table_of(values, what)
    if table.dtype.kind == "b":
        raise InputError(f"{what}: expected positions; np.argwhere(mask)[:, ::-1] gives a mask's")
    if np.ma.is_masked(table):
        raise InputError(f"{what}: an entry is masked")
    if len(table) > _core.MOST_TARGETS or not 2 <= table.shape[1] <= _core.MOST_DIMENSIONS:
        raise InputError(
            f"{what}: expected up to {_core.MOST_TARGETS} rows of 2 to {_core.MOST_DIMENSIONS}"
            f" coordinates, but the shape is {table.shape}"
        )
    return np.ascontiguousarray(_decimal_table(values, table), dtype=np.float64)


def new_walls_of(
    cells: Any, shape: tuple[int, int], origin: tuple[float, float] | None, side: float
) -> NDArray[np.float64]:
    """Positions, from positions or from an array that is true at them."""
    if getattr(getattr(cells, "dtype", None), "kind", None) != "b":
        positions = positions_of(cells, "cells")
        if positions.shape[1] != 2:
            raise InputError("cells: expected positions (x, y), or an array of True and False")
        return positions
    if cells.shape != shape:
        raise InputError(f"cells: expected the map's shape {shape}, but found {cells.shape}")
    rows, columns = np.nonzero(cells)
    if origin is None:
        return np.column_stack([columns, rows]).astype(np.float64)
    metres: NDArray[np.float64] = (np.column_stack([columns, shape[0] - 1 - rows]) + 0.5) * side
    metres += origin
    return metres


def _cells_of(values: Any, what: str) -> NDArray[Any]:
    cells = _table_of(values, what, "; Map.from_rows takes letters, and Map.load a path")
    _core.Grid.require_size(cells.shape[1], cells.shape[0])
    return cells


def walls_of(values: Any) -> NDArray[np.uint8]:
    is_wall = np.ma.filled(_cells_of(values, "walls") != 0, True)
    return np.ascontiguousarray(is_wall, dtype=np.uint8)


def costs_of(values: Any) -> NDArray[np.float64]:
    costs = _decimal_table(values, _cells_of(values, "costs")).astype(np.float64, copy=False)
    return np.ascontiguousarray(np.ma.filled(costs, np.inf))


def arrows_of(values: Any, shape: tuple[int, int]) -> NDArray[np.uint8]:
    """The library's codes for an array of letters, or for rows of them as text."""
    try:
        letters = np.asanyarray(values)
        if letters.ndim == 1:
            letters = np.array([list(row) for row in letters.astype(str)])
    except (TypeError, ValueError):
        raise InputError("arrows: expected rows of letters, all of one length") from None
    if letters.shape != shape:
        raise InputError(f"arrows: the shape is {letters.shape}, but the map's is {shape}")
    if letters.dtype == object:
        letters = np.where(np.vectorize(is_missing)(letters), "", letters)
    letters = np.ma.filled(letters.astype(str), "")
    codes = np.zeros(shape, dtype=np.uint8)
    for code, spellings in enumerate([">→", "v↓", "<←", "^↑"], start=1):
        codes[np.isin(letters, list(spellings))] = code
    for y, x in np.argwhere((codes == 0) & ~np.isin(letters, ["", " ", ".", "#"]))[:1]:
        raise InputError(
            f'arrows: "{letters[y, x]}" at {x},{y} is not one of > < ^ v; write "" or "." for none'
        )
    return codes


def matrix_of(values: Any) -> NDArray[np.float64]:
    table = _table_of(values, "matrix")
    if not 1 <= len(table) <= _core.MOST_NODES or table.shape[1] != len(table):
        raise InputError(
            f"matrix: expected a square of 1 to {_core.MOST_NODES} nodes, but the shape is"
            f" {table.shape}"
        )
    entries = _decimal_table(values, table).astype(np.float64, copy=False)
    return np.ascontiguousarray(np.ma.filled(entries, np.nan))
