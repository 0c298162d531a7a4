"""Keeps the window alive while an action waits for a job in `JobList.wait_for`.

It shows a progress bar and listens for Esc or Stop. All other input is held back until the job ends, so that
actions keep their order.
"""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import pygame

from ..render.layout import board_area
from ..session.jobs import Job
from ..ui.widgets.frame import Frame
from ..ui.widgets.notices import draw_progress
from .drops import new_events

_REDRAW_SECONDS = 0.03


class JobWaiter:
    def __init__(self, window: pygame.Window, blank_frame: Callable[[], Frame]) -> None:
        self._window, self._blank_frame = window, blank_frame
        self._held_back: list[pygame.Event] = []
        self._shown_at = perf_counter()
        self._stop_rect = pygame.Rect()  # This is the Stop button, in the mouse's units.
        self.label: str | None = None  # This is the label of the bar, if this tick has shown one.

    def begin_tick(self) -> None:
        self._shown_at, self.label = perf_counter(), None

    def events(self) -> list[pygame.Event]:
        """Return all input since the last call, in order."""
        events, self._held_back = self._held_back, []
        return events + new_events()

    def on_wait(self, job: Job[Any]) -> None:
        if perf_counter() - self._shown_at < _REDRAW_SECONDS:
            return
        self._held_back += new_events()
        if not job.must_finish and (stop := next(filter(self._means_stop, self._held_back), None)):
            job.cancel()
            self._held_back.remove(stop)
        frame = self._blank_frame()  # Before the first frame, this also gives the window its surface.
        if job.label:
            self.label = job.label
            self.draw(frame)
        self._window.flip()
        self._shown_at = perf_counter()

    def draw(self, frame: Frame) -> None:
        draw_progress(
            frame, board_area(frame.rect.size), self.label or "", perf_counter() * 0.75 % 1, _ignore_click
        )
        units_per_point = frame.scale * self._window.size[0] / frame.surface.width
        self._stop_rect = pygame.Rect([side * units_per_point for side in frame.controls[-1].rect])

    def _means_stop(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN:
            return self.label is not None and self._stop_rect.collidepoint(event.pos)
        return event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE


def _ignore_click() -> None:
    """Do nothing, because `on_wait` finds a click on Stop among the events that it holds back."""
