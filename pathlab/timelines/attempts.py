"""A run of attempts as one timeline: which tick of which attempt each step is, and its words."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from pathlab.render.canvas import Layout
from pathlab.render.frame import Frame
from pathlab.render.level import LevelScene
from pathlab.stealth.level import Level
from pathlab.stealth.planner import Attempt
from pathlab.words import WAYS, count, listing, number


class Attempts:
    """A step for each tick walked, and one more after a capture, to show what it taught.

    `remark` replaces the caption of the last step.
    """

    def __init__(
        self,
        level: Level,
        tries: Sequence[Attempt],
        layout: Layout,
        by_hand: bool,
        remark: str = "",
    ):
        self.level, self.tries, self.layout = level, tries, layout
        self.by_hand, self.remark = by_hand, remark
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

    def _ending(self) -> str:
        last = self.tries[-1]
        if last.path is None:
            return f"no way through, after {count(len(self.tries) - 1, 'capture')}"
        if last.caught_at is not None:
            return f"caught at tick {last.caught_at} of attempt {last.number}"
        ticks = len(last.path) - 1
        if last.path[-1] != self.level.grid.goal:
            return f"at {last.path[-1]} at tick {ticks} of attempt {last.number}"
        cost = number(last.cost or 0)
        return f"through on attempt {last.number}, in {count(ticks, 'tick')}, cost {cost}"

    def frame(self, step: int) -> Frame:
        index = bisect_right(self.starts, step) - 1
        attempt, beat = self.tries[index], step - self.starts[index]
        tick = beat if attempt.caught_at is None else min(beat, attempt.caught_at)
        event = "learning" if beat > tick else self._event(attempt, tick)
        scene = LevelScene(level=self.level, tries=self.tries[: index + 1], tick=tick, event=event)
        total = "" if self.by_hand else f" of {len(self.tries)}"
        status = f"Attempt {attempt.number}{total}  ·  tick {tick}"
        status += "  ·  waiting" * (event == "waiting")
        caption = self._caption(attempt, tick, event)
        if self.remark and step == self.last_step:
            caption = self.remark
        elif step == 0 and self.level.about and not self.by_hand:
            caption += f"\n{self.level.about}"
        return Frame([scene], caption, statuses=[status])

    def _event(self, attempt: Attempt, tick: int) -> str:
        if attempt.path is None:
            return "no way"
        if tick == attempt.caught_at:
            return "caught"
        if tick == len(attempt.path) - 1 and attempt.path[tick] == self.level.grid.goal:
            return "through"
        return "waiting" if tick and attempt.path[tick] == attempt.path[tick - 1] else ""

    def _caption(self, attempt: Attempt, tick: int, event: str) -> str:
        path, captures = attempt.path, count(attempt.number - 1, "capture")
        if path is None and attempt.number == 1:
            return "There is no way through, even before Pip has met a guard."
        if path is None:
            return (
                f"There is no way through. After {captures}, every route to the flag crosses a "
                "cell at a tick when Pip knows it is watched."
            )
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
            so_far = "Not caught yet" if attempt.number == 1 else f"After {captures}"
            return (
                f"Attempt {attempt.number}. {so_far}, Pip plans a route of {ticks}, with {waits}."
            )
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
            times = ", ".join(
                str(tick % self.level.period + n * self.level.period) for n in range(3)
            )
            words += f" Pip learns to keep off {cells} at ticks {times} and so on."
            words += " Press Space or Wait to try again." * self.by_hand
        return words
