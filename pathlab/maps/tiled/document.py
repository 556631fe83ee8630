"""What a Tiled map holds: a flat list of layers, bottom first, and the tilesets they use."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from pytiled_parser import Tileset
from pytiled_parser.parsers.json.tiled_object import parse as parse_object
from pytiled_parser.parsers.json.tileset import parse as parse_tileset
from pytiled_parser.util import parse_color

from pathlab.maps.files import naming
from pathlab.maps.tiled.formats import Raw, check_header, read
from pathlab.maps.tiled.shapes import Shape, outline
from pathlab.maps.tiled.tiles import find_tile, read_tile_layers

_OBJECT_DEFAULTS: Raw = dict.fromkeys(["id", "x", "y", "width", "height", "rotation"], 0)
_OBJECT_DEFAULTS |= {"name": "", "visible": 1}
_TILESET_DEFAULTS: Raw = {"name": "", "tilecount": 0, "spacing": 0, "margin": 0}


@dataclass(frozen=True, eq=False)
class Layer:
    """A layer, with the effects of its groups worked in. `names` ends with its own."""

    names: tuple[str, ...] = ()
    offset: tuple[float, float] = (0, 0)
    tint: np.ndarray = field(default_factory=lambda: np.ones(4))  # RGBA; alpha 0 when hidden
    gids: np.ndarray | None = None  # a tile layer's global ids, as [y, x]
    shapes: tuple[Shape, ...] | None = None
    sorted_by_y: bool = True
    image: Path | None = None
    transparent: Any = None


@dataclass(frozen=True, eq=False)
class Document:
    size: tuple[int, int]
    tile_size: tuple[int, int]
    origin: tuple[float, float]  # the top left corner of cell (0, 0), in world pixels
    render_order: str
    layers: list[Layer]
    tilesets: dict[int, Tileset]  # by the global id of their first tile


def read_document(path: Path) -> Document:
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
        merged: Any = _OBJECT_DEFAULTS | base | own
        merged |= {"template": None, "properties": _properties(base) | _properties(own)}
        source = parse_object(merged, "utf-8")
        placed = find_tile(sets, merged.get("gid", 0))
        return Shape(source, outline(source, placed, merged.get("capsule")) + offset, placed)

    found = list(_flatten(raw, Layer()))
    tile_layers = [part for _, part in found if part["type"] == "tilelayer"]
    (left, top), size, gids = read_tile_layers(raw, tile_layers)
    layers = []
    for layer, part in found:
        if part["type"] == "tilelayer":
            layer = replace(layer, gids=gids.pop(0))
        elif part["type"] == "objectgroup":
            shapes = tuple(shape(item, layer.offset) for item in part.get("objects", []))
            layer = replace(layer, shapes=shapes, sorted_by_y=part.get("draworder") != "index")
        elif part.get("image"):
            clear = parse_color(part["transparentcolor"]) if part.get("transparentcolor") else None
            layer = replace(layer, image=_beside(path, part["image"]), transparent=clear)
        layers.append(layer)
    width, height = raw["tilewidth"], raw["tileheight"]
    order = raw.get("renderorder", "right-down")
    return Document(size, (width, height), (left * width, top * height), order, layers, tilesets)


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
