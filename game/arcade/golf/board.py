"""Golf's green, the shots that cross it, and how a shot runs until all has settled.

A set of cells is one of a `BitField`'s integers, and `board` is always the set that lies on the green.
The green is a window on the endless plane, so no wall ever touches the cells. A glider that has left the
view for good is dropped. If anything else ends up off the green, the shot is out of bounds.
"""

from __future__ import annotations

from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from ...base.geometry import Box, Point
from ...world.analysis.bit_field import BitField, Contact, first_touch
from ...world.analysis.gliders import GLIDER_PERIOD, HEADINGS, Glider, Heading, heading_of, lane_number
from ...world.rules.rule import Rule

VIEW = Box(0, 0, 52, 32)
GREEN = VIEW.grown(-4)  # The glider waits on its tee in the rough, which is the rest of the view.

_CELLS_BEYOND_VIEW = 10
_MAX_FLIGHT_GENERATIONS = 600


@cache
def field_for(rule: Rule) -> BitField:
    return BitField(VIEW.grown(_CELLS_BEYOND_VIEW), rule)


@lru_cache(maxsize=256)
def objects(field: BitField, board: int) -> tuple[int, ...]:
    """Split a board into objects. Cells with at most one empty cell between them are one object."""
    return tuple(field.groups(board))


@cache
def lanes_across_green(heading: Heading) -> range:
    corners = [(x, y) for x in (GREEN.x, GREEN.right - 1) for y in (GREEN.y, GREEN.bottom - 1)]
    lanes = [lane_number(heading.slope, 1, x, y) for x, y in corners]
    return range(min(lanes), max(lanes) + 1)


class Shot(NamedTuple):
    heading: Heading
    lane: int  # It is the column in which the middle of the glider would cross row 0.

    @classmethod
    def on_green(cls, heading: Heading, lane: int) -> Shot:
        """Return the shot in this lane, or in the nearest one that crosses the green."""
        lanes = lanes_across_green(heading)
        return cls(heading, max(lanes[0], min(lanes[-1], lane)))

    @classmethod
    def through(cls, heading: Heading, x: float, y: float) -> Shot:
        """Return the shot that passes nearest to a position, where cell (x, y) covers x to x + 1."""
        return cls.on_green(heading, round(x - cls(heading, 0).x_at(y)))

    def __str__(self) -> str:
        return f"{self.heading.name.upper()} {self.lane}"

    def x_at(self, y: float) -> float:
        """Return where the straight line about which the glider wobbles is, at the height `y`."""
        return self.lane + self.heading.slope * (y - 0.5) + 0.5 - self.heading.dx / 2

    @property
    def ends(self) -> tuple[Point, Point]:
        """The middle of the glider on its tee, and where it leaves the view."""
        inner, slope = VIEW.grown(-1), self.heading.slope
        rows_at_sides = sorted((x - self.lane) * slope for x in (inner.x, inner.right - 1))
        rows = max(inner.y, rows_at_sides[0]), min(inner.bottom - 1, rows_at_sides[1])
        start, end = ((self.lane + slope * y, y) for y in rows[:: self.heading.dy])
        return start, end

    @property
    def glider(self) -> list[Point]:
        """The glider's cells on its tee."""
        return Glider(self.heading, *self.ends[0]).cells


ALL_SHOTS = tuple(
    Shot(heading, lane) for heading in HEADINGS.values() for lane in lanes_across_green(heading)
)
_SHOTS_BY_NAME = {str(shot): shot for shot in ALL_SHOTS}


def parse_shot(text: object) -> Shot | None:
    """Read text such as "SE 12". Return None for anything that is not a shot across the green."""
    return _SHOTS_BY_NAME.get(text) if isinstance(text, str) else None


class Flight(NamedTuple):
    """A shot as it ran. `frames` holds the cells of each generation, from `first_generation` on."""

    frames: list[int]
    first_generation: int
    has_escaped_glider: bool
    is_out_of_bounds: bool  # A shot that does not settle in time counts as out of bounds too.

    @property
    def final_cells(self) -> int:
        return self.frames[-1]


def first_contact(field: BitField, board: int, shot: Shot) -> Contact | None:
    """Return the last moment before the glider and the board change each other, or None for a miss."""
    (start, end), glider = shot.ends, field.pack(shot.glider)
    phases, nearby = _phases_and_surroundings(field, board)
    for generation in range(0, GLIDER_PERIOD * abs(end[0] - start[0]), GLIDER_PERIOD):
        if glider & nearby:  # The empty part of the way need not be run.
            boards = (phases[(generation + step) % len(phases)] for step in range(GLIDER_PERIOD + 1))
            if contact := first_touch(field, field.frames(glider), boards, generation):
                return contact
        glider = field.moved(glider, *shot.heading)
    return None


def fire(field: BitField, board: int, shot: Shot) -> Flight:
    """Run a shot from its tee."""
    return _run(field, board | field.pack(shot.glider), 0, _MAX_FLIGHT_GENERATIONS)


def fire_from_contact(
    field: BitField, board: int, shot: Shot, max_generations: int = _MAX_FLIGHT_GENERATIONS
) -> Flight | None:
    """Run a shot from its first contact, which is quicker. Return None if it misses or is out of bounds."""
    if (contact := first_contact(field, board, shot)) is None:
        return None
    max_generations = min(max_generations, _MAX_FLIGHT_GENERATIONS - contact.generation)
    flight = _run(field, contact.ship | contact.board, contact.generation, max_generations)
    return None if flight.is_out_of_bounds else flight


@lru_cache(maxsize=2048)  # The solver's searches reach the same boards.
def board_after(
    field: BitField, board: int, shot: Shot, max_generations: int = _MAX_FLIGHT_GENERATIONS
) -> int | None:
    """Return the board that a shot leaves, or None if it misses or is out of bounds."""
    flight = fire_from_contact(field, board, shot, max_generations)
    return flight.final_cells if flight else None


def _run(field: BitField, cells: int, first_generation: int, max_generations: int) -> Flight:
    """Step the cells until they repeat, dropping each glider that escapes."""
    off_green, out_of_view, field_edge = _zones(field)
    frames: list[int] = []
    frame_numbers: dict[int, int] = {}
    has_escaped_glider = False
    while len(frames) < max_generations and not cells & field_edge:
        if cells in frame_numbers:
            cycle_start = frame_numbers[cells]
            is_out = any(phase & off_green for phase in frames[cycle_start:])
            return Flight(frames[: cycle_start + 1], first_generation, has_escaped_glider, is_out)
        frame_numbers[cells] = len(frames)
        frames.append(cells)
        cells = field.step(cells)
        if (first_generation + len(frames)) % (2 * GLIDER_PERIOD) == 0 and cells & out_of_view:
            for group in field.groups(cells & out_of_view):
                if _is_escaping_glider(field, group, cells):
                    cells, has_escaped_glider = cells ^ group, True
    return Flight(frames, first_generation, has_escaped_glider, is_out_of_bounds=True)


@lru_cache(maxsize=64)
def _phases_and_surroundings(field: BitField, board: int) -> tuple[list[int], int]:
    """Return a settled board's phases, and the cells from which a glider might touch it within a period."""
    phases = [board]
    while (later := field.step(phases[-1])) != board and len(phases) < _MAX_FLIGHT_GENERATIONS:
        phases.append(later)
    return phases, field.grown(reduce(or_, phases), 4)


@cache
def _zones(field: BitField) -> tuple[int, ...]:
    """Return the cells that are off the green, those that are out of view, and the field's outermost."""
    return tuple(field.all_cells ^ field.mask_of(box) for box in (GREEN, VIEW, field.box.grown(-1)))


def _is_escaping_glider(field: BitField, group: int, all_cells: int) -> bool:
    """Return whether a group that is out of view is a lone glider that is flying away."""
    if (heading := heading_of(field, group)) is None or field.grown(group, 2) & all_cells != group:
        return False
    (x, y), (dx, dy) = field.middle(group), heading
    return (x > VIEW.right if dx > 0 else x < VIEW.x) or (y > VIEW.bottom if dy > 0 else y < VIEW.y)
