"""Takes notes while a learner's function runs: its lines, its variables and its containers.

Time is counted in ticks, one for each look at the containers. At first there is a look before
every line. In a long run, there is later only one for each expansion.
"""

import dis
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from queue import Queue
from types import CodeType, FrameType
from typing import Any, NamedTuple

from pathlab.learner.containers import ContainerWatch
from pathlab.learner.errors import is_learners
from pathlab.learner.values import HOLDERS, attributes, short, variables
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

LINES = 15_000  # kept one by one
_LEARNING = 30  # expansions that are always watched closely, to see where cells are taken from
_MOST_HISTORIES = 24

Site = tuple[CodeType, int]  # a line of source


class Visit(NamedTuple):
    tick: int
    code: CodeType
    number: int
    variables: tuple[tuple[str, str], ...]


@lru_cache(maxsize=64)
def _comprehension_variables(code: CodeType) -> set[tuple[str, int]]:
    """Their names and lines. From Python 3.12 on, they sit among the function's own variables."""
    return {
        (step.argval, line)
        for step in dis.get_instructions(code)
        if step.opname == "LOAD_FAST_AND_CLEAR" and (span := step.positions) and span.lineno
        for line in range(span.lineno, (span.end_lineno or span.lineno) + 1)
    }


class VariableWatch:
    """Listens to the observer, and tells `progress` how many expansions there have been."""

    def __init__(self, grid: Grid, progress: Callable[[int], None] | None) -> None:
        self.grid, self._progress = grid, progress
        self.tick = 0
        self.lines: list[Visit] = []
        self.last: Visit | None = None  # where the function ended
        self.asks: list[tuple[int, Cell]] = []
        self.pauses: list[tuple[int, Site]] = []  # each look made before a line
        self.histories: dict[tuple[str, str], ContainerWatch] = {}  # by function and variable

        # Evidence of what each variable is for, from the asks that were watched closely.
        self.watched = 0
        self.takes: Counter[str] = Counter()  # how often the cell asked had just left a variable
        self.taking: dict[Site, str] = {}  # the lines on which that happened
        self.tails: Counter[str] = Counter()  # how often it was the last of a list

        # What has happened since the latest ask.
        self._looks = 0
        self._took = False
        self._left: dict[tuple[str, int], Site] = {}  # where a cell left a variable

        self._top: FrameType | None = None
        self._dropped: set[tuple[str, str]] = set()
        self._seen: set[Cell] = set()
        self._full = False  # of repeats, in a run that will never end
        self._near: list[Cell] = []  # the cells that are likeliest to be written down next
        self._in_sight: list[Cell] = []
        self._shown: dict[str, tuple[Any, Any, tuple[str, str]]] = {}  # value, version, words

    def line(self, frame: FrameType) -> None:
        site = frame.f_code, frame.f_lineno
        taking = site in self.taking
        if not (taking or self._closely()) or self._full or self._looks > LINES:
            return
        self._top = self._top or frame
        if self._is_step(frame):
            self._looks += 1
            self._took = self._took or taking
            self._look(frame)
            self.pauses.append((self.tick, site))
            if len(self.lines) < LINES:
                self.lines.append(self._line(frame))

    def ask(self, cell: Cell, frame: FrameType) -> None:
        if self._full or (self.asks and self.asks[-1][1] == cell and not self._took):
            return  # Asking for a cell's neighbors and then for its moves is one expansion.
        closely = self._closely()
        if closely or not self._looks:
            while frame.f_back and not self._is_step(frame):
                frame = frame.f_back
            self._look(frame)
        else:
            self.tick += 1
        if closely:
            self._gather_evidence(cell)
        self.asks.append((self.tick, cell))
        self._seen.add(cell)
        self._looks, self._took, self._left = 0, False, {}
        x, y = cell
        self._near = [(x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
        self._full = len(self.asks) > 5_000 + 10 * len(self._seen)
        if self._progress:
            self._progress(len(self.asks))

    def leave(self, frame: FrameType) -> None:
        if frame is self._top:
            self._follow_all(frame)
            self._shown.clear()
            self.last = self._line(frame)

    def finish(self) -> None:
        self.tick += 1
        for history in self.histories.values():
            history.look(self.tick, None)
        if not self.asks and self.grid.goal:
            self._gather_evidence(self.grid.goal)
        self._top = None

    def _closely(self) -> bool:
        return len(self.lines) < LINES or (0 < len(self.asks) < _LEARNING and self._looks < 300)

    def _is_step(self, frame: FrameType) -> bool:
        """Lambdas, comprehensions and methods such as __lt__ are part of their caller's line."""
        code = frame.f_code
        if code.co_name.startswith(("<", "__")) and code.co_name != "__call__":
            return self._top is not None and code is self._top.f_code
        return is_learners(code.co_filename)

    def _gather_evidence(self, cell: Cell) -> None:
        """Note which variables this cell has just left, and which end with it."""
        index = cell[1] * self.grid.width + cell[0]
        self.watched += 1
        for history in self.histories.values():
            if site := self._left.get((history.name, index)):
                self.takes[history.name] += 1
                self.taking[site] = history.name
            elif history.rows and history.cell_of(history.rows[-1]) == index:
                self.tails[history.name] += 1

    def _look(self, frame: FrameType) -> None:
        self.tick += 1
        in_sight = self._follow_all(frame)
        likely = {*self._near, *in_sight, *self._in_sight}
        self._in_sight = in_sight
        allowance = 2_000 + 4 * self.grid.size + 12 * len(self.asks)
        for key, history in list(self.histories.items()):
            size = len(history.items) + len(history.keys)
            if len(history) > allowance or len(history.value) > allowance:
                self._dropped.add(key)  # such as a whole new path for each expansion
                del self.histories[key]
                continue
            history.look(self.tick, likely)
            if len(history.left) == 1 and len(history.value) < size and self.pauses:
                self._left[history.name, history.cell_of(history.left[0])] = self.pauses[-1][1]

    def _follow_all(self, frame: FrameType) -> list[Any]:
        """Open a history for each new container in sight, and return the cells in sight."""
        cells, passing = [], _comprehension_variables(frame.f_code)
        for name, value in variables(frame).items():
            if type(value) is tuple:
                if len(value) == 2 and type(value[0]) is type(value[1]) is int:
                    cells.append(value)
            elif passing and (name, frame.f_lineno) in passing:
                continue
            elif value is not None and type(value) not in (int, float, bool, Grid):
                self._follow(frame.f_code.co_name, name, value, 2)
        return cells

    def _follow(self, function: str, name: str, value: Any, depth: int) -> None:
        key = function, name
        if not isinstance(value, HOLDERS):
            if depth and not (callable(value) and name != "self"):
                for field, inner in list(attributes(value).items())[:12]:
                    label = name if isinstance(value, Queue) else f"{name}.{field}"
                    self._follow(function, label, inner, depth - 1)
        elif key in self.histories:
            self.histories[key].value = value
        elif key not in self._dropped and len(self.histories) < _MOST_HISTORIES:
            alias = any(history.value is value for history in self.histories.values())
            if not alias:
                self.histories[key] = ContainerWatch(name, value, self.grid)

    def _line(self, frame: FrameType) -> Visit:
        """Putting a value into words is slow, so it is done only when it may have changed."""
        edits = {id(one.value): (len(one), len(one.value)) for one in self.histories.values()}
        pairs = []
        for name, value in frame.f_locals.items():
            # An object's fields, and a list that has no history, can change unnoticed.
            fixed = value is None or isinstance(value, (int, float, str, tuple, Grid))
            version = 0 if fixed else edits.get(id(value), self.tick)
            old = self._shown.get(name)
            if old is None or old[0] is not value or old[1] != version:
                self._shown[name] = value, version, (name, short(value))
            pairs.append(self._shown[name][2])
        return Visit(self.tick, frame.f_code, frame.f_lineno, tuple(pairs))
