"""Routes the mouse and fingers to the last frame's controls. SDL reports the first finger as a mouse too."""

import math

import pygame

from ..render.canvas import ScreenPoint
from ..ui.widgets.frame import Control, Frame, Gesture, Pinch, Press, Wheel

FINGER_EVENTS = (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP)
_SMALLEST_GAP = 16  # points; any closer, a tremor would be a leap


class Fingers:
    def __init__(self) -> None:
        self.spots: dict[tuple[int, int], ScreenPoint] = {}  # in the order that they came down

    def handle(self, event: pygame.Event, frame: Frame) -> Pinch | None:
        finger = event.touch_id, event.finger_id
        position = event.x * frame.rect.width, event.y * frame.rect.height
        if event.type == pygame.FINGERDOWN:
            self.spots[finger] = position
        elif event.type == pygame.FINGERUP:
            self.spots.pop(finger, None)
        elif finger in self.spots and len(self.spots) == 1:
            self.spots[finger] = position
        elif finger in self.spots:
            (old_x, old_y), old_gap = self._middle_and_gap(frame.scale)
            self.spots[finger] = position
            (x, y), gap = self._middle_and_gap(frame.scale)
            return Pinch((x, y), x - old_x, y - old_y, gap / old_gap)
        return None

    def _middle_and_gap(self, scale: float) -> tuple[ScreenPoint, float]:
        """The middle is on a whole pixel, as the view moves by those and would lose what is left over."""
        first, second, *_ = self.spots.values()
        x, y = (round((a + b) / 2 * scale) / scale for a, b in zip(first, second, strict=True))
        return (x, y), max(_SMALLEST_GAP, math.dist(first, second))


_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)  # 4 and 5 are the wheel again
_TIP_DELAY = 0.5
_DRAG_DISTANCE = 10


def echoes_wheel(event: pygame.Event) -> bool:
    """pygame sends a press and a release with each notch."""
    is_button = event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    return is_button and event.button in (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)


class Pointer:
    def __init__(self) -> None:
        self._spot: ScreenPoint | None = None
        self._press: Press | None = None
        self._gesture: Gesture | None = None
        self._tip_due = math.inf
        self._is_unused = True
        self._fingers = Fingers()
        self._pinched: str | None = None  # the control that two fingers took, until all have lifted
        self._undecided: Control | None = None  # under a finger that may be the first of two

    def handle(self, event: pygame.Event, frame: Frame, points_per_unit: float, now: float) -> None:
        by_finger = getattr(event, "touch", False)
        if event.type in FINGER_EVENTS:
            self._finger(event, frame, now)
        elif by_finger and self._pinched:
            return
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            position = event.pos[0] * points_per_unit, event.pos[1] * points_per_unit
            if self._is_unused and event.type == pygame.MOUSEMOTION:
                self._spot = position  # the window has only opened under the pointer
            elif position != self._spot or self._is_unused:
                self._move(position, frame, now)
            self._is_unused = False
            if event.type == pygame.MOUSEBUTTONDOWN and event.button in _BUTTONS and self._press is None:
                self._down(Press(position, event.button, by_finger), frame)
            elif event.type == pygame.MOUSEBUTTONUP and self._press and event.button == self._press.button:
                self._up(frame, position)
                if by_finger:
                    self._leave(frame, now)
        elif event.type == pygame.MOUSEWHEEL and self._spot:
            if (control := self._wheeled(frame)) and (turn := control.on_wheel):
                shifted = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)  # the event does not say
                # SDL adds a touchpad's small steps up in x and y. pygame drops the events in between.
                turn(Wheel(self._spot, event.x, event.y, shifted))
        elif event.type == pygame.WINDOWLEAVE and self._press is None:
            self._leave(frame, now)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._up(frame, None)
            self._fingers, self._pinched = Fingers(), None
        frame.focus.position = self._spot

    def update(self, frame: Frame, now: float) -> bool:
        """Notice what has come under a resting pointer. True if that changes the picture."""
        focus = frame.focus
        before = focus.hovered, focus.tooltip_for
        if self._press is None:
            self._hover(frame, now)
        if now >= self._tip_due:
            focus.tooltip_for, self._tip_due = focus.hovered, math.inf
        return before != (focus.hovered, focus.tooltip_for)

    def let_go(self, frame: Frame, cancels: bool) -> None:
        """End a drag where it is, although the button is still down."""
        if cancels and self._gesture:
            self._gesture.cancel()
            self._gesture = None
        self._up(frame, None)

    @property
    def press(self) -> Press | None:
        return self._press

    def scrolls(self, event: pygame.Event, frame: Frame) -> bool:
        """Whether it is the wheel over a list, which stays in its place however far it is scrolled."""
        control = self._wheeled(frame) if event.type == pygame.MOUSEWHEEL else None
        return bool(control and control.is_scroll_area)

    def _wheeled(self, frame: Frame) -> Control | None:
        under = frame.controls_at(self._spot) if self._spot else []
        return next((control for control in under if control.on_wheel), None)

    def _finger(self, event: pygame.Event, frame: Frame, now: float) -> None:
        pinch, spots = self._fingers.handle(event, frame), self._fingers.spots
        if not spots:
            self._pinched = None
        elif pinch and (control := frame.find(self._pinched)) and control.on_pinch:
            control.on_pinch(pinch)
        elif event.type == pygame.FINGERDOWN and len(spots) == 2 and not self._pinched:
            if self._press and not self._press.by_finger:
                return  # a hand resting on the screen does not interrupt the mouse
            first = self._press.position if self._press else next(iter(spots.values()))
            if (control := next(iter(frame.controls_at(first)), None)) and control.on_pinch:
                if self._gesture:
                    self._gesture.cancel()
                self._press = self._gesture = self._undecided = None
                self._pinched = control.name
                self._leave(frame, now)

    def _top(self, frame: Frame) -> Control | None:
        return next(iter(frame.controls_at(self._spot)), None) if self._spot else None

    def _hover(self, frame: Frame, now: float) -> None:
        control, focus = self._top(frame), frame.focus
        name = control.name if control else None
        if name != focus.hovered:
            if (left := frame.find(focus.hovered)) and left.on_hover:
                left.on_hover(None)
            focus.hovered = name
            if not focus.by_keyboard:
                focus.tooltip_for, self._tip_due = None, now + _TIP_DELAY

    def _leave(self, frame: Frame, now: float) -> None:
        self._spot = None
        self._hover(frame, now)

    def _move(self, position: ScreenPoint, frame: Frame, now: float) -> None:
        self._spot = position
        if self._press is None:
            frame.focus.by_keyboard = False
            self._hover(frame, now)
            if (control := self._top(frame)) and control.on_hover:
                control.on_hover(position)
        elif self._gesture is None and math.dist(position, self._press.position) > _DRAG_DISTANCE:
            scrolling = (
                control for control in frame.controls_at(self._press.position) if control.is_scroll_area
            )
            area, self._undecided = self._undecided or next(scrolling, None), None
            if area and area.on_press:
                self._gesture, frame.focus.pressed = area.on_press(self._press), None
        if self._gesture:
            self._gesture.move(position)

    def _down(self, press: Press, frame: Frame) -> None:
        control, focus = self._top(frame), frame.focus
        self._press, self._tip_due = press, math.inf
        focus.tooltip_for, focus.by_keyboard = None, False
        if control is None:
            return
        if control.focusable:
            focus.focused = control.name
        if press.by_finger and control.on_pinch:
            self._undecided = control
        elif control.on_press:
            self._gesture = control.on_press(press)
        elif press.button == pygame.BUTTON_LEFT:
            focus.pressed = control.name

    def _up(self, frame: Frame, position: ScreenPoint | None) -> None:
        gesture, control = self._gesture, frame.find(frame.focus.pressed)
        press, tapped = self._press, self._undecided
        self._press = self._gesture = self._undecided = frame.focus.pressed = None
        if tapped and tapped.on_press and press and position:
            gesture = tapped.on_press(press)
        if gesture:
            gesture.release()
        elif control and control.on_click and position and control.visible.collidepoint(position):
            control.on_click()
