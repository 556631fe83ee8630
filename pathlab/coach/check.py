"""Tries a learner's search on many grids, and says what is wrong with it."""

import random
from collections import Counter
from itertools import chain, islice
from types import FrameType

from pathlab.coach import grids
from pathlab.coach.answers import SMALL_INFINITY, broken_answer, no_answer
from pathlab.coach.grids import SMALL
from pathlab.coach.leftovers import KeptValues, leftover_state
from pathlab.coach.pasted import misread_grid
from pathlab.coach.report import Report
from pathlab.coach.slips import first_slip
from pathlab.coach.too_costly import diagnose
from pathlab.coach.trials import SMALL_FUEL, Fault, Trial, TryOn
from pathlab.learner.function_log import run_and_log
from pathlab.learner.observer import SearchFunction, observe, require_search
from pathlab.learner.values import on_map, short
from pathlab.learner.watchdog import FUEL, Listener, Stop
from pathlab.maps.catalog import lesson_map
from pathlab.worlds.grid import Grid

_LINES = 400_000  # spent on one large grid, at most
_LINES_REPLAYED = 3_000
_WARM_UP = 3  # ordinary grids that come before the open field
_FEW = 20  # and how many are worth the time, once a search is known to be wasteful


def judge_search(search: SearchFunction, exercise: str) -> Report:
    """What `check` has to say of a search."""
    if exercise not in ("bfs", "dijkstra", "astar"):
        raise ValueError(f'the exercise must be "bfs", "dijkstra" or "astar", not {exercise!r}')
    try:
        require_search(search)
    except TypeError as error:
        return Report(False, "crash", str(error), grids.ordinary(exercise)[0])
    tried: list[Trial] = []

    def try_on(grid: Grid, logged: bool = False, lines: int = 0) -> Trial:
        random.seed(grid.size)  # so that a search which shuffles gets the same verdict each time
        fuel = SMALL_FUEL if grid.size <= SMALL else 2 * SMALL_FUEL
        fuel = FUEL if grid is grids.SHORT_CORRIDOR else fuel
        if logged:
            tried.append(Trial(grid, *run_and_log(search, grid, fuel, lines)))
        else:
            limit = _LineLimit() if grid in grids.large(exercise) else None
            run = observe(search, grid, grid.start, grid.goal, fuel=fuel, listener=limit)
            tried.append(Trial(grid, run))
        return tried[-1]

    before, dice = KeptValues(search), random.getstate()
    harmless = False
    try:
        fault = _with_a_route(exercise, try_on) or _at_the_edges(exercise, try_on)
        fault = fault or _at_length(exercise, try_on)
        if fault and fault.bug != "repeated_work":
            fault = leftover_state(fault.trial, tried[0], before, try_on) or fault
        if fault and fault.bug not in ("not_started", "leftover_state"):
            replayed = try_on(fault.trial.grid, logged=True, lines=_LINES_REPLAYED)
            explained = _explained(fault, replayed)
            # Where the code misreads the grid, its steps would only mislead.
            fault = misread_grid(search, fault._replace(trial=explained.trial)) or explained
        harmless = not fault or fault.bug not in ("leftover_state", "never_stops")
    finally:
        before.restore(keep_records=harmless)
        random.setstate(dice)
    if fault:
        trial, message = fault.trial, f"{fault.fact} {fault.question}".rstrip()
        shown = trial.grid, trial.route, trial.best.path
        return Report(False, fault.bug, message, *shown, log=trial.log, slip=fault.slip)
    best = "shortest" if exercise == "bfs" else "cheapest"
    finished = sum(not trial.was_stopped for trial in tried)
    message = (
        f"Your search was right on all {finished} grids: it found a {best} route wherever "
        "there was one, said so where there was none, and wasted no work."
    )
    if finished < len(tried):
        message += " It had to be stopped on a larger grid, which is not counted."
    return Report(True, None, message, lesson_map("small world" if exercise == "bfs" else "marsh"))


def _explained(fault: Fault, replayed: Trial) -> Fault:
    """The fault with a log to replay, and with what that log adds to it."""
    was, log = fault.trial, replayed.log
    if log is None or (replayed.route, replayed.was_stopped) != (was.route, was.was_stopped):
        return fault  # It does not do the same thing twice.
    slip = first_slip(log, priced=True)
    fault = fault._replace(trial=replayed, slip=slip)
    causes = ("parent_loop", "wrong_priority") if fault.bug == "gives_up" else ("parent_loop",)
    if slip and slip.bug in causes:
        return fault._replace(bug=slip.bug, fact=slip.fact, question=slip.question)
    error = was.run.failure and was.run.failure.error
    lost = isinstance(error, KeyError) and error.args and on_map(error.args[0], was.grid)
    if lost and replayed.expanded[-1:] == [was.grid.goal] and fault.bug == "crash":
        question = f"Which line should have noted where {lost} came from, with it as the key?"
        fact = f"Your search got to the goal, but the way back breaks off at {lost}. {fault.fact}"
        return fault._replace(fact=fact, question=question)
    if slip and slip.question and fault.bug == "gives_up" and was.cheapest <= SMALL_INFINITY:
        return fault._replace(fact=f"{no_answer(was)} {slip.fact}", question=slip.question)
    return fault


class _LineLimit(Listener):
    """The observer lets a slow search go on while it gets somewhere, but a verdict cannot wait."""

    lines = 0

    def line(self, frame: FrameType) -> None:
        self.lines += 1
        if self.lines > _LINES:
            raise Stop("never_stops", "Your search had to be stopped on this grid.")


def _with_a_route(exercise: str, try_on: TryOn) -> Fault | None:
    """Wrong answers on ordinary grids come first, then wasted work."""
    done: list[Trial] = []
    field = None
    for grid in grids.ordinary(exercise):
        if len(done) == _WARM_UP:
            field = try_on(grids.open_field())
            field = field if _is_swamped(field) else try_on(field.grid, logged=True)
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

    if dear := [trial.grid.size for trial in done if trial.is_dear]:
        smaller = (try_on(grid) for grid in grids.traps(exercise) if grid.size < min(dear))
        done += islice((t for t in smaller if not broken_answer(t) and t.is_dear), 1)
        return diagnose(exercise, done, try_on)
    if _is_swamped(field):
        return _repeated_work(field)
    for trial in chain(map(try_on, grids.traps(exercise)), [field]):
        if fault := _wrong_answer(exercise, trial, try_on):
            return fault
    if exercise != "astar":
        return None
    wide = try_on(grids.wide_field(), logged=True)
    return _wrong_answer(exercise, wide, try_on) or _no_estimate(wide)


def _at_length(exercise: str, try_on: TryOn) -> Fault | None:
    """A search that is right but slow, or recursive, may be stopped on a large grid and pass."""
    for trial in map(try_on, [grids.SHORT_CORRIDOR, *grids.large(exercise)]):
        if trial.was_stopped and trial.grid is not grids.SHORT_CORRIDOR:
            break
        if fault := _wrong_answer(exercise, trial, try_on):
            return fault
    return None


def _wrong_answer(exercise: str, trial: Trial, try_on: TryOn) -> Fault | None:
    """The fault of a search that is right on the ordinary grids, named from all small ones."""
    if (fault := broken_answer(trial)) or not trial.is_dear:
        return fault
    small = map(try_on, grids.ordinary(exercise) + grids.traps(exercise))
    return diagnose(exercise, [trial, *(t for t in small if not broken_answer(t))], try_on)


def _is_swamped(trial: Trial) -> bool:
    """Slow code is stopped before it has wasted much, and code that never asks shows no waste."""
    asked = trial.run.asked
    repeats = len(asked) > 2 * len(set(asked)) if asked else trial.grid.size > SMALL
    return trial.is_wasteful or (trial.was_stopped and repeats)


def _repeated_work(trial: Trial) -> Fault:
    fact = "Your search had to be stopped on this grid, though it finishes smaller ones."
    if cells := trial.expanded:
        [(cell, times)] = Counter(cells).most_common(1)
        cut_short = trial.run.failure or (trial.log and not trial.log.has_every_step)
        fact = (
            f"This grid has {trial.open_cells} open cells, but your search made {len(cells):,} "
            f"expansions{' and was still going' if cut_short else ''}, {times:,} of them of {cell}."
        )
    return Fault(trial, "repeated_work", fact, "What lets the same cell join your frontier again?")


def _no_estimate(trial: Trial) -> Fault | None:
    """Dijkstra must expand every cell that is nearer than the goal, even those straight behind."""
    asked, cost = set(trial.expanded), int(trial.cheapest)
    x, y = trial.expanded[0] if asked else (0, 0)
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
    for trial in map(try_on, grids.kept("walled_off", exercise)):
        if not trial.says_no_route:
            fact = f"Here rock cuts the goal off, so the answer is None. {_outcome(trial)}"
            question = "What does your search do when it runs out of cells to try?"
            return Fault(trial, "no_route", fact, question)
    for trial in map(try_on, grids.kept("already_there", exercise)):
        if trial.route != [trial.grid.start]:
            fact = f"Here Pip starts on the goal, so the route is that one cell. {_outcome(trial)}"
            question = (
                "Does the start itself ever get compared with the goal, and what happens then?"
            )
            return Fault(trial, "start_is_goal", fact, question)
    return None


def _outcome(trial: Trial) -> str:
    failure = trial.run.failure
    return failure.in_full if failure else f"Your search returned {short(trial.run.value)}."
