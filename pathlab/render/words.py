"""Numbers, maps and routes in words, for captions and text alternatives."""

from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell


def number(value: float, places: int = 2) -> str:
    """A cost as pictures and captions write it.

    >>> number(6.0), number(2**0.5), number(2**0.5, 1), number(1e-9)
    ('6', '1.41', '1.4', '1e-09')
    """
    return f"{round(value, places) or value:.{9 if abs(value) >= 0.01 else 2}g}"


def count(amount: int, noun: str) -> str:
    """
    >>> count(1, "move"), count(1200, "cell")
    ('1 move', '1,200 cells')
    """
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def listing(items: Sequence[object]) -> str:
    """
    >>> listing(["a"]), listing(["a", "b", "c"])
    ('a', 'a, b and c')
    """
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def about_grid(grid: Grid) -> str:
    ends = (("Pip", grid.start), ("the flag", grid.goal))
    places = [f"{name} at {cell}" for name, cell in ends if cell]
    return f"A {grid.width} × {grid.height} map{' with ' + listing(places) if places else ''}."


def price(grid: Grid, route: Sequence[Cell]) -> float:
    """What a route of legal moves costs."""
    xs, ys = np.fromiter(chain.from_iterable(route), int).reshape(-1, 2).T
    return float(grid.costs[ys[1:], xs[1:]] @ np.hypot(np.diff(xs), np.diff(ys)))


def illegal_move(grid: Grid, route: Sequence[Cell]) -> tuple[Cell, Cell] | None:
    return next(((a, b) for a, b in pairwise(route) if b not in grid.neighbors(a)), None)


def about_route(grid: Grid, route: Sequence[Cell], cost: float | None = None) -> str:
    """
    >>> about_route(Grid.from_text("S~G"), [(0, 0), (1, 0), (2, 0)])
    '2 moves, cost 4'
    """
    if cost is None and (jump := illegal_move(grid, route)):
        return f"{count(len(route), 'cell')}, but {jump[0]} to {jump[1]} is not a move"
    cost = price(grid, route) if cost is None else cost
    return f"{count(len(route) - 1, 'move')}, cost {number(cost)}"
