"""The objects of a map, with their templates worked in and their outlines as polygons."""

import math
from collections import ChainMap
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from pathlab.maps.files import naming
from pathlab.maps.tiled.document import Document
from pathlab.maps.tiled.formats import Raw, find, read
from pathlab.maps.tiled.tiles import ID_BITS, Tile, find_tile, read_tilesets
from pathlab.maps.tilemap import MapObject

SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_TURN = np.linspace(0, math.tau, 256, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)]) / 2 + 0.5


def read_objects(document: Document) -> Iterator[MapObject]:
    template = cache(partial(_read_template, document))  # a thousand objects may share one
    for layer in document.layers:
        for own in layer.raw.get("objects", []):
            base, tile = template(own["template"]) if own.get("template") else ({}, None)
            raw = {"x": 0, "y": 0, "name": ""} | base | own
            if "gid" in own:
                tile = find_tile(document.tilesets, own["gid"])
            outline = _outline(raw, tile) + layer.offset
            center = (outline.min(axis=0) + outline.max(axis=0)) / 2
            x, y = (center - document.origin) // document.tile_size
            heritage = [own, base, tile.raw if tile else {}]  # the first to say a thing wins
            kinds = (part.get(key) for part in heritage for key in ("class", "type"))
            yield MapObject(
                name=raw["name"],
                kind=next(filter(None, kinds), ""),
                layer=layer.names[-1],
                cell=(int(x), int(y)),
                properties=dict(ChainMap(*(part.get("properties", {}) for part in heritage))),
                _layer=layer,
                _raw=raw,
                _tile=tile,
                _outline=outline,
            )


def _read_template(document: Document, file: Path) -> tuple[Raw, Tile | None]:
    """A template's object and its tile, whose id is the map's for it, or else 0."""
    with naming(f"template {file.name}"):
        raw = read(find(file, document.folder))
        tilesets = read_tilesets([raw["tileset"]] if raw.get("tileset") else [], document.folder)
    if tile := find_tile(tilesets, raw["object"].get("gid", 0)):
        firsts = {tileset["file"]: first for first, tileset in document.tilesets.items()}
        first = firsts.get(tile.tileset["file"])
        tile = replace(tile, gid=tile.gid & ~ID_BITS | (first + tile.raw["id"] if first else 0))
    return raw["object"], tile


def _outline(raw: Raw, tile: Tile | None) -> np.ndarray:
    """An object's corners, in its layer's pixels. A box's start top left and run clockwise."""
    size = np.array([raw.get("width", 0), raw.get("height", 0)], float)
    if tile:
        own = [tile.raw.get(key) or tile.raw.get(f"image{key}", 0) for key in ("width", "height")]
        natural = np.where(own, own, tile.tileset["size"])
        size = np.where(size, size, natural)
        align = tile.tileset.get("objectalignment", "unspecified")
        align = "bottomleft" if align == "unspecified" else align
        across = 0 if "left" in align else 1 if "right" in align else 0.5
        down = 0 if "top" in align else 1 if "bottom" in align else 0.5
        points = (SQUARE - (across, down) + tile.tileset["offset"] / natural.clip(1)) * size
    elif corners := raw.get("polygon") or raw.get("polyline"):
        points = np.array([(corner["x"], corner["y"]) for corner in corners], float)
    elif raw.get("capsule"):  # a circle with its halves pulled apart
        points = _CIRCLE * size.min() + (_CIRCLE > 0.5) * (size - size.min())
    else:
        points = (_CIRCLE if raw.get("ellipse") else SQUARE) * size
    if angle := math.radians(raw.get("rotation", 0)):
        cos, sin = math.cos(angle), math.sin(angle)
        points = (points @ [(cos, sin), (-sin, cos)]).round(6)
    return np.add(points, (raw["x"], raw["y"]))
