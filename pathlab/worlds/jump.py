"""Jump points: a grid as a world of long moves, which stop only where a route might turn.

On ground of one cost many routes tie. It is enough to try the one that takes its diagonal moves
first, and that one changes course only to round the corner of a rock, or to line up with the goal.
"""

from collections.abc import Callable
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from pathlab.worlds.geometry import cells_along
from pathlab.worlds.numbered_grid import NumberedGrid
from pathlab.worlds.numbering import is_plain_grid
from pathlab.worlds.rules import DIRECTIONS, STRAIGHT, Cell, Move, legal_moves
from pathlab.worlds.world import Offsets, World

_LEAPS: WeakKeyDictionary[NumberedGrid, list[memoryview]] = WeakKeyDictionary()


class JumpPoints:
    """A grid's numbered cells, with the long moves of a search for one goal."""

    size, leaps = 0, True

    def __init__(self, grid: World, goal: Cell | None) -> None:
        if not is_plain_grid(grid):
            raise ValueError(
                "jump points need a Grid and its own moves; use 'astar' in other worlds"
            )
        if goal is None:
            raise ValueError("jump points need one goal cell; use 'astar' with within or is_done")
        if not grid.diagonal or grid.corners != "avoid":
            raise ValueError(
                "jump points need a grid with diagonal=True and corners='avoid'; "
                "change the grid or use 'astar'"
            )
        if not grid.numbered.uniform:
            raise ValueError("jump points need every open cell to cost the same; use 'astar'")
        if grid.numbered.lost_moves:
            raise ValueError("jump points cannot see the thin walls of this map; use 'astar'")
        cells = grid.numbered
        self.number, self.state, self.aim = cells.number, cells.state, cells.aim
        self.moves = _moves_toward(goal, cells)

    def route(self, path: list[int]) -> list[Cell]:
        return cells_along(list(map(self.state, path)))


def _moves_toward(goal: Cell, numbered: NumberedGrid) -> Callable[[int, int], Offsets]:
    if numbered not in _LEAPS:
        _LEAPS[numbered] = _measure_leaps(numbered)
    leaps, ways, around = _LEAPS[numbered], _ways(), numbered.surroundings
    width, cost, (goal_x, goal_y) = numbered.width, numbered.cheapest, goal

    def moves(at: int, parent: int) -> Offsets:
        """The next jump point in each direction worth trying, and the price of going there."""
        x, y = at % width, at // width
        heading = _direction(x - parent % width, y - parent // width)
        across, down = goal_x - x, goal_y - y
        to_goal = _direction(across, down)
        found = []
        for way, dx, dy, length in ways[heading][around[at]]:
            leap = leaps[way][at]
            if way == to_goal:  # stop early in the goal's row or column, or on the goal
                in_line = min(across * dx, down * dy) or abs(across + down)
                if in_line <= abs(leap):
                    leap = in_line
            if leap > 0:
                found.append((leap * (dy * width + dx), leap * length * cost))
        return found

    return moves


def _direction(dx: int, dy: int) -> int:
    """A number from -4 to 4, which can index a list of nine. It is 0 for standing still."""
    return (3 if dy > 0 else -3 if dy else 0) + (1 if dx > 0 else -1 if dx else 0)


def _worth_trying(heading: Cell, surroundings: int) -> list[Move]:
    """The legal moves to cells that the previous cell could not have reached as cheaply."""
    dx, dy = heading
    ways = {heading, (dx, 0), (0, dy)}
    if heading in STRAIGHT:
        for x, y in (dy, dx), (-dy, -dx):
            just_passed_rock = not surroundings >> DIRECTIONS.index((x - dx, y - dy)) & 1
            if just_passed_rock:
                ways |= {(x, y), (x + dx, y + dy)}
    moves = legal_moves(True, "avoid")[surroundings]
    return [move for move in moves if move[:2] in ways or heading == (0, 0)]


@cache
def _ways() -> list[list[list[tuple[int, int, int, float]]]]:
    """`_worth_trying` as a table, by direction of arrival and then by surroundings."""
    table: list[list[list[tuple[int, int, int, float]]]] = [[]] * 9
    for heading in ((0, 0), *DIRECTIONS):
        table[_direction(*heading)] = [
            [(_direction(dx, dy), dx, dy, length) for dx, dy, length in _worth_trying(heading, n)]
            for n in range(256)
        ]
    return table


def _measure_leaps(numbered: NumberedGrid) -> list[memoryview]:
    """For each direction and cell: n if a jump point is n moves on, -n if n moves end at rock."""
    around = np.frombuffer(numbered.surroundings, np.uint8)
    leaps = [np.empty(0, np.int16)] * 9
    for dx, dy in DIRECTIONS:  # straight ones first: the diagonals are made from them
        way = _direction(dx, dy)
        tried = [{move[0] for move in moves} for moves in _ways()[way]]
        goes_on = np.array([way in ways for ways in tried])[around]
        if (dx, dy) in STRAIGHT:
            turns = np.array([bool(ways - {way}) for ways in tried])[around]
        else:
            turns = (leaps[_direction(dx, 0)] > 0) | (leaps[_direction(0, dy)] > 0)
        step = dy * numbered.width + dx
        order = slice(None, None, 1 if step < 0 else -1)
        leaps[way] = _look_back(goes_on[order], turns[order], abs(step) or 1)[order].copy()
    return [leap.data for leap in leaps]


def _look_back(
    goes_on: NDArray[np.bool_], turns: NDArray[np.bool_], step: int
) -> NDArray[np.int16]:
    """The leaps of a walker who moves from each index to the one `step` before it."""
    size = len(goes_on)
    jumps = goes_on & np.roll(turns, step)
    # Folded into rows of `step` cells, every walk goes straight up a column. Mark the last move
    # of each leap with its row, doubled to leave a bit for how it ends, and smear the marks down.
    ends, jumps = (np.resize(a, (size // step + 1, step)) for a in (jumps | ~goes_on, jumps))
    row = np.arange(len(ends), dtype=np.int32)[:, None]
    last = np.maximum.accumulate(ends * (2 * row + jumps), axis=0)
    moves = (row - (last >> 1)).astype(np.int16)
    return np.where(last & 1, moves + 1, -moves).ravel()[:size]
