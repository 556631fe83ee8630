"""A run of attempts as one timeline: which tick of which attempt each step is, and its words."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Literal

from pathlab.render.frame import Frame
from pathlab.render.layout import Layout
from pathlab.render.level import LevelScene
from pathlab.stealth.level import Level
from pathlab.stealth.planner import Attempt, attempts, has_a_way
from pathlab.timelines.progress import progress
from pathlab.words import WAYS, count, listing, number

# Where attempts came from, which settles what one with no path proves. Only a whole "search" shows
# by itself that there is no way.
Source = Literal["search", "search cut short", "plans", "hand"]
_PATIENCE = 200_000  # states expanded before we ask whether the captures can lead anywhere


def search_attempts(level: Level, algorithm: str) -> tuple[list[Attempt], Source]:
    """Every attempt, unless the level is hopeless and Pip is slow to find that out."""
    tries, expanded = [], 0
    with progress("Planning attempt") as report:
        for attempt in attempts(level, algorithm):
            tries.append(attempt)
            report(len(tries) + 1)
            before, expanded = expanded, expanded + attempt.expanded
            if attempt.caught_by and before <= _PATIENCE < expanded and not has_a_way(level):
                end = replace(attempt, path=None, cost=None, caught_at=None, caught_by=())
                return [*tries, replace(end, number=len(tries) + 1, expanded=0)], "search cut short"
    return tries, "search"


@dataclass(eq=False)
class Attempts:
    """A step for each tick walked, and one more after a capture, to show what it taught.

    `remark` replaces the caption of the last step.
    """

    level: Level
    tries: Sequence[Attempt]
    source: Source
    layout: Layout
    remark: str = ""

    def __post_init__(self) -> None:
        tries, self.by_hand = self.tries, self.source == "hand"
        unproved = self.source == "plans" and any(attempt.path is None for attempt in tries)
        self._missed_a_way = unproved and has_a_way(self.level)
        lengths = [len(t.path or [0]) if t.caught_at is None else t.caught_at + 2 for t in tries]
        *self.starts, end = accumulate(lengths, initial=0)
        self.last_step = end - 1

    @property
    def furthest_capture(self) -> int:
        """The step of the latest capture that came furthest, or else the end."""
        pairs = zip(self.tries, self.starts, strict=True)
        captures = [(t.caught_at, at + t.caught_at) for t, at in pairs if t.caught_at is not None]
        return max(captures, default=(0, self.last_step))[1]

    @property
    def outcome(self) -> str:
        return f"{self.layout.titles[0]}: {self._ending()}"

    def _captures_before(self, attempt: Attempt) -> int:
        return sum(bool(earlier.caught_by) for earlier in self.tries[: attempt.number - 1])

    def _ending(self) -> str:
        last = self.tries[-1]
        if last.path is None:
            captures = count(self._captures_before(last), "capture")
            if self._missed_a_way:
                return f"your planner found no way, after {captures}, but there is one"
            if self.source == "search cut short":
                return f"no way through, as a search with every cone proves; stopped at {captures}"
            return f"no way through, after {captures}"
        if last.caught_at is not None:
            return f"caught at tick {last.caught_at} of attempt {last.number}"
        ticks = len(last.path) - 1
        if last.path[-1] != self.level.grid.goal:
            where = f"at {last.path[-1]} at tick {ticks} of attempt {last.number}"
            return where if self.by_hand else f"stopped {where}, not at the flag"
        cost = number(last.cost or 0)
        return f"through on attempt {last.number}, in {count(ticks, 'tick')}, cost {cost}"

    def frame(self, step: int) -> Frame:
        index = bisect_right(self.starts, step) - 1
        attempt, beat = self.tries[index], step - self.starts[index]
        tick = beat if attempt.caught_at is None else min(beat, attempt.caught_at)
        event = "learning" if beat > tick else self._event(attempt, tick)
        scene = LevelScene(level=self.level, tries=self.tries[: index + 1], tick=tick, event=event)
        status = f"{self._place(attempt)}  ·  tick {tick}" + "  ·  waiting" * (event == "waiting")
        caption = self._caption(attempt, tick, event)
        if event in ("", "waiting") and not self.by_hand and tick + 1 == len(attempt.path or ()):
            caption += " The plan ends here, and this is not the flag."
        if self.remark and step == self.last_step:
            caption = self.remark
        elif step == 0 and self.level.about and not self.by_hand:
            caption += f"\n{self.level.about}"
        return Frame([scene], caption, statuses=[status])

    def _place(self, attempt: Attempt) -> str:
        if self.source != "search cut short":
            return f"Attempt {attempt.number}" + f" of {len(self.tries)}" * (not self.by_hand)
        made = len(self.tries) - 1
        return f"Attempt {attempt.number} of the first {made}" if attempt.path else "Cut short"

    def _event(self, attempt: Attempt, tick: int) -> str:
        if attempt.path is None:
            return "no plan" if self._missed_a_way else "no way"
        if tick == attempt.caught_at:
            return "caught"
        if tick == len(attempt.path) - 1 and attempt.path[tick] == self.level.grid.goal:
            return "through"
        return "waiting" if tick and attempt.path[tick] == attempt.path[tick - 1] else ""

    def _no_path(self, attempt: Attempt) -> str:
        captures = count(self._captures_before(attempt), "capture")
        if self._missed_a_way:
            return (
                "Your planner found no way, but there is one. Did its search give up, or keep off "
                "a cell at a tick when it is safe?"
            )
        proof = "There is no way through: a search that knows every cone finds none."
        if self.source == "plans":
            return f"{proof} Your planner found none either."
        if self.source == "search cut short":
            return f"{proof} We stopped Pip after {captures}, before it had proved that."
        if attempt.number == 1:
            return "There is no way through, even before Pip has met a guard."
        return (
            f"There is no way through. After {captures}, every route to the flag crosses a "
            "cell at a tick when Pip knows it is watched."
        )

    def _caption(self, attempt: Attempt, tick: int, event: str) -> str:
        if (path := attempt.path) is None:
            return self._no_path(attempt)
        pauses = sum(a == b for a, b in pairwise(path))
        waits = count(pauses, "wait") if pauses else "no waits"
        ticks = count(len(path) - 1, "tick")
        if event in ("caught", "learning"):
            return self._capture(attempt, tick, event)
        if event == "through":
            cost = number(attempt.cost or 0)
            return f"Through, unseen, on attempt {attempt.number}: {ticks}, {waits}, cost {cost}."
        if tick == 0 and self.by_hand:
            return (
                "Click the map, then walk with the arrow keys and wait with Space, or use the "
                "buttons. The guards move when you do, so think one tick ahead."
            )
        if tick == 0:
            captures = self._captures_before(attempt)
            so_far = f"After {count(captures, 'capture')}" if captures else "Not caught yet"
            plan = f"Pip plans a route of {ticks}, with {waits}"
            return f"Attempt {attempt.number}. {so_far}, {plan}."
        (x, y), (from_x, from_y) = path[tick], path[tick - 1]
        deed = "waits at" if event else f"steps {WAYS[x - from_x, y - from_y]} to"
        words = f"Tick {tick}: Pip {deed} {(x, y)}."
        if unsafe := attempt.known(tick):
            words += f" Known to be unsafe at this tick: {count(len(unsafe), 'cell')}."
        return words

    def _capture(self, attempt: Attempt, tick: int, event: str) -> str:
        assert attempt.path
        guards = [self.level.guards_at(tick)[i] for i in attempt.caught_by]
        who = f"the guard{'s' * (len(guards) > 1)} at {listing([g.cell for g in guards])}"
        words = f"Caught at tick {tick}! Pip, at {attempt.path[tick]}, is seen by {who}."
        if event == "learning":
            cells = count(len({cell for guard in guards for cell in guard.cells}), "cell")
            period = self.level.period
            times = ", ".join(map(str, range(tick % period, 3 * period, period)))
            words += f" Pip learns to keep off {cells} at ticks {times} and so on."
            words += " Press Space or Wait to try again." * self.by_hand
        return words
