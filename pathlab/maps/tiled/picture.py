"""A Tiled map's own picture, put together from its tile images."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from pathlab.maps.tiled.document import Document, MapLayer
from pathlab.maps.tiled.objects import SQUARE
from pathlab.maps.tiled.tiles import Tile, find_tile
from pathlab.maps.tilemap import MapObject

_FLIPS = {  # in the order in which Tiled applies them
    0x20000000: Image.Transpose.TRANSPOSE,
    0x80000000: Image.Transpose.FLIP_LEFT_RIGHT,
    0x40000000: Image.Transpose.FLIP_TOP_BOTTOM,
}
_MAX_STAMPS = 40_000  # more overhanging tiles than this are tiny, and get squeezed into their cells


class TileImages:
    """Cuts tiles from image files, opening each file once."""

    def __init__(self) -> None:
        self.open = cache(_open)

    def cut(self, tile: Tile) -> Image.Image | None:
        tileset, own_image = tile.tileset, tile.raw.get("image")
        sheet = self.open(own_image or tileset.get("image"), tileset.get("transparentcolor"))
        if sheet is None:
            return None
        if own_image:
            x, y = tile.raw.get("x", 0), tile.raw.get("y", 0)
            width, height = tile.raw.get("width", sheet.width), tile.raw.get("height", sheet.height)
        else:
            (width, height), margin, gap = tileset["size"], tileset["margin"], tileset["spacing"]
            columns = (sheet.width - margin + gap) // max(1, width + gap)
            row, column = divmod(tile.raw["id"], max(1, columns))
            x, y = margin + column * (width + gap), margin + row * (height + gap)
        if not (0 < width <= sheet.width and 0 < height <= sheet.height):
            return None
        image = sheet.crop((x, y, x + width, y + height))
        for bit, flip in _FLIPS.items():
            image = image.transpose(flip) if tile.gid & bit else image
        return image


def picture(document: Document, max_side: int, objects: Sequence[MapObject]) -> np.ndarray | None:
    native = np.multiply(document.size, document.tile_size)
    size = (native * min(1, max_side / native.max())).round().clip(1).astype(int)
    # Draw with a whole number of pixels to a cell, skipping cells when there are more than pixels.
    cells = np.minimum(document.size, size)
    cell = -(-size // cells)
    scale = cells * cell / native
    canvas, images, drawn = Image.new("RGBA", tuple(cells * cell)), TileImages(), False
    for layer in document.layers:
        if not layer.tint[3]:
            continue
        sheet = Image.new("RGBA", canvas.size)
        if layer.gids is not None and not _draw_tiles(sheet, document, layer, images, cell):
            return None  # half of the art would mislead: the walls may be the missing half
        if image := images.open(layer.raw.get("image"), layer.raw.get("transparentcolor")):
            box = SQUARE * image.size + layer.offset
            _stretch(sheet, image, (box - document.origin) * scale)
        items = [item for item in objects if item._layer is layer and item._raw.get("visible", 1)]
        if layer.raw.get("draworder") != "index":
            items.sort(key=lambda item: item._raw["y"])
        for item in items:
            if item._tile and (image := images.cut(item._tile)):
                _stretch(sheet, image, (item._outline - document.origin) * scale)
        if sheet.getbbox():
            levels = np.outer(layer.tint.clip(0, 1), np.arange(256)).round().astype(int)
            canvas.alpha_composite(sheet.point(levels.ravel().tolist()))
            drawn = True
    return np.array(canvas.resize(tuple(size), Image.Resampling.BOX)) if drawn else None


def _draw_tiles(
    sheet: Image.Image, document: Document, layer: MapLayer, images: TileImages, cell: np.ndarray
) -> bool:
    """Draw a tile layer, `cell` pixels to a cell. False if an image is missing."""
    assert layer.gids is not None
    (columns, rows), (width, height) = sheet.size // cell, document.size
    scale = np.divide(sheet.size, np.multiply(document.size, document.tile_size))
    sample = layer.gids[
        np.ix_(np.arange(rows) * height // rows, np.arange(columns) * width // columns)
    ]
    gids, index = np.unique(sample, return_inverse=True)
    index = index.reshape(sample.shape)
    atlas = np.zeros((len(gids), cell[1], cell[0], 4), np.uint8)
    stamps, overhangs = {}, np.zeros(len(gids), bool)
    for i, gid in enumerate(gids.tolist()):
        tile = find_tile(document.tilesets, gid)
        if tile is None:
            continue
        if (image := images.cut(tile)) is None:
            return False
        size = document.tile_size if tile.tileset.get("tilerendersize") == "grid" else image.size
        nudge = tile.tileset["offset"]
        overhangs[i] = size != document.tile_size or nudge.any()
        image = image.resize(
            tuple((scale * size).round().clip(1).astype(int)), Image.Resampling.BOX
        )
        atlas[i] = image.resize(tuple(cell), Image.Resampling.BOX)
        stamps[i] = image, (scale * nudge + (0, cell[1] - image.height)).round().astype(int)

    # Tiles that fill their cells are laid all at once. The rest are stamped in Tiled's order,
    # and so are their neighbors when that is affordable, since those may cover them.
    stamped = overhangs[index]
    if stamped.any() and np.count_nonzero(sample) <= _MAX_STAMPS:
        stamped = np.isin(index, list(stamps))
    elif stamped.sum() > _MAX_STAMPS:
        stamped[:] = False
    laid = atlas[index]
    laid[stamped] = 0
    shift = (scale * (layer.offset - document.origin)).round().clip(-(2**30), 2**30).astype(int)
    pixels = laid.swapaxes(1, 2).reshape(sheet.height, sheet.width, 4)
    sheet.paste(Image.fromarray(pixels), tuple(shift))
    ys, xs = stamped.nonzero()
    across, down = (-1 if word in document.render_order else 1 for word in ("left", "up"))
    for k in np.lexsort((xs * across, ys * down)):
        image, corner = stamps[index[ys[k], xs[k]]]
        sheet.alpha_composite(image, tuple((cell * (xs[k], ys[k]) + corner + shift).tolist()))
    return True


def _stretch(sheet: Image.Image, image: Image.Image, corners: np.ndarray) -> None:
    """Draw an image so that its corners, clockwise from the top left, land on the given ones."""
    low = np.floor(corners.min(axis=0)).clip(0, sheet.size).astype(int)
    high = np.ceil(corners.max(axis=0)).clip(0, sheet.size).astype(int)
    sides = corners[[1, 3]] - corners[0]
    if (low >= high).any() or not np.linalg.det(sides):
        return
    shrunk = np.minimum(image.size, [math.ceil(math.hypot(*side)) for side in sides])
    image = image.resize(tuple(shrunk), Image.Resampling.BOX)
    back = np.linalg.inv(sides.T / image.size)
    matrix = np.column_stack([back, back @ (low - corners[0])]).ravel().tolist()
    part = image.transform(tuple(high - low), Image.Transform.AFFINE, matrix)
    sheet.alpha_composite(part, tuple(low.tolist()))


def _open(file: Path | None, transparent: Any) -> Image.Image | None:
    try:
        if not file or not file.is_file():
            return None
        with Image.open(file) as image:
            pixels = np.array(image.convert("RGBA"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    if transparent:
        pixels[(pixels[..., :3] == transparent[:3]).all(axis=2)] = 0
    return Image.fromarray(pixels)
