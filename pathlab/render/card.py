"""A verdict as a notebook shows it: a few sentences, and the grid that they are about."""

import html
import re
from collections.abc import Mapping, Sequence

from pathlab.render import palette
from pathlab.render.canvas import Canvas
from pathlab.render.export import STILL_DENSITY, Bundle, bundle
from pathlab.render.frame import Frame
from pathlab.render.ground import Ground
from pathlab.render.layout import Layout, map_keys
from pathlab.render.plot import about_routes, route_lines
from pathlab.render.scene import Scene, ends
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell


def card_words(passed: bool, message: str) -> str:
    head, color = ("✓ Passed.", palette.LEAF) if passed else ("✗ Not yet.", palette.RIVAL)
    style = f"border-left: 5px solid {color}; padding: 8px 12px; max-width: 46em; font-size: 14px"
    # Jupyter would read text between two bare dollar signs as mathematics.
    words = html.escape(message).replace("$", "<span>$</span>")
    words = re.sub(r"`([^`]+)`", r"<code>\1</code>", words)
    words = re.sub(r"\(\d+, \d+\)", r'<span style="white-space: nowrap">\g<0></span>', words)
    return f'<div style="{style}"><b>{head}</b> {words}</div>'


def card_picture(grid: Grid, routes: Mapping[str, Sequence[Cell]]) -> Bundle:
    ground = Ground(grid)
    lines, keys = route_lines(routes)
    canvas = Canvas(Layout(ground, (*map_keys(ground), *keys), room=(420, 280)), STILL_DENSITY)
    words = about_routes(grid, routes)
    return bundle(canvas.draw(Frame([Scene(lines=lines, actors=ends(grid))], "")), words, words)
