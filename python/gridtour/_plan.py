"""Plans, as views of the library's own."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _core
from ._input import checked_path
from ._stop import Stop, stop_type

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._keywords import FilePath


class Unserved(NamedTuple):
    """A target that is not served. `hint` is for people, and may be empty."""

    target: int
    name: str
    reason: Literal[
        "outside the map",
        "on a wall",
        "cut off",
        "unknown name",
        "too heavy",
        "does not fit",
        "skipped",
    ]
    hint: str


class Baselines(NamedTuple):
    """What simple strategies cost.

    Programs unpack baselines, so the properties below are fields only in jobs with orders.
    """

    given: float
    nearest: float

    @property
    def single(self) -> float | None:
        """A trip an order, well routed."""
        return None

    @property
    def first_come(self) -> float | None:
        """Trips filled in input order, well routed."""
        return None


class _OrderCosts(NamedTuple):
    given: float
    nearest: float
    single: float | None
    first_come: float | None


class OrderBaselines(_OrderCosts, Baselines):  # type: ignore[misc]
    """The baselines of a job with orders."""

    __slots__ = ()


class Route:
    """One agent's walk, with its `cost`. `seconds` is None in a job with no speed and no times.

    `length` is the path's own, if it is smooth or the job has a mask or inflation, and else None.
    """

    def __init__(self, plan: _core.Plan, index: int, cost: float, in_cells: bool) -> None:
        self._plan = plan
        self._index = index
        self._in_cells = in_cells
        self.cost = cost
        self.seconds = plan.seconds(index)
        self.length = plan.length(index)

    @cached_property
    def order(self) -> NDArray[np.int64]:
        """The indices of its targets, in the order served."""
        return self._plan.order(self._index)

    @cached_property
    def path(self) -> NDArray[Any]:
        """Rows of (x, y): whole numbers, or metres on a robot map. No rows if there is no map."""
        return self._plan.path(self._index, self._in_cells)

    @cached_property
    def stops(self) -> list[Stop]:
        """Its start, targets, deliveries, depots and end, in order."""
        kind = stop_type(*self._plan.further_stop_fields(self._index))
        return [kind(*row) for row in self._plan.stops(self._index, self._in_cells)]

    def __repr__(self) -> str:
        return f"<Route cost {self.cost:.10g}, {_counted(len(self.order), 'target')}>"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


class _Output:
    """What can be written of one plan or of several."""

    def __init__(self, jobs: list[_core.Job], plans: list[_core.Plan]) -> None:
        self._jobs = jobs
        self._plans = plans

    def to_json(self) -> str:
        """The plan as JSON, one line for each group, with no final line end."""
        return "\n".join(plan.to_json() for plan in self._plans)

    def to_csv(self) -> str:
        """The stop list, without the byte-order mark that a saved one may have."""
        return _core.stop_list(self._jobs, self._plans).removeprefix("\ufeff")

    def to_svg(self) -> str:
        """The picture."""
        return _core.picture(self._jobs, self._plans)

    def to_html(self) -> str:
        """The replay page."""
        return _core.replay(self._jobs, self._plans)

    def to_sheets(self) -> str:
        """The pick sheets, as a web page to print."""
        return _core.pick_sheets(self._jobs, self._plans)

    def to_heat_map(self) -> str:
        """How often each cell is walked, as SVG."""
        return _core.heat_map(self._jobs, self._plans)

    def report(self) -> str:
        """The short report for people that the command prints, with keywords for its options."""
        return _core.report(self._jobs, self._plans)

    def save(self, path: FilePath) -> None:
        """Writes .json, .csv, .xlsx, .svg, .html or .yaml, by the extension: all, or nothing."""
        _core.save(checked_path(path), self._jobs, self._plans)

    def save_sheets(self, path: FilePath) -> None:
        """Writes the pick sheets to an .html file: the whole file, or nothing."""
        _core.save_pick_sheets(checked_path(path), self._jobs, self._plans)

    def save_heat_map(self, path: FilePath) -> None:
        """Writes the heat map to an .svg file: the whole file, or nothing."""
        _core.save_heat_map(checked_path(path), self._jobs, self._plans)

    def _repr_svg_(self) -> str:
        return self.to_svg()


class Plan(_Output):
    """What `solve` returns. Two plans are equal if their JSON is."""

    def __init__(self, job: _core.Job, plan: _core.Plan) -> None:
        super().__init__([job], [plan])
        self._job = job
        self._plan = plan

    @property
    def status(self) -> Literal["optimal", "feasible", "infeasible", "unknown"]:
        """`optimal` is proved. `infeasible`: the job has no plan. `unknown`: none was found."""
        return self._plan.status

    @property
    def cost(self) -> float | None:
        """The objective's value; None if there is no plan."""
        return self._plan.cost

    @property
    def lower_bound(self) -> float | None:
        """No plan for the job costs less; None where no bound was computed."""
        return self._plan.lower_bound

    @cached_property
    def routes(self) -> list[Route]:
        """One for each agent; none if there is no plan."""
        grid = self._job.grid
        in_cells = grid is not None and grid.origin is None
        costs = self._plan.route_costs()
        return [Route(self._plan, index, cost, in_cells) for index, cost in enumerate(costs)]

    @cached_property
    def unserved(self) -> list[Unserved]:
        """Every target that is not served."""
        return [Unserved(*fields) for fields in self._plan.unserved()]

    @property
    def baselines(self) -> Baselines | None:
        """Set under `compare=True`."""
        costs = self._plan.baselines()
        if not costs:
            return None
        return Baselines(*costs) if len(costs) == len(Baselines._fields) else OrderBaselines(*costs)

    @property
    def group(self) -> str | None:
        """Its value in the column that `group_by` names; several are joined with " / "."""
        return self._plan.group

    @property
    def warnings(self) -> list[str]:
        """What reading and planning noticed."""
        return list(dict.fromkeys(self._plan.warnings()))

    def __eq__(self, other: object) -> bool:
        return self.to_json() == other.to_json() if isinstance(other, Plan) else NotImplemented

    def __reduce__(self) -> tuple[type[Plan], tuple[_core.Job, _core.Plan]]:
        return Plan, (self._job, self._plan)

    def __repr__(self) -> str:
        facts: list[str] = [self.status]
        if self.cost is not None:
            facts.append(f"cost {self.cost:.10g}")
        if self.status == "feasible" and self.lower_bound is not None:
            facts.append(f"bound {self.lower_bound:.10g}")
        if self.routes:
            facts.append(_counted(len(self.routes), "route"))
        if self.unserved:
            facts.append(f"{len(self.unserved)} unserved")
        return f"<Plan {', '.join(facts)}>"


class Plans(_Output, Mapping[str, Plan]):
    """What `solve` returns under `group_by`: each group's plan, in order of first appearance."""

    def __init__(self, plans: Iterable[Plan]) -> None:
        self._by_group = {plan.group or "": plan for plan in plans}
        each = self._by_group.values()
        super().__init__([plan._job for plan in each], [plan._plan for plan in each])

    def __getitem__(self, group: str | int) -> Plan:
        return self._by_group[str(group)]  # A column of order numbers is read as text.

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_group)

    def __len__(self) -> int:
        return len(self._by_group)

    def __repr__(self) -> str:
        return f"<Plans of {_counted(len(self), 'group')}>"
