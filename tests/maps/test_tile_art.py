import os
import random
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image
from tiled_samples import D, H, V, chunked, layer, tileset, tmx

from pathlab import load_tiled
from pathlab.maps import DUNGEON

SHEET = '<image source="sheet.png" trans="ff00ff"/>'


@pytest.fixture
def sheet(tmp_path):
    pixels = np.random.default_rng(0).integers(0, 256, (72, 72, 3), np.uint8)
    pixels[5::7] = (255, 0, 255)
    Image.fromarray(pixels).save(tmp_path / "sheet.png")
    Image.fromarray(pixels[:40, :24]).save(tmp_path / "tree.png")
    return pixels


@pytest.fixture
def tiled():
    if not shutil.which("tmxrasterizer"):
        advice = "no tmxrasterizer found; install Tiled, and put it on PATH"
        if os.environ.get("CI"):
            pytest.fail(f"CI must compare our pictures with Tiled's: {advice}", pytrace=False)
        pytest.skip(advice)


def picture(folder, body, tilesets=None, side=999, **header):
    path = tmx(folder, body, tilesets=tilesets or tileset(body=SHEET), **header)
    return load_tiled(path, walls="A").picture(side)


def test_margins_spacing_flips_and_the_clear_color(tmp_path, sheet):
    spaced = tileset('firstgid="1" margin="1" spacing="2"', SHEET)
    art = picture(tmp_path, layer("A", [[6, 6 | H, 6 | D | H], [0, 0, 0]]), spaced)
    tile = np.dstack([sheet[19:35, 19:35], np.full((16, 16), 255)])
    tile[::7] = 0
    assert np.array_equal(art[:16], np.hstack([tile, np.fliplr(tile), np.rot90(tile, -1)]))
    assert art.shape == (32, 48, 4) and not art[16:].any()


def test_an_infinite_map_is_drawn_from_its_first_tile(tmp_path, sheet):
    art = picture(tmp_path, chunked("A", {(-4, -4): [[0, 0], [0, 1]]}), infinite=1)
    assert np.array_equal(art, picture(tmp_path, layer("A", [[1]]), width=1, height=1))


@pytest.mark.usefixtures("tiled")
@pytest.mark.parametrize("order", ["right-down", "left-up"])
@pytest.mark.parametrize("align", ["unspecified", "center", "topright"])
def test_the_picture_is_the_one_that_tiled_draws(tmp_path, sheet, order, align):
    rng = random.Random(order + align)

    def rows(gids):
        flips = [0, H, V, D, H | V, D | H, D | V, D | H | V]
        cells = [gid and gid | rng.choice(flips) for gid in rng.choices(gids, k=48)]
        return np.reshape(cells, (6, 8)).tolist()

    tree = '<tile id="3"><image source="tree.png" width="24" height="40"/></tile>'
    tilesets = (
        tileset('firstgid="1" margin="1" spacing="2"', SHEET)
        + tileset(f'firstgid="20" objectalignment="{align}"', tree, (24, 40))
        + tileset('firstgid="30"', '<tileoffset x="3" y="-5"/>' + SHEET)
    )
    body = f"""
        <imagelayer name="Sky"><image source="sheet.png"/></imagelayer>
        {layer("A", rows(range(17)))}
        {layer("Hidden", rows([1]), 'visible="0"')}
        <group name="G" opacity="0.5">{layer("B", rows([0, 0, 5]), 'opacity="0.8"')}</group>
        {layer("C", rows([0] * 9 + [2, 23, 31]))}
        <objectgroup name="O">
         <object id="1" gid="23" x="40" y="70" width="24" height="40"/>
         <object id="2" gid="{23 | H}" x="50" y="50" width="48" height="40" rotation="90"/>
         <object id="3" gid="31" x="90" y="40" width="32" height="32"/>
         <object id="4" gid="1" x="0" y="16" width="16" height="16" visible="0"/>
        </objectgroup>"""
    art = picture(tmp_path, body, tilesets, width=8, height=6, renderorder=order)
    subprocess.run(
        ["tmxrasterizer", "--no-smoothing", tmp_path / "level.tmx", tmp_path / "tiled.png"],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        check=True,
    )
    expected = np.array(Image.open(tmp_path / "tiled.png").convert("RGBA"), int)
    assert np.abs(art - expected).max() <= 4


@pytest.mark.parametrize("side", [1, 7, 24, 100, 383])
def test_a_reduced_picture_keeps_its_shape_and_color(side):
    dungeon = load_tiled(DUNGEON, walls="Walls")
    small, full = dungeon.picture(side), dungeon.picture(999)
    assert small.shape == (round(side * 2 / 3), side, 4) and small.dtype == np.uint8
    assert small[..., 3].min() == 255
    assert side < 24 or abs(small.mean() - full.mean()) < 3


def test_chests_can_be_left_out_and_drawn_apart():
    dungeon = load_tiled(DUNGEON, walls="Walls").replace(diagonal=True)
    pip, *chests = dungeon.objects
    bare = Image.fromarray(dungeon.picture(999, objects=False))
    assert not np.array_equal(bare, dungeon.picture(999))
    for chest in chests:
        x, y = chest.cell
        bare.alpha_composite(Image.fromarray(dungeon.sprite(chest)), (16 * x, 16 * y))
    assert np.array_equal(bare, dungeon.picture(999))
    assert dungeon.sprite(pip) is None


@pytest.mark.parametrize("keep", [None, 0, 200])
def test_a_missing_or_broken_image_costs_only_the_art(tmp_path, keep):
    for suffix in (".tmx", ".tsx"):
        shutil.copy(DUNGEON.with_suffix(suffix), tmp_path)
    if keep is not None:
        (tmp_path / "dungeon.png").write_bytes(DUNGEON.with_suffix(".png").read_bytes()[:keep])
    bare = load_tiled(tmp_path / "dungeon.tmx", walls="Walls")
    assert bare.grid == load_tiled(DUNGEON, walls="Walls").grid
    assert bare.picture(500) is None and bare.sprite(bare.objects[1]) is None
