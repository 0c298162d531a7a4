"""Plays what an export would hold. Each frame is made on a thread, because one may take long."""

from collections.abc import Callable, Iterator
from functools import partial

import pygame

from ...base.errors import LifeglowError
from ...base.work import Progress, ignore_progress
from ...render.export.animation import Animation, AnimationOptions
from ...render.pixels.painter import Pixels
from ...render.surfaces import surface_of
from ...session.jobs import Job, JobList

_Made = tuple[Animation, int, pygame.Surface] | str  # a frame and its number, or why there is none


class FilmPreview:
    def __init__(self, jobs: JobList) -> None:
        self._jobs = jobs
        self.film: Animation | None = None  # None while it is being worked out
        self.picture: pygame.Surface | None = None
        self.number = 0
        self.trouble = ""
        self._job: Job[_Made] | None = None
        self._due: float | None = None  # of the next frame
        self._frames: Iterator[tuple[int, Pixels]] = iter(())  # these two belong to the job in hand
        self._progress: Progress = ignore_progress

    def show(self, order: AnimationOptions) -> None:
        self.film, self.trouble, self._due = None, "", None
        self._start(partial(self._first_frame, order))

    def update(self, now: float) -> None:
        film = self.film
        if film is None or len(film.moments) == 1 or (self._job and self._job.is_pending):
            return
        if self._due is None:
            self._due = now + film.milliseconds / 1000
        elif now >= self._due:
            gap = film.milliseconds / 1000
            self._due = (self._due if now - self._due < gap else now) + gap
            self._start(partial(self._next_frame, film))

    def stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _start(self, make: Callable[[], _Made]) -> None:
        def work(progress: Progress) -> _Made:
            self._progress = progress
            try:
                return make()
            except LifeglowError as error:
                return str(error)

        self._job = self._jobs.start(None, work, self._take, subject=self, wait=0)

    def _pulse(self, share: float) -> None:
        self._progress(share)

    def _first_frame(self, order: AnimationOptions) -> _Made:
        self._frames = iter(())
        return self._next_frame(Animation(order, self._pulse))

    def _next_frame(self, film: Animation) -> _Made:
        if (frame := next(self._frames, None)) is None:
            self._frames = enumerate(film.frames(self._pulse))
            frame = next(self._frames)
        number, pixels = frame
        return film, number, surface_of(pixels)

    def _take(self, made: _Made) -> None:
        if isinstance(made, str):
            self.film, self.picture, self.trouble = None, None, made
        else:
            self.film, self.number, self.picture = made
