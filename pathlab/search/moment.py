"""One instant of a search, in the same form whoever wrote the search."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pathlab.worlds.world import Drawable, State

ROOT, UNKNOWN = -1, -2  # in place of a parent: the search began here, or it has no note


class Snapshot(NamedTuple):
    """What a picture of a search shows, by state, as in a `Step`."""

    current: State
    frontier: list[State] | None  # each waiting state once, next first; None if none is shown
    came_from: dict[State, State]
    cost_so_far: dict[State, float]


@dataclass(frozen=True)
class Moment:
    """What a search knows at one instant. The first four arrays are indexed by state number."""

    world: Drawable
    reached: NDArray[np.bool_]  # every state it has a note of, waiting ones included
    waiting: NDArray[np.bool_]
    numbers: NDArray[np.float64]  # moves or cost so far; NaN where there is none
    parents: NDArray[np.int32]  # the number of the state it came from, or ROOT, or UNKNOWN
    current: State = None  # the state expanded last
    frontier: NDArray[np.int32] | None = None  # state numbers, next first
    priorities: NDArray[np.float64] | None = None  # of those; NaN where there is none

    def snapshot(self) -> Snapshot:
        state = self.world.numbered.state
        linked = np.flatnonzero(self.parents != UNKNOWN)
        counted = np.flatnonzero(self.reached & np.isfinite(self.numbers))
        parents = zip(linked.tolist(), self.parents[linked].tolist(), strict=True)
        return Snapshot(
            self.current,
            None if self.frontier is None else list(map(state, self.frontier.tolist())),
            {state(at): None if parent == ROOT else state(parent) for at, parent in parents},
            dict(zip(map(state, counted.tolist()), self.numbers[counted].tolist(), strict=True)),
        )
