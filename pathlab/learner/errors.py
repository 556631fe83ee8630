"""Tells a learner's code from everyone else's, and finds their line in an error."""

import linecache
import os
import traceback
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType

from pathlab.learner.values import clip, short

_PACKAGE = str(Path(__file__).parents[1]) + os.sep
_LIBRARIES = (_PACKAGE, str(Path(os.__file__).parent) + os.sep, "<frozen ")


@lru_cache(maxsize=4096)
def is_learners(filename: str) -> bool:
    """Whether code from this file is none of pathlab's, Python's or an installed package's."""
    installed = "site-packages" in filename or "dist-packages" in filename
    return not (installed or filename.startswith(_LIBRARIES))


def quote_line(code: CodeType, number: int) -> str:
    """A line's number, its text when the source can be had, and the function that it is in."""
    text = clip(linecache.getline(code.co_filename, number).strip(), 100)
    function = f" of {code.co_name}" if code.co_name.isidentifier() else ""
    return f"line {number} (`{text}`){function}" if text else f"line {number}{function}"


def learners_lines(error: BaseException) -> list[tuple[FrameType, int]]:
    """The learner's frames in a traceback with their line numbers, innermost last."""
    places = [
        (frame, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if is_learners(frame.f_code.co_filename)
    ]
    # Methods that a dataclass generates have no source, and are not what the learner wrote.
    return [(f, n) for f, n in places if linecache.getline(f.f_code.co_filename, n)] or places


def describe_error(error: BaseException) -> str:
    """One sentence on an exception from a learner's code, with their line.

    >>> describe_error(KeyError((2, 1)))
    'Your code raised KeyError: (2, 1).'
    """
    lines = [quote_line(frame.f_code, number) for frame, number in learners_lines(error)[-1:]]
    subject = "L" + lines[0][1:] if lines else "Your code"
    if isinstance(error, SystemExit):
        return f"{subject} tried to exit Python; to leave a function, use return."
    if isinstance(error, NotImplementedError):
        return f"{subject} is still waiting for your code."
    # str(error) would run a __str__ or __repr__ of the learner's, which may be broken or huge.
    plain = not isinstance(error, KeyError)
    words = [arg if plain and type(arg) is str else short(arg) for arg in error.args[:3]]
    detail = clip(", ".join(words), 200).rstrip(".")
    sentence = f"{subject} raised {type(error).__name__}" + (f": {detail}" if detail else "")
    return sentence if sentence.endswith("?") else sentence + "."
