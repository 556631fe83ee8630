"""Finds the routes that a Playground shows, by whatever means is quick enough for a hover."""

import math
from collections.abc import Callable
from functools import lru_cache
from types import FrameType
from typing import Any, NamedTuple

from pathlab.learner.observer import Run, SearchFunction, as_route, observe
from pathlab.search.field import DistanceField, distance_field, move_field
from pathlab.search.find import Result, find_path
from pathlab.search.moment import Moment
from pathlab.widgets.progress import progress
from pathlab.widgets.tale import HUGE, Algorithm, Tale, about_answer, require_start
from pathlab.words import count
from pathlab.worlds.grid import Grid
from pathlab.worlds.routes import about_route, illegal_move, price
from pathlab.worlds.rules import Cell

BIG = 2500  # cells; past this, a search for every hover would be felt
_SLOW_SEARCH = 30_000  # expansions


class Plan(NamedTuple):
    route: list[Cell]  # empty when there is none to show
    words: str
    walkable: bool = False
    trouble: bool = False
    moment: Moment | None = None
    estimate: Callable[[Cell], float] | None = None  # as a Scene takes them
    leaps: bool = False


class Planner:
    """Remembers its last plan and its last distance field, which a walk needs in every frame."""

    def __init__(self) -> None:
        self.plan = lru_cache(maxsize=1)(self._plan)
        self.field = lru_cache(maxsize=1)(_field)

    def _plan(self, trip: Grid, algorithm: Algorithm, explain: bool) -> Plan:
        """The way from the trip's start to its goal; with `explain`, the finished search too."""
        start, goal = trip.start, trip.goal
        assert start and goal
        if math.isinf(trip.costs[start[::-1]]):
            return Plan([], "Pip is inside a rock; move the start.")
        if math.isinf(trip.costs[goal[::-1]]) and isinstance(algorithm, str):
            return Plan([], f"{goal} is rock.")
        tale = Tale(trip, algorithm) if explain else None
        shown = (tale.record.at(tale.last_step), tale.estimate, tale.leaps) if tale else ()
        if not isinstance(algorithm, str):
            run = tale.record.run if tale else _run(algorithm, trip)  # type: ignore[union-attr]
            route = as_route(run.value, trip) or []
            words = f"To {goal}: {about_answer(trip, run, goal)}"
            if route and route[0] != start:
                words += f" It begins at {route[0]}, but Pip is at {start}."
            walkable = route[:1] == [start] and not illegal_move(trip, route)
            return Plan(route, words, walkable, bool(run.failure), *shown)
        if tale:
            path, cost, work = tale.route, tale.cost, f", {count(tale.last_step, 'cell')} expanded"
        elif trip.size > BIG and algorithm in ("bfs", "dijkstra", "astar"):
            path = self.field(trip.replace(goal=None), algorithm == "bfs").path(goal)
            cost, work = price(trip, path) if path else None, ", read from a distance field"
        else:
            result = _search(trip, algorithm)
            path, cost, work = result.path, result.cost, ""
        if not path:
            return Plan([], f"There is no route to {goal}.", False, False, *shown)
        words = f"To {goal}: {about_route(trip, path, cost)}{work}."
        return Plan(path, words, True, False, *shown)


def _field(grid: Grid, by_moves: bool) -> DistanceField:
    with progress(f"Measuring the way to {grid.size:,} cells", at_once=grid.size > HUGE):
        return (move_field if by_moves else distance_field)(grid, require_start(grid))


def _search(trip: Grid, algorithm: str) -> Result:
    """Most searches are short even on a huge map, so only one that proves long is announced."""
    result = find_path(trip, algorithm=algorithm, max_expansions=_SLOW_SEARCH)
    if result.status != "gave_up":
        return result
    with progress("Searching", at_once=True):
        return find_path(trip, algorithm=algorithm)


class _Tally:
    """Listens to a learner's function only to count its questions."""

    def __init__(self, report: Callable[[int], None]) -> None:
        self._report, self._asked = report, 0

    def ask(self, cell: Cell, frame: FrameType) -> None:
        self._asked += 1
        self._report(self._asked)

    def line(self, frame: FrameType) -> None: ...
    def leave(self, frame: FrameType) -> None: ...


def _run(function: SearchFunction, trip: Grid) -> Run[Any]:
    with progress("Cells expanded:") as report:
        return observe(function, trip, trip.start, trip.goal, listener=_Tally(report))
