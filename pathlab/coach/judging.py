"""What the judge of an exercise works with.

A judge is a plain function of the learner's answers. It returns a sentence of praise, or raises
`NotYet` with a sentence that says what it saw.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any

from pathlab.learner.values import short
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

Judge = Callable[..., str]


class NotYet(Exception):
    """An answer falls short. With a grid, the verdict draws it and up to three routes by name."""

    def __init__(
        self, message: str, grid: Grid | None = None, routes: Mapping[str, Sequence[Cell]] = {}
    ):
        super().__init__(message)
        self.grid, self.routes = grid, routes


def expect(call: str, got: Any, wanted: Any, question: str, grid: Grid | None = None) -> None:
    """Insist on a value; `call` begins the sentence. For a dict, name a key at which it differs."""
    fact = None
    if isinstance(wanted, dict) and isinstance(got, Mapping):
        for key in [*wanted, *got]:
            if key not in got:
                fact = f"leaves out {key!r}"
            elif key not in wanted:
                fact = f"includes {short(key)}, which should not be there"
            elif not _same(got[key], wanted[key]):
                fact = f"gives {short(got[key])} for {key!r}, but should give {short(wanted[key])}"
            if fact:
                break
    elif not _same(got, wanted):
        fact = f"gives {short(got)}, but should give {short(wanted)}"
    if fact:
        raise NotYet(f"{call} {fact}. {question}", grid)


def _same(got: Any, wanted: Any) -> bool:
    numbers = isinstance(got, Real) and isinstance(wanted, Real)
    return math.isclose(got, wanted, abs_tol=1e-9) if numbers else bool(got == wanted)


def as_trip(answer: Any) -> tuple[Grid, Cell, Cell]:
    """A map of the learner's, with its two ends."""
    if not isinstance(answer, Grid):
        raise NotYet(f"The answer should be a grid, but it is {short(answer)}.")
    if answer.start is None or answer.goal is None:
        raise NotYet("The map needs both an S and a G.", answer)
    return answer, answer.start, answer.goal
