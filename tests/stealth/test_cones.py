import math
from itertools import pairwise, product

import numpy as np
import pytest
from matplotlib.path import Path
from stealth_answers import CASES, WAYS, in_view, open_cells, touches

from pathlab import Grid
from pathlab.stealth import Guard, Level

each_level = pytest.mark.parametrize("level", CASES.values(), ids=CASES)
FIELD = Grid.from_walls(np.zeros((15, 15)))


def lookouts(level):
    for number, guard in enumerate(level.guards):
        for tick in range(guard.period):
            yield guard, level.guards_at(tick)[number]


def all_cells(grid):
    """The map and a ring of cells around it."""
    return list(product(range(-1, grid.width + 1), range(-1, grid.height + 1)))


@each_level
def test_the_drawn_polygon_catches_even_when_nudged(level):
    cells = all_cells(level.grid)
    for (_, lookout), nudge in product(lookouts(level), [(0, 0), *WAYS]):
        inside = Path(lookout.cone).contains_points(np.add(cells, np.multiply(nudge, 1e-5)))
        drawn = {cell for cell, hit in zip(cells, inside, strict=True) if hit}
        assert drawn | {lookout.cell} == lookout.cells


@each_level
def test_a_guard_catches_exactly_what_it_has_a_clear_line_to(level):
    cells = open_cells(level.grid)
    rocks = set(all_cells(level.grid)) - cells
    for guard, lookout in lookouts(level):
        assert lookout.cells == {cell for cell in cells if in_view(guard, lookout, cell, rocks)}


@each_level
def test_no_part_of_a_cone_is_in_or_behind_rock(level):
    rocks = set(all_cells(level.grid)) - open_cells(level.grid)
    for guard, lookout in lookouts(level):
        near = [rock for rock in rocks if math.dist(rock, lookout.cell) < guard.reach + 2]
        edges = [*pairwise(lookout.cone), *((lookout.cell, point) for point in lookout.cone)]
        assert not any(touches(*edge, rock, 0.5 - 1e-9) for edge, rock in product(edges, near))


@each_level
def test_nobody_swaps_places_with_a_guard_unseen(level):
    for tick in range(level.period):
        now, then = level.guards_at(tick), level.guards_at(tick + 1)
        assert level.seen(tick) == set().union(*(lookout.cells for lookout in now))
        for before, after in zip(now, then, strict=True):
            assert before.facing in WAYS
            assert after.cell == tuple(np.add(before.cell, before.facing))
            assert after.cell in before.cells


def test_a_diagonal_wall_has_no_seams():
    grid = Grid.from_walls(np.eye(7)[::-1])
    level = Level(grid, [Guard([(0, 0), (4, 0), (1, 0), (1, 4)], reach=20, angle=360)])
    for _, lookout in lookouts(level):
        assert max(x + y for x, y in lookout.cone) <= 6 + 1e-9
    assert (2, 3) in level.seen(0)


@pytest.mark.parametrize("angle", [0, 1, 70, 90, 180, 359, 359.999, 360])
@pytest.mark.parametrize("reach", [0, 0.5, 1, 4, 5, math.inf])
def test_cones_on_open_ground_are_symmetric_and_hold_the_cell_ahead(reach, angle):
    shapes = set()
    for dx, dy in WAYS:
        level = Level(FIELD, [Guard([(7, 7), (7 + dx, 7 + dy)], reach=reach, angle=angle)])
        cone = level.guards_at(0)[0].cone
        assert Path(cone).contains_point((7 + dx, 7 + dy))
        turned = np.subtract(cone, 7) @ [[dx, -dy], [dy, dx]]
        for points in (turned, turned * (1, -1)):
            shapes.add(frozenset(map(tuple, points.round(6))))
    assert len(shapes) == 1


def test_a_cone_on_open_ground_is_a_smooth_sector():
    x, y = np.transpose(Level(FIELD, [Guard([(7, 7), (8, 7)])]).guards_at(0)[0].cone)
    area = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
    assert area == pytest.approx(math.pi * 4**2 * 70 / 360, rel=1e-3)
