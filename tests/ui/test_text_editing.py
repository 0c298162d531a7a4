"""Editing in the one-line field, and the grapheme boundaries that it shares with the text area."""

import pygame
import pytest

from game.base.letters import grapheme_boundaries
from game.ui.widgets.text_buffer import TextBuffer
from game.ui.widgets.text_field import TextField

GRAPHEMES = {
    "skin tone": "👍🏽",
    "accent": "e\u0301",
    "family": "👨\u200d👩\u200d👧",
    "flag": "🇬🇧",
    "flag of Scotland": "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    "Korean jamo": "\u1112\u1161\u11ab",
    "Devanagari conjunct": "क्षि",
}
each_grapheme = pytest.mark.parametrize("grapheme", GRAPHEMES.values(), ids=GRAPHEMES)


def field_with(text, **options):
    field = TextField("name", "", "", **options)
    for character in text:
        field.on_text(character)
    return field


def press(field, *chords):
    for chord in chords:
        assert field.on_key(chord)
    return field.text


@each_grapheme
def test_keys_treat_a_grapheme_as_one_character(grapheme):
    text = f"a{grapheme}{grapheme}b"
    assert press(field_with(text), "←", "Backspace") == f"a{grapheme}b"
    assert press(field_with(text), "Home", "→", "Delete") == f"a{grapheme}b"
    assert press(field_with(text), "Home", "→", "→", "→", "Delete") == text[:-1]
    assert press(field_with(text), "←", "←", "←", "Backspace") == text[1:]


@each_grapheme
def test_a_full_field_takes_no_part_of_a_grapheme(grapheme):
    field = field_with("a", max_length=len(grapheme) + 1)
    field.on_text(f"b{grapheme}")
    assert field.text == "ab"


def test_typing_into_a_full_field_drops_none_of_its_text():
    field = field_with("abcd", max_length=5)
    field.on_key("Home")
    field.on_text("xyz")
    assert field.text == "xabcd"


def test_the_caret_stops_at_the_ends():
    assert press(field_with("é"), "→", "Delete", "←", "←", "Backspace") == "é"


def test_a_long_row_of_flags_keeps_its_pairs():
    buffer = TextBuffer("a" + "🇬🇧" * 300)
    buffer.move_caret(len(buffer.text))
    assert buffer.next_grapheme(-1) == len(buffer.text) - 2


def test_an_accent_does_not_join_a_line_break():
    assert grapheme_boundaries("a\n\u0301") == [0, 1, 2, 3]


def test_undo_and_redo_go_by_words_and_report_each_change():
    changes = []
    field = field_with("glider gun", on_change=lambda: changes.append(1))
    changes.clear()
    chords = ["Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z"]
    assert [press(field, chord) for chord in chords] == ["glider", "", "", "glider", "glider gun"]
    assert len(changes) == 4


def test_undo_brings_back_text_that_was_typed_over_but_not_text_from_before_it_was_set():
    field = field_with("earlier")
    field.set_text("B3/S23")
    field.on_text("x")
    assert (field.text, press(field, "Ctrl+Z"), press(field, "Ctrl+Z")) == ("x", "B3/S23", "B3/S23")
    assert press(field, "Ctrl+A", "Backspace") == "" and press(field, "Ctrl+Z") == "B3/S23"


def test_text_that_is_set_is_kept_exactly():
    field = field_with("")
    field.set_text(file_name := "a\tb\udcff.rle")
    assert field.text == file_name


def test_undo_in_a_dialog_leaves_the_board_alone(player):
    player.drag((-1, 0), (1, 0))
    player.press("G")
    player.type("7 9")
    player.press("Ctrl+Z", "Enter")
    player.wait(1)
    assert (player.world.generation, player.world.population) == (7, 3)


def test_a_click_never_puts_the_caret_inside_a_grapheme(player):
    player.press("G")
    field, rect = player.overlay._field, player.app.frame.find("answer").rect
    results = set()
    for x in range(8, 60, 2):
        field.set_text("👍🏽👍🏽")
        position = rect.x + x, rect.centery
        kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        player.send(*(pygame.Event(kind, pos=position, button=1) for kind in kinds))
        player.type("a")
        results.add(field.text)
    assert {"a👍🏽👍🏽", "👍🏽a👍🏽"} <= results <= {"a👍🏽👍🏽", "👍🏽a👍🏽", "👍🏽👍🏽a"}
