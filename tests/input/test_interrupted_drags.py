"""A drag ends when its board leaves the screen."""

import pygame
import pytest

ROW = {(0, 0), (1, 0), (2, 0)}


def go_on_dragging(player):
    player.send(pygame.Event(pygame.MOUSEMOTION, pos=(900, 500)))
    player.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=(900, 500), button=1))


@pytest.mark.parametrize("tool", ["D", "L"])
@pytest.mark.parametrize("keys", ["Ctrl+Tab", "Ctrl+T", "Ctrl+W", "A", "P"])
def test_a_stroke_keeps_what_was_drawn_and_no_more(player, tool, keys):
    player.press("Ctrl+T", tool)
    board = player.board
    player.down((0, 0))
    player.move((2, 0))
    player.press(keys)
    go_on_dragging(player)
    assert board.session.snapshot().cells.points() == ROW
    assert not board.session.is_mid_stroke
    assert board is player.board or (board.session.is_suspended and not player.cells)


def test_a_dropped_file_ends_a_stroke(player, tmp_path):
    (tmp_path / "block.rle").write_text("x = 2, y = 2\n2o$2o!")
    board = player.board
    player.down((0, 0))
    player.move((2, 0))
    player.send(pygame.Event(pygame.DROPFILE, file=str(tmp_path / "block.rle")))
    go_on_dragging(player)
    assert (board.session.snapshot().cells.points(), player.world.population) == (ROW, 4)


def test_a_selection_is_put_down_where_it_had_got_to(player):
    player.press("Ctrl+T")
    player.drag((0, 0), (2, 0))
    player.press("M")
    player.drag((-1, -1), (3, 1))
    player.down((1, 0))
    player.move((1, 5))
    player.press("Ctrl+Tab")
    go_on_dragging(player)
    player.press("Ctrl+Tab")
    assert player.cells == {(x, 5) for x, _ in ROW}


def test_a_drag_made_with_keys_ends_too(player):
    player.press("Ctrl+T", "L")
    board, focus = player.board, player.shell.dialogs.focus
    focus.focused, focus.by_keyboard = "cursor", True
    player.press("Shift+Enter", "→", "→", "Ctrl+Tab")
    assert board.session.snapshot().cells.points() == ROW
