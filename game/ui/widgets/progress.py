"""The jobs that are under way, and their progress on the screen."""

from collections.abc import Callable
from typing import Any

from pygame import FRect

from game.session.jobs import Job
from game.ui.widgets.buttons import button
from game.ui.widgets.frame import Control, Frame
from game.ui.widgets.theme import BODY


class JobList:
    def __init__(self) -> None:
        self.shown: list[Job[Any]] = []
        self._beat = 0

    def start(self, job: Job[Any]) -> None:
        self.shown.append(job)
        self._deliver()

    def update(self, now: float) -> bool:
        if not self.shown:
            return False
        before, self._beat = self._beat, int(now * 15)
        return self._deliver() or self._beat != before

    def cancel(self) -> bool:
        """Stop the newest job. False if there is none."""
        if self.shown:
            self.shown[-1].cancel()
        return bool(self.shown)

    def stop(self) -> None:
        """Cancel everything, and give it a moment to take its half-written files away."""
        for job in self.shown:
            job.cancel()
            job.wait(1)

    def draw(self, frame: Frame, area: FRect) -> None:
        if self.shown:
            job = self.shown[-1]
            fraction = job.fraction if job.fraction is not None else self._beat % 20 / 20
            draw_progress(frame, area, job.label, fraction, None if job.must_finish else job.cancel)

    def _deliver(self) -> bool:
        over = next((job for job in self.shown if job.is_over), None)
        if over:
            self.shown.remove(over)
            over.deliver()
        return over is not None


def draw_progress(
    frame: Frame, area: FRect, label: str, fraction: float, stop: Callable[[], None] | None
) -> None:
    box, theme = FRect(0, 0, 440, 60).move_to(midtop=(area.centerx, area.top + 56)), frame.theme
    frame.add(Control("progress", box, focusable=False))
    frame.fill(box, theme.panel, 14)
    frame.outline(box, theme.border, 14)
    track = FRect(box.x + 16, box.y + 40, box.width - (108 if stop else 32), 6)
    frame.text(label, (track.x, box.y + 22), BODY, room=track.width)
    frame.fill(track, theme.hovered, 3)
    frame.fill(track.move_to(w=max(6, track.width * fraction)), theme.accent, 3)
    if stop:
        button(frame, FRect(box.right - 80, box.y + 12, 68, 36), "stop", stop, tip="Stop (Esc)", label="Stop")
