"""Draws a puzzle's marks on the board, and the thumbnails of its next steps."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect

from ...base.geometry import Bitmap, Box, Point
from ...render.board import BoardView
from ...render.canvas import CENTRE, Canvas
from ...render.layout import tile_rects
from ...render.pixels.palette import Colour
from ...render.theme import BOLD_FONT, CAPTION, TextStyle
from ...ui.widgets.buttons import blank_button
from ...ui.widgets.frame import Frame
from .goals import PreviewStyle
from .play import PuzzlePlay
from .preview import THUMBNAIL_COUNT, PreviewStep, neighbour_counts

THUMBNAIL_HEIGHT = 88
# These two are sizes of a cell on the screen, in points.
_MIN_SIZE_FOR_MARKS = 8
_MIN_SIZE_FOR_BACKING = 14
_MAX_MARKS = 600
_TINT_ALPHA = 76


class BoardMarks:
    """Draws over a puzzle's cells. Each bitmap here covers the whole grid."""

    def __init__(self, frame: Frame, view: BoardView, play: PuzzlePlay) -> None:
        self._frame, self._view, self._play, self._theme = frame, view, play, frame.theme
        self._box = play.puzzle.board
        self._top_left = frame.to_points(view.camera.rect_of(self._box)).topleft
        self._cell_size = float(view.camera.zoom) / frame.scale

    def draw_target(self) -> None:
        target = self._play.puzzle.target
        if not target or target.population >= _MAX_MARKS:
            return
        is_doomed = self._play.preview.first_loss is not None and not self._play.has_run
        colour = self._theme.error if is_doomed else self._theme.text
        for cell in target.points():
            box = Box(*cell, 1, 1)
            if self._cell_size >= _MIN_SIZE_FOR_BACKING:  # A bare outline would be lost on a live cell.
                self._view.outline(self._frame, box, self._theme.palette.background, -2)
                self._view.outline(self._frame, box, self._theme.palette.background, -3)
            self._view.outline(self._frame, box, colour)

    def draw_dots(self) -> None:
        for cell in self._play.puzzle.dots[:_MAX_MARKS]:
            dot = self._cell_rect(cell).scale_by(0.7)
            self._frame.fill(dot.inflate(3, 3), self._theme.palette.background, dot.width)
            self._frame.fill(dot, self._theme.text, dot.width)

    def fill_own_cells(self) -> None:
        """Fill the hole that the board leaves in the player's cells, where a × could not be read."""
        for cell in self._play.own_cells[:_MAX_MARKS]:
            if self._play.session.is_alive(cell):
                self._frame.fill(self._cell_rect(cell).scale_by(0.6), self._theme.palette.held)

    def draw_preview(self) -> None:
        play, steps = self._play, self._play.preview.steps
        if play.preview.path is not None and not play.has_run:
            self._draw_path(play.preview.path > play.session.world.read(self._box))
        elif self._cell_size >= _MIN_SIZE_FOR_MARKS and play.step + 1 < len(steps):
            now, following = steps[play.step : play.step + 2]
            if play.puzzle.preview_style is PreviewStyle.NEIGHBOUR_COUNTS:
                self._draw_neighbour_counts(now, following)
            elif self._compares_with_picture and not play.step:
                self._draw_rings(steps[-1].cells != steps[-1].expected)
            else:
                births, deaths = following.cells > now.cells, following.cells < now.cells
                self._draw_icons(self._visible_cells(births), "add", self._theme.accent)
                self._draw_icons(self._visible_cells(deaths), "close", self._theme.palette.background)

    @property
    def legend(self) -> str:
        style, preview = self._play.puzzle.preview_style, self._play.preview
        if preview.first_loss is not None:
            return f"The tint shows the future: broken by step {preview.first_loss}"
        if style is PreviewStyle.PATH:
            return "The tint shows where squares will go"
        if style is PreviewStyle.NEIGHBOUR_COUNTS:
            if (wrong := preview.first_wrong) and wrong.step > 1:
                return f"Step 1 is right. Click small picture {wrong.step} to see its rings"
            verb = "change" if preview.steps[1].expected is None else "go wrong"
            return f"Numbers count neighbours. Ringed squares will {verb}"
        if self._compares_with_picture:
            return f"Ringed squares will be wrong at step {preview.steps[-1].step}"
        return "+ will be born     × will die"

    def mark_own_cells(self) -> None:
        """Notch the player's cells, so that they differ from the puzzle's whatever the colours.

        Also mark the cells that a hint reveals, and those that have been tried on their own.
        """
        play, theme = self._play, self._theme
        for cell in play.own_cells[:_MAX_MARKS]:
            rect, ink = self._cell_rect(cell), theme.palette.background
            if not play.session.is_alive(cell):
                ink = theme.palette.held
                self._frame.outline(rect.scale_by(0.9), ink, self._cell_size / 5)
            self._frame.fill(rect.scale_by(0.2).move_to(topleft=rect.scale_by(0.76).topleft), ink, 2)
        self._draw_icons(play.hints.revealed_cells, "star", theme.highlight)
        for answer, verdict in play.history.tries:
            if (cells := answer.cells ^ play.puzzle.start.cells).population == 1:
                rect = self._cell_rect(*cells.points())
                dot = rect.scale_by(0.24).move_to(topright=rect.scale_by(0.9).topright)
                self._frame.fill(dot, theme.highlight if verdict.stars else theme.error, dot.width)

    @property
    def _compares_with_picture(self) -> bool:
        return self._play.puzzle.goal.target_is_picture and self._play.preview.steps[-1].expected is not None

    def _draw_path(self, path: NDArray[np.bool_]) -> None:
        size, scale = self._cell_size, self._frame.scale
        side_pixels = max(1, round(size * scale) - 1)
        tint = pygame.Surface((side_pixels, side_pixels))
        tint.fill(self._theme.palette.newborn)
        tint.set_alpha(_TINT_ALPHA)
        (left, top), (ys, xs) = self._top_left, np.nonzero(path)
        corners = zip(((left + xs * size) * scale).round(), ((top + ys * size) * scale).round(), strict=True)
        self._frame.surface.fblits([(tint, corner) for corner in corners])

    def _draw_neighbour_counts(self, now: PreviewStep, following: PreviewStep) -> None:
        theme, box, style = self._theme, self._box, TextStyle(BOLD_FONT, round(self._cell_size * 0.5))
        counts = neighbour_counts(self._play.answer, now.cells)
        self._draw_rings(following.cells != (now.cells if following.expected is None else following.expected))
        for x, y in self._visible_cells((counts | now.cells) != 0):
            index = y - box.y, x - box.x
            ink_if_empty = theme.text if following.cells[index] else theme.muted
            ink = theme.palette.background if now.cells[index] else ink_if_empty
            self._frame.text(str(counts[index]), self._cell_rect((x, y)).center, style, ink, CENTRE)

    def _draw_rings(self, bitmap: NDArray[np.bool_]) -> None:
        size, thickness = self._cell_size, max(2, self._cell_size / 11)
        for cell in self._visible_cells(bitmap):
            ring = self._cell_rect(cell).scale_by(0.86)
            self._frame.outline(ring.inflate(3, 3), self._theme.palette.background, size, thickness + 3)
            self._frame.outline(ring, self._theme.error, size, thickness)

    def _draw_icons(self, cells: Iterable[Point], icon: str, colour: Colour) -> None:
        for cell in cells:
            self._frame.icon(icon, self._cell_rect(cell).center, colour, round(self._cell_size * 0.6))

    def _visible_cells(self, bitmap: NDArray[np.bool_]) -> list[Point]:
        """Return the bitmap's cells that are in view, or none if there are too many to mark."""
        view_box = self._view.camera.visible()
        cells = ((x + self._box.x, y + self._box.y) for y, x in np.argwhere(bitmap).tolist())
        visible = [cell for cell in cells if view_box.contains(*cell)]
        return visible if len(visible) <= _MAX_MARKS else []

    def _cell_rect(self, cell: Point) -> FRect:
        x, y, size = cell[0] - self._box.x, cell[1] - self._box.y, self._cell_size
        return FRect(self._top_left[0] + x * size, self._top_left[1] + y * size, size - 1, size - 1)


def draw_step_thumbnails(
    frame: Frame, area: FRect, steps: tuple[PreviewStep, ...], go_to_step: Callable[[int], None]
) -> None:
    """Draw a button for each step, with a picture that is cropped to the cells in use."""
    bitmaps = [bitmap for each in steps for bitmap in (each.cells, each.expected) if bitmap is not None]
    used = np.any(bitmaps, axis=0)
    ys, xs = np.nonzero(used if used.any() else ~used)
    theme, crop = frame.theme, np.s_[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    rects = tile_rects(area, THUMBNAIL_COUNT, THUMBNAIL_HEIGHT, 4)
    for (step, cells, expected, is_early_return), rect in zip(steps, rects, strict=False):
        tip = f"Show the board just before step {step}"
        blank_button(frame, rect, f"step {step}", tip, partial(go_to_step, step - 1))
        if is_early_return:
            caption, ink = f"{step}: too soon", theme.error
        elif expected is None:
            caption, ink = f"Step {step}", theme.muted
        elif wrong := int((cells != expected).sum()):
            caption, ink = f"{step}: {wrong} wrong", theme.error
        else:
            caption, ink = f"Step {step} ✓", theme.accent
        frame.text(caption, (rect.centerx, rect.bottom - 11), CAPTION, ink, CENTRE)
        picture = FRect(rect.x + 4, rect.y + 4, rect.width - 8, rect.height - 25)
        expected = cells if expected is None else expected
        draw_thumbnail(frame, picture, cells[crop], expected[crop], theme.palette.newborn)


def draw_thumbnail(canvas: Canvas, area: FRect, cells: Bitmap, expected: Bitmap, colour: Colour) -> None:
    """Draw the cells in miniature. Missing ones are hollow, and extra ones are dots."""
    (rows, columns), theme = cells.shape, canvas.theme
    size = min(12, area.width / columns, area.height / rows)
    side = max(1, size - 1 if size > 4 else size)
    canvas.fill(area, theme.palette.background, 6)
    left, top = area.centerx - columns * size / 2, area.centery - rows * size / 2
    for y, x in np.argwhere(cells | expected)[: 2 * _MAX_MARKS].tolist():
        rect = FRect(left + x * size, top + y * size, side, side)
        if cells[y, x] == expected[y, x]:
            canvas.fill(rect, colour, size / 5)
        elif cells[y, x]:
            canvas.fill(rect.scale_by(0.8), theme.error, size)
        else:
            canvas.outline(rect, theme.error)
