"""In a notebook, a refusal of bad input shows the learner's lines and our sentence, and no more.

A refusal is told from a bug by its traceback, when IPython is about to show it. So no function
is wrapped, nothing runs until there is an error, and a program catches what was raised.
"""

import sys
from opcode import opmap
from types import TracebackType
from typing import Any


def shorten_refusals(shell: Any) -> None:
    """Have an IPython shell show our refusals briefly. Every other error passes untouched."""
    show = shell.showtraceback

    def showtraceback(exc_tuple: Any = None, *args: Any, **options: Any) -> Any:
        kind, error, entry = exc_tuple or sys.exc_info()
        entries = []
        while entry is not None:
            entries.append(entry)
            entry = entry.tb_next
        if entries and _is_refusal(error, entries[-1]):
            exc_tuple = kind, error, _learners_frames(entries)
        return show(exc_tuple, *args, **options)

    shell.showtraceback = showtraceback


def _is_ours(entry: TracebackType) -> bool:
    # By module and not by file, since the methods that a dataclass generates have no file.
    return str(entry.tb_frame.f_globals.get("__name__")).partition(".")[0] == "pathlab"


def _is_refusal(error: object, origin: TracebackType) -> bool:
    """Whether it began at a `raise` statement of ours, and is of a type that blames the input."""
    raised = origin.tb_frame.f_code.co_code[origin.tb_lasti] == opmap["RAISE_VARARGS"]
    blames_input = ValueError | TypeError | LookupError | AttributeError | OSError
    return raised and isinstance(error, blames_input) and _is_ours(origin)


def _learners_frames(entries: list[TracebackType]) -> TracebackType | None:
    """The learner's frames, below the outermost one, which IPython takes for its own and skips."""
    from pathlab.learner.errors import is_learners

    kept = None
    for entry in reversed(entries):
        learners = is_learners(entry.tb_frame.f_code.co_filename) and not _is_ours(entry)
        if learners or entry is entries[0]:
            kept = TracebackType(kept, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    return kept
