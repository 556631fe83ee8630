import sys

from lab import Server
from playwright.sync_api import expect


def test_pathlab_lab_opens_the_first_lesson(lab, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    server = Server(tmp_path, [sys.executable, "-m", "pathlab", "lab", "my lessons"])
    try:
        with lab.browser.new_context() as context:
            page = context.new_page()
            page.goto(f"http://127.0.0.1:{server.port}/?token={server.token}")
            tab = page.locator("#jp-main-dock-panel .lm-TabBar-tab.jp-mod-current")
            expect(tab).to_have_text("00_start_here.ipynb", timeout=120_000)
            expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle", timeout=120_000)
    finally:
        server.close()
    assert (server.root / "my lessons" / "00_start_here.ipynb").is_file()
