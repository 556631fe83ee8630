"""Any world as the search loop takes it: with a number standing for each state.

Ints add and hash faster than tuples, and a move becomes a plain offset from one number to another.
A grid numbers its cells ahead of time (see `NumberedGrid`), and other worlds as they are found.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

State = Any  # anything hashable
Offsets = list[tuple[int, float]]  # moves, each as (what to add to the state's number, price)


class Numbering:
    """Numbers the states of a world for one search, and checks the moves that the world gives."""

    def __init__(self, world: Any) -> None:
        self.world = world
        self.states: list[State] = []
        self.numbers: dict[State, int] = {}
        self.state: Callable[[int], State] = self.states.__getitem__

    def number(self, state: State) -> int:
        number = self.numbers.get(state)
        if number is None:
            number = self.numbers[state] = len(self.states)
            self.states.append(state)
        return number

    def moves(self, at: int) -> Offsets:
        state = self.states[at]
        moves = self.world.moves(state)
        # Looping over a dict gives only its keys, and a cell would pass for a (state, price) pair.
        if type(moves) is not list and (
            isinstance(moves, Mapping) or not isinstance(moves, Iterable)
        ):
            raise ValueError(f"moves({state!r}) gave {moves!r}; return a list of (state, price)")
        offsets = []
        for move in moves:
            try:
                neighbor, price = move
                if price >= 0:
                    offsets.append((self.number(neighbor) - at, float(price)))
                    continue
            except (TypeError, ValueError):
                pass
            raise ValueError(
                f"moves({state!r}) gave {move!r}; each move must be a pair of a state that can be "
                "a dict's key, and a price of 0 or more"
            )
        return offsets
