"""Reading a long pick list from a workbook, beside the same list as CSV."""

import csv
import zipfile
from pathlib import Path
from random import Random
from string import ascii_uppercase

from groups import layout
from report import Table
from solvers import Gridtour

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
HEADER = ["Order", "Line", "location", "Item", "Description", "Count", "load", "Due"]
TIME_COLUMN = HEADER.index("Due")
Row = list[str | float]


def pick_list(bins: list[str], count: int, seed: int) -> list[Row]:
    random = Random(seed)
    rows: list[Row] = [[*HEADER]]
    for line in range(count):
        item = random.randrange(20_000)
        names = f"SKU{item:06}", f"Article {item}, boxed"
        amounts = random.randint(1, 9), random.randint(1, 999) / 100, random.randint(32, 72) / 96
        rows.append([f"SO-{line // 4}", line % 4 + 1, random.choice(bins), *names, *amounts])
    return rows


def relationships(targets: dict[str, str]) -> str:
    entries = (
        f'<Relationship Id="{kind}" Type="{RELATIONSHIPS}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(entries)}</Relationships>'


def write_workbook(path: Path, rows: list[Row]) -> None:
    """With shared strings and addresses, as Excel saves it."""
    strings: dict[str, int] = {}

    def cell(line: int, column: int, value: str | float) -> str:
        address = f'r="{ascii_uppercase[column]}{line}"'
        if isinstance(value, str):
            return f'<c {address} t="s"><v>{strings.setdefault(value, len(strings))}</v></c>'
        return f'<c {address} s="{int(column == TIME_COLUMN)}"><v>{value:.17g}</v></c>'

    data = "".join(
        f'<row r="{line}">{"".join(cell(line, *entry) for entry in enumerate(row))}</row>'
        for line, row in enumerate(rows, 1)
    )
    items = "".join(f"<si><t>{text}</t></si>" for text in strings)
    styles = '<cellXfs><xf numFmtId="0"/><xf numFmtId="20"/></cellXfs>'
    sheets = '<sheets><sheet name="Picks" sheetId="1" r:id="worksheet"/></sheets>'
    parts = {
        "worksheet": f'<worksheet xmlns="{MAIN}"><sheetData>{data}</sheetData></worksheet>',
        "sharedStrings": f'<sst xmlns="{MAIN}">{items}</sst>',
        "styles": f'<styleSheet xmlns="{MAIN}">{styles}</styleSheet>',
    }
    book = f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONSHIPS}">{sheets}</workbook>'
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", relationships({"officeDocument": "xl/workbook.xml"}))
        archive.writestr("xl/workbook.xml", book)
        listed = relationships({kind: f"{kind}.xml" for kind in parts})
        archive.writestr("xl/_rels/workbook.xml.rels", listed)
        for kind, text in parts.items():
            archive.writestr(f"xl/{kind}.xml", text)


def run_workbooks(gridtour: Gridtour, count: int, seed: int) -> None:
    """Each job is planned in its given order, so nearly all of its time is reading."""
    cells = layout()
    rows = pick_list([name for row in cells for name in row if "-" in name], count, seed)
    floor, text, book = (gridtour.folder / name for name in ("f.csv", "picks.csv", "picks.xlsx"))
    for path, content in (floor, cells), (text, rows):
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(content)
    write_workbook(book, rows)
    table = Table(len(book.name), ["file", "targets", "seconds", "MB", "MB read"])
    for path in book, text:
        options = ["--strategy", "given", "--path", "none", "--time-limit", "0"]
        usage, plan = gridtour.solve([str(floor), "--targets", str(path), *options])
        served = sum(stop["kind"] == "target" for stop in plan["routes"][0]["stops"])
        size = f"{path.stat().st_size / 1e6:.1f}"
        table.row([path.name, str(served), f"{usage.seconds:.2f}", f"{usage.megabytes:.0f}", size])
