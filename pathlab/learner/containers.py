"""The history of one list, set or dict of a learner's: which cells it held, and when."""

from array import array
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress, count, islice
from math import isfinite, nan
from operator import is_, is_not
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathlab.learner.values import attributes, on_map
from pathlab.search.log import NEVER
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

_SMALL = 200  # up to this size, a container is compared item by item
_ABSENT = object()


def _numbers(values: Iterable[Any]) -> list[float]:
    return [
        float(value)
        for value in values
        if isinstance(value, (float, np.number)) or (type(value) is int and abs(value) < NEVER)
    ]


def _read(item: Any, grid: Grid, depth: int = 2) -> tuple[Cell | None, Cell | None, list[float]]:
    """The cell, the parent and the numbers in a cell, a path, a tuple of things or a Node."""
    if cell := on_map(item, grid):
        return cell, None, []
    if isinstance(item, (tuple, list)):
        last, first = (on_map(item[-1], grid), on_map(item[0], grid)) if item else (None, None)
        if last and first and (len(item) != 2 or first == grid.start):
            return last, on_map(item[-2], grid) if len(item) > 1 else None, [len(item) - 1.0]
        parts, cell = list(item[:6]), None
    else:
        fields = dict(islice((item if type(item) is dict else attributes(item)).items(), 12))
        cell = on_map((fields.pop("x", None), fields.pop("y", None)), grid)
        parts = list(fields.values())
    parent, numbers = None, _numbers(parts)
    for part in parts if depth else ():
        if part is None or isinstance(part, (int, float)):
            continue
        inner, before, more = _read(part, grid, depth - 1)
        if inner and cell in (None, inner):
            cell, parent, numbers = inner, parent or before, numbers or more
        elif inner:
            parent = parent or inner
        else:
            numbers = numbers or more  # a priority that is itself a tuple
    return cell, parent, numbers


@dataclass(frozen=True, eq=False)
class Contents:
    """A finished history: a row for each stay of a cell, oldest first. Cells are y * width + x."""

    name: str
    value: Any  # the container itself
    cell: NDArray[np.int64]
    parent: NDArray[np.int64]  # -1 where there is none
    number: NDArray[np.float64]  # NaN where there is none
    second: NDArray[np.float64]  # the next number, which breaks a heap's ties
    born: NDArray[np.int64]
    died: NDArray[np.int64]

    def at(self, tick: int) -> NDArray[np.intp]:
        """The rows that were there at this tick."""
        return np.flatnonzero(self.died[: np.searchsorted(self.born, tick, "right")] > tick)


class ContainerWatch:
    """Follows one variable, at a cost that does not grow with the cells that it already holds."""

    def __init__(self, name: str, value: Any, grid: Grid) -> None:
        self.name, self.value, self.grid = name, value, grid
        self.log = array("d")  # the columns of Contents, row after row
        self.items: list[Any] = []  # a sequence as last seen, and the row of each item
        self.rows: list[int] = []
        self.keys: dict[Any, tuple[Any, int]] = {}  # a set or dict of cells: value and row
        self.left: list[int] = []  # rows that ended in the latest look
        self.shuffled = False  # whether items have ever moved, as they do in a heap
        self.looks = 0  # since a set or dict was last compared in full

    def __len__(self) -> int:
        return len(self.log) // 6

    def cell_of(self, row: int) -> int:
        return int(self.log[6 * row])

    def look(self, tick: int, likely: Iterable[Cell] | None) -> None:
        """Note what changed. Of a big set or dict, only the `likely` cells may be looked up."""
        self.left = []
        value = self.value
        if isinstance(value, (list, deque)):
            self._look_in_order(value, tick)
        elif self.keys or (not self.items and on_map(next(iter(value), None), self.grid)):
            self._look_up(value, tick, likely)
        else:
            self._look_in_order(list(value), tick)
        for row in self.left:
            self.log[6 * row + 5] = tick

    def entries(self) -> Contents:
        table = np.array(self.log).reshape(-1, 6)
        cell, parent, number, second, born, died = table[table[:, 0] >= 0].T
        cell, parent, born, died = (c.astype(np.int64) for c in (cell, parent, born, died))
        return Contents(self.name, self.value, cell, parent, number, second, born, died)

    def _add(self, cell: Cell | None, parent: Cell | None, numbers: list[float], tick: int) -> int:
        width = self.grid.width
        self.log.append(cell[1] * width + cell[0] if cell else -1)
        self.log.append(parent[1] * width + parent[0] if parent else -1)
        self.log.extend((*numbers, nan, nan)[:2])
        self.log.extend((tick, NEVER))
        return len(self.log) // 6 - 1

    def _add_item(self, item: Any, tick: int) -> int:
        cell, parent, numbers = _read(item, self.grid)
        if len(numbers) > 1 and not isinstance(item, (tuple, list)):
            numbers = [max(numbers)]  # of a Node's g, h and f, the sum is what it is ordered by
        return self._add(cell, parent, numbers, tick)

    def _look_in_order(self, now: Any, tick: int) -> None:
        if not self._look_at_the_ends(now, tick):
            self._look_at_moved_items(list(now), tick)

    def _look_at_the_ends(self, now: Any, tick: int) -> bool:
        """True if at most one item has left, from either end, and any new ones were appended."""
        items, rows = self.items, self.rows
        for front, back in ((0, 0), (0, 1), (1, 0)):
            kept = len(items) - front - back
            if not 0 <= kept <= len(now):
                continue
            if kept > _SMALL and not self.shuffled:
                same = now[0] is items[front] and now[kept - 1] is items[front + kept - 1]
            else:
                same = all(map(is_, now, islice(items, front, front + kept)))
            if not same:
                continue
            new = list(islice(reversed(now), len(now) - kept))[::-1]
            if front or back:
                if any(item is items[-back] for item in new):
                    break  # It has not left: something was put in ahead of it.
                items.pop(-back)
                self.left.append(rows.pop(-back))
            items += new
            rows += [self._add_item(item, tick) for item in new]
            return True
        return False

    def _look_at_moved_items(self, now: list[Any], tick: int) -> None:
        """A heap moves only a few items at a time, so only they are matched with their rows."""
        items, rows = self.items, self.rows
        moved = list(compress(count(), map(is_not, now, items)))
        vacated = [*moved, *range(len(now), len(items))]
        known = {id(items[place]): rows[place] for place in vacated}
        left = {rows[place] for place in vacated}
        rows[len(now) :] = []
        rows += [-1] * (len(now) - len(rows))
        for place in (*moved, *range(len(items), len(now))):
            row = known.pop(id(now[place]), None)
            rows[place] = self._add_item(now[place], tick) if row is None else row
            left.discard(rows[place])
        self.items, self.left, self.shuffled = now, list(left), True

    def _look_up(self, now: Any, tick: int, likely: Iterable[Cell] | None) -> None:
        """Comparing every key is put off until it costs only a few keys a look."""
        self._compare(now, likely or (), tick)
        self.looks += 1
        unexplained = len(now) != len(self.keys) and len(now) <= _SMALL + 8 * self.looks
        if likely is None or unexplained or self.looks > len(now):
            self.looks = 0
            self._compare(now, [*now, *self.keys], tick)

    def _compare(self, now: Any, keys: Iterable[Any], tick: int) -> None:
        mapping, known = isinstance(now, dict), self.keys
        for key in keys:
            value = dict.get(now, key, _ABSENT) if mapping else key in now or _ABSENT
            old, row = known.get(key, (_ABSENT, -1))
            if value is old:
                continue
            if old is not _ABSENT:
                self.left.append(row)
                del known[key]
            if value is not _ABSENT:
                known[key] = value, self._add_value(on_map(key, self.grid), value, tick)

    def _add_value(self, cell: Cell | None, value: Any, tick: int) -> int:
        other, before, numbers = _read(value, self.grid)
        numbers = numbers or _numbers([value])
        blank = value is False or (value is None and cell != self.grid.start)
        if blank or (numbers and not (isfinite(numbers[0]) and 0 <= numbers[0] < 999_999)):
            cell = None  # A dict filled beforehand with None, False, -1 or infinity knows nothing.
        return self._add(cell, before if other == cell else other, numbers, tick)
