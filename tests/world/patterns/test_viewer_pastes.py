"""What a LifeViewer script does to the cells, and where its labels and view count from."""

import random
from functools import partial

import pytest

import lifeglow
from game.base.errors import LifeglowError
from game.session.storage.document import Document, save_world, write_over
from game.session.storage.worlds import SavedWorld, read_world, write_world
from game.world.patterns.files import parse_pattern, read_pattern, write_pattern
from game.world.patterns.viewer_pastes import MAX_PASTES
from game.world.patterns.viewer_script import read_script

FORUM_PASTE = """#C [[ RLE bit bo$2bo$3o! ]]
#C [[ PASTE bit 30 0 ]]
#C [[ PASTE bit 30 30 ]]
x = 3, y = 1, rule = B3/S23
3o!
"""
FORUM_POSITION = '#C [[ LABEL 0 0 8 "on the block" ]]\n#CXRLE Pos=-20,-20\nx = 2, y = 2\n2o$2o!\n'
FORUM_VIEW = """#C [[ GPS 240 ZOOM 8 LABELALIGN LEFT LABEL 1 1 8 "Gen #G, pop #P" ]]
x = 0, y = 0, rule = B3/S23
2o98b2o$2o98b2o!
"""


def read(script, body="!", rule="B3/S23", above=""):
    return parse_pattern(f"{above}#C [[ {script} ]]\nx = 0, y = 0, rule = {rule}\n{body}".encode(), "a")


def label_square(pattern):
    (x, y), label = (
        Document.of(pattern, start=pattern.snapshot()).origin,
        read_script(pattern.comments).labels[0],
    )
    return x + label.x, y + label.y


def test_pasted_gliders_are_part_of_the_pattern():
    pattern = lifeglow.parse_pattern(FORUM_PASTE)
    assert (pattern.population, pattern.warnings) == (13, ())
    assert lifeglow.parse_pattern(pattern.to_rle()) == pattern
    world = lifeglow.World(pattern)
    world.step(8)
    assert world.population == lifeglow.parse_pattern(world.to_pattern().to_rle()).population == 13


@pytest.mark.parametrize(
    ("script", "points"),
    [
        *(
            (f"PASTE $2bo! 10 20 {name}", {(10 + x, 20 + y)})
            for name, x, y in [
                *[("IDENTITY", 2, 1), ("FLIP", -2, -1), ("FLIPX", -2, 1), ("FLIPY", 2, -1)],
                *[("SWAPXY", 1, 2), ("SWAPXYFLIP", -1, -2), ("RCW", -1, 2), ("RCCW", 1, -2)],
            ]
        ),
        ("RLE a bo! 5 0 FLIPX RLE a 9o! PASTE a 0 1 RCW", {(0, 5)}),
        ("PASTE o$ 2b\n#C o! 1 ZOOM 4", {(1, 0), (3, 1)}),
        ("RLE a 3o! PASTE a[1] 4 4", {(5, 3), (5, 4), (5, 5)}),
        ("PASTE o! XT 2 0 3 0", {(0, 0), (2, 0), (5, 0)}),
        ("XOFFSET 3 PASTE o! 5 5", {(2, 5)}),
        ('COLOR PASTE 1 2 3 "PASTE o!" ]] PASTE o! [[', set()),
    ],
)
def test_pieces_are_placed(script, points):
    pattern = read(script)
    assert (pattern.cells.points(), pattern.warnings) == (points, ())


@pytest.mark.parametrize("mode", range(16))
def test_a_mode_is_a_truth_table_within_the_pasted_box(mode):
    rows = random.Random(mode).choices("bo", k=30), ["o", *random.Random(-mode - 99).choices("bo", k=18), "o"]
    expected = {(x, 0) for x in range(20, 30) if rows[0][x] == "o"}
    for x, pair in enumerate(zip(*rows, strict=False)):
        old, new = (letter == "o" for letter in pair)
        expected |= {(x, 0)} if (old or new) and f"{mode:04b}"[2 * new + old] == "1" else set()
    for spelling in (mode, f"{mode:04b}"):
        pattern = read(f"PASTEMODE {spelling} PASTE {''.join(rows[1])}!", "".join(rows[0]) + "!")
        assert pattern.cells.points() == expected


@pytest.mark.parametrize(
    ("rule", "script", "result"),
    [
        ("/2/3", "PASTE .B!", "ABB!"),
        ("/2/3", "PASTEMODE COPY PASTE B.A!", "B.A!"),
        ("LifeHistory", "PASTE CDC!", "A.A!"),
        ("LifeHistory", "PASTEMODE COPY PASTE CD!", "CDB!"),
    ],
)
def test_states_are_pasted(rule, script, result):
    assert read(script, "A.B!", rule).cells == read("", result, rule).cells


def test_on_a_grid_pastes_count_from_the_centred_runs_and_stop_at_the_edge():
    text = b"#C [[ PASTE 9o! 4 0 ]]\nx = 4, y = 2, rule = B3/S23:T10,10\no3b$o!"
    assert parse_pattern(text, "a").snapshot().cells.points() == {
        (-2, -1),
        (-2, 0),
        (2, -1),
        (3, -1),
        (4, -1),
    }


@pytest.mark.parametrize(
    ("script", "name", "population"),
    [
        *((name, name, 0) for name in ("RANDOMIZE", "RANDOMIZE2", "KILLGLIDERS")),
        *((f"{name} 9", name, 0) for name in ("STARTFROM", "MAXGRIDSIZE", "DELETERANGE")),
        ("PASTET 5 PASTE o! PASTET 0 PASTE 2o! 3 3", "PASTET", 2),
        ("PASTET EVERY 30 PASTE o!", "PASTET", 1),
        ("PASTET EVERY 30 1 PASTE o!", "PASTET", 0),
        ("RECIPE r 4 PASTET 0 r PASTE o!", "PASTET", 1),
        ("PASTE o! YT 1 7 PASTE 3o! 5 5", "PASTET", 1),
        ("RLE a RANDCELLS 5 5 PASTE a", "RANDCELLS", 0),
        ("PASTE nothing", "nothing", 0),
        ("[[ PASTE nothing PASTEMODE XOR PASTE 3o!", "nothing", 3),
        ("PASTE o! 0.5", "position", 0),
        ("RLE a o999999b3o! PASTE a[999999]", "too far", 0),
    ],
)
def test_what_is_not_followed_is_named_and_stays_so_once_written(tmp_path, script, name, population):
    pattern = read(script)
    assert name in pattern.warnings[0] and pattern.cells.population == population
    write_pattern(tmp_path / "a.rle", Document.of(pattern).pattern(pattern.snapshot()))
    assert read_pattern(tmp_path / "a.rle").cells == pattern.cells


def test_a_later_generation_gets_no_paste():
    pattern = read("PASTE 3o!", above="#CXRLE Pos=0,0 Gen=9\n")
    assert pattern.cells.population == 0 and "past generation 0" in pattern.warnings[0]


@pytest.mark.parametrize(
    "script", ["PASTE 999999999o!", "PASTE o! " * (MAX_PASTES + 1)], ids=["cells", "many"]
)
def test_too_much_pasting_is_refused(script):
    with pytest.raises(LifeglowError, match="more than"):
        read(script)


@pytest.mark.parametrize("name", ["a.rle", "b.rle", "b.mc", "b.cells", "b.lif"])
def test_saving_neither_loses_nor_repeats_a_paste(tmp_path, name):
    source = tmp_path / "a.rle"
    source.write_text('#C [[ YOFFSET 2 PASTEMODE XOR PASTE 5o! -4 2 LABEL 1 1 8 "a" ]]\nx = 3, y = 1\n3o!')
    first = pattern = read_pattern(source)
    assert first.cells.points() == {(x, 0) for x in (-4, -3, -2, -1, 1, 2)}
    for _ in range(2):
        path = tmp_path / name
        document = Document.of(pattern, path, pattern.snapshot())
        write = (
            partial(write_over, document=document, old=path.read_bytes()) if path.exists() else write_pattern
        )
        save_world(document, pattern.snapshot(), write)
        pattern = read_pattern(path)
        assert (pattern.cells, label_square(pattern), pattern.warnings) == (first.cells, (1, -1), ())
        assert "(PASTE 5o! -4 2)" in " ".join(pattern.comments)


def test_an_autosave_holds_its_cells_whatever_its_script_says(tmp_path):
    world, document = read("", "3o!").snapshot(), Document(comments=("[[ PASTE 2o$2o! 9 9 ]]",))
    write_world(tmp_path / "a.lifeglow", SavedWorld(world, None, document))
    saved = read_world(tmp_path / "a.lifeglow")
    assert (saved.world, saved.document.comments) == (world, document.comments)
    assert saved.document.pattern(world).comments == ("(PASTE 2o$2o! 9 9)",)


def test_a_position_moves_the_pattern_but_not_its_labels():
    assert label_square(parse_pattern(FORUM_POSITION.encode(), "a")) == (0, 0)


def test_a_world_taken_as_a_pattern_keeps_its_labels_on_their_squares():
    pattern = parse_pattern(FORUM_POSITION.encode(), "a")
    assert label_square(Document.of(pattern).pattern(pattern.snapshot())) == (0, 0)


def test_labels_in_a_released_file_stay_on_their_squares(tmp_path):
    path = tmp_path / "a.rle"
    path.write_text('#CXRLE Pos=-20,7 Gen=3\n#C [[ LABEL 1 0 8 "a" ]]\nx = 2, y = 2, rule = B3/S23\n2o$2o!\n')
    for _ in range(3):
        pattern = read_pattern(path)
        assert label_square(pattern) == (-19, 7)
        document = Document.of(pattern, path, pattern.snapshot())
        write_over(path, document.pattern(pattern.snapshot()), document, path.read_bytes())


def test_the_view_and_speed_follow_the_runs_and_not_the_header():
    pattern = parse_pattern(FORUM_VIEW.encode(), "a")
    script = read_script(pattern.comments)
    assert (Document.of(pattern).middle, script.speed, script.step) == ((51, 1), 60, 4)
    assert script.labels[0].lines_with({"G": "3", "P": "8"}) == ["Gen 3, pop 8"]


def test_fading_adds_no_heat():
    # This ship of Brian's Brain has two births and two deaths a step, and two more squares fade.
    assert lifeglow.identify(lifeglow.parse_pattern("x = 2, y = 2, rule = /2/3\nAB$AB!")).heat == 4
