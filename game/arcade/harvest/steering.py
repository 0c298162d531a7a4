"""Turns the mouse, a finger, the keys or a gamepad into one input for each tick."""

import math

import pygame

from ...base.geometry import Position
from ...render.canvas import ScreenPoint
from ...ui.widgets.frame import Drag, Focus, Gesture, Press, Wheel
from ...ui.widgets.keys import ARROWS
from ..arena import Arena
from ..controls import InputDevice
from .bee import BEE_SPEED, DASH, NOTHING, TICKS_PER_SECOND, Input, ticks, within_flying_area
from .season import Season

_DIRECTIONS = ARROWS | {"A": (-1, 0), "D": (1, 0), "W": (0, -1), "S": (0, 1)}
_TICKS_TO_FULL_SPEED = ticks(0.2)  # A tapped key then moves the bee by only a cell or so.
_DOUBLE_CLICK_TICKS = ticks(0.35)
_FINGER_OFFSET = 44  # The bee flies this many points above a finger, which would hide it.
_SOWING_PATIENCE_TICKS = ticks(0.25)  # A press that comes this much too early still sows.


class Steering:
    def __init__(self, arena: Arena, focus: Focus) -> None:
        self._arena, self._focus = arena, focus
        self.device = InputDevice.MOUSE
        self.chosen = 0  # This is the index of the seed that will be sown next.
        self.was_refused = False  # The last input dropped a press, because the seed was not ready.
        self._seed_count = 1
        self.reset()

    def reset(self) -> None:
        """Forget what is held and where the pointer was, so that the bee keeps still."""
        self._target: Position | None = None
        self._held: set[str] = set()
        self._held_ticks = self._sowing_wanted_for = 0
        self._wants_dash = False

    def next_input(self, season: Season) -> Input:
        self._seed_count, action = len(season.sower.seeds), NOTHING
        self.chosen %= self._seed_count
        waits, growths = season.sower.regrow_seconds, season.sower.growths
        # The choice moves on to the smallest seed that is ready, so that one button is enough to play with.
        if waits[self.chosen]:
            self.chosen = min(
                range(self._seed_count), key=lambda index: (waits[index], growths[index].fire_box.area)
            )
        if season.now < _DOUBLE_CLICK_TICKS:  # The second half of a double click on a card must not sow.
            self._sowing_wanted_for = 0
        self.was_refused = self._sowing_wanted_for == 1 and not season.can_sow(self.chosen)
        if self._wants_dash:
            action, self._wants_dash = DASH, False
        elif self._sowing_wanted_for and season.can_sow(self.chosen):
            action, self._sowing_wanted_for = self.chosen, 0
        self._sowing_wanted_for = max(0, self._sowing_wanted_for - 1)
        return Input.towards(self._next_target(season.bee.position), action)

    def sow(self) -> None:
        self._sowing_wanted_for = _SOWING_PATIENCE_TICKS

    def dash(self) -> None:
        self._wants_dash = True

    def on_hover(self, point: ScreenPoint | None) -> None:
        if point:
            self.device = InputDevice.MOUSE
            self._aim_at(point)

    def on_press(self, press: Press) -> Gesture:
        self.device = InputDevice.of(press)
        self._aim_at(press.position)
        if press.button != pygame.BUTTON_LEFT:
            self.dash()
        elif not press.by_finger:
            self.sow()
        return Drag(self._aim_at)

    def on_wheel(self, wheel: Wheel) -> None:
        self._choose_next(-1 if wheel.y > 0 else 1 if wheel.y < 0 else 0)

    def on_key(self, chord: str) -> bool:
        key = chord.removeprefix("Shift+")
        if key in _DIRECTIONS:
            self._held.add(key)
            self._target = None
        elif key in ("Space", "Enter"):
            self.sow()
        elif key == "X":
            self.dash()
        elif key in ("Q", "E"):
            self._choose_next(1 if key == "E" else -1)
        elif key in tuple("1234")[: self._seed_count]:
            self.chosen = int(key) - 1
        else:
            return False
        if self._focus.by_gamepad or key in _DIRECTIONS:
            self.device = InputDevice.GAMEPAD if self._focus.by_gamepad else InputDevice.KEYS
        return True

    def on_key_release(self, key: str) -> None:
        self._held.discard(key)

    def _choose_next(self, step: int) -> None:
        self.chosen = (self.chosen + step) % self._seed_count

    def _aim_at(self, point: ScreenPoint) -> None:
        lift = _FINGER_OFFSET if self.device is InputDevice.FINGER else 0
        self._target = within_flying_area(self._arena.position_at((point[0], point[1] - lift)))

    def _next_target(self, bee: Position) -> Position:
        dx, dy = self._focus.stick
        self._held_ticks = self._held_ticks + 1 if self._held else 0
        if dx or dy:
            self.device, self._target = InputDevice.GAMEPAD, None
        elif self._held:
            dx, dy = (sum(_DIRECTIONS[key][axis] for key in self._held) for axis in (0, 1))
            pace = min(1, 0.3 + 0.7 * self._held_ticks / _TICKS_TO_FULL_SPEED) / (math.hypot(dx, dy) or 1)
            dx, dy = dx * pace, dy * pace
        else:
            return self._target or bee
        return bee[0] + dx * BEE_SPEED / TICKS_PER_SECOND, bee[1] + dy * BEE_SPEED / TICKS_PER_SECOND
