"""A gamepad plays the arcade. It is one of SDL's virtual devices, so its events are the real ones."""

import ctypes
from pathlib import Path

import pygame
import pytest

from game.arcade.hall import Hall

_GAME_CONTROLLER_TYPE, _AXES, _BUTTONS = 1, 6, 15
_SDL = next((Path(pygame.__file__).parents[1] / "pygame_ce.libs").glob("libSDL2-2*"), None)
pytestmark = pytest.mark.skipif(_SDL is None, reason="needs the SDL that comes with pygame's Linux wheel")


class VirtualGamepad:
    def __init__(self, player):
        self._player, self._sdl = player, ctypes.CDLL(str(_SDL))
        self._sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self._index = self._sdl.SDL_JoystickAttachVirtual(_GAME_CONTROLLER_TYPE, _AXES, _BUTTONS, 0)
        assert self._index >= 0
        self._handle = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(self._index))
        self._deliver()

    def press(self, *names):
        for name in names:
            for state in (1, 0):
                self._sdl.SDL_JoystickSetVirtualButton(
                    self._handle, getattr(pygame, f"CONTROLLER_BUTTON_{name}"), state
                )
                self._deliver()

    def lean(self, x, y):
        for axis, value in enumerate((x, y)):
            self._sdl.SDL_JoystickSetVirtualAxis(self._handle, axis, int(32767 * value))
        self._deliver()

    def unplug(self):
        if self._handle:
            self._sdl.SDL_JoystickDetachVirtual(self._index)
            self._sdl.SDL_JoystickClose(self._handle)
            self._handle = None
            self._deliver()

    def _deliver(self):
        names = [
            name
            for name in dir(pygame)
            if name.startswith(("CONTROLLERAXIS", "CONTROLLERBUTTON", "CONTROLLERDEVICE"))
        ]
        self._player.send(*pygame.event.get([getattr(pygame, name) for name in names]))


@pytest.fixture
def plug_in(monkeypatch):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")  # A window with no screen has no focus.
    gamepads = []

    def plug_in(player):
        player.send()
        gamepads.append(VirtualGamepad(player))
        return gamepads[-1]

    yield plug_in
    for gamepad in gamepads:
        gamepad.unplug()


def test_it_is_plugged_in_at_the_hall_and_plays_harvest(player, plug_in):
    player.press("A")
    gamepad = plug_in(player)
    gamepad.press("DPAD_RIGHT", "DPAD_LEFT", "A")
    player.wait(0.4)
    screen = player.shell.screen
    season = screen.play.season
    gamepad.lean(0.55, 0)
    player.wait(1)
    assert 62 < season.bee.position[0] < 66  # Half a lean is half the speed.
    gamepad.lean(0.1, 0.1)
    gamepad.press("RIGHTSHOULDER", "A")
    player.wait(0.5)
    assert [bool(left) for left in season.sower.regrow_seconds] == [False, True, False]
    assert season.bee.position[0] < 66
    gamepad.press("START")
    assert screen.sheet
    gamepad.press("B")
    assert not screen.sheet


def test_unplugging_it_pauses_and_lets_go_of_the_stick(start, plug_in):
    player = start(game="harvest")
    gamepad = plug_in(player)
    gamepad.lean(1, 0)
    gamepad.unplug()
    assert player.shell.screen.sheet and player.shell.dialogs.focus.stick == (0, 0)
    player.press("Esc")
    player.wait(0.5)
    assert player.shell.screen.play.season.bee.position == (48, 27)


def test_on_the_board_it_changes_nothing_and_leads_back_to_the_arcade(player, plug_in):
    player.press("R", "A")
    cells, gamepad = player.cells, plug_in(player)
    gamepad.press("B")
    gamepad.lean(1, 0)
    assert player.shell.screen is None and player.world.generation == 0
    gamepad.press("X")
    assert isinstance(player.shell.screen, Hall) and player.cells == cells


def test_it_reaches_the_rewards_and_comes_back(player, plug_in):
    player.press("A")
    gamepad = plug_in(player)
    gamepad.press("DPAD_RIGHT", "DPAD_UP", "DPAD_UP")
    for _ in range(3):
        if player.shell.dialogs.focus.focused != "rewards":
            gamepad.press("DPAD_LEFT")
    gamepad.press("A")
    assert player.overlay.title == "Rewards"
    gamepad.press("B")
    assert player.shell.screen and not player.shell.dialogs.overlays
