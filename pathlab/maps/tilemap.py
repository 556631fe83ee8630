"""A loaded Tiled map: its grid, its objects, its art, and the way between pixels and cells."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from pathlab.maps.scene import Scene, Shape
    from pathlab.worlds.grid import Grid


@dataclass(frozen=True)
class MapObject:
    """Something on an object layer. `kind` is its class in Tiled; `cell` holds its centre."""

    name: str
    kind: str
    layer: str
    cell: tuple[int, int]
    properties: dict[str, Any] = field(hash=False)
    _shape: Shape = field(repr=False, compare=False)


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
    _scene: Scene

    def __repr__(self) -> str:
        size = "{} × {} tiles of {} × {} pixels".format(*self._scene.size, *self.tile_size)
        return f"<TileMap: {size}, objects: {len(self.objects)}>"

    @property
    def tile_size(self) -> tuple[int, int]:
        return self._scene.tile_size

    def to_tile(self, pixel: Sequence[float]) -> tuple[int, int]:
        """The cell under a pixel; off the map if the pixel is."""
        (x, y), (left, top), (width, height) = pixel, self._scene.origin, self.tile_size
        return int((float(x) - left) // width), int((float(y) - top) // height)

    def to_world(self, cell: Sequence[int]) -> tuple[float, float]:
        """The pixel at the centre of a cell."""
        (x, y), (left, top), (width, height) = cell, self._scene.origin, self.tile_size
        return left + (float(x) + 0.5) * width, top + (float(y) + 0.5) * height

    def replace(self, **changes: Any) -> TileMap:
        """The same art and objects over `grid.replace(**changes)`."""
        return dataclasses.replace(self, grid=self.grid.replace(**changes))

    def picture(self, max_side: int, *, objects: bool = True) -> np.ndarray | None:
        """The visible layers as RGBA bytes that cover exactly the grid, or None without images.

        The picture has its native size, unless its longer side would then pass `max_side`.
        """
        from pathlab.maps.art import picture

        return picture(self._scene, max_side, objects)

    def sprite(self, item: MapObject) -> np.ndarray | None:
        """The RGBA tile of a tile object, or None if it has none."""
        from pathlab.maps.art import TileImages

        image = TileImages().tile(item._shape.placed)
        return None if image is None else np.array(image)
