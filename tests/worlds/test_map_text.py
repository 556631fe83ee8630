import tracemalloc

import pytest

from pathlab import Grid

CLEAN = "S.#\n~=:\n..G"


@pytest.mark.parametrize(
    "text",
    [
        "\n    S.#\n    ~=:\n    ..G\n    ",
        "S.#\n    ~=:\n    ..G",
        "  S.#\n  ~=:\n  ..G",
        "\tS.#  \r\n\r\n\t~=:\t\r\n\t..G\r\n",
        "\ufeffs.#\r~=:\r..g",
        "S . #\n~ = :\n. . G ",
        "S\u00a0.\u00a0#\n~ = :\n. . G",
        "S\t.\t#\n~\t=\t:\n.\t.\tG",
        "\n\tS\t.\t#\n\t\n\t~\t=\t:\n\t.\t.\tG\n\t",
        "S,.,#\n~,=,:\n.,.,G\n",
        "S;.;#\n~;=;:\n.;.;G",
        "  S, ., #\n  ~, =, :\n  ., ., G",
    ],
)
def test_text_as_people_type_it(text):
    assert Grid.from_text(text).to_text() == CLEAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S..\n.G", "line 2, column 3: this row is 2 wide but the first is 3"),
        ("\n  S.\n  ..G", "line 3, column 5: this row is 3 wide"),
        ("S,.\n.,.,G", "line 2, column 5: this row is 3 wide"),
        ("S.\n\n.s", "line 3, column 2: a second S"),
        ("G . G", "line 1, column 5: a second G"),
        ("  S.\n  .x", "line 2, column 4: unknown symbol 'x'"),
        ("S.é", "line 1, column 3: unknown symbol 'é'"),
        ("#####\n#S G#\n#####", r"line 2, column 3: a space .* write \. "),
        ("###\n# #\n###", r"line 2, column 2: a space .* write \. "),
        ("  #\n#  ", r"line 1, column 1: a space .* write \. "),
        ("S   G", r"write \. "),
        ("S,.,.\n.,,G", r"line 2, column 2: .* write \. "),
        ("S,.,.\n..G", "line 2, column 2: put one separator"),
        ("S,.,G\n,,", r"line 2, column 1: .* write \. "),  # empty cells may be meant as floor
        ("S\t#\tG\n\t\t\n#\t#\t#\n", "line 2, column 1: put one separator"),
        ("\t\r\nS\tG", "line 1, column 1: put one separator"),
        ("S\tG\n\t\n", "line 2, column 1: put one separator"),
        (".1.", "line 1, column 2: unknown symbol '1'"),
        ("0 1\n0 0", "line 1, column 1: .*from_walls or Grid.from_costs"),
        (" \n", "empty"),
        ("." * 4097, "4097 × 1 cells"),
        (".\n" * 4097, "line 4097: .* limit of 4096"),
        (["S.", ".G"], "one string"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_an_error_says_where_and_what_to_do(text, message):
    with pytest.raises(ValueError, match=message):
        Grid.from_text(text)


@pytest.mark.parametrize("piece", ["..\n", "..\r", ". "])
def test_a_huge_text_is_refused_before_it_is_cut_up(piece):
    text = piece * 2_000_000
    tracemalloc.start()
    with pytest.raises(ValueError, match="limit of 4096"):
        Grid.from_text(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 5 * len(text)


@pytest.mark.parametrize("text", [CLEAN, "S", "#", "S~G", "S\n~\nG", "..\n.."])
def test_text_reads_back(text):
    assert Grid.from_text(text).to_text() == text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"cells": {(1, 0): 1.0000001}}, r"cell \(1, 0\) costs 1.0000001"),
        ({"start": (0, 1)}, "start only on grass"),
        ({"goal": (2, 0)}, "goal only on grass"),
        ({"goal": (0, 0)}, "both the start and the goal"),
    ],
)
def test_what_text_cannot_say(change, message):
    with pytest.raises(ValueError, match=message):
        Grid.from_text(CLEAN).replace(**change).to_text()
