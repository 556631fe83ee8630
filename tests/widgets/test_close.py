import gc
import weakref

import pytest
from ipywidgets import Widget
from ipywidgets.widgets.widget import _instances
from widget_user import board, breadth_first, press

import pathlab
from pathlab import Grid, Playground, Stepper, Track, load_tiled, search_steps
from pathlab.maps import DUNGEON
from pathlab.stealth import LEVELS

GRID = Grid.from_text("S..\n..G")
WIDGETS = {
    "Stepper": lambda: Stepper(GRID, "astar"),
    "Stepper on a function": lambda: Stepper(GRID, breadth_first),
    "Race": lambda: pathlab.Race(GRID, ["bfs", "astar"]),
    "Quiz": lambda: pathlab.Quiz(GRID),
    "Sliders": lambda: pathlab.Sliders(GRID, lambda n: search_steps(GRID), n=(0, 1, 1)),
    "Stakeout": lambda: pathlab.Stakeout(LEVELS["courtyard"]),
    "Replay": lambda: pathlab.Replay(GRID, [Track("Pip", [(0, 0), (1, 0)])]),
    "Playground": lambda: Playground(GRID),
    "PointAndClick": lambda: pathlab.PointAndClick(load_tiled(DUNGEON, walls="Walls")),
}


@pytest.mark.parametrize("make", WIDGETS.values(), ids=WIDGETS)
def test_a_closed_widget_holds_nothing_though_it_is_still_held(make):
    before, widget = set(_instances), make()
    heavy = [widget.timeline, board(widget), board(widget)._canvas]
    heavy += [widget.timeline.log] if hasattr(widget.timeline, "log") else []
    heavy = list(map(weakref.ref, heavy))
    widget.close()
    gc.collect()
    assert set(_instances) <= before
    assert [ref() for ref in heavy] == [None] * len(heavy)
    widget.close()
    assert repr(widget) == "A closed widget"
    with pytest.raises(AttributeError, match="has been closed"):
        _ = widget.caption


def test_a_painting_outlives_its_playground():
    playground = Playground(GRID, tool="rock")
    press(playground, (1, 0))
    playground.close()
    assert playground.grid == Grid.from_text("S#.\n..G")


def test_closing_all_widgets_closes_ours():
    stepper = Stepper(GRID)
    Widget.close_all()
    assert repr(stepper) == "A closed widget"
