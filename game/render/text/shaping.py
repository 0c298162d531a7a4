"""A line in any script, cut into runs of one font, script and direction, which SDL then shapes."""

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
_OWN = ASSETS / "fonts" / REGULAR_FONT
_AWAITED = "…"
# ISO 15924 codes of the scripts that need shaping, by the first word of their letters' names.
_SHAPED = {
    **{"ARABIC": "Arab", "HEBREW": "Hebr", "SYRIAC": "Syrc", "THAANA": "Thaa", "NKO": "Nkoo"},
    **{"DEVANAGARI": "Deva", "BENGALI": "Beng", "GURMUKHI": "Guru", "GUJARATI": "Gujr", "ORIYA": "Orya"},
    **{"TAMIL": "Taml", "TELUGU": "Telu", "KANNADA": "Knda", "MALAYALAM": "Mlym", "SINHALA": "Sinh"},
    **{"THAI": "Thai", "LAO": "Laoo", "TIBETAN": "Tibt", "MYANMAR": "Mymr", "KHMER": "Khmr"},
    **{"HANGUL": "Hang", "MONGOLIAN": "Mong", "ADLAM": "Adlm", "JAVANESE": "Java", "BALINESE": "Bali"},
}
_KNOWN_AS = {"CJK": "Chinese", "HIRAGANA": "Japanese", "KATAKANA": "Japanese", "HANGUL": "Korean"}


class TextRun(NamedTuple):
    start: int  # in the line's letters
    end: int
    text: str  # what is drawn: the letters, or words in place of them
    file: Path | None  # None is the game's own font
    level: int


def is_plain(text: str) -> bool:
    """Whether the game's own font can draw it all, in one piece."""
    return text.isascii() or all(map(_is_own, text))


def continues_letter(letter: str) -> bool:
    """Accents, vowel signs, joiners and skin tones cannot be parted from the letter before."""
    is_tone = "\U0001f3fb" <= letter <= "\U0001f3ff"
    return is_tone or letter in (JOINER, NON_JOINER) or unicodedata.category(letter)[0] == "M"


class MixedLine:
    def __init__(self, face: pygame.Font, text: str) -> None:
        self._face, runs = face, _runs(text)
        self.runs = [runs[place] for place in visual_order([run.level for run in runs])]
        self._widths = [self._width(run, run.text) for run in self.runs]
        self.width = sum(self._widths)

    @property
    def displayed_text(self) -> str:
        """In reading order, with the words that stand for letters that no font has."""
        return "".join(run.text for run in sorted(self.runs, key=lambda run: run.start))

    def caret(self, place: int) -> int:
        """How far from the left the caret stands after so many letters."""
        x = 0
        for run, width in zip(self.runs, self._widths, strict=True):
            if run.start < place <= run.end or place == run.start == 0:
                count = place - run.start
                joins_on = _script(run.text[:count]) == "ARABIC" and run.text[count : count + 1].isalpha()
                part = width if place == run.end else self._width(run, run.text[:count] + JOINER * joins_on)
                return x + (width - min(width, part) if run.level % 2 else min(width, part))
            x += width
        return x

    def render(self, colour: Colour) -> pygame.Surface:
        """On the baseline of the game's font, with equal room above and below for taller letters."""
        spare, x = self._face.get_height() // 2, 0
        line = pygame.Surface((self.width, self._face.get_height() + 2 * spare), pygame.SRCALPHA)
        for run, width in zip(self.runs, self._widths, strict=True):
            if width:
                face, scale = self._face_for(run)
                picture = face.render(_drawn(run.text), True, colour)
                # SDL lowers the baseline to make room for a letter that rises past the font's ascent.
                tops = (measures[3] for measures in face.metrics(_drawn(run.text)) if measures)
                ascent = max(face.get_ascent(), *tops, 0)
                if scale != 1:
                    picture = pygame.transform.smoothscale(picture, (width, round(picture.height * scale)))
                line.blit(picture, (x, spare + self._face.get_ascent() - round(ascent * scale)))
            x += width
        return line

    def _width(self, run: TextRun, text: str) -> int:
        face, scale = self._face_for(run)
        return round(face.size(_drawn(text))[0] * scale)

    def _face_for(self, run: TextRun) -> tuple[pygame.Font, float]:
        if run.file is None and run.level % 2 == 0:
            return self._face, 1
        script = _SHAPED.get(_script(run.text), "Zyyy")
        return _shaping_face(run.file or _OWN, self._face.point_size, script, run.level % 2 == 1)


@lru_cache(maxsize=48)
def _shaping_face(file: Path, pixels: int, script: str, leftwards: bool) -> tuple[pygame.Font, float]:
    """And how much to scale what it draws: a font of coloured emoji has one size, whatever is asked."""
    try:
        face = pygame.Font(file, pixels)
        is_fixed = face.get_height() == pygame.Font(file, 2 * pixels).get_height()
    except (pygame.error, OSError):  # it has been uninstalled since it was found
        face, is_fixed = pygame.Font(_OWN, pixels), False
    with suppress(pygame.error):  # an SDL built without HarfBuzz
        face.set_script(script)
        face.set_direction(pygame.DIRECTION_RTL if leftwards else pygame.DIRECTION_LTR)
    return face, 1.15 * pixels / face.get_height() if is_fixed else 1


def _runs(text: str) -> list[TextRun]:
    depths = bidi_levels(text, is_right_to_left(text))
    SYSTEM_FONTS.look_for(filter(_is_foreign, text))
    scripts = [""] * len(text)  # "" is the game's own font
    base = 0
    for place, letter in enumerate(text):
        if not (continues_letter(letter) or _is_unseen(letter)):
            base = place
        script = scripts[base] or (_script(letter) if _is_foreign(letter) else "")
        scripts[base : place + 1] = [script] * (place + 1 - base)  # a letter and its marks share a font
    runs: list[TextRun] = []
    for (script, level), group in groupby(range(len(text)), lambda place: (scripts[place], depths[place])):
        places = list(group)
        for file, part in _by_font(text, places) if script else [(None, places)]:
            start, end = part[0], part[-1] + 1
            runs.append(TextRun(start, end, text[start:end], file, level))
    return _missing_named(text, runs)


def _by_font(text: str, places: list[int]) -> list[tuple[Path | None, list[int]]]:
    """One font for the whole word if one has it all, or its letters would not join."""
    letters = [text[place] for place in places if not _is_unseen(text[place])]
    for file in dict.fromkeys(map(SYSTEM_FONTS.found.get, letters)):
        if file and all(has_letter(file, letter) for letter in letters):
            return [(file, places)]
    parts: list[tuple[Path | None, list[int]]] = []
    for place in places:
        file = SYSTEM_FONTS.found.get(text[place])
        if parts and (file == parts[-1][0] or _is_unseen(text[place])):
            parts[-1][1].append(place)
        else:
            parts.append((file, [place]))
    return parts


def _missing_named(text: str, runs: list[TextRun]) -> list[TextRun]:
    """Say so in place of letters that no font has, once for each stretch of them."""
    named: list[TextRun] = []
    last_missing = None
    for run in runs:
        lacking = [] if run.file else list(filter(_is_foreign, run.text))
        if not lacking:
            named.append(run)
            last_missing = last_missing if run.text.isspace() else None
            continue
        if last_missing is not None:
            run = run._replace(start=named[last_missing].start)
            del named[last_missing:]
        words = _no_font_for(text[run.start : run.end]) if lacking[0] in SYSTEM_FONTS.found else _AWAITED
        last_missing = len(named)
        named.append(run._replace(text=words, level=run.level + run.level % 2))
    return named


def _no_font_for(text: str) -> str:
    letters = [letter for letter in text if letter.isalpha() and not _is_own(letter)]
    if len(letters) < 2:
        return f"[no font for U+{ord(next(filter(_is_foreign, text))):04X}]"
    script = _script(letters[0])
    return f"[no font for {_KNOWN_AS.get(script, script.capitalize())}]"


@lru_cache(maxsize=4096)
def _is_own(letter: str) -> bool:
    return letter.isascii() or (not _is_unseen(letter) and has_letter(_OWN, letter))


def _is_foreign(letter: str) -> bool:
    return not (_is_own(letter) or _is_unseen(letter))


def _is_unseen(letter: str) -> bool:
    return (
        unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f"
    )  # these pick a letter's form


def _drawn(text: str) -> str:
    return "".join(letter for letter in text if letter not in DIRECTION_MARKS)


def _script(text: str) -> str:
    """The first word of the first letter's name. All emoji and signs count as one script."""
    for letter in text:
        if unicodedata.category(letter)[0] in "LM" and not _is_own(letter):
            return unicodedata.name(letter, "these").split()[0].split("-")[0]
    return "signs"
