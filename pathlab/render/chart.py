"""Charts, in the same quiet style as the maps."""

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.axes import Axes

from pathlab.render import palette
from pathlab.render.pen import Point


class Chart(NamedTuple):
    """One curve through the settings of a slider, with its two ends named."""

    x_label: str
    y_label: str
    points: Sequence[Point]
    ends: tuple[str, str]

    def draw(self, ax: Axes) -> None:
        style_chart(ax, self.x_label, self.y_label)
        ax.plot(*zip(*self.points, strict=True), "o-", color=palette.ROUTE, ms=3.5, lw=1.2)
        ax.margins(0.12, 0.2)
        middle = sum(ax.get_xlim()) / 2
        tips = self.points[0], self.points[-1]
        for (x, y), name, lift in zip(tips, self.ends, (-16, 10), strict=True):
            side = "left" if x < middle else "right"
            words = ax.annotate(name, (x, y), (0, lift), textcoords="offset points", ha=side)
            words.set(size=8, color=palette.INK, parse_math=False)


def style_chart(ax: Axes, x_label: str, y_label: str) -> None:
    ax.set_facecolor(palette.PAPER)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(palette.FAINT_INK)
    ax.tick_params(which="both", labelsize=8, colors=palette.FAINT_INK)
    ax.set_xlabel(x_label, size=9, color=palette.INK, parse_math=False)
    ax.set_ylabel(y_label, size=9, color=palette.INK, parse_math=False)
