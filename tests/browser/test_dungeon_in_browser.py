from playwright.sync_api import expect

GAME = """
from pathlab import PointAndClick, load_tiled
from pathlab.maps import DUNGEON

game = PointAndClick(load_tiled(DUNGEON, ground="Ground", walls="Walls"), speed={})
game
"""


def start(notebook, speed, **options):
    tab = notebook([GAME.format(speed)], **options)
    tab.run_all()
    output = tab.output(0)
    expect(output.locator(".board")).to_have_attribute("data-step", "0")
    left, top, width, _ = map(int, tab.evaluate("print(*game.timeline.layout.panes[0])").split())

    def at(x, y):
        return {"x": left + (x + 0.5) * width / 24, "y": top + (y + 0.5) * width / 24}

    return output, output.locator("canvas"), output.locator(".caption"), at


def test_hover_redirect_and_start_again_in_mid_walk(notebook):
    output, canvas, caption, at = start(notebook, 60)
    canvas.hover(position=at(21, 8))
    expect(caption).to_contain_text("Only as far as")
    canvas.click(position=at(22, 14))
    expect(caption).to_contain_text("facing")
    canvas.click(position=at(3, 4))
    expect(caption).to_contain_text("Pip is at (3, 4).")
    canvas.click(position=at(22, 14))
    expect(caption).to_contain_text("facing")
    output.get_by_text("Start again").click()
    expect(caption).to_contain_text("To the chest at (22, 1): 21 moves")
    canvas.click(position=at(1, 3))
    expect(caption).to_contain_text("Pip is at (1, 3).")


def test_a_tap_collects_a_chest_and_the_keys_walk_on(notebook):
    output, canvas, caption, at = start(notebook, 500, touch=True, scale=2)
    canvas.tap(position=at(22, 1))
    expect(caption).to_have_text("Pip picks up the chest at (22, 1). Collected 1 of 4.")
    for key in ("ArrowLeft", "Enter"):
        output.locator(".stage").press(key)
    expect(caption).to_contain_text("Pip is at (2")
    expect(caption).to_contain_text("Collected 1 of 4")
