"""A learner's function, run once and then replayed by expansion or line by line."""

import inspect
import linecache
from bisect import bisect_left, bisect_right
from contextlib import suppress
from dataclasses import dataclass
from tokenize import TokenError
from types import CodeType

import numpy as np
from numpy.typing import NDArray

from pathlab.search.diary import LINES, Diary
from pathlab.search.ledger import NEVER, Entries
from pathlab.search.moment import FRONTIER_SHOWN, Moment, Waiting
from pathlab.search.observer import Search, observe
from pathlab.search.roles import cast, kind_of
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

_REPEATS_SHOWN = 100  # expansions of cells already expanded, in a run that never ends
_LOOP_LINES_SHOWN = 500  # and its lines after the last expansion


@dataclass(frozen=True)
class Place:
    """Where a run is in the learner's code."""

    function: str
    source: tuple[str, ...]  # empty when Python has not kept it
    first_line: int  # the number of source[0] in its cell
    line: int  # about to run; at the last step, the one on which the run ended
    variables: tuple[tuple[str, str], ...]


class Trace:
    """Runs `function(grid, grid.start, grid.goal)` under the observer and keeps what changed.

    Step 0 is just before the first cell is taken, step n is once the n-th expansion has dealt with
    its neighbours, and the last step is how things stood when the run ended.

    >>> def flood(grid, start, goal):
    ...     todo, steps = [start], {start: 0}
    ...     while todo:
    ...         here = todo.pop(0)
    ...         for there in grid.neighbors(here):
    ...             if there not in steps:
    ...                 steps[there] = steps[here] + 1
    ...                 todo.append(there)
    >>> trace = Trace(flood, Grid.from_text(".S."))
    >>> trace.last_step, trace.roles["frontier"], trace.at(1).added
    (3, 'todo', ((0, 0), (2, 0)))
    """

    def __init__(self, function: Search, grid: Grid) -> None:
        self.function, self.grid = function, grid
        diary = Diary(grid)
        self.run = observe(function, grid, grid.start, grid.goal, listener=diary)
        diary.finish()
        self._tables = cast(diary, self.run.value)
        self.roles = {role: t.name for role, t in self._tables.items() if role != "walk"}
        frontier = self._tables.get("frontier")
        self._kind = kind_of(frontier, diary) if frontier else None
        asks, end = diary.asks, diary.tick

        failure = self.run.failure
        if failure and failure.kind == "never_stops":
            asks, end = _cut_short(diary)
        if frontier and grid.goal and all(cell != grid.goal for _, cell in asks):
            taken = frontier.died[frontier.cell == self._index(grid.goal)].min(initial=NEVER)
            if taken <= end:
                asks = [*asks, (int(taken), grid.goal)]
        self._lines = [line for line in diary.lines if line.tick <= end]
        self.has_every_line = end == diary.tick and len(self._lines) < LINES
        if diary.last and end == diary.tick:
            self._lines.append(diary.last._replace(tick=end))

        self.expansions = [cell for _, cell in asks]
        self.last_step = len(asks)
        self.last_line_step = max(0, len(self._lines) - 1)
        self._ask_ticks = [tick for tick, _ in asks]
        self._line_ticks = [line.tick for line in self._lines]
        self._step_ticks = [*_pauses_before(self._ask_ticks, diary, self.roles), end]
        self._asked = np.array([self._index(cell) for cell in self.expansions], dtype=np.intp)
        self._repeats = len(set(self.expansions)) < len(self.expansions)
        self._sources = {code: _source(code) for code in {line.code for line in self._lines}}
        self._depths = self._count_moves()

    def at(self, step: int) -> Moment:
        """What the function knew after this many expansions."""
        return self._moment(self._step_ticks[step], step)

    def at_line(self, line_step: int) -> Moment:
        """What it knew just before this line ran."""
        tick = self._tick(line_step)
        return self._moment(tick, bisect_right(self._ask_ticks, tick))

    def place(self, line_step: int) -> Place:
        if not self._lines:  # None of the code that ran was the learner's.
            return Place(getattr(self.function, "__name__", "search"), (), 1, 1, ())
        _, code, number, variables = self._lines[line_step]
        return Place(code.co_name, self._sources[code], code.co_firstlineno, number, variables)

    def walk_at_line(self, line_step: int) -> list[Cell]:
        """The list in which a walker keeps its walk, or nothing if there is no such list."""
        return self._walk(self._tick(line_step))

    def walk_at(self, step: int) -> list[Cell]:
        return self._walk(self._step_ticks[step])

    def line_of(self, step: int) -> int:
        return min(bisect_left(self._line_ticks, self._step_ticks[step]), self.last_line_step)

    def step_of(self, line_step: int) -> int:
        """The step that this line is part of: the number of expansions begun."""
        return bisect_right(self._ask_ticks, self._tick(line_step))

    def _tick(self, line_step: int) -> int:
        return self._line_ticks[line_step] if self._lines else self._step_ticks[-1]

    def _index(self, cell: Cell) -> int:
        return cell[1] * self.grid.width + cell[0]

    def _cell(self, index: int | np.integer) -> Cell:
        return int(index) % self.grid.width, int(index) // self.grid.width

    def _walk(self, tick: int) -> list[Cell]:
        walk = self._tables.get("walk")
        return [self._cell(index) for index in walk.cell[walk.at(tick)]] if walk else []

    def _count_moves(self) -> NDArray[np.float64] | None:
        """A search that keeps parents and no numbers still knows how many moves each cell is."""
        parents = self._tables.get("parents")
        if parents is None or "numbers" in self._tables or self._kind == "heap":
            return None
        moves: dict[int, int] = {}
        depths = []
        for cell, parent in zip(parents.cell.tolist(), parents.parent.tolist(), strict=True):
            moves[cell] = 0 if parent < 0 else moves.get(parent, 0) + 1
            depths.append(moves[cell])
        return np.array(depths, dtype=float)

    def _notes(
        self, tick: int, expanded: int
    ) -> tuple[NDArray[np.bool_], NDArray[np.float64], NDArray[np.int32]]:
        size = self.grid.size
        reached, numbers = np.zeros(size, bool), np.full(size, np.nan)
        parents = np.full(size, -1, np.int32)
        reached[self._asked[:expanded]] = True
        for role, table in self._tables.items():
            rows = table.at(tick)
            if role == "frontier":
                if self._kind == "set" and "numbers" in self._tables:
                    continue  # It may start out with every cell of the map.
                # What an entry said still holds after it is taken, and the best one counts.
                rows = np.flatnonzero(table.born <= tick)
                rows = rows[np.argsort(-table.number[rows], kind="stable")]
            cells = table.cell[rows]
            reached[cells] = True
            if role == ("parents" if "parents" in self._tables else "frontier"):
                parents[cells] = table.parent[rows]
            if role == "parents" and self._depths is not None:
                numbers[cells] = self._depths[rows]
            elif role == "numbers" or (role == "frontier" and "numbers" not in self._tables):
                numbers[cells] = table.number[rows]
        return reached, numbers, parents

    def _moment(self, tick: int, expanded: int) -> Moment:
        reached, numbers, parents = self._notes(tick, expanded)
        current = self.expansions[expanded - 1] if expanded else None
        added: list[Cell] = []
        repriced = []
        if current:
            had, old, _ = self._notes(self._step_ticks[expanded - 1], expanded)
            order = {cell: place for place, cell in enumerate(self.grid.neighbors(current))}

            def in_order(mask: NDArray[np.bool_]) -> list[Cell]:
                return sorted(map(self._cell, np.flatnonzero(mask)), key=lambda c: order.get(c, 8))

            added = in_order(reached & ~had)
            for cell in in_order(abs(numbers - old) > 0):
                index = self._index(cell)
                repriced.append((cell, float(old[index]), float(numbers[index])))
        waiting = np.zeros_like(reached)
        shown: list[Waiting] = []
        rows = np.zeros(0, np.intp)
        if frontier := self._tables.get("frontier"):
            rows = self._next_first(frontier, tick, expanded, reached, numbers)
            waiting[frontier.cell[rows]] = True
            for row in rows[:FRONTIER_SHOWN]:
                priority = float(frontier.number[row]) if self._kind == "heap" else None
                shown.append(Waiting(self._cell(frontier.cell[row]), priority))
        shape = self.grid.height, self.grid.width
        return Moment(
            expanded,
            current,
            reached.reshape(shape),
            waiting.reshape(shape),
            numbers.reshape(shape),
            parents.reshape(shape),
            self._kind,
            tuple(shown),
            len(rows),
            tuple(added),
            tuple(repriced),
        )

    def _next_first(
        self,
        frontier: Entries,
        tick: int,
        expanded: int,
        reached: NDArray[np.bool_],
        numbers: NDArray[np.float64],
    ) -> NDArray[np.intp]:
        rows = frontier.at(tick)
        rows = rows[reached[frontier.cell[rows]]]
        cells = frontier.cell[rows]
        if self._kind == "stack":
            rows = rows[::-1]
        elif self._kind == "set":
            rows = rows[np.argsort(numbers[cells], kind="stable")]
        elif self._kind == "heap":
            y, x = np.divmod(cells, self.grid.width)
            rows = rows[np.lexsort((y, x, frontier.second[rows], frontier.number[rows]))]
        if self._kind == "heap" and not self._repeats:
            # This search skips an entry that a better price has outdated, so it is not waiting.
            rows = rows[np.sort(np.unique(frontier.cell[rows], return_index=True)[1])]
            rows = rows[~np.isin(frontier.cell[rows], self._asked[:expanded])]
        return rows


def _cut_short(diary: Diary) -> tuple[list[tuple[int, Cell]], int]:
    """The asks of an endless run that are worth replaying, and the tick at which they end."""
    seen = set()
    for count, (tick, cell) in enumerate(diary.asks):
        seen.add(cell)
        if count - len(seen) >= _REPEATS_SHOWN:
            return diary.asks[:count], tick - 1
    end = (diary.asks[-1][0] if diary.asks else 0) + _LOOP_LINES_SHOWN
    return diary.asks, min(end, diary.tick)


def _pauses_before(ask_ticks: list[int], diary: Diary, roles: dict[str, str]) -> list[int]:
    """For each ask, the tick at which its cell was about to be taken from the frontier."""
    sites = {site for site, name in diary.taking.items() if name == roles.get("frontier")}
    taking = [tick for tick, site in diary.pauses if site in sites]
    ticks, previous = [], 0
    for ask in ask_ticks:
        first = bisect_right(taking, previous)
        if first < len(taking) and taking[first] < ask:
            ticks.append(taking[first])
        else:
            last = bisect_left(diary.pauses, (ask,)) - 1
            paused = last >= 0 and diary.pauses[last][0] == ask - 1 > previous
            ticks.append(ask - 1 if paused else ask)
        previous = ask
    return ticks


def _source(code: CodeType) -> tuple[str, ...]:
    """Read at once, since the learner may edit the cell while the widget lives on."""
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    last = max(number or 0 for _, _, number in code.co_lines())
    count = last - code.co_firstlineno + 1
    if lines and code.co_name != "<lambda>":
        with suppress(SyntaxError, TokenError):  # A file may have been edited since it was loaded.
            count = max(count, len(inspect.getblock(lines)))
    return tuple(line.rstrip() for line in lines[:count])
