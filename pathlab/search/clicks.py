"""From a click on a tilemap to the waypoints of a walk."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from pathlab.maps.sprite import Point, Sprite
from pathlab.maps.tilemap import TileMap
from pathlab.search.field import distance_field
from pathlab.search.find import find_path
from pathlab.search.learner.observer import guarded
from pathlab.search.learner.values import short
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

Plan = Callable[[TileMap, Point, Point], Any]

_QUICK = 2500  # expansions; past this, one field for all the hovers from here is less work
_field = lru_cache(maxsize=1)(distance_field)


def plan_walk(level: TileMap, position: Point, click: Point) -> list[Point]:
    """The tile centers on a cheapest route to the click, or to the reachable tile nearest to it.

    >>> from pathlab import load_tiled
    >>> from pathlab.maps import DUNGEON
    >>> plan_walk(load_tiled(DUNGEON, walls="Walls"), (40, 56), click=(3, 50))
    [(40.0, 56.0), (24.0, 56.0)]
    """
    grid, start, goal = level.grid, level.to_tile(position), level.to_tile(click)
    path = find_path(grid, start, goal, max_expansions=_QUICK).path if goal in grid else None
    if path is None:
        field = _field(grid, start)
        ys, xs = np.isfinite(field.costs).nonzero()
        if not len(xs):
            return []  # the position is inside a wall
        gaps = (xs - float(goal[0])) ** 2 + (ys - float(goal[1])) ** 2
        nearest = np.flatnonzero(gaps == gaps.min())
        best = nearest[field.costs[ys[nearest], xs[nearest]].argmin()]
        path = field.path((xs[best], ys[best]))
    return [level.to_world(cell) for cell in path or ()]


def in_reach(grid: Grid, cell: Cell, chest: Cell) -> bool:
    """Beside it, or at its corner unless two walls meet in between."""
    (x, y), (u, v) = cell, chest
    return max(abs(x - u), abs(y - v)) <= 1 and min(grid.costs[y, u], grid.costs[v, x]) < math.inf


class Answer(NamedTuple):
    waypoints: list[Point]
    words: str = ""  # why there are none
    trouble: bool = False


def ask(plan: Plan, level: TileMap, position: Point, cell: Cell) -> Answer:
    """What anyone's plan makes of a click on a cell, with waypoints only if they can be walked."""
    click = level.to_world(cell)
    if plan is plan_walk:
        return Answer(plan_walk(level, position, click))
    run = guarded(lambda: _pixels(plan(level, position, click)), level.grid.size)
    if run.failure:
        return Answer([], run.failure.message, True)
    if isinstance(run.value, str):
        return Answer([], run.value, True)
    if not run.value:
        return Answer([], f"The plan has no route to {cell}.")
    if fault := _fault(level, [position, *run.value]):
        return Answer([], fault, True)
    return Answer(run.value)


def _pixels(value: Any) -> list[Point] | str:
    """What a plan returned as waypoints, or a sentence on why it is no such thing."""
    points = [] if value is None else list(value) if isinstance(value, Iterable) else [value]
    try:
        return list(Sprite((0, 0), tuple(points)).waypoints)
    except (TypeError, ValueError):
        return f"The plan returned {short(value)}; it should return a list of (x, y) pixels."


def _fault(level: TileMap, points: list[Point]) -> str:
    """Why a sprite cannot walk straight from each point to the next, if it cannot."""
    for a, b in pairwise(points):
        if obstacle := _obstacle(level, a, b):
            leg = "from pixel ({:g}, {:g}) to ({:g}, {:g})".format(*a, *b)
            return f"The plan goes {obstacle}, {leg}. Are its waypoints pixels, in walking order?"
    return ""


def _obstacle(level: TileMap, a: Point, b: Point) -> str:
    (x, y), (u, v) = level.to_tile(a), level.to_tile(b)
    if (u, v) not in level.grid:
        return "off the map"
    # Looking between the quarters of a tile misses the corner that a diagonal move just touches.
    looks = 4 * max(abs(x - u), abs(y - v))
    for share in [*((i + 0.5) / looks for i in range(looks)), 1]:
        tile = level.to_tile((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
        if level.grid.blocks(tile, None):
            return f"through the blocked tile {tile}"
    return ""
