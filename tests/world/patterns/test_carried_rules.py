"""A rule that comes with its pattern: below the "!", in a forum post, in a zip, or as colours alone."""

from pathlib import Path

import numpy as np
import pytest

from game.base.errors import LifeglowError
from game.world.patterns.files import parse_pattern, read_pattern, rule_files_alone, write_back, write_pattern
from game.world.patterns.formats.rle import rle_cells, write_rle
from game.world.patterns.pattern import Pattern
from game.world.rules import folders
from game.world.rules.families.rule_file import rule_from_text
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests import golly
from tests.world.patterns.test_rule_search import gollys, put, rule_text, zipped  # noqa: F401

FORUM = Path(__file__).parent / "forum"
# Its name is a built-in rule's, so a table that is missed raises no error.
TABLE = (
    "@RULE WireWorld\nMine.\n\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
    "var a={0,1}\n0,1,0,0,0,1\n1 a 0 0 0 2\n"
)
RLE = "#N Pair\nx = 3, y = 1, rule = WireWorld\nA.B!\n"
CELLS = rle_cells("A.B!", 3)


def parse(text):
    return parse_pattern(text.encode(), "it")


def quote(text):
    return "".join(f"> {line}\n" for line in text.splitlines())


@pytest.mark.parametrize("table", [TABLE, TABLE + "@COLORS\n1 2 3 4\n"], ids=["plain", "colours"])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "post",
    [
        "{}{}".format,
        "Look!\n\nCode: Select all\n\n{}\nand a start, here:\nCode: Select all\n{}\n2024 was fun.".format,
        "Here:\n```\n{}```\n@bob 2 more to come\n```text\n{}```\nBye\n".format,
        lambda *parts: "Here: [code]{}[/code] and [code]{}[/code]".format(*map(str.strip, parts)),
        lambda *parts: "Ann wrote:\n" + quote("\n".join(parts)) + "\nThanks!\n",
        lambda *parts: "\ufeff" + "\n".join(parts).replace("\n", "\r\n"),
    ],
)
def test_a_post_runs_under_its_own_table(post, order, table):
    pattern = parse(post(*[table, RLE][::order]))
    assert (pattern.rule, pattern.cells, pattern.warnings) == (rule_from_text(table), CELLS, ())
    assert "n_states" not in " ".join(pattern.comments)


def test_comments_between_a_table_and_its_pattern_are_the_patterns():
    assert parse(TABLE + RLE).name == "Pair"


def test_of_several_tables_only_the_named_one_is_read():
    pattern = parse(RLE + "@RULE Other\n@TABLE\nn_states:999\n" + TABLE)
    assert pattern.rule == rule_from_text(TABLE) and '"Other", which it does not use' in pattern.warnings[0]
    assert pattern.left_out == ("a rule file that it does not use",)
    with pytest.raises(LifeglowError, match="more than 100 rules"):
        parse(RLE + TABLE * 101)


@pytest.mark.parametrize("line", ["1,a,0,0,2", "1,z,0,0,0,2", "z,y,x,w,v,2", "Oops\n1,0,0,0,0,2"])
@pytest.mark.parametrize("name", ["WireWorld", "LifeHistory"])
def test_a_mistake_at_a_tables_end_is_refused_with_its_line_in_the_post(line, name):
    with pytest.raises(LifeglowError, match="The rule that it carries: Line 14: "):
        parse(f"{RLE}{TABLE}{line}\n".replace("WireWorld", name))


def test_a_text_with_only_a_table_is_a_rule_file():
    with_example = TABLE.replace("Mine.\n", RLE)
    for text, table in ((f"Try this:\n\n{TABLE}\nHave fun.", TABLE), (with_example, with_example)):
        assert rule_files_alone(text.encode()) == [table.encode()]
        with pytest.raises(LifeglowError, match="is a rule file, and not a pattern"):
            parse(text)
    assert rule_files_alone((TABLE + RLE).encode()) == []


def test_a_rule_is_written_below_the_pattern():
    text = write_rle(Pattern(CELLS, rule_from_text(TABLE)))
    assert text == f"#CXRLE Pos=0,0 Gen=0\nx = 3, y = 1, rule = WireWorld\nA.B!\n{TABLE}"


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        f"# Above\n{TABLE}",
        TABLE.replace("@RULE WireWorld", " @rule  WireWorld # mine"),
        TABLE.replace("Mine.", RLE + "```\n@RULE Other"),
        f"{TABLE}@COLORS\n1 2 3 4\nBy me\n",
        f"{TABLE}@ICONS\ncircles\n@ICONS\ndiamonds\n",
        f"{TABLE}@NOTES\n{RLE}",
    ],
)
def test_any_rule_file_survives_being_saved_again_and_again(table, tmp_path):
    write_pattern(path := tmp_path / "a.rle", Pattern(CELLS, rule := rule_from_text(table), comments=("Hi",)))
    first = path.read_bytes()
    write_back(path, again := read_pattern(path), first)
    assert (again.rule, again.comments, again.warnings, again.left_out) == (rule, ("Hi",), (), ())
    assert path.read_bytes() == first and b"!\n@RULE WireWorld\n" in first
    write_back(path, Pattern(rle_cells("o!"), LIFE), first)
    assert path.read_text().endswith("#C Hi\nx = 1, y = 1, rule = B3/S23\no!\n")


def test_saving_over_a_rules_icons_is_known_to_lose_them():
    assert parse(f"{RLE}{TABLE}@ICONS\ncircles\n").left_out == ("its rule's icons or colours",)


@pytest.mark.parametrize("name", ["Immigration", "QuadLife"])
def test_a_rule_that_golly_lacks_is_written_with_a_table_that_does_the_same(name, tmp_path):
    rule = parse_rule(name)
    text = write_rle(Pattern(CELLS, rule))
    again = parse(text)
    assert (again.rule, again.comments, again.warnings, again.left_out) == (rule, (), (), ())
    put(tmp_path / f"{name}.rule", text.partition("!\n")[2])
    chance = np.random.default_rng(1)
    soup = chance.integers(1, len(rule.states), (60, 60), np.uint8) * (chance.random((60, 60)) < 0.4)
    after = rule.next(np.pad(soup, 2))
    expected = golly.state_shape({(x, y): after[y, x] for y, x in np.argwhere(after).tolist()})
    assert golly.run_states(soup, name, 1, "-a", "RuleLoader", "-s", f"{tmp_path}/") == expected
    assert parse(text.replace("0,p,p,q", "0,p,p,p")).rule.file_text


@pytest.mark.parametrize("name", ["Coral", "Immigration", "WireWorld", "B3S23", "LifeHistory"])
def test_a_zips_rule_wins_over_a_name_but_not_over_a_notation(name):
    data = zipped({"a.rle": f"x = 1, y = 1, rule = {name}\no!", f"{name}.rule": rule_text(name=name)})
    expected = parse_rule(name) if name in ("B3S23", "LifeHistory") else rule_from_text(rule_text(name=name))
    assert parse_pattern(data, "it").rule == expected


def test_a_file_of_colours_recolours_the_built_in_rule(tmp_path):
    folder, plain = FORUM / "colours-only", parse_rule("WireWorld")
    pattern = read_pattern(folder / "p.rle")
    assert pattern.rule.states[3] == plain.states[3]._replace(colour=(0, 255, 0))
    soup = np.random.default_rng(2).integers(0, 4, (30, 30), np.uint8)
    assert np.array_equal(pattern.rule.next(soup), plain.next(soup))
    assert (
        parse((folder / "p.rle").read_text() + (folder / "WireWorld.rule").read_text()).rule == pattern.rule
    )
    with folders.searching_in(folder):
        again = parse(write_rle(pattern))
    assert (again.rule, again.warnings) == (pattern.rule, ())


def test_a_file_of_colours_takes_its_table_from_further_on(home, gollys):  # noqa: F811
    put(home / "Rules" / "Spark.rule", "@RULE Spark\n@COLORS\n1 9 8 7\n")
    with pytest.raises(LifeglowError, match=r"Spark\.rule gives only colours"):
        parse_rule("Spark")
    put(gollys / "Spark.rule", rule_text())
    state = parse_rule("Spark").states[1]
    assert (state.name, state.colour) == ("spark", (9, 8, 7))


def test_a_file_of_colours_leaves_a_rule_with_no_table_as_it_is():
    assert parse("x = 1, y = 1, rule = StarWars\nA!\n@RULE StarWars\n@COLORS\n1 9 8 7").rule == parse_rule(
        "StarWars"
    )


@pytest.mark.parametrize("heading", ["", "@TABEL"])
def test_a_table_with_a_faulty_heading_is_not_taken_for_colours(heading):
    with pytest.raises(LifeglowError, match="no @TABLE or @TREE"):
        parse(RLE + TABLE.replace("@TABLE", heading) + "@COLORS\n1 2 3 4\n")


@pytest.mark.parametrize(
    ("ending", "text"), [(".table", "n_states:3\n010001\n"), (".tree", "num_states=2\n")]
)
def test_an_old_file_is_refused_by_name(ending, text, tmp_path):
    file = put(tmp_path / f"Old{ending}", text)
    for path in (file, put(tmp_path / "a.rle", RLE.replace("WireWorld", "Old"))):
        with pytest.raises(LifeglowError, match=rf"Old\{ending} is an old \{ending} file"):
            read_pattern(path)


def test_a_missing_rule_file_is_said_to_be_on_lifewiki():
    with pytest.raises(LifeglowError, match="usually on LifeWiki"):
        parse(RLE.replace("WireWorld", "Embers"))
