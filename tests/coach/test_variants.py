"""`check` passes a one-edit variant of a right search exactly when networkx does.

tools/mine_traps.py settles the labels. Its --verify option tries every variant, where these tests
take a seeded sample of the kinds that are slow to try.
"""

from random import Random

import pytest
from variants import NAMED, PLAIN, RIGHT, read_labels, searches, variants_of, world_of

from pathlab import check
from pathlab.coach.grids import SMALL, ordinary

LABELS = read_labels()
WASTE = ("repeated_work", "no_estimate")
each_search = pytest.mark.parametrize("search", searches())


def labelled(search):
    variants = {variant.edit: variant for variant in variants_of(search)}
    return [(variants[edit], label) for edit, label in LABELS[search].items()]


def some(items, count):
    return Random(0).sample(items, min(count, len(items)))


@each_search
def test_networkx_agrees_that_each_witness_catches_its_variant(search):
    assert LABELS[search]["no edit"] == RIGHT
    for variant, label in labelled(search):
        assert label == RIGHT or world_of(label).catches(variant), variant


@each_search
def test_no_subtly_wrong_variant_passes(search):
    """All of those that get past the ordinary grids, and some of the others."""
    rare, common = [], []
    for variant, label in labelled(search):
        if label != RIGHT:
            shows_early = world_of(label).grid in ordinary(variant.exercise)
            (common if shows_early else rare).append((variant, label))
    for variant, label in rare + some(common, 2):
        report = check(variant.function(), variant.exercise)
        assert not report, variant
        if label not in NAMED and report.bug not in WASTE:
            assert report.grid.size <= max(SMALL, world_of(label).grid.size), variant


@each_search
def test_no_plainly_wrong_variant_passes(search):
    for variant in some([v for v in variants_of(search) if v.edit not in LABELS[search]], 8):
        assert any(world_of(text).catches(variant) for text in PLAIN), f"no label for {variant}"
        assert not check(variant.function(), variant.exercise), variant


@each_search
def test_no_right_variant_fails(search):
    unedited, *right = [variant for variant, label in labelled(search) if label == RIGHT]
    for variant in [unedited, *some(right, 1)]:
        assert check(variant.function(), variant.exercise), variant
