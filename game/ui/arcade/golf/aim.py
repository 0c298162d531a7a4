"""The lane that the player has chosen, and what may be told of it."""

from ....modes.arcade.bit_field import BitField
from ....modes.arcade.golf.green import VIEW, Heading, Shot
from ....modes.arcade.golf.hits import Hit, Lesson, glimpse, hit_of, lesson_of
from ...widgets.canvas import Spot


class Aim:
    def __init__(self, field: BitField, board: int, known: set[str], shot: Shot) -> None:
        self.field, self.board, self.shot = field, board, shot
        self.hit: Hit | None = hit_of(field, board, shot)
        self.glimpse = glimpse(field, self.hit) if self.hit else []
        self.lesson: Lesson | None = None  # only of a hit that the player has tried
        if self.hit and self.hit.key in known:
            self.lesson = lesson_of(field, self.hit.touch.glider, self.hit.target)

    def shifted(self, lanes: int) -> Shot:
        heading, lane = self.shot
        return Shot(heading, max(heading.lanes[0], min(heading.lanes[-1], lane + lanes)))

    def at_next_object(self, way: int) -> Shot:
        """The nearest lane on that side that hits something else."""
        for lanes in range(1, len(self.shot.heading.lanes)):
            hit = hit_of(self.field, self.board, shot := self.shifted(way * lanes))
            if hit and not (self.hit and hit.target & self.hit.target):
                return shot
        return self.shot

    def turned(self, heading: Heading, pivot: Spot | None) -> Shot:
        """About the pointer, or else about the target."""
        if pivot is None:
            middle = self.shot.x_at(VIEW.centre[1]), VIEW.centre[1]
            pivot = self.field.middle(self.hit.target) if self.hit else middle
        return Shot.through(heading, *pivot)
