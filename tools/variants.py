"""One-edit variants of right searches, and whether each is right on a grid, by networkx.

Nothing here uses `check` or the observer, so that it can be held against them.
"""

import ast
import inspect
import json
import math
import warnings
from collections import deque
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path

import networkx as nx
import right_searches
from mutants import mutants

from pathlab.coach.grids import grid_of

LABELS_FILE = Path(__file__).parents[1] / "tests" / "coach" / "variant_labels.json"
RIGHT = "right"
MUST_FINISH = 25  # cells; on a larger random grid, a variant that is stopped may only be slow
# Most variants are wrong on one of these. Only the rest have a label in the file.
PLAIN = ["S../..G", "G#./.#S/...", "S.#G"]

OPEN_FIELD = "/".join(["S.......", *["........"] * 6, ".......G"])
WIDE_FIELD = "/".join([*["." * 19] * 6, "......S.....G......", *["." * 19] * 6])
NAMED = {
    "open field": OPEN_FIELD,
    "wide field": WIDE_FIELD,
    "150 moves": "S" + "." * 149 + "G",
    "1,500 moves": "S" + "." * 1499 + "G",
    "5,000 moves": "/".join(["S" + "." * 2499, "#" * 2499 + ".", "G" + "." * 2499]),
}
_TRACE_BACK = inspect.getsource(right_searches.trace_back)


class OutOfTurns(Exception):
    """A variant's loops have gone round more often than any right search's would."""


class Variant:
    """A search with one edit, or with none."""

    def __init__(self, search, edit, source):
        self.search, self.edit, self.source = search, edit, source
        self.exercise = search.partition("_")[0]
        self.turns_left = 0

    def __repr__(self):
        return f"{self.search}: {self.edit}"

    def function(self):
        """As a learner would hand it in."""
        return self._define(self.source)

    def answer(self, world):
        self.turns_left = min(1_000 + 100 * world.grid.size, 50_000)
        return self._counted(world, world.start, world.goal)

    @cached_property
    def _counted(self):
        tree = _count_turns(ast.parse(_TRACE_BACK + self.source))
        return self._define(tree, take_turn=self._take_turn)

    def _take_turn(self):
        self.turns_left -= 1
        if self.turns_left < 0:
            raise OutOfTurns

    def _define(self, code, **extra):
        names = vars(right_searches) | extra
        with warnings.catch_warnings(action="ignore"):
            exec(compile(code, "<variant>", "exec"), names)
        return names[self.search]


def _count_turns(tree):
    turn = ast.parse("take_turn()").body[0]
    for node in ast.walk(tree):
        if isinstance(node, (ast.While, ast.For)):
            node.body.insert(0, turn)
    return tree


def searches():
    return [name for name in vars(right_searches) if name.startswith(("bfs", "dijkstra", "astar"))]


@cache
def variants_of(search):
    source = inspect.getsource(getattr(right_searches, search))
    edits = [("no edit", source), *mutants(source)]
    return [Variant(search, edit.removeprefix(f"{search}: "), code) for edit, code in edits]


class World:
    """A grid's answers from a table, which is many times quicker, and the right cost."""

    def __init__(self, text):
        self.text, self.grid = text, grid_of(NAMED.get(text, text))
        grid = self.grid
        self.start, self.goal, self.estimate = grid.start, grid.goal, cache(grid.estimate)
        self.width, self.height = grid.width, grid.height
        cells = [(x, y) for x in range(grid.width) for y in range(grid.height)]
        self.prices = {cell: dict(grid.moves(cell)) for cell in cells}
        self.costs = nx.single_source_dijkstra_path_length(
            nx.from_dict_of_lists(self.prices, nx.DiGraph),
            self.start,
            weight=lambda a, b, _: self.prices[a][b],
        )
        self.asked = []

    def moves(self, cell):
        self.asked.append(cell := tuple(cell))
        return list(self.prices[cell].items())

    def neighbors(self, cell):
        return [neighbor for neighbor, _ in self.moves(cell)]

    def catches(self, variant):
        """Whether the variant is wrong here, or wasteful in a way that the docs name."""
        self.asked = []
        try:
            route = variant.answer(self)
            return not self._is_best(route) or self._shows_waste(variant.exercise)
        except OutOfTurns:
            return self.grid.size <= MUST_FINISH or self.text in NAMED
        except Exception:
            return True

    def _is_best(self, route):
        if self.goal not in self.costs:
            return route is None or (isinstance(route, (list, tuple, deque)) and not route)
        route = [tuple(cell) for cell in route] if not isinstance(route, (set, dict)) else []
        paid = sum(self.prices[a][b] for a, b in pairwise(route))
        ends = route[0], route[-1]
        return ends == (self.start, self.goal) and math.isclose(paid, self.costs[self.goal])

    def _shows_waste(self, exercise):
        if self.text == "wide field" and exercise == "astar":
            nearer = {cell for cell, cost in self.costs.items() if cost < self.costs[self.goal]}
            return nearer <= set(self.asked)
        return self.text == "open field" and len(self.asked) > 10 * self.grid.size


world_of = cache(World)


def read_labels():
    """For each search and edit, RIGHT or the text of a grid that catches it."""
    return json.loads(LABELS_FILE.read_text("utf-8"))
