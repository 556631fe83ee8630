"""From a Tiled map to a grid: which layers and properties make a cell open, blocked or dear."""

import math
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import compress
from numbers import Integral
from pathlib import Path
from statistics import mode
from typing import Any

import numpy as np

from pathlab.maps.files import as_path, naming
from pathlab.maps.tiled.contents import contents
from pathlab.maps.tiled.cover import Part, barred, covered, tile_ids
from pathlab.maps.tiled.document import Document, MapLayer, read_document
from pathlab.maps.tiled.images import TileImages
from pathlab.maps.tiled.objects import read_objects
from pathlab.maps.tiled.tiles import ID_BITS, described_tiles
from pathlab.maps.tilemap import MapObject, TileMap
from pathlab.worlds.geometry import Point
from pathlab.worlds.grid import Grid, with_bars

Names = str | Iterable[str] | None
Objects = tuple[MapObject, ...]


def load_tiled(
    path: str | Path,
    *,
    ground: Names = None,
    walls: Names = None,
    solid: str | Iterable[int] | None = None,
    cost: str | None = None,
    diagonal: bool = False,
    corners: str = "avoid",
) -> TileMap:
    """Read an orthogonal Tiled map, saved as TMX or JSON.

    A cell is open if it is on a `ground` layer (when any is given), on no `walls` layer, and
    holds no tile that is `solid`, by that property or by its id. Its price is the `cost` property
    of its topmost tile that has one, or else 1. No move crosses a wall, however thin.

    >>> from pathlab.maps import DUNGEON
    >>> dungeon = load_tiled(DUNGEON, ground="Ground", walls="Walls", cost="cost")
    >>> dungeon.grid.width, dungeon.grid.height, dungeon.objects[0].name
    (24, 16, 'Pip')
    """
    with naming(path):
        file, ground, walls = as_path(path), _as_list(ground), _as_list(walls)
        ids = None if isinstance(solid, str | None) else _as_list(solid)
        document, objects = _read(file, ground)
        if not (ground or walls or cost or (solid if ids is None else ids)):
            advice = "say what can be walked on, with ground=, walls=, solid= or cost="
            raise ValueError(f"{advice}; {contents(document, objects, every_id=ids is not None)}")

        costs = _costs(document, objects, cost) if cost else np.ones(document.size[::-1])
        if ground:
            costs[~covered(document, _named(document, objects, ground))] = math.inf
        blocking = _named(document, objects, walls)
        if ids:
            blocking += _solid_by_id(document, objects, ids)
        elif solid and isinstance(solid, str):
            blocking += _solid_by_property(document, objects, solid)
        layers = [part for part in blocking if isinstance(part, MapLayer)]
        costs[covered(document, layers)] = math.inf
        items = [part for part in blocking if isinstance(part, MapObject) and not part._marks_start]
        grid = bare = Grid.from_costs(costs, diagonal=diagonal, corners=corners)
        if items:
            costs[covered(document, items)] = math.inf
            grid = Grid.from_costs(costs, diagonal=diagonal, corners=corners)
            grid = with_bars(grid, barred(document, items))
        return TileMap(grid, objects, document, TileImages(file.absolute()), items, bare.costs)


def _read(file: Path, ground: list[str]) -> tuple[Document, Objects]:
    try:
        document = read_document(file)
        # The grid lies over the ground's tiles, or else over most layers' tiles.
        floor = [layer for layer in document.layers if _is_named(layer, ground)]
        origin = mode(_top_lefts(floor) or _top_lefts(document.layers) or [(0, 0)])
        document = replace(document, origin=origin)
        return document, tuple(read_objects(document))
    except (LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise ValueError(f"the map is damaged ({cause}); save it again from Tiled") from None


def _as_list(given: Any) -> list[Any]:
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [given] if given else []


def _top_lefts(layers: list[MapLayer]) -> list[Point]:
    return [tuple(layer.offset.tolist()) for layer in layers if layer.gids is not None]


def _plain(name: object) -> str:
    """An accented letter can be stored in two ways that look alike."""
    return unicodedata.normalize("NFC", str(name))


def _is_named(part: Part, names: list[str]) -> bool:
    """A layer answers to its own name, its groups' and its path; an object also to `Layer/name`."""
    layer = part if isinstance(part, MapLayer) else part._layer
    options = [*layer.names, "/".join(layer.names)]
    if isinstance(part, MapObject):
        options += [
            f"{option}/{own}" for option in options for own in (part.name, part.kind) if own
        ]
    return not set(map(_plain, options)).isdisjoint(map(_plain, names))


def _named(document: Document, objects: Objects, names: list[str]) -> list[Part]:
    """The tile layers and the objects that these names select."""
    chosen: list[Part] = []
    for name in names:
        layers = [layer for layer in document.layers if _is_named(layer, [name])]
        items = [item for item in objects if _is_named(item, [name])]
        if not (layers or items):
            raise ValueError(f"there is no layer {name!r}; {contents(document, objects)}")
        if not items and all(layer.raw["type"] == "imagelayer" for layer in layers):
            raise ValueError(f"{name!r} is an image layer; name a tile layer or an object layer")
        chosen += [*(layer for layer in layers if layer.gids is not None), *items]
    return chosen


def _solid_by_id(document: Document, objects: Objects, ids: list[int]) -> list[Part]:
    if not all(isinstance(gid, Integral) and not isinstance(gid, bool) and gid > 0 for gid in ids):
        raise ValueError(f"solid= takes one tile property or a list of ids from 1 up, not {ids!r}")
    wanted = {int(gid) & ID_BITS for gid in ids}
    items = [item for item in objects if item._tile and item._tile.gid & ID_BITS in wanted]
    if not (layers := list(_only(document, wanted))) and not items:
        raise ValueError(f"no placed tile has an id in solid=; {contents(document, objects, True)}")
    return [*layers, *items]


def _solid_by_property(document: Document, objects: Objects, wanted: str) -> list[Part]:
    values = _tile_values(document, wanted, _truth)
    said = [
        _value(item.properties, wanted, _truth, f"the object at {item.cell}") for item in objects
    ]
    if not any(_only(document, values)) and set(said) <= {None}:
        raise ValueError(f"no placed tile has a property {wanted!r}; {contents(document, objects)}")
    return [*_only(document, list(filter(values.get, values))), *compress(objects, said)]


def _only(document: Document, ids: Iterable[int]) -> Iterator[MapLayer]:
    """Each tile layer that has tiles with these ids, with all its other tiles taken out."""
    for layer in document.layers:
        if layer.gids is not None and (kept := np.isin(layer.gids & ID_BITS, list(ids))).any():
            yield replace(layer, gids=layer.gids * kept)


def _costs(document: Document, objects: Objects, wanted: str) -> np.ndarray:
    prices = _tile_values(document, wanted, _price)
    if not prices:
        raise ValueError(f"no tile has a property {wanted!r}; {contents(document, objects)}")
    keys = np.array(sorted(prices), np.uint32)
    table, costs = np.array([prices[key] for key in sorted(prices)]), np.ones(document.size[::-1])
    for layer in document.layers:
        if layer.gids is not None:
            ids = tile_ids(document, layer)
            priced = np.isin(ids, keys)
            costs[priced] = table[keys.searchsorted(ids[priced])]
    return costs


def _tile_values(document: Document, wanted: str, convert: Callable) -> dict[int, Any]:
    """One property of every tile that has it, by global id."""
    values = {}
    for gid, tile in described_tiles(document.tilesets).items():
        where = f"tile {tile.raw['id']} of tileset {tile.tileset['name']!r}"
        if (value := _value(tile.raw.get("properties", {}), wanted, convert, where)) is not None:
            values[gid] = value
    return values


def _value(properties: dict[str, Any], wanted: str, convert: Callable, where: str) -> Any:
    for name, value in properties.items():
        if _plain(name) == _plain(wanted):
            with naming(f"{wanted!r} is {value!r} on {where}"):
                return convert(value)
    return None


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
