"""The one player, which everything with a timeline gets its controls from."""

from collections.abc import Iterator
from operator import index
from os import PathLike
from pathlib import Path

import ipywidgets as w
import numpy as np
import traitlets as t

from pathlab.render.canvas import Canvas, Pixels
from pathlab.render.export import save_gif, still
from pathlab.render.frame import Frame
from pathlab.widgets.controls import menu, row
from pathlab.widgets.exhibit import Exhibit
from pathlab.widgets.progress import progress

_SPEEDS = (1, 2, 4, 10, 20, 100, 1000, 10_000, 100_000)  # steps a second
_MOST_GIF_FRAMES = 300


class _StepSlider(w.IntSlider):
    # The browser reports steps late, so the echo of an old one would pull the picture back.
    value = t.CInt(0).tag(sync=True, echo_update=False)


class Timeline(Exhibit):
    """A subclass puts `_player` among its children, and calls `_rewind` for each new timeline."""

    def __init__(self) -> None:
        super().__init__()
        narrow = {"width": "40px", "padding": "0"}
        self._slider = _StepSlider(
            description="Step",
            max=0,
            style={"description_width": "initial"},
            layout={"flex": "1 1 200px", "max_width": "420px", "margin": "2px 2px 2px 10px"},
        )
        self._play = w.ToggleButton(icon="play", tooltip="Play or pause", layout=narrow)
        self._speed = menu("Speed", [("4 a second", 4)], 4)

        def jump(name: str, icon: str, by: float) -> w.Button:
            # In a browser the board answers the click itself, by this class name.
            control = w.Button(icon=icon, tooltip=name.title(), layout=narrow)
            control.on_click(lambda _: self._go(int(np.clip(self.step + by, 0, self.last_step))))
            return control.add_class(f"pathlab-go-{name}")

        self._player = row(
            jump("first", "fast-backward", -np.inf),
            jump("back", "step-backward", -1),
            self._play,
            jump("forward", "step-forward", 1),
            jump("last", "fast-forward", np.inf),
            self._slider,
            self._speed,
        )
        # These two links live in the browser, so stepping and playing never wait for the kernel.
        self._board.slider = self._slider.model_id
        w.jslink((self._play, "value"), (self._board, "playing"))
        w.dlink((self._play, "value"), (self._play, "icon"), lambda on: "pause" if on else "play")
        w.dlink((self._speed, "value"), (self._board, "speed"), lambda speed: speed or 1)

    @property
    def step(self) -> int:
        """The step on show. Set it to go there; as with a list, -1 is the last."""
        return self._slider.value

    @step.setter
    def step(self, step: int) -> None:
        self._go(self._checked(step))
        self._show()

    @property
    def last_step(self) -> int:
        return self._slider.max

    def save(self, path: str | PathLike[str]) -> None:
        """Write the whole run as a GIF, at the player's speed. Long runs keep 300 frames."""
        path = Path(path)
        if path.suffix.lower() != ".gif":
            raise ValueError(f"cannot save {path.name!r}: give a name that ends in .gif")
        if not path.parent.is_dir():
            raise FileNotFoundError(f"cannot save {path.name!r}: there is no folder {path.parent}")
        speed, last = self._board.speed, self.last_step
        # Browsers do not show a GIF faster than about 25 frames a second.
        count = min(last, _MOST_GIF_FRAMES - 1, max(1, round(last * 25 / speed))) + 1
        steps = np.linspace(0, last, count).round().astype(int).tolist()
        pause = int(np.clip(1000 * last / speed / max(1, count - 1), 40, 1000))
        canvas = Canvas(self._layout, 1.5)
        with progress("Drawing frame") as report:

            def pictures() -> Iterator[Pixels]:
                for done, step in enumerate(steps):
                    report(done + 1)
                    yield still(canvas, self._frame(step), caption_rows=3)

            some = steps[:: max(1, count // 4)] + steps[-1:]
            samples = [still(canvas, self._frame(step), caption_rows=3) for step in some]
            save_gif(path, pictures(), [pause] * (count - 1) + [2000], samples)

    @property
    def _now(self) -> int:
        return self.step

    def _checked(self, step: int) -> int:
        if not hasattr(step, "__index__") or not -self.last_step - 1 <= step <= self.last_step:
            raise ValueError(
                f"step must be a whole number from 0 to {self.last_step}, not {step!r}"
            )
        return index(step) % (self.last_step + 1)

    def _go(self, step: int) -> None:
        if self._play.value:
            # Reports from the running clock are on their way here. Having the browser make the
            # move itself puts this step behind them in the queue, so that it has the last word.
            self._board.send({"stop_at": step})
        self._play.value = False
        self._slider.value = step

    def _rewind(self, last_step: int, step: int = 0, speed: int | None = None) -> None:
        """Take on a timeline of this length. With no `speed`, it plays in half a minute or so."""
        speeds = [s for s in _SPEEDS if s <= max(20, last_step / 2, speed or 0)]
        speed = speed or next(s for s in _SPEEDS[2:] if last_step / s <= 30 or s == speeds[-1])
        self._speed.options = [(f"{s:,} a second", s) for s in sorted({*speeds, speed})]
        self._speed.value = speed
        self._slider.max = self._board.last_step = last_step
        self._go(self._checked(step))

    def _poster(self) -> Frame:
        """Step 0 shows nothing yet, so a reader gets the end instead."""
        return self._safe_frame(self.step or self.last_step)
