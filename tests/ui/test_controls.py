import pygame
import pytest

from game.ui.widgets.keys import chord_of
from game.world.rules.life import HIGHLIFE


def test_the_first_start_is_alive_and_moving_with_one_hint(start):
    player = start()
    before = player.cells
    player.wait(0.5)
    assert before and player.cells != before
    assert "three squares" in player.notice


def test_play_step_and_the_counters(player):
    player.drag((-1, 0), (1, 0))
    player.press("S", "→")
    player.click("step")
    assert player.world.generation == 3
    player.click("play")
    player.wait(2.05, frame=0.05)
    player.press("Space")
    player.wait(1)
    assert player.world.generation in (27, 28)
    assert player.session.populations[-1] == 3


def test_random_restarts_the_count_and_clear_pauses(player):
    player.press("Space")
    player.wait(0.5)
    player.press("R")
    assert player.world.generation == 0 and player.session.running
    assert player.world.population / (64 * 36) == pytest.approx(0.25, abs=0.06)
    player.click("density")
    player.click("20% alive")
    assert player.session.density == 0.2
    player.click("clear")
    assert (player.cells, player.world.generation, player.session.running) == (set(), 0, False)


def test_speed_goes_from_1_to_60_by_mouse_and_keys(player):
    player.drag("speed", "play")
    assert player.session.speed == 1
    player.drag("speed", "clear")
    assert player.session.speed == 60
    player.press("[")
    assert player.session.speed == 45


def test_grid_goes_from_16_to_120_and_keeps_the_pattern_centred(player):
    player.drag((-1, 0), (1, 0))
    player.press(*"-" * 8)
    assert player.world.grid.width == 16
    player.press(*"+=" * 8)
    assert (player.world.grid.width, player.world.grid.height) == (120, 68)
    assert player.cells == {(-1, 0), (0, 0), (1, 0)}


def test_resizing_the_window_never_changes_the_world(player):
    player.press("R")
    before = player.cells, player.world.grid
    player.resize((801, 1000))
    assert (player.cells, player.world.grid) == before


def test_the_rule_changes_with_the_pattern_on_screen(player):
    player.press("R")
    before = player.cells
    player.click("rules")
    player.click("rule: HighLife")
    player.click("use")
    assert (player.world.rule, player.cells) == (HIGHLIFE, before)


def test_an_untouched_paused_game_draws_nothing(player):
    player.wait(1)
    frame = player.app.frame
    player.wait(1)
    assert player.app.frame is frame


def test_a_tooltip_gives_the_key(player):
    player.move("random")
    player.wait(1)
    assert player.app.frame.find(player.shell.dialogs.focus.tooltip_for).tip.endswith("(R)")


def test_no_two_commands_share_a_key(player):
    keys = [key for command in player.shell.commands.values() for key in command.keys]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize(
    ("key", "scancode", "text", "mod", "chord"),
    [
        (ord("я"), pygame.KSCAN_Z, "", pygame.KMOD_LCTRL | pygame.KMOD_LGUI, "Ctrl+Z"),
        (pygame.K_a, pygame.KSCAN_Q, "a", 0, "A"),
        (pygame.K_r, pygame.KSCAN_R, "R", pygame.KMOD_CAPS, "R"),
        (pygame.K_SLASH, pygame.KSCAN_SLASH, "?", pygame.KMOD_LSHIFT, "?"),
        (pygame.K_COMMA, pygame.KSCAN_M, "?", pygame.KMOD_LSHIFT, "?"),
        (pygame.K_KP_MINUS, pygame.KSCAN_KP_MINUS, "", 0, "−"),
        (pygame.K_LSHIFT, pygame.KSCAN_LSHIFT, "", pygame.KMOD_LSHIFT, ""),
    ],
)
def test_keys_have_one_name_on_every_layout(key, scancode, text, mod, chord):
    assert chord_of(pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, unicode=text, mod=mod)) == chord
