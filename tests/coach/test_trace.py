from dataclasses import fields

import numpy as np
import pytest
from hazards import HAZARDS, paces
from own_searches import Planner, both_ends, cheapest_first, library_queue, ripple

from pathlab import Grid
from pathlab.learner import recorder
from pathlab.learner.trace import Trace
from pathlab.search.recording import Recording

SMALL = Grid.from_text(".....\n..S#.\n..#..\n#....\n...G#")


def random_grid(seed, side=6, **rules):
    """Costs that never tie, so that there is only one right order."""
    random = np.random.default_rng(seed)
    costs = np.where(random.random((side, side)) < 0.15, np.inf, 1 + random.random((side, side)))
    costs[1, 1] = costs[-1, -1] = 1
    return Grid.from_costs(costs, start=(1, 1), goal=(side - 1, side - 1), **rules)


def assert_same_moments(trace, recording, every=1):
    assert trace.last_step == recording.last_step
    for step in [*range(0, trace.last_step, every), trace.last_step]:
        theirs, ours = trace.at(step), recording.at(step)
        for field in fields(ours):
            name = field.name
            np.testing.assert_equal(getattr(theirs, name), getattr(ours, name), f"{name} at {step}")


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("search", "algorithm"), [(ripple, "bfs"), (library_queue, "bfs"), (cheapest_first, "dijkstra")]
)
def test_a_textbook_search_looks_like_the_built_in(search, algorithm, seed):
    grid = random_grid(seed, diagonal=bool(seed % 2))
    assert_same_moments(Trace(search, grid), Recording(grid, algorithm))


@pytest.mark.parametrize(("search", "algorithm"), [(ripple, "bfs"), (cheapest_first, "dijkstra")])
def test_expansions_stay_complete_when_lines_run_out(search, algorithm):
    grid = random_grid(1, side=60, diagonal=True)
    trace = Trace(search, grid)
    assert not trace.has_every_line and trace.last_line_step == recorder.LINES
    assert_same_moments(trace, Recording(grid, algorithm), every=97)


@pytest.mark.parametrize("front", [False, True])
def test_a_stack_is_told_from_a_queue_at_either_end_of_a_list(front):
    def search(grid, start, goal, take):
        cells, met = [start], {start}
        while cells:
            for cell in grid.neighbors(cells.pop(take)):
                if cell not in met:
                    met.add(cell)
                    cells.insert(0 if front else len(cells), cell)

    kinds = [Trace(lambda *a, end=end: search(*a, end), SMALL).at(1).kind for end in (0, -1)]
    assert kinds == (["stack", "queue"] if front else ["queue", "stack"])


def test_variables_are_known_by_what_they_do():
    roles = {"frontier": "pile", "numbers": "paid", "parents": "back", "reached": "back"}
    assert Trace(cheapest_first, SMALL).roles == roles
    trace = Trace(Planner(), SMALL)
    assert trace.roles == {"frontier": "self.pile", "reached": "self.done"}
    assert trace.at(1).frontier == (((1, 1), 6.0), ((2, 0), 6.0))
    functions = {trace.place(i).function for i in range(trace.last_line_step + 1)}
    assert functions == {"__call__", "expand", "route"}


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

    roles = Trace(layers, SMALL).roles
    assert roles["reached"] == "seen" and "path" not in roles.values()


def test_lines_and_steps_agree():
    trace = Trace(ripple, SMALL)
    for step in range(trace.last_step + 1):
        line = trace.line_of(step)
        assert trace.step_of(line) == step
        assert trace.at_line(line).frontier == trace.at(step).frontier
    place = trace.place(trace.line_of(1))
    assert place.source[place.line - place.first_line].strip() == "here = line.popleft()"
    assert dict(place.variables)["line"] == "deque([(2, 0), (1, 1)])"


def test_a_walker_has_a_walk_and_no_frontier():
    def rightwards(grid, start, goal):
        trail = [start]
        while ahead := [cell for cell in grid.neighbors(trail[-1]) if cell[0] > trail[-1][0]]:
            trail.append(ahead[0])
        return trail

    trace = Trace(rightwards, Grid.from_text("S..#G"))
    assert trace.at(1).kind is None
    assert trace.walk_at(1) == [(0, 0), (1, 0)]
    assert trace.walk_at_line(trace.last_line_step) == [(0, 0), (1, 0), (2, 0)]
    assert Trace(ripple, SMALL).walk_at_line(20) == []


def test_an_endless_walker_is_replayed_for_a_while():
    trace = Trace(paces, SMALL)
    assert 10 < trace.last_step < 300
    assert len(trace.walk_at(trace.last_step)) == trace.last_step + 1


def test_there_need_be_no_goal():
    trace = Trace(ripple, SMALL.replace(goal=None))
    assert trace.last_step == 21
    assert trace.at(21).numbers[2, 3] == 6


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

    trace = Trace(search, SMALL)
    shown = dict(trace.place(trace.last_line_step).variables)
    assert trace.run.failure is None
    assert shown["rude"].startswith("Rude(words='<script>") and len(shown["rude"]) < 200
    assert shown["loop"] == "[[[…]]]"


@pytest.mark.parametrize(
    "function", [both_ends, max, *(h[0] for h in HAZARDS)], ids=lambda f: f.__name__
)
def test_any_run_can_be_replayed_to_its_end(function):
    trace = Trace(function, SMALL)
    assert trace.last_step < 300
    assert trace.at(trace.last_step).expanded == trace.last_step
    assert trace.step_of(trace.last_line_step) <= trace.last_step
    assert trace.place(trace.last_line_step).line > 0
