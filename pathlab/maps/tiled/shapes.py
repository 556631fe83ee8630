"""Objects as polygons, and the cells that a polygon covers."""

import math
from dataclasses import dataclass

import numpy as np
from pytiled_parser import tiled_object

from pathlab.maps.tiled.tiles import PlacedTile

SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_TURN = np.linspace(0, math.tau, 256, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)]) / 2 + 0.5


@dataclass(frozen=True, eq=False)
class Shape:
    """An object. Its outline is in world pixels; a box's starts top left and runs clockwise."""

    source: tiled_object.TiledObject
    outline: np.ndarray
    placed: PlacedTile | None

    @property
    def has_area(self) -> bool:
        flat = tiled_object.Point | tiled_object.Polyline | tiled_object.Text
        return not isinstance(self.source, flat)


def outline(
    source: tiled_object.TiledObject, placed: PlacedTile | None, capsule: bool
) -> np.ndarray:
    """The corners of an object, in its layer's pixels. pytiled-parser takes a capsule for a box."""
    size = np.array(source.size, float)
    if placed:
        tileset, tile = placed.tileset, placed.tile
        natural = np.array([tile.width or tileset.tile_width, tile.height or tileset.tile_height])
        size = np.where(size, size, natural)
        align = "bottomleft" if tileset.alignment in (None, "unspecified") else tileset.alignment
        across = 0 if "left" in align else 1 if "right" in align else 0.5
        down = 0 if "top" in align else 1 if "bottom" in align else 0.5
        nudge = np.divide(tileset.tile_offset or (0, 0), natural.clip(1))
        points = (SQUARE - (across, down) + nudge) * size
    elif isinstance(source, tiled_object.Polygon | tiled_object.Polyline):
        points = np.array(source.points, float)
    elif capsule:  # a circle with its halves pulled apart
        points = _CIRCLE * size.min() + (_CIRCLE > 0.5) * (size - size.min())
    else:
        points = (_CIRCLE if isinstance(source, tiled_object.Ellipse) else SQUARE) * size
    if source.rotation:
        cos, sin = math.cos(math.radians(source.rotation)), math.sin(math.radians(source.rotation))
        points = (points @ [(cos, sin), (-sin, cos)]).round(6)
    return points + source.coordinates


def fill_polygon(mask: np.ndarray, points: np.ndarray) -> None:
    """Mark the cells that have an odd number of the polygon's edges to their left."""
    left, top = np.ceil(points.min(axis=0)).clip(0, mask.shape[::-1]).astype(int)
    right, bottom = np.ceil(points.max(axis=0)).clip(0, mask.shape[::-1]).astype(int)
    (x0, y0), (x1, y1) = points.T, np.roll(points, 1, axis=0).T
    ys = np.arange(top, bottom)[:, None]
    row, edge = np.nonzero((y0 <= ys) != (y1 <= ys))
    xs = x0[edge] + (top + row - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge]
    crossings = np.zeros((bottom - top, right - left + 1), bool)
    np.logical_xor.at(crossings, (row, np.ceil(xs).clip(left, right).astype(int) - left), True)
    mask[top:bottom, left:right] |= np.logical_xor.accumulate(crossings, axis=1)[:, :-1]
