"""`Stepper`: one search, a step at a time."""

import math
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from pathlab.coach.first_wrong import first_wrong_step
from pathlab.learner.trace import Place, Trace
from pathlab.render.canvas import Layout
from pathlab.render.frame import Frame, Panel
from pathlab.render.ground import Ground
from pathlab.render.plot import map_keys
from pathlab.search.moment import Moment
from pathlab.widgets.controls import button, choice, row, switch
from pathlab.widgets.player import Timeline
from pathlab.widgets.tale import Algorithm, Tale
from pathlab.words import count, number
from pathlab.worlds.rules import Cell

_RINGS = {"bfs": "Ring by ring", "dijkstra": "Contour by contour"}
_SOURCE_ROWS, _VARIABLE_ROWS = 15, 7


class Stepper(Timeline):
    """Step through a named algorithm, or through your own `search(grid, start, goal)`.

    `by` is what one step is: "cell" (an expansion), "ring" (for "bfs" and "dijkstra") or "line"
    (for a function). With `fog`, the picture shows only what the code has seen.

    >>> from pathlab import Grid
    >>> stepper = Stepper(Grid.from_text("S.G"), "bfs")
    >>> stepper
    BFS: 2 moves, cost 2, 3 cells expanded
    >>> stepper.step = 1
    >>> stepper.caption
    'Took (0, 0) from the front of the queue. (1, 0) joins the back.'
    """

    def __init__(
        self,
        grid: Any,
        algorithm: Algorithm = "bfs",
        *,
        step: int = 0,
        fog: bool = False,
        by: str = "cell",
    ):
        self._ground = Ground.of(grid)
        self._tale = tale = Tale(self._ground.grid, algorithm)
        self._trace = tale.record if isinstance(tale.record, Trace) else None
        ways = {"cell": "Cell by cell"}
        if self._trace:
            ways["line"] = "Line by line"
        elif isinstance(algorithm, str) and algorithm in _RINGS:
            ways["ring"] = _RINGS[algorithm]
        if by not in ways:
            known = " or ".join(map(repr, ways))
            raise ValueError(f"{tale.title} cannot be stepped by {by!r}; use by={known}")
        super().__init__()
        self._by = choice([(label, way) for way, label in ways.items()], by)
        self._fog = switch("Fog", bool(fog))
        self._wrong = self._trace and first_wrong_step(self._trace, tale.grid)
        self._explaining = False
        options = [self._by] * (len(ways) > 1) + [self._fog]
        if self._wrong:
            options.append(button("Go to the first wrong step"))
            self._when(options[-1], self._go_wrong)
        self.children = [self._board, self._player, row(*options)]
        self._begin(step)
        self._when(self._by, self._change_way)
        self._when(self._fog, self._lay_out)
        self._show()

    @property
    def _way(self) -> str:
        return self._by.value

    def _lay_out(self) -> None:
        keys = self._tale.keys + [("fog", "not seen")] * self._fog.value
        if self._way == "ring":
            newest = f"newest {self._by.label.split()[-1]}"
            keys = [("waiting", newest), ("reached", "reached"), *keys[4:]]
        room = (320, 400) if self._way == "line" else (504, 400)
        self._layout = Layout(self._ground, (*map_keys(self._ground), *keys), room=room)

    def _length(self) -> int:
        if self._way == "ring":
            return math.ceil(self._furthest() / self._ring_width() - 1e-9) + 1
        return (
            self._trace.last_line_step
            if self._trace and self._way == "line"
            else self._tale.last_step
        )

    def _change_way(self) -> None:
        """Keep the learner's place where the two ways of counting allow it."""
        step = 0
        if self._trace:
            convert = self._trace.line_of if self._way == "line" else self._trace.step_of
            step = convert(self.step)
        self._begin(step)

    def _begin(self, step: int) -> None:
        self._lay_out()
        self._rewind(self._length(), step, 4 if self._way == "line" else None)

    def _go_wrong(self) -> None:
        assert self._wrong
        self._by.value, self._explaining = "cell", True
        self._go(self._wrong[0])

    def _outcome(self) -> str:
        return self._tale.outcome

    def _frame(self, step: int) -> Frame:
        tale, over = self._tale, step == self.last_step
        walk: list[Cell] = []
        panels: list[Panel] = []
        if self._way == "ring":
            moment, caption = self._ring(step)
        elif self._trace and self._way == "line":
            moment, walk = self._trace.at_line(step), self._trace.walk_at_line(step)
            place = self._trace.place(step)
            panels = [_source(place), self._variables(place)]
            caption = self._about_line(place, over)
        else:
            moment, walk = tale.record.at(step), tale.walk(step)
            caption = tale.caption(moment, walk)
            panels = tale.frontier(moment, rows=max(8, self._layout.size[1] // 19 - 2))
            if self._explaining and self._wrong and step == self._wrong[0]:
                caption += "" if self._wrong[1] in caption else f"\n{self._wrong[1]}"
        if over and self._trace and self._trace.run.printed.strip():
            caption += f"\nIt printed: {self._trace.run.printed.strip()}"
        scene = tale.scene(moment, over, walk)
        if self._fog.value:
            scene = replace(scene, unseen=tale.unseen(moment, walk))
        return Frame([scene], caption, panels, trouble=over and tale.trouble)

    @cached_property
    def _end(self) -> Moment:
        """Every ring is cut from the finished search."""
        return self._tale.record.at(self._tale.last_step)

    def _furthest(self) -> float:
        """How far out the search got, in moves or in cost."""
        end = self._end
        return float(end.numbers[end.current[::-1]]) if end.current else 0

    def _ring_width(self) -> float:
        """1, unless costs are so large or small that it would give no picture."""
        furthest = self._furthest()
        odd = self._end.kind == "heap" and furthest and not 1 <= furthest <= 10_000
        return 10 ** math.floor(math.log10(furthest) - 1) if odd else 1

    def _ring(self, step: int) -> tuple[Moment, str]:
        end, width = self._end, self._ring_width()
        limit = min(step * width, self._furthest())
        inside = end.numbers <= limit + width * 1e-9
        newest = inside & (end.numbers > (step - 1 + 1e-9) * width)
        cells = count(int(newest.sum()), "cell")
        if step == self.last_step:
            caption = self._tale.ending
        elif step == 0:
            caption = f"The start, {self._tale.grid.start}, is where the counting begins."
        elif end.kind == "queue":
            caption = f"Ring {step}: {cells}, each {count(step, 'move')} from Pip."
        else:
            low = number((step - 1) * width)
            caption = f"Contour {step}: {cells} costing over {low}, and at most {number(limit)}."
        parents = np.full_like(end.parents, -1)
        return Moment(0, None, inside, newest, end.numbers, parents), caption

    def _variables(self, place: Place) -> Panel:
        """The frontier and the notes come first, since there may not be room for all."""
        roles = self._trace.roles.values() if self._trace else ()
        shown = [pair for pair in place.variables if not pair[1].endswith(" grid")]
        if len(shown) > _VARIABLE_ROWS:
            shown = [pair for pair in shown if pair[0] not in ("start", "goal")]
        shown.sort(key=lambda pair: pair[0] not in roles)
        return Panel("variables", [f"{name} = {value}" for name, value in shown], _VARIABLE_ROWS)

    def _about_line(self, place: Place, over: bool) -> str:
        if not over:
            text = "".join(place.source[place.line - place.first_line :][:1]).strip()
            return f"Next is line {place.line}, in {place.function}{': ' if text else '.'}{text}"
        if self._trace and not self._trace.has_every_line and not self._tale.trouble:
            return (
                f"The run is too long to keep every line, so this is its end. {self._tale.ending}"
            )
        return self._tale.ending


def _source(place: Place) -> Panel:
    """A window on the function that turns by the half page, so that it rarely moves."""
    lines = [f"{place.first_line + i:>2}  {text}" for i, text in enumerate(place.source)]
    at, half = place.line - place.first_line, _SOURCE_ROWS // 2
    top = max(0, min((at - half) // half * half, len(lines) - _SOURCE_ROWS))
    shown = lines[top : top + _SOURCE_ROWS] or ["(Python has not kept the source.)"]
    return Panel(place.function, shown, _SOURCE_ROWS, at - top if lines else None, "code")
