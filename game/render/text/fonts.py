"""Measures, wraps and renders text. Sizes here are in pixels, so that letters are sharp at any scale.

Text that the game's own font can draw goes straight to SDL. Other text goes through `shaping`.
"""

import math
import unicodedata
from bisect import bisect_right
from functools import lru_cache

import pygame

from ...base.letters import DIRECTION_MARKS, JOINER, LEFT_TO_RIGHT_MARK, NON_JOINER, RIGHT_TO_LEFT_MARK
from ...base.resources import ASSETS
from ..pixels.palette import Colour
from . import shaping
from .direction import is_right_to_left
from .shaping import MixedLine, continues_letter, is_plain

_MAX_CHARACTERS = 400  # No window is wider than this, and SDL fails on a very wide surface.
_SHAPING_CONTROLS = DIRECTION_MARKS | {JOINER, NON_JOINER}


@lru_cache(maxsize=48)
def load_font(file: str, pixels: int) -> pygame.Font:
    return pygame.Font(ASSETS / "fonts" / file, pixels)


def printable(text: str) -> str:
    if text.isprintable():
        return text[:_MAX_CHARACTERS]
    spaced = (" " if unicodedata.category(letter) == "Zs" else letter for letter in text[:_MAX_CHARACTERS])
    return "".join(letter for letter in spaced if letter.isprintable() or letter in _SHAPING_CONTROLS)


def update_font_search() -> bool:
    """Continue any search for a font. Call this once a frame. Return whether to redraw."""
    if has_changed := shaping.SYSTEM_FONTS.update():
        clear_caches()
    return has_changed


def is_searching_for_font() -> bool:
    return shaping.SYSTEM_FONTS.is_unfinished


def clear_caches() -> None:
    for cache in (_mixed_line, width, rendered, shortened, wrapped):
        cache.cache_clear()


@lru_cache(maxsize=256)
def _mixed_line(font: pygame.Font, text: str) -> MixedLine:
    return MixedLine(font, text)


@lru_cache(maxsize=8192)
def width(font: pygame.Font, text: str) -> int:
    text = printable(text)
    return font.size(text)[0] if is_plain(text) else _mixed_line(font, text).width


def caret(font: pygame.Font, text: str, index: int) -> int:
    """Return the distance from the text's left edge to the caret after `index` characters."""
    if is_plain(printable(text)):
        return width(font, text[:index])
    return _mixed_line(font, printable(text)).caret(len(printable(text[:index])))


@lru_cache(maxsize=768)
def rendered(font: pygame.Font, text: str, colour: Colour) -> pygame.Surface:
    text = printable(text) if width(font, text) else ""
    return font.render(text, True, colour) if is_plain(text) else _mixed_line(font, text).render(colour)


def _letters_that_fit(font: pygame.Font, text: str, max_width: int, ending: str = "") -> int:
    """Return how many characters fit. At least one does, and no letter loses its accents."""
    cuts = [cut for cut in range(1, min(len(text), _MAX_CHARACTERS - 2)) if not continues_letter(text[cut])]
    fitting = bisect_right(cuts, max_width, key=lambda cut: width(font, text[:cut] + ending))
    return cuts[max(0, fitting - 1)] if cuts else len(text)


def _keep_direction(whole: str, parts: list[str]) -> tuple[str, ...]:
    """Add direction marks, so that each part keeps the direction of the whole text."""
    right_to_left = is_right_to_left(whole)
    mark = RIGHT_TO_LEFT_MARK if right_to_left else LEFT_TO_RIGHT_MARK
    return tuple(part if is_right_to_left(part) == right_to_left else mark + part for part in parts)


@lru_cache(maxsize=512)
def shortened(font: pygame.Font, text: str, max_width: int) -> str:
    if width(font, text) <= max_width:
        return text
    text = text if is_plain(printable(text)) else _mixed_line(font, printable(text)).displayed_text
    return _keep_direction(text, [text[: _letters_that_fit(font, text, max_width, "…")].rstrip() + "…"])[0]


@lru_cache(maxsize=1024)
def wrapped(font: pygame.Font, text: str, max_width: int, max_lines: float = math.inf) -> tuple[str, ...]:
    """Break text into lines. Measuring is slow, so a paragraph stops at the first word past `max_lines`."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        lines += _keep_direction(paragraph, _wrap_paragraph(font, paragraph, max_width, max_lines))
    return tuple(lines)


def _wrap_paragraph(font: pygame.Font, paragraph: str, max_width: int, max_lines: float) -> list[str]:
    lines, line = [], ""
    for word in paragraph.split(" "):
        if line and width(font, f"{line} {word}") > max_width:
            lines.append(line)
            line = ""
        line = f"{line} {word}" if line else word
        while width(font, line) > max_width and (cut := _letters_that_fit(font, line, max_width)) < len(line):
            if not is_plain(printable(line[:cut])) and width(font, line[:cut]) > max_width:
                break  # A "no font" notice is shown once, and not for each letter.
            lines.append(line[:cut])
            line = line[cut:]
        if len(lines) >= max_lines:
            break
    return [*lines, line]
