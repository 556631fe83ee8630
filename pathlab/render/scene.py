"""A scene is everything that a picture shows above the ground."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.path import Path
from numpy.typing import NDArray

from pathlab.render import palette
from pathlab.render.art import MARKS, character
from pathlab.render.pen import Art, Pen, Point, Shape
from pathlab.search.moment import Moment
from pathlab.words import number
from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import Cell

# Detail drops away as cells shrink. Each is the side of a cell in pixels.
SUMS_FROM, ARROWS_FROM, NUMBERS_FROM, OUTLINES_FROM = 38, 26, 21, 7
_SMALLEST_ACTOR, _SMALLEST_SIGN, _SMALLEST_DOT, _THINNEST_LINE = 20, 14, 2.6, 2.2  # pixels
_MOST_LEAPS = 5000  # more lines than this would merge into a blot

# Color, width in cells, dashes in line widths, and whether it has a white edge.
LINES: dict[str, tuple[str, float, tuple[float, float] | None, bool]] = {
    "route": (palette.ROUTE, 0.15, None, True),
    "band": (palette.ROUTE, 0.3, None, False),  # a route that has arrows on it
    "rival": (palette.RIVAL, 0.085, (1.6, 2.8), True),
    "third": (palette.INK, 0.09, (0.01, 2.4), True),
    "preview": (palette.PREVIEW, 0.11, None, True),
    "leap": (palette.GUARD, 0.045, None, False),
    "trail": (palette.TERRAIN["mud"][1], 0.06, (0.01, 2), False),
    "failed": (palette.NIGHT_TRAIL, 0.05, None, False),
    "patrol": (palette.NIGHT_PATROL, 0.045, (2, 2.5), False),
}
_WASHES = ["#00000000", "#c4e0fbd0", "#3f83d6d0", palette.WAITING, palette.FOG]
_CLEAR, _NEAR, _FAR, _WAITING, _FOG = to_rgba_array(_WASHES) * 255
_RAMP = np.array([_CLEAR, *np.linspace(_NEAR, _FAR, 32), _WAITING], dtype=np.uint8)


class Line(NamedTuple):
    points: Sequence[Point]
    style: str = "route"


class Actor(NamedTuple):
    """`look` is one of `art.LOOKS`, or RGBA pixels. `size` is in cells."""

    look: Any
    at: Point
    facing: Point = (0, 0)
    size: float = 1


@dataclass(frozen=True)
class Scene:
    moment: Moment | None = None
    estimate: Callable[[Cell], float] | None = None  # with it, a cell shows its sum as well
    marks: Mapping[str, Sequence[Point]] = field(default_factory=dict)  # under the lines
    lines: Sequence[Line] = ()
    crumbs: Sequence[Cell] = ()  # a walk so far; each cell shows which move reached it
    unseen: NDArray[np.bool_] | None = None
    actors: Sequence[Actor] = ()
    signs: Mapping[str, Sequence[Point]] = field(default_factory=dict)  # over the numbers
    leaps: bool = False  # a cell's parent may be far off, so a line joins the two

    def draw(self, pen: Pen) -> None:
        for name, points in self.marks.items():
            pen.stamp(MARKS[name], points)
        if self.moment and self.leaps:
            _leaps(pen, self.moment)
        elif self.moment and pen.cell < NUMBERS_FROM:
            _wash(pen, self.moment)
        if self.unseen is not None:
            _fog(pen, self.unseen)
        chips = self.moment if pen.cell >= NUMBERS_FROM else None
        for line in (Line(self.crumbs, "trail"), *self.lines):
            draw_line(pen, line._replace(style="band") if chips and line.style == "route" else line)
        covered = {actor.at for actor in self.actors if not _is_flag(actor)}
        numbered = _crumbs(pen, self.crumbs, covered)
        if chips:
            numbered |= self._chips(pen, chips, covered | numbered)
        current = [self.moment.current] if self.moment and self.moment.current else []
        for name, points in {"current": current, **self.signs}.items():
            _stamp_large(pen, MARKS[name], points, 1, _SMALLEST_SIGN)
        covered |= numbered | set(self.signs.get("cross", ()))
        for actor in self.actors:
            if _is_flag(actor) and actor.at in covered and pen.cell >= NUMBERS_FROM:
                actor = actor._replace(at=(actor.at[0] + 0.31, actor.at[1] - 0.29), size=0.46)
            _actor(pen, actor)

    def _chips(self, pen: Pen, moment: Moment, covered: set[Any]) -> set[Any]:
        """A tile for each reached cell: numbers go on it, and arrows in the gaps between."""
        route = {p for line in self.lines if line.style == "route" for p in line.points}
        chips, arrows = defaultdict(list), defaultdict(list)
        width = moment.reached.shape[1]
        for y, x in np.argwhere(moment.reached | moment.waiting).tolist():
            kind = "waiting" if moment.waiting[y, x] else "reached"
            if (x, y) not in covered:
                chips["on route" if (x, y) in route else kind].append((x, y))
            py, px = divmod(int(moment.parents[y, x]), width)
            if py >= 0 and (px, py) != (x, y) and pen.cell >= ARROWS_FROM:
                kind = "route arrow" if {(x, y), (px, py)} <= route else "arrow"
                arrows[kind, math.atan2(py - y, px - x)].append((x, y))
        for kind, cells in chips.items():
            pen.stamp(MARKS[kind], cells)
            values = {(x, y): float(moment.numbers[y, x]) for x, y in cells}
            known = {cell: value for cell, value in values.items() if math.isfinite(value)}
            self._numbers(pen, known, palette.WHITE if kind == "on route" else palette.INK)
        for (kind, angle), cells in arrows.items():
            # A chip reaches further toward its corners than toward its sides.
            push = 0.09 * abs(math.sin(2 * angle)) * np.array([math.cos(angle), math.sin(angle)])
            pen.stamp(MARKS[kind], np.add(cells, push), angle=angle)
        return {cell for cells in chips.values() for cell in cells}

    def _numbers(self, pen: Pen, values: Mapping[Any, float], color: str) -> None:
        guesses = {cell: self.estimate(cell) if self.estimate else 0 for cell in values}
        totals = {cell: number(values[cell] + guesses[cell], 1) for cell in values}
        if not self.estimate or pen.cell < SUMS_FROM:
            pen.write(totals.items(), color, min(0.44, 15 / pen.cell + 0.04))
            return
        parts = {cell: f"{number(values[cell], 1)}+{number(guesses[cell], 1)}" for cell in values}
        pen.write((((x, y - 0.17), text) for (x, y), text in parts.items()), color, 0.21, 0.62)
        pen.write((((x, y + 0.12), text) for (x, y), text in totals.items()), color, 0.32)


def ends(grid: Grid, look: str = "pip") -> list[Actor]:
    """The flag on the goal and Pip on the start, where the grid has them."""
    pairs = (("flag", grid.goal), (look, grid.start))
    return [Actor(name, cell) for name, cell in pairs if cell is not None]


def heading(origin: Point, target: Point) -> Point:
    """Which of eight ways a character looks when it moves like this."""
    dx, dy = target[0] - origin[0], target[1] - origin[1]
    length = math.hypot(dx, dy) or 1
    return round(dx / length), round(dy / length)


def draw_line(pen: Pen, line: Line) -> None:
    if len(line.points) < 2:
        return
    color, width, dashes, edged = LINES[line.style]
    points = np.fromiter(chain.from_iterable(line.points), float).reshape(-1, 2)
    path, width = Path(points), max(width, _THINNEST_LINE / pen.cell)
    pattern = [part * width for part in dashes or ()]
    if edged:
        pen.draw(Shape(path, None, palette.WHITE, width + max(0.05, 1.6 / pen.cell)), pattern)
    pen.draw(Shape(path, None, color, width), pattern)


def _is_flag(actor: Actor) -> bool:
    return isinstance(actor.look, str) and actor.look == "flag"


def _stamp_large(pen: Pen, art: Art, points: Sequence[Point], size: float, least: float) -> None:
    """Draw as if a cell were at least `least` pixels wide, even in a corner of the map."""
    if pen.cell >= least:
        pen.stamp(art, points, size)
        return
    for point in points:
        pen.past_the_edge(point).stamp(art, [point], size * least / pen.cell)


def _actor(pen: Pen, actor: Actor) -> None:
    if isinstance(actor.look, str):
        art = character(actor.look, actor.facing)
        _stamp_large(pen, art, [actor.at], actor.size, _SMALLEST_ACTOR)
    else:
        corner = (actor.at[0] - actor.size / 2, actor.at[1] - actor.size / 2)
        pen.image(actor.look, (actor.size, actor.size), corner)


def _crumbs(pen: Pen, walk: Sequence[Cell], covered: set[Any]) -> set[Any]:
    if pen.cell < NUMBERS_FROM:
        return set()
    latest = {cell: str(moves) for moves, cell in enumerate(walk) if cell not in covered}
    scale = max(1, 34 / pen.cell)
    pen.stamp(MARKS["crumb"], list(latest), scale)
    pen.write(latest.items(), palette.INK, 0.28 * scale, room=0.38 * scale)
    return set(latest)


def _wash(pen: Pen, moment: Moment) -> None:
    """Cells too small for numbers are tinted instead, in bands: the further, the deeper."""
    numbers = np.fmax(pen.thin(moment.numbers), 0, dtype=np.float64)
    numbers[numbers == np.inf] = 0
    furthest = numbers.max() or 1
    band = 2.0 ** math.ceil(math.log2(furthest / 16))  # so that bands hold still as a search grows
    depth = (np.floor(numbers / band) * (31 * band / furthest)).astype(np.uint8) + 1
    depth *= pen.thin(moment.reached)
    depth[pen.thin(moment.waiting)] = len(_RAMP) - 1
    pen.image(_RAMP.take(depth, axis=0), moment.reached.shape[::-1])  # type: ignore[arg-type]
    if pen.cell >= OUTLINES_FROM:
        pen.stamp(MARKS["waiting"], pen.spots(moment.waiting), 1.3)
    elif pen.cell < _SMALLEST_DOT:  # a frontier is one cell thick, and would vanish
        dot = Shape(Path.unit_circle(), palette.WAITING)
        pen.stamp((dot,), pen.spots(moment.waiting), _SMALLEST_DOT / 2 / pen.cell)


def _leaps(pen: Pen, moment: Moment) -> None:
    """A line to each jump point from its parent, and a dot if there is no room for a number."""
    parents = moment.parents.ravel()
    cells = np.flatnonzero(parents >= 0)
    ys, xs = np.divmod(np.column_stack([parents[cells], cells]).ravel(), moment.parents.shape[1])
    if 0 < len(cells) <= _MOST_LEAPS:
        path = Path(np.column_stack([xs, ys]), [Path.MOVETO, Path.LINETO] * len(cells))
        color, width, _, _ = LINES["leap"]
        pen.draw(Shape(path, None, color, max(width, 1.1 / pen.cell)))
    if pen.cell < NUMBERS_FROM:
        pen.stamp(MARKS["reached"], pen.spots(moment.reached, 4), max(1.3, 5 / pen.cell))
        pen.stamp(MARKS["waiting"], pen.spots(moment.waiting, 4), max(1.3, 8 / pen.cell))


def _fog(pen: Pen, unseen: NDArray[np.bool_]) -> None:
    pen.image(pen.thin(unseen)[..., None] * _FOG.astype(np.uint8), unseen.shape[::-1])  # type: ignore[arg-type]
    if pen.cell >= NUMBERS_FROM:
        pen.stamp(MARKS["fog"][1:], np.argwhere(unseen)[:, ::-1])
