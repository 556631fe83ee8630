import copy
import math
import pickle

import numpy as np
import pytest

from pathlab import Grid, find_path


def test_x_is_across_and_arrays_are_y_first():
    grid = Grid.from_text("S.~\n=:G")
    assert (grid.width, grid.height, grid.start, grid.goal) == (3, 2, (0, 0), (2, 1))
    assert grid.costs.tolist() == [[1, 1, 3], [0.5, 2, 1]]
    assert (2, 1) in grid and (1, 2) not in grid and (-1, 0) not in grid


def test_neighbors_come_in_a_fixed_order_as_plain_ints():
    grid = Grid.from_costs(np.arange(1, 10).reshape(3, 3), diagonal=True)
    order = [(1, 0), (1, 2), (0, 1), (2, 1), (0, 0), (2, 0), (0, 2), (2, 2)]
    prices = [2, 8, 4, 6, *(cost * math.sqrt(2) for cost in (1, 3, 7, 9))]
    assert grid.neighbors([1, 1]) == order
    assert repr(grid.moves(np.array([1, 1]))) == repr(
        [(cell, float(price)) for cell, price in zip(order, prices, strict=True)]
    )
    assert grid.replace(diagonal=False).neighbors((1, 1)) == order[:4]


def test_the_estimate_allows_for_roads_and_diagonals():
    grid = Grid.from_text("S...\n.=.G")
    assert grid.estimate(grid.start, grid.goal) == 2
    assert grid.replace(diagonal=True).estimate((3, 1), (0, 0)) == pytest.approx(1 + 0.5**0.5)


@pytest.mark.parametrize("method", [Grid.neighbors, Grid.moves])
@pytest.mark.parametrize(
    "cell", [(2, 0), (0, -1), None, 3, "ab", (0.5, 0), (0, 0, 0), ((0, 0), 1.0), {0, 1}]
)
def test_a_wrong_cell_gets_a_sentence(method, cell):
    with pytest.raises(ValueError, match=r"is off the map|pair of whole numbers"):
        method(Grid.from_text("SG"), cell)


@pytest.mark.parametrize("cost", [0, -2, math.nan, -math.inf, 1e308, None, "2", [1], 1j])
def test_a_bad_cost_names_its_cell(cost):
    with pytest.raises(ValueError, match=r"cell \(2, 1\)"):
        Grid.from_costs([[1, 1, 1], [1, 1, cost]])
    with pytest.raises(ValueError, match=r"cell \(2, 1\)"):
        Grid.from_text("...\n...").replace(cells={(2, 1): cost})


@pytest.mark.parametrize("wall", [2, -1, 0.5, math.nan, math.inf, "1", None])
def test_a_bad_wall_names_its_cell(wall):
    with pytest.raises(ValueError, match=r"cell \(1, 0\)"):
        Grid.from_walls([[0, wall]])


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([], {}, "empty"),
        ([[]], {}, "empty"),
        ([1, 1], {}, "list of rows"),
        (None, {}, "list of rows"),
        (["S.", ".G"], {}, "from_text"),
        ([[1, 1], [1]], {}, "row 1 is 1 wide"),
        (np.broadcast_to(1, (10**5, 10**5)), {}, "limit is 1 × 1 to 4096"),
        ([[1]], {"start": (1, 0)}, "start .* off the map"),
        ([[1]], {"corners": "cut"}, "'avoid', 'clip' or 'squeeze'"),
        ([[1]], {"diagonal": "no"}, "True or False"),
    ],
)
def test_bad_rows_and_rules(rows, options, message):
    with pytest.raises(ValueError, match=message):
        Grid.from_costs(rows, **options)


def test_walls():
    assert Grid.from_walls([[True, 0], [False, 1]], goal=[0, 1]).to_text() == "#.\nG#"


def test_a_grid_cannot_be_changed():
    rows = np.ones((2, 2))
    grid = Grid.from_costs(rows)
    rows[0, 0] = 5
    assert grid.costs[0, 0] == 1
    with pytest.raises(ValueError, match="read-only"):
        grid.costs[0, 0] = 5
    with pytest.raises(AttributeError):
        grid.start = (0, 0)


def test_replace_changes_only_what_it_is_told_to():
    grid = Grid.from_text("S.G", diagonal=True, corners="clip")
    changed = grid.replace(goal=None, cells={(1, 0): math.inf})
    assert changed == Grid.from_text("S#.", diagonal=True, corners="clip")
    assert grid.to_text() == "S.G"
    assert grid.replace(start=(1, 0)).numbered is grid.numbered


def test_grids_are_values():
    grid = Grid.from_text("S~\n.G", diagonal=True)
    result = find_path(grid)
    for twin in pickle.loads(pickle.dumps(grid)), copy.deepcopy(grid), grid.replace(cells={}):
        assert twin == grid and hash(twin) == hash(grid) and find_path(twin) == result
        assert not twin.costs.flags.writeable
    changes = [{"start": None}, {"diagonal": False}, {"corners": "clip"}, {"cells": {(1, 0): 2}}]
    assert all(grid.replace(**change) != grid for change in changes)
