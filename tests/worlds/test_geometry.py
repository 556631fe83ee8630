"""Lines against exact fractions, and polygons against matplotlib."""

import random
from fractions import Fraction
from itertools import pairwise

from matplotlib.path import Path

from pathlab.worlds.geometry import cast_ray, cells_along, rows_inside

HALF = Fraction(1, 2)


def cells_entered(a, b):
    """Cut the line at every cell's edge, and look at the middle of each piece."""
    cuts = {Fraction(0), Fraction(1)}
    for p, q in zip(a, b, strict=True):
        edges = (n + HALF for n in range(int(min(p, q)) - 2, int(max(p, q)) + 2))
        cuts |= {(edge - p) / (q - p) for edge in edges if min(p, q) < edge < max(p, q)}
    cuts = sorted(cuts)
    middles = [(s + t) / 2 for s, t in pairwise(cuts)]
    return [
        tuple((p + t * (q - p) + HALF) // 1 for p, q in zip(a, b, strict=True)) for t in middles
    ]


def test_lines_between_cells_are_exact_at_corners_and_the_same_both_ways():
    rng = random.Random(0)
    ends = [(x, y) for x in range(-7, 8) for y in range(-7, 8)]
    ends += [(4095, 4094), (4095, 4093), (4095, 1365), (1, 4095)]
    for dx, dy in ends:
        x, y = rng.randrange(99), rng.randrange(99)
        a, b = (x, y), (x + dx, y + dy)
        assert cells_along([a, b]) == cells_along([b, a])[::-1] == cells_entered(a, b)


def test_a_ray_may_start_anywhere_in_a_cell():
    rng = random.Random(1)
    for _ in range(300):
        x, y, u, v = (
            Fraction(2 * rng.randint(-20, 20) + 1, 10) + Fraction(1, 20) for _ in range(4)
        )
        ray = cast_ray((float(x), float(y)), float(u - x), float(v - y), limit=1)
        assert [cell[1:] for cell in ray] == cells_entered((x, y), (u, v))[1:]


def test_a_polygon_holds_the_centers_that_matplotlib_says():
    rng = random.Random(2)
    centers = [(x, y) for y in range(9) for x in range(15)]
    for _ in range(100):
        corners = [(rng.uniform(-4, 14), rng.uniform(-4, 14)) for _ in range(rng.randint(3, 9))]
        found = [(x, y) for y, left, right in rows_inside(corners, 9) for x in range(left, right)]
        assert found == [cell for cell in centers if Path(corners).contains_point(cell)]
