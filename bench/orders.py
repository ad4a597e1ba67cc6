"""A day's orders on one warehouse floor, batched into carts."""

from itertools import accumulate
from random import Random

from generate import Job
from groups import layout
from report import Table
from rules import HEADINGS, cells_of, solve_and_check
from solvers import Gridtour

MOST_PICKS = 7


def picks_of(bins: list[str], orders: int, random: Random) -> list[Job]:
    """A few bins, scattered over the floor, get most of the picks."""
    popular = random.sample(bins, len(bins))
    weights = list(accumulate((rank + 1) ** -0.7 for rank in range(len(bins))))
    return [
        {"location": name, "order": order}
        for order in range(orders)
        for name in random.choices(popular, cum_weights=weights, k=random.randint(1, MOST_PICKS))
    ]


def run_orders(
    gridtour: Gridtour, sizes: list[int], totes: int, seed: int, options: list[str]
) -> None:
    rows = layout()
    bins = [name for row in rows for name in row if name not in (".", "START")]
    floor = gridtour.folder / "layout.csv"
    floor.write_text("".join(",".join(row) + "\n" for row in rows))
    table = Table(0, ["orders", "picks", "trips", *HEADINGS])
    for orders in sizes:
        picks = picks_of(bins, orders, Random(seed))
        job = {"map": str(floor), "depots": ["START"], "orders_per_trip": totes, "targets": picks}
        usage, plan, verdict = solve_and_check(gridtour, job, options)
        trips = sum(stop["kind"] == "depot" for route in plan["routes"] for stop in route["stops"])
        table.row([*map(str, (orders, len(picks), trips)), *cells_of(usage, plan, verdict)])
