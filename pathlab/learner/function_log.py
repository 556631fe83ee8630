"""Runs a learner's function once, and works out its log from what was seen."""

import inspect
import linecache
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping
from contextlib import suppress
from tokenize import TokenError
from types import CodeType
from typing import Any

import numpy as np

from pathlab.learner.containers import Contents
from pathlab.learner.observer import Run, SearchFunction, as_route, observe
from pathlab.learner.roles import FrontierKind, find_roles, kind_of
from pathlab.learner.values import short
from pathlab.learner.variable_watch import LINES, VariableWatch
from pathlab.search.log import NEVER, NO_SPANS, Ending, Frontier, SearchLog, SourceLine, Spans
from pathlab.search.loop import Order
from pathlab.search.named_log import count_moves
from pathlab.words import count
from pathlab.worlds.grid import Grid
from pathlab.worlds.routes import illegal_move, price
from pathlab.worlds.rules import Cell

_REPEATS_SHOWN = 100  # expansions of cells already expanded, in a run that never ends
_LOOP_LINES_SHOWN = 500  # and its lines after the last expansion


def name_of(function: SearchFunction) -> str:
    return getattr(function, "__name__", "your function")


def ending_of(run: Run[Any], grid: Grid) -> Ending:
    if run.failure:
        return Ending("failed", detail=run.failure.message, printed=run.printed)
    route = as_route(run.value, grid) or None
    arrives = route and (route[0], route[-1]) == (grid.start, grid.goal)
    cost = price(grid, route) if route and arrives and not illegal_move(grid, route) else None
    detail = short(run.value)
    if isinstance(run.value, Mapping) and run.value:
        detail = f"a dict with {count(len(run.value), 'key')}"
    return Ending("returned", route, cost, detail, run.printed)


def log_function(
    function: SearchFunction, grid: Grid, progress: Callable[[int], None] | None = None
) -> SearchLog:
    """The log of `function(grid, grid.start, grid.goal)`, run under the observer."""
    watch = VariableWatch(grid, progress)
    run = observe(function, grid, grid.start, grid.goal, listener=watch)
    watch.finish()
    tables = find_roles(watch, run.value)
    roles = {role: table.name for role, table in tables.items() if role != "walk"}
    held = tables.get("frontier")
    asks, end = watch.asks, watch.tick
    if run.failure and run.failure.kind == "never_stops":
        asks, end = _cut_short(watch)
    if held and grid.goal and all(cell != grid.goal for _, cell in asks):
        # Taking the goal from the frontier is a step too, though nothing is asked about it.
        taken = held.died[held.cell == grid.numbered.number(grid.goal)].min(initial=NEVER)
        if taken <= end:
            asks = [*asks, (int(taken), grid.goal)]
    expanded = np.array([grid.numbered.number(cell) for _, cell in asks], np.int64)
    ticks = np.array([*_pauses_before([tick for tick, _ in asks], watch, roles), end])
    kind = kind_of(held, watch) if held else None

    def spans(role: str, column: str) -> Spans:
        if table := tables.get(role):
            return Spans(table.cell, getattr(table, column), table.born, table.died)
        if held and role != "walk":  # What an entry said still holds after it is taken.
            return Spans(
                held.cell, getattr(held, column), held.born, np.full_like(held.died, NEVER)
            )
        return NO_SPANS

    parents, numbers = spans("parents", "parent"), spans("numbers", "number")
    if "parents" in tables and "numbers" not in tables and kind != "heap":
        numbers = parents._replace(value=count_moves(parents.state, parents.value))
    known = [spans(role, "cell") for role in ("reached", "parents", "numbers")]
    known.append(Spans(expanded, expanded, ticks[:-1] + 1, np.full_like(expanded, NEVER)))
    reached = Spans(*map(np.concatenate, zip(*known, strict=True)))
    reached = reached._replace(value=reached.state >= 0).rows(np.argsort(reached.since))
    frontier = _frontier(held, kind, grid, numbers, expanded, ticks) if held and kind else None

    visits = [visit for visit in watch.lines if visit.tick <= end]
    whole = end == watch.tick and len(visits) < LINES
    if watch.last and end == watch.tick:
        visits.append(watch.last._replace(tick=end))
    sources = {code: _source(code) for code in {visit.code for visit in visits}}
    lines = []
    for tick, code, line, variables in visits:
        # The frontier and the notes come first, since there may not be room for all.
        ranked = tuple(sorted(variables, key=lambda pair: pair[0] not in roles.values()))
        lines.append(
            SourceLine(tick, code.co_name, sources[code], code.co_firstlineno, line, ranked)
        )
    lines = lines or [SourceLine(end, name_of(function), (), 1, 1, ())]
    notes, ending = (frontier, reached, parents, numbers), ending_of(run, grid)
    walk = spans("walk", "cell")
    return SearchLog(
        grid, name_of(function), expanded, ticks, *notes, ending, False, walk, lines, whole
    )


def _frontier(
    held: Contents, kind: FrontierKind, grid: Grid, numbers: Spans, expanded: Any, ticks: Any
) -> Frontier:
    rows, until = np.arange(len(held.cell)), held.died
    if kind != "heap":
        entries = Spans(held.cell, np.full(len(rows), np.nan), held.born, until)
        orders: dict[str, Order] = {"queue": "oldest", "stack": "newest", "set": "unknown"}
        return Frontier(held.name, orders[kind], entries, -rows if kind == "stack" else rows)
    if len(set(expanded.tolist())) == len(expanded):  # so an outdated entry is not waiting
        done = np.full(grid.size, NEVER)
        done[expanded] = ticks[:-1] + 1
        until = np.minimum(until, done[held.cell])
    x, y = grid.numbered.points(held.cell).T
    rank = np.argsort(np.lexsort((y, x, held.second, held.number)))
    order: Order = "priority"
    if grid.goal and len(rows) > 1:
        guess = np.array([grid.estimate(cell, grid.goal) for cell in zip(x, y, strict=True)][1:9])
        cost = [
            numbers.table(t, grid.size, np.nan)[at]
            for at, t in zip(held.cell[1:9], held.born[1:9], strict=True)
        ]
        if np.allclose(held.number[1:9], guess + cost) and guess.any():
            order = "sum"
        elif np.allclose(held.number[1:9], guess):
            order = "estimate"
    return Frontier(held.name, order, Spans(held.cell, held.number, held.born, until), rank)


def _cut_short(watch: VariableWatch) -> tuple[list[tuple[int, Cell]], int]:
    """The asks of an endless run that are worth replaying, and the tick at which they end."""
    seen = set()
    for done, (tick, cell) in enumerate(watch.asks):
        seen.add(cell)
        if done - len(seen) >= _REPEATS_SHOWN:
            return watch.asks[:done], tick - 1
    end = (watch.asks[-1][0] if watch.asks else 0) + _LOOP_LINES_SHOWN
    return watch.asks, min(end, watch.tick)


def _pauses_before(ask_ticks: list[int], watch: VariableWatch, roles: dict[str, str]) -> list[int]:
    """For each ask, the tick at which its cell was about to be taken from the frontier."""
    sites = {site for site, name in watch.taking.items() if name == roles.get("frontier")}
    taking = [tick for tick, site in watch.pauses if site in sites]
    ticks, previous = [], 0
    for ask in ask_ticks:
        first = bisect_right(taking, previous)
        if first < len(taking) and taking[first] < ask:
            ticks.append(taking[first])
        else:
            last = bisect_left(watch.pauses, (ask,)) - 1
            paused = last >= 0 and watch.pauses[last][0] == ask - 1 > previous
            ticks.append(ask - 1 if paused else ask)
        previous = ask
    return ticks


def _source(code: CodeType) -> tuple[str, ...]:
    """Read at once, since the learner may edit the cell while the widget lives on."""
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    last = max(number or 0 for _, _, number in code.co_lines())
    count = last - code.co_firstlineno + 1
    if lines and code.co_name != "<lambda>":
        with suppress(SyntaxError, TokenError):  # A file may have been edited since it was loaded.
            count = max(count, len(inspect.getblock(lines)))
    return tuple(line.rstrip() for line in lines[:count])
