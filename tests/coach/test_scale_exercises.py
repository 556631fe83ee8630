"""Lesson 10's judges, on answers other than the lesson's own."""

import pytest

from pathlab import distance_field, verdict


def test_any_best_move_passes_and_other_answers_do_not():
    assert verdict("downhill", lambda grid, field, cell: list(field.path(cell)[1])).passed
    assert "one move away" in verdict("downhill", lambda grid, field, cell: cell).message
    assert "one move away" in verdict("downhill", lambda grid, field, cell: None).message


@pytest.mark.parametrize(("used", "passes"), [(slice(None), True), (slice(1), False)])
def test_every_post_counts(used, passes):
    def by_fields(grid, posts):
        fields = [distance_field(grid, post).costs for post in posts[used]]
        cells = [(x, y) for x in range(grid.width) for y in range(grid.height)]
        costs = {(x, y): min(field[y, x] for field in fields) for x, y in cells}
        return {cell: cost for cell, cost in costs.items() if cost < 1e9}

    assert verdict("nearest post", by_fields).passed == passes


def test_a_wrong_tool_is_explained():
    assert "one walker" in verdict("right tool", {"tower defense": " A* "}).message
    assert "dict" in verdict("right tool", ["field"]).message
