import random

import networkx
import numpy as np
import pytest
from search_answers import TERRAIN, drawn, random_grids

from pathlab import Grid, Stepper, distance_field, find_path, search_steps
from pathlab.search.named_log import log_named
from pathlab.search.strategies import STRATEGIES


@pytest.mark.parametrize("algorithm", STRATEGIES)
def test_each_snapshot_is_what_the_live_search_knew(algorithm):
    for grid in random_grids(40, True, costs=(1,) if algorithm == "jump" else TERRAIN):
        log, result = log_named(grid, algorithm), find_path(grid, algorithm=algorithm)
        assert log.ending[:3] == (result.status, result.path, result.cost)
        for n, step in enumerate(search_steps(grid, algorithm=algorithm), start=1):
            numbers = dict(step.cost_so_far)
            for cell, parent in step.came_from.items():
                if parent and algorithm in ("bfs", "dfs"):
                    numbers[cell] = numbers[parent] + 1
            assert log.at(n).snapshot() == (step.current, step.frontier, step.came_from, numbers)
        assert log.last_step == n == result.expanded


@pytest.mark.parametrize("algorithm", STRATEGIES)
def test_a_steppers_snapshot_and_table_follow_the_search(algorithm):
    for grid in random_grids(3, True, costs=(1,) if algorithm == "jump" else TERRAIN, side=6):
        stepper, rows = Stepper(grid, algorithm), []
        assert stepper.snapshot == (None, [grid.start], {grid.start: None}, {grid.start: 0})
        for n, step in enumerate(search_steps(grid, algorithm=algorithm), start=1):
            stepper.step = n
            assert stepper.snapshot[:3] == (step.current, step.frontier, step.came_from)
            rows.append((step.current, step.frontier))
        assert list(stepper.table()) == rows and stepper.table()[-2:] == rows[-2:]


def test_a_table_prints_as_an_answer_key():
    table = Stepper(drawn("S~G/..."), "astar").table()
    assert str(table).splitlines() == [
        "step  expanded  frontier after it, next first",
        "   1  (0, 0)    (1, 0): 4, (0, 1): 4",
        "   2  (1, 0)    (2, 0): 4, (0, 1): 4, (1, 1): 6",
        "   3  (2, 0)    (0, 1): 4, (1, 1): 6",
    ]
    assert table._repr_html_().count("<tr>") == 4


def test_a_long_table_is_cut_only_in_print():
    table = Stepper(Grid.from_text("S" + "." * 998 + "G")).table()
    assert (len(table), table[-1]) == (1000, ((999, 0), []))
    assert str(table).endswith("and 800 more rows")


@pytest.mark.parametrize(
    ("algorithm", "priority"),
    [("bfs", np.nan), ("dijkstra", 3), ("greedy_best_first", 1), ("astar", 4)],
)
def test_priorities(algorithm, priority):
    np.testing.assert_equal(log_named(drawn("S~G"), algorithm).at(1).priorities, [priority])


@pytest.mark.parametrize("algorithm", STRATEGIES)
def test_a_blocked_search_has_no_steps(algorithm):
    log = log_named(drawn("S#", diagonal=True).replace(goal=(1, 0)), algorithm)
    assert (log.ending.status, log.last_step, log.at(0).current) == ("blocked", 0, None)
    with pytest.raises(ValueError, match="from 0 to 0"):
        log.at(1)


def test_rings_count_moves_whatever_the_ground():
    log = log_named(drawn("~~.../.~S#./..#../#..../...G#"), "bfs")
    moves = log.at(log.last_step).numbers
    assert [(moves == ring).sum() for ring in range(7)] == [1, 2, 4, 4, 3, 4, 3]


def test_a_long_search_reports_before_it_is_over():
    told = []
    grid = Grid.from_costs(np.ones((300, 300)), start=(0, 0), goal=(299, 299))
    log_named(grid, "bfs", progress=told.append)
    assert told == sorted(set(told)) and told[0] < grid.size / 2 and told[-1] == grid.size


@pytest.mark.parametrize("algorithm", ["dijkstra", "astar"])
def test_any_tied_cell_may_go_next(algorithm):
    chance = random.Random(0)
    for grid in random_grids(25, True, costs=(1, 1, 2), side=6):
        taken, log = [], log_named(grid, algorithm)
        best = log.ending.cost
        while len(taken) < log.last_step:
            moment = log.at(len(taken))
            tied = np.isclose(moment.priorities, moment.priorities.min())
            taken.append(chance.choice(log.states(moment.frontier[tied])))
            log = log_named(grid, algorithm, prefer=taken)
            assert log.at(len(taken)).current == taken[-1]
        assert log.ending.cost == pytest.approx(best)


class Mine(Grid):
    pass


class Windy(Grid):
    """Going left costs double, and there is a trapdoor from the top left to the bottom right."""

    def moves(self, cell):
        moves = [(to, price * (1 + (to[0] < cell[0]))) for to, price in super().moves(cell)]
        corner = self.width - 1, self.height - 1
        return moves + [(corner, 7)] * (cell == (0, 0) and not self.blocks(corner, None))


@pytest.mark.parametrize("kind", [Mine, Windy])
def test_a_subclass_is_stepped_truly(kind):
    grid = kind.from_text("...\n.S.\n..G")
    stepper = Stepper(grid, "bfs", step=1)
    assert stepper.caption.startswith("Took (1, 1)")
    for n, step in enumerate(search_steps(grid, algorithm="bfs"), start=1):
        stepper.step = n
        assert stepper.snapshot[:3] == (step.current, step.frontier, step.came_from)


def test_a_field_obeys_a_subclass():
    for plain in random_grids(15, False):
        grid, graph = Windy(plain.numbered, plain.start, plain.goal), networkx.MultiDiGraph()
        for y, x in np.argwhere(np.isfinite(grid.costs)).tolist():
            graph.add_node((x, y))
            graph.add_weighted_edges_from(((x, y), *move) for move in grid.moves((x, y)))
        for field, way in (
            (distance_field(grid, grid.start), graph),
            (distance_field(grid, goal=grid.start), graph.reverse()),
        ):
            found = {(x, y): field.costs[y, x] for y, x in np.argwhere(np.isfinite(field.costs))}
            assert found == pytest.approx(
                networkx.shortest_path_length(way, grid.start, None, "weight")
            )


def test_a_learners_route_is_priced_by_a_subclass():
    stepper = Stepper(Windy.from_text("G.S"), lambda *_: [(2, 0), (1, 0), (0, 0)], step=-1)
    assert stepper.caption.startswith("It returned 2 moves, cost 4.")
