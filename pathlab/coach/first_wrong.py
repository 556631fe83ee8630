"""Finds the expansion at which a learner's search first goes wrong."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from pathlab.coach.answers import broken_answer
from pathlab.coach.orders import FAIR_GUESSES, Rule, fit_rule, no_guess
from pathlab.coach.trials import Trial
from pathlab.learner.trace import Trace
from pathlab.search.field import distance_field
from pathlab.search.find import find_path
from pathlab.words import number
from pathlab.worlds.grid import Grid

Wrong = tuple[int, str]


def first_wrong_step(trace: Trace, grid: Grid) -> Wrong | None:
    """The step, and a sentence on why. None if the run is right for some search that we teach.

    An odd order is only called wrong when the run ends badly, since many orders are right.

    >>> grid = Grid.from_text("S.G")
    >>> first_wrong_step(Trace(lambda grid, start, goal: [goal, (1, 0), start], grid), grid)
    (0, 'Your route runs backward, from (2, 0) to (0, 0), but Pip starts at (0, 0).')
    """
    trial, last, failure = Trial(grid, trace.run), trace.last_step, trace.run.failure
    if trial.is_wasteful and (repeat := _first_repeat(trace)):
        return repeat
    if failure:
        return last, failure.message
    if grid.start is None:
        return None
    if trial.route is None and trace.run.value is not None:  # a number, or a dict of distances
        dives = trace.at(0).kind == "stack" and "numbers" in trace.roles
        return _first_slip(trace, [Rule(counts_moves=True)]) if dives else None
    if grid.goal is None:
        return None
    if trial.best.path is None:
        return None if trial.says_no_route else (last, "There is no route, yet it returns one.")
    if fault := broken_answer(trial):
        return last, fault.fact
    if not trial.is_dear:
        return None
    if grid.start == grid.goal:
        return 0, "Pip starts on the goal, but your search sets off all the same."
    if len(trace.walk_at(1)) == 2:
        return _first_detour(trace, trial)
    rules = [Rule(guess) for guess in (no_guess, *FAIR_GUESSES)]
    if not _weighs_prices(trace):
        if len(trial.route or []) == len(find_path(grid, algorithm="bfs").path or []):
            return None  # Counting moves is all that BFS sets out to do.
        rules = [Rule(counts_moves=True)]
    return _first_slip(trace, rules)


def _first_detour(trace: Trace, trial: Trial) -> Wrong | None:
    """A walker has no frontier: it goes wrong when it leaves every best route."""
    grid = trace.grid
    left = distance_field(grid, goal=grid.goal).costs
    for here, there in pairwise(trial.route or []):
        if dict(grid.moves(here))[there] + left[there[::-1]] > left[here[::-1]] * (1 + 1e-9):
            step = next((s for s in range(trace.last_step) if there in trace.walk_at(s)), None)
            why = f"Your walker moves from {here} to {there}, and no best route goes that way."
            return trace.last_step if step is None else step, why
    return None


def _first_repeat(trace: Trace) -> Wrong | None:
    seen: dict[object, int] = {}
    for step, cell in enumerate(trace.expansions, 1):
        if seen.setdefault(cell, step) < step:
            return step, f"Your search expands {cell} again, as it did at step {seen[cell]}."
    return None


def _weighs_prices(trace: Trace) -> bool:
    """Whether it keeps a heap, or numbers other than counts of moves."""
    moment = trace.at(trace.last_step)
    numbers, parents = moment.numbers.ravel(), moment.parents.ravel()
    steps = (numbers - numbers[parents])[parents >= 0]
    return moment.kind == "heap" or bool((np.abs(steps - 1) > 1e-9).any())


def _first_slip(trace: Trace, rules: list[Rule]) -> Wrong | None:
    """Judge the run by the rule that it follows for longest."""
    trial = Trial(trace.grid, replace(trace.run, asked=trace.expansions))
    fit = max((fit_rule(trial, rule) for rule in rules), key=lambda one: one.steps)
    if slip := fit.missed_offer or fit.out_of_turn:
        return slip.step, f"Your search {slip.clause}."
    if 0 < fit.steps == trace.last_step and trial.route:
        paid, best = number(trial.paid), number(trial.cheapest)
        why = f"Your search stops at a cost of {paid}, while a way that costs {best} still waits."
        return trace.last_step, why
    return None
