"""A learner's own code and answers: line by line, checked, and quizzed."""

from playwright.sync_api import expect
from shown import Shown

MARKUP = "<script>hit=1</script><img src=x onerror='hit=1'>"
HOSTILE = f"""def search(grid, start, goal):
    note = "{MARKUP}"
    print(note)
    raise ValueError(note)"""
NEWEST_FIRST = """def search(grid, start, goal):
    todo = [start]
    parents = {start: None}
    while todo:
        here = todo.pop()
        if here == goal:
            path = [goal]
            while parents[path[-1]]:
                path.append(parents[path[-1]])
            return path[::-1]
        for cell in grid.neighbors(here):
            if cell not in parents:
                parents[cell] = here
                todo.append(cell)"""


def define(tab, source):
    tab.edit(1, source)
    tab.run(1)


def test_markup_in_source_values_and_errors_stays_text(tab):
    define(tab, HOSTILE)
    stepper = Shown.run(tab, 2, 'Stepper(lesson_map("small world"), search, by="line")')
    expect(stepper.panels.locator(".code")).to_contain_text(MARKUP)
    stepper.button("Last").click()
    expect(stepper.caption).to_contain_text(MARKUP)
    expect(stepper.panels.locator(".plain")).to_contain_text("<script>")
    tab.edit(3, 'check(search, "bfs")')
    tab.run(3)
    expect(tab.output(3)).to_contain_text(MARKUP)
    for index in (2, 3):
        expect(tab.output(index).locator("script, [onerror]")).to_have_count(0)
    assert tab.page.evaluate("window.hit") is None


def test_line_by_line_marks_the_line_and_shows_the_variables(tab):
    define(tab, NEWEST_FIRST)
    stepper = Shown.run(tab, 2, 'Stepper(lesson_map("small world"), search)')
    stepper.button("Line by line").click()
    marked = stepper.panels.locator(".code .marked")
    expect(marked).to_be_visible()
    stepper.button("First").click()
    for line in NEWEST_FIRST.splitlines()[1:6]:
        expect(marked).to_contain_text(line.strip())
        stepper.button("Forward").click()
    expect(stepper.panels).to_contain_text("here = (2, 1)")
    stepper.button("Last").click()
    expect(stepper.caption).to_contain_text("It returned")
    stepper.button("Cell by cell").click()
    expect(marked).to_have_count(0)
    stepper.expect_step(stepper.ask("it.last_step"))
    stepper.assert_true_to_kernel()


def test_a_button_goes_to_the_first_wrong_step(tab):
    define(tab, NEWEST_FIRST)
    stepper = Shown.run(tab, 2, 'Stepper(check(search, "bfs").grid, search, by="line", step=-1)')
    stepper.button("Go to the first wrong step").click()
    expect(stepper.caption).to_contain_text("your search took")
    step, words = stepper.ask("it.timeline.remark")
    expect(stepper.caption).to_contain_text(words)
    stepper.expect_step(step)
    expect(stepper.slider).to_have_attribute("aria-valuenow", f"{step}.0")
    stepper.assert_true_to_kernel()


def test_a_failed_report_opens_its_own_replay(tab):
    define(tab, NEWEST_FIRST)
    tab.edit(2, 'report = check(search, "bfs")\nreport')
    tab.run(2)
    expect(tab.output(2).get_by_text("Run this cell to replay")).to_be_hidden()
    tab.output(2).get_by_role("button", name="Replay it at step 3").click()
    replay = Shown(tab, 2, "report").ready()
    replay.expect_step(3)
    expect(replay.caption).to_contain_text(replay.ask("it.slip.fact"))
    replay.button("Back").click()
    replay.expect_step(2)


def test_a_quiz_is_played_by_clicks_and_typed_prices(tab):
    quiz = Shown.run(tab, 1, 'Quiz(Grid.from_text("~S..G"), "dijkstra")')
    at, price = quiz.locator_of_cells(), quiz.menu("Its cost")
    tab.page.mouse.click(*at(0, 0))
    expect(quiz.caption).to_contain_text("Not yet: (0, 0) costs 3")
    tab.page.mouse.click(*at(2, 0))
    for typed, reply in [("2", "Not 2"), ("1", "Yes: 0 + 1 = 1")]:
        expect(price).to_be_focused()
        tab.page.keyboard.type(f"{typed}\n")
        expect(quiz.caption).to_contain_text(reply)
        expect(price).to_have_value("")
    tab.page.mouse.click(*at(3, 0))
    expect(price).to_be_focused()
    tab.page.keyboard.type("2")
    quiz.button("Answer").click()
    expect(quiz.panels).to_contain_text("1 of 2 right first time")
    before = quiz.look()["picture"]
    quiz.button("Fresh grid").click()
    expect(quiz.caption).not_to_contain_text("Yes")
    assert quiz.look()["picture"] != before
    quiz.assert_true_to_kernel()
