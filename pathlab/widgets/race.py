"""`Race`: several searches side by side, on one clock."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pathlab.render.canvas import Layout
from pathlab.render.frame import Frame
from pathlab.render.ground import Ground
from pathlab.render.plot import map_keys
from pathlab.widgets.player import Timeline
from pathlab.widgets.tale import Algorithm, Tale
from pathlab.words import count, listing, number


class Race(Timeline):
    """Two to four algorithms or functions, each taking one cell at every step.

    >>> from pathlab import Grid
    >>> race = Race(Grid.from_text("..S.G"), ["dijkstra", "astar"])
    >>> race.step = race.last_step
    >>> race.caption
    'Cheapest route: Dijkstra and A*, cost 2. Least work: A*, 3 cells expanded.'
    """

    def __init__(self, grid: Any, algorithms: Sequence[Algorithm]):
        if not isinstance(algorithms, list | tuple) or not 2 <= len(algorithms) <= 4:
            raise ValueError(
                "a race needs a list of two to four searches, such as ['bfs', 'astar']"
            )
        ground = Ground.of(grid)
        self._tales = tales = [Tale(ground.grid, algorithm) for algorithm in algorithms]
        titles = [tale.title for tale in tales]
        for lane, tale in enumerate(tales, 1):
            tale.title += f" ({lane})" if titles.count(tale.title) > 1 else ""
        super().__init__()
        keys = dict.fromkeys(key for tale in tales for key in tale.keys if key[0] != "arrow")
        names = tuple(tale.title for tale in tales)
        self._layout = Layout(ground, (*map_keys(ground), *keys), names, room=(740, 420))
        self.children = [self._board, self._player]
        self._rewind(max(tale.last_step for tale in tales))
        self._show()

    def _outcome(self) -> str:
        return "\n".join(tale.outcome for tale in self._tales)

    def _frame(self, step: int) -> Frame:
        scenes, statuses, words = [], [], []
        for tale in self._tales:
            done = min(step, tale.last_step)
            over = done == tale.last_step
            scene = tale.scene(tale.record.at(done), over, tale.walk(done))
            scenes.append(replace(scene, estimate=None))  # every lane shows the cost so far
            found = "no route" if tale.cost is None else f"cost {number(tale.cost)}"
            statuses.append(f"{done:,} expanded" + (f", {found}" if over else ""))
            if over and tale.trouble:
                words.append(f"{tale.title} stopped. {tale.ending}")
            elif over and tale.route and tale.cost is None:
                words.append(f"{tale.title} did not get from Pip to the flag. {tale.ending}")
            elif over and step < self.last_step:
                words.append(f"{tale.title} finished at step {done:,}: {found}.")
        if step == self.last_step:
            words.insert(0, self._winners())
        elif not words:
            words = [f"Each search has expanded {count(step, 'cell')}."]
        trouble = any(tale.trouble and step >= tale.last_step for tale in self._tales)
        return Frame(scenes, " ".join(words), trouble=trouble, statuses=statuses)

    def _winners(self) -> str:
        costs = {tale: tale.cost for tale in self._tales if tale.cost is not None}
        if not costs:
            return "Nobody found a route."
        cost, work = min(costs.values()), min(tale.last_step for tale in costs)
        cheapest = listing([tale.title for tale in costs if costs[tale] <= cost * (1 + 1e-9)])
        laziest = listing([tale.title for tale in costs if tale.last_step == work])
        return (
            f"Cheapest route: {cheapest}, cost {number(cost)}. "
            f"Least work: {laziest}, {count(work, 'cell')} expanded."
        )
