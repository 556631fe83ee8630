import random

import numpy as np
import pytest
from search_answers import TERRAIN, drawn, random_grids, same

from pathlab import Grid, find_path, search_steps
from pathlab.search.find import ALGORITHMS
from pathlab.search.moment import FRONTIER_SHOWN
from pathlab.search.recording import Recording


def cells(mask):
    return {(x, y) for y, x in np.argwhere(mask).tolist()}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_each_moment_is_what_the_live_search_knew(algorithm):
    for grid in random_grids(40, True, costs=(1,) if algorithm == "jump" else TERRAIN):
        recording = Recording(grid, algorithm)
        assert recording.result == find_path(grid, algorithm=algorithm)
        before = {grid.start: 0}
        for n, step in enumerate(search_steps(grid, algorithm=algorithm), start=1):
            moment, numbers = recording.at(n), dict(step.cost_so_far)
            assert (moment.expanded, moment.current) == (n, step.current)
            assert cells(moment.reached) == cells(~np.isnan(moment.numbers)) == set(numbers)
            assert cells(moment.waiting) == set(step.frontier)
            assert [entry.cell for entry in moment.frontier] == step.frontier[:FRONTIER_SHOWN]
            assert moment.frontier_size == len(step.frontier)
            for (x, y), parent in step.came_from.items():
                if parent and algorithm in ("bfs", "dfs"):
                    numbers[x, y] = numbers[parent] + 1
                assert moment.numbers[y, x] == numbers[x, y]
                assert moment.parents[y, x] == (
                    parent[1] * grid.width + parent[0] if parent else -1
                )
            assert list(moment.added) == [cell for cell in numbers if cell not in before]
            changed = {(cell, old, numbers[cell]) for cell, old in before.items()}
            assert set(moment.repriced) == {change for change in changed if change[1] != change[2]}
            before = numbers
        assert recording.last_step == n


def test_before_the_first_expansion():
    moment = Recording(drawn("S~G"), "astar").at(0)
    assert (moment.current, moment.kind, moment.added) == (None, "heap", ())
    assert moment.frontier == (((0, 0), 2),)
    assert cells(moment.reached) == cells(moment.waiting) == {(0, 0)}
    assert moment.parents.dtype == np.int32


@pytest.mark.parametrize(
    ("algorithm", "priority"),
    [("bfs", None), ("dijkstra", 3), ("greedy_best_first", 1), ("astar", 4)],
)
def test_priorities(algorithm, priority):
    assert Recording(drawn("S~G"), algorithm).at(1).frontier == (((1, 0), priority),)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_blocked_search_has_no_steps(algorithm):
    recording = Recording(drawn("S#", diagonal=True).replace(goal=(1, 0)), algorithm)
    assert (recording.result.status, recording.last_step) == ("blocked", 0)
    assert recording.at(0).expanded == 0
    assert recording.choices(0) == []
    with pytest.raises(ValueError, match="from 0 to 0"):
        recording.at(1)


def test_rings_count_moves_whatever_the_ground():
    recording = Recording(drawn("~~.../.~S#./..#../#..../...G#"), "bfs")
    moves = recording.at(recording.last_step).numbers
    assert [(moves == ring).sum() for ring in range(7)] == [1, 2, 4, 4, 3, 4, 3]


def test_progress_is_reported():
    told = []
    grid = Grid.from_costs(np.ones((150, 150)), start=(0, 0), goal=(149, 149))
    Recording(grid, "bfs", progress=told.append)
    assert told == [20_000, 22_500]


@pytest.mark.parametrize("algorithm", ["dijkstra", "astar"])
def test_any_tied_cell_may_go_next(algorithm):
    chance = random.Random(0)
    for grid in random_grids(25, True, costs=(1, 1, 2), side=6):
        taken, recording = [], Recording(grid, algorithm)
        best = recording.result.cost
        while choices := recording.choices(len(taken)):
            frontier = recording.at(len(taken)).frontier
            assert choices == [cell for cell, rank in frontier if same(rank, frontier[0].priority)]
            taken.append(chance.choice(choices))
            recording = Recording(grid, algorithm, prefer=taken)
            assert recording.at(len(taken)).current == taken[-1]
        assert recording.result.cost == pytest.approx(best)


@pytest.mark.parametrize(
    ("algorithm", "taken", "right", "wrong"),
    [
        ("bfs", [(2, 0), (3, 0)], (1, 0), (4, 0)),
        ("dfs", [(2, 0), (1, 0)], (0, 0), (3, 0)),
        ("astar", [(2, 0)], (3, 0), (1, 0)),
    ],
)
def test_a_cell_that_is_not_tied_may_not(algorithm, taken, right, wrong):
    grid = drawn("..S..G")
    assert Recording(grid, algorithm, prefer=[*taken, right]).choices(len(taken)) == [right]
    with pytest.raises(ValueError, match=f"cannot be next at expansion {len(taken) + 1}"):
        Recording(grid, algorithm, prefer=[*taken, wrong])
