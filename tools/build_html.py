"""Write the lessons and docs as web pages, from the saved outputs, to read with no network.

python tools/build_html.py FOLDER
"""

import argparse
import re
import sys
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter
from releases import publishable

TOOLS = Path(__file__).resolve().parent


def as_notebook(markdown):
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(markdown)])


def read_pages(root, lessons):
    manual = [
        path for at in ("README.md", "docs/*.md", "CHANGELOG.md") for path in sorted(root.glob(at))
    ]
    return {
        path: nbformat.reads(content.decode(), as_version=4)
        for path, content in lessons.items()
        if path.suffix == ".ipynb"
    } | {path: as_notebook(path.read_text(encoding="utf-8")) for path in manual}


def title(notebook):
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
    return heading[1] if heading else "pathlab"


def slug(heading):
    """GitHub's name for a heading. Jupyter's name for it comes to the same."""
    return re.sub(r"[^\w-]", "", unquote(heading).strip().lower().replace(" ", "-"))


def contents(pages, root):
    """The front page: the README as far as its first picture, then a link to every page."""
    readme = pages.get(root / "README.md")
    opening = readme and re.match(r"(?s).*?\n!\[[^\n]*", readme.cells[0].source)
    lines = [opening[0] if opening else "# pathlab"]
    for heading, suffix in [("Lessons", ".ipynb"), ("Manual", ".md")]:
        lines += ["", f"## {heading}", ""]
        lines += [
            f"- [{'Overview' if notebook is readme else title(notebook)}]"
            f"({path.relative_to(root).as_posix()})"
            for path, notebook in pages.items()
            if path.suffix == suffix
        ]
    return as_notebook("\n".join(lines))


def relink(soup, source, pages, lessons, root, site):
    """Point links at the pages' HTML, and copy into the site whatever else is linked to."""
    for anchor in soup.select("a.anchor-link"):
        anchor.decompose()
    for heading in soup.select("h1, h2, h3, h4, h5, h6"):
        heading["id"] = slug(heading.get_text())
    for tag in soup.select("main a[href], main img[src]"):
        attribute = "href" if tag.name == "a" else "src"
        link = urlsplit(tag[attribute])
        if link.scheme or link.netloc:
            continue
        target = (source.parent / unquote(link.path)).resolve() if link.path else source
        if target in pages:
            page = re.sub(r"\.\w+$", ".html", link.path)
            tag[attribute] = page + (f"#{quote(slug(link.fragment))}" if link.fragment else "")
        elif not (target.exists() and target.is_relative_to(root)):
            sys.exit(f"{source.name} links to {link.path}, which is not in the project.")
        elif target.is_dir():
            tag.unwrap()
        elif target.is_relative_to(root / "notebooks") and target not in lessons:
            sys.exit(f"{source.name} links to {link.path}, which `make record` has not recorded.")
        else:
            copy = site / target.relative_to(root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(lessons[target] if target in lessons else target.read_bytes())


def build(root, site):
    """The site has the same folders as the project, so relative links keep their shape."""
    for old in site.glob("notebooks/*.html"):  # an earlier build may have published answers
        old.unlink()
    lessons = {root / "notebooks" / name: content for name, content in publishable(root).items()}
    pages = read_pages(root, lessons)
    pages[root / "index.md"] = contents(pages, root)
    exporter = HTMLExporter(template_file=str(TOOLS / "page.html.j2"))
    for source, notebook in pages.items():
        page = source.relative_to(root).with_suffix(".html")
        resources = {"title": title(notebook), "top": "../" * len(page.parent.parts)}
        soup = BeautifulSoup(exporter.from_notebook_node(notebook, resources)[0], "html.parser")
        relink(soup, source, pages, lessons, root, site)
        (site / page).parent.mkdir(parents=True, exist_ok=True)
        (site / page).write_text(str(soup), encoding="utf-8")
    colors = HtmlFormatter().get_token_style_defs(".highlight")
    style = "\n".join([(TOOLS / "page.css").read_text(encoding="utf-8"), *colors])
    (site / "page.css").write_text(style, encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    build(TOOLS.parent, folder)
    print(f"Open {folder / 'index.html'} in a browser.")
