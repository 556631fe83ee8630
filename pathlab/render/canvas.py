"""A lasting figure that draws the ground once and then one scene after another on top."""

import math
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray

from pathlab.render import palette
from pathlab.render.art import MARKS
from pathlab.render.axes import (
    EDGE,
    LEFT,
    TITLE,
    TOP,
    Key,
    add_legend,
    cell_size,
    legend_size,
    set_up_axes,
)
from pathlab.render.chart import Chart
from pathlab.render.frame import Frame
from pathlab.render.ground import Ground
from pathlab.render.pen import Pen, say
from pathlab.render.search_marks import ARROWS_FROM, NUMBERS_FROM

Pixels = NDArray[np.uint8]
_CHART = 290, 250  # pixels, margins included
_TITLE_WIDTH = 150
ROW = 19  # pixels from one line of text to the next


@dataclass(frozen=True)
class Layout:
    """The layout of a picture: one pane of map for each title, and a legend."""

    ground: Ground
    keys: tuple[Key, ...] = ()
    titles: tuple[str, ...] = ("",)
    room: tuple[int, int] = (720, 420)  # the most pixels that the panes may take
    chart: Chart | None = None

    def _pane_cell(self, columns: int) -> float:
        rows = math.ceil(len(self.titles) / columns)
        width = (self.room[0] - (columns - 1) * LEFT) / columns
        return cell_size(self.ground, width, (self.room[1] + TOP) / rows - self._top)

    def _width(self, pane: int) -> int:
        return max(pane, _TITLE_WIDTH * any(self.titles))

    @property
    def _top(self) -> int:
        return TOP + TITLE * any(self.titles)

    @property
    def _columns(self) -> int:
        """One row compares best, unless two make the cells much bigger."""
        one_row, two_rows = len(self.titles), math.ceil(len(self.titles) / 2)
        return two_rows if self._pane_cell(two_rows) > 1.2 * self._pane_cell(one_row) else one_row

    @property
    def cell(self) -> float:
        return self._pane_cell(self._columns)

    @property
    def panes(self) -> list[tuple[int, int, int, int]]:
        """Left, top, width and height of each pane, in pixels from the top left."""
        grid, cell = self.ground.grid, self.cell
        width, height = max(1, round(grid.width * cell)), max(1, round(grid.height * cell))
        spots = [divmod(i, self._columns) for i in range(len(self.titles))]
        pitch = self._width(width) + LEFT
        return [
            (LEFT + column * pitch, self._top + row * (height + self._top), width, height)
            for row, column in spots
        ]

    @property
    def size(self) -> tuple[int, int]:
        across, down = legend_size(self.keys)
        right = max(left + self._width(width) for left, _, width, _ in self.panes)
        bottom = max(top + height for _, top, _, height in self.panes)
        wide, high = _CHART if self.chart else (0, 0)
        return right + across + wide + EDGE, max(bottom, self._top + down, high) + EDGE

    @property
    def rows(self) -> int:
        """How many lines of a panel fit beside the picture."""
        return self.size[1] // ROW

    def same_layout(self, other: "Layout") -> bool:
        """Whether the two differ at most in what lies on the ground."""
        mine, theirs = (
            (s.ground.grid.costs.shape, s.keys, s.titles, s.room) for s in (self, other)
        )
        return mine == theirs and self.chart == other.chart

    def lay_out(self, figure: Figure, axes_class: type[Axes] = Axes) -> list[Axes]:
        """Size the figure, and give it empty axes for the panes."""
        width, height = self.size
        figure.set_size_inches(width / 100 + 1e-6, height / 100 + 1e-6)
        figure.set_layout_engine("none")
        figure.set_facecolor(palette.PAPER)
        panes = []
        for (left, top, across, down), title in zip(self.panes, self.titles, strict=True):
            place = (left / width, 1 - (top + down) / height, across / width, down / height)
            panes.append(figure.add_axes(place, axes_class=axes_class))
            set_up_axes(panes[-1], self.ground, self.cell)
            if title:
                spot = (left / width, 1 - (top - TOP - 13) / height)
                figure.text(*spot, title, size=10, weight="bold", c=palette.INK, parse_math=False)
        smallest = {"arrow": ARROWS_FROM, "crumb": NUMBERS_FROM}
        keys = [key for key in self.keys if self.cell >= smallest.get(key[0], 0)]
        add_legend(panes[self._columns - 1], keys)
        if self.chart:
            wide, high = _CHART[0] - 60, _CHART[1] - 60
            corner = (1 - (wide + EDGE) / width, 1 - (high + TOP) / height)
            self.chart.draw(figure.add_axes((*corner, wide / width, high / height)))
        return panes


class Canvas:
    """Draws scenes on a layout, with `density` dots to each screen pixel."""

    def __init__(self, layout: Layout, density: float = 1):
        self.density = density
        self._agg = FigureCanvasAgg(Figure(dpi=100 * density))
        panes = layout.lay_out(self._agg.figure)
        self._agg.draw()
        renderer = self._agg.get_renderer()
        self._pens = [
            Pen(renderer, Affine2D(ax.transData.get_matrix()), ax.bbox.frozen()) for ax in panes
        ]
        self._pixels: Pixels = np.asarray(self._agg.buffer_rgba())
        self.backdrop = self._bare = self._pixels.copy()
        self.repaint(layout)

    def repaint(self, layout: Layout) -> None:
        """Change to a layout of the same layout, without drawing its axes and legend again."""
        self.layout = layout
        self._pixels[:] = self._bare
        for pen in self._pens:
            layout.ground.draw(pen)
        self.backdrop = self._pixels.copy()

    def draw(self, frame: Frame) -> Pixels:
        """RGBA pixels, which hold until the next call."""
        self._pixels[:] = self.backdrop
        for pen, scene in zip(self._pens, frame.scenes, strict=False):
            scene.draw(pen)
        for (left, top, _, _), status in zip(self.layout.panes, frame.statuses, strict=False):
            say(self._agg.get_renderer(), (left, top - TOP + 3), status)
        if frame.spot:
            spot = self._agg.figure.axes[-1].transData.transform(frame.spot)
            place = Affine2D().scale(17 * self.density).translate(*spot)
            Pen(self._agg.get_renderer(), place, None).stamp(MARKS["wrong"], [(0, 0)])
        return self._pixels
