"""A quiz in which the learner plays the frontier."""

from dataclasses import replace

import numpy as np

from pathlab.maps.generate import random_map
from pathlab.render.frame import Frame, Panel
from pathlab.render.ground import Ground
from pathlab.render.layout import Layout, map_keys
from pathlab.search.loop import NOISE
from pathlab.search.moment import Moment
from pathlab.search.strategies import STRATEGIES
from pathlab.timelines.logs import log_of
from pathlab.timelines.narration import about_ending, about_priority
from pathlab.timelines.search_scene import search_keys, search_scene
from pathlab.words import number
from pathlab.worlds.rules import Cell
from pathlab.worlds.terrain import TERRAINS

_RULES = {
    "oldest": "A queue serves the cell that has waited longest.",
    "newest": "A stack serves the newest cell.",
    "cost": "Dijkstra takes the cell that is cheapest to reach from Pip.",
    "estimate": "Greedy best-first takes the cell with the lowest estimate.",
    "sum": "A* takes the cell with the lowest sum of cost so far and estimate.",
}
_PRICE_TOLERANCE = 0.051  # prices are shown to one place


class Questions:
    """One picture, which changes with each answer."""

    last_step = 0

    def __init__(self, ground: Ground, algorithm: str) -> None:
        self._algorithm, self._order = algorithm, STRATEGIES[algorithm].order
        self.asks_prices = self._order == "cost"
        self._round = 0
        self._begin(ground)

    def _begin(self, ground: Ground) -> None:
        self._grid, self.log = ground.grid, log_of(ground.grid, self._algorithm)
        self.layout = Layout(ground, (*map_keys(ground), *search_keys(self.log)), room=(500, 400))
        self._taken: list[Cell] = self.log.states(self.log.expanded[:1])
        self.pricing: Cell | None = None  # rightly picked, and waiting for its price
        self._wrong: Cell | None = None
        self._right, self._slipped, self._reply = 0, False, ""

    def fresh_grid(self) -> None:
        self._round += 1
        kind = "scatter" if self._order in ("oldest", "newest") else "meadow"
        self._begin(Ground(random_map(kind, 7, seed=self._round, diagonal=self._grid.diagonal)))

    @property
    def _step(self) -> int:
        return len(self._taken)

    @property
    def _over(self) -> bool:
        return self._step == self.log.last_step

    def choices(self) -> list[Cell]:
        """What may rightly be next: the lowest of a heap, or cells that joined together."""
        if self._over:
            return []
        cells, priorities, joined, _ = self.log.waiting(self._step, self._step)
        if self._order in ("oldest", "newest"):
            return self.log.states(cells[joined == joined[0]])
        tied = np.isclose(priorities, priorities.min(), rtol=100 * NOISE, atol=0)
        return self.log.states(cells[tied])

    def pick(self, point: Cell) -> None:
        cell, choices = self._grid.numbered.state_at(point), self.choices()
        if not choices or self.pricing:
            return
        self._wrong = None if cell in choices else cell
        if self._wrong:
            self._slipped, self._reply = True, self._why_not(cell)
        elif self.asks_prices:
            self.pricing, self._reply = cell, f"Yes, {cell}."
        else:
            self._accept(cell, f"Yes, {cell}" + (", one of a tie." if choices[1:] else "."))

    def answer(self, typed: str) -> None:
        """Hear the price of the cell that was picked."""
        if (cell := self.pricing) is None:
            self._reply = "" if self._over else "Pick a cell first."
            return
        try:
            guess = float(typed.replace(",", "."))
        except ValueError:
            self._reply = f"{typed!r} is not a number; type one such as 3 or 4.5."
            return
        _, _, came_from, costs = self.log.at(self._step).snapshot()
        cost, parent = costs[cell], came_from[cell]
        before, move = number(costs[parent]), number(cost - costs[parent])
        if abs(guess - cost) <= _PRICE_TOLERANCE:
            self._accept(cell, f"Yes: {before} + {move} = {number(cost)}.")
        else:
            self._slipped = True
            self._reply = (
                f"Not {typed}: it cost {before} to reach {parent}, and this move is {move}."
            )

    def _accept(self, cell: Cell, reply: str) -> None:
        self._right += not self._slipped
        self._slipped, self.pricing, self._reply = False, None, reply
        self._taken.append(cell)
        if cell != self.log.at(self._step).current:  # the learner settled a tie another way
            self.log = log_of(self._grid, self._algorithm, self._taken)

    def _why_not(self, cell: Cell) -> str:
        moment, at = self.log.at(self._step), self._grid.numbered.number(cell)
        if not moment.waiting[at]:
            if self._grid.blocks(cell, None):
                return f"{cell} is rock, so it never joins the frontier."
            past = "has come off already" if moment.reached[at] else "has not been reached yet"
            return f"{cell} {past}. Only a waiting cell can be next."
        cost, guess = moment.numbers[at], self._grid.estimate(cell, self.log.world.goal)
        reason = {
            "oldest": "joined after another waiting cell",
            "newest": "has waited longer than another",
            "cost": f"costs {number(cost)} to reach so far, and another costs less",
            "estimate": f"has an estimate of {number(guess)}, and another has less",
            "sum": f"sums to {number(cost + guess)}, and another sums to less",
        }[self._order]
        return f"Not yet: {cell} {reason}. {_RULES[self._order]}"

    @property
    def _score(self) -> str:
        asked = len(self._taken[1:])  # the start is taken for the learner
        return f"{self._right} of {asked} right first time"

    @property
    def outcome(self) -> str:
        return f"{self.log.title} quiz{' over' * self._over}: {self._score}"

    def frame(self, step: int) -> Frame:
        log = self.log
        moment, over = log.at(self._step), self._over
        question = "Which waiting cell comes off the frontier next? Click it."
        if over:
            question = f"The quiz is over: {self._score}. {about_ending(log.world, log.ending)}"
        elif self.pricing:
            question = f"What does it cost to get from Pip to {self.pricing}? Type it below."
        panels = [Panel("score", [self._score], 1), self._waiting_panel(moment)]
        if self._order in ("cost", "estimate") and not over:
            moment = replace(moment, numbers=np.where(moment.waiting, np.nan, moment.numbers))
        signs = {"wrong": self._wrong, "ring": self.pricing}
        scene = search_scene(log, moment, over)
        scene = replace(scene, signs={name: [cell] for name, cell in signs.items() if cell})
        return Frame([scene], f"{self._reply} {question}".strip(), panels)

    def _waiting_panel(self, moment: Moment) -> Panel:
        """Listed as the map reads, since the true order would give the answer away."""
        waiting, rows = self.log.waiting(self._step, self._step), max(6, self.layout.rows - 5)
        size, state, lines = len(waiting.state), self._grid.numbered.state, []
        shown = waiting.rows(np.argsort(waiting.state)[: rows if size <= rows else rows - 1])
        for at, priority, joined, _ in zip(*(column.tolist() for column in shown), strict=True):
            if self._order == "sum":
                clue = about_priority(self.log, moment, state(at), priority)
            elif self._order in ("oldest", "newest"):
                clue = f"joined at step {joined}"
            else:
                cost = self._grid.costs.flat[at]
                ground = next((t.name for t in TERRAINS if t.cost == cost), f"price {number(cost)}")
                clue = f"{ground}, from {state(int(moment.parents[at]))}"
            lines.append(f"{state(at)}  {clue}")
        if more := size - len(lines):
            lines.append(f"and {more} more")
        return Panel("waiting, in map order", lines, rows, style="frontier")
