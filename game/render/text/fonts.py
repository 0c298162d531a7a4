"""Measures, wraps and renders text. Sizes here are in pixels, so letters are sharp at any scale."""

import math
import unicodedata
from bisect import bisect_right
from functools import lru_cache

import pygame

from ...base.letters import DIRECTION_MARKS, JOINER, LEFT_TO_RIGHT_MARK, NON_JOINER, RIGHT_TO_LEFT_MARK
from ...base.resources import ASSETS
from ..pixels.palette import Colour
from . import shaping as scripts
from .direction import is_right_to_left
from .shaping import MixedLine, continues_letter, is_plain

_LONGEST = 400  # letters; no window is wider, and SDL fails on a surface that is wide enough
_HINTS = DIRECTION_MARKS | {JOINER, NON_JOINER}


@lru_cache(maxsize=48)
def font(file: str, pixels: int) -> pygame.Font:
    return pygame.Font(ASSETS / "fonts" / file, pixels)


def printable(text: str) -> str:
    if text.isprintable():
        return text[:_LONGEST]
    spaced = (" " if unicodedata.category(letter) == "Zs" else letter for letter in text[:_LONGEST])
    return "".join(letter for letter in spaced if letter.isprintable() or letter in _HINTS)


def update_font_search() -> bool:
    """Once a frame, go on with any search for a font. True if text has changed."""
    if has_changed := scripts.SYSTEM_FONTS.update():
        clear_caches()
    return has_changed


def clear_caches() -> None:
    for cache in (_mixed, width, rendered, shortened, wrapped):
        cache.cache_clear()


@lru_cache(maxsize=256)
def _mixed(face: pygame.Font, text: str) -> MixedLine:
    return MixedLine(face, text)


@lru_cache(maxsize=8192)
def width(face: pygame.Font, text: str) -> int:
    text = printable(text)
    return face.size(text)[0] if is_plain(text) else _mixed(face, text).width


def caret(face: pygame.Font, text: str, place: int) -> int:
    """How far from the text's left edge the caret stands after so many letters."""
    if is_plain(printable(text)):
        return width(face, text[:place])
    return _mixed(face, printable(text)).caret(len(printable(text[:place])))


@lru_cache(maxsize=768)
def rendered(face: pygame.Font, text: str, colour: Colour) -> pygame.Surface:
    text = printable(text) if width(face, text) else ""
    return face.render(text, True, colour) if is_plain(text) else _mixed(face, text).render(colour)


def _letters_that_fit(face: pygame.Font, text: str, room: int, ending: str = "") -> int:
    """At least one, and none without its accents."""
    cuts = [cut for cut in range(1, min(len(text), _LONGEST - 2)) if not continues_letter(text[cut])]
    fitting = bisect_right(cuts, room, key=lambda cut: width(face, text[:cut] + ending))
    return cuts[max(0, fitting - 1)] if cuts else len(text)


def _part_of(whole: str, parts: list[str]) -> tuple[str, ...]:
    """Parts keep the direction of the whole, whichever words they happen to hold."""
    leftwards = is_right_to_left(whole)
    mark = RIGHT_TO_LEFT_MARK if leftwards else LEFT_TO_RIGHT_MARK
    return tuple(part if is_right_to_left(part) == leftwards else mark + part for part in parts)


@lru_cache(maxsize=512)
def shortened(face: pygame.Font, text: str, room: int) -> str:
    if width(face, text) <= room:
        return text
    text = text if is_plain(printable(text)) else _mixed(face, printable(text)).displayed_text
    return _part_of(text, [text[: _letters_that_fit(face, text, room, "…")].rstrip() + "…"])[0]


@lru_cache(maxsize=1024)
def wrapped(face: pygame.Font, text: str, room: int, most: float = math.inf) -> tuple[str, ...]:
    """Measuring is slow, so a paragraph ends with the first word past `most` lines."""
    return tuple(line for part in text.split("\n") for line in _part_of(part, _lines(face, part, room, most)))


def _lines(face: pygame.Font, paragraph: str, room: int, most: float) -> list[str]:
    lines, line = [], ""
    for word in paragraph.split(" "):
        if line and width(face, f"{line} {word}") > room:
            lines.append(line)
            line = ""
        line = f"{line} {word}" if line else word
        while width(face, line) > room and (cut := _letters_that_fit(face, line, room)) < len(line):
            if not is_plain(printable(line[:cut])) and width(face, line[:cut]) > room:
                break  # that no font has these letters is said once, and not for each
            lines.append(line[:cut])
            line = line[cut:]
        if len(lines) >= most:
            break
    return [*lines, line]
