"""The window keeps every state, wherever a world goes."""

import pygame
import pytest

from game.ui.files import clipboard
from game.world.patterns.files import parse_pattern, read_pattern

TEXTS = [
    "x = 6, y = 2, rule = LifeHistory\nABCDEF$2.B!",
    "x = 4, y = 1, rule = 345/2/200\nApBwC.!",
    "[M2]\n#R LifeHistory\n1 1 4 2 5\n",
]


def shape(cells):
    return cells.read(cells.bounds).tolist()


@pytest.mark.parametrize("text", TEXTS)
def test_a_dropped_file_is_saved_without_a_question_and_comes_back(start, player, tmp_path, text):
    (path := tmp_path / "a.rle").write_text(text)
    source = read_pattern(path)
    player.send(pygame.Event(pygame.DROPFILE, file=str(path)))
    assert player.notice == "Opened a.rle."
    player.press("Ctrl+S")
    assert player.overlay is None and path.read_text() != text
    assert (read_pattern(path).cells, read_pattern(path).rule) == (source.cells, source.rule)
    player.shell.autosave.flush()
    again = start().world
    assert (again.cells(), again.rule) == (source.cells, source.rule)


@pytest.mark.parametrize("text", TEXTS)
def test_the_clipboard_keeps_every_state(player, monkeypatch, text):
    copied, source = [], parse_pattern(text.encode(), "it")
    monkeypatch.setattr(clipboard, "clipboard_text", lambda: text)
    monkeypatch.setattr(clipboard, "put_clipboard_text", copied.append)
    player.press("Ctrl+V", "Enter", "Ctrl+A", "Ctrl+C")
    back = parse_pattern(copied[0].encode(), "it")
    assert (shape(back.cells), back.rule) == (shape(source.cells), source.rule)


def test_a_giant_opens_and_runs_with_its_marks(player, tmp_path):
    nodes = "".join(f"{level + 1} {level} {level} {level} {level}\n" for level in range(1, 40))
    (path := tmp_path / "a.mc").write_text(f"[M2]\n#R LifeHistory\n1 3 2 0 0\n{nodes}")
    player.send(pygame.Event(pygame.DROPFILE, file=str(path)))
    assert (str(player.world.rule), player.world.population) == ("LifeHistory", 2 * 4**39)
    player.press("S")
    assert player.world.generation == 1 and not player.session.document.on_disk.left_out


def test_states_that_the_rule_lacks_are_never_lost_in_silence(start, player, monkeypatch):
    monkeypatch.setattr(clipboard, "clipboard_text", lambda: "2A$2B!")
    player.press("Ctrl+V")
    assert "states that" in player.notice
    brain = parse_pattern(b"x = 2, y = 2, rule = /2/3\n2A$2B!", "it")
    assert "Dying" in start(pattern=brain, rule=player.world.rule).notice
