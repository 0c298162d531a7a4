"""States in every format, both ways."""

import random
import subprocess
from contextlib import suppress

import numpy as np
import pytest

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import soup
from game.world.engines.factory import make_world
from game.world.patterns.files import parse_pattern, read_pattern, write_back, write_pattern
from game.world.patterns.formats import macrocell, multistate_runs
from game.world.patterns.formats.macrocell import write_macrocell
from game.world.patterns.formats.rle import write_rle
from game.world.patterns.marks import without_marks
from game.world.patterns.pattern import Pattern
from game.world.rules.parse import parse_rule
from tests import golly
from tests.programs import require

LIFE_MAP = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
MCELL = "#MCell 4.20\n#GAME {}\n#RULE {}\n#L {}\n"


def read(text):
    return parse_pattern(text.encode(), "it")


def rows(pattern):
    return pattern.cells.read(pattern.cells.bounds).tolist()


def scene(count, side=45):
    cells = soup(Box(-7, 3, side, side - 5), 0.6, count, range(1, count))
    return Pattern(cells, parse_rule(f"345/2/{count}"), generation=9)


@pytest.mark.parametrize("count", [3, 4, 26, 256])
@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.mc.gz"])
def test_a_file_gives_every_state_back_where_it_was(tmp_path, count, name):
    pattern = scene(count, 150)
    assert write_pattern(tmp_path / name, pattern) == ()
    back = read_pattern(tmp_path / name)
    assert (back.cells, back.rule, back.generation, back.left_out) == (pattern.cells, pattern.rule, 9, ())


def test_runs_keep_their_states_across_chunks_and_bands():
    pattern = scene(256, 640)
    assert read(write_rle(pattern)).cells == pattern.cells


@pytest.mark.parametrize("count", [3, 200])
def test_golly_reads_our_macrocell_and_we_read_its(tmp_path, count):
    pattern = scene(count)
    write_pattern(tmp_path / "ours.mc", pattern)
    for name in ("theirs.rle", "theirs.mc"):
        command = [require("bgolly"), "-q", "-q", "-a", "Generations", "-m", "12", "-o", name, "ours.mc"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=300)
    world = make_world(pattern.snapshot())
    world.step(3)
    assert golly.states_in((tmp_path / "theirs.rle").read_text()) == golly.state_shape(world.cells())
    assert read_pattern(tmp_path / "theirs.mc").cells == world.cells()


def test_a_huge_pattern_stays_a_tree_with_its_states():
    nodes = "".join(f"{level + 1} {level} {level} {level} {level}\n" for level in range(1, 100))
    pattern = read(f"[M2]\n#R LifeHistory\n1 1 2 0 5\n{nodes}")
    assert pattern.cells.is_tree and pattern.cells.population == 3 * 4**99
    assert pattern.cells.read(Box(10**25, 1, 2, 2)).tolist() == [[1, 2], [0, 5]]
    assert read(write_macrocell(pattern)).cells == pattern.cells
    assert without_marks(pattern).cells.population == 2 * 4**99


def test_nothing_is_written_past_the_limits_of_reading(monkeypatch):
    pattern = scene(256)
    texts = {write: write(pattern) for write in (write_rle, write_macrocell)}
    monkeypatch.setattr(multistate_runs, "MAX_LAYERED_BLOCKS", 100)
    monkeypatch.setattr(macrocell, "MAX_LINES", 1000)
    for (write, text), cause in zip(texts.items(), ["too many states", "200 lines"], strict=True):
        with pytest.raises(LifeglowError, match=cause):
            write(pattern)
        with pytest.raises(LifeglowError, match=cause):
            read(text)


@pytest.mark.parametrize(
    "old", ["#C mine\nx = 2, y = 1, rule = LifeHistory\nAD!\n", "[M2]\n#C mine\n1 1 0 0 0\n"]
)
def test_writing_back_keeps_states_and_comments(tmp_path, old):
    pattern, path = scene(30), tmp_path / "old"
    write_back(path, pattern, old.encode())
    assert (read_pattern(path).cells, read_pattern(path).comments) == (pattern.cells, ("mine",))


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 2, rule = /2/40\n.BpB$2pAC!",
        "\ufeffX=3,Y=2,RULE=b2/s/c40\r\n.B p\r\nB$2pA\r\nC!\r\n",
        "Look!\n[code]x = 3, y = 2, rule = /2/40\n.BpB$2pAC![/code]",
        "> x = 3, y = 2, rule = /2/40 .BpB$2pAC!",
        "Try x = 3, y = 2, rule = /2/40 .BpB\\$ 2pAC! and see",
        "#r /2/40\nbBpB$2pAC!",
        ".BpB$2pAC!",
        "```\n.BpB$\n2pAC!\n```",
        "Thanks for this one\n> .BpB$\n> 2pAC!",
        MCELL.format("Generations", "/2/40", ".BaB$2\n#L aAC"),
    ],
)
def test_states_as_people_paste_them(text):
    assert rows(read(text)) == [[0, 2, 26], [25, 25, 3]]


@pytest.mark.parametrize("text", ["HELLO!", "SEE 3 ABOVE!", "$HOME is here", "A1 B2!"])
def test_shouting_is_no_pattern(text):
    with pytest.raises(LifeglowError, match="not a pattern"):
        read(text)


def test_a_name_in_capitals_is_not_taken_for_states():
    pattern = read("x = 2, y = 1, rule = STAR WARS BC!")
    assert (str(pattern.rule), rows(pattern)) == ("345/2/4", [[2, 3]])


@pytest.mark.parametrize("suffix", ["", "==", "/3", "==/3", "History", ":T8,8", "/3:T8,8"])
@pytest.mark.parametrize(
    "form",
    [
        "x = 1, y = 1, rule = {}\no!",
        "x = 1, y = 1, rule = {} o!",
        "> X=1,Y=1,RULE={}\n> o!",
        "#r {}\no!",
        "[M2]\n#R {}\n*$\n",
        "#Life 1.05\n#R {}\n#P 0 0\n*\n",
        "#MCell 4.20\n#GOLLY {}\n#L A\n",
    ],
)
def test_a_map_rule_keeps_its_case_and_length_in_every_header(form, suffix):
    pattern = read(form.format(LIFE_MAP + suffix))
    assert str(pattern.rule) == LIFE_MAP + suffix.lstrip("=").partition(":")[0]
    assert read(write_rle(pattern)).rule == read(write_macrocell(pattern)).rule == pattern.rule


@pytest.mark.parametrize(
    "rule", ["LifeHistory", "HighLifeHistory", "b36s23history", "B2History", "B2/S34HHistory"]
)
def test_marks_are_kept_and_can_be_taken_off(rule):
    pattern = read(f"x = 0, y = 0, rule = {rule}\n4BABCDE!")
    plain = without_marks(pattern)
    assert (rows(pattern), pattern.warnings) == ([[2, 2, 2, 2, 1, 2, 3, 4, 5]], ())
    same = read(f"x = 0, y = 0, rule = {rule[:-7]}\n4bobobo!")
    assert (plain.cells, plain.rule, plain.box_to_centre) == (same.cells, same.rule, same.box_to_centre)


def test_marks_on_a_rule_that_cannot_have_them_are_dropped_with_a_warning():
    pattern = read("x = 5, y = 3, rule = R1,C0,M0,S2..3,B3..3,NMSuper\nBpA2X$2.W$GIK!")
    assert (rows(pattern), str(pattern.rule)) == (
        [[0, 1, 0], [0, 0, 1], [1, 1, 1]],
        "R1,C0,M0,S2..3,B3..3,NM",
    )
    assert "keeps no marks" in pattern.warnings[0]


@pytest.mark.parametrize(
    ("game", "rule", "ours", "states"),
    [
        ("Generations", "345/2/4", "345/2/4", [1, 3]),
        ("Larger than Life", "R2,C5,M1,S3..6,B4..5,NN", "R2,C5,M1,S3..6,B4..5,NN", [1, 3]),
        ("larger than life", "R5,C0,M1,S34..58,B34..45,NM", "R5,C0,M1,S34..58,B34..45,NM", [1, 1]),
        ("Vote for Life", "46789", "B4678/S35678", [1, 1]),
        ("Weighted Life", "NW1,NN1,NE1,WW1,ME0,EE1,SW1,SS1,SE1,\n#RULE HI0,RS2,RS3,RB3", LIFE_MAP, [1, 1]),
        (
            "Rules table",
            "1,0,0," + "0," * 10 + "2," * 9 + "0," + "3," * 9 + "0,3,1,1" + ",3" * 6,
            "WireWorld",
            [1, 3],
        ),
    ],
)
def test_mcells_games(game, rule, ours, states):
    pattern = read(MCELL.format(game, rule, "AC"))
    assert (str(pattern.rule), rows(pattern)) == (ours, [states])


def test_a_weight_belongs_to_its_own_place():
    world = make_world(read(MCELL.format("Weighted Life", "NW5,EE-1,HI0,RB5", "A")).snapshot())
    world.step(1)
    assert world.cells() == CellSet.from_points([(1, 1)])


@pytest.mark.parametrize(
    ("game", "rule", "body", "cause"),
    [
        ("Generations", "/2/3", "C", "state 3"),
        ("Generations", "/2/256", "jP", "past 255"),
        ("Generations", "", "A", "no #RULE"),
        ("Weighted Life", "NW1,HI5,RB1", "A", "history"),
        ("Weighted Life", "UP1", "A", "UP1"),
        ("Rules table", "1,0,0,1", "A", "only WireWorld"),
    ],
)
def test_mcell_refusals(game, rule, body, cause):
    with pytest.raises(LifeglowError, match=cause):
        read(MCELL.format(game, rule, body))


RULES = [
    *("B2o/S2m34H", "g4b2os2-mh", "B2o/S2m34HHistory"),
    *("345/2/4", "g4b2s345", "B2-a3i/S12k/C5", "B2/S34H", "B13/S012V", "LifeHistory", "Immigration", "JvN29"),
    *("LifeSuper", "B2/S34HSuper"),
    *("R2,C5,M1,S3..6,B4..5,NC", "2,3,4,3,5", LIFE_MAP, "MAPARYXfg/3", "WireWorld"),
    *("R2,C3,S5-7,10,B,N#", "R2,C3,S2,4,B3,5,N@bcf13dH", "g3r2b7t9s6t11"),
]
SAMPLES = [
    *(f"x = 3, y = 2, rule = {rule}:K9*,9\n.A$2oA!" for rule in RULES),
    "x = 3, y = 2, rule = /2/60\n.BpB$2qAC!",
    ".BpB$2yAC!",
    "[M2]\n#R /2/60\n1 1 59 0 2\n2 1 0 0 1\n3 2 2 0 0\n4 3 0 0 3\n5 4 4 0 4\n",
    MCELL.format("Generations", "/2/40", ".BaB$2aAC"),
    MCELL.format("Weighted Life", "NW5,EE-1,HI0,RB5", "A"),
    MCELL.format("Vote for Life", "46789", "A"),
]


def damaged(text, chance):
    at = chance.randrange(len(text))
    junk = "".join(chance.choices("0123456789 \n$!.,/-+=:*#ABCXHVSRMpyjabkt²é٣\u2003", k=chance.randrange(4)))
    return text[:at] + junk * chance.choice([1, 1, 1, 30]) + text[at + chance.randrange(3) :]


@pytest.mark.parametrize("sample", SAMPLES, ids=range(len(SAMPLES)))
def test_damage_gives_a_refusal_or_a_pattern_that_reads_back(sample):
    chance = random.Random(sample)
    assert read(sample).cells.population
    for _ in range(40):
        text = None
        with suppress(LifeglowError):
            world = read(damaged(sample, chance)).snapshot()
            text = write_macrocell(Pattern.of(world))
        if text:
            assert read(text).snapshot() == world


def test_a_soups_places_do_not_depend_on_its_states():
    box = Box(3, -300, 40, 600)
    painted = soup(box, 0.3, 5, (1, 2, 7))
    assert painted.occupied == soup(box, 0.3, 5)
    assert np.unique(painted.read(box)).tolist() == [0, 1, 2, 7]
