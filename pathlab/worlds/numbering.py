"""Any world as the search loop takes it: with a number standing for each state."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeGuard

from pathlab.worlds.grid import Grid
from pathlab.worlds.world import Numbered, Offsets, State, World


def as_numbered(world: World, goal: State = None) -> Numbered:
    """A grid numbers its cells ahead of time, and other worlds are numbered as they are found."""
    if is_plain_grid(world):
        return world.numbered
    return _GridWithOwnMoves(world) if isinstance(world, Grid) else Numbering(world)


def is_plain_grid(world: object) -> TypeGuard[Grid]:
    """Whether a grid's tables speak for it. They know nothing of a subclass's own moves."""
    kind = type(world)
    return issubclass(kind, Grid) and (kind.moves, kind.estimate) == (Grid.moves, Grid.estimate)


class Numbering:
    """Numbers the states of a world for one search, and checks the moves that the world gives."""

    size, leaps = 0, False
    wanted = "a state that can be a dict's key"

    def __init__(self, world: World) -> None:
        self.world = world
        self.states: list[State] = []
        self.numbers: dict[State, int] = {}
        self.state: Callable[[int], State] = self.states.__getitem__

    def aim(self, goal: State) -> None:
        return None

    def route(self, path: list[int]) -> list[State]:
        return list(map(self.state, path))

    def number(self, state: State) -> int:
        number = self.numbers.get(state)
        if number is None:
            number = self.numbers[state] = len(self.states)
            self.states.append(state)
        return number

    def moves(self, at: int, parent: int) -> Offsets:
        state = self.state(at)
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
                f"moves({state!r}) gave {move!r}; each move must be a pair of {self.wanted}, "
                "and a price of 0 or more"
            )
        return offsets


class _GridWithOwnMoves(Numbering):
    """It keeps the grid's own numbers, by which a picture finds each cell."""

    wanted = "a cell on the map"

    def __init__(self, grid: Grid) -> None:
        self.world, self._grid, self.state = grid, grid, grid.numbered.state

    def number(self, state: State) -> int:
        return self._grid.numbered.number(self._grid.locate(state))
