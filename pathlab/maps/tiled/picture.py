"""A Tiled map's own picture, put together from its tile images."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from pathlab.maps.tiled.document import Document, MapLayer
from pathlab.maps.tiled.images import TileImages
from pathlab.maps.tiled.objects import SQUARE
from pathlab.maps.tiled.tiles import find_tile
from pathlab.maps.tilemap import MapObject, TileMap

_MAX_STAMPS = 40_000  # more overhanging tiles than this are tiny, and get squeezed into their cells


def picture(
    document: Document, images: TileImages, max_side: int, objects: Sequence[MapObject]
) -> np.ndarray | None:
    native = np.multiply(document.size, document.tile_size)
    size = _whole_pixels(native * min(1, max_side / native.max()))
    # Draw with a whole number of pixels to a cell, skipping cells when there are more than pixels.
    cells = np.minimum(document.size, size)
    cell = np.ceil(size / cells).astype(int)
    scale = cells * cell / native
    canvas, drawn = Image.new("RGBA", tuple(cells * cell), document.background), False
    for layer in document.layers:
        if not layer.tint[3]:
            continue
        sheet = Image.new("RGBA", canvas.size)
        if layer.gids is not None and not _draw_tiles(sheet, document, layer, images, cell):
            return None  # half of the art would mislead: the walls may be the missing half
        if image := images.whole(layer.raw):
            box = SQUARE * image.size + layer.offset
            _stretch(sheet, image, (box - document.origin) * scale)
        items = [item for item in objects if item._layer is layer and item._visible]
        if layer.raw.get("draworder") != "index":
            items.sort(key=lambda item: item._raw["y"])
        for item in items:
            if item._tile and (image := images.cut(item._tile)):
                _stretch(sheet, image, (item._outline - document.origin) * scale)
        if sheet.getbbox():
            canvas.alpha_composite(_tinted(sheet, layer))
            drawn = True
    return np.array(canvas.resize(size, Image.Resampling.BOX)) if drawn else None


def painted_cells(level: TileMap) -> np.ndarray:
    """Whether each cell shows anything but the background."""
    bare = replace(level._document, background=(0, 0, 0, 0))
    art = picture(bare, level._images, max(bare.size), level.objects)
    alpha = Image.new("L", (1, 1)) if art is None else Image.fromarray(art[..., 3])
    return np.array(alpha.resize(bare.size, Image.Resampling.BOX)) > 0


def object_picture(level: TileMap, item: MapObject) -> np.ndarray | None:
    """A tile object alone, as it is on the map, in the upright box around its outline."""
    if not (item._tile and (image := level._images.cut(item._tile)) and image.getbbox()):
        return None
    corners = item._outline - item._outline.min(axis=0)
    corners *= min(1, 2 * max(image.size) / max(1, corners.max()))  # more would add no detail
    sheet = Image.new("RGBA", _whole_pixels(corners.max(axis=0)))
    _stretch(sheet, image, corners)
    return np.array(_tinted(sheet, item._layer))


def _whole_pixels(size: np.ndarray) -> tuple[int, int]:
    return tuple(size.round().clip(1).astype(int))


def _tinted(sheet: Image.Image, layer: MapLayer) -> Image.Image:
    levels = np.outer(layer.tint.clip(0, 1), np.arange(256)).round().astype(int)
    return sheet.point(levels.ravel().tolist())


def _draw_tiles(
    sheet: Image.Image, document: Document, layer: MapLayer, images: TileImages, cell: np.ndarray
) -> bool:
    """Draw a tile layer, `cell` pixels to a cell. False if an image is missing."""
    assert layer.gids is not None
    (columns, rows), (width, height) = sheet.size // cell, document.size
    scale = np.divide(sheet.size, np.multiply(document.size, document.tile_size))
    ys, xs = np.arange(rows) * height // rows, np.arange(columns) * width // columns
    sample = layer.gids[np.ix_(ys, xs)]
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
        image = image.resize(_whole_pixels(scale * size), Image.Resampling.BOX)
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
