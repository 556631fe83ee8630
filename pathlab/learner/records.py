"""All that one container held, as columns, with every way in which they might name a cell."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pathlab.learner.containers import ContainerWatch
from pathlab.learner.frozen import Place, numbers_at, places
from pathlab.worlds.grid import Grid
from pathlab.worlds.numbering import is_plain_grid

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
NO_CELL = -1
_MOST_PLACES = 48


class Reading(NamedTuple):
    """One guess at where the cell is in each row: (x, y), (y, x) or a flat index."""

    places: tuple[Place, ...]
    cells: Ints  # state numbers, or NO_CELL
    swapped: bool = False  # y comes before x

    @property
    def is_flat(self) -> bool:
        return len(self.places) == 1


class Records:
    def __init__(self, watch: ContainerWatch, grid: Grid) -> None:
        self.watch, self.grid = watch, grid
        self.since, self.until, self.stay = map(np.array, (watch.since, watch.until, watch.stay))
        self.joins = self.stay == np.arange(len(self.stay))  # the rows that are not edits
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
            self._columns[place] = numbers_at(self.watch.records, place)
        return self._columns[place]

    @cached_property
    def readings(self) -> list[Reading]:
        """The likeliest come first."""
        pairs = [(a, b) for a, b in pairwise(self.places) if a[:-1] == b[:-1]]
        found = [Reading(pair, self._cells(*map(self.column, pair))) for pair in pairs]
        found += [
            Reading((b, a), self._cells(self.column(b), self.column(a)), True) for a, b in pairs
        ]
        for place in self.places:
            y, x = np.divmod(self.column(place), self.grid.width)
            found.append(Reading((place,), self._cells(x, y)))
        return [reading for reading in found if (reading.cells != NO_CELL).any()]

    def _cells(self, x: NDArray[np.float64], y: NDArray[np.float64]) -> Ints:
        on_map = (x >= 0) & (x < self.grid.width) & (y >= 0) & (y < self.grid.height)
        on_map &= (x == np.floor(x)) & (y == np.floor(y))
        cells = np.full(len(x), NO_CELL)
        cells[on_map] = y[on_map] * self.grid.width + x[on_map]
        return cells


def next_to(grid: Grid, sources: Ints, cells: Ints) -> Mask:
    """Whether each cell is its source, or could be a move away from it."""
    (ay, ax), (by, bx) = divmod(sources, grid.width), divmod(cells, grid.width)
    known = (sources != NO_CELL) & (cells != NO_CELL)
    near = known & (abs(ax - bx) <= 1) & (abs(ay - by) <= 1)
    if not is_plain_grid(grid):
        state = grid.numbered.state
        for row in np.flatnonzero(known & ~near).tolist():
            near[row] = state(int(cells[row])) in dict(grid.moves(state(int(sources[row]))))
    return near


def clear_winner(scored: Sequence[tuple[tuple[int, ...], Reading]]) -> Reading | None:
    """The best reading, unless one that names other cells is as good, as on a symmetric map."""
    most = max((score for score, _ in scored), default=None)
    best = [reading for score, reading in scored if score == most]
    return best[0] if best and all((one.cells == best[0].cells).all() for one in best) else None


def is_first(values: Ints) -> Mask:
    first = np.zeros(len(values), bool)
    first[np.unique(values, return_index=True)[1]] = True
    return first
