"""Why a search returns routes that are legal but cost too much.

Different mistakes give the same route, so each test here must hold on every grid that was tried.
"""

from itertools import pairwise
from types import SimpleNamespace

import numpy as np

from pathlab.coach.answers import broken_answer
from pathlab.coach.orders import FAIR_GUESSES, Rule, fit_rule, grid_guess, no_guess
from pathlab.coach.trials import Fault, Trial, TryOn
from pathlab.search.find import find_path
from pathlab.words import number
from pathlab.worlds.grid import Grid
from pathlab.worlds.routes import price
from pathlab.worlds.rules import Cell


def diagnose(exercise: str, trials: list[Trial], try_on: TryOn) -> Fault:
    """Name the mistake. Every trial has a legal route, and at least one is dear."""
    dear = sorted((t for t in trials if t.is_dear), key=lambda t: (t.grid.diagonal, t.grid.size))
    cause: Fault | None
    if all(map(_dives, trials)) and any(len(t.run.asked) > 3 for t in trials):
        why = "Your search always goes on from the cell that it found last."
        question = "Which of the waiting cells should have its turn first?"
        cause = Fault(dear[0], "depth_first", why, question)
    elif exercise == "bfs":
        cause = _in_counting(dear)
    else:
        cause = _in_pricing(exercise == "astar", trials, dear, try_on)
    unnamed = "The cause is none that this check can name: where does your route leave a best one?"
    cause = cause or Fault(dear[0], "not_cheapest", "", unnamed)

    paid, best = number(cause.trial.paid), number(cause.trial.cheapest)
    fact = f"Your route costs {paid}, but the cheapest costs {best}."
    if exercise == "bfs":
        fact = f"Your route takes {paid} moves, but {best} are enough."
    return cause._replace(fact=f"{fact} {cause.fact}".rstrip())


def _in_counting(dear: list[Trial]) -> Fault | None:
    for trial in dear:
        _, turn, miss = fit_rule(trial, Rule(counts_moves=True))
        if miss:
            question = "Once a cell has been reached, should the note of how ever change?"
            return Fault(trial, "not_cheapest", f"It {miss.clause}.", question)
        if turn:
            question = "Which cell has waited longest?"
            return Fault(trial, "not_cheapest", f"Your search {turn.clause}.", question)
    return None


def _in_pricing(aims: bool, trials: list[Trial], dear: list[Trial], try_on: TryOn) -> Fault | None:
    blind = _is_blind_to_costs(trials, try_on)
    if blind and not any(t.grid.numbered.uniform and not t.grid.diagonal for t in dear):
        why = "Your search acts as if every move cost the same."
        return Fault(dear[0], "ignores_costs", why, "Where does the price of a move come into it?")

    guesses = (*FAIR_GUESSES, no_guess) if aims else (no_guess, grid_guess)
    for rule in (Rule(guess, reprices) for guess in guesses for reprices in (True, False)):
        if _follows(trials, rule):
            return _in_stopping_or_notes(trials, dear, rule)

    if all(map(_forgets_root_two, trials)):
        why = "It would be the cheapest if a diagonal move were no longer than a straight one."
        return Fault(dear[0], "not_cheapest", why, "What does the grid charge for a diagonal move?")
    if all(t.grid.diagonal and _prices_the_way_back(t) for t in dear):
        why = "It would be the cheapest if Pip walked it from the goal to the start."
        question = "Which of its two cells sets the price of a move?"
        return Fault(dear[0], "not_cheapest", why, question)
    if not all(t.run.asked and t.run.asked[0] == t.grid.start for t in trials):
        return None

    if aims and any(_follows(trials, Rule(guess, piles_up=True)) for guess in FAIR_GUESSES):
        why = "Each cell's estimate is passed on to its neighbors as if Pip had really paid it."
        question = "What is in the number to which you add the price of a move?"
        return Fault(dear[0], "overestimates", why, question)
    forgetful = blind or any(_follows(trials, Rule(guess, last_price=True)) for guess in guesses)
    if aims and not forgetful and _estimate_is_at_fault(trials, try_on):
        why = "Your search passed over a better way, having judged it dearer than it is."
        question = "Can what you add for the rest of the way ever be more than it really costs?"
        return Fault(dear[0], "overestimates", why, question)
    for trial in dear:
        if turn := fit_rule(trial, Rule(grid_guess if aims else no_guess)).out_of_turn:
            question = "Which number decides the cell that comes off your frontier next?"
            return Fault(trial, "wrong_priority", f"It {turn.clause}.", question)
    return None


def _in_stopping_or_notes(trials: list[Trial], dear: list[Trial], rule: Rule) -> Fault | None:
    """What is left to go wrong, when every cell was expanded in its turn."""
    if all(map(_stops_on_sight, trials)):
        why = f"Your search stopped as soon as it saw the goal from {dear[0].run.asked[-1]}."
        question = "When can you be sure that no cheaper way to the goal is still waiting?"
        return Fault(dear[0], "stops_early", why, question)
    for trial in dear:
        if miss := fit_rule(trial, rule).missed_offer:
            why = f"Your search {miss.clause}."
            if miss.kept_first:
                question = "What has to change when a cheaper way to a known cell turns up?"
                return Fault(trial, "never_reprices", why, question)
            question = "When should the note of where a cell came from change?"
            return Fault(trial, "not_cheapest", why, question)
    return None


def _follows(trials: list[Trial], rule: Rule) -> bool:
    return all(t.run.asked and fit_rule(t, rule).steps == len(t.run.asked) for t in trials)


def _dives(trial: Trial) -> bool:
    """Whether each cell that turned up new neighbors was followed by a neighbor."""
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


def _is_blind_to_costs(trials: list[Trial], try_on: TryOn) -> bool:
    """Whether its routes stay the same however cheap or dear sand and mud are."""
    for trial in trials:
        grid = trial.grid
        if grid.diagonal or grid.numbered.uniform or grid.numbered.cheapest < 1:
            continue  # A road would change the estimate too.
        for costs in (np.where(np.isfinite(grid.costs), 1.0, np.inf), grid.costs**9):
            repriced = Grid.from_costs(costs, start=grid.start, goal=grid.goal)
            if try_on(repriced).route != trial.route:
                return False
    return True


def _forgets_root_two(trial: Trial) -> bool:
    grid = trial.grid

    def moves(cell: Cell) -> list[tuple[Cell, float]]:
        return [((x, y), grid.costs[y, x]) for x, y in grid.neighbors(cell)]

    flat = SimpleNamespace(moves=moves)
    best = find_path(flat, grid.start, grid.goal, algorithm="dijkstra").cost or 0
    return sum(grid.costs[y, x] for x, y in (trial.route or [])[1:]) <= best


def _prices_the_way_back(trial: Trial) -> bool:
    grid, back = trial.grid, (trial.route or [])[::-1]
    return price(grid, back) < (find_path(grid, grid.goal, grid.start).cost or 0) + 1e-9


class _Unaimed(Grid):
    """With the estimate silenced, a right A* is a right Dijkstra."""

    def estimate(self, cell: Cell, goal: Cell) -> float:
        return 0.0


def _estimate_is_at_fault(trials: list[Trial], try_on: TryOn) -> bool:
    silenced = [try_on(_Unaimed(t.grid.numbered, t.grid.start, t.grid.goal)) for t in trials]
    if all(quiet.run.asked == t.run.asked for quiet, t in zip(silenced, trials, strict=True)):
        # The estimate is their own. Only a search that aims leaves most of a field alone.
        field = Grid.from_walls(np.zeros((5, 9)), start=(4, 2), goal=(8, 2))
        return all(len(try_on(g).run.asked) < 14 for g in (field, field.replace(goal=(0, 2))))
    return not any(broken_answer(quiet) or quiet.is_dear for quiet in silenced)
