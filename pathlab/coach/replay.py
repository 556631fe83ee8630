"""Holds the cells that a learner expanded against those that a known search might have.

Any order of ties is allowed, so a rule fits as long as no cell is taken ahead of its turn.
"""

import heapq
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

Guess = Callable[[Grid, Cell], float]


def no_guess(grid: Grid, cell: Cell) -> float:
    return 0.0


def grid_guess(grid: Grid, cell: Cell) -> float:
    return grid.estimate(cell, grid.goal or cell)


def _own_guess(distance: Callable[[Grid, int, int], float], scale: float | None) -> Guess:
    def guess(grid: Grid, cell: Cell) -> float:
        x, y = grid.goal or cell
        cheapest = scale or grid.numbered.cheapest
        return cheapest * distance(grid, abs(cell[0] - x), abs(cell[1] - y))

    return guess


def _octile(grid: Grid, dx: int, dy: int) -> float:
    return max(dx, dy) + (math.sqrt(2) - 1) * min(dx, dy)


_DISTANCES = (
    _octile,
    lambda grid, dx, dy: _octile(grid, dx, dy) if grid.diagonal else dx + dy,
    lambda grid, dx, dy: math.hypot(dx, dy),
    lambda grid, dx, dy: max(dx, dy),
)
# Estimates that are never too high: the grid's, and those that learners write for themselves.
FAIR_GUESSES = (grid_guess, *(_own_guess(d, scale) for d in _DISTANCES for scale in (None, 0.5)))


class Rule(NamedTuple):
    """A way to choose the next cell."""

    guess: Guess = no_guess
    reprices: bool = True
    counts_moves: bool = False
    last_price: bool = False  # in place of the cost so far


class Turn(NamedTuple):
    """A cell that was expanded while a better one waited."""

    step: int
    cell: Cell
    rank: float
    rival: Cell
    rival_rank: float


@dataclass
class Replay:
    """How far a rule explains a run."""

    steps: int = 0
    fits: bool = True
    turn: Turn | None = None  # None though it does not fit: the cell had not even been reached
    costs: dict[Cell, float] = field(default_factory=dict)
    offers: dict[Cell, list[tuple[int, Cell, float]]] = field(default_factory=dict)


def replay(grid: Grid, asked: Sequence[Cell], rule: Rule) -> Replay:
    """Follow the asks up to the first that breaks the rule, noting each (step, from, price)."""
    assert grid.start is not None
    result = Replay(costs={grid.start: 0.0})
    costs, waiting = result.costs, {grid.start: 0.0}
    heap = [(0.0, grid.start)]
    for step, cell in enumerate(asked, 1):
        # Some searches never take the goal, since they have no use for its neighbours.
        while heap and (waiting.get(heap[0][1]) != heap[0][0] or heap[0][1] == grid.goal):
            heapq.heappop(heap)
        if cell not in costs:
            result.fits = False
            break
        if cell in waiting:
            rank = waiting.pop(cell)
            if heap and rank > heap[0][0] * (1 + 1e-6):
                result.fits, result.turn = False, Turn(step, cell, rank, heap[0][1], heap[0][0])
                break
            for neighbor, price in grid.moves(cell):
                cost = costs[cell] + (1 if rule.counts_moves else price)
                result.offers.setdefault(neighbor, []).append((step, cell, cost))
                if neighbor not in costs or (rule.reprices and cost < costs[neighbor] - 1e-9):
                    costs[neighbor] = cost
                    rank = price if rule.last_price else cost
                    waiting[neighbor] = rank + rule.guess(grid, neighbor)
                    heapq.heappush(heap, (waiting[neighbor], neighbor))
        result.steps = step
    return result


class Miss(NamedTuple):
    """A cell of a route that is entered from one neighbour, though another offered it for less."""

    step: int  # at which the later of the two offers was made
    cell: Cell
    used: Cell
    paid: float
    better: Cell
    price: float
    kept_first: bool


def first_miss(route: Sequence[Cell], replayed: Replay) -> Miss | None:
    misses = []
    for before, cell in pairwise(route):
        offers = replayed.offers.get(cell, [])
        for when, source, paid in offers:
            misses += [
                Miss(max(when, step), cell, source, paid, other, price, when < step)
                for step, other, price in offers
                if source == before and price < paid - 1e-9
            ]
    return min(misses, default=None)


def amount(number: float) -> str:
    return f"{round(number, 2):g}"


def tell_turn(turn: Turn, rule: Rule) -> str:
    """The turn as a clause that follows "it" or "your search"."""
    if rule.counts_moves:
        mine = f"{amount(turn.rank)} moves from the start"
    elif rule.guess is no_guess:
        mine = f"at a cost so far of {amount(turn.rank)}"
    else:
        mine = f"whose cost so far and estimate make {amount(turn.rank)}"
    return f"expanded {turn.cell}, {mine}, while {turn.rival} waited at {amount(turn.rival_rank)}"


def tell_miss(miss: Miss) -> str:
    better = f"{amount(miss.price)} from {miss.better}"
    worse = f"{amount(miss.paid)} from {miss.used}"
    if miss.kept_first:
        return f"could reach {miss.cell} for {better}, but kept its earlier way there, for {worse}"
    return f"had reached {miss.cell} for {better}, but swapped that for a dearer way, for {worse}"
