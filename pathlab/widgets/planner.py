"""Finds the routes that a Playground shows, by whatever means is quick enough for a hover."""

import math
from functools import lru_cache
from typing import NamedTuple

from pathlab.render.words import about_route, count, illegal_move, price
from pathlab.search.field import DistanceField, distance_field, move_field
from pathlab.search.find import find_path
from pathlab.search.moment import Moment
from pathlab.search.observer import as_route, observe
from pathlab.widgets.tale import Algorithm, Tale, about_answer, require_start
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

BIG = 2500  # cells; past this, a search for every hover would be felt


class Plan(NamedTuple):
    route: list[Cell]  # empty when there is none to show
    words: str
    walkable: bool = False
    trouble: bool = False
    moment: Moment | None = None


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
        moment = tale.record.at(tale.last_step) if tale else None
        if not isinstance(algorithm, str):
            run = tale.record.run if tale else observe(algorithm, trip, start, goal)  # type: ignore[union-attr]
            route = as_route(run.value, trip) or []
            words = f"To {goal}: {about_answer(trip, run, goal)}"
            if route and route[0] != start:
                words += f" It begins at {route[0]}, but Pip is at {start}."
            walkable = route[:1] == [start] and not illegal_move(trip, route)
            return Plan(route, words, walkable, bool(run.failure), moment)
        if tale:
            path, cost, work = tale.route, tale.cost, f", {count(tale.last_step, 'cell')} expanded"
        elif trip.size > BIG and algorithm in ("bfs", "dijkstra", "astar"):
            path = self.field(trip.replace(goal=None), algorithm == "bfs").path(goal)
            cost, work = price(trip, path) if path else None, ", read from a distance field"
        else:
            result = find_path(trip, algorithm=algorithm)
            path, cost, work = result.path, result.cost, ""
        if not path:
            return Plan([], f"There is no route to {goal}.", moment=moment)
        return Plan(path, f"To {goal}: {about_route(trip, path, cost)}{work}.", True, moment=moment)


def _field(grid: Grid, by_moves: bool) -> DistanceField:
    return (move_field if by_moves else distance_field)(grid, require_start(grid))
