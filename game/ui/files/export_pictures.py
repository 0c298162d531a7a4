"""Makes the pictures for the export dialog: the moving preview, and the layout of two worlds side by side."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import pygame

from ...base.errors import LifeglowError
from ...base.resources import ASSETS
from ...base.work import Progress, ignore_progress
from ...render.export.animation import Animation, AnimationOptions
from ...render.pixels.painter import Pixels
from ...render.pixels.palette import Colour
from ...render.surfaces import opaque_surface, pixels_of, surface_of
from ...render.theme import BOLD_FONT, Theme
from ...session.jobs import Job, JobList
from ...world.engines.world import World
from ..comparison_view import DIFFERENCES_LEGEND, side_label

_FrameResult = tuple[Animation, int, pygame.Surface] | str  # A string is the reason why there is no frame.


class AnimationPreview:
    """Plays what an export would hold. Each frame is made on a thread, because one may take long."""

    def __init__(self, jobs: JobList) -> None:
        self._jobs = jobs
        self.animation: Animation | None = None  # It is None while it is being worked out.
        self.picture: pygame.Surface | None = None
        self.frame_number = 0
        self.error = ""
        self._job: Job[_FrameResult] | None = None
        self._next_frame_at: float | None = None
        self._frames: Iterator[tuple[int, Pixels]] = iter(())  # Only the running job may use these two.
        self._progress: Progress = ignore_progress

    def show(self, options: AnimationOptions) -> None:
        self.animation, self.error, self._next_frame_at = None, "", None
        self._start(partial(self._first_frame, options))

    def update(self, now: float) -> None:
        animation = self.animation
        if animation is None or len(animation.frame_generations) == 1 or (self._job and self._job.is_pending):
            return
        interval = animation.frame_milliseconds / 1000
        if self._next_frame_at is None:
            self._next_frame_at = now + interval
        elif now >= self._next_frame_at:
            is_on_time = now - self._next_frame_at < interval
            self._next_frame_at = (self._next_frame_at if is_on_time else now) + interval
            self._start(partial(self._next_frame, animation))

    def stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _start(self, make: Callable[[], _FrameResult]) -> None:
        def work(progress: Progress) -> _FrameResult:
            self._progress = progress
            try:
                return make()
            except LifeglowError as error:
                return str(error)

        self._job = self._jobs.start(None, work, self._on_frame, subject=self, wait=0)

    def _report_progress(self, fraction: float) -> None:
        self._progress(fraction)

    def _first_frame(self, options: AnimationOptions) -> _FrameResult:
        self._frames = iter(())
        return self._next_frame(Animation(options, self._report_progress))

    def _next_frame(self, animation: Animation) -> _FrameResult:
        if (frame := next(self._frames, None)) is None:
            self._frames = enumerate(animation.frames(self._report_progress))
            frame = next(self._frames)
        frame_number, pixels = frame
        return animation, frame_number, surface_of(pixels)

    def _on_frame(self, result: _FrameResult) -> None:
        if isinstance(result, str):
            self.animation, self.picture, self.error = None, None, result
        else:
            self.animation, self.frame_number, self.picture = result


_HEADER_PIXELS, _FOOTER_PIXELS, _GAP_PIXELS, _MIN_COLUMN_PIXELS = 72, 52, 12, 480


class SideBySideLayout:
    """Joins two pictures into one. It runs on a job's thread, so it shares no font with the window."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._large, self._small = (pygame.Font(ASSETS / "fonts" / BOLD_FONT, size) for size in (36, 26))

    def __call__(self, pictures: Sequence[Pixels], worlds: Sequence[World], marked: bool) -> Pixels:
        theme, (height, width) = self._theme, pictures[0].shape
        column = max(width, _MIN_COLUMN_PIXELS)
        sheet = opaque_surface((2 * column + _GAP_PIXELS, _HEADER_PIXELS + height + _FOOTER_PIXELS * marked))
        sheet.fill(theme.panel)
        sheet.fill(theme.border, (column, _HEADER_PIXELS, _GAP_PIXELS, height))
        for left, picture, world in zip((0, column + _GAP_PIXELS), pictures, worlds, strict=True):
            sheet.fill(theme.palette.background, (left, _HEADER_PIXELS, column, height))
            x = left + (column - width) // 2
            pixels_of(sheet)[_HEADER_PIXELS : _HEADER_PIXELS + height, x : x + width] = picture
            header = pygame.Rect(left, 0, column, _HEADER_PIXELS)
            _draw_label(sheet, self._large, side_label(world), theme.text, header)
        if marked:
            below = pygame.Rect(0, _HEADER_PIXELS + height, sheet.width, _FOOTER_PIXELS)
            _draw_label(sheet, self._small, DIFFERENCES_LEGEND, theme.highlight, below)
        return pixels_of(sheet).copy()


def _draw_label(
    sheet: pygame.Surface, font: pygame.Font, text: str, colour: Colour, rect: pygame.Rect
) -> None:
    picture = font.render(text, True, colour)
    if picture.width > rect.width - 24:
        picture = pygame.transform.smoothscale_by(picture, (rect.width - 24) / picture.width)
    sheet.blit(picture, picture.get_rect(center=rect.center))
