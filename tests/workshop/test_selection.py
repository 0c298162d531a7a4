"""Selecting, stepping and pasting on the workshop's bench."""

import pytest

from game.base.geometry import Box
from game.base.grid import parse_grid
from game.render.pixels.palette import DEAD
from game.ui.widgets.text_field import clipboard_text, put_clipboard_text
from game.world.cells.cell_set import CellSet
from game.world.content.library import find_entry
from game.world.patterns.files import parse_pattern
from game.world.patterns.placing import wrap_onto_grid
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from tests import golly
from tests.learn.test_learning import begin
from tests.learn.test_modes import WITH_SCENERY

GRID = parse_grid("64x36")
GLIDER = CellSet.from_points({(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)})
BLINKER = CellSet.from_points({(-9, 0), (-8, 0), (-7, 0)})
BLOCK = CellSet.from_points({(0, 0), (1, 0), (0, 1), (1, 1)})


@pytest.fixture
def bench(player):
    player.click("more tools")
    player.press("M")
    return player


def lay(player, cells, rule=LIFE):
    player.shell.start_world(Snapshot(wrap_onto_grid(GRID, cells), rule, GRID))
    player.app.refresh()


def pictured(player):
    """The live squares that the board shows, ghost and all."""
    shown = player.cells
    for cells, shade, offset in player.board.selection.layers():
        points = cells.moved(*offset).inside(GRID.box).points()
        shown = shown - points if shade == DEAD else shown | points
    return shown


def test_a_held_glider_steps_and_lands_where_it_has_flown(bench):
    put_clipboard_text("bo$2bo$3o!")
    bench.move((1, 1))
    bench.press("Ctrl+V", *"ZZZZZ", "Shift+Z", "→")
    assert bench.notice.startswith("4 generations on.")
    bench.click((1, 1))
    assert bench.cells == GLIDER.moved(2, 1).points()


def test_the_selection_steps_alone_and_undo_brings_it_back_still_selected(bench):
    lay(bench, GLIDER | BLINKER)
    bench.click((1, 2))
    bench.press("Ctrl+Space", "Z", "Z", "Z")
    assert bench.cells == (GLIDER.moved(1, 1) | BLINKER).points() and bench.world.generation == 0
    bench.press(*["Ctrl+Z"] * 4)
    assert bench.board.selection.box == GLIDER.bounds
    for _ in range(4):
        bench.click("step part back")
    bench.click("step outside")
    assert bench.cells == GLIDER.moved(-1, -1).points() | {(-8, -1), (-8, 0), (-8, 1)}


def test_what_has_no_past_says_so_and_stays(bench):
    lay(bench, cells := CellSet.from_points({(0, 0), (1, 0), (0, 1)}))
    bench.press("Ctrl+A", "Shift+Z")
    assert "cannot step back" in bench.notice and bench.cells == cells.points()


@pytest.mark.parametrize("name", ["pulsar", "Gosper glider gun", "LWSS"])
@pytest.mark.parametrize("centre", [(0, 0), (31, -18)])
def test_a_click_selects_a_whole_object_even_across_the_wrap(bench, name, centre):
    cells, other = find_entry(name).pattern.cells.centred_on(centre), BLOCK.moved(-8, 9)
    lay(bench, cells | other)
    x, y = GRID.wrapped(min(cells.points()))
    bench.click((x, y))
    assert bench.board.selection.region.frame[2:] == cells.bounds[2:]
    bench.drag((x, y), (x + 1, y))
    assert bench.cells == (wrap_onto_grid(GRID, cells.moved(1, 0)) | other).points()


def test_a_neighbour_that_pokes_into_an_objects_box_is_left_alone(bench):
    gun = find_entry("Gosper glider gun").pattern.cells.centred_on()
    block = BLOCK.moved(gun.bounds.right - 2, gun.bounds.bottom - 1)
    lay(bench, gun | block)
    assert block.inside(gun.bounds).population
    bench.click(min(gun.points()))
    bench.press("Ctrl+C")
    assert parse_pattern(clipboard_text().encode(), "text").cells == gun
    bench.drag((0, 0), (0, 4))  # over the block
    bench.drag((0, 4), (0, -8))
    assert bench.cells == (gun.moved(0, -8) | block).points()
    bench.press("Ctrl+Z", "Ctrl+Z", "Delete")
    assert bench.cells == block.points()


def test_identify_names_just_the_object_that_was_clicked(bench):
    lay(bench, GLIDER.moved(30, 0))
    bench.click((31, 0))
    bench.press("Shift+I")
    bench.wait_for_jobs()
    assert bench.board.identify_card.answer.identity.name.lower() == "glider"


def test_a_click_on_nothing_deselects(bench):
    lay(bench, GLIDER)
    bench.click((1, 0))
    bench.click((20, 10))
    assert bench.board.selection.box is None


def test_a_click_takes_an_objects_states_with_it(bench):
    ship = parse_pattern(b"x = 2, y = 2, rule = /2/3\n2A$2B!", "text")
    lay(bench, ship.cells | ship.cells.moved(9, 0), ship.rule)
    bench.click((0, 0))
    bench.press("Z", "Z", "Shift+Z")
    assert bench.world.cells() == ship.cells.moved(0, -1) | ship.cells.moved(9, 0)


@pytest.mark.parametrize(
    ("mode", "left"),
    [
        ("Or", {(9, 0), (9, 1), (10, 1), (11, 1), (20, 1)}),
        ("Copy", {(10, 1), (11, 1), (20, 1)}),
        ("Xor", {(9, 0), (9, 1), (11, 1), (20, 1)}),
        ("And", {(10, 1), (20, 1)}),
    ],
)
def test_a_cut_keeps_its_margins_and_the_ghost_shows_what_each_mode_will_do(bench, mode, left):
    lay(bench, CellSet.from_points({(0, 1), (1, 1), (9, 0), (9, 1), (10, 1), (20, 1)}))
    bench.drag((-1, 0), (3, 2))
    bench.press("Ctrl+X", "Ctrl+V")
    bench.click(f"paste as {mode}")
    bench.move((11, 1))
    assert pictured(bench) == left
    bench.click((11, 1))
    assert bench.cells == left
    bench.press("Ctrl+Z")
    assert bench.cells == {(9, 0), (9, 1), (10, 1), (20, 1)}


def test_paste_in_place_restores_a_cut_and_as_xor_cancels_it(bench):
    lay(bench, cells := GLIDER.moved(-20, 7) | BLOCK)
    bench.drag((-23, 5), (-15, 12))
    bench.press("Ctrl+X", "Esc", "Ctrl+Shift+V")
    assert bench.cells == cells.points() and bench.board.selection.box == Box(-23, 5, 9, 8)
    assert golly.shape_in(golly.run_text(clipboard_text(), 4)) == golly.shape(GLIDER.points())
    bench.press("Ctrl+Shift+A")
    assert bench.board.selection.box == Box(-20, 7, 3, 3)
    bench.press("F9")
    bench.click("Paste mode…")
    bench.click("Xor")
    bench.press("Ctrl+Shift+V")
    assert bench.cells == BLOCK.points()


@pytest.mark.parametrize(
    ("text", "words"),
    [("3o!", "does not say where"), ("#CXRLE Pos=500,0\nx = 3, y = 1\n3o!", "does not fit")],
)
def test_paste_in_place_needs_a_place_on_this_grid(bench, text, words):
    put_clipboard_text(text)
    bench.press("Ctrl+Shift+V")
    assert words in bench.notice and not bench.cells


@pytest.mark.parametrize("size", ["0", "2", "999999999"])
def test_a_header_that_is_plainly_wrong_gives_no_margins(bench, size):
    put_clipboard_text(f"x = {size}, y = {size}\nbo$2bo$3o!")
    bench.press("Ctrl+V")
    assert bench.board.selection.clip.box[2:] == (3, 3)


def test_turning_in_place_ignores_the_mode(bench):
    lay(bench, GLIDER)
    bench.click((1, 0))
    bench.press(*["Shift+M"] * 3, "X")
    assert bench.cells == GLIDER.mirrored().moved(3, 0).points()


def test_a_challenge_allows_none_of_it(player):
    begin(player, "Puzzles", WITH_SCENERY)
    before = player.cells
    put_clipboard_text("#CXRLE Pos=0,0\nx = 3, y = 1\n3o!")
    player.press("Ctrl+A", "Z", "Ctrl+Shift+Space", "Ctrl+Shift+V", "M", "Esc")
    area = WITH_SCENERY.area
    scenery = min(cell for cell in before if not area.contains(*cell))
    player.click(scenery)
    assert player.board.selection.box.contains(*scenery)
    player.press("Delete")
    assert player.cells == before


def test_margins_wider_than_the_grid_are_dropped(bench):
    put_clipboard_text("#CXRLE Pos=0,0\nx = 500, y = 500\nbo$2bo$3o!")
    bench.press("Ctrl+V")
    assert len(pictured(bench)) == 5


def test_the_bar_measures_the_whole_of_an_object_across_the_wrap(bench, screen_text):
    lay(bench, GLIDER.moved(30, 0))
    bench.click((31, 0))
    assert {"3 × 3", "5 alive"} <= set(screen_text(bench))
