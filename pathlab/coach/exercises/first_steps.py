"""Lessons 01 to 03: walkers, rings and breadcrumbs."""

from collections.abc import Set
from copy import deepcopy
from typing import Any

from pathlab.coach.judging import Function, NotYet, expect, listed, same
from pathlab.coach.trips import as_trip, costs_from, costs_from_nearest, small_maps
from pathlab.learner.observer import as_route
from pathlab.learner.values import short
from pathlab.maps.catalog import lesson_map
from pathlab.search.find import find_path
from pathlab.words import count
from pathlab.worlds.grid import Grid
from pathlab.worlds.routes import illegal_move
from pathlab.worlds.rules import Cell

# Dead ends of several depths, at the start and further on, with side turnings to find again.
_DEAD_ENDS = ("S.#G\n.##.\n....", "S....#G\n##.###.\n##.....", "S...#G\n##.##.\n##....")


def closer_neighbors(function: Function) -> str:
    grid = lesson_map("small world")
    cells = list(costs_from(grid, (2, 1)))
    for goal in ((3, 4), (0, 0)):
        for cell in cells:
            gap = grid.estimate(cell, goal)
            wanted = [n for n in grid.neighbors(cell) if grid.estimate(n, goal) < gap]
            got = listed(function(grid, cell, goal))
            cells_got = as_route(list(got) if isinstance(got, Set) else got, grid)
            if cells_got is None or sorted(cells_got) != sorted(wanted):
                question = "Does it return a list of cells?"
                if cells_got is not None:
                    question = "Which neighbors have a smaller distance than the cell itself?"
                call = f"From {cell}, with the goal at {goal}, your function"
                expect(call, got, wanted, question, grid.replace(start=cell, goal=goal))
    return f"It is right for all {len(cells)} open cells of the small world, with two goals."


def _whole_walk(walker: Function, grid: Grid, start: Cell, goal: Cell) -> list[Cell]:
    """The walker's path, which has to lead from the start to the flag."""
    answer = listed(walker(grid, start, goal))
    if (walk := as_route(answer, grid)) == []:
        message = "The path ended up empty, though there is a way to the flag."
        raise NotYet(f"{message} Which cells should be in it, and when should one leave?", grid)
    if not walk or walk[0] != start:
        message = f"It returned {short(answer)}. Is that the path alone, as cells from {start}?"
        raise NotYet(message, grid)
    if jump := illegal_move(grid, walk):
        message = f"The path goes from {jump[0]} to {jump[1]}, which is not a move."
        question = "Is each cell in it a neighbor of the one before, even after a dead end?"
        raise NotYet(f"{message} {question}", grid, {"your path": walk})
    if walk[-1] != goal:
        message = f"The path ends at {walk[-1]}, and not at the flag."
        stuck = len(walk) > 1 and set(grid.neighbors(walk[-1])) <= set(walk)
        question = "Where could Pip go from a dead end?" if stuck else "What ends the loop there?"
        raise NotYet(f"{message} {question}", grid, {"your path": walk})
    return walk


def back_out(walker: Function) -> str:
    grids = [*map(lesson_map, ("small world", "pocket", "field")), *map(Grid.from_text, _DEAD_ENDS)]
    trips = [*map(as_trip, grids), *small_maps(".")]
    for trip in trips:
        _whole_walk(walker, *trip)
    return f"Your walker reaches the flag on all {len(trips)} maps, dead ends and all."


def beat_the_walker(answer: Any, walker: Function) -> str:
    grid, start, goal = as_trip(answer)
    if not (best := find_path(grid, algorithm="bfs").path):
        raise NotYet(
            "No route reaches the flag here, so no walker could. Leave a way through.", grid
        )
    try:
        back_out(walker)
        walk = _whole_walk(walker, grid, start, goal)
    except NotYet as fault:
        raise NotYet(f"First repair the walker. {fault}", fault.grid, fault.routes) from None
    words = f"The walker's path has {count(len(walk) - 1, 'move')}, "
    words += f"and the shortest {count(len(best) - 1, 'move')}."
    if len(walk) - len(best) < 4:
        question = "Which side of a rock does it pick, and can you make that the long way?"
        raise NotYet(f"{words} {question}", grid, {"the walker": walk, "shortest": best})
    return words


def nearby(function: Function) -> str:
    grid, start, _ = as_trip(lesson_map("field"))
    for limit in (4, 2, 0, 1, 30):
        call = f"From {start} on the field, with limit={limit}, your function"
        got, wanted = function(grid, start, limit), costs_from(grid, start, limit)
        question = "Does each cell within the limit, and no other, get its number of moves?"
        if any(same(got, costs_from(grid, start, most)) for most in (limit - 1, limit + 1, 99)):
            question = "What is the highest number a cell can have and still number its neighbors?"
        expect(call, got, wanted, question)
    return "The ripple stops at the right ring for each of five limits."


def nearest_well(function: Function) -> str:
    grid = lesson_map("field").replace(start=None, goal=None)
    for wells in ([(0, 0), (9, 6)], [(5, 4)], [(9, 0), (0, 9), (3, 2)]):
        got, wanted = function(grid, list(wells)), costs_from_nearest(grid, wells)
        question = "Which cells make up ring 0?"
        if isinstance(got, dict) and all(same(got.get(well), 0) for well in wells):
            question = "Does every well join the frontier, and each ring follow from the last?"
        expect(f"With wells at {wells}, your function", got, wanted, question)
    return "Every cell knows its nearest well, with one, two or three of them."


def any_graph(function: Function) -> str:
    chain = {"hall": ["den"], "den": ["hall", "loft"], "loft": ["den"], "shed": []}
    loop = {"a": ["b", "e"], "b": ["a", "c"], "c": ["b", "d"], "d": ["c", "e"], "e": ["a", "d"]}
    fork = {"a": ["b", "c"], "b": ["a"], "c": ["a", "d"], "d": ["c"]}
    for graph, start, wanted in (
        (chain, "hall", {"hall": 0, "den": 1, "loft": 2}),
        (loop, "a", {"a": 0, "b": 1, "e": 1, "c": 2, "d": 2}),
        (fork, "c", {"c": 0, "a": 1, "d": 1, "b": 2}),
    ):
        got = function(deepcopy(graph), start)
        question = "Does each room in reach get a turn, and one more than the room that found it?"
        if same(got, wanted | {"c": 3}):  # what a stack makes of the loop
            question = "Which end of the queue is next?"
        expect(f"From {start!r} in {graph}, your function", got, wanted, question)
    return "It counts rightly along a chain, around a loop and past a fork, with no grid in sight."


def count_moves(function: Function) -> str:
    bend = [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]
    for path, wanted, question in (
        ([(0, 0), (1, 0), (2, 0)], 2, "How many gaps are there between three cells?"),
        ([(4, 4)], 0, "How far must Pip walk when already there?"),
        (None, None, "What should the answer be when there is no route?"),
        ([(0, y) for y in range(9)], 8, "How many gaps are there between nine cells?"),
        ([(3, 1), (2, 1)], 1, "How many gaps are there between two cells?"),
        (bend, 4, "Does every move count, even one that leads away from the end?"),
        ([(0, 0), (1, 0), (0, 0)], 2, "Does a move count if it goes back to an earlier cell?"),
    ):
        try:
            got = function(path)
        except TypeError:
            if path is None:
                raise NotYet(f"count_moves(None) crashes with a TypeError. {question}") from None
            raise
        if got is None:
            question = "Does it return its answer? Printing one does not hand it back."
        expect(f"count_moves({short(path)})", got, wanted, question)
    return "It is right for straight and winding routes, for standing still, and for no route."
