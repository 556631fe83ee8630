"""Maps as text: one line for each row, one symbol for each cell."""

import re

import numpy as np
from numpy.typing import NDArray

from pathlab.worlds.rules import MAX_SIDE, Cell, check_size
from pathlab.worlds.terrain import GRASS, TERRAINS

_COSTS = {t.symbol: t.cost for t in TERRAINS} | dict.fromkeys("SGsg", GRASS.cost)
_LEGEND = " ".join([t.symbol for t in TERRAINS] + ["S", "G"])
_STRANGER = re.compile(rf"[^{re.escape(''.join(_COSTS))}\s,;]")
_NUMBERS = re.compile(r"[\ufeff\s]*+(?:(?:-?\d++(?:\.\d++)?(?:e[-+]\d++)?|inf)[\s,;]*+)++")
_ONE_SEPARATOR = "put one separator between every two cells, or none, and write . for open ground"
_SEPARATOR = re.compile(r" *[,;\t] *|\s")
_SEPARATED = re.compile(rf"[^\s,;](?:(?:{_SEPARATOR.pattern})[^\s,;])*+")


def read_text(text: str) -> tuple[NDArray[np.float64], Cell | None, Cell | None]:
    """The costs, start and goal that `text` draws."""
    if not isinstance(text, str):
        raise ValueError(
            f"a map's text must be one string, not a {type(text).__name__}; "
            "put its rows on separate lines between triple quotes"
        )
    lines = _lines(text)
    if not lines:
        raise ValueError(f"the map is empty; draw it with the symbols {_LEGEND}")
    if advice := about_numbers(text):
        number, line = next(iter(lines.items()))
        raise _error(number, len(line) - len(line.lstrip()), advice)
    rows = _rows(lines)
    symbols = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1)
    table = np.array([_COSTS.get(chr(code), np.nan) for code in range(128)])
    return table[symbols], _find("S", lines, rows), _find("G", lines, rows)


def write_text(costs: NDArray[np.float64], start: Cell | None, goal: Cell | None) -> str:
    """The text that `read_text` reads back as these costs, start and goal."""
    symbols = np.zeros(costs.shape, np.uint8)
    for terrain in TERRAINS:
        symbols[costs == terrain.cost] = ord(terrain.symbol)
    if not symbols.all():
        y, x = divmod(int(symbols.argmin()), costs.shape[1])
        known = ", ".join(f"{t.cost:g}" for t in TERRAINS)
        raise ValueError(
            f"cell {(x, y)} costs {costs[y, x]}, but text has symbols only for {known}"
        )
    if start is not None and start == goal:
        raise ValueError(f"text cannot show both the start and the goal at {start}; move one")
    for name, symbol, cell in (("start", "S", start), ("goal", "G", goal)):
        if cell is not None:
            if costs[cell[::-1]] != GRASS.cost:
                raise ValueError(f"text can show the {name} only on grass; move it from {cell}")
            symbols[cell[::-1]] = ord(symbol)
    return "\n".join(row.tobytes().decode() for row in symbols)


def about_numbers(text: str, file: str | None = None) -> str:
    """If `text` is a table of numbers, a line of code that reads it, or its file."""
    if not _NUMBERS.fullmatch(text):
        return ""
    reader, rows, how = "loadtxt", "text.strip().splitlines()", ""
    if separator := re.search("[,;]", text):
        how = f", delimiter={separator[0]!r}"
    elif not re.search(r"\S[ \t]+\S", text):  # one digit to a cell
        reader, rows, how = "genfromtxt", "text.split()", ", delimiter=1"
    how += ", encoding='utf-8-sig'" if text.startswith("\ufeff") else ""
    source = repr(file) if file else rows
    maker = "from_costs" if re.search("[2-9]|inf", text) else "from_walls"
    return (
        "numbers must be made an array for Grid.from_walls or Grid.from_costs; "
        f"import numpy, then write Grid.{maker}(numpy.{reader}({source}{how}, ndmin=2))"
    )


def _lines(text: str) -> dict[int, str]:
    """The lines that are not blank, by number. A huge text is refused before it is all cut up."""
    text = text.lstrip("\ufeff")
    for line_end in ("\r\n", *"\r\v\f\x85\u2028\u2029"):
        text = text.replace(line_end, "\n")
    lines, number, counted = {}, 1, 0
    for row in re.finditer(r"\S.*", text):
        begins = text.rfind("\n", 0, row.start()) + 1  # with its indentation
        number, counted = number + text.count("\n", counted, begins), begins
        lines[number] = text[begins : row.end()].rstrip()
        if len(lines) > MAX_SIDE or len(row[0].rstrip()) > 8 * MAX_SIDE:  # room for separators
            raise ValueError(
                f"line {number}: the map passes the limit of {MAX_SIDE} × {MAX_SIDE}; resize it"
            )
    # Between tabs, a row of empty cells looks like a blank line.
    if any("\t" in line.lstrip() for line in lines.values()):
        tabs = max(line.count("\t") for line in lines.values())
        if empty := re.search(rf"(?m)^(?: *+\t){{{tabs}}}[ \t]*+$", text):
            raise _error(1 + text.count("\n", 0, empty.start()), 0, _ONE_SEPARATOR)
    return lines


def _rows(lines: dict[int, str]) -> list[str]:
    """The symbols of each line, without indentation or separators."""
    for number, line in lines.items():
        if stranger := _STRANGER.search(line):
            problem = f"unknown symbol {stranger[0]!r}; use one of {_LEGEND}"
            raise _error(number, stranger.start(), problem)

    indents = {number: line[: -len(line.lstrip())] for number, line in lines.items()}
    margin = min((indent for number, indent in indents.items() if number > 1), default="")
    # A first row that follows the opening quotes directly has no indentation to share.
    if 1 in indents and (indents[1] or len(margin.expandtabs()) < 4):
        margin = min(indents.values())
    bodies = {number: line.removeprefix(margin) for number, line in lines.items()}
    separated = all(_SEPARATED.fullmatch(body) for body in bodies.values())

    rows: list[str] = []
    for number, body in bodies.items():
        if not separated and _SEPARATOR.search(body):
            raise _stray_separator(lines, bodies, number)
        row = "".join(body.replace(",", " ").replace(";", " ").split())
        check_size(len(row), len(lines))
        if rows and len(row) != len(rows[0]):
            raise _error(
                number,
                _column(lines[number], len(rows[0])),
                f"this row is {len(row)} wide but the first is {len(rows[0])}; "
                "make every row the same length",
            )
        rows.append(row)
    return rows


def _stray_separator(lines: dict[int, str], bodies: dict[int, str], first: int) -> ValueError:
    """Blame a space as floor, or else the first line that breaks the pattern of separators."""
    gap = _SEPARATOR.search(bodies[first])
    assert gap is not None
    number, offset = first, gap.start()
    problem = "a space is not a cell; write . for open ground, and indent every row alike"
    if gap[0] != " ":
        number = next(n for n, body in bodies.items() if not _SEPARATED.fullmatch(body))
        good = _SEPARATED.match(bodies[number])
        offset = good.end() if good else 0
        problem = _ONE_SEPARATOR
    return _error(number, len(lines[number]) - len(bodies[number]) + offset, problem)


def _find(symbol: str, lines: dict[int, str], rows: list[str]) -> Cell | None:
    found = None
    for y, (number, row) in enumerate(zip(lines, rows, strict=True)):
        for match in re.finditer(symbol, row.upper()):
            if found:
                column = _column(lines[number], match.start())
                raise _error(number, column, f"a second {symbol}; keep only one")
            found = match.start(), y
    return found


def _column(line: str, x: int) -> int:
    """Where in its line cell `x` is, or the end of the line if it has no such cell."""
    columns = [column for column, symbol in enumerate(line) if symbol in _COSTS]
    return columns[x] if x < len(columns) else len(line)


def _error(number: int, column: int, problem: str) -> ValueError:
    return ValueError(f"line {number}, column {column + 1}: {problem}")
