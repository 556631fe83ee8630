"""`Quiz`: the learner plays the frontier."""

import math
from dataclasses import replace
from typing import Any

import ipywidgets as w
import numpy as np

from pathlab.maps.generate import random_map
from pathlab.render.canvas import Layout
from pathlab.render.frame import Frame, Panel
from pathlab.render.ground import Ground
from pathlab.render.plot import map_keys
from pathlab.search.moment import Moment
from pathlab.search.recording import Recording
from pathlab.widgets.controls import SNUG, button, row
from pathlab.widgets.exhibit import Exhibit
from pathlab.widgets.tale import Tale
from pathlab.words import number
from pathlab.worlds.rules import Cell
from pathlab.worlds.terrain import TERRAINS

_RULES = {
    "bfs": "A queue serves the cell that has waited longest.",
    "dfs": "A stack serves the newest cell.",
    "dijkstra": "Dijkstra takes the cell that is cheapest to reach from Pip.",
    "greedy_best_first": "Greedy best-first takes the cell with the lowest estimate.",
    "astar": "A* takes the cell with the lowest sum of cost so far and estimate.",
}
_PRICE_TOLERANCE = 0.051  # prices are shown to one place


class Quiz(Exhibit):
    """Click the cell that comes off the frontier next; for "dijkstra", give its price too.

    >>> from pathlab import Grid
    >>> Quiz(Grid.from_text(".S.G"), "bfs").caption
    'Which waiting cell comes off the frontier next? Click it.'
    """

    def __init__(self, grid: Any, algorithm: str = "bfs"):
        if not isinstance(algorithm, str) or algorithm not in _RULES:
            raise ValueError(f"a quiz needs one of {', '.join(map(repr, _RULES))}")
        ground = Ground.of(grid)
        self._algorithm, self._round = algorithm, 0
        self._right = self._asked = 0
        self._begin(ground)
        super().__init__()
        self._price = w.Text(description="Its cost", style=SNUG, layout={"width": "150px"})
        self._price.continuous_update = False
        fresh, answer = button("Fresh grid"), button("Answer")
        self._when(fresh, self._fresh)
        self._when(answer, self._hear_price)
        self._when(self._price, self._hear_price)
        pricing = [self._price, answer] if algorithm == "dijkstra" else []
        self.children = [self._board, row(*pricing, fresh)]
        self._board.input = "point"
        self._show()

    def _show(self) -> None:
        self._board.home = list(self._tale.grid.start or ())
        super()._show()

    def _begin(self, ground: Ground) -> None:
        self._tale = Tale(ground.grid, self._algorithm)
        self._layout = Layout(ground, (*map_keys(ground), *self._tale.keys), room=(500, 400))
        self._taken: list[Cell] = []
        self._joined: dict[Cell, int] = {}
        self._pricing: Cell | None = None  # rightly picked, and waiting for its price
        self._wrong: Cell | None = None
        self._slipped, self._reply = False, ""
        if self._tale.last_step and ground.grid.start:
            self._take(ground.grid.start)

    def _fresh(self) -> None:
        self._round += 1
        kind = "scatter" if self._algorithm in ("bfs", "dfs") else "meadow"
        self._begin(
            Ground(random_map(kind, 7, seed=self._round, diagonal=self._tale.grid.diagonal))
        )

    @property
    def _moment(self) -> Moment:
        return self._tale.record.at(len(self._taken))

    def _take(self, cell: Cell) -> None:
        ours = self._tale.record.at(len(self._taken) + 1).current
        self._taken.append(cell)
        if cell != ours:
            self._tale = Tale(self._tale.grid, self._algorithm, self._taken)
        self._joined |= dict.fromkeys(self._moment.added, len(self._taken))

    def _act(self, cells: list[Cell], step: int) -> None:
        assert isinstance(self._tale.record, Recording)
        cell, choices = cells[0], self._tale.record.choices(len(self._taken))
        if not choices or self._pricing:
            return
        self._wrong = None if cell in choices else cell
        if self._wrong:
            self._slipped |= bool(self._moment.waiting[cell[::-1]])
            self._reply = self._why_not(cell)
        elif self._algorithm == "dijkstra":
            self._pricing, self._reply = cell, f"Yes, {cell}."
            self._price.focus()
        else:
            self._accept(cell, f"Yes, {cell}" + (", one of a tie." if choices[1:] else "."))

    def _accept(self, cell: Cell, reply: str) -> None:
        self._asked += 1
        self._right += not self._slipped
        self._slipped, self._pricing, self._reply = False, None, reply
        self._take(cell)

    def _why_not(self, cell: Cell) -> str:
        moment, at = self._moment, cell[::-1]
        if not moment.waiting[at]:
            if math.isinf(self._tale.grid.costs[at]):
                return f"{cell} is rock, so it never joins the frontier."
            past = "has come off already" if moment.reached[at] else "has not been reached yet"
            return f"{cell} {past}. Only a waiting cell can be next."
        cost, goal = moment.numbers[at], self._tale.grid.goal
        guess = self._tale.grid.estimate(cell, goal or cell)
        reason = {
            "bfs": "joined after another waiting cell",
            "dfs": "has waited longer than another",
            "dijkstra": f"costs {number(cost)} to reach, and another costs less",
            "greedy_best_first": f"has an estimate of {number(guess)}, and another has less",
            "astar": f"sums to {number(cost + guess)}, and another sums to less",
        }[self._algorithm]
        return f"Not yet: {cell} {reason}. {_RULES[self._algorithm]}"

    def _hear_price(self) -> None:
        typed, self._price.value = self._price.value.strip(), ""
        if not typed:
            return
        if (cell := self._pricing) is None:
            self._reply = "Pick a cell first."
            return
        try:
            guess = float(typed.replace(",", "."))
        except ValueError:
            self._reply = f"{typed!r} is not a number; type one such as 3 or 4.5."
            return
        moment = self._moment
        cost = moment.numbers[cell[::-1]]
        x, y = self._parent(moment, cell)
        before, move = number(moment.numbers[y, x]), number(cost - moment.numbers[y, x])
        if abs(guess - cost) <= _PRICE_TOLERANCE:
            self._accept(cell, f"Yes: {before} + {move} = {number(cost)}.")
        else:
            self._slipped = True
            self._reply = (
                f"Not {typed}: it cost {before} to reach {(x, y)}, and this move is {move}."
            )

    def _outcome(self) -> str:
        return f"{self._tale.title} quiz: {self._right} of {self._asked} right first time"

    def _frame(self, step: int) -> Frame:
        moment, over = self._moment, len(self._taken) == self._tale.last_step
        question = "Which waiting cell comes off the frontier next? Click it."
        if over:
            question = self._tale.ending
        elif self._pricing:
            question = f"What does it cost to get from Pip to {self._pricing}? Type it below."
        rows = max(6, self._layout.size[1] // 19 - 5)
        # Listed as the map reads, since the true order would give the answer away.
        waiting = [(x, y) for y, x in np.argwhere(moment.waiting).tolist()]
        lines = [f"{cell}  {self._clue(moment, cell)}" for cell in waiting]
        if len(lines) > rows:
            lines[rows - 1 :] = [f"and {len(lines) - rows + 1} more"]
        panels = [
            Panel("score", [f"{self._right} of {self._asked} right first time"], 1),
            Panel("waiting, in map order", lines, rows, style="frontier"),
        ]
        if self._algorithm in ("dijkstra", "greedy_best_first") and not over:
            moment = replace(moment, numbers=np.where(moment.waiting, np.nan, moment.numbers))
        signs = {"wrong": self._wrong, "ring": self._pricing}
        scene = self._tale.scene(moment, over)
        scene = replace(scene, signs={name: [cell] for name, cell in signs.items() if cell})
        return Frame([scene], f"{self._reply} {question}".strip(), panels)

    def _clue(self, moment: Moment, cell: Cell) -> str:
        if self._algorithm == "astar":
            guess = self._tale.grid.estimate(cell, self._tale.grid.goal or cell)
            return self._tale.worth(moment, cell, moment.numbers[cell[::-1]] + guess)
        if moment.kind != "heap":
            return f"joined at step {self._joined[cell]}"
        cost = self._tale.grid.costs[cell[::-1]]
        ground = next((t.name for t in TERRAINS if t.cost == cost), f"price {number(cost)}")
        return f"{ground}, from {self._parent(moment, cell)}"

    def _parent(self, moment: Moment, cell: Cell) -> Cell:
        return divmod(int(moment.parents[cell[::-1]]), self._tale.grid.width)[::-1]
