"""Finds the expansion at which a learner's search first goes wrong."""

from itertools import pairwise

import numpy as np

from pathlab.coach.answers import broken_answer
from pathlab.coach.orders import FAIR_GUESSES, Rule, fit_rule, no_guess
from pathlab.coach.trials import Trial
from pathlab.learner.observer import Run
from pathlab.search.field import distance_field
from pathlab.search.find import find_path
from pathlab.search.log import SearchLog
from pathlab.words import number
from pathlab.worlds.grid import Grid

Wrong = tuple[int, str]


def first_wrong_step(log: SearchLog) -> Wrong | None:
    """The step, and a sentence on why. None if the run is right for some search that we teach.

    An odd order is only called wrong when the run ends badly, since many orders are right.
    """
    grid, last, ending = log.world, log.last_step, log.ending
    if ending.status not in ("returned", "failed") or not isinstance(grid, Grid):
        return None
    trial = Trial(grid, Run(ending.route, None, log.states(log.expanded), ending.printed))
    if (trial.is_wasteful or "never finished" in ending.detail) and (
        repeat := _first_repeat(trial)
    ):
        return repeat
    if ending.status == "failed":
        return last, ending.detail
    if not ending.route and ending.detail not in ("None", "[]"):  # a number, or a dict of them
        dives = log.order == "newest" and len(log.numbers.state)
        return _first_slip(trial, [Rule(counts_moves=True)]) if dives else None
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
    if last and len(log.walked(log.ticks[1])) == 2:
        return _first_detour(log, trial)
    rules = [Rule(guess) for guess in (no_guess, *FAIR_GUESSES)]
    if not _weighs_prices(log):
        if len(trial.route or []) == len(find_path(grid, algorithm="bfs").path or []):
            return None  # Counting moves is all that BFS sets out to do.
        rules = [Rule(counts_moves=True)]
    return _first_slip(trial, rules)


def _first_detour(log: SearchLog, trial: Trial) -> Wrong | None:
    """A walker has no frontier: it goes wrong when it leaves every best route."""
    grid = trial.grid
    left = distance_field(grid, goal=grid.goal).costs
    for here, there in pairwise(trial.route or []):
        if dict(grid.moves(here))[there] + left[there[::-1]] > left[here[::-1]] * (1 + 1e-9):
            step = next(
                (s for s in range(log.last_step) if there in log.walked(log.ticks[s])), None
            )
            why = f"Your walker moves from {here} to {there}, and no best route goes that way."
            return log.last_step if step is None else step, why
    return None


def _first_repeat(trial: Trial) -> Wrong | None:
    seen: dict[object, int] = {}
    for step, cell in enumerate(trial.run.asked, 1):
        if seen.setdefault(cell, step) < step:
            return step, f"Your search expands {cell} again, as it did at step {seen[cell]}."
    return None


def _weighs_prices(log: SearchLog) -> bool:
    """Whether it keeps a heap, or numbers other than counts of moves."""
    moment = log.at(log.last_step)
    linked = moment.parents >= 0
    steps = moment.numbers[linked] - moment.numbers[moment.parents[linked]]
    heap = log.order not in (None, "oldest", "newest", "unknown")
    return heap or bool((np.abs(steps - 1) > 1e-9).any())


def _first_slip(trial: Trial, rules: list[Rule]) -> Wrong | None:
    """Judge the run by the rule that it follows for longest."""
    fit = max((fit_rule(trial, rule) for rule in rules), key=lambda one: one.steps)
    if slip := fit.missed_offer or fit.out_of_turn:
        return slip.step, f"Your search {slip.clause}."
    if 0 < fit.steps == len(trial.run.asked) and trial.route:
        paid, best = number(trial.paid), number(trial.cheapest)
        why = f"Your search stops at a cost of {paid}, while a way that costs {best} still waits."
        return fit.steps, why
    return None
