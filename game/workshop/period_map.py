"""A map of an object that colours each cell by its own period, with a legend."""

from functools import partial

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect

from ..base.counts import pluralise
from ..base.geometry import Point
from ..render.canvas import CENTRE, ScreenPoint
from ..render.layout import tile_rects
from ..render.pixels.palette import NIGHT, Colour
from ..render.theme import BOLD_FONT, CAPTION, SMALL, TextStyle
from ..ui.widgets.frame import Control, Frame, Press
from ..ui.widgets.keys import ARROWS

_CONTROL_NAME = "period map"
_UNCHANGING_COLOUR = (96, 104, 122)
# Each colour is lighter than the last, so that colour-blind players can see the order too.
_COLOUR_RAMP = np.array([(74, 128, 240), (70, 184, 232), (240, 178, 84), (255, 244, 150)])
_MAX_CELL_SIZE, _MIN_SIZE_FOR_NUMBERS = 44, 14
_LEGEND_ROW_HEIGHT, _MAX_LEGEND_ROWS = 24, 4


def colours_of(periods: list[int]) -> dict[int, Colour]:
    """Give each of the sorted periods a colour. The longest always gets the lightest."""
    changing = [period for period in periods if period > 1]
    along = np.linspace(len(_COLOUR_RAMP) - 1, 0, len(changing))[::-1]
    red, green, blue = (
        np.interp(along, range(len(_COLOUR_RAMP)), part).astype(int).tolist() for part in _COLOUR_RAMP.T
    )
    return {1: _UNCHANGING_COLOUR} | dict(zip(changing, zip(red, green, blue, strict=True), strict=True))


class PeriodMap:
    def __init__(self, periods: NDArray[np.int32], is_hexagonal: bool) -> None:
        self._periods, self._is_hexagonal = periods, is_hexagonal
        found, counts = np.unique(periods[periods > 0], return_counts=True)
        self._counts: dict[int, int] = dict(zip(found.tolist(), counts.tolist(), strict=True))
        self._colours = colours_of(list(self._counts))
        self._rows, self._columns = np.nonzero(periods)
        # Each row of hexagons lies half a cell further left, and the rows are closer than one cell.
        self._slant, self._row_spacing = (0.5, 0.866) if is_hexagonal else (0.0, 1.0)
        across = self._columns - self._slant * self._rows
        self._left = float(across.min())
        self._extent = float(np.ptp(across)) + 1, (len(periods) - 1) * self._row_spacing + 1
        self.pointed: Point | None = None
        self._highlighted: int | None = None  # The pointer is over this period's legend entry.
        self._picture: tuple[object, pygame.Surface] | None = None

    @property
    def caption(self) -> str:
        if self._highlighted:
            return f"{pluralise(self._counts[self._highlighted], 'square')} of period {self._highlighted:,}"
        if self.pointed is None:
            return "Each square’s own period. Point at one."
        period = self._periods.item(self.pointed[::-1])
        special_cases = {0: "This square is always empty", 1: "Period 1: this square never changes"}
        return special_cases.get(period, f"Period {period:,}: this square repeats every {period:,} steps")

    def draw(self, frame: Frame, area: FRect) -> None:
        legend = self._legend_rects(frame, area)
        plot = area.move_to(h=legend[0][1].y - 30 - area.y)
        frame.fill(plot, NIGHT.background, 12)  # The colours need a dark background in every theme.
        fit = min((plot.width - 24) / self._extent[0], (plot.height - 24) / self._extent[1], _MAX_CELL_SIZE)
        size = fit * frame.scale if fit * frame.scale < 3 else int(fit * frame.scale)
        if self._picture is None or self._picture[0] != (size, self._highlighted):
            self._picture = (size, self._highlighted), self._paint(size)
        picture, side = self._picture[1], size / frame.scale
        rect = frame.to_points(picture.get_rect(center=frame.to_pixels(plot).center))
        frame.image(picture, rect.center)
        if side >= _MIN_SIZE_FOR_NUMBERS:
            self._draw_numbers(frame, rect, side)
        if self.pointed:
            centre = self._centre(rect, side, *self.pointed)
            ring = FRect(0, 0, side, side).inflate(5, 5).move_to(center=centre)
            radius = side if self._is_hexagonal else 3
            frame.outline(ring.inflate(4, 4), NIGHT.background, radius + 2, 6)
            frame.outline(ring, (255, 255, 255), radius, 2)
        point = partial(self._set_pointer, rect, side)

        def press(event: Press) -> None:
            point(event.position)

        # Only keyboard users get a tooltip. With the mouse it would cover the line of text below.
        tip = "Use the arrow keys to read a square’s period" * (frame.focus.by_keyboard and not self.pointed)
        frame.add(Control(_CONTROL_NAME, plot, tip, on_press=press, on_hover=point, on_key=self._on_key))
        frame.draw_focus_ring(_CONTROL_NAME, plot, 12)
        frame.text(self.caption, (area.x + 4, plot.bottom + 16), SMALL, max_width=area.width - 8)
        for period, rect in legend:
            self._draw_legend_entry(frame, period, rect)

    def _legend_rects(self, frame: Frame, area: FRect) -> list[tuple[int, FRect]]:
        """If there are too many periods to list, the longest are kept."""
        width = max(frame.measure(_label(period), CAPTION) for period in self._counts) + 36
        columns = max(1, int(area.width // width))
        shown = list(self._counts)[-columns * _MAX_LEGEND_ROWS :]
        top = area.bottom - -(-len(shown) // columns) * _LEGEND_ROW_HEIGHT
        rects = tile_rects(area.move_to(y=top, w=columns * width), columns, _LEGEND_ROW_HEIGHT, 0)
        return list(zip(shown, rects, strict=False))

    def _draw_legend_entry(self, frame: Frame, period: int, rect: FRect) -> None:
        def hover(position: ScreenPoint | None) -> None:
            self._highlighted = period if position else None

        frame.add(Control(f"period {period}", rect, on_hover=hover, focusable=False))
        swatch = FRect(rect.x + 4, rect.centery - 8, 16, 16)
        frame.panel(swatch, 4, self._colours[period])
        frame.text(_label(period), (swatch.right + 6, rect.centery), CAPTION, frame.theme.muted)

    def _draw_numbers(self, frame: Frame, rect: FRect, side: float) -> None:
        for x, y in zip(self._columns.tolist(), self._rows.tolist(), strict=True):
            period = self._periods.item(y, x)
            style = TextStyle(BOLD_FONT, int(min(15, side * 0.62, side * 1.25 / len(str(period)))))
            if style.size >= 8 and self._highlighted in (None, period):
                colour = (255, 255, 255) if period == 1 else NIGHT.background
                frame.text(str(period), self._centre(rect, side, x, y), style, colour, CENTRE)

    def _centre(self, rect: FRect, side: float, x: int, y: int) -> ScreenPoint:
        across, down = x - self._slant * y - self._left, y * self._row_spacing
        return rect.x + (across + 0.5) * side, rect.y + (down + 0.5) * side

    def _paint(self, size: float) -> pygame.Surface:
        """Paint the map at `size` pixels a cell. Where cells share a pixel, the longest period shows."""
        width, height = (int(np.ceil(length * size)) for length in self._extent)
        xs = ((self._columns - self._slant * self._rows - self._left) * size).astype(int)
        ys = (self._rows * self._row_spacing * size).astype(int)
        cell_periods, side = self._periods[self._rows, self._columns], max(1, round(size))
        surface = pygame.Surface((width + (size < 3), height + (size < 3)))
        surface.fill(NIGHT.background)
        for period in self._counts:
            colour = self._colours[period] if self._highlighted in (None, period) else (38, 44, 60)
            lefts, tops = xs[cell_periods == period], ys[cell_periods == period]
            if size < 3:
                pixels = pygame.surfarray.pixels3d(surface)
                for dx, dy in np.ndindex(side, side):
                    pixels[np.minimum(lefts + dx, width), np.minimum(tops + dy, height)] = colour
                del pixels  # This unlocks the surface.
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

    def _set_pointer(self, rect: FRect, side: float, position: ScreenPoint | None) -> None:
        self.pointed = None
        if position:
            y = round(((position[1] - rect.y) / side - 0.5) / self._row_spacing)
            x = round((position[0] - rect.x) / side - 0.5 + self._left + self._slant * y)
            self.pointed = (x, y) if self._contains(x, y) else None

    def _on_key(self, chord: str) -> bool:
        if direction := ARROWS.get(chord):
            x, y = self.pointed or (int(self._columns[0]), int(self._rows[0]))
            moved = x + direction[0], y + direction[1]
            self.pointed = moved if self.pointed and self._contains(*moved) else (x, y)
        return direction is not None

    def _contains(self, x: int, y: int) -> bool:
        across = x - self._slant * y - self._left
        height, width = self._periods.shape
        return bool(0 <= x < width and 0 <= y < height and 0 <= across <= self._extent[0] - 1)


def _label(period: int) -> str:
    return "Never changes" if period == 1 else f"Period {period:,}"
