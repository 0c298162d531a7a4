"""Draws a line in any script, by cutting it into runs of one font, script and direction for SDL to shape."""

import unicodedata
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pygame

from ...base.letters import DIRECTION_MARKS, JOINER, NON_JOINER
from ...base.resources import ASSETS
from ..pixels.palette import Colour
from ..theme import REGULAR_FONT
from .direction import bidi_levels, is_right_to_left, visual_order
from .system_fonts import SystemFonts, has_letter

SYSTEM_FONTS = SystemFonts()
_GAME_FONT = ASSETS / "fonts" / REGULAR_FONT
_PLACEHOLDER = "…"
# These are the ISO 15924 codes of the scripts that need shaping, by the first word of their letters' names.
_SCRIPT_CODES = {
    **{"ARABIC": "Arab", "HEBREW": "Hebr", "SYRIAC": "Syrc", "THAANA": "Thaa", "NKO": "Nkoo"},
    **{"DEVANAGARI": "Deva", "BENGALI": "Beng", "GURMUKHI": "Guru", "GUJARATI": "Gujr", "ORIYA": "Orya"},
    **{"TAMIL": "Taml", "TELUGU": "Telu", "KANNADA": "Knda", "MALAYALAM": "Mlym", "SINHALA": "Sinh"},
    **{"THAI": "Thai", "LAO": "Laoo", "TIBETAN": "Tibt", "MYANMAR": "Mymr", "KHMER": "Khmr"},
    **{"HANGUL": "Hang", "MONGOLIAN": "Mong", "ADLAM": "Adlm", "JAVANESE": "Java", "BALINESE": "Bali"},
}
_COMMON_NAMES = {"CJK": "Chinese", "HIRAGANA": "Japanese", "KATAKANA": "Japanese", "HANGUL": "Korean"}


class TextRun(NamedTuple):
    start: int  # This and `end` are indices into the line.
    end: int
    text: str  # This is what is drawn: the letters, or a notice in their place.
    file: Path | None  # None is the game's own font.
    level: int


def is_plain(text: str) -> bool:
    """Return whether the game's own font can draw all of the text, in one piece."""
    return text.isascii() or all(map(_is_in_game_font, text))


def continues_letter(letter: str) -> bool:
    """Return whether it belongs to the letter before: an accent, a vowel sign, a joiner or a skin tone."""
    is_tone = "\U0001f3fb" <= letter <= "\U0001f3ff"
    return is_tone or letter in (JOINER, NON_JOINER) or unicodedata.category(letter)[0] == "M"


class MixedLine:
    """A line of text that needs several fonts or directions."""

    def __init__(self, font: pygame.Font, text: str) -> None:
        self._font, runs = font, _runs(text)
        self.runs = [runs[index] for index in visual_order([run.level for run in runs])]
        self._widths = [self._width(run, run.text) for run in self.runs]
        self.width = sum(self._widths)

    @property
    def displayed_text(self) -> str:
        """Return the text in reading order, with a notice in place of letters that no font has."""
        return "".join(run.text for run in sorted(self.runs, key=lambda run: run.start))

    def caret(self, index: int) -> int:
        """Return the distance from the left edge to the caret after `index` characters."""
        x = 0
        for run, width in zip(self.runs, self._widths, strict=True):
            if run.start < index <= run.end or index == run.start == 0:
                count = index - run.start
                joins_on = _script(run.text[:count]) == "ARABIC" and run.text[count : count + 1].isalpha()
                part = width if index == run.end else self._width(run, run.text[:count] + JOINER * joins_on)
                return x + (width - min(width, part) if run.level % 2 else min(width, part))
            x += width
        return x

    def render(self, colour: Colour) -> pygame.Surface:
        """Draw on the baseline of the game's font, with equal room above and below for taller letters."""
        padding, x = self._font.get_height() // 2, 0
        line = pygame.Surface((self.width, self._font.get_height() + 2 * padding), pygame.SRCALPHA)
        for run, width in zip(self.runs, self._widths, strict=True):
            if width:
                font, scale = self._font_for(run)
                picture = font.render(_without_direction_marks(run.text), True, colour)
                # SDL lowers the baseline to make room for a letter that rises past the font's ascent.
                tops = (metrics[3] for metrics in font.metrics(_without_direction_marks(run.text)) if metrics)
                ascent = max(font.get_ascent(), *tops, 0)
                if scale != 1:
                    picture = pygame.transform.smoothscale(picture, (width, round(picture.height * scale)))
                line.blit(picture, (x, padding + self._font.get_ascent() - round(ascent * scale)))
            x += width
        return line

    def _width(self, run: TextRun, text: str) -> int:
        font, scale = self._font_for(run)
        return round(font.size(_without_direction_marks(text))[0] * scale)

    def _font_for(self, run: TextRun) -> tuple[pygame.Font, float]:
        if run.file is None and run.level % 2 == 0:
            return self._font, 1
        script = _SCRIPT_CODES.get(_script(run.text), "Zyyy")
        return _shaping_font(run.file or _GAME_FONT, self._font.point_size, script, run.level % 2 == 1)


@lru_cache(maxsize=48)
def _shaping_font(file: Path, pixels: int, script: str, right_to_left: bool) -> tuple[pygame.Font, float]:
    """Return the font, and how much to scale what it draws. A colour emoji font has only one size."""
    try:
        font = pygame.Font(file, pixels)
        is_fixed = font.get_height() == pygame.Font(file, 2 * pixels).get_height()
    except (pygame.error, OSError):  # It has been uninstalled since it was found.
        font, is_fixed = pygame.Font(_GAME_FONT, pixels), False
    with suppress(pygame.error):  # SDL may have been built without HarfBuzz.
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL if right_to_left else pygame.DIRECTION_LTR)
    return font, 1.15 * pixels / font.get_height() if is_fixed else 1


def _runs(text: str) -> list[TextRun]:
    levels = bidi_levels(text, is_right_to_left(text))
    SYSTEM_FONTS.look_for(filter(_needs_system_font, text))
    scripts = [""] * len(text)  # "" stands for the game's own font.
    base = 0
    for index, letter in enumerate(text):
        if not (continues_letter(letter) or _is_invisible(letter)):
            base = index
        script = scripts[base] or (_script(letter) if _needs_system_font(letter) else "")
        scripts[base : index + 1] = [script] * (index + 1 - base)  # A letter and its marks share a font.
    runs: list[TextRun] = []
    for (script, level), group in groupby(range(len(text)), lambda index: (scripts[index], levels[index])):
        indices = list(group)
        for file, part in _split_by_font(text, indices) if script else [(None, indices)]:
            start, end = part[0], part[-1] + 1
            runs.append(TextRun(start, end, text[start:end], file, level))
    return _with_missing_font_notices(text, runs)


def _split_by_font(text: str, indices: list[int]) -> list[tuple[Path | None, list[int]]]:
    """Split a word by font. One font is used if it has every letter, or else they would not join."""
    letters = [text[index] for index in indices if not _is_invisible(text[index])]
    for file in dict.fromkeys(map(SYSTEM_FONTS.found.get, letters)):
        if file and all(has_letter(file, letter) for letter in letters):
            return [(file, indices)]
    parts: list[tuple[Path | None, list[int]]] = []
    for index in indices:
        file = SYSTEM_FONTS.found.get(text[index])
        if parts and (file == parts[-1][0] or _is_invisible(text[index])):
            parts[-1][1].append(index)
        else:
            parts.append((file, [index]))
    return parts


def _with_missing_font_notices(text: str, runs: list[TextRun]) -> list[TextRun]:
    """Replace each stretch of letters that no font has with one notice that says so."""
    named: list[TextRun] = []
    last_missing = None
    for run in runs:
        lacking = [] if run.file else list(filter(_needs_system_font, run.text))
        if not lacking:
            named.append(run)
            last_missing = last_missing if run.text.isspace() else None
            continue
        if last_missing is not None:
            run = run._replace(start=named[last_missing].start)
            del named[last_missing:]
        is_searched = lacking[0] in SYSTEM_FONTS.found
        notice = _missing_font_notice(text[run.start : run.end]) if is_searched else _PLACEHOLDER
        last_missing = len(named)
        named.append(run._replace(text=notice, level=run.level + run.level % 2))
    return named


def _missing_font_notice(text: str) -> str:
    letters = [letter for letter in text if letter.isalpha() and not _is_in_game_font(letter)]
    if len(letters) < 2:
        return f"[no font for U+{ord(next(filter(_needs_system_font, text))):04X}]"
    script = _script(letters[0])
    return f"[no font for {_COMMON_NAMES.get(script, script.capitalize())}]"


@lru_cache(maxsize=4096)
def _is_in_game_font(letter: str) -> bool:
    return letter.isascii() or (not _is_invisible(letter) and has_letter(_GAME_FONT, letter))


def _needs_system_font(letter: str) -> bool:
    return not (_is_in_game_font(letter) or _is_invisible(letter))


def _is_invisible(letter: str) -> bool:
    """Return whether it is a format character or a variation selector, which only affects its neighbours."""
    return unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f"


def _without_direction_marks(text: str) -> str:
    return "".join(letter for letter in text if letter not in DIRECTION_MARKS)


def _script(text: str) -> str:
    """Return the first word of the first letter's Unicode name. All emoji and signs count as one script."""
    for letter in text:
        if unicodedata.category(letter)[0] in "LM" and not _is_in_game_font(letter):
            return unicodedata.name(letter, "these").split()[0].split("-")[0]
    return "signs"
