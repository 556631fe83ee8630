"""Plan through space and time, get caught, learn the cone, and plan again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice, pairwise
from math import fsum
from operator import index
from typing import Any

from pathlab.learner.values import short
from pathlab.search.find import Result, find_path
from pathlab.search.strategies import FOR_ANY_WORLD, STRATEGIES
from pathlab.stealth.level import Level
from pathlab.worlds.rules import Cell

ALGORITHMS = FOR_ANY_WORLD
# What a tick on a risky cell costs on top of its 1: enough for A* to keep its distance, and too
# little to steer it past every cone without having to learn one.
EXTRA = 0.5

TimedCell = tuple[int, int, int]  # x, y, tick % period
Sighting = tuple[int, frozenset[Cell]]  # what one capture showed: these cells, at this phase


@dataclass(frozen=True)
class Attempt:
    """One plan, and what came of walking it."""

    number: int  # from 1
    path: list[Cell] | None = field(repr=False)  # the cell at each tick; None: no way was found
    cost: float | None  # of the whole plan, however far it got
    caught_at: int | None  # the first tick at which it is seen
    caught_by: tuple[int, ...]  # indexes into level.guards
    expanded: int
    _period: int = field(repr=False)
    # Every attempt of a run holds the same growing list, and reads only the entries before its own.
    _learned: list[Sighting] = field(repr=False, compare=False)

    def known(self, tick: int) -> frozenset[Cell]:
        """The cells known to be unsafe at a tick, when this attempt was planned."""
        earlier = islice(self._learned, self.number - 1)
        return frozenset().union(*(cells for at, cells in earlier if at == tick % self._period))


class SpaceTime:
    """A level as the planner knows it: a world whose states are `(x, y, tick % period)`."""

    def __init__(self, level: Level) -> None:
        self.size, self.period, self._grid = level.states, level.period, level.grid
        self.unsafe: set[TimedCell] = set()

        @cache
        def choices(x: int, y: int) -> list[tuple[int, int, float]]:
            # Waiting comes first, so that of two equal plans the one that stands still is found
            # before the one that paces up and down.
            cells = [(x, y), *level.grid.neighbors((x, y))]
            return [(*cell, _price(level, cell)) for cell in cells]

        self._choices = choices

    def moves(self, state: TimedCell) -> list[tuple[TimedCell, float]]:
        """Step or wait, into any state that is not known to be unsafe."""
        x, y, phase = state
        phase = (phase + 1) % self.period
        return [
            (after, price)
            for next_x, next_y, price in self._choices(x, y)
            if (after := (next_x, next_y, phase)) not in self.unsafe
        ]

    def estimate(self, state: TimedCell, goal: Cell) -> float:
        """The ticks left with nothing in the way. Terrain plays no part: it slows nobody here."""
        return float(abs(state[0] - goal[0]) + abs(state[1] - goal[1]))

    def plan(self, algorithm: str) -> Result:
        """Search from the start to the flag. It never gives up, as its budget is `size`."""
        start, goal = self._grid.start, self._grid.goal
        assert start and goal
        if (*start, 0) in self.unsafe or self._grid.blocks(start, goal):
            return Result("blocked")
        return find_path(
            self,
            (*start, 0),
            goal,
            algorithm=algorithm,
            heuristic=self.estimate,
            is_done=lambda state: state[:2] == goal,  # at whatever tick
        )


def has_a_way(level: Level) -> bool:
    """Settle whether a level can be done, by one search that knows every cone."""
    world = SpaceTime(level)
    world.unsafe.update((*cell, tick) for tick in range(level.period) for cell in level.seen(tick))
    return world.plan("greedy_best_first").path is not None


def attempts(level: Level, algorithm: str = "astar") -> Iterator[Attempt]:
    """Try a level until a plan gets through, or what was learned proves that none can.

    The first plan knows nothing of the cones. Each capture teaches the whole cone of each guard
    that saw it, at that tick of the level's period, and nothing else.

    >>> from pathlab import Grid
    >>> from pathlab.stealth import Guard
    >>> corridor = Level(Grid.from_text("S...G"), [Guard([(3, 0), (2, 0)], reach=1)])
    >>> *caught, last = attempts(corridor)
    >>> [attempt.caught_at for attempt in caught], last.path
    ([2], None)
    """
    if not isinstance(level, Level):
        raise ValueError(
            f"attempts needs a Level, not a {type(level).__name__}; "
            "pass LEVELS[name] or Level(grid, guards)"
        )
    if algorithm not in ALGORITHMS:
        problem = f"unknown algorithm {algorithm!r}"
        if isinstance(algorithm, str) and algorithm in STRATEGIES:
            problem = (
                f"{algorithm!r} needs a diagonal grid with no clock, so it cannot search a level"
            )
        raise ValueError(f"{problem}; use one of {', '.join(map(repr, ALGORITHMS))}")
    for name, symbol, cell in ("start", "S", level.grid.start), ("goal", "G", level.grid.goal):
        if cell is None:
            raise ValueError(f"this level has no {name}; put {symbol} on its map")
    return _attempts(level, algorithm)


def _attempts(level: Level, algorithm: str) -> Iterator[Attempt]:
    world = SpaceTime(level)
    learned: list[Sighting] = []
    while True:
        result = world.plan(algorithm)
        path = result.path and [(x, y) for x, y, _ in result.path]
        yield (attempt := _walk(level, path, result.expanded, learned))
        if attempt.caught_at is None:
            return
        phase, cells = learned[-1]
        world.unsafe.update((x, y, phase) for x, y in cells)


def rehearse(level: Level, plans: Sequence[Any]) -> list[Attempt]:
    """Walk plans that were made elsewhere, learning from each capture as `attempts` does."""
    learned: list[Sighting] = []
    paths = [None if plan is None else as_walk(level, plan) for plan in plans]
    return [_walk(level, path, 0, learned) for path in paths]


def as_walk(level: Level, plan: Any) -> list[Cell]:
    """The cell at each tick of a list of cells or states, which must be steps and waits."""
    try:
        path = [(index(x), index(y)) for x, y, *_ in plan]
    except (TypeError, ValueError):
        path = []
    if not path:
        raise ValueError(
            f"a plan is a list with an (x, y) or (x, y, tick) for each tick, not {short(plan)}"
        )
    if path[0] != level.grid.start:
        raise ValueError(f"a plan begins at {path[0]}; begin at the start, {level.grid.start}")
    for tick, (here, there) in enumerate(pairwise(path), 1):
        if there != here and there not in level.grid.neighbors(here):
            raise ValueError(
                f"a plan goes from {here} to {there} at tick {tick}; "
                "wait, or step to an open cell next door"
            )
    return path


def _price(level: Level, cell: Cell) -> float:
    return 1 + EXTRA * (cell in level.risky)


def _walk(level: Level, path: list[Cell] | None, expanded: int, learned: list[Sighting]) -> Attempt:
    """Try a plan, and add what it taught, if only nothing, to `learned`."""
    tick, seen_by = _capture(level, path or [])
    learned.append(((tick or 0) % level.period, frozenset[Cell]().union(*seen_by.values())))
    cost = fsum(_price(level, cell) for cell in path[1:]) if path else None
    return Attempt(len(learned), path, cost, tick, tuple(seen_by), expanded, level.period, learned)


def _capture(level: Level, path: list[Cell]) -> tuple[int | None, dict[int, frozenset[Cell]]]:
    """Walk a path: the first tick at which it is seen, and the cone of each guard that sees it."""
    for tick, cell in enumerate(path):
        guards = enumerate(level.guards_at(tick))
        if seen_by := {number: guard.cells for number, guard in guards if cell in guard.cells}:
            return tick, seen_by
    return None, {}
