"""A map of each square's period, with its legend."""

from functools import partial

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect

from ..base.counts import pluralise
from ..base.geometry import Point
from ..render.canvas import CENTRE, ScreenPoint
from ..render.pixels.palette import NIGHT, Colour
from ..render.theme import BOLD_FONT, CAPTION, SMALL, TextStyle
from ..ui.widgets.frame import Control, Frame, Press
from ..ui.widgets.keys import ARROWS

_NAME = "period map"
_STILL = (96, 104, 122)
# Each is lighter than the last, from blue to yellow, so the order shows without any sense of colour.
_RAMP = np.array([(74, 128, 240), (70, 184, 232), (240, 178, 84), (255, 244, 150)])
_LARGEST_SQUARE, _NUMBERED_FROM = 44, 14  # points
_LEGEND_ROW, _MOST_ROWS = 24, 4


def colours_of(periods: list[int]) -> dict[int, Colour]:
    """For the periods in rising order. The longest is always the lightest."""
    changing = [period for period in periods if period > 1]
    along = np.linspace(len(_RAMP) - 1, 0, len(changing))[::-1]
    red, green, blue = (np.interp(along, range(len(_RAMP)), part).astype(int).tolist() for part in _RAMP.T)
    return {1: _STILL} | dict(zip(changing, zip(red, green, blue, strict=True), strict=True))


class PeriodMap:
    def __init__(self, periods: NDArray[np.int32], is_hexagonal: bool) -> None:
        self._periods, self._is_hexagonal = periods, is_hexagonal
        found, counts = np.unique(periods[periods > 0], return_counts=True)
        self._counts: dict[int, int] = dict(zip(found.tolist(), counts.tolist(), strict=True))
        self._colours = colours_of(list(self._counts))
        self._rows, self._columns = np.nonzero(periods)
        # In widths of a square: hexagons lie half of one further left in each row, and closer together.
        self._slant, self._pitch = (0.5, 0.866) if is_hexagonal else (0.0, 1.0)
        across = self._columns - self._slant * self._rows
        self._left = float(across.min())
        self._extent = float(np.ptp(across)) + 1, (len(periods) - 1) * self._pitch + 1
        self.pointed: Point | None = None
        self._lit: int | None = None  # the period that is pointed at in the legend
        self._picture: tuple[object, pygame.Surface] | None = None

    @property
    def reading(self) -> str:
        if self._lit:
            return f"{pluralise(self._counts[self._lit], 'square')} of period {self._lit:,}"
        if self.pointed is None:
            return "Each square’s own period. Point at one."
        period = self._periods.item(self.pointed[::-1])
        words = {0: "This square is always empty", 1: "Period 1: this square never changes"}
        return words.get(period, f"Period {period:,}: this square repeats every {period:,} steps")

    def draw(self, frame: Frame, area: FRect) -> None:
        legend = self._legend_places(frame, area)
        plot = area.move_to(h=legend[0][1].y - 30 - area.y)
        frame.fill(plot, NIGHT.background, 12)  # dark in every theme, as the colours need
        fit = min((plot.width - 24) / self._extent[0], (plot.height - 24) / self._extent[1], _LARGEST_SQUARE)
        size = fit * frame.scale if fit * frame.scale < 3 else int(fit * frame.scale)
        if self._picture is None or self._picture[0] != (size, self._lit):
            self._picture = (size, self._lit), self._painted(size)
        picture, side = self._picture[1], size / frame.scale
        place = frame.to_points(picture.get_rect(center=frame.to_pixels(plot).center))
        frame.image(picture, place.center)
        if side >= _NUMBERED_FROM:
            self._draw_numbers(frame, place, side)
        if self.pointed:
            ring = (
                FRect(0, 0, side, side).inflate(5, 5).move_to(center=self._centre(place, side, *self.pointed))
            )
            radius = side if self._is_hexagonal else 3
            frame.outline(ring.inflate(4, 4), NIGHT.background, radius + 2, 6)
            frame.outline(ring, (255, 255, 255), radius, 2)
        point = partial(self._point, place, side)

        def press(event: Press) -> None:
            point(event.spot)

        # The line below tells the pointer's user as much, and a tooltip would cover it.
        tip = "Use the arrow keys to read a square’s period" * (frame.focus.by_keyboard and not self.pointed)
        frame.add(Control(_NAME, plot, tip, on_press=press, on_hover=point, on_key=self._key))
        frame.draw_focus_ring(_NAME, plot, 12)
        frame.text(self.reading, (area.x + 4, plot.bottom + 16), SMALL, max_width=area.width - 8)
        for period, rect in legend:
            self._draw_key(frame, period, rect)

    def _legend_places(self, frame: Frame, area: FRect) -> list[tuple[int, FRect]]:
        """If there are too many periods to list, the longest are kept."""
        width = max(frame.measure(_label(period), CAPTION) for period in self._counts) + 36
        columns = max(1, int(area.width // width))
        shown = list(self._counts)[-columns * _MOST_ROWS :]
        top = area.bottom - -(-len(shown) // columns) * _LEGEND_ROW
        return [
            (
                period,
                FRect(area.x + n % columns * width, top + n // columns * _LEGEND_ROW, width, _LEGEND_ROW),
            )
            for n, period in enumerate(shown)
        ]

    def _draw_key(self, frame: Frame, period: int, rect: FRect) -> None:
        def hover(spot: ScreenPoint | None) -> None:
            self._lit = period if spot else None

        frame.add(Control(f"period {period}", rect, on_hover=hover, focusable=False))
        swatch = FRect(rect.x + 4, rect.centery - 8, 16, 16)
        frame.fill(swatch, self._colours[period], 4)
        frame.outline(swatch, frame.theme.border, 4)
        frame.text(_label(period), (swatch.right + 6, rect.centery), CAPTION, frame.theme.muted)

    def _draw_numbers(self, frame: Frame, place: FRect, side: float) -> None:
        for x, y in zip(self._columns.tolist(), self._rows.tolist(), strict=True):
            period = self._periods.item(y, x)
            style = TextStyle(BOLD_FONT, int(min(15, side * 0.62, side * 1.25 / len(str(period)))))
            if style.size >= 8 and self._lit in (None, period):
                ink = (255, 255, 255) if period == 1 else NIGHT.background
                frame.text(str(period), self._centre(place, side, x, y), style, ink, CENTRE)

    def _centre(self, place: FRect, side: float, x: int, y: int) -> ScreenPoint:
        across, down = x - self._slant * y - self._left, y * self._pitch
        return place.x + (across + 0.5) * side, place.y + (down + 0.5) * side

    def _painted(self, size: float) -> pygame.Surface:
        """Where squares share a pixel, the longest period shows."""
        width, height = (int(np.ceil(length * size)) for length in self._extent)
        xs = ((self._columns - self._slant * self._rows - self._left) * size).astype(int)
        ys = (self._rows * self._pitch * size).astype(int)
        own, side = self._periods[self._rows, self._columns], max(1, round(size))
        surface = pygame.Surface((width + (size < 3), height + (size < 3)))
        surface.fill(NIGHT.background)
        for period in self._counts:
            colour = self._colours[period] if self._lit in (None, period) else (38, 44, 60)
            lefts, tops = xs[own == period], ys[own == period]
            if size < 3:
                pixels = pygame.surfarray.pixels3d(surface)
                for dx, dy in np.ndindex(side, side):
                    pixels[np.minimum(lefts + dx, width), np.minimum(tops + dy, height)] = colour
                del pixels  # which unlocks the surface
            else:
                tile = self._tile(side, colour)
                surface.fblits([(tile, at) for at in zip(lefts.tolist(), tops.tolist(), strict=True)])
        return surface

    def _tile(self, side: int, colour: Colour) -> pygame.Surface:
        tile, gap = pygame.Surface((8 * side, 8 * side), pygame.SRCALPHA), 8 * (side > 5) * max(1, side // 14)
        tile.fill((*colour, 0))
        if self._is_hexagonal:
            spoke = pygame.Vector2(0, 4 * side)
            corners = [spoke.rotate(60 * n) + tile.get_rect().center for n in range(6)]
            pygame.draw.polygon(tile, colour, corners)
        else:
            pygame.draw.rect(tile, colour, (0, 0, 8 * side - gap, 8 * side - gap), 0, side * (side > 5))
        return pygame.transform.smoothscale(tile, (side, side))

    def _point(self, place: FRect, side: float, spot: ScreenPoint | None) -> None:
        self.pointed = None
        if spot:
            y = round(((spot[1] - place.y) / side - 0.5) / self._pitch)
            x = round((spot[0] - place.x) / side - 0.5 + self._left + self._slant * y)
            self.pointed = (x, y) if self._holds(x, y) else None

    def _key(self, chord: str) -> bool:
        if direction := ARROWS.get(chord):
            x, y = self.pointed or (int(self._columns[0]), int(self._rows[0]))
            moved = x + direction[0], y + direction[1]
            self.pointed = moved if self.pointed and self._holds(*moved) else (x, y)
        return direction is not None

    def _holds(self, x: int, y: int) -> bool:
        across = x - self._slant * y - self._left
        height, width = self._periods.shape
        return bool(0 <= x < width and 0 <= y < height and 0 <= across <= self._extent[0] - 1)


def _label(period: int) -> str:
    return "Never changes" if period == 1 else f"Period {period:,}"
