"""Counts over time, as areas with a scale."""

from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect

from ..base.counts import format_short
from .canvas import RIGHT, Canvas
from .pixels.palette import Colour
from .theme import CAPTION


def round_step(span: int, parts: int) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that covers the span in so many steps."""
    decade = 10 ** (len(str(max(1, span // parts))) - 1)
    return int(next(decade * each for each in (1, 2, 5, 10) if decade * each * parts >= span))


def draw_area_chart(
    canvas: Canvas,
    plot: FRect,
    places: NDArray[np.float64],
    counts: Sequence[int],
    colour: Colour,
    hangs: bool = False,
    highest: int = 0,
) -> None:
    """`places` go from 0 to 1 across the plot. An area that `hangs` grows down from the plot's top."""
    theme, highest = canvas.theme, max(1, highest or max(counts, default=0))
    step = round_step(highest, max(1, int(plot.height // 38)))
    top = -(-highest // step) * step
    base, rise = (plot.top, plot.height) if hangs else (plot.bottom, -plot.height)
    spots = _thinned(plot.x + places * plot.width, base + np.array(counts, float) / top * rise)
    if len(spots) > 1:
        shade = pygame.Color(theme.palette.background).lerp(colour, 0.22)
        outline = [(spots[0][0], base), *spots, (spots[-1][0], base)]
        pygame.draw.polygon(canvas.surface, shade, [(x * canvas.scale, y * canvas.scale) for x, y in outline])
    for count in range(step * hangs, top + 1, step):
        y = base + count / top * rise
        canvas.fill(FRect(plot.x, y, plot.width, 1), theme.border)
        canvas.text(format_short(count), (plot.x - 8, y), CAPTION, theme.muted, RIGHT)
    if len(spots) > 1:
        canvas.curve(spots, colour)


def _thinned(xs: NDArray[np.float64], ys: NDArray[np.float64]) -> list[tuple[float, float]]:
    """The two extremes of each column, so that no peak is lost."""
    _, firsts = np.unique(np.floor(xs), return_index=True)
    if 2 * len(firsts) < len(xs):
        extremes = np.minimum.reduceat(ys, firsts), np.maximum.reduceat(ys, firsts)
        xs, ys = xs[firsts].repeat(2), np.column_stack(extremes).ravel()
    return list(zip(xs.tolist(), ys.tolist(), strict=True))
