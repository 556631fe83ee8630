"""`Replay`: walkers' positions over time, on a grid, a tilemap or a game's own pixels."""

from collections.abc import Sequence
from typing import Any

from pathlab.timelines.tracks import Track, Tracks
from pathlab.widgets.controls import menu, row
from pathlab.widgets.player import Player


class Replay(Player):
    """Play tracks back. `captions` has a sentence for each step, and `speed` is steps a second.

    `place` is a Grid, a TileMap, or any game with a `width`, a `height` and a `tile` size in
    pixels, and `obstacles` as (left, top, width, height).

    >>> from pathlab import Grid
    >>> replay = Replay(Grid.from_text("..."), [Track("Pip", [(0, 0), (1, 0), (2, 0)])])
    >>> replay
    Replay of 2 steps. Pip is at (2, 0).
    """

    def __init__(
        self,
        place: Any,
        tracks: Sequence[Track],
        captions: Sequence[str] = (),
        *,
        step: int = 0,
        speed: int = 4,
    ):
        timeline = Tracks(place, tracks, captions)
        super().__init__()
        self.children = [self._board, self._controls]
        if timeline.askers:
            asker = menu("Cells asked about by", [*timeline.askers, ("nobody", -1)], timeline.asker)
            self._when(asker, lambda: setattr(timeline, "asker", asker.value))
            self.children += (row(asker),)
        self._load(timeline, step, speed)
        self._show()
