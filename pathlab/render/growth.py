"""`plot_growth`: how the work of searches grows with the size of the map."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from numbers import Real

from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from pathlab.render import palette
from pathlab.render.chart import style_chart
from pathlab.render.picture import QuietAxes, new_picture

_COLORS = (palette.RIVAL, palette.ROUTE, palette.LEAF, palette.WAITING_EDGE, palette.INK)
_STYLES = ("s--", "o-", "^-.", "D:", "v-", "x--")


def plot_growth(sides: Sequence[float], work: Mapping[str, Sequence[float]]) -> Axes:
    """Draw a line for each name in `work`, whose list has the cells expanded at each side.

    Both scales are logarithmic, so work that grows by a steady factor is a straight line.

    >>> ax = plot_growth([10, 100], {"BFS": [100, 10_000]})
    >>> ax.figure.get_label()
    'Cells expanded as the side grows from 10 to 100. BFS: 100 to 10,000.'
    """
    _require_counts("sides", sides)
    if not isinstance(work, Mapping) or not work:
        raise ValueError("work is a dict of lists by name, such as {'BFS': [100, 400]}")
    for name, counts in work.items():
        _require_counts(repr(name), counts)
        if len(counts) != len(sides):
            raise ValueError(
                f"{name!r} has {len(counts)} counts for {len(sides)} sides; give one for each side"
            )
    words = [f"Cells expanded as the side grows from {sides[0]:,} to {sides[-1]:,}."]
    words += [f"{name}: {counts[0]:,} to {counts[-1]:,}." for name, counts in work.items()]
    figure = new_picture(" ".join(words), (600, 330))
    figure.set_layout_engine("constrained")
    ax = figure.add_subplot(axes_class=QuietAxes)
    style_chart(ax, "side of the map, in cells", "cells expanded")
    lines = [
        ax.loglog(sides, counts, style, color=color, ms=5, lw=1.6)[0]
        for counts, color, style in zip(work.values(), cycle(_COLORS), cycle(_STYLES))
    ]
    ax.set_xticks(sides[:: math.ceil(len(sides) / 10)])
    every = [amount for counts in work.values() for amount in counts]
    powers = range(math.floor(math.log10(min(every))), math.ceil(math.log10(max(every))) + 1)
    ax.set_yticks([10.0**power for power in powers])
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter("{x:,.10g}")
        axis.set_minor_locator(NullLocator())
    ax.grid(axis="y", color=palette.FOG_LIGHT)
    legend = ax.legend(
        lines, list(map(str, work)), loc="upper left", bbox_to_anchor=(1, 1), frameon=False
    )
    for text in legend.get_texts():
        text.set(size=9, color=palette.INK, parse_math=False)
    return ax


def _require_counts(name: str, values: Sequence[float]) -> None:
    if not hasattr(values, "__len__") or not len(values):
        raise ValueError(f"{name} should be a list of numbers, but it is {values!r}")
    for value in values:
        if not (isinstance(value, Real) and 0 < value < math.inf):
            raise ValueError(f"{name} holds {value!r}; each entry must be a number above 0")
