"""Planning one job."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, overload

from . import _core
from ._errors import InputError, warn_of
from ._input import checked_path, refuse_map_file_keywords, with_keywords
from ._key_table import with_key_help
from ._map import Source, job_of
from ._plan import Plan, Plans
from ._progress import Callback, concluded, listener

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import FilePath, Keywords


def _plan_one(job: _core.Job, began: float, progress: Callback | None) -> Plan:
    warn_of(job.warnings(), stacklevel=3)
    plan, raised = _core.solve(job, time.monotonic() - began, listener(progress))
    warn_of(plan.warnings(), stacklevel=3, given=job.warnings())
    return concluded(Plan(job, plan), raised)


def _plan_groups(job: _core.Job, began: float, progress: Callback | None) -> Plans:
    warn_of(job.warnings(), stacklevel=3)
    groups = job.groups()
    names, jobs = [name for name, _ in groups], [part for _, part in groups]
    plans, raised = _core.solve_groups(names, jobs, time.monotonic() - began, listener(progress))
    messages = (message for plan in plans for message in plan.warnings())
    warn_of(messages, stacklevel=3, given=job.warnings())
    return concluded(Plans(map(Plan, jobs, plans)), raised)


@overload
def solve(
    map: Source = None,
    *,
    group_by: None = None,
    progress: Callback | None = None,
    **keywords: Unpack[Keywords],
) -> Plan: ...
@overload
def solve(
    map: Source = None,
    *,
    group_by: str | Sequence[str],
    progress: Callback | None = None,
    **keywords: Unpack[Keywords],
) -> Plans: ...
def solve(
    map: Source = None,
    *,
    group_by: str | Sequence[str] | None = None,
    progress: Callback | None = None,
    **keywords: Unpack[Keywords],
) -> Plan | Plans:
    """Plans the shortest walk through the targets.

    Args:
        map: A Map; the path of a map, a job file or a benchmark instance; a dict of "rows" or
            "costs", as in a job file; or None for points with no map.
        group_by: A column of the targets table, or a list of them. The result is then `Plans`,
            one for each value or combination.
        progress: Called with a `Progress` during long work. It may raise StopIteration to end the
            search and have the best plan so far returned.
        **keywords: A job file's keys, below. None is the same as leaving one out. A position is
            (x, y), and a place is a position or a name on a layout.

    The stops:
        start: A place. Default: the first depot, or else whichever target is best.
        end: "anywhere" (default), "start", or a place.
        targets: A list of places, or of dicts with "at", "any_of" or "location", and perhaps
            "name" and "load"; an array of positions; a DataFrame; or the path of a table.
        bins: Names for positions: a dict such as {"A1": (3, 4)}, or a DataFrame or the path of a
            table with the columns location, x and y.
        depots: A list of places. Every load is carried to one.
        agents: A count, or a list of dicts with their own "start", "end", "capacity", "shift",
            "range" and "orders_per_trip".
        shift: (FROM, TO): when agents set out, and when they have finished. TO may be None.

    A target's rules, as keys of its dict, or as columns that `columns` names:
        service, earliest, latest: The time spent there, and when that may begin. A time is
            seconds, text such as "14:00", or a `datetime.time`.
        to: Where its load goes: a place, or a dict like a target's, with times of its own.
        after: The indices or names of targets that the same agent serves first.
        rank: Within a trip, ranks never fall.
        sequence: Its turn under strategy="given".
        yaw: The heading to stop in, in radians.
        prize: It is optional, and leaving it out costs this much.
        order, release, due: Targets of one order share a trip. A target's trip begins no earlier
            than its release, and reaches a depot by its due time.

    Other ways to get about:
        links: A list of dicts with the places "from" and "to", and perhaps "cost" (default 1)
            and "both" (default True): stairs, lifts and teleports.
        keep_out: The YAML file of a Nav2 keep-out mask, on a robot map.
        speed_mask: The same, of a speed mask.
        matrix: In place of a map, a square array of distances from the row's node to the
            column's. A place is then a node's number, from 0.

    Reading files:
        format: The map file's format, if its extension does not say.
        walls: The numbers that are walls in a table of tiles.
        layer: The tile layer of a Tiled level that is the map. Default: its only one.
        objects: That level's objects of this layer or class are the targets.
        wall_tiles: Tiles that are walls: a number, a range, text such as "2-9,12", or a list.
        floor_tiles: The same for floor, and then all else is wall. On a layout, text that is floor.
        tile_costs: What floor of some tiles costs, as in {7: 5, "10-19": 2}.
        columns: The targets table's own headers, as in {"location": "Bin"}.
        encoding: As Python or iconv spells it. Default: UTF-8.
        sheet: The layout's sheet in a workbook. Default: the first.
        targets_sheet: The same for the targets.
        bins_sheet: The same for the bins.

    Returns:
        The plan. With none, its status is "infeasible" if that is proved, and else "unknown".

    Raises:
        InputError: The input is at fault.
        Interrupted: Ctrl-C was pressed. It is a KeyboardInterrupt that holds the best plan so far.
    """
    began = time.monotonic()
    job = job_of(map, keywords if group_by is None else {**keywords, "group_by": group_by})
    if job.is_grouped:
        return _plan_groups(job, began, progress)
    return _plan_one(job, began, progress)


solve.__doc__ = with_key_help(solve.__doc__, before="Reading files:")


class Answer(NamedTuple):
    """A puzzle's answer in its own format, with no final line end, and the plan behind it."""

    text: str
    plan: Plan


def solve_puzzle(
    name: str, file: FilePath, *, progress: Callback | None = None, **keywords: Unpack[Keywords]
) -> Answer:
    """Answers the puzzle "battlefield", "eighty-six" or "squirrel" in a file."""
    began = time.monotonic()
    if not isinstance(name, str) or not name.isascii():
        raise InputError(f"{name!r} is not the name of a puzzle")
    refuse_map_file_keywords(keywords)
    job = with_keywords(_core.read_puzzle(name, checked_path(file)), keywords)
    plan = _plan_one(job, began, progress)
    return Answer(_core.puzzle_answer(name, plan._plan).rstrip("\n"), plan)
