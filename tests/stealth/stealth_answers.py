"""Random levels, and answers about levels worked out without the package's geometry or search."""

import math
import random
from itertools import product

import networkx as nx

from pathlab import Grid
from pathlab.stealth import EXTRA, LEVELS, Guard, Level

WAYS = [(0, -1), (0, 1), (-1, 0), (1, 0)]


def open_cells(grid):
    cells = product(range(grid.width), range(grid.height))
    return {(x, y) for x, y in cells if math.isfinite(grid.costs[y, x])}


def random_level(seed):
    """Rock, terrain, bent routes, and the reaches and angles that put centers on an outline."""
    rng = random.Random(seed)
    width, height = rng.randint(6, 11), rng.randint(5, 8)
    rock = rng.choice([0.1, 0.2, 0.35])
    rows = [
        [math.inf if rng.random() < rock else rng.choice([0.5, 1, 3]) for _ in range(width)]
        for _ in range(height)
    ]
    start, goal = (0, rng.randrange(height)), (width - 1, rng.randrange(height))
    clear, guards = [start, goal], []
    for _ in range(rng.randint(1, 2)):
        route, length = [(rng.randrange(2, width), rng.randrange(height))], rng.choice([1, 2, 3, 4])
        while len(route) <= length:
            (x, y), (dx, dy) = route[-1], rng.choice(WAYS)
            if 0 <= x + dx < width and 0 <= y + dy < height:
                route.append((x + dx, y + dy))
        reach = rng.choice([0, 1, 2, 2.5, math.sqrt(5), 3, 4, 5])
        guards.append(Guard(route, reach=reach, angle=rng.choice([0, 30, 70, 90, 180, 270, 360])))
        clear += route
    for x, y in clear:
        rows[y][x] = 1
    return Level(Grid.from_costs(rows, start=start, goal=goal), guards)


CASES = {**LEVELS, **{f"random{seed}": random_level(seed) for seed in range(40)}}


def touches(a, b, cell, half=0.5):
    """Whether the segment from a to b meets the square about a cell: no axis separates them."""
    (ax, ay), (bx, by), (x, y) = a, b, cell
    return (
        min(ax, bx) - half <= x <= max(ax, bx) + half
        and min(ay, by) - half <= y <= max(ay, by) + half
        and abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)) <= half * (abs(bx - ax) + abs(by - ay))
    )


def in_view(guard, lookout, cell, rocks):
    dx, dy = cell[0] - lookout.cell[0], cell[1] - lookout.cell[1]
    distance = math.hypot(dx, dy)
    ahead = dx * lookout.facing[0] + dy * lookout.facing[1]
    return (
        distance <= max(guard.reach, 1) + 1e-9
        and ahead >= distance * math.cos(math.radians(guard.angle / 2)) - 1e-9
        and not any(touches(lookout.cell, cell, rock) for rock in rocks)
    )


def price(level, cell):
    near = any(math.dist(cell, at) <= g.reach + 1e-9 for g in level.guards for at in g.lane)
    return 1 + EXTRA * near


def best(level, unsafe=None, *, weight=None, wait=True):
    """Fewest ticks, or least "cost", over the whole space-time graph; None if there is no way."""
    unsafe = unsafe or level.seen
    cells = open_cells(level.grid)
    prices = {cell: price(level, cell) for cell in cells}
    safe = [cells - unsafe(tick) for tick in range(level.period)]
    graph = nx.DiGraph()
    graph.add_nodes_from([(level.grid.start, 0), "out"])
    for tick in range(level.period):
        after = (tick + 1) % level.period
        for (x, y), (dx, dy) in product(safe[tick], WAYS + [(0, 0)] * wait):
            if (to := (x + dx, y + dy)) in safe[after]:
                graph.add_edge(((x, y), tick), (to, after), ticks=1, cost=prices[to])
        if level.grid.goal in safe[tick]:
            graph.add_edge((level.grid.goal, tick), "out", ticks=0, cost=0)
    try:
        return nx.dijkstra_path_length(graph, (level.grid.start, 0), "out", weight or "ticks")
    except nx.NetworkXNoPath:
        return None
