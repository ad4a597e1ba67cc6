"""Workbooks as layouts and tables, in the forms that ECMA-376 allows and that programs write."""

import csv
import struct
import zipfile

import pytest

TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
AISLE = "START,,,,,,.\nA1,A2,A3,A4,A5,A6,007\n"


def cell(value):
    if isinstance(value, str) and value.startswith("<"):
        return value
    if isinstance(value, str):
        return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
    return "<c/>" if value is None else f"<c><v>{value}</v></c>"


def sheet(*rows, merged=()):
    data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    ranges = "".join(f'<mergeCell ref="{it}"/>' for it in merged)
    return f"<worksheet><sheetData>{data}</sheetData><mergeCells>{ranges}</mergeCells></worksheet>"


def parts_of(sheets, *, strings="", number_format=0, settings=""):
    """A sheet's name may say that it is hidden, or a chart. Style 1 has the number format."""
    kinds = {name: "chartsheet" if name == "Chart" else "worksheet" for name in sheets}
    kinds |= {"strings": "sharedStrings", "styles": "styles"}
    listed = "".join(
        f'<Relationship Id="{name}" Type="{TYPES}/{kind}" Target="{name}.xml"/>'
        for name, kind in kinds.items()
    )
    states = {name: "hidden" if name == "Hidden" else "visible" for name in sheets}
    tabs = "".join(f'<sheet name="{it}" state="{states[it]}" r:id="{it}"/>' for it in sheets)
    custom = f"<numFmts><numFmt numFmtId='164' formatCode='{number_format}'/></numFmts>"
    number = 164 if isinstance(number_format, str) else number_format
    return {f"xl/{name}.xml": text for name, text in sheets.items()} | {
        "xl/workbook.xml": f"<workbook>{settings}<sheets>{tabs}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": f"<Relationships>{listed}</Relationships>",
        "xl/strings.xml": f"<sst>{strings}</sst>",
        "xl/styles.xml": f"<styleSheet>{custom}"
        f"<cellXfs><xf/><xf numFmtId='{number}'/></cellXfs></styleSheet>",
    }


def save(command, parts, name="w.xlsx"):
    with zipfile.ZipFile(command.folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
        for part, text in parts.items():
            archive.writestr(part, text)
    return name


def picks(command, parts):
    return [command.write("l.csv", AISLE), "--targets", save(command, parts)]


def carried(command, value, **keywords):
    job = picks(command, parts_of({"S": sheet(["location", "It"], ["A2", value])}, **keywords))
    command.run("solve", *job, "-o", "o.csv")
    return list(csv.DictReader(command.read("o.csv").splitlines(keepends=True)))[1]["It"]


@pytest.mark.parametrize(
    ("number_format", "value", "text"),
    [
        (0, "1.1000000000000001", "1.1"),
        (0, "4.006381333931E+12", "4006381333931"),
        (2, 0.125, "0.125"),
        (14, 46083, "2026-03-02"),
        (14, 46083.5, "2026-03-02T12:00:00"),
        (14, 59, "1900-02-28"),
        (22, 46083, "2026-03-02T00:00:00"),
        (20, 0.583333, "14:00:00"),
        (20, 1, "24:00:00"),
        (46, 1.5, "36:00:00"),
        (47, 90.5 / 86400, "00:01:30.500"),
        ("[$-F400]h:mm:ss\\ AM/PM", 0.75, "18:00:00"),
        ("DD/MM/YYYY", 46083, "2026-03-02"),
        ("[mm]:ss", 90 / 86400, "00:01:30"),
        ("000", 7, "007"),
        ("00\\-000", 123456, "123-456"),
        ('"A"00', 7, "A07"),
        ('00" days"', 7, "07"),
        ("0.0 m", 7, "7"),
        ("[Red]General", 7, "7"),
        ("#,##0", 1234, "1234"),
    ],
)
def test_numbers_by_their_formats(command, number_format, value, text):
    assert carried(command, f'<c s="1"><v>{value}</v></c>', number_format=number_format) == text


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ('<c t="s"><v>0</v></c>', "two fonts"),
        ('<c t="b"><v>1</v></c>', "TRUE"),
        ('<c t="e"><f>NA()</f><v>#N/A</v></c>', "#N/A"),
        ('<c t="str"><f>A1</f><v>a&amp;b</v></c>', "a&b"),
        ('<c t="d"><v>2026-03-02T14:00:00.000Z</v></c>', "2026-03-02T14:00:00"),
        ('<c t="d"><v>1899-12-31T14:00:00</v></c>', "14:00:00"),
        ('<c t="d"><v>13:59:59.9999999999968</v></c>', "14:00:00"),
        ("a_x000D__x000A_b _x005F_x0041_ _xD83D__xDE00_ _xZ", "a\nb _x0041_ 😀 _xZ"),
        ("<c><f>1+1</f><v/></c>", ""),
    ],
)
def test_kinds_of_cell(command, written, text):
    runs = "".join(f"<r><rPr/><t>{run}</t></r>" for run in ("two", " ", "fonts"))
    assert carried(command, written, strings=f"<si>{runs}<rPh><t>no</t></rPh></si>") == text


def test_dates_from_1904(command):
    settings = '<workbookPr date1904="true"/>'
    date = carried(command, '<c s="1"><v>44621</v></c>', number_format=14, settings=settings)
    assert date == "2026-03-02"


def test_a_strict_file_with_prefixes_and_absolute_targets(command):
    parts = parts_of({"S": sheet(["location"], ['<c r="A5" t="str"><v>007</v></c>'])})
    rels = parts["xl/_rels/workbook.xml.rels"].replace('Target="', 'Target="/XL/')
    strict = "http://purl.oclc.org/ooxml/officeDocument/relationships"
    parts["xl/_rels/workbook.xml.rels"] = rels.replace(TYPES, strict)
    parts["xl/S.xml"] = parts["xl/S.xml"].replace("<", "<x:").replace("<x:/", "</x:")
    assert command.plan(*picks(command, parts))["cost"] == 6
    parts["xl/S.xml"] = parts["xl/S.xml"].encode("utf-16")
    assert command.plan(*picks(command, parts))["cost"] == 6


def test_a_long_sheet_keeps_every_row(command):
    parts = parts_of({"S": sheet(["location"], *[["A2"]] * 5000)})
    parts["xl/S.xml"] = parts["xl/S.xml"].replace("</row>", "</row>\n  ")
    plan = command.plan(*picks(command, parts), "--strategy", "given")
    assert len(plan["routes"][0]["stops"]) == 5001


def test_merged_ranges(command):
    floor = sheet(["START", None, None, None, "."], ["#", "WIDE", "old"], merged=["A1:B1", "B2:E2"])
    table = sheet(["Day"], ["Order", "location"], ["X", "WIDE"], [None, "WIDE"], merged=["A3:A4"])
    book = save(command, parts_of({"Chart": "", "Hidden": "", "Floor": floor, "Picks": table}))
    assert command.plan(book, "--start", "4,0", "--target", "WIDE")["cost"] == 0
    assert command.plan(book, "--target", "old", code=1)["unserved"][0]["reason"] == "unknown name"
    job = {"map": book, "targets": book, "targets_sheet": "picks", "group_by": ["Order"]}
    plan = command.plan(command.write("job.json", job))
    assert (plan["group"], plan["cost"], len(plan["routes"][0]["stops"])) == ("X", 1, 3)
    said = command.run("solve", book, "--targets", book, code=2).stderr
    assert 'sheet "Floor"' in said
    assert '--targets-sheet chooses another sheet: "Hidden" (hidden), "Picks"' in said
    assert "no cells" in command.run("solve", book, "--sheet", "Chart", code=2).stderr


def test_formulas_that_were_never_worked_out(command):
    parts = parts_of({"S": sheet(["location", "load"], ["A2", "<c><f>1+1</f></c>"])})
    said = command.run("solve", *picks(command, parts), code=2).stderr
    assert "cell B2 has a formula with no saved value" in said
    table = sheet(["location", "load"], ["A2", "<c><f>1+1</f><v>0</v></c>"])
    parts = parts_of({"S": table}, settings='<calcPr fullCalcOnLoad="1"/>')
    assert "cell B2: a formula is saved as 0" in command.run("solve", *picks(command, parts)).stderr


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"content.xml": ""}, ".ods format; open it, and save it as"),
        ({"picks.csv": ""}, "no workbook"),
        (parts_of({"S": "<worksheet><sheetData>"}), "damaged"),
        (parts_of({"S": sheet(['<c t="s"><v>3</v></c>'])}), "cell A1 is missing"),
        (parts_of({"S": sheet(['<c r="ZZZZZZZZ1"><v>3</v></c>'])}), "outside the sheet"),
        (parts_of({"S": sheet(["A"], merged=["A1:XFD9999"])}), "limit"),
        (parts_of({"S": sheet()}), "empty"),
    ],
)
def test_refusals(command, parts, message):
    assert message in command.run("solve", save(command, parts), code=2).stderr


@pytest.mark.parametrize(("size", "message"), [(2_000_000_000, "limit"), (10, "damaged")])
def test_a_stated_size_is_not_trusted(command, size, message):
    path = command.folder / save(command, parts_of({"S": sheet(["START", "A1"])}))
    data = bytearray(path.read_bytes())
    struct.pack_into("<I", data, data.index(b"PK\1\2") + 24, size)
    path.write_bytes(data)
    assert message in command.run("solve", path, code=2).stderr


@pytest.mark.parametrize(
    ("stream", "message"), [("Book", "old .xls"), ("EncryptedPackage", "password")]
)
def test_compound_files(command, stream, message):
    (command.folder / "w.xls").write_bytes(b"\xd0\xcf\x11\xe0" + stream.encode("utf-16-le"))
    assert message in command.run("solve", "w.xls", code=2).stderr


def test_a_sheet_needs_a_workbook(command):
    floor = command.write("l.csv", AISLE)
    assert "--targets-sheet" in command.run("solve", floor, "--sheet", "S", code=2).stderr
    assert "needs --targets" in command.run("solve", floor, "--targets-sheet", "S", code=2).stderr
