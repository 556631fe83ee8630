"""Finds a learner's `came_from` and `cost_so_far`, wherever they are kept.

A column of some container is shown in one of these roles only if every note written in it obeys
that role's law. Otherwise the picture goes without.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pathlab.learner.containers import SequenceWatch
from pathlab.learner.expansions import Expansions, Holder, next_to
from pathlab.learner.records import NO_CELL, Ints, Reading, Records
from pathlab.search.log import NEVER, NO_SPANS, Spans, Unit
from pathlab.search.moment import ROOT
from pathlab.search.named_log import count_moves
from pathlab.worlds.grid import Grid

_BLANK = 9_999  # a number this high that breaks the law stands for infinity
_ROUNDING = 0.011  # people write 1.4 for the root of 2

# What a move may add to a cell's number, from the costs of the two cells and its length.
_LAWS: list[tuple[Unit, Callable[[float, float, float], float]]] = [
    ("cost", lambda left, entered, length: entered * length),
    ("moves", lambda left, entered, length: 1),
    ("cost", lambda left, entered, length: left * length),  # as in a search from the goal
    ("number", lambda left, entered, length: entered),
    ("number", lambda left, entered, length: length),
    ("number", lambda left, entered, length: left),
    ("number", lambda left, entered, length: 10 * entered * length),
]


class Book(NamedTuple):
    """A container whose rows are notes on cells, each written near the cell being expanded."""

    records: Records
    reading: Reading
    rows: Ints  # that are notes, and not blanks filled in beforehand
    holder: Holder | None = None  # if it is a frontier, whose entries carry the notes

    def spans(self, values: NDArray, kept: NDArray[np.bool_]) -> Spans:
        """The notes in force, given a value for each of `rows` and which of those are any."""
        table, rows, values = self.records, self.rows[kept], values[kept]
        cells, since = self.reading.cells[rows], table.since[rows]
        if self.holder is None:
            until = None if isinstance(table.watch, SequenceWatch) else table.until[rows]
            return _one_after_another(cells, values, since, until)
        # What an entry said still holds once it is taken. Of two, the one to be taken first counts.
        used = np.isin(table.stay, table.stay[self.holder.taken[self.holder.taken >= 0]])
        stay, left = table.stay.tolist(), table.left.tolist()
        counts: dict[int, int] = {}  # the row that speaks for each cell
        chosen = []
        for index, (row, cell) in enumerate(zip(rows.tolist(), cells.tolist(), strict=True)):
            old = counts.get(cell, row)
            in_its_place = left[old] <= since[index] and (used[row] or not used[old])
            if stay[row] == stay[old] or left[row] < left[old] or in_its_place:
                counts[cell] = row
                chosen.append(index)
        return _one_after_another(cells[chosen], values[chosen], since[chosen], None)


def _one_after_another(cells: Ints, values: NDArray, since: Ints, until: Ints | None) -> Spans:
    """Each note ends no later than the next one on its cell begins."""
    by_cell, ends = np.argsort(cells, kind="stable"), np.full(len(cells), NEVER)
    again = np.diff(cells[by_cell]) == 0
    ends[by_cell[:-1][again]] = since[by_cell[1:][again]]
    return Spans(cells, values, since, ends if until is None else np.minimum(ends, until))


def find_books(tables: list[Records], steps: Expansions, holders: list[Holder]) -> list[Book]:
    """The code's own dicts and tables come first, then its frontier."""
    if not len(steps.cells):
        return []
    origins = {int(one.steps.cells[0]) for one in holders} or {int(steps.cells[0])}
    for one in holders:
        if not one.prefilled:
            origins.update(one.reading.cells[one.records.since < steps.began[0]].tolist())

    def book(table: Records, reading: Reading, holder: Holder | None = None) -> Book:
        cells, written = reading.cells, table.since >= steps.began[0]
        rows = np.flatnonzero((cells != NO_CELL) & (written | np.isin(cells, list(origins))))
        return Book(table, reading, rows, holder)

    books = []
    frontiers = [one.records for one in holders]
    joined = np.concatenate([steps.cells, *(one.reading.cells for one in holders)])
    for table in tables:
        written = table.since >= steps.began[0]
        if table in frontiers or table.watch.late or not written.any():
            continue
        current, best, most = steps.current(table.since[written]), None, (written.sum() / 2, 0)
        for reading in table.readings():
            if isinstance(table.watch, SequenceWatch) or reading.places[0][0] == 0:
                cells = reading.cells[written]
                near = next_to(table.grid, current, cells)
                score = near.sum(), len(set(cells[near & np.isin(cells, joined)].tolist()))
                best, most = (reading, score) if score > most else (best, most)
        if best:
            books.append(book(table, best))
    books.sort(key=lambda one: (isinstance(one.records.watch, SequenceWatch), -len(one.rows)))
    books += [book(one.records, one.reading, None if one.implied else one) for one in holders]
    return [one for one in books if not one.records.watch.late_edits]


def find_parents(books: list[Book], steps: Expansions, sides: int) -> Spans:
    """A parent is next to its cell, and is being expanded or had its turn before that cell."""
    found = []
    for book in books:
        grid, cells = book.records.grid, book.reading.cells[book.rows]
        since, first = book.records.since[book.rows], steps.first_times(grid.size)
        current = steps.current(since)
        for reading in book.records.readings():
            parents = reading.cells[book.rows]
            linked = (parents != NO_CELL) & (parents != cells) & (current != NO_CELL)
            if not linked.any() or set(reading.places) & set(book.reading.places):
                continue
            fresh = linked & _is_news(cells, parents)
            earlier = (first[parents] <= since) & (first[parents] < first[cells])
            lawful = next_to(grid, parents, cells) & ((parents == current) | earlier)
            every_cell = np.isin(
                cells[cells != current], cells[linked | (current == NO_CELL)]
            ).all()
            if lawful[fresh].all() and every_cell:
                values = np.where(linked, parents, ROOT).astype(np.int32)
                good = _stays_good(cells, parents, linked & lawful)
                found.append(book.spans(values, good | (current == NO_CELL)))
                break
    return _both_sides(found, steps, sides)


def _is_news(cells: Ints, values: NDArray) -> NDArray[np.bool_]:
    """False for a row that repeats its cell's last value, as when another field was edited."""
    by_cell, news = np.argsort(cells, kind="stable"), np.ones(len(cells), bool)
    news[by_cell[1:]] = (np.diff(cells[by_cell]) != 0) | (
        values[by_cell][1:] != values[by_cell][:-1]
    )
    return news


def _stays_good(cells: Ints, values: NDArray, good: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The good rows, and those that repeat one."""
    known = set(zip(cells[good].tolist(), values[good].tolist(), strict=True))
    return np.array([pair in known for pair in zip(cells.tolist(), values.tolist(), strict=True)])


def _both_sides(found: list[Spans], steps: Expansions, sides: int) -> Spans:
    """The first, and for a search from both ends also the first that is about the other end."""
    others = [one for one in found[1:] if one.state[0] not in found[0].state[:2]]
    return join_spans(found[:1] + others[: sides - 1])


def join_spans(parts: list[Spans]) -> Spans:
    if len(parts) < 2:
        return parts[0] if parts else NO_SPANS
    whole = Spans(*map(np.concatenate, zip(*parts, strict=True)))
    return whole.rows(np.argsort(whole.since, kind="stable"))


def number_columns(book: Book) -> Iterator[NDArray[np.float64]]:
    for place in book.records.places:
        if place not in book.reading.places:
            yield book.records.column(place)[book.rows]


def find_numbers(books: list[Book], steps: Expansions, sides: int) -> tuple[Spans, Unit]:
    """A cost so far is 0 where the search began, and elsewhere a neighbor's plus one move."""
    for unit, law in _LAWS:
        found = [
            book.spans(values, kept)
            for book in books
            for values in number_columns(book)
            if (kept := _obeying(law, book, values, steps)) is not None
        ]
        if found:
            return _both_sides(found, steps, sides), unit
    # A common slip keeps each cell's last price in place of its cost, and that should be seen.
    for book in books:
        if book.records.places[-1:] == [(1,)] and not book.holder:
            values = book.records.column((1,))[book.rows]
            if (kept := _obeying(_LAWS[0][1], book, values, steps, adds_up=False)) is not None:
                return book.spans(values, kept), "number"
    return NO_SPANS, "number"


def _obeying(
    law: Callable[[float, float, float], float],
    book: Book,
    values: NDArray[np.float64],
    steps: Expansions,
    adds_up: bool = True,
) -> NDArray[np.bool_] | None:
    """Which rows hold a number, or None if one of them breaks the law."""
    grid, cells = book.records.grid, book.reading.cells[book.rows]
    costs, width = grid.costs.ravel().data, grid.width
    current = steps.current(book.records.since[book.rows])
    had: dict[int, list[float]] = defaultdict(list)  # each cell's numbers so far

    def follows(source: int, cell: int, value: float) -> bool:
        length = 1 if source % width == cell % width or source // width == cell // width else 2**0.5
        move = law(costs[source], costs[cell], length)
        slack = _ROUNDING * move if length > 1 else 1e-6
        return any(abs(value - base * adds_up - move) <= slack for base in had[source][-9:])

    kept, moved = np.zeros(len(cells), bool), False
    for row, (cell, value, source) in enumerate(
        zip(cells.data, values.data, current.data, strict=True)
    ):
        if not math.isfinite(value):
            continue
        if value == 0 and (source == NO_CELL or (cell == source and not moved)):
            pass
        elif source == NO_CELL:
            continue
        elif follows(source, cell, value) or (
            (cell == source or not book.holder)
            and any(follows(near, cell, value) for near in _beside(grid, cell))
        ):
            moved = True
        elif value not in had[cell][-9:]:
            if not 0 < value < _BLANK and value not in had[cell][-1:] and not had[cell]:
                continue
            return None
        kept[row] = True
        had[cell].append(value)
    return kept if moved else None


def _beside(grid: Grid, cell: int) -> list[int]:
    x, y = grid.numbered.state(cell)
    around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    return [grid.numbered.number(near) for near in around if near in grid]


def moves_from(parents: Spans, steps: Expansions, size: int) -> Spans:
    """How many moves away each cell is, until a cell that has had its turn gets a new parent."""
    after_turn = steps.first_times(size)[parents.state] < parents.since
    after_turn &= parents.state != steps.current(parents.since)
    end = parents.since[after_turn & _is_news(parents.state, parents.value)].min(initial=NEVER)
    if len(parents.state) and parents.value[0] != ROOT:  # The start has no note of its own.
        start = Spans(*np.array([[parents.value[0]], [ROOT], [0], [NEVER]]))
        parents = join_spans([start, parents])
    numbers = count_moves(parents.state, parents.value)
    return Spans(parents.state, numbers, parents.since, np.minimum(parents.until, end))
