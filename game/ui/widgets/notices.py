"""What floats over the board to inform the player: one short message, and the progress bar of a long job."""

import math
from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from ...base.geometry import Box
from ...render.layout import RowLayout
from ...render.theme import BODY
from ...session.jobs import JobList
from .buttons import Look, button, button_width, close_button
from .frame import Callout, Control, Frame

_CLOSE_BUTTON_SIZE = 32
_MAX_OFFER_WIDTH = 280  # Its label may hold a long rule's name, and must leave room for the text.
_CLOSE_HINTS_TIP = "No more hints (Esc). First steps, in the menu, brings them back"


class Notice(NamedTuple):
    text: str
    icon: str = "info"
    offer: tuple[str, Callable[[], None]] | None = None  # These are a button's label and callback.
    is_error: bool = False
    is_sticky: bool = False  # It stays until it is dismissed or replaced.
    subject: Box | None = None  # The notice is about these cells, and moves so as not to cover them.
    on_close: Callable[[], None] | None = None  # This is called only when the player closes it.
    min_width: float = 0


class Notices:
    """Holds a board's current notice. A new one replaces it."""

    def __init__(self) -> None:
        self.current: Notice | None = None
        self._expires_at: float | None = None

    def show(self, notice: Notice) -> None:
        self.current, self._expires_at = notice, None

    def say(self, text: str) -> None:
        self.show(Notice(text))

    def warn(self, text: str) -> None:
        self.show(Notice(text, "error_outline", is_error=True, is_sticky=True))

    def dismiss(self, only: Notice | None = None) -> None:
        """Hide the current notice. With `only`, hide it only if it is that one."""
        if only in (None, self.current):
            self.current = None

    def close(self) -> None:
        """Hide the notice because the player asked to."""
        notice, self.current = self.current, None
        if notice and notice.on_close:
            notice.on_close()

    def update(self, now: float) -> bool:
        """Hide the notice once there has been time to read it. Return True if the picture has changed."""
        if self.current is None:
            return False
        if self._expires_at is None:
            reading_time = 3 + len(self.current.text) / 15 + (8 if self.current.offer else 0)
            self._expires_at = math.inf if self.current.is_sticky else now + reading_time
            return True
        if now > self._expires_at:
            self.dismiss()
        return self.current is None

    def draw(self, frame: Frame, area: FRect, at_top: bool = False, subject: FRect | None = None) -> None:
        if self.current:
            with frame.themed(frame.theme.for_messages):
                self._draw(frame, self.current, area, at_top, subject)

    def _draw(self, frame: Frame, notice: Notice, area: FRect, at_top: bool, subject: FRect | None) -> None:
        theme = frame.theme
        offer_width = min(button_width(frame, notice.offer[0]), _MAX_OFFER_WIDTH) + 8 if notice.offer else 0
        width_without_text = 58 + offer_width + _CLOSE_BUTTON_SIZE
        text_width = min(area.width - 24, 860) - width_without_text
        lines = frame.wrap(notice.text, text_width)
        width = max(
            max(map(frame.measure, lines)) + width_without_text, min(notice.min_width, area.width - 24)
        )
        box = FRect(0, 0, width, len(lines) * BODY.line_height + 24)
        box.midbottom = area.centerx, area.bottom - 12
        if at_top:
            box.top = area.top + 88
        elif subject and box.colliderect(subject.inflate(32, 32)):
            box.top = area.top + 56
        if subject:
            frame.callouts.append(Callout(box, subject))
        frame.add(Control("notice", box, focusable=False, keep_uncovered=True))
        frame.panel(box, 14, theme.raised, theme.error if notice.is_error else theme.border)
        frame.icon(notice.icon, (box.x + 24, box.centery), theme.error if notice.is_error else theme.accent)
        frame.paragraph(notice.text, (box.x + 44, box.y + 12), text_width)
        row = FRect(box.x, box.centery - _CLOSE_BUTTON_SIZE / 2, box.width - 6, _CLOSE_BUTTON_SIZE)
        buttons = RowLayout(row, 4)
        close = buttons.right(_CLOSE_BUTTON_SIZE)
        if notice.offer:
            label, accept = notice.offer

            def take_offer() -> None:
                self.dismiss()
                accept()

            rect = buttons.right(offer_width - 8)
            button(frame, rect, "offer", take_offer, tip=label, label=label, look=Look.PRIMARY, purpose=label)
        tip = _CLOSE_HINTS_TIP if notice.on_close else "Hide this message (Esc)"
        close_button(frame, close, "dismiss", self.close, tip)


def draw_jobs(frame: Frame, area: FRect, jobs: JobList) -> None:
    """Draw the progress bar of the newest job that has a label."""
    for job in jobs.shown[-1:]:
        fraction = job.fraction if job.fraction is not None else jobs.animation_tick % 20 / 20
        draw_progress(frame, area, job.label or "", fraction, None if job.must_finish else job.cancel)


def draw_progress(
    frame: Frame, area: FRect, label: str, fraction: float, on_stop: Callable[[], None] | None
) -> None:
    box = FRect(0, 0, 440, 60).move_to(midtop=(area.centerx, area.top + 56))
    frame.add(Control("progress", box, focusable=False))
    frame.panel(box, 14)
    track = FRect(box.x + 16, box.y + 40, box.width - (108 if on_stop else 32), 6)
    frame.text(label, (track.x, box.y + 22), BODY, max_width=track.width)
    draw_progress_track(frame, track, fraction)
    if on_stop:
        rect = FRect(box.right - 80, box.y + 12, 68, 36)
        button(frame, rect, "stop", on_stop, tip="Stop (Esc)", label="Stop")


def draw_progress_track(frame: Frame, track: FRect, fraction: float) -> None:
    frame.fill(track, frame.theme.hovered, 3)
    frame.fill(track.move_to(w=max(6, track.width * fraction)), frame.theme.accent, 3)
