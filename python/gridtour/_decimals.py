"""Narrow floats as the decimals that they print as: a float32 of 0.1 is not 0.10000000149."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

NARROW_FLOATS = frozenset({np.float16, np.float32})


def widened(array: NDArray[Any]) -> NDArray[Any]:
    """An array of narrow floats as float64, with its mask; any other array as it is."""
    if array.dtype.type not in NARROW_FLOATS:
        return array
    if array.dtype.type is np.float16:
        return array.astype(str).astype(np.float64)
    wide = _core.decimals_of(np.asarray(array, dtype=np.float32).ravel()).reshape(array.shape)
    return np.ma.array(wide, mask=np.ma.getmask(array)) if np.ma.isMaskedArray(array) else wide


def widened_number(value: Any) -> Any:
    return float(str(value)) if type(value) in NARROW_FLOATS else value
