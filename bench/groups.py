"""Very many tiny orders on one warehouse floor, from the files to a file of plans."""

import json
from random import Random

from report import Table
from solvers import Gridtour

AISLES, BAYS = 12, 30


def layout() -> list[list[str]]:
    """Aisles with a rack of named bins on each side, and a cross aisle at each end."""
    racks = [
        [name for aisle in range(AISLES) for name in (f"A{aisle}-L{bay}", ".", f"A{aisle}-R{bay}")]
        for bay in range(BAYS)
    ]
    across = ["."] * len(racks[0])
    return [across, *racks, across, ["START", *across[1:]]]


def run_groups(gridtour: Gridtour, orders: int, seed: int, options: list[str]) -> None:
    random = Random(seed)
    rows = layout()
    bins = [name for row in rows for name in row if name not in (".", "START")]
    picks = [
        f"{order},{name}\n"
        for order in range(orders)
        for name in random.sample(bins, random.randint(2, 3))
    ]
    floor, targets = gridtour.folder / "layout.csv", gridtour.folder / "picks.csv"
    floor.write_text("".join(",".join(row) + "\n" for row in rows))
    targets.write_text("order,location\n" + "".join(picks))

    job = [str(floor), "--targets", str(targets), "--group-by", "order", "--end", "start"]
    usage, output = gridtour.write_plans(job + options)
    with output.open("rb") as lines:
        statuses = [json.loads(line)["status"] for line in lines]
    table = Table(0, ["plans", "picks", "optimal", "seconds", "MB", "MB written"])
    counts = len(statuses), len(picks), statuses.count("optimal")
    figures = f"{usage.seconds:.2f}", f"{usage.megabytes:.0f}", f"{output.stat().st_size / 1e6:.1f}"
    table.row([*map(str, counts), *figures])
