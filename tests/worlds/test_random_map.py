from zlib import crc32

import pytest

from pathlab import Grid, find_path, random_map

# Lessons quote counts from these maps, so a seed must never come to mean another map.
CHECKSUMS = {
    "maze": 977168027,
    "rooms": 3606430294,
    "caves": 2077109344,
    "scatter": 4154166654,
    "meadow": 88135679,
}


@pytest.mark.parametrize("kind", CHECKSUMS)
def test_the_ends_are_far_apart_and_joined(kind):
    for size in [*range(5, 36), 64, 161]:
        grid = random_map(kind, size, seed=size)
        assert (grid.width, grid.height) == (size, size)
        assert len(find_path(grid).path) > size
        assert Grid.from_text(grid.to_text()) == grid


@pytest.mark.parametrize("kind", CHECKSUMS)
def test_a_seed_always_gives_the_same_map(kind):
    text = random_map(kind, 40, diagonal=True).to_text()
    assert crc32(text.encode()) == CHECKSUMS[kind]
    assert random_map(kind, 40, seed=1).to_text() != text
    assert set(text) == set("SG.#\n" + (":~=" if kind == "meadow" else ""))


@pytest.mark.parametrize(
    ("kind", "size", "seed", "message"),
    [
        ("cave", 9, 0, "'caves'"),
        ("maze", 4, 0, "from 5 to 4096"),
        ("maze", 10**6, 0, "from 5 to 4096"),
        ("maze", 9, None, "seed"),
    ],
)
def test_bad_requests(kind, size, seed, message):
    with pytest.raises(ValueError, match=message):
        random_map(kind, size, seed=seed)
