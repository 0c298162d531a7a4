"""Text in scripts that the game's own font lacks."""

import shutil
from pathlib import Path

import pygame
import pytest

from game.base.errors import LifeglowError, quoted
from game.render.text import fonts as text
from game.render.text import shaping, system_fonts
from game.render.text.direction import bidi_levels, is_right_to_left, visual_order
from game.render.theme import REGULAR_FONT
from game.session.storage.own_patterns import my_patterns_folder
from game.world.content.toml_table import TomlTable
from game.world.patterns.files import read_pattern
from tests.scenes.test_layout import SCREENS

# It has Arabic and Hebrew, and no Tamil.
DEJAVU = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
PERSIAN, HEBREW, TAMIL = "می\u200cخواهم", "שלום", "வணக்கம்"
WHITE = (255, 255, 255)


@pytest.fixture
def fonts(monkeypatch, tmp_path):
    """A computer whose only font is damaged."""
    (tmp_path / "fonts").mkdir()
    (tmp_path / "fonts" / "Arial.ttf").write_bytes(b"\0\1\0\0 not a font")
    monkeypatch.setattr(system_fonts, "font_folders", lambda: [tmp_path / "fonts", tmp_path / "gone"])
    monkeypatch.setattr(system_fonts, "_WORK_SECONDS_PER_FRAME", 60)
    monkeypatch.setattr(shaping, "SYSTEM_FONTS", system_fonts.SystemFonts())
    pygame.font.init()
    text.clear_caches()
    yield tmp_path / "fonts"
    text.clear_caches()


@pytest.fixture
def face(fonts):
    if not DEJAVU.exists():
        pytest.skip("needs fonts-dejavu-core")
    shutil.copy(DEJAVU, fonts)
    return text.load_font(REGULAR_FONT, 30)


def ink(picture):
    return pygame.surfarray.array_alpha(picture.subsurface(picture.get_bounding_rect())).tolist()


@pytest.mark.parametrize(
    ("written", "forms"),
    [(PERSIAN, "\ufee2\ufeeb\ufe8d\ufeee\ufea7\ufbfd\ufee3"), (HEBREW, HEBREW[::-1])],
)
def test_letters_join_and_run_from_the_right(face, written, forms):
    """Unicode also has each joined form as a letter of its own, which needs no shaping."""
    assert ink(text.rendered(face, written, WHITE)) == ink(pygame.Font(DEJAVU, 30).render(forms, True, WHITE))


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("Opened אב גד.rle.", "Opened דג בא.rle."),
        ("אב B3/S23 גד 12.5%!", "!12.5% דג B3/S23 בא"),
        ("אב גד (Life)", ")Life( דג בא"),  # Shaping then mirrors the brackets.
        ("سل ۱۲۳", "۱۲۳ لس"),
        ("אב.rle holds generation 5, not 7.", "בא.rle holds generation 5, not 7."),
    ],
)
def test_mixed_text_stands_in_the_order_that_readers_expect(written, seen):
    order = visual_order(bidi_levels(written, is_right_to_left(written)))
    assert "".join(written[place] for place in order) == seen


def test_where_no_font_has_the_letters_it_says_so_once(face):
    line = shaping.MixedLine(face, f"By {TAMIL} {TAMIL}, {HEBREW} \U0002a6a5")
    assert line.displayed_text == f"By [no font for Tamil], {HEBREW} [no font for U+2A6A5]"
    assert text.shortened(face, TAMIL, 150).startswith("[no font")
    assert text.wrapped(face, TAMIL, 150) == (TAMIL,)


def test_a_long_search_goes_on_between_frames(face, monkeypatch):
    shaping.SYSTEM_FONTS._time_left = 0
    assert text.width(face, HEBREW) == text.width(face, "…")
    assert text.update_font_search() and not text.update_font_search()
    assert text.width(face, HEBREW) == pygame.Font(DEJAVU, 30).size(HEBREW[::-1])[0]


def test_wrapped_and_shortened_text_fits_and_keeps_its_direction_and_its_marks(face):
    words = f"{PERSIAN} {PERSIAN} {PERSIAN} Conway Life. {'שָׁ' * 30}"
    for room in range(130, 300, 17):
        lines = [*text.wrapped(face, words, room), text.shortened(face, words, room)]
        assert all(text.width(face, line) <= room and is_right_to_left(line) for line in lines)
        assert not any(shaping.continues_letter(line[0]) for line in lines)
        assert "".join(lines[:-1]).replace("\u200f", "").replace(" ", "") == words.replace(" ", "")


def test_the_caret_moves_leftwards_through_hebrew(face):
    carets = [text.caret(face, HEBREW, place) for place in range(5)]
    assert carets == sorted(set(carets), reverse=True)
    assert (carets[0], carets[-1]) == (text.width(face, HEBREW), 0)


def test_a_persian_name_is_typed_saved_and_read_with_its_joiner(face, player):
    player.drag((0, 0), (2, 0))
    player.press("Ctrl+S")
    player.type(PERSIAN[1:])
    player.press(*"→" * len(PERSIAN))
    player.type(PERSIAN[0])
    player.press("Enter")
    assert read_pattern(my_patterns_folder() / f"{PERSIAN}.rle").name == PERSIAN
    assert PERSIAN in player.app.window.title and PERSIAN in quoted(PERSIAN)


def test_a_lesson_takes_joiners_and_marks_but_no_controls():
    for title in (PERSIAN, f"\u200f{HEBREW}", f"\u202b{HEBREW}\u202c", "👩\u200d🔬"):
        assert TomlTable({"title": title}, "a.toml").text("title") == title
    for title in ("a\x07", "a\u202eb", "\u200c"):
        with pytest.raises(LifeglowError):
            TomlTable({"title": title}, "a.toml").text("title")


def test_the_games_own_words_need_no_system_font(fonts, player):
    for keys in SCREENS.values():
        player.press(*keys)
        player.shell.dialogs.close_all()
    assert shaping.SYSTEM_FONTS.found == {}


def test_a_long_file_name_that_is_not_utf8_is_wrapped(player):
    name = "caf\udce9" + "x" * 200  # This is how Python reads a file name in Latin-1.
    lines = player.app.frame.wrap(name, 300)
    assert len(lines) > 1 and "".join(lines) == name
