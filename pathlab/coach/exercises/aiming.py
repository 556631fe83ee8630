"""Lessons 06 and 07: estimates, and worlds that are not grids."""

import math
from collections.abc import Iterator
from itertools import islice, product
from numbers import Real
from typing import Any

from pathlab.coach.exercises.first_steps import Function
from pathlab.coach.judging import Judge, NotYet
from pathlab.learner.values import short
from pathlab.search.find import find_path
from pathlab.words import number
from pathlab.worlds.callback import CallbackWorld
from pathlab.worlds.grid import Grid

_RIPPLE = 25  # cells: three whole rings on open ground


def safe_estimate(function: Function) -> str:
    """All road, with diagonals, is the cheapest that any trip can be."""
    road = Grid.from_costs([[0.5] * 7] * 7, diagonal=True)
    trips: list[Any] = [((0, 0), (4, 0)), ((0, 0), (3, 3)), ((2, 2), (2, 2))]
    trips += product(product(range(7), repeat=2), [(3, 3), (6, 1)])
    for cell, goal in trips:
        guess, best = function(cell, goal), road.estimate(cell, goal)
        if not isinstance(guess, Real) or math.isnan(guess):
            raise NotYet(
                f"From {cell} to {goal} it gives {short(guess)}, which is not a number. "
                "Does it return its guess?"
            )
        said = f"From {cell} to {goal} it guesses {number(float(guess))}"
        if float(guess) > best + 1e-9:
            way = "diagonals" if cell[0] != goal[0] and cell[1] != goal[1] else "a straight line"
            raise NotYet(
                f"{said}, but on a road Pip could get there for {number(best)}. "
                f"What is the least that {way} could cost?"
            )
        if float(guess) < best / 2 - 1e-9:
            raise NotYet(
                f"{said}, where even a road costs {number(best)}. A guess under half of that "
                "hardly aims. How high can it safely go?"
            )
    return f"It aims, and never overshoots, on {len(trips)} trips over nothing but road."


def can_shoot(function: Function) -> str:
    ways = sorted(product(range(-6, 7), repeat=2), key=lambda way: abs(way[0]) + abs(way[1]))
    for (x, y), (dx, dy) in product([(8, 7), (0, 0)], ways[1:]):
        cell, in_line = (x + dx, y + dy), dx == 0 or dy == 0
        wanted, got = in_line and abs(dx + dy) <= 4, function(cell, (x, y))
        if bool(got) != wanted:
            fact = f"are in line, {abs(dx + dy)} apart" if in_line else "share no row or column"
            raise NotYet(
                f"From {cell} at a target on {(x, y)} it answers {short(got)}, but the two {fact}. "
                "Does it test both the line and the range, in all four directions?"
            )
    return "It is right about every cell within six rows and columns of two targets."


def ripple(function: Function) -> str:
    yard = Grid.from_text("...#.\n.#.#.\n...##")
    trials: list[tuple[str, Any, Any, int]] = [
        ("In a walled yard", yard, (0, 0), 8),
        ("On endless open ground", CallbackWorld(lambda cell: False), (5, -2), _RIPPLE),
    ]
    for where, world, start, wanted in trials:
        answer = function(world, start)
        if not isinstance(answer, Iterator):
            raise NotYet(f"It returned {short(answer)}. A generator hands cells over with yield.")
        cells = list(islice(answer, _RIPPLE))
        moves: list[float] = []
        for index, cell in enumerate(cells):
            said = f"{where}, from {start}, it yields {short(cell)}"
            if not (isinstance(cell, tuple) and list(map(type, cell)) == [int, int]):
                raise NotYet(f"{said}, which is not a cell.")
            if cells[: index + 1] == [start, start]:
                raise NotYet(f"{said} twice in a row. Is it yielded before the loop and in it too?")
            if cell in cells[:index]:
                raise NotYet(f"{said} twice. What keeps a cell from joining the frontier again?")
            on_map = world is not yard or cell in yard
            cost = find_path(world, start, cell, max_expansions=999).cost if on_map else None
            if cost is None:
                raise NotYet(f"{said}, which is out of reach. Where do its cells come from?")
            if moves and cost < moves[-1]:
                raise NotYet(
                    f"{said} after {cells[index - 1]}, which is farther away. "
                    "Which end of the frontier goes next?"
                )
            moves.append(cost)
        if start not in cells:
            raise NotYet(f"{where}, it never yields the start. Which cell is the nearest of all?")
        if len(cells) < wanted:
            raise NotYet(
                f"{where}, it stops after {len(cells)} of the nearest {wanted} cells. "
                "Does every new neighbor join the frontier?"
            )
        if world is not yard and moves[-1] > 3:
            raise NotYet(f"{where}, it yields {cells[-1]} too soon. Does it finish each ring?")
    return "It yields each cell once, nearest first, in a walled yard and on endless ground."


def pour(function: Function) -> str:
    for small, big in product(range(4), range(6)):
        jugs, to_big, to_small = (small, big), min(small, 5 - big), min(big, 3 - small)
        legal = {
            (3, big): "fill the small jug",
            (small, 5): "fill the big jug",
            (0, big): "empty the small jug",
            (small, 0): "empty the big jug",
            (small - to_big, big + to_big): "pour the small jug into the big one",
            (small + to_small, big - to_small): "pour the big jug into the small one",
        }
        moves = function(jugs)
        try:
            offered = [(state, price) for state, price in moves if len(state) == 2]
            states = {state for state, _ in offered}
        except (TypeError, ValueError):
            raise NotYet(
                f"From {jugs} it gives {short(moves)}. Each move should be a state and its "
                "price, like ((3, 0), 1)."
            ) from None
        for state, price in offered:
            if state not in legal and state != jugs:
                raise NotYet(
                    f"From {jugs} it offers {short(state)}, which no one move can make. "
                    "When does a pour have to stop?"
                )
            if price != 1:
                raise NotYet(f"From {jugs}, {state} has the price {short(price)}. It should be 1.")
        for state, action in legal.items():
            if state not in states and state != jugs:
                raise NotYet(f"From {jugs} it leaves out {state}. What happens if you {action}?")
    return "It offers exactly the legal moves from all 24 states of the jugs."


JUDGES: dict[str, Judge] = {
    "safe estimate": safe_estimate,
    "can shoot": can_shoot,
    "ripple": ripple,
    "pour": pour,
}
