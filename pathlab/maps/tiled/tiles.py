"""Tiles: the global ids that a layer holds, and the tile of a tileset that each one means."""

import base64
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pathlab.maps.files import naming
from pathlab.maps.tiled.formats import Raw, find, read
from pathlab.worlds.rules import MAX_SIDE, Cell, check_size

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

ID_BITS = 0x0FFFFFFF  # the four bits above these say how the tile is flipped
MAX_TILES = 8 * MAX_SIDE**2  # in all layers together: a tiny compressed file can hold any number


@dataclass(frozen=True, eq=False)
class Tile:
    """A tile as a map places it: `gid` also says how it is flipped."""

    gid: int
    raw: Raw
    tileset: Raw


def read_tilesets(entries: list[Raw], folder: Path) -> dict[int, Raw]:
    """The tilesets that a map or a template lists, by their first global id."""
    tilesets, links = {}, {entry["source"] for entry in entries if "source" in entry}
    for entry in entries:
        raw = entry
        if link := entry.get("source"):
            # One file in the map's folder cannot stand in for two tilesets of the same name.
            namesakes = any(other.name == link.name for other in links - {link})
            with naming(f"tileset {link.name}"):
                raw = read(link if namesakes else find(link, folder))
        tilesets[entry["firstgid"]] = {
            **{"name": "", "margin": 0, "spacing": 0} | raw,
            "file": link and find(link, folder).resolve(),
            "size": (raw["tilewidth"], raw["tileheight"]),
            "offset": np.array([raw.get("tileoffset", {}).get(axis, 0) for axis in "xy"]),
            "tiles": {tile["id"]: tile for tile in raw.get("tiles", [])},
        }
    return tilesets


def find_tile(tilesets: dict[int, Raw], gid: int) -> Tile | None:
    first = max((first for first in tilesets if first <= gid & ID_BITS), default=None)
    if first is None:
        return None
    number = (gid & ID_BITS) - first
    return Tile(gid, tilesets[first]["tiles"].get(number, {"id": number}), tilesets[first])


def described_tiles(tilesets: dict[int, Raw]) -> dict[int, Tile]:
    """The tiles of which a tileset says anything, such as their properties, by global id."""
    gids = (first + number for first, tileset in tilesets.items() for number in tileset["tiles"])
    return {gid: tile for gid in gids if (tile := find_tile(tilesets, gid))}


def read_tile_layers(header: Raw, layers: list[Raw]) -> tuple[Cell, Cell, list[np.ndarray]]:
    """The map's top left tile, its size, and for each layer an array of global ids that size."""
    if header.get("infinite"):
        return _join_chunks(layers)
    width, height = header["width"], header["height"]
    _check_total(width * height * len(layers))
    for layer in layers:
        across, down = layer.get("width", width), layer.get("height", height)
        if (across, down) != (width, height):
            raise ValueError(
                f"layer {layer.get('name', '')!r} is {across} × {down} tiles, "
                f"but the map's header says {width} × {height}"
            )
    return (0, 0), (width, height), [_decode(layer, layer, width, height) for layer in layers]


def _join_chunks(layers: list[Raw]) -> tuple[Cell, Cell, list[np.ndarray]]:
    """Lay an infinite map's chunks out in the smallest rectangle that holds all their tiles."""
    chunks = [(n, chunk) for n, layer in enumerate(layers) for chunk in layer.get("chunks", [])]
    _check_total(sum(abs(chunk["width"] * chunk["height"]) for _, chunk in chunks))
    for start, side in ("x", "width"), ("y", "height"):
        first_end = min((chunk[start] + chunk[side] for _, chunk in chunks), default=0)
        if any(chunk[start] - first_end > MAX_SIDE for _, chunk in chunks):
            raise ValueError(
                f"its tiles lie more than {MAX_SIDE} cells apart, and the limit is "
                f"{MAX_SIDE} × {MAX_SIDE}; erase the stray ones"
            )

    pieces = []
    for n, chunk in chunks:
        ids = _decode(chunk, layers[n], chunk["width"], chunk["height"])
        if ids.any():
            xs, ys = np.flatnonzero(ids.any(axis=0)), np.flatnonzero(ids.any(axis=1))
            trimmed = ids[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1]
            pieces.append((n, chunk["x"] + int(xs[0]), chunk["y"] + int(ys[0]), trimmed))
    if not pieces:
        raise ValueError("the map is infinite and has no tiles, so it has no size; paint some")
    left, top = min(x for _, x, _, _ in pieces), min(y for _, _, y, _ in pieces)
    width = max(x + ids.shape[1] for _, x, _, ids in pieces) - left
    height = max(y + ids.shape[0] for _, _, y, ids in pieces) - top
    check_size(width, height)
    _check_total(width * height * len(layers))
    gids = [np.zeros((height, width), np.uint32) for _ in layers]
    for n, x, y, ids in pieces:
        gids[n][y - top :, x - left :][: ids.shape[0], : ids.shape[1]] = ids
    return (left, top), (width, height), gids


def _decode(block: Raw, layer: Raw, width: int, height: int) -> np.ndarray:
    """The ids in a layer, or in one chunk of it. No more is unpacked than its size calls for."""
    data, count = block.get("data", ""), width * height
    with naming(f"layer {layer.get('name', '')!r}"):
        check_size(width, height)
        try:
            if isinstance(data, list):
                ids = np.array(data, np.int64)
            elif layer.get("encoding") == "base64":
                packed = base64.b64decode(data)
                if layer.get("compression") == "zstd":
                    packed = zstd.ZstdDecompressor().decompress(packed, 4 * count + 4)
                elif layer.get("compression"):
                    zlib_or_gzip = zlib.decompressobj(32 + zlib.MAX_WBITS)
                    packed = zlib_or_gzip.decompress(packed, 4 * count + 4)
                ids = np.frombuffer(packed, "<u4")
            else:
                ids = np.fromstring(data.strip(), float if "." in data else np.int64, sep=",")
        except (ValueError, zlib.error, zstd.ZstdError):
            raise ValueError("the tile data is damaged; save the map again from Tiled") from None
        if ids.size != count:
            raise ValueError(
                f"the header says {width} × {height} = {count} tiles, "
                f"but the data holds {ids.size if ids.size < count else 'more'}"
            )
    return ids.astype(np.uint32, copy=False).reshape(height, width)


def _check_total(tiles: int) -> None:
    if tiles > MAX_TILES:
        raise ValueError(
            f"the layers hold {tiles:,} tiles in all, over the limit of {MAX_TILES:,}; "
            "merge some layers or make the map smaller"
        )
