"""`PointAndClick`: a tilemap as a small game, with a sprite that walks and chests to collect."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

import numpy as np

from pathlab.learner.plans import Answer, PlanFunction, ask
from pathlab.learner.values import short
from pathlab.maps.sprite import Sprite
from pathlab.maps.tilemap import MapObject, TileMap
from pathlab.render.canvas import Layout
from pathlab.render.frame import Frame
from pathlab.render.ground import Ground, oversampled
from pathlab.render.scene import Actor, Line, Scene
from pathlab.search.clicks import in_reach, plan_walk
from pathlab.widgets.controls import button, row, switch
from pathlab.widgets.exhibit import Exhibit
from pathlab.widgets.walk import FRAMES_A_SECOND
from pathlab.words import count, number
from pathlab.worlds.geometry import Point
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

_WAYS = {(1, 0): "right", (-1, 0): "left", (0, 1): "down", (0, -1): "up"}
_WAYS |= {(x, y): f"{_WAYS[0, y]} and {_WAYS[x, 0]}" for x in (-1, 1) for y in (-1, 1)}


@dataclass(frozen=True)
class _Trip:
    """The game from one click to the next. `sprite` is as it was at step `first`."""

    sprite: Sprite
    first: int
    last: int
    chests: frozenset[Cell]  # not yet collected when the trip began
    clicked: Cell | None = None
    prize: Cell | None = None  # if it ends beside the clicked chest, which way that lies

    def sprite_at(self, step: int) -> Sprite:
        if step < self.last:
            return self.sprite.advance(max(0, step - self.first) / FRAMES_A_SECOND)
        sprite = self.sprite.advance(math.inf)
        return replace(sprite, facing=self.prize) if self.prize and any(self.prize) else sprite

    def chests_at(self, step: int) -> frozenset[Cell]:
        return self.chests - {self.clicked} if self.prize and step >= self.last else self.chests


class PointAndClick(Exhibit):
    """Click on a tilemap, and Pip walks there at `speed` pixels a second.

    `plan(level, position, click)` is given two pixels, and returns a list of pixels to walk
    through, or None. Objects with `collect` in their class (or, with no class, in their name or
    their layer's) are chests: they are rock in `level` until Pip has walked up to them.

    >>> from pathlab import load_tiled
    >>> from pathlab.maps import DUNGEON
    >>> PointAndClick(load_tiled(DUNGEON, walls="Walls"))
    Point and click. To the chest at (22, 1): 21 moves, 3.4 s. Collected 0 of 4.
    """

    def __init__(
        self,
        tilemap: TileMap,
        plan: PlanFunction = plan_walk,
        *,
        speed: float = 100,
        collect: str = "chest",
    ):
        if not isinstance(tilemap, TileMap):
            raise TypeError(
                f"PointAndClick needs what load_tiled returns, not a {type(tilemap).__name__}; "
                "for a grid, use Playground"
            )
        if not callable(plan):
            raise TypeError(f"plan is {short(plan)}; pass a function's name, with no brackets")
        if not (isinstance(speed, int | float) and 0 < speed < math.inf):
            raise ValueError(f"speed is {speed!r}; give the pixels per second, above 0")
        if not (isinstance(collect, str) and collect):
            raise ValueError(f"collect is {collect!r}; give a class or a layer, such as 'coin'")
        self._map = tilemap = tilemap.with_start()
        grid, start = tilemap.grid, tilemap.grid.start
        if start is None:
            raise ValueError("no tile of this map is open; check the layers named as ground, walls")
        if grid.blocks(start, None):
            raise ValueError(f"the start {start} is in a wall; move it with .replace(start=(x, y))")
        super().__init__()
        self._noun = collect
        self._home = Sprite(tilemap.to_world(start), speed=speed)
        chests = [item for item in _named(tilemap, collect) if item.cell != start]
        self._looks = {item.cell: tilemap.sprite(item) for item in chests}
        # A frame's preview needs these again and again, and an answer may be slow to get.
        self._level, self._ask = lru_cache(2)(self._make_level), lru_cache(1)(partial(ask, plan))

        ground = Ground(_trimmed(grid, self._looks), tilemap.without(chests))
        # Our chest would be a wrong key to a map's own coins.
        keyed = any(collect == "chest" or art is None for art in self._looks.values())
        keys = [("pip", "Pip"), *[("chest", collect)] * keyed, *ground.keys()]
        keys += [("preview", "route"), ("ring", "stops here"), ("cross", "no way in")]
        self._layout = Layout(ground, tuple(keys), room=(740, 384 if grid.height <= 16 else 450))
        self._diagonal, again = switch("Diagonals", grid.diagonal), button("Start again")
        self.children = [row(self._diagonal, again), self._board]
        self._when(self._diagonal, lambda: None)
        self._when(again, self._restart)
        board = self._board
        board.observe(self._follow, ["hover", "step"])
        board.rolling, board.playing, board.speed = True, True, FRAMES_A_SECOND
        board.input = "point"
        self._restart()
        self._show()

    def _restart(self) -> None:
        # The browser's clock may be ahead of ours, so it is left to run on to its last step.
        self._trip = _Trip(self._home, 0, 0, frozenset(self._looks))
        self._board.home = list(self._map.to_tile(self._home.position))

    def _follow(self, change: Any) -> None:
        """Redraw for a hover; in mid-walk, only once Pip has arrived."""
        last = self._trip.last
        if self._board.step >= last and (change.name == "hover" or change.old < last):
            self._respond(lambda: None, slow=False)

    def _make_level(self, chests: frozenset[Cell], diagonal: bool) -> TileMap:
        return self._map.replace(cells=dict.fromkeys(chests, math.inf), diagonal=diagonal)

    def _answer(self, step: int, cell: Cell) -> Answer:
        level = self._level(self._trip.chests_at(step), self._diagonal.value)
        return self._ask(level, self._trip.sprite_at(step).next_stop, cell)

    def _act(self, cells: list[Cell], step: int) -> None:
        self._ask.cache_clear()  # the plan may call a function that has been rewritten since
        cell, chests, answer = cells[0], self._trip.chests_at(step), self._answer(step, cells[0])
        if not answer.waypoints:
            self._error = answer.words
            return
        sprite = self._trip.sprite_at(step).follow(answer.waypoints)
        end = self._map.to_tile(answer.waypoints[-1])
        collects = self._collects(end, cell, chests)
        prize = (cell[0] - end[0], cell[1] - end[1]) if collects else None
        last = step + math.ceil(sprite.seconds_left * FRAMES_A_SECOND)
        self._trip = _Trip(sprite, step, last, chests, cell, prize)
        self._board.home = list(end)
        self._board.last_step = last

    def _collects(self, end: Cell, clicked: Cell, chests: frozenset[Cell]) -> bool:
        return clicked in chests and in_reach(self._map.grid, end, clicked)

    def _outcome(self) -> str:
        return f"Point and click. {self.caption}"

    def _frame(self, step: int) -> Frame:
        trip, hover = self._trip, self._board.hover
        sprite, chests = trip.sprite_at(step), trip.chests_at(step)
        cell = (hover[0], hover[1]) if hover else None
        if not (cell or trip.clicked):
            cell = next(iter(self._looks), None)  # so that there is a route to see at first
        here, trouble = self._map.to_tile(sprite.position), False
        if step < trip.last:
            cell, route = trip.clicked, list(sprite.waypoints)
            x, y = sprite.position
            words = f"Pip is at pixel ({x:.0f}, {y:.0f}), facing {_WAYS[sprite.facing]}."
        elif cell is None or cell == trip.clicked:
            cell, route, words = None, [], self._about_arrival(here)
        else:
            route, words, trouble = self._answer(step, cell)
            words = words or self._about_walk(sprite.follow(route), cell, chests)
        if self._looks and not trouble:
            words += f" Collected {len(self._looks) - len(chests)} of {len(self._looks)}."
        return Frame([self._scene(sprite, route, cell, chests)], words, trouble=trouble)

    def _about_arrival(self, here: Cell) -> str:
        clicked = self._trip.clicked
        if clicked is None:
            return "Point at a tile, and click to send Pip."
        if self._trip.prize:
            return f"Pip picks up the {self._noun} at {clicked}."
        return f"Pip is at {here}." if here == clicked else f"Pip is at {here}, short of {clicked}."

    def _about_walk(self, sprite: Sprite, cell: Cell, chests: frozenset[Cell]) -> str:
        tiles = [self._map.to_tile(point) for point in (sprite.position, *sprite.waypoints)]
        moves = sum(max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in pairwise(tiles))
        walk = f"{count(moves, 'move')}, {number(sprite.seconds_left, 1)} s"
        if self._collects(tiles[-1], cell, chests):
            return f"To the {self._noun} at {cell}: {walk}."
        return (
            f"To {cell}: {walk}." if tiles[-1] == cell else f"Only as far as {tiles[-1]}: {walk}."
        )

    def _scene(
        self, sprite: Sprite, route: list[Point], cell: Cell | None, chests: frozenset[Cell]
    ) -> Scene:
        (left, top), (across, down) = self._map.to_world((0, 0)), self._map.tile_size
        way = [((x - left) / across, (y - top) / down) for x, y in (sprite.position, *route)]
        end = self._map.to_tile(route[-1]) if route else None
        gets_there = end == cell or (end and cell and self._collects(end, cell, chests))
        signs: dict[str, list[Point]] = {
            "ring": way[-1:] if route else [],
            "cross": [cell] if cell and not gets_there else [],
        }
        actors = [Actor(self._look(at), at) for at in self._looks if at in chests]
        actors.append(Actor("pip", way[0], sprite.facing, 1.15))
        lines = [Line(way, "preview"), _pointer(way[0], sprite.facing, self._layout.cell)]
        return Scene(lines=lines, actors=actors, signs=signs)

    def _look(self, chest: Cell) -> Any:
        art, side = self._looks[chest], self._layout.cell
        return "chest" if art is None else oversampled(art, side)


def _named(tilemap: TileMap, word: str) -> list[MapObject]:
    """`chest` finds Chests, chest_2 and TreasureChest, but no chestnut."""
    pattern = re.compile(rf"{re.escape(word)}s?(?![a-z])", re.IGNORECASE)
    on_map = [item for item in tilemap.objects if item.cell in tilemap.grid]
    return [item for item in on_map if pattern.search(item.kind or f"{item.name} {item.layer}")]


def _trimmed(grid: Grid, chests: Iterable[Cell]) -> Grid:
    """Levels are often drawn in the corner of a big empty map, which would shrink them to dots."""
    used = np.isfinite(grid.costs)
    for x, y in chests:
        used[y, x] = True
    width, height = (np.flatnonzero(used.any(axis))[-1] + 3 for axis in (0, 1))
    return Grid.from_costs(grid.costs[:height, :width], start=grid.start)


def _pointer(at: Point, facing: Point, cell: float) -> Line:
    """A chevron ahead of Pip, whose eyes alone are too small to show which way it faces."""
    ahead = complex(*facing) / abs(complex(*facing)) * max(1, 20 / cell)
    tips = [complex(*at) + ahead * z for z in (0.6 + 0.16j, 0.76, 0.6 - 0.16j)]
    return Line([(z.real, z.imag) for z in tips])
