"""A small game that is measured in pixels. It has no grid, and it knows nothing of searching."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pathlab.worlds.geometry import Box, Point


@dataclass(frozen=True)
class Arena:
    """A walled field with boxes standing in it. `tile` is how far a monster moves in one step.

    >>> arena = Arena(100, 100, 20, obstacles=[(40, 0, 10, 60)])
    >>> arena.collides((25, 0, 20, 20)), arena.collides((20, 0, 20, 20))
    (True, False)
    """

    width: int
    height: int
    tile: int
    obstacles: Sequence[Box]

    def collides(self, box: Box) -> bool:
        """Whether the box overlaps an obstacle or sticks out of the arena. Touching is allowed."""
        if len(box) != 4 or not (box[2] > 0 and box[3] > 0):
            raise ValueError(
                f"a box is (left, top, width, height), with both sizes above 0, not {box!r}"
            )
        left, top, right, bottom = box[0], box[1], box[0] + box[2], box[1] + box[3]
        if left < 0 or top < 0 or right > self.width or bottom > self.height:
            return True
        return any(
            left < x + across and x < right and top < y + down and y < bottom
            for x, y, across, down in self.obstacles
        )


def walk(waypoints: Sequence[Point], speed: float = 20) -> list[Point]:
    """Where a player is at each step, visiting every waypoint at up to `speed` pixels a step.

    >>> walk([(0, 0), (40, 0), (40, 10)])
    [(0, 0), (20.0, 0.0), (40.0, 0.0), (40.0, 10.0)]
    """
    if not speed > 0:
        raise ValueError(f"speed must be a number of pixels above 0, not {speed!r}")
    places = list(waypoints[:1])
    for (x, y), (to_x, to_y) in pairwise(waypoints):
        steps = math.ceil(math.hypot(to_x - x, to_y - y) / speed)
        places += [
            (x + (to_x - x) * step / steps, y + (to_y - y) * step / steps)
            for step in range(1, steps + 1)
        ]
    return places


COURTYARD = Arena(
    width=768,
    height=480,
    tile=32,
    obstacles=(
        (250, 0, 38, 123),  # a wall with a slit in it
        (250, 165, 38, 180),
        (95, 290, 70, 52),  # crates
        (385, 235, 55, 70),
        (610, 385, 85, 45),
        (538, 0, 22, 123),  # a hut with a narrow door
        (538, 165, 22, 103),
        (538, 246, 230, 22),
    ),
)

# The player's two outings. Each ends with a rest, so that a chase has time to finish.
STROLL = walk([(350, 205), (350, 60), (490, 60), (490, 335), (720, 335)]) + [(720, 335)] * 8
HIDE = walk([(440, 144), (650, 144), (650, 45), (730, 45), (730, 205)], 16) + [(730, 205)] * 10
