"""Works out which of a learner's variables is the frontier, and so on, from how each behaved."""

from collections import deque
from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from pathlab.learner.containers import Contents
from pathlab.learner.variable_watch import VariableWatch
from pathlab.search.log import NEVER

FrontierKind = Literal["queue", "stack", "heap", "set"]


def find_roles(watch: VariableWatch, answer: object) -> dict[str, Contents]:
    """The variables that act as "frontier", "walk", "numbers", "parents" and "reached"."""
    width = watch.grid.width
    asked = np.array([y * width + x for _, (x, y) in watch.asks], dtype=np.int64)
    tables = [t for history in watch.histories.values() if len((t := history.entries()).cell)]
    lists = [t for t in tables if isinstance(t.value, (list, deque))]
    dicts = [t for t in tables if isinstance(t.value, dict)]
    usually = max(1, watch.watched / 2)
    roles: dict[str, Contents] = {}

    def choose(role: str, candidates: list[Contents]) -> None:
        if candidates and role not in roles:
            roles[role] = candidates[0]

    # In a corridor, a walker's list of choices also loses the next cell, but never held the start.
    takers = [t for t in tables if watch.takes[t.name] >= usually]
    if len(asked):
        takers = [t for t in takers if asked[0] in t.cell[t.born <= watch.asks[0][0]]]
    takers.sort(key=lambda t: (-watch.takes[t.name], isinstance(t.value, set)))
    choose("frontier", takers)
    choose("parents", [t for t in dicts if _links_neighbors(t, width)])
    counted = [t for t in dicts if np.isfinite(t.number).all() and t is not roles.get("frontier")]
    choose("numbers", sorted(counted, key=lambda t: t.number[0] != 0))  # g, rather than f

    if "frontier" not in roles:
        walks = [t for t in lists if np.isnan(t.number).all() and _is_joined(t, width)]
        # A variable that holds one whole path after another is no walk.
        walks = [t for t in walks if (t.died < NEVER).sum() <= max(len(asked), len(t.cell) / 2)]
        if "parents" not in roles:
            choose("walk", [t for t in walks if t.value is answer])
        choose("walk", [t for t in walks if watch.tails[t.name] >= usually])

    second_ask = watch.asks[1][0] if len(asked) > 1 else NEVER
    notes = [
        t
        for t in tables
        if t is not roles.get("frontier")
        and t.born[0] <= second_ask
        and (t in dicts or (t.died == NEVER).all())
        and np.isin(asked, t.cell).sum() >= max(1, len(asked) / 2)
    ]
    choose("reached", [t for t in notes if t not in roles.values() and t not in dicts])
    choose("reached", [roles[role] for role in ("parents", "numbers") if role in roles] + notes)
    if "frontier" not in roles and "walk" not in roles and "reached" in roles:
        names = [t.name for t in lists if np.isin(asked, t.cell).all()]
        choose("frontier", _not_yet_asked(roles["reached"], watch, asked, names))
    return roles


def _links_neighbors(table: Contents, width: int) -> bool:
    linked = table.parent >= 0
    if not linked.any():  # Nothing but `{start: None}` so far.
        return len(table.cell) == 1 and bool(np.isnan(table.number[0]))
    return bool(_touching(table.cell[linked], table.parent[linked], width).mean() > 0.5)


def _is_joined(table: Contents, width: int) -> bool:
    cells = table.cell[table.at(table.born[-1])]
    return bool(_touching(cells[1:], cells[:-1], width).all())


def _touching(a: NDArray[np.int64], b: NDArray[np.int64], width: int) -> NDArray[np.bool_]:
    return (abs(a % width - b % width) <= 1) & (abs(a // width - b // width) <= 1)


def _not_yet_asked(
    reached: Contents, watch: VariableWatch, asked: NDArray[np.int64], names: list[str]
) -> list[Contents]:
    """The frontier of a search that loops over its lists and never takes anything out of them."""
    if not names or len(set(asked.tolist())) < len(asked):
        return []
    when = dict(zip(asked.tolist(), (tick for tick, _ in watch.asks), strict=True))
    died = np.array([when.get(cell, NEVER) for cell in reached.cell.tolist()], dtype=np.int64)
    died = np.minimum(died, reached.died)
    return [replace(reached, name=names[0], value=deque(), died=died)]


def kind_of(frontier: Contents, watch: VariableWatch) -> FrontierKind:
    """How the frontier chooses, judged by the order in which its entries left."""
    ranked = bool(np.isfinite(frontier.number).all())
    if isinstance(frontier.value, (set, dict)):
        return "heap" if ranked else "set"
    oldest, newest = bool((np.diff(frontier.died) >= 0).all()), _newest_leaves_first(frontier)
    if ranked and not isinstance(frontier.value, deque):
        # In a corridor every kind behaves alike, and only the words on the line can tell.
        words = {name for code, _ in watch.taking for name in code.co_names}
        if not (oldest or newest) or words & {"heappop", "PriorityQueue", "sort", "min"}:
            return "heap"
    return "queue" if oldest else "stack" if newest else "set"


def _newest_leaves_first(frontier: Contents) -> bool:
    stack: list[int] = []  # when each of the entries that are there will leave
    for born, died in zip(frontier.born.tolist(), frontier.died.tolist(), strict=True):
        while stack and stack[-1] <= born:
            stack.pop()
        if stack and stack[-1] < died:
            return False
        stack.append(died)
    return True
