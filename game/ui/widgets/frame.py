"""One drawing of the screen, with the controls that widgets add to it and the input events that they get."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import pygame
from pygame import FRect

from ...render.canvas import Canvas, ScreenPoint
from ...render.theme import RADIUS, Theme


class Press(NamedTuple):
    position: ScreenPoint
    button: int
    by_finger: bool = False


class Wheel(NamedTuple):
    """A turn of the mouse wheel, in notches."""

    position: ScreenPoint
    x: float
    y: float
    with_shift: bool


class Pinch(NamedTuple):
    """One move of two fingers: their midpoint moved by (dx, dy), and their gap grew by `zoom_factor`."""

    position: ScreenPoint
    dx: float
    dy: float
    zoom_factor: float


class Callout(NamedTuple):
    """A floating card or tooltip, and the part of the screen that it explains."""

    rect: FRect
    subject: FRect


class Gesture(Protocol):
    """Receives the pointer's moves between a press and its release."""

    def move(self, position: ScreenPoint, /) -> None: ...

    def release(self) -> None: ...

    def cancel(self) -> None:
        """End without effect. This replaces `release`, as when the press turns out to begin a pinch."""


@dataclass
class Drag:
    on_move: Callable[[ScreenPoint], None]
    on_release: Callable[[], None] = lambda: None
    on_cancel: Callable[[], None] = lambda: None

    def move(self, position: ScreenPoint) -> None:
        self.on_move(position)

    def release(self) -> None:
        self.on_release()

    def cancel(self) -> None:
        self.on_cancel()


@dataclass
class Control:
    """A rectangle on the screen, and what input does there. Its name identifies it from frame to frame.

    A callback should not refer to its frame, or only the garbage collector could free the two. One that must
    measure text keeps `Canvas.measuring_copy()`.
    """

    name: str
    rect: FRect
    tip: str = ""
    on_click: Callable[[], None] | None = None
    on_press: Callable[[Press], Gesture | None] | None = None
    on_hover: Callable[[ScreenPoint | None], None] | None = None
    on_wheel: Callable[[Wheel], None] | None = None
    on_pinch: Callable[[Pinch], None] | None = None
    on_second_finger: Callable[[], None] | None = None  # A finger lands here while another is down.
    on_key: Callable[[str], bool] | None = None
    on_text: Callable[[str], None] | None = None
    focusable: bool = True
    is_scroll_area: bool = False  # A drag that starts on a button inside it scrolls it.
    keep_uncovered: bool = False  # Tooltips and cards avoid it, so that all of it can be read.
    label: str = ""  # These words show on it in full, so a tooltip need not repeat them.
    purpose: str = ""  # This names its present job, if it has several, such as "Run it" and then "Next".
    visible: FRect = field(default_factory=FRect)  # This is the part of `rect` that is not clipped away.


@dataclass
class Focus:
    """The input state that lasts from frame to frame. Controls are given by name."""

    position: ScreenPoint | None = None  # The pointer is here. It is None outside the window.
    hovered: str | None = None
    pressed: str | None = None
    focused: str | None = None
    by_keyboard: bool = False  # The focus ring shows only while the keyboard is in use.
    by_gamepad: bool = False  # The last key press came from a gamepad.
    stick: ScreenPoint = (0, 0)  # A gamepad's left stick leans this way, by a length of up to 1.
    focus_moved: bool = False  # It is True until a frame has scrolled the focused control into view.
    tooltip_for: str | None = None
    composition: str = ""  # An input method has typed this text but has not yet committed it.


class Frame(Canvas):
    """A canvas that collects the controls drawn on it."""

    def __init__(self, surface: pygame.Surface, scale: float, theme: Theme, focus: Focus) -> None:
        super().__init__(surface, scale, theme)
        self.focus = focus
        self.controls: list[Control] = []
        self.callouts: list[Callout] = []
        self.text_caret: FRect | None = None  # An input method shows its candidates here.
        self.needs_redraw = False  # Set this to have another frame drawn at once.
        self.max_interface_size = 1.0  # The window has no room for a larger interface size.
        self._deferred: list[Callable[[], None]] = []

    def defer(self, change: Callable[[], None]) -> None:
        """Run `change` after the frame. Drawing may change only caches, so widgets store sizes this way."""
        self._deferred.append(change)

    def finish(self) -> None:
        for change in self._deferred:
            change()
        self._deferred.clear()  # They refer to the frame, and such a cycle would wait for the collector.
        self.focus.focus_moved = False

    def add(self, control: Control) -> None:
        control.visible = control.rect.clip(self.clip)
        self.controls.append(control)

    def find(self, name: str | None) -> Control | None:
        return next((control for control in self.controls if control.name == name), None)

    def controls_at(self, position: ScreenPoint) -> list[Control]:
        """Return the controls at a position, the topmost first."""
        return [control for control in reversed(self.controls) if control.visible.collidepoint(position)]

    def is_hovered(self, name: str) -> bool:
        return self.focus.hovered == name

    def shows_focus(self, name: str) -> bool:
        return self.focus.by_keyboard and self.focus.focused == name

    def draw_focus_ring(self, name: str, rect: FRect, radius: float = RADIUS) -> None:
        if self.shows_focus(name):
            self.outline(rect.inflate(6, 6), self.theme.highlight, radius + 3, 2)
