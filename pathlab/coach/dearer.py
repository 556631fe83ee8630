"""Why a search returns routes that are legal but cost too much.

Different mistakes give the same route, so each test here must hold on every grid that was tried.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from pathlab.coach.answers import Fault, broken_answer
from pathlab.coach.replay import (
    FAIR_GUESSES,
    Rule,
    amount,
    first_miss,
    grid_guess,
    no_guess,
    replay,
    tell_miss,
    tell_turn,
)
from pathlab.coach.trials import Trial
from pathlab.search.find import find_path
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

Attempt = Callable[[Grid], Trial]
Finding = tuple[Fault, Trial]

_UNNAMED = "The cause is none that this check can name: where does your route leave a best one?"


class _Unaimed(Grid):
    """With the estimate silenced, a right A* is a right Dijkstra."""

    def estimate(self, cell: Cell, goal: Cell) -> float:
        return 0.0


def diagnose(exercise: str, trials: list[Trial], attempt: Attempt) -> Finding:
    """Name the mistake. Every trial has a legal route, and at least one is dear."""
    dear = sorted((t for t in trials if t.is_dear), key=lambda t: (t.grid.diagonal, t.grid.size))

    def finding(bug: str, why: str, question: str, trial: Trial = dear[0]) -> Finding:
        paid, best = amount(trial.paid), amount(trial.best.cost or 0)
        fact = f"Your route costs {paid}, but the cheapest costs {best}."
        if exercise == "bfs":
            fact = f"Your route takes {paid} moves, but {best} are enough."
        return Fault(bug, f"{fact} {why}".rstrip(), question), trial

    if all(map(_dives, trials)) and any(len(t.run.asked) > 3 for t in trials):
        why = "Your search always goes on from the cell that it found last."
        return finding("depth_first", why, "Which of the waiting cells should have its turn first?")
    if exercise == "bfs":
        rule = Rule(counts_moves=True)
        for trial in dear:
            replayed = replay(trial.grid, trial.run.asked, rule)
            if miss := first_miss(trial.route or [], replayed):
                question = "Once a cell has been reached, should the note of how ever change?"
                return finding("not_cheapest", f"It {tell_miss(miss)}.", question, trial)
            if replayed.turn:
                why = f"Your search {tell_turn(replayed.turn, rule)}."
                return finding("not_cheapest", why, "Which cell has waited longest?", trial)
        return finding("not_cheapest", "", _UNNAMED)
    blind = _is_blind_to_costs(trials, attempt)
    if blind and not any(t.grid.numbered.uniform and not t.grid.diagonal for t in dear):
        why = "Your search acts as if every move cost the same."
        return finding("ignores_costs", why, "Where does the price of a move come into it?")

    guesses = (*FAIR_GUESSES, no_guess) if exercise == "astar" else (no_guess, grid_guess)
    for rule in (Rule(guess, reprices) for guess in guesses for reprices in (True, False)):
        if _follows(trials, rule):
            return finding(*_in_right_order(trials, dear, rule))

    if _forgets_root_two(trials):
        why = "It would be the cheapest if a diagonal move were no longer than a straight one."
        return finding("not_cheapest", why, "What does the grid charge for a diagonal move?")
    if all(t.grid.diagonal and _prices_the_way_back(t) for t in dear):
        why = "It would be the cheapest if Pip walked it from the goal to the start."
        return finding("not_cheapest", why, "Which of its two cells sets the price of a move?")
    if not all(t.run.asked and t.run.asked[0] == t.grid.start for t in trials):
        return finding("not_cheapest", "", _UNNAMED)

    forgetful = blind or any(_follows(trials, Rule(guess, last_price=True)) for guess in guesses)
    if exercise == "astar" and not forgetful and _estimate_is_at_fault(trials, attempt):
        why = "Your search passed over a better way, having judged it dearer than it is."
        question = "Can what you add for the rest of the way ever be more than it really costs?"
        return finding("overestimates", why, question)
    rule = Rule(grid_guess if exercise == "astar" else no_guess)
    for trial in dear:
        if turn := replay(trial.grid, trial.run.asked, rule).turn:
            question = "Which number decides the cell that comes off your frontier next?"
            return finding("wrong_priority", f"It {tell_turn(turn, rule)}.", question, trial)
    return finding("not_cheapest", "", _UNNAMED)


def _in_right_order(
    trials: list[Trial], dear: list[Trial], rule: Rule
) -> tuple[str, str, str, Trial]:
    """The cells were expanded in turn, so the fault lies in stopping or in keeping notes."""
    if all(map(_stops_on_sight, trials)):
        why = f"Your search stopped as soon as it saw the goal from {dear[0].run.asked[-1]}."
        question = "When can you be sure that no cheaper way to the goal is still waiting?"
        return "stops_early", why, question, dear[0]
    for trial in dear:
        if miss := first_miss(trial.route or [], replay(trial.grid, trial.run.asked, rule)):
            why = f"Your search {tell_miss(miss)}."
            if miss.kept_first:
                question = "What has to change when a cheaper way to a known cell turns up?"
                return "never_reprices", why, question, trial
            return (
                "not_cheapest",
                why,
                "When should the note of where a cell came from change?",
                trial,
            )
    return "not_cheapest", "", _UNNAMED, dear[0]


def _follows(trials: list[Trial], rule: Rule) -> bool:
    return all(t.run.asked and replay(t.grid, t.run.asked, rule).fits for t in trials)


def _dives(trial: Trial) -> bool:
    """Whether each cell that turned up new neighbours was followed by a neighbour."""
    asked = list(dict.fromkeys(trial.run.asked))
    known = {*asked[:1], trial.grid.goal}
    for cell, following in pairwise(asked):
        neighbors = trial.grid.neighbors(cell)
        if not known.issuperset(neighbors) and following not in neighbors:
            return False
        known.update(neighbors)
    return True


def _stops_on_sight(trial: Trial) -> bool:
    *earlier, last = dict.fromkeys(trial.run.asked)
    sees = [trial.grid.goal in trial.grid.neighbors(cell) for cell in (*earlier, last)]
    return sees[-1] and not any(sees[:-1])


def _is_blind_to_costs(trials: list[Trial], attempt: Attempt) -> bool:
    """Whether its routes stay the same however cheap or dear sand and mud are."""
    for trial in trials:
        grid = trial.grid
        if grid.diagonal or grid.numbered.uniform or grid.numbered.cheapest < 1:
            continue  # A road would change the estimate too.
        for costs in (np.where(np.isfinite(grid.costs), 1.0, np.inf), grid.costs**9):
            if (
                attempt(Grid.from_costs(costs, start=grid.start, goal=grid.goal)).route
                != trial.route
            ):
                return False
    return True


def _forgets_root_two(trials: list[Trial]) -> bool:
    for trial in trials:
        grid = trial.grid
        paid = sum(grid.costs[y, x] for x, y in (trial.route or [])[1:])
        if paid > (find_path(_Flat(grid), grid.start, grid.goal, algorithm="dijkstra").cost or 0):
            return False
    return True


class _Flat:
    """A grid on which a diagonal move is no longer than a straight one."""

    def __init__(self, grid: Grid) -> None:
        self.moves = lambda cell: [((x, y), grid.costs[y, x]) for x, y in grid.neighbors(cell)]


def _prices_the_way_back(trial: Trial) -> bool:
    grid, route = trial.grid, (trial.route or [])[::-1]
    best = find_path(grid, grid.goal, grid.start).cost or 0
    return sum(dict(grid.moves(a))[b] for a, b in pairwise(route)) < best + 1e-9


def _estimate_is_at_fault(trials: list[Trial], attempt: Attempt) -> bool:
    silenced = [attempt(_Unaimed(t.grid.numbered, t.grid.start, t.grid.goal)) for t in trials]
    if all(quiet.run.asked == t.run.asked for quiet, t in zip(silenced, trials, strict=True)):
        # The estimate is their own. Only a search that aims leaves most of a field alone.
        field = Grid.from_walls(np.zeros((5, 9)), start=(4, 2), goal=(8, 2))
        return all(len(attempt(g).run.asked) < 14 for g in (field, field.replace(goal=(0, 2))))
    return not any(broken_answer(quiet) or quiet.is_dear for quiet in silenced)
