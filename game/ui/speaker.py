"""Plays sounds and music through pygame's mixer. With no sound device it stays silent and shows no error."""

import math
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path

import numpy as np
import pygame

from ..base.geometry import Bitmap, Box
from ..session.events import Edited, Event
from ..session.storage.settings import Settings
from ..sound import BEAT_SECONDS, MAX_SCALE_STEP, SAMPLE_RATE, Composer, Cue, samples_of
from .board import Board

_CHANNELS = 24
_MIN_REPEAT_SECONDS = 0.045  # One cue is not played again any sooner.
_STDERR_DESCRIPTOR = 2
_SOUND_CARDS = Path("/dev/snd")


class Speaker:
    def __init__(self, settings: Callable[[], Settings]) -> None:
        self._settings = settings
        self._sounds: dict[tuple[Cue, int], pygame.mixer.Sound] = {}
        self._played_at: dict[Cue, float] = {}
        self._composer = Composer()
        self._now, self._beat = 0.0, 0

    def play(self, cue: Cue, step: int = 0, loudness: float = 1, pan: float = 0) -> None:
        settings = self._settings()
        is_too_soon = self._now - self._played_at.get(cue, -math.inf) < _MIN_REPEAT_SECONDS
        if settings.muted or not settings.volume or is_too_soon or not self._has_device:
            return
        self._played_at[cue] = self._now
        if channel := pygame.mixer.find_channel(True):
            channel.play(self._sound(cue, max(0, min(MAX_SCALE_STEP, step))))
            level = settings.volume * loudness
            channel.set_volume(level * min(1, 1 - pan), level * min(1, 1 + pan))

    def update(self, now: float, get_cells: Callable[[], Bitmap | None]) -> None:
        """Keep the music going. `get_cells` returns the cells to follow, or None if nothing is running."""
        before, self._now, self._beat = self._beat, now, int(now / BEAT_SECONDS)
        if self._beat != before and self._settings().music and (cells := get_cells()) is not None:
            for note in self._composer.notes(cells):
                self.play(*note)

    def open_device(self) -> bool:
        """Open the sound device now and not in mid-play, as that can be slow. Return True if sound is on."""
        return not self._settings().muted and self._has_device

    def stop_all(self) -> None:
        if self._sounds:
            pygame.mixer.stop()

    @cached_property
    def _has_device(self) -> bool:
        """Open the device. pygame holds the interpreter's lock meanwhile, so a thread would not help."""
        if sys.platform == "linux" and not _SOUND_CARDS.exists():
            # Only a sound server can play, and SDL would take 0.1 s to give up on ALSA.
            os.environ.setdefault("SDL_AUDIODRIVER", "pulseaudio,pipewire")
        try:
            with _standard_error_hidden():
                pygame.mixer.init(SAMPLE_RATE, -16, 2, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError):  # The second means that the mixer's library is missing.
            return False
        pygame.mixer.set_num_channels(_CHANNELS)
        return True

    def _sound(self, cue: Cue, step: int) -> "pygame.mixer.Sound":
        if (cue, step) not in self._sounds:
            samples = (samples_of(cue, step) * 32767).astype(np.int16)
            self._sounds[cue, step] = pygame.mixer.Sound(buffer=samples.repeat(2).tobytes())
        return self._sounds[cue, step]


@contextmanager
def _standard_error_hidden() -> Iterator[None]:
    """Hide standard error at the level of the process, because ALSA writes its complaints straight to it."""
    with ExitStack() as undo:
        with suppress(OSError):  # A program started by a double click may have no standard error.
            original = os.dup(_STDERR_DESCRIPTOR)
            undo.callback(os.close, original)
            undo.callback(os.dup2, original, _STDERR_DESCRIPTOR)
            null_device = os.open(os.devnull, os.O_WRONLY)
            undo.callback(os.close, null_device)
            os.dup2(null_device, _STDERR_DESCRIPTOR)
        yield


_MUSIC_BOX = Box.centred(96, 64)  # The music follows this much of the middle of the view.
_NOTE_COUNT = 11


def add_stroke_sounds(board: Board, speaker: Speaker) -> None:
    """Play a soft note for each cell drawn. Moving up or right runs up the scale and back down it."""

    def on_event(event: Event) -> None:
        if isinstance(event, Edited) and event.cell:
            x, y = event.cell
            climb = (x - y) % (2 * _NOTE_COUNT - 2)
            cue = Cue.DRAW if event.label == "drawing" else Cue.ERASE
            speaker.play(cue, min(climb, 2 * _NOTE_COUNT - 2 - climb))

    board.session.watchers.append(on_event)


def cells_for_music(board: Board) -> Bitmap | None:
    """Return the cells in the middle of the view, or None if the world is not running."""
    world, around_middle = board.session.world, _MUSIC_BOX.moved(*board.view.camera.middle)
    box = around_middle.overlap(world.grid.box or around_middle)
    return world.read(box) if box and board.session.running else None
