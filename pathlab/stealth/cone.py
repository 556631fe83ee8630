"""Cones of vision: a fan of rays, cut by rock."""

from collections.abc import Callable
from math import atan2, ceil, cos, hypot, pi, radians, sin

import numpy as np
from numpy.typing import NDArray

from pathlab.worlds.geometry import TOUCH, Polygon, cast_ray
from pathlab.worlds.rules import Cell

# Two margins too small to see keep cell centers off the outline, where "inside" is a matter
# of rounding. Exactly at the reach or on a side is seen; past the very corner of a rock is not.
HAIR = 1e-4  # radians by which the sides and the shadows are widened
OVERSHOOT = 1e-3  # cells added to the reach: more than the arc sags between two rays


def cone(walls: NDArray[np.bool_], eye: Cell, facing: Cell, reach: float, angle: float) -> Polygon:
    """Outline what can be seen from the center of `eye`. `walls` has a border of rock added.

    Besides the even fan that rounds the arc, a ray goes to each corner of rock in view and one
    to either side of it. No corner then lies between two rays, so no edge cuts through rock.
    """
    (x, y), (dx, dy) = eye, facing
    # At least 1, to hold the cell ahead; no more than the map, as the rays multiply with it.
    radius = min(max(reach, 1), hypot(*walls.shape)) + OVERSHOOT
    half = radians(angle) / 2

    # With the eye at (0, 0) and facing along the first axis, all four facings are one case.
    def on_map(ahead: float, side: float) -> tuple[float, float]:
        return x + ahead * dx - side * dy, y + ahead * dy + side * dx

    def rock(ahead: int, side: int) -> bool:
        return walls[1 + y + ahead * dy + side * dx, 1 + x + ahead * dx - side * dy]

    steps = max(1, ceil(half / min(radians(2), 0.2 / radius)))
    bearings = {half * step / steps for step in range(-steps, steps + 1)}
    for right, down in _corners(walls, eye, ceil(radius)):
        ahead, side = right * dx + down * dy, down * dx - right * dy
        bearing, distance = atan2(side, ahead), hypot(ahead, side)
        if abs(bearing) < half + 2 * HAIR and _ray(rock, bearing, radius) > distance - TOUCH:
            bearings.update((bearing - HAIR, bearing, bearing + HAIR))
    rays = [(b, _ray(rock, b, radius)) for b in sorted(bearings) if abs(b) <= half]

    if half + HAIR < pi:  # a full circle has no sides and no tip
        # A widened side is no longer than its neighbor, or it would be a spike past a corner.
        edge = half + HAIR
        first, last = _ray(rock, -edge, rays[0][1]), _ray(rock, edge, rays[-1][1])
        rays = [(0, 0), (-edge, first), *rays, (edge, last)]
    points = (on_map(length * cos(b), length * sin(b)) for b, length in rays)
    # Rounded, the two ends of a full circle are one point, and it is kept once.
    return tuple(dict.fromkeys((round(px, 12), round(py, 12)) for px, py in points))


def _corners(walls: NDArray[np.bool_], eye: Cell, size: int) -> list[list[float]]:
    """List the points near `eye`, and measured from it, at which the outline of the rock turns."""
    x, y = eye[0] + 1, eye[1] + 1
    left, top = max(x - size, 0), max(y - size, 0)
    near = walls[top : y + size + 1, left : x + size + 1]
    a, b, c, d = near[:-1, :-1], near[:-1, 1:], near[1:, :-1], near[1:, 1:]
    turns = ((a != c) | (b != d)) & ((a != b) | (c != d))
    return np.add(np.argwhere(turns.T), (left - x + 0.5, top - y + 0.5)).tolist()


def _ray(rock: Callable[[int, int], bool], bearing: float, limit: float) -> float:
    """Measure how far a ray from (0, 0) goes, up to `limit`. Touching a corner stops it."""
    x = y = 0
    for length, to_x, to_y in cast_ray((0, 0), cos(bearing), sin(bearing), limit):
        at_corner = to_x != x and to_y != y
        if rock(to_x, to_y) or (at_corner and (rock(to_x, y) or rock(x, to_y))):
            return length
        x, y = to_x, to_y
    return limit
