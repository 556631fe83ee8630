"""Whether a route is legal, and what it costs."""

from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from pathlab.words import count, number
from pathlab.worlds.numbering import is_plain_grid
from pathlab.worlds.world import State, World


def price(world: World, route: Sequence[State]) -> float:
    """What a route of legal moves costs."""
    if is_plain_grid(world):  # in one go, since a hover on a huge map prices a long route
        xs, ys = np.fromiter(chain.from_iterable(route), int).reshape(-1, 2).T
        return float(world.costs[ys[1:], xs[1:]] @ np.hypot(np.diff(xs), np.diff(ys)))
    return sum(min(cost for to, cost in world.moves(a) if to == b) for a, b in pairwise(route))


def illegal_move(world: World, route: Sequence[State]) -> tuple[State, State] | None:
    """The first two states in a row that no move joins."""
    return next(((a, b) for a, b in pairwise(route) if b not in dict(world.moves(a))), None)


def about_route(world: World, route: Sequence[State], cost: float | None = None) -> str:
    """
    >>> from pathlab import Grid
    >>> about_route(Grid.from_text("S~G"), [(0, 0), (1, 0), (2, 0)])
    '2 moves, cost 4'
    """
    if cost is None and (jump := illegal_move(world, route)):
        return f"{count(len(route), 'cell')}, but {jump[0]} to {jump[1]} is not a move"
    cost = price(world, route) if cost is None else cost
    return f"{count(len(route) - 1, 'move')}, cost {number(cost)}"
