"""The API, an argument and standard input take the same text."""

import io
import sys

import pytest

import lifeglow
from game.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "GLIDER",
        "xq4_153",
        "`xq4_153`",
        "bo$2bo$3o!",
        "x = 3, y = 3, rule = Pedestrian Life:T9,9 bo$2bo$3o!",
        "> #N Zoë\n> x = 3, y = 3\n> bo$2bo$3o!",
        "#MCell 4.20\n#RULE 23/36\n#L .A$2.A$3A",
        "!\n.O\n2.O\n3O",
        "[[0,1,0],[0,0,1],[1,1,1]]",
    ],
)
def test_the_same_text_is_the_same_pattern(text, capsys, monkeypatch):
    pattern = lifeglow.parse_pattern(text)
    assert pattern.population == 5
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"{text}\n".encode())))
    for source in (text, "-"):
        assert main(["run", source, "--out", "-"]) == 0
        assert capsys.readouterr() == (pattern.to_rle(), "")


@pytest.mark.parametrize(("text", "cause"), [("xs5_33", "promises 5"), ("x = 1, y = 1\nk!", 'Line 2: "k"')])
def test_and_is_refused_for_the_same_cause(text, cause, capsys):
    with pytest.raises(lifeglow.LifeglowError, match=cause):
        lifeglow.parse_pattern(text)
    assert main(["run", text]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("name", ["ooo", "0110", "x.o"])
def test_a_mistyped_file_name_is_not_read_as_squares(name, capsys):
    assert main(["run", name]) == 2
    assert "no file or library pattern" in capsys.readouterr().err


def test_literal_b0_is_warned_of_both_ways(tmp_path):
    pattern = lifeglow.parse_pattern("x = 1, y = 1, rule = B0/S8Literal:T8,8\no!")
    assert "Golly" in pattern.warnings[0]
    assert pattern.write(tmp_path / "a.rle") == pattern.warnings
