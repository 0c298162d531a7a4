"""Draws the side-by-side comparison of two rules: the second board, the headings and the population graph."""

import numpy as np
from pygame import FRect

from ..base.counts import format_full
from ..render.board import BoardView, CellOverlay
from ..render.canvas import CENTRE, Canvas
from ..render.layout import RowLayout
from ..render.pixels.palette import HELD
from ..render.theme import CAPTION, LABEL
from ..session.comparison import Comparison
from ..session.session import Session
from ..world.cells.cell_set import CellSet
from ..world.engines.world import World, alive_only_in
from ..world.rules.conversion import population_word
from ..world.rules.names import rule_name
from .widgets.buttons import close_button
from .widgets.frame import Control, Frame

_HEADER_HEIGHT, _GRAPH_HEIGHT = 30, 84
_DASH_LENGTH = 5
DIFFERENCES_LEGEND = "Marked: on one side only"


def side_label(world: World) -> str:
    return f"{rule_name(world.rule)}: {format_full(world.population)} {population_word(world.rule)}"


class ComparisonView:
    def __init__(self, comparison: Comparison, own_view: BoardView) -> None:
        self.comparison, self._own_view = comparison, own_view
        self.view = BoardView(comparison.follower)
        own_view.tracking.other_worlds = lambda: [comparison.follower.world] if comparison.is_open else []

    def lay_out(self, canvas: Canvas, area: FRect) -> None:
        self.view.camera.copy_view(self._own_view.camera)
        self.view.lay_out(canvas, self.halves(area)[1])

    @staticmethod
    def halves(area: FRect) -> tuple[FRect, FRect]:
        height = area.height - _HEADER_HEIGHT - _GRAPH_HEIGHT
        left = FRect(area.x, area.y + _HEADER_HEIGHT, area.width // 2 - 3, height)
        return left, left.move_to(right=area.right)

    def differences(self, mine: Session, other: Session) -> list[CellOverlay]:
        """Return an overlay of the cells in view that are alive in `mine` but not in `other`."""
        camera = self._own_view.camera
        if not self.comparison.is_in_step or camera.level:
            return []
        box = mine.world.grid.box
        box = box if box and box.area < 40_000 else camera.visible().grown(2)
        only = alive_only_in(mine.world, other.world, box).view(np.uint8)
        return [CellOverlay(CellSet.from_bitmap(only), HELD, (box.x, box.y))]

    def draw(self, frame: Frame, area: FRect) -> None:
        """Draw everything but the left half, which is the player's own board."""
        (left, right), theme = self.halves(area), frame.theme
        own, follower = self.comparison.session, self.comparison.follower
        self.view.draw(frame, right, self.differences(follower, own))
        frame.fill(FRect(left.right, left.y, right.x - left.right, left.height), theme.border)
        frame.fill(area.move_to(h=_HEADER_HEIGHT), theme.panel)
        for half, session in ((left, own), (right, follower)):
            is_current = self.comparison.is_in_step or session is own
            label = side_label(session.world) if is_current else "Catching up…"
            at = half.centerx, area.y + _HEADER_HEIGHT / 2
            frame.text(label, at, LABEL, align=CENTRE, max_width=half.width - 12)
        self._draw_graph(frame, FRect(area.x, left.bottom, area.width, _GRAPH_HEIGHT))

    def _draw_graph(self, frame: Frame, rect: FRect) -> None:
        theme = frame.theme
        frame.add(Control("comparison graph", rect, focusable=False))
        frame.fill(rect, theme.panel)
        strip = RowLayout(rect.inflate(-20, -12))
        close = strip.right(36).move_to(h=36)
        close_button(frame, close, "stop comparing", self.comparison.close, "Stop comparing (B)")
        legend, plot = strip.left(150), strip.rest
        frame.text(DIFFERENCES_LEGEND, (legend.x, legend.y + 58), CAPTION, theme.highlight)
        frame.text("— Left", (legend.x, legend.y + 12), CAPTION, theme.accent)
        frame.text("- - Right", (legend.x, legend.y + 32), CAPTION, theme.text)
        frame.curve(self._curve(0, plot), theme.accent)
        dashed = self._curve(1, plot)
        for start in range(0, len(dashed) - 1, 2 * _DASH_LENGTH):
            frame.curve(dashed[start : start + _DASH_LENGTH + 1], theme.text)

    def _curve(self, side: int, plot: FRect) -> list[tuple[float, float]]:
        """Return one side's population against the generation, sampled at each point of the plot's width."""
        counts, origin = self.comparison.counts, self.comparison.first_generation
        span, top = max(counts) - origin or 1, max(map(max, counts.values())) or 1
        times = [(generation - origin) / span for generation in counts]
        xs = np.linspace(0, 1, max(2, int(plot.width)))
        heights = np.interp(xs, times, [pair[side] / top for pair in counts.values()])
        return list(zip(plot.x + xs * plot.width, plot.bottom - heights * plot.height, strict=True))
