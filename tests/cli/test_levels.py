"""Tiled levels, and what tile numbers mean."""

import base64
import gzip
import json
import struct
import zlib

import pytest

TILES = [1, 2, 1, 1, 0x80000002, 1, 1, 1, 1]
RAW = struct.pack("<9I", *TILES)
ACROSS = "--wall", "2-9", "--start", "0,0", "--target", "2,0"


def zstd_frame(size, block):
    """One last block, in a frame with a window of 128 KiB."""
    kind = 0 if len(block) == size else 1  # Raw, or one byte repeated.
    return b"\x28\xb5\x2f\xfd\x00\x38" + (size << 3 | kind << 1 | 1).to_bytes(3, "little") + block


PACKED = {
    "": RAW,
    "zlib": zlib.compress(RAW),
    "gzip": gzip.compress(RAW),
    "zstd": zstd_frame(len(RAW), RAW),
}


def packed(compression, data):
    text = base64.b64encode(data).decode()
    return f'<data encoding="base64" compression="{compression}">\n {text}\n</data>'


def layer(data=None, name="Walls", side=3, more=""):
    data = data or f'<data encoding="csv">{",".join(map(str, TILES))}</data>'
    return f'<layer name="{name}" width="{side}" height="{side}" {more}>{data}</layer>'


def tmx(body, side=3, infinite=0, orientation="orthogonal"):
    return (
        f'<map orientation="{orientation}" width="{side}" height="{side}" tilewidth="10" '
        f'tileheight="10" infinite="{infinite}">{body}</map>'
    )


def tmj(layers, **keys):
    sizes = {"width": 3, "height": 3, "tilewidth": 10, "tileheight": 10}
    return {"orientation": "orthogonal", **sizes, "layers": layers, **keys}


def json_layer(**keys):
    return {"type": "tilelayer", "name": "Walls", "width": 3, "height": 3, **keys}


def places(command, level, objects):
    plan = command.plan(level, "--floor", "0", "--objects", objects, "--strategy", "given")
    return [stop["at"] for stop in plan["routes"][0]["stops"] if stop["kind"] == "target"]


OPEN = layer(packed("", bytes(400)), side=10)


@pytest.mark.parametrize("compression", PACKED)
def test_each_compression_in_xml_and_json(command, compression):
    data = PACKED[compression]
    text = base64.b64encode(data).decode()
    command.write("l.tmx", tmx(layer(packed(compression, data))))
    command.write("l.tmj", tmj([json_layer(encoding="base64", compression=compression, data=text)]))
    assert command.plan("l.tmx", *ACROSS)["cost"] == command.plan("l.tmj", *ACROSS)["cost"] == 6


def test_plain_encodings(command):
    tags = "".join(f'<tile gid="{tile}"/>' for tile in TILES)
    for name, level in [
        ("csv.tmx", tmx(layer())),
        ("tags.tmx", tmx(layer(f"<data>{tags}</data>"))),
        ("list.tmj", tmj([json_layer(data=TILES)])),
    ]:
        assert command.plan(command.write(name, level), *ACROSS)["cost"] == 6


def test_a_layer_is_chosen_by_name_or_path(command):
    walls, bare = json_layer(data=TILES), json_layer(data=[1] * 9)
    groups = [
        {
            "type": "group",
            "name": "A",
            "layers": [{"type": "group", "name": "B", "layers": [bare]}],
        },
        {"type": "group", "name": "C", "layers": [walls]},
    ]
    command.write("l.tmj", tmj([*groups, {**bare, "name": "Sky"}]))
    for name, cost in ("A/B/Walls", 2), ("C/Walls", 6), ("Sky", 2):
        assert command.plan("l.tmj", "--layer", name, *ACROSS)["cost"] == cost
    for choice in [], ["--layer", "Walls"], ["--layer", "Sea"]:
        said = command.run("solve", "l.tmj", *choice, *ACROSS, code=2).stderr
        assert "--layer: " in said and '"A/B/Walls", "C/Walls", "Sky"' in said


def test_an_infinite_level_counts_from_its_corner(command):
    chunks = [
        {"x": -3, "y": -3, "width": 3, "height": 3, "data": TILES},
        {"x": 0, "y": 0, "width": 1, "height": 1, "data": [1]},
    ]
    xml = "".join(
        '<chunk x="{x}" y="{y}" width="{width}" height="{height}">'.format(**chunk)
        + f"{str(chunk['data'])[1:-1]}</chunk>"
        for chunk in chunks
    )
    gem = '<objectgroup name="Loot"><object x="-5" y="-25"/></objectgroup>'
    loot = {"type": "objectgroup", "name": "Loot", "objects": [{"x": -5, "y": -25}]}
    command.write("l.tmx", tmx(layer(f'<data encoding="csv">{xml}</data>') + gem, infinite=1))
    command.write("l.tmj", tmj([json_layer(chunks=chunks), loot], infinite=True))
    for name in "l.tmx", "l.tmj":
        done = command.run("solve", name, "--floor=1", "--objects=Loot", "--start=0,0", "--json")
        assert json.loads(done.stdout)["cost"] == 6
        assert "Tiled's tile -3,-3" in done.stderr


@pytest.mark.parametrize(
    ("keys", "shape", "cell"),
    [
        ("", "<point/>", [4, 4]),
        ('width="30" height="10"', "", [5, 4]),
        ('width="30" height="50"', "<ellipse/>", [5, 6]),
        ('width="50" height="10"', "<capsule/>", [6, 4]),
        ('width="30" height="10"', "<text>Hello</text>", [5, 4]),
        ('width="50" height="10" rotation="90"', "", [3, 6]),
        ("", '<polygon points="0,0 -30,0 -30,50"/>', [2, 6]),
        ('rotation="180"', '<polyline points="0,0 50,10"/>', [1, 3]),
        ('gid="1" width="30" height="30"', "", [5, 2]),
        ('gid="2147483649"', "", [4, 3]),
        ('gid="5" width="30" height="30"', "", [2, 5]),
        ('gid="9"', "", [6, 3]),
    ],
)
def test_an_object_is_at_its_centre(command, keys, shape, cell):
    tilesets = (
        '<tileset firstgid="1"/><tileset firstgid="5" objectalignment="topright"/>'
        '<tileset firstgid="9" tilewidth="10" tileheight="10"><tileoffset x="20"/></tileset>'
    )
    loot = f'<objectgroup name="Loot"><object x="40" y="40" {keys}>{shape}</object></objectgroup>'
    command.write("l.tmx", tmx(tilesets + OPEN + loot, side=10))
    assert places(command, "l.tmx", "Loot") == [cell]


def test_offsets_add_up_and_the_grid_follows_its_layer(command):
    ground = layer(packed("", bytes(400)), side=10, more='offsety="-20"')
    loot = '<objectgroup offsetx="10"><object x="5" y="5"/></objectgroup>'
    command.write("l.tmx", tmx(f'{ground}<group name="G" offsetx="20">{loot}</group>', side=10))
    assert places(command, "l.tmx", "G") == [[3, 2]]


def test_objects_inherit_from_templates_and_tilesets(command):
    (command.folder / "art").mkdir()
    tileset = {"objectalignment": "center", "tiles": [{"id": 1, "type": "Loot"}]}
    command.write("art/set.tsj", tileset)
    command.write(
        "art/chest.tx",
        '<template><tileset firstgid="1" source="set.tsj"/>'
        '<object gid="2" width="30" height="30"/></template>',
    )
    objects = (
        '<object template="art/chest.tx" x="15" y="15"/><object gid="8" x="55" y="55"/>'
        '<object gid="7" x="0" y="10"/><object class="Loot" x="95" y="5"/>'
        '<object template="absent.tx"/>'
    )
    body = f'<tileset firstgid="7" source="art/set.tsj"/>{OPEN}<objectgroup>{objects}</objectgroup>'
    command.write("l.tmx", tmx(body, side=10))
    assert places(command, "l.tmx", "Loot") == [[1, 1], [5, 5], [9, 0]]
    said = command.run("solve", "l.tmx", "--floor=0", "--objects=Loot").stderr
    assert '"absent.tx" is not found' in said
    said = command.run("solve", "l.tmx", "--floor=0", "--objects=Lot", code=2).stderr
    assert 'the classes "Loot"' in said


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        (tmx(layer(), orientation="isometric"), "isometric"),
        (tmx(layer())[:-20], "cut short"),
        ("<tileset/>", "not a Tiled level"),
        (tmx(""), "no tile layer"),
        (tmx(layer(packed("", RAW[:-4]))), "has 8 tiles"),
        (tmx(layer(packed("", RAW[:-1]))), "ends within a tile"),
        (tmx(layer(packed("zlib", PACKED["zlib"][:-6]))), "cut short"),
        (tmx(layer(packed("zstd", PACKED["zstd"][:-6]))), "cut short"),
        (tmx(layer(packed("zlib", zlib.compress(bytes(10**6))))), "more tiles than fit"),
        (tmx(layer(packed("zstd", zstd_frame(10**5, b"\0")))), "more tiles than fit"),
        (tmx(layer(packed("lzma", RAW))), '"lzma"'),
        (tmx(layer('<data encoding="base64">a*b</data>')), "not valid base64"),
        (tmx(layer(side=10**5), side=10**5), "limit"),
        (tmx(layer(), side=2), "beyond the level"),
        (tmx("<group>" * 99 + "</group>" * 99), "nested deeper"),
        (json.dumps(tmj([json_layer(data=[0.5] * 9)])), "not a whole number"),
        (json.dumps(tmj([json_layer()])), "no data"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_level_is_refused_with_the_cause(command, level, cause):
    assert cause in command.run("solve", command.write("l.tmx", level), *ACROSS, code=2).stderr


@pytest.mark.parametrize(
    ("options", "cost"),
    [
        ("--wall 3-7", 6),
        ("--wall 7,9", 4),
        ("--wall=-3--1,7", 4),
        ("--floor 0,3", 4),
        ("--floor=-1-9 --wall 3 --wall 7", 6),
        ("--tile-cost 3-7=9 --tile-cost 7=2", 3),
        ("--wall 3-999999999", 6),
    ],
)
def test_tiles_by_ranges(command, options, cost):
    command.write("l.csv", "0,7,0\n0,3,0\n0,-1,0\n")
    assert command.plan("l.csv", *options.split(), "--start=0,0", "--target=2,0")["cost"] == cost


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("l.csv --wall 9-2", "backwards"),
        ("l.csv --floor 1,", "--floor"),
        ("l.csv --tile-cost 7", "7=5"),
        ("l.csv --tile-cost 7=0", "--tile-cost"),
        ("l.csv --wall 1 --layer A", "--layer is for Tiled levels"),
        ("l.csv --format layout --tile-cost 1=2", "--tile-cost is for"),
        ("--target 0,0 --objects A", "need a level"),
        ("job.json", '"map" names none'),
        ("level.json", "--format tiled"),
    ],
)
def test_misplaced_options_are_refused(command, arguments, cause):
    command.write("l.csv", "0,1\n")
    command.write("job.json", {"map": {"rows": ["S*"]}, "wall_tiles": 1})
    command.write("level.json", tmj([]))
    assert cause in command.run("solve", *arguments.split(), code=2).stderr


def test_job_keys_and_the_options_that_replace_them(command):
    command.write("l.csv", "0,7,0\n0,3,0\n0,0,0\n")
    keys = {"wall_tiles": [3, "4-6"], "tile_costs": {"7": 3}, "targets": [[2, 0]]}
    command.write("job.json", {"map": "l.csv", "start": [0, 0], **keys})
    assert command.plan("job.json")["cost"] == 4
    assert command.plan("job.json", "--wall", "3,7")["cost"] == 6
    command.write("racks.csv", "START,0,0\n11,12,13\n")
    racks = {"map": "racks.csv", "floor_tiles": 0, "targets": ["13"]}
    assert command.plan(command.write("racks.json", racks))["cost"] == 2
