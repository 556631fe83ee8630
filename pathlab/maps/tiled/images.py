"""The image files of one map: each is found and decoded once, and one that is not says why."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image

from pathlab.maps.tiled.formats import Raw, find
from pathlab.maps.tiled.tiles import Tile

MAX_PIXELS = 8192**2  # in all of a map's images together: a tiny file can hold any number
_MOST_WARNINGS = 3  # a missing folder may have held hundreds of images
_FLIPS = {  # in the order in which Tiled applies them
    0x20000000: Image.Transpose.TRANSPOSE,
    0x80000000: Image.Transpose.FLIP_LEFT_RIGHT,
    0x40000000: Image.Transpose.FLIP_TOP_BOTTOM,
}


class TileImages:
    def __init__(self, map_file: Path) -> None:
        self._map_file = map_file
        self._decoded: dict[Path, Image.Image] = {}
        self._warned: set[str] = set()

    def whole(self, layer: Raw) -> Image.Image | None:
        image = self._open(layer)
        return image and _rgba(image, layer)

    def cut(self, tile: Tile) -> Image.Image | None:
        tileset, own_image = tile.tileset, "image" in tile.raw
        sheet = self._open(tile.raw if own_image else tileset)
        if not own_image and any("image" in other for other in tileset["tiles"].values()):
            return self._stale(tile)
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
        if not (0 < width <= sheet.width - x and 0 < height <= sheet.height - y):
            return self._stale(tile)
        image = _rgba(sheet.crop((x, y, x + width, y + height)), tileset)
        for bit, flip in _FLIPS.items():
            image = image.transpose(flip) if tile.gid & bit else image
        return image

    def _stale(self, tile: Tile) -> Image.Image:
        """A tile that its tileset no longer has leaves a gap, and the rest of the art stays."""
        self._warn(f"tile {tile.raw['id']} is not in tileset {tile.tileset['name']!r}; erase it")
        return Image.new("RGBA", (1, 1))

    def _open(self, owner: Raw) -> Image.Image | None:
        if not owner.get("image"):
            if owner.get("imagewidth"):
                self._warn("an image that is embedded in the file is not drawn")
            return None
        file = find(owner["image"], self._map_file.parent)
        if file not in self._decoded:
            try:
                self._decoded[file] = self._decode(file)
            except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
                self._warn(f"the image {file} is not drawn: {error}")
        return self._decoded.get(file)

    def _decode(self, file: Path) -> Image.Image:
        if not file.is_file():
            raise ValueError("there is no such file; put it there, or beside the map")
        # Pillow warns of big images, which our own lower limit refuses.
        with warnings.catch_warnings(action="ignore"), Image.open(file) as image:
            if sum(i.width * i.height for i in (image, *self._decoded.values())) > MAX_PIXELS:
                raise ValueError("a map's images may hold 8192 × 8192 pixels in all; shrink it")
            image.load()
        return image

    def _warn(self, problem: str) -> None:
        if problem not in self._warned and len(self._warned) < _MOST_WARNINGS:
            self._warned.add(problem)
            # In the map's name, since the line of ours that found it would tell a learner nothing.
            warnings.warn_explicit(problem, UserWarning, self._map_file.name, 0)


def _rgba(image: Image.Image, owner: Raw) -> Image.Image:
    image = image if image.mode == "RGBA" else image.convert("RGBA")
    if not (clear := owner.get("transparentcolor")):
        return image
    pixels = np.array(image)
    pixels[(pixels[..., :3] == clear[:3]).all(axis=2)] = 0
    return Image.fromarray(pixels)
