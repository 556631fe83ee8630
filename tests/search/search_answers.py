"""Random grids, and what networkx says about them under rules written out afresh."""

import math
import random
from itertools import pairwise, product

import networkx as nx

from pathlab import Grid

RULES = [(False, "avoid"), (True, "avoid"), (True, "clip"), (True, "squeeze")]
TERRAIN = (1, 1, 1, 2, 3, 0.5)


def drawn(picture, **rules):
    return Grid.from_text(picture.replace("/", "\n"), **rules)


def random_grids(count, diagonal, corners="avoid", *, costs=TERRAIN, side=9):
    """Grids of every shape up to `side`, from bare to crowded, with both ends on open cells."""
    chance = random.Random(f"{diagonal} {corners} {costs}")
    for _ in range(count):
        width, height = chance.randint(1, side), chance.randint(1, side)
        rocky = chance.choice([0, 0.05, 0.15, 0.3, 0.45])
        rows = [
            [math.inf if chance.random() < rocky else chance.choice(costs) for _ in range(width)]
            for _ in range(height)
        ]
        start, goal = ((chance.randrange(width), chance.randrange(height)) for _ in "SG")
        for x, y in start, goal:
            rows[y][x] = chance.choice(costs)
        yield Grid.from_costs(rows, start=start, goal=goal, diagonal=diagonal, corners=corners)


def graph_of(grid):
    costs = {
        (x, y): cost
        for y, row in enumerate(grid.costs.tolist())
        for x, cost in enumerate(row)
        if cost < math.inf
    }
    graph = nx.DiGraph()
    graph.add_nodes_from(costs)
    for (x, y), dx, dy in product(costs, (-1, 0, 1), (-1, 0, 1)):
        to = (x + dx, y + dy)
        if to not in costs or to == (x, y):
            continue
        if dx and dy:
            beside = [(x + dx, y) in costs, (x, y + dy) in costs]
            fits = {"avoid": all(beside), "clip": any(beside), "squeeze": True}[grid.corners]
            if not (grid.diagonal and fits):
                continue
        graph.add_edge((x, y), to, weight=costs[to] * math.sqrt(dx * dx + dy * dy))
    return graph


def best_costs(graph, start):
    return nx.single_source_dijkstra_path_length(graph, start)


def price(graph, path):
    """What a path costs. An illegal move raises a KeyError."""
    return sum(graph[a][b]["weight"] for a, b in pairwise(path))


def same(cost, other):
    return math.isclose(cost, other, rel_tol=1e-9)
