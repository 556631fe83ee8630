"""Takes notes while a learner's function runs: its lines, its variables and its containers.

Time is counted in ticks, one for each look at the containers.
"""

from collections import Counter, deque
from queue import Queue
from types import CodeType, FrameType
from typing import Any, NamedTuple

from pathlab.search.blame import is_learners
from pathlab.search.ledger import Ledger
from pathlab.search.values import attributes, short, variables
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

LINES = 15_000  # kept one by one; after them, there is one look for each expansion
_LEARNING = 30  # expansions that are always watched closely, to see where cells are taken from
_HOLDERS = (list, deque, set, dict)
_MOST_LEDGERS = 24

Site = tuple[CodeType, int]


class Line(NamedTuple):
    tick: int
    code: CodeType
    number: int
    variables: tuple[tuple[str, str], ...]


class Diary:
    """Listens to the observer."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.tick = 0
        self.lines: list[Line] = []
        self.last: Line | None = None  # where the function ended
        self.asks: list[tuple[int, Cell]] = []
        self.pauses: list[tuple[int, Site]] = []  # each look made before a line
        self.ledgers: dict[tuple[str, str], Ledger] = {}
        self.takes: Counter[str] = Counter()  # how often the cell asked had just left a variable
        self.taking: dict[Site, str] = {}  # the lines on which that happened
        self.tails: Counter[str] = Counter()  # how often it was the last of a list
        self.watched = 0  # the asks that those two counts are out of
        self._top: FrameType | None = None
        self._shown: dict[CodeType, bool] = {}
        self._dropped: set[tuple[str, str]] = set()
        self._left: dict[tuple[str, int], Site] = {}
        self._near: list[Cell] = []
        self._held: list[Any] = []
        self._reprs: dict[str, tuple[Any, Any, tuple[str, str]]] = {}
        self._seen: set[Cell] = set()
        self._since_ask = 0
        self._took = self._full = False

    def line(self, frame: FrameType) -> None:
        if self._full:
            return
        detailed = len(self.lines) < LINES
        site = frame.f_code, frame.f_lineno
        if (detailed or self._learning() or site in self.taking) and self._shows(frame):
            if self._since_ask > LINES:
                return
            self._since_ask += 1
            self._took = self._took or site in self.taking
            self._look(frame)
            self.pauses.append((self.tick, site))
            if detailed:
                self.lines.append(self._line(frame))

    def ask(self, cell: Cell, frame: FrameType) -> None:
        if self._full or (self.asks and self.asks[-1][1] == cell and not self._took):
            return  # Asking for a cell's neighbours and then for its moves is one expansion.
        closely = len(self.lines) < LINES or self._learning()
        if closely or not self._since_ask:
            while frame.f_back and not is_learners(frame.f_code.co_filename):
                frame = frame.f_back
            self._look(frame)
        else:
            self.tick += 1
        if closely:
            self.vote(cell)
        self.asks.append((self.tick, cell))
        self._seen.add(cell)
        self._since_ask, self._took = 0, False
        self._left.clear()
        x, y = cell
        self._near = [(x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
        self._full = len(self.asks) > 5_000 + 10 * len(self._seen)

    def leave(self, frame: FrameType) -> None:
        if frame is self._top:
            self._follow_all(frame)
            self._reprs.clear()
            self.last = self._line(frame)

    def finish(self) -> None:
        self.tick += 1
        for ledger in self.ledgers.values():
            ledger.look(self.tick, None)
        if not self.asks and self.grid.goal:
            self.vote(self.grid.goal)
        self._top = None

    def vote(self, cell: Cell) -> None:
        """Note which variables this cell has just left, and which end with it."""
        index = cell[1] * self.grid.width + cell[0]
        self.watched += 1
        for ledger in self.ledgers.values():
            if site := self._left.get((ledger.name, index)):
                self.takes[ledger.name] += 1
                self.taking[site] = ledger.name
            elif ledger.rows and ledger.cell_of(ledger.rows[-1]) == index:
                self.tails[ledger.name] += 1

    def _learning(self) -> bool:
        return 0 < len(self.asks) < _LEARNING and self._since_ask < 300

    def _shows(self, frame: FrameType) -> bool:
        """Lambdas, comprehensions and methods such as __lt__ are part of their caller's line."""
        code = frame.f_code
        if code not in self._shown:
            self._top = self._top or frame
            top = self._top.f_code
            minor = code.co_name.startswith(("<", "__")) and code.co_name != "__call__"
            self._shown[code] = code is top or not minor
        return self._shown[code]

    def _look(self, frame: FrameType) -> None:
        self.tick += 1
        held = self._follow_all(frame)
        likely = {*self._near, *held, *self._held}
        self._held = held
        allowance = 2_000 + 4 * self.grid.size + 12 * len(self.asks)
        for key, ledger in list(self.ledgers.items()):
            size = len(ledger.items) + len(ledger.keys)
            if len(ledger) > allowance or len(ledger.value) > allowance:
                self._dropped.add(key)  # such as a whole new path for each expansion
                del self.ledgers[key]
                continue
            ledger.look(self.tick, likely)
            if len(ledger.left) == 1 and len(ledger.value) < size and self.pauses:
                self._left[ledger.name, ledger.cell_of(ledger.left[0])] = self.pauses[-1][1]

    def _follow_all(self, frame: FrameType) -> list[Any]:
        """Open a ledger for each new container in sight, and return the cells in sight."""
        cells = []
        for name, value in variables(frame).items():
            if type(value) is tuple:
                if len(value) == 2 and type(value[0]) is type(value[1]) is int:
                    cells.append(value)
            elif value is not None and type(value) not in (int, float, bool, Grid):
                self._follow(frame.f_code.co_name, name, value, 2)
        return cells

    def _follow(self, function: str, name: str, value: Any, depth: int) -> None:
        key = function, name
        if not isinstance(value, _HOLDERS):
            if depth and not (callable(value) and name != "self"):
                for field, inner in list(attributes(value).items())[:12]:
                    label = name if isinstance(value, Queue) else f"{name}.{field}"
                    self._follow(function, label, inner, depth - 1)
        elif key in self.ledgers:
            self.ledgers[key].value = value
        elif key not in self._dropped and len(self.ledgers) < _MOST_LEDGERS:
            alias = any(ledger.value is value for ledger in self.ledgers.values())
            if not alias:
                self.ledgers[key] = Ledger(name, value, self.grid)

    def _line(self, frame: FrameType) -> Line:
        edits = {id(one.value): (len(one), len(one.value)) for one in self.ledgers.values()}
        pairs = []
        for name, value in frame.f_locals.items():
            # An object's fields, and a list that has no ledger, can change unnoticed.
            fixed = value is None or isinstance(value, (int, float, str, tuple, Grid))
            version = 0 if fixed else edits.get(id(value), self.tick)
            old = self._reprs.get(name)
            if old is None or old[0] is not value or old[1] != version:
                pair = name, short(value)
                old = self._reprs[name] = value, version, old[2] if old and old[2] == pair else pair
            pairs.append(old[2])
        return Line(self.tick, frame.f_code, frame.f_lineno, tuple(pairs))
