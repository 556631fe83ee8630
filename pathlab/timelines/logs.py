"""From what a user hands to a widget to the log of that search."""

from collections.abc import Sequence
from dataclasses import replace

from pathlab.coach.slips import parent_loop
from pathlab.learner.function_log import log_function, name_of
from pathlab.learner.observer import SearchFunction, require_search
from pathlab.search.log import SearchLog
from pathlab.search.named_log import log_named
from pathlab.search.strategies import FOR_ANY_WORLD, strategy_named
from pathlab.timelines.progress import progress
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

Algorithm = str | SearchFunction
HUGE = 2_000_000  # cells; a field or a table of leaps for more takes about a second


def title_of(algorithm: Algorithm) -> str:
    return strategy_named(algorithm).title if isinstance(algorithm, str) else name_of(algorithm)


def require_start(grid: Grid) -> Cell:
    if grid.start is None:
        raise ValueError(
            "this map has no start; put an S in its text, or use .replace(start=(x, y))"
        )
    return grid.start


def log_of(grid: Grid, algorithm: Algorithm | SearchLog, prefer: Sequence[Cell] = ()) -> SearchLog:
    require_start(grid)
    if isinstance(algorithm, SearchLog):
        return algorithm
    if not isinstance(algorithm, str):
        require_search(algorithm)
        with progress("Cells expanded:") as report:
            log = log_function(algorithm, grid, report)
        # The loop that never ends is then the one that follows the trail, and is not to blame.
        if loop := parent_loop(log):
            return replace(
                log, ending=log.ending._replace(detail=f"It gave no answer. {loop.fact}")
            )
        return log
    if grid.goal is None:
        raise ValueError("this map has no flag; put a G in its text, or use .replace(goal=(x, y))")
    builds_tables = algorithm not in FOR_ANY_WORLD and grid.size > HUGE
    with progress("Cells expanded:", at_once=builds_tables) as report:
        return log_named(grid, algorithm, prefer=prefer, progress=report)
