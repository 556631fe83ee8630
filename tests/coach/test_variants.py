"""`check` passes a one-edit variant of a right search exactly when networkx does.

tools/mine_traps.py settles the labels. Its --verify option tries every variant, where these tests
take a seeded sample of the kinds that are slow to try.
"""

from random import Random

import pytest
from variants import NAMED, PLAIN, RIGHT, read_labels, searches, variants_of, world_of

from pathlab import check
from pathlab.coach.grids import SMALL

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
    for variant, label in labelled(search):
        if label != RIGHT:
            report = check(variant.function(), variant.exercise)
            assert not report, variant
            if label not in NAMED and report.bug not in WASTE:
                assert report.grid.size <= max(SMALL, world_of(label).grid.size), variant


@each_search
def test_no_plainly_wrong_variant_passes(search):
    wrong = [v for v in variants_of(search) if any(world_of(text).catches(v) for text in PLAIN)]
    assert len(wrong) > 100
    for variant in some(wrong, 10):
        assert not check(variant.function(), variant.exercise), variant


@each_search
def test_no_right_variant_fails(search):
    unedited, *right = [variant for variant, label in labelled(search) if label == RIGHT]
    for variant in [unedited, *some(right, 2)]:
        assert check(variant.function(), variant.exercise), variant
