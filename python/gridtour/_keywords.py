"""The keywords of a job, for type checkers and editors. The library itself judges their values."""

from collections.abc import Iterable, Mapping
from datetime import datetime, time, timedelta
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict

FilePath: TypeAlias = str | PathLike[str]
Position: TypeAlias = Iterable[float]
# A position, a name on a layout, or a node of a matrix.
Place: TypeAlias = Position | str | int
# Seconds, or a clock time such as "14:00".
Time: TypeAlias = float | str | time | datetime | timedelta
# A tile number, a range of them, or text such as "2-9,12".
Tiles: TypeAlias = float | range | str


class FileKeywords(TypedDict, total=False):
    """How files are read."""

    format: (
        Literal["text", "job", "movingai", "tsplib", "layout", "ros", "image", "tiles", "tiled"]
        | None
    )
    walls: Iterable[float] | None
    columns: Mapping[str, str] | None
    encoding: str | None
    sheet: str | None
    targets_sheet: str | None
    bins_sheet: str | None
    layer: str | None
    objects: str | None
    wall_tiles: Tiles | Iterable[Tiles] | None
    floor_tiles: Tiles | Iterable[Tiles] | None
    tile_costs: Mapping[Any, float] | None


class TravelKeywords(FileKeywords, total=False):
    """What a way between two positions costs."""

    links: Iterable[Mapping[str, Any]] | None
    keep_out: FilePath | None
    speed_mask: FilePath | None
    # `make keys` writes the rest of this class.
    snap: float | None
    moves: Literal["four", "eight", "king", "diagonal-only", "knight"] | None
    cut_corners: bool | None
    metric: (
        Literal[
            "euclidean",
            "manhattan",
            "chebyshev",
            "rounded-euclidean",
            "rounded-manhattan",
            "rounded-chebyshev",
            "ceiled-euclidean",
            "pseudo-euclidean",
            "geographic",
        ]
        | None
    )
    clearance: float | None
    inflation: float | None
    unknown: Literal["wall", "floor"] | None
    cell_size: float | None
    threads: int | None


class Keywords(TravelKeywords, total=False):
    """A job file's keys, but for `map` and `group_by`. `help(solve)` says what each means."""

    matrix: Iterable[Iterable[float]] | None
    start: Place | None
    end: Place | None
    targets: Iterable[Place | Mapping[str, Any]] | Mapping[str, Any] | FilePath | None
    bins: Mapping[str, Any] | Iterable[Mapping[str, Any]] | FilePath | None
    depots: Iterable[Place] | None
    agents: int | Iterable[Mapping[str, Any]] | None
    shift: Iterable[Time | None] | str | None
    # `make keys` writes the rest of this class.
    levels: bool | None
    capacity: float | None
    objective: Literal["total", "longest", "finish", "agents", "prize"] | None
    avoid: bool | None
    beside: bool | None
    allow_unserved: bool | None
    service: float | timedelta | str | None
    depot_time: float | timedelta | str | None
    range: float | None
    prize: float | None
    orders_per_trip: int | None
    speed: float | None
    list_unserved: bool | None
    strategy: Literal["auto", "exact", "nearest", "given"] | None
    time_limit: float | timedelta | None
    seed: int | None
    compare: bool | None
    path: Literal["cells", "corners", "none", "smooth"] | None
