"""What a Tiled map holds: a flat list of layers, bottom first, and the tilesets they use."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from pathlab.maps.tiled.formats import Raw, check_header, read, rgba
from pathlab.maps.tiled.tiles import read_tile_layers, read_tilesets
from pathlab.worlds.geometry import Point


@dataclass(frozen=True, eq=False)
class MapLayer:
    """A layer, with the effects of its groups worked in. `names` ends with its own."""

    raw: Raw
    names: tuple[str, ...]
    offset: np.ndarray  # the world pixel at its top left
    tint: np.ndarray  # RGBA; alpha 0 when hidden
    gids: np.ndarray | None = None  # a tile layer's global ids, as [y, x]


@dataclass(frozen=True, eq=False)
class Document:
    folder: Path
    size: tuple[int, int]
    tile_size: tuple[int, int]
    render_order: str
    background: tuple[int, int, int, int]
    layers: list[MapLayer]
    tilesets: dict[int, Raw]  # by the global id of their first tile
    origin: Point = (0, 0)  # the top left corner of cell (0, 0), in world pixels


def read_document(file: Path) -> Document:
    raw = read(file)
    if raw.get("type", "map") != "map" or not {"width", "layers"} & raw.keys():
        raise ValueError(f"this is not a Tiled map (its type is {raw.get('type')!r})")
    check_header(raw)
    folder = file.absolute().parent
    tilesets = read_tilesets(raw.get("tilesets", []), folder)
    tile_size = raw["tilewidth"], raw["tileheight"]
    layers = list(_flatten(MapLayer(raw, (), np.zeros(2), np.ones(4))))
    tiled = [n for n, layer in enumerate(layers) if layer.raw["type"] == "tilelayer"]
    top_left, size, arrays = read_tile_layers(raw, [layers[n].raw for n in tiled])
    for n, gids in zip(tiled, arrays, strict=True):
        offset = layers[n].offset + np.multiply(top_left, tile_size)
        layers[n] = replace(layers[n], raw={"type": "tilelayer"}, offset=offset, gids=gids)
    order, background = raw.get("renderorder", "right-down"), raw.get("backgroundcolor")
    return Document(folder, size, tile_size, order, background or (0, 0, 0, 0), layers, tilesets)


def _flatten(group: MapLayer) -> Iterator[MapLayer]:
    for raw in group.raw.get("layers", []):
        tint = group.tint * rgba(raw.get("tintcolor") or "#ffffff") / 255
        tint[3] *= raw.get("opacity", 1) * raw.get("visible", 1)
        offset = np.add(group.offset, (raw.get("offsetx", 0), raw.get("offsety", 0)))
        layer = MapLayer(raw, (*group.names, raw.get("name", "")), offset, tint)
        yield from _flatten(layer) if raw["type"] == "group" else [layer]
