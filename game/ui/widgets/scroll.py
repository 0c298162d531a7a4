"""An area whose content may be taller than it is."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from .frame import Control, Drag, Frame, Press, Wheel

_POINTS_PER_NOTCH = 64
_BAR_WIDTH = 14
_MARGIN = 4  # This leaves room for a focus ring.


class ScrollArea:
    def __init__(self, name: str) -> None:
        self._name = name
        self.offset = 0.0
        self._awaited_offset: float | None = None
        self._content_top = self._page_height = self._content_height = 0.0

    @property
    def wanted_offset(self) -> float:
        return self.offset if self._awaited_offset is None else self._awaited_offset

    def scroll_when_ready(self, offset: float) -> None:
        """Go to an offset as the content grows to reach it, unless the player scrolls first."""
        self.offset = self._awaited_offset = offset

    def stop_waiting(self) -> None:
        """Call this when the content has stopped growing."""
        self.offset, self._awaited_offset = self.wanted_offset, None

    def draw(self, frame: Frame, rect: FRect, draw_content: Callable[[FRect], float]) -> None:
        """Draw the area. `draw_content` starts at the top of its rectangle, and returns its last y."""
        area = Control(self._name, rect, on_wheel=self._on_wheel, focusable=False, is_scroll_area=True)
        area.on_press = lambda event: self._drag(event, -1)
        frame.add(area)
        first_control, offset = len(frame.controls), self.offset
        top = rect.y + _MARGIN - offset
        inner = FRect(rect.x + _MARGIN, top, rect.width - _MARGIN - _BAR_WIDTH, rect.height)
        frame.defer(partial(self._store_layout, inner.y, rect.height))
        with frame.clipped(rect):
            height = draw_content(inner) - inner.y + 2 * _MARGIN
        for control in frame.controls[first_control:] if frame.focus.focus_moved else ():
            if control.name == frame.focus.focused:
                self.reveal(frame, control.rect)

        def store_height() -> None:
            self._content_height = height
            self.offset = self._clamped(self.wanted_offset)
            if self.offset == self._awaited_offset:
                self._awaited_offset = None
            frame.needs_redraw |= self.offset != offset

        frame.defer(store_height)
        if height > rect.height + 1:
            self._draw_bar(frame, FRect(rect.right - _BAR_WIDTH + 2, rect.y, _BAR_WIDTH, rect.height), height)

    def reveal(self, frame: Frame, rect: FRect) -> None:
        """After this frame, scroll just far enough to show a rectangle that is being drawn in it."""

        def scroll() -> None:
            top, bottom = rect.top - self._content_top, rect.bottom - self._content_top
            min_offset, max_offset = bottom + 4 * _MARGIN - self._page_height, top - 2 * _MARGIN
            self.offset = max(0, min(max(self.offset, min_offset), max_offset))

        frame.defer(scroll)

    def on_key(self, chord: str) -> bool:
        page = self._page_height * 0.9
        moves = {"↑": -_POINTS_PER_NOTCH, "↓": _POINTS_PER_NOTCH, "PageUp": -page, "PageDown": page}
        moves |= {"Home": -self._content_height, "End": self._content_height}
        if chord in moves:
            self._scroll_to(self.offset + moves[chord])
        return chord in moves

    def _on_wheel(self, wheel: Wheel) -> None:
        self._scroll_to(self.offset - wheel.y * _POINTS_PER_NOTCH)

    def _store_layout(self, top: float, page: float) -> None:
        self._content_top, self._page_height = top, page

    def _scroll_to(self, offset: float) -> None:
        self.offset, self._awaited_offset = self._clamped(offset), None

    def _clamped(self, offset: float) -> float:
        return max(0.0, min(offset, self._content_height - self._page_height))

    def _drag(self, event: Press, ratio: float) -> Drag:
        """Return a drag that scrolls by `ratio` points for each point that the pointer moves down."""
        start = self.offset
        return Drag(lambda position: self._scroll_to(start + (position[1] - event.position[1]) * ratio))

    def _draw_bar(self, frame: Frame, track: FRect, height: float) -> None:
        length = max(32, track.height**2 / height)
        ratio = (height - track.height) / max(1, track.height - length)
        thumb = FRect(track.x + 4, track.y + min(self.offset, height - track.height) / ratio, 6, length)

        def press(event: Press) -> Drag:
            if not thumb.top <= event.position[1] <= thumb.bottom:
                self._scroll_to((event.position[1] - track.y - length / 2) * ratio)
            return self._drag(event, ratio)

        scroll_bar(frame, f"{self._name} bar", track, thumb, press)


def scroll_bar(
    frame: Frame, name: str, track: FRect, thumb: FRect, on_press: Callable[[Press], Drag]
) -> None:
    frame.add(Control(name, track, "Scroll (PageUp, PageDown)", on_press=on_press, focusable=False))
    frame.fill(thumb, frame.theme.muted if frame.is_hovered(name) else frame.theme.disabled, 3)
