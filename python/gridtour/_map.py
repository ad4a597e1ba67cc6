"""Maps, and the distances on them."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _core
from ._errors import InputError, warn_of
from ._input import checked_path, json_of, read_options_of, refuse_map_file_keywords, with_keywords
from ._keywords import FileKeywords, FilePath, Keywords, Position, TravelKeywords

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack


def _read_only(cells: NDArray[Any]) -> NDArray[Any]:
    cells.flags.writeable = False  # A change to it would not change the map.
    return cells


class Map:
    """An immutable grid, made by `from_walls`, `from_costs`, `from_rows` or `load`.

    Arrays are indexed [y, x], and positions are (x, y). A map keeps the tables that jobs prepare
    from it, so use one for all the jobs on a floor. Threads may share it.
    """

    def __init__(self, job: _core.Job) -> None:
        if not isinstance(job, _core.Job) or job.grid is None:
            raise InputError("make a Map with Map.from_walls, from_costs, from_rows or load")
        self._job = job
        self._grid = job.grid

    @classmethod
    def from_walls(
        cls,
        walls: ArrayLike,
        *,
        resolution: float | None = None,
        origin: Position | None = None,
        arrows: ArrayLike | None = None,
    ) -> Map:
        """A map whose walls are the entries that are true, nonzero, NaN, None or masked.

        With a `resolution`, the side of a cell in metres, it is a robot map. Its first row is the
        top, as in a picture, and its lower left corner is at `origin` (default: 0, 0).

        `arrows` is an array of the same shape, or its rows as text: ">", "<", "^" or "v" for
        one-way floor, and "" or "." elsewhere. "^" points to the row before.
        """
        from ._arrays import walls_of

        return (
            cls(_core.from_walls(walls_of(walls)))._with_arrows(arrows)._placed(resolution, origin)
        )

    @classmethod
    def from_costs(
        cls,
        costs: ArrayLike,
        *,
        resolution: float | None = None,
        origin: Position | None = None,
        arrows: ArrayLike | None = None,
    ) -> Map:
        """A map of positive cell costs. Infinity, NaN, None and masked entries are walls.

        `resolution`, `origin` and `arrows` are as for `from_walls`.
        """
        from ._arrays import costs_of

        return (
            cls(_core.from_costs(costs_of(costs)))._with_arrows(arrows)._placed(resolution, origin)
        )

    def _with_arrows(self, arrows: ArrayLike | None) -> Map:
        if arrows is None:
            return self
        from ._arrays import arrows_of

        codes = arrows_of(arrows, (self.height, self.width))
        return type(self)(_core.map_with_arrows(self._grid, codes))

    def _placed(self, resolution: float | None, origin: Position | None) -> Map:
        if resolution is None and origin is None:
            return self
        from ._decimals import widened_number

        try:
            x, y = (0, 0) if origin is None else origin
            side = float(str(resolution))  # A float32 of 0.05 means 0.05.
            corner = float(widened_number(x)), float(widened_number(y))
        except (TypeError, ValueError, OverflowError):
            raise InputError(
                "a robot map's resolution is a number, and its origin (x, y)"
            ) from None
        return type(self)(_core.robot_map_of(self._grid, *corner, side))

    @classmethod
    def from_rows(cls, rows: str | Iterable[str]) -> Map:
        """A map in the letters of a text map, as a list of rows or as one text.

        "." is floor, "#" a wall, "1" to "9" floor of that cost, and ">", "<", "^" and "v" one-way
        floor. The start "S", end "E", depots "D" and targets "*" hold until a keyword replaces
        them.
        """
        if isinstance(rows, str):
            rows = [row.strip() for row in rows.strip().splitlines()]
        return cls(_core.from_keys(json_of({"map": {"rows": rows}})))

    @classmethod
    def load(cls, path: FilePath, **keywords: Unpack[FileKeywords]) -> Map:
        """Reads a file in any format that has a map.

        What else the file sets, such as a start or targets, holds until a keyword replaces it.
        """
        for key in keywords.keys() - FileKeywords.__annotations__:
            raise InputError(f"{key}: Map.load takes {', '.join(FileKeywords.__annotations__)}")
        job = _core.read_job(checked_path(path), read_options_of(keywords))
        if job.grid is None:
            raise InputError(f"{path}: holds no map; give its path to solve")
        return cls(job)

    def with_walls(self, cells: ArrayLike) -> Map:
        """A copy in which these cells are walls too, for planning again when a way is blocked.

        `cells` are positions (x, y), so metres on a robot map, or an array of the map's shape that
        is true where the walls are. A link that ends on one is dropped.
        """
        from ._arrays import new_walls_of

        positions = new_walls_of(cells, (self.height, self.width), self.origin, self.resolution)
        return type(self)(self._job.with_walls(positions))

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._grid.width

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._grid.height

    @property
    def costs(self) -> NDArray[np.float64]:
        """A new, read-only array of the cells' costs; infinite for walls and unknown cells."""
        return _read_only(self._grid.costs())

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A new, read-only array that is true for walls and unknown cells."""
        return _read_only(self.costs >= math.inf)

    @property
    def resolution(self) -> float:
        """The side of a cell: metres on a robot map, and otherwise 1."""
        return self._grid.resolution

    @property
    def origin(self) -> tuple[float, float] | None:
        """The lower left corner of a robot map, in metres; None for other maps."""
        return self._grid.origin

    @property
    def bins(self) -> list[str]:
        """The names on a layout."""
        return self._grid.bins()

    def distances(
        self, positions: ArrayLike, **keywords: Unpack[TravelKeywords]
    ) -> NDArray[np.float64]:
        """The shortest ways from the row's position to the column's; infinite if there is none."""
        return _distances(self, positions, keywords)

    def __repr__(self) -> str:
        cells = f" cells of {self.resolution:g} m" if self.origin else ""
        bins = f", {len(self.bins)} bins" if self.bins else ""
        return f"<Map {self.width} x {self.height}{cells}{bins}>"


Source: TypeAlias = Map | FilePath | Mapping[str, Any] | None


def job_of(source: Source, keywords: Mapping[str, Any]) -> _core.Job:
    """The job that the first argument of `solve` describes, under the keywords."""
    if isinstance(source, str) and "\n" in source:
        raise InputError("map: text is taken as a path; Map.from_rows takes a map's letters")
    if not isinstance(source, str | os.PathLike):
        refuse_map_file_keywords(keywords)
    if isinstance(source, Map):
        base = source._job
    elif source is None:
        base = _core.Job()
    elif isinstance(source, str | os.PathLike):
        # A table's sheet belongs to the keyword's file, and not to one that a job file names.
        replaced = {
            f"{key}_sheet": None for key in ("targets", "bins") if keywords.get(key) is not None
        }
        base = _core.read_job(checked_path(source), read_options_of({**keywords, **replaced}))
    elif isinstance(source, Mapping):
        base = _core.from_keys(json_of({"map": source}))
    else:
        raise InputError(
            f"map: expected a Map, a path or None, not {type(source).__name__};"
            " Map.from_walls and Map.from_costs take arrays, and points go in targets="
        )
    return with_keywords(base, keywords)


def distances(
    map: Source, positions: ArrayLike, **keywords: Unpack[TravelKeywords]
) -> NDArray[np.float64]:
    """As `Map.distances`, on anything that `solve` takes as its map."""
    return _distances(map, positions, keywords)


def _distances(
    source: Source, positions: ArrayLike, keywords: Mapping[str, Any]
) -> NDArray[np.float64]:
    from ._arrays import positions_of

    unused = Keywords.__annotations__.keys() - TravelKeywords.__annotations__
    for key, value in keywords.items():
        if key in unused and value is not None:
            raise InputError(f"{key}: distances takes {', '.join(TravelKeywords.__annotations__)}")
    matrix, messages = job_of(source, keywords).distances(positions_of(positions, "positions"))
    warn_of(messages, stacklevel=3)
    return matrix
