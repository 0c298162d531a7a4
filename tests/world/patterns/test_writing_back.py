"""What is written reads back, and what stood in a file stays or is named in `left_out`."""

import codecs
import gzip
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import LifeglowError
from game.base.grid import PLANE, Grid
from game.world.cells.cell_set import CellSet
from game.world.patterns import files
from game.world.patterns.files import parse_pattern, read_pattern, write_back, write_pattern
from game.world.patterns.formats.registry import writable_extensions
from game.world.patterns.formats.text import MAX_COMMENT_LETTERS
from game.world.patterns.pattern import Pattern
from game.world.rules.parse import parse_rule
from tests import golly
from tests.strategies import point_sets, rules
from tests.world.patterns.drawing import read

DOT = CellSet.from_points([(0, 0)])
TRAPS = (
    *("x = 1, y = 1", "[M2]", "#Life 1.06", "#MCell", "#P 1 1", "#I :a 1 1", "#R B2/S", "#CXRLE Pos=9,9"),
    *("3o!", "2k@!", "xq4_153", "```", "> ", "Name: ", "Author: ", "\n", "\r", "\x1a", "\x85", "\ufeff"),
    *("w" * 5_000, "so long " * 900, "\ud800"),
)
odd_text = st.lists(st.sampled_from(TRAPS) | st.text(max_size=8), max_size=5).map("".join)
worlds = st.builds(
    Pattern,
    point_sets.map(CellSet.from_points),
    rules,
    st.sampled_from([PLANE, Grid(50, 45)]),
    st.sampled_from([0, 3, 10**30]),
)
NOTES = ("", "  ", "#", "#N Mine", "#C    indented", "  #C é! ", "#O Me", "#XY 1 2", "#Ré", "#Great", "#D\ta")
notes = st.lists(st.sampled_from(NOTES), max_size=4)
comments = st.lists(st.sampled_from([note for note in NOTES if note.strip()]), max_size=2)


def letters(*texts):
    kept = "".join(letter for letter in "".join(texts) if letter.isprintable())
    return "".join(kept.split()).replace("Author:", "").replace("Name:", "")


@pytest.mark.parametrize("extension", writable_extensions())
@given(world=worlds, name=odd_text, said=st.lists(odd_text, max_size=3), packing=st.sampled_from(["", ".gz"]))
def test_whatever_is_written_is_read_again(extension, world, name, said, packing):
    pattern = Pattern(world.cells, world.rule, world.grid, world.generation, name, tuple(said))
    with TemporaryDirectory() as folder:
        write_pattern(path := Path(folder, f"a{extension}{packing}"), pattern)
        again = read_pattern(path)
    assert golly.shape(again.cells.points()) == golly.shape(pattern.cells.points())
    if extension in (".rle", ".mc"):
        assert (again.snapshot(), again.left_out) == (pattern.snapshot(), ())
    if extension != ".lif":
        assert sorted(letters(again.name, *again.comments)) == sorted(letters(name, *said))


@pytest.mark.parametrize("extension", [".rle", ".mc", ".cells"])
def test_the_longest_comment_is_read_again_and_a_longer_is_not_written(extension, tmp_path):
    path = tmp_path / f"a{extension}"
    write_pattern(path, Pattern(DOT, comments=("abcdefghij " * (MAX_COMMENT_LETTERS // 10),)))
    with pytest.raises(LifeglowError, match="comments"):
        write_pattern(path, Pattern(DOT, comments=("a" * (MAX_COMMENT_LETTERS + 1),)))
    assert len(letters(*read_pattern(path).comments)) == MAX_COMMENT_LETTERS


@pytest.mark.parametrize(
    "frame",
    [
        ["#CXRLE Pos=4,4 Gen=9", "ABOVE", "#r 23/36", "x = 2, y = 2", "2o$", "AMONG", "o!", "BELOW"],
        ["ABOVE", "2o$", "AMONG", "o!", "BELOW"],
        ["[M2] (golly 4.2)", "#R B36/S23", "ABOVE", "#G 9", "**$", "AMONG", "4 1 0 0 0", "BELOW"],
        ["#G 9", "#R B2/S", "ABOVE", "[M2]", "AMONG", "**$", "BELOW"],
    ],
    ids=["RLE", "bare RLE", "macrocell", "macrocell under a title"],
)
@given(
    parts=st.fixed_dictionaries({"ABOVE": notes, "AMONG": comments, "BELOW": notes}),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    bom=st.sampled_from([b"", codecs.BOM_UTF8]),
    packed=st.booleans(),
    world=worlds,
)
def test_writing_back_changes_only_the_world(frame, parts, ending, bom, packed, world):
    old = bom + "".join(line + ending for each in frame for line in parts.get(each, [each])).encode()
    old = gzip.compress(old) if packed else old
    with TemporaryDirectory() as folder:
        (path := Path(folder, "a.txt")).write_bytes(old)
        write_back(path, world, old)
        new = path.read_bytes()
        write_back(path, world, new)
        assert path.read_bytes() == new
    before, after = parse_pattern(old, "old"), parse_pattern(new, "new")
    assert after.snapshot() == world.snapshot()
    assert (after.name, after.comments, before.left_out) == (before.name, before.comments, ())
    text = (gzip.decompress(new) if packed else new).decode()
    assert text.startswith("\ufeff") == bool(bom)
    *lines, last = text.removeprefix("\ufeff").split(ending)
    assert [line for line in lines if line in NOTES] == [*parts["ABOVE"], *parts["AMONG"], *parts["BELOW"]]
    assert not last and not {"\r", "\n"} & set("".join(lines))


@pytest.mark.parametrize(
    ("old", "kept"),
    [
        (b"#C " + b"long " * 2000 + b"\r\no!\r\n", b"long \r\nx = 1, y = 1, rule = B3/S23\r\no!\r\n"),
        (b"[M2] drawn by me\n**$\n", b"[M2] drawn by me\n"),
        (
            b"#R and/or\nx = 2, y = 1, rule = Life\n2o! The end",
            b"#R and/or\nx = 1, y = 1, rule = B3/S23\no! The end",
        ),
        (b"> x = 2, y = 1\n> 2o!\n", b"o!\n"),
    ],
    ids=["a long first line", "a remark", "words", "a quotation"],
)
def test_the_old_bytes_decide_even_if_the_file_has_gone(old, kept, tmp_path):
    write_back(tmp_path / "a.rle", Pattern(DOT), old)
    assert kept in (tmp_path / "a.rle").read_bytes()
    assert read_pattern(tmp_path / "a.rle").cells == DOT


def test_comments_are_not_spoilt_to_fit_a_limit(tmp_path, monkeypatch):
    (path := tmp_path / "a.rle").write_bytes(old := "#C é\no!\n".encode())
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 20)
    with pytest.raises(LifeglowError, match="too large"):
        write_back(path, Pattern(DOT), old)
    assert path.read_bytes() == old


@pytest.mark.parametrize(
    ("data", "things"),
    [
        ("#C \ufffd\no!".encode(), []),
        (b"#C caf\xe9\no!", ["not UTF-8"]),
        (b"x = 2, y = 1, rule = LifeHistory\nAD!", []),
        (b"x = 2, y = 1, rule = R1,C0,M0,S2..3,B3..3,NMSuper\nAD!", ["marks"]),
        (b"[M2]\n#R R1,C0,M0,S2..3,B3..3,NMSuper\n1 1 4 0 0\n", ["marks"]),
        (b"x = 1, y = 1\no!\nx = 2, y = 1\n2o!", ["second pattern"]),
        (b"x = 3, y = 1\noxo!", ["marked squares"]),
        (b"x = 1, y = 1, h = 3, v = 4\no!", ["h and v"]),
        (b"#CXRLE Pos=0,0 Zoom=4 Step=2\no!", ["#CXRLE"]),
        (b"[M2]\n#FRAMES 1 0 2^0\n*$\n4 1 0 0 0\n#FRAME 0 2\n", ["frames"]),
        (
            b"> x = 2, y = 1, rule = R1,C0,M0,S2..3,B3..3,NMSuper\n> AD! \xe9",
            ["its marks", "round the pattern", "not UTF-8"],
        ),
    ],
)
def test_what_writing_back_would_destroy_is_named(data, things):
    left_out = parse_pattern(data, "it").left_out
    assert len(left_out) == len(things)
    assert all(thing in noun for thing, noun in zip(things, left_out, strict=True))


@pytest.mark.parametrize(
    ("rule", "count"), [("B03/S23Literal", 1), ("B03/S23", 0), ("B0/S8", 0), ("B3/S023", 0), ("W1", 0)]
)
@pytest.mark.parametrize("extension", [".rle", ".mc"])
def test_literal_b0_is_warned_of_both_ways(rule, count, extension, tmp_path):
    path, pattern = tmp_path / f"a{extension}", Pattern(DOT, parse_rule(rule), Grid(8, 8))
    for said in (
        write_pattern(path, pattern),
        write_back(path, pattern),
        write_back(path, pattern, path.read_bytes()),
        read_pattern(path).warnings,
        read(f"#Life 1.05\n#R {rule}\n#P\n*").warnings,
    ):
        assert ["B0" in each and "Golly" in each for each in said] == [True] * count
