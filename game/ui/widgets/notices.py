"""The one short message that floats over the board."""

import math
from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from .buttons import Look, button, button_width
from .frame import Control, Frame
from .layout import Strip
from .theme import BODY

_CLOSE = 32


class Notice(NamedTuple):
    text: str
    icon: str = "info"
    offer: tuple[str, Callable[[], None]] | None = None  # a button's label and what it does
    troubled: bool = False
    stays: bool = False  # until it is dismissed or replaced


class Notices:
    def __init__(self) -> None:
        self.current: Notice | None = None
        self._expires: float | None = None

    def show(self, notice: Notice) -> None:
        self.current, self._expires = notice, None

    def say(self, text: str) -> None:
        self.show(Notice(text))

    def warn(self, text: str) -> None:
        self.show(Notice(text, "error_outline", troubled=True, stays=True))

    def dismiss(self, only: Notice | None = None) -> None:
        if only in (None, self.current):
            self.current = None

    def update(self, now: float) -> bool:
        if self.current is None:
            return False
        if self._expires is None:
            reading_time = 3 + len(self.current.text) / 15 + (8 if self.current.offer else 0)
            self._expires = math.inf if self.current.stays else now + reading_time
            return True
        if now > self._expires:
            self.dismiss()
        return self.current is None

    def draw(self, frame: Frame, area: FRect, at_top: bool = False) -> None:
        if self.current:
            with frame.themed(frame.theme.for_messages):
                self._draw(frame, self.current, area, at_top)

    def _draw(self, frame: Frame, notice: Notice, area: FRect, at_top: bool) -> None:
        theme = frame.theme
        offer_width = button_width(frame, notice.offer[0]) + 8 if notice.offer else 0
        trimmings = 58 + offer_width + _CLOSE
        text_room = min(area.width - 24, 860) - trimmings
        lines = frame.lines(notice.text, text_room)
        box = FRect(0, 0, max(map(frame.measure, lines)) + trimmings, len(lines) * BODY.line + 24)
        box.midbottom = area.centerx, area.bottom - 12
        if at_top:
            box.top = area.top + 88
        frame.add(Control("notice", box, focusable=False))
        frame.fill(box, theme.raised, 14)
        frame.outline(box, theme.trouble if notice.troubled else theme.border, 14)
        frame.icon(notice.icon, (box.x + 24, box.centery), theme.trouble if notice.troubled else theme.accent)
        frame.paragraph(notice.text, (box.x + 44, box.y + 12), text_room)
        strip = Strip(FRect(box.x, box.centery - _CLOSE / 2, box.width - 6, _CLOSE), 4)
        close = strip.right(_CLOSE)
        if notice.offer:
            label, accept = notice.offer

            def take_offer() -> None:
                self.dismiss()
                accept()

            button(
                frame,
                strip.right(offer_width - 8),
                "offer",
                take_offer,
                tip=label,
                label=label,
                look=Look.PRIMARY,
            )
        button(
            frame, close, "dismiss", self.dismiss, tip="Hide this message (Esc)", icon="close", look=Look.FLAT
        )
