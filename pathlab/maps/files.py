"""Text maps and Moving AI maps, and the limits that every map file shares."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

import numpy as np

from pathlab.worlds.grid import Grid
from pathlab.worlds.rules import check_size
from pathlab.worlds.text import about_numbers

MAX_BYTES = 64 * 2**20
PICTURES = rb"\x89PNG|\xff\xd8\xff|GIF8|BM|RIFF....WEBP"  # how their files begin
_WALKABLE, _BLOCKED = ".GS", "@OTW"


def load_map(path: str | Path, *, diagonal: bool | None = None, corners: str = "avoid") -> Grid:
    r"""Read a text map or a Moving AI map, whatever the file is called.

    Moving AI maps allow diagonals unless told otherwise, since their published lengths do.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = Path(folder, "cave.txt").write_text("S.#\n..G")
    ...     load_map(Path(folder, "cave.txt")).goal
    (2, 1)
    """
    with naming(path):
        file = as_path(path)
        data, name = read_bytes(file), str(file)
        if re.match(PICTURES, data):
            raise ValueError(
                "this is a picture, not text; to make rock of its dark pixels, import numpy and "
                "PIL.Image, then write "
                f"Grid.from_walls(numpy.array(PIL.Image.open({name!r}).convert('L')) < 128)"
            )
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise ValueError("this is not UTF-8 text; save the map as UTF-8 text or CSV") from None
        if advice := about_numbers(data.decode(), name):
            raise ValueError(advice)
        if re.match(r"\s*[<{]", text):
            raise ValueError("this looks like XML or JSON; open a Tiled map with load_tiled")
        if re.match(r"\s*version\s", text):
            raise ValueError("this is a Moving AI scenario; open the .map file that it names")
        if re.match(r"(?i)\s*(type|height|width)\s", text):
            diagonal = True if diagonal is None else diagonal
            return Grid.from_walls(_moving_ai_walls(text), diagonal=diagonal, corners=corners)
        diagonal = False if diagonal is None else diagonal
        return Grid.from_text(text, diagonal=diagonal, corners=corners)


def _moving_ai_walls(text: str) -> np.ndarray:
    header = re.match(r"(?i)\s*(?:\w+[ \t]+\S+\s+){2,8}map\b", text)
    sizes = dict(re.findall(r"(height|width)\s+(\d+)\s", header[0].lower())) if header else {}
    if not header or len(sizes) < 2:
        raise ValueError(
            "the header is damaged; a Moving AI map starts with the lines "
            "'type octile', 'height N', 'width N' and 'map'"
        )
    width, height = int(sizes["width"]), int(sizes["height"])
    check_size(width, height)
    rows = text[header.end() :].split(maxsplit=height)
    if len(rows) != height:
        found = len(rows) if len(rows) < height else "more"
        raise ValueError(f"the header says height {height}, but {found} rows follow it")
    for y, row in enumerate(rows, 1):
        if len(row) != width:
            raise ValueError(f"the header says width {width}, but row {y} has {len(row)} cells")
        if stray := re.search(f"[^{_WALKABLE}{_BLOCKED}]", row):
            raise ValueError(
                f"row {y}, column {stray.end()}: unknown symbol {stray[0]!r}; "
                f"a Moving AI map uses {' '.join(_WALKABLE + _BLOCKED)}"
            )
    symbols = np.frombuffer("".join(rows).encode(), np.uint8).reshape(height, width)
    return np.isin(symbols, list(_BLOCKED.encode()))


def as_path(path: str | Path) -> Path:
    if not isinstance(path, str | PathLike):
        raise ValueError("give the name of the map's file, such as 'castle.tmx' or 'cave.txt'")
    return Path(path).expanduser()


def read_bytes(file: Path) -> bytes:
    if not file.exists():
        raise FileNotFoundError(f"there is no file {file.absolute()}")
    if not file.is_file():
        raise ValueError("this is not a file; give the name of the map itself")
    if (size := file.stat().st_size) > MAX_BYTES:
        raise ValueError(f"the file is {size:,} bytes, over the limit of {MAX_BYTES >> 20} MB")
    if not size:
        raise ValueError("the file is empty")
    return file.read_bytes()


@contextmanager
def naming(where: object) -> Iterator[None]:
    """Put the name of a file, or of a part of one, in front of any complaint about it."""
    try:
        yield
    except FileNotFoundError as error:
        raise FileNotFoundError(f"{where}: {error}") from None
    except (ValueError, OSError) as error:
        raise ValueError(f"{where}: {error}") from None
