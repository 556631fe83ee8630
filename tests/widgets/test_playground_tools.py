import math
import random
from itertools import pairwise

import ipywidgets as w
import pytest
from widget_user import (
    board,
    breadth_first,
    choose,
    control,
    crashes,
    never_ends,
    parts,
    press,
    shown,
)

from pathlab import Grid, Playground, find_path, lesson_map, random_map
from pathlab.timelines.brush import stroke_cells

LAWN = Grid.from_text("S....\n.....\n....G")


def hover(playground, cell):
    board(playground).hover = cell and list(cell)
    return shown(playground)["caption"]


def arrive(playground):
    board(playground).step = board(playground).last_step


def test_a_hover_tells_the_route_or_why_there_is_none():
    playground = Playground(lesson_map("field"))
    assert hover(playground, (1, 4)) == "To (1, 4): 3 moves, cost 3."
    assert hover(playground, (4, 1)) == "(4, 1) is rock."
    assert hover(playground, (9, 9)) == "There is no route to (9, 9)."


def test_a_click_walks_there_and_leaves_the_map_alone():
    playground = Playground(LAWN)
    press(playground, (4, 0))
    assert playground.caption == "Pip is walking to (4, 0)."
    arrive(playground)
    assert playground.caption == "Pip has walked to (4, 0): 4 moves, cost 4."
    assert hover(playground, (4, 2)) == "To (4, 2): 2 moves, cost 2."
    assert playground.grid == LAWN


@pytest.mark.parametrize("seed", range(4))
def test_redirected_at_any_moment_pip_never_jumps(seed):
    grid, dice = random_map("scatter", 9, seed=seed, diagonal=seed % 2 == 1), random.Random(seed)
    playground, step, places = Playground(grid, "astar"), 0, [grid.start]
    for _ in range(12):
        press(playground, (dice.randrange(9), dice.randrange(9)), step=step)
        until = dice.randint(step, board(playground).last_step)
        places += [
            playground.timeline.frame(s).scenes[0].actors[-1].at for s in range(step, until + 1)
        ]
        board(playground).step = step = until
        assert all(b in grid.neighbors(a) for a, b in pairwise(playground.timeline.cells))
    assert len(set(places)) > 10
    assert max(math.dist(a, b) for a, b in pairwise(places)) < 0.5


def test_a_stroke_has_no_gaps_however_fast():
    dice = random.Random(0)
    for _ in range(200):
        points = [(dice.randint(-9, 9), dice.randint(-9, 9)) for _ in range(3)]
        cells = stroke_cells(points)
        assert set(points) <= set(cells)
        assert all(math.dist(a, b) == 1 for a, b in pairwise(cells))


def test_paint_undo_and_text():
    playground = Playground(LAWN, "dijkstra", tool="mud")
    press(playground, (0, 0), (9, 0))
    choose(playground, "Rock")
    press(playground, (2, 0), (2, 2))
    assert playground.grid.to_text() == "S~#~~\n..#..\n..#.G"
    assert playground.caption == "There is no route to (4, 2)."
    (text,) = [part for part in parts(playground) if isinstance(part, w.Textarea)]
    assert text.value == playground.grid.to_text()
    for _ in range(3):
        control(playground, "Undo").click()
    assert playground.grid == LAWN and text.value == LAWN.to_text()


def test_typed_text_changes_the_map_and_a_mistake_loses_nothing():
    playground = Playground(LAWN)
    (text,) = [part for part in parts(playground) if isinstance(part, w.Textarea)]
    text.value = "S~G\n.x."
    assert "line 2, column 2" in shown(playground)["caption"] and playground.grid == LAWN
    assert text.value == "S~G\n.x."
    text.value = "S~G\n..."
    assert playground.grid == Grid.from_text("S~G\n...")


def test_the_route_follows_a_stroke_before_it_ends():
    playground = Playground(Grid.from_text("S.G\n..."), tool="rock")
    board(playground).stroke = [[1, 0]]
    assert shown(playground)["caption"] == "To (2, 0): 4 moves, cost 4."


def test_the_ends_move_but_not_onto_rock():
    playground = Playground(Grid.from_text("S.#.G"), tool="start")
    press(playground, (0, 0), (2, 0))
    choose(playground, "Move flag")
    press(playground, (3, 0))
    assert playground.grid.to_text() == ".S#G."


def test_the_menu_and_the_diagonal_switch_change_the_route():
    playground = Playground(Grid.from_text("S~~~G\n....."))
    assert "cost 10" in playground.caption
    control(playground, "Algorithm").label = "Dijkstra"
    assert "cost 6" in shown(playground)["caption"]
    control(playground, "Diagonals").value = True
    assert "cost 4.83" in shown(playground)["caption"] and playground.grid.diagonal
    control(playground, "Undo").click()
    assert not control(playground, "Diagonals").value and not playground.grid.diagonal


def test_the_shown_search_is_that_of_the_hovered_cell():
    grid = lesson_map("marsh")
    playground = Playground(grid, "astar", show_search=True)
    expanded = find_path(grid, goal=(5, 5)).expanded
    assert hover(playground, (5, 5)).endswith(f"{expanded} cells expanded.")


@pytest.mark.parametrize("show_search", [False, True])
@pytest.mark.parametrize(("function", "words"), [(crashes, "KeyError"), (never_ends, "never")])
def test_a_learners_error_shows_and_the_field_keeps_working(function, words, show_search):
    playground = Playground(LAWN, function, show_search=show_search)
    press(playground, (1, 1))
    assert words in shown(playground)["caption"] and shown(playground)["trouble"]
    control(playground, "Algorithm").label = "BFS"
    assert hover(playground, (1, 0)).startswith("To (1, 0): 1 move")


def test_a_learners_function_steers_pip():
    playground = Playground(LAWN, breadth_first)
    press(playground, (3, 1))
    assert playground.timeline.cells == breadth_first(LAWN, (0, 0), (3, 1))


def test_a_learners_function_is_asked_about_rock_too():
    playground = Playground(Grid.from_text("S#G"), breadth_first)
    assert hover(playground, (1, 0)) == "To (1, 0): It returned None."


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("algorithm", ["bfs", "dijkstra", "astar"])
def test_a_big_map_gets_the_cost_of_find_path_with_or_without_show_search(algorithm, diagonal):
    grid = random_map("meadow", 56, seed=2, diagonal=diagonal)
    result = find_path(grid, algorithm=algorithm)
    for show_search in (False, True):
        playground = Playground(grid, algorithm, show_search=show_search)
        assert ("distance field" in playground.caption) != show_search
        assert f"moves, cost {round(result.cost, 2):g}," in playground.caption
        press(playground, grid.goal)
        if show_search or algorithm == "bfs":
            assert playground.timeline.cells == result.path


def test_a_big_map_with_moves_of_its_own_gets_the_route_of_find_path():
    class Backwards(Grid):
        def moves(self, cell):
            return super().moves(cell)[::-1]

    grid = Backwards.from_costs([[1] * 51] * 51, start=(0, 0), goal=(3, 3))
    playground = Playground(grid)
    press(playground, grid.goal)
    assert playground.timeline.cells == find_path(grid, algorithm="bfs").path


def test_bad_input():
    with pytest.raises(ValueError, match="no start"):
        Playground(Grid.from_text("..G"))
    with pytest.raises(ValueError, match="unknown algorithm"):
        Playground(LAWN, "fastest")
    with pytest.raises(ValueError, match="unknown tool"):
        Playground(LAWN, tool="lava")
