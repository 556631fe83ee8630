"""A grid with guards on it, and what they see at each tick."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import pairwise
from math import lcm

import numpy as np
from numpy.typing import NDArray

from pathlab.stealth.cone import cone
from pathlab.stealth.guard import Guard
from pathlab.words import count
from pathlab.worlds.geometry import Polygon, rows_inside
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

MAX_STATES = 2_000_000


@dataclass(frozen=True)
class Lookout:
    """One guard at one tick."""

    cell: Cell
    facing: Cell  # (dx, dy)
    cone: Polygon  # cell (x, y) is centered on x, y
    cells: frozenset[Cell]  # what it catches: its own cell, and each whose center is in the cone


@dataclass(frozen=True, repr=False)
class Level:
    """A four-way grid and its guards. `about` says in a sentence what the level is there to show.

    >>> level = Level(Grid.from_text("S....#.G"), [Guard([(2, 0), (4, 0)])])
    >>> level.period, sorted(level.seen(0))
    (4, [(2, 0), (3, 0), (4, 0)])
    >>> level.guards_at(2)[0].facing
    (-1, 0)
    """

    grid: Grid
    guards: Sequence[Guard]
    _: KW_ONLY
    about: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.grid, Grid):
            raise ValueError(
                f"a level needs a Grid, not a {type(self.grid).__name__}; use Grid.from_text(...)"
            )
        if self.grid.diagonal:
            raise ValueError(
                "this grid allows diagonal moves, which a level does not; "
                "use grid.replace(diagonal=False)"
            )
        if isinstance(self.guards, Guard):
            raise ValueError("a level takes a list of guards; write Level(grid, [guard])")
        object.__setattr__(self, "guards", tuple(self.guards))
        for number, guard in enumerate(self.guards):
            self._check_route(f"guards[{number}]", guard)
        if self.states > MAX_STATES:
            raise ValueError(
                f"guards with periods {[guard.period for guard in self.guards]} make a period of "
                f"{self.period:,} ticks and {self.states:,} states, over the limit of "
                f"{MAX_STATES:,}; use routes whose lengths divide one another, or a smaller grid"
            )

    def _check_route(self, name: str, guard: Guard) -> None:
        if not isinstance(guard, Guard):
            raise ValueError(f"{name} is {guard!r}; make each guard with Guard(route)")
        for cell in guard.route:
            if cell not in self.grid:
                raise ValueError(
                    f"the route of {name} goes off the map at {cell}; "
                    f"keep it between (0, 0) and {(self.grid.width - 1, self.grid.height - 1)}"
                )
        for x, y in guard.lane:
            if self._walls[y + 1, x + 1]:
                raise ValueError(
                    f"the route of {name} goes through rock at {(x, y)}; add waypoints around it"
                )
        if barred := self.grid.numbered.bars.intersection(pairwise(guard.lane)):
            a, b = min(barred)
            raise ValueError(f"the route of {name} crosses the thin wall between {a} and {b}")

    def __repr__(self) -> str:
        size, guards = f"{self.grid.width} × {self.grid.height}", count(len(self.guards), "guard")
        return f"<Level {size}, {guards}, period {self.period}>"

    @cached_property
    def period(self) -> int:
        """The ticks after which every guard is back where it began."""
        return lcm(*(guard.period for guard in self.guards))

    @cached_property
    def states(self) -> int:
        """How many states (x, y, tick % period) there are."""
        return int(np.count_nonzero(~self._walls)) * self.period

    @cached_property
    def risky(self) -> frozenset[Cell]:
        """The open cells within reach of a guard's route, seen or not: a tick there costs extra."""
        near = np.zeros(self.grid.costs.shape, dtype=bool)
        y, x = np.ogrid[: self.grid.height, : self.grid.width]
        for guard in self.guards:
            for (x0, y0), (x1, y1) in pairwise(guard.route):
                dx = x - x.clip(min(x0, x1), max(x0, x1))
                dy = y - y.clip(min(y0, y1), max(y0, y1))
                near |= np.hypot(dx, dy) <= guard.reach
        ys, xs = np.nonzero(near & np.isfinite(self.grid.costs))
        return frozenset(zip(xs.tolist(), ys.tolist(), strict=True))

    def guards_at(self, tick: int) -> list[Lookout]:
        """Say where each guard is at a tick, and what it sees."""
        return [self._lookout(guard, tick) for guard in self.guards]

    def seen(self, tick: int) -> set[Cell]:
        """Collect the cells on which the walker is caught at a tick."""
        return {cell for lookout in self.guards_at(tick) for cell in lookout.cells}

    def _lookout(self, guard: Guard, tick: int) -> Lookout:
        cell, facing = guard.cell_at(tick), guard.facing_at(tick)
        pose = cell, facing, guard.reach, guard.angle
        if pose not in self._lookouts:
            outline = cone(self._walls, *pose)
            rows = rows_inside(outline, self.grid.height)
            cells = frozenset([cell, *((x, y) for y, a, b in rows for x in range(a, b))])
            self._lookouts[pose] = Lookout(cell, facing, outline, cells)
        return self._lookouts[pose]

    @cached_property
    def _lookouts(self) -> dict[tuple[Cell, Cell, float, float], Lookout]:
        return {}

    @cached_property
    def _walls(self) -> NDArray[np.bool_]:
        """Rock, with a border of more rock so that the map's edge stops a ray."""
        return np.pad(np.isinf(self.grid.costs), 1, constant_values=True)
