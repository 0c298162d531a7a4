"""Routes the mouse and touches to the last frame's controls. SDL also reports the first finger as a mouse."""

import math

import pygame

from ..render.canvas import ScreenPoint
from ..ui.widgets.frame import Control, Frame, Gesture, Pinch, Press, Wheel

_FINGER_EVENTS = (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP)
_MIN_FINGER_GAP = 16  # It is in points. Any closer, a tremor would zoom by a lot.


class TouchTracker:
    """Follows the fingers on a touch screen, and turns the movement of the first two into pinches."""

    def __init__(self) -> None:
        self.positions: dict[tuple[int, int], ScreenPoint] = {}  # They are in the order of touching.

    def handle(self, event: pygame.Event, frame: Frame) -> Pinch | None:
        finger = event.touch_id, event.finger_id
        position = event.x * frame.rect.width, event.y * frame.rect.height
        if event.type == pygame.FINGERDOWN:
            self.positions[finger] = position
        elif event.type == pygame.FINGERUP:
            self.positions.pop(finger, None)
        elif finger in self.positions and len(self.positions) == 1:
            self.positions[finger] = position
        elif finger in self.positions:
            (old_x, old_y), old_gap = self._middle_and_gap(frame.scale)
            self.positions[finger] = position
            (x, y), gap = self._middle_and_gap(frame.scale)
            return Pinch((x, y), x - old_x, y - old_y, gap / old_gap)
        return None

    def _middle_and_gap(self, scale: float) -> tuple[ScreenPoint, float]:
        """Return the midpoint of the first two fingers, and the distance between them.

        The midpoint is rounded to a pixel, because the view pans by whole pixels and would lose the rest.
        """
        first, second, *_ = self.positions.values()
        x, y = (round((a + b) / 2 * scale) / scale for a, b in zip(first, second, strict=True))
        return (x, y), max(_MIN_FINGER_GAP, math.dist(first, second))


# Buttons 4 and 5 are left out, because they only repeat the wheel's events.
_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
_TOOLTIP_DELAY_SECONDS = 0.5
_DRAG_DISTANCE = 10


def is_wheel_button(event: pygame.Event) -> bool:
    """Return whether this is the press or release that pygame sends with each notch of the wheel."""
    is_button = event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    return is_button and event.button in (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)


class Pointer:
    def __init__(self) -> None:
        self._position: ScreenPoint | None = None
        self._press: Press | None = None
        self._gesture: Gesture | None = None
        self._tooltip_due = math.inf
        self._awaits_first_event = True
        self._touches = TouchTracker()
        self._pinched_control: str | None = None  # It has the pinch until every finger has lifted.
        # Its press waits, because this finger may be the first of a pinch.
        self._touched_control: Control | None = None
        self._last_clicked: tuple[str, str] | None = None  # These are a control's name and purpose.

    def handle(self, event: pygame.Event, frame: Frame, points_per_unit: float, now: float) -> None:
        by_finger = getattr(event, "touch", False)
        if event.type in _FINGER_EVENTS:
            self._handle_finger(event, frame, now)
        elif by_finger and self._pinched_control:
            return
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            position = event.pos[0] * points_per_unit, event.pos[1] * points_per_unit
            if self._awaits_first_event and event.type == pygame.MOUSEMOTION:
                self._position = position  # The window opened under the pointer, which has not moved.
            elif position != self._position or self._awaits_first_event:
                self._move(position, frame, now)
            self._awaits_first_event = False
            if event.type == pygame.MOUSEBUTTONDOWN and event.button in _BUTTONS and self._press is None:
                if not self._is_stray_second_click(event, frame):
                    self._button_down(Press(position, event.button, by_finger), frame)
            elif event.type == pygame.MOUSEBUTTONUP and self._press and event.button == self._press.button:
                self._button_up(frame, position)
                if by_finger:
                    self._leave(frame, now)
        elif event.type == pygame.MOUSEWHEEL and self._position:
            if (control := self._wheel_target(frame)) and (on_wheel := control.on_wheel):
                shifted = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)  # The event lacks this.
                # SDL adds a touchpad's small steps up in x and y. pygame drops the events in between.
                on_wheel(Wheel(self._position, event.x, event.y, shifted))
        elif event.type == pygame.WINDOWLEAVE and self._press is None:
            self._leave(frame, now)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._button_up(frame, None)
            self._touches, self._pinched_control = TouchTracker(), None
        frame.focus.position = self._position

    def update(self, frame: Frame, now: float) -> bool:
        """Notice what is now under a still pointer. Return True if that changes the picture."""
        focus = frame.focus
        before = focus.hovered, focus.tooltip_for
        if self._press is None:
            self._update_hover(frame, now)
        if now >= self._tooltip_due:
            focus.tooltip_for, self._tooltip_due = focus.hovered, math.inf
        return before != (focus.hovered, focus.tooltip_for)

    def end_drag(self, frame: Frame, cancels: bool) -> None:
        """End a drag where it is, although the button is still down."""
        if cancels and self._gesture:
            self._gesture.cancel()
            self._gesture = None
        self._button_up(frame, None)

    @property
    def press(self) -> Press | None:
        return self._press

    def is_scrolling(self, event: pygame.Event, frame: Frame) -> bool:
        """Return whether this is the wheel over a scroll area, which does not move as it scrolls."""
        control = self._wheel_target(frame) if event.type == pygame.MOUSEWHEEL else None
        return bool(control and control.is_scroll_area)

    def _wheel_target(self, frame: Frame) -> Control | None:
        under = frame.controls_at(self._position) if self._position else []
        return next((control for control in under if control.on_wheel), None)

    def _handle_finger(self, event: pygame.Event, frame: Frame, now: float) -> None:
        pinch, positions = self._touches.handle(event, frame), self._touches.positions
        if not positions:
            self._pinched_control = None
        elif pinch and (control := frame.find(self._pinched_control)) and control.on_pinch:
            control.on_pinch(pinch)
        elif event.type == pygame.FINGERDOWN and len(positions) == 2 and not self._pinched_control:
            if self._press and not self._press.by_finger:
                return  # A hand that rests on the screen does not interrupt the mouse.
            under = next(iter(frame.controls_at(list(positions.values())[1])), None)
            if under and under.on_second_finger:
                under.on_second_finger()
            first = self._press.position if self._press else next(iter(positions.values()))
            if (control := next(iter(frame.controls_at(first)), None)) and control.on_pinch:
                if self._gesture:
                    self._gesture.cancel()
                self._press = self._gesture = self._touched_control = None
                self._pinched_control = control.name
                self._leave(frame, now)

    def _top_control(self, frame: Frame) -> Control | None:
        return next(iter(frame.controls_at(self._position)), None) if self._position else None

    def _update_hover(self, frame: Frame, now: float) -> None:
        control, focus = self._top_control(frame), frame.focus
        name = control.name if control else None
        if name != focus.hovered:
            if (previous := frame.find(focus.hovered)) and previous.on_hover:
                previous.on_hover(None)
            focus.hovered = name
            if not focus.by_keyboard:
                focus.tooltip_for, self._tooltip_due = None, now + _TOOLTIP_DELAY_SECONDS

    def _leave(self, frame: Frame, now: float) -> None:
        self._position = None
        self._update_hover(frame, now)

    def _move(self, position: ScreenPoint, frame: Frame, now: float) -> None:
        self._position = position
        if self._press is None:
            frame.focus.by_keyboard = False
            self._update_hover(frame, now)
            if (control := self._top_control(frame)) and control.on_hover:
                control.on_hover(position)
        elif self._gesture is None and math.dist(position, self._press.position) > _DRAG_DISTANCE:
            scrolling = (
                control for control in frame.controls_at(self._press.position) if control.is_scroll_area
            )
            area, self._touched_control = self._touched_control or next(scrolling, None), None
            if area and area.on_press:
                self._gesture, frame.focus.pressed = area.on_press(self._press), None
        if self._gesture:
            self._gesture.move(position)

    def _is_stray_second_click(self, event: pygame.Event, frame: Frame) -> bool:
        """Return whether this ends a double click on a button that something else has since replaced."""
        clicked, self._last_clicked, control = self._last_clicked, None, self._top_control(frame)
        is_second = getattr(event, "clicks", 1) == 2
        return bool(is_second and clicked and control and clicked != (control.name, control.purpose))

    def _button_down(self, press: Press, frame: Frame) -> None:
        control, focus = self._top_control(frame), frame.focus
        self._press, self._tooltip_due = press, math.inf
        focus.tooltip_for, focus.by_keyboard = None, False
        if control is None:
            return
        if control.focusable:
            focus.focused = control.name
        if press.by_finger and control.on_pinch:
            self._touched_control = control
        elif control.on_press:
            self._gesture = control.on_press(press)
        elif press.button == pygame.BUTTON_LEFT:
            focus.pressed = control.name

    def _button_up(self, frame: Frame, position: ScreenPoint | None) -> None:
        gesture, control = self._gesture, frame.find(frame.focus.pressed)
        press, tapped = self._press, self._touched_control
        self._press = self._gesture = self._touched_control = frame.focus.pressed = None
        if tapped and tapped.on_press and press and position:
            gesture = tapped.on_press(press)
        if gesture:
            gesture.release()
        elif control and control.on_click and position and control.visible.collidepoint(position):
            self._last_clicked = control.name, control.purpose
            control.on_click()
