"""Other people's files, with their published answers. They are not part of the repository."""

from pathlib import Path

import numpy as np
import pytest

from pathlab import find_path, load_map, load_tiled

DATA = Path(__file__).parents[3] / "shared" / "data"
SAMPLES = DATA / "tiled" / "pytiled_parser"
pytestmark = pytest.mark.skipif(not DATA.exists(), reason="the outside maps are absent")


@pytest.mark.parametrize("path", sorted(DATA.glob("movingai/*.map")), ids=lambda path: path.stem)
def test_published_lengths(path):
    grid = load_map(path)
    _, *lines = Path(f"{path}.scen").read_text().strip().splitlines()
    short = sorted((line.split()[-5:] for line in lines), key=lambda row: float(row[-1]))[:300]
    for *ends, length in short[::30]:
        x, y, goal_x, goal_y = map(int, ends)
        cost = find_path(grid, (x, y), (goal_x, goal_y)).cost
        assert cost == pytest.approx(float(length), abs=0.006)


@pytest.mark.parametrize("suffix", ["tmx", "json"])
def test_a_game_dungeon(suffix):
    path = DATA / "tiled" / "ourcade" / f"dungeon-01.{suffix}"
    walled = load_tiled(path, ground="Ground", walls="Walls")
    solid = load_tiled(path, ground="Ground", solid="collides")
    reached = [find_path(level.grid, (8, 8), is_done=lambda _: False) for level in (walled, solid)]
    assert [result.expanded for result in reached] == [533, 588]
    chests = [item.cell for item in walled.objects if item.layer == "Chests"]
    moves = {cell: find_path(walled.grid, (8, 8), cell).cost for cell in chests}
    assert moves == {(11, 2): 9, (38, 5): 33, (6, 18): 26}
    assert walled.picture(500) is None


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("[bi]*/map.*")))
def test_encodings(path):
    assert np.isfinite(load_tiled(path, ground="Tile Layer 1").grid.costs).sum() == 48


def test_hexagons_are_refused():
    with pytest.raises(ValueError, match="is hexagonal"):
        load_tiled(SAMPLES / "hexagonal" / "map.json", ground="Tile Layer 1")
