"""Faults that one run shows by itself: no answer, or an answer that is no walk to the goal."""

from collections import deque
from itertools import pairwise
from math import inf

import numpy as np

from pathlab.coach.trials import Fault, Trial
from pathlab.learner.observer import Failure, as_route
from pathlab.learner.values import on_map, short
from pathlab.words import number
from pathlab.worlds.routes import illegal_move
from pathlab.worlds.rules import Cell

SMALL_INFINITY = 90  # a search that gives up only on routes dearer than this may have one


def broken_answer(trial: Trial) -> Fault | None:
    """What is wrong with a run on a grid that has a route, leaving its cost aside."""
    if failure := trial.run.failure:
        return Fault(trial, failure.kind, failure.in_full, _question_about(failure, trial))
    if trial.says_no_route:
        return _gave_up(trial)
    if trial.route is None:
        return _not_a_path(trial)
    return _bad_walk(trial, trial.route)


def _question_about(failure: Failure, trial: Trial) -> str:
    error, asked = failure.error, trial.run.asked
    if failure.advice:
        return "" if failure.advice.endswith("?") else "Does it get further with that changed?"
    if failure.kind == "not_started":
        return "Which cell does a search begin with, and where will it keep those that wait?"
    if failure.kind == "never_stops" and len(asked) > 3 * len(set(asked)):
        return "What keeps it from going back to a cell that it has already been to?"
    if failure.kind == "never_stops":
        return "What has to change for it to end, and does that ever happen?"
    if isinstance(error, KeyError):
        return "Has that key been put in by the time this line looks it up?"
    if isinstance(error, TypeError) and "not supported between" in failure.message:
        return "When two entries tie, what does Python compare next?"
    if error is None or isinstance(error, SystemExit):
        return "Can your search get to its answer without that line?"
    return "What does each name on that line hold at that moment?"


def no_answer(trial: Trial) -> str:
    return f"There is a route here, but your search returned {short(trial.run.value)}."


def _gave_up(trial: Trial) -> Fault:
    grid, asked, value = trial.grid, set(trial.expanded), short(trial.run.value)
    reached = any(grid.goal in (cell, *grid.neighbors(cell)) for cell in asked)
    if reached and trial.cheapest <= SMALL_INFINITY:
        fact = f"Your search reached the goal, but returned {value}."
        question = "What value does the line that should hand back the route really return?"
        if trial.run.printed:
            question = "Printing a route does not hand it back: what does your function return?"
    else:
        fact, question = no_answer(trial), "What makes it stop while there are still cells to try?"
        if trial.cheapest > SMALL_INFINITY:
            fact += f" The best one costs {number(trial.cheapest)}."
            question = "Does it take some number to be more than any route could cost?"
    return Fault(trial, "gives_up", fact, question)


def _not_a_path(trial: Trial) -> Fault:
    value = trial.run.value
    if isinstance(value, (list, tuple, deque)) and all(map(_is_pair, value)):
        stray = next(item for item in value if on_map(item, trial.grid) is None)
        fact = f"Your route goes through {short(stray)}, which is off the map."
        question = "Is every cell (x, y), and one that the grid offered as a neighbor?"
        return Fault(trial, "illegal_move", fact, question)
    fact = f"Your search returned {short(value)}, which is not a list of (x, y) cells."
    question = (
        "Which cells does Pip stand on from the start to the goal, and are they all you return?"
    )
    parts = list(value[:4]) if isinstance(value, (list, tuple)) else []
    if any(as_route(part, trial.grid) for part in parts):
        fact += " There is such a list inside it."
        question = "Can it return the route alone?"
    elif isinstance(value, dict) and trial.grid.goal in value:
        question = "That dict has a note on the goal: how do you get from it to a list of cells?"
    return Fault(trial, "not_a_path", fact, question)


def _is_pair(item: object) -> bool:
    if not isinstance(item, (tuple, list)):
        return False
    return len(item) == 2 and all(isinstance(part, (int, np.integer)) for part in item)


def _bad_walk(trial: Trial, route: list[Cell]) -> Fault | None:
    grid = trial.grid
    start, goal, first, last = grid.start, grid.goal, route[0], route[-1]
    if (first == goal or last == start) and first != start and last != goal:
        fact = f"Your route runs backward, from {first} to {last}, but Pip starts at {start}."
        return Fault(trial, "reversed_path", fact, "In which order do you collect its cells?")
    if move := illegal_move(grid, route):
        (x, y), (to_x, to_y) = move
        diagonal = abs(to_x - x) == abs(to_y - y) == 1 and not grid.blocks(*move)
        if diagonal and move[0] not in trial.run.asked and _is_joined(route) and len(route) > 2:
            fact = f"Your route goes from {move[0]} to {move[1]}, which this grid does not allow."
            question = "Does it ask the grid where Pip can go, or decide for itself?"
            return Fault(trial, "ignores_moves", fact, question)
        return Fault(trial, "illegal_move", *_about_move(trial, *move))
    if first != start:
        end, fact = "start", f"Your route begins at {first}, but Pip starts at {start}."
    elif last != goal:
        end, fact = "goal", f"Your route ends at {last}, but the goal is {goal}."
    else:
        return None
    question = f"A route holds both of its ends: when does the {end} get into yours?"
    return Fault(trial, "missing_end", fact, question)


def _is_joined(route: list[Cell]) -> bool:
    return all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in pairwise(route))


def _about_move(trial: Trial, here: Cell, there: Cell) -> tuple[str, str]:
    """The fact and the question."""
    if here == there:
        return f"Your route has {here} twice in a row.", "What adds it again?"
    for x, y in (here, there):
        if trial.grid.costs[y, x] == inf:
            fact = f"Your route goes through {(x, y)}, which is rock."
            return fact, "Did the grid offer that cell as a neighbor?"
    return (
        f"Your route jumps from {here} to {there}, which is not a move on this grid.",
        "Is each cell in it the one from which the next was reached, or just one that you visited?",
    )
