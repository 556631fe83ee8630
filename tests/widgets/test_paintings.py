"""A painting outlives its Playground, and nothing that befalls the file or the text loses work."""

import errno
import html
import json
import math
import random
from pathlib import Path

import ipywidgets as w
import numpy as np
import pytest
from widget_user import board, choose, control, parts, press

from pathlab import Grid, Playground
from pathlab.course import course_files
from pathlab.worlds.grid import with_bars

LAWN = Grid.from_text("S....\n.....\n....G")
BRING_BACK = "Bring back my painting"
# Learners have files like this one. It must load, whatever is written in later releases.
STORED = """\
{
 "format": 1,
 "starting_map": "6275e3f0f2fa47cf",
 "start": [1, 0],
 "goal": [2, 1],
 "diagonal": true,
 "corners": "avoid",
 "other_costs": [[0, 1, 2.5]],
 "rows": [
  "..#",
  ".=~"
]}
"""
STORED_START = Grid.from_costs([[1, 1, 1], [2.5, 1, 3]], start=(0, 0), goal=(2, 1))
STORED_GRID = Grid.from_costs(
    [[1, 1, math.inf], [2.5, 0.5, 3]], start=(1, 0), goal=(2, 1), diagonal=True
)


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.delenv("PATHLAB_PAINTINGS")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "mine.painting.json"


def part(playground, kind):
    return next(part for part in parts(playground) if isinstance(part, kind))


def note(playground):
    return html.unescape(part(playground, w.HTML).value)


def offers(playground):
    return control(playground, BRING_BACK).layout.display != "none"


def painted(grid, *cells, **options):
    playground = Playground(grid, tool="mud", **options)
    press(playground, *cells)
    return playground


def test_the_stored_form_is_read_and_written_exactly(file):
    file.write_bytes(STORED.encode())
    assert Playground(STORED_START, keep="mine").grid == STORED_GRID
    file.unlink()
    playground = Playground(STORED_START, keep="mine")
    for tool, cell in [("Rock", (2, 0)), ("Road", (1, 1)), ("Move start", (1, 0))]:
        choose(playground, tool)
        press(playground, cell)
    control(playground, "Diagonals").value = True
    assert file.read_bytes() == STORED.encode()
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("seed", range(4))
def test_any_painting_survives_the_file_the_browser_and_map_as_text(seed):
    dice, prices = random.Random(seed), [1, 3, 0.1 + 0.2, 1e-9, 7]
    rows, goal = [dice.choices(prices, k=4) for _ in range(3)], (3, 2) if seed else None
    grid = Grid.from_costs(rows, start=(0, 0), goal=goal, corners="clip" if seed % 2 else "avoid")
    playground = painted(grid, (1, 1), keep="mine")
    for tool in dice.sample(["Rock", "Road", "Sand", "Move start", "Move flag"], 4):
        choose(playground, tool)
        press(playground, (dice.randrange(4), dice.randrange(3)))
    control(playground, "Diagonals").value = seed > 1
    assert Playground(grid, keep="mine").grid == playground.grid != grid
    assert eval(part(playground, w.Textarea).value, {"Grid": Grid}) == playground.grid

    again = Playground(grid)
    assert board(again).map_id == board(playground).map_id and not offers(again)
    board(again)._handle_custom_msg({"painting": board(playground).painting}, [])
    assert offers(again) and again.grid == grid
    control(again, BRING_BACK).click()
    assert again.grid == playground.grid and not offers(again)


def test_a_typed_map_of_another_size_is_kept():
    part(Playground(LAWN, keep="mine"), w.Textarea).value = "G~S"
    assert Playground(LAWN, keep="mine").grid == Grid.from_text("G~S")


def test_thin_walls_outlast_a_rerun_and_are_not_left_out_of_a_line_of_python():
    walled = with_bars(LAWN, frozenset([((0, 0), (1, 0)), ((1, 0), (0, 0))]))
    playground = painted(walled, (1, 1), keep="mine")
    assert Playground(walled, keep="mine").grid.neighbors((0, 0)) == [(0, 1)]
    assert "thin wall" in part(playground, w.Textarea).value


def test_a_painting_is_no_part_of_the_course(tmp_path):
    painted(LAWN, (1, 1), keep="mine")
    (tmp_path / "map.json").touch()
    assert list(course_files(tmp_path)) == ["map.json"]


def test_no_file_is_made_without_a_name_or_without_a_stroke(tmp_path):
    painted(LAWN, (1, 1))
    choose(Playground(LAWN, keep="mine"), "Rock")
    assert not list(tmp_path.iterdir())


def test_start_over_holds_on_a_rerun_and_can_be_undone(file):
    painting = painted(LAWN, (1, 1), keep="mine").grid
    playground = Playground(LAWN, keep="mine")
    control(playground, "Start over").click()
    assert playground.grid == Playground(LAWN, keep="mine").grid == LAWN and not file.exists()
    control(playground, "Diagonals").value = True
    assert not board(playground).painting  # so the browser still has the last real one
    for _ in range(2):
        control(playground, "Undo").click()
    assert playground.grid == Playground(LAWN, keep="mine").grid == painting


def spoiled(**changes):
    return json.dumps(json.loads(STORED) | changes).encode()


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\xfe\xfd",
        b"[]",
        STORED[:90].encode(),
        spoiled(format=2),
        spoiled(start=None),
        spoiled(goal=[9, 9]),
        spoiled(rows=["<b>"]),
        spoiled(other_costs=[[0, 0, -1]]),
        spoiled(other_costs=[[0, 0, 10**400]]),
    ],
    ids=lambda content: str(len(content)),
)
def test_a_damaged_file_is_reported_and_never_written_over(file, content):
    file.write_bytes(content)
    playground = Playground(STORED_START, tool="rock", keep="mine")
    assert playground.grid == STORED_START and file.read_bytes() == content
    assert "mine.painting.json cannot be read" in note(playground)
    assert "<" not in part(playground, w.HTML).value
    press(playground, (1, 0))
    assert "mine-2.painting.json" in note(playground)
    assert file.with_name("mine-2.painting.json").read_bytes() == content
    assert Playground(STORED_START, keep="mine").grid == playground.grid


@pytest.mark.parametrize("other", [LAWN.replace(goal=(3, 2)), Grid.from_text("S.G")])
def test_a_changed_starting_map_is_shown_and_the_old_painting_is_offered(other):
    painting = painted(LAWN, (1, 1), keep="mine").grid
    playground = Playground(other, tool="rock", keep="mine")
    assert playground.grid == other and "another starting map" in note(playground)
    press(playground, (1, 0))
    assert Playground(LAWN, keep="mine-2").grid == painting
    control(playground, BRING_BACK).click()
    assert playground.grid == Playground(other, keep="mine").grid == painting


def test_two_playgrounds_with_one_name_keep_both_paintings():
    first, second = (Playground(LAWN, tool=tool, keep="mine") for tool in ("mud", "rock"))
    press(first, (1, 1))
    press(second, (2, 2))
    press(second, (3, 2))
    assert "mine-2.painting.json" in note(second)
    assert Playground(LAWN, keep="mine").grid == second.grid
    assert Playground(LAWN, keep="mine-2").grid == first.grid


@pytest.mark.parametrize("where", ["pathlib.Path.open", "os.fsync"], ids=["read-only", "full"])
def test_a_failed_save_says_so_and_spoils_nothing(file, where, monkeypatch):
    def fail(path, mode="w", *more, really=Path.open, **options):
        if "w" in mode:
            raise OSError(errno.EIO, "no luck")
        return really(path, mode, *more, **options)

    playground, before = painted(LAWN, (1, 1), keep="mine"), file.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(where, fail)
        press(playground, (2, 1))
    assert "Not saved in mine.painting.json (no luck)" in note(playground)
    assert file.read_bytes() == before
    press(playground, (3, 1))
    assert Playground(LAWN, keep="mine").grid.to_text() == "S....\n.~~~.\n....G"


@pytest.mark.parametrize("name", ["", "../up", "a/b", "a\\b", ".a", "a:b", "a\n", "a" * 61, True])
def test_a_name_must_suit_a_file(name):
    with pytest.raises(ValueError, match="cannot name a file"):
        Playground(LAWN, keep=name)


def test_a_map_with_too_many_odd_costs_can_be_painted_but_not_kept():
    hills = Grid.from_costs(np.full((201, 201), 1.5), start=(0, 0))
    with pytest.raises(ValueError, match="40,000"):
        Playground(hills, keep="mine")
    assert painted(hills, (1, 1)).caption == "Drag to paint."


def test_whatever_else_the_browser_holds_is_not_offered():
    playground = Playground(LAWN)
    for stored in ["", "nonsense", "é", "eJwLyQAAASIAvQ=="]:
        board(playground)._handle_custom_msg({"painting": stored}, [])
    assert not offers(playground)


@pytest.mark.parametrize("typo", ["S~G\n.x.", "..G", "", "Grid.from_text('S.G')"])
def test_a_typo_outlasts_a_tool_and_undo_brings_it_back_after_a_stroke(typo):
    playground = Playground(LAWN)
    text = part(playground, w.Textarea)
    text.value = typo
    choose(playground, "Rock")
    assert text.value == typo and "not in use" in note(playground) and playground.grid == LAWN
    press(playground, (1, 0))
    assert text.value == "S#...\n.....\n....G" and not note(playground)
    control(playground, "Undo").click()
    assert text.value == typo and "not in use" in note(playground) and playground.grid == LAWN
    control(playground, "Undo").click()
    assert text.value == LAWN.to_text()
