"""A picture that follows a function's arguments."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from pathlab.learner.observer import guarded
from pathlab.render.canvas import Layout
from pathlab.render.chart import Chart
from pathlab.render.frame import Frame
from pathlab.render.ground import Ground, kinds_of
from pathlab.render.plot import map_keys, named_routes, notes, route_lines
from pathlab.render.scene import Scene, ends
from pathlab.search.find import Step
from pathlab.timelines.progress import progress
from pathlab.words import count, number
from pathlab.worlds.grid import Grid
from pathlab.worlds.routes import about_route, price
from pathlab.worlds.rules import Cell

_MOST_CHARTED = 40  # settings
_PLACES = 10  # a slider's steps add up with noise beyond these


class _Returned(NamedTuple):
    grid: Grid
    routes: dict[str, list[Cell]]
    last: Step | None = None  # of a search that was handed over step by step
    expanded: int = 0
    error: str = ""
    failed: bool = False  # a search was made, and found no route


class Settings:
    """One picture, of what a function returns. `ranges` has (lowest, highest, step) by name."""

    last_step = 0

    def __init__(self, ground: Ground, function: Callable[..., Any], ranges: dict[str, Any]):
        self._ground, self._function, self._ranges = ground, function, ranges

    def _ask(self, values: dict[str, float]) -> _Returned:
        def call() -> _Returned:
            return _read(self._ground.grid, self._function(**values))

        run = guarded(call, self._ground.grid.size)
        return run.value or _Returned(self._ground.grid, {}, error=run.failure.message)  # type: ignore[union-attr]

    def set(self, values: dict[str, float]) -> None:
        self._values = {name: round(value, _PLACES) for name, value in values.items()}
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
        self.layout = Layout(ground, tuple(keys), room=(470 if chart else 640, 400), chart=chart)

    @cached_property
    def _chart(self) -> Chart | None:
        """Work against cost at each setting of a lone slider."""
        (name, (lowest, highest, step)), *others = self._ranges.items()
        if others:
            return None
        notches = int((highest - lowest) / step + 1e-9)
        most = min(_MOST_CHARTED, max(4, 40_000 // self._ground.grid.size))  # each is a search
        chosen = sorted({round(notches * i / most) for i in range(most + 1)})
        settings = [round(lowest + notch * step, _PLACES) for notch in chosen]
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

    @property
    def outcome(self) -> str:
        return self.frame(0).caption

    def frame(self, step: int) -> Frame:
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
        spot = _spot(self._answer) if self.layout.chart else None
        return Frame([scene], caption, trouble=bool(error), spot=spot)


def _read(grid: Grid, value: Any) -> _Returned:
    if isinstance(value, Grid):
        return _Returned(value, {})
    if isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], Grid):
        grid, value = value
    if isinstance(value, Iterator):
        first = next(value, None)
        if isinstance(first, Step):
            (last,) = deque(chain([first], value), maxlen=1)
            result = last.result
            routes = named_routes(grid, result)
            return _Returned(grid, routes, last, result.expanded, failed=not routes)
        value = first and [first, *value]  # cells, as from reversed(path)
    routes = named_routes(grid, value)
    return _Returned(grid, routes, failed=not routes)


def _spot(answer: _Returned) -> tuple[float, float] | None:
    route = answer.routes.get("route")
    return (answer.expanded, price(answer.grid, route)) if route and answer.last else None


def _only_repriced(old: Grid, new: Grid) -> bool:
    """Whether each terrain is where it was, and still has one price."""
    kinds = kinds_of(old.costs)
    same_rock = np.array_equal(np.isinf(old.costs), np.isinf(new.costs))
    return same_rock and all(len(np.unique(new.costs[kinds == k])) == 1 for k in np.unique(kinds))
