"""A search in plain words: what a step did, what is waiting, and how it all ended."""

import math
from typing import NamedTuple

import numpy as np

from pathlab.render.frame import Panel
from pathlab.search.log import Ending, SearchLog
from pathlab.search.moment import Moment
from pathlab.words import count, listing, number
from pathlab.worlds.routes import about_route
from pathlab.worlds.world import Drawable, State

_LONG_SUM = 100  # from here on, a sum's working does not fit beside its cell
_ROOM_FOR_NEXT = 26  # letters; a longer line has no room for "← next"
_MOST_NAMED, _MOST_REPRICED = 4, 2  # cells in one caption


class _Wording(NamedTuple):
    rule: str
    taken_from: str
    joins: str


_HEAP = _Wording("a heap, lowest first", "the top of the heap", "the heap")
_WORDINGS = {
    "oldest": _Wording("a queue, oldest first", "the front of the queue", "the back"),
    "newest": _Wording("a stack, newest first", "the top of the stack", "the top"),
    "unknown": _Wording("in no order", "the frontier", "the frontier"),
} | dict.fromkeys(["cost", "estimate", "sum", "priority"], _HEAP)


def about_ending(world: Drawable, ending: Ending) -> str:
    """A learner's answer is told, and not judged."""
    status, route, cost, detail, _ = ending
    if status == "failed":
        return detail
    if status == "blocked":
        return "Pip or the flag is on rock, so there is nothing to search."
    if status == "unreachable":
        return "The frontier is empty, so there is no route."
    if not route:
        return f"It returned {detail}."
    if status == "found":
        return f"The route has {about_route(world, route, cost)}."
    short_of = f", ending at {route[-1]}" if world.goal not in (None, route[-1]) else ""
    return f"It returned {about_route(world, route, cost)}{short_of}."


def outcome_of(log: SearchLog) -> str:
    ending, work = log.ending, f"{count(log.last_step, 'cell')} expanded"
    if ending.route and ending.cost is not None:
        return f"{log.title}: {about_route(log.world, ending.route, ending.cost)}, {work}"
    if ending.status in ("blocked", "unreachable"):
        return f"{log.title}: no route, {work}"
    return f"{log.title}: {work}. {about_ending(log.world, ending)}"


def about_step(log: SearchLog, step: int, moment: Moment) -> str:
    """What the latest expansion did and, at the last one, how it all ended."""
    words = _about_expansion(log, step, moment)
    if step < log.last_step:
        return words
    ending = about_ending(log.world, log.ending)
    return f"{words} {ending}" if step and log.ending.status != "failed" else ending


def _about_expansion(log: SearchLog, step: int, moment: Moment) -> str:
    world, here, walk = log.world, moment.current, log.walked(log.ticks[step])
    if not step:
        alone = moment.waiting.sum() == 1
        return f"Pip is at {world.start}" + (", the only cell waiting." if alone else ".")
    if walk or not log.frontier:
        moved = f" and moved to {walk[-1]}" if walk and walk[-1] != here else ""
        return f"Looked around from {here}{moved}."
    wording, before = _WORDINGS[log.frontier.order], log.at(step - 1)
    words = [f"Took {here} from {wording.taken_from}{': the flag' * (here == world.goal)}."]
    entries = log.frontier.entries
    joined = entries.state[entries.begun(log.ticks[step - 1], log.ticks[step])]
    if added := log.states(joined[~before.reached[joined]]):
        names = listing(added) if len(added) <= _MOST_NAMED else f"{len(added)} new cells"
        joins = f"join{'s' * (len(added) == 1)} {wording.joins}."
        words.append(f"It leaps to {names}, which {joins}" if log.leaps else f"{names} {joins}")
    what = "The cost of reaching" if wording is _HEAP else "The number on"
    noted = log.numbers.state[log.numbers.begun(log.ticks[step - 1], log.ticks[step])]
    for at in noted[np.abs(moment.numbers[noted] - before.numbers[noted]) > 0][:_MOST_REPRICED]:
        state, old, new = world.numbered.state(int(at)), before.numbers[at], moment.numbers[at]
        change = "drops" if new < old else "rises"
        words.append(f"{what} {state} {change} from {number(old)} to {number(new)}.")
    if len(words) == 1 and here != world.goal:
        words.append("No leap finds a new jump point." if log.leaps else "It has no new neighbors.")
    return " ".join(words)


def frontier_panels(log: SearchLog, step: int, moment: Moment, rows: int) -> list[Panel]:
    """The waiting states in order, or no panel for a function that keeps no frontier."""
    if log.frontier is None or moment.frontier is None or moment.priorities is None:
        return []
    size, (name, order, _, _) = len(moment.frontier), log.frontier
    states = log.states(moment.frontier[: rows if size <= rows else rows - 1])
    width = max((len(str(state)) for state in states), default=0)
    lines = [
        f"{state!s:{width}}  {about_priority(log, moment, state, priority)}"
        for state, priority in zip(states, moment.priorities, strict=False)
    ]
    if more := size - len(states):
        lines.append(f"and {more:,} more")
    marked = 0 if lines and order != "unknown" and step < log.last_step else None
    if marked == 0 and len(lines[0]) < _ROOM_FOR_NEXT:
        lines[0] += "  ← next"
    return [Panel(f"{name}: {_WORDINGS[order].rule}", lines, rows, marked, "frontier")]


def about_priority(log: SearchLog, moment: Moment, state: State, priority: float) -> str:
    """The number that a waiting state is known by, with its working."""
    world = log.world
    so_far = float(moment.numbers[world.numbered.number(state)])
    if math.isnan(priority):
        in_moves = log.order != "unknown" and so_far.is_integer()
        return (
            count(int(so_far), "move") if in_moves else "" if math.isnan(so_far) else number(so_far)
        )
    guess = world.estimate(state, world.goal) if log.order in ("estimate", "sum") else math.nan
    if log.order == "sum" and math.isclose(priority, so_far + guess):
        working = f"{number(so_far)} + {number(guess)} = {number(priority)}"
        return working if priority < _LONG_SUM else f"sum {number(priority)}"
    if math.isclose(priority, guess):
        return f"estimate {number(priority)}"
    return f"{'cost' if math.isclose(priority, so_far) else 'priority'} {number(priority)}"
