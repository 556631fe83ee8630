"""The one search loop. Start at `Search.run`: it is lesson 06's `a_star`, with the same names.

It differs from the lesson in three ways:

- A `Strategy` says who goes next, which makes the same loop BFS, DFS, Dijkstra or greedy.
- A state is a number, and a move adds an offset to it, because ints are faster than tuples.
- It can pause and go on, so its variables live in a `Search`.
"""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from functools import partial
from heapq import heappop, heappush
from itertools import count, repeat
from typing import Any, Literal, NamedTuple

# (priority, estimate, ticket, state, cost so far). A heap settles equal priorities by the
# estimate, so toward the goal, and then by ticket, so first come, first served.
Entry = tuple[float, float, int, int, float]

# The same prices added in another order can differ in their last digits. A new way to a state
# must beat the old one by more than this share of its cost.
NOISE = 1e-12


class Strategy(NamedTuple):
    """What sets one algorithm apart."""

    title: str
    kind: Literal["queue", "stack", "heap"]
    counts_cost: bool = False  # cost so far is in the priority, and a cheaper way replaces a dearer
    aims: bool = False  # the estimate is in the priority


STRATEGIES = {
    "bfs": Strategy("BFS", "queue"),
    "dfs": Strategy("DFS", "stack"),
    "dijkstra": Strategy("Dijkstra", "heap", counts_cost=True),
    "greedy_best_first": Strategy("Greedy best-first", "heap", aims=True),
    "astar": Strategy("A*", "heap", counts_cost=True, aims=True),
    "jump": Strategy("Jump points", "heap", counts_cost=True, aims=True),  # A*, on longer moves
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
    ) -> None:
        self.strategy, self.start, self.moves, self.is_done = strategy, start, moves, is_done
        self.estimate = estimate if strategy.aims else None

        self.frontier, self.put, self.take = _empty_frontier(strategy.kind)
        self.came_from = {start: start}
        self.cost_so_far: Any = defaultdict(repeat(math.inf).__next__, {start: 0.0})  # inf if new
        self.last_price: Any = {start: 0.0}  # of the move that led to each state
        self.expanded: list[int] = []
        self.found = False
        self.tickets = count(1)

        guess = self.estimate(start) if self.estimate else 0.0
        # Adding a far larger number rounds away a priority's noisy last digits, so that ties are
        # ties. Taking it from the first estimate makes that work at any scale of costs.
        self.rounder = guess * 2**16 if 0 < guess < 1e300 else 0.0
        self.put((guess + self.rounder, guess, 0, start, 0.0))

    def run(self, budget: float) -> None:
        """Expand states until one is the goal, none is waiting, or `budget` more are done."""
        frontier, put, take, tickets = self.frontier, self.put, self.take, self.tickets
        came_from, cost_so_far, last_price = self.came_from, self.cost_so_far, self.last_price
        moves, is_done, estimate, expanded = self.moves, self.is_done, self.estimate, self.expanded
        counts_cost, rounder = self.strategy.counts_cost, self.rounder

        while frontier and budget > 0:
            _, _, _, current, cost = take()
            if cost > cost_so_far[current]:
                continue  # a cheaper way here was found while this entry waited
            expanded.append(current)
            budget -= 1
            if is_done(current):
                self.found = True
                return
            cost_with_noise = cost + cost * NOISE
            for offset, price in moves(current):
                neighbor = current + offset
                if cost_with_noise + price < cost_so_far[neighbor] and (
                    counts_cost or neighbor not in came_from
                ):
                    cost_so_far[neighbor] = new_cost = cost + price
                    came_from[neighbor] = current
                    last_price[neighbor] = price
                    guess = estimate(neighbor) if estimate else 0.0
                    priority = new_cost + guess + rounder if counts_cost else guess
                    put((priority, guess, next(tickets), neighbor, new_cost))

    def trace_back(self, state: int) -> list[int]:
        """The path from the start to `state`."""
        path = [state]
        while state != self.start:
            state = self.came_from[state]
            path.append(state)
        return path[::-1]

    def waiting(self) -> list[Entry]:
        """The frontier, next first, without the entries that a cheaper one has replaced."""
        entries = [entry for entry in self.frontier if entry[4] <= self.cost_so_far[entry[3]]]
        if self.strategy.kind == "heap":
            entries.sort()
        return entries[::-1] if self.strategy.kind == "stack" else entries


def _empty_frontier(kind: str) -> tuple[Any, Callable[[Entry], None], Callable[[], Entry]]:
    """A frontier, the way to put an entry on it, and the way to take the next one off."""
    if kind == "heap":
        heap: list[Entry] = []
        return heap, partial(heappush, heap), partial(heappop, heap)
    line: deque[Entry] = deque()
    return line, line.append, line.popleft if kind == "queue" else line.pop
