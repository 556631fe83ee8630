import os
import random
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageFile
from tiled_samples import D, H, V, chunked, layer, tileset, tmx

from pathlab import load_tiled
from pathlab.maps import DUNGEON

ROWS = [[1, 2, 3], [4, 5, 6]]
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
    with pytest.warns(UserWarning, match=r"dungeon\.png is not drawn") as said:
        assert bare.picture(500) is None and bare.sprite(bare.objects[1]) is None
    assert len(said) == 1
    shutil.copy(DUNGEON.with_suffix(".png"), tmp_path)
    assert bare.picture(500) is not None


@pytest.mark.parametrize("folder", ["../art/", "C:\\Users\\me\\", "/nowhere/"])
def test_files_are_also_found_beside_the_map(tmp_path, sheet, folder):
    (tmp_path / "cave.tsx").write_text(tileset("", SHEET.replace("sheet", folder + "sheet")))
    moved = picture(
        tmp_path, layer("A", ROWS), f'<tileset firstgid="1" source="{folder}cave.tsx"/>'
    )
    assert np.array_equal(moved, picture(tmp_path, layer("A", ROWS)))


def test_one_file_beside_the_map_does_not_pass_for_two_tilesets(tmp_path):
    (tmp_path / "cave.tsx").write_text(tileset(""))
    both = '<tileset firstgid="1" source="a/cave.tsx"/><tileset firstgid="9" source="b/cave.tsx"/>'
    with pytest.raises(FileNotFoundError, match=r"cave\.tsx"):
        picture(tmp_path, layer("A", ROWS), both)


@pytest.mark.parametrize("stale", [17, 21, 2**28 - 1])
def test_a_stale_tile_leaves_a_gap_in_the_art(tmp_path, sheet, stale):
    tree = '<tile id="0"><image source="tree.png"/></tile>'
    tilesets = tileset(body=SHEET) + tileset('firstgid="20"', tree)
    with pytest.warns(UserWarning, match="not in tileset 'cave'"):
        art = picture(tmp_path, layer("A", [[1, stale, 2], [20, 3, 4]]), tilesets)
    assert np.array_equal(art, picture(tmp_path, layer("A", [[1, 0, 2], [20, 3, 4]]), tilesets))


def test_an_image_past_the_limit_is_not_decoded(tmp_path, monkeypatch):
    Image.new("1", (8193, 8192)).save(tmp_path / "sheet.png")
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("decoded"))
    with pytest.warns(UserWarning, match="8192 × 8192"):
        assert picture(tmp_path, layer("A", ROWS)) is None


def test_an_embedded_image_is_said_not_to_be_drawn(tmp_path):
    embedded = (
        '<image format="png" width="16" height="16"><data encoding="base64">AA</data></image>'
    )
    with pytest.warns(UserWarning, match="embedded"):
        assert picture(tmp_path, layer("A", ROWS), tileset(body=embedded)) is None


@pytest.mark.parametrize(("color", "rgba"), [("#102030", 255), ("#80102030", 128)])
def test_the_background_color_lies_under_the_tiles(tmp_path, sheet, color, rgba):
    art = picture(tmp_path, layer("A", [[1, 0, 0], [0, 0, 0]]), backgroundcolor=color)
    assert (art[16:] == (16, 32, 48, rgba)).all() and (art[0, :16, :3] == sheet[0, :16]).all()


def test_a_tile_offset_may_give_one_axis(tmp_path, sheet):
    plain = picture(tmp_path, layer("A", ROWS))
    art = picture(tmp_path, layer("A", ROWS), tileset(body='<tileoffset y="4"/>' + SHEET))
    assert np.array_equal(art[4:], plain[:-4]) and not art[:4].any()
