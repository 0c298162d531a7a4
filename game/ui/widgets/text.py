"""Measures, wraps and renders text. Sizes here are in pixels, so letters are sharp at any scale."""

from functools import lru_cache

import pygame

from ...base.resources import ASSETS
from ...picture.palette import Colour

_LONGEST = 400  # letters; no window is wider, and SDL fails on a surface that is wide enough


@lru_cache(maxsize=48)
def font(file: str, pixels: int) -> pygame.Font:
    return pygame.Font(ASSETS / "fonts" / file, pixels)


def showable(text: str) -> str:
    return text[:_LONGEST] if text.isprintable() else "".join(filter(str.isprintable, text[:_LONGEST]))


@lru_cache(maxsize=8192)
def width(face: pygame.Font, text: str) -> int:
    return face.size(showable(text))[0]


@lru_cache(maxsize=768)
def rendered(face: pygame.Font, text: str, colour: Colour) -> pygame.Surface:
    return face.render(showable(text) if width(face, text) else "", True, colour)


def _letters_that_fit(face: pygame.Font, text: str, room: int, ending: str = "") -> int:
    count = min(len(text), _LONGEST - 1)
    while count > 1 and face.size(showable(text[:count]) + ending)[0] > room:
        count -= 1
    return count


@lru_cache(maxsize=512)
def shortened(face: pygame.Font, text: str, room: int) -> str:
    if width(face, text) <= room:
        return text
    return text[: _letters_that_fit(face, text, room, "…")].rstrip() + "…"


@lru_cache(maxsize=1024)
def wrapped(face: pygame.Font, text: str, room: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            if line and width(face, f"{line} {word}") > room:
                lines.append(line)
                line = ""
            line = f"{line} {word}" if line else word
            while len(line) > 1 and width(face, line) > room:
                cut = _letters_that_fit(face, line, room)
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(lines)
