"""Turns a gamepad's buttons and left stick into key presses, so that the arcade's keys all work with it.

SDL gives every known gamepad the layout of an Xbox controller.
"""

import math
from contextlib import suppress

import pygame

from ..ui.shell import Shell

_KEY_OF_BUTTON = {
    pygame.CONTROLLER_BUTTON_A: pygame.K_RETURN,
    pygame.CONTROLLER_BUTTON_B: pygame.K_ESCAPE,
    pygame.CONTROLLER_BUTTON_START: pygame.K_ESCAPE,
    pygame.CONTROLLER_BUTTON_X: pygame.K_x,
    pygame.CONTROLLER_BUTTON_Y: pygame.K_TAB,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: pygame.K_q,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: pygame.K_e,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: pygame.K_LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: pygame.K_RIGHT,
    pygame.CONTROLLER_BUTTON_DPAD_UP: pygame.K_UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: pygame.K_DOWN,
}
_KEYS_OF_AXIS = {
    pygame.CONTROLLER_AXIS_LEFTX: (pygame.K_LEFT, pygame.K_RIGHT),
    pygame.CONTROLLER_AXIS_LEFTY: (pygame.K_UP, pygame.K_DOWN),
}
_AXIS_RANGE = 32767
_DEAD_ZONE = 0.2  # A stick at rest is seldom exactly in the middle.
_PRESSED_AT, _RELEASED_AT = 0.6, 0.4  # The gap stops a trembling stick from pressing its arrow twice.


class Gamepads:
    def __init__(self) -> None:
        self._open: dict[int, object] = {}  # A gamepad sends events only while its object is alive.
        self._is_listening = False
        self._lean = dict.fromkeys(_KEYS_OF_AXIS, 0.0)
        self._held: set[int] = set()

    def as_keys(self, events: list[pygame.Event], shell: Shell) -> list[pygame.Event]:
        """Return the events, with each of a gamepad's replaced by key events."""
        if shell.screen and not self._is_listening:
            self._listen()
        translated = []
        for event in events:
            if event.type == pygame.CONTROLLERDEVICEADDED:
                self._open_device(event.device_index)
            elif event.type == pygame.CONTROLLERDEVICEREMOVED:
                self._open.pop(event.instance_id, None)
                self._lean = dict.fromkeys(_KEYS_OF_AXIS, 0.0)
                translated += [self._key_event(key, False) for key in sorted(self._held)]
                if shell.screen:
                    shell.screen.on_focus_lost()
            elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                translated += self._on_button(event, shell)
            elif event.type == pygame.CONTROLLERAXISMOTION:
                translated += self._on_axis(event, shell)
            else:
                translated.append(event)
        length = math.hypot(*self._lean.values())
        share = min(1, (length - _DEAD_ZONE) / (0.9 - _DEAD_ZONE)) / length if length > _DEAD_ZONE else 0
        x, y = self._lean.values()
        shell.dialogs.focus.stick = x * share, y * share
        return translated

    def _listen(self) -> None:
        """Start looking for gamepads. This waits for the arcade, because it would slow the first start."""
        from pygame._sdl2 import controller

        self._is_listening = True
        with suppress(pygame.error):
            controller.init()  # SDL then reports each gamepad that is already there as added.

    def _open_device(self, index: int) -> None:
        from pygame._sdl2 import controller

        with suppress(pygame.error):  # It may have been unplugged again.
            gamepad = controller.Controller(index)
            self._open[gamepad.as_joystick().get_instance_id()] = gamepad

    def _on_button(self, event: pygame.Event, shell: Shell) -> list[pygame.Event]:
        key, is_down = _KEY_OF_BUTTON.get(event.button), event.type == pygame.CONTROLLERBUTTONDOWN
        if is_down and not (shell.screen or shell.dialogs.overlays):
            # On the board, these keys would edit the player's world. Any button leads back to the arcade.
            shell.run("arcade")
            return []
        return [self._key_event(key, is_down)] if key and is_down != (key in self._held) else []

    def _on_axis(self, event: pygame.Event, shell: Shell) -> list[pygame.Event]:
        if event.axis not in _KEYS_OF_AXIS:
            return []
        lean = self._lean[event.axis] = event.value / _AXIS_RANGE
        events = []
        for key, amount in zip(_KEYS_OF_AXIS[event.axis], (-lean, lean), strict=True):
            if key in self._held and amount < _RELEASED_AT:
                events.append(self._key_event(key, False))
            elif key not in self._held and amount > _PRESSED_AT and (shell.screen or shell.dialogs.overlays):
                events.append(self._key_event(key, True))
        return events

    def _key_event(self, key: int, is_down: bool) -> pygame.Event:
        (self._held.add if is_down else self._held.discard)(key)
        kind = pygame.KEYDOWN if is_down else pygame.KEYUP
        return pygame.Event(kind, key=key, mod=0, unicode="", scancode=0, by_gamepad=True)
