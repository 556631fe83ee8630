"""The few kinds of outline from which all the art is made."""

from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from pathlab.render.pen import Point


def oval(x: float, y: float, across: float, down: float | None = None) -> Path:
    place = Affine2D().scale(across, down or across).translate(x, y)
    return Path.unit_circle().transformed(place)


def polygon(*points: Point) -> Path:
    return Path([*points, points[0]], closed=True)


def strokes(*lines: list[Point]) -> Path:
    return join(*map(Path, lines))


def curve(*points: Point) -> Path:
    """A start, then pairs of a point to bend toward and a point to pass through."""
    return Path(points, [Path.MOVETO] + [Path.CURVE3] * (len(points) - 1))


def rounded(radius: float, *points: Point) -> Path:
    """A polygon with its corners rounded off."""

    def toward(a: Point, b: Point) -> Point:
        share = min(0.5, radius / abs(complex(*b) - complex(*a)))
        return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share

    vertices: list[Point] = []
    for i, corner in enumerate(points):
        after = points[(i + 1) % len(points)]
        vertices += [toward(corner, points[i - 1]), corner, toward(corner, after)]
    codes = [Path.LINETO, Path.CURVE3, Path.CURVE3] * len(points)
    return Path([*vertices, vertices[0]], [Path.MOVETO, *codes[1:], Path.CLOSEPOLY])


def box(x: float, y: float, width: float, height: float, radius: float = 0.1) -> Path:
    """A rounded rectangle, centered on (x, y)."""
    left, top, right, bottom = x - width / 2, y - height / 2, x + width / 2, y + height / 2
    return rounded(radius, (left, top), (right, top), (right, bottom), (left, bottom))


def join(*paths: Path) -> Path:
    return Path.make_compound_path(*paths)
