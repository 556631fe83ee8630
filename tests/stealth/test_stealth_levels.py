"""Each level makes the point that it says it makes."""

from statistics import mean

import numpy as np
import pytest
from stealth_answers import best

from pathlab import Grid
from pathlab.stealth import LEVELS, Level, attempts


def final_path(level, algorithm):
    return list(attempts(level, algorithm))[-1].path


@pytest.mark.parametrize("name", LEVELS)
def test_every_level_takes_a_watchable_number_of_attempts(name):
    run = list(attempts(LEVELS[name]))
    assert 4 <= len(run) <= 15
    assert (run[-1].path is None) == (best(LEVELS[name]) is None) == (name == "bridges")
    assert LEVELS[name].about


def test_the_alcove_cannot_be_done_without_standing_still():
    assert best(LEVELS["alcove"]) is not None
    assert best(LEVELS["alcove"], wait=False) is None


def test_the_pillars_cannot_be_done_without_cover():
    level = LEVELS["pillars"]
    bare = Level(Grid.from_walls(np.zeros_like(level.grid.costs)), level.guards)
    assert best(level) is not None
    assert best(level, bare.seen) is None


def test_on_parade_only_the_searches_that_count_cost_keep_their_distance():
    level = LEVELS["parade"]
    lane = level.guards[0].route[0][1]
    for algorithm in ("dijkstra", "astar"):
        path = final_path(level, algorithm)
        assert len(path) >= len(final_path(level, "bfs")) + 3
        assert mean(abs(y - lane) for _, y in path) > 2
    assert max(abs(y - lane) for _, y in final_path(level, "greedy_best_first")) <= 1


def test_clockwork_repeats_later_than_any_of_its_guards():
    level = LEVELS["clockwork"]
    assert [guard.period for guard in level.guards] == [6, 8, 12]
    repeats = [tick for tick in range(1, 25) if level.guards_at(tick) == level.guards_at(0)]
    assert repeats == [level.period] == [24]


def test_only_the_guards_close_the_bridges():
    level = LEVELS["bridges"]
    assert all(final_path(Level(level.grid, [guard]), "astar") for guard in level.guards)
