"""`plot`: one still picture of a grid, and of what a search made of it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pathlab.render.ground import Ground, about_grid
from pathlab.render.layout import Key, Layout, add_legend, map_keys, set_up_axes
from pathlab.render.pen import PenArtist
from pathlab.render.picture import QuietAxes, new_picture
from pathlab.render.scene import Line, Scene, ends
from pathlab.render.search_marks import NUMBERS_FROM
from pathlab.search.moment import ROOT, UNKNOWN, Moment
from pathlab.words import count
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell, as_cell

ROUTE_STYLES = ("route", "rival", "third")


def plot(
    grid: Any,
    path: Any = None,
    *,
    ax: Axes | None = None,
    numbers: Any = None,
    came_from: Mapping[Cell, Cell | None] | None = None,
) -> Axes:
    """Draw a Grid or a TileMap, and return the Axes.

    `path` is a list of cells, or a dict of up to three of them by name. `numbers` writes a number
    in each cell, from a dict by cell or a `[y, x]` array. `came_from` draws arrows to parents.

    >>> from matplotlib.figure import Figure
    >>> ax = plot(Grid.from_text("S~G"), [(0, 0), (1, 0), (2, 0)], ax=Figure().subplots())
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['Pip', 'flag', 'grass 1', 'mud 3', 'route']
    """
    ground = Ground.of(grid)
    routes = named_routes(ground.grid, path)
    lines, route_keys = route_lines(routes)
    has_notes = numbers is not None or came_from is not None
    moment = as_moment(ground.grid, numbers, came_from or {}) if has_notes else None
    scene = Scene(moment, lines=lines, actors=ends(ground.grid))
    keys = (*map_keys(ground), *([("arrow", "came from")] if came_from else []), *route_keys)
    layout = Layout(ground, keys, room=(640, 400))
    if numbers is not None and layout.cell < NUMBERS_FROM:
        layout = replace(layout, keys=(*keys, ("reached", "paler is lower")))
    if ax is None:
        words = about_routes(ground.grid, routes)
        words += f" Reached: {count(int(moment.reached.sum()), 'cell')}." if moment else ""
        (ax,) = layout.lay_out(new_picture(words), QuietAxes)
    else:
        set_up_axes(ax, ground, ax.bbox.width * 100 / ax.figure.dpi / ground.grid.width)
        add_legend(ax, layout.keys)
    ax.add_artist(PenArtist(ground.draw, ax.transData, zorder=0))
    ax.add_artist(PenArtist(scene.draw, ax.transData, zorder=0.5))
    return ax


def named_routes(grid: Grid, path: Any) -> dict[str, list[Cell]]:
    """A route, a Result, or a dict of them, as lists of cells by name; None is left out."""
    named = path if isinstance(path, Mapping) else {"route": path}
    if len(named) > len(ROUTE_STYLES) or not all(isinstance(name, str) for name in named):
        raise ValueError("a path is a list of cells, or a dict of up to three such lists by name")
    routes = {name: getattr(route, "path", route) for name, route in named.items()}
    return {name: _cells(grid, route, name) for name, route in routes.items() if route is not None}


def about_routes(grid: Grid, routes: Mapping[str, Sequence[Cell]]) -> str:
    """A text alternative for a map with routes on it."""
    words = [f"Line for {name}: {count(len(cells), 'cell')}." for name, cells in routes.items()]
    return " ".join([about_grid(grid), *words])


def route_lines(routes: Mapping[str, Sequence[Cell]]) -> tuple[list[Line], list[Key]]:
    """Each route in a line style of its own, and the legend that names them."""
    keys = list(zip(ROUTE_STYLES, routes, strict=False))
    return [Line(routes[name], style) for style, name in keys], keys


def _cells(grid: Grid, values: Any, name: str) -> list[Cell]:
    if not hasattr(values, "__iter__"):
        raise TypeError(f"the {name} should be a list of (x, y) cells, but it is {values!r}")
    cells = [as_cell(value, f"each cell of the {name}") for value in values]
    for cell in cells:
        if cell not in grid:
            raise ValueError(f"{cell} in the {name} is off this {grid.width} × {grid.height} map")
    return cells


def as_moment(grid: Grid, numbers: Any, came_from: Mapping, frontier: Any = ()) -> Moment:
    """A search's own dicts, in the form that a scene draws."""
    values = np.full(grid.costs.shape, np.nan)
    parents = np.full(grid.size, UNKNOWN, dtype=np.int32)
    if isinstance(numbers, Mapping):
        for x, y in _cells(grid, numbers, "numbers"):
            values[y, x] = numbers[x, y]
    elif numbers is not None:
        if np.shape(numbers) != values.shape:
            raise ValueError(
                f"numbers should be a dict by cell, or {grid.height} rows of {grid.width}"
            )
        values[:] = numbers
    place = grid.numbered.number
    for cell in _cells(grid, came_from, "came_from"):
        parent = came_from[cell]
        link = ROOT if parent is None else place(*_cells(grid, [parent], "came_from"))
        parents[place(cell)] = link
    waiting = np.zeros(grid.size, bool)
    waiting[list(map(place, frontier))] = True
    reached = np.isfinite(values).ravel() | (parents != UNKNOWN)
    return Moment(grid, reached, waiting, values.ravel(), parents)
