import math
import random
import subprocess
import sys
from collections import Counter
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest
from search_answers import RULES, best_costs, drawn, graph_of, price, random_grids, same

from pathlab import Grid, find_path, search_steps
from pathlab.search.strategies import STRATEGIES

PLAIN = ["bfs", "dfs", "dijkstra", "greedy_best_first", "astar"]
SMALL_WORLD = drawn("...../..S#./..#../#..../...G#")
DIAGONAL = {"diagonal": True}
ROOT_2 = math.sqrt(2)


def world_of(edges, **extras):
    return SimpleNamespace(moves=lambda state: edges.get(state, {}).items(), **extras)


@pytest.mark.parametrize("algorithm", ["dijkstra", "astar"])
@pytest.mark.parametrize(
    ("picture", "rules", "ends", "status", "cost"),
    [
        (".#./.#./...", {}, [(0, 0), (2, 0)], "found", 6),
        (".#./.#./...", {}, [(0, 0), (0, 2)], "found", 2),
        ("../..", {}, [(1, 1), (1, 1)], "found", 0),
        ("#../..G", {}, [(0, 0)], "blocked", None),
        ("S.#", {}, [None, (2, 0)], "blocked", None),
        ("#.", {}, [(0, 0), (0, 0)], "blocked", None),
        ("##", {}, [(0, 0), (1, 0)], "blocked", None),
        ("S#G/...", {}, [], "found", 4),
        ("S.==/=..G", {}, [], "found", 3),
        ("S#/.G", DIAGONAL, [], "found", 2),
        ("S#/.G", DIAGONAL | {"corners": "clip"}, [], "found", ROOT_2),
        ("S#/#G", DIAGONAL | {"corners": "clip"}, [], "unreachable", None),
        ("S#/#G", DIAGONAL | {"corners": "squeeze"}, [], "found", ROOT_2),
        ("S...../..#.../.....G", DIAGONAL, [], "found", 3 + 2 * ROOT_2),
        ("S../.../..G", {}, [], "found", 4),
        (".#S/G#.", DIAGONAL, [], "unreachable", None),  # no wrapping round the edge
        # The smallest grids on which the usual mistakes pay too much.
        (".S./.../.G.", {}, [], "found", 2),
        ("S../..G", {}, [], "found", 3),
        ("S~~G/....", {}, [], "found", 5),
        ("S~G/.~./...", {}, [], "found", 4),
        ("S~../...G", {}, [], "found", 4),
        ("S.G/.=.", DIAGONAL, [], "found", 2),
        ("S...G/=====", {}, [], "found", 3.5),
        ("S~./.~G", DIAGONAL, [], "found", 3 + ROOT_2),
    ],
)
def test_known_pitfalls_twice_on_one_grid(picture, rules, ends, status, cost, algorithm):
    grid = drawn(picture, **rules)
    result = find_path(grid, *ends, algorithm=algorithm)
    assert (result.status, result.cost) == (status, pytest.approx(cost))
    assert (result.path is None) == (cost is None)
    assert find_path(grid, *ends, algorithm=algorithm) == result
    assert grid == drawn(picture, **rules)


def test_the_small_worlds_route_and_rings():
    route = [(2, 1), (1, 1), (1, 2), (1, 3), (1, 4), (2, 4), (3, 4)]
    assert find_path(SMALL_WORLD, algorithm="bfs").path == route
    *_, last = search_steps(SMALL_WORLD, algorithm="bfs", is_done=lambda cell: False)
    assert list(Counter(last.cost_so_far.values()).values()) == [1, 2, 4, 4, 3, 4, 3]


def test_mud_fools_breadth_first_search():
    grid = drawn("S~~~G/.....")
    assert [find_path(grid, algorithm=name).cost for name in ("bfs", "dijkstra")] == [10, 6]


@pytest.mark.parametrize(
    ("grid", "heuristic", "cost"),
    [
        (drawn("S~../...G"), lambda a, b: math.dist(a, b) ** 2, 6),
        (drawn("S.==/=..G"), lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1]), 3.5),
        (
            drawn("S...../..#.../.....G", diagonal=True),
            lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1]),
            5 + ROOT_2,
        ),
    ],
)
def test_an_estimate_that_overshoots_pays_more(grid, heuristic, cost):
    assert same(find_path(grid, heuristic=heuristic).cost, cost)


@pytest.mark.parametrize("algorithm", STRATEGIES)
def test_already_there(algorithm):
    result = find_path(drawn("../..", diagonal=True), [1, 0], np.array([1, 0]), algorithm=algorithm)
    assert (result.path, result.cost, result.expanded) == ([(1, 0)], 0, 1)
    assert type(result.path[0][0]) is int


@pytest.mark.parametrize("rules", RULES)
def test_every_algorithm_against_networkx(rules):
    for grid in random_grids(150, *rules):
        graph = graph_of(grid)
        best = best_costs(graph, grid.start)
        for algorithm in PLAIN:
            result = find_path(grid, algorithm=algorithm)
            if grid.goal not in best:
                assert (result.status, result.expanded) == ("unreachable", len(best))
                least = min(grid.estimate(cell, grid.goal) for cell in best)
                assert grid.estimate(result.closest[-1], grid.goal) == least
                assert result.closest[0] == grid.start and nx.is_path(graph, result.closest)
                continue
            assert (result.path[0], result.path[-1]) == (grid.start, grid.goal)
            assert same(result.cost, price(graph, result.path))
            if algorithm in ("dijkstra", "astar"):
                assert same(result.cost, best[grid.goal])
            if algorithm == "bfs":
                assert len(result.path) - 1 == nx.shortest_path_length(graph, grid.start, grid.goal)


@pytest.mark.parametrize(("algorithm", "end"), [("bfs", 0), ("dfs", -1)])
def test_queue_and_stack_follow_the_lessons_listing(algorithm, end):
    for grid in random_grids(60, True):
        frontier, came_from = [grid.start], {grid.start: None}
        for step in search_steps(grid, algorithm=algorithm):
            current = frontier.pop(end)
            for neighbor in grid.neighbors(current) if current != grid.goal else []:
                if neighbor not in came_from:
                    came_from[neighbor] = current
                    frontier.append(neighbor)
            assert (step.current, step.came_from) == (current, came_from)
            assert step.frontier == (frontier[::-1] if end else frontier)
        assert current == grid.goal or not frontier


@pytest.mark.parametrize("algorithm", PLAIN)
def test_steps_tell_the_same_story_as_the_result(algorithm):
    for grid in random_grids(40, True):
        frontier, count = [grid.start], 0
        for step in search_steps(grid, algorithm=algorithm):
            assert step.current == frontier[0]
            frontier, count = step.frontier, count + 1
            assert len(set(frontier)) == len(frontier)
        assert count == find_path(grid, algorithm=algorithm).expanded


@pytest.mark.parametrize("scale", [1e-200, 1e-10, 0.1, 1, 3, 1e12, 1e200])
def test_costs_may_be_on_any_scale(scale):
    for width, height, diagonal in (30, 20, True), (20, 30, False), (300, 170, True):
        grid = Grid.from_costs(np.full((height, width), scale), diagonal=diagonal)
        result = find_path(grid, (0, 0), (width - 1, height - 1))
        assert result.expanded <= len(result.path) + 5
    for grid in random_grids(40, True):
        scaled = Grid.from_costs(grid.costs * scale, diagonal=True)
        best = best_costs(graph_of(grid), grid.start).get(grid.goal)
        assert best is None or same(find_path(scaled, grid.start, grid.goal).cost, best * scale)


def test_a_very_dear_cell_does_not_hide_small_differences():
    for grid in random_grids(60, False, costs=(1, 2, 3, 1e9)):
        assert find_path(grid).cost == best_costs(graph_of(grid), grid.start).get(grid.goal)


def test_estimates_that_are_low_but_uneven_or_far_too_high():
    chance = random.Random(0)
    for grid in random_grids(200, True):
        graph = graph_of(grid)
        left = best_costs(graph.reverse(), grid.goal)
        if grid.start in left:
            low = {cell: cost * chance.choice([0, 1]) for cell, cost in left.items()}
            assert same(find_path(grid, heuristic=lambda c, _, h=low: h[c]).cost, left[grid.start])
            high = {cell: 20 * chance.random() for cell in left}
            result = find_path(grid, heuristic=lambda c, _, h=high: h[c])
            assert same(result.cost, price(graph, result.path))


def test_is_done_does_not_aim_at_the_grids_goal():
    grid = drawn("..S....G")
    assert find_path(grid, is_done=lambda cell: cell[0] in (0, 5)).path[-1] == (0, 0)


def test_a_budget_counts_expansions():
    grid = drawn("S...G")
    assert find_path(grid, max_expansions=5).status == "found"
    short = find_path(grid, max_expansions=2)
    assert (short.status, short.expanded, short.closest) == ("gave_up", 2, [(0, 0), (1, 0)])
    assert find_path(grid, max_expansions=0).closest == [(0, 0)]
    assert find_path(drawn("S.#G"), max_expansions=2).status == "unreachable"
    assert len(list(search_steps(grid, max_expansions=3))) == 3
    assert list(search_steps(drawn("S#"), goal=(1, 0))) == []


def test_counts_may_be_small_numpy_ints():
    grid = drawn("G" + "." * 300 + "S")
    assert find_path(grid, within=np.uint8(2)) == find_path(grid, within=2)
    assert find_path(grid, max_expansions=np.uint8(200)).expanded == 200


def test_a_budget_is_exact_on_a_big_grid():
    grid = Grid.from_costs(np.ones((40, 50)), start=(0, 0), goal=(49, 39))
    for budget in range(1, 30):
        assert find_path(grid, max_expansions=budget).expanded == budget
        assert find_path(grid, goal=(budget, 0)).cost == budget


def test_only_a_world_of_unknown_size_gives_up_unasked(monkeypatch):
    monkeypatch.setattr("pathlab.search.query.GIVE_UP_AFTER", 20)
    line = {n: {n + 1: 1} for n in range(50)}
    assert find_path(world_of(line), 0, 50).status == "gave_up"
    assert find_path(world_of(line, size=51), 0, 50).cost == 50
    assert find_path(drawn("S" + "." * 49 + "G")).cost == 50
    puzzle = world_of(line, size=3, blocks={1}, locate=None, numbered=True)
    assert find_path(puzzle, 0, 50).status == "gave_up"


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "dijkstra", "astar"])
def test_states_need_only_be_hashable(algorithm):
    odd = object()
    world = world_of({0: {odd: 1, "b": 1, None: 1, 1j: math.inf}, None: {(): 2}})
    assert find_path(world, 0, (), algorithm=algorithm).path == [0, None, ()]
    assert find_path(world, 0, is_done=lambda state: state is odd, algorithm=algorithm).cost == 1
    assert find_path(world, 0, 1j, algorithm=algorithm).status == "unreachable"


def test_a_subclass_of_grid_keeps_its_own_moves():
    class Portal(Grid):
        def moves(self, cell):
            return [*super().moves(cell), ((2, 0), 7)]

    assert find_path(Portal.from_text("S#G")).cost == 7


@pytest.mark.parametrize("search", [find_path, search_steps])
@pytest.mark.parametrize(
    ("world", "options", "message"),
    [
        (drawn("S./.."), {"goal": (0, 2)}, r"goal \(0, 2\) is off the map"),
        (drawn("S./.."), {"goal": (2, 0), "within": 1}, "off the map"),
        (SMALL_WORLD, {"start": (-1, 0)}, r"start \(-1, 0\) is off the map"),
        (SMALL_WORLD, {"start": (0.5, 0)}, "whole numbers"),
        (drawn(".G"), {}, "no start; put S"),
        (drawn("S."), {}, "no goal; put G"),
        (SMALL_WORLD, {"algorithm": "greedy"}, "unknown algorithm.*'greedy_best_first'"),
        (SMALL_WORLD, {"heuristic": 3}, "must be a function"),
        (SMALL_WORLD, {"heuristic": lambda a, b: None}, "must return a number"),
        (SMALL_WORLD, {"heuristic": lambda a, b: math.nan}, "must return a number"),
        (SMALL_WORLD, {"within": -1}, "within"),
        (SMALL_WORLD, {"max_expansions": 2.5}, "max_expansions"),
        (SMALL_WORLD, {"within": 1, "is_done": bool}, "only one"),
        (SMALL_WORLD, {"algorithm": "greedy_best_first", "is_done": bool}, "no estimate"),
        (world_of({}), {"start": 0, "goal": 1, "algorithm": "greedy_best_first"}, "no estimate"),
        (world_of({}), {"start": [0], "goal": 1}, "tuple"),
        ("S.G", {}, "Grid.from_text"),
        (SimpleNamespace(grid=SMALL_WORLD), {}, r"pass its \.grid"),
    ],
)
def test_a_bad_question_is_refused_at_once(search, world, options, message):
    with pytest.raises(ValueError, match=message):
        search(world, **options)


@pytest.mark.parametrize(
    "moves", [[("b", -1)], [("b", math.nan)], [("b", "1")], ["bcd"], [([], 1)], None, {(1, 2): 3}]
)
def test_a_bad_move_names_its_state(moves):
    with pytest.raises(ValueError, match=r"moves\('a'\)"):
        find_path(SimpleNamespace(moves=lambda state: moves), "a", "z")


def test_a_long_result_prints_briefly():
    assert repr(find_path(drawn("S" + "." * 98 + "G"))) == (
        "Result('found', path=[(0, 0), (1, 0), ... 97 more ..., (99, 0)], cost=99, expanded=100)"
    )


@pytest.mark.parametrize("algorithm", ["dijkstra", "astar"])
def test_a_move_in_ones_own_world_may_be_free(algorithm):
    for seed in range(60):
        chance = random.Random(seed)
        edges = {
            n: {chance.randrange(9): chance.choice([0, 0, 1, 2]) for _ in "abc"} for n in range(9)
        }
        graph = nx.DiGraph({n: {m: {"weight": edges[n][m]} for m in edges[n]} for n in edges})
        result = find_path(world_of(edges), 0, 8, algorithm=algorithm)
        assert result.cost == best_costs(graph, 0).get(8)


def test_beside_is_done_a_goal_may_be_anything():
    line = world_of({n: {n + 1: 1} for n in range(9)}, goal=[7, 4])
    result = find_path(
        line, 0, is_done=line.goal.__contains__, heuristic=lambda n, ends: min(ends) - n
    )
    assert result.cost == 4


@pytest.mark.parametrize(("size", "expanded"), [(8, 20), (100, 100), (np.int64(100), 100)])
def test_an_endless_world_with_a_size_still_gives_up(monkeypatch, size, expanded):
    monkeypatch.setattr("pathlab.search.query.GIVE_UP_AFTER", 20)
    result = find_path(SimpleNamespace(moves=lambda n: [(n + 1, 1)], size=size), 0, -1)
    assert (result.status, result.expanded) == ("gave_up", expanded)


def test_a_search_loads_nothing_heavy():
    code = """if True:
        import sys, pathlab
        pathlab.find_path(pathlab.Grid.from_text("SG", diagonal=True), algorithm="jump")
        pathlab.distance_field, pathlab.random_map
        print({"matplotlib", "ipywidgets", "scipy"} & set(sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
