"""Small windows, touch, the dark theme and dense screens."""

import re

import pytest
from playwright.sync_api import expect
from shown import Shown
from test_own_code_on_page import NEWEST_FIRST

WIDGETS = [
    'Stepper(lesson_map("marsh"), "astar", step=20)',
    'Stepper(lesson_map("field"), search, by="line", step=40)',
    'Playground(lesson_map("field"))',
    'Race(lesson_map("marsh"), ["bfs", "dijkstra", "greedy_best_first", "astar"])',
    'Quiz(lesson_map("field"), "dijkstra")',
]


@pytest.fixture(scope="module")
def tablet(lab):
    cells = [f"from pathlab import *\n{NEWEST_FIRST}", ""]
    with lab.open(cells, viewport=(900, 900), scale=2, touch=True, dark=True) as tab:
        tab.run(0)
        yield tab
        assert not tab.errors


def assert_fits(shown):
    """The whole widget can be on the screen at once, and nothing of it is cut off."""
    room = shown.page.locator(".jp-Notebook").bounding_box()
    box = shown.output.locator(".pathlab").bounding_box()
    assert box["height"] <= room["height"]
    for part in shown.output.locator(
        "canvas, ol, .caption, button:visible, select, [role=slider]"
    ).all():
        place = part.bounding_box()
        assert place["x"] + place["width"] <= room["x"] + room["width"]
    spill = "boxes => boxes.map((box) => box.scrollWidth - box.clientWidth)"
    assert max(shown.output.locator(".widget-box").evaluate_all(spill)) <= 1


@pytest.mark.parametrize("code", WIDGETS)
def test_a_widget_fits_1366_by_768(tab, code):
    tab.evaluate(NEWEST_FIRST)
    assert_fits(Shown.run(tab, 1, code))


@pytest.mark.parametrize("code", WIDGETS)
def test_a_widget_fits_a_900_pixel_window(tablet, code):
    assert_fits(Shown.run(tablet, 1, code))


def test_a_dense_screen_gets_a_dot_for_every_pixel(tablet):
    stepper = Shown.run(tablet, 1, WIDGETS[0])
    expect(stepper.canvas).to_have_js_property(
        "width", 2 * stepper.ask("it.timeline.layout.size[0]")
    )
    stepper.button("Forward").tap()
    stepper.expect_step(21)
    stepper.assert_true_to_kernel()


def test_words_are_light_on_the_dark_theme(tablet):
    stepper = Shown.run(tablet, 1, WIDGETS[1])
    for words in (stepper.caption, stepper.panels.locator("li:not(.marked)").first):
        color = words.evaluate("words => getComputedStyle(words).color")
        assert min(map(int, re.findall(r"\d+", color)[:3])) > 200


def test_a_tap_walks_and_a_finger_paints_without_scrolling(tablet):
    field = Shown.run(
        tablet, 1, 'Playground(Grid.from_text("S....\\n" + ".....\\n" * 3 + "....G"))'
    )
    tablet.page.touchscreen.tap(*field.locator_of_cells()(1, 1))
    expect(field.caption).to_contain_text("Pip has walked to (1, 1)")
    field.button("Mud").tap()
    expect(field.stage).to_have_attribute("data-input", "paint")
    at, place = field.locator_of_cells(), field.look()["place"]
    screen = tablet.page.context.new_cdp_session(tablet.page)
    for kind, rows in [("Start", [4]), ("Move", [2]), ("Move", [0]), ("End", [])]:
        points = [dict(zip("xy", at(2, row), strict=True)) for row in rows]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(field.button("Undo")).to_be_enabled()
    assert field.ask("[row[2] for row in it.grid.to_text().split()]") == ["~"] * 5
    assert field.look()["place"] == place


EVERY_WIDGET = [
    'Stepper(lesson_map("marsh"), "astar")',
    'Race(lesson_map("marsh"), ["bfs", "astar"])',
    'Replay(lesson_map("field"), [Track("Pip", [(x, 0) for x in range(7)])])',
    'Stakeout(__import__("pathlab.stealth").stealth.LEVELS["alcove"])',
    'Sliders(lesson_map("field"), lambda x: [(x, 0)], x=(0, 6, 1))',
    'Playground(lesson_map("field"))',
    'Quiz(lesson_map("field"))',
]


@pytest.mark.parametrize("code", EVERY_WIDGET, ids=lambda code: code.partition("(")[0])
def test_a_widget_answers_to_keys_alone_and_to_touch(tablet, code):
    shown, keyboard = Shown.run(tablet, 1, code), tablet.page.keyboard
    has_slider = shown.slider.count() > 0
    main = shown.slider if has_slider else shown.stage
    shown.output.locator("button, [role=slider], .stage[tabindex]").first.focus()
    for _ in range(20):
        if main.evaluate("part => part.matches(':focus')"):
            break
        keyboard.press("Tab")
    before = shown.caption.inner_text()
    keyboard.press("ArrowRight")
    if code.startswith("Quiz"):
        keyboard.press("Enter")
    expect(shown.caption).not_to_have_text(before)

    before = shown.caption.inner_text()
    if has_slider:
        track = shown.output.locator(".noUi-base").bounding_box()
        tablet.page.touchscreen.tap(track["x"] + 0.85 * track["width"], track["y"] + 1)
    else:
        tablet.page.touchscreen.tap(*shown.locator_of_cells()(0, 1))
    expect(shown.caption).not_to_have_text(before)
