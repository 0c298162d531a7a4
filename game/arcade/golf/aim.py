"""The lane that the player has chosen, and what may be told of it."""

from typing import NamedTuple

from ...render.canvas import ScreenPoint
from ...world.analysis.bit_field import BitField
from ...world.analysis.gliders import Heading, heading_of
from .aiming import Effect, Hit, HitResult, hit_of, is_undisturbed, preview_frames, result_of
from .board import VIEW, Shot, lanes_across_green

_LANES_A_FRAME = 2


class Aiming:
    def __init__(self, field: BitField, board: int, known: set[str], shot: Shot) -> None:
        self.field, self.board, self.shot = field, board, shot
        self.hit: Hit | None = hit_of(field, board, shot)
        self.glimpse = preview_frames(field, self.hit) if self.hit else []
        self.upshot: HitResult | None = None  # only of a hit that the player has tried
        if self.hit and self.hit.key in known:
            self.upshot = result_of(field, self.hit.touch.ship, self.hit.target)
        self.is_sure = bool(self.hit and self.upshot and is_undisturbed(field, self.hit, self.upshot))

    def shifted(self, lanes: int) -> Shot:
        heading, lane = self.shot
        return Shot(
            heading, max(lanes_across_green(heading)[0], min(lanes_across_green(heading)[-1], lane + lanes))
        )

    def at_next_object(self, way: int) -> Shot:
        """The nearest lane on that side that hits something else."""
        for lanes in range(1, len(lanes_across_green(self.shot.heading))):
            hit = hit_of(self.field, self.board, shot := self.shifted(way * lanes))
            if hit and not (self.hit and hit.target & self.hit.target):
                return shot
        return self.shot

    def turned(self, heading: Heading, pivot: ScreenPoint | None) -> Shot:
        """About the pointer, or else about the target."""
        if pivot is None:
            middle = self.shot.x_at(VIEW.centre[1]), VIEW.centre[1]
            pivot = self.field.middle(self.hit.target) if self.hit else middle
        return Shot.through(heading, *pivot)


class LaneSign(NamedTuple):
    shot: Shot
    effect: Effect
    onward: Heading | None  # after a bounce
    target: ScreenPoint


class Notebook:
    """What the player has learnt of the lanes of one heading. It is filled in a little each frame."""

    def __init__(self, aim: Aiming, known: set[str]) -> None:
        self.heading, self._field, self._board, self._known = aim.shot.heading, aim.field, aim.board, known
        self.notes: list[LaneSign] = []
        self._to_do = sorted(lanes_across_green(self.heading), key=lambda lane: -abs(lane - aim.shot.lane))

    def add_some(self) -> bool:
        """False once there is no more to add."""
        has_more = bool(self._to_do)
        for _ in range(min(_LANES_A_FRAME, len(self._to_do))):
            hit = hit_of(self._field, self._board, shot := Shot(self.heading, self._to_do.pop()))
            if hit and hit.key in self._known:
                upshot = result_of(self._field, hit.touch.ship, hit.target)
                onward = heading_of(self._field, upshot.left)
                self.notes.append(LaneSign(shot, upshot.effect, onward, self._field.middle(hit.target)))
                break
        return has_more
