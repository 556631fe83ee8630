"""One search, ours or a learner's, told step by step in pictures and plain words."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathlab.learner.observer import Run, as_route, require_search
from pathlab.learner.trace import Trace
from pathlab.learner.values import short
from pathlab.render.axes import Key
from pathlab.render.frame import Panel
from pathlab.render.scene import Actor, Line, Scene, ends, heading
from pathlab.search.find import ALGORITHMS
from pathlab.search.moment import Moment
from pathlab.search.recording import Recording
from pathlab.widgets.progress import progress
from pathlab.words import count, listing, number
from pathlab.worlds.grid import Grid
from pathlab.worlds.routes import about_route, illegal_move, price
from pathlab.worlds.rules import Cell

Algorithm = str | Callable[..., Any]

_ORDERS = {
    "queue": ("a queue, oldest first", "from the front of the queue", "the back"),
    "stack": ("a stack, newest first", "from the top of the stack", "the top"),
    "heap": ("a heap, lowest first", "from the top of the heap", "the heap"),
    "set": ("in no order", "from the frontier", "the frontier"),
}
HUGE = 2_000_000  # cells; a field or a table of leaps for more takes about a second
_LONG_SUM = 100  # from here on, a sum's working does not fit beside its cell


def title_of(algorithm: Algorithm) -> str:
    if isinstance(algorithm, str):
        return ALGORITHMS.get(algorithm, algorithm)
    return getattr(algorithm, "__name__", "your function")


def require_start(grid: Grid) -> Cell:
    if grid.start is None:
        raise ValueError(
            "this map has no start; put an S in its text, or use .replace(start=(x, y))"
        )
    return grid.start


def about_answer(grid: Grid, run: Run[Any], goal: Cell | None) -> str:
    """What a learner's function gave back, without judging it."""
    if run.failure:
        return run.failure.message
    if route := as_route(run.value, grid):
        short_of = f", ending at {route[-1]}" if goal not in (None, route[-1]) else ""
        return f"It returned {about_route(grid, route)}{short_of}."
    if isinstance(run.value, Mapping) and run.value:
        return f"It returned a dict with {count(len(run.value), 'key')}."
    return f"It returned {short(run.value)}."


class Tale:
    """`route` and `cost` are None unless it found a route, and `ending` says how it ended."""

    def __init__(self, grid: Grid, algorithm: Algorithm, prefer: Sequence[Cell] = ()):
        require_start(grid)
        self.grid, self.title = grid, title_of(algorithm)
        self.leaps = isinstance(algorithm, str) and algorithm == "jump"
        self.record: Recording | Trace
        if isinstance(algorithm, str):
            if grid.goal is None:
                raise ValueError(
                    "this map has no flag; put a G in its text, or use .replace(goal=(x, y))"
                )
            with progress("Cells expanded:", at_once=self.leaps and grid.size > HUGE) as report:
                self.record = Recording(grid, algorithm, prefer=prefer, progress=report)
            result, self.trouble = self.record.result, False
            self.route, self.cost = result.path, result.cost
            if result.path:
                self.ending = f"The route has {about_route(grid, result.path, result.cost)}."
            elif result.status == "blocked":
                self.ending = "Pip or the flag is on rock, so there is nothing to search."
            else:
                self.ending = "The frontier is empty, so there is no route."
        else:
            require_search(algorithm)
            with progress("Cells expanded:") as report:
                self.record = Trace(algorithm, grid, progress=report)
            run = self.record.run
            self.route, self.trouble = as_route(run.value, grid) or None, bool(run.failure)
            self.cost = self._price(self.route)
            self.ending = about_answer(grid, run, grid.goal)
        self.last_step = self.record.last_step

    def _price(self, route: list[Cell] | None) -> float | None:
        if route and (route[0], route[-1]) == (self.grid.start, self.grid.goal):
            return None if illegal_move(self.grid, route) else price(self.grid, route)
        return None

    @property
    def outcome(self) -> str:
        work = f"{count(self.last_step, 'cell')} expanded"
        if self.route and self.cost is not None:
            return f"{self.title}: {about_route(self.grid, self.route, self.cost)}, {work}"
        if isinstance(self.record, Recording):
            return f"{self.title}: no route, {work}"
        return f"{self.title}: {work}. {self.ending}"

    @cached_property
    def estimate(self) -> Callable[[Cell], float] | None:
        """The grid's estimate, if that plus the cost so far is what orders this frontier."""
        grid, goal = self.grid, self.grid.goal
        moment = self.record.at(min(1, self.last_step))
        if goal is None or moment.kind != "heap" or not moment.frontier:
            return None
        sums = [
            math.isclose(priority or 0, moment.numbers[cell[::-1]] + grid.estimate(cell, goal))
            for cell, priority in moment.frontier
        ]
        return (lambda cell: grid.estimate(cell, goal)) if all(sums) else None

    @cached_property
    def _is_greedy(self) -> bool:
        """Whether the grid's estimate alone orders this frontier."""
        if isinstance(self.record, Recording):
            return self.record.algorithm == "greedy_best_first"
        grid, steps = self.grid, (min(1, self.last_step), self.last_step // 2, self.last_step)
        same = [
            grid.goal and math.isclose(priority or 0, grid.estimate(cell, grid.goal))
            for step in steps
            for cell, priority in self.record.at(step).frontier
            if cell != grid.start  # which usually joins at 0, whatever the order
        ]
        return bool(same) and all(same)

    @cached_property
    def keys(self) -> list[Key]:
        """What the legend needs, beyond the map."""
        moment = self.record.at(self.last_step)
        if self.walk(self.last_step):
            return [("crumb", "move number")]
        keys = [("waiting", "waiting")] * bool(moment.kind)
        keys += [("reached", "reached"), ("current", "current")]
        link = ("leap", "leap") if self.leaps else ("arrow", "came from")
        keys += [link] * bool((moment.parents >= 0).any())
        return keys + [("route", "route")] * bool(self.route)

    def walk(self, step: int) -> list[Cell]:
        """Where a walker, which keeps no frontier, has been so far."""
        return self.record.walk_at(step) if isinstance(self.record, Trace) else []

    def scene(self, moment: Moment, over: bool, walk: Sequence[Cell] = ()) -> Scene:
        if walk:
            look = "worried pip" if over and self.cost is None else "pip"
            pip = Actor(look, walk[-1], heading(walk[-2:][0], walk[-1]))
            return Scene(crumbs=walk, actors=[*ends(self.grid.replace(start=None)), pip])
        failed = over and (self.trouble or (isinstance(self.record, Recording) and not self.route))
        return Scene(
            replace(moment, current=None) if over and not self.trouble else moment,
            self.estimate,
            lines=[Line(self.route)] if over and self.route else [],
            actors=ends(self.grid, "worried pip" if failed else "pip"),
            leaps=self.leaps,
        )

    def unseen(self, moment: Moment, walk: Sequence[Cell] = ()) -> NDArray[np.bool_]:
        """The fog: all but the cells that the code has stood on, and those next to them."""
        stood = np.pad(moment.reached & ~moment.waiting, 1)
        seen = stood[1:-1, 1:-1] | moment.reached
        height, width = seen.shape
        for dy, dx in np.ndindex(3, 3):
            if self.grid.diagonal or 1 in (dx, dy):
                seen |= stood[dy : dy + height, dx : dx + width]
        for x, y in (require_start(self.grid), *walk[-1:]):
            seen[y, x] = True
        return ~seen

    def caption(self, moment: Moment, walk: Sequence[Cell] = ()) -> str:
        """What the latest expansion did and, at the last one, how it all ended."""
        words = self._happening(moment, walk)
        if moment.expanded < self.last_step:
            return words
        return f"{words} {self.ending}" if self.last_step and not self.trouble else self.ending

    def _happening(self, moment: Moment, walk: Sequence[Cell]) -> str:
        here = moment.current
        if here is None:
            waiting = moment.frontier_size == 1
            return f"Pip is at {self.grid.start}" + (", the only cell waiting." if waiting else ".")
        if walk or moment.kind is None:
            moved = f" and moved to {walk[-1]}" if walk and walk[-1] != here else ""
            return f"Looked around from {here}{moved}."
        _, source, end = _ORDERS[moment.kind]
        words = [f"Took {here} {source}{': the flag' if here == self.grid.goal else ''}."]
        if added := moment.added:
            names = listing(added) if len(added) <= 4 else f"{len(added)} new cells"
            joins = f"join{'s' if len(added) == 1 else ''} {end}."
            words.append(
                f"It leaps to {names}, which {joins}" if self.leaps else f"{names} {joins}"
            )
        what = "The cost of reaching" if moment.kind == "heap" else "The number on"
        for cell, old, new in moment.repriced[:2]:
            change = "drops" if new < old else "rises"
            words.append(f"{what} {cell} {change} from {number(old)} to {number(new)}.")
        if len(words) == 1 and here != self.grid.goal:
            nothing = (
                "No leap finds a new jump point." if self.leaps else "It has no new neighbors."
            )
            words.append(nothing)
        return " ".join(words)

    def frontier(self, moment: Moment, rows: int) -> list[Panel]:
        """The waiting cells in order, or no panel for a function that keeps no frontier."""
        if moment.kind is None:
            return []
        name = self.record.roles["frontier"] if isinstance(self.record, Trace) else "frontier"
        entries = moment.frontier[: rows if moment.frontier_size <= rows else rows - 1]
        width = max((len(str(cell)) for cell, _ in entries), default=0)
        lines = [f"{cell!s:{width}}  {self.worth(moment, cell, rank)}" for cell, rank in entries]
        if more := moment.frontier_size - len(entries):
            lines.append(f"and {more:,} more")
        marked = 0 if lines and moment.kind != "set" and moment.expanded < self.last_step else None
        if marked == 0:
            lines[0] += "  ← next" * (len(lines[0]) < 26)
        return [Panel(f"{name}: {_ORDERS[moment.kind][0]}", lines, rows, marked, "frontier")]

    def worth(self, moment: Moment, cell: Cell, priority: float | None) -> str:
        """The number that a waiting cell is known by, with its working."""
        so_far = float(moment.numbers[cell[::-1]])
        if priority is None:
            moves = moment.kind != "set" and so_far.is_integer()
            return count(int(so_far), "move") if moves else number(so_far).replace("nan", "")
        if self.estimate and math.isclose(priority, so_far + self.estimate(cell)):
            working = f"{number(so_far)} + {number(self.estimate(cell))} = {number(priority)}"
            return working if priority < _LONG_SUM else f"sum {number(priority)}"
        if self._is_greedy:
            return f"estimate {number(priority)}"
        return f"{'cost' if math.isclose(priority, so_far) else 'priority'} {number(priority)}"
