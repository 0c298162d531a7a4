"""What a shot would hit, and how much of the result the player is told.

A hit is one way in which a glider meets one object, with nothing else near. Before a shot the player sees
only how its hit begins. Once they have tried that hit, on any hole and from any side, they see its result.
"""

from collections.abc import Iterable
from enum import Enum, auto
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from ...base.geometry import ORIENTATIONS, Point
from ...world.analysis.bit_field import BitField, Contact
from ...world.analysis.gliders import Heading, heading_of
from ...world.content.library import library
from ...world.rules.life import LIFE
from .board import VIEW, Shot, field_for, first_contact, lanes_across_green

_MAX_HIT_GENERATIONS = 120  # A hit that goes on for longer is an explosion.
_MAX_DEBRIS_CELLS = 8  # A hit that leaves more is an explosion too.
_PREVIEW_GENERATIONS = 6
_LANES_PER_FRAME = 2
_NAMED_OBJECTS = "block,beehive,loaf,boat,ship,tub,pond,barge,mango,eater,snake,blinker,toad,beacon,long boat"


class Effect(Enum):
    CLEAN = auto()  # Nothing is left.
    BOUNCES = auto()  # The object goes, and a glider flies on.
    EATEN = auto()  # The object is as it was.
    CHANGES = auto()
    EXPLODES = auto()


class Hit(NamedTuple):
    contact: Contact
    target: int
    key: str  # It is the same for this hit on any such object, however it lies. The saves store it.


class HitResult(NamedTuple):
    effect: Effect
    area: int  # These are all the cells that are ever alive during the hit.
    final_cells: int  # These are what stays, or the glider that flies on.
    generations: int


@lru_cache(maxsize=1024)
def hit_of(field: BitField, board: int, shot: Shot) -> Hit | None:
    if (contact := first_contact(field, board, shot)) is None:
        return None
    target = field.connected_to(contact.ship, contact.board)
    return Hit(contact, target, f"{field.rule} {_shape_key(field.points(contact.ship | target))}")


@lru_cache(maxsize=1024)
def result_of(field: BitField, glider: int, target: int) -> HitResult:
    frames = [glider | target]
    while len(frames) < _MAX_HIT_GENERATIONS and frames[-1] not in frames[-3:-1]:
        frames.append(field.step(frames[-1]))
        if heading_of(field, frames[-1]):
            return HitResult(Effect.BOUNCES, reduce(or_, frames), frames[-1], len(frames) - 1)
    final_cells, effect = frames[-1], Effect.EXPLODES
    if len(frames) < _MAX_HIT_GENERATIONS and final_cells.bit_count() <= _MAX_DEBRIS_CELLS:
        effect = Effect.CHANGES if final_cells else Effect.CLEAN
    if target in frames[-2:]:
        effect = Effect.EATEN
    return HitResult(effect, reduce(or_, frames), final_cells, len(frames) - 1)


def is_undisturbed(field: BitField, hit: Hit, result: HitResult) -> bool:
    """Return whether the hit goes on this board as it does with nothing else near."""
    others = hit.contact.board ^ hit.target
    if not field.grown(result.area, 2) & (others | field.step(others)):
        return True
    if result.effect is Effect.EXPLODES:
        return False
    final_cells = field.after(hit.contact.ship | hit.contact.board, result.generations)
    return final_cells == result.final_cells | field.after(others, result.generations)


def preview_frames(field: BitField, hit: Hit) -> list[int]:
    """Return only the first generations of a hit. The whole of it would leave nothing to think about."""
    frames = [hit.contact.ship | hit.contact.board]
    for _ in range(_PREVIEW_GENERATIONS):
        frames.append(field.step(frames[-1]))
    nearby = field.grown(hit.contact.ship | hit.target, _PREVIEW_GENERATIONS)
    others = hit.contact.board ^ hit.target
    return [cells & nearby & ~(others | field.step(others)) for cells in frames]


def object_name(field: BitField, cells: int) -> str:
    """Return a name such as "boat", or "" unless the cells are one common object."""
    return _names_by_shape().get(_shape_key(field.points(cells)), "")


class Aim:
    """The shot that the player has lined up. `known_hits` holds the keys of the hits that they have tried."""

    def __init__(self, field: BitField, board: int, known_hits: set[str], shot: Shot) -> None:
        self.field, self.board, self.shot = field, board, shot
        self.hit = hit_of(field, board, shot)
        self.preview = preview_frames(field, self.hit) if self.hit else []
        self.known_result: HitResult | None = None
        self.is_result_certain = False
        if self.hit and self.hit.key in known_hits:
            self.known_result = result_of(field, self.hit.contact.ship, self.hit.target)
            self.is_result_certain = is_undisturbed(field, self.hit, self.known_result)

    def shifted(self, lanes: int) -> Shot:
        return Shot.on_green(self.shot.heading, self.shot.lane + lanes)

    def at_next_object(self, direction: int) -> Shot:
        """Return the nearest shot to the left (-1) or right (1) that hits something else."""
        for lanes in range(1, len(lanes_across_green(self.shot.heading))):
            hit = hit_of(self.field, self.board, shot := self.shifted(direction * lanes))
            if hit and not (self.hit and hit.target & self.hit.target):
                return shot
        return self.shot

    def turned(self, quarter_turns: int, pivot: tuple[float, float] | None) -> Shot:
        """Return the shot turned clockwise about the pivot, or else about its target."""
        if pivot is None:
            middle = self.shot.x_at(VIEW.centre[1]), VIEW.centre[1]
            pivot = self.field.middle(self.hit.target) if self.hit else middle
        return Shot.through(self.shot.heading.turned(quarter_turns), *pivot)


class LaneSign(NamedTuple):
    """A sign on a lane whose hit the player has tried."""

    shot: Shot
    effect: Effect
    bounce_heading: Heading | None
    target_middle: tuple[float, float]


class LaneSurvey:
    """Finds the signs for the lanes of one heading, a few in each frame, starting nearest to the aim."""

    def __init__(self, aim: Aim, known_hits: set[str]) -> None:
        self.heading, aimed_lane = aim.shot
        self.signs: list[LaneSign] = []
        self._field, self._board, self._known_hits = aim.field, aim.board, known_hits
        self._lanes_to_do = sorted(lanes_across_green(self.heading), key=lambda lane: -abs(lane - aimed_lane))

    def advance(self) -> bool:
        """Look at the next lanes. Return False if there were none."""
        field, had_lanes = self._field, bool(self._lanes_to_do)
        for _ in range(min(_LANES_PER_FRAME, len(self._lanes_to_do))):
            hit = hit_of(field, self._board, shot := Shot(self.heading, self._lanes_to_do.pop()))
            if hit and hit.key in self._known_hits:
                result = result_of(field, hit.contact.ship, hit.target)
                bounce_heading = heading_of(field, result.final_cells)
                self.signs.append(LaneSign(shot, result.effect, bounce_heading, field.middle(hit.target)))
                break
        return had_lanes


def _shape_key(cells: Iterable[Point]) -> str:
    """Return text that is the same for a shape wherever it lies, and however it is turned or flipped."""
    points, forms = list(cells), []
    for orientation in ORIENTATIONS:
        xs, ys = zip(*orientation.apply_to_points(points), strict=True)
        left, top, rows = min(xs), min(ys), [0] * (max(ys) - min(ys) + 1)
        for x, y in zip(xs, ys, strict=True):
            rows[y - top] |= 1 << x - left
        forms.append(rows)
    return ".".join(f"{row:x}" for row in min(forms))


@cache
def _names_by_shape() -> dict[str, str]:
    field, names = field_for(LIFE), {}
    for entry in library():
        if entry.name.lower() in _NAMED_OBJECTS.split(","):
            cells = field.pack(entry.cells.centred_on().points())
            for phase in (cells, field.step(cells)):
                names[_shape_key(field.points(phase))] = entry.name.lower()
    return names
