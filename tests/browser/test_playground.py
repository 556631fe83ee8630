"""Pointer and keys on the board."""

import re

from playwright.sync_api import expect
from shown import Shown, notebook_state

ROWS = ["S...........", "............", ".........###", ".........#..", "G........#.."]
OPEN = f"Playground(Grid.from_text({chr(10).join(ROWS)!r}))"


def test_hover_previews_and_a_click_walks(tab):
    field = Shown.run(tab, 1, OPEN)
    at, pictures = field.locator_of_cells(), set()
    field.film()
    for cell, words in [
        ((3, 1), "To (3, 1): 4 moves"),
        ((9, 3), "(9, 3) is rock"),
        ((11, 4), "There is no route to (11, 4)"),
    ]:
        tab.page.mouse.move(*at(*cell), steps=8)
        expect(field.caption).to_contain_text(words)
        field.assert_true_to_kernel()
        pictures.add(field.look()["picture"])
    assert len(pictures) == 3
    tab.page.mouse.click(*at(2, 1))
    expect(field.caption).to_contain_text("Pip has walked to (2, 1): 3 moves")
    field.assert_true_to_kernel()
    assert len({tuple(look["place"]) for look in field.cut()}) == 1
    tab.page.mouse.move(*at(2, 3))
    expect(field.caption).to_contain_text("To (2, 3): 2 moves")


def test_a_click_in_mid_walk_redirects_from_where_pip_is(tab):
    field = Shown.run(tab, 1, OPEN)
    at = field.locator_of_cells()
    tab.evaluate("board(widget).speed = 3")  # a move a second, so that he cannot arrive first
    tab.page.mouse.click(*at(11, 0))
    field.until_past(3)
    tab.page.mouse.click(*at(0, 1))
    expect(field.caption).to_contain_text("Pip is walking to (0, 1)")
    tab.evaluate("board(widget).speed = 20")
    expect(field.caption).to_contain_text("Pip has walked to (0, 1)")
    walk = field.ask("it.timeline.cells")
    assert walk[:3] == [(0, 0), (1, 0), (2, 0)] and (11, 0) not in walk


def test_a_fast_stroke_leaves_no_gap_and_undo_takes_back_all_of_it(tab):
    field, mouse = Shown.run(tab, 1, OPEN), tab.page.mouse
    field.button("Rock").click()
    expect(field.stage).to_have_attribute("data-input", "paint")
    at, before = field.locator_of_cells(), field.look()
    mouse.move(*at(0, 1))
    mouse.down()
    mouse.move(*at(14, 1))  # in one leap, and off the edge
    expect(field.caption).to_contain_text("There is no route")
    mouse.up()
    expect(field.button("Undo")).to_be_enabled()
    assert field.ask("it.grid.to_text().split()") == [ROWS[0], "#" * 12, *ROWS[2:]]
    field.menu("Map as text").check()
    expect(field.output.locator("textarea")).to_have_value(re.compile("#{12}"))
    field.button("Undo").click()
    expect(field.caption).to_have_text(before["caption"])
    assert field.look()["picture"] == before["picture"]
    assert field.ask("it.grid.to_text().split()") == ROWS


def test_the_board_is_one_tab_stop_and_works_by_keys(tab):
    field, keyboard = Shown.run(tab, 2, OPEN), tab.page.keyboard
    field.button("Move flag").focus()
    before = notebook_state(tab)
    keyboard.press("Tab")
    expect(field.stage).to_be_focused()
    field.film()
    for key in ["ArrowRight", "ArrowRight", "ArrowDown", "x", "a"]:
        keyboard.press(key)
    expect(field.caption).to_contain_text("To (2, 1): 3 moves")
    expect(field.caption).to_have_attribute("aria-live", "polite")
    expect(field.canvas).to_have_accessible_name(re.compile("12"))
    keyboard.press("Enter")
    expect(field.caption).to_contain_text("Pip has walked to (2, 1)")
    assert len({tuple(look["place"]) for look in field.cut()}) == 1
    keyboard.press("Tab")
    expect(field.menu("Algorithm")).to_be_focused()
    field.button("Mud").press("Enter")
    expect(field.stage).to_have_attribute("data-input", "paint")
    for key in ["ArrowDown", "Space", "ArrowDown", "Space"]:
        field.stage.press(key)
    tab.wait()
    assert field.ask("[row[0] for row in it.grid.to_text().split()]") == list("S~~.G")
    assert notebook_state(tab) == before


def test_an_error_in_a_learners_function_shows_and_the_board_works_on(tab):
    tab.edit(1, "def straight(grid, start, goal):\n    1 / goal[1]\n    return [start, goal]")
    tab.run(1)
    field = Shown.run(tab, 2, OPEN[:-1] + ", straight)")
    at = field.locator_of_cells()
    tab.page.mouse.move(*at(3, 0))
    expect(field.caption).to_contain_text("ZeroDivisionError")
    expect(field.caption).to_contain_text("Line 2")
    expect(field.caption).to_have_class("caption trouble")
    tab.page.mouse.click(*at(0, 1))
    expect(field.caption).to_contain_text("Pip has walked to (0, 1)")


def test_a_click_lands_on_the_cell_that_the_hover_showed_even_between_pixels(tab):
    field = Shown.run(tab, 1, "Playground(Grid.from_costs([[1] * 900] * 60, start=(0, 0)))")
    x, y = field.locator_of_cells()(20, 30)
    tab.page.mouse.move(int(x) + 0.9, int(y) + 0.9)
    expect(field.caption).to_contain_text("To (")
    hovered = field.ask("tuple(board(it).hover)")
    tab.page.mouse.down()
    tab.page.mouse.up()
    expect(field.caption).to_contain_text(f" to {hovered}")  # walking, or walked


def test_one_tab_reaches_a_board_whose_cell_was_just_run_and_the_next_moves_on(tab):
    field, keyboard = Shown(tab, 1, ""), tab.page.keyboard
    tab.edit(1, OPEN)
    tab.cell(1).locator(".cm-content").press("Shift+Enter")
    field.ready()
    tab.wait()
    keyboard.press("Tab")
    expect(field.stage).to_be_focused()
    tab.cell(2).locator(".cm-content").press("Escape")
    keyboard.press("Tab")
    expect(field.stage).not_to_be_focused()
    tab.cell(1).locator(".cm-content").press("Escape")
    expect(tab.cell(1)).to_be_focused()
    keyboard.press("Tab")
    expect(field.stage).to_be_focused()
