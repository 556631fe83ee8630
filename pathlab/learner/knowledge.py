"""What a learner's function knew at any tick, read from the histories of its variables."""

import numpy as np
from numpy.typing import NDArray

from pathlab.learner.history import Entries
from pathlab.learner.roles import Kind
from pathlab.search.moment import FRONTIER_SHOWN, Moment, Waiting
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

# Flat arrays of what is reached, its numbers and its parents.
Notes = tuple[NDArray[np.bool_], NDArray[np.float64], NDArray[np.int32]]


class Knowledge:
    """`tables` holds a history for each role, and `step_ticks` the tick of each step."""

    def __init__(
        self,
        grid: Grid,
        tables: dict[str, Entries],
        kind: Kind | None,
        expansions: list[Cell],
        step_ticks: list[int],
    ) -> None:
        self._grid, self._tables, self._kind, self._step_ticks = grid, tables, kind, step_ticks
        self._asked = np.array([y * grid.width + x for x, y in expansions], dtype=np.intp)
        self._skips_outdated = kind == "heap" and len(set(expansions)) == len(expansions)
        self._moves = None
        if "parents" in tables and "numbers" not in tables and kind != "heap":
            self._moves = _count_moves(tables["parents"])

    def walk(self, tick: int) -> list[Cell]:
        walk = self._tables.get("walk")
        return [self._cell(index) for index in walk.cell[walk.at(tick)]] if walk else []

    def moment(self, tick: int, expanded: int) -> Moment:
        reached, numbers, parents = notes = self._notes(tick, expanded)
        current, added, repriced = None, [], []
        if expanded:
            current = self._cell(self._asked[expanded - 1])
            had, old, _ = self._notes(self._step_ticks[expanded - 1], expanded)
            added = [self._cell(index) for index in self._around(current, reached & ~had)]
            for index in self._around(current, abs(numbers - old) > 0):
                repriced.append((self._cell(index), float(old[index]), float(numbers[index])))
        waiting, shown, size = np.zeros_like(reached), [], 0
        if frontier := self._tables.get("frontier"):
            rows = self._next_first(frontier, tick, expanded, notes)
            waiting[frontier.cell[rows]], size = True, len(rows)
            for row in rows[:FRONTIER_SHOWN]:
                priority = float(frontier.number[row]) if self._kind == "heap" else None
                shown.append(Waiting(self._cell(frontier.cell[row]), priority))
        shape = self._grid.height, self._grid.width
        return Moment(
            expanded,
            current,
            reached.reshape(shape),
            waiting.reshape(shape),
            numbers.reshape(shape),
            parents.reshape(shape),
            self._kind,
            tuple(shown),
            size,
            tuple(added),
            tuple(repriced),
        )

    def _cell(self, index: int | np.integer) -> Cell:
        return int(index) % self._grid.width, int(index) // self._grid.width

    def _around(self, cell: Cell, chosen: NDArray[np.bool_]) -> list[int]:
        """The chosen cells, led by this one's neighbors in the order that the grid gives them."""
        order = {neighbor: place for place, neighbor in enumerate(self._grid.neighbors(cell))}
        return sorted(np.flatnonzero(chosen).tolist(), key=lambda i: order.get(self._cell(i), 8))

    def _notes(self, tick: int, expanded: int) -> Notes:
        size, tables = self._grid.size, self._tables
        reached, numbers = np.zeros(size, bool), np.full(size, np.nan)
        parents = np.full(size, -1, np.int32)
        reached[self._asked[:expanded]] = True
        for role, table in tables.items():
            rows = table.at(tick)
            if role == "frontier":
                if self._kind == "set" and "numbers" in tables:
                    continue  # It may start out with every cell of the map.
                # What an entry said still holds after it is taken, and the best one counts.
                rows = np.flatnonzero(table.born <= tick)
                rows = rows[np.argsort(-table.number[rows], kind="stable")]
            cells = table.cell[rows]
            reached[cells] = True
            # A search with no dict of parents or of numbers may carry them in its frontier.
            if role == ("parents" if "parents" in tables else "frontier"):
                parents[cells] = table.parent[rows]
            if role == ("numbers" if "numbers" in tables else "frontier"):
                numbers[cells] = table.number[rows]
            if role == "parents" and self._moves is not None:
                numbers[cells] = self._moves[rows]
        return reached, numbers, parents

    def _next_first(
        self, frontier: Entries, tick: int, expanded: int, notes: Notes
    ) -> NDArray[np.intp]:
        """The rows of the frontier that wait, in the order in which they would be taken."""
        reached, numbers, _ = notes
        rows = frontier.at(tick)
        rows = rows[reached[frontier.cell[rows]]]
        cells = frontier.cell[rows]
        if self._kind == "stack":
            rows = rows[::-1]
        elif self._kind == "set":
            rows = rows[np.argsort(numbers[cells], kind="stable")]
        elif self._kind == "heap":
            y, x = np.divmod(cells, self._grid.width)
            rows = rows[np.lexsort((y, x, frontier.second[rows], frontier.number[rows]))]
        if self._skips_outdated:  # An entry that a better price has outdated is not waiting.
            rows = rows[np.sort(np.unique(frontier.cell[rows], return_index=True)[1])]
            rows = rows[~np.isin(frontier.cell[rows], self._asked[:expanded])]
        return rows


def _count_moves(parents: Entries) -> NDArray[np.float64]:
    """A search that keeps parents and no numbers still knows how many moves away each cell is."""
    latest: dict[int, int] = {}
    moves = []
    for cell, parent in zip(parents.cell.tolist(), parents.parent.tolist(), strict=True):
        latest[cell] = 0 if parent < 0 else latest.get(parent, 0) + 1
        moves.append(latest[cell])
    return np.array(moves, dtype=float)
