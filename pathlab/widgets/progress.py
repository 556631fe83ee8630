"""Shows a long job's progress under the running cell, or else on the board that set it off."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as w
from IPython import get_ipython
from IPython.display import display

from pathlab.timelines.progress import OUTLET


@contextmanager
def showing_progress(on_board: Callable[[str], None] = lambda words: None) -> Iterator[None]:
    # What a widget's callback displays belongs to no cell, and would land in Jupyter's log.
    request = getattr(get_ipython(), "parent_header", None) or {}
    token = OUTLET.set(_UnderCell() if request.get("msg_type") == "execute_request" else on_board)
    try:
        yield
    finally:
        OUTLET.reset(token)


class _UnderCell:
    """A line of its own, since a widget that is still being made is not on show."""

    _label: Any = None

    def __call__(self, words: str) -> None:
        if self._label is None:
            self._label = w.Label()
            # With no text form, a slow machine's saved outputs match a fast one's.
            self._place = display(self._label, exclude=["text/plain"], display_id=True)
        self._label.value = words
        if not words:
            self._place.update({}, raw=True)  # or the notebook would be saved with a dead widget
            self._label.close()
            self._label = None
