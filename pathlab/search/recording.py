"""A whole run of the search loop on a grid, which can be looked at from any step."""

from collections.abc import Callable, Sequence
from heapq import heapify
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from pathlab.search.find import outcome
from pathlab.search.loop import NOISE, Entry, Search
from pathlab.search.moment import FRONTIER_SHOWN, Moment, Waiting
from pathlab.search.query import Query
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

PROGRESS_EVERY = 20_000


class Recording:
    """A search from `grid.start` to `grid.goal`. Step n is just after the n-th expansion.

    `prefer` names the cells to take first, one for each expansion; each must be among the
    `choices` of its turn. `progress` is told now and then how many expansions are done.

    >>> recording = Recording(Grid.from_text(".S.G"), "bfs")
    >>> recording.last_step, recording.at(1).added
    (4, ((0, 0), (2, 0)))
    """

    def __init__(
        self,
        grid: Grid,
        algorithm: str,
        *,
        prefer: Sequence[Cell] = (),
        progress: Callable[[int], None] | None = None,
    ) -> None:
        if not isinstance(grid, Grid):
            raise ValueError(f"only a Grid can be shown step by step, not a {type(grid).__name__}")
        query = Query(grid, None, None, algorithm)
        search = query.search
        self.grid, self.algorithm, self._strategy = grid, algorithm, search.strategy

        # All that is kept: each entry that joined the frontier, and the step at which it did.
        entries, born = [search.frontier[0]], [0]

        def note(entry: Entry) -> None:
            entries.append(entry)
            born.append(len(search.expanded))

        query.watch(note)
        for step, cell in enumerate(prefer, start=1):
            state = grid.numbered.number(grid.locate(cell))
            if not (_promote(search, born, state) and query.advance(1)):
                raise ValueError(f"{cell} cannot be next at expansion {step}")
        while query.advance(PROGRESS_EVERY):
            if progress:
                progress(len(search.expanded))
        self.result = outcome(query)
        self.last_step = self.result.expanded

        self._expanded = np.array(search.expanded, np.int32)
        self._born = np.array(born)
        self._rank, self._guess, _, cells, self._cost = (
            np.array(column) for column in zip(*entries, strict=True)
        )
        self._cell = cells.astype(np.int32)
        self._parent = np.append(np.int32(-1), self._expanded)[self._born]
        self._priority = self._guess + self._cost * self._strategy.counts_cost
        self._previous, self._replaced, self._gone = self._lifetimes()
        self._number = self._cost if self._strategy.kind == "heap" else self._moves()

    def at(self, step: int) -> Moment:
        """What the search knew at `step`."""
        waiting = self._waiting(step)
        end = np.searchsorted(self._born, step, "right")
        known = np.flatnonzero(self._replaced[:end] > step)
        latest = range(np.searchsorted(self._born, step) if step else end, end)
        cell, number, previous = self._cell_of, self._number, self._previous
        heap = self._strategy.kind == "heap"
        return Moment(
            expanded=step,
            current=self.grid.numbered.state(int(self._expanded[step - 1])) if step else None,
            reached=self._paint(known, True, False),
            waiting=self._paint(waiting, True, False),
            numbers=self._paint(known, number[known], np.nan),
            parents=self._paint(known, self._parent[known], np.int32(-1)),
            kind=self._strategy.kind,
            frontier=tuple(
                Waiting(cell(entry), float(self._priority[entry]) if heap else None)
                for entry in waiting[:FRONTIER_SHOWN]
            ),
            frontier_size=len(waiting),
            added=tuple(cell(entry) for entry in latest if previous[entry] < 0),
            repriced=tuple(
                (cell(entry), float(number[previous[entry]]), float(number[entry]))
                for entry in latest
                if previous[entry] >= 0
            ),
        )

    def choices(self, step: int) -> list[Cell]:
        """The cells that may rightly come off the frontier after `step`; none after the last."""
        waiting = self._waiting(step)
        if step == self.last_step:
            return []
        tied = _tied(self._strategy.kind, self._priority[waiting], self._born[waiting])
        return [self._cell_of(entry) for entry in waiting[tied]]

    def _waiting(self, step: int) -> NDArray[np.intp]:
        """The entries on the frontier, next first."""
        if not 0 <= step <= self.last_step:
            raise ValueError(f"step must be from 0 to {self.last_step}, not {step}")
        waiting = np.flatnonzero(self._gone[: np.searchsorted(self._born, step, "right")] > step)
        if self._strategy.kind != "heap":
            return waiting if self._strategy.kind == "queue" else waiting[::-1]
        # A preferred cell went ahead of its equals.
        later = self._cell[waiting] != (self._expanded[step] if step < self.last_step else -1)
        return waiting[np.lexsort((self._guess[waiting], self._rank[waiting], later))]

    def _lifetimes(self) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
        """For each entry: the one it replaced, when it was replaced, and when it left."""
        never = self.last_step + 1
        by_cell = np.argsort(self._cell, kind="stable")
        again = np.diff(self._cell[by_cell]) == 0
        old, new = by_cell[:-1][again], by_cell[1:][again]
        previous, replaced = np.full(len(by_cell), -1), np.full(len(by_cell), never)
        previous[new], replaced[old] = old, self._born[new]
        # An expansion takes the newest entry for its cell that was born before it.
        steps = np.arange(1, never)
        keys = self._cell[by_cell].astype(np.int64) * never + self._born[by_cell]
        wanted = self._expanded.astype(np.int64) * never + steps
        gone = replaced.copy()
        gone[by_cell[np.searchsorted(keys, wanted) - 1]] = steps
        return previous, replaced, gone

    def _moves(self) -> NDArray[np.float64]:
        """For each entry of a queue or stack, how many moves it is from the start."""
        moves = {-1: -1.0}
        for cell, parent in zip(self._cell.tolist(), self._parent.tolist(), strict=True):
            moves[cell] = moves[parent] + 1
        return np.array(list(moves.values())[1:])

    def _cell_of(self, entry: int) -> Cell:
        return self.grid.numbered.state(int(self._cell[entry]))

    def _paint(self, entries: NDArray[np.intp], values: object, background: object) -> NDArray:
        picture = np.full(self.grid.size, background)
        picture[self._cell[entries]] = values
        return picture.reshape(self.grid.height, self.grid.width)


def _tied(kind: str, priorities: NDArray, born: NDArray) -> NDArray[np.bool_]:
    """Which entries of a frontier, next first, have as good a claim to be next as the first.

    In a heap they have the least priority. In a queue or stack they joined at the same step.
    """
    if kind == "heap":
        return np.isclose(priorities, priorities.min(initial=np.inf), rtol=100 * NOISE, atol=0)
    return born == born[:1]


def _promote(search: Search, born: list[int], state: int) -> bool:
    """Make `state` the next to be taken. False if it is not tied for that."""
    waiting, frontier, strategy = search.waiting(), search.frontier, search.strategy
    priorities = np.array([guess + cost * strategy.counts_cost for _, guess, _, _, cost in waiting])
    steps = np.array([born[ticket] for _, _, ticket, _, _ in waiting])
    for entry in compress(waiting, _tied(strategy.kind, priorities, steps)):
        if entry[3] == state:
            frontier.remove(entry)
            frontier.insert(0 if strategy.kind == "queue" else len(frontier), (-np.inf, *entry[1:]))
            if strategy.kind == "heap":
                heapify(frontier)
            return True
    return False
