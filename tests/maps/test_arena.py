from itertools import pairwise, product
from math import dist
from random import Random

import pytest

from pathlab.maps.arena import COURTYARD, HIDE, STROLL, Arena, walk


def pixels(left, top, width, height):
    return set(product(range(left, left + width), range(top, top + height)))


def test_boxes_collide_when_they_share_a_pixel_or_leave_the_arena():
    dice = Random(7)
    for _ in range(500):
        obstacle, box = (
            (dice.randint(-1, 9), dice.randint(-1, 9), dice.randint(1, 5), dice.randint(1, 5))
            for _ in range(2)
        )
        free = pixels(0, 0, 12, 10) - pixels(*obstacle)
        assert Arena(12, 10, 2, [obstacle]).collides(box) == (not pixels(*box) <= free)


@pytest.mark.parametrize("box", [(1, 2), (5, 5, 0, 3), (5, 5, 3, -1)])
def test_a_bad_box_is_refused(box):
    with pytest.raises(ValueError, match="left, top, width, height"):
        COURTYARD.collides(box)


def test_a_walk_visits_every_waypoint_within_its_speed():
    waypoints = [(0, 0), (33, 47), (33, 47), (-5, 2)]
    places = walk(waypoints, 7)
    assert set(waypoints) <= set(places)
    assert max(dist(*pair) for pair in pairwise(places)) <= 7
    with pytest.raises(ValueError, match="speed"):
        walk(waypoints, 0)


@pytest.mark.parametrize("outing", [STROLL, HIDE])
def test_the_player_keeps_clear_of_obstacles(outing):
    assert not [
        at for at in walk(outing, 1) if COURTYARD.collides((at[0] - 14, at[1] - 14, 28, 28))
    ]
