"""A walk in a Playground: where the walker is in each frame."""

import math
from dataclasses import dataclass

import numpy as np

from pathlab.render.scene import Actor, heading
from pathlab.worlds.rules import Cell

FRAMES_A_SECOND = 20
_FRAMES_A_MOVE, _MOST_FRAMES = 3, 120  # a long walk is hurried


@dataclass(frozen=True)
class Walk:
    """Step `first` shows `stops[0]`. Steps only go up, so the browser's clock is never reset."""

    cells: list[Cell]
    first: int = 0
    stops: tuple[float, ...] = (0,)  # how many moves along `cells` each frame is

    @property
    def last(self) -> int:
        return self.first + len(self.stops) - 1

    def _moves(self, step: int) -> float:
        return self.stops[min(max(step, self.first), self.last) - self.first]

    def heading_for(self, step: int) -> Cell:
        """The cell that the walker is on, or is about to enter."""
        return self.cells[math.ceil(self._moves(step))]

    def turn(self, step: int, route: list[Cell]) -> "Walk":
        """Follow a route from `heading_for(step)`. In mid-walk, the crumbs so far are kept."""
        done = self._moves(step) if step < self.last else 0
        cells = self.cells[: math.ceil(done)] + route
        frames = min(_MOST_FRAMES, math.ceil((len(cells) - 1 - done) * _FRAMES_A_MOVE))
        stops = np.linspace(done, len(cells) - 1, frames + 1).round(6)
        return Walk(cells, step, tuple(stops.tolist()))

    def crumbs(self, step: int) -> list[Cell]:
        return self.cells[: math.floor(self._moves(step)) + 1]

    def walker(self, step: int) -> Actor:
        moves = self._moves(step)
        (x, y), ahead = self.cells[math.floor(moves)], self.heading_for(step)
        part = moves % 1
        at = (x + (ahead[0] - x) * part, y + (ahead[1] - y) * part)
        behind = self.cells[max(0, math.ceil(moves) - 1)]
        return Actor("pip", at, heading(behind, ahead) if step < self.last else (0, 0))
