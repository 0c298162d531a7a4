import subprocess
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.base.grid import PLANE, Edge, Grid
from game.world.cells.cell_set import CellSet
from game.world.cells.quadtree.nodes import MAX_LEVEL
from game.world.cells.soup import soup
from game.world.patterns.formats import macrocell
from game.world.patterns.formats.macrocell import is_macrocell, read_macrocell, write_macrocell
from game.world.patterns.formats.rle import write_rle
from game.world.patterns.marks import without_marks
from game.world.patterns.pattern import Pattern
from game.world.rules.life import LIFE
from tests.programs import require
from tests.strategies import point_sets, rules

SAMPLE = "[M2] (test)\n#R B3/S23\n#G 12\n#N Hook\n#C A note\n**$.*$\n4 0 0 0 1\n5 2 0 0 0\n"
HOOK = {(-8, -7), (-7, -7), (-7, -6)}


def doubled(level):
    return "[M2]\n*$\n" + "".join(f"{n} {n - 3} {n - 3} {n - 3} {n - 3}\n" for n in range(4, level + 1))


def through_golly(folder, text):
    (folder / "in").write_text(text)
    command = [require("bgolly"), "-a", "HashLife", "-m", "0", "-o", "out.mc", "in"]
    subprocess.run(command, check=True, capture_output=True, timeout=300, cwd=folder)
    return read_macrocell((folder / "out.mc").read_text())


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE,
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace("\n", " \n\n\t "),
        SAMPLE.replace("[M2]", "[m2]").replace("#R B3/S23", "#r b3/s23").rstrip(),
        "#N Hook\n" + SAMPLE.replace("#N Hook\n", ""),
    ],
)
def test_a_file_as_people_save_it(text):
    assert is_macrocell(text)
    assert read_macrocell(text) == Pattern(CellSet.from_points(HOOK), LIFE, None, 12, "Hook", ("A note",))


def test_a_mention_in_a_comment_is_not_the_mark():
    assert not is_macrocell("#C from an [M2] file\nx = 1, y = 1\no!")


@given(point_sets, st.sampled_from([0, 10**17]), rules, st.integers(0, 10**40))
def test_round_trip(live, dx, rule, generation):
    grid = None if dx else Grid(50, 44, Edge.WALLS)
    pattern = Pattern(CellSet.from_points(live).moved(dx, 0), rule, grid, generation, "É", ("#R x", "4 0"))
    assert read_macrocell(write_macrocell(pattern)) == pattern


def test_line_breaks_in_a_name_or_comment_stay_text():
    pattern = Pattern(CellSet.from_points(HOOK), name="a\n*$", comments=("b\r#G 5",))
    back = read_macrocell(write_macrocell(pattern))
    assert (back.name, back.comments, back.generation, back.cells) == (
        "a *$",
        ("b", "#G 5"),
        0,
        pattern.cells,
    )


@pytest.mark.parametrize("grid", [PLANE, Grid(150, 131)])
@pytest.mark.parametrize("box", [Box(-50, -61, 90, 70), Box(3, 2, 4, 4), Box(0, 0, 1, 1)])
@pytest.mark.parametrize("write", [write_macrocell, write_rle])
def test_golly_agrees_on_cells_position_and_generation(tmp_path, write, box, grid):
    pattern = Pattern(soup(box, 0.6 if box.area > 1 else 1, 3), LIFE, grid, 9)
    back = through_golly(tmp_path, write(pattern))
    assert (back.cells, back.grid or PLANE, back.generation) == (pattern.cells, grid, 9)


def test_the_deepest_file_stays_a_tree_and_comes_back(tmp_path):
    cells = read_macrocell(doubled(MAX_LEVEL)).cells
    half = 2 ** (MAX_LEVEL - 1)
    expected = (4 ** (MAX_LEVEL - 3), Box(-half, 1 - half, 2 * half - 7, 2 * half - 7))
    text = write_macrocell(Pattern(cells))
    for tree in (cells, read_macrocell(text).cells, through_golly(tmp_path, text).cells):
        assert (tree.population, tree.bounds) == expected


def test_life_history_keeps_its_marks_or_its_odd_states():
    pattern = read_macrocell("[M2]\n#R LifeHistory\n1 1 2 3 4\n1 5 6 0 0\n2 1 0 0 2\n")
    assert pattern.cells.read(Box(-2, -1, 4, 3)).tolist() == [[1, 2, 0, 0], [3, 4, 0, 0], [0, 0, 5, 6]]
    plain = without_marks(pattern)
    assert plain.cells == CellSet.from_points({(-2, -1), (-2, 0), (0, 1)})


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("#R NoSuchTable\n1 0 1 2 3", "Line 2.*NoSuchTable"),
        ("1 0 1 2 0", "Line 2.*state 2"),
        ("#G -1", "Line 2.*generation"),
        ("#G " + "9" * 1001, "1,000 digits"),
        ("\r\n*$\r\n4 0 0 0 2", "Line 4.*before it is defined"),
        ("*$\n5 1 0 0 0", "Line 3.*level 3"),
        ("401 0 0 0 0", "1 to 400"),
        ("*********$", "8 squares"),
        ("$$$$$$$$*$", "8 rows"),
        ("4 0 0 0", "five numbers"),
        ("4 0 0 0 " + "1" * 5000, "9 digits"),
        ("*$\n4 1 0 0 0\n**$", "cut short"),
    ],
)
def test_refusals_name_the_cause(body, words):
    with pytest.raises(LifeglowError, match=words):
        read_macrocell("[M2]\n" + body)


def test_nothing_is_written_that_is_too_long_to_read(monkeypatch):
    pattern = read_macrocell(SAMPLE)
    monkeypatch.setattr(macrocell, "MAX_LINES", 7)
    with pytest.raises(LifeglowError, match="7 lines"):
        read_macrocell(SAMPLE)
    with pytest.raises(LifeglowError, match="7 lines"):
        write_macrocell(pattern)


@settings(max_examples=400)
@given(st.integers(0, len(SAMPLE)), st.integers(0, 4), st.text("0123459 \n\r.*$#RG[]²é:T,", max_size=6))
def test_damage_gives_a_pattern_or_a_refusal(at, length, junk):
    pattern = None
    with suppress(LifeglowError):
        pattern = read_macrocell(SAMPLE[:at] + junk + SAMPLE[at + length :])
    if pattern and not pattern.grid:
        assert read_macrocell(write_macrocell(pattern)).cells.bounds == pattern.cells.bounds


def test_a_large_machine_stays_a_tree_and_a_large_soup_does_not():
    assert read_macrocell(doubled(11)).cells.is_tree and not read_macrocell(doubled(10)).cells.is_tree
    assert not read_macrocell(write_macrocell(Pattern(soup(Box(0, 0, 1800, 1800), 0.3, 1)))).cells.is_tree
