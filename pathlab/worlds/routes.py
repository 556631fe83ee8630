"""Whether a route is legal, and what it costs."""

from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from pathlab.words import count, number
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell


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
