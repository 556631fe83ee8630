"""Searches that were written and labelled without sight of the checker."""

from importlib import import_module

import pytest

from pathlab import check


@pytest.mark.parametrize("module", ["students_1", "students_2", "students_3"])
def test_every_verdict_is_right_and_nineteen_names_in_twenty_are_fair(module):
    wrong, unfair = 0, []
    for search, exercise, bugs in import_module(module).SAMPLES:
        report = check(search, exercise)
        assert report.passed == (not bugs), (search.__name__, report)
        wrong += bool(bugs)
        unfair += [(search.__name__, report.bug)] if bugs and report.bug not in bugs else []
    assert len(unfair) <= wrong / 20, unfair


def test_a_priority_that_is_left_behind_is_not_drawn_as_the_cost():
    report = check(import_module("students_3").d17, "dijkstra")
    assert report.bug == "stale_priority"
