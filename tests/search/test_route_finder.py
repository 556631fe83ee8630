import math
import random

import pytest

from pathlab import Grid, find_path
from pathlab.search import route_finder
from pathlab.search.route_finder import RouteFinder
from pathlab.search.strategies import STRATEGIES

GROUNDS = {
    "open": [1],
    "rocks": [2, 2, 2, math.inf],
    "a little mud": [1] * 12 + [3, math.inf],
    "all kinds": [0.5, 1, 1, 2, 3, math.inf],
    "sums that round": [0.1, 0.1, 0.2, 0.3, math.inf],
    "far apart": [1e-9, 1, 1, 1e12, math.inf],
}


@pytest.mark.parametrize("ground", GROUNDS.values(), ids=GROUNDS)
@pytest.mark.parametrize("algorithm", ["bfs", "dijkstra", "astar"])
def test_it_settles_every_tie_as_find_path_does(algorithm, ground, monkeypatch):
    for seed in range(12):
        monkeypatch.setattr(route_finder, "_TOO_WIDE", 20 if seed > 9 else math.inf)
        dice = random.Random(seed)
        rules = {"diagonal": seed % 2 == 1, "corners": dice.choice(["avoid", "clip", "squeeze"])}
        grid = Grid.from_costs([dice.choices(ground, k=17) for _ in range(13)], **rules)
        cells = [(x, y) for x in range(17) for y in range(13) if grid.costs[y, x] < math.inf]
        start = dice.choice(cells)
        finder = RouteFinder(grid, start, STRATEGIES[algorithm].order)
        for goal in [start, *dice.sample(cells, 15)]:
            assert finder.route(goal) == find_path(grid, start, goal, algorithm=algorithm).path
