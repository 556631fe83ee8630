"""Faults that one run shows by itself: no answer, or an answer that is no walk to the goal."""

from collections import deque
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from pathlab.coach.trials import Trial
from pathlab.search.observer import Failure
from pathlab.search.values import on_map, short
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell


class Fault(NamedTuple):
    bug: str
    fact: str  # what happened
    question: str  # the one that leads to the fix


def broken_answer(trial: Trial) -> Fault | None:
    """What is wrong with a run on a grid that has a route, leaving its cost aside."""
    if trial.run.failure:
        return _failed(trial.run.failure, trial)
    if says_no_route(trial):
        return _gave_up(trial)
    if trial.route is None:
        return _not_a_path(trial)
    return _bad_walk(trial.route, trial.grid)


def says_no_route(trial: Trial) -> bool:
    return not trial.run.failure and (trial.run.value is None or trial.route == [])


def outcome(trial: Trial) -> str:
    """A sentence on how a run ended."""
    failure = trial.run.failure
    return failure.message if failure else f"Your search returned {short(trial.run.value)}."


def _failed(failure: Failure, trial: Trial) -> Fault:
    error, asked = failure.error, trial.run.asked
    if failure.kind == "not_started":
        question = "Which cell does a search begin with, and where will it keep those that wait?"
    elif failure.kind == "never_stops" and len(asked) > 3 * len(set(asked)):
        question = "What keeps it from going back to a cell that it has already been to?"
    elif failure.kind == "never_stops":
        question = "What has to change for it to end, and does that ever happen?"
    elif isinstance(error, KeyError):
        question = "Has that key been put in by the time this line looks it up?"
    elif isinstance(error, TypeError) and "not supported between" in failure.message:
        question = "When two entries tie, what does Python compare next?"
    elif error is None or isinstance(error, SystemExit):
        question = "Can your search get to its answer without that line?"
    else:
        question = "What does each name on that line hold at that moment?"
    return Fault(failure.kind, failure.message, question)


def _gave_up(trial: Trial) -> Fault:
    grid, asked, value = trial.grid, set(trial.run.asked), short(trial.run.value)
    if any(grid.goal in (cell, *grid.neighbors(cell)) for cell in asked):
        question = "What value does the line that should hand back the route really return?"
        if trial.run.printed:
            question = "Printing a route does not hand it back: what does your function return?"
        return Fault("gives_up", f"Your search reached the goal, but returned {value}.", question)
    count = f"{len(asked)} cell{'s' * (len(asked) != 1)}"
    return Fault(
        "gives_up",
        f"There is a route here, but your search returned {value} after expanding {count}.",
        "What makes it stop while there are still cells to try?",
    )


def _not_a_path(trial: Trial) -> Fault:
    value, grid = trial.run.value, trial.grid
    if isinstance(value, (list, tuple, deque)) and all(map(_is_pair, value)):
        stray = next(item for item in value if on_map(item, grid) is None)
        return Fault(
            "illegal_move",
            f"Your route goes through {short(stray)}, which is off the map.",
            "Is every cell (x, y), and one that the grid offered as a neighbor?",
        )
    return Fault(
        "not_a_path",
        f"Your search returned {short(value)}, which is not a list of (x, y) cells.",
        "Which cells does Pip stand on from the start to the goal, and are they all you return?",
    )


def _is_pair(item: object) -> bool:
    whole = (int, np.integer)
    pair = isinstance(item, (tuple, list)) and len(item) == 2
    return pair and all(isinstance(number, whole) for number in item)  # type: ignore[attr-defined]


def _bad_walk(route: list[Cell], grid: Grid) -> Fault | None:
    start, goal, first, last = grid.start, grid.goal, route[0], route[-1]
    backwards = first == goal or last == start
    if backwards and first != start and last != goal:
        return Fault(
            "reversed_path",
            f"Your route runs backwards, from {first} to {last}, but Pip starts at {start}.",
            "In which order do you collect its cells?",
        )
    for here, there in pairwise(route):
        if there not in grid.neighbors(here) or grid.costs[here[1], here[0]] == inf:
            return _illegal(here, there, grid)
    if first != start:
        return Fault(
            "missing_end",
            f"Your route begins at {first}, but Pip starts at {start}.",
            "A route holds both of its ends: when does the start get into yours?",
        )
    if last != goal:
        return Fault(
            "missing_end",
            f"Your route ends at {last}, but the goal is {goal}.",
            "A route holds both of its ends: when does the goal get into yours?",
        )
    return None


def _illegal(here: Cell, there: Cell, grid: Grid) -> Fault:
    if here == there:
        return Fault(
            "illegal_move", f"Your route has {here} twice in a row.", "What adds it again?"
        )
    for x, y in (here, there):
        if grid.costs[y, x] == inf:
            fact = f"Your route goes through {(x, y)}, which is rock."
            return Fault("illegal_move", fact, "Did the grid offer that cell as a neighbor?")
    return Fault(
        "illegal_move",
        f"Your route jumps from {here} to {there}, which is not a move on this grid.",
        "Is each cell in it the one from which the next was reached, or just one that you visited?",
    )
