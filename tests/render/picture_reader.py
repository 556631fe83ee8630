"""Reads a picture back from its pixels, as a person would, with no help from the renderer.

It knows the palette, the typeface and roughly where in a cell things go. Places are in cells.
"""

import base64
import io
from functools import cache
from itertools import product

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from PIL import Image, ImageSequence
from scipy import ndimage

from pathlab.render import palette

WAYS = [way for way in product((-1, 0, 1), repeat=2) if way != (0, 0)]
TILES = {
    "waiting": palette.WAITING,
    "reached": palette.REACHED,
    "route": palette.ROUTE,
    "crumb": palette.CRUMB,
}
CAPTION_SIZES = (24, 18)  # pixels to the em: in a still, and in a GIF


def of_axes(ax):
    ax.figure.set_dpi(200)
    canvas = FigureCanvasAgg(ax.figure)
    canvas.draw()
    return np.array(canvas.buffer_rgba())[..., :3].astype(np.int16)


def of_still(widget):
    data, _ = widget._repr_mimebundle_()
    return np.array(
        Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("RGB"), np.int16
    )


def of_gif(path):
    with Image.open(path) as gif:
        return [np.array(frame.convert("RGB"), np.int16) for frame in ImageSequence.Iterator(gif)]


@cache
def rgb(color):
    return np.round(np.multiply(to_rgb(color), 255)).astype(np.int16)


def is_color(pixels, color, within=20):
    """Stills and GIFs keep few colors, so none is exact."""
    red, green, blue = (np.abs(pixels[..., i] - rgb(color)[i]) <= within for i in range(3))
    return red & green & blue


def coverage(pixels, ink, paper):
    """From 0 where a pixel is all paper to 1 where it is all ink."""
    toward_ink = (rgb(ink) - rgb(paper)).astype(float)
    return np.clip((pixels - rgb(paper)) @ toward_ink / (toward_ink @ toward_ink), 0, 1)


def runs(flags):
    """A slice for each unbroken run of true values."""
    return [run for (run,) in ndimage.find_objects(ndimage.label(flags)[0])]


def trimmed(ink):
    ys, xs = np.nonzero(ink > 0.5)
    return ink[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]


@cache
def typeset(text, size, weight="normal"):
    """A line of text as ink from 0 to 1, `size` pixels to the em."""
    canvas = FigureCanvasAgg(Figure(((len(text) + 2) * size / 72, 2 * size / 72), dpi=72))
    style = {"family": "DejaVu Sans", "size": size, "weight": weight, "parse_math": False}
    canvas.figure.text(size // 2, size // 2, text, transform=None, **style)
    canvas.draw()
    return trimmed(1 - np.array(canvas.buffer_rgba())[..., 0] / 255)


def thumbnail(ink):
    return np.array(Image.fromarray(ink.astype(np.float32)).resize((12, 16), Image.BILINEAR))


@cache
def symbols():
    return {symbol: thumbnail(typeset(symbol, 96, "bold")) for symbol in "0123456789+"}


def read_number(ink):
    """One row of digits, points and plus signs. Anything else reads as a question mark."""
    text = ""
    for columns in runs((ink > 0.5).any(axis=0)):
        glyph = trimmed(ink[:, columns])
        if len(glyph) < 0.4 * len(ink):
            text += "."
            continue
        small = thumbnail(glyph)
        error, symbol = min((np.abs(small - s).mean(), name) for name, s in symbols().items())
        text += symbol if error < 0.2 else "?"
    return text


def panes(pixels, width, height):
    """Each map in the picture, in reading order: a large patch with grass in it."""
    patches, _ = ndimage.label(~is_color(pixels, palette.PAPER))
    grass = palette.TERRAIN["grass"][0]
    return [
        Pane(pixels, box, width, height)
        for box in ndimage.find_objects(patches)
        if min(pixels[box].shape[:2]) > 200 and is_color(pixels[box], grass).any()
    ]


class Pane:
    """One map of `width` × `height` cells."""

    def __init__(self, pixels, box, width, height):
        self.pixels, self.box = pixels[box], box
        self.side = self.pixels.shape[1] / width
        assert abs(self.pixels.shape[0] - height * self.side) < 3, "the cells are not square"
        self.cells = list(product(range(width), range(height)))

    def at(self, xs, ys):
        """The pixels at these places. Past the map's edge, those on the edge."""
        columns, rows = (((np.asarray(v) + 0.5) * self.side).astype(int) for v in (xs, ys))
        height, width, _ = self.pixels.shape
        return self.pixels[rows.clip(0, height - 1), columns.clip(0, width - 1)]

    def middle(self, cell, reach):
        left, top = (round((v + 0.5 - reach) * self.side) for v in cell)
        across = round(2 * reach * self.side)
        return self.pixels[top : top + across, left : left + across]

    def tiles(self):
        """For each cell that has a tile, which of TILES it is."""
        return {
            cell: name
            for cell, (name, color) in product(self.cells, TILES.items())
            if is_color(self.middle(cell, 0.2), color, 14).mean() > 0.4
        }

    def numbers(self):
        """What is written on each tile, with a space between rows."""
        found = {}
        for cell, name in self.tiles().items():
            color = palette.WHITE if name == "route" else palette.INK
            ink = coverage(self.middle(cell, 0.32), color, TILES[name])
            # What reaches in from the side is the tile's rim, or the flag.
            blots, _ = ndimage.label(ink > 0.5, np.ones((3, 3)))
            ink[
                np.isin(blots, np.r_[blots[0], blots[-1], blots[:, 0], blots[:, -1]]) & (blots > 0)
            ] = 0
            if name == "crumb":
                ys, xs = (np.indices(ink.shape) - len(ink) / 2) / self.side
                ink[np.hypot(xs, ys) > 0.215] = 0
            if rows := [read_number(ink[row]) for row in runs((ink > 0.5).any(axis=1))]:
                found[cell] = " ".join(rows)
        return found

    def arrows(self):
        """Each arrowhead between two cells, as (the cell behind it, the cell it points at)."""
        along, across = np.meshgrid(np.linspace(-0.11, 0.11, 23), np.linspace(-0.11, 0.11, 23))
        head = (along > -0.09) & (np.abs(across) < 0.55 * (0.085 - along))
        found = set()
        for (x, y), (dx, dy) in product(self.cells, WAYS):
            ux, uy = np.divide((dx, dy), np.hypot(dx, dy))
            out = along + (0.59 if dx and dy else 0.5)
            pixels = self.at(x + out * ux - across * uy, y + out * uy + across * ux)
            for color in (palette.INK, palette.WHITE):
                ink = is_color(pixels, color, 36)
                if (ink & head).sum() > 0.6 * (ink | head).sum():
                    found.add(((x, y), (x + dx, y + dy)))
        return found

    def current(self):
        """The cells with a bracket in three corners or more; an arrow may have the fourth."""
        corners = np.array(list(product((-1, 1), repeat=2)))[:, None]
        bracket = corners * [(0.45, 0.28), (0.45, 0.45), (0.28, 0.45)]
        return [
            cell
            for cell in self.cells
            if is_color(self.at(*(bracket + cell).T), palette.INK).all(axis=0).sum() >= 3
        ]

    def line(self, color=palette.ROUTE):
        """Each pair of neighbors that a line of this color joins."""
        found = set()
        for (x, y), (dx, dy) in product(self.cells, WAYS):
            # Both diagonals pass through a corner, so look on either side of it too.
            stops = (0.36, 0.5, 0.64) if dx and dy else (0.5,)
            along, across = np.meshgrid(stops, np.linspace(-0.12, 0.12, 25))
            pixels = self.at(x + along * dx - across * dy, y + along * dy + across * dx)
            unbroken = is_color(pixels, color).any(axis=0).all()
            if unbroken and (x + dx, y + dy) in self.cells:
                found.add(frozenset([(x, y), (x + dx, y + dy)]))
        return found

    def holding(self, color, share):
        """The cells of which more than this share has this color."""
        return [c for c in self.cells if is_color(self.middle(c, 0.48), color).mean() > share]

    def pip(self):
        return self.holding(palette.PIP, 0.1)

    def flag(self):
        return self.holding(palette.FLAG, 0.005)


def caption_lines(pixels, pane):
    """The lines of dark text that lie below the map and begin to the left of it."""
    below = pixels[pane.box[0].stop + 2 :]
    ink = coverage(below, palette.INK, palette.PAPER)
    return [
        trimmed(ink[rows])
        for rows in runs((ink > 0.2).any(axis=1))
        if is_color(below[rows, : pane.box[1].start], palette.INK, 30).any()
    ]


def difference(ink, other):
    """How much two lines of text differ at the worst spot, when lined up as well as can be."""
    height, width = np.maximum(ink.shape, other.shape) + 4
    ink, other = (
        ndimage.gaussian_filter(np.pad(a, [(2, height - len(a)), (2, width - a.shape[1])]), 1)
        for a in (ink, other)
    )
    return min(np.abs(np.roll(ink, way, (0, 1)) - other).max() for way in [(0, 0), *WAYS])


def says(lines, text):
    """Whether these lines hold just this text, wherever they break it."""
    words = text.split()
    if not lines or not words:
        return not lines and not words
    for size, count in product(CAPTION_SIZES, range(len(words), 0, -1)):
        if len(lines) == 1 and count < len(words):
            continue
        expected = typeset(" ".join(words[:count]), size)
        as_wide = abs(expected.shape[1] - lines[0].shape[1]) <= 2
        if as_wide and difference(lines[0], expected) < 0.2:
            return says(lines[1:], " ".join(words[count:]))
    return False
