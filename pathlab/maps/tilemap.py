"""A loaded Tiled map: its grid, its objects, its art, and the way between pixels and cells."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from pathlab.maps.tiled.document import Document, MapLayer
    from pathlab.maps.tiled.tiles import Tile
    from pathlab.worlds.grid import Grid

_STARTS = {"start", "spawn", "player"}


@dataclass(frozen=True)
class MapObject:
    """Something on an object layer. `kind` is its class in Tiled; `cell` holds its center."""

    name: str
    kind: str
    layer: str
    cell: tuple[int, int]
    properties: dict[str, Any] = field(hash=False)
    _layer: MapLayer = field(repr=False, compare=False)
    _raw: dict[str, Any] = field(repr=False, compare=False)
    _tile: Tile | None = field(repr=False, compare=False)
    _outline: np.ndarray = field(repr=False, compare=False)  # its corners, in world pixels


@dataclass(frozen=True, eq=False, repr=False)
class TileMap:
    """What `load_tiled` returns. Pixels are those that Tiled shows, and your game uses.

    >>> from pathlab import load_tiled
    >>> from pathlab.maps import DUNGEON
    >>> dungeon = load_tiled(DUNGEON, walls="Walls")
    >>> dungeon.to_tile((50, 70)), dungeon.to_world((3, 4))
    ((3, 4), (56.0, 72.0))
    >>> dungeon.replace(start=(3, 4)).grid.start
    (3, 4)
    """

    grid: Grid
    objects: tuple[MapObject, ...]
    _document: Document
    _loaded: Grid | None = None  # the grid that the art shows, once `grid` has been replaced

    def __repr__(self) -> str:
        size = "{} × {} tiles of {} × {} pixels".format(*self._document.size, *self.tile_size)
        return f"<TileMap: {size}, objects: {len(self.objects)}>"

    @property
    def tile_size(self) -> tuple[int, int]:
        return self._document.tile_size

    def to_tile(self, pixel: Sequence[float]) -> tuple[int, int]:
        """The cell under a pixel; off the map if the pixel is."""
        (x, y), (left, top), (width, height) = pixel, self._document.origin, self.tile_size
        return int((float(x) - left) // width), int((float(y) - top) // height)

    def to_world(self, cell: Sequence[int]) -> tuple[float, float]:
        """The pixel at the center of a cell."""
        (x, y), (left, top), (width, height) = cell, self._document.origin, self.tile_size
        return left + (float(x) + 0.5) * width, top + (float(y) + 0.5) * height

    def replace(self, **changes: Any) -> TileMap:
        """The same art and objects over `grid.replace(**changes)`."""
        return dataclasses.replace(self, grid=self.grid.replace(**changes), _loaded=self.pictured)

    @property
    def pictured(self) -> Grid:
        """The grid as the file has it, which is the one that the art shows."""
        return self._loaded or self.grid

    def with_start(self) -> TileMap:
        """The same map, with a start if it had none and there is anywhere to stand.

        That is an object whose class or name is start, spawn or player, or else the tile nearest
        the middle of the largest open area.
        """
        free = np.isfinite(self.grid.costs)
        if self.grid.start or not free.any():
            return self
        for item in self.objects:
            named = {item.kind.lower(), item.name.lower()} & _STARTS
            if named and item.cell in self.grid and free[item.cell[::-1]]:
                return self.replace(start=item.cell)
        from scipy.ndimage import label

        areas, _ = label(free)
        cells = np.argwhere(areas == np.bincount(areas[free]).argmax())[:, ::-1]
        return self.replace(start=cells[np.hypot(*(cells - cells.mean(0)).T).argmin()])

    def without(self, items: Iterable[MapObject]) -> TileMap:
        """The same map with these objects gone, from its picture too."""
        gone = {id(item._raw) for item in items}  # two coins on one cell are equal
        objects = tuple(item for item in self.objects if id(item._raw) not in gone)
        return dataclasses.replace(self, objects=objects)

    def picture(self, max_side: int, *, objects: bool = True) -> np.ndarray | None:
        """The visible layers as RGBA bytes that cover exactly the grid, or None without images.

        The picture has its native size, unless its longer side would then pass `max_side`.
        """
        from pathlab.maps.tiled.picture import picture

        return picture(self._document, max_side, self.objects if objects else ())

    def sprite(self, item: MapObject) -> np.ndarray | None:
        """The RGBA tile of a tile object, or None if it has none."""
        from pathlab.maps.tiled.picture import TileImages

        image = item._tile and TileImages().cut(item._tile)
        return None if image is None else np.array(image)
