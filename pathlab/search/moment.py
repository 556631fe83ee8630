"""One instant of a search on a grid, in the same form whoever wrote the search."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pathlab.worlds.rules import Cell

FRONTIER_SHOWN = 20


class Waiting(NamedTuple):
    """An entry of the frontier, with the number that a heap orders it by."""

    cell: Cell
    priority: float | None = None


@dataclass(frozen=True)
class Moment:
    """What a search knows at one instant. Arrays are `[y, x]`."""

    expanded: int  # how many expansions have happened
    current: Cell | None  # the cell expanded last
    reached: NDArray[np.bool_]  # every cell it has a note of, waiting ones included
    waiting: NDArray[np.bool_]
    numbers: NDArray[np.float64]  # moves or cost so far; NaN where there is none
    parents: NDArray[np.int32]  # y * width + x of the cell it came from; -1 where there is none
    kind: Literal["queue", "stack", "heap", "set"] | None = None  # None: it keeps no frontier
    frontier: tuple[Waiting, ...] = ()  # next first, and only the first FRONTIER_SHOWN
    frontier_size: int = 0
    added: tuple[Cell, ...] = ()  # first reached by the latest expansion
    repriced: tuple[tuple[Cell, float, float], ...] = ()  # (cell, old, new), likewise
