"""What a shot would hit, and how much of the result the player is told.

A hit is one way in which a glider meets one object, with nothing else near. Before a shot the player sees
only how its hit begins. Once that hit is in their book, they see its result on any hole and from any side.
"""

from collections.abc import Iterable
from enum import Enum, auto
from functools import cache, lru_cache, reduce
from itertools import islice
from operator import or_
from typing import NamedTuple

from ...base.geometry import ORIENTATIONS, Point
from ...world.analysis.bit_field import BitField, Contact, first_touch
from ...world.analysis.gliders import GLIDER_PERIOD, Heading, heading_of
from ...world.content.library import library
from ...world.rules.life import LIFE
from .board import ALL_SHOTS, VIEW, Shot, field_for, first_contact, lanes_across_green, objects

_MAX_HIT_GENERATIONS = 120  # A hit that goes on for longer is an explosion.
_MAX_DEBRIS_CELLS = 8  # A hit that leaves more is an explosion too.
_PREVIEW_GENERATIONS = 6
_GHOST_GENERATIONS = 36  # Later on, an explosion's neighbours have changed it too much to foresee.
_LANES_PER_FRAME = 8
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
    return _hit_at(field, first_contact(field, board, shot))


@lru_cache(maxsize=256)
def hit_after(field: BitField, hit: Hit) -> Hit | None:
    """Return the next hit of a glider that bounces. Return None if it does not bounce, or flies away."""
    result = result_of(field, hit.contact.ship, hit.target)
    if result.effect is not Effect.BOUNCES or not is_undisturbed(field, hit, result):
        return None
    others = field.after(hit.contact.board ^ hit.target, result.generations)
    flight = islice(field.frames(result.final_cells), GLIDER_PERIOD * VIEW.height)
    return _hit_at(field, first_touch(field, flight, field.frames(others)))


def hits_of(field: BitField, board: int, shot: Shot) -> list[Hit]:
    """Return a shot's first hit, and each one that its bounces lead to."""
    hits, hit = [], hit_of(field, board, shot)
    while hit:
        hits.append(hit)
        hit = hit_after(field, hit)
    return hits


def _hit_at(field: BitField, contact: Contact | None) -> Hit | None:
    if contact is None:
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
    area = reduce(or_, frames)
    has_met_wall = area & ~field.mask_of(field.box.grown(-1))  # A wall can put out an explosion.
    if (
        not has_met_wall
        and len(frames) < _MAX_HIT_GENERATIONS
        and final_cells.bit_count() <= _MAX_DEBRIS_CELLS
    ):
        effect = Effect.CHANGES if final_cells else Effect.CLEAN
    if target in frames[-2:]:
        effect = Effect.EATEN
    return HitResult(effect, area, final_cells, len(frames) - 1)


def is_undisturbed(field: BitField, hit: Hit, result: HitResult) -> bool:
    """Return whether the hit goes on this board as it does with nothing else near."""
    others = hit.contact.board ^ hit.target
    if not field.grown(result.area, 2) & (others | field.step(others)):
        return True
    if result.effect is Effect.EXPLODES:
        return False
    final_cells = field.after(hit.contact.ship | hit.contact.board, result.generations)
    return final_cells == result.final_cells | field.after(others, result.generations)


@lru_cache(maxsize=64)
def ghost_of(field: BitField, hit: Hit) -> int:
    """Return the cells that an explosion covers as it begins, with nothing else near."""
    return reduce(or_, islice(field.frames(hit.contact.ship | hit.target), _GHOST_GENERATIONS))


def neighbours_in_ghost(field: BitField, hit: Hit) -> list[int]:
    return [each for each in objects(field, hit.contact.board ^ hit.target) if each & ghost_of(field, hit)]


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
    """The shot that the player has lined up. `known_hits` holds the keys of the hits in their book."""

    def __init__(self, field: BitField, board: int, known_hits: set[str], shot: Shot) -> None:
        self.field, self.board, self.shot = field, board, shot
        self.hit = hit_of(field, board, shot)
        self.preview = preview_frames(field, self.hit) if self.hit else []
        self.known_result: HitResult | None = None
        self.is_result_certain = False
        self._known_hits = known_hits
        if self.hit and self.hit.key in known_hits:
            self.known_result = result_of(field, self.hit.contact.ship, self.hit.target)
            self.is_result_certain = is_undisturbed(field, self.hit, self.known_result)

    @property
    def next_hit(self) -> Hit | None:
        """The hit that a known bounce leads to."""
        return hit_after(self.field, self.hit) if self.hit and self.known_result else None

    @property
    def next_known_result(self) -> HitResult | None:
        hit = self.next_hit
        return (
            result_of(self.field, hit.contact.ship, hit.target)
            if hit and hit.key in self._known_hits
            else None
        )

    def shifted(self, lanes: int) -> Shot:
        return Shot.on_green(self.shot.heading, self.shot.lane + lanes)

    def at_next_object(self, direction: int, marked: Iterable[Shot] = ()) -> Shot:
        """Return the nearest shot to the left (-1) or right (1) that is marked or hits something else."""
        stops = set(marked)
        for lanes in range(1, len(lanes_across_green(self.shot.heading))):
            hit = hit_of(self.field, self.board, shot := self.shifted(direction * lanes))
            if hit and (shot in stops or not (self.hit and hit.target & self.hit.target)):
                return shot
        return self.shot

    def turned(self, quarter_turns: int, pivot: tuple[float, float] | None) -> Shot:
        """Return the shot turned clockwise about the pivot, or else about its target."""
        if pivot is None:
            middle = self.shot.x_at(VIEW.centre[1]), VIEW.centre[1]
            pivot = self.field.middle(self.hit.target) if self.hit else middle
        return Shot.through(self.shot.heading.turned(quarter_turns), *pivot)


class KnownLane(NamedTuple):
    """A lane whose hit is in the book."""

    shot: Shot
    hit: Hit
    effect: Effect
    bounce_heading: Heading | None


class LaneSurvey:
    """Finds the known lanes of a board, a few in each frame, starting with the heading of the aim."""

    def __init__(self, aim: Aim, known_hits: set[str]) -> None:
        self.lanes: list[KnownLane] = []
        self._field, self._board, self._known_hits = aim.field, aim.board, known_hits
        self._shots_to_do = sorted(ALL_SHOTS, key=lambda shot: shot.heading == aim.shot.heading)

    def advance(self) -> bool:
        """Look at the next lanes. Return False if there were none."""
        field, had_lanes = self._field, bool(self._shots_to_do)
        for _ in range(min(_LANES_PER_FRAME, len(self._shots_to_do))):
            hit = hit_of(field, self._board, shot := self._shots_to_do.pop())
            if hit and hit.key in self._known_hits:
                result = result_of(field, hit.contact.ship, hit.target)
                self.lanes.append(KnownLane(shot, hit, result.effect, heading_of(field, result.final_cells)))
        return had_lanes

    def finish(self) -> list[KnownLane]:
        while self.advance():
            pass
        return self.lanes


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


def is_better_from_another_side(aim: Aim, survey: LaneSurvey) -> bool:
    """Return True if the book's good hits on the aimed object all come from other sides."""
    if aim.hit is None:
        return False
    lanes = (lane for lane in survey.lanes if lane.hit.target & aim.hit.target)
    headings = {lane.shot.heading for lane in lanes if lane.effect in (Effect.CLEAN, Effect.BOUNCES)}
    return bool(headings) and aim.shot.heading not in headings
