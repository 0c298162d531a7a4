"""Text from chats, replies and exercises. What could mean two things is refused."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.world.patterns.formats import number_grid
from game.world.rules.life import HIGHLIFE
from game.world.rules.parse import parse_rule
from tests.world.patterns.drawing import GLIDER, picture, read

HEADER, RUNS = "x = 3, y = 3, rule = B36/S23", "bo$2bo$3o!"


@pytest.mark.parametrize(
    "text",
    [
        f"Look at this:\n```rle\n{HEADER}\n{RUNS}\n```\nNice, no?",
        f"Look: ```{HEADER}\n{RUNS}``` Nice, no?",
        f"[code]{HEADER}\n{RUNS}[/code]",
        f"`{HEADER} {RUNS}`",
        f"On Monday, Al wrote:\n> > {HEADER}\n> > {RUNS}\n\nThanks",
        f"> {HEADER}\n> bo$2b\no$3o!",
        f"> Is there a small one?\n{HEADER} {RUNS}",
        f"> ```\n> {HEADER}\n> {RUNS}\n> ```",
        f"Try {HEADER} bo$2bo$ 3o! and see",
        f"{HEADER}\nbo\\$2bo\\$3o!",
        f"x=3,y=3,h=-4,v=1,rule=HighLife {RUNS}",
        f"x = 3, y = 3, rule = B36 / S23 {RUNS}",
        *(f"{line}\n{RUNS}" for line in ("#R 23/36", "#r b36s23", "#R High Life", "#RB36/S23")),
        f"x = 3, y = 3\n#r 23/36\n{RUNS}",
        f"#R and/or\n{HEADER}\n{RUNS}",
        f"#R B2/S\n{HEADER}\n{RUNS}",
    ],
)
def test_rle_as_people_paste_it(text):
    pattern = read(text)
    assert (picture(pattern), pattern.rule, pattern.warnings) == (GLIDER, HIGHLIFE, ())
    assert "`" not in "".join(pattern.comments)


@pytest.mark.parametrize("name", ["Replicator 2", "Replicator", "Rule 31", "Day & Night", "2x2"])
def test_on_one_line_a_rules_number_is_no_count(name):
    pattern = read(f"x = 3, y = 1, rule = {name} 3o!")
    assert (picture(pattern), pattern.rule) == ("OOO", parse_rule(name))


@pytest.mark.parametrize(
    "text",
    [
        "```OOO\nO..\n.O.```",
        "```3o\n$o$bo!```",
        "Here:\n```text\nOOO\nO..\n.O.\n```\nEnjoy",
        "Al wrote:\n> OOO\n> O..\n> .O.\n-- \nBo",
        "OOO\n> O..\n> .O.\nThanks",
        "> \\*\\*\\*\n> \\*..\n> .\\*.",
        "XXX\nX--\n-X-",
    ],
)
def test_no_first_row_is_lost(text):
    assert picture(read(text)) == "OOO/O../.O."


def test_a_second_pasted_pattern_is_told():
    pattern = read(f"```{HEADER}\n{RUNS}```\nor\n```x = 1, y = 1\no!```")
    assert picture(pattern) == GLIDER
    assert "more than one" in pattern.warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        "Generation 0\n3 3\n0 1 0\n0 0 1\n1 1 1",
        "3\n010\n001\n111",
        "4x3\n-#--\n--#-\n###-",
        "0;1;0;\n0;0;1;\n1;1;1;\n;;;",
        "0 1 0\n\n0 0 1\n\n1 1 1",
        "board = [[0,1,0],[0,0,1],[1,1,1]]",
        "int[][] board = {\n\t{0, 1, 0},\n\t{0, 0, 1},\n\t{1, 1, 1}\n};",
        "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
        "[0 1 0; 0 0 1; 1 1 1]",
        '["010", "001", "111"]',
        "|_|X|_|\n|_|_|X|\n|X|X|X|",
        "⬜\ufe0f⬛\ufe0f⬜\ufe0f\n⬜⬜⬛\n⬛⬛⬛",
    ],
)
def test_grids_from_exercises(text):
    assert picture(read(text)) == GLIDER


@given(
    st.sets(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=1),
    st.sampled_from(["01", "-X", ".#", "_*", "□■"]),
    st.sampled_from(["", " ", ",", ", ", "\t", ";"]),
    st.sampled_from(["", "10 10\n", "My grid\n10\n"]),
)
def test_any_grid_is_read_with_its_margins(points, signs, between, top):
    rows = (between.join(signs[(x, y) in points] for x in range(10)) for y in range(10))
    pattern = read(top + "\n".join(rows))
    assert (pattern.cells.points(), pattern.box_to_centre) == (points, Box(0, 0, 10, 10))


@pytest.mark.parametrize("code", ["xq4_153", " XQ4_153\n", "`xq4_153`", "```\nxq4_153\n```", "> xq4_153"])
def test_an_apgcode(code):
    assert (picture(read(code)), read(code).name) == ("OOO/..O/.O.", "xq4_153")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 2 0\n0 1 0\n1 1 1", "Line 1.*neither"),
        ("NaN,1,0\n0,1,0\n1,1,1", "Line 1.*neither"),
        ("4 4\n010\n111", "Line 1.*neither"),
        ("010\n01\n111", "Line 2.*2 squares"),
        ("1,,1\n,1,1", "Line 1.*blank"),
        ("1\t\t1\n1\t\t1", "Line 1.*blank"),
        ("| |X|\n|X| |\n|X| |", "Line 1.*blank"),
        ("# #\n ##\n## ", "No sign"),
        ("-1,1\n1,-1", '"-1"'),
        ("010\n001\n\n111\n000", "Line 4.*one grid"),
        ("0 0\n1 0\n0 1\n1 1", "list of points"),
        ("XOX\nXXO\nOOO", "both O and X"),
        ("oOo\nooO\nOOO", "both O and o"),
        ("##.\n.O.\n..O", "both # and O"),
        ("bob\nbbo\nooo", "Line 1"),
        ("Before\n010\n111\nAfter\n000\n111", "not a pattern"),
        ("```\nOO\nOO\n```\nbecomes\n```\nO.\n.O\n```", "^it: .*more than one block"),
        ("#C ```o!```\nx = 3, y = 1, rule = Nonesuch\n3o!", "Nonesuch"),
        ("> o!\nx = 3, y = 1\n3k!", 'Line 3: "k"'),
        ("Al wrote:\n> x = 3, y = 1\n> 3k!", 'Line 3: "k"'),
        (f"#R Nonesuch\n{RUNS}", "Line 1.*Nonesuch"),
        (f"#C Mine\n#r NoSuchTable\n{RUNS}", "Line 2.*NoSuchTable"),
        ("x = 1, y = 1, rule = R1,C0,M0,S2..3,B3..3,NMSuper\npB!", '"p"'),
        ("xs5_33", "promises 5"),
        ("xs4_33\nxp2_7", "not a pattern"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(LifeglowError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text", ["010\n" * 9, "[0,1,0]," * 9, "010 " * 9, "0 1 0;" * 9, "\n" * 3 + "010\n" * 9]
)
def test_too_many_rows_are_refused_and_not_cut_off(text, monkeypatch):
    monkeypatch.setattr(number_grid, "MAX_LINES", 5)
    with pytest.raises(LifeglowError, match="may have 5 lines"):
        read(text)


@pytest.mark.parametrize(
    ("top", "warns"),
    [("!Rule B36/S23", True), ("#r 23/36", True), ("!Rule 23/3", False), ("!R pentomino", False)],
)
def test_a_rule_that_is_only_a_comment_is_told(top, warns):
    pattern = read(f"{top}\n.O\nOO")
    assert (pattern.rule, ["only a comment" in each for each in pattern.warnings]) == (None, [True] * warns)
