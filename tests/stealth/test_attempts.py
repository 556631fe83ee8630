import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from stealth_answers import CASES, best, open_cells, price

from pathlab import Grid
from pathlab.stealth import ALGORITHMS, Guard, Level, attempts

each_level = pytest.mark.parametrize("level", CASES.values(), ids=CASES)
each_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)


@each_level
def test_the_last_attempt_is_as_good_as_a_search_that_knew_every_cone(level):
    last = {algorithm: list(attempts(level, algorithm))[-1] for algorithm in ALGORITHMS}
    ticks = best(level)
    assert {attempt.path is None for attempt in last.values()} == {ticks is None}
    assert ticks is None or len(last["bfs"].path) - 1 == ticks
    assert last["dijkstra"].cost == last["astar"].cost == best(level, weight="cost")


@each_level
@each_algorithm
def test_a_capture_teaches_the_cones_that_saw_it_and_nothing_else(level, algorithm):
    run, cells = list(attempts(level, algorithm)), open_cells(level.grid)
    learned = [set() for _ in range(level.period)]
    for number, attempt in enumerate(run, 1):
        assert attempt.number == number
        assert [attempt.known(tick + level.period) for tick in range(level.period)] == learned
        assert (attempt.caught_at is None) == (attempt is run[-1]) == (not attempt.caught_by)
        if (path := attempt.path) is None:
            assert best(level, attempt.known) is None
            continue
        assert (path[0], path[-1]) == (level.grid.start, level.grid.goal) and set(path) <= cells
        assert all(abs(a - c) + abs(b - d) <= 1 for (a, b), (c, d) in pairwise(path))
        assert attempt.cost == sum(price(level, cell) for cell in path[1:])
        assert not any(cell in learned[tick % level.period] for tick, cell in enumerate(path))
        tick = next((tick for tick, cell in enumerate(path) if cell in level.seen(tick)), None)
        assert attempt.caught_at == tick
        for index, lookout in enumerate([] if tick is None else level.guards_at(tick)):
            assert (index in attempt.caught_by) == (path[tick] in lookout.cells)
            if index in attempt.caught_by:
                learned[tick % level.period] |= lookout.cells


@each_level
def test_the_first_attempt_knows_nothing_of_the_cones(level):
    assert next(attempts(level)).cost == best(level, lambda tick: set(), weight="cost")


@each_algorithm
def test_seen_at_the_start_means_no_way(algorithm):
    first, last = attempts(Level(Grid.from_text("G.S.."), [Guard([(4, 0), (3, 0)])]), algorithm)
    assert (first.caught_at, first.caught_by) == (0, (0,))
    assert (last.path, last.cost, last.caught_at, last.expanded) == (None, None, None, 0)


@each_algorithm
def test_with_no_guards_every_tick_costs_one_whatever_the_terrain(algorithm):
    level = Level(Grid.from_text("S~=:G"), [])
    (only,) = attempts(level, algorithm)
    assert (level.period, level.seen(3), only.cost, only.expanded) == (1, set(), 4, 5)


def test_ends_that_coincide_or_are_rock():
    grid = Grid.from_text("S#\n.G")
    assert [a.path for a in attempts(Level(grid.replace(goal=(0, 0)), []))] == [[(0, 0)]]
    for end in ("start", "goal"):
        assert [a.path for a in attempts(Level(grid.replace(**{end: (1, 0)}), []))] == [None]


def test_a_big_level_with_no_way_is_searched_to_the_end(monkeypatch):
    monkeypatch.setattr("pathlab.search.query.GIVE_UP_AFTER", 3)
    (only,) = attempts(Level(Grid.from_text("S.......#G"), []))
    assert (only.path, only.expanded) == (None, 8)


def test_a_guard_turns_at_corners_and_at_both_ends():
    guard = Guard([[0, 0], np.array([1, 0]), (1, 0), (1, 1)])
    level = Level(Grid.from_text("..\n.."), [guard])
    poses = [(g.cell, g.facing) for tick in range(-1, 4) for g in level.guards_at(tick)]
    assert poses == [
        ((1, 0), (-1, 0)),
        ((0, 0), (1, 0)),
        ((1, 0), (0, 1)),
        ((1, 1), (0, -1)),
        ((1, 0), (-1, 0)),
    ]
    assert {type(number) for cell in guard.lane for number in cell} == {int}


ROOM = Grid.from_text("S.#.\n...G")
BEAT = [(0, 1), (2, 1)]
PRIMES = [Guard([(0, 0), (length, 0)]) for length in (83, 89, 97)]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Guard([(1, 1)]), "two or more"),
        (lambda: Guard([(1, 1), (1, 1)]), "two or more"),
        (lambda: Guard((1, 1)), "list of"),
        (lambda: Guard([(0, 0), (1.5, 0)]), "whole numbers"),
        (lambda: Guard([(0, 0), (2, 1)]), r"such as \(2, 0\)"),
        (lambda: Guard(BEAT, reach=-1), "reach is -1"),
        (lambda: Guard(BEAT, reach=float("nan")), "reach is nan"),
        (lambda: Guard(BEAT, angle=361), "angle is 361"),
        (lambda: Guard(BEAT, angle="70"), "angle is '70'"),
        (lambda: Level(ROOM, [Guard([(0, 0), (3, 0)])]), r"guards\[0\].*rock at \(2, 0\)"),
        (lambda: Level(ROOM, [Guard([(0, 1), (-1, 1)])]), "off the map"),
        (lambda: Level(ROOM, [Guard([(0, 1), (10**12, 1)])]), "off the map"),
        (lambda: Level(ROOM, [BEAT]), r"Guard\(route\)"),
        (lambda: Level(ROOM, Guard(BEAT)), "list of guards"),
        (lambda: Level("S.G", []), "from_text"),
        (lambda: Level(ROOM.replace(diagonal=True), []), "diagonal"),
        (lambda: Level(Grid.from_text("." * 98), PRIMES), "period of 1,433,078 ticks"),
        (lambda: attempts("alcove"), r"LEVELS\[name\]"),
        (lambda: attempts(Level(ROOM, []), "greedy"), "'greedy_best_first', 'astar'$"),
        (lambda: attempts(Level(ROOM, []), "jump"), "cannot search a level"),
        (lambda: attempts(Level(ROOM.replace(start=None), [])), "no start"),
        (lambda: attempts(Level(ROOM.replace(goal=None), [])), "no goal"),
    ],
)
def test_bad_input_is_refused_at_once(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_stealth_loads_nothing_heavy():
    code = (
        "import sys; from pathlab.stealth import LEVELS, attempts;"
        "list(attempts(LEVELS['alcove']));"
        "assert not {'matplotlib', 'scipy', 'ipywidgets'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
