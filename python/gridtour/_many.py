"""Planning many jobs on one map."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _core
from ._errors import InputError
from ._input import refuse_map_file_keywords, with_keywords
from ._map import Source, job_of
from ._plan import Plan
from ._progress import Callback, concluded, listener

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack

    from ._keywords import Keywords

_TABLE_KEYWORDS = ("columns", "encoding", "targets_sheet", "bins_sheet")
_NO_GROUPS = "group_by: it is for solve, not for solve_many"


def _job_or_error(
    base: _core.Job, shared: Mapping[str, Any], own: Mapping[str, Any]
) -> _core.Job | InputError:
    if not isinstance(own, Mapping):
        return InputError(f"a job is a dict of keywords, not {type(own).__name__}")
    try:
        refuse_map_file_keywords(own)
        unset = {key: value for key, value in shared.items() if own.get(key) is None}
        job = with_keywords(base, {**own, **unset})
    except InputError as error:
        return error.with_traceback(None)
    return InputError(_NO_GROUPS) if job.is_grouped else job


def _result(job: _core.Job, outcome: _core.Plan | str | Exception) -> Plan | Exception:
    if isinstance(outcome, _core.Plan):
        return Plan(job, outcome)
    return InputError(outcome) if isinstance(outcome, str) else outcome


def solve_many(
    map: Source,
    jobs: Iterable[Mapping[str, Any]],
    *,
    client: Client | None = None,
    progress: Callback | None = None,
    **keywords: Unpack[Keywords],
) -> list[Plan | Exception]:
    """Plans independent jobs on one map, on all cores or on a Dask cluster.

    Args:
        map: As for `solve`. It is read and prepared once.
        jobs: A dict of `solve`'s keywords for each job. A time limit holds for each.
        client: A `distributed.Client`. Files are read here, not on its workers.
        progress: As for `solve`.
        **keywords: Hold for every job that does not set them. `threads` is for the whole call,
            or with a client, for each batch (default 1).

    Returns:
        A plan for each job, in order. A bad job has its InputError in place of a plan.
    """
    if (
        isinstance(jobs, str | Mapping)
        or hasattr(jobs, "columns")
        or not isinstance(jobs, Iterable)
    ):
        raise InputError(f"jobs: expected a list of dicts, not {type(jobs).__name__}")
    if dict(keywords).get("group_by") is not None:
        raise InputError(_NO_GROUPS)
    base = job_of(map, keywords)
    shared = {key: value for key, value in keywords.items() if key in _TABLE_KEYWORDS}
    entries = [_job_or_error(base, shared, own) for own in jobs]
    good = [entry for entry in entries if isinstance(entry, _core.Job)]

    outcomes: Iterable[_core.Plan | str | Exception]
    if client is None:
        outcomes, raised = _core.solve_many(good, base.threads, listener(progress))
    else:
        from ._dask import solve_on

        outcomes, raised = solve_on(client, base, good, listener(progress))
    each = iter(outcomes)
    results = [it if isinstance(it, InputError) else _result(it, next(each)) for it in entries]
    return concluded(results, raised)
