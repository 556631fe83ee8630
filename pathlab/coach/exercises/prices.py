"""Lessons 04 and 05: mud, and Dijkstra."""

from itertools import permutations
from numbers import Real
from typing import Any

from pathlab.coach.exercises.first_steps import Function, costs_from
from pathlab.coach.judging import Judge, NotYet, as_trip, expect
from pathlab.learner.values import short
from pathlab.maps.catalog import lesson_map
from pathlab.search.find import find_path
from pathlab.words import number
from pathlab.worlds.grid import Grid
from pathlab.worlds.routes import price


def tipping_point(answer: Any) -> str:
    if not isinstance(answer, Real) or not 0 < float(answer) < 1e6:
        raise NotYet(f"A price is a number above 0, but the answer is {short(answer)}.")
    mud = float(answer)
    grid = Grid.from_costs([[1, mud, mud, mud, 1], [1] * 5])
    through = price(grid, [(x, 0) for x in range(5)])
    around = price(grid, [(0, 0), *((x, 1) for x in range(5)), (4, 0)])
    words = f"With mud at {number(mud)}, through costs {number(through)} "
    words += f"and around costs {number(around)}."
    if abs(through - around) > 0.025:
        raise NotYet(f"{words} Should mud cost more or less to make them equal?")
    return f"{words} They are exactly equal at 5/3."


def pays_double(answer: Any) -> str:
    grid, _, _ = as_trip(answer)
    bfs, best = find_path(grid, algorithm="bfs"), find_path(grid, algorithm="dijkstra")
    if not (bfs.path and bfs.cost and best.path and best.cost):
        raise NotYet("Pip needs a route to the flag, at least one move long.", grid)
    words = f"BFS pays {number(bfs.cost)}, and the cheapest route costs {number(best.cost)}."
    if bfs.cost < 2 * best.cost - 1e-9:
        question = "Can you make the short way cost more, or a longer way cost less?"
        raise NotYet(f"{words} {question}", grid, {"BFS": bfs.path, "cheapest": best.path})
    return f"{words} That is {number(bfs.cost / best.cost)} times as much."


def cheapest_of(function: Function) -> str:
    top, bottom = [(x, 0) for x in range(4)], [(0, 0), *((x, 1) for x in range(4)), (3, 0)]
    mixed = [*top[:2], *bottom[2:]]
    for text in ("S~~G\n....", "S..G\n....", "S..G\n====", "S:.G\n~~~~", "S:~G\n===="):
        grid = Grid.from_text(text)
        for routes in (*permutations([top, bottom]), *permutations([top, bottom, mixed])):
            best = min(routes, key=lambda route: price(grid, route))
            least = price(grid, best)
            if (got := function(grid, list(routes))) not in routes:
                raise NotYet(
                    f"It returned {short(got)}, which is not one of the routes it was given."
                )
            if price(grid, got) > least:
                raise NotYet(
                    f"It chose a route that costs {number(price(grid, got))}, but another costs "
                    f"{number(least)}. What does it compare?",
                    grid,
                    {"your choice": got, "cheapest": best},
                )
    return "It picks the cheapest of two or three routes on five maps, in any order."


def within_budget(function: Function) -> str:
    for diagonal in (False, True):
        grid, start, _ = as_trip(lesson_map("marsh", diagonal=diagonal))
        for budget in (1.5, 4, 0, 6.5):
            call = f"On the marsh with budget={budget}{' and diagonals' * diagonal}, your function"
            question = "Does each cell end up with its cheapest cost, and only if Pip can pay it?"
            wanted = costs_from(grid, start, budget)
            expect(call, function(grid, start, budget), wanted, question)
    return "It finds every cell that Pip can afford on four budgets, with and without diagonals."


JUDGES: dict[str, Judge] = {
    "tipping point": tipping_point,
    "pays double": pays_double,
    "cheapest of": cheapest_of,
    "within budget": within_budget,
}
