"""What a map holds, for the error that asks which of it can be walked on."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from pathlab.maps.tiled.cover import barred, covered, tile_ids
from pathlab.maps.tiled.document import Document
from pathlab.maps.tiled.tiles import described_tiles
from pathlab.maps.tilemap import MapObject
from pathlab.words import count

_LISTED = 8  # tile ids, or names of objects, for each layer


def contents(document: Document, objects: Sequence[MapObject], every_id: bool = False) -> str:
    tiles = described_tiles(document.tilesets).values()
    layers = list(dict.fromkeys("/".join(layer.names) for layer in document.layers))
    properties = sorted({name for tile in tiles for name in tile.raw.get("properties", {})})
    lines = [f"the map's layers are {layers} and its tile properties are {properties}"]
    for layer in document.layers:
        holds = "an image"
        if layer.gids is not None:
            holds = _about_tiles(tile_ids(document, layer), None if every_id else _LISTED)
        elif layer.raw["type"] == "objectgroup":
            holds = _about_objects(document, [item for item in objects if item._layer is layer])
        lines.append(f"  {'/'.join(layer.names)!r}: {holds}")
    lines.append('walls="Layer/name" takes only the objects of one name or class.')
    lines.append("solid=[1, 2] blocks tiles by id, and solid=[] alone lists every id.")
    for first, tileset in document.tilesets.items():
        lines.append(f"  In tileset {tileset['name']!r}, add {first} to the ID that Tiled shows.")
    if any(tile.raw.get("objectgroup") or tile.raw.get("layers") for tile in tiles):
        lines.append("The shapes from Tiled's tile collision editor are not used.")
    return "\n".join(lines)


def _about_tiles(ids: np.ndarray, most: int | None) -> str:
    """The commonest ids first, each with a cell at which to look it up."""
    gids, firsts, times = np.unique(ids, return_index=True, return_counts=True)
    ys, xs = np.divmod(firsts, ids.shape[1])
    entries = [f"id {gids[n]} at ({xs[n]}, {ys[n]})" for n in np.argsort(-times) if gids[n]]
    return f"tiles, would block {count(int(times[gids > 0].sum()), 'cell')}{_listed(entries, most)}"


def _about_objects(document: Document, items: list[MapObject]) -> str:
    walls = [item for item in items if not item._marks_start]
    blocks = count(int(covered(document, walls).sum()), "cell")
    blocks += " and bar moves between others" if barred(document, walls) else ""
    labels = Counter(item.kind or item.name for item in items if item.kind or item.name)
    entries = [f"{label!r} × {times}" for label, times in labels.most_common()]
    return f"{count(len(items), 'object')}, would block {blocks}{_listed(entries, _LISTED)}"


def _listed(entries: list[str], most: int | None) -> str:
    more = [f"and {len(entries) - most} more"] if most and len(entries) > most else []
    return "; " + ", ".join(entries[:most] + more) if entries else ""
