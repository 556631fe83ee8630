"""Checks a question about a world, and puts it in the form that the loop takes.

A world is any object with `moves(state)`, which gives `(state, price)` pairs. It may also have:

| attribute | meaning |
|---|---|
| `estimate(state, goal)` | a guess at the cost left that is never too high |
| `start`, `goal` | the ends to use when the caller names none |
| `size` | how many states there are, so that a long search of them does not give up |
"""

import reprlib
from collections.abc import Callable
from functools import partial
from numbers import Integral, Real
from operator import eq
from typing import Any

from pathlab.search.loop import STRATEGIES, Search
from pathlab.worlds.callback import CallbackWorld
from pathlab.worlds.grid import Grid
from pathlab.worlds.jump import JumpPoints
from pathlab.worlds.numbering import Numbering, State
from pathlab.worlds.rules import Cell, as_cell

GIVE_UP_AFTER = 500_000
Heuristic = Callable[[Any, Any], float]
_OURS = (Grid, CallbackWorld)  # they know their edges and their rocks


class Query:
    """A search that is ready to run, and the way from its states back to the caller's."""

    def __init__(
        self,
        world: Any,
        start: State,
        goal: State,
        algorithm: str,
        heuristic: Heuristic | None = None,
        within: int = 0,
        is_done: Callable[[Any], object] | None = None,
        max_expansions: int | None = None,
    ) -> None:
        _check_options(world, algorithm, heuristic, within, is_done, max_expansions)
        start, goal = _end(world, start, "start"), _end(world, goal, "goal")
        if start is None or (goal is None and is_done is None):
            name, symbol = ("start", "S") if start is None else ("goal", "G")
            advice = f"put {symbol} on the map, or " if hasattr(world, name) else ""
            raise ValueError(f"there is no {name}; {advice}pass {name}=... to the search")
        if within:
            start, goal = as_cell(start, "with within, start"), as_cell(goal, "with within, goal")

        self.budget = _patience(world) if max_expansions is None else max_expansions

        came_from: dict[int, int] = {}
        # A subclass of Grid may have moves of its own, which the grid's tables would not know.
        view: Any = world.numbered if type(world) is Grid else Numbering(world)
        self._cells = world.size if type(world) is Grid and algorithm != "jump" else 0
        if algorithm == "jump":
            if within or is_done:
                raise ValueError(
                    "jump points need one goal cell; use 'astar' with within or is_done"
                )
            view = JumpPoints(view, goal, came_from)
        self.state: Callable[[int], State] = (state := view.state)
        self._fill_in = getattr(view, "fill_in", None)

        # Even a search that does not aim uses the estimate, to say where it came closest.
        self.estimate: Callable[[int], float] | None = None
        guess = heuristic or (getattr(world, "estimate", None) if goal is not None else None)
        if guess and hasattr(view, "aim") and not heuristic and not within:
            self.estimate = view.aim(goal)
        elif guess:
            self.estimate = _aim(guess, state, goal, within)
        aim = self.estimate if heuristic or not is_done else None
        if algorithm == "greedy_best_first" and aim is None:
            raise ValueError(
                "greedy best-first has no estimate of the way left to follow here; "
                "pass heuristic=..., or use 'dijkstra'"
            )

        finish = is_done or (partial(_is_near, goal, within) if within else None)
        self.blocked = isinstance(world, _OURS) and world.blocks(start, None if finish else goal)
        self.search = Search(
            STRATEGIES[algorithm],
            view.number(start),
            view.moves,
            (lambda at: finish(state(at))) if finish else partial(eq, view.number(goal)),
            aim,
            came_from,
        )

    def run(self) -> None:
        """Search to the end."""
        if self.blocked:
            return
        # A short search of a huge grid is over before lists of all its cells would pay, and
        # jump points are too few for them ever to.
        search, trial = self.search, min(self.budget, self._cells // 200)
        search.run(trial)
        if search.frontier and not search.found and trial < self.budget:
            if self._cells:
                search.use_lists(self._cells)
            search.run(self.budget - trial)

    def route(self, path: list[int]) -> list[State]:
        """A path of the loop's numbers, as the caller's states."""
        return self._fill_in(path) if self._fill_in else list(map(self.state, path))


def _check_options(
    world: Any, algorithm: Any, heuristic: Any, within: Any, is_done: Any, max_expansions: Any
) -> None:
    if not callable(getattr(world, "moves", None)):
        raise ValueError(
            f"cannot search a {type(world).__name__}; pass a Grid, such as Grid.from_text(...), "
            "or any object with a moves(state) method"
        )
    if not isinstance(algorithm, str) or algorithm not in STRATEGIES:
        known = ", ".join(map(repr, STRATEGIES))
        raise ValueError(f"unknown algorithm {algorithm!r}; use one of {known}")
    for name, function in (("heuristic(state, goal)", heuristic), ("is_done(state)", is_done)):
        if function is not None and not callable(function):
            raise ValueError(f"{name} must be a function, not {reprlib.repr(function)}")
    budget = 0 if max_expansions is None else max_expansions
    for name, count in (("within", within), ("max_expansions", budget)):
        if not isinstance(count, int | Integral) or count < 0:
            raise ValueError(f"{name} must be a whole number, 0 or more, not {count!r}")
    if within and is_done:
        raise ValueError("within and is_done both say where to finish; pass only one")


def _patience(world: Any) -> int:
    """How many expansions a search gets when the caller sets no limit."""
    # Squared, because a state may be expanded more than once. Not endless, because a puzzle's
    # `size` may be the side of its board.
    size = getattr(world, "size", 0)
    return max(GIVE_UP_AFTER, int(size) ** 2 if isinstance(size, int | Integral) else 0)


def _end(world: Any, state: State, name: str) -> State:
    state = getattr(world, name, None) if state is None else state
    if state is not None and isinstance(world, _OURS):
        return world.locate(state, name)
    try:
        hash(state)
    except TypeError:
        raise ValueError(
            f"{name} {reprlib.repr(state)} cannot be a key of a dict; use a tuple or a string"
        ) from None
    return state


def _aim(
    guess: Heuristic, state_of: Callable[[int], State], goal: State, within: int
) -> Callable[[int], float]:
    def estimate(at: int) -> float:
        state, target = state_of(at), goal
        if within:  # the nearest cell of the square around the goal
            x = min(max(state[0], goal[0] - within), goal[0] + within)
            y = min(max(state[1], goal[1] - within), goal[1] + within)
            target = int(x), int(y)
        left = guess(state, target)
        if type(left) is not float and isinstance(left, int | Real):
            left = float(left)
        if type(left) is not float or left != left:
            raise ValueError(f"the estimate for {state!r} is {left!r}; it must return a number")
        return left

    return estimate


def _is_near(goal: Cell, within: int, cell: Cell) -> bool:
    return abs(cell[0] - goal[0]) <= within and abs(cell[1] - goal[1]) <= within
