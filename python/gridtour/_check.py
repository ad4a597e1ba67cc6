"""Replaying plans against their jobs."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _core
from ._errors import InputError
from ._input import checked_path, json_of
from ._map import Source, job_of
from ._plan import Plan, Plans

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import FilePath, Keywords


@dataclass(frozen=True)
class Verdict:
    """True if the plan is valid. `fault` is the first fault of one that is not.

    `cost` is what a valid plan costs, summed over groups; None if one has no routes.
    `unverified` is what a valid plan says of its job that cannot be verified; it is often empty.
    """

    valid: bool
    cost: float | None = None
    fault: str = ""
    unverified: str = ""

    def __repr__(self) -> str:
        doubt = f", unverified={self.unverified!r}" if self.unverified else ""
        return f"Verdict(valid={self.valid}, cost={self.cost}, fault={self.fault!r}{doubt})"

    def __bool__(self) -> bool:
        return self.valid


def _check_groups(job: _core.Job, plans: list[_core.Plan]) -> Verdict:
    total: float | None = 0.0
    doubts = []
    for valid, cost, fault, unverified in _core.check_groups(job, plans):
        if not valid:
            return Verdict(False, fault=fault)
        total = None if total is None or cost is None else total + cost
        doubts.append(unverified)
    return Verdict(True, total, unverified="; ".join(filter(None, dict.fromkeys(doubts))))


def _plans_of(plan: Plan | Plans | Mapping[str, Any] | FilePath) -> list[_core.Plan]:
    if isinstance(plan, Plan | Plans):
        return plan._plans
    if isinstance(plan, Mapping):
        plan = json_of(plan)
    if not isinstance(plan, str) or not re.match(r'\s*{\s*["}]', plan):
        return _core.read_plans(checked_path(plan))
    return _core.plans_from(plan.encode(errors="replace"))


def check(
    map: Source,
    plan: Plan | Plans | Mapping[str, Any] | FilePath,
    *,
    group_by: str | Sequence[str] | None = None,
    **keywords: Unpack[Keywords],
) -> Verdict:
    """Replays a plan against the job that `solve` would be given.

    The plan may also be its JSON: a file's path, the text, or the dict that the text parses to.
    """
    job = job_of(map, {**keywords, "group_by": group_by})
    plans = _plans_of(plan)
    if job.is_grouped:
        return _check_groups(job, plans)
    if len(plans) != 1:
        raise InputError(f"there are {len(plans)} plans; give the group_by that made them")
    return Verdict(*_core.check(job, plans[0]))
