"""Tables and trees, held to a plain interpreter and to Golly."""

import pickle
import re
from itertools import permutations, product
from pathlib import Path
from random import Random

import numpy as np
import pytest

from game.base.errors import LifeglowError
from game.base.geometry import ORIENTATIONS, Box
from game.base.grid import Grid
from game.world.cells.cell_set import CellSet
from game.world.engines.factory import make_world
from game.world.patterns.snapshot import Snapshot
from game.world.rules.families.rule_file import rule_from_text, table_to_tree
from game.world.rules.folders import rule_from_data
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests import golly

COMPASS = {"N": (0, -1), "NE": (1, -1), "E": (1, 0), "SE": (1, 1)}
COMPASS |= {"S": (0, 1), "SW": (-1, 1), "W": (-1, 0), "NW": (-1, -1)}
RINGS = {
    "Moore": ("N NE E SE S SW W NW", "rotate4 rotate8 reflect_horizontal rotate4reflect rotate8reflect"),
    "vonNeumann": ("N E S W", "rotate4 rotate4reflect reflect_horizontal"),
    "hexagonal": ("N E SE S W NW", "rotate2 rotate3 rotate6 rotate6reflect"),
    "oneDimensional": ("W E", "reflect"),
}
KINDS = [(shape, each) for shape, (_, more) in RINGS.items() for each in ("none", "permute", *more.split())]
OWN = ("WireWorld", "Langtons-Ant", "Langtons-Loops")
GOLLYS = sorted(Path(golly.RULES).glob("*.rule"))

TABLE = """@RULE Spark
Sparks leave ash.
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:rotate4
var a={0,1,2}
var b={a}
0,1,0,0,0,1 # it spreads
1,a,b,0,0,2
@NAMES
1 spark
2 ash
@COLORS
1 255 200 0 gold
"""
TREE = "@RULE Left\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n" + (
    "1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6\n"
)


def random_table(chance, shape, symmetry):
    """Three states. With more than four neighbours most entries are loose, or nothing would ever fit."""
    size = len(RINGS[shape][0].split())
    variables = {name: chance.sample(range(3), chance.choice([2, 3])) for name in "qpr"}
    variables |= {f"any{n}": [0, 1, 2] for n in range(size)}
    rows = []
    for _ in range(7):
        ring = [chance.choice("012pqr") if chance.random() < 4 / size else f"any{n}" for n in range(size)]
        row = [chance.choice("012pq"), *ring]
        rows.append([*row, chance.choice([*"012", *(word for word in row if word in variables)])])
    rows.insert(0, ["0"] * (size + 2))
    lines = ["@RULE Trial", "@TABLE", "n_states:3", f"neighborhood:{shape}", f"symmetries:{symmetry}"]
    lines += [f"var {name}={{{','.join(map(str, values))}}}" for name, values in variables.items()]
    return "\n".join([*lines, *map(",".join, rows), ""]), variables, rows


def ways_round(ring, symmetry):
    if symmetry == "permute":
        return set(permutations(ring))
    turns = int(re.sub(r"\D", "", symmetry) or 1)
    ways = [ring[n:] + ring[:n] for n in range(0, len(ring), len(ring) // turns)]
    if symmetry == "reflect":
        return [ring, ring[::-1]]
    return ways + [way[:1] + way[:0:-1] for way in ways if "reflect" in symmetry]


def interpreted(variables, rows, symmetry, own, ring):
    ways = ways_round(ring, symmetry)
    for row in rows:
        bound = sorted((name for name in variables if row.count(name) > 1), reverse=True)
        for values in product(*(variables[name] for name in bound)):
            means = {str(n): [n] for n in range(3)} | variables
            means |= {name: [value] for name, value in zip(bound, values, strict=True)}
            for way in ways:
                if all(state in means[word] for state, word in zip((own, *way), row, strict=False)):
                    return means[row[-1]][0]
    return own


def stepped(rule, soup, generations):
    height, width = soup.shape
    box = Box.centred(width, height)
    world = make_world(Snapshot(CellSet.from_states(soup, box.x, box.y), rule, Grid(width, height)))
    world.step(generations)
    return golly.state_shape(world.cells())


def in_golly(name, soup, generations, folder):
    height, width = soup.shape
    return golly.run_states(soup, f"{name}:T{width},{height}", generations, "-a", "RuleLoader", "-s", folder)


@pytest.mark.parametrize(("shape", "symmetry"), KINDS)
def test_a_table_does_what_a_plain_interpreter_and_golly_do(shape, symmetry, tmp_path, monkeypatch):
    text, variables, rows = random_table(Random(shape + symmetry), shape, symmetry)
    rule, soup = rule_from_text(text), np.random.default_rng(1).integers(0, 3, (40, 40), np.uint8)
    after, side = rule.next(soup), 3 if (shape, symmetry) == ("Moore", "permute") else 9
    assert (after != soup[1:-1, 1:-1]).any()
    for x, y in product(range(side), repeat=2):
        ring = [soup[y + 1 + dy, x + 1 + dx] for dx, dy in map(COMPASS.get, RINGS[shape][0].split())]
        assert after[y, x] == interpreted(variables, rows, symmetry, soup[y + 1, x + 1], tuple(ring))
    for way in ORIENTATIONS:
        assert (way in rule.symmetries) == np.array_equal(
            rule.next(way.apply_to_bitmap(soup)), way.apply_to_bitmap(after)
        )
    (tmp_path / "Trial.rule").write_text(text)
    assert stepped(rule, soup, 2) == in_golly("Trial", soup, 2, f"{tmp_path}/")
    monkeypatch.setattr(table_to_tree, "MAX_WORK", 0)  # This makes it run with no tree.
    assert np.array_equal(rule_from_text(f"# Again\n{text}").next(soup), after)


@pytest.mark.parametrize("path", GOLLYS, ids=lambda path: path.stem)
def test_each_of_gollys_rules_runs_as_it_does_there(path):
    rule, chance = rule_from_data(path.name, path.read_bytes()), np.random.default_rng(2)
    soup = chance.integers(0, len(rule.states), (48, 48), np.uint8)
    soup *= chance.random(soup.shape) < np.linspace(0.1, 1, 48)
    if rule.fills_empty_space:
        pytest.skip("Golly leaves empty space alone")
    assert stepped(rule, soup, 3) == in_golly(path.stem, soup, 3, golly.RULES)
    for way in rule.symmetries:
        assert np.array_equal(rule.next(way.apply_to_bitmap(soup)), way.apply_to_bitmap(rule.next(soup)))


@pytest.mark.parametrize("name", OWN)
def test_the_games_own_rules_are_gollys_in_every_case(name):
    if not GOLLYS:
        pytest.skip("Golly is not installed")
    ours, theirs = parse_rule(name.lower()), rule_from_text(Path(golly.RULES, f"{name}.rule").read_text())
    squares, count = [(0, 0), *ours.neighbourhood.offsets], len(ours.states)
    cases = np.zeros((count ** len(squares), 3, 3), np.uint8)
    for (dx, dy), states in zip(squares, np.indices((count,) * len(squares)), strict=True):
        cases[:, 1 + dy, 1 + dx] = states.ravel()
    assert np.array_equal(*(rule.next(cases.reshape(-1, 3))[::3] for rule in (ours, theirs)))
    assert (str(ours), ours.file_text) == (name, None)
    assert all(state.colour and not state.name.startswith("state") for state in ours.states[1:])


@pytest.mark.parametrize("work", [0, table_to_tree.MAX_WORK])
def test_a_table_of_256_states_runs_with_or_without_a_tree(work, monkeypatch):
    monkeypatch.setattr(table_to_tree, "MAX_WORK", work)
    copies = "".join(f"{n},a,b,c,d,a\n" for n in (255, 7))
    text = f"@RULE Wide{work}\n@TABLE\nn_states:256\nneighborhood:vonNeumann\nsymmetries:none\n"
    text += "".join(f"var {name}={{{','.join(map(str, range(256)))}}}\n" for name in "abcd") + copies
    soup = np.random.default_rng(3).choice(np.array([0, 7, 200, 255], np.uint8), (200, 200))
    own = soup[1:-1, 1:-1]
    assert np.array_equal(
        rule_from_text(text).next(soup), np.where(np.isin(own, (7, 255)), soup[:-2, 1:-1], own)
    )


def test_a_two_state_file_has_a_truth_table():
    table = "@RULE L\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n"
    table += "{0,1},1,1,1,0,0,0,0,0,1\n1110000001\n1" + ",{0,1}" * 8 + ",0"
    assert rule_from_text(table).truth_table == LIFE.truth_table
    assert rule_from_text(TREE).truth_table == bytes(entry >> 5 & 1 for entry in range(512))


def test_states_have_the_files_names_and_colours():
    assert [(each.name, each.colour) for each in rule_from_text(TABLE).states] == [
        ("empty", None),
        ("spark", (255, 200, 0)),
        ("ash", None),
    ]
    graded = rule_from_text(TABLE.replace("n_states:3", "n_states:4") + "0 0 0 200 100 0\n3 1 2 3\n9 9 9 9")
    assert [each.colour for each in graded.states] == [None, (0, 0, 0), (100, 50, 0), (1, 2, 3)]


@pytest.mark.parametrize(
    ("name", "around", "words"),
    [
        (
            "WireWorld",
            "300 010 000",
            "It is “electron head”, so it will be “electron tail”, whatever is next to it.",
        ),
        (
            "WireWorld",
            "100 333 000",
            "with 1 “electron head” and 2 “copper” next to it, so it will be “electron head”",
        ),
        ("WireWorld", "000 030 000", "It is “copper”, with nothing next to it, so it stays so."),
        (
            "Langtons-Ant",
            "000 200 000",
            "with “ant facing up” to its left, so it will be “ant facing right”.",
        ),
    ],
)
def test_a_square_is_explained_with_the_states_names(name, around, words):
    assert words in parse_rule(name).reason(
        np.array([list(map(int, row)) for row in around.split()], np.uint8)
    )


def test_a_rule_pickles_without_its_file():
    for rule in (rule_from_text(TABLE), rule_from_text(TREE), parse_rule("WireWorld")):
        copy = pickle.loads(pickle.dumps(rule))
        assert (copy, hash(copy), copy.file_text) == (rule, hash(rule), rule.file_text)


@pytest.mark.parametrize("text", [TABLE, TREE])
def test_files_read_as_people_save_them(text):
    clean, soup = rule_from_text(text), np.random.default_rng(4).integers(0, 2, (20, 20), np.uint8)
    for saved in ("\ufeff" + text, text.replace("\n", "\r\n"), text.replace("\n", "\r"), text + "@ICONS\nx"):
        assert rule_from_text(saved) == clean
    for typed in (
        text.upper(),
        text.lower(),
        text.replace("\n", " \n\n\t"),
        text.replace(",", ", ").replace("a={", "a{"),
    ):
        assert np.array_equal(rule_from_text(typed).next(soup), clean.next(soup))


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (TABLE, "@RULE Spark", "Spark", "Line 1: a rule file starts with @RULE"),
        (TABLE, "Spark\n", "../Spark\n", "Line 1: .* cannot name a rule"),
        (TABLE, "@TABLE", "@TABEL", "no @TABLE or @TREE"),
        (TABLE, ":3", ":257", "Line 4: n_states must be a number from 2 to 256"),
        (TABLE, "vonNeumann", "Margolus", 'Line 5: the neighborhood "Margolus"'),
        (TABLE, "rotate4", "rotate8", 'Line 6: vonNeumann has .*not "rotate8"'),
        (TABLE, "symmetries:rotate4", "", "Line 7: the table must give symmetries"),
        (TABLE, "{a}", "{z}", 'Line 8: "z" is neither a state nor a variable'),
        (TABLE, "0,1,0,0,0,1", "0,1,0,0,1", "Line 9: a transition needs 6 entries here, and this has 5"),
        (TABLE, "0,1,0,0,0,1", "0,1,0,0,0,3", "Line 9: a state must be a number from 0 to 2"),
        (TABLE, "0,1,0,0,0,1", "0,1,0,0,0,a", 'Line 9: the result "a" must also be one of the inputs'),
        (TREE, "bors=4", "bors=6", "Line 4: num_neighbors must be 4 or 8"),
        (TREE, "1 1 1", "1 1 2", "Line 7: a state must be"),
        (TREE, "3 2 2", "3 2 0", "Line 10: node 0 is not an earlier node of level 2"),
        (TREE, "5 6 6", "", "Line 12: num_nodes is 8, but the tree has 7"),
        (TREE, "5 6 6", "4 4 4", "Line 13: the last node must be of level 5"),
    ],
)
def test_a_mistake_is_told_with_its_line(text, old, new, message):
    with pytest.raises(LifeglowError, match=message):
        rule_from_text(text.replace(old, new, 1))


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (TABLE, "{0,1,2}", "{0,1,2]"),
        (TABLE, "{0,1,2}", "{0,+1,2.}"),
        (TABLE, "{0,1,2}", "{0-1,2}"),
        (TABLE, "n_states:3", "n_states: 3 states"),
        (TABLE, "0,1,0,0,0,1", "0,1},0,0,0,1;"),
        (TABLE, "0,1,0,0,0,1", "0,1,0,0,0,1 note: it spreads"),
        (TABLE, "rotate4\n", "rotate4\n020002;\n"),
        (TABLE, "var b", "n_states:3\nneighborhood:vonNeumann\nvar b"),
        (TABLE, "Sparks leave ash.", "@TREE is not used here."),
        (TABLE, "@NAMES", "@ the end\nof it\n@NAMES"),
        (TABLE, "@NAMES", "symmetries:none\n@NAMES"),
        (TABLE, "1,a,b", "symmetries:permute\n1,a,b"),
        (TREE, "num_states=2", "num_states = 2;"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_slip_or_a_second_symmetry_means_what_it_does_in_golly(text, old, new, tmp_path):
    rule = rule_from_text(text.replace(old, new, 1))
    (tmp_path / f"{rule}.rule").write_text(rule.text)
    soup = np.random.default_rng(6).integers(0, len(rule.states), (30, 30), np.uint8)
    assert old in text and stepped(rule, soup, 2) == in_golly(str(rule), soup, 2, f"{tmp_path}/")


def test_limits(monkeypatch):
    with pytest.raises(LifeglowError, match=r"big: It is too large.*4 MB"):
        rule_from_data("big", TABLE.encode() + b" " * 4_000_000)
    text = "@RULE Big\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\n"
    text += "".join(f"var {name}={{{','.join(map(str, range(256)))}}}\n" for name in "abc")
    with pytest.raises(LifeglowError, match="Line 9: the table is too large"):
        rule_from_text(text + "a,a,b,b,c,c,0,0,0,1")
    with pytest.raises(LifeglowError, match="Line 100001: the file is too long"):
        rule_from_text(TABLE + "\n" * 100_000 + "#")
    monkeypatch.setattr(table_to_tree, "MAX_WORK", 0)
    with pytest.raises(LifeglowError, match="Line 2: the table is too large"):
        rule_from_text(text.replace("none", "permute") + "a,1,2,3,4,5,6,7,8,9\n" * 6)


def test_a_mangled_file_is_refused_by_line_or_runs():
    chance, ran = Random(5), 0
    scraps = [
        *"0129,{}=:#@ \n\ra-²٣\0",
        "var ",
        "@TREE\n",
        "@TABLE\n",
        "permute",
        "9" * 5000,
        "@COLORS\n",
        "",
    ]
    for _ in range(1500):
        text = chance.choice([TABLE, TREE])
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(scraps) + text[at + chance.choice([0, 1, 1, 9]) :]
        try:
            rule = rule_from_text(text)
        except LifeglowError as error:
            assert re.match(r"Line [1-9]\d*: .{10,200}$", str(error))
            continue
        around = np.full((3, 3), len(rule.states) - 1, np.uint8)
        assert rule.next(around).item() < len(rule.states) and rule.reason(around) and rule.describe()
        ran += 1
    assert 100 < ran < 1400


def test_a_file_with_an_end_of_file_mark_is_the_same_rule_once_saved():
    rule = rule_from_text(f"{TABLE}\x1a")
    assert rule_from_text(rule.file_text) == rule == rule_from_text(TABLE)
