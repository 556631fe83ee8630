"""Slips that few grids show, routes that are long or dear, and right searches that are slow."""

import heapq
import math
from collections import deque
from functools import partial

import pytest
from own_searches import best_first, blocks, sweeps, unwind
from variants import world_of

from pathlab import Grid, check
from pathlab.coach import grids
from pathlab.coach.grids import SMALL, grid_of
from pathlab.worlds.routes import price


def dijkstra(grid, start, goal, infinity=math.inf, take=heapq.heappop, turns=10**9):
    pile, paid, back = [(0, start)], {start: 0}, {start: None}
    while pile and (turns := turns - 1):
        _, here = take(pile)
        if here == goal:
            return unwind(back, goal)
        for there, toll in grid.moves(here):
            if paid[here] + toll < paid.get(there, infinity):
                paid[there], back[there] = paid[here] + toll, here
                heapq.heappush(pile, (paid[there], there))


def downhill(grid, start, goal, infinity=math.inf):
    """With too small an infinity, this walks to and fro for ever."""
    left, line = {goal: 0}, deque([goal])
    while line:
        for there in grid.neighbors(here := line.popleft()):
            if there not in left:
                left[there] = min(left[here] + 1, infinity)
                line.append(there)
    route = [start] if start in left else []
    while route and route[-1] != goal:
        route.append(min(grid.neighbors(route[-1]), key=left.get))
    return route


def scans_every_cell(grid, start, goal, infinity=9999):
    paid = {(x, y): infinity for x in range(grid.width) for y in range(grid.height)}
    paid[start], back, unvisited = 0, {start: None}, list(paid)
    while goal in unvisited:
        here = min(unvisited, key=lambda cell: paid[cell])
        if paid[here] == infinity:
            return None
        unvisited.remove(here)
        for there, toll in grid.moves(here):
            if paid[here] + toll < paid[there]:
                paid[there], back[there] = paid[here] + toll, here
    return unwind(back, goal)


def recurses(grid, start, goal):
    def visit(line, back):
        if not line or line[0] == goal:
            return line and unwind(back, goal)
        fresh = [there for there in grid.neighbors(line[0]) if there not in back]
        back.update(dict.fromkeys(fresh, line[0]))
        return visit(line[1:] + fresh, back)

    return visit([start], {start: None})


def pays(search, text):
    """What the search pays on a grid, and what networkx does."""
    world = world_of(text)
    paid = price(world.grid, search(world.grid, world.start, world.goal))
    return round(paid, 2), round(world.costs[world.goal], 2)


def test_a_dijkstra_that_takes_the_front_of_its_heap_as_a_list_fails():
    search = partial(dijkstra, take=lambda pile: pile.pop(0))
    assert pays(search, "====/=S../..~G") == (5, 3)
    report = check(search, "dijkstra")
    assert not report and report.grid.size <= SMALL


def test_half_of_manhattan_is_too_high_with_diagonals():
    search = partial(best_first, guess=lambda *where: 0.5 * blocks(*where))
    assert pays(search, "x S=.=./=.===/.====/.#==G") == (3.41, 3.33)
    report = check(search, "astar")
    assert report.bug == "overestimates" and report.grid.size <= SMALL


@pytest.mark.parametrize("infinity", [99, 999, 5000])
def test_a_dijkstra_with_too_small_an_infinity_fails_on_a_tiny_grid(infinity):
    for search in dijkstra, scans_every_cell:
        assert check(partial(search, infinity=infinity), "dijkstra").grid.size == 3


@pytest.mark.parametrize(("infinity", "moves"), [(99, 104), (999, 1100), (5000, 5000)])
def test_a_bfs_with_too_small_an_infinity_fails_on_the_shortest_corridor(infinity, moves):
    report = check(partial(dijkstra, infinity=infinity), "bfs")
    assert not report and len(report.best) == moves + 1


@pytest.mark.parametrize("exercise", ["bfs", "dijkstra"])
@pytest.mark.parametrize("infinity", [5001, 9999, 99999])
def test_an_infinity_above_5000_passes(exercise, infinity):
    report = check(partial(dijkstra, infinity=infinity), exercise)
    assert report and "stopped" not in report.message


def test_a_search_that_gives_up_after_1000_turns_fails():
    assert check(partial(dijkstra, turns=1000), "dijkstra").bug == "gives_up"


def test_a_search_that_is_endless_only_past_99_moves_fails():
    assert check(downhill, "bfs")
    assert check(partial(downhill, infinity=99), "bfs").bug == "never_stops"


@pytest.mark.parametrize(
    ("search", "exercise"), [(scans_every_cell, "dijkstra"), (sweeps, "bfs"), (recurses, "bfs")]
)
def test_a_right_search_that_is_stopped_on_a_large_grid_passes(search, exercise):
    calls = []
    report = check(lambda *query: calls.append(0) or search(*query), exercise)
    assert report and f"all {len(calls) - 1} grids" in report.message
    assert report.message.endswith("stopped on a larger grid, which is not counted.")


def test_a_trap_can_put_its_ends_on_any_ground_and_price_its_mud():
    rows = [[0.5, 250, math.inf], [1, 2, 250]]
    grid = Grid.from_costs(rows, start=(0, 0), goal=(2, 1), diagonal=True)
    assert grid_of("x S~#/.:G S= G~ ~250") == grid
    assert grid_of(".S").goal == (1, 0)


def test_no_grid_costs_more_than_5000_or_is_cheaper_than_road():
    for grid in grids.traps("astar") + grids.large("astar") + grids.large("bfs"):
        assert grid.costs.min() >= 0.5
        assert price(grid, dijkstra(grid, grid.start, grid.goal)) <= 5000


def test_bfs_is_tried_on_four_way_grass_alone():
    seen = []
    assert check(lambda grid, *ends: seen.append(grid) or dijkstra(grid, *ends), "bfs")
    assert {cost for grid in seen for cost in grid.costs.flat} == {1, math.inf}
    assert not any(grid.diagonal for grid in seen)
