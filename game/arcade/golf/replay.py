"""A hole's ending: its best shot plays over and over, and leaves its track on the green."""

from functools import reduce
from operator import or_

from pygame import FRect

from ...render.canvas import RIGHT
from ...render.theme import HEADING, TITLE
from ...ui.widgets.frame import Frame
from ..sides import Side
from ..stage import Stage
from . import drawing
from .board import objects
from .game import Attempt
from .playback import ShotPlayback

_REST_SECONDS = 1.4
_WHOLE_SHOT_SECONDS = 1000


class Replay:
    def __init__(self, stage: Stage, attempt: Attempt) -> None:
        self._stage, self._field, self._shot = stage, attempt.hole.field, attempt.best_shot
        self._playback: ShotPlayback | None = None
        self._seconds_at_rest = 0.0
        stage.replay_caption = "Your best shot" if self._shot else attempt.hole.title
        stage.replay_count = ""
        self.advance(0)

    def advance(self, seconds: float) -> bool:
        """Let time pass, and return True if anything may have moved."""
        stage, field, is_still = self._stage, self._field, self._stage.shell.settings().reduced_motion
        if self._shot is None or (is_still and self._playback and self._playback.is_over):
            return not is_still
        if self._playback is None or self._seconds_at_rest > _REST_SECONDS:
            self._playback, self._seconds_at_rest = (
                ShotPlayback(field, self._shot.board, self._shot.flight),
                0,
            )
        playback = self._playback
        self._seconds_at_rest += seconds * playback.is_over
        for struck in playback.advance(_WHOLE_SHOT_SECONDS if is_still else seconds):
            stage.effects.ring(field.middle(struck), Side.NEUTRAL)
        stage.arena.show(drawing.sides_of(field, playback.cells, playback.unstruck_cells))
        stage.replay_count = f"{playback.struck_count} of {len(objects(field, self._shot.board))} hit"
        return True

    def draw(self, frame: Frame) -> None:
        stage, arena, field = self._stage, self._stage.arena, self._field
        drawing.draw_green(frame, arena)
        if self._shot and (playback := self._playback):
            track = reduce(or_, playback.flight.frames[: playback.generation + 1]) & ~playback.unstruck_cells
            arena.draw_marks(frame, field.points(track & ~self._shot.board), Side.FRIEND, 0.8, 0.2)
            arena.draw_marks(frame, field.points(track & self._shot.board), Side.NEUTRAL, 1, 0.55)
        arena.draw_cells(frame)
        header = FRect(arena.rect.x, arena.rect.y - 44, arena.rect.width, 40)
        frame.text(stage.replay_caption, header.midleft, HEADING)
        frame.text(stage.replay_count, header.midright, TITLE, frame.theme.highlight, RIGHT)
