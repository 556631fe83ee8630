"""`plot_spacetime`: a level as a stack of floors, one for each tick."""

from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Affine2D

from pathlab.render import palette
from pathlab.render.layout import add_legend
from pathlab.render.level import BEAM
from pathlab.render.pen import Pen, PenArtist, Point, Shape
from pathlab.render.picture import QuietAxes, new_picture
from pathlab.render.scene import Actor, Line, Scene, draw_line
from pathlab.render.shapes import box, join, polygon
from pathlab.stealth.level import Level
from pathlab.stealth.planner import as_walk
from pathlab.words import count

_DEPTH, _LEAN, _GAP = 0.27, 0.62, 0.16  # of a row on the page, and between floors, in cells
_MOST_FLOORS = 40
_LEFT, _RIGHT = 90, 130  # pixels
_KEYS = (("pip", "Pip"), ("flag", "flag"), ("guard", "guard"), ("cone", "in view"))


def plot_spacetime(level: Level, path: Any) -> Axes:
    """Draw a plan climbing through time. `path` has a cell, or an (x, y, tick), for each tick."""
    if not isinstance(level, Level):
        raise ValueError(f"plot_spacetime needs a Level first, not a {type(level).__name__}")
    cells, grid = as_walk(level, path), level.grid
    if len(cells) > _MOST_FLOORS:
        raise ValueError(f"{len(cells)} floors are too many to draw; pass path[:{_MOST_FLOORS}]")
    pitch = grid.height * _DEPTH + _GAP
    across, up = grid.width + grid.height * _LEAN, len(cells) * pitch + 0.5
    cell = min(54, 620 / across, max(560, 45 * len(cells)) / up)

    def floor(tick: int) -> Affine2D:
        """From the cells of one floor to the page, on which y runs down from 0."""
        place = Affine2D().translate(0.5, 0.5 - grid.height)
        lean = Affine2D.from_values(1, 0, -_LEAN, _DEPTH, 0, up - _GAP - tick * pitch)
        return Affine2D((place + lean).get_matrix())

    def spot(at: Point, tick: int) -> Point:
        x, y = floor(tick).transform(at)
        return x, y

    def standing(look: str, at: Point, tick: int, facing: Point = (0, 0)) -> Actor:
        x, y = spot(at, tick)
        return Actor(look, (x, y - 0.22), facing, 0.66)

    def paint(pen: Pen) -> None:
        actors = []
        for tick, here in enumerate(cells):
            for shape in _floor(level, tick):
                pen.draw(shape._replace(path=shape.path.transformed(floor(tick))))
            actors += [standing("guard", g.cell, tick, g.facing) for g in level.guards_at(tick)]
            if grid.goal:
                aside = 0.45 * (here == grid.goal)
                actors.append(standing("flag", (grid.goal[0] + aside, grid.goal[1]), tick))
            waits = tick and here == cells[tick - 1]
            mood = "worried " if here in level.seen(tick) else "waiting " if waits else ""
            actors.append(standing(f"{mood}pip", here, tick))
        draw_line(pen, Line([spot(here, tick) for tick, here in enumerate(cells)]))
        Scene(actors=actors).draw(pen)

    waits = sum(a == b for a, b in pairwise(cells))
    words = f"{count(len(cells), 'floor')} in a stack, one for each tick. "
    words += f"Pip climbs from {cells[0]} to {cells[-1]}, with {count(waits, 'wait')}."
    width, height = round(across * cell) + _LEFT + _RIGHT, max(140, round(up * cell))
    figure = new_picture(words, (width, height))
    place = (_LEFT / width, 0, across * cell / width, up * cell / height)
    ax = figure.add_axes(place, axes_class=QuietAxes, frame_on=False)
    ax.set(xlim=(0, across), ylim=(up, 0), xticks=[])
    ticks = range(len(cells))
    middles = [spot((0, (grid.height - 1) / 2), tick)[1] for tick in ticks]
    ax.set_yticks(middles, [f"tick {tick}" for tick in ticks])
    ax.tick_params(length=0, labelsize=9, labelcolor=palette.INK)
    ax.set_ylabel("time  →", size=11, weight="bold", color=palette.INK, labelpad=10)
    ax.grid(False)
    add_legend(ax, (*_KEYS, ("route", "Pip's plan")))
    ax.add_artist(PenArtist(paint, ax.transData))
    return ax


def _floor(level: Level, tick: int) -> list[Shape]:
    """One floor, seen from straight above."""
    rock = np.isinf(level.grid.costs)
    shapes = [
        Shape(join(*(box(x, y, 1, 1, 1e-3) for y, x in np.argwhere(where))), fill, edge, 0.015)
        for where, (fill, edge) in (
            (rock, (palette.FOG, palette.FOG_LIGHT)),
            (~rock, (palette.TERRAIN["grass"][1], palette.LEAF)),
        )
        if where.any()
    ]
    cones = [polygon(*guard.cone) for guard in level.guards_at(tick)]
    return shapes + [Shape(cone, BEAM, palette.CONE_EDGE, 0.02) for cone in cones]
