"""Text as SDL delivers it on X11: a line at a time, and without its blank lines."""

import pygame

from tests.sdl_queue import drop_lines


def drop(*texts):
    for text in texts:
        yield pygame.Event(pygame.DROPBEGIN)
        yield from (pygame.Event(pygame.DROPTEXT, text=line) for line in text.splitlines() if line)
        yield pygame.Event(pygame.DROPCOMPLETE)


def test_two_drops_in_one_frame_are_not_joined(player):
    player.send(*drop("x = 3, y = 1\n3o!", "x = 3, y = 3\n\nbo$2bo$\n3o!"))
    assert player.board.selection.clip.cells.population == 5


def test_a_drawing_whose_empty_rows_may_be_lost_is_refused(player):
    player.send(*drop("!Name: Two blocks\nOO\nOO\n\nOO\nOO"))
    assert player.board.selection.clip is None and "blank lines" in player.notice


def test_a_drawing_that_spells_out_its_empty_rows_is_taken(player):
    player.send(*drop("OO\nOO\n..\nOO\nOO"))
    assert player.board.selection.clip.cells.bounds.height == 5


def test_text_that_may_have_overflowed_sdls_queue_is_refused(player):
    player.send(*drop("x = 1, y = 70000\n" + "o$\n" * 65_000))
    assert player.board.selection.clip is None and "too long" in player.notice


def test_text_that_is_not_utf_8_is_refused_whole(player):
    pygame.event.clear()
    drop_lines([b"#C caf\xe9", *[b"o$"] * 300])
    player.send(*player.app.job_waiter.events())
    player.send(*player.app.job_waiter.events())
    assert player.board.selection.clip is None and "UTF-8" in player.notice
