"""Works out which of a learner's variables is the frontier, and so on, from how each behaved."""

from collections import deque
from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from pathlab.search.diary import Diary
from pathlab.search.ledger import NEVER, Entries

Kind = Literal["queue", "stack", "heap", "set"]


def cast(diary: Diary, answer: object) -> dict[str, Entries]:
    """The variables that act as "frontier", "walk", "numbers", "parents" and "reached"."""
    width = diary.grid.width
    asked = np.array([y * width + x for _, (x, y) in diary.asks], dtype=np.int64)
    ledgers = [(ledger, ledger.entries()) for ledger in diary.ledgers.values()]
    tables = [table for _, table in ledgers if len(table.cell)]
    lists = [t for t in tables if issubclass(t.holder, (list, deque))]
    dicts = [t for t in tables if issubclass(t.holder, dict)]
    usually = max(1, diary.watched / 2)
    roles: dict[str, Entries] = {}

    def choose(role: str, candidates: list[Entries]) -> None:
        if candidates and role not in roles:
            roles[role] = candidates[0]

    # In a corridor, a walker's list of choices also loses the next cell, but never held the start.
    takers = [t for t in tables if diary.takes[t.name] >= usually]
    takers = [t for t in takers if not len(asked) or asked[0] in t.cell[t.born <= diary.asks[0][0]]]
    choose("frontier", sorted(takers, key=lambda t: (-diary.takes[t.name], t.holder is set)))
    choose("parents", [t for t in dicts if _links_neighbors(t, width)])
    counted = [t for t in dicts if np.isfinite(t.number).all() and t is not roles.get("frontier")]
    choose("numbers", sorted(counted, key=lambda t: t.number[0] != 0))  # g, rather than f

    if "frontier" not in roles:
        walks = [t for t in lists if np.isnan(t.number).all() and _is_joined(t, width)]
        # A variable that holds one whole path after another is no walk.
        walks = [t for t in walks if (t.died < NEVER).sum() <= max(len(asked), len(t.cell) / 2)]
        returned = [table for ledger, table in ledgers if ledger.value is answer]
        if "parents" not in roles:
            choose("walk", [t for t in walks if any(t is table for table in returned)])
        choose("walk", [t for t in walks if diary.tails[t.name] >= usually])

    second_ask = diary.asks[1][0] if len(asked) > 1 else NEVER
    notes = [
        t
        for t in tables
        if t is not roles.get("frontier")
        and t.born[0] <= second_ask
        and (issubclass(t.holder, dict) or (t.died == NEVER).all())
        and np.isin(asked, t.cell).sum() >= max(1, len(asked) / 2)
    ]
    busy = [id(table) for table in roles.values()]
    choose("reached", [t for t in notes if id(t) not in busy and not issubclass(t.holder, dict)])
    choose("reached", [roles[role] for role in ("parents", "numbers") if role in roles] + notes)
    if "frontier" not in roles and "walk" not in roles and "reached" in roles:
        names = [t.name for t in lists if np.isin(asked, t.cell).all()]
        choose("frontier", _not_yet_asked(roles["reached"], diary, asked, names))
    return roles


def _links_neighbors(table: Entries, width: int) -> bool:
    linked = table.parent >= 0
    if not linked.any():  # Nothing but `{start: None}` so far.
        return len(table.cell) == 1 and bool(np.isnan(table.number[0]))
    return bool(_touching(table.cell[linked], table.parent[linked], width).mean() > 0.5)


def _is_joined(table: Entries, width: int) -> bool:
    cells = table.cell[table.at(table.born[-1])]
    return bool(_touching(cells[1:], cells[:-1], width).all())


def _touching(a: NDArray[np.int64], b: NDArray[np.int64], width: int) -> NDArray[np.bool_]:
    return (abs(a % width - b % width) <= 1) & (abs(a // width - b // width) <= 1)


def _not_yet_asked(
    reached: Entries, diary: Diary, asked: NDArray[np.int64], names: list[str]
) -> list[Entries]:
    """The frontier of a search that loops over its lists and never takes anything out of them."""
    if not names or len(set(asked.tolist())) < len(asked):
        return []
    when = dict(zip(asked.tolist(), (tick for tick, _ in diary.asks), strict=True))
    died = np.array([when.get(cell, NEVER) for cell in reached.cell.tolist()], dtype=np.int64)
    died = np.minimum(died, reached.died)
    return [replace(reached, name=names[0], holder=deque, died=died)]


def kind_of(frontier: Entries, diary: Diary) -> Kind:
    """How the frontier chooses, judged by the order in which its entries left."""
    ranked = bool(np.isfinite(frontier.number).all())
    if issubclass(frontier.holder, (set, dict)):
        return "heap" if ranked else "set"
    died = frontier.died
    oldest = bool((np.diff(died) >= 0).all())
    # An entry that leaves while a newer one stays is not the top of a stack.
    newest = True
    stack: list[int] = []
    for born, end in zip(frontier.born.tolist(), died.tolist(), strict=True):
        while stack and stack[-1] <= born:
            stack.pop()
        if stack and stack[-1] < end:
            newest = False
            break
        stack.append(end)
    if ranked and frontier.holder is not deque:
        # In a corridor every kind behaves alike, and only the words on the line can tell.
        words = {name for code, _ in diary.taking for name in code.co_names}
        if not (oldest or newest) or words & {"heappop", "PriorityQueue", "sort", "min"}:
            return "heap"
    return "queue" if oldest else "stack" if newest else "set"
