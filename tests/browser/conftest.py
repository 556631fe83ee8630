import os
from contextlib import ExitStack

import pytest
from lab import find_chromium, open_lab
from shown import WIDGET_USER


@pytest.fixture(scope="session")
def lab():
    if find_chromium() is None:
        advice = "no Chromium found; put it on PATH, or set CHROMIUM to its path"
        if os.environ.get("CI"):
            pytest.fail(f"CI must run the browser tests: {advice}", pytrace=False)
        pytest.skip(f"skipping the browser tests: {advice}")
    with open_lab() as running:
        yield running


@pytest.fixture
def notebook(lab):
    """`notebook(cells, **options)` opens a notebook as `Lab.open` does, until the test ends."""
    with ExitStack() as opened:
        yield lambda cells, **options: opened.enter_context(lab.open(cells, **options))


@pytest.fixture(scope="session")
def _shared_tab(lab):
    with lab.open(["from pathlab import *", "", "", "", ""]) as running:
        running.run(0)
        running.evaluate(WIDGET_USER)
        yield running


@pytest.fixture
def tab(_shared_tab):
    """One notebook for many tests, as opening one is slow: pathlab is imported in cell 0, and
    cells 1 to 4 are free. A JavaScript error fails the test."""
    yield _shared_tab
    _shared_tab.page.mouse.move(0, 0)
    _shared_tab.command("notebook:clear-all-cell-outputs")
    _shared_tab.page.evaluate("localStorage.clear()")  # or a later test is offered a painting
    errors, _shared_tab.errors = _shared_tab.errors, []
    assert not errors
