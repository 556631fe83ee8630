"""What a world is: to its author, to the search loop, and to a picture."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

State = Any  # anything hashable
Offsets = list[tuple[int, float]]  # moves, each as (what to add to the state's number, price)


class World(Protocol):
    """Anything that can be searched. Besides `moves`, it may have:

    - `estimate(state, goal)`: a guess at the cost left that is never too high;
    - `start` and `goal`: the ends to use when the caller names none;
    - `size`: how many states there are, so that a search may expand them all before it gives up.
    """

    def moves(self, state: State, /) -> Iterable[tuple[State, float]]:
        """Each neighbor, with the price of moving there."""


class Numbered(Protocol):
    """A world as the loop takes it, with a number for each state: ints add and hash faster."""

    size: int  # if a search is likely to use most of the numbers below this; else 0
    leaps: bool  # a move may pass over other states, and which moves there are depends on the goal

    @property
    def state(self) -> Callable[[int], State]: ...

    def number(self, state: State, /) -> int: ...

    @property
    def moves(self) -> Callable[[int, int], Offsets]:
        """The moves out of a state, given it and the state that the search came from."""

    def aim(self, goal: State) -> Callable[[int], float] | None:
        """The estimate to one goal, if there is a quicker way to it than the world's own."""

    def route(self, path: list[int]) -> list[State]:
        """Every state that a walker passes along a path of the loop's."""


class Drawable(World, Protocol):
    """A world whose states are numbered ahead of time, and each have a place in a picture."""

    @property
    def start(self) -> State: ...
    @property
    def goal(self) -> State: ...
    @property
    def numbered(self) -> Any:
        """A `Numbered` that also has `points(numbers)`, and `state_at(point)` for a click."""

    def estimate(self, state: State, goal: State, /) -> float: ...
