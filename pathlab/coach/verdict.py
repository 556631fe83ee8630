"""`verdict`: the one way in which an exercise that is not a whole search gets its answer."""

import inspect
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from pathlab.coach import exercises
from pathlab.coach.judging import Judge, NotYet
from pathlab.coach.report import Report
from pathlab.learner.observer import guarded

_BUDGET = 2500  # cells: a judge tries an answer several times over


def verdict(exercise: str, *answers: Any) -> Report:
    """Judge the answers to one of the lessons' exercises. A learner's mistake never raises.

    >>> verdict("tipping point", 5 / 3)
    Passed: With mud at 1.67, through costs 6 and around costs 6. They are exactly equal at 5/3.
    >>> verdict("count moves", len).passed
    False
    """
    judges: dict[str, Judge] = {}
    for module in iter_modules(exercises.__path__):
        judges |= import_module(f"{exercises.__name__}.{module.name}").JUDGES
    if not isinstance(exercise, str) or exercise not in judges:
        known = ", ".join(map(repr, sorted(judges)))
        raise ValueError(f"verdict takes the name of an exercise first: one of {known}")
    wanted = len(inspect.signature(judges[exercise]).parameters)
    if len(answers) != wanted:
        raise TypeError(f"{exercise!r} takes {wanted} after its name, but got {len(answers)}")
    run = guarded(lambda: judges[exercise](*answers), _BUDGET)
    if run.failure is None:
        return Report(True, None, str(run.value))
    if isinstance(error := run.failure.error, NotYet):
        return Report(False, "wrong_answer", str(error), error.grid, routes=error.routes)
    return Report(False, run.failure.kind, run.failure.message)
