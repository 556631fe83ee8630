"""The other browser tests are only as good as these promises of the harness."""

import pytest
from playwright.sync_api import expect


def test_cells_run_in_a_kernel_that_can_be_asked_and_restarted(notebook):
    tab = notebook(["x = 6 * 7", "import ipywidgets\nipywidgets.Button(description=str(x))", "1/0"])
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        tab.run_all()
    expect(tab.output(1).get_by_role("button")).to_have_text("42")
    tab.edit(0, "x = 5")
    tab.run(0)
    assert tab.evaluate("print(x)") == "5"
    tab.command("docmanager:save")
    tab.reload()
    assert tab.evaluate("print(x)") == "5"
    tab.restart()
    with pytest.raises(RuntimeError, match="NameError"):
        tab.evaluate("x")


def test_options_reach_the_page_and_closing_stops_the_kernel(lab):
    before = len(lab.server.request("GET", "kernels"))
    with lab.open(["1"], viewport=(900, 600), scale=2, touch=True, dark=True) as tab:
        seen = tab.page.evaluate(
            "[innerWidth, devicePixelRatio, 'ontouchstart' in window,"
            " document.body.dataset.jpThemeName]"
        )
        assert seen == [900, 2, True, "JupyterLab Dark"]
        assert len(lab.server.request("GET", "kernels")) == before + 1
    assert len(lab.server.request("GET", "kernels")) == before
