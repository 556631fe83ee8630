"""The lessons as committed must read well with no kernel. `make outputs` mends most failures."""

import copy
import json
import re
import sys
from urllib.parse import unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup
from nbconvert.filters import markdown2html
from refresh import LESSONS, tidy

from pathlab.course import FIRST_LESSON


def code_cells(lesson):
    return [cell for cell in lesson.cells if cell.cell_type == "code"]


def outputs(lesson):
    return [output for cell in code_cells(lesson) for output in cell.outputs]


def prose(lesson):
    sources = [cell.source for cell in lesson.cells if cell.cell_type == "markdown"]
    return BeautifulSoup("".join(map(markdown2html, sources)), "html.parser")


def test_lessons_are_numbered_from_the_first_with_no_gap():
    names = sorted(path.name for path in LESSONS.glob("*.ipynb"))
    assert names[:1] == [FIRST_LESSON]
    assert [name[:3] for name in names] == [f"{n:02}_" for n in range(len(names))]


def test_it_is_valid_and_small(path, lesson):
    nbformat.validate(lesson)
    assert path.stat().st_size <= 600_000


def test_it_is_as_make_outputs_leaves_it(lesson):
    tidied = copy.deepcopy(lesson)
    tidy(tidied)
    same = lesson == tidied
    assert same, "run `make outputs`"


def test_it_holds_no_widget_view_or_state(lesson):
    assert "widgets" not in lesson.metadata
    assert not [kind for out in outputs(lesson) for kind in out.get("data", ()) if "widget" in kind]


def test_every_cell_ran_in_order(lesson):
    counts = [cell.execution_count for cell in code_cells(lesson)]
    assert counts == list(range(1, len(counts) + 1))


def test_no_cell_hides_from_nbval(lesson):
    for cell in code_cells(lesson):
        marks = " ".join([cell.source, *cell.metadata.get("tags", [])])
        assert not re.search(r"nbval|PYTEST_VALIDATE|raises-exception|skip-execution", marks, re.I)


def test_it_shows_no_error_or_warning(lesson):
    assert not [o for o in outputs(lesson) if o.output_type == "error" or o.get("name") == "stderr"]


def test_it_names_nothing_of_the_machine_that_ran_it(lesson):
    text = re.sub(r"[A-Za-z0-9+/]{200,}", "", json.dumps(lesson))  # pictures can spell anything
    places = [re.escape(f"{place}/") for place in (LESSONS.parent, sys.prefix)]
    signs = [r"(?<![\w.])/(home|root|tmp|Users|var)/", r"\b[A-Z]:\\\\", "site-packages", " at 0x"]
    assert not [found[0] for found in re.finditer("|".join(places + signs), text)]


def test_every_picture_has_a_text_alternative(lesson):
    images = prose(lesson).select("img")
    for cell in code_cells(lesson):
        for output in cell.outputs:
            data = output.get("data", {})
            images += BeautifulSoup(data.get("text/html", ""), "html.parser").select("img")
            if "image/png" in data:
                assert output.metadata.get("image/png", {}).get("alt", "").strip(), cell.source
    assert all(image.get("alt", "").strip() for image in images)


def test_relative_links_resolve(path, lesson):
    tags = prose(lesson).select("a[href], img[src]")
    links = [urlsplit(tag.get("href") or tag["src"]) for tag in tags]
    files = [unquote(link.path) for link in links if not link.scheme]
    assert not [file for file in files if not (path.parent / file).exists()]
