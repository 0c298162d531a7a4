"""One shot, run until all has settled.

The green is a window on the endless plane, so no wall ever touches the cells. A glider that has left the
view for good is dropped. If anything else ends up off the green, the shot is out of bounds.
"""

from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from ...world.analysis.bit_field import BitField, Contact, first_touch
from ...world.analysis.gliders import GLIDER_PERIOD, Heading, heading_of
from .board import GREEN, VIEW, Shot

LONGEST = 600  # generations


class Flight(NamedTuple):
    frames: list[int]  # every generation, from the first
    leavers: list[tuple[Heading, int]]  # the gliders that flew off
    is_out: bool

    @property
    def left(self) -> int:
        return self.frames[-1]


def fly(field: BitField, cells: int, longest: int = LONGEST, since: int = 0) -> Flight:
    """`since` is the generation of the shot at which `cells` are."""
    rough, beyond, fence = _zones(field)
    frames: list[int] = []
    leavers: list[tuple[Heading, int]] = []
    seen: dict[int, int] = {}
    while len(frames) < longest and not cells & fence:
        if cells in seen:
            first = seen[cells]
            return Flight(frames[: first + 1], leavers, any(each & rough for each in frames[first:]))
        seen[cells] = len(frames)
        frames.append(cells)
        cells = field.step(cells)
        if (since + len(frames)) % (2 * GLIDER_PERIOD) == 0 and cells & beyond:
            for each in field.groups(cells & beyond):
                if heading := _leaving(field, each, cells):
                    leavers.append((heading, each))
                    cells ^= each
    return Flight(frames, leavers, True)


def contact(field: BitField, board: int, shot: Shot) -> Contact | None:
    """None if the shot misses."""
    (start, end), glider = shot.ends, field.pack(shot.glider)
    last = GLIDER_PERIOD * abs(end[0] - start[0])
    phases, near = _surroundings(field, board)
    for generation in range(0, last, GLIDER_PERIOD):
        if glider & near:  # the empty part of the way need not be run
            lap = (phases[time % len(phases)] for time in range(generation, generation + GLIDER_PERIOD + 1))
            if touch := first_touch(field, field.frames(glider), lap, generation):
                return touch
        glider = field.moved(glider, *shot.heading)
    return None


def fire(field: BitField, board: int, shot: Shot) -> Flight:
    return fly(field, board | field.pack(shot.glider))


def outcome(field: BitField, board: int, shot: Shot, longest: int = LONGEST) -> int | None:
    """What `fire` leaves, found sooner. None for a miss, or out of bounds, or if it takes too long."""
    if (touch := contact(field, board, shot)) is None:
        return None
    flight = fly(field, touch.ship | touch.board, min(longest, LONGEST - touch.generation), touch.generation)
    return None if flight.is_out else flight.left


@lru_cache(maxsize=64)
def _surroundings(field: BitField, board: int) -> tuple[list[int], int]:
    """A settled board's phases, and the squares from which a glider might touch one within its period."""
    phases = [board]
    while (later := field.step(phases[-1])) != board and len(phases) < LONGEST:
        phases.append(later)
    return phases, field.grown(reduce(or_, phases), 4)


@cache
def _zones(field: BitField) -> tuple[int, int, int]:
    """All that is off the green; all that is out of view; the outermost squares that are run."""
    rough, beyond, fence = (field.all_cells ^ field.mask_of(b) for b in (GREEN, VIEW, field.box.grown(-1)))
    return rough, beyond, fence


def _leaving(field: BitField, group: int, cells: int) -> Heading | None:
    """The heading of some squares that are out of view, if they are a lone glider that is flying away."""
    if (heading := heading_of(field, group)) is None or field.grown(group, 2) & cells != group:
        return None
    (x, y), (dx, dy) = field.middle(group), heading
    is_past = (x > VIEW.right if dx > 0 else x < VIEW.x, y > VIEW.bottom if dy > 0 else y < VIEW.y)
    return heading if any(is_past) else None
