"""Runs the real game on a virtual X screen, sends it mouse and key input, and reads its pixels."""

import os
import subprocess
import sys
import time
from contextlib import closing

import numpy as np
from PIL import ImageGrab
from Xlib import X
from Xlib.display import Display
from Xlib.protocol.event import ClientMessage

from game.render.layout import board_area
from game.ui.window import interface_scale
from tests import ROOT
from tests.programs import require

MAIN = ROOT / "main.py"


def eventually(observe, expected=True, seconds=120):
    """Wait until `observe()` gives what is expected."""
    deadline = time.monotonic() + seconds
    while (seen := observe()) != expected and time.monotonic() < deadline:
        time.sleep(0.05)
    assert seen == expected


class Desktop:
    """A virtual screen. It has no window manager, so a full-size window covers it and gets the keys."""

    def __init__(self, home, size=(1280, 800)):
        require("xdotool")
        self.size, self.game = size, None
        command = [require("Xvfb"), "-displayfd", "1", "-noreset", "-screen", "0", "{}x{}x24".format(*size)]
        self._server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.display = ":" + self._server.stdout.readline().strip()
        self.environment = os.environ | {
            "DISPLAY": self.display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "dummy",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
            "LIFEGLOW_HOME": str(home),
        }

    def start(self, *arguments):
        command = [sys.executable, MAIN, *arguments, "--window", "{}x{}".format(*self.size)]
        eventually(lambda: self.screenshot().getbbox(), None)
        self.game = subprocess.Popen(command, env=self.environment)
        eventually(lambda: self.screenshot().getbbox() is not None)
        self.move(2, 2)
        self.focus(self.game)

    def focus(self, game):
        """Raise a running game's window and give it the keys."""
        self._window = self.xdotool("search", "--sync", "--onlyvisible", "--pid", game.pid).split()[-1]
        self.xdotool("windowraise", self._window, "windowfocus", "--sync", self._window)
        self.sync()

    def sync(self):
        """Wait until the focused game has read all its input so far, by sending a ping that SDL answers."""
        with closing(Display(self.display)) as display:
            display.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask)
            window = display.create_resource_object("window", int(self._window))
            ping = [display.intern_atom("_NET_WM_PING"), X.CurrentTime, window.id, 0, 0]
            protocols = display.intern_atom("WM_PROTOCOLS")
            window.send_event(ClientMessage(window=window, client_type=protocols, data=(32, ping)))
            eventually(lambda: display.pending_events() and display.next_event().type, X.ClientMessage)

    def kill_game(self):
        if self.game:
            self.game.kill()
            self.game.wait()

    def close(self):
        self.kill_game()
        self._server.terminate()
        self._server.communicate()

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, check=True, capture_output=True, text=True
        ).stdout

    def keys(self, *keys):
        self.xdotool("key", "--delay", 40, *keys)

    def type(self, text):
        self.xdotool("type", "--delay", 30, text)

    def move(self, x, y):
        self.xdotool("mousemove", int(x), int(y))

    def click(self, x, y, button=1):
        self.move(x, y)
        self.sync()
        self.xdotool("click", button)

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display)

    def pixel_of(self, cell, grid):
        """Return the pixel in the middle of a cell, assuming that the view fits the grid."""
        scale = interface_scale(self.size, 1)
        area = board_area((self.size[0] / scale, self.size[1] / scale))
        zoom = int(min(area.width * scale / grid.width, area.height * scale / grid.height))
        left, top = (
            area.centerx * scale - grid.width * zoom / 2,
            area.centery * scale - grid.height * zoom / 2,
        )
        return left + (cell[0] - grid.box.x + 0.5) * zoom, top + (cell[1] - grid.box.y + 0.5) * zoom

    def live_cells(self, grid, rows=None):
        """Return the cells that are lit on the screen. Limit `rows` to leave out a message over the board."""
        pixels, box = np.asarray(self.screenshot()), grid.box
        (left, top), (second, _) = (
            self.pixel_of((box.x, box.y), grid),
            self.pixel_of((box.x + 1, box.y), grid),
        )
        zoom = round(second - left)
        centres = pixels[int(top) :: zoom, int(left) :: zoom][: box.height, : box.width]
        lit = np.argwhere((centres.max(axis=2) > 200) & (centres[..., 0] < 150))
        cells = {(x + box.x, y + box.y) for y, x in lit.tolist()}
        return {cell for cell in cells if rows is None or cell[1] in rows}
