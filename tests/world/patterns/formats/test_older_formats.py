"""MCell, dbLife and Xlife."""

import re
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import LifeglowError
from game.base.grid import Edge, Grid
from game.world.patterns.files import read_pattern
from game.world.patterns.formats import mcell
from game.world.patterns.formats import text as text_helpers
from game.world.rules.life import HIGHLIFE
from tests import golly
from tests.programs import require
from tests.world.patterns.drawing import GLIDER, picture, read

MCELL = "#MCell 4.20\n#GAME Life\n"
shapes = st.sets(st.tuples(st.integers(0, 25), st.integers(0, 6)), min_size=1, max_size=40)


def counted_rows(points, alive):
    rows = ("".join(alive if (x, y) in points else "." for x in range(26)) for y in range(7))
    return [re.sub(r"(.)\1+", lambda run: f"{len(run[0])}{run[1]}", row) for row in rows]


def as_mcell(points):
    return MCELL + "#RULE 23/36\n" + "".join(f"#L {row}$\n" for row in counted_rows(points, "A"))


def as_dblife(points):
    return "! Mine\n" + "".join(f"{row}\n" for row in counted_rows(points, "O"))


def as_points(points):
    return "#Life 1.05\n#R 23/36\n" + "".join(f"{x} {y}\n" for x, y in sorted(points))


def as_golly_reads(text, folder):
    """By way of macrocell, in which Golly keeps the position."""
    source, result = folder / "in.txt", folder / "out.mc"
    source.write_text(text)
    command = [require("bgolly"), "-q", "-q", "-a", "HashLife", "-m", "0", "-o", str(result), str(source)]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    return read_pattern(result).snapshot()


@given(shapes, st.sampled_from([as_mcell, as_dblife, as_points]))
def test_any_shape_is_read(points, spelling):
    assert read(spelling(points)).cells.points() == points


@pytest.mark.parametrize("spelling", [as_mcell, as_dblife, as_points])
def test_golly_reads_the_same(spelling, tmp_path):
    text = spelling({(x, y) for x in range(1, 26) for y in (0, 1, 4, 5) if (x * x + y) % 7 < 3})
    assert read(text).snapshot() == as_golly_reads(text, tmp_path)


@pytest.mark.parametrize("board", ["10x10", "11x9"])
@pytest.mark.parametrize("wrap", ["", "#WRAP 0\n", "#WRAP 1\n"])
@pytest.mark.parametrize("body", ["3A$2A", "$.2A$.A$.A"])
def test_an_mcell_board_is_as_in_golly(board, wrap, body, tmp_path):
    text = f"{MCELL}#RULE 23/3\n#BOARD {board}\n{wrap}#L {body}\n"
    assert read(text).snapshot() == as_golly_reads(text, tmp_path)


def test_mcell():
    pattern = read(
        f"{MCELL}#RULE 23/36\n#SPEED 20\n#BOARD 9x8\n#D One\n#D\n#D Two\n#L .B$2\n#L .aC$\n#L 3A!\n"
    )
    assert (picture(pattern), pattern.rule, pattern.comments) == (GLIDER, HIGHLIFE, ("One", "Two"))
    assert (pattern.grid, pattern.warnings) == (Grid(9, 8, Edge.WALLS), ())


@pytest.mark.parametrize(
    ("more", "warning"), [("#DIV #SYSTEM,act=1\n", "#DIV"), (f"{MCELL}#L 5A\n", "more than one")]
)
def test_mcell_says_what_it_passes_over(more, warning):
    pattern = read(f"{MCELL}#L 2A\n{more}")
    assert picture(pattern) == "OO"
    assert warning in pattern.warnings[0]


def test_dblife_moves_the_origin_and_has_comments_anywhere():
    pattern = read("! One\n4j7h@!\n.O\n! Two\n2.O\n3O\n")
    assert (picture(pattern), pattern.cells.bounds[:2], pattern.comments) == (GLIDER, (-7, 4), ("One", "Two"))


def test_a_dblife_count_may_cross_a_chunk(monkeypatch):
    monkeypatch.setattr(text_helpers, "_LETTERS_PER_CHUNK", 1)
    assert read("!\n100.O\n").cells.points() == {(100, 0)}


@pytest.mark.parametrize("top", ["#R", "#A", "#C Mine\n#R", "#Life 1.05\n#N"])
def test_xlife_points(top):
    assert read(f"{top}\n -4 2\n7\t-1\n").cells.points() == {(-4, 2), (7, -1)}


def test_an_xlife_picture_needs_no_offset():
    pattern = read("#r 23/36\n#P\n*.\n.*\n")
    assert (pattern.rule, golly.shape(pattern.cells.points())) == (HIGHLIFE, {(0, 0), (1, 1)})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#MCell 4.20\n#GAME Margolus\n#RULE 56789\n#L A", "Margolus"),
        (MCELL + "#RULE 23/3/4\n#L A", "colours"),
        (MCELL + "#RULE LifeHistory\n#L AB", "colours"),
        (MCELL + "#BOARD wide\n#L A", "board's size"),
        (MCELL + "#BOARD 9x9\n#WRAP yes\n#L A", "0 or 1"),
        (MCELL + "#L A$\n3A", "Line 4.*#L"),
        (MCELL + "#L 2b$A", 'Line 3: "b"'),
        (MCELL + "#L A!\n#L A", 'Line 3: "!"'),
        (MCELL + "#L A$3", "cut short"),
        (MCELL, "no squares"),
        ("!\n3O3\nO", "Line 2: A count"),
        ("!\n.O.\n.0O", "Line 3: A count"),
        ("!\n2O\n3k@!\nO", 'Line 3: "k"'),
        ("#P\n**\n#I other.life", "Line 3.*#I"),
        ("#I :a 3 -3 0 1 0\n", "Line 1.*#I"),
        ("#Life 1.06\n0 0\n#I :a 3 3", "Line 3.*#I"),
        ("#P\n**\n#B unused\n#P 5 5\n***\n#E", "Line 3.*#B"),
        ("#R\n1 1\n#R 9 9\n1 1", "Line 3.*offset"),
        ("#R\n1 1\n2 two", "Line 3"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(LifeglowError, match=cause):
        read(text)


def test_mcell_lines_are_not_held_to_the_limit_on_comments(monkeypatch):
    monkeypatch.setattr(text_helpers, "MAX_PREAMBLE_LENGTH", 50)
    assert read(MCELL + "#L A\n" * 20).cells.population == 20


def test_mcell_has_a_largest_size(monkeypatch):
    monkeypatch.setattr(mcell, "MAX_TEXT_LENGTH", 30)
    with pytest.raises(LifeglowError, match="may take up"):
        read(MCELL + "#L A.A.A.A.A")
