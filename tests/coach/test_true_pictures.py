"""What a Stepper shows of a learner's search, against that search's real variables."""

import numpy as np
import pytest
from real_variables import check_replay
from traced_searches import SAMPLES

from pathlab import Grid
from pathlab.learner.function_log import log_function


def terrain(seed, width, height, start, goal, mirrored=False, **rules):
    random = np.random.default_rng(seed)
    costs = random.choice([0.5, 1, 2, 3, np.inf], (height, width), p=[0.1, 0.4, 0.15, 0.2, 0.15])
    if mirrored:
        costs = np.triu(costs) + np.triu(costs, 1).T
    costs[start[::-1]] = costs[goal[::-1]] = 1
    return Grid.from_costs(costs, start=start, goal=goal, **rules)


MAPS = {
    "wide": terrain(1, 8, 5, (2, 1), (7, 3)),
    "tall with diagonals": terrain(2, 5, 7, (3, 5), (1, 0), diagonal=True),
    "square": terrain(3, 6, 6, (0, 2), (5, 4)),
    "mirrored": terrain(5, 6, 6, (1, 1), (5, 5), mirrored=True),
    "mirrored but for the goal": terrain(4, 5, 5, (0, 0), (4, 2), mirrored=True, diagonal=True),
    "lawn": Grid.from_text("S...\n....\n....\n...G"),
    "no goal": Grid.from_text("...\n.S.\n..."),
    "no route": Grid.from_text(".S.#.\n~..#G\n..:#."),
    "corridor": Grid.from_text(".S.~.G"),
    "shaft": Grid.from_text("S\n.\n:\n.\nG"),
    "two cells": Grid.from_text("GS"),
    "already there": Grid.from_text("..\n.S").replace(goal=(1, 1)),
}
BIG = terrain(6, 42, 40, (3, 1), (40, 38), diagonal=True)
