"""`Playground`: hover, click and paint."""

from collections import deque
from dataclasses import replace
from typing import Any

import ipywidgets as w

from pathlab.learner.observer import require_search
from pathlab.render.canvas import Layout
from pathlab.render.frame import Frame
from pathlab.render.ground import Ground
from pathlab.render.scene import Line, Scene, ends
from pathlab.search.find import ALGORITHMS, find_path
from pathlab.widgets import brush
from pathlab.widgets.controls import button, choice, menu, row, switch
from pathlab.widgets.exhibit import Exhibit
from pathlab.widgets.planner import BIG, Plan, Planner
from pathlab.widgets.tale import Algorithm, require_start, title_of
from pathlab.widgets.walk import FRAMES_A_SECOND, Walk
from pathlab.words import number
from pathlab.worlds.grid import Grid
from pathlab.worlds.routes import about_route
from pathlab.worlds.rules import Cell

_UNDO_CELLS = 20_000_000  # what all the grids kept for undo may add up to
_MOST_TEXT = 40_000  # cells


class Playground(Exhibit):
    """A field on which Pip walks wherever you click, by a named algorithm or by your function.

    `.grid` is the map as you have painted it; walking does not change it. `tool` is the tool to
    begin with, and `show_search` lights the cells that the search reached.

    >>> Playground(Grid.from_text("S~G"))
    Playground with BFS. To (2, 0): 2 moves, cost 4.
    """

    def __init__(
        self,
        grid: Any,
        algorithm: Algorithm = "bfs",
        *,
        tool: str = "walk",
        show_search: bool = False,
    ):
        ground = Ground.of(grid)
        self._grid = ground.tilemap.with_start().grid if ground.tilemap else ground.grid
        start = require_start(self._grid)
        if isinstance(algorithm, str):
            find_path(self._grid, start, start, algorithm=algorithm)  # refuses what cannot work
        else:
            require_search(algorithm)
        if tool not in brush.TOOLS:
            raise ValueError(f"unknown tool {tool!r}; use one of {', '.join(brush.TOOLS)}")
        super().__init__()
        self._ground, self._planner, self._walk = ground, Planner(), Walk([start])
        self._undone: deque[Grid] = deque(maxlen=max(2, _UNDO_CELLS // self._grid.size))
        self._shown = self._grid  # with the stroke that is still being drawn

        labels = {"start": "Move start", "flag": "Move flag"}
        self._tool = choice([(labels.get(t, t.title()), t) for t in brush.TOOLS], tool)
        names = [name for name in ALGORITHMS if name != "jump" or algorithm == "jump"]
        offered = [algorithm] * callable(algorithm) + names
        self._algorithm = menu("Algorithm", [(title_of(a), a) for a in offered], algorithm)
        self._diagonal = switch("Diagonals", self._grid.diagonal)
        self._search = switch("Show search", bool(show_search))
        self._as_text, self._undo = switch("Map as text", False), button("Undo")
        self._text = w.Textarea(continuous_update=False, layout={"width": "min(500px, 95%)"})
        options = row(self._algorithm, self._diagonal, self._search, self._as_text, self._undo)
        self.children = [row(self._tool), self._board, options, self._text]

        self._when(self._tool, lambda: self._edit(self._grid))
        self._when(
            self._diagonal, lambda: self._edit(self._grid.replace(diagonal=self._diagonal.value))
        )
        self._when(self._undo, self._take_back)
        self._when(self._text, self._read_text)
        for control in (self._algorithm, self._search, self._as_text):
            self._when(control, lambda: None)
        board = self._board
        board.observe(self._follow, ["hover", "stroke", "step"])
        board.rolling, board.playing, board.speed = True, True, FRAMES_A_SECOND
        self._written = ""
        self._edit(self._grid)
        self._show()

    @property
    def grid(self) -> Grid:
        """The map with every change made so far."""
        return self._grid

    def _follow(self, change: Any) -> None:
        """Redraw for a hover or a growing stroke; in mid-walk, only once Pip has arrived."""
        board, tool = self._board, self._tool.value
        if change.name == "stroke" and tool != "walk":
            points = [(x, y) for x, y in board.stroke]
            self._shown = brush.apply(self._grid, tool, points) if points else self._grid
        elif change.name == "stroke" or tool != "walk" or board.step < self._walk.last:
            return
        self._respond(lambda: None, slow=False)

    def _act(self, cells: list[Cell], step: int) -> None:
        if self._tool.value != "walk":
            self._edit(brush.apply(self._grid, self._tool.value, cells))
            return
        step = min(max(step, self._walk.first), self._walk.last)
        plan = self._plan(self._walk.heading_for(step), cells[0])
        if plan.walkable:
            self._walk = self._walk.turn(step, plan.route)
        else:
            self._board.hover = list(cells[0])  # a tap has no hover to say why

    def _edit(self, grid: Grid, remember: bool = True) -> None:
        """Take on a grid, which sends Pip back to its start."""
        start = require_start(grid)
        if remember and grid != self._grid:
            self._undone.append(self._grid)
        self._grid = self._shown = grid
        self._walk = Walk([start], self._walk.last, (0,))
        self._diagonal.value, self._undo.disabled = grid.diagonal, not self._undone
        self._board.input = "point" if self._tool.value == "walk" else "paint"
        self._written = self._text.value = _as_text(grid)

    def _take_back(self) -> None:
        if self._undone:
            self._edit(self._undone.pop(), remember=False)

    def _read_text(self) -> None:
        if self._text.value != self._written:
            rules = {"diagonal": self._grid.diagonal, "corners": self._grid.corners}
            self._edit(Grid.from_text(self._text.value, **rules))  # type: ignore[arg-type]

    def _show(self) -> None:
        grid, ground = self._shown, self._ground
        if grid.numbered is not ground.grid.numbered:
            fits = ground.tilemap and ground.tilemap.grid.costs.shape == grid.costs.shape
            ground = self._ground = Ground(grid, ground.tilemap if fits else None)
        keys = [("pip", "Pip"), ("flag", "flag")]
        keys += [(t, f"{t} {number(cost)}".removesuffix(" inf")) for t, cost in brush.COSTS.items()]
        keys += [("route" if self._search.value else "preview", "route")]
        keys += [("crumb", "move number"), ("cross", "no route")]
        keys += [("waiting", "waiting"), ("reached", "reached")] * self._search.value
        self._layout = Layout(ground, tuple(keys), room=(680, 400))
        self._text.rows = min(grid.height, 20)
        self._text.layout.display = None if self._as_text.value else "none"
        with self._board.hold_sync():
            self._board.home, self._board.last_step = list(self._walk.cells[-1]), self._walk.last
            super()._show()

    @property
    def _now(self) -> int:
        return max(super()._now, self._walk.first)

    def _plan(self, start: Cell, goal: Cell) -> Plan:
        trip = self._shown.replace(start=start, goal=goal)
        return self._planner.plan(trip, self._algorithm.value, self._search.value)

    def _outcome(self) -> str:
        return f"Playground with {title_of(self._algorithm.value)}. {self.caption}"

    def _frame(self, step: int) -> Frame:
        grid, walk, hover = self._shown, self._walk, self._board.hover
        walking = self._tool.value == "walk"
        here = walk.cells[-1] if walking else require_start(grid)
        pip = walk.walker(step) if walking else ends(grid)[-1]
        scene = Scene(crumbs=walk.crumbs(step), actors=[*ends(grid.replace(start=None)), pip])
        if step < walk.last:
            return Frame([replace(scene, signs={"ring": [here]})], f"Pip is walking to {here}.")
        target = (hover[0], hover[1]) if walking and hover and hover in grid else None
        if len(walk.cells) > 1 and target in (None, here):
            return Frame([scene], f"Pip has walked to {here}: {about_route(grid, walk.cells)}.")
        target = target or grid.goal
        if target is None or (grid.size > BIG and grid is not self._grid):
            advice = "Point at a cell, and click to send Pip." if walking else "Drag to paint."
            return Frame([scene], advice)
        plan = self._plan(here, target)
        sign = "ring" if plan.route[-1:] == [target] else "cross"
        moment = plan.moment and replace(plan.moment, current=None)
        lines = [Line(plan.route, "route" if moment else "preview")]
        scene = replace(scene, moment=moment, lines=lines, signs={sign: [target]})
        scene = replace(scene, estimate=plan.estimate, leaps=plan.leaps)
        return Frame([scene], plan.words, trouble=plan.trouble)


def _as_text(grid: Grid) -> str:
    if grid.size > _MOST_TEXT:
        return "This map is too big to show here; use .grid.to_text() in a cell."
    try:
        return grid.to_text()
    except ValueError as error:
        return f"This map cannot be written as text: {error}"
