"""A board on which a hover previews a route, and a click sends Pip along it."""

from typing import Any

from pathlab.timelines.walk import FRAMES_A_SECOND, Walking
from pathlab.widgets.board_widget import BoardWidget
from pathlab.worlds.rules import Cell


class ClickToWalk(BoardWidget):
    timeline: Walking

    def __init__(self, timeline: Walking) -> None:
        super().__init__()
        self.timeline, board = timeline, self._board
        board.rolling, board.playing, board.speed = True, True, FRAMES_A_SECOND
        board.input = "point"
        board.observe(self._follow, ["hover", "step"])

    @property
    def _now(self) -> int:
        return max(super()._now, self.timeline.first)

    def _follow(self, change: Any) -> None:
        """Redraw for a hover; in mid-walk, only once Pip has arrived."""
        board, arrival = self._board, self.timeline.arrival
        self.timeline.hover = (board.hover[0], board.hover[1]) if board.hover else None
        news = change.name == "hover" or change.old < arrival
        if news and board.step >= arrival and board.input == "point":
            self._respond(lambda: None, slow=False)

    def _act(self, cells: list[Cell], step: int) -> None:
        refusal = self.timeline.click(cells[0], max(step, self.timeline.first))
        if refusal is not None:
            self._board.hover = list(cells[0])  # a tap has no hover to say why
            self._error = refusal

    def _show(self) -> None:
        with self._board.hold_sync():
            self._board.home = list(self.timeline.home)
            self._board.last_step = self.timeline.last_step
            super()._show()
