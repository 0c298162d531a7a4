"""Typing through an input method, by the events that SDL sends for one."""

import pygame
import pytest


def editing(text, start=0):
    return pygame.Event(pygame.TEXTEDITING, text=text, start=start, length=len(text))


def commit(player, text):
    player.send(pygame.Event(pygame.TEXTINPUT, text=text))


def bare_key(letter, mod=0):
    """While text input is stopped there is no TEXTINPUT, and `unicode` ignores Shift on a sign."""
    down = pygame.Event(pygame.KEYDOWN, key=ord(letter), mod=mod, unicode=letter, scancode=0)
    return down, pygame.Event(pygame.KEYUP, key=ord(letter))


@pytest.fixture
def system(monkeypatch):
    """Record what the game tells SDL about text input."""
    state = {"on": True, "rect": None}
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: state.update(on=True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: state.update(on=False))
    monkeypatch.setattr(pygame.key, "set_text_input_rect", lambda rect: state.update(rect=rect))
    return state


@pytest.fixture(params=["search", "comments"])
def field(request, system, player):
    player.press("P" if request.param == "search" else "Ctrl+I")
    player.click(request.param)
    player.type("ab")
    player.press("←")
    return request.param


def test_the_composition_shows_at_the_caret_until_it_is_committed(player, field, screen_text):
    player.send(editing("にほん"))
    assert "aにほんb" in screen_text(player)
    commit(player, "日本")
    assert "a日本b" in screen_text(player)


@pytest.mark.parametrize("key", ["Enter", "Backspace", "Esc", "Tab", "←"])
def test_keys_belong_to_the_input_method_while_it_composes(player, field, screen_text, key):
    player.send(editing("ni"))
    player.press(key)
    commit(player, "你")
    assert "a你b" in screen_text(player)
    player.press("Backspace")
    assert "ab" in screen_text(player)


def test_a_cancelled_composition_gives_the_keys_back(player, field):
    player.send(editing("ni"), editing(""))
    player.press("Esc")
    assert player.overlay is None


def test_a_long_composition_is_joined_from_its_pieces(player, field, screen_text):
    player.send(editing("あ" * 10), editing("いう", start=10))
    assert f"a{'あ' * 10}いうb" in screen_text(player)


def test_the_candidates_are_placed_at_the_caret(system, player, field):
    before = system["rect"]
    assert player.app.frame.to_pixels(player.app.frame.find(field).rect).contains(before)
    player.type("wide")
    assert system["rect"].x > before.x


def test_a_click_elsewhere_keeps_what_was_composed(player):
    player.press("Ctrl+I")
    player.click("comments")
    player.send(editing("にほん"))
    player.click("name")
    assert player.session.document.comments == ("にほん",)


def test_composing_anywhere_in_the_picker_searches(player, screen_text):
    player.press("P", "Tab")
    player.send(editing("ni"))
    assert "ni" in screen_text(player)


def test_text_input_is_on_only_where_text_can_be_typed(system, player):
    assert not system["on"]
    player.press("G")
    assert system["on"]
    player.press("Esc")
    assert not system["on"]


def test_a_shifted_sign_is_a_shortcut_without_text_input(player):
    player.send(*bare_key("/", pygame.KMOD_LSHIFT))
    assert type(player.overlay).__name__.startswith("Help")


def test_keys_typed_ahead_of_a_field_reach_it(player):
    keys = [*bare_key("g"), *bare_key("2"), *bare_key("6", pygame.KMOD_LSHIFT), *bare_key("5")]
    player.send(*keys)
    player.press("Enter")
    player.wait(2)
    assert player.world.generation == 32
