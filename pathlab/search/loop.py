"""The one search loop. Every algorithm is this loop with another idea of who goes next.

The loop knows nothing of cells. To it a state is a number, and a move adds an offset to that.
"""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from functools import partial
from heapq import heappop, heappush
from itertools import count, repeat
from typing import Any, Literal, NamedTuple

# (priority, estimate, ticket, state, cost so far). A heap settles equal priorities by the
# estimate, so towards the goal, and then by ticket, so that states are never compared.
Entry = tuple[float, float, int, int, float]

# The same prices added in another order can differ in their last digits. A new way to a state
# must beat the old one by more than that.
NOISE = 1e-12


class Strategy(NamedTuple):
    """What sets one algorithm apart."""

    kind: Literal["queue", "stack", "heap"]
    counts_cost: bool = False  # cost so far is in the priority, and a cheaper way replaces a dearer
    aims: bool = False  # the estimate is in the priority


STRATEGIES = {
    "bfs": Strategy("queue"),
    "dfs": Strategy("stack"),
    "dijkstra": Strategy("heap", counts_cost=True),
    "greedy_best_first": Strategy("heap", aims=True),
    "astar": Strategy("heap", counts_cost=True, aims=True),
    "jump": Strategy("heap", counts_cost=True, aims=True),  # A*, in a world of longer moves
}


class Search:
    """A search in progress: its frontier and its notes."""

    def __init__(
        self,
        strategy: Strategy,
        start: int,
        moves: Callable[[int], Iterable[tuple[int, float]]],
        is_done: Callable[[int], object],
        estimate: Callable[[int], float] | None,
        came_from: dict[int, int],
    ) -> None:
        self.strategy, self.start, self.moves, self.is_done = strategy, start, moves, is_done
        self.estimate = estimate if strategy.aims else None
        self.came_from = came_from
        self.came_from[start] = start
        self.cost_so_far: Any = defaultdict(repeat(math.inf).__next__, {start: 0.0})
        self.last_price: Any = {start: 0.0}
        self.expanded: list[int] = []
        self.found = False

        self.frontier: Any
        self.put: Callable[[Entry], None]
        self.take: Callable[[], Entry]
        if strategy.kind == "heap":
            self.frontier = heap = list[Entry]()
            self.put, self.take = partial(heappush, heap), partial(heappop, heap)
        else:
            self.frontier = line = deque[Entry]()
            self.put = line.append
            self.take = line.popleft if strategy.kind == "queue" else line.pop

        guess = self.estimate(start) if self.estimate else 0.0
        # Adding a far larger number rounds away a priority's noisy last digits, so that ties are
        # ties. Taking it from the first estimate makes that work at any scale of costs.
        self.rounder = guess * 2**16 if 0 < guess < 1e300 else 0.0
        self.tickets = count(1)
        self.put((guess + self.rounder, guess, 0, start, 0.0))

    def run(self, budget: float) -> None:
        """Expand states until one is the goal, none is waiting, or `budget` more are done."""
        frontier, put, take, tickets = self.frontier, self.put, self.take, self.tickets
        came_from, cost_so_far, last_price = self.came_from, self.cost_so_far, self.last_price
        moves, is_done, estimate, expanded = self.moves, self.is_done, self.estimate, self.expanded
        counts_cost, rounder = self.strategy.counts_cost, self.rounder

        while frontier and budget > 0:
            _, _, _, current, so_far = take()
            if so_far > cost_so_far[current]:
                continue  # a cheaper way here was found while this entry waited
            expanded.append(current)
            budget -= 1
            if is_done(current):
                self.found = True
                return
            with_noise = so_far + so_far * NOISE
            for offset, price in moves(current):
                neighbor = current + offset
                if with_noise + price >= cost_so_far[neighbor]:
                    continue
                if counts_cost or neighbor not in came_from:
                    cost_so_far[neighbor] = cost = so_far + price
                    came_from[neighbor] = current
                    last_price[neighbor] = price
                    guess = estimate(neighbor) if estimate else 0.0
                    priority = cost + guess + rounder if counts_cost else guess
                    put((priority, guess, next(tickets), neighbor, cost))

    def use_lists(self, size: int) -> None:
        """Keep the costs of states 0 to `size` in lists: faster than dicts, but slow to make."""
        costs, prices = [math.inf] * size, [0.0] * size
        for state, price in self.last_price.items():
            costs[state], prices[state] = self.cost_so_far[state], price
        self.cost_so_far, self.last_price = costs, prices

    def waiting(self) -> list[Entry]:
        """The frontier, next first, without the entries that a cheaper one has replaced."""
        entries = [entry for entry in self.frontier if entry[4] <= self.cost_so_far[entry[3]]]
        if self.strategy.kind == "heap":
            entries.sort()
        return entries[::-1] if self.strategy.kind == "stack" else entries

    def trace_back(self, state: int) -> list[int]:
        """The path from the start to `state`."""
        path = [state]
        while state != self.start:
            state = self.came_from[state]
            path.append(state)
        return path[::-1]

    def watch(self) -> list[Entry]:
        """A list that gains every entry put on the frontier from now on."""
        seen, put = list[Entry](), self.put

        def note(entry: Entry) -> None:
            seen.append(entry)
            put(entry)

        self.put = note
        return seen
