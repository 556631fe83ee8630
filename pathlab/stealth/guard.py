"""A guard: where it walks, and where it is at each tick."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import pairwise
from numbers import Real
from operator import index

from pathlab.worlds.geometry import cells_along
from pathlab.worlds.rules import Cell


@dataclass(frozen=True)
class Guard:
    """Walks from waypoint to waypoint, there and back, one cell a tick.

    It sees `reach` cells far, in a cone `angle` degrees wide, and always sees the cell ahead.

    >>> guard = Guard([(1, 1), (3, 1)])
    >>> guard.period, [guard.cell_at(tick) for tick in range(5)]
    (4, [(1, 1), (2, 1), (3, 1), (2, 1), (1, 1)])
    """

    route: Sequence[Cell]
    _: KW_ONLY
    reach: float = 4
    angle: float = 70

    def __post_init__(self) -> None:
        try:
            route = tuple((index(x), index(y)) for x, y in self.route)
        except (TypeError, ValueError):
            raise ValueError(
                f"a guard's route is {self.route!r}; give a list of (x, y) waypoints in whole "
                "numbers, such as [(1, 2), (5, 2)]"
            ) from None
        object.__setattr__(self, "route", route)
        if len(set(route)) < 2:
            raise ValueError(
                f"a guard's route {list(route)} goes nowhere; give two or more different waypoints"
            )
        for (x0, y0), (x1, y1) in pairwise(route):
            if x0 != x1 and y0 != y1:
                raise ValueError(
                    f"a guard cannot walk straight from {(x0, y0)} to {(x1, y1)}, as they share no "
                    f"row or column; put a waypoint such as {(x1, y0)} between them"
                )
        if not (isinstance(self.reach, Real) and self.reach >= 0):
            raise ValueError(f"a guard's reach is {self.reach!r}; give 0 or more cells")
        if not (isinstance(self.angle, Real) and 0 <= self.angle <= 360):
            raise ValueError(f"a guard's angle is {self.angle!r}; give 0 to 360 degrees")

    @cached_property
    def period(self) -> int:
        """The ticks it takes to walk there and back."""
        return 2 * sum(abs(x1 - x0) + abs(y1 - y0) for (x0, y0), (x1, y1) in pairwise(self.route))

    @cached_property
    def lane(self) -> tuple[Cell, ...]:
        """Every cell from the first waypoint to the last."""
        return tuple(cells_along(self.route))

    def cell_at(self, tick: int) -> Cell:
        """Say where the guard stands at a tick."""
        return self.lane[min(tick % self.period, -tick % self.period)]

    def facing_at(self, tick: int) -> Cell:
        """Point at the cell it enters next, so that nobody can swap places with it unseen."""
        (x, y), (next_x, next_y) = self.cell_at(tick), self.cell_at(tick + 1)
        return next_x - x, next_y - y
