"""Writes the invented day of the warehouse guide: floor.csv, one-way.csv and orders.csv."""

import csv
from collections.abc import Iterable
from pathlib import Path
from random import Random

AISLES = 18
BAYS = 14  # In each of two blocks.
LEVELS = "ABCD"
ORDERS = 300
GOODS = ["Bolts", "Brush", "Clamp", "Drill", "Glue", "Hinge", "Hook", "Lamp", "Nails", "Tape"]


def bin_name(aisle: int, bay: int, side: int) -> str:
    """Odd numbers are on the left, and rise away from the packing table."""
    return f"{aisle + 1:02}-{2 * bay + side + 1:03}"


def rack_row(bay: int, one_way: bool) -> list[str]:
    # The bins at a rack's ends would otherwise be picked from the cross aisle too.
    left, right = (":E", ":W") if bay % BAYS in (0, BAYS - 1) else ("", "")
    row = []
    for aisle in range(AISLES):
        arrow = "↑↓"[aisle % 2] if one_way else ""
        row += [bin_name(aisle, bay, 0) + left, arrow, bin_name(aisle, bay, 1) + right]
    return row


def floor(one_way: bool) -> list[list[str]]:
    cross_aisle = [""] * (3 * AISLES)
    rows = [cross_aisle]
    for bay in reversed(range(2 * BAYS)):
        rows.append(rack_row(bay, one_way))
        if bay % BAYS == 0:
            rows.append(cross_aisle)
    wall = ["#"] * (3 * AISLES)
    wall[len(wall) // 2] = "PACK:N"
    return [*rows, wall]


def orders(random: Random) -> list[list[object]]:
    """Most orders are short, and a fifth of the goods get half of the picks."""
    stock = [
        (
            f"{bin_name(aisle, bay, side)}-{level}",
            f"{random.choice(GOODS)} {random.randrange(10, 100)}",
            random.choice([0.1, 0.2, 0.5, 0.5, 1, 2.5]),
        )
        for aisle in range(AISLES)
        for bay in range(2 * BAYS)
        for side in (0, 1)
        for level in LEVELS
    ]
    random.shuffle(stock)
    rows: list[list[object]] = [["Order", "Bin", "Item", "Qty", "Kg"]]
    for order in range(ORDERS):
        lines = random.choice([1, 1, 1, 2, 2, 2, 3, 3, 4, 7])
        for place, item, weight in (
            stock[int(len(stock) * random.random() ** 2.3)] for _ in range(lines)
        ):
            count = random.choice([1, 1, 1, 2, 3])
            rows.append([f"SO-{2001 + order}", place, item, count, f"{count * weight:g}"])
    return rows


def write(name: str, rows: Iterable[Iterable[object]]) -> None:
    with Path(__file__).with_name(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    write("floor.csv", floor(one_way=False))
    write("one-way.csv", floor(one_way=True))
    write("orders.csv", orders(Random(1)))
