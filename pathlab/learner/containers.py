"""Follows one list, set, dict or table of a learner's: what it held, and when.

Nothing here knows what the contents mean. That is worked out afterwards, from `Records`.
"""

from collections import defaultdict, deque
from collections.abc import Iterable
from itertools import chain, compress, count, islice, takewhile
from operator import is_, is_not
from typing import Any, NamedTuple

import numpy as np

from pathlab.learner.frozen import editable_part, freeze, live_contents
from pathlab.search.log import NEVER

_SMALL = 200  # up to this size, a container can be compared in full before every line
_CREDIT, _CREDIT_A_LOOK = 400_000, 3  # items that full comparisons of one container may go through
_ABSENT = object()


class Look(NamedTuple):
    """All that has changed since the last look is dated by this one's tick."""

    tick: int
    in_sight: Iterable[Any]  # values in and near the running code's variables: likely keys
    line_by_line: bool
    between_steps: bool
    last: bool = False


class ContainerWatch:
    """Keeps a row for each stay of an item, and another for each time that it is edited in place.

    Comparing everything at every step would be too slow on a big map. So between full comparisons
    only what is in sight is looked at, and a watch that then proves to have missed a change is
    `late`: its ticks cannot be trusted.
    """

    def __init__(self, name: str, value: Any) -> None:
        self.name, self.value = name, value
        self.records: list[tuple[Any, Any]] = []  # frozen key and value
        self.since: list[int] = []
        self.until: list[int] = []
        self.stay: list[int] = []  # each row's first row
        self.left = 0  # how many items the latest look found gone
        self.effort = 0  # items gone through, apart from full comparisons
        self.late = self.late_edits = False
        self._latest: dict[int, int] = {}  # the row of each stay that has been edited
        self._editable: dict[int, list[Any]] = {}  # by id: its contents, a copy, and its stays
        self._credit, self._skipped = _CREDIT, False

    def look(self, look: Look) -> None:
        self.left = 0
        sure = self._look_quickly(look)
        if editable := self._editable:
            self._note_edits([key for key in map(id, look.in_sight) if key in editable], look.tick)
        self._credit += _CREDIT_A_LOOK
        size = self._size() + 3 * len(editable)
        if not size:
            return
        if not (look.last or (look.line_by_line and size <= _SMALL)):
            if sure and not look.between_steps:
                return
            if self._credit < size:
                self._skipped = True
                return
            self._credit -= size
        rows, left = len(self.since), self.left
        self._compare_all(look.tick)
        self.late |= self._skipped and (rows, left) != (len(self.since), self.left)
        self.late_edits |= self._note_edits(list(editable), look.tick) and self._skipped
        self._skipped = False

    def _look_quickly(self, look: Look) -> bool:
        """Note the changes that are cheap to find. False if there must be more."""
        return True

    def _size(self) -> int:
        """What a full comparison costs."""
        return 0

    def _compare_all(self, tick: int) -> None: ...

    def _add(self, key: Any, value: Any, tick: int) -> int:
        stay = len(self.since)
        self._add_row(record := (freeze(key), freeze(value)), stay, tick, NEVER)
        if record[1] is not value and (part := editable_part(value)) is not None:
            contents = live_contents(part)
            self._editable.setdefault(id(part), [contents, list(contents), {}])[2][stay] = value
        return stay

    def _add_row(self, record: tuple[Any, Any], stay: int, since: int, until: int) -> None:
        self.records.append(record)
        self.since.append(since)
        self.until.append(until)
        self.stay.append(stay)

    def _end(self, stay: int, tick: int) -> None:
        self.until[self._latest.get(stay, stay)] = tick

    def _note_edits(self, ids: list[int], tick: int) -> bool:
        """An object that is edited after it has left gets a row that lasts no time."""
        rows = len(self.since)
        for watched in map(self._editable.__getitem__, ids):
            part, before, stays = watched
            if len(part) == len(before) and all(map(is_, part, before)):
                continue
            watched[1] = list(part)
            for stay, value in stays.items():
                row = self._latest.get(stay, stay)
                until = NEVER if self.until[row] == NEVER else tick
                self.until[row], self._latest[stay] = min(tick, self.until[row]), len(self.since)
                self._add_row((self.records[row][0], freeze(value)), stay, tick, until)
        return len(self.since) > rows


class SequenceWatch(ContainerWatch):
    """A list or a deque, whose items are told apart by identity."""

    def __init__(self, name: str, value: Any) -> None:
        super().__init__(name, value)
        self._items: list[Any] = []  # as last seen
        self._stays: list[int] = []
        self._shuffled = False  # whether items have ever moved, as they do in a heap

    def _look_quickly(self, look: Look) -> bool:
        now, items = self.value, self._items
        if self._holds(now, len(items)):
            self._append_from(len(items), look.tick)
            return True
        gone = next(compress(count(), map(is_not, now, items)), len(now))
        for place in (0, gone):
            if self._holds(now, place) and not self._is_pushed_back(place):
                del items[place]
                self._end(self._stays.pop(place), look.tick)
                self._append_from(len(items), look.tick)
                self.left = 1
                return True
        self._match_moved_items(list(now), look.tick)
        return True

    def _holds(self, now: Any, without: int) -> bool:
        """Whether it begins with the items last seen, less the one at this place."""
        items = self._items
        kept = len(items) - (without < len(items))
        if kept > len(now):
            return False
        if (
            kept > (8 if type(now) is deque else _SMALL)
            and not self._shuffled
            and not 0 < without < kept
        ):
            first = 0 if without else 1
            return now[0] is items[first] and now[kept - 1] is items[first + kept - 1]
        self.effort += kept
        rest = chain(islice(items, without), islice(items, without + 1, None))
        return all(map(is_, now, rest))

    def _newest(self, kept: int) -> list[Any]:
        return list(islice(reversed(self.value), len(self.value) - kept))[::-1]

    def _is_pushed_back(self, place: int) -> bool:
        """Whether an item has not left after all, but something was put in ahead of it."""
        return any(item is self._items[place] for item in self._newest(len(self._items) - 1))

    def _append_from(self, kept: int, tick: int) -> None:
        if len(self.value) > kept:
            self._items += (new := self._newest(kept))
            self._stays += [self._add(None, item, tick) for item in new]

    def _match_moved_items(self, now: list[Any], tick: int) -> None:
        """A heap moves only a few items at a time, so only they are matched with their stays."""
        items, stays = self._items, self._stays
        moved = list(compress(count(), map(is_not, now, items)))
        vacated = defaultdict(list)
        for place in (*moved, *range(len(now), len(items))):
            vacated[id(items[place])].append(stays[place])
        stays[len(now) :] = []
        stays += [-1] * (len(now) - len(stays))
        for place in (*moved, *range(len(items), len(now))):
            known = vacated.get(id(now[place]))
            stays[place] = known.pop(0) if known else self._add(None, now[place], tick)
        for stay in chain.from_iterable(vacated.values()):
            self._end(stay, tick)
            self.left += 1
        self._items, self._shuffled = now, True
        self.effort += 10 * len(moved)


class KeyWatch(ContainerWatch):
    """A dict or a set."""

    def __init__(self, name: str, value: Any) -> None:
        super().__init__(name, value)
        self._values: dict[Any, Any] = {}  # as last seen
        self._stays: dict[Any, int] = {}

    def _look_quickly(self, look: Look) -> bool:
        now, known = self.value, self._values
        if isinstance(now, dict) and len(now) > len(known):
            new = takewhile(lambda key: key not in known, reversed(now))
            self._compare(list(new)[::-1], look.tick)
        if known:  # A key of another type could upset the learner's own __eq__.
            kind = type(next(reversed(known)))
            self._compare([key for key in look.in_sight if type(key) is kind], look.tick)
        return len(now) == len(known)

    def _size(self) -> int:
        return max(len(self.value), len(self._values))

    def _compare_all(self, tick: int) -> None:
        now, old = self.value, self._values.get
        if isinstance(now, dict):
            self._compare(
                [key for key, value in now.items() if old(key, _ABSENT) is not value], tick
            )
        else:
            self._compare(now - self._values.keys(), tick)
        if len(self._values) > len(now):
            self._compare(self._values.keys() - now, tick)

    def _compare(self, keys: Iterable[Any], tick: int) -> None:
        now, known, stays = self.value, self._values, self._stays
        mapping = isinstance(now, dict)
        for key in keys:
            value = dict.get(now, key, _ABSENT) if mapping else key if key in now else _ABSENT
            old = known.get(key, _ABSENT)
            if value is old or not (mapping or _ABSENT is old or _ABSENT is value):
                continue
            if old is not _ABSENT:
                self._end(stays[key], tick)
            if value is _ABSENT:
                del known[key], stays[key]
                self.left += 1
            else:
                known[key], stays[key] = value, self._add(key if mapping else None, value, tick)


class TableWatch(ContainerWatch):
    """An item for each cell, in a list of lists, a flat list or an array. Keys are its indexes."""

    def __init__(self, name: str, value: Any) -> None:
        super().__init__(name, value)
        self._before: Any = None
        self._stays: dict[int, int] = {}

    def _look_quickly(self, look: Look) -> bool:
        return self._before is not None

    def _size(self) -> int:
        speed = 40 if isinstance(self.value, np.ndarray) and self.value.dtype != object else 4
        return 1 + len(self._stays) // speed

    def _compare_all(self, tick: int) -> None:
        table, before = self.value, self._before
        across = len(table[0]) if is_nested(table) else 0
        if isinstance(table, np.ndarray) and table.dtype != object:
            now: Any = table.reshape(len(table) * (across or 1), -1).copy()
            changed: Any = range(len(now))
            if before is not None:
                changed = np.flatnonzero((now.view(np.uint8) != before.view(np.uint8)).any(axis=1))
            values = [item[0] if len(item) == 1 else item for item in now[changed].tolist()]
        else:
            now = list(chain.from_iterable(table) if across else table)
            changed = list(compress(count(), map(is_not, now, before or [_ABSENT] * len(now))))
            values = [now[place] for place in changed]
        for place, value in zip(map(int, changed), values, strict=True):
            if place in self._stays:
                self._end(self._stays[place], tick)
            self._stays[place] = self._add(divmod(place, across) if across else place, value, tick)
        self._before = now


def is_nested(table: Any) -> bool:
    return isinstance(table[0], (list, np.ndarray))


def watch_types(value: Any, width: int, height: int) -> list[type[ContainerWatch]]:
    """The ways to follow a container. A list that has the map's shape may yet be no table."""
    if isinstance(value, (dict, set)):
        return [KeyWatch]
    kinds: list[type[ContainerWatch]] = [SequenceWatch] if isinstance(value, (list, deque)) else []
    if isinstance(value, (list, np.ndarray)) and getattr(value, "shape", None) != () and len(value):
        shape = (len(value), len(value[0])) if is_nested(value) else (len(value), 1)
        if shape in ((height, width), (width, height), (width * height, 1)):
            kinds.append(TableWatch)
    return kinds
