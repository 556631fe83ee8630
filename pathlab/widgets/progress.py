"""A count that appears under the cell when a job is taking a while."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import ipywidgets as w
from IPython import get_ipython
from IPython.display import display

_PATIENCE = 0.6  # seconds


@contextmanager
def progress(words: str) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how much is done so far."""
    began, label = time.monotonic(), None

    def report(done: int) -> None:
        nonlocal label
        if label is None and time.monotonic() - began > _PATIENCE and get_ipython():
            label = w.Label()
            # With no text form, a slow machine's saved outputs match a fast one's.
            display(label, exclude=["text/plain"])
        if label is not None:
            label.value = f"{words} {done:,}…"

    try:
        yield report
    finally:
        if label is not None:
            label.close()
