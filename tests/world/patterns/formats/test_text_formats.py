import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import soup
from game.world.patterns.files import parse_pattern
from game.world.patterns.formats import runs
from game.world.patterns.formats.life_1 import write_life_106
from game.world.patterns.formats.plaintext import write_plaintext
from game.world.patterns.pattern import Pattern
from game.world.rules.life import HIGHLIFE, LIFE
from tests.strategies import point_sets

HOOK = {(0, 0), (1, 0), (2, 2)}
HOOKS = [
    "!Name: Hook\nOO.\n...\n..O\n",
    "OO\n\n..O",
    "! Hook\n\n  **\n  .\n  ..*\n! the end\n",
    "My hook\nx x .\n. . .\n. . x\n",
    "!\n OO\n\n   O\n",
    "#Life 1.05\n#D Hook\n#N\n#P 0 0\n**\n\n.\n..*\n",
    "#LIFE 1.05\n#p 2 2\n*\n#P -1 -1\n.\n.**",
    "#P 0 0\n**\n#P 2 1\n#P 2 2\n*\n",
    "#Life 1.06\n2 2\n0 0\n1 0\n1 0\n",
    "My hook\n#life 1.06\n#D Hook\n\n 0\t0 \n+1, 0\n#D more\n2\u00a02",
]


def read(text):
    return parse_pattern(text.encode(), "it")


@pytest.mark.parametrize("text", HOOKS)
def test_each_form_gives_the_same_squares(text):
    saved = [text, "\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", "\r"), "\n" + text + "\n\n"]
    for data in [*(each.encode() for each in saved), gzip.compress(text.encode())]:
        assert parse_pattern(data, "it").cells.points() == HOOK


def test_solid_rows_above_a_comment_are_not_one_long_run():
    assert read("OO\nOO\n!Block").cells.bounds == Box(0, 0, 2, 2)


def test_names_rules_and_comments():
    hook = parse_pattern(b"!Name: Hook\n!Author: Zo\xeb\nO\n!Below", "it")
    assert (hook.name, hook.comments) == ("Hook", ("Author: Zo\ufffd", "Below"))
    block = read("#Life 1.05\n#D Words\n#R 23/36\n#P 0 0\n*")
    assert (block.rule, block.comments) == (HIGHLIFE, ("Words",))
    assert read("#Life 1.05\n#N\n*").rule == LIFE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("!Hook\nOO\n.k.\n", 'Line 3: "k"'),
        ("OO.\n.2.\n", 'Line 2: "2"'),
        ("!!! Hello", "no squares"),
        ("Wait for it\n...\n", "not a pattern"),
        ("#Life 1.05\n#P 1\n*", "Line 2: .* not a position"),
        ("#Life 1.05\n#P 0 0\n*\n*?", "Line 4"),
        ("#Life 1.05\n#R 23/39\n*", "Line 2: .*23/39"),
        ("#Life 1.06\n0 0\n1\n2 2", 'Line 3: "1"'),
        ("#Life 1.06\n0 0 0", "Line 2"),
        ("#Life 1.06\n0.5 1", "Line 2"),
        (f"#Life 1.06\n0 {10**18}", "18 digits"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(LifeglowError, match=cause):
        read(text)


@given(point_sets, st.text(max_size=20))
def test_round_trips(points, words):
    pattern = Pattern(CellSet.from_points(points), name=words, comments=(words,))
    assert read(write_life_106(pattern)).cells == pattern.cells
    assert read(write_plaintext(pattern)).cells.centred_on() == pattern.cells.centred_on()


@given(st.lists(st.tuples(st.integers(-99, 99), st.integers(-99, 99)), max_size=20))
def test_blocks_land_where_they_say(places):
    text = "#Life 1.05\n" + "".join(f"#P {x} {y}\n**\n.\n..*\n" for x, y in places)
    assert read(text).cells.points() == {(x + dx, y + dy) for x, y in places for dx, dy in HOOK}


def test_text_longer_than_one_piece():
    cells = soup(Box(0, 0, 500, 500), 0.4, seed=1)
    rows = write_plaintext(Pattern(cells)).split()[1:]
    blocks = "".join(f"#P 0 {y}\n" + "\n\n".join(rows[y : y + 50]) + "\n" for y in range(0, 500, 50))
    for text in ("\n".join(rows), blocks, write_life_106(Pattern(cells))):
        assert read(text).cells == cells


def test_a_patch_met_many_times_counts_once(monkeypatch):
    monkeypatch.setattr(runs, "MAX_BLOCKS", 2)
    monkeypatch.setattr(runs, "_BLOCKS_BETWEEN_MERGES", 1)
    assert read("#Life 1.06\n" + "0 0\n9 9\n#\n" * 5).cells.population == 2
    with pytest.raises(LifeglowError, match="patches"):
        read("#Life 1.06\n0 0\n9 9\n99 99")


def test_squares_far_apart_are_not_spelt_out():
    with pytest.raises(LifeglowError, match=r"\.rle or \.mc"):
        write_plaintext(Pattern(CellSet.from_points([(0, 0), (10**9, 10**9)])))


SAMPLES = [
    *HOOKS,
    "#CXRLE Pos=1,2\nx = 3, y = 1, rule = W30:T9,9\n2o$b!",
    "[M2]\n#R B3/S23\n*$.*$\n4 1 0 0 1\n",
    "",
]
SCRAPS = [
    "\n",
    "#",
    "!",
    "$",
    "-",
    "9" * 18,
    "٣",
    "²",
    "\x1c",
    "\x85",
    "\u2003",
    "\0",
    ",",
    "#P",
    "#R",
    "#G ",
]
scraps = st.one_of(st.binary(max_size=6), st.sampled_from(SCRAPS).map(str.encode))


@settings(max_examples=600)
@given(
    st.sampled_from(SAMPLES), st.lists(st.tuples(st.integers(0, 60), st.integers(0, 3), scraps), max_size=4)
)
def test_any_bytes_give_a_pattern_or_a_refusal(sample, edits):
    data = bytearray(sample.encode())
    for at, length, scrap in edits:
        data[at : at + length] = scrap
    try:
        cells = parse_pattern(bytes(data), "source").cells
    except LifeglowError as error:
        assert str(error).startswith("source")
    else:
        assert (cells.bounds is None) == (cells.population == 0)


def test_a_block_needs_no_position_and_a_rule_no_survival():
    pattern = read("#Life 1.05\n#R B234\n#P\n.*\n")
    assert (str(pattern.rule), pattern.cells.points()) == ("B234/S", {(1, 0)})
