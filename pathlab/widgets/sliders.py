"""`Sliders`: a picture that follows a function's arguments."""

import inspect
import math
from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain
from numbers import Integral, Real
from typing import Any, NamedTuple

import ipywidgets as w
import numpy as np

from pathlab.learner.observer import guarded
from pathlab.render.canvas import Layout
from pathlab.render.chart import Chart
from pathlab.render.frame import Frame
from pathlab.render.ground import Ground, kinds_of
from pathlab.render.plot import map_keys, named_routes, notes, route_lines
from pathlab.render.scene import Scene, ends
from pathlab.search.find import Step
from pathlab.widgets.controls import SNUG
from pathlab.widgets.exhibit import Exhibit
from pathlab.widgets.progress import progress
from pathlab.words import count, number
from pathlab.worlds.grid import Grid
from pathlab.worlds.routes import about_route, price
from pathlab.worlds.rules import Cell

_MOST_CHARTED = 40  # settings


class _Answer(NamedTuple):
    grid: Grid
    routes: dict[str, list[Cell]]
    last: Step | None = None  # of a search that was handed over step by step
    expanded: int = 0
    error: str = ""
    failed: bool = False  # a search was made, and found no route


class Sliders(Exhibit):
    """One slider for each `name=(lowest, highest, step)`, and a picture of what `function` returns.

    It may return a grid, a route, a Result, a dict of routes by name, or a grid and one of those.
    If it returns `search_steps(...)`, the search is drawn too, with a chart of work against cost.
    A slider starts at its argument's default value, if there is one.

    >>> grid = Grid.from_text("S~G")
    >>> def priced(mud=3):
    ...     return grid.replace(cells={(1, 0): mud}), [(0, 0), (1, 0), (2, 0)]
    >>> Sliders(grid, priced, mud=(1, 5, 0.5))
    mud = 3. Route: 2 moves, cost 4.
    """

    def __init__(self, grid: Any, function: Callable[..., Any], /, **ranges: tuple[float, ...]):
        self._ground, self._function = Ground.of(grid), function
        self._sliders = _sliders(function, ranges)
        super().__init__()
        self.children = [self._board, *self._sliders.values()]
        self._update()
        for slider in self._sliders.values():
            self._when(slider, self._update)
        self._show()

    def _ask(self, values: dict[str, float]) -> _Answer:
        def call() -> _Answer:
            return _read(self._ground.grid, self._function(**values))

        run = guarded(call, self._ground.grid.size)
        return run.value or _Answer(self._ground.grid, {}, error=run.failure.message)  # type: ignore[union-attr]

    def _update(self) -> None:
        self._values = {name: round(slider.value, 10) for name, slider in self._sliders.items()}
        self._answer = answer = self._ask(self._values)
        ground = self._ground
        if answer.grid.costs.shape != ground.grid.costs.shape:
            ground = Ground(answer.grid)
        elif answer.grid != ground.grid:
            like = ground.grid if _only_repriced(ground.grid, answer.grid) else None
            ground = Ground(answer.grid, ground.tilemap, looks_like=like)
        keys = [*map_keys(ground), *route_lines(answer.routes)[1]]
        if answer.last:
            keys += [("reached", "reached"), ("waiting", "waiting")]
        chart = self._chart if answer.last else None
        self._layout = Layout(ground, tuple(keys), room=(470 if chart else 640, 400), chart=chart)

    @cached_property
    def _chart(self) -> Chart | None:
        """Work against cost at each setting of a lone slider."""
        (name, slider), *others = self._sliders.items()
        if others:
            return None
        notches = int((slider.max - slider.min) / slider.step + 1e-9)
        most = min(_MOST_CHARTED, max(4, 40_000 // self._ground.grid.size))  # each is a search
        chosen = sorted({round(notches * i / most) for i in range(most + 1)})
        settings = [round(slider.min + notch * slider.step, 10) for notch in chosen]
        spots = {}
        with progress("Trying setting") as report:
            for done, value in enumerate(settings, 1):
                report(done)
                spots[value] = _spot(self._ask({name: value}))
        found = {f"{name} {number(value)}": spot for value, spot in spots.items() if spot}
        if not found:
            return None
        names = list(found)
        return Chart("cells expanded", "route cost", list(found.values()), (names[0], names[-1]))

    def _outcome(self) -> str:
        return self.caption

    def _frame(self, step: int) -> Frame:
        grid, routes, last, expanded, error, failed = self._answer
        words = [", ".join(f"{name} = {number(value)}" for name, value in self._values.items())]
        for name, cells in routes.items():
            about = about_route(grid, cells) if cells else "no route"
            words.append(f"{'Route' if name == 'route' else name}: {about}")
        if failed:
            words.append("No route")
        moment = None
        if last:
            moment = notes(grid, last.cost_so_far, {}, last.frontier)
            words.append(f"{count(expanded, 'cell')} expanded")
        scene = Scene(moment, lines=route_lines(routes)[0], actors=ends(grid))
        caption = f"{'. '.join(words)}. {error}".strip()
        spot = _spot(self._answer) if self._layout.chart else None
        return Frame([scene], caption, trouble=bool(error), spot=spot)


def _sliders(function: Any, ranges: dict[str, Any]) -> dict[str, Any]:
    if not callable(function) or not ranges:
        raise TypeError("Sliders needs a grid, a function and a range: price=(1, 5, 0.5), say")
    signature = inspect.signature(function)
    try:
        arguments = signature.bind(**ranges).arguments
    except TypeError:
        raise TypeError(
            f"the function takes ({', '.join(signature.parameters)}), but the sliders are "
            f"({', '.join(ranges)}); give them the same names"
        ) from None
    sliders = {}
    for name, span in ranges.items():
        fits = isinstance(span, tuple | list) and len(span) == 3
        fits = fits and all(isinstance(n, Real) and math.isfinite(n) for n in span)
        if not (fits and span[0] < span[1] and span[2] > 0):
            raise ValueError(f"{name} needs (lowest, highest, step), such as (1, 5, 0.5)")
        default = signature.parameters[name].default if name in arguments else None
        value = default if isinstance(default, Real) else span[0]
        whole = all(isinstance(n, Integral) for n in (*span, value))
        kind = w.IntSlider if whole else w.FloatSlider
        look = {"description": name, "style": SNUG, "layout": {"width": "min(460px, 95%)"}}
        sliders[name] = kind(value, min=span[0], max=span[1], step=span[2], **look)
    return sliders


def _read(grid: Grid, value: Any) -> _Answer:
    if isinstance(value, Grid):
        return _Answer(value, {})
    if isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], Grid):
        grid, value = value
    if isinstance(value, Iterator):
        first = next(value, None)
        if isinstance(first, Step):
            (last,) = deque(chain([first], value), maxlen=1)
            result = last.result
            routes = named_routes(grid, result)
            return _Answer(grid, routes, last, result.expanded, failed=not routes)
        value = first and [first, *value]  # cells, as from reversed(path)
    routes = named_routes(grid, value)
    return _Answer(grid, routes, failed=not routes)


def _spot(answer: _Answer) -> tuple[float, float] | None:
    route = answer.routes.get("route")
    return (answer.expanded, price(answer.grid, route)) if route and answer.last else None


def _only_repriced(old: Grid, new: Grid) -> bool:
    """Whether each terrain is where it was, and still has one price."""
    kinds = kinds_of(old.costs)
    same_rock = np.array_equal(np.isinf(old.costs), np.isinf(new.costs))
    return same_rock and all(len(np.unique(new.costs[kinds == k])) == 1 for k in np.unique(kinds))
