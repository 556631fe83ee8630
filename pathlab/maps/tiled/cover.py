"""Which cells a map's tiles and objects cover, and which moves its objects lie across."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from pathlab.maps.tiled.document import Document, MapLayer
from pathlab.maps.tiled.tiles import ID_BITS
from pathlab.maps.tilemap import MapObject
from pathlab.worlds.geometry import Polygon, moves_across, rows_inside, thickened
from pathlab.worlds.rules import Bars

Part = MapLayer | MapObject  # a tile layer, or one object


def covered(document: Document, parts: Iterable[Part]) -> np.ndarray:
    """The cells that hold a tile of these layers, or have their center under these objects."""
    mask = np.zeros(document.size[::-1], bool)
    for part in parts:
        if isinstance(part, MapLayer):
            mask |= tile_ids(document, part) != 0
        for polygon in _polygons(document, part):
            for y, left, right in rows_inside(polygon, len(mask)):
                mask[y, left:right] = True
    return mask


def barred(document: Document, parts: Iterable[Part]) -> Bars:
    """The moves that pass through these objects where they cover no cell's center."""
    polygons = (polygon for part in parts for polygon in _polygons(document, part))
    return frozenset(move for polygon in polygons for move in moves_across(polygon, *document.size))


def tile_ids(document: Document, layer: MapLayer) -> np.ndarray:
    """A layer's ids without their flips, in the cells in which the tiles are seen."""
    assert layer.gids is not None
    ids, (width, height) = layer.gids & ID_BITS, document.size
    dx, dy = ((layer.offset - document.origin) / document.tile_size).round()
    if not (dx or dy):
        return ids
    xs, ys = (np.arange(width) - dx).clip(-1, width), (np.arange(height) - dy).clip(-1, height)
    return np.pad(ids, (0, 1))[np.ix_(ys.astype(int), xs.astype(int))]


def _polygons(document: Document, part: Part) -> Iterator[Polygon]:
    """An object in cells: its own outline, or if it has no inside, a sliver for each side."""
    if isinstance(part, MapLayer) or part._raw.get("point") or part._raw.get("text"):
        return
    corners = (part._outline - document.origin) / document.tile_size - 0.5
    outline = tuple(map(tuple, corners.tolist()))
    if part._raw.get("polyline") or np.linalg.matrix_rank(corners - corners[0], tol=1e-6) < 2:
        yield from (thickened(a, b) for a, b in pairwise(outline) if a != b)
    else:
        yield outline
