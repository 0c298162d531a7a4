import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.base.grid import PLANE, Edge, Grid
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import soup
from game.world.engines.factory import make_world
from game.world.patterns.formats import runs
from game.world.patterns.formats.rle import is_rle, read_rle, rle_cells, write_rle
from game.world.patterns.pattern import Pattern
from game.world.rules.life import HIGHLIFE, LIFE
from tests import golly
from tests.strategies import point_sets, rules

PENTOMINO = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}
HEADER = "x = 3, y = 3\n"


@pytest.mark.parametrize(
    "text",
    [
        "b2o$2o$bo!",
        "b2o$2o$bo",
        "X=3,Y=3,RULE=b3s23\nB2O$2O$BO!",
        "x = 1, y = 1\nb2o$2o$bo!",
        "#N R\r\n\r\nx = 3, y = 3\r\nb2o$\r\n2o$bo!\r\n",
        "#N R\rx = 3, y = 3\rb2o$2o$bo!",
        "Look at this!\n\n\t x = 3, y = 3\n\t b 2 o $ 2\no$\u00a0bo !",
        HEADER + "b2o$\n  #C Mind the 2nd row!\n2o$bo! and 3o more",
        HEADER + "bxy$zo$bo!",
        HEADER + ".2A$2A$.A!",
    ],
)
def test_forms_that_people_have(text):
    assert is_rle(text)
    pattern = read_rle(text)
    assert pattern.cells.points() == PENTOMINO
    assert pattern.rule in (None, LIFE)
    assert pattern.warnings == ()


@pytest.mark.parametrize("text", ["Hello, Bob!", "!Name: block\nOO\nOO", "OO\nOO", "#Life 1.06\n0 0", "42!"])
def test_other_text_is_not_taken_for_rle(text):
    assert not is_rle(text)


def test_counts():
    assert rle_cells("o12$10b1\n1o!").points() == {(0, 0)} | {(x, 12) for x in range(10, 21)}
    assert rle_cells("!").population == 0


def test_what_the_lines_round_the_cells_say():
    pattern = read_rle(
        "#CXRLE Pos=-4,7 Gen=3480106827776\n#N Dot\n#O Somebody\n#C One\n"
        "x = 2, y = 1, rule = 23/36:p30,20\nbo!\nTwo"
    )
    assert pattern == Pattern(
        CellSet.from_points([(-3, 7)]),
        HIGHLIFE,
        Grid(30, 20, Edge.WALLS),
        3480106827776,
        "Dot",
        ("Author: Somebody", "One", "Two"),
        empty_rows_below=0,
    )
    assert read_rle("#r 23/36\nx = 1, y = 1\no!").rule == HIGHLIFE


@pytest.mark.parametrize(("suffix", "grid"), [("T8", Grid(8, 8)), ("T9,5", Grid(9, 5)), ("T0,0", PLANE)])
def test_grids(suffix, grid):
    assert read_rle(f"x = 1, y = 1, rule = Life:{suffix}\no!").grid == grid


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("x = 2, y = 1, rule = R1,C0,M0,S2..3,B3..3,NMSuper\nAB!", "keeps no marks"),
        (HEADER + "o$", "cut short"),
        (HEADER + "o!\n" + HEADER + "3o!", "more than one pattern"),
    ],
)
def test_warnings(text, warning):
    pattern = read_rle(text)
    assert pattern.cells.points() == {(0, 0)}
    assert warning in pattern.warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#C a\r\n" + HEADER + "o$\n#C b\n2k!", 'Line 5: "k"'),
        ("\n\no$\né!", 'Line 4: "é"'),
        (HEADER + ".AB!", 'Line 2: "B"'),
        (HEADER + "o$\n12\n", "Line 3: .*cut short"),
        ("#C a\nx = three\no!", "Line 2: .*not a header"),
        ("#CXRLE Pos=1\n" + HEADER + "o!", "Line 1: .*not a position"),
        ("#CXRLE Gen=-1\n" + HEADER + "o!", "Line 1: .*not a generation"),
        ("\nx = 1, y = 1, rule = 12/34/300\no!", "Line 2: .*256 states"),
        ("x = 1, y = 1, rule = Life:K4*,4*\no!", "Klein bottle"),
        ("x = 1, y = 1, rule = Life:C0,4\no!", "cross-surface"),
        ("x = 1, y = 1, rule = Life:S4,5\no!", "sphere"),
        ("x = 1, y = 1, rule = Life:T4+1,4+1\no!", "shifted"),
        ("x = 1, y = 1, rule = Life:T0,4+1\no!", "only a bounded torus"),
        ("x = 1, y = 1, rule = Life:T99999,4\no!", "16,384"),
        ("99999999999o!", "run of more than"),
        ("1000000o$" * 300, "268,435,456 live"),
        ("9" * 30 + "bo!", "18 digits"),
        (("9" * 18 + "$") * 20 + "o!", "from its corner"),
        ("#C nothing else", "no pattern"),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_refusals(text, message):
    with pytest.raises(LifeglowError, match=message):
        read_rle(text)


def test_a_pattern_spread_too_wide_is_refused(monkeypatch):
    monkeypatch.setattr(runs, "MAX_BLOCKS", 10)
    assert rle_cells("o7b" * 10).population == 10
    with pytest.raises(LifeglowError, match="patches"):
        rle_cells("o7b" * 11)


@given(point_sets, rules, st.sampled_from([PLANE, Grid(41, 50), Grid(64, 41, Edge.WALLS)]), st.integers(0))
def test_what_is_written_reads_back(cells, rule, grid, generation):
    back = read_rle(write_rle(Pattern(CellSet.from_points(cells), rule, grid, generation)))
    assert (back.cells.points(), back.rule, back.grid or PLANE) == (cells, rule, grid)
    assert back.generation == generation


@pytest.mark.parametrize(
    "cells",
    [
        soup(Box(-301, -7, 700, 600), 0.4, 1),
        soup(Box(5, 5, 300_000, 2), 0.4, 1),
        soup(Box(3, 3, 2000, 1200), 1),
        CellSet.from_points([(-(10**9), 5), (10**9, 5), (0, 10**9)]),
    ],
)
def test_large_patterns_read_back_from_short_whole_lines(cells):
    text = write_rle(Pattern(cells))
    assert read_rle(text).cells == cells
    assert all(len(line) <= 70 and line[-1] in "bo$!" for line in text.splitlines()[2:])


def test_the_written_form():
    pattern = Pattern(CellSet.from_points(PENTOMINO), HIGHLIFE, Grid(8, 6), 5, "R")
    expected = "#CXRLE Pos=0,0 Gen=5\n#N R\nx = 3, y = 3, rule = B36/S23:T8,6\nb2o$2o$bo!\n"
    assert write_rle(pattern) == expected


@given(st.text() | st.just("a\nx = 1, y = 1\r9o!\u2028#CXRLE Pos=5,5 " + "long " * 40))
def test_names_and_comments_stay_comments(words):
    text = write_rle(Pattern(CellSet.from_points(PENTOMINO), name=words, comments=(words,)))
    assert read_rle(text).cells.points() == PENTOMINO
    assert all(line.startswith("#") and len(line) <= 70 for line in text.splitlines()[:-2])


@pytest.mark.parametrize(
    "top", ["x = 3, y = 3", "x = 8, y = 5", "x = 0, y = 0", "x = 99, y = 3", "#CXRLE Pos=2,-4\nx = 3, y = 3"]
)
def test_a_pattern_lies_between_the_walls_as_in_golly(top):
    text = f"{top}, rule = B1/S012345678:P13,10\nb2o$2o$b0o!\n"
    world = make_world(read_rle(text).snapshot())
    world.step(12)
    assert golly.shape(world.cells().points()) == golly.shape_in(golly.run_text(text, 12))


@pytest.mark.parametrize("edge", [Edge.WRAPS, Edge.WALLS])
def test_a_file_that_golly_wrote_runs_to_the_same_cells(edge):
    start = Pattern(soup(Box(-40, 3, 50, 25), 0.4, 1), HIGHLIFE, Grid(101, 70, edge))
    gollys = golly.run_text(write_rle(start), 10)
    for text in (gollys, write_rle(start)):
        world = make_world(read_rle(text).snapshot())
        world.step(200)
        assert world.population
        assert golly.shape(world.cells().points()) == golly.shape_in(golly.run_text(text, 200))


@pytest.mark.parametrize("suffix", ["History", "Super"])
def test_walls_are_refused_under_a_rule_that_cannot_keep_them(suffix):
    with pytest.raises(LifeglowError, match="state F"):
        read_rle(f"x = 2, y = 1, rule = R2,C0,M0,S2..3,B3..3,NM{suffix}\nAF!")
