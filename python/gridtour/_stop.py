"""A plan's stops, as named tuples."""

from __future__ import annotations

from collections import namedtuple
from functools import cache
from typing import Any, Literal, NamedTuple


class Stop(NamedTuple):
    """A place where an agent does something.

    `at` is where it stands, `target` the index in input order, `load` what is on board on leaving,
    and `step` the index in the route's path, which under `avoid` is its tick. `seconds` is the time
    of arrival. What does not apply is None.

    Programs unpack stops, so the properties below are fields only in jobs that have a use for them.
    """

    kind: Literal["start", "target", "depot", "end", "delivery"]
    at: tuple[float, ...] | None
    target: int | None
    name: str
    cost_so_far: float
    load: float
    step: int | None
    seconds: float | None

    @property
    def node(self) -> int | None:
        """Its row of the matrix, in a job whose places are nodes."""
        return None

    @property
    def leaves(self) -> float | None:
        """The time of departure, in a job with times."""
        return None

    @property
    def trip(self) -> int | None:
        """Its turn among the route's trips, from 1, in a job with orders."""
        return None

    @property
    def order(self) -> str | None:
        """Its target's order."""
        return None

    @property
    def tote(self) -> int | None:
        """That order's turn in the trip, from 1."""
        return None

    @property
    def bin(self) -> str | None:
        """The bin that is served, in a job with `levels` or a choice of bins."""
        return None

    @property
    def yaw(self) -> float | None:
        """The heading that its target asks for, in radians."""
        return None


@cache
def stop_type(*further: str) -> type[Stop]:
    """`Stop`, or a subclass in which these properties are fields."""
    if not further:
        return Stop
    fields = namedtuple("fields", [*Stop._fields, *further])  # type: ignore[misc]
    # A class that is made here cannot be pickled by its name.
    members = {"__slots__": (), "__reduce__": lambda stop: (_stop_of, (further, tuple(stop)))}
    return type("NodeStop" if further == ("node",) else "Stop", (fields, Stop), members)


def _stop_of(further: tuple[str, ...], values: tuple[Any, ...]) -> Stop:
    return stop_type(*further)(*values)
