"""What Stakeout shows and says, set against the attempts and the level themselves."""

import numpy as np
import pytest
from matplotlib import pyplot
from PIL import Image
from stealth_answers import CASES, best
from widget_user import board, control, press

from pathlab import Grid, Stakeout, verdict
from pathlab.render.canvas import Canvas
from pathlab.render.spacetime import plot_spacetime
from pathlab.stealth import LEVELS, Guard, Level, attempts

COURTYARD = LEVELS["courtyard"]


def frames(stakeout):
    return [stakeout.timeline.frame(step) for step in range(stakeout.last_step + 1)]


def steer(stakeout, *ways):
    for way in ways:
        press(stakeout, way)


def follow(stakeout, path):
    steer(stakeout, *np.diff(path, axis=0).tolist())


@pytest.mark.parametrize("name", list(CASES)[:19])
def test_the_timeline_has_every_tick_of_every_attempt(name):
    level, wanted = CASES[name], []
    for attempt in attempts(level):
        end = len(attempt.path or [0]) - 1 if attempt.caught_at is None else attempt.caught_at
        wanted += [(attempt.number, tick) for tick in range(end + 1)]
        wanted += [(attempt.number, end)] * (attempt.caught_at is not None)
    stakeout = Stakeout(level)
    shown, canvas = frames(stakeout), Canvas(stakeout.timeline.layout)
    assert [(len(f.scenes[0].tries), f.scenes[0].tick) for f in shown] == wanted
    for frame, (number, tick) in zip(shown, wanted, strict=True):
        path = frame.scenes[0].tries[-1].path
        assert frame.statuses[0].startswith(f"Attempt {number} of")
        assert frame.caption.startswith("Caught") == bool(path and path[tick] in level.seen(tick))
    for frame in (*shown[::15], shown[-1]):
        assert (canvas.draw(frame) != canvas.backdrop).any()


def test_waits_and_endings_are_said():
    shown = frames(Stakeout(LEVELS["alcove"]))
    waits = [frame for frame in shown if "Pip waits at" in frame.caption]
    assert waits and all(frame.statuses[0].endswith("waiting") for frame in waits)
    assert shown[-1].caption.startswith("Through, unseen")
    for level in (LEVELS["bridges"], Level(Grid.from_text("S#G"), [])):
        assert frames(Stakeout(level))[-1].caption.startswith("There is no way through")


def test_the_saved_picture_is_a_capture():
    _, metadata = Stakeout(LEVELS["museum"])._repr_mimebundle_()
    assert "Caught at tick" in metadata["image/png"]["alt"]


def test_a_menu_wipes_what_was_learned_and_keeps_the_speed():
    stakeout = Stakeout(Level(Grid.from_text("S...\n...G"), [Guard([(3, 0), (2, 0)], reach=1)]))
    control(stakeout, "Speed").value = 20
    for menu, value, title in (
        (control(stakeout, "Level"), "parade", "A* on parade"),
        (control(stakeout, "Algorithm"), "bfs", "BFS on parade"),
        (control(stakeout, "Level"), "your level", "BFS on your level"),
    ):
        stakeout.step = -1
        menu.value = value
        assert repr(stakeout).startswith(title)
        assert (stakeout.step, board(stakeout).speed) == (0, 20)
        assert "Not caught yet" in stakeout.caption


def test_next_attempt_visits_each_in_turn():
    stakeout = Stakeout(COURTYARD)
    for number in (2, 3, 4, 1):
        control(stakeout, "Next attempt").click()
        assert stakeout.caption.startswith(f"Attempt {number}.")


def test_a_learners_plans_are_played_on_their_own_level_only():
    stakeout = Stakeout(COURTYARD, [attempt.path for attempt in attempts(COURTYARD)])
    assert [f.caption for f in frames(stakeout)] == [f.caption for f in frames(Stakeout(COURTYARD))]
    control(stakeout, "Level").value = "alcove"
    assert repr(stakeout).startswith("A* on alcove")
    control(stakeout, "Algorithm").value = "Your plans"
    assert repr(stakeout).startswith("Your plans on courtyard")


def test_by_hand_the_same_walks_meet_the_same_fate():
    stakeout = Stakeout(COURTYARD, by_hand=True)
    steer(stakeout, (0, -1))
    assert (stakeout.step, stakeout.caption) == (0, "Pip cannot go that way, so no time passes.")
    *failed, last = attempts(COURTYARD)
    for attempt in failed:
        follow(stakeout, attempt.path[: attempt.caught_at + 1])
        steer(stakeout, (1, 0))  # an arrow held too long changes nothing
        assert stakeout.caption.startswith(f"Caught at tick {attempt.caught_at}!")
        steer(stakeout, (0, 0))
    follow(stakeout, last.path)
    assert repr(stakeout) == "You on courtyard: through on attempt 4, in 16 ticks, cost 19.5"
    mine = stakeout.timeline.tries[-1]
    assert all(mine.known(tick) == last.known(tick) for tick in range(COURTYARD.period))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("museum",), "needs a Level"),
        ((COURTYARD, "a*"), "unknown algorithm"),
        ((COURTYARD, [[(1, 1)], "up"]), "a plan is a list"),
        ((COURTYARD, [[(2, 2)]]), "begin at the start"),
        ((COURTYARD, [[(1, 1), (1, 0)]]), "at tick 1"),
    ],
)
def test_bad_input_is_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        Stakeout(*arguments)


@pytest.mark.parametrize("level", CASES.values(), ids=CASES)
def test_a_learners_none_proves_nothing_so_the_level_is_searched(level):
    stakeout, hopeless = Stakeout(level, [None]), best(level) is None
    for words in (repr(stakeout), stakeout.caption):
        assert ("no way through" in words) == hopeless
        assert ("but there is one" in words) != hopeless
    assert (frames(stakeout)[0].scenes[0].event == "no way") == hopeless


def test_only_captures_are_counted_and_a_plan_that_stops_short_is_told_so():
    short, caught = [(1, 1), (1, 2)], next(attempts(COURTYARD)).path
    stakeout = Stakeout(COURTYARD, [short, short[:1], caught, None, short])
    captions = [frame.caption for frame in frames(stakeout)]
    assert [step for step, words in enumerate(captions) if "The plan ends here" in words] == [
        1,
        2,
        stakeout.last_step,
    ]
    assert captions[3].startswith("Attempt 3. Not caught yet")
    assert captions[-2].startswith("Attempt 5. After 1 capture,")
    assert repr(stakeout).endswith("stopped at (1, 2) at tick 1 of attempt 5, not at the flag")
    assert "after 0 captures" in repr(Stakeout(LEVELS["bridges"], [[(2, 4)], None]))


def test_a_lone_plan_is_a_list_of_one():
    *_, last = attempts(COURTYARD)
    timed = [(x, y, tick) for tick, (x, y) in enumerate(last.path)]
    for plan in (last.path, timed, np.array(last.path).tolist(), None):
        assert repr(Stakeout(COURTYARD, plan)) == repr(Stakeout(COURTYARD, [plan]))


@pytest.mark.parametrize("name", list(CASES)[:19])
def test_only_a_hopeless_level_is_cut_short_and_the_picture_says_so(name, monkeypatch):
    monkeypatch.setattr("pathlab.timelines.attempts._PATIENCE", 0)
    level = CASES[name]
    stakeout, whole = Stakeout(level, step=-1), list(attempts(level))
    if best(level) is None and whole[0].path:
        assert stakeout.timeline.tries[:-1] == whole[:1]
        assert "a search that knows every cone finds none" in stakeout.caption
        assert "We stopped Pip after 1 capture" in stakeout.caption
        assert repr(stakeout).endswith("stopped at 1 capture")
    else:
        assert stakeout.timeline.tries == whole


def test_a_big_hopeless_level_takes_little_work():
    grid = Grid.from_costs(np.ones((12, 20)), start=(0, 0), goal=(19, 11))
    beats = [(3, 2), (3, 7)], [(7, 1), (7, 8)], [(11, 1), (11, 10)]
    level = Level(grid, [*map(Guard, beats), Guard([(18, 10), (18, 11)], angle=360)])
    assert level.states == 151_200
    assert all(grid.goal in level.seen(tick) for tick in range(level.period))
    stakeout = Stakeout(level)
    assert "no way through" in repr(stakeout)
    assert sum(attempt.expanded for attempt in stakeout.timeline.tries) < 2 * level.states


def test_it_saves_a_gif(tmp_path):
    stakeout = Stakeout(Level(Grid.from_text("S.G"), []))
    stakeout.save(tmp_path / "run.gif")
    with Image.open(tmp_path / "run.gif") as gif:
        assert gif.n_frames == 3


def test_the_tower_has_a_floor_for_each_tick_and_time_goes_up():
    ax = plot_spacetime(COURTYARD, [(1, 1, 0), (1, 1, 1), (2, 1, 2)])
    ax.figure.canvas.draw()
    labels = ax.get_yticklabels()
    heights = [label.get_window_extent().y0 for label in labels]
    assert [label.get_text() for label in labels] == ["tick 0", "tick 1", "tick 2"]
    assert heights == sorted(heights)
    assert ax.figure.get_label().endswith("from (1, 1) to (2, 1), with 1 wait.")
    pyplot.close(ax.figure)
    for path, words in ((None, "a plan is a list"), ([(1, 1)] * 41, "too many")):
        with pytest.raises(ValueError, match=words):
            plot_spacetime(COURTYARD, path)


def test_the_verdict_on_a_level():
    assert verdict("hard level", LEVELS["museum"]).passed
    assert "no way through" in verdict("hard level", LEVELS["bridges"]).message
    assert "after 3 captures" in verdict("hard level", COURTYARD).message
    assert "should be a Level" in verdict("hard level", COURTYARD.grid).message


def test_it_opens_at_the_step_asked_for():
    assert Stakeout(COURTYARD, step=2).caption.startswith("Tick 2")
    assert Stakeout(COURTYARD, step=-1).caption.startswith("Through")
    with pytest.raises(ValueError, match="step must be"):
        Stakeout(COURTYARD, step=999)
