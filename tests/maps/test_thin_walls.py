"""Walls too thin to cover a cell's center, against exact geometry and through every search."""

import math
import pickle
import random
from collections import deque
from fractions import Fraction
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from tiled_samples import drawn, objects, tmx

from pathlab import Grid, Playground, PointAndClick, Stepper, distance_field, find_path, load_tiled
from pathlab.render.canvas import Canvas
from pathlab.render.ground import Ground
from pathlab.render.layout import Layout
from pathlab.search.clicks import in_reach, plan_walk
from pathlab.stealth import Guard, Level, attempts
from pathlab.timelines import brush
from pathlab.worlds.routes import illegal_move

RULES = [(False, "avoid"), (True, "avoid"), (True, "clip"), (True, "squeeze")]
WALL = '<object x="22" y="0" width="4" height="24"/>'
FENCE = '<object x="22" y="0" width="4" height="16"/>'  # with a doorway in the bottom row


def walled(folder, shapes, width=5, height=3, more="", **rules):
    path = tmx(
        folder, objects(shapes) + more, width=width, height=height, tilewidth=8, tileheight=8
    )
    return load_tiled(path, walls="Things", **rules)


def outlined(kind, points):
    return f'<object><{kind} points="{" ".join(f"{x},{y}" for x, y in points)}"/></object>'


def all_moves(grid):
    cells = [(x, y) for y, x in np.argwhere(np.isfinite(grid.costs)).tolist()]
    return {(cell, other) for cell in cells for other in grid.neighbors(cell)}


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def on_side(p, a, b):
    return turn(a, b, p) == 0 and min(a, b) <= p <= max(a, b)


def touches(p, q, a, b):
    across = turn(p, q, a) * turn(p, q, b) < 0 and turn(a, b, p) * turn(a, b, q) < 0
    return across or on_side(p, a, b) or on_side(q, a, b) or on_side(a, p, q) or on_side(b, p, q)


def enters(p, q, sides):
    """Cut the move wherever it meets a side, and ask of each piece if its middle is inside."""
    cuts = {0, 1}
    for a, b in sides:
        if gap := turn(a, b, p) - turn(a, b, q):
            cuts.add(min(1, max(0, Fraction(turn(a, b, p), gap))))
    for share in (Fraction(s + t, 2) for s, t in pairwise(sorted(cuts))):
        x, _ = point = p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1])
        above = [
            (a, b) for a, b in map(sorted, sides) if a[0] <= x < b[0] and turn(a, b, point) > 0
        ]
        if len(above) % 2 and not any(on_side(point, a, b) for a, b in sides):
            return True
    return False


@pytest.mark.parametrize("snap", [1, 4])  # at 4, corners fall on cells' centers, edges and corners
@pytest.mark.parametrize("kind", ["polygon", "polyline"])
def test_no_legal_move_crosses_a_wall_and_no_clear_one_is_lost(tmp_path, kind, snap):
    rng, barred = random.Random(kind + str(snap)), 0
    for _ in range(60):
        points = [
            tuple(rng.randrange(-8, 48, snap) for _ in "xy") for _ in range(rng.randint(3, 5))
        ]
        sides = list(pairwise(points + points[:1] * (kind == "polygon")))
        grid = walled(tmp_path, outlined(kind, points), 5, 5, diagonal=True, corners="squeeze").grid
        legal = all_moves(grid)
        for move in all_moves(Grid.from_costs(grid.costs, diagonal=True, corners="squeeze")):
            p, q = ((8 * x + 4, 8 * y + 4) for x, y in move)
            touching = any(touches(p, q, a, b) for a, b in sides)
            if move not in legal:
                barred += 1
                assert touching, (points, move)
            elif touching:
                assert kind == "polygon" and not enters(p, q, sides), (points, move)
    assert barred > 200


@pytest.mark.parametrize(("diagonal", "corners"), RULES)
@pytest.mark.parametrize(
    "wall",
    [
        WALL,
        '<object x="24" y="0" height="24"/>',
        '<object x="22" y="24" width="24" height="3" rotation="-90"/>',
        '<object x="22" y="-9" width="4" height="42"><ellipse/></object>',
        '<object gid="1" x="22" y="24" width="4" height="24"/>',
        outlined("polyline", [(16, 0), (16, 8)])
        + outlined("polyline", [(16, 8), (24, 8), (24, 24)]),
    ],
)
def test_a_thin_wall_leaves_its_cells_open_and_no_route(tmp_path, wall, diagonal, corners):
    grid = walled(tmp_path, wall, diagonal=diagonal, corners=corners).grid
    assert np.isfinite(grid.costs).all()
    assert find_path(grid, (0, 1), (4, 1)).status == "unreachable"


@pytest.mark.parametrize(("diagonal", "corners"), RULES)
def test_a_box_on_whole_cells_is_plain_rock(tmp_path, diagonal, corners):
    boxes = '<object x="8" y="8" width="8" height="8"/><object x="16" width="16" height="8"/>'
    grid = walled(tmp_path, boxes, diagonal=diagonal, corners=corners).grid
    assert grid == Grid.from_text("..##.\n.#...\n.....", diagonal=diagonal, corners=corners)


def test_bars_that_take_no_move_away_cost_nothing(tmp_path):
    level = walled(tmp_path, '<object x="7" y="7" width="10" height="10"/>', diagonal=True)
    assert drawn(level) == "...../.#.../....."
    assert find_path(level.grid, (0, 1), (4, 1), algorithm="jump").path
    assert (1, 0) not in level.grid.replace(corners="clip").neighbors((0, 1))


@pytest.mark.parametrize(("diagonal", "corners"), RULES)
def test_searches_and_fields_agree_with_networkx(tmp_path, diagonal, corners):
    rng = random.Random(corners)
    for _ in range(8):
        ends = [[(rng.randrange(64), rng.randrange(64)) for _ in "ab"] for _ in range(3)]
        grid = walled(tmp_path, "".join(outlined("polyline", line) for line in ends), 8, 8).grid
        cells = {(rng.randrange(8), rng.randrange(8)): rng.choice([3, math.inf]) for _ in range(12)}
        grid = grid.replace(cells=cells, diagonal=diagonal, corners=corners)
        moves = all_moves(grid)
        assert moves == {(b, a) for a, b in moves}
        graph = nx.DiGraph()
        graph.add_weighted_edges_from(
            (a, b, grid.costs[b[::-1]] * math.dist(a, b)) for a, b in moves
        )
        start = rng.choice(sorted(graph))
        best, out = (
            nx.shortest_path_length(graph, start, weight="weight"),
            distance_field(grid, start),
        )
        for goal in rng.sample(sorted(graph), 8):
            cost = pytest.approx(best.get(goal, math.inf))
            assert out.costs[goal[::-1]] == cost
            assert distance_field(grid, goal=goal).costs[start[::-1]] == cost
            for name in "bfs", "dfs", "greedy_best_first", "dijkstra", "astar":
                result = find_path(grid, start, goal, algorithm=name)
                assert bool(result.path) == (goal in best)
                assert moves.issuperset(pairwise(result.path or []))
            assert goal not in best or result.cost == cost


def test_what_cannot_obey_a_bar_says_so(tmp_path):
    grid = walled(tmp_path, FENCE).grid
    with pytest.raises(ValueError, match="thin walls"):
        find_path(grid.replace(diagonal=True), (0, 0), (4, 0), algorithm="jump")
    with pytest.raises(ValueError, match=r"thin wall between \(2, 0\) and \(3, 0\)"):
        grid.to_text()
    with pytest.raises(ValueError, match="thin wall"):
        Level(grid.replace(start=(0, 2), goal=(4, 2)), [Guard([(0, 0), (4, 0)])])
    assert illegal_move(grid, [(1, 0), (2, 0), (3, 0)]) == ((2, 0), (3, 0))


def test_copies_keep_the_bars(tmp_path):
    grid = walled(tmp_path, FENCE).grid
    rock, turned = grid.replace(cells={(2, 0): math.inf}), grid.replace(diagonal=True)
    for copy in (
        pickle.loads(pickle.dumps(grid)),
        rock.replace(cells={(2, 0): 1}),
        turned.replace(diagonal=False),
        brush.apply(brush.apply(grid, "rock", [(2, 0), (3, 1)]), "grass", [(2, 0), (3, 1)]),
    ):
        assert (copy, hash(copy), all_moves(copy)) == (grid, hash(grid), all_moves(grid))
    assert grid != Grid.from_costs(grid.costs)


def breadth_first(grid, start, goal):
    frontier, routes = deque([start]), {start: [start]}
    while frontier:
        current = frontier.popleft()
        if current == goal:
            return routes[goal]
        for neighbor in grid.neighbors(current):
            if neighbor not in routes:
                routes[neighbor] = [*routes[current], neighbor]
                frontier.append(neighbor)


@pytest.mark.parametrize("algorithm", ["astar", breadth_first])
def test_widgets_go_round_by_the_doorway(tmp_path, algorithm):
    level = walled(tmp_path, FENCE).replace(start=(2, 0), goal=(3, 0))
    assert "5 moves" in repr(Stepper(level, algorithm))
    assert "5 moves" in Playground(level, algorithm).caption


def test_a_guard_level_goes_round_too(tmp_path):
    grid = walled(tmp_path, FENCE).grid.replace(start=(2, 0), goal=(3, 0))
    level = Level(grid, [Guard([(0, 0), (0, 1)], reach=1, angle=0)])
    assert len(list(attempts(level))[-1].path) == 6


def test_a_plan_may_not_cross_and_a_chest_is_not_taken_across(tmp_path):
    chest = objects('<object type="chest" x="28" y="4"/>', name="Loot")
    level = walled(tmp_path, FENCE, more=chest).replace(start=(2, 0))
    assert "To the chest at (3, 0): 4 moves" in PointAndClick(level).caption
    assert [in_reach(level.grid, cell, (3, 0)) for cell in [(2, 0), (2, 1), (4, 1)]] == [0, 0, 1]
    direct = PointAndClick(level, lambda level, position, click: [(36, 12)])
    assert "through the thin wall between tiles (2, 0) and (3, 0)" in direct.caption
    assert plan_walk(walled(tmp_path, WALL), (4, 4), (36, 4))[-1] == (20, 4)


def test_an_object_that_is_taken_away_takes_its_wall_with_it(tmp_path):
    boxes = '<object width="16" height="8"/><object width="8" height="16"/>'
    level = walled(tmp_path, WALL + boxes).replace(cells={(4, 0): 3})
    assert drawn(level.without(level.objects[:2])) == "#...~/#..../....."
    assert level.without(level.objects[1:]).grid == walled(tmp_path, WALL).grid.replace(
        cells={(4, 0): 3}
    )


def test_pip_starts_in_the_largest_room(tmp_path):
    walls = "".join(outlined("polyline", [(x, 0), (x, 8)]) for x in (16, 24, 32))
    assert walled(tmp_path, walls, 7, 1).with_start().grid.start == (5, 0)


def test_a_picture_shows_a_bar_where_it_is(tmp_path):
    def pixels(grid):
        layout = Layout(Ground(grid), room=(200, 120))
        left, top, width, height = layout.panes[0]
        return Canvas(layout).backdrop[top : top + height, left : left + width]

    grid = walled(tmp_path, FENCE).grid
    ys, xs = (pixels(grid) != pixels(Grid.from_costs(grid.costs))).any(axis=2).nonzero()
    assert np.allclose([xs.min(), xs.max(), ys.min(), ys.max()], [120, 120, 0, 80], atol=6)
    assert pixels(grid)[5:75, 120, :3].max() < 70
