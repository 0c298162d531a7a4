"""What must hold on every screen, at every size."""

from itertools import combinations

import pygame
import pytest
from pygame import FRect

from game.arcade.games import game_cards
from game.render.text import fonts as text
from game.ui.widgets.callouts import tooltip_text
from game.ui.widgets.frame import Control
from game.world.content.library import find_entry

SCREENS = {
    "board": [],
    "picker": ["P"],
    "help": ["F1"],
    "rules": ["U"],
    "line rule": ["U", "W", "3"],
    "gallery": ["U", "Tab", "Enter"],
    "all tools": ["M", "Ctrl+A", "PageUp", "S", "S"],
    "collection": ["Shift+C"],
    "soup search": ["Shift+N"],
    "learn": ["K"],
    "settings": ["Ctrl+,"],
    "menu": ["F10"],
    "save": ["Ctrl+S"],
    "recent": ["Ctrl+R"],
    "density": ["Shift+R"],
    "export": ["Ctrl+Shift+E"],
    "hall": ["A"],
}
GAMES = [game_card.name for game_card in game_cards()]
SIZES = [(800, 600), (1024, 768), (1280, 800), (1920, 1080), (3840, 2160)]


def stops(player):
    return [control for control in player.app.frame.controls if control.focusable]


@pytest.fixture
def cut(monkeypatch):
    """The texts that have not fitted."""
    cut, shortened = [], text.shortened

    def watched(face, words, room):
        if shortened(face, words, room) != words:
            cut.append(words)
        return words

    monkeypatch.setattr(text, "shortened", watched)
    return cut


def check_controls(player):
    shown = [control for control in stops(player) if control.visible]
    for control in shown:
        assert control.rect.width > 0 and control.visible.width == pytest.approx(control.rect.width, abs=0.01)
    pairs = combinations(shown, 2)
    assert [(a.name, b.name) for a, b in pairs if a.visible.inflate(-1, -1).colliderect(b.visible)] == []


@pytest.mark.parametrize("size", SIZES)
def test_controls_fit_without_overlap_or_cut_text(start, cut, size):
    player = start(window=size)
    for keys in SCREENS.values():
        player.press(*keys)
        check_controls(player)
        player.shell.dialogs.close_all()
    assert cut == []


@pytest.mark.parametrize("size", SIZES)
def test_the_rewards_fit(start, cut, size):
    player = start(window=size)
    player.press("A")
    player.click("rewards")
    check_controls(player)
    assert cut == []


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("game", GAMES)
def test_a_game_fits_before_during_and_in_a_pause(start, cut, size, game):
    player = start(window=size, game=game, seed=1)
    for key in ("Enter", "Esc", "Enter"):
        check_controls(player)
        assert all(control.tip or control.label for control in stops(player))
        player.press(key)
        player.wait(0.3)
    assert cut == []


@pytest.mark.parametrize(
    ("label", "tip", "shown"),
    [
        ("Arcade", "Arcade", ""),
        ("New run…", "New run", ""),
        ("Light", "Colours: Light", ""),
        ("Back", "Back (Esc)", "Key: Esc"),
        ("Undo", "Take back a shot (Z)", "Take back a shot (Z)"),
        ("", "Pause (Esc)", "Pause (Esc)"),
    ],
)
def test_a_tooltip_never_only_repeats_its_label(label, tip, shown):
    assert tooltip_text(Control("", FRect(), tip, label=label)) == shown


@pytest.mark.parametrize("screen", SCREENS)
def test_every_control_has_a_tooltip_and_tab_reaches_it(start, screen):
    player = start(window=(800, 600))
    player.press(*SCREENS[screen])
    controls = stops(player)
    assert all(control.tip or control.label for control in controls)
    assert len({control.name for control in controls}) == len(controls)
    reached = set()
    for _ in controls:
        player.press("Tab")
        player.send()
        focused = player.app.frame.find(player.shell.dialogs.focus.focused)
        assert focused.visible, f"{focused.name} is out of sight"
        reached.add(focused.name)
    assert reached == {control.name for control in controls}


@pytest.mark.parametrize("tools", [[], ["M"]])
@pytest.mark.parametrize("keys", [["Ctrl+A"], ["Ctrl+A", "Ctrl+C", "Ctrl+V"], ["F9"]])
def test_the_toolbars_and_the_workshop_fit_beside_a_panel(start, cut, tools, keys):
    player = start(window=(800, 600), pattern=find_entry("Block").pattern)
    player.shell.run("endless")
    player.press(*tools, "N")
    player.wait_for_jobs()
    player.press(*keys)
    assert player.board.panel and player.app.frame.find("Graph" if keys == ["F9"] else "turn")
    check_controls(player)
    assert all(player.app.frame.rect.contains(control.rect) for control in stops(player)) and cut == []


@pytest.mark.parametrize(("key", "name"), [("Shift+P", "period map"), ("Ctrl+I", "comments")])
def test_a_large_controls_tooltip_is_for_the_keyboard_alone(start, key, name):
    player = start(window=(800, 600), pattern=find_entry("Pulsar").pattern)
    player.press(key)
    player.wait_for_jobs()
    frame = player.app.frame
    rect = frame.find(name).rect
    player.send(pygame.Event(pygame.MOUSEMOTION, pos=frame.to_pixels(rect.inflate(-6, -6)).topleft))
    player.wait(1)
    assert player.app.frame.callouts == []
    player.press("Tab")
    assert player.app.frame.find(name).tip
