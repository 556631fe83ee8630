"""All that one container held, as columns, with every way in which they might name a cell."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pathlab.learner.containers import ContainerWatch
from pathlab.learner.frozen import Place, number_at, places
from pathlab.worlds.grid import Grid

Ints = NDArray[np.int64]
NO_CELL = -1
_MOST_PLACES = 48


class Reading(NamedTuple):
    """One guess at where the cell is in each row: (x, y), (y, x) or a flat index."""

    places: tuple[Place, ...]
    cells: Ints  # state numbers, or NO_CELL


class Records:
    def __init__(self, watch: ContainerWatch, grid: Grid) -> None:
        self.watch, self.grid = watch, grid
        self.since, self.until, self.stay = map(np.array, (watch.since, watch.until, watch.stay))
        self._columns: dict[Place, NDArray[np.float64]] = {}

    @cached_property
    def left(self) -> Ints:
        """For each row, when its item left the container, however it was edited meanwhile."""
        left, held = np.zeros_like(self.until), self.since < self.until
        np.maximum.at(left, self.stay[held], self.until[held])
        return left[self.stay]

    @cached_property
    def places(self) -> list[Place]:
        """Judged from a few rows, since the start's often lacks a parent."""
        records = self.watch.records
        some = [*records[:4], *records[:: len(records) // 4 + 1], *records[-2:]]
        return list(dict.fromkeys(place for one in some for place in places(one)))[:_MOST_PLACES]

    def column(self, place: Place) -> NDArray[np.float64]:
        if place not in self._columns:
            self._columns[place] = np.array([number_at(one, place) for one in self.watch.records])
        return self._columns[place]

    def readings(self) -> Iterator[Reading]:
        """The likeliest come first."""
        width, height = self.grid.width, self.grid.height
        pairs = [(a, b) for a, b in pairwise(self.places) if a[:-1] == b[:-1]]
        for a, b in [*pairs, *(pair[::-1] for pair in pairs)]:
            yield Reading((a, b), self._cells(self.column(a), self.column(b)))
        for place in self.places:
            with np.errstate(invalid="ignore"):
                y, x = np.divmod(self.column(place), width)
                column, row = np.divmod(self.column(place), height)
            yield Reading((place,), self._cells(x, y))
            yield Reading((place,), self._cells(column, row))

    def _cells(self, x: NDArray[np.float64], y: NDArray[np.float64]) -> Ints:
        on_map = (x >= 0) & (x < self.grid.width) & (y >= 0) & (y < self.grid.height)
        on_map &= (x == np.floor(x)) & (y == np.floor(y))
        cells = np.full(len(x), NO_CELL)
        cells[on_map] = y[on_map] * self.grid.width + x[on_map]
        return cells


def gap(grid: Grid, a: Any, b: Any) -> Any:
    """How many king's moves apart numbered cells are."""
    (ay, ax), (by, bx) = divmod(a, grid.width), divmod(b, grid.width)
    return np.maximum(abs(ax - bx), abs(ay - by))
