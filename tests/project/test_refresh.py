import nbformat
import pytest
from nbclient.exceptions import CellExecutionError
from refresh import refresh
from widget_user import press

WIDGET = """
import ipywidgets
view = ipywidgets.IntSlider()._repr_mimebundle_()
bundle = view | {"image/png": "AAAA", "text/plain": "6 moves"}
display(bundle, metadata={"image/png": {"alt": "A route", "width": 40}}, raw=True)
"""


def write(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def test_it_saves_picture_and_text_but_no_widget_and_the_same_every_time(tmp_path):
    sources = [WIDGET, "print(1, flush=True)\nprint(2)", "pass", "pass"]
    first, second = write(tmp_path / "a.ipynb", *sources), write(tmp_path / "b.ipynb", *sources)
    assert refresh(first)
    saved = nbformat.read(first, as_version=4)
    [picture], [printed] = saved.cells[0].outputs, saved.cells[1].outputs
    assert picture.data == {"image/png": "AAAA", "text/plain": "6 moves"}
    assert picture.metadata == {"image/png": {"alt": "A route", "width": 40}}
    assert printed.text == "1\n2\n"
    assert "widgets" not in saved.metadata
    assert len({cell.id for cell in saved.cells}) == 4
    assert not refresh(first)
    refresh(second)
    assert first.read_bytes() == second.read_bytes()


def test_a_lesson_that_fails_is_left_as_it_was(tmp_path):
    path = write(tmp_path / "a.ipynb", "print(1)", "1 / 0")
    before = path.read_bytes()
    with pytest.raises(CellExecutionError):
        refresh(path)
    assert path.read_bytes() == before


def test_a_painting_beside_a_lesson_stays_out_of_its_outputs(tmp_path, monkeypatch):
    monkeypatch.delenv("PATHLAB_PAINTINGS")
    monkeypatch.chdir(tmp_path)
    code = 'from pathlab import *\nfield = Playground(Grid.from_text("S.G"), tool="mud", keep="a")'
    exec(code, variables := {})
    press(variables["field"], (1, 0))
    assert (tmp_path / "a.painting.json").exists()
    refresh(path := write(tmp_path / "a.ipynb", f"{code}\nprint(field.grid.to_text())"))
    assert nbformat.read(path, as_version=4).cells[0].outputs[0].text == "S.G\n"
