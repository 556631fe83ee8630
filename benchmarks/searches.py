"""Time our searches beside other libraries', with the same rules and queries.

    pip install networkx pathfinding w9-pathfinding
    python benchmarks/searches.py [FOLDER OF MOVING AI MAPS]

Moves go eight ways and never cut a corner. Every route is walked and priced, and must match the
published length (or, on generated maps, SciPy's). Times are CPU time, the contestants take turns
on each query, and nobody is charged for building a graph or for wiping it between queries.
"""

import argparse
import gc
import math
import random
import time
from itertools import pairwise
from pathlib import Path
from statistics import geometric_mean

import networkx as nx
import numpy as np
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid as NodeGrid
from pathfinding.finder.a_star import AStarFinder
from w9_pathfinding import envs, pf

import pathlab

GENERATED = [("maze", 255), ("rooms", 400), ("caves", 400), ("caves", 64), ("scatter", 200)]
RATIOS = [("A*", "python-pathfinding"), ("A*", "networkx"), ("jump", "w9 A*")]
ROOT_2 = math.sqrt(2)


def timed(function, *args, **options):
    began = time.process_time()
    answer = function(*args, **options)
    return time.process_time() - began, answer


# A contestant takes a grid and gives a function from (start, goal) to (seconds, path).


def ours(grid, algorithm):
    def search(start, goal):
        seconds, result = timed(pathlab.find_path, grid, start, goal, algorithm=algorithm)
        return seconds, result.path

    return search


def python_pathfinding(grid):
    nodes = NodeGrid(matrix=np.isfinite(grid.costs).astype(int).tolist())
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)

    def search(start, goal):
        nodes.cleanup()
        nodes.dirty = False
        seconds, (path, _) = timed(finder.find_path, nodes.node(*start), nodes.node(*goal), nodes)
        return seconds, [(node.x, node.y) for node in path]

    return search


def networkx(grid):
    cells = {cell: cell for cell in open_cells(grid)}  # one tuple for each cell, to save memory
    graph = nx.Graph()
    graph.add_weighted_edges_from(
        (cell, cells[to], price) for cell in cells for to, price in grid.moves(cell) if to > cell
    )

    def octile(cell, goal):
        dx, dy = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
        return dx + (ROOT_2 - 1) * dy if dx > dy else dy + (ROOT_2 - 1) * dx

    return lambda start, goal: timed(nx.astar_path, graph, start, goal, octile)


def w9(grid):
    world = envs.Grid(
        np.where(np.isfinite(grid.costs), 1, -1).tolist(),
        diagonal_movement=envs.DiagonalMovement.only_when_no_obstacle,
        diagonal_movement_cost_multiplier=ROOT_2,
    )
    finder = pf.AStar(world)
    return lambda start, goal: timed(finder.find_path, start, goal)


def open_cells(grid):
    return [(x, y) for y, x in np.argwhere(np.isfinite(grid.costs)).tolist()]


def generated_maps(count):
    for kind, size in GENERATED:
        grid = pathlab.random_map(kind, size, seed=1, diagonal=True)
        reachable = np.isfinite(pathlab.distance_field(grid).costs)
        cells = [cell for cell in open_cells(grid) if reachable[cell[::-1]]]
        chance = random.Random(1)
        pairs = [chance.sample(cells, 2) for _ in range(count)]
        queries = [(a, b, pathlab.distance_field(grid, a).costs[b[::-1]]) for a, b in pairs]
        yield f"{kind} {size}", grid, queries


def moving_ai_maps(folder, count):
    """Each map, with queries spread evenly from its shortest to its longest."""
    for path in sorted(folder.glob("*.map")):
        rows = map(str.split, Path(f"{path}.scen").read_text().splitlines()[1:])
        queries = [
            ((int(row[-5]), int(row[-4])), (int(row[-3]), int(row[-2])), float(row[-1]))
            for row in rows
            if row
        ]
        queries.sort(key=lambda query: query[2])
        picks = [queries[(2 * n + 1) * len(queries) // (2 * count)] for n in range(count)]
        yield path.stem, pathlab.load_map(path), picks


def check(name, grid, path, start, goal, length):
    cost = sum(dict(grid.moves(a)).get(tuple(b), math.inf) for a, b in pairwise(path))
    right_length = math.isclose(cost, length, rel_tol=1e-5, abs_tol=0.006)  # some are rounded
    if (tuple(path[0]), tuple(path[-1])) != (start, goal) or not right_length:
        raise SystemExit(f"{name} is wrong from {start} to {goal}: {cost}, not {length}")


def race(grid, queries):
    """Milliseconds for each contestant's mean query, and for building our tables."""
    grid, cell = grid.replace(cells={}), queries[0][0]  # a copy, which has no tables yet
    tables = {
        "A* tables": 1000 * ours(grid, "astar")(cell, cell)[0],
        "jump tables": 1000 * ours(grid, "jump")(cell, cell)[0],
    }
    gc.disable()
    contestants = {
        "A*": ours(grid, "astar"),
        "python-pathfinding": python_pathfinding(grid),
        "networkx": networkx(grid),
        "jump": ours(grid, "jump"),
        "w9 A*": w9(grid),
    }
    gc.freeze()  # or whoever sets off the collector pays for walking everyone's graphs
    gc.enable()
    times = dict.fromkeys(contestants, 0.0)
    rounds = max(1, min(10, 200_000 // grid.size))
    for start, goal, length in queries * rounds:
        for name, search in contestants.items():
            seconds, path = search(start, goal)
            check(name, grid, path, start, goal, length)
            times[name] += 1000 * seconds / len(queries) / rounds
    gc.unfreeze()
    return times | tables


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, help=".map files, each with its .map.scen")
    parser.add_argument("--queries", type=int, default=10, help="for each map")
    options = parser.parse_args()
    if options.folder and not any(options.folder.glob("*.map")):
        parser.error(f"there are no .map files in {options.folder}")
    count = options.queries
    maps = moving_ai_maps(options.folder, count) if options.folder else generated_maps(count)

    ours(pathlab.Grid.from_text("SG", diagonal=True), "jump")(None, None)  # one-off set-up
    speedups = []
    for name, grid, queries in maps:
        times = race(grid, queries)
        if not speedups:
            titles = [f"{title} (ms)" for title in times] + [f"{a} vs {b}" for a, b in RATIOS]
            print_row(["map", *titles])
            print_row(["---", *["---:"] * len(titles)])
        speedups.append([times[peer] / times[us] for us, peer in RATIOS])
        figures = [f"{ms:.{2 if ms < 10 else 0}f}" for ms in times.values()]
        print_row([name, *figures, *(f"{ratio:.2f} ×" for ratio in speedups[-1])])
    means = [f"**{geometric_mean(column):.2f} ×**" for column in zip(*speedups, strict=True)]
    print_row(["geometric mean", *[""] * len(times), *means])


def print_row(cells):
    print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
