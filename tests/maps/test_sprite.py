import math
import random
from itertools import pairwise

import numpy as np
import pytest

from pathlab import find_path, load_tiled
from pathlab.maps import DUNGEON
from pathlab.maps.sprite import Sprite
from pathlab.search.clicks import plan_walk


def test_any_frames_put_it_where_the_clock_says():
    rng = random.Random(0)
    for _ in range(200):
        points = [(rng.randint(-3, 3) * 16, rng.randint(-3, 3) * 16) for _ in range(6)]
        marks = np.cumsum([0, *(math.dist(*leg) for leg in pairwise(points))])
        sprite = Sprite(points[0], points[1:], speed=10 ** rng.uniform(-2, 6))
        walked = 0
        while not sprite.arrived:
            stride = rng.choice([0, 0.001, 5, 16, 40, 150])
            sprite, walked = sprite.advance(stride / sprite.speed), walked + stride
            expected = [np.interp(walked, marks, axis) for axis in zip(*points, strict=True)]
            assert sprite.position == pytest.approx(expected, abs=1e-6)
            assert sprite.arrived or walked <= marks[-1]
        assert sprite.position == points[-1]


def test_it_faces_where_it_goes_and_keeps_facing_there():
    sprite = Sprite((0, 0), [(0, 0), (-10, 0), (0, -10)], speed=10)
    assert sprite.advance(0).facing == (0, 1)
    assert sprite.advance(1).facing == (-1, 0)
    assert sprite.advance(math.inf).advance(1).facing == (1, -1)


@pytest.mark.parametrize("diagonal", [False, True])
def test_redirecting_never_leaves_a_legal_step(diagonal):
    level = load_tiled(DUNGEON, walls="Walls", diagonal=diagonal)
    steps = np.array(
        [
            (level.to_world((x, y)), level.to_world(other))
            for y, x in np.argwhere(np.isfinite(level.grid.costs))
            for other in level.grid.neighbors((x, y))
        ]
    )
    lengths = np.linalg.norm(steps[:, 0] - steps[:, 1], axis=1)
    rng, sprite = random.Random(2), Sprite(level.to_world((2, 3)))
    for _ in range(400):
        for _ in range(rng.choice([1, 1, 3])):
            goal = rng.randrange(24), rng.randrange(16)
            path = find_path(level.grid, level.to_tile(sprite.next_stop), goal).path
            sprite = sprite.follow(map(level.to_world, path or []))
        assert not path or sprite.advance(60).position == level.to_world(goal)
        for _ in range(rng.randrange(8)):
            sprite = sprite.advance(rng.choice([0.013, 0.08, 0.16, 0.5]))
            detours = np.linalg.norm(steps - sprite.position, axis=2).sum(axis=1) - lengths
            assert detours.min() < 1e-9


@pytest.mark.parametrize("click", [(10, 3), (4, 3), (2, 2)])
@pytest.mark.parametrize("seconds", [0.16, 0.17, 0.31])
def test_a_door_that_shuts_on_the_next_tile_turns_it_back(click, seconds):
    level = load_tiled(DUNGEON, walls="Walls")
    sprite = Sprite(level.to_world((2, 3)))
    sprite = sprite.follow(plan_walk(level, sprite.next_stop, level.to_world((6, 3))))
    sprite = sprite.advance(seconds)
    door = sprite.next_stop
    level = level.replace(cells={level.to_tile(door): math.inf})
    nearest = math.dist(sprite.position, door)
    sprite = sprite.follow(plan_walk(level, sprite.next_stop, level.to_world(click)))
    while not sprite.arrived:
        sprite = sprite.advance(0.01)
        assert math.dist(sprite.position, door) >= nearest - 1e-9
    assert level.to_tile(door) == (4, 3)
    assert level.to_tile(sprite.position) == ((3, 3) if click == (4, 3) else click)


def test_an_empty_route_stops_it_at_the_next_tile():
    assert Sprite((3, 0), [(8, 0), (24, 0)]).follow([]).advance(9).position == (8, 0)


@pytest.mark.parametrize("bad", [-1, math.nan])
def test_impossible_numbers_are_refused(bad):
    with pytest.raises(ValueError, match="speed"):
        Sprite((0, 0), speed=bad)
    with pytest.raises(ValueError, match="seconds"):
        Sprite((0, 0)).advance(bad)
