import math

import numpy as np
import pytest

from pathlab import Grid, load_tiled
from pathlab.maps import DUNGEON
from pathlab.render.canvas import Canvas
from pathlab.render.ground import Ground
from pathlab.render.layout import Layout


@pytest.fixture(scope="module")
def dungeon():
    return load_tiled(DUNGEON, ground="Ground", walls="Walls")


def drawn(level, cell, density=1):
    layout = Layout(Ground.of(level), room=(24 * cell, 16 * cell))
    left, top, width, height = (side * density for side in layout.panes[0])
    return Canvas(layout, density).backdrop[top : top + height, left : left + width]


def changed_cells(before, after, cell):
    return {(x // cell, y // cell) for y, x in np.argwhere((before != after).any(2)).tolist()}


@pytest.mark.parametrize(("cell", "density"), [(16, 1), (32, 1), (16, 2), (24, 2)])
def test_a_whole_zoom_shows_the_very_pixels_of_the_art(dungeon, cell, density):
    zoom = cell * density // 16
    wanted = dungeon.picture(2048).repeat(zoom, 0).repeat(zoom, 1)
    assert np.array_equal(drawn(dungeon, cell, density), wanted)


def test_a_replaced_cell_shows_through_the_art(dungeon):
    blocked = dungeon.replace(cells={(9, 3): math.inf}).replace(start=(2, 3))
    assert changed_cells(drawn(dungeon, 32), drawn(blocked, 32), 32) == {(9, 3)}


def test_an_object_can_be_taken_out_of_the_picture(dungeon):
    chest = dungeon.objects[1]
    emptier = dungeon.without([chest])
    assert chest not in emptier.objects
    assert changed_cells(drawn(dungeon, 16), drawn(emptier, 16), 16) == {chest.cell}


def test_a_trimmed_grid_shows_the_top_left_of_the_art(dungeon):
    layout = Layout(Ground(Grid.from_costs(dungeon.grid.costs[:5, :7]), dungeon), room=(112, 80))
    left, top, _, _ = layout.panes[0]
    shown = Canvas(layout).backdrop[top : top + 80, left : left + 112]
    assert np.array_equal(shown, dungeon.picture(2048)[:80, :112])
