"""What a Tiled map holds: a flat list of layers, bottom first, and the tilesets they use."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from pytiled_parser import Tile, Tileset, tiled_object
from pytiled_parser.parsers.json.tiled_object import parse as parse_object
from pytiled_parser.parsers.json.tileset import parse as parse_tileset
from pytiled_parser.util import parse_color

from pathlab.maps.files import check_size, naming
from pathlab.maps.tiled_formats import Raw, check_header, read, tile_ids
from pathlab.worlds.rules import MAX_SIDE

ID_BITS = 0x0FFFFFFF  # the four bits above these say how the tile is flipped
MAX_TILES = 8 * MAX_SIDE**2  # in all layers together: a tiny compressed file can hold any number

_OBJECT_DEFAULTS = dict.fromkeys(["id", "x", "y", "width", "height", "rotation"], 0)
_OBJECT_DEFAULTS |= {"visible": 1}
_TILESET_DEFAULTS: Raw = {"name": "", "tilecount": 0, "spacing": 0, "margin": 0}
_TURN = np.linspace(0, math.tau, 256, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)]) / 2 + 0.5
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


@dataclass(frozen=True, eq=False)
class PlacedTile:
    tileset: Tileset
    tile: Tile
    gid: int


@dataclass(frozen=True, eq=False)
class Shape:
    """An object. Its outline is in world pixels; a box's starts top left and runs clockwise."""

    source: tiled_object.TiledObject
    outline: np.ndarray
    placed: PlacedTile | None


@dataclass(frozen=True, eq=False)
class Layer:
    """A layer, with the effects of its groups worked in. `names` ends with its own."""

    names: tuple[str, ...] = ()
    offset: tuple[float, float] = (0, 0)
    tint: np.ndarray = field(default_factory=lambda: np.ones(4))  # RGBA; alpha 0 when hidden
    gids: np.ndarray | None = None
    shapes: tuple[Shape, ...] | None = None
    sorted_by_y: bool = True
    image: Path | None = None
    transparent: Any = None


@dataclass(frozen=True, eq=False)
class Scene:
    size: tuple[int, int]
    tile_size: tuple[int, int]
    origin: tuple[float, float]  # the top left corner of cell (0, 0), in world pixels
    render_order: str
    layers: list[Layer]
    tilesets: dict[int, Tileset]


def read_scene(path: Path) -> Scene:
    raw = read(path)
    if raw.get("type", "map") != "map" or not {"width", "layers"} & raw.keys():
        raise ValueError(f"this is not a Tiled map (its type is {raw.get('type')!r})")
    check_header(raw)
    load = cache(read)  # a thousand objects may share one template

    @cache
    def external_tileset(file: Path) -> Tileset:
        with naming(f"tileset {file.name}"):
            return _tileset(read(file), file)

    tilesets = {
        entry["firstgid"]: external_tileset(_beside(path, entry["source"]))
        if "source" in entry
        else _tileset(entry, path)
        for entry in raw.get("tilesets", [])
    }

    def shape(own: Raw, offset: tuple[float, float]) -> Shape:
        base, sets = {}, tilesets
        if own.get("template"):
            file = _beside(path, own["template"])
            with naming(f"template {file.name}"):
                base, link = load(file)["object"], load(file).get("tileset")
                if link and "gid" not in own:
                    sets = {link["firstgid"]: external_tileset(_beside(file, link["source"]))}
        merged: Any = _OBJECT_DEFAULTS | {"name": ""} | base | own
        merged |= {"template": None, "properties": _properties(base) | _properties(own)}
        source = parse_object(merged, "utf-8")
        placed = find_tile(sets, merged.get("gid", 0))
        return Shape(source, _outline(source, placed) + offset, placed)

    found = list(_flatten(raw, Layer()))
    (left, top), size, gids = _tile_layers(raw, found)
    layers = [_fill(path, *pair, ids, shape) for pair, ids in zip(found, gids, strict=True)]
    width, height = raw["tilewidth"], raw["tileheight"]
    order = raw.get("renderorder", "right-down")
    return Scene(size, (width, height), (left * width, top * height), order, layers, tilesets)


def find_tile(tilesets: dict[int, Tileset], gid: int) -> PlacedTile | None:
    first = max((first for first in tilesets if first <= gid & ID_BITS), default=None)
    if first is None:
        return None
    number = (gid & ID_BITS) - first
    tile = (tilesets[first].tiles or {}).get(number) or Tile(id=number)
    return PlacedTile(tilesets[first], tile, gid)


def _beside(file: Path, link: str) -> Path:
    return file.absolute().parent / link.replace("\\", "/")


def _properties(raw: Raw) -> Raw:
    given = raw.get("properties") or {}
    return given if isinstance(given, dict) else {item["name"]: item["value"] for item in given}


def _tileset(raw: Raw, file: Path) -> Tileset:
    if "tileproperties" in raw or isinstance(raw.get("tiles"), dict):
        raise ValueError("a tileset is in the old JSON version; save it in Tiled 1.2 or later")

    def tidy(part: Raw) -> Raw:
        image = _beside(file, part["image"]) if part.get("image") else None
        unused = dict.fromkeys(["wangsets", "transformations", "objectgroup", "animation"])
        return part | unused | {"image": image, "properties": _properties(part)}

    tiles = [tidy(tile) for tile in raw.get("tiles", [])]
    whole: Any = _TILESET_DEFAULTS | tidy(raw) | {"tiles": tiles}
    return parse_tileset(whole, 1, "utf-8")


def _flatten(group: Raw, parent: Layer) -> Iterator[tuple[Layer, Raw]]:
    for raw in group.get("layers", []):
        tint = parent.tint * parse_color(raw.get("tintcolor") or "#ffffff") / 255
        tint[3] *= raw.get("opacity", 1) * raw.get("visible", 1)
        x, y = parent.offset
        offset = (x + raw.get("offsetx", 0), y + raw.get("offsety", 0))
        layer = Layer((*parent.names, raw.get("name", "")), offset, tint)
        yield from _flatten(raw, layer) if raw["type"] == "group" else [(layer, raw)]


def _fill(path: Path, layer: Layer, raw: Raw, gids: np.ndarray | None, shape: Callable) -> Layer:
    if raw["type"] == "objectgroup":
        shapes = tuple(shape(item, layer.offset) for item in raw.get("objects", []))
        return replace(layer, shapes=shapes, sorted_by_y=raw.get("draworder") != "index")
    if raw.get("image"):
        clear = parse_color(raw["transparentcolor"]) if raw.get("transparentcolor") else None
        return replace(layer, image=_beside(path, raw["image"]), transparent=clear)
    return replace(layer, gids=gids)


def _tile_layers(
    header: Raw, found: list[tuple[Layer, Raw]]
) -> tuple[tuple[int, int], tuple[int, int], list[np.ndarray | None]]:
    """Give the map's top left tile, its size, and for each tile layer an array of that size."""
    tiled = {index: raw for index, (_, raw) in enumerate(found) if raw["type"] == "tilelayer"}
    if header.get("infinite"):
        blocks = [(i, chunk) for i, raw in tiled.items() for chunk in raw.get("chunks", [])]
    else:
        whole = {"x": 0, "y": 0, "width": header["width"], "height": header["height"]}
        blocks = [(i, whole | raw | {"x": 0, "y": 0}) for i, raw in tiled.items()]
    _check_total(sum(abs(block["width"] * block["height"]) for _, block in blocks))
    for start, side in (("x", "width"), ("y", "height")):
        first_end = min((block[start] + block[side] for _, block in blocks), default=0)
        if any(block[start] - first_end > MAX_SIDE for _, block in blocks):
            raise ValueError(
                f"its tiles lie more than {MAX_SIDE} cells apart, and the limit is "
                f"{MAX_SIDE} × {MAX_SIDE}; erase the stray ones"
            )

    pieces = []
    for index, block in blocks:
        with naming(f"layer {found[index][0].names[-1]!r}"):
            check_size(block["width"], block["height"])
            x, y, ids = block["x"], block["y"], tile_ids(block, tiled[index])
            if not header.get("infinite"):
                if ids.shape != (header["height"], header["width"]):
                    raise ValueError(
                        f"it is {block['width']} × {block['height']} tiles, but the map's "
                        f"header says {header['width']} × {header['height']}"
                    )
                pieces.append((index, x, y, ids))
            elif ids.any():
                xs, ys = np.flatnonzero(ids.any(axis=0)), np.flatnonzero(ids.any(axis=1))
                trimmed = ids[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1]
                pieces.append((index, x + int(xs[0]), y + int(ys[0]), trimmed))

    if not header.get("infinite"):
        gids = {index: ids for index, _, _, ids in pieces}
        return (0, 0), (header["width"], header["height"]), [gids.get(i) for i in range(len(found))]
    if not pieces:
        raise ValueError("the map is infinite and has no tiles, so it has no size; paint some")
    left, top = min(x for _, x, _, _ in pieces), min(y for _, _, y, _ in pieces)
    width = max(x + ids.shape[1] for _, x, _, ids in pieces) - left
    height = max(y + ids.shape[0] for _, _, y, ids in pieces) - top
    check_size(width, height)
    _check_total(width * height * len(tiled))
    gids = {index: np.zeros((height, width), np.uint32) for index in tiled}
    for index, x, y, ids in pieces:
        gids[index][y - top :, x - left :][: ids.shape[0], : ids.shape[1]] = ids
    return (left, top), (width, height), [gids.get(i) for i in range(len(found))]


def _check_total(tiles: int) -> None:
    if tiles > MAX_TILES:
        raise ValueError(
            f"the layers hold {tiles:,} tiles in all, over the limit of {MAX_TILES:,}; "
            "merge some layers or make the map smaller"
        )


def _outline(source: tiled_object.TiledObject, placed: PlacedTile | None) -> np.ndarray:
    size = np.array(source.size, float)
    if placed:
        tileset, tile = placed.tileset, placed.tile
        natural = np.array([tile.width or tileset.tile_width, tile.height or tileset.tile_height])
        size = np.where(size, size, natural)
        align = "bottomleft" if tileset.alignment in (None, "unspecified") else tileset.alignment
        across = 0 if "left" in align else 1 if "right" in align else 0.5
        down = 0 if "top" in align else 1 if "bottom" in align else 0.5
        nudge = np.divide(tileset.tile_offset or (0, 0), natural.clip(1))
        points = (_SQUARE - (across, down) + nudge) * size
    elif isinstance(source, tiled_object.Polygon | tiled_object.Polyline):
        points = np.array(source.points, float)
    else:
        points = (_CIRCLE if isinstance(source, tiled_object.Ellipse) else _SQUARE) * size
    if source.rotation:
        cos, sin = math.cos(math.radians(source.rotation)), math.sin(math.radians(source.rotation))
        points = (points @ [(cos, sin), (-sin, cos)]).round(6)
    return points + source.coordinates
