"""Works out which cells a learner's code expanded, and which container was its frontier.

Every container is tried, under every reading of its items as cells. A frontier is one that loses
an item at a time, and whose new items lie next to the one that it lost last.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pathlab.learner.containers import KeyWatch, SequenceWatch, TableWatch
from pathlab.learner.records import NO_CELL, Ints, Reading, Records, gap
from pathlab.search.log import NEVER, NO_SPANS, Spans
from pathlab.worlds.grid import Grid
from pathlab.worlds.numbering import is_plain_grid


class Expansions(NamedTuple):
    cells: Ints
    began: Ints  # the first tick of each

    def current(self, ticks: Ints) -> Ints:
        """The cell that was being expanded at each tick, or NO_CELL before the first."""
        return np.append(NO_CELL, self.cells)[np.searchsorted(self.began, ticks, "right")]

    def first_times(self, size: int) -> Ints:
        """For each cell, when it was first expanded."""
        times = np.full(size, NEVER)
        times[self.cells[::-1]] = self.began[::-1]
        return times


class Holder(NamedTuple):
    """A container that behaves as a frontier."""

    records: Records
    reading: Reading
    steps: Expansions
    taken: Ints  # the row that each step took, or -1 if it began without one
    prefilled: bool = False  # it starts out with every cell of the map
    implied: bool = False  # the code loops over it, and takes nothing out


def find_expansions(
    grid: Grid, tables: list[Records], asks: Expansions, route: Sequence[int]
) -> tuple[Expansions, list[Holder]]:
    """The expansions, and the frontier: none, one, or one from each end."""
    lists = [table for table in tables if not isinstance(table.watch, TableWatch)]
    found = [pair for table in lists if (pair := _best_reading(table, asks, route))]
    holders = [holder for _, holder in sorted(found, key=lambda pair: pair[0], reverse=True)]
    if holders:
        ends = {holders[0].steps.cells[0]} ^ _ends(grid)
        others = [one for one in holders if {one.steps.cells[0]} == ends]
        holders = [holders[0], *others[:1]]
        cells, began = map(np.concatenate, zip(*(one.steps for one in holders), strict=True))
        steps = Expansions(cells[np.argsort(began)], np.sort(began))
        # A container that saw only a part of the search is not its frontier.
        known = np.concatenate([cells, *(one.reading.cells for one in holders)])
        if np.isin(asks.cells[asks.began >= steps.began[0]], known).all():
            return steps, holders
    if not _is_a_search(grid, asks):
        return Expansions(asks.cells[:0], asks.began[:0]), []
    lists.sort(key=lambda table: isinstance(table.watch, KeyWatch))
    return asks, [holder for table in lists for holder in _looped_over(table, asks)][:1]


def _ends(grid: Grid) -> set[int]:
    return {grid.numbered.number(cell) for cell in (grid.start, grid.goal) if cell}


def next_to(grid: Grid, sources: Ints, cells: Ints) -> np.ndarray:
    """Whether each cell is its source, or could be a move away from it."""
    near = (gap(grid, sources, cells) <= 1) & (sources != NO_CELL) & (cells != NO_CELL)
    if not is_plain_grid(grid):
        state = grid.numbered.state
        for row in np.flatnonzero(~near & (sources != NO_CELL)).tolist():
            near[row] = state(int(cells[row])) in dict(grid.moves(state(int(sources[row]))))
    return near


def _best_reading(
    table: Records, asks: Expansions, route: Sequence[int]
) -> tuple[tuple[int, ...], Holder] | None:
    """None if no reading fits, or if two that differ fit equally, as on a symmetric map."""
    if (table.until == NEVER).all() or table.watch.late:
        return None
    fits = [fit for reading in table.readings() if (fit := _fit(table, reading, asks, route))]
    if not fits:
        return None
    score, best = max(fits, key=lambda fit: fit[0])
    rivals = [one.reading.cells for other, one in fits if other == score]
    if not score[0] and any((cells != best.reading.cells).any() for cells in rivals):
        return None
    # A set that mirrors a queue fits as well as the queue does.
    work = len(set(best.steps.cells.tolist()))
    return (score[0] > 0, not best.prefilled, work, not isinstance(table.watch.value, set)), best


def _fit(
    table: Records, reading: Reading, asks: Expansions, route: Sequence[int]
) -> tuple[tuple[int, ...], Holder] | None:
    grid, cells, since = table.grid, reading.cells, table.since
    rock = np.isinf(grid.costs).ravel()
    takes = _takes(table, cells)
    if not len(takes):
        return None
    ticks, joins = table.until[takes], (table.stay == np.arange(len(cells))) & (cells != NO_CELL)
    taken, began, asked = _confirmed(takes, ticks, table, cells, asks)
    if not asked:
        if cells[takes[0]] not in _ends(grid):
            return None
        # A cell that has had its turn, and now adds nothing, is being thrown away.
        adds = np.isin(np.arange(len(takes)), np.searchsorted(ticks, since[joins], "right") - 1)
        real = (is_first(cells[takes]) | adds) & ~rock[cells[takes]]
        taken, began = takes[real], ticks[real]
        if not len(taken):
            return None
    steps = Expansions(cells[taken], began)
    if asked and steps.cells[0] not in _ends(grid) and asks.cells[0] in _ends(grid):
        # The start may have its turn without ever waiting. A walker's list of choices is alike,
        # but keeps nothing from one step to the next.
        lasts = np.searchsorted(began, since[taken], "right") < np.arange(len(taken))
        if asks.began[0] >= began[0] or not lasts.any():
            return None
        steps = Expansions(*map(np.append, (asks.cells[0], asks.began[0]), steps))
        taken = np.append(-1, taken)

    current = steps.current(since)
    new = joins & (current != NO_CELL)
    # An entry that is made anew as the old one leaves, as when a heap is rebuilt, is no newcomer.
    new &= ~np.isin(since * grid.size + cells, (table.until % NEVER) * grid.size + cells)
    if (
        not next_to(grid, current[new], cells[new]).all()
        or 2 * (current == cells)[new].sum() > new.sum()
    ):
        return None
    first_rows = joins & (current == NO_CELL)
    prefilled = len(set(cells[first_rows].tolist())) >= max(2, (~rock).sum())
    if not (asked or prefilled or new.any() or len(taken) == 1):
        return None
    offers = set(zip(current[new].tolist(), cells[new].tolist(), strict=True))
    on_route = sum(move in offers or move[::-1] in offers for move in pairwise(route))
    astray = int((cells == NO_CELL).sum() + rock[cells[cells != NO_CELL]].sum())
    score = asked, on_route, -astray, int(steps.cells[-1] in _ends(grid))
    return score, Holder(table, reading, steps, taken, prefilled)


def is_first(cells: Ints) -> np.ndarray:
    first = np.zeros(len(cells), bool)
    first[np.unique(cells, return_index=True)[1]] = True
    return first


def _takes(table: Records, cells: Ints) -> Ints:
    """The rows that left alone, in order, apart from those that made way for a cheaper entry."""
    size = table.grid.size
    gone = np.flatnonzero((table.until == table.left) & (table.since < table.until))
    gone = gone[(table.until[gone] < NEVER) & (cells[gone] != NO_CELL)]
    ticks = np.unique(table.until[gone])
    joins = table.stay == np.arange(len(cells))
    back = (np.searchsorted(ticks, table.since[joins], "right") - 1) * size + cells[joins]
    gone = gone[~np.isin(np.searchsorted(ticks, table.until[gone]) * size + cells[gone], back)]
    _, firsts, counts = np.unique(table.until[gone], return_index=True, return_counts=True)
    return gone[firsts[counts == 1]]


def _confirmed(
    takes: Ints, ticks: Ints, table: Records, cells: Ints, asks: Expansions
) -> tuple[Ints, Ints, int]:
    """The takes that are expansions, when each began, and how many were asked about; or 0.

    Code takes a cell and then asks about it, or else asks first and takes it out when done.
    """
    taken = cells[takes]
    turn = np.searchsorted(ticks, asks.began, "right")
    after = turn[np.append(NO_CELL, taken)[turn] == asks.cells] - 1
    waited = asks.began > np.append(table.since[takes], NEVER)[turn]
    before = (np.append(taken, NO_CELL)[turn] == asks.cells) & waited
    began, asked = ticks.copy(), after
    if before.sum() > len(after):
        asked = turn[before]
        began[asked[::-1]] = asks.began[before][::-1]
    if 2 * len(asked) < len(set(taken.tolist())) - 1 or not len(asked):
        return takes, ticks, 0
    # The goal has its turn though nothing is asked about it, and so may a cell at a limit.
    real = (
        is_first(taken) & ~np.isin(taken, taken[asked]) & np.isfinite(table.grid.costs.flat[taken])
    )
    real[asked] = True
    return takes[real], began[real], len(asked)


def _is_a_search(grid: Grid, asks: Expansions) -> bool:
    """Whether the questions spread from an end, rather than going through the map in order."""
    if not len(asks.cells) or asks.cells[0] not in _ends(grid):
        return False
    first = asks.first_times(grid.size).reshape(grid.height, grid.width)
    padded = np.pad(first, 1, constant_values=NEVER)
    shifts = [padded[y : y + grid.height, x : x + grid.width] for y, x in np.ndindex(3, 3)]
    alone = np.flatnonzero((first < NEVER) & (first == np.min(shifts, axis=0)))
    if is_plain_grid(grid) and not set(alone.tolist()) <= _ends(grid):
        return False
    is_open = np.isfinite(grid.costs)
    in_order = any((np.diff(times) > 0).all() for times in (first[is_open], first.T[is_open.T]))
    return not (in_order and first[is_open].max() < NEVER and min(grid.width, grid.height) > 1)


def _looped_over(table: Records, asks: Expansions) -> Iterator[Holder]:
    """The frontier of a search that goes ring by ring, and never takes a cell out of its lists."""
    grid, current = table.grid, asks.current(table.since)
    if table.watch.late or not is_first(asks.cells).all():
        return
    turn = np.searchsorted(asks.began, table.since, "right")
    for reading in table.readings():
        cells, new = reading.cells, (current != NO_CELL) & (reading.cells != NO_CELL)
        joined = np.full(grid.size, NEVER)
        joined[cells[new][::-1]] = turn[new][::-1]  # the step that first put each cell in
        if not (joined[asks.cells[1:]] <= np.arange(1, len(asks.cells))).all():
            continue
        rings = [0]
        for step in joined[asks.cells[1:]].tolist():
            rings.append(rings[step - 1] + 1)
        lasting = (np.searchsorted(asks.began, table.until, "right") > turn + 1)[new].any()
        branches = len(set(rings)) < len(rings)
        near = next_to(grid, current[new], cells[new]).all()
        if near and lasting and branches and rings == sorted(rings):
            yield Holder(table, reading, asks, np.full(len(asks.cells), -1), implied=True)
            return


def find_walk(tables: list[Records], asks: Expansions, answer: object) -> Spans:
    """The list in which a walker keeps its walk. It changes at its end, a move at a time."""
    for table in sorted(tables, key=lambda table: table.watch.value is not answer):
        grid, reading = table.grid, next(table.readings(), None)
        if not (isinstance(table.watch, SequenceWatch) and reading and grid.start):
            continue
        cells = reading.cells
        if reading.places != ((1, 0), (1, 1)) or cells[0] != grid.numbered.number(grid.start):
            continue
        walk, before = [0], [cells[0]]
        for row, tick in enumerate(table.since.tolist()[1:], 1):
            while walk and table.until[walk[-1]] <= tick:
                walk.pop()
            before.append(cells[walk[-1]] if walk else NO_CELL)
            walk.append(row)
        spans = Spans(cells, cells, table.since, table.until)
        some = list(zip(*asks, strict=True))[:30]
        on_it = [cell in cells[spans.at(tick - 1)][-1:] for cell, tick in some]
        is_walk = 2 * sum(on_it) > len(some) or (not some and table.watch.value is answer)
        if is_walk and next_to(grid, np.array(before), cells).all():
            return spans
    return NO_SPANS
