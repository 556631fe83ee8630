import math

import pytest

from pathlab import Grid, Race, Sliders, find_path, lesson_map, random_map, search_steps

HEATH = lesson_map("heath")
BOG = Grid.from_text("S~~~G\n.....")


def at_the_end(race):
    race.step = -1
    return race.caption


def slide(sliders, value):
    sliders.children[1].value = value
    return sliders.caption


def weighted(weight=1):
    return search_steps(HEATH, heuristic=lambda cell, goal: weight * HEATH.estimate(cell, goal))


@pytest.mark.parametrize("seed", range(5))
def test_a_race_reports_what_each_search_does_alone(seed):
    grid = random_map("meadow", 12, seed=seed, diagonal=seed % 2 == 1)
    names = ["bfs", "dijkstra", "greedy_best_first", "astar"]
    results = [find_path(grid, algorithm=name) for name in names]
    race = Race(grid, names)
    assert race.last_step == max(result.expanded for result in results)
    for step in range(race.last_step + 1):
        for status, result in zip(race.timeline.frame(step).statuses, results, strict=True):
            assert status.startswith(f"{min(step, result.expanded)} expanded")
            assert ("cost" in status) == (step >= result.expanded)
    cheapest, least = at_the_end(race).split("Least work")
    assert "Dijkstra" in cheapest and "A*" in cheapest
    assert f" {min(result.expanded for result in results)} cells" in least


def test_a_function_that_crashes_or_cheats_cannot_win():
    def crashes(grid, start, goal):
        return grid.neighbors(start)[9]

    def leaps(grid, start, goal):
        return [start, goal]

    race = Race(BOG, [crashes, leaps, "astar"])
    caption = at_the_end(race)
    assert caption.startswith("Cheapest route: A*, cost 6. Least work: A*,")
    assert "crashes stopped" in caption and "IndexError" in caption
    assert "leaps did not get from Pip to the flag" in caption and "is not a move" in caption
    assert race.timeline.frame(race.last_step).trouble


def test_a_race_with_no_route_or_no_distance():
    assert at_the_end(Race(Grid.from_text("S#G"), ["bfs", "astar"])) == "Nobody found a route."
    there = Race(BOG.replace(goal=BOG.start), ["bfs", "bfs"])
    assert at_the_end(there).startswith("Cheapest route: BFS (1) and BFS (2), cost 0.")


@pytest.mark.parametrize("algorithms", ["bfs", ["bfs"], ["bfs"] * 5, ["bfs", "a*"]])
def test_a_bad_line_up_is_refused(algorithms):
    with pytest.raises(ValueError, match=r"two to four|unknown algorithm"):
        Race(BOG, algorithms)


def test_the_weight_runs_from_dijkstra_to_greedy():
    sliders = Sliders(HEATH, weighted, weight=(0, 4, 0.25))
    points = sliders.timeline.layout.chart.points
    assert len(points) == 17
    for weight, name in (0, "dijkstra"), (1, "astar"), (4, "greedy_best_first"):
        result = find_path(HEATH, algorithm=name)
        assert f"cost {result.cost:g}. {result.expanded} cells expanded" in slide(sliders, weight)
        assert (
            sliders.timeline.frame(0).spot == points[weight * 4] == (result.expanded, result.cost)
        )


def test_whole_number_sliders_stay_whole_and_a_search_may_stop_short():
    sliders = Sliders(HEATH, lambda near=2: search_steps(HEATH, within=near), near=(0, 3, 1))
    results = [find_path(HEATH, within=near) for near in range(4)]
    assert sliders.timeline.layout.chart.points == [(r.expanded, r.cost) for r in results]
    assert f"cost {results[2].cost:g}." in sliders.caption


def test_a_huge_range_is_sampled():
    sliders = Sliders(BOG, lambda n: search_steps(BOG, max_expansions=n), n=(1, 10**12, 1))
    assert sliders.caption == "n = 1. No route. 1 cell expanded."
    assert len(sliders.timeline.layout.chart.points) == 40


@pytest.mark.parametrize("answer", [None, find_path(Grid.from_text("S#G")), iter([])])
def test_no_route_is_said(answer):
    assert Sliders(BOG, lambda n: answer, n=(0, 1, 1)).caption == "n = 0. No route."


def test_a_route_may_be_an_iterator_and_a_default_may_be_a_fraction():
    sliders = Sliders(BOG, lambda n=0.5: reversed([(1, 0), (0, 0)]), n=(0, 2, 1))
    assert sliders.caption == "n = 0.5. Route: 1 move, cost 3."


def test_an_error_shows_in_the_widget_which_then_recovers():
    sliders = Sliders(HEATH, lambda n=1: weighted(1 / n), n=(0, 2, 1))
    assert "ZeroDivisionError" in slide(sliders, 0)
    assert slide(sliders, 1).endswith("cost 19. 57 cells expanded.")
    assert sliders.timeline.layout.chart


@pytest.mark.parametrize("span", [(0, 1), (1, 0, 1), (0, 1, 0), (0, math.inf, 1), 3])
def test_a_bad_range_is_refused(span):
    with pytest.raises(ValueError, match="lowest, highest, step"):
        Sliders(HEATH, weighted, weight=span)
