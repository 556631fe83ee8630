"""How errors look in a real kernel."""

import re

import nbformat
import pytest
from refresh import execute

from pathlab import Grid

SETUP = """
from pathlab import *
from pathlab.maps import DUNGEON
from pathlab.stealth import *
import pathlab
grid = Grid.from_text("S.G")
"""
REFUSED = {
    'Grid.from_text("S.x")': "ValueError",
    'load_map("absent.txt")': "FileNotFoundError",
    'load_tiled(DUNGEON, walls="Wals")': "ValueError",
    "grid.replace(start=(9, 9))": "ValueError",
    'list(search_steps(grid, algorithm="bogo"))': "ValueError",
    "find_path(CallbackWorld(lambda c: False, cost=lambda c: -1), (0, 0), (2, 2))": "ValueError",
    "Guard([])": "ValueError",
    'Stepper(grid, "bogo")': "ValueError",
    "plot(None)": "TypeError",
    "pathlab.Steper": "AttributeError",
}
OTHERS = 'import json\njson.loads("{")'
CALLBACK = """
def blocked(cell):
    {}
find_path(CallbackWorld(blocked), (0, 0), (2, 2))
"""
OWN_ERROR = CALLBACK.format('raise ValueError("mine")')
REFUSED_IN_CALLBACK = CALLBACK.format('lesson_map("moon")')
BUG = """
import pathlab.worlds.grid
pathlab.worlds.grid.np = None
Grid.from_costs([[1]])
"""


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    """For each source, the name and the text of the error of each time that it ran."""
    sources = [OTHERS, SETUP, OTHERS, *REFUSED, OWN_ERROR, REFUSED_IN_CALLBACK, BUG]
    tags = {"tags": ["raises-exception"]}
    cells = [nbformat.v4.new_code_cell(source, metadata=tags) for source in sources]
    execute(nbformat.v4.new_notebook(cells=cells), tmp_path_factory.mktemp("errors"))
    errors = {source: [] for source in sources}
    for cell in cells:
        for error in cell.outputs:
            text = re.sub(r"\x1b\[[\d;]*m|(?<=In\[)\d+", "", "\n".join(error.traceback))
            errors[cell.source].append((error.ename, text))
    assert not errors[SETUP]
    return errors


@pytest.mark.parametrize("source", REFUSED)
def test_a_refusal_is_the_learners_line_and_our_sentence(shown, source):
    [(name, text)] = shown[source]
    traceback, found, _ = text.strip().partition(f"\n{name}: ")
    above = traceback.splitlines()
    assert name == REFUSED[source] and found
    assert f"----> 1 {source}" in above
    assert len(above) <= 5, text


def test_a_refusal_inside_a_callback_shows_both_of_the_learners_lines(shown):
    [(_, text)] = shown[REFUSED_IN_CALLBACK]
    assert re.findall(r"--> \d+ +(\w+)", text) == ["find_path", "lesson_map"]


@pytest.mark.parametrize("source", [OWN_ERROR, BUG], ids=["the learner's", "ours"])
def test_a_bug_keeps_its_whole_traceback(shown, source):
    [(_, text)] = shown[source]
    assert re.search(r"File .*pathlab.worlds.\w+\.py", text)


def test_other_errors_look_as_they_did_before_the_import(shown):
    before, after = shown[OTHERS]
    assert before == after


def test_a_program_gets_the_plain_type_and_every_frame():
    with pytest.raises(ValueError) as caught:
        Grid.from_text("S.x")
    assert caught.type is ValueError and len(caught.traceback) > 2
