"""Jump points: a grid as a world of long moves, which stop only where a route might turn.

On ground of one cost, many routes tie. Of those it is enough to try the one that goes diagonally
first, and that one turns only at the corner of a rock, or in line with the goal.
"""

import math
from itertools import pairwise
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from pathlab.worlds.layout import Layout
from pathlab.worlds.rules import DIRECTIONS, STRAIGHT, Cell, legal_moves


class JumpPoints:
    """The world for one search, in numbered cells.

    Which ways are worth trying from a cell depends on how the search got there, so it reads the
    search's `came_from`.
    """

    def __init__(self, layout: Any, goal: Cell, came_from: dict[int, int]) -> None:
        if not isinstance(layout, Layout):
            raise ValueError("jump points need a Grid; use 'astar' in other worlds")
        if not layout.diagonal or layout.corners != "avoid":
            raise ValueError(
                "jump points need a grid with diagonal=True and corners='avoid'; "
                "change the grid or use 'astar'"
            )
        if not layout.uniform:
            raise ValueError("jump points need every open cell to cost the same; use 'astar'")
        self.number, self.state, self.aim = layout.number, layout.state, layout.aim
        self.layout, self.goal, self.came_from = layout, goal, came_from
