import pytest

from game.base.errors import LifeglowError
from game.world.engines.factory import make_world, snapshot
from game.world.patterns.apgcode import parse_apgcode
from game.world.patterns.files import parse_pattern

OBJECT = "https://catagolue.hatsya.com/object"


def cells_after(pattern, steps):
    world = make_world(pattern.snapshot())
    world.step(steps)
    return snapshot(world).cells


def read(text):
    return parse_pattern(text.encode(), "The text")


@pytest.mark.parametrize(
    "text",
    [
        "xq4_153/b36s23",
        " XQ4_153/B36/S23\r\n",
        "xq4_153/b36s23/",
        "`xq4_153/HighLife`",
        f"{OBJECT}/xq4_153/b36s23",
        f"<{OBJECT}/xq4_153/b36s23/?page=2#comments>",
        f"> {OBJECT}/xq4%5F153/b36s23.",
        "catagolue.appspot.com/object/xq4_153/b36s23",
    ],
)
def test_a_code_with_its_rule(text):
    pattern = read(text)
    assert (pattern.cells, str(pattern.rule), pattern.name) == (
        parse_apgcode("xq4_153"),
        "B36/S23",
        "xq4_153",
    )


@pytest.mark.parametrize(
    ("spelling", "rule"),
    [
        ("b2-as12", "B2-a/S12"),
        ("b2os2m34h", "B2o/S2m34H"),
        ("g4b2s345", "345/2/4"),
        ("23/", "B/S23"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
    ],
)
def test_catagolues_spellings(spelling, rule):
    assert str(read(f"xs4_33/{spelling}").rule) == rule


def test_an_address_without_a_rule_sets_none():
    assert read(f"{OBJECT}/xq4_153").rule is None


@pytest.mark.parametrize("text", ["xq1_3_03/g3b2s", "xq1_3_033_03/g4b2s", "xq1_3_0333_003_03/g5b2s"])
def test_the_layers_of_a_generations_code_are_its_dying_states(text):
    """A pair moves at one square a step under B2, and its tail fades in order behind it."""
    pattern = read(text)
    assert cells_after(pattern, 1) == pattern.cells.moved(-1, 0)


def test_a_generations_oscillator_from_catagolue_comes_back_whole():
    pattern = read("xp32_ss2gzw11_wsfm76cg_x86668_wke2024_ws6i1_x1/g11b3s23")
    assert pattern.cells.highest_state == 10
    assert cells_after(pattern, 32) == pattern.cells != cells_after(pattern, 16)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("xq4_153/b39s23", "only 8 neighbours"),
        ("xq4_153/b2sd", "deficient"),
        ("xq1_3_03", "needs a Generations rule"),
        ("xq1_3_03/b3s23", "needs a Generations rule"),
        ("xq1_3_3/g3b2s", "a state that /2/3 does not have"),
        ("xq1_3" + "_1" * 10 + "/g3b2s", "more than 10 layers"),
        (f"{OBJECT}/yl144_1_16_afb5f3db909e60548f086e22ee3353ac/b3s23", "downloads nothing"),
        ("https://catagolue.hatsya.com/census/b3s23/C1", "downloads nothing"),
    ],
)
def test_a_refusal_gives_its_cause(text, cause):
    with pytest.raises(LifeglowError, match=cause):
        read(text)
