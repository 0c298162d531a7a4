"""The screen, the clipboard and keyboard layouts."""

import os
import subprocess
import sys

import pygame
import pytest

from game.ui.widgets import keys, text_field
from tests.window.desktop import MAIN

CTRL = pygame.KMOD_LCTRL | pygame.KMOD_LGUI


def test_the_screen_may_sleep(player):
    assert pygame.display.get_allow_screensaver()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so(tmp_path):
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in screens}
    environment["XDG_RUNTIME_DIR"] = str(tmp_path)
    game = subprocess.run(
        [sys.executable, MAIN], env=environment, capture_output=True, text=True, timeout=120
    )
    assert game.returncode != 0
    assert "no display" in game.stderr and "Traceback" not in game.stderr


def test_a_busy_clipboard_gives_a_message(player, monkeypatch):
    def busy(text):
        raise pygame.error("Couldn't open clipboard")

    monkeypatch.setattr(pygame.scrap, "put_text", busy)
    player.press("P")
    player.type("gun")
    player.press("Ctrl+C")
    assert "Nothing was copied" in player.notice


def test_any_text_can_be_copied(player):
    text_field.put_clipboard_text("caf\udce9\0é")
    assert text_field.clipboard_text() == "caf? é"


@pytest.mark.parametrize(
    ("layout", "place", "key", "text", "mod", "chord"),
    [
        ("French", "1", "1", "&", CTRL, "Ctrl+1"),
        ("French", "6", "6", "-", CTRL, "Ctrl+−"),
        ("Czech", "1", "1", "+", CTRL, "Ctrl+1"),
        ("Czech", "1", "1", "+", 0, "+"),
        ("Czech", "F", "f", "[", pygame.KMOD_RALT, "["),
        ("Swiss", "1", "1", "+", CTRL | pygame.KMOD_LSHIFT, "Ctrl++"),
        ("German", "RIGHTBRACKET", "+", "+", 0, "+"),
        ("Dvorak", "Q", ";", ";", CTRL, "Ctrl+;"),
        ("Russian", "LEFTBRACKET", "х", "х", 0, "["),
        ("Russian", "COMMA", "б", "б", CTRL, "Ctrl+,"),
        ("Russian", "7", "7", "?", pygame.KMOD_LSHIFT, "?"),
        ("Greek", "Q", ";", ";", CTRL, "Ctrl+Q"),
        ("Hebrew", "Q", "/", "/", CTRL, "Ctrl+Q"),
        ("Hebrew", "W", "'", "'", 0, "W"),
    ],
)
def test_every_layout_reaches_the_shortcuts(layout, place, key, text, mod, chord):
    scancode = getattr(pygame, f"KSCAN_{place}")
    press = pygame.Event(pygame.KEYDOWN, key=ord(key), scancode=scancode, unicode=text, mod=mod)
    assert keys.chord_of(press, latin=layout not in ("Russian", "Greek", "Hebrew")) == chord


def test_a_slow_frame_does_not_repeat_a_key_that_was_let_go(player):
    down = pygame.Event(pygame.KEYDOWN, key=pygame.K_s, mod=0, unicode="s", scancode=0)
    up = pygame.Event(pygame.KEYUP, key=pygame.K_s)
    player.send(down)
    player.send(down)
    player.send(down, down, up, down, up)
    assert player.world.generation == 3
