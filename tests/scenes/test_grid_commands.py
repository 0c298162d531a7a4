"""Golly's other grids in the window."""

import pytest

from game.base.grid import Edge, parse_grid
from game.render.seams import seam_marks
from game.session.clip import Clip
from game.session.storage.document import Document
from game.session.storage.worlds import SavedWorld, read_world, write_world
from game.ui.files.place_pattern import use_rule
from game.world.patterns.formats.rle import rle_cells
from game.world.patterns.pattern import Pattern
from game.world.rules.parse import parse_rule

GLIDER = rle_cells("bo$2bo$3o!")


@pytest.fixture
def playing(start):
    return lambda spelling, cells=GLIDER: start(
        window=(800, 600), pattern=Pattern(cells), grid=parse_grid(spelling)
    )


def choose(player, label):
    player.press("Shift+G")
    player.click(label)


def test_the_menu_offers_every_shape_and_none_loses_a_square(playing):
    player = playing("64x36")
    player.press("R")
    population = player.world.population
    for label, spelling in [
        ("Klein bottle", "64x36:klein"),
        ("Swap the edges", "64x36:klein-sides"),
        ("Shifted Klein bottle", "64x36:klein+1"),
        ("Cross-surface", "64x36:cross"),
        ("Shifted torus", "64x36:shift+8"),
        ("Tube", "infx36"),
        ("Swap the edges", "64xinf"),
        ("Corridor", "infx36:walls"),
        ("Sphere", "64x64:sphere"),
    ]:
        choose(player, label)
        assert (str(player.world.grid), player.world.population) == (spelling, population)
    player.press("Ctrl+Z")
    assert player.world.grid.edge is Edge.CORRIDOR
    player.press("Ctrl+1")
    assert str(player.world.grid) == "64x36"


def test_a_typed_grid_is_used_and_a_bad_one_keeps_the_dialog(playing):
    player = playing("64x36")
    for text, spelling in ("9x8:sphere", "64x36"), ("30x20:shift-sides-3", "30x20:shift-sides-3"):
        choose(player, "Type a grid…")
        player.press("Ctrl+A")
        player.type(text)
        player.press("Enter")
        assert (str(player.world.grid), player.overlay is None) == (spelling, text == spelling)
        player.press("Esc")


def test_what_is_held_over_an_edge_lands_where_it_is_shown(playing):
    player = playing("20x20:klein", rle_cells("!"))
    player.board.selection.hold(Clip.of(GLIDER, (-5, -10)))
    shown = {
        cell
        for layer in player.board.selection.layers()
        for cell in layer.cells.moved(*layer.offset).points()
    }
    player.press("Enter")
    assert player.cells == {cell for cell in shown if player.world.grid.contains(cell)}
    assert len(player.cells) == 5 and (4, 9) in player.cells


def test_a_strip_is_drawn_on_and_filled_only_between_its_edges(playing):
    player = playing("infx10:walls", rle_cells("!"))
    player.drag((3, 3), (3, 8))
    assert player.cells == {(3, 3), (3, 4)}
    player.press("R")
    bounds = player.world.bounds()
    assert (bounds.y, bounds.height, bounds.width > 40) == (-5, 10, True)
    assert player.session.snapshot().cells == player.world.cells()


def test_a_rule_that_cannot_run_there_offers_a_wrapping_grid(playing):
    player = playing("20x20:cross")
    use_rule(player.board, rule := parse_rule("W110"))
    assert "cannot be a cross-surface" in player.notice and player.world.rule != rule
    player.board.notices.current.offer[1]()
    assert (player.world.rule, str(player.world.grid)) == (rule, "20x20")


@pytest.mark.parametrize("spelling", ["20x20:klein-sides+1", "20xinf:walls"])
def test_the_autosave_keeps_the_grid(spelling, tmp_path):
    world = Pattern(GLIDER.moved(-10, 5)).snapshot(grid=parse_grid(spelling))
    write_world(tmp_path / "saved", SavedWorld(world, None, Document()))
    assert read_world(tmp_path / "saved").world == world


@pytest.mark.parametrize(
    ("spelling", "partners"),
    [
        ("10x10:klein", [((1, 4), (0, 1), (-1, 0)), ((4, -2), (1, 0), (0, 1))]),
        ("10x10:shift+4", [((4, 4), (0, 1), (1, 0)), ((4, -2), (1, 0), (0, 1))]),
        ("10x10:sphere", [((-5, -2), (-1, 0), (0, 1)), ((4, -2), (1, 0), (0, 1))]),
    ],
)
def test_the_marks_show_where_an_edge_comes_back_and_which_way_round(spelling, partners):
    grid = parse_grid(spelling)
    assert [mark[1:] for mark in seam_marks(grid, grid.box)[1::2]] == partners


def test_the_offer_to_undo_a_cut_goes_once_undo_would_take_back_something_else(player):
    room = player.world.grid.box
    player.click((room.x, 0))
    player.click((room.right - 1, 0))
    player.shell.run("smaller grid")
    player.send()
    assert "cuts off" in player.notice
    player.click((0, 0))
    assert "cuts off" not in player.notice
