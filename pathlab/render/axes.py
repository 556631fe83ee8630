"""The frame round a map: its size on the page, its coordinates and its legend."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.legend_handler import HandlerBase
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D

from pathlab.render import palette
from pathlab.render.art import LOOKS, MARKS, character
from pathlab.render.ground import Ground, swatch
from pathlab.render.pen import Pen, PenArtist
from pathlab.render.scene import LINES, Line, draw_line

Key = tuple[str, str]  # what to draw (a terrain, mark, line style or look), and what to call it

# Margins, in pixels.
LEFT, TOP, EDGE, TITLE = 40, 26, 10, 38
_BIGGEST_CELL, _LEGEND_ROW = 62, 22


def cell_size(ground: Ground, width: float, height: float) -> float:
    """The largest cell, in pixels, at which the map fits. Whole pixels keep its edges crisp."""
    size = min(_BIGGEST_CELL, width / ground.grid.width, height / ground.grid.height)
    return int(size) if size >= 6 else size


def legend_size(keys: Sequence[Key]) -> tuple[int, int]:
    longest = max((len(label) for _, label in keys), default=0)
    return (48 + round(7.2 * max(longest, 9)) if keys else 0), _LEGEND_ROW * len(keys) + 4


def set_up_axes(ax: Axes, ground: Ground, cell: float) -> None:
    """Give the axes the map's coordinates: x along the top, y down the side."""
    width, height = ground.grid.width, ground.grid.height
    ax.set(xlim=(-0.5, width - 0.5), ylim=(height - 0.5, -0.5), aspect="equal", frame_on=False)
    ax.grid(False)
    ax.tick_params(length=0, pad=3, labelsize=8, labelcolor=palette.FAINT_INK)
    ax.tick_params(labeltop=True, labelbottom=False)
    scale, shift = (ground.pixels, -0.5) if ground.pixels else (1, 0)
    for axis, count in ((ax.xaxis, width), (ax.yaxis, height)):
        bins = max(1, int(count * cell / (24 if count < 30 and scale == 1 else 50)))
        locator = MaxNLocator(bins, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
        ticks = [int(v) for v in locator.tick_values(0, count * scale) if 0 <= v < count * scale]
        labels = [f"{axis.axis_name}={v}" if v == 0 else str(v) for v in ticks]  # type: ignore[attr-defined]
        axis.set_ticks([v / scale + shift for v in ticks], labels)


class _Swatch(HandlerBase):
    """Draws a legend entry with the very art that the map uses."""

    def legend_artist(self, legend: Any, name: Any, fontsize: Any, handlebox: Any) -> PenArtist:
        def paint(pen: Pen) -> None:
            if name[0] in palette.TERRAIN:
                swatch(pen, name[0])
            elif name[0] in LINES:
                draw_line(pen, Line([(-0.42, 0), (0.42, 0)], name[0]))
            elif name[0] == "arrow":
                pen.stamp(MARKS["arrow"], [(-1.2, 0)], 2.5)
            else:
                art = character(name[0]) if name[0] in LOOKS else MARKS[name[0]]
                pen.stamp(art, [(0, 0)], 0.6 if name[0] == "caught" else 1)

        side = handlebox.width
        place = Affine2D().scale(side, -side).translate(side / 2, handlebox.height / 2)
        layer = PenArtist(paint, place + handlebox.get_transform())
        handlebox.add_artist(layer)
        return layer


def add_legend(ax: Axes, keys: Sequence[Key]) -> None:
    if not keys:
        return
    handles: list[Any] = list(keys)
    legend = ax.legend(
        handles,
        [label for _, label in keys],
        handler_map={tuple: _Swatch()},
        loc="upper left",
        bbox_to_anchor=(1, 1),
        frameon=False,
        fontsize=9,
        labelcolor=palette.INK,
        handlelength=1.5,
        handletextpad=0.5,
        labelspacing=0.62,
        borderpad=0.4,
        borderaxespad=0.4,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
