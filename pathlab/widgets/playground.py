"""`Playground`: hover, click and paint."""

from collections import deque
from typing import Any

import ipywidgets as w

from pathlab.learner.observer import require_search
from pathlab.render.ground import Ground
from pathlab.search.find import find_path
from pathlab.search.strategies import FOR_ANY_WORLD
from pathlab.timelines import brush
from pathlab.timelines.logs import Algorithm, require_start, title_of
from pathlab.timelines.playground import Field
from pathlab.widgets.click_to_walk import ClickToWalk
from pathlab.widgets.controls import button, choice, menu, row, switch
from pathlab.widgets.progress import showing_progress
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

_UNDO_CELLS = 20_000_000  # what all the grids kept for undo may add up to
_MOST_TEXT = 40_000  # cells


class Playground(ClickToWalk):
    """A field on which Pip walks wherever you click, by a named algorithm or by your function.

    `.grid` is the map as you have painted it; walking does not change it. `tool` is the tool to
    begin with, and `show_search` lights the cells that the search reached.

    >>> Playground(Grid.from_text("S~G"))
    Playground with BFS. To (2, 0): 2 moves, cost 4.
    """

    timeline: Field

    @showing_progress()
    def __init__(
        self,
        grid: Any,
        algorithm: Algorithm = "bfs",
        *,
        tool: str = "walk",
        show_search: bool = False,
    ):
        ground = Ground.of(grid)
        grid = ground.tilemap.with_start().grid if ground.tilemap else ground.grid
        start = require_start(grid)
        if isinstance(algorithm, str):
            find_path(grid, start, start, algorithm=algorithm)  # refuses what cannot work
        else:
            require_search(algorithm)
        if tool not in brush.TOOLS:
            raise ValueError(f"unknown tool {tool!r}; use one of {', '.join(brush.TOOLS)}")
        super().__init__(Field(ground, grid))
        self._undone: deque[Grid] = deque(maxlen=max(2, _UNDO_CELLS // grid.size))

        labels = {"start": "Move start", "flag": "Move flag"}
        self._tool = choice([(labels.get(t, t.title()), t) for t in brush.TOOLS], tool)
        offered: list[Algorithm] = list(FOR_ANY_WORLD)
        if algorithm not in offered:
            offered.insert(0 if callable(algorithm) else len(offered), algorithm)
        self._algorithm = menu("Algorithm", [(title_of(a), a) for a in offered], algorithm)
        self._diagonal = switch("Diagonals", self.grid.diagonal)
        self._search = switch("Show search", bool(show_search))
        self._as_text, self._undo = switch("Map as text", False), button("Undo")
        self._text = w.Textarea(continuous_update=False, layout={"width": "min(500px, 95%)"})
        options = row(self._algorithm, self._diagonal, self._search, self._as_text, self._undo)
        self.children = [row(self._tool), self._board, options, self._text]

        self._when(self._tool, lambda: self._edit(self.grid))
        self._when(
            self._diagonal, lambda: self._edit(self.grid.replace(diagonal=self._diagonal.value))
        )
        self._when(self._undo, self._take_back)
        self._when(self._text, self._read_text)
        for control in (self._algorithm, self._search, self._as_text):
            self._when(control, lambda: None)
        self._board.observe(self._follow_stroke, "stroke")
        self._edit(grid)
        self._show()

    @property
    def grid(self) -> Grid:
        """The map with every change made so far."""
        return self.timeline.grid

    def _follow_stroke(self, change: Any) -> None:
        tool, points = self._tool.value, [(x, y) for x, y in change.new]
        if tool != "walk":
            self.timeline.draft = brush.apply(self.grid, tool, points) if points else self.grid
            self._respond(lambda: None, slow=False)

    def _act(self, cells: list[Cell], step: int) -> None:
        if self._tool.value == "walk":
            super()._act(cells, step)
        else:
            self._edit(brush.apply(self.grid, self._tool.value, cells))

    def _edit(self, grid: Grid, remember: bool = True) -> None:
        before = self.grid
        self.timeline.take(grid)
        if remember and grid != before:
            self._undone.append(before)
        self._diagonal.value, self._undo.disabled = grid.diagonal, not self._undone
        self._board.input = "point" if self._tool.value == "walk" else "paint"
        self._written = self._text.value = _as_text(grid)

    def _take_back(self) -> None:
        if self._undone:
            self._edit(self._undone.pop(), remember=False)

    def _read_text(self) -> None:
        if self._text.value != self._written:
            rules = {"diagonal": self.grid.diagonal, "corners": self.grid.corners}
            self._edit(Grid.from_text(self._text.value, **rules))  # type: ignore[arg-type]

    def _show(self) -> None:
        field = self.timeline
        field.tool, field.algorithm = self._tool.value, self._algorithm.value
        field.show_search = self._search.value
        self._text.rows = min(field.draft.height, 20)
        self._text.layout.display = None if self._as_text.value else "none"
        super()._show()


def _as_text(grid: Grid) -> str:
    if grid.size > _MOST_TEXT:
        return "This map is too big to show here; use .grid.to_text() in a cell."
    try:
        return grid.to_text()
    except ValueError as error:
        return f"This map cannot be written as text: {error}"
