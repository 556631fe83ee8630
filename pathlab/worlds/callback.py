"""A world that holds no map: it asks the game about each cell as the search comes to it."""

import math
from collections.abc import Callable
from functools import partial
from numbers import Real
from typing import Any

from pathlab.worlds.rules import Cell, as_cell, check_rules, legal_moves, open_ground


class CallbackWorld:
    """Cells described by functions of a cell. No answer is remembered, as the game moves on.

    Without `in_bounds` the world is endless. With `cost`, A* aims only if `cheapest` says how low
    a cost can be. A walker may leave a blocked start: a hitbox often clips a wall.

    >>> from pathlab import find_path
    >>> world = CallbackWorld(blocked=lambda cell: cell == (1, 0))
    >>> find_path(world, (0, 0), (2, 0)).path
    [(0, 0), (0, -1), (1, -1), (2, -1), (2, 0)]
    """

    def __init__(
        self,
        blocked: Callable[[Cell], object],
        in_bounds: Callable[[Cell], object] | None = None,
        *,
        cost: Callable[[Cell], float] | None = None,
        cheapest: float | None = None,
        diagonal: bool = False,
        corners: str = "avoid",
    ) -> None:
        check_rules(diagonal, corners)
        for name, function in (("blocked", blocked), ("in_bounds", in_bounds), ("cost", cost)):
            if not callable(function) and (function is not None or name == "blocked"):
                kind = type(function).__name__
                raise ValueError(f"{name} must be a function that takes a cell, not a {kind}")
        if cheapest is not None and not (isinstance(cheapest, Real) and 0 < cheapest < math.inf):
            raise ValueError(f"cheapest must be a number above 0, not {cheapest!r}")
        if cost is None and cheapest is not None and cheapest > 1:
            raise ValueError(f"cheapest is {cheapest}, but without cost=... every cell costs 1")
        self.blocked, self.in_bounds, self.cost = blocked, in_bounds, cost
        self.cheapest = cheapest if cost else 1.0
        self.diagonal, self.corners = bool(diagonal), corners
        self._legal = legal_moves(self.diagonal, corners)
        every_move = self._legal[-1]  # with all around open, in the order of their bits
        self._ways = [(1 << n, dx, dy) for n, (dx, dy, _) in enumerate(every_move)]
        self._distance = open_ground(self.diagonal, float(self.cheapest or 0))
        self.estimate = self._estimate if self.cheapest else None

    def __reduce__(self) -> tuple[object, ...]:
        options = {key: getattr(self, key) for key in ("cost", "cheapest", "diagonal", "corners")}
        return partial(type(self), **options), (self.blocked, self.in_bounds)

    def __repr__(self) -> str:
        return f"<CallbackWorld, {'bounded' if self.in_bounds else 'endless'}>"

    def neighbors(self, cell: Cell) -> list[Cell]:
        """The open cells one move away, in the same order as on a grid."""
        return [neighbor for neighbor, _ in self.moves(cell)]

    def moves(self, cell: Cell) -> list[tuple[Cell, float]]:
        """Each neighbor, with the price of moving there."""
        x, y = as_cell(cell)
        surroundings, costs = 0, {}
        for bit, dx, dy in self._ways:
            cost = self._ask(near := (x + dx, y + dy))
            if cost < math.inf:
                surroundings |= bit
                costs[near] = cost
        legal = self._legal[surroundings]
        return [(near := (x + dx, y + dy), costs[near] * length) for dx, dy, length in legal]

    def locate(self, cell: Any, name: str = "cell") -> Cell:
        """`cell` as a tuple of plain ints, or an error if it is out of bounds."""
        cell = as_cell(cell, name)
        if self.in_bounds and not self.in_bounds(cell):
            raise ValueError(f"{name} {cell} is off the map; choose a cell that in_bounds accepts")
        return cell

    def blocks(self, start: Cell, goal: Cell | None) -> bool:
        """Whether the walker would have to enter a blocked goal."""
        return goal is not None and goal != start and self._ask(goal) == math.inf

    def _estimate(self, cell: Cell, goal: Cell) -> float:
        return self._distance(cell[0] - goal[0], cell[1] - goal[1])

    def _ask(self, cell: Cell) -> float:
        """What the cell costs now; `inf` if it cannot be entered."""
        if (self.in_bounds and not self.in_bounds(cell)) or self.blocked(cell):
            return math.inf
        if self.cost is None:
            return 1.0
        cost = self.cost(cell)
        if not isinstance(cost, float | int | Real) or not cost > 0:
            raise ValueError(f"cost({cell}) returned {cost!r}; a cost must be a number above 0")
        if self.cheapest and cost < self.cheapest:
            raise ValueError(
                f"cost({cell}) returned {cost}, less than cheapest={self.cheapest}; lower cheapest"
            )
        return float(cost)
