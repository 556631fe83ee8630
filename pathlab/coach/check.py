"""Tries a learner's search on many small grids, and says what is wrong with it."""

import random
from collections import Counter

from pathlab.coach import trials
from pathlab.coach.answers import Fault, broken_answer, outcome, says_no_route
from pathlab.coach.dearer import Attempt, Finding, diagnose
from pathlab.coach.leftovers import Leftovers
from pathlab.coach.report import Report
from pathlab.coach.trials import Trial
from pathlab.search.observer import Search, observe, require_search
from pathlab.worlds.grid import Grid

EXERCISES = ("bfs", "dijkstra", "astar")
_FUEL = 200_000  # far more than a search of 25 cells needs, and soon spent
_FIELD_FUEL = 400_000
_WARM_UP = 3  # ordinary grids that come before the open field
_FEW = 20  # and how many are worth the time, once a search is known to be wasteful


def check(search: Search, exercise: str) -> Report:
    """Check `search(grid, start, goal)` as an answer to "bfs", "dijkstra" or "astar".

    >>> report = check(lambda grid, start, goal: [start, goal], "bfs")
    >>> report.passed, report.bug, report.grid.to_text()
    (False, 'illegal_move', 'S..\\n..G')
    """
    if exercise not in EXERCISES:
        raise ValueError(f'the exercise must be "bfs", "dijkstra" or "astar", not {exercise!r}')
    try:
        require_search(search)
    except TypeError as error:
        return Report(False, "crash", str(error), trials.ordinary(exercise)[0])
    tried: list[Trial] = []

    def attempt(grid: Grid) -> Trial:
        random.seed(grid.size)  # so that a search which shuffles gets the same verdict each time
        fuel = _FUEL if grid.size <= 25 else _FIELD_FUEL
        tried.append(Trial(grid, observe(search, grid, grid.start, grid.goal, fuel=fuel)))
        return tried[-1]

    before, dice = Leftovers(search), random.getstate()
    harmless = False
    try:
        finding = _first_fault(exercise, attempt)
        if finding and finding[0].bug != "repeated_work":
            finding = _leftover_state(finding[1], tried[0], search, before, attempt) or finding
        harmless = not finding or finding[0].bug not in ("leftover_state", "never_stops")
    finally:
        before.restore(keep_records=harmless)
        random.setstate(dice)
    if finding is None:
        best = "shortest" if exercise == "bfs" else "cheapest"
        message = (
            f"Your search was right on all {len(tried)} grids: it found a {best} route wherever "
            "there was one, said so where there was none, and wasted no work."
        )
        return Report(True, None, message)
    fault, trial = finding
    message = f"{fault.fact} {fault.question}"
    return Report(False, fault.bug, message, trial.grid, trial.route, trial.best.path)


def _first_fault(exercise: str, attempt: Attempt) -> Finding | None:
    done: list[Trial] = []
    field = None
    for grid in trials.ordinary(exercise):
        if len(done) == _WARM_UP:
            field = attempt(trials.open_field())
        if len(done) == _FEW and field and _is_swamped(field):
            break
        trial = attempt(grid)
        if fault := broken_answer(trial):
            if fault.bug != "never_stops" or not (field and _is_swamped(trial)):
                return fault, trial
            field = trial  # It can finish, as it has shown, but drowns in its own repeats.
            break
        done.append(trial)
    assert field is not None
    if any(trial.is_dear for trial in done):
        return diagnose(exercise, done, attempt)
    if _is_swamped(field):
        return _repeated_work(field), field
    if finding := _on_a_field(field, exercise, done, attempt):
        return finding
    if exercise == "astar":
        wide = attempt(trials.wide_field())
        if finding := _on_a_field(wide, exercise, done, attempt) or _no_estimate(wide):
            return finding
    return _no_route(exercise, attempt) or _start_is_goal(attempt)


def _is_swamped(trial: Trial) -> bool:
    failure = trial.run.failure
    stopped = failure is not None and failure.kind == "never_stops"
    return trial.is_wasteful or (stopped and trial.grid.size > 25 and not trial.run.asked)


def _on_a_field(trial: Trial, exercise: str, done: list[Trial], attempt: Attempt) -> Finding | None:
    """A wrong answer counts on a large grid too, though a small one would have explained it."""
    if fault := broken_answer(trial):
        return fault, trial
    return diagnose(exercise, [*done, trial], attempt) if trial.is_dear else None


def _repeated_work(trial: Trial) -> Fault:
    fact = "Your search had to be stopped on this grid, though it finishes smaller ones."
    if asked := trial.run.asked:
        [(cell, times)] = Counter(asked).most_common(1)
        stopped = " before it was stopped" if trial.run.failure else ""
        fact = (
            f"This grid has {trial.open_cells} open cells, but your search made {len(asked):,} "
            f"expansions{stopped}, {times:,} of them of {cell}."
        )
    return Fault("repeated_work", fact, "What lets the same cell join your frontier again?")


def _no_estimate(trial: Trial) -> Finding | None:
    """Dijkstra must expand every cell that is nearer than the goal, even those straight behind."""
    asked, cost = set(trial.run.asked), int(trial.best.cost or 0)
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
        question = "What draws it towards the goal, and what stops it once it is there?"
    return Fault("no_estimate", fact, question), trial


def _no_route(exercise: str, attempt: Attempt) -> Finding | None:
    for trial in map(attempt, trials.walled_off(exercise)):
        if not says_no_route(trial):
            fact = f"Here rock cuts the goal off, so the answer is None. {outcome(trial)}"
            question = "What does your search do when it runs out of cells to try?"
            return Fault("no_route", fact, question), trial
    return None


def _start_is_goal(attempt: Attempt) -> Finding | None:
    for trial in map(attempt, trials.already_there()):
        if trial.route != [trial.grid.start]:
            fact = f"Here Pip starts on the goal, so the route is that one cell. {outcome(trial)}"
            question = (
                "Does the start itself ever get compared with the goal, and what happens then?"
            )
            return Fault("start_is_goal", fact, question), trial
    return None


def _is_right(trial: Trial) -> bool:
    if trial.best.path is None:
        return says_no_route(trial)
    return not (broken_answer(trial) or trial.is_dear or trial.is_wasteful)


def _leftover_state(
    failed: Trial, first: Trial, search: Search, before: Leftovers, attempt: Attempt
) -> Finding | None:
    """Whether the same grid gets a right answer once earlier calls are forgotten."""
    if _is_right(failed):
        return None
    after, names = Leftovers(search), before.changed()
    try:
        # Memory that cannot be seen still shows, when a grid that went well no longer does.
        spoiled = _is_right(first) and not _is_right(attempt(first.grid))
        before.restore()
        cured = failed is not first and _is_right(attempt(failed.grid))
        # The learner's own calls may have filled them before we came.
        suspects = [names] if names else [[name] for name in before.filled()[:4]]
        while suspects and not cured:
            before.restore()
            before.empty(emptied := suspects.pop())
            cured = _is_right(attempt(failed.grid)) and bool(set(emptied) & set(before.filled()))
            names = emptied if cured else names
    finally:
        after.restore()
    if not (cured or spoiled):
        return None
    kept = f": `{names[0]}` keeps what they put in it" if names else ""
    fact = f"Your search goes wrong on this grid because of earlier calls{kept}."
    return Fault(
        "leftover_state", fact, "What is made once, but needed afresh by every call?"
    ), failed
