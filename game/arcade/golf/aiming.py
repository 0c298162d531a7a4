"""What a glider does to one object with nothing else near: the knowledge that a player collects."""

from enum import Enum, auto
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from ...world.analysis.bit_field import BitField, Contact
from ...world.analysis.gliders import heading_of
from ...world.content.library import library
from ...world.rules.life import LIFE
from .board import Shot, field_for, form_of
from .flight import contact

_WATCHED = 120  # generations; a hit that goes on for longer is an explosion
_GLIMPSE = 6  # generations of a hit that are shown before the shot
_LITTLE = 8  # squares
_NAMED = "block,beehive,loaf,boat,ship,tub,pond,barge,mango,eater,snake,blinker,toad,beacon,long boat"


class Effect(Enum):
    CLEAN = auto()
    TURNS = auto()  # the object goes, and a glider flies on
    EATEN = auto()  # the object is as it was
    CHANGES = auto()
    EXPLODES = auto()


class Hit(NamedTuple):
    touch: Contact
    target: int
    key: str  # the same for this hit on any such object, whichever way round it lies


class HitResult(NamedTuple):
    effect: Effect
    reach: int  # every square that it lights
    left: int  # what stays, or the glider that flies on
    generations: int


@lru_cache(maxsize=1024)
def hit_of(field: BitField, board: int, shot: Shot) -> Hit | None:
    if (touch := contact(field, board, shot)) is None:
        return None
    target = field.connected_to(touch.ship, touch.board)
    return Hit(touch, target, f"{field.rule} {form_of(field.points(touch.ship | target))}")


@lru_cache(maxsize=1024)
def result_of(field: BitField, glider: int, target: int) -> HitResult:
    frames = [glider | target]
    while len(frames) < _WATCHED and frames[-1] not in frames[-3:-1]:
        frames.append(field.step(frames[-1]))
        if heading_of(field, frames[-1]):
            return HitResult(Effect.TURNS, reduce(or_, frames), frames[-1], len(frames) - 1)
    left, effect = frames[-1], Effect.EXPLODES
    if len(frames) < _WATCHED and left.bit_count() <= _LITTLE:
        effect = Effect.CHANGES if left else Effect.CLEAN
    if target in frames[-2:]:
        effect = Effect.EATEN
    return HitResult(effect, reduce(or_, frames), left, len(frames) - 1)


def is_undisturbed(field: BitField, hit: Hit, upshot: HitResult) -> bool:
    """Whether the hit goes on this board as it does with nothing else near."""
    others = hit.touch.board ^ hit.target
    if not field.grown(upshot.reach, 2) & (others | field.step(others)):
        return True
    if upshot.effect is Effect.EXPLODES:
        return False
    ending = field.after(hit.touch.ship | hit.touch.board, upshot.generations)
    return ending == upshot.left | field.after(others, upshot.generations)


def preview_frames(field: BitField, hit: Hit) -> list[int]:
    """The first moments only. The whole outcome would leave nothing to think about."""
    frames, board = [hit.touch.ship | hit.touch.board], hit.touch.board
    for _ in range(_GLIMPSE):
        frames.append(field.step(frames[-1]))
    near = field.grown(hit.touch.ship | hit.target, _GLIMPSE)
    others = board ^ hit.target
    return [cells & near & ~(others | field.step(others)) for cells in frames]


def name_of(field: BitField, cells: int) -> str:
    """Such as "boat". Empty for several objects, and for one that is not common."""
    return _names().get(form_of(field.points(cells)), "")


@cache
def _names() -> dict[str, str]:
    field, wanted = field_for(LIFE), _NAMED.split(",")
    names: dict[str, str] = {}
    for entry in library():
        if entry.name.lower() in wanted:
            cells = field.pack(entry.cells.centred_on().points())
            names |= {form_of(field.points(each)): entry.name.lower() for each in (cells, field.step(cells))}
    return names
