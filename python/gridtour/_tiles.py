"""The keywords that say how a level's tiles are read."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from . import _core
from ._errors import InputError

_MOST_ENTRIES = 1_000_000


def _text_of(tiles: Any) -> str:
    if isinstance(tiles, str):
        return tiles
    if isinstance(tiles, range):
        if tiles.step != 1 or not tiles:
            raise ValueError
        return f"{tiles[0]}-{tiles[-1]}"
    return repr(float(tiles)).removesuffix(".0")


def _texts_of(tiles: Any) -> list[str]:
    is_one = isinstance(tiles, str) or (isinstance(tiles, range) and tiles.step == 1)
    if is_one or not isinstance(tiles, Iterable):
        return [_text_of(tiles)]
    entries = list(islice(tiles, _MOST_ENTRIES + 1))
    if len(entries) > _MOST_ENTRIES:
        raise ValueError
    return [_text_of(entry) for entry in entries]


def _costs_of(costs: Any) -> dict[str, float]:
    return {_text_of(tiles): float(cost) for tiles, cost in {**costs}.items()}


def _as_given(name: Any) -> Any:
    return name


_TILES = 'a number, a range, text such as "2-9,12", or a list of those'
_FORMS = {
    "layer": (_as_given, "a name"),
    "objects": (_as_given, "a name"),
    "wall_tiles": (_texts_of, _TILES),
    "floor_tiles": (_texts_of, _TILES),
    "tile_costs": (_costs_of, "a dict such as {7: 5}"),
}
TILE_KEYWORDS = tuple(_FORMS)


def set_tile_options(options: _core.ReadOptions, keywords: Mapping[str, Any]) -> None:
    for key, (convert, expected) in _FORMS.items():
        if (value := keywords.get(key)) is not None:
            try:
                setattr(options, key, convert(value))
            except (TypeError, ValueError, OverflowError):
                raise InputError(f"{key}: expected {expected}") from None
