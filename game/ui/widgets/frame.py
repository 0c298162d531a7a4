"""One drawing of the screen. Widgets leave their controls in it, and input is routed by those."""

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
    position: ScreenPoint
    x: float
    y: float
    shifted: bool


class Pinch(NamedTuple):
    """One move of two fingers: the spot between them has come by (dx, dy), and their gap has grown."""

    position: ScreenPoint
    dx: float
    dy: float
    growth: float


class Callout(NamedTuple):
    """Words that float, and the part of the screen that they explain."""

    rect: FRect
    subject: FRect


class Gesture(Protocol):
    """What happens between a press and its release."""

    def move(self, position: ScreenPoint) -> None: ...

    def release(self) -> None: ...

    def cancel(self) -> None:
        """In place of the release, when the press turns out to be the start of a pinch."""


@dataclass
class Drag:
    """A gesture made of functions."""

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
    """A place on the screen and what input does there. The name identifies it from frame to frame."""

    name: str
    rect: FRect
    tip: str = ""
    on_click: Callable[[], None] | None = None
    on_press: Callable[[Press], Gesture | None] | None = None
    on_hover: Callable[[ScreenPoint | None], None] | None = None
    on_wheel: Callable[[Wheel], None] | None = None
    on_pinch: Callable[[Pinch], None] | None = None
    on_key: Callable[[str], bool] | None = None
    on_text: Callable[[str], None] | None = None
    focusable: bool = True
    is_scroll_area: bool = False  # a drag that starts on a button inside it scrolls it
    keep_uncovered: bool = False  # of the controls in it, so that all of it can be read
    visible: FRect = field(default_factory=FRect)


@dataclass
class Focus:
    """Which controls, by name, the player is dealing with."""

    position: ScreenPoint | None = None  # of the pointer, while it is in the window
    hovered: str | None = None
    pressed: str | None = None
    focused: str | None = None
    by_keyboard: bool = False  # the focus shows only while the keyboard is in use
    focus_moved: bool = False  # until a frame has scrolled it into view
    tooltip_for: str | None = None
    composition: str = ""  # what an input method has typed into the focused field and not yet committed


class Frame(Canvas):
    def __init__(self, surface: pygame.Surface, scale: float, theme: Theme, focus: Focus) -> None:
        super().__init__(surface, scale, theme)
        self.focus = focus
        self.controls: list[Control] = []
        self.callouts: list[Callout] = []
        self.text_caret: FRect | None = None  # of the focused field
        self.needs_redraw = False  # asks for another frame at once
        self.max_interface_size = 1.0  # the largest interface size that the window has room for
        self._deferred: list[Callable[[], None]] = []

    def defer(self, change: Callable[[], None]) -> None:
        """Drawing changes nothing. What it has measured, such as a page's height, is taken in afterwards."""
        self._deferred.append(change)

    def finish(self) -> None:
        for change in self._deferred:
            change()
        self._deferred.clear()  # they refer to the frame, which only the slow collector could then free
        self.focus.focus_moved = False

    def add(self, control: Control) -> None:
        control.visible = control.rect.clip(self.clip)
        self.controls.append(control)

    def find(self, name: str | None) -> Control | None:
        return next((control for control in self.controls if control.name == name), None)

    def controls_at(self, position: ScreenPoint) -> list[Control]:
        """The controls at a spot, the topmost first."""
        return [control for control in reversed(self.controls) if control.visible.collidepoint(position)]

    def is_hovered(self, name: str) -> bool:
        return self.focus.hovered == name

    def shows_focus(self, name: str) -> bool:
        return self.focus.by_keyboard and self.focus.focused == name

    def draw_focus_ring(self, name: str, rect: FRect, radius: float = RADIUS) -> None:
        if self.shows_focus(name):
            self.outline(rect.inflate(6, 6), self.theme.highlight, radius + 3, 2)
