import math
import random
import re
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
from PIL import Image
from widget_user import board, control, press

from pathlab import Grid, PointAndClick, find_path, load_tiled
from pathlab.maps import DUNGEON
from pathlab.render.canvas import Canvas
from pathlab.render.frame import Frame
from pathlab.render.scene import Scene
from pathlab.search.clicks import plan_walk


@pytest.fixture(scope="module")
def dungeon():
    return load_tiled(DUNGEON, ground="Ground", walls="Walls", cost="cost")


def level_of(folder, rows, objects="", tile=(16, 16), art=False):
    image = '<image source="tiles.png"/>' * art
    Image.new("RGB", (32, 16), "red").save(folder / "tiles.png")
    gids = ",".join(str(int(symbol == "#")) for row in rows for symbol in row)
    size, sides = (
        f'width="{len(rows[0])}" height="{len(rows)}"',
        'tilewidth="{}" tileheight="{}"'.format(*tile),
    )
    (folder / "level.tmx").write_text(
        f'<map version="1.8" orientation="orthogonal" {size} {sides}>'
        f'<tileset firstgid="1" name="tiles" {sides}>{image}</tileset>'
        f'<layer name="Walls" {size}><data encoding="csv">{gids}</data></layer>{objects}</map>'
    )
    return load_tiled(folder / "level.tmx", walls="Walls")


def wait(game, frames=math.inf):
    board(game).step = min(board(game).last_step, board(game).step + frames)


def pip(game, step=None):
    return game.timeline.frame(board(game).step if step is None else step).scenes[0].actors[-1]


def test_pip_walks_a_hundred_pixels_a_second_and_faces_the_way(dungeon):
    game = PointAndClick(dungeon)
    press(game, (14, 3))
    wait(game, int(board(game).speed))
    assert game.caption.startswith("Pip is at pixel (140, 56), facing right.")
    assert pip(game).facing == (1, 0)


def test_every_chest_is_collected_on_arrival_and_comes_back_on_a_restart(dungeon):
    game = PointAndClick(dungeon)
    for done, chest in enumerate(item.cell for item in dungeon.objects if item.kind == "chest"):
        press(game, chest)
        assert f"Collected {done} of 4" in game.caption
        wait(game)
        assert game.caption == f"Pip picks up the chest at {chest}. Collected {done + 1} of 4."
        assert tuple(np.add(pip(game).at, pip(game).facing)) == chest
        assert len(game.timeline.frame(board(game).step).scenes[0].actors) == 4 - done
    press(game, chest)
    wait(game)
    assert pip(game).at == chest
    game.children[0].children[1].click()
    assert pip(game).at == (2, 3) and "Collected 0 of 4" in game.caption


def test_turning_away_leaves_the_chest(dungeon):
    game = PointAndClick(dungeon)
    press(game, (22, 1))
    wait(game, board(game).last_step - 1)
    press(game, (21, 2))
    wait(game)
    assert game.caption == "Pip is at (21, 2). Collected 0 of 4."


@pytest.mark.parametrize("speed", [37, 100, 900])
def test_random_redirects_never_jump_or_touch_a_wall(dungeon, speed):
    rng, game = random.Random(speed), PointAndClick(dungeon, speed=speed)
    before = pip(game).at
    for _ in range(15):
        control(game, "Diagonals").value = rng.random() < 0.5
        press(game, (rng.randrange(24), rng.randrange(16)))
        first = board(game).step
        wait(game, rng.randrange(30))
        for step in range(first, board(game).step + 1):
            x, y = at = pip(game, step).at
            assert math.dist(at, before) * 16 <= speed / board(game).speed + 1e-6
            for dx, dy in [(-0.49, -0.49), (-0.49, 0.49), (0.49, -0.49), (0.49, 0.49)]:
                assert dungeon.grid.costs[round(y + dy), round(x + dx)] < math.inf
            before = at


@pytest.mark.parametrize("diagonal", [False, True])
def test_any_click_ends_on_a_nearest_reachable_tile(dungeon, diagonal):
    level = dungeon.replace(diagonal=diagonal)
    cells = [(x, y) for x in range(24) for y in range(16)]
    reachable = [cell for cell in cells if find_path(level.grid, (2, 3), cell).path]
    for cell in [*cells, (-5, 3), (40, 40)]:
        end = level.to_tile(plan_walk(level, (40, 56), level.to_world(cell))[-1])
        assert end in reachable
        assert math.dist(end, cell) == pytest.approx(min(math.dist(r, cell) for r in reachable))


def endless(level, position, click):
    while True:
        pass


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        (lambda *_: 1 / 0, "ZeroDivisionError"),
        (endless, "never finished"),
        (lambda: None, "TypeError"),
        (lambda *_: None, "no route to (9, 9)"),
        (lambda *_: 7, "list of (x, y) pixels"),
        (lambda *_: "left", "list of (x, y) pixels"),
        (lambda *_: [(math.nan, 0)], "list of (x, y) pixels"),
        (lambda *_: [(1e300, 0)], "off the map"),
        (lambda *_: [(2, 3), (3, 3)], "Are its waypoints pixels"),
        (lambda level, position, click: [click], "through the blocked tile"),
    ],
)
def test_a_bad_plan_is_explained_and_moves_nobody(dungeon, plan, words):
    game = PointAndClick(dungeon, plan)
    press(game, (9, 9))
    assert words in game.caption and board(game).last_step == 0


def test_a_plan_may_skip_waypoints_on_a_clear_line(dungeon):
    game = PointAndClick(dungeon, lambda level, position, click: iter([click]))
    press(game, (14, 3))
    wait(game)
    assert pip(game).at == (14, 3)


def test_chests_are_known_by_their_layer_and_not_taken_through_a_wall(tmp_path):
    chests = '<objectgroup name="Chests"><object id="1" x="24" y="24"/>'
    chests += '<object id="2" type="chestnut" x="40" y="24"/></objectgroup>'
    game = PointAndClick(level_of(tmp_path, [".##", "#.."], chests).replace(start=(0, 0)))
    press(game, (1, 1))
    assert game.caption == "Pip is at (0, 0), short of (1, 1). Collected 0 of 1."


def test_oblong_tiles_take_their_own_time(tmp_path):
    game = PointAndClick(level_of(tmp_path, ["...", "..."], tile=(50, 10)).replace(start=(0, 0)))
    press(game, (2, 1))
    assert board(game).last_step / board(game).speed == pytest.approx(1.1, abs=0.051)
    wait(game)
    assert pip(game).at == (2, 1)


def test_with_no_start_pip_begins_in_the_largest_room_and_the_void_is_cut(tmp_path):
    game = PointAndClick(level_of(tmp_path, [".#..." + "#" * 45] + ["#" * 50] * 40))
    assert pip(game).at == (3, 0)
    assert board(game).backdrop["cells"] == (7, 3)


def test_painted_scenery_stays_in_view(tmp_path):
    level = level_of(tmp_path, ["..." + "#" * 17] + ["#" * 20] * 9, art=True)
    assert board(PointAndClick(level)).backdrop["cells"] == (20, 10)


def test_a_chest_is_drawn_as_the_map_has_it_unless_hidden(tmp_path):
    chests = """<objectgroup name="Chests">
        <object gid="1" x="16" y="48" width="48" height="32"/>
        <object gid="1" x="64" y="0" width="32" height="16" rotation="90"/>
        <object gid="1" x="0" y="64" visible="0"/></objectgroup>
        <objectgroup name="Chests" visible="0"><object gid="1" x="80" y="64"/></objectgroup>"""
    level = level_of(tmp_path, ["......"] * 4, chests, art=True).replace(start=(0, 0))
    game = PointAndClick(level)
    assert "Collected 0 of 2" in game.caption
    frame = game.timeline.frame(0)
    only_chests = Scene(actors=frame.scenes[0].actors[:-1])
    layout = game.timeline.layout
    left, top, width, height = layout.panes[0]
    shown = Canvas(layout).draw(Frame([only_chests], ""))[top : top + height, left : left + width]
    red = (shown == (255, 0, 0, 255)).all(axis=2)
    assert np.array_equal(red, np.kron(level.picture(6)[..., 3] > 0, np.ones([layout.cell] * 2)))


def test_a_solid_chest_can_be_collected_and_leaves_no_wall(tmp_path):
    chest = '<objectgroup name="Chests"><object gid="2" x="16" y="16" width="80"/></objectgroup>'
    level_of(tmp_path, ["......."], chest)
    game = PointAndClick(load_tiled(tmp_path / "level.tmx", solid=[2]).replace(start=(0, 0)))
    for cell in (3, 0), (6, 0):
        press(game, cell)
        wait(game)
    assert game.caption == "Pip is at (6, 0). Collected 1 of 1."


def test_an_image_is_decoded_once_for_any_number_of_coins(tmp_path, monkeypatch):
    coins = "".join(f'<object gid="2" type="coin" x="{16 * x}" y="16"/>' for x in range(1, 9))
    level = level_of(tmp_path, ["." * 9, "#" * 9], f"<objectgroup>{coins}</objectgroup>", art=True)
    opened = Mock(wraps=Image.open)
    monkeypatch.setattr(Image, "open", opened)
    assert "of 8" in PointAndClick(level.replace(start=(0, 0)), collect="coin").caption
    assert opened.call_count == 1


def test_bad_arguments_are_named(dungeon, tmp_path):
    with pytest.raises(TypeError, match="load_tiled"):
        PointAndClick(Grid.from_text("S.G"))
    with pytest.raises(ValueError, match="speed"):
        PointAndClick(dungeon, speed=0)
    with pytest.raises(ValueError, match="in a wall"):
        PointAndClick(dungeon.replace(start=(0, 0)))
    with pytest.raises(ValueError, match="no tile"):
        PointAndClick(level_of(tmp_path, ["##"]))


def test_the_maps_page_runs_from_top_to_bottom():
    page = (Path(__file__).parents[2] / "docs" / "maps.md").read_text(encoding="utf-8")
    names = {}
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(block, names)
    assert names["sprite"].advance(60).position == (200, 136)


def test_a_chest_under_the_start_is_counted(tmp_path):
    chests = '<objectgroup name="Chests"><object id="1" x="8" y="8"/><object id="2" x="40" y="8"/>'
    game = PointAndClick(
        level_of(tmp_path, ["..."], f"{chests}</objectgroup>").replace(start=(0, 0))
    )
    assert game.caption.startswith("To the chest at (2, 0)") and "Collected 1 of 2" in game.caption
