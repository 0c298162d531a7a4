"""Plays sounds through pygame's mixer. With no sound device it does nothing, and says nothing."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property

import numpy as np
import pygame

from ..base.geometry import Bitmap, Box
from ..session.events import Edited, Event
from ..session.storage.settings import Settings
from ..sound import BEAT_SECONDS, MAX_SCALE_STEP, SAMPLE_RATE, Composer, Cue, samples_of
from .board import Board

_CHANNELS = 24
_CLOSEST = 0.045  # seconds between two of one cue
_STANDARD_ERROR = 2


class Speaker:
    def __init__(self, settings: Callable[[], Settings]) -> None:
        self._settings = settings
        self._sounds: dict[tuple[Cue, int], pygame.mixer.Sound] = {}
        self._played_at: dict[Cue, float] = {}
        self._composer = Composer()
        self._now, self._beat = 0.0, 0

    def play(self, cue: Cue, step: int = 0, loudness: float = 1, pan: float = 0) -> None:
        settings = self._settings()
        is_too_soon = self._now - self._played_at.get(cue, -math.inf) < _CLOSEST
        if settings.muted or not settings.volume or is_too_soon or not self._has_device:
            return
        self._played_at[cue] = self._now
        if channel := pygame.mixer.find_channel(True):
            channel.play(self._sound(cue, max(0, min(MAX_SCALE_STEP, step))))
            level = settings.volume * loudness
            channel.set_volume(level * min(1, 1 - pan), level * min(1, 1 + pan))

    def update(self, now: float, world: Callable[[], Bitmap | None]) -> None:
        """Keep the music going. `world` gives the squares to follow, if any are running."""
        before, self._now, self._beat = self._beat, now, int(now / BEAT_SECONDS)
        if self._beat != before and self._settings().music and (cells := world()) is not None:
            for note in self._composer.notes(cells):
                self.play(*note)

    def open_device(self) -> bool:
        """Open the device now, which can take a tenth of a second, rather than in the middle of play."""
        return not self._settings().muted and self._has_device

    def stop_all(self) -> None:
        if self._sounds:
            pygame.mixer.stop()

    @cached_property
    def _has_device(self) -> bool:
        """Opened at the first sound, so that a start does not wait for it."""
        try:
            with _standard_error_hidden():
                pygame.mixer.init(SAMPLE_RATE, -16, 2, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError):  # the second if the mixer's library cannot be loaded
            return False
        pygame.mixer.set_num_channels(_CHANNELS)
        return True

    def _sound(self, cue: Cue, step: int) -> "pygame.mixer.Sound":
        if (cue, step) not in self._sounds:
            whole = (samples_of(cue, step) * 32767).astype(np.int16)
            self._sounds[cue, step] = pygame.mixer.Sound(buffer=whole.repeat(2).tobytes())
        return self._sounds[cue, step]


@contextmanager
def _standard_error_hidden() -> Iterator[None]:
    """ALSA writes its complaints there itself."""
    with ExitStack() as undo:
        with suppress(OSError):  # a program started by a double click may have none
            kept = os.dup(_STANDARD_ERROR)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, _STANDARD_ERROR)
            nowhere = os.open(os.devnull, os.O_WRONLY)
            undo.callback(os.close, nowhere)
            os.dup2(nowhere, _STANDARD_ERROR)
        yield


_HEARD = Box.centred(96, 64)  # round the middle of the view
_NOTES = 11


def add_stroke_sounds(board: Board, speaker: Speaker) -> None:
    """A soft note for each square drawn: up or to the right is along the scale, and back down it."""

    def hear(event: Event) -> None:
        if isinstance(event, Edited) and event.cell:
            x, y = event.cell
            climb = (x - y) % (2 * _NOTES - 2)
            speaker.play(
                Cue.DRAW if event.label == "drawing" else Cue.ERASE, min(climb, 2 * _NOTES - 2 - climb)
            )

    board.session.watchers.append(hear)


def cells_for_music(board: Board) -> Bitmap | None:
    """For the music to follow."""
    world, heard = board.session.world, _HEARD.moved(*board.view.camera.middle)
    box = heard.overlap(world.grid.box or heard)
    return world.read(box) if box and board.session.running else None
