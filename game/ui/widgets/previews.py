"""Plays the moving previews on cards. Only those in view are made and played."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from time import perf_counter

import pygame
from pygame import FRect

from ...render.canvas import CENTRE
from ...render.pixels.palette import palette_for
from ...render.pixels.previews import AnyPreview
from ...render.surfaces import hexagons_thumbnail, squares_surface
from ...render.theme import CAPTION
from .frame import Frame

_SECONDS_PER_GENERATION = 1 / 9
_WORK_SECONDS_PER_FRAME = 0.004  # Work beyond this waits for the next frame.
_SPARING_WORK_SECONDS = 0.001  # In a busy frame, previews that already have a picture get only this.
_MAX_CACHED = 64


@dataclass
class _CachedPreview:
    preview: AnyPreview
    tick: int
    picture: pygame.Surface | None = None
    size: tuple[int, int] = (0, 0)


class PreviewPlayer:
    def __init__(self) -> None:
        self._cache: dict[Hashable, _CachedPreview] = {}
        self._tick = 0
        self._seconds_used, self._seconds_allowed = 0.0, _WORK_SECONDS_PER_FRAME

    def update(self, now: float, sparing: bool = False) -> bool:
        """Start a frame, which is a busy one if `sparing`. Return True if the previews are due to step."""
        before, self._tick = self._tick, int(now / _SECONDS_PER_GENERATION)
        self._seconds_used = 0.0
        self._seconds_allowed = _SPARING_WORK_SECONDS if sparing else _WORK_SECONDS_PER_FRAME
        return self._tick != before

    def draw(self, frame: Frame, rect: FRect, key: Hashable, make: Callable[[], AnyPreview]) -> None:
        """Draw the preview that is cached under `key`, calling `make` if there is none."""
        if not frame.is_visible(rect):
            return
        frame.fill(rect, frame.theme.palette.background, 8)
        size = frame.to_pixels(FRect((0, 0), rect.inflate(-6, -6).size)).size
        cached = self._cache.get(key)
        if cached is None or cached.tick != self._tick or cached.size != size:
            if self._seconds_used < (self._seconds_allowed if cached else _WORK_SECONDS_PER_FRAME):
                started = perf_counter()
                cached = self._refresh(frame, key, make, size)
                self._seconds_used += perf_counter() - started
            else:
                frame.needs_redraw = True
        if cached and cached.picture:
            frame.image(cached.picture, rect.center)
        if cached and cached.preview.inverts:
            label = "Inverted at times, to stop flashing" if rect.width > 220 else "inverted"
            tag = FRect(0, 0, frame.measure(label, CAPTION) + 10, 18).move_to(midbottom=rect.midbottom)
            frame.fill(tag, frame.theme.raised, 6)
            frame.text(label, tag.center, CAPTION, align=CENTRE)

    def _refresh(
        self, frame: Frame, key: Hashable, make: Callable[[], AnyPreview], size: tuple[int, int]
    ) -> _CachedPreview:
        cached = self._cache.pop(key, None) or _CachedPreview(make(), self._tick)
        self._cache[key] = cached
        if len(self._cache) > _MAX_CACHED:
            del self._cache[next(iter(self._cache))]
        if cached.tick != self._tick and not frame.theme.reduced_motion:
            cached.preview.advance()
        shades = cached.preview.shades()
        palette = palette_for(cached.preview.rule, frame.theme.palette.without_grid)
        if cached.preview.rule.neighbourhood.is_hexagonal:
            cached.picture = hexagons_thumbnail(shades, size, palette)
        else:
            zoom = min(size[0] / shades.shape[1], size[1] / shades.shape[0])
            picture = squares_surface(shades, max(1, int(zoom)), palette, cached.picture)
            cached.picture = picture if zoom >= 1 else pygame.transform.smoothscale_by(picture, zoom)
        cached.tick, cached.size = self._tick, size
        return cached
