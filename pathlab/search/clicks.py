"""From a click on a tilemap to the waypoints of a walk."""

from functools import lru_cache

import numpy as np

from pathlab.maps.sprite import NextStop
from pathlab.maps.tilemap import TileMap
from pathlab.search.field import distance_field
from pathlab.search.find import find_path
from pathlab.worlds.geometry import Point
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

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
    if isinstance(position, NextStop) and grid.blocks(grid.locate(start, "start"), None):
        # A door has shut on the tile that a sprite is entering, so it goes back to the one it left.
        dx, dy = np.sign(np.subtract(position.seen_from, position)).astype(int).tolist()
        if (behind := (start[0] + dx, start[1] + dy)) in grid.neighbors(start):
            start = behind
    path = find_path(grid, start, goal, max_expansions=_QUICK).path if goal in grid else None
    if path is None:
        field = _field(grid, start)
        ys, xs = np.isfinite(field.costs).nonzero()
        if not len(xs):
            return []  # the position is inside a wall
        gaps = (xs - float(goal[0])) ** 2 + (ys - float(goal[1])) ** 2
        nearest = np.flatnonzero(gaps == gaps.min())
        # Of those, one with no thin wall between it and the click, and then the cheapest.
        tiles = zip(xs[nearest].tolist(), ys[nearest].tolist(), strict=True)
        best = min(tiles, key=lambda at: ((at, goal) in grid.numbered.bars, field.costs[at[::-1]]))
        path = field.path(best)
    return [level.to_world(cell) for cell in path or ()]


def in_reach(grid: Grid, cell: Cell, chest: Cell) -> bool:
    """Beside it, or at its corner, with a way round that neither rock nor a thin wall shuts."""
    (x, y), (u, v), bars = cell, chest, grid.numbered.bars
    return max(abs(x - u), abs(y - v)) <= 1 and any(
        not grid.blocks(side, None) and bars.isdisjoint([(cell, side), (side, chest)])
        for side in [(u, y), (x, v)]
    )
