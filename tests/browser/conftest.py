import os
from contextlib import ExitStack

import pytest
from lab import find_chromium, open_lab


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
