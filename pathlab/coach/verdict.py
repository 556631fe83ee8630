"""`verdict`: the one way in which an exercise that is not a whole search gets its answer."""

import inspect
from collections.abc import Callable, Iterator
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from pathlab.coach import exercises
from pathlab.coach.judging import Function, NotYet
from pathlab.coach.report import Report
from pathlab.learner.advice import COSTS
from pathlab.learner.observer import guarded, not_a_function
from pathlab.learner.values import names_in

_BUDGET = 2500  # cells: a judge tries an answer several times over


def verdict(exercise: str, *answers: Any) -> Report:
    """Judge the answers to one of the lessons' exercises. A learner's mistake never raises.

    >>> verdict("tipping point", 5 / 3)
    Passed: With mud at 1.67, through costs 6 and around costs 6. They are exactly equal at 5/3.
    >>> verdict("count moves", len).passed
    False
    """
    judges = dict(_judges())
    if not isinstance(exercise, str) or exercise not in judges:
        known = ", ".join(map(repr, sorted(judges)))
        raise ValueError(f"verdict takes the name of an exercise first: one of {known}")
    wanted = inspect.signature(judges[exercise]).parameters.values()
    if len(answers) != len(wanted):
        raise TypeError(f"{exercise!r} takes {len(wanted)} after its name, but got {len(answers)}")
    for answer, parameter in zip(answers, wanted, strict=True):
        if parameter.annotation is Function and not callable(answer):
            return Report(False, "crash", not_a_function(answer, "function"))
    run = guarded(lambda: judges[exercise](*answers), _BUDGET)
    if (failure := run.failure) is None:
        return Report(True, None, str(run.value))
    if isinstance(error := failure.error, NotYet):
        message = f"{error} {COSTS}" if any(map(_reads_costs, answers)) else str(error)
        return Report(False, "wrong_answer", message, error.grid, routes=error.routes)
    return Report(False, failure.kind, failure.in_full)


def _judges() -> Iterator[tuple[str, Callable[..., str]]]:
    for file in iter_modules(exercises.__path__, f"{exercises.__name__}."):
        for name, function in inspect.getmembers(import_module(file.name), inspect.isfunction):
            if function.__module__ == file.name and not name.startswith("_"):
                yield name.replace("_", " "), function


def _reads_costs(answer: Any) -> bool:
    """Code that does not ask for its moves may take the table for 0s and 1s, or for [x][y]."""
    names = set(names_in(answer.__code__)) if inspect.isfunction(answer) else set()
    return "costs" in names and not names & {"moves", "neighbors"}
