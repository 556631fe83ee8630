"""Tries a learner's search on many small grids, and says what is wrong with it."""

import random
from collections import Counter

from pathlab.coach import trials
from pathlab.coach.answers import broken_answer
from pathlab.coach.leftovers import KeptValues, leftover_state
from pathlab.coach.report import Report
from pathlab.coach.too_costly import diagnose
from pathlab.coach.trials import SMALL, Fault, Trial, TryOn
from pathlab.learner.observer import SearchFunction, observe, require_search
from pathlab.learner.values import short
from pathlab.worlds.grid import Grid

_FUEL = 200_000  # far more than a small grid needs, and soon spent; a field gets twice as much
_WARM_UP = 3  # ordinary grids that come before the open field
_FEW = 20  # and how many are worth the time, once a search is known to be wasteful


def check(search: SearchFunction, exercise: str) -> Report:
    """Check `search(grid, start, goal)` as an answer to "bfs", "dijkstra" or "astar".

    >>> report = check(lambda grid, start, goal: [start, goal], "bfs")
    >>> report.passed, report.bug, report.grid.to_text()
    (False, 'illegal_move', 'S..\\n..G')
    """
    if exercise not in ("bfs", "dijkstra", "astar"):
        raise ValueError(f'the exercise must be "bfs", "dijkstra" or "astar", not {exercise!r}')
    try:
        require_search(search)
    except TypeError as error:
        return Report(False, "crash", str(error), trials.ordinary(exercise)[0])
    tried: list[Trial] = []

    def try_on(grid: Grid) -> Trial:
        random.seed(grid.size)  # so that a search which shuffles gets the same verdict each time
        fuel = _FUEL if grid.size <= SMALL else 2 * _FUEL
        tried.append(Trial(grid, observe(search, grid, grid.start, grid.goal, fuel=fuel)))
        return tried[-1]

    before, dice = KeptValues(search), random.getstate()
    harmless = False
    try:
        fault = _with_a_route(exercise, try_on) or _at_the_edges(exercise, try_on)
        if fault and fault.bug != "repeated_work":
            fault = leftover_state(fault.trial, tried[0], before, try_on) or fault
        harmless = not fault or fault.bug not in ("leftover_state", "never_stops")
    finally:
        before.restore(keep_records=harmless)
        random.setstate(dice)
    if fault:
        trial, message = fault.trial, f"{fault.fact} {fault.question}"
        return Report(False, fault.bug, message, trial.grid, trial.route, trial.best.path)
    best = "shortest" if exercise == "bfs" else "cheapest"
    message = (
        f"Your search was right on all {len(tried)} grids: it found a {best} route wherever "
        "there was one, said so where there was none, and wasted no work."
    )
    return Report(True, None, message)


def _with_a_route(exercise: str, try_on: TryOn) -> Fault | None:
    """Wrong answers on ordinary grids come first, then wasted work."""
    done: list[Trial] = []
    field = None
    for grid in trials.ordinary(exercise):
        if len(done) == _WARM_UP:
            field = try_on(trials.open_field())
        if len(done) == _FEW and field and _is_swamped(field):
            break
        trial = try_on(grid)
        if field and trial.was_stopped and _is_swamped(trial):
            field = trial  # It can finish, as it has shown, but drowns in its own repeats.
            break
        if fault := broken_answer(trial):
            return fault
        done.append(trial)
    assert field is not None

    def wrong_on(large: Trial) -> Fault | None:
        """A wrong answer counts on a field too, though a small grid would have explained it."""
        fault = broken_answer(large)
        return fault or (diagnose(exercise, [*done, large], try_on) if large.is_dear else None)

    if any(trial.is_dear for trial in done):
        return diagnose(exercise, done, try_on)
    fault = _repeated_work(field) if _is_swamped(field) else wrong_on(field)
    if fault or exercise != "astar":
        return fault
    wide = try_on(trials.wide_field())
    return wrong_on(wide) or _no_estimate(wide)


def _is_swamped(trial: Trial) -> bool:
    """A search that reads grid.costs never asks, so its waste shows only by its being stopped."""
    unseen = trial.was_stopped and trial.grid.size > SMALL and not trial.run.asked
    return trial.is_wasteful or unseen


def _repeated_work(trial: Trial) -> Fault:
    fact = "Your search had to be stopped on this grid, though it finishes smaller ones."
    if asked := trial.run.asked:
        [(cell, times)] = Counter(asked).most_common(1)
        stopped = " before it was stopped" if trial.run.failure else ""
        fact = (
            f"This grid has {trial.open_cells} open cells, but your search made {len(asked):,} "
            f"expansions{stopped}, {times:,} of them of {cell}."
        )
    return Fault(trial, "repeated_work", fact, "What lets the same cell join your frontier again?")


def _no_estimate(trial: Trial) -> Fault | None:
    """Dijkstra must expand every cell that is nearer than the goal, even those straight behind."""
    asked, cost = set(trial.run.asked), int(trial.cheapest)
    x, y = trial.run.asked[0] if asked else (0, 0)
    reach = range(1 - cost, cost)
    nearer = {(x + dx, y + dy) for dx in reach for dy in reach if abs(dx) + abs(dy) < cost}
    if not nearer <= asked:
        return None
    fact = (
        f"Your routes are the cheapest, but here your search expanded {len(asked)} cells, behind "
        f"it as well as ahead, where A* needs {cost + 1}."
    )
    question = "What tells your frontier how far each cell still is from the goal?"
    if len(asked) >= trial.open_cells - 1:
        question = "What draws it toward the goal, and what stops it once it is there?"
    return Fault(trial, "no_estimate", fact, question)


def _at_the_edges(exercise: str, try_on: TryOn) -> Fault | None:
    """The two edge cases: there is no route, and there is nowhere to go."""
    for trial in map(try_on, trials.walled_off(exercise)):
        if not trial.says_no_route:
            fact = f"Here rock cuts the goal off, so the answer is None. {_outcome(trial)}"
            question = "What does your search do when it runs out of cells to try?"
            return Fault(trial, "no_route", fact, question)
    for trial in map(try_on, trials.already_there()):
        if trial.route != [trial.grid.start]:
            fact = f"Here Pip starts on the goal, so the route is that one cell. {_outcome(trial)}"
            question = (
                "Does the start itself ever get compared with the goal, and what happens then?"
            )
            return Fault(trial, "start_is_goal", fact, question)
    return None


def _outcome(trial: Trial) -> str:
    failure = trial.run.failure
    return failure.message if failure else f"Your search returned {short(trial.run.value)}."
