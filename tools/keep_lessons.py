"""Keep the code of today's lessons, so that the tests hold every later version to it.

python tools/keep_lessons.py RELEASE
"""

import argparse
import re
import shutil
from pathlib import Path

import nbformat

ROOT = Path(__file__).resolve().parents[1]
RELEASED = ROOT / "tests" / "lessons" / "released"
SOLUTION = re.compile(r"<summary>Solution</summary>.*?```python\n(.*?)\n```", re.DOTALL)


def code_of(notebook):
    """Each code cell and solution, under a line of `# %%` and its tags."""
    parts = []
    for cell in notebook.cells:
        if cell.cell_type == "code":
            parts.append((cell.metadata.get("tags", []), cell.source))
        else:
            parts += [(["solution"], code) for code in SOLUTION.findall(cell.source)]
    return "".join(f"{' '.join(['# %%', *tags])}\n{code}\n" for tags, code in parts)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("release", help="the name of the new folder")
    folder = RELEASED / parser.parse_args().release
    if folder.exists():
        parser.error(f"{folder} exists, and a release never changes; choose another name")
    shutil.copytree(ROOT / "pathlab" / "maps" / "lessons", folder / "maps")
    for path in (ROOT / "notebooks").glob("*.ipynb"):
        code = code_of(nbformat.read(path, as_version=4))
        # Not .py, which a formatter would rewrite and pytest would import.
        (folder / f"{path.stem}.txt").write_text(code, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
