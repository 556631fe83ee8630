"""The functions that lesson 09 prints, run on floors and levels that it does not show."""

import ast
import random
from itertools import product
from types import SimpleNamespace

import nbformat
import networkx as nx
import pytest
from refresh import LESSONS

from pathlab import Grid, find_path, verdict
from pathlab.stealth import LEVELS, Guard, Level, attempts


@pytest.fixture(scope="module")
def listings():
    names = {"SimpleNamespace": SimpleNamespace, "find_path": find_path}
    for cell in nbformat.read(LESSONS / "09_guards.ipynb", 4).cells:
        if cell.cell_type == "code":
            tree = ast.parse(cell.source)
            tree.body = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
            exec(compile(tree, "<lesson>", "exec"), names)
    return SimpleNamespace(**names)


def soonest(floor, start, goal, first):
    """The first tick at which the second robot can park for good, by flooding tick after tick."""
    first = first + first[-1:] * (len(floor) + 1)
    here = {start}
    for tick in range(len(first) - 1):
        if goal in here and goal not in first[tick:]:
            return tick
        steps = {(a, b) for a in here for b in (a, *floor[a])} - {(first[tick + 1], first[tick])}
        here = {b for _, b in steps} - {first[tick + 1]}
    return None


def test_the_robots_never_share_a_cell_or_swap_even_when_one_has_parked(listings):
    solved = gave_way = refused = 0
    for seed in range(400):
        rng = random.Random(seed)
        width, height = rng.randint(3, 7), rng.randint(2, 4)
        cells = list(product(range(width), range(height)))
        rocks = rng.sample(cells, len(cells) // 4)
        grid = Grid.from_walls([[(x, y) in rocks for x in range(width)] for y in range(height)])
        floor = nx.grid_2d_graph(width, height)
        floor.remove_nodes_from(rocks)
        starts, goals = rng.sample(sorted(floor), 2), rng.sample(sorted(floor), 2)
        if (first := find_path(grid, starts[0], goals[0]).path) is None:
            continue
        second = listings.give_way(grid, starts[1], goals[1], first)
        assert (second and len(second) - 1) == soonest(floor, starts[1], goals[1], first), seed
        if second is None:
            refused += 1
            continue
        assert (second[0], second[-1]) == (starts[1], goals[1])
        ticks = max(len(first), len(second)) + 1
        a, b = (path + path[-1:] * (ticks - len(path)) for path in (first, second))
        for t in range(1, ticks):
            assert b[t] == b[t - 1] or floor.has_edge(b[t - 1], b[t]), seed
            assert a[t] != b[t] and (a[t], b[t]) != (b[t - 1], a[t - 1]), seed
        solved += 1
        gave_way += len(second) - 1 > nx.shortest_path_length(floor, starts[1], goals[1])
    assert solved > 150 and gave_way > 30 and refused > 30


@pytest.mark.parametrize("name", LEVELS)
def test_keep_trying_makes_the_same_plans_as_attempts(listings, name):
    plans = [plan and [state[:2] for state in plan] for plan in listings.keep_trying(LEVELS[name])]
    assert plans == [attempt.path for attempt in attempts(LEVELS[name], "bfs")]


def test_keep_trying_does_not_give_up_on_a_big_level(listings):
    grid = Grid.from_text(("." * 30 + "\n") * 20).replace(start=(0, 0), goal=(29, 19))
    level = Level(grid, [Guard([(3, 10), (18, 10)], reach=1), Guard([(25, 2), (25, 6)], reach=1)])
    assert listings.plan(level, level.seen).status == "gave_up"
    assert listings.keep_trying(level)[-1][-1][:2] == grid.goal


def test_the_verdicts_catch_half_answers(listings):
    where = listings.where

    def no_swaps(a, b):
        return next((t for t in range(9) if where(a, t) == where(b, t)), None)

    def no_waits(level, state, unsafe):
        return [move for move in listings.moves(level, state, unsafe) if move[0][:2] != state[:2]]

    assert "pass through each other" in verdict("first crash", no_swaps).message
    assert "return the tick" in verdict("first crash", lambda *_: True).message
    assert "crashed yet at tick 0" in verdict("first crash", lambda *_: 0).message
    assert "leaves out" in verdict("safe moves", no_waits).message
    assert "not a list" in verdict("safe moves", lambda *_: None).message
    assert verdict("safe moves", listings.moves).passed
