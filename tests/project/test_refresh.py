import nbformat
import pytest
from nbclient.exceptions import CellExecutionError
from refresh import refresh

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
