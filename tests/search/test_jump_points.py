import numpy as np
import pytest
from search_answers import best_costs, drawn, graph_of, price, random_grids, same

from pathlab import CallbackWorld, Grid, distance_field, find_path, random_map, search_steps


@pytest.mark.parametrize(("cost", "side"), [(1, 4), (1, 12), (0.3, 20)])
def test_jumps_against_networkx(cost, side):
    for grid in random_grids(100, True, costs=(cost,), side=side):
        graph = graph_of(grid)
        best = best_costs(graph, grid.start)
        for goal in list(graph)[:: 1 + len(graph) // 20]:
            result = find_path(grid, goal=goal, algorithm="jump")
            if goal in best:
                assert (result.path[0], result.path[-1]) == (grid.start, goal)
                assert same(result.cost, best[goal]) and same(price(graph, result.path), best[goal])
            else:
                assert result.status == "unreachable"
                assert result.closest[0] == grid.start
                assert same(price(graph, result.closest), best[result.closest[-1]])


def test_the_way_to_the_closest_point_is_the_cheapest():
    for seed in range(60):
        walls = np.random.default_rng(seed).random((20, 20)) < 0.15
        walls[9:12, 9:12], walls[10, 10], walls[0, 0] = True, False, False
        grid = Grid.from_walls(walls, start=(0, 0), goal=(10, 10), diagonal=True)
        graph = graph_of(grid)
        best = best_costs(graph, grid.start)
        for budget in None, 30:
            closest = find_path(grid, algorithm="jump", max_expansions=budget).closest
            assert same(price(graph, closest), best[closest[-1]])


@pytest.mark.parametrize("kind", ["maze", "rooms", "caves", "scatter"])
def test_jumps_do_less_work_on_bigger_maps(kind):
    grid = random_map(kind, 120, diagonal=True)
    result = find_path(grid, algorithm="jump")
    assert same(result.cost, distance_field(grid).costs[grid.goal[::-1]])
    assert result.expanded < find_path(grid).expanded


def test_steps_are_jump_points_and_the_path_has_every_cell():
    grid = drawn("S...../....../.....G", diagonal=True)
    steps = list(search_steps(grid, algorithm="jump"))
    assert [step.current for step in steps] == [(0, 0), (2, 2), (5, 2)]
    assert steps[-1].came_from == {(0, 0): None, (2, 2): (0, 0), (5, 2): (2, 2)}
    assert len(find_path(grid, algorithm="jump").path) == 6


def test_one_leap_can_cross_the_widest_map():
    grid = Grid.from_costs(np.ones((2, 4096)), diagonal=True)
    result = find_path(grid, (4095, 1), (0, 1), algorithm="jump")
    assert (result.cost, result.expanded) == (4095, 2)


def test_a_changed_grid_gets_new_tables():
    grid = drawn("S.G/...", diagonal=True)
    assert find_path(grid, algorithm="jump").cost == 2
    assert find_path(grid.replace(cells={(1, 0): np.inf}), algorithm="jump").cost == 4


@pytest.mark.parametrize(
    ("world", "options", "why"),
    [
        (drawn("S.G"), {}, "diagonal=True"),
        (drawn("S.G", diagonal=True, corners="clip"), {}, "corners='avoid'"),
        (drawn("S~G", diagonal=True), {}, "cost the same"),
        (drawn("S.G", diagonal=True), {"within": 1}, "one goal"),
        (drawn("S.G", diagonal=True), {"is_done": bool}, "one goal"),
        (CallbackWorld(bool, diagonal=True), {"start": (0, 0), "goal": (1, 1)}, "need a Grid"),
    ],
)
def test_where_jumps_do_not_apply(world, options, why):
    with pytest.raises(ValueError, match=why):
        find_path(world, algorithm="jump", **options)
