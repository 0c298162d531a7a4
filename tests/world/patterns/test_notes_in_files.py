"""Comments stay text, and LifeViewer's scripts are read from them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.session.storage.document import Document, save_world
from game.world.cells.cell_set import CellSet
from game.world.patterns.files import parse_pattern, read_pattern, write_pattern
from game.world.patterns.formats.registry import writable_format
from game.world.patterns.pattern import Pattern
from game.world.patterns.viewer_script import MAX_LABELS, read_script, with_labels_moved

CELLS = CellSet.from_points([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
TRAPS = [
    *("x = 3, y = 3, rule = B2/S", "#CXRLE Pos=5,5 Gen=9", "!", "#r 23/36", "#R B2/S", "3o$3o!", "[M2]", ""),
    *(
        "   indented",
        "#Life 1.06",
        "#MCell",
        "@RULE x",
        "```",
        "> quoted",
        "2k3h@!",
        "Author: שלום",
        "#N x",
        "OO.O",
    ),
]


@pytest.mark.parametrize("extension", [".rle", ".mc", ".cells"])
@settings(max_examples=60, derandomize=True, deadline=None)
@given(lines=st.lists(st.sampled_from(TRAPS), max_size=5), name=st.sampled_from(TRAPS[:7]))
def test_whatever_is_typed_comes_back_as_text(extension, lines, name):
    comments = ("first", *lines, "last")
    back = parse_pattern(
        writable_format(extension).write(Pattern(CELLS, name=name, comments=comments)).encode(), "a"
    )
    assert back.snapshot() == Pattern(CELLS).snapshot()
    assert (back.name, Document.of(back).comments) == (name, comments)
    assert back.comments == tuple(line.strip() for line in comments if line)


def test_a_comment_cannot_pass_for_a_carried_rule():
    text = writable_format(".rle").write(Pattern(CELLS, comments=("Lifeglow rule file 1: X", "|abc")))
    assert parse_pattern(text.encode(), "a").cells == CELLS


def test_only_the_first_waypoint_sets_the_start():
    script = read_script(["X 9 [[ T 0 Z -4 THEME 4 X 1/2", "]] Y 9 [[ STEP 64 GPS 99", "T 10 ZOOM 2 Y 3 ]]"])
    assert (script.x, script.y, script.zoom, script.step, script.speed) == (0.5, None, 0.25, 64, 60)


def test_strings_and_colours_are_no_commands():
    script = read_script(['[[ "ZOOM 3 ]] X 4" COLOR LABEL 255 0 1 "message" LINEAR X Y 2 ]] [[ZOOM 5]]'])
    assert (script.x, script.y, script.zoom, script.labels) == (None, 2, None, [])


def test_labels_take_the_style_before_them():
    first, second = read_script(
        [
            '[[ LABEL 1 2 8 "Two\\nlines" T 50 LABELSIZE 30 FIXED LABELT 10 20 0 LABELTRACK 1/4 0',
            'LABEL -1.5 0 -2 FIXED "a',
            'b" LABEL 1 2 "no zoom" ]]',
        ]
    ).labels
    assert first[:5] == (1, 2, 8, ("Two", "lines"), 18)
    assert [first.is_visible(zoom, 0) for zoom in (1.9, 2, 32, 33)] == [False, True, True, False]
    assert second[:6] == (-1.5, 0, 0.5, ("a b",), 30, True)
    assert (second.is_visible(0.5, 21), second.position_at(14)) == (False, (-0.5, 0))


def test_moving_labels_changes_nothing_else():
    comments = ("LABEL 1 1 1 [[ X 1  LABEL 0.1", '7 4 "LABEL 1 2 3" ]]')
    assert with_labels_moved(comments, 2, -9) == ("LABEL 1 1 1 [[ X 1  LABEL 2.1", '-2 4 "LABEL 1 2 3" ]]')


def test_labels_are_limited():
    assert len(read_script(["[[", *['LABEL 0 0 1 "a"'] * (MAX_LABELS + 5)]).labels) == MAX_LABELS


def test_on_its_own_grid_labels_count_from_the_middle():
    pattern = parse_pattern(b"#C a\nx = 5, y = 5, rule = B3/S23:T20,20\n$bo!", "a")
    assert Document.of(pattern, start=pattern.snapshot()).origin == (0, 0)
    pattern = parse_pattern(b"#CXRLE Pos=7,8\n#C a\nx = 5, y = 5\n$bo!", "a")
    assert Document.of(pattern, start=pattern.snapshot())[-2:] == ((7, 8), (9, 10))


@pytest.mark.parametrize("name", ["a.rle", "a.cells.rle", "a.cells", "a.CELLS.gz", "a.lif", "a.mc"])
def test_labels_on_a_grid_keep_their_squares_in_every_format(tmp_path, name):
    world = parse_pattern(b"#CXRLE Pos=4,0\nx = 3, y = 1, rule = B3/S23:T20,20\n3o!", "a").snapshot()
    save_world(Document(tmp_path / name, comments=('[[ LABEL 5 0 8 "a" ]]',)), world, write_pattern)
    assert read_script(read_pattern(tmp_path / name).comments).labels[0].x == 5
