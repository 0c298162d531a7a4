"""A challenge's marks on the board, and its film of the next steps."""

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
from .play import ChallengePlay
from .preview import Still, neighbour_counts
from .puzzle import Shown

FILM_HEIGHT = 88
_SMALLEST_MARKED = 8  # points a square
_SMALLEST_LINED = 14
_MOST_MARKS = 600


class Marks:
    """Draws on a challenge's squares. Bitmaps cover its whole grid."""

    def __init__(self, frame: Frame, view: BoardView, play: ChallengePlay) -> None:
        self._frame, self._view, self._play, self._theme = frame, view, play, frame.theme
        self._box = play.challenge.board
        self._corner = frame.to_points(view.camera.rect_of(self._box)).topleft
        self._size = float(view.camera.zoom) / frame.scale

    def draw_target(self) -> None:
        if target := self._play.challenge.target:
            for cell in target.points() if target.population < _MOST_MARKS else ():
                square = Box(*cell, 1, 1)
                if self._size >= _SMALLEST_LINED:  # or the outline is lost on a live square
                    self._view.outline(self._frame, square, self._theme.palette.background, -2)
                    self._view.outline(self._frame, square, self._theme.palette.background, -3)
                self._view.outline(self._frame, square, self._theme.text)

    def fill_own(self) -> None:
        """The board draws them with a hole, in which a × could not be read."""
        for cell in self._play.own[:_MOST_MARKS]:
            if self._play.session.is_alive(cell):
                self._frame.fill(self._square(cell).scale_by(0.6), self._theme.palette.held)

    def draw_future(self) -> None:
        play, stills = self._play, self._play.outlook.stills
        if play.outlook.path is not None and not play.has_run:
            self._draw_path(play.outlook.path > play.session.world.read(self._box))
        elif self._size >= _SMALLEST_MARKED and play.step + 1 < len(stills):
            now, then = stills[play.step : play.step + 2]
            if play.challenge.shown is Shown.COUNTS:
                self._draw_counts(now, then)
            elif play.challenge.trial.kind == "becomes" and stills[-1].wanted is not None and not play.step:
                self._rings(stills[-1].cells != stills[-1].wanted)
            else:
                self._icons(self._cells(then.cells > now.cells), "add", self._theme.accent)
                self._icons(self._cells(then.cells < now.cells), "close", self._theme.palette.background)

    @property
    def legend(self) -> str:
        challenge, stills = self._play.challenge, self._play.outlook.stills
        if challenge.shown is Shown.PATH:
            return "The tint shows where squares will go"
        if challenge.shown is Shown.COUNTS:
            if (wrong := self._play.outlook.first_wrong) and wrong.step > 1:
                return f"Step 1 is right. Click small picture {wrong.step} to see its rings"
            fate = "change" if stills[1].wanted is None else "go wrong"
            return f"Numbers count neighbours. Ringed squares will {fate}"
        if challenge.trial.kind == "becomes" and stills[-1].wanted is not None:
            return f"Ringed squares will be wrong at step {stills[-1].step}"
        return "+ will be born     × will die"

    def draw_own(self) -> None:
        """A notch in the corner tells the player's squares from the puzzle's, whatever the colours."""
        play, theme = self._play, self._theme
        for cell in play.own[:_MOST_MARKS]:
            square, ink = self._square(cell), theme.palette.background
            if not play.session.is_alive(cell):
                self._frame.outline(square.scale_by(0.9), ink := theme.palette.held, self._size / 5)
            self._frame.fill(square.scale_by(0.2).move_to(topleft=square.scale_by(0.76).topleft), ink, 2)
        self._icons(play.coaching.dots, "star", theme.highlight)
        for attempt, verdict in play.tries:
            if (cells := attempt.cells ^ play.challenge.start.cells).population == 1:
                square = self._square(*cells.points())
                dot = square.scale_by(0.24).move_to(topright=square.scale_by(0.9).topright)
                self._frame.fill(dot, theme.highlight if verdict.stars else theme.error, dot.width)

    def _draw_path(self, path: NDArray[np.bool_]) -> None:
        zoom, scale = max(1, round(self._size * self._frame.scale)), self._frame.scale
        tint = pygame.Surface((max(1, zoom - 1),) * 2)
        tint.fill(self._theme.palette.newborn)
        tint.set_alpha(44)
        (left, top), (ys, xs) = self._corner, np.nonzero(path)
        places = zip(
            ((left + xs * self._size) * scale).round(), ((top + ys * self._size) * scale).round(), strict=True
        )
        self._frame.surface.fblits([(tint, place) for place in places])

    def _draw_counts(self, now: Still, then: Still) -> None:
        theme, box, style = self._theme, self._box, TextStyle(BOLD_FONT, round(self._size * 0.5))
        counts = neighbour_counts(self._play.attempt, now.cells)
        self._rings(then.cells != (now.cells if then.wanted is None else then.wanted))
        for x, y in self._cells((counts | now.cells) != 0):
            at = y - box.y, x - box.x
            ink = theme.palette.background if now.cells[at] else theme.text if then.cells[at] else theme.muted
            self._frame.text(str(counts[at]), self._square((x, y)).center, style, ink, CENTRE)

    def _rings(self, wrong: NDArray[np.bool_]) -> None:
        for cell in self._cells(wrong):
            ring, line = self._square(cell).scale_by(0.86), max(2, self._size / 11)
            self._frame.outline(ring.inflate(3, 3), self._theme.palette.background, self._size, line + 3)
            self._frame.outline(ring, self._theme.error, self._size, line)

    def _icons(self, cells: Iterable[Point], name: str, colour: Colour) -> None:
        for cell in cells:
            self._frame.icon(name, self._square(cell).center, colour, round(self._size * 0.6))

    def _cells(self, bitmap: NDArray[np.bool_]) -> list[Point]:
        seen = self._view.camera.visible()
        cells = ((x + self._box.x, y + self._box.y) for y, x in np.argwhere(bitmap).tolist())
        found = [cell for cell in cells if seen.contains(*cell)]
        return found if len(found) <= _MOST_MARKS else []

    def _square(self, cell: Point) -> FRect:
        x, y, size = cell[0] - self._box.x, cell[1] - self._box.y, self._size
        return FRect(self._corner[0] + x * size, self._corner[1] + y * size, size - 1, size - 1)


def draw_film(frame: Frame, area: FRect, film: tuple[Still, ...], visit: Callable[[int], None]) -> None:
    """Each step in small, cut to what happens. Missing squares are hollow, and extra ones are dots."""
    used = np.any(
        [each for still in film for each in (still.cells, still.wanted) if each is not None], axis=0
    )
    ys, xs = np.nonzero(used if used.any() else ~used)
    part = Box.spanning((int(xs.min()), int(ys.min())), (int(xs.max()), int(ys.max())))
    theme, cut = frame.theme, part.slices_in(Box(0, 0, *used.shape[::-1]))
    for (step, cells, wanted, is_early), place in zip(
        film, tile_rects(area, 3, FILM_HEIGHT, 4), strict=False
    ):
        tip = f"Show the board just before step {step}"
        blank_button(frame, place, f"step {step}", tip, partial(visit, step - 1))
        off = 0 if wanted is None else int((cells != wanted).sum())
        words = f"Step {step}" if wanted is None else f"{step}: {off} wrong" if off else f"Step {step} ✓"
        ink = theme.muted if wanted is None else theme.error if off else theme.accent
        if is_early:
            words, ink = f"{step}: too soon", theme.error
        frame.text(words, (place.centerx, place.bottom - 11), CAPTION, ink, CENTRE)
        picture = FRect(place.x + 4, place.y + 4, place.width - 8, place.height - 25)
        draw_small(
            frame, picture, cells[cut], (cells if wanted is None else wanted)[cut], theme.palette.newborn
        )


def draw_small(canvas: Canvas, area: FRect, cells: Bitmap, wanted: Bitmap, colour: Colour) -> None:
    (rows, columns), theme = cells.shape, canvas.theme
    size = min(12, area.width / columns, area.height / rows)
    canvas.fill(area, theme.palette.background, 6)
    left, top = area.centerx - columns * size / 2, area.centery - rows * size / 2
    for y, x in np.argwhere(cells | wanted)[: 2 * _MOST_MARKS].tolist():
        square = FRect((left + x * size, top + y * size), (max(1, size - (size > 4)),) * 2)
        if cells[y, x] == wanted[y, x]:
            canvas.fill(square, colour, size / 5)
        elif cells[y, x]:
            canvas.fill(square.scale_by(0.8), theme.error, size)
        else:
            canvas.outline(square, theme.error)
