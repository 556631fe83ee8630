"""A line of words that appears when a job is taking a while, and goes when it is done."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar

import ipywidgets as w
from IPython import get_ipython
from IPython.display import display

Say = Callable[[str], None]

_PATIENCE, _PAUSE = 0.6, 0.1  # seconds before the first report, and between two
_OUTLET: ContextVar[Say | None] = ContextVar("outlet", default=None)


@contextmanager
def reporting_to(say: Say) -> Iterator[None]:
    """When no cell is running, give `say` the progress of any job in this block, and then ""."""
    token = _OUTLET.set(say)
    try:
        yield
    finally:
        _OUTLET.reset(token)


@contextmanager
def progress(words: str, *, at_once: bool = False) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how much is done so far.

    `at_once` is for a long job that cannot report as it goes.
    """
    due, outlet = time.monotonic() + _PATIENCE, None

    def say(text: str) -> None:
        nonlocal outlet
        if outlet is None:
            outlet = cleanup.enter_context(_somewhere())
            cleanup.callback(outlet, "")
        outlet(text)

    def report(done: int) -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = now + _PAUSE
            say(f"{words} {done:,}…")

    with ExitStack() as cleanup:
        if at_once:
            say(words.removesuffix(":") + "…")
        yield report


@contextmanager
def _somewhere() -> Iterator[Say]:
    """Under the cell while it runs, since a widget that is still being made is not on show."""
    # What a widget's callback displays belongs to no cell, and would land in Jupyter's log.
    request = getattr(get_ipython(), "parent_header", None) or {}
    if request.get("msg_type") != "execute_request":
        yield _OUTLET.get() or (lambda text: None)
        return
    label = w.Label()
    # With no text form, a slow machine's saved outputs match a fast one's.
    place = display(label, exclude=["text/plain"], display_id=True)
    try:
        yield lambda text: setattr(label, "value", text)
    finally:
        place.update({}, raw=True)  # or the notebook would be saved with a dead widget in it
        label.close()
