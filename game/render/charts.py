"""Draws counts over time as an area chart with a scale."""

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
    """Return the least of 1, 2, 5, 10, 20 and so on that covers the span in `parts` steps."""
    decade = 10 ** (len(str(max(1, span // parts))) - 1)
    return int(next(decade * each for each in (1, 2, 5, 10) if decade * each * parts >= span))


def draw_area_chart(
    canvas: Canvas,
    plot: FRect,
    x_fractions: NDArray[np.float64],
    counts: Sequence[int],
    colour: Colour,
    upside_down: bool = False,
    highest: int = 0,
) -> None:
    """Draw the counts. `x_fractions` run from 0 to 1 across the plot."""
    theme, highest = canvas.theme, max(1, highest or max(counts, default=0))
    step = round_step(highest, max(1, int(plot.height // 38)))
    top = -(-highest // step) * step
    base, rise = (plot.top, plot.height) if upside_down else (plot.bottom, -plot.height)
    positions = _thinned(plot.x + x_fractions * plot.width, base + np.array(counts, float) / top * rise)
    if len(positions) > 1:
        shade = pygame.Color(theme.palette.background).lerp(colour, 0.22)
        outline = [(positions[0][0], base), *positions, (positions[-1][0], base)]
        pygame.draw.polygon(canvas.surface, shade, [(x * canvas.scale, y * canvas.scale) for x, y in outline])
    for count in range(step * upside_down, top + 1, step):
        y = base + count / top * rise
        canvas.fill(FRect(plot.x, y, plot.width, 1), theme.border)
        canvas.text(format_short(count), (plot.x - 8, y), CAPTION, theme.muted, RIGHT)
    if len(positions) > 1:
        canvas.curve(positions, colour)


def _thinned(xs: NDArray[np.float64], ys: NDArray[np.float64]) -> list[tuple[float, float]]:
    """Reduce the points to the two extremes of each column, so that no peak is lost."""
    _, firsts = np.unique(np.floor(xs), return_index=True)
    if 2 * len(firsts) < len(xs):
        extremes = np.minimum.reduceat(ys, firsts), np.maximum.reduceat(ys, firsts)
        xs, ys = xs[firsts].repeat(2), np.column_stack(extremes).ravel()
    return list(zip(xs.tolist(), ys.tolist(), strict=True))
