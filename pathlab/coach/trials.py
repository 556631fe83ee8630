"""The grids on which a search is tried, one try on one of them, and a fault that it shows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from random import Random
from typing import Any, NamedTuple

import numpy as np

from pathlab.learner.observer import Run, as_route
from pathlab.search.find import Result, find_path
from pathlab.worlds.grid import Grid
from pathlab.worlds.routes import price
from pathlab.worlds.rules import Cell

SMALL = 25  # cells in an ordinary grid, at most
_ASKS_PER_CELL = 10  # more is wasted work

# Rows are separated by "/", and "x " in front allows diagonal moves.
_GRASS = [
    "S../..G",
    ".S./.../.G.",
    "SG",
    "G..S",
    "G#./.#S/...",
    "...../..S#./..#../#..../...G#",
    "S..../####./...../.####/....G",
    ".####./.S..#G/.###../......",
    "...../.###./.S.#G/.###./..#..",
    "S.#...../....#.#./......#G",
    "S" + "." * 23 + "G",
    "G/./././././././././S",
]
# Each catches a fault that random grids seldom do, whichever way ties are broken.
_TERRAIN = [
    "S~~G/....",
    "S~G/.~./...",
    "S~../...G",
    "S.==/=..G",
    "S...G/=====",
    "S.=./===G",
    "=====./G...=S",
    "S~~~~G/.####./......",
    "S.:...../..:..#../:#....:G",
    "x S.G/.=.",
    "x S==/.=G",
    "x ==./S.G",
    "x S~./.~G",
    "x S:./::G",
    "x .../S:G",
    "x S===/==.G",
    "x S#./..G",
    "x S...../..#.../.....G",
    "x G#../.:.S/....",
    "x S.:./.:::/..:G",
    "x ....:/S::../..:.G",
    "x S:....:./..:..:../.....:.G",
]
_SHAPES = [(3, 2), (3, 3), (4, 3), (3, 4), (5, 3), (4, 4), (6, 3), (5, 4), (4, 6), (5, 5)]


def grid_of(text: str) -> Grid:
    return Grid.from_text(text.removeprefix("x ").replace("/", "\n"), diagonal=text[0] == "x")


def _random_grids(count: int, symbols: str, prefix: str = "") -> list[Grid]:
    """Only `random()` is used, since that alone is promised to stay the same in every Python."""
    roll = Random(len(symbols) + len(prefix)).random
    grids: list[Grid] = []
    while len(grids) < count:
        width, height = _SHAPES[len(grids) * len(_SHAPES) // count]
        cells = [symbols[int(roll() * len(symbols))] for _ in range(width * height)]
        cells[int(roll() * len(cells))], cells[int(roll() * len(cells))] = "S", "G"
        rows = ["".join(cells[at : at + width]) for at in range(0, len(cells), width)]
        if "S" in cells and len(find_path(grid := grid_of(prefix + "/".join(rows))).path or ()) > 2:
            grids.append(grid)
    return grids


@cache
def ordinary(exercise: str) -> list[Grid]:
    """Small grids with a route, the plainest first."""
    traps = [grid_of(text) for text in _GRASS]
    if exercise == "bfs":
        return traps + _random_grids(50, ".....#")
    return [
        *traps,
        *map(grid_of, _TERRAIN),
        *_random_grids(25, "....::~~==#"),
        *_random_grids(25, "....::~~==#", "x "),
        *_random_grids(20, ".....::#", "x "),
    ]


def open_field() -> Grid:
    """There are thousands of equally good routes here, so a search that tries each one shows."""
    return Grid.from_walls(np.zeros((8, 8)), start=(0, 0), goal=(7, 7))


def wide_field() -> Grid:
    """With room on every side of both ends, so a search that does not aim shows."""
    return Grid.from_walls(np.zeros((13, 19)), start=(6, 6), goal=(12, 6))


def walled_off(exercise: str) -> list[Grid]:
    texts = ["S.#G", "S#./#.G", "S..#./...#G/...#.", "G#.../##.S./....."]
    return [grid_of(text) for text in texts + ["x S~#/=.#/##G"] * (exercise != "bfs")]


def already_there() -> list[Grid]:
    grids = [grid_of(text) for text in (".../.S./...", "S.", "S#/#.")]
    return [grid.replace(goal=grid.start) for grid in grids]


@dataclass(frozen=True)
class Trial:
    """One run of a learner's search, beside the right answer."""

    grid: Grid
    run: Run[Any]

    @cached_property
    def route(self) -> list[Cell] | None:
        return as_route(self.run.value, self.grid)

    @cached_property
    def best(self) -> Result:
        return find_path(self.grid, algorithm="dijkstra")

    @property
    def cheapest(self) -> float:
        return self.best.cost or 0

    @property
    def paid(self) -> float:
        return price(self.grid, self.route or [])

    @cached_property
    def is_dear(self) -> bool:
        """Whether the route, which must be a legal one, costs more than it need."""
        return self.paid > self.cheapest * (1 + 1e-9)

    @property
    def says_no_route(self) -> bool:
        return not self.run.failure and (self.run.value is None or self.route == [])

    @property
    def was_stopped(self) -> bool:
        return self.run.failure is not None and self.run.failure.kind == "never_stops"

    @property
    def open_cells(self) -> int:
        return int(np.isfinite(self.grid.costs).sum())

    @property
    def is_wasteful(self) -> bool:
        return len(self.run.asked) > _ASKS_PER_CELL * self.open_cells


class Fault(NamedTuple):
    trial: Trial  # the one that shows it
    bug: str
    fact: str  # what happened
    question: str  # the one that leads to the fix


TryOn = Callable[[Grid], Trial]  # tries the search that is being checked on one more grid
