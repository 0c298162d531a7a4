"""Moving previews on cards. Only those in sight are made and played."""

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

_BEAT = 1 / 9  # seconds a generation
_WORK_PER_FRAME = 0.004  # seconds; what is left over waits for the next frame
_SPARING_WORK = 0.001  # on those that have a picture already, where the frame has much else to do
_KEPT = 64


@dataclass
class _Shown:
    preview: AnyPreview
    beat: int
    picture: pygame.Surface | None = None
    fitted_to: tuple[int, int] = (0, 0)


class PreviewPlayer:
    def __init__(self) -> None:
        self._previews: dict[Hashable, _Shown] = {}
        self._beat = 0
        self._worked, self._allowed = 0.0, _WORK_PER_FRAME

    def update(self, now: float, sparing: bool = False) -> bool:
        before, self._beat = self._beat, int(now / _BEAT)
        self._worked, self._allowed = 0.0, _SPARING_WORK if sparing else _WORK_PER_FRAME
        return self._beat != before

    def draw(self, frame: Frame, rect: FRect, key: Hashable, make: Callable[[], AnyPreview]) -> None:
        if not frame.is_visible(rect):
            return
        frame.fill(rect, frame.theme.palette.background, 8)
        size = frame.to_pixels(FRect((0, 0), rect.inflate(-6, -6).size)).size
        shown = self._previews.get(key)
        if shown is None or shown.beat != self._beat or shown.fitted_to != size:
            if self._worked < (self._allowed if shown else _WORK_PER_FRAME):
                started = perf_counter()
                shown = self._refresh(frame, key, make, size)
                self._worked += perf_counter() - started
            else:
                frame.needs_redraw = True
        if shown and shown.picture:
            frame.image(shown.picture, rect.center)
        if shown and shown.preview.inverts:
            label = "Inverted at times, to stop flashing" if rect.width > 220 else "inverted"
            tag = FRect(0, 0, frame.measure(label, CAPTION) + 10, 18).move_to(midbottom=rect.midbottom)
            frame.fill(tag, frame.theme.raised, 6)
            frame.text(label, tag.center, CAPTION, align=CENTRE)

    def _refresh(
        self, frame: Frame, key: Hashable, make: Callable[[], AnyPreview], size: tuple[int, int]
    ) -> _Shown:
        shown = self._previews.pop(key, None) or _Shown(make(), self._beat)
        self._previews[key] = shown
        if len(self._previews) > _KEPT:
            del self._previews[next(iter(self._previews))]
        if shown.beat != self._beat and not frame.theme.reduced_motion:
            shown.preview.advance()
        shades = shown.preview.shades()
        palette = palette_for(shown.preview.rule, frame.theme.palette.without_grid)
        if shown.preview.rule.neighbourhood.is_hexagonal:
            shown.picture = hexagons_thumbnail(shades, size, palette)
        else:
            zoom = min(size[0] / shades.shape[1], size[1] / shades.shape[0])
            picture = squares_surface(shades, max(1, int(zoom)), palette, shown.picture)
            shown.picture = picture if zoom >= 1 else pygame.transform.smoothscale_by(picture, zoom)
        shown.beat, shown.fitted_to = self._beat, size
        return shown
