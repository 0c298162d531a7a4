"""Plays the game without a screen, by the events that a real window would send, on a clock of its own."""

import pygame

from game.app import App
from game.base.geometry import Box
from game.session.startup import LaunchOptions
from game.ui.widgets.keys import KEY_NAMES

_KEYS = {name: key for key, name in reversed(KEY_NAMES.items())}
_MODIFIERS = {
    "Ctrl": pygame.KMOD_LCTRL | pygame.KMOD_LGUI,
    "Shift": pygame.KMOD_LSHIFT,
    "Alt": pygame.KMOD_LALT,
}


class Player:
    def __init__(self, window=(1280, 800), **options):
        self.app = App(LaunchOptions(window=window, **options))
        self.now = 0.0
        self.waits_for_jobs = True
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=(0, 0)))  # The window opens under the pointer.

    @property
    def shell(self):
        return self.app.shell

    @property
    def board(self):
        return self.shell.board

    @property
    def session(self):
        return self.board.session

    @property
    def world(self):
        return self.session.world

    @property
    def cells(self):
        return self.world.cells().points()

    @property
    def notice(self):
        return self.board.notices.current.text if self.board.notices.current else ""

    @property
    def overlay(self):
        return self.shell.dialogs.overlays[-1] if self.shell.dialogs.overlays else None

    def send(self, *events):
        self.app.tick(list(events), self.now)
        while self.waits_for_jobs and self.shell.jobs.shown:
            self.shell.jobs.shown[0].wait()
            self.app.tick([], self.now)

    def wait_for_jobs(self):
        """Wait for every job, including those that show no progress bar."""
        self.send()
        while self.shell.jobs.jobs:
            self.shell.jobs.jobs[0].wait()
            self.send()

    def wait(self, seconds, frame=0.1):
        for _ in range(round(seconds / frame)):
            self.now += frame
            self.send()

    def press(self, *chords):
        for chord in chords:
            *held, name = ["+"] if chord == "+" else chord.split("+")
            text = "" if name in _KEYS or "Ctrl" in held else name.lower()
            self._key(_KEYS.get(name) or ord(name.lower()), sum(_MODIFIERS[m] for m in held), text)

    def type(self, text):
        for letter in text:
            self._key(ord(letter.lower()), 0, letter)

    def _key(self, key, mod, text):
        typed = [pygame.Event(pygame.TEXTINPUT, text=text)] if text else []
        down = pygame.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=text, scancode=0)
        self.send(down, *typed, pygame.Event(pygame.KEYUP, key=key))

    def pixel_of(self, target):
        """Return the centre of a cell, or of the control with this name, which is scrolled into view."""
        frame = self.app.frame
        if not isinstance(target, str):
            return self.board.view.camera.rect_of(Box(*target, 1, 1)).center
        assert frame.find(target), f"no {target!r} among {[control.name for control in frame.controls]}"
        if not frame.find(target).visible.contains(frame.find(target).rect):
            frame.focus.focused, frame.focus.focus_moved = target, True
            self.app.refresh()
            self.app.refresh()
            frame = self.app.frame
        return frame.to_pixels(frame.find(target).visible).center

    def move(self, target, **extra):
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=self.pixel_of(target), **extra))

    def down(self, target, button=1, **extra):
        self.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=self.pixel_of(target), button=button, **extra))

    def up(self, target, button=1, **extra):
        self.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=self.pixel_of(target), button=button, **extra))

    def click(self, target, button=1, **extra):
        pos = self.pixel_of(target)
        kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        self.send(*(pygame.Event(kind, pos=pos, button=button, **extra) for kind in kinds))

    def drag(self, *path, button=1, **extra):
        self.down(path[0], button, **extra)
        for target in path[1:]:
            self.move(target, **extra)
        self.up(path[-1], button, **extra)

    def wheel(self, target, y, x=0):
        self.move(target)
        self.send(pygame.Event(pygame.MOUSEWHEEL, x=x, y=y))

    def resize(self, size):
        self.app.window.size = size
        self.send(pygame.Event(pygame.WINDOWSIZECHANGED))
