from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from build_html import build
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from releases import record

ROOT = Path(__file__).resolve().parents[2]


def parse(page):
    return BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")


def test_the_real_course_has_no_dead_link_and_needs_no_network(tmp_path):
    build(ROOT, tmp_path)
    pages = {page: parse(page) for page in tmp_path.rglob("*.html")}
    faults = []
    for page, soup in pages.items():
        for tag in soup.select("[href], [src]"):
            link = urlsplit(tag.get("href") or tag["src"])
            target = (page.parent / unquote(link.path)).resolve() if link.path else page
            if link.scheme or link.netloc:
                works = tag.name == "a" or link.scheme == "data"
            elif link.fragment and target in pages:
                works = pages[target].find(id=unquote(link.fragment))
            else:
                works = target.is_file()
            if not works:
                faults.append(f"{page.name}: {link.geturl()}")
    assert not faults
    listed = {link["href"] for link in pages[tmp_path / "index.html"].select("main a")}
    assert listed >= {f"notebooks/{path.stem}.html" for path in ROOT.glob("notebooks/*.ipynb")}
    assert pages[tmp_path / "index.html"].select_one("main img")["alt"]


def page_of(folder, *cells):
    (folder / "notebooks").mkdir()
    nbformat.write(new_notebook(cells=list(cells)), folder / "notebooks" / "a.ipynb")
    (folder / "pathlab").mkdir()
    record(folder)
    build(folder, folder / "site")
    return parse(folder / "site" / "notebooks" / "a.html")


def test_a_page_keeps_pictures_text_and_folded_hints(tmp_path):
    alt = 'Pip says "<hello>"'
    picture = new_output(
        "execute_result",
        {"image/png": "AAAA", "text/plain": "6 moves"},
        metadata={"image/png": {"alt": alt, "width": 40}},
    )
    printed = new_output("stream", text="<b>text</b>")
    result = new_output("execute_result", {"text/plain": "<i>result</i>"})
    hint = "<details><summary>Hint</summary>\n\n```python\nx = 1\n```\n\n</details>"
    page = page_of(
        tmp_path,
        new_markdown_cell("# Mud & sand\n\n## What's next?\n\n[on](a.ipynb#What's-next?)"),
        new_code_cell("1 < 2", outputs=[picture, printed, result]),
        new_markdown_cell(hint),
    )
    assert page.title.text == "Mud & sand"
    assert page.select_one("main a")["href"] == "a.html#whats-next"
    assert page.h2["id"] == "whats-next"
    assert page.img.attrs == {"src": "data:image/png;base64,AAAA", "alt": alt, "width": "40"}
    assert [pre.text for pre in page.select(".output pre")] == ["<b>text</b>", "<i>result</i>"]
    assert page.select_one("details:not([open]) pre").text.strip() == "x = 1"


def test_a_link_to_nothing_stops_the_build(tmp_path):
    with pytest.raises(SystemExit, match=r"a\.ipynb links to b\.ipynb"):
        page_of(tmp_path, new_markdown_cell("[next](b.ipynb)"))
