"""From a Tiled map to a grid: which layers and properties make a cell open, blocked or dear."""

import math
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from statistics import mode
from typing import Any

import numpy as np

from pathlab.maps.files import as_path, naming
from pathlab.maps.tiled.document import Document, MapLayer, read_document
from pathlab.maps.tiled.objects import read_objects
from pathlab.maps.tiled.tiles import ID_BITS
from pathlab.maps.tilemap import MapObject, TileMap
from pathlab.worlds.geometry import Point, rows_inside
from pathlab.worlds.grid import Grid

Names = str | Iterable[str] | None


def load_tiled(
    path: str | Path,
    *,
    ground: Names = None,
    walls: Names = None,
    solid: str | None = None,
    cost: str | None = None,
    diagonal: bool = False,
    corners: str = "avoid",
) -> TileMap:
    """Read an orthogonal Tiled map, saved as TMX or JSON.

    A cell is open if it is on a `ground` layer (when any is given), on no `walls` layer, and
    holds no tile whose `solid` property is true. Its price is the `cost` property of its topmost
    tile that has one, or else 1.

    >>> from pathlab.maps import DUNGEON
    >>> dungeon = load_tiled(DUNGEON, ground="Ground", walls="Walls", cost="cost")
    >>> dungeon.grid.width, dungeon.grid.height, dungeon.objects[0].name
    (24, 16, 'Pip')
    """
    with naming(path):
        file = as_path(path)
        try:
            document = read_document(file)
            floor = _named(document, ground or [])
            # The grid lies over the ground's tiles, or else over most layers' tiles.
            origin = mode(_corners(floor) or _corners(document.layers) or [(0, 0)])
            document = replace(document, origin=origin)
            objects = tuple(read_objects(document))
        except (LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise ValueError(f"the map is damaged ({cause}); save it again from Tiled") from None
        if not (ground or walls or solid or cost):
            advice = "say what can be walked on, with ground=, walls=, solid= or cost="
            raise ValueError(f"{advice}; {_menu(document)}")
        costs = np.ones(document.size[::-1])
        if cost:
            for prices in _property(document, cost, _price, math.nan):
                np.copyto(costs, prices, where=~np.isnan(prices))
        if solid:
            for blocked in _property(document, solid, _truth, False):
                costs[blocked] = math.inf
        if ground:
            costs[~_covered(document, objects, floor)] = math.inf
        if walls:
            costs[_covered(document, objects, _named(document, walls))] = math.inf
        grid = Grid.from_costs(costs, diagonal=diagonal, corners=corners)
        return TileMap(grid, objects, document)


def _same(name: str, other: object) -> bool:
    """An accented letter can be stored in two ways that look alike."""
    return unicodedata.normalize("NFC", name) == unicodedata.normalize("NFC", str(other))


def _tile_properties(document: Document) -> list[tuple[int, str, Any, str]]:
    """Every property of every tile: the tile's global id, name, value, and where to find it."""
    return [
        (first + number, name, value, f"tile {number} of tileset {tileset['name']!r}")
        for first, tileset in sorted(document.tilesets.items())
        for number, tile in tileset["tiles"].items()
        if not any(first < later <= first + number for later in document.tilesets)
        for name, value in tile.get("properties", {}).items()
    ]


def _menu(document: Document) -> str:
    layers = list(dict.fromkeys("/".join(layer.names) for layer in document.layers))
    properties = sorted({name for _, name, _, _ in _tile_properties(document)})
    return f"the map's layers are {layers} and its tile properties are {properties}"


def _property(
    document: Document, wanted: str, convert: Callable, default: Any
) -> Iterable[np.ndarray]:
    """For each tile layer, bottom first, the value of one tile property in every cell."""
    if not isinstance(wanted, str):
        raise ValueError(f"solid= and cost= each name one tile property, not {wanted!r}")
    values = {}
    for gid, name, value, where in _tile_properties(document):
        if _same(name, wanted):
            with naming(f"{wanted!r} is {value!r} on {where}"):
                values[gid] = convert(value)
    if not values:
        raise ValueError(f"no tile has a property {wanted!r}; {_menu(document)}")
    keys = np.array(sorted(values), np.uint32)
    table = np.array([values[key] for key in sorted(values)])
    for layer in document.layers:
        if layer.gids is not None:
            ids = _tile_ids(document, layer)
            listed = np.isin(ids, keys)
            found = np.full(ids.shape, default)
            found[listed] = table[keys.searchsorted(ids[listed])]
            yield found


def _truth(value: Any) -> bool:
    if isinstance(value, int | float):
        return bool(value)
    word = str(value).strip().lower()
    if word not in ("true", "yes", "1", "false", "no", "0", ""):
        raise ValueError("make it true or false")
    return word in ("true", "yes", "1")


def _price(value: Any) -> float:
    try:
        if not isinstance(value, bool) and not math.isnan(price := float(value)):
            return price
    except (TypeError, ValueError):
        pass
    raise ValueError("make it a number")


def _named(document: Document, names: Names) -> list[MapLayer]:
    """The layers that have one of these names, or are in a group that has."""
    chosen = []
    for name in names if isinstance(names, Iterable) and not isinstance(names, str) else [names]:
        found = [
            layer
            for layer in document.layers
            if any(_same(option, name) for option in (*layer.names, "/".join(layer.names)))
        ]
        if not found:
            raise ValueError(f"there is no layer {name!r}; {_menu(document)}")
        if all(layer.raw["type"] == "imagelayer" for layer in found):
            raise ValueError(f"{name!r} is an image layer; name a tile layer or an object layer")
        chosen += found
    return chosen


def _corners(layers: list[MapLayer]) -> list[Point]:
    return [tuple(layer.offset.tolist()) for layer in layers if layer.gids is not None]


def _covered(
    document: Document, objects: Iterable[MapObject], layers: list[MapLayer]
) -> np.ndarray:
    """The cells that hold a tile, or lie under an object, on any of these layers."""
    mask = np.zeros(document.size[::-1], bool)
    for layer in layers:
        if layer.gids is not None:
            mask |= _tile_ids(document, layer) != 0
    for item in objects:
        if item._layer in layers and not any(map(item._raw.get, ("point", "polyline", "text"))):
            corners = (item._outline - document.origin) / document.tile_size - 0.5
            for y, left, right in rows_inside(corners.tolist(), len(mask)):
                mask[y, left:right] = True
    return mask


def _tile_ids(document: Document, layer: MapLayer) -> np.ndarray:
    """A layer's ids without their flips, in the cells in which the tiles are seen."""
    assert layer.gids is not None
    ids, (width, height) = layer.gids & ID_BITS, document.size
    dx, dy = ((layer.offset - document.origin) / document.tile_size).round()
    if not (dx or dy):
        return ids
    xs, ys = (np.arange(width) - dx).clip(-1, width), (np.arange(height) - dy).clip(-1, height)
    return np.pad(ids, (0, 1))[np.ix_(ys.astype(int), xs.astype(int))]
