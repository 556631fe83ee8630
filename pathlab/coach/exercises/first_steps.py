"""Lessons 01 to 03: walkers, rings and breadcrumbs."""

from collections.abc import Callable
from typing import Any

from pathlab.coach.judging import Judge, NotYet, as_trip, expect
from pathlab.learner.observer import as_route, observe
from pathlab.learner.values import short
from pathlab.maps.catalog import lesson_map
from pathlab.search.field import distance_field
from pathlab.search.find import find_path
from pathlab.words import count
from pathlab.worlds.grid import Grid
from pathlab.worlds.routes import illegal_move
from pathlab.worlds.rules import Cell

Function = Callable[..., Any]


def costs_from(grid: Grid, start: Cell, most: float = 1e9) -> dict[Cell, float]:
    """What each cell costs to reach, nearest first; whole numbers come as ints."""
    costs = distance_field(grid, start).costs.tolist()
    found = sorted((cost, (x, y)) for y, row in enumerate(costs) for x, cost in enumerate(row))
    return {cell: int(c) if c.is_integer() else c for c, cell in found if c <= most}


def closer_neighbors(function: Function) -> str:
    grid = lesson_map("small world")
    cells = list(costs_from(grid, (2, 1)))
    for goal in ((3, 4), (0, 0)):
        for cell in cells:
            gap = grid.estimate(cell, goal)
            wanted = [n for n in grid.neighbors(cell) if grid.estimate(n, goal) < gap]
            got = function(grid, cell, goal)
            call = f"From {cell}, with the goal at {goal}, your function"
            question = "Which neighbors have a smaller distance than the cell itself?"
            cells_got = as_route(got, grid)
            if cells_got is None or sorted(cells_got) != sorted(wanted):
                expect(call, got, wanted, question, grid.replace(start=cell, goal=goal))
    return f"It is right for all {len(cells)} open cells of the small world, with two goals."


def back_out(walker: Function) -> str:
    names = ("small world", "pocket", "field")
    for grid, start, goal in map(as_trip, map(lesson_map, names)):
        answer = walker(grid, start, goal)
        if isinstance(answer, list) and not answer:
            message = "The path ended up empty, though there is a way to the flag."
            raise NotYet(f"{message} Which one cell should leave it at a dead end?", grid)
        if not (walk := as_route(answer, grid)) or walk[0] != start:
            raise NotYet(f"It returned {short(answer)}. It should be a list of cells from {start}.")
        if jump := illegal_move(grid, walk):
            message = f"The path jumps from {jump[0]} to {jump[1]}. What should leave the path?"
            raise NotYet(message, grid, {"your path": walk})
        if walk[-1] != goal:
            message = f"Pip stops at {walk[-1]}, short of the flag. Where could Pip go from there?"
            raise NotYet(message, grid, {"your path": walk})
    return f"Your walker reaches the flag on all {len(names)} maps, dead ends and all."


def beat_the_walker(answer: Any, walker: Function) -> str:
    grid, start, goal = as_trip(answer)
    if not (best := find_path(grid, algorithm="bfs").path):
        raise NotYet(
            "No route reaches the flag here, so no walker could. Leave a way through.", grid
        )
    run = observe(walker, grid, start, goal)
    if run.failure and run.failure.kind != "never_stops":
        raise NotYet(f"The walker has to run first. {run.failure.message}")
    walk, shortest = as_route(run.value, grid), count(len(best) - 1, "move")
    if not walk or walk[-1] != goal:
        return f"The walker never reaches the flag, though a route of {shortest} exists."
    words = f"The walker's path has {count(len(walk) - 1, 'move')}, and the shortest {shortest}."
    if len(walk) - len(best) < 4:
        question = "Which side of a rock does it pick, and can you make that the long way?"
        raise NotYet(f"{words} {question}", grid, {"the walker": walk, "shortest": best})
    return words


def nearby(function: Function) -> str:
    grid, start, _ = as_trip(lesson_map("field"))
    for limit in (2, 5, 0, 1, 30):
        call = f"From {start} on the field, with limit={limit}, your function"
        question = "What is the highest number a cell can have and still number its neighbors?"
        expect(call, function(grid, start, limit), costs_from(grid, start, limit), question)
    return "The ripple stops at the right ring for each of five limits."


def nearest_well(function: Function) -> str:
    grid = lesson_map("field").replace(start=None, goal=None)
    for wells in ([(0, 0), (9, 6)], [(5, 4)], [(9, 0), (0, 9), (3, 2)]):
        wanted: dict[Cell, float] = {}
        for well in wells:
            for cell, steps in costs_from(grid, well).items():
                wanted[cell] = min(steps, wanted.get(cell, steps))
        question = "Which cells make up ring 0?"
        expect(
            f"With wells at {wells}, your function", function(grid, list(wells)), wanted, question
        )
    return "Every cell knows its nearest well, with one, two or three of them."


def any_graph(function: Function) -> str:
    chain = {"hall": ["den"], "den": ["hall", "loft"], "loft": ["den"], "shed": []}
    loop = {"a": ["b", "e"], "b": ["a", "c"], "c": ["b", "d"], "d": ["c", "e"], "e": ["a", "d"]}
    for graph, start, wanted, question in (
        (chain, "hall", {"hall": 0, "den": 1, "loft": 2}, "Does every room get its turn?"),
        (loop, "a", {"a": 0, "b": 1, "e": 1, "c": 2, "d": 2}, "Which end of the queue is next?"),
    ):
        if (got := function(graph, start)) is None:
            raise NotYet("Your function gives None. Does it end by returning its dict?")
        expect(f"From {start!r} in {graph}, your function", got, wanted, question)
    return "It counts rightly along a chain and around a loop, with no grid in sight."


def count_moves(function: Function) -> str:
    for path, wanted, question in (
        ([(0, 0), (1, 0), (2, 0)], 2, "How many gaps are there between three cells?"),
        ([(4, 4)], 0, "How far must Pip walk when already there?"),
        (None, None, "What should the answer be when there is no route?"),
        ([(0, y) for y in range(9)], 8, "How many gaps are there between nine cells?"),
    ):
        expect(f"count_moves({short(path)})", function(path), wanted, question)
    return "It is right for a route, for standing still, and for no route at all."


JUDGES: dict[str, Judge] = {
    "closer neighbors": closer_neighbors,
    "back out": back_out,
    "beat the walker": beat_the_walker,
    "nearby": nearby,
    "nearest well": nearest_well,
    "any graph": any_graph,
    "count moves": count_moves,
}
