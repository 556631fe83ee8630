"""One try of a search on one grid, and a fault that it shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np

from pathlab.learner.observer import Run, as_route
from pathlab.search.find import Result, find_path
from pathlab.search.log import SearchLog
from pathlab.worlds.grid import Grid
from pathlab.worlds.routes import price
from pathlab.worlds.rules import Cell

SMALL_FUEL = 200_000  # far more than a small grid needs, and soon spent
_ASKS_PER_CELL = 10  # more is wasted work


@dataclass(frozen=True)
class Trial:
    """One run of a learner's search, beside the right answer."""

    grid: Grid
    run: Run[Any]
    log: SearchLog | None = None  # only where it was asked for, since a log takes longer

    @cached_property
    def expanded(self) -> Sequence[Cell]:
        """With no log, the cells that it asked the grid about stand in for those it expanded."""
        return self.log.states(self.log.expanded) if self.log else self.run.asked

    @cached_property
    def route(self) -> list[Cell] | None:
        return as_route(self.run.value, self.grid)

    @cached_property
    def best(self) -> Result:
        return find_path(self.grid, algorithm="dijkstra")

    @property
    def cheapest(self) -> float:
        return self.best.cost or 0

    @property
    def paid(self) -> float:
        return price(self.grid, self.route or [])

    @cached_property
    def is_dear(self) -> bool:
        """Whether the route, which must be a legal one, costs more than it need."""
        return self.paid > self.cheapest * (1 + 1e-9)

    @property
    def says_no_route(self) -> bool:
        return not self.run.failure and (self.run.value is None or self.route == [])

    @property
    def was_stopped(self) -> bool:
        return self.run.failure is not None and self.run.failure.kind == "never_stops"

    @property
    def open_cells(self) -> int:
        return int(np.isfinite(self.grid.costs).sum())

    @property
    def is_wasteful(self) -> bool:
        return max(len(self.expanded), len(self.run.asked)) > _ASKS_PER_CELL * self.open_cells


class Slip(NamedTuple):
    """The step at which a run goes wrong."""

    step: int
    bug: str  # or "miscounted" or "passed_over", where one run cannot tell the cause
    fact: str
    question: str = ""


class Fault(NamedTuple):
    trial: Trial  # the one that shows it
    bug: str
    fact: str  # what happened
    question: str  # the one that leads to the fix
    slip: Slip | None = None


class TryOn(Protocol):
    def __call__(self, grid: Grid, logged: bool = False) -> Trial:
        """Try the search that is being checked on one more grid."""
