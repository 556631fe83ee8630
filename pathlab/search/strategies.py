"""The named algorithms. Each is the one loop, with an order for its frontier and a world."""

from collections.abc import Callable
from typing import NamedTuple

from pathlab.search.loop import Order
from pathlab.worlds.jump import JumpPoints
from pathlab.worlds.numbering import as_numbered
from pathlab.worlds.world import Numbered, State, World


class Strategy(NamedTuple):
    title: str
    order: Order
    # The world that the loop searches, made from the caller's and from the one goal if it has one.
    view: Callable[[World, State], Numbered] = as_numbered


STRATEGIES = {
    "bfs": Strategy("BFS", "oldest"),
    "dfs": Strategy("DFS", "newest"),
    "dijkstra": Strategy("Dijkstra", "cost"),
    "greedy_best_first": Strategy("Greedy best-first", "estimate"),
    "astar": Strategy("A*", "sum"),
    "jump": Strategy("Jump points", "sum", JumpPoints),
}
FOR_ANY_WORLD = tuple(name for name, one in STRATEGIES.items() if one.view is as_numbered)


def strategy_named(name: object) -> Strategy:
    if not isinstance(name, str) or name not in STRATEGIES:
        known = ", ".join(map(repr, STRATEGIES))
        raise ValueError(f"unknown algorithm {name!r}; use one of {known}")
    return STRATEGIES[name]
