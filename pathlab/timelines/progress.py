"""How a job that is taking a while says how far it has got."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_PATIENCE, _PAUSE = 0.6, 0.1  # seconds before the first report, and between two
# Whoever shows a job sets this. It is given the words, and "" when the job is over.
OUTLET: ContextVar[Callable[[str], None]] = ContextVar("outlet", default=lambda words: None)


@contextmanager
def progress(words: str, *, at_once: bool = False) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how much is done so far.

    `at_once` is for a long job that cannot report as it goes.
    """
    due, say, spoke = time.monotonic() + _PATIENCE, OUTLET.get(), at_once

    def report(done: int) -> None:
        nonlocal due, spoke
        if (now := time.monotonic()) >= due:
            due, spoke = now + _PAUSE, True
            say(f"{words} {done:,}…")

    try:
        if at_once:
            say(words.removesuffix(":") + "…")
        yield report
    finally:
        if spoke:
            say("")
