from math import dist

import pytest

from pathlab import verdict


def mover(tolerance=0, carry=True, passes=99):
    def move(position, ahead, stride):
        for _ in range(passes):
            if ahead and dist(position, ahead[0]) <= stride + tolerance:
                stride = max(0, stride - dist(position, ahead[0])) * carry
                position = ahead.popleft()
        share = stride / dist(position, ahead[0]) if ahead else 0
        return [a + (b - a) * share for a, b in zip(position, [*ahead, position][0], strict=True)]

    return move


def builder(reverse=True, drop=0, careful=True):
    def build(level, came_from, goal):
        if careful and goal not in came_from:
            return None
        tiles = [goal]
        while came_from[tiles[-1]]:
            tiles.append(came_from[tiles[-1]])
        return [level.to_world(tile) for tile in tiles[drop:]][:: -1 if reverse else 1]

    return build


def nearest(measure):
    return lambda tiles, goal: min(reversed(tiles), key=lambda tile: measure(tile, goal))


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        ("any frame", mover(), "Passed"),
        ("any frame", mover(carry=False), "left over"),
        ("any frame", mover(passes=1), "more than one waypoint"),
        ("any frame", mover(tolerance=5), "before Pip is on it"),
        ("any frame", lambda *_: None, "returns None"),
        ("nearest tile", nearest(dist), "Passed"),
        ("nearest tile", nearest(lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1])), "straight"),
        ("nearest tile", lambda _, goal: goal, "cannot reach"),
        ("nearest tile", lambda tiles, goal: min(dist(t, goal) for t in tiles), "tile itself"),
        ("build waypoints", builder(), "Passed"),
        ("build waypoints", lambda *given: builder()(*given) or [], "stands for no route"),
        ("build waypoints", builder(drop=1), "first to go into the list"),
        ("build waypoints", builder(reverse=False), "which end"),
        ("build waypoints", builder(careful=False), "KeyError"),
    ],
)
def test_the_verdict_fits_the_answer(exercise, answer, words):
    assert words in repr(verdict(exercise, answer))
