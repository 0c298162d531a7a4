"""The book of known hits. A hit joins it when the player's glider makes it, or when a hole teaches it."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ...base.geometry import ORIENTATIONS
from ...world.analysis.bit_field import BitField
from ...world.analysis.gliders import GLIDER_PERIOD, SE, Glider
from ...world.patterns.apgcode import apgcode
from ...world.rules.life import HIGHLIFE, LIFE
from .aiming import HitResult, hits_of, object_name, result_of
from .board import VIEW, board_after, field_for, objects
from .game import Hole
from .levels import course

_RULES = {str(rule): rule for rule in (LIFE, HIGHLIFE)}
_KEY = re.compile(r"(\S+) ((?:[0-9a-f]{1,4}\.){1,15}[0-9a-f]{1,4})")
_MAX_KEY_WIDTH = 16


class Entry(NamedTuple):
    """A hit as the book shows it: in the middle of the view, with the glider flying south-east."""

    key: str
    field: BitField
    glider: int
    target: int
    name: str
    result: HitResult


@lru_cache(maxsize=1024)
def entry_of(key: str) -> Entry | None:
    """Rebuild a hit from its key. Return None for a hit on nameless debris, and for a damaged key."""
    if not (match := _KEY.fullmatch(key)) or match[1] not in _RULES:
        return None
    field, (middle_x, middle_y) = field_for(_RULES[match[1]]), VIEW.centre
    rows = [int(row, 16) for row in match[2].split(".")]
    points = [(x, y) for y, row in enumerate(rows) for x in range(_MAX_KEY_WIDTH) if row >> x & 1]
    for orientation in ORIENTATIONS if points else ():
        cells = field.pack((middle_x + x, middle_y + y) for x, y in orientation.apply_to_points(points))
        for glider in _gliders_in(field, cells):
            target = cells ^ glider
            if target and (name := object_name(field, target)):
                return Entry(key, field, glider, target, name, result_of(field, glider, target))
    return None


def _gliders_in(field: BitField, cells: int) -> Iterator[int]:
    """Yield each five of the cells that form a glider flying south-east. It may touch the rest."""
    places = field.points(cells)
    for phase in islice(field.frames(field.pack(Glider(SE, *VIEW.centre).cells)), GLIDER_PERIOD):
        first_x, first_y = field.points(phase)[0]
        for x, y in places:
            if (glider := field.moved(phase, x - first_x, y - first_y)) & cells == glider:
                yield glider


def read_book(keys: Iterable[str]) -> list[Entry]:
    """Return the entries by rule and shape, with each shape's most useful hits first."""
    entries = filter(None, map(entry_of, keys))
    return sorted(entries, key=lambda e: (e.field.rule != LIFE, e.name, e.result.effect.value, e.key))


@lru_cache(maxsize=64)
def hits_taught(hole: Hole) -> tuple[str, ...]:
    """Return the hits of the hole's trick and flags, and its prize. All are known once the hole has ended."""
    keys, board = list(hole.prize), hole.board
    for shot in hole.trick:
        keys += [hit.key for hit in hits_of(hole.field, board, shot)]
        board = board_after(hole.field, board, shot) or 0
    keys += [hit.key for shot in hole.flags for hit in hits_of(hole.field, hole.board, shot)]
    return tuple(dict.fromkeys(keys))


def hits_before(hole_number: int) -> set[str]:
    """Return the hits that the course teaches before this hole."""
    return {key for hole in course()[: hole_number - 1] for key in hits_taught(hole)}


def apgcodes_of(field: BitField, cells: int) -> list[str]:
    """Return the apgcodes of the common objects among settled cells."""
    named = (each for each in objects(field, cells) if object_name(field, each))
    phases = (dict.fromkeys((each, field.step(each))) for each in named)
    return [apgcode([set(field.points(phase)) for phase in each], moves=False) for each in phases]
