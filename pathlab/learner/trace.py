"""A learner's function, run once and then replayed by expansion or line by line."""

import inspect
import linecache
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from tokenize import TokenError
from types import CodeType

from pathlab.learner.history import NEVER
from pathlab.learner.knowledge import Knowledge
from pathlab.learner.observer import SearchFunction, observe
from pathlab.learner.recorder import LINES, Recorder
from pathlab.learner.roles import find_roles, kind_of
from pathlab.search.moment import Moment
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
    its neighbors, and the last step is how things stood when the run ended.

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

    def __init__(
        self, function: SearchFunction, grid: Grid, progress: Callable[[int], None] | None = None
    ) -> None:
        self.function, self.grid = function, grid
        recorder = Recorder(grid, progress)
        self.run = observe(function, grid, grid.start, grid.goal, listener=recorder)
        recorder.finish()
        tables = find_roles(recorder, self.run.value)
        self.roles = {role: table.name for role, table in tables.items() if role != "walk"}
        frontier = tables.get("frontier")

        asks, end = recorder.asks, recorder.tick
        if self.run.failure and self.run.failure.kind == "never_stops":
            asks, end = _cut_short(recorder)
        if frontier and grid.goal and all(cell != grid.goal for _, cell in asks):
            # Taking the goal from the frontier is a step too, though nothing is asked about it.
            x, y = grid.goal
            taken = frontier.died[frontier.cell == y * grid.width + x].min(initial=NEVER)
            if taken <= end:
                asks = [*asks, (int(taken), grid.goal)]
        self.expansions = [cell for _, cell in asks]
        self.last_step = len(asks)
        self._ask_ticks = [tick for tick, _ in asks]
        self._step_ticks = [*_pauses_before(self._ask_ticks, recorder, self.roles), end]
        kind = kind_of(frontier, recorder) if frontier else None
        self._knowledge = Knowledge(grid, tables, kind, self.expansions, self._step_ticks)

        self._lines = [line for line in recorder.lines if line.tick <= end]
        self.has_every_line = end == recorder.tick and len(self._lines) < LINES
        if recorder.last and end == recorder.tick:
            self._lines.append(recorder.last._replace(tick=end))
        self._line_ticks = [line.tick for line in self._lines] or [end]
        self.last_line_step = len(self._line_ticks) - 1
        self._sources = {code: _source(code) for code in {line.code for line in self._lines}}

    def at(self, step: int) -> Moment:
        """What the function knew after this many expansions."""
        return self._knowledge.moment(self._step_ticks[step], step)

    def at_line(self, line_step: int) -> Moment:
        """What it knew just before this line ran."""
        return self._knowledge.moment(self._line_ticks[line_step], self.step_of(line_step))

    def place(self, line_step: int) -> Place:
        if not self._lines:  # None of the code that ran was the learner's.
            return Place(getattr(self.function, "__name__", "search"), (), 1, 1, ())
        _, code, number, variables = self._lines[line_step]
        return Place(code.co_name, self._sources[code], code.co_firstlineno, number, variables)

    def walk_at_line(self, line_step: int) -> list[Cell]:
        """The list in which a walker keeps its walk, or nothing if there is no such list."""
        return self._knowledge.walk(self._line_ticks[line_step])

    def walk_at(self, step: int) -> list[Cell]:
        return self._knowledge.walk(self._step_ticks[step])

    def line_of(self, step: int) -> int:
        return min(bisect_left(self._line_ticks, self._step_ticks[step]), self.last_line_step)

    def step_of(self, line_step: int) -> int:
        """The step that this line is part of: the number of expansions begun."""
        return bisect_right(self._ask_ticks, self._line_ticks[line_step])


def _cut_short(recorder: Recorder) -> tuple[list[tuple[int, Cell]], int]:
    """The asks of an endless run that are worth replaying, and the tick at which they end."""
    seen = set()
    for count, (tick, cell) in enumerate(recorder.asks):
        seen.add(cell)
        if count - len(seen) >= _REPEATS_SHOWN:
            return recorder.asks[:count], tick - 1
    end = (recorder.asks[-1][0] if recorder.asks else 0) + _LOOP_LINES_SHOWN
    return recorder.asks, min(end, recorder.tick)


def _pauses_before(ask_ticks: list[int], recorder: Recorder, roles: dict[str, str]) -> list[int]:
    """For each ask, the tick at which its cell was about to be taken from the frontier."""
    sites = {site for site, name in recorder.taking.items() if name == roles.get("frontier")}
    taking = [tick for tick, site in recorder.pauses if site in sites]
    ticks, previous = [], 0
    for ask in ask_ticks:
        first = bisect_right(taking, previous)
        if first < len(taking) and taking[first] < ask:
            ticks.append(taking[first])
        else:
            last = bisect_left(recorder.pauses, (ask,)) - 1
            paused = last >= 0 and recorder.pauses[last][0] == ask - 1 > previous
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
