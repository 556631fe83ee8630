import textwrap

import numpy as np
import PIL.Image
import pytest

from pathlab import Grid, load_map, load_tiled

MOVING_AI = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n"


def saved(folder, text, encoding="utf-8"):
    path = folder / "CAVERNE É.MAP"
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize(
    "text",
    [
        MOVING_AI,
        MOVING_AI.strip(),
        "\ufeff" + MOVING_AI.replace("\n", "\r\n") + "\r\n\r\n",
        MOVING_AI.replace("\n", " \r"),
        "\nType octile\nWidth 4\nHeight  2\nMap\n.GS@\nOTW.",
    ],
)
def test_moving_ai(tmp_path, text):
    assert load_map(saved(tmp_path, text)) == Grid.from_text("...#\n###.", diagonal=True)


@pytest.mark.parametrize(
    "text", ["S~#\n=:G", "\ufeff\r\n  s ~ #  \r\n  = : g\r\n", "S,~,#\r=,:,G", "S\t~\t#\n=\t:\tG\n"]
)
def test_text(tmp_path, text):
    assert load_map(str(saved(tmp_path, text))) == Grid.from_text("S~#\n=:G")


def test_movement_rules_can_be_chosen(tmp_path):
    assert not load_map(saved(tmp_path, MOVING_AI), diagonal=False).diagonal
    grid = load_map(saved(tmp_path, "S.G"), diagonal=True, corners="clip")
    assert (grid.diagonal, grid.corners) == (True, "clip")
    with pytest.raises(ValueError, match="diagonal must be True or False"):
        load_map(saved(tmp_path, "S.G"), diagonal="no")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MOVING_AI.replace("height 2", "height 3"), "height 3, but 2 rows"),
        (MOVING_AI.replace("height 2", "height 1"), "height 1, but more rows"),
        (MOVING_AI[:-3], "width 4, but row 2 has 2"),
        (MOVING_AI[:15], "header is damaged"),
        (MOVING_AI.replace("2", "two"), "header is damaged"),
        (MOVING_AI.replace("T", "é"), "row 2, column 2: unknown symbol 'é'"),
        (MOVING_AI.replace("4", "4097"), "4096"),
        ("version 1\n0\tcave.map\t4\t2\t0\t0\t1\t0\t1", "scenario"),
        ('<?xml version="1.0"?><map/>', "load_tiled"),
        ("S.\n.x", "line 2, column 2"),
        ("", "empty"),
        pytest.param(".\n" * 4097, "4096", id="tall"),
        pytest.param("." * 99_999, "4096", id="wide"),
    ],
)
def test_errors_name_the_file_and_the_cause(tmp_path, text, cause):
    with pytest.raises(ValueError, match=f"CAVERNE É.MAP: .*{cause}"):
        load_map(saved(tmp_path, text))


def follow_advice(read, source):
    with pytest.raises(ValueError, match="then write") as caught:
        read(source)
    line = str(caught.value).partition("then write ")[2]
    return eval(line, {"Grid": Grid, "numpy": np, "PIL": PIL, "text": source}).to_text()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0,1,0\n0,0,1\n", ".#.\n..#"),
        ("0;1;0\r\n0;0;1", ".#.\n..#"),
        ("0\t1\t0", ".#."),
        ("010\n001\n", ".#.\n..#"),
        ("0.000e+00 1.000e+00", ".#"),
        ("1, 3\n0.5, inf", ".~\n=#"),
    ],
)
def test_the_advice_for_a_table_of_numbers_works(tmp_path, text, expected):
    assert follow_advice(Grid.from_text, f"\n{textwrap.indent(text, '  ')}\n  ") == expected
    assert follow_advice(Grid.from_walls, text) == expected
    for encoding in "utf-8", "utf-8-sig":
        assert follow_advice(load_map, saved(tmp_path, text, encoding)) == expected


def test_the_advice_for_a_picture_works(tmp_path):
    PIL.Image.fromarray(np.array([[255, 0, 200]], np.uint8)).save(tmp_path / "maze.png")
    assert follow_advice(load_map, tmp_path / "maze.png") == ".#."


def test_files_that_cannot_be_read(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        load_map(tmp_path / "absent")
    with pytest.raises(ValueError, match="not a file"):
        load_map(tmp_path)
    with pytest.raises(ValueError, match="UTF-8"):
        load_map(saved(tmp_path, "S.G", "utf-16"))
    with open(tmp_path / "huge.map", "wb") as file:
        file.truncate(64 * 2**20 + 1)
    with pytest.raises(ValueError, match="64 MB"):
        load_map(tmp_path / "huge.map")


def test_a_picture_or_digits_as_text_get_the_line_that_reads_them(tmp_path):
    (tmp_path / "map.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    with pytest.raises(ValueError, match="this is a picture"):
        load_tiled(tmp_path / "map.png")
    with pytest.raises(ValueError, match=r"numpy.array\(rows, dtype=float\)"):
        Grid.from_walls([["0", "1"]])
