"""Checks a question about a world, and puts it in the form that the loop takes.

A world is any object with `moves(state)`, which gives `(state, price)` pairs. It may also have:

| attribute | meaning |
|---|---|
| `estimate(state, goal)` | a guess at the cost left that is never too high |
| `start`, `goal` | the ends to use when the caller names none |
| `size` | how many states there are; a search of such a world never gives up unasked |
| `locate(state, name)` | the state in its proper form, or a `ValueError` if there is none |
| `blocks(start, goal)` | whether an end is solid; `goal` is `None` when it may be |
| `numbered` | the same world with ints for states, which is faster: see `worlds.layout` |
"""

import math
import reprlib
from collections.abc import Callable, Iterable
from functools import partial
from numbers import Integral, Real
from operator import eq
from typing import Any

from pathlab.search.loop import STRATEGIES, Search, State
from pathlab.worlds.jump import JumpPoints
from pathlab.worlds.rules import Cell, as_cell

GIVE_UP_AFTER = 500_000
Heuristic = Callable[[Any, Any], float]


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

        sized = getattr(world, "size", None) is not None
        self.budget = max_expansions if max_expansions is not None else math.inf
        if max_expansions is None and not sized:
            self.budget = GIVE_UP_AFTER

        came_from: dict[State, State] = {}
        view = getattr(world, "numbered", None)
        if algorithm == "jump":
            if within or is_done:
                raise ValueError(
                    "jump points need one goal cell; use 'astar' with within or is_done"
                )
            view = JumpPoints(view, goal, came_from)
        self.state: Callable[[Any], State] = view.state if view else _same
        self.cells: Callable[[list[Any]], list[State]] = getattr(view, "fill_in", self._states)
        number = view.number if view else _same

        def on_states(function: Callable[[State], Any]) -> Callable[[Any], Any]:
            return (lambda at: function(view.state(at))) if view else function

        # Even a search that does not aim uses the estimate, to say where it came closest.
        self.estimate: Callable[[Any], float] | None = None
        guess = heuristic or (getattr(world, "estimate", None) if goal is not None else None)
        if view and guess and not heuristic and not within:
            self.estimate = view.aim(goal)
        elif guess:
            self.estimate = on_states(_aim(guess, goal, within))
        aim = self.estimate if heuristic or not is_done else None
        if algorithm == "greedy_best_first" and aim is None:
            raise ValueError(
                "greedy best-first has no estimate of the way left to follow here; "
                "pass heuristic=..., or use 'dijkstra'"
            )

        finish = is_done or (partial(_is_near, goal, within) if within else None)
        self.blocked = hasattr(world, "blocks") and world.blocks(start, None if finish else goal)
        self.search = Search(
            STRATEGIES[algorithm],
            number(start),
            view.moves if view else partial(_checked_moves, world),
            on_states(finish) if finish else partial(eq, number(goal)),
            aim,
            came_from,
        )

    def _states(self, path: list[Any]) -> list[State]:
        return list(map(self.state, path))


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


def _end(world: Any, state: State, name: str) -> State:
    state = getattr(world, name, None) if state is None else state
    if state is not None and hasattr(world, "locate"):
        return world.locate(state, name)
    try:
        hash(state)
    except TypeError:
        raise ValueError(
            f"{name} {reprlib.repr(state)} cannot be a key of a dict; use a tuple or a string"
        ) from None
    return state


def _checked_moves(world: Any, state: State) -> Iterable[tuple[State, float]]:
    answer = world.moves(state)
    if not isinstance(answer, list | Iterable):
        raise ValueError(f"moves({state!r}) must return a list of (state, price), not {answer!r}")
    moves = list(answer)
    for move in moves:
        try:
            _, price = move
            if price > 0:
                continue
        except (TypeError, ValueError):
            pass
        raise ValueError(
            f"moves({state!r}) gave {move!r}; a move is a pair (state, price), with a price above 0"
        )
    return moves


def _aim(guess: Heuristic, goal: State, within: int) -> Callable[[State], float]:
    def estimate(state: State) -> float:
        target = goal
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


def _same(state: State) -> State:
    return state
