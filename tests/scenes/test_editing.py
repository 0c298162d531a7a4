import pygame
import pytest

from game.base.geometry import Box
from game.world.patterns.files import parse_pattern
from game.world.rules.life import HIGHLIFE

ELL = {(0, 0), (0, 1), (0, 2), (1, 2)}


@pytest.fixture
def ell(player):
    """An L, selected."""
    player.drag((0, 0), (0, 2), (1, 2))
    player.press("M")
    player.drag((0, 0), (1, 2))
    return player


def test_a_line_shows_until_it_is_let_go_and_is_one_undo(player):
    player.press("L")
    player.drag((0, 0), (9, -4), (3, 3))
    assert player.cells == {(0, 0), (1, 1), (2, 2), (3, 3)}
    player.press("Ctrl+Z")
    assert player.cells == set()
    player.press("Ctrl+Shift+Z")
    assert len(player.cells) == 4


def test_the_eraser_never_draws(player):
    player.drag((0, 0), (3, 0))
    player.click("eraser")
    player.drag((-3, 0), (1, 0))
    assert player.cells == {(2, 0), (3, 0)}


def test_a_mirror_repeats_the_stroke(player):
    player.press("Y")
    player.click("All four ways")
    player.click((4, 2))
    assert player.cells == {(4, 2), (-5, 2), (4, -3), (-5, -3)}


def test_a_selection_is_dragged(ell):
    ell.drag((1, 1), (6, -2))
    assert ell.cells == {(x + 5, y - 3) for x, y in ELL}
    assert ell.board.selection.box == Box(5, -3, 2, 3)
    ell.press("Ctrl+Z")
    assert ell.cells == ELL


def test_a_lifted_selection_that_is_dropped_loses_nothing(ell):
    ell.press("Enter", "→", "T", "Esc")
    assert ell.cells == ELL
    ell.press("Enter", "→", "Enter")
    assert ell.cells == {(x + 1, y) for x, y in ELL}


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (["T"], {(0, 0), (1, 0), (2, 0), (0, 1)}),
        (["T"] * 4, ELL),
        (["X"], {(1, 0), (1, 1), (1, 2), (0, 2)}),
        (["Shift+X"], {(0, 0), (0, 1), (0, 2), (1, 0)}),
        (["Delete"], set()),
        (["Ctrl+X"], set()),
    ],
)
def test_a_selection_is_turned_flipped_and_deleted(ell, keys, expected):
    ell.press(*keys)
    assert ell.cells == expected


def test_a_random_fill_stays_inside(player):
    player.press("M")
    player.drag((-10, -10), (9, 9))
    player.click("fill at random")
    assert len(player.cells) > 50 and Box(-10, -10, 20, 20).covers(player.world.bounds())


def test_copy_and_paste_follows_the_pointer(ell):
    ell.press("Ctrl+C", "Ctrl+V")
    ell.move((-5, 5))
    ell.click((-11, 9))
    assert ell.cells == ELL | {(x - 12, y + 8) for x, y in ELL}


def test_select_all_and_copy_gives_the_whole_world(ell):
    ell.press("S", "Ctrl+A", "Ctrl+C")
    copied = parse_pattern(pygame.scrap.get_text().encode(), "copy")
    assert (copied.cells, copied.grid, copied.generation) == (ell.world.cells(), ell.world.grid, 1)


def test_a_paste_brings_its_rule_and_room_to_an_empty_board(player):
    pygame.scrap.put_text("x = 100, y = 1, rule = B2/S\r\n100o!")
    player.press("Ctrl+V", "Enter")
    assert (str(player.world.rule), player.world.population) == ("B2/S", 100)


@pytest.mark.parametrize(("text", "cause"), [("Dear all, hello.", "not a pattern"), ("", "Open")])
def test_a_bad_paste_says_why_and_changes_nothing(ell, text, cause):
    pygame.scrap.put_text(text)
    ell.press("Ctrl+V", "Enter", "Esc")
    assert ell.cells == ELL
    ell.press("Ctrl+V")
    assert cause in ell.notice


def test_the_wheel_zooms_at_the_pointer_and_f_fits(player):
    player.drag((20, 10), (21, 10))
    before, grid = player.pixel_of((20, 10)), player.world.grid
    player.wheel((20, 10), 3)
    assert player.board.view.camera.visible().width < 40
    assert player.pixel_of((20, 10)) == pytest.approx(before, abs=3)
    player.press("Shift+→")
    assert player.pixel_of((20, 10))[0] < before[0] - 50
    player.press("F")
    assert (player.pixel_of((20, 10)), player.world.grid) == (before, grid)


def test_step_back_the_timeline_and_back_to_the_drawing(player):
    player.press("R")
    drawn = player.cells
    player.press("S")
    first = player.cells
    player.press("S", "←")
    assert player.cells == first
    player.press("Space")
    player.wait(3)
    player.press("Space")
    last = player.world.generation
    player.click("timeline")
    assert player.world.generation == pytest.approx(last / 2, abs=1)
    player.click("restart")
    assert (player.cells, player.world.generation) == (drawn, 0)


def test_clear_and_a_change_of_rule_are_undone(ell):
    ell.session.set_rule(HIGHLIFE)
    ell.press("C")
    ell.click("undo")
    assert (ell.cells, ell.world.rule) == (ELL, HIGHLIFE)
