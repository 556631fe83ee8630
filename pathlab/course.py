"""A learner's copy of the lessons: where it is, and how it is made and kept up to date."""

import hashlib
import itertools
import json
import os
from pathlib import Path

from pathlab.saving import write_whole
from pathlab.words import count

FIRST_LESSON = "00_start_here.ipynb"
_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the lessons inside the package; a checkout keeps them beside it.
LESSONS = _PACKAGE / "lessons" if (_PACKAGE / "lessons").is_dir() else _PACKAGE.parent / "notebooks"
# A `file_mark` for every released version of each lesson. The first release kept no record in
# the copies that it made, so the `text_mark`s of its lessons are here too.
SHIPPED = _PACKAGE / "shipped.txt"
GIVEN = ".pathlab-given"  # in a copy: a `text_mark` for each version that it has been given


def file_mark(name: str, content: bytes) -> str:
    """One line that stands for a file, byte for byte."""
    return f"file {name} {hashlib.sha256(content).hexdigest()[:16]}"


def text_mark(name: str, content: bytes) -> str:
    """One line that stands for what a lesson says, whatever outputs are saved in it."""
    try:
        text = repr(["".join(cell["source"]) for cell in json.loads(content)["cells"]]).encode()
    except (ValueError, LookupError, TypeError):  # no notebook, but a map or a picture
        text = content
    return f"text {name} {hashlib.sha256(text).hexdigest()[:16]}"


def read_marks(path: Path) -> set[str]:
    return set(path.read_text("utf-8", "replace").splitlines()) if path.is_file() else set()


def course_files(folder: Path) -> dict[str, bytes]:
    names = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    names = [name for name in names if not name.match("*.painting.json")]  # someone's answer
    shown = [name for name in names if not any(part.startswith((".", "__")) for part in name.parts)]
    return {name.as_posix(): (folder / name).read_bytes() for name in shown}


def is_copy(folder: Path) -> bool:
    """One stray lesson, in Downloads say, does not make a folder a copy of the course."""
    held = [os.path.isfile(folder / lesson.name) for lesson in LESSONS.glob("*.ipynb")]
    return os.path.isfile(folder / GIVEN) or sum(held) > len(held) / 2


def copy_lessons(folder: Path) -> None:
    """Bring `folder` up to date, with no loss of anyone's work, and say what was done."""
    shipped, given = read_marks(SHIPPED), read_marks(folder / GIVEN)
    files, copied, news = course_files(LESSONS), 0, []
    for name, content in files.items():
        target, text = folder / name, text_mark(name, content)
        if not os.path.lexists(target):
            write_whole(target, content)
            copied += 1
            if file_mark(name, content) not in shipped:
                news.append(f"{name} was edited in {LESSONS}, and your copy has those edits.")
        elif (old := _read(target)) == content:
            continue
        elif file_mark(name, old) in shipped and not target.is_symlink():
            write_whole(target, content)
            news.append(f"Updated {name}, which you had not changed.")
        elif text not in given | shipped and text != text_mark(name, old):
            beside = _place_beside(target, content)
            write_whole(beside, content)
            news.append(f"Kept your {name}. The lesson has changed: the new one is {beside.name}.")
    marks = given | {text_mark(name, content) for name, content in files.items()}
    if marks != given:
        write_whole(folder / GIVEN, "\n".join(sorted(marks)).encode())
    print(f"The lessons are in {folder} ({count(copied, 'file')} copied).")
    for line in news:
        print(line)


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _place_beside(target: Path, content: bytes) -> Path:
    """A free name, or the one that a run which was cut short has already filled."""
    names = (f"{target.stem}_new{n if n > 1 else ''}" for n in itertools.count(1))
    places = map(target.with_stem, names)
    return next(place for place in places if not os.path.lexists(place) or _read(place) == content)
