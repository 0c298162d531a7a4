"""An area whose content may be taller than it is."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from .frame import Control, Drag, Frame, Press

_NOTCH = 64
_BAR = 14
_MARGIN = 4  # leaves room for a focus ring


class ScrollArea:
    def __init__(self, name: str) -> None:
        self._name = name
        self.offset = 0.0
        self._top = self._page = self._content = 0.0

    def draw(self, frame: Frame, rect: FRect, content: Callable[[FRect], float]) -> None:
        """`content` draws from the top of the rectangle that it is given, and returns the y where it ends."""
        frame.add(
            Control(
                self._name,
                rect,
                on_press=lambda event: self._drag(event, -1),
                on_wheel=lambda turn: self._go(self.offset - turn.y * _NOTCH),
                focusable=False,
                is_scroll_area=True,
            )
        )
        first, offset = len(frame.controls), self.offset
        inner = FRect(rect.x + _MARGIN, rect.y + _MARGIN - offset, rect.width - _MARGIN - _BAR, rect.height)
        frame.defer(partial(self._place, inner.y, rect.height))
        with frame.clipped(rect):
            height = content(inner) - inner.y + 2 * _MARGIN
        for control in frame.controls[first:] if frame.focus.focus_moved else ():
            if control.name == frame.focus.focused:
                self.reveal(frame, control.rect)

        def settle() -> None:
            self._content = height
            self._go(self.offset)
            frame.needs_redraw |= self.offset != offset

        frame.defer(settle)
        if height > rect.height + 1:
            self._draw_bar(frame, FRect(rect.right - _BAR + 2, rect.y, _BAR, rect.height), height)

    def reveal(self, frame: Frame, rect: FRect) -> None:
        """After this frame, scroll as little as shows something that is being drawn in it."""

        def scroll() -> None:
            top, bottom = rect.top - self._top, rect.bottom - self._top
            self.offset = max(0, min(max(self.offset, bottom + 4 * _MARGIN - self._page), top - 2 * _MARGIN))

        frame.defer(scroll)

    def on_key(self, chord: str) -> bool:
        page = self._page * 0.9
        moves = {"↑": -_NOTCH, "↓": _NOTCH, "PageUp": -page, "PageDown": page}
        moves |= {"Home": -self._content, "End": self._content}
        self._go(self.offset + moves.get(chord, 0))
        return chord in moves

    def _place(self, top: float, page: float) -> None:
        self._top, self._page = top, page

    def _go(self, offset: float) -> None:
        self.offset = max(0.0, min(offset, self._content - self._page))

    def _drag(self, event: Press, gearing: float) -> Drag:
        start = self.offset
        return Drag(lambda position: self._go(start + (position[1] - event.position[1]) * gearing))

    def _draw_bar(self, frame: Frame, track: FRect, height: float) -> None:
        length = max(32, track.height**2 / height)
        gearing = (height - track.height) / max(1, track.height - length)
        thumb = FRect(track.x + 4, track.y + min(self.offset, height - track.height) / gearing, 6, length)

        def press(event: Press) -> Drag:
            if not thumb.top <= event.position[1] <= thumb.bottom:
                self._go((event.position[1] - track.y - length / 2) * gearing)
            return self._drag(event, gearing)

        name = f"{self._name} bar"
        frame.add(Control(name, track, "Scroll (PageUp, PageDown)", on_press=press, focusable=False))
        frame.fill(thumb, frame.theme.muted if frame.is_hovered(name) else frame.theme.disabled, 3)
