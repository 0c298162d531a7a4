"""A machine puzzle as a value, and how its file is read. docs/content.md describes the fields."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

from ...base.geometry import Box
from ...base.grid import PLANE
from ...world.analysis.gliders import HEADINGS
from ...world.cells.cell_set import CellSet
from ...world.content.toml_table import TomlTable
from ...world.patterns.snapshot import Snapshot
from ...world.rules.life import LIFE
from .parts import BEAT, KINDS, LAMP, TRAY_KINDS, Part, Parts
from .routes import followed

INPUTS = ("A", "B")
STAGES = ("a part", "a turn", "two turns", "a crossing", "the lamp", "one star")


class InputCase(NamedTuple):
    """One row of a truth table."""

    off: frozenset[str]  # the inputs whose guns are taken away
    lights: bool


class MachineHint(NamedTuple):
    text: str
    until: str  # the stage after which it is no help, if there is one


@dataclass(frozen=True, eq=False)
class Machine:
    id: str
    title: str
    summary: str
    goal: str
    board: Box  # a part of the endless plane
    fixed: Parts
    inputs: tuple[str, ...]
    cases: tuple[InputCase, ...]
    tray: dict[str, int]
    thresholds: tuple[int, ...]  # the most parts for one, two and three stars
    hints: tuple[MachineHint, ...]
    solution: Parts
    revision: int

    @property
    def lamp(self) -> Part | None:
        return next((part for part in self.fixed if part.name == LAMP), None)

    @property
    def is_loop(self) -> bool:
        return any(part.kind == "glider" for part in self.fixed)

    @cached_property
    def picture(self) -> Snapshot:
        """The puzzle's own parts, with gliders along their paths."""
        legs = (leg for route in followed(self.fixed, self.board)[1] for leg in route.legs)
        gliders = (leg.start.advanced(along) for leg in legs for along in range(0, leg.length - 4, 7))
        world = world_of(self.fixed)
        return replace(world, cells=world.cells | CellSet.from_points(c for g in gliders for c in g.cells))

    def parts_in(self, case: InputCase, own: Parts) -> Parts:
        return tuple(part for part in (*self.fixed, *own) if part.name not in case.off)

    def case_in_words(self, case: int) -> str:
        return " and ".join(
            f"{name} {'off' if name in self.cases[case].off else 'on'}" for name in self.inputs
        )

    def stars_for(self, parts: int) -> int:
        return sum(parts <= most for most in self.thresholds)

    def left(self, kind: str, own: Parts) -> int:
        return self.tray.get(kind, 0) - Counter(part.kind for part in own)[kind]

    def objection(self, part: Part, others: Parts) -> str:
        """Why the player may not add this part to the others, if there is a reason."""
        if self.left(part.kind, others) < 1:
            return "The tray has no more of those."
        if not self.board.covers(part.box):
            return "It must be all on the board."
        near = next((other for other in (*self.fixed, *others) if part.touches(other)), None)
        return f"That is too close to {near.title}." if near else ""

    def allows(self, own: Parts) -> bool:
        return not any(self.objection(part, own[:index]) for index, part in enumerate(own))


def world_of(parts: Parts) -> Snapshot:
    return Snapshot(CellSet.from_points(cell for part in parts for cell in part.cells()), LIFE, PLANE)


def read_machine(table: TomlTable, id: str) -> Machine:
    fixed, tray = tuple(map(_read_part, table.tables("parts", "part"))), table.table("tray")
    inputs = tuple(name for name in INPUTS if any(part.name == name for part in fixed))
    has_lamp = any(part.name == LAMP for part in fixed)
    lights = table.numbers("lamp", 2 ** len(inputs)) if inputs else (has_lamp,)
    rows = product((False, True), repeat=len(inputs))
    machine = Machine(
        id=id,
        title=table.text("title", max_length=24),
        summary=table.text("summary", max_length=80),
        goal=table.text("goal", max_length=170),
        board=Box(0, 0, *table.point("size")),
        fixed=fixed,
        inputs=inputs,
        cases=tuple(
            InputCase(
                frozenset(name for name, is_on in zip(inputs, row, strict=True) if not is_on), bool(light)
            )
            for row, light in zip(rows, lights, strict=True)
        ),
        tray={kind: tray.number(kind, minimum=1, maximum=9) for kind in TRAY_KINDS if kind in tray},
        thresholds=table.numbers("stars", 3),
        hints=tuple(
            MachineHint(each.text("text", max_length=200), each.choice("until", STAGES, ""))
            for each in table.tables("hints", "hint")
        ),
        solution=tuple(_read_part(each)._replace(is_own=True) for each in table.tables("solution")),
        revision=table.number("revision", 1, minimum=1),
    )
    table.finish()
    return machine


def _read_part(table: TomlTable) -> Part:
    name = table.choice("name", [LAMP, *map(str.lower, INPUTS)], "")
    return Part(
        table.choice("part", KINDS),
        *table.point("at"),
        HEADINGS[table.choice("heading", list(HEADINGS), "se")],
        table.flag("flip"),
        table.number("phase", 0, maximum=BEAT - 1),
        name if name == LAMP else name.upper(),
    )
