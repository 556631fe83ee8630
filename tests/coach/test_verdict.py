import pytest

from pathlab import Grid, verdict


def endless(*_):
    while True:
        pass


@pytest.mark.parametrize(
    ("answer", "bug"),
    [(endless, "never_stops"), (lambda path: 1 / 0, "crash"), (len, "wrong_answer")],
)
def test_a_mistake_is_reported_and_never_raised(answer, bug):
    report = verdict("count moves", answer)
    assert (report.passed, report.bug) == (False, bug)


@pytest.mark.parametrize("answer", [None, "S~G", 3, Grid.from_text("S.."), Grid.from_text("S#G")])
def test_an_answer_of_the_wrong_kind_fails(answer):
    assert not verdict("pays double", answer).passed


@pytest.mark.parametrize(
    ("text", "passed"),
    [("S~~~G\n.....", False), ("S~~~~~~G\n........", True), ("S~~G\n====", True)],
)
def test_any_map_that_makes_the_point_passes(text, passed):
    assert verdict("pays double", Grid.from_text(text)).passed is passed


def test_a_learners_text_stays_text():
    data, _ = verdict("tipping point", "<script>alert($1$)</script>")._repr_mimebundle_()
    assert "<script>" not in data["text/html"] and "&lt;script&gt;" in data["text/html"]


def test_a_failure_on_a_map_comes_with_its_picture():
    data, metadata = verdict("pays double", Grid.from_text("S~G\n..."))._repr_mimebundle_()
    assert data["image/png"] and "3 × 2" in metadata["image/png"]["alt"]


def test_a_wrong_call_says_what_is_needed():
    with pytest.raises(ValueError, match="'pays double'"):
        verdict("pay double", None)
    with pytest.raises(TypeError, match="takes 1"):
        verdict("pays double")


def test_count_moves_asks_about_the_slip_that_was_made():
    assert "Printing" in verdict("count moves", lambda path: print(len(path) - 1)).message
    assert "when there is no route?" in verdict("count moves", lambda path: len(path) - 1).message
