"""The bar that shows how far long work has come."""

from collections.abc import Callable

from pygame import FRect

from ...render.theme import BODY
from ...session.jobs import JobList
from .buttons import button
from .frame import Control, Frame


def draw_jobs(frame: Frame, area: FRect, jobs: JobList) -> None:
    for job in jobs.shown[-1:]:
        fraction = job.fraction if job.fraction is not None else jobs.beat % 20 / 20
        draw_progress(frame, area, job.label or "", fraction, None if job.must_finish else job.cancel)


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
