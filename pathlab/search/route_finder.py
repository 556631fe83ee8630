"""The very routes that `find_path` gives from one start, quickly enough for a hover."""

import math
from functools import partial
from operator import eq
from types import SimpleNamespace
from typing import Any

import numpy as np

from pathlab.search.field import distance_field, tabled_edges
from pathlab.search.loop import Order, SearchLoop
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

_TIE = 1 + 1e-9  # far wider than the loop's own noise: a cell too many only costs time
_TOO_WIDE = 100_000  # cells on the cheapest routes to one goal


class RouteFinder:
    """For BFS, Dijkstra or A* on a plain grid. SciPy goes over the whole grid once, beforehand.

    Its BFS takes cells in the loop's order, so that a route can be read from its parents. Its
    Dijkstra settles ties in another way. So the loop runs after all, but only through the cells
    on a cheapest route to the goal: no other cell changes the order in which those are taken.
    """

    def __init__(self, grid: Grid, start: Cell, order: Order) -> None:
        from scipy.sparse import csgraph, csr_array

        self._cells, self._start, self._order = grid.numbered, grid.numbered.number(start), order
        one_price = grid.numbered.uniform and not grid.diagonal
        self.reads_parents = order == "oldest" or (order == "cost" and one_price)
        edges = tabled_edges(grid, False) if self.reads_parents else _ways_back(grid, start, order)
        graph = csr_array(edges, shape=(grid.size, grid.size))
        self._reach = partial(csgraph.breadth_first_order, graph)
        self._parents = self._reach(self._start)[1].data if self.reads_parents else None

    def route(self, goal: Cell) -> list[Cell] | None:
        at = self._cells.number(goal)
        parents = self._parents or self._search(at, goal)
        path = [at]
        while at >= 0 and at != self._start:
            path.append(at := parents[at])
        return self._cells.route(path[::-1]) if at >= 0 else None

    def _search(self, end: int, goal: Cell) -> Any:
        useful, moves = np.zeros(self._cells.size, np.uint8), self._cells.moves
        useful[ways := self._reach(end)[0]] = 1
        if self._order == "cost" and len(ways) > _TOO_WIDE:  # then one search for every goal
            loop = SearchLoop("cost", self._cells, self._start, lambda at: False, None)
            loop.run(math.inf)
            self._parents = [loop.came_from.get(at, -1) for at in range(self._cells.size)]
            return self._parents
        leads_on = useful.data
        narrow: Any = SimpleNamespace(
            size=0, moves=lambda at, parent: moves(at, parent) if leads_on[at] else ()
        )
        loop = SearchLoop(self._order, narrow, self._start, partial(eq, end), self._cells.aim(goal))
        loop.run(math.inf)
        return {end: -1} | loop.came_from


def _ways_back(grid: Grid, start: Cell, order: Order) -> tuple[Any, ...]:
    """The edges from each cell to those that could be its parent. The rest lead back to itself."""
    costs = distance_field(grid, start).costs.reshape(-1, 1)
    prices, before, firsts = tabled_edges(grid, backwards=True)
    prices, before = prices.reshape(grid.size, -1), before.reshape(grid.size, -1)
    so_far = costs.ravel()[before]
    prices += so_far
    useless = prices > costs * _TIE
    if order == "cost":  # Dijkstra takes cheap cells first, and a later tie changes no parent
        first = so_far.min(axis=1, keepdims=True, where=prices <= costs, initial=np.inf)
        useless |= so_far > first * _TIE
    np.copyto(before, np.arange(grid.size, dtype=np.int32)[:, None], where=useless)
    return prices.ravel(), before.ravel(), firsts
