"""Saying which of a Tiled map's tiles and objects block, and being told what there is."""

import pytest
from tiled_samples import TILES, H, drawn, layer, objects, refusal, tileset, tmj, tmx

from pathlab import load_tiled

MIXED = objects(
    """<object name="wall" x="0" y="0" width="16" height="16"/>
    <object type="wall" name="north" x="16" y="0" width="16" height="16"/>
    <object name="door" x="32" y="0" width="16" height="16"/>
    <object name="Spawn Point" x="0" y="16" width="16" height="16"/>"""
)


def test_a_layers_objects_can_be_chosen_by_name_or_class(tmp_path):
    path = tmx(tmp_path, f'<group name="Up">{MIXED}</group>')
    for name in "Things/wall", "Up/Things/wall", "Up/wall":
        assert drawn(load_tiled(path, walls=name)) == "##./..."
    assert drawn(load_tiled(path, walls=["Things/north", "Things/door"])) == ".##/..."
    assert drawn(load_tiled(path, ground="Things/door")) == "##./###"
    assert "'wall' × 2" in refusal(path, walls="Things/wal")


def test_a_start_marker_is_never_a_wall(tmp_path):
    assert drawn(load_tiled(tmx(tmp_path, MIXED), walls="Things").with_start()) == "###/S.."


@pytest.mark.parametrize(
    ("names", "x"),
    [
        *((["tree", name], 1) for name in ["player-start", "PlayerSpawn", "Starting Point"]),
        (["enemy_spawn", "spawn_point_1"], 1),
        (["restart", "SPAWN"], 1),
        (["spawn 2", "spawn 3", "Player 1"], 2),
        (["start", "player"], 0),
    ],
)
def test_a_start_as_games_name_it(tmp_path, names, x):
    things = "".join(f'<object name="{name}" x="{16 * n}" y="0"/>' for n, name in enumerate(names))
    level = load_tiled(tmx(tmp_path, objects(things), height=9), walls="Things")
    assert level.with_start().grid.start == (x, 0)


def test_solid_sees_tile_objects_and_what_they_override(tmp_path):
    own = '<properties><property name="solid" type="bool" value="false"/></properties>'
    things = f"""<object gid="{2 | H}" x="0" y="16" width="32" height="16"/>
        <object gid="2" x="0" y="32">{own}</object>
        <object gid="2" x="16" y="32" type="player"/><object gid="1" x="32" y="32"/>"""
    path = tmx(tmp_path, objects(things))
    assert drawn(load_tiled(path, solid="solid")) == "##./..."
    assert drawn(load_tiled(path, solid=[1])) == ".../..#"


def test_solid_by_id(tmp_path):
    path = tmx(tmp_path, layer("Ground", [[1, 2 | H, 0], [3, 4, 1]]))
    assert drawn(load_tiled(path, solid=[2, 3, 99])) == ".#./#.."
    assert drawn(load_tiled(path, solid=range(3, 9))) == ".../##."
    assert drawn(load_tiled(path, solid=1)) == "#../..#"
    assert "no placed tile" in refusal(path, solid=[99])
    for bad in [0], [1.5], True, [-1]:
        assert "ids from 1 up" in refusal(path, solid=bad)


def test_a_templates_tile_has_the_id_that_the_map_gives_it(tmp_path):
    (tmp_path / "cave.tsx").write_text(tileset(""))
    template = '<tileset firstgid="1" source="cave.tsx"/><object gid="2" class="old"/>'
    (tmp_path / "box.tx").write_text(f"<template>{template}</template>")
    body = objects('<object template="box.tx" type="new" y="16"/>')
    path = tmx(tmp_path, body, tilesets=tileset() + '<tileset firstgid="11" source="cave.tsx"/>')
    level = load_tiled(path, solid=[12])
    assert (drawn(level), level.objects[0].kind) == ("#../...", "new")
    assert "no placed tile" in refusal(path, solid=[2])


def test_a_property_that_no_placed_tile_has_is_refused(tmp_path):
    path = tmx(tmp_path, layer("Ground", [[1, 1, 3], [1, 1, 1]]))
    assert "no placed tile has a property 'solid'" in refusal(path, solid="solid")


def test_the_error_says_what_each_layer_holds(tmp_path):
    body = layer("Ground", [[0, 7, 5], [5, 5, 0]]) + MIXED + '<imagelayer name="Sky"/>'
    message = refusal(tmx(tmp_path, body), walls="?")
    assert "'Ground': tiles, would block 4 cells; id 5 at (2, 0), id 7 at (1, 0)\n" in message
    assert "'Things': 4 objects, would block 3 cells; 'wall' × 2, 'door' × 1, " in message
    assert "'Sky': an image" in message and "collision editor" not in message


def test_every_id_can_be_listed(tmp_path):
    path = tmx(tmp_path, layer("Ground", [list(range(1, 31))]), width=30, height=1)
    assert "and 22 more" in refusal(path, walls="?")
    assert all(f"id {x + 1} at ({x}, 0)" in refusal(path, solid=[]) for x in range(30))


def test_the_error_says_that_tile_collision_shapes_are_not_used(tmp_path):
    shaped = '<tile id="8"><objectgroup><object width="4" height="4"/></objectgroup></tile>'
    in_json = {"firstgid": 1, "tilewidth": 16, "tileheight": 16}
    in_json["tiles"] = [{"id": 0, "objectgroup": {"objects": [{}]}}]
    for path in (
        tmx(tmp_path, "", tilesets=tileset(body=TILES + shaped)),
        tmj(tmp_path, [], tilesets=[in_json]),
    ):
        assert "collision editor are not used" in refusal(path)


def test_a_list_property_in_either_format(tmp_path):
    xml = """<object><properties><property name="loot" type="list">
        <item value="key"/><item type="int" value="3"/><item type="list"><item value="a"/></item>
        <item type="class"><properties><property name="gold" type="bool" value="true"/></properties>
        </item></property></properties></object>"""
    entries = [("string", "key"), ("int", 3), ("list", [{"type": "string", "value": "a"}])]
    entries = [
        {"type": kind, "value": value} for kind, value in [*entries, ("class", {"gold": True})]
    ]
    item = {"properties": [{"name": "loot", "type": "list", "value": entries}]}
    in_json = [{"type": "objectgroup", "name": "Things", "objects": [item]}]
    for path in tmx(tmp_path, objects(xml)), tmj(tmp_path, in_json):
        (found,) = load_tiled(path, walls="Things").objects
        assert found.properties == {"loot": ["key", 3, ["a"], {"gold": True}]}
