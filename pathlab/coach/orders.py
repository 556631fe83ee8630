"""Holds the cells that a learner expanded against those that a known search might have.

Any order of ties is allowed, so a rule fits as long as no cell is taken ahead of its turn.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

from pathlab.coach.trials import Trial
from pathlab.words import number
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell, open_ground

Guess = Callable[[Grid, Cell], float]
Offers = dict[Cell, list[tuple[int, Cell, float]]]  # each way to a cell: step, from where, cost


def no_guess(grid: Grid, cell: Cell) -> float:
    return 0.0


def grid_guess(grid: Grid, cell: Cell) -> float:
    return grid.estimate(cell, grid.goal or cell)


def _own_guess(distance: Callable[..., float], scale: float | None, grid: Grid, at: Cell) -> float:
    x, y = grid.goal or at
    return (scale or grid.numbered.cheapest) * distance(grid, abs(at[0] - x), abs(at[1] - y))


_DISTANCES = (
    lambda grid, dx, dy: open_ground(True, 1)(dx, dy),
    lambda grid, dx, dy: open_ground(grid.diagonal, 1)(dx, dy),
    lambda grid, dx, dy: math.hypot(dx, dy),
    lambda grid, dx, dy: max(dx, dy),
)
# Estimates that are never too high: the grid's, and those that learners write for themselves.
_OWN_GUESSES = [partial(_own_guess, d, scale) for d in _DISTANCES for scale in (None, 0.5)]
FAIR_GUESSES: list[Guess] = [grid_guess, *_OWN_GUESSES]


class Rule(NamedTuple):
    """A way to choose the next cell."""

    guess: Guess = no_guess
    reprices: bool = True
    counts_moves: bool = False
    last_price: bool = False  # in place of the cost so far
    piles_up: bool = False  # each cell's guess is passed on as if it had been paid


class Slip(NamedTuple):
    """Something that the rule would not have done."""

    step: int
    clause: str  # follows "it" or "your search"
    kept_first: bool = False  # whether it held on to an earlier, dearer way


class RuleFit(NamedTuple):
    """How far a rule explains a run."""

    steps: int  # fewer than were asked, if one came out of turn or before it was reached
    out_of_turn: Slip | None
    missed_offer: Slip | None


def fit_rule(trial: Trial, rule: Rule) -> RuleFit:
    """Follow the asks up to the first that breaks the rule."""
    grid = trial.grid
    assert grid.start is not None
    costs, waiting, heap = {grid.start: 0.0}, {grid.start: 0.0}, [(0.0, grid.start)]
    offers: Offers = defaultdict(list)
    steps, out_of_turn = 0, None
    for step, cell in enumerate(trial.run.asked, 1):
        # Some searches never take the goal, since they have no use for its neighbors.
        while heap and (waiting.get(heap[0][1]) != heap[0][0] or heap[0][1] == grid.goal):
            heapq.heappop(heap)
        if cell not in costs:
            break
        if cell in waiting:
            rank = waiting.pop(cell)
            if heap and rank > heap[0][0] * (1 + 1e-6):
                rival = f"{heap[0][1]} waited at {number(heap[0][0])}"
                out_of_turn = Slip(step, f"expanded {cell}, {_standing(rank, rule)}, while {rival}")
                break
            paid = rank if rule.piles_up else costs[cell]
            for neighbor, price in grid.moves(cell):
                cost = paid + (1 if rule.counts_moves else price)
                offers[neighbor].append((step, cell, cost))
                if neighbor not in costs or (rule.reprices and cost < costs[neighbor] - 1e-9):
                    costs[neighbor] = cost
                    rank = price if rule.last_price else cost
                    waiting[neighbor] = rank + rule.guess(grid, neighbor)
                    heapq.heappush(heap, (waiting[neighbor], neighbor))
        steps = step
    return RuleFit(steps, out_of_turn, min(_missed(trial.route or [], offers), default=None))


def _standing(rank: float, rule: Rule) -> str:
    if rule.counts_moves:
        return f"{number(rank)} moves from the start"
    if rule.guess is no_guess:
        return f"at a cost so far of {number(rank)}"
    return f"whose cost so far and estimate make {number(rank)}"


def _missed(route: list[Cell], offers: Offers) -> Iterator[Slip]:
    """Where the route enters a cell from one neighbor, though another offered it for less."""
    for before, cell in pairwise(route):
        for (when, used, paid), (step, other, cost) in product(offers[cell], repeat=2):
            if used == before and cost < paid - 1e-9:
                better = f"{cell} for {number(cost)} from {other}"
                worse = f"for {number(paid)} from {used}"
                if when < step:
                    clause = f"could reach {better}, but kept its earlier way there, {worse}"
                else:
                    clause = f"had reached {better}, but swapped that for a dearer way, {worse}"
                yield Slip(max(when, step), clause, kept_first=when < step)
