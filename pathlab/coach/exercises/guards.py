"""Lesson 09: guards, robots and the clock."""

from collections.abc import Sequence
from typing import Any

from pathlab.coach.exercises.first_steps import Function
from pathlab.coach.judging import Judge, NotYet, expect
from pathlab.learner.values import short
from pathlab.stealth import LEVELS, Level, attempts
from pathlab.words import count
from pathlab.worlds.rules import Cell

_CAPTURES = 4
_MOST_EXPANDED = 30_000  # well inside the budget that a verdict runs on


def safe_moves(function: Function) -> str:
    level = LEVELS["courtyard"]
    states = [(x, y, tick) for tick in (0, 3, 6, 9) for x, y in ((5, 3), (6, 3), (7, 4), (1, 1))]
    for x, y, tick in states:
        call = f"From {(x, y, tick)} in the courtyard, your function"
        got = function(level, (x, y, tick), level.seen)
        try:
            offered = {tuple(state): price for state, price in got}
        except (TypeError, ValueError):
            raise NotYet(f"{call} gives {short(got)}, not a list of (state, price).") from None
        cells, after = [(x, y), *level.grid.neighbors((x, y))], (tick + 1) % level.period
        wanted = {(*cell, after): 1 for cell in cells if cell not in level.seen(after)}
        for state in offered:
            if state[2:] == (after,) and state[:2] in level.seen(after):
                raise NotYet(
                    f"{call} offers {state}, but a guard sees {state[:2]} at tick {after}. "
                    "Where are the guards by the time Pip arrives?"
                )
        question = "Does it offer every safe step and wait, one tick later on a clock that wraps?"
        expect(call, offered, wanted, question)
    return f"It offers every safe move, and no other, from {len(states)} states."


def first_crash(function: Function) -> str:
    def along(*xs: int) -> list[Cell]:
        return [(x, 0) for x in xs]

    cases: Sequence[tuple[list[Cell], list[Cell], int | None, str]] = [
        (along(0, 1, 2), along(2, 1, 0), 1, "Where is each robot at tick 1?"),
        (along(0, 1), [(1, 1), (0, 1)], None, "Do robots in different rows ever meet?"),
        (along(0, 1, 2, 3), along(3, 2, 1, 0), 2, "Can they pass through each other?"),
        (along(0, 1, 2), along(1, 2, 3), None, "Is following one cell behind a swap?"),
        (along(0, 1), along(4, 3, 2, 1, 0), 3, "Where is a robot after its path ends?"),
        (along(0, 0, 0), along(1, 1), None, "Is standing side by side a swap?"),
        (along(0, 1, 1), along(2, 1, 1), 1, "Which crash comes first?"),
        (along(0, 0, 1), along(2, 1, 0), 2, "Does it look at the last tick too?"),
        (along(0, 1), along(0, 0), 0, "Does it look at tick 0?"),
    ]
    for a, b, tick, question in cases:
        for one, other in ((a, b), (b, a)):
            got = function(list(one), list(other))
            call = f"For {one} and {other}, your function"
            if isinstance(got, bool):
                raise NotYet(f"{call} gives {got}. Does it return the tick of the crash, or None?")
            early = tick is not None and got == tick - 1
            expect(call, got, tick, f"Have they crashed yet at tick {got}?" if early else question)
    return "It finds shared cells, swaps and crashes into a parked robot, and no false alarms."


def hard_level(level: Any) -> str:
    if not isinstance(level, Level):
        raise NotYet(f"The answer should be a Level, but it is {short(level)}.")
    if level.grid.start is None or level.grid.goal is None:
        raise NotYet("The map needs both an S and a G.", level.grid)
    tries, expanded = [], 0
    for attempt in attempts(level):
        tries.append(attempt)
        if (expanded := expanded + attempt.expanded) > _MOST_EXPANDED:
            raise NotYet(
                f"A* has expanded over {_MOST_EXPANDED:,} states, which is more than a verdict "
                f"can follow. Can you shrink the map, or the period of {level.period} ticks?"
            )
    *failed, last = tries
    captures = count(len(failed), "capture")
    if last.path is None:
        raise NotYet(
            f"There is no way through: A* proves it after {captures}. "
            "Where could Pip hide while a guard goes by?"
        )
    if len(failed) < _CAPTURES:
        raise NotYet(
            f"A* gets through after {captures}, and the target is {_CAPTURES}. "
            "Can you make Pip walk along a patrol, and not just past it?"
        )
    return f"A* gets through in {count(len(last.path) - 1, 'tick')}, after {captures}."


JUDGES: dict[str, Judge] = {
    "safe moves": safe_moves,
    "first crash": first_crash,
    "hard level": hard_level,
}
