"""A machine puzzle, and how its file is read. docs/contributing/content.md describes the fields."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, product
from typing import NamedTuple

from ...base.counts import pluralise
from ...base.geometry import Box
from ...base.grid import PLANE
from ...world.analysis.gliders import HEADINGS
from ...world.cells.cell_set import CellSet
from ...world.content.toml_table import TomlTable
from ...world.patterns.snapshot import Snapshot
from ...world.rules.life import LIFE
from ..puzzles.puzzle import MAX_HINT_LENGTH, MAX_INSTRUCTIONS_LENGTH, MAX_SUMMARY_LENGTH, MAX_TITLE_LENGTH
from ..tries import Hint
from .parts import GUN_PERIOD, KINDS, LAMP, PLACEABLE_KINDS, Part, Parts
from .routes import Route, RouteEnding, forecast, trace_routes

_INPUT_NAMES = ("A", "B")
_MILESTONES = ("a part", "a turn", "two turns", "a crossing", "the lamp", "one star")


class InputCase(NamedTuple):
    """One row of the truth table. An input is turned off by taking its gun away."""

    inputs_off: frozenset[str]
    lights_lamp: bool


@dataclass(frozen=True, eq=False)
class Machine:
    id: str
    title: str
    summary: str
    instructions: str
    board: Box  # The world is an endless plane, and parts must stay within this box.
    fixed_parts: Parts
    inputs: tuple[str, ...]
    cases: tuple[InputCase, ...]
    tray: dict[str, int]  # The player may use this many parts of each kind.
    thresholds: tuple[int, ...]  # One, two and three stars allow at most this many parts.
    hints: tuple[Hint, ...]
    solution: Parts
    revision: int

    @property
    def lamp(self) -> Part | None:
        return next((part for part in self.fixed_parts if part.name == LAMP), None)

    @property
    def is_loop(self) -> bool:
        """Whether the task is to keep a single glider going round."""
        return any(part.kind == "glider" for part in self.fixed_parts)

    @cached_property
    def picture(self) -> Snapshot:
        """The fixed parts with gliders along their routes, for the menu."""
        legs = (leg for route in trace_routes(self.fixed_parts, self.board) for leg in route.legs)
        gliders = (leg.start.advanced(distance) for leg in legs for distance in range(0, leg.length - 4, 7))
        glider_cells = CellSet.from_points(cell for glider in gliders for cell in glider.cells)
        world = world_of(self.fixed_parts)
        return replace(world, cells=world.cells | glider_cells)

    @property
    def star_requirements(self) -> dict[int, str]:
        """The phrase, such as "at most 2 parts", for each number of stars that can be earned."""
        return {self.stars_for(count): f"at most {pluralise(count, 'part')}" for count in self.thresholds}

    def parts_in(self, case: InputCase, own_parts: Parts) -> Parts:
        return tuple(part for part in (*self.fixed_parts, *own_parts) if part.name not in case.inputs_off)

    def describe_case(self, index: int) -> str:
        inputs_off = self.cases[index].inputs_off
        return " and ".join(f"{name} {'off' if name in inputs_off else 'on'}" for name in self.inputs)

    def stars_for(self, part_count: int) -> int:
        return sum(part_count <= threshold for threshold in self.thresholds)

    def left_in_tray(self, kind: str, own_parts: Parts) -> int:
        return self.tray.get(kind, 0) - sum(part.kind == kind for part in own_parts)

    def why_not_add(self, part: Part, others: Parts) -> str:
        """Return why the player may not add this part to their others, or "" if they may."""
        if self.left_in_tray(part.kind, others) < 1:
            return "The tray has no more of those."
        if not self.board.covers(part.box):
            return "It must be all on the board."
        touched = next((other for other in (*self.fixed_parts, *others) if part.touches(other)), None)
        return f"That is too close to {touched.description}." if touched else ""

    def allows(self, own_parts: Parts) -> bool:
        return not any(self.why_not_add(part, own_parts[:index]) for index, part in enumerate(own_parts))

    def will_light_lamp(self, routes: Sequence[Route]) -> bool:
        return any(route.ending is RouteEnding.EATEN and route.last_part == self.lamp for route in routes)

    def milestones_reached(self, own_parts: Parts, has_won: bool) -> set[str]:
        """Return the values of a hint's `until` that now hold. This forecasts every case, so it is slow."""
        routes = [
            route for case in self.cases for route in forecast(self.parts_in(case, own_parts), self.board)
        ]
        turns = max((len(route.legs) - 1 for route in routes), default=0)
        has_crossing = any(route.ending is RouteEnding.CANCELLED for route in routes)
        reached = bool(own_parts), turns >= 1, turns >= 2, has_crossing, self.will_light_lamp(routes), has_won
        return set(compress(_MILESTONES, reached))


def world_of(parts: Parts) -> Snapshot:
    return Snapshot(CellSet.from_points(cell for part in parts for cell in part.cells()), LIFE, PLANE)


def read_machine(table: TomlTable, id: str) -> Machine:
    fixed_parts, tray = tuple(map(_read_part, table.tables("parts", "part"))), table.table("tray")
    names = {part.name for part in fixed_parts}
    inputs = tuple(name for name in _INPUT_NAMES if name in names)
    lamp_column = table.numbers("lamp", 2 ** len(inputs)) if inputs else (LAMP in names,)
    rows_of_is_off = product((True, False), repeat=len(inputs))
    machine = Machine(
        id=id,
        title=table.text("title", max_length=MAX_TITLE_LENGTH),
        summary=table.text("summary", max_length=MAX_SUMMARY_LENGTH),
        instructions=table.text("goal", max_length=MAX_INSTRUCTIONS_LENGTH),
        board=Box(0, 0, *table.point("size")),
        fixed_parts=fixed_parts,
        inputs=inputs,
        cases=tuple(
            InputCase(frozenset(compress(inputs, is_off)), bool(is_lit))
            for is_off, is_lit in zip(rows_of_is_off, lamp_column, strict=True)
        ),
        tray={kind: tray.number(kind, minimum=1, maximum=9) for kind in PLACEABLE_KINDS if kind in tray},
        thresholds=table.numbers("stars", 3),
        hints=tuple(
            Hint(each.text("text", max_length=MAX_HINT_LENGTH), each.choice("until", _MILESTONES, ""))
            for each in table.tables("hints", "hint")
        ),
        solution=tuple(_read_part(each)._replace(is_own=True) for each in table.tables("solution")),
        revision=table.number("revision", 1, minimum=1),
    )
    table.finish()
    return machine


def _read_part(table: TomlTable) -> Part:
    name = table.choice("name", [LAMP, *map(str.lower, _INPUT_NAMES)], "")
    return Part(
        table.choice("part", KINDS),
        *table.point("at"),
        HEADINGS[table.choice("heading", list(HEADINGS), "se")],
        table.flag("flip"),
        table.number("phase", 0, maximum=GUN_PERIOD - 1),
        name if name == LAMP else name.upper(),
    )
