"""Plaintext and Life 1.06 hold a whole two-state world, and Golly still reads them."""

import subprocess
from dataclasses import replace

import pytest

from game.base.errors import LifeglowError
from game.base.grid import parse_grid
from game.world.cells.cell_set import CellSet
from game.world.patterns.files import parse_pattern, read_pattern, serialise_for_storage, write_pattern
from game.world.patterns.formats.rle import write_rle
from game.world.patterns.pattern import Pattern
from game.world.patterns.previews import read_header
from game.world.patterns.snapshot import Snapshot
from game.world.rules.folders import rule_from_data
from game.world.rules.life import HIGHLIFE, LIFE
from game.world.rules.parse import parse_rule
from tests import golly
from tests.programs import require

GLIDER = CellSet.from_points([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
TABLE = b"@RULE Mine\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n0,1,0,0,0,1\n"
WORLDS = [
    Snapshot(GLIDER),
    Snapshot(GLIDER.moved(-7, 40), HIGHLIFE, generation=10**30),
    Snapshot(GLIDER, HIGHLIFE, parse_grid("9x8:walls"), 3),
    Snapshot(GLIDER.moved(-4, -4), LIFE, parse_grid("8x8:klein")),
    Snapshot(GLIDER.moved(0, -3), parse_rule("W90"), parse_grid("8x8")),
    Snapshot(GLIDER, parse_rule("LifeHistory")),
    Snapshot(GLIDER, rule_from_data("Mine", TABLE)),
    Snapshot(CellSet.from_points([]), HIGHLIFE, parse_grid("8x8")),
]
LIKE_FIELDS = ("Name: X", "rule: B36/S23", "Rule = B2/S", "Generation: 7", "Position: 1,2", "#R 23/36", "N")


def read(text):
    return parse_pattern(text.encode(), "it")


@pytest.mark.parametrize("extension", [".cells", ".lif"])
@pytest.mark.parametrize("world", WORLDS)
def test_the_whole_world_comes_back(tmp_path, extension, world):
    path = tmp_path / f"a{extension}"
    assert write_pattern(path, Pattern.of(world, "Zoë", ("A note",))) == ()
    back = read_pattern(path)
    assert (back.snapshot(), back.name, back.comments, back.warnings) == (world, "Zoë", ("A note",), ())


@pytest.mark.parametrize("extension", [".cells", ".lif", ".rle", ".mc"])
@pytest.mark.parametrize("world", WORLDS[:3])
@pytest.mark.parametrize("name", ["", "Rule: B2/S"])
def test_a_note_stays_a_note(tmp_path, extension, world, name):
    write_pattern(path := tmp_path / f"a{extension}", Pattern.of(world, name, LIKE_FIELDS))
    back = read_pattern(path)
    assert (back.snapshot(), back.name, back.comments, back.warnings) == (world, name, LIKE_FIELDS, ())
    assert read_header(str(path)).name == name


@pytest.mark.parametrize("extension", [".cells", ".lif"])
def test_a_wrapped_note_stays_a_note(tmp_path, extension):
    write_pattern(path := tmp_path / f"a{extension}", Pattern(GLIDER, comments=("a" * 3996 + " Name: X",)))
    assert read_pattern(path).name == ""


@pytest.mark.parametrize(("extension", "rule"), [(".cells", "B3/S23"), (".lif", "B36/S23:P9,8")])
def test_golly_reads_the_squares_and_from_a_lif_file_the_rule(tmp_path, extension, rule):
    write_pattern(path := tmp_path / f"a{extension}", Pattern.of(WORLDS[2], "Name", LIKE_FIELDS))
    theirs = golly.run_text(path.read_text(), 0)
    assert golly.shape_in(theirs) == GLIDER.points() and f"rule = {rule}\n" in theirs
    assert read_header(str(path)).rule == "B36/S23:P9,8"


@pytest.mark.parametrize("text", ["!Rule: HighLife\nOOO", "#C Rule: B36/S23\nx = 3, y = 1\n3o!"])
def test_a_comment_gives_the_rule_where_nothing_else_does(text):
    assert (read(text).rule, read(text).warnings) == (HIGHLIFE, ())
    with pytest.raises(LifeglowError, match="B39/S23"):
        read(text.replace("HighLife", "B39/S23").replace("B36", "B39"))


def test_words_after_a_label_are_a_comment():
    notes = ("Rule: be kind", "Generation: the last", "Position: top left")
    assert read("".join(f"!{note}\n" for note in notes) + "OOO").comments == notes


@pytest.mark.parametrize("header", ["x = -3, y = -1", "x=3,y=-1,rule=B3/S23", "> x = -3, y = +3"])
def test_a_negative_size_is_no_size(header):
    assert read(f"{header}\nbo$2bo$3o!").snapshot() == Snapshot(GLIDER)


@pytest.mark.parametrize("is_upright", [False, True])
@pytest.mark.parametrize(("first", "last"), [(-(2**30), 2**30 - 2), (2**31 - 9, 2**31 - 2)])
def test_golly_reads_the_farthest_rle_that_is_written(tmp_path, is_upright, first, last):
    def ends(*places):
        return Pattern(CellSet.from_points([(0, n) if is_upright else (n, 0) for n in places]))

    write_pattern(ours := tmp_path / "a.rle", ends(first, last))
    command = [require("bgolly"), "-a", "HashLife", "-m", "0", "-o", tmp_path / "b.mc", ours]
    subprocess.run(command, check=True, capture_output=True)
    assert read_pattern(tmp_path / "b.mc").cells == ends(first, last).cells
    with pytest.raises(LifeglowError, match=r"\.mc"):
        write_rle(ends(first, last + 1))


def test_farther_rle_is_still_read_and_autosaved():
    far = read(f"x = 0, y = 0\no{2**40}bo!")
    assert parse_pattern(serialise_for_storage(far), "it").cells.points() == {(0, 0), (2**40 + 1, 0)}


def test_rows_that_golly_would_break_in_two_are_refused(tmp_path):
    wide = Pattern(CellSet.from_points([(0, 0), (19_998, 0), (0, 1)]))
    write_pattern(path := tmp_path / "a.cells", wide)
    assert golly.shape_in(golly.run_text(path.read_text(), 0)) == wide.cells.points()
    with pytest.raises(LifeglowError, match=r"\.rle or \.mc"):
        write_pattern(path, replace(wide, cells=wide.cells | CellSet.from_points([(19_999, 0)])))


def test_a_very_large_file_keeps_its_name(tmp_path):
    squares = CellSet.from_points([(0, 0), (7_999, 7_999)])
    write_pattern(path := tmp_path / "a.cells", Pattern(squares, name="Глайдер"))
    assert path.stat().st_size > 60_000_000 and read_pattern(path).name == "Глайдер"
