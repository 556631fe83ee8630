from playwright.sync_api import expect

SETUP = "from pathlab import Stakeout\nfrom pathlab.stealth import LEVELS\n"


def test_it_plays_to_the_end_and_a_menu_starts_afresh(notebook):
    tab = notebook([SETUP + "Stakeout(LEVELS['bridges'])"])
    tab.run_all()
    out = tab.output(0)
    out.get_by_label("Speed").select_option("20 a second")
    out.get_by_title("Play or pause").click()
    expect(out.locator(".caption")).to_contain_text("There is no way through. After 6")
    out.get_by_label("Level").select_option("museum")
    expect(out.locator(".caption")).to_contain_text("Four guards")
    out.get_by_role("button", name="Next attempt").click()
    expect(out.locator(".caption")).to_contain_text("Attempt 2.")
    assert out.bounding_box()["height"] <= 610
    assert not tab.errors


def test_quick_keys_and_taps_all_steer(notebook):
    tab = notebook([SETUP + "Stakeout(LEVELS['courtyard'])"], touch=True)
    tab.run_all()
    out = tab.output(0)
    caption = out.locator(".caption")
    out.get_by_role("button", name="Try it yourself").click()
    expect(caption).to_contain_text("arrow keys")
    for key in ["ArrowDown", "ArrowUp"] * 8 + ["ArrowRight", "Space"]:
        tab.page.keyboard.press(key)
    tab.wait()
    expect(caption).to_have_text("Tick 18: Pip waits at (2, 1).")
    out.get_by_role("button", name="Down").tap()
    expect(caption).to_have_text("Tick 19: Pip steps down to (2, 2).")
    out.get_by_role("button", name="Watch").click()
    expect(caption).to_contain_text("Not caught yet")
    assert not tab.errors


def test_the_keys_still_steer_after_a_button_and_closing_leaves_nothing(notebook):
    tab = notebook([SETUP + "game = Stakeout(LEVELS['courtyard'], by_hand=True)\ngame"])
    tab.run_all()
    out = tab.output(0)
    caption, afresh = out.locator(".caption"), out.get_by_role("button", name="Start over")
    out.get_by_role("button", name="Down").click()
    tab.page.keyboard.press("ArrowRight")
    expect(caption).to_have_text("Tick 2: Pip steps right to (2, 2).")
    for start_over in (afresh.click, lambda: afresh.press("Enter")):
        start_over()
        expect(caption).to_contain_text("arrow keys")
        tab.page.keyboard.press("ArrowRight")
        tab.page.keyboard.press("Space")
        expect(caption).to_have_text("Tick 2: Pip waits at (2, 1).")
    tab.evaluate("game.close()")
    expect(tab.page.locator(".pathlab")).to_have_count(0)
    tab.wait()
    assert not tab.errors
