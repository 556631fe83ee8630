"""A point-and-click sprite: it walks from waypoint to waypoint, in pixels."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from pathlab.worlds.geometry import Point


class NextStop(tuple[float, float]):
    """A point that knows where the sprite is, so that a planner can turn it back from a wall."""

    seen_from: Point


@dataclass(frozen=True)
class Sprite:
    """Where a sprite is, where it has yet to go, its pixels a second, and which way it looks.

    >>> sprite = Sprite((0, 0), [(30, 0), (30, 40)]).advance(0.5)
    >>> sprite.position, sprite.facing
    ((30.0, 20.0), (0, 1))
    >>> sprite.advance(60).arrived
    True
    """

    position: Point
    waypoints: tuple[Point, ...] = ()
    speed: float = 100
    facing: tuple[int, int] = (0, 1)  # the signs of dx and dy; (0, 1) is down, toward the player

    def __post_init__(self) -> None:
        if not 0 <= self.speed < math.inf:
            raise ValueError(f"speed is {self.speed}; give the pixels per second, 0 or more")
        object.__setattr__(self, "position", _point(self.position))
        object.__setattr__(self, "waypoints", tuple(map(_point, self.waypoints)))

    @property
    def arrived(self) -> bool:
        return not self.waypoints

    @property
    def next_stop(self) -> Point:
        """The end of the step it is taking: plan a new route from here."""
        stop = NextStop(self.waypoints[0] if self.waypoints else self.position)
        stop.seen_from = self.position
        return stop

    @property
    def seconds_left(self) -> float:
        """How long the rest of its walk will take."""
        way = sum(map(math.dist, (self.position, *self.waypoints), self.waypoints))
        return way and (way / self.speed if self.speed else math.inf)

    def advance(self, seconds: float) -> "Sprite":
        """The sprite a moment later. Distance left over at a waypoint is spent on the next leg."""
        if not seconds >= 0:
            raise ValueError(f"seconds is {seconds}; time only goes forward")
        position, facing, reached = self.position, self.facing, 0
        stride = self.speed * seconds if self.speed else 0
        for target in self.waypoints:
            dx, dy = target[0] - position[0], target[1] - position[1]
            gap = math.hypot(dx, dy)
            if gap and stride:
                facing = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
            if stride < gap - 1e-9:  # rounding must not leave it a hair short for one more frame
                position = position[0] + dx / gap * stride, position[1] + dy / gap * stride
                break
            position, stride, reached = target, max(0, stride - gap), reached + 1
        return replace(self, position=position, waypoints=self.waypoints[reached:], facing=facing)

    def follow(self, route: Iterable[Point]) -> "Sprite":
        """Take a new route, planned from `next_stop`. An empty one stops the sprite there.

        Heading straight for the new route from between two tiles could clip a wall, so the sprite
        finishes its step first, or turns on the spot if the route leads back the way it came.

        >>> walking = Sprite((4, 0), [(10, 0), (20, 0)])
        >>> walking.follow([(10, 0), (10, 10)]).waypoints
        ((10.0, 0.0), (10.0, 10.0))
        >>> walking.follow([(10, 0), (0, 0)]).waypoints
        ((0.0, 0.0),)
        """
        points = tuple(map(_point, route))
        if points[:1] != self.waypoints[:1]:
            points = self.waypoints[:1] + points
        if len(points) > 1:
            by_way_of_here = sum(math.dist(self.position, end) for end in points[:2])
            if math.isclose(by_way_of_here, math.dist(*points[:2]), rel_tol=1e-14):
                points = points[1:]
        return replace(self, waypoints=points)


def _point(point: Point) -> Point:
    x, y = point
    if not (math.isfinite(x) and math.isfinite(y)):
        raise ValueError(f"{point} is not a position; give two finite numbers of pixels")
    return float(x), float(y)
