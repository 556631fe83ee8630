import json
import random
import tracemalloc
import unicodedata

import numpy as np
import pytest
from matplotlib.path import Path as Polygon
from tiled_samples import (
    PACKERS,
    D,
    H,
    V,
    chunked,
    drawn,
    layer,
    objects,
    packed,
    refusal,
    tileset,
    tmj,
    tmx,
)

from pathlab import Grid, find_path, load_tiled
from pathlab.maps import DUNGEON

ROWS = [[1, 2 | H, 0], [3 | V | D, 4, 1 | 0x10000000]]
ENCODINGS = ["xml", "csv", *PACKERS]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_tmx_encoding(tmp_path, encoding):
    path = tmx(tmp_path, layer("Ground", ROWS, encoding=encoding))
    assert drawn(load_tiled(path, ground="Ground", solid="solid", cost="cost")) == ".##/~=."


@pytest.mark.parametrize(
    "fields",
    [{"data": [n for row in ROWS for n in row]} | how for how in ({}, {"encoding": "csv"})]
    + [{"data": [float(n) for row in ROWS for n in row], "width": 3.0}]
    + [{"data": packed(ROWS, ""), "encoding": "base64"}]
    + [{"data": packed(ROWS, c), "encoding": "base64", "compression": c} for c in PACKERS],
)
def test_every_json_encoding_with_an_xml_tileset(tmp_path, fields):
    (tmp_path / "cave.tsx").write_text(tileset(""))
    ground = {"type": "tilelayer", "name": "Ground", "width": 3, "height": 2} | fields
    path = tmj(tmp_path, [ground], tilesets=[{"firstgid": 1, "source": "cave.tsx"}])
    assert drawn(load_tiled(path, ground="Ground", solid="solid", cost="cost")) == ".##/~=."


def test_a_second_tileset_in_json_in_another_folder(tmp_path):
    tiles = [{"id": 1, "properties": [{"name": "solid", "type": "bool", "value": True}]}]
    (tmp_path / "décor").mkdir()
    (tmp_path / "décor" / "B.TSJ").write_text(
        json.dumps({"tilewidth": 16, "tileheight": 16, "tiles": tiles}), encoding="utf-8-sig"
    )
    both = tileset() + '<tileset firstgid="5" source="décor\\B.TSJ"/>'
    path = tmx(tmp_path, layer("A", [[5, 6, 1], [2, 0, 4]]), tilesets=both)
    assert drawn(load_tiled(path, solid="solid")) == ".#./#.."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "iso-8859-1"])
def test_files_as_people_save_them(tmp_path, encoding):
    text = tmx(tmp_path, layer("Forêt", ROWS)).read_text(encoding="utf-8")
    path = tmp_path / "LEVEL.TMX"
    path.write_text(text.replace("UTF-8", encoding.removesuffix("-sig")), encoding, newline="\r\n")
    assert drawn(load_tiled(str(path), ground=unicodedata.normalize("NFD", "Forêt"))) == "..#/..."


def test_the_topmost_cost_wins(tmp_path):
    body = layer("A", [[3, 3, 3], [0, 4, 1]]) + layer("B", [[4, 1, 0], [0, 3, 0]])
    assert drawn(load_tiled(tmx(tmp_path, body), cost="cost")) == "=~~/.~."


def test_groups_hidden_layers_and_shared_names(tmp_path):
    inner = layer("W", [[0, 1, 0], [0, 0, 0]], 'visible="0"')
    body = (
        layer("W", [[1, 0, 0], [0, 0, 0]])
        + f'<group name="House"><group name="Up">{inner}</group><imagelayer name="Sky"/></group>'
        + layer("X", [[0, 0, 0], [0, 0, 1]])
    )
    path = tmx(tmp_path, body)
    assert drawn(load_tiled(path, walls="W")) == "##./..."
    assert drawn(load_tiled(path, walls="House/Up/W")) == ".#./..."
    assert drawn(load_tiled(path, walls=["House", "X"])) == ".#./..#"
    assert "image layer" in refusal(path, walls="Sky")


@pytest.mark.parametrize(
    ("offset", "expected"),
    [('offsetx="16"', ".#./..#"), ('offsety="-14"', ".#./..."), ('offsety="-8"', "#../.#.")],
)
def test_an_offset_layer_blocks_where_it_is_seen(tmp_path, offset, expected):
    path = tmx(tmp_path, layer("G", [[1] * 3] * 2) + layer("W", [[2, 0, 0], [0, 2, 0]], offset))
    assert drawn(load_tiled(path, walls="W")) == drawn(load_tiled(path, solid="solid")) == expected


def test_the_grid_moves_with_an_offset_ground(tmp_path):
    body = layer("Sky", ROWS) + layer("Ground", ROWS, 'offsetx="100" offsety="-3"')
    body += objects('<object x="125" y="0"><point/></object>')
    level = load_tiled(tmx(tmp_path, body), ground="Ground")
    assert drawn(level) == "..#/..."
    assert (level.to_world((0, 0)), level.objects[0].cell) == ((108, 5), (1, 0))


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_an_infinite_map_starts_at_its_top_left_tile(tmp_path, encoding):
    chunks = {(-2, -2): [[0, 0], [0, 1]], (2, 0): [[1, 0], [0, 0]]}
    body = chunked("Ground", chunks, encoding) + chunked("Empty", {}, encoding)
    body += objects('<object x="40" y="8"><point/></object>')
    level = load_tiled(tmx(tmp_path, body, infinite=1), ground="Ground", walls="Empty")
    assert drawn(level) == ".###/###."
    assert level.to_world((0, 0)) == (-8, -8)
    assert level.to_tile((-0.01, -16)) == (0, 0)
    assert level.objects[0].cell == (3, 1)


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ('<object x="16" y="0" width="32" height="16"/>', ".##./..../...."),
        ('<object x="9" y="9" width="14" height="14"/>', "..../..../...."),
        ('<object x="-99" y="20" width="999" height="9"/>', "..../####/...."),
        ('<object x="99" y="99" width="9" height="9"/>', "..../..../...."),
        ('<object x="32" y="0" width="32" height="16" rotation="90"/>', ".#../.#../...."),
        ('<object width="64" height="48"><ellipse/></object>', ".##./####/.##."),
        ('<object x="4" y="4" width="56" height="40"><capsule/></object>', ".##./####/.##."),
        ('<object y="6" width="64" height="20"><capsule/></object>', "####/####/...."),
        ('<object><polygon points="0,0 50,0 0,50"/></object>', "###./##../#..."),
        ('<object><polyline points="0,0 50,0 0,50"/></object>', "..../..../...."),
        ('<object width="64" height="48"><text>Hi</text></object>', "..../..../...."),
        ('<object x="8" y="8"><point/></object>', "..../..../...."),
        ('<object gid="1" x="16" y="32"/>', "..../.#../...."),
    ],
)
def test_shapes_block_the_tiles_whose_centers_they_cover(tmp_path, shape, expected):
    path = tmx(tmp_path, objects(shape), width=4, height=3)
    rock = Grid.from_costs(load_tiled(path, walls="Things").grid.costs)  # without any bars
    assert rock.to_text().replace("\n", "/") == expected


def test_random_polygons_agree_with_matplotlib(tmp_path):
    rng = random.Random(1)
    centers = [(x * 16 + 8, y * 10 + 5) for y in range(9) for x in range(12)]
    for _ in range(60):
        points = [(rng.uniform(-40, 230), rng.uniform(-40, 130)) for _ in range(rng.randint(3, 9))]
        text = " ".join(f"{x},{y}" for x, y in points)
        body = objects(f'<object><polygon points="{text}"/></object>')
        level = load_tiled(tmx(tmp_path, body, width=12, height=9, tileheight=10), walls="Things")
        inside = Polygon(points).contains_points(centers)
        assert np.array_equal(np.isinf(level.grid.costs).ravel(), inside)


def test_objects(tmp_path):
    things = objects(
        """<object name="a" type="old" x="0" y="0" width="16" height="16"/>
        <object name="b" class="new" x="0" y="0"><point/><properties>
         <property name="note">two\nlines</property><property name="to" type="object" value="7"/>
         <property name="loot" type="class"><properties>
          <property name="gold" type="int" value="5"/></properties></property>
        </properties></object>
        <object name="c" gid="2147483650" x="16" y="16" width="16" height="16"/>""",
        'offsetx="16"',
    )
    path = tmx(tmp_path, f'<group name="G" offsety="16">{things}</group>')
    found = load_tiled(path, solid="solid").objects
    assert [(o.name, o.kind, o.layer, o.cell, o.properties) for o in found] == [
        ("a", "old", "Things", (1, 1), {}),
        ("b", "new", "Things", (1, 1), {"note": "two\nlines", "to": 7, "loot": {"gold": 5}}),
        ("c", "rock", "Things", (2, 1), {"solid": True}),
    ]
    assert len(set(found)) == 3


def test_an_object_overrides_its_template_in_either_format(tmp_path):
    (tmp_path / "cave.tsx").write_text(tileset(""))
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit" / "box.tx").write_text(
        """<template><tileset firstgid="1" source="../cave.tsx"/>
        <object name="box" gid="2" width="16" height="16"><properties>
        <property name="a" value="1"/><property name="b" value="1"/></properties></object>
        </template>"""
    )
    own = {"template": "kit/box.tx", "x": 0, "y": 16, "width": 48}
    own["properties"] = [{"name": "b", "type": "int", "value": 2}]
    level = load_tiled(
        tmj(tmp_path, [{"type": "objectgroup", "name": "T", "objects": [own]}]), walls="T"
    )
    (box,) = level.objects
    assert (box.name, box.kind, drawn(level)) == ("box", "rock", "###/...")
    assert box.properties == {"solid": True, "a": "1", "b": 2}


@pytest.mark.parametrize("how", [{"diagonal": True}, {"walls": "ground"}, {"solid": "Solid"}])
def test_no_name_or_a_wrong_one_lists_the_choices(tmp_path, how):
    message = refusal(tmx(tmp_path, layer("Ground", ROWS)), **how)
    assert "['Ground']" in message and "['cost', 'glow', 'solid']" in message


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ({"orientation": "isometric"}, "isometric"),
        ({"orientation": "staggered"}, "isometric"),
        ({"orientation": "hexagonal"}, "hexagonal"),
        ({"width": 4}, "header says"),
        ({"width": 5000, "height": 5000}, "4096"),
        ({"height": -1}, "limit"),
        ({"tilewidth": 0}, "tile width"),
    ],
)
def test_bad_headers(tmp_path, header, cause):
    ground = {"type": "tilelayer", "name": "Ground", "data": [1] * 6}
    assert cause in refusal(tmx(tmp_path, layer("Ground", ROWS), **header))
    assert cause in refusal(tmj(tmp_path, [ground], **header))


def test_wrong_files(tmp_path):
    with pytest.raises(ValueError, match="name of the map's file"):
        load_tiled(None, walls="Walls")
    assert "old JSON" in refusal(tmj(tmp_path, [], version=1))
    assert "no file" in refusal(tmp_path / "absent.tmx", FileNotFoundError)
    assert "not a Tiled map" in refusal(DUNGEON.with_suffix(".tsx"))
    assert "XML or JSON" in refusal(DUNGEON.with_suffix(".png"))
    lost = tmx(tmp_path, "", tilesets='<tileset firstgid="1" source="lost.tsx"/>')
    assert "tileset lost.tsx" in refusal(lost, FileNotFoundError)
    assert "no tiles" in refusal(tmx(tmp_path, chunked("Ground", {}), infinite=1))


def test_a_property_of_the_wrong_sort_names_its_tile(tmp_path):
    path = tmx(tmp_path, layer("Ground", ROWS))
    assert "tile 1 of tileset 'cave': make it a number" in refusal(path, cost="solid")
    assert "one tile property" in refusal(path, solid=["solid"])
    assert "true or false" in refusal(path, solid="cost")


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_damage_never_gives_a_parser_traceback(tmp_path, encoding):
    ground = {"type": "tilelayer", "name": "Ground", "data": [1] * 6}
    body = layer("Ground", ROWS, encoding=encoding) + objects('<object gid="2" x="1" y="16"/>')
    rng = random.Random(encoding)
    for path in tmx(tmp_path, body), tmj(tmp_path, [ground]):
        whole = path.read_bytes().strip()
        for _ in range(40):
            cut = rng.randrange(1, len(whole))
            path.write_bytes(whole[:cut])
            assert "cut short" in refusal(path)
            path.write_bytes(whole[:cut] + rng.choice([b"", b"x", b"-9"]) + whole[cut + 1 :])
            try:
                load_tiled(path, ground="Ground")
            except ValueError as error:
                assert path.name in str(error)


@pytest.mark.parametrize("compression", ["gzip", "zlib", "zstd"])
def test_a_compression_bomb_is_not_unpacked(tmp_path, compression):
    bomb = {"type": "tilelayer", "encoding": "base64", "compression": compression}
    path = tmj(tmp_path, [bomb | {"data": packed(np.zeros(5_000_000), compression)}])
    tracemalloc.start()
    message = refusal(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "holds more" in message and peak < 2_000_000


def test_small_files_that_describe_huge_maps(tmp_path):
    for far in (4096, 10**9):
        body = chunked("Ground", {(0, 0): [[1]], (far, 0): [[1]]})
        assert "4096" in refusal(tmx(tmp_path, body, infinite=1))
    body = chunked("Ground", {(0, 0): [[1]], (4095, 4095): [[1]]}) * 9
    assert "merge some layers" in refusal(tmx(tmp_path, body, infinite=1))
    layers = [{"type": "tilelayer", "data": ""}] * 9
    assert "merge some layers" in refusal(tmj(tmp_path, layers, width=4096, height=4096))


def test_the_dungeon():
    dungeon = load_tiled(DUNGEON, ground="Ground", walls="Walls", cost="cost")
    assert dungeon.grid == load_tiled(DUNGEON, solid="solid", cost="cost").grid
    assert set(dungeon.grid.costs.flat) == {1, 2, 3, np.inf}
    pip, *chests = dungeon.objects
    assert (pip.name, pip.kind, [chest.kind for chest in chests]) == ("Pip", "start", ["chest"] * 4)
    assert all(find_path(dungeon.grid, pip.cell, chest.cell).path for chest in chests)
    assert find_path(dungeon.grid, pip.cell, (21, 7)).status == "unreachable"
