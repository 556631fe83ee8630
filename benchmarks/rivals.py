"""The usual ways to animate a search in a notebook, written to be quick. They run in the kernel.

The search is worked out beforehand, one figure lasts, and its artists are changed in place. The
picture has our size, axes and legend, but flat colors, no arrows and no list of the frontier.
"""

import io

import ipywidgets as w
import numpy as np
from ipympl.backend_nbagg import Canvas, FigureManager
from IPython.display import Image, display
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from pathlab import find_path, search_steps

COLORS = ListedColormap(["#b9d8a2", "#4f5966", "#d9ebfb", "#ffc53d"])
NUMBERS_UP_TO = 20  # cells across; ours drops its numbers at about that size too


def _map(grid):
    figure = Figure(figsize=(5.7, 4.4), dpi=100)
    ax = figure.add_axes((0.07, 0.06, 0.7, 0.88))
    image = ax.imshow(np.isinf(grid.costs), COLORS, vmin=0, vmax=3, interpolation="nearest")
    keys = ax.plot(*grid.start, "o", color="#ff9352", label="Pip")
    keys += ax.plot(*grid.goal, ">", color="#d62f3a", label="flag")
    names = ("grass", "rock", "reached", "waiting")
    keys += [Patch(color=COLORS(i), label=name) for i, name in enumerate(names)]
    ax.legend(handles=keys, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure, ax, image, figure.text(0.08, 0.96, "")


def _search(grid):
    """A figure, a function that brings it to a step, and a slider over the steps."""
    figure, ax, image, caption = _map(grid)
    joined, taken = np.full((2, grid.height, grid.width), np.inf)
    for last, step in enumerate(search_steps(grid, algorithm="bfs"), 1):
        taken[step.current[::-1]] = last
        for x, y in step.frontier:
            joined[y, x] = min(joined[y, x], last)
    moves = step.cost_so_far if grid.width <= NUMBERS_UP_TO else {}
    labels = {cell: ax.text(*cell, f"{moves[cell]:g}", ha="center", va="center") for cell in moves}

    def go(step):
        image.set_data(np.select([taken <= step, joined <= step], [2, 3], np.isinf(grid.costs)))
        for (x, y), label in labels.items():
            label.set_visible(joined[y, x] <= step)
        caption.set_text(f"{step} cells expanded")

    return figure, go, w.IntSlider(max=last, layout={"width": "420px"})


def _live(figure):
    canvas = Canvas(figure)
    FigureManager(canvas, 0)
    canvas.header_visible = canvas.footer_visible = canvas.toolbar_visible = False
    return canvas


def interact_stepper(grid):
    figure, go, slider = _search(grid)

    def show(step):
        go(step)
        png = io.BytesIO()
        figure.savefig(png, format="png", pil_kwargs={"compress_level": 1})
        display(Image(png.getvalue()))

    return w.interactive(show, step=slider)


def ipympl_stepper(grid):
    figure, go, slider = _search(grid)
    canvas = _live(figure)

    def show(change):
        go(change.new)
        canvas.draw()  # draw_idle would cost a second round trip

    go(0)
    slider.observe(show, "value")
    return w.VBox([slider, canvas])


def ipympl_hover(grid):
    figure, ax, _, caption = _map(grid)
    canvas, (line,) = _live(figure), ax.plot([], [], color="#a79fe6", linewidth=3)

    def show(event):
        if event.inaxes:
            goal = round(event.xdata), round(event.ydata)
            result = find_path(grid, goal=goal, algorithm="bfs")
            line.set_data(*np.reshape(result.path or [], (-1, 2)).T)
            caption.set_text(f"To {goal}: cost {result.cost}")
            canvas.draw()

    canvas.mpl_connect("motion_notify_event", show)
    return canvas
