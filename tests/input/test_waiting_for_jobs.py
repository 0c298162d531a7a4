"""Long work shows a bar, can be stopped, and keeps its place among what the player does."""

import threading

import pygame
import pytest

from game.base.geometry import Box
from game.session import session, timekeeper
from game.ui.files import actions, clipboard
from game.world.patterns.files import parse_pattern, read_pattern

ROW = {(0, 0), (1, 0), (2, 0)}
ESC = pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0, unicode="", scancode=0)


@pytest.fixture
def slow(player, monkeypatch):
    """Make a function's next call last until the bar has shown and the events have been taken in."""

    def slow(owner, name, *events):
        work, meanwhile, over = getattr(owner, name), player.shell.jobs.on_wait, threading.Event()
        waiting, unsent = player.app.job_waiter, list(events)

        def held_up(*arguments, **options):
            monkeypatch.setattr(owner, name, work)
            assert over.wait(30)
            return work(*arguments, **options)

        def watch(job):
            meanwhile(job)
            if waiting.label and unsent:
                event = unsent.pop(0)
                pygame.event.post(event() if callable(event) else event)
            elif waiting.label and not pygame.event.peek():
                over.set()

        pygame.event.clear()
        monkeypatch.setattr(owner, name, held_up)
        player.shell.jobs.on_wait = watch

    return slow


def drop(path):
    return pygame.Event(pygame.DROPFILE, file=str(path))


@pytest.mark.parametrize("key", ["R", "C", "T", "Delete", "Shift+F", "Ctrl+3", "Ctrl+X", "+"])
def test_escape_stops_an_edit_and_nothing_changes(player, slow, key):
    player.drag((0, 0), (2, 0))
    player.press("Ctrl+A")
    grid = player.world.grid
    slow(session, "make_world", ESC)
    player.press(key)
    assert (player.notice, player.cells, player.world.grid) == ("Stopped.", ROW, grid)
    player.press("Ctrl+Z")
    assert player.cells == set()


def test_the_stop_button_stops_an_undo_and_history_stays_where_it_was(player, slow):
    player.drag((0, 0), (2, 0))
    player.click((5, 5))
    slow(
        timekeeper,
        "make_world",
        lambda: pygame.Event(pygame.MOUSEBUTTONDOWN, pos=player.app.job_waiter._stop_rect.center, button=1),
    )
    player.press("Ctrl+Z")
    assert (player.notice, player.cells) == ("Stopped.", ROW | {(5, 5)})
    player.press("Ctrl+Z")
    assert player.cells == ROW


def test_the_later_of_two_dropped_files_wins(player, slow, tmp_path):
    (tmp_path / "a.rle").write_text("o!")
    (tmp_path / "b.rle").write_text("3o!")
    slow(actions, "read_pattern", drop(tmp_path / "b.rle"))
    player.send(drop(tmp_path / "a.rle"))
    player.send(*player.app.job_waiter.events())
    assert (player.cells, player.session.document.path.name) == (ROW, "b.rle")


def test_a_stopped_save_leaves_the_file_and_the_next_save_lands(player, slow, tmp_path):
    (path := tmp_path / "a.rle").write_text("3o!")
    player.send(drop(path))
    player.click((5, 5))
    slow(actions, "save_world", ESC)
    player.press("Ctrl+S")
    player.wait_for_jobs()
    assert path.read_text() == "3o!" and not list(tmp_path.glob(".*.tmp"))
    player.press("Ctrl+S")
    assert read_pattern(path).cells.points() == ROW | {(5, 5)}


@pytest.fixture
def stripes(player):
    player.session.change_cells(
        "stripes", lambda cells: cells.from_points((x, y) for x in range(-32, 32, 2) for y in range(-16, 16))
    )
    player.board.selection.select(Box(-32, -16, 64, 32))
    return player.cells


def test_what_is_too_long_as_rle_is_copied_as_macrocell(player, stripes, monkeypatch):
    monkeypatch.setattr(clipboard, "MAX_COPY_LENGTH", 1000)
    player.press("Ctrl+C")
    text = pygame.scrap.get_text()
    assert text.startswith("[M2]") and parse_pattern(text.encode(), "").cells.points() == stripes


def test_what_does_not_fit_is_refused_and_not_cut(player, stripes, monkeypatch):
    monkeypatch.setattr(clipboard, "MAX_COPY_LENGTH", 50)
    player.press("Ctrl+X")
    assert "too much to copy" in player.notice and player.cells == stripes


@pytest.mark.parametrize("text", ["xq4_153", "glider", "> bo$2bo$3o!"])
def test_paste_takes_what_the_command_line_takes(player, text):
    pygame.scrap.put_text(text)
    player.press("Ctrl+V", "Enter")
    assert len(player.cells) == 5
