"""The maps that the lessons use, by name. Each is a text file in `lessons/`."""

from pathlib import Path

from pathlab.maps.files import load_map
from pathlab.worlds.grid import Grid

_FOLDER = Path(__file__).parent / "lessons"


def lesson_map(name: str, *, diagonal: bool = False) -> Grid:
    """One of the lessons' own maps.

    >>> lesson_map("small world")
    <Grid 5 × 5, start (2, 1), goal (3, 4)>
    """
    files = {file.stem.replace("_", " "): file for file in sorted(_FOLDER.glob("*.txt"))}
    if not isinstance(name, str) or name not in files:
        raise ValueError(f"unknown map {name!r}; use one of {', '.join(map(repr, files))}")
    return load_map(files[name], diagonal=diagonal)
