import numpy as np
import pytest
from hazards import HAZARDS, paces, paths_pile_up
from own_searches import Planner, both_ends, cheapest_first, library_queue, ripple

from pathlab import Grid
from pathlab.learner.containers import SequenceWatch
from pathlab.learner.function_log import log_function
from pathlab.learner.observer import observe
from pathlab.learner.variable_watch import VariableWatch
from pathlab.render.ground import Ground
from pathlab.search.named_log import log_named
from pathlab.timelines.stepping import ByLine

SMALL = Grid.from_text(".....\n..S#.\n..#..\n#....\n...G#")


def random_grid(seed, side=6, **rules):
    """Costs that never tie, so that there is only one right order."""
    random = np.random.default_rng(seed)
    costs = np.where(random.random((side, side)) < 0.15, np.inf, 1 + random.random((side, side)))
    costs[1, 1] = costs[-1, -1] = 1
    return Grid.from_costs(costs, start=(1, 1), goal=(side - 1, side - 1), **rules)


def assert_same_moments(theirs, ours, every=1):
    assert theirs.last_step == ours.last_step
    for step in [*range(0, ours.last_step, every), ours.last_step]:
        assert theirs.at(step).snapshot() == ours.at(step).snapshot()
        for name in ("reached", "priorities"):
            np.testing.assert_equal(getattr(theirs.at(step), name), getattr(ours.at(step), name))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("search", "algorithm"), [(ripple, "bfs"), (library_queue, "bfs"), (cheapest_first, "dijkstra")]
)
def test_a_textbook_search_looks_like_the_built_in(search, algorithm, seed):
    grid = random_grid(seed, diagonal=bool(seed % 2))
    assert_same_moments(log_function(search, grid), log_named(grid, algorithm))


@pytest.mark.parametrize(("search", "algorithm"), [(ripple, "bfs"), (cheapest_first, "dijkstra")])
def test_expansions_stay_complete_when_lines_run_out(search, algorithm):
    grid = random_grid(1, side=60, diagonal=True)
    log = log_function(search, grid)
    assert not log.has_every_line and len(log.lines) < 20_000
    assert_same_moments(log, log_named(grid, algorithm), every=97)


@pytest.mark.parametrize("front", [False, True])
def test_a_stack_is_told_from_a_queue_at_either_end_of_a_list(front):
    def search(grid, start, goal, take):
        cells, met = [start], {start}
        while cells:
            for cell in grid.neighbors(cells.pop(take)):
                if cell not in met:
                    met.add(cell)
                    cells.insert(0 if front else len(cells), cell)

    kinds = [log_function(lambda *a, end=end: search(*a, end), SMALL).order for end in (0, -1)]
    assert kinds == (["newest", "oldest"] if front else ["oldest", "newest"])


def test_variables_are_known_by_what_they_do():
    assert log_function(cheapest_first, SMALL).frontier.name == "pile"
    log = log_function(Planner(), SMALL)
    assert log.frontier.name == "self.pile"
    assert log.at(1).snapshot().frontier == [(2, 0), (1, 1)]
    assert log.at(1).priorities.tolist() == [6, 6]
    assert {line.function for line in log.lines} == {"__call__", "expand", "route"}


def test_a_comprehensions_own_variable_gets_no_role():
    def layers(grid, start, goal):
        layer, seen = {start: [start]}, {start}
        while layer and goal not in layer:
            layer = {
                there: [*path, there]
                for here, path in layer.items()
                for there in grid.neighbors(here)
                if there not in seen
            }
            seen |= set(layer)

    log = log_function(layers, SMALL)
    assert not log.walked(log.ticks[-1]) and log.at(log.last_step).reached.sum() == 21


def test_lines_and_steps_agree():
    log = log_function(ripple, SMALL)
    lines = ByLine(log, Ground(SMALL))
    for step in range(log.last_step + 1):
        assert lines.expansions_at(lines.step_at(step)) == step
        assert lines.moment(lines.step_at(step)).snapshot() == log.at(step).snapshot()
    place = log.lines[lines.step_at(1)]
    assert place.source[place.line - place.first_line].strip() == "here = line.popleft()"
    assert dict(place.variables)["line"] == "deque([(2, 0), (1, 1)])"


def test_a_walker_has_a_walk_and_no_frontier():
    def rightwards(grid, start, goal):
        trail = [start]
        while ahead := [cell for cell in grid.neighbors(trail[-1]) if cell[0] > trail[-1][0]]:
            trail.append(ahead[0])
        return trail

    log = log_function(rightwards, Grid.from_text("S..#G"))
    assert log.frontier is None
    assert log.walked(log.ticks[1]) == [(0, 0), (1, 0)]
    assert log.walked(log.lines[-1].tick) == [(0, 0), (1, 0), (2, 0)]
    assert not len(log_function(ripple, SMALL).walk.state)


def test_an_endless_walker_is_replayed_for_a_while():
    log = log_function(paces, SMALL)
    assert 10 < log.last_step < 300
    assert len(log.walked(log.ticks[-1])) == log.last_step + 1


def test_there_need_be_no_goal():
    log = log_function(ripple, SMALL.replace(goal=None))
    assert log.last_step == 21
    assert log.at(21).snapshot().cost_so_far[3, 2] == 6


def test_values_are_shown_without_their_own_repr():
    class Rude:
        def __init__(self):
            self.words = "<script>" * 10_000

        def __repr__(self):
            raise AssertionError

    def search(grid, start, goal):
        rude, loop = Rude(), []
        loop.append(loop)
        return rude.words

    log = log_function(search, SMALL)
    shown = dict(log.lines[-1].variables)
    assert log.ending.status == "returned"
    assert shown["rude"].startswith("Rude(words='<script>") and len(shown["rude"]) < 200
    assert shown["loop"] == "[[[…]]]"


@pytest.mark.parametrize(
    "function", [both_ends, max, *(h[0] for h in HAZARDS)], ids=lambda f: f.__name__
)
def test_any_run_can_be_replayed_to_its_end(function):
    log = log_function(function, SMALL)
    assert log.last_step < 300
    assert log.at(log.last_step).reached.sum() >= len(set(log.expanded))
    assert log.step_of(log.lines[-1].tick) == log.last_step
    assert log.lines[-1].line > 0


def test_a_stack_of_paths_is_not_followed_as_a_table_once_it_outgrows_the_map():
    grid = Grid.from_text("S..\n..G")
    watch = VariableWatch(grid, lambda done: None, lines=100)
    observe(paths_pile_up, grid, grid.start, grid.goal, listener=watch)
    assert [kind for _, name, kind in watch.watches if name == "todo"] == [SequenceWatch]
