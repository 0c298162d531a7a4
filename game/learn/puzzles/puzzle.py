"""A board puzzle, how its file is read, and an answer to it as a line of text.

docs/reference/lessons.md describes the file's fields.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from ...base.clock import DEFAULT_SPEED, MAX_SPEED, MIN_SPEED
from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...base.geometry import Box, Point
from ...world.cells.cell_set import NO_CELLS, CellSet
from ...world.content.pieces import read_piece, read_scene
from ...world.content.toml_table import TomlTable
from ...world.patterns.snapshot import Snapshot
from ...world.rules.abilities import raise_if_refused, why_not_puzzle
from ...world.rules.literal import literal, without_literal
from ...world.rules.parse import parse_rule
from ...world.rules.rule import Rule
from ..tries import Hint
from .goals import GOALS, Goal, PreviewStyle

MAX_BOARD_SIDE = 256
MAX_TITLE_LENGTH, MAX_SUMMARY_LENGTH, MAX_INSTRUCTIONS_LENGTH, MAX_HINT_LENGTH = 24, 80, 170, 200
_MAX_STEPS = 5000
_MILESTONES = ("a run", "one star", "two stars")


class Measure(Enum):
    CELLS_CHANGED = auto()
    SWITCHES_CHANGED = auto()
    STEPS = auto()
    POPULATION = auto()


class Aim(NamedTuple):
    """How an answer that meets the goal is scored."""

    name: str
    measure: Measure
    sign: int  # This is 1 where more is better, and -1 where less is.
    requirement: str


AIMS = {
    aim.name: aim
    for aim in (
        Aim("fewest squares", Measure.CELLS_CHANGED, -1, "at most {}"),
        Aim("most squares", Measure.CELLS_CHANGED, 1, "at least {}"),
        Aim("fewest switches", Measure.SWITCHES_CHANGED, -1, "at most {}"),
        Aim("soonest", Measure.STEPS, -1, "within {}"),
        Aim("longest", Measure.STEPS, 1, "at least {}"),
        Aim("most alive", Measure.POPULATION, 1, "at least {}"),
    )
}


@dataclass(frozen=True)
class Puzzle:
    id: str
    title: str
    summary: str
    instructions: str
    start: Snapshot
    board: Box  # This covers the whole grid.
    picture: Snapshot  # The menu shows this.
    area: Box | None  # The player may draw here. It is None if they change the rule instead.
    budget: int  # The player may change this many cells.
    target: CellSet | None
    speed: int
    hints: tuple[Hint, ...]
    goal: Goal
    aim: Aim
    thresholds: tuple[int, ...]  # These scores earn one, two and three stars.
    solution: Snapshot | None  # A pupil's copy has none.
    wrong_answer: Snapshot | None  # Only the tests use this, to check that it fails.
    preview_style: PreviewStyle = PreviewStyle.NEXT_STEP
    revision: int = 1  # Scores from different revisions are not compared.
    dots: tuple[Point, ...] = ()  # These cells are marked to save counting, and the note says what they mean.
    dots_note: str = ""

    @property
    def changes_rule(self) -> bool:
        return self.area is None

    @property
    def star_requirements(self) -> dict[int, str]:
        """The phrase, such as "at most 4 squares", for each number of stars."""
        return {
            stars: self.aim.requirement.format(self.describe_score(score))
            for stars, score in enumerate(self.thresholds, 1)
        }

    def stars_for(self, score: int) -> int:
        return sum(self.aim.sign * (score - needed) >= 0 for needed in self.thresholds)

    def describe_score(self, score: int) -> str:
        if self.aim.measure is Measure.SWITCHES_CHANGED:
            return "1 switch" if score == 1 else f"{score} switches"
        units = {Measure.CELLS_CHANGED: "square", Measure.STEPS: "step", Measure.POPULATION: "live square"}
        return pluralise(score, units[self.aim.measure])


def read_puzzle(table: TomlTable, id: str) -> Puzzle:
    start = read_scene(table)
    board = start.grid.box
    if start.grid.is_strip:
        raise table.error(f"a challenge cannot be on a {start.grid.name}, which is endless one way.", "grid")
    if board is None or max(board.width, board.height) > MAX_BOARD_SIDE:
        raise table.error(f"a challenge needs a grid of at most {MAX_BOARD_SIDE} squares a side.", "grid")
    if start.rule.is_one_dimensional:
        raise table.error("a challenge needs a rule of births and survivals.", "rule")
    if reason := why_not_puzzle(start.rule):
        raise table.error(reason, "rule")
    area = None if table.flag("changes_rule") else table.box("area")
    if area and not board.covers(area):
        raise table.error("this does not fit on the grid.", "area")
    goal, aim = _read_goal(table.table("test")), AIMS[table.choice("aim", list(AIMS))]
    if aim.measure is (Measure.SWITCHES_CHANGED if area else Measure.CELLS_CHANGED):
        raise table.error(f"the player changes {'squares' if area else 'the rule'} here.", "aim")
    thresholds = table.numbers("stars", 3)
    if min(thresholds) < 0 or any(aim.sign * (later - score) < 0 for score, later in pairwise(thresholds)):
        raise table.error("give the scores for one, two and three stars, the easiest first.", "stars")
    target = _read_cells(table, "target", board) if goal.has_target else None
    picture = (
        _read_cells(table, "picture", board) if "picture" in table else start.cells | (target or NO_CELLS)
    )
    dots = table.points("dots")
    if not all(board.contains(*dot) for dot in dots):
        raise table.error("this does not fit on the grid.", "dots")
    styles = [style.value for style in PreviewStyle]
    default_style = goal.default_preview if area else PreviewStyle.NEIGHBOUR_COUNTS
    puzzle = Puzzle(
        id=id,
        title=table.text("title", max_length=MAX_TITLE_LENGTH),
        summary=table.text("summary", max_length=MAX_SUMMARY_LENGTH),
        instructions=table.text("goal", max_length=MAX_INSTRUCTIONS_LENGTH),
        start=start,
        board=board,
        picture=replace(start, cells=picture),
        area=area,
        budget=table.number("budget", minimum=1, maximum=area.area) if area else 0,
        target=target,
        speed=table.number("speed", DEFAULT_SPEED, minimum=MIN_SPEED, maximum=MAX_SPEED),
        hints=_read_hints(table, start.rule),
        goal=goal,
        aim=aim,
        thresholds=thresholds,
        solution=_read_answer(table, "solution", start, board, area),
        wrong_answer=_read_answer(table, "wrong", start, board, area),
        preview_style=PreviewStyle(table.choice("show", styles, default_style.value)),
        revision=table.number("revision", 1, minimum=1),
        dots=dots,
        dots_note=table.text("dots_note", max_length=MAX_INSTRUCTIONS_LENGTH) if dots else "",
    )
    table.finish()
    return puzzle


def milestones_reached(best_stars: int | None, rule: Rule) -> list[str]:
    """Return the values of a hint's `until` that now hold. `best_stars` is None before the first run."""
    earned = _MILESTONES[: 0 if best_stars is None else 1 + best_stars]
    return [*earned, *(_switch_milestone(switch.name, switch.is_on) for switch in rule.switches())]


def changed_cells(puzzle: Puzzle, answer: Snapshot) -> list[Point]:
    """Return the cells that differ from the start, in reading order."""
    return sorted((answer.cells ^ puzzle.start.cells).points(), key=lambda cell: cell[::-1])


def start_with_changes(puzzle: Puzzle, cells: list[Point]) -> Snapshot:
    return replace(puzzle.start, cells=puzzle.start.cells ^ CellSet.from_points(cells))


def format_answer(puzzle: Puzzle, answer: Snapshot) -> str:
    """Return the answer's rule, or the cells that it changes. Progress and pupils' results store this."""
    if puzzle.changes_rule:
        return str(without_literal(answer.rule))
    return " ".join(f"{x},{y}" for x, y in changed_cells(puzzle, answer))


def parse_answer(puzzle: Puzzle, text: str) -> Snapshot:
    if puzzle.changes_rule:
        return replace(puzzle.start, rule=_parse_puzzle_rule(text))
    try:
        cells = [(int(x), int(y)) for x, y in (pair.split(",") for pair in text.split())]
    except ValueError:
        raise LifeglowError("The answer is not a list of squares.") from None
    if not all(puzzle.board.contains(*cell) for cell in cells):
        raise LifeglowError("The answer has squares that are off the board.")
    return start_with_changes(puzzle, cells)


def _read_goal(table: TomlTable) -> Goal:
    goal_class = GOALS[table.choice("it", list(GOALS))]
    steps = table.number("steps", minimum=1, maximum=_MAX_STEPS)
    period = table.number("period", 1, minimum=1, maximum=steps) if goal_class.has_period else 1
    return goal_class(steps, period)


def _read_hints(table: TomlTable, rule: Rule) -> tuple[Hint, ...]:
    """Read the plain list `hints`, and then each `[[hint]]`."""
    switches = [
        _switch_milestone(switch.name, is_on) for switch in rule.switches() for is_on in (True, False)
    ]
    hints = [Hint(text) for text in table.texts("hints", max_length=MAX_HINT_LENGTH)]
    for each in table.tables("hint"):
        text = each.text("text", max_length=MAX_HINT_LENGTH)
        hints.append(Hint(text, each.choice("until", [*_MILESTONES, *switches], "")))
    return tuple(hints)


def _switch_milestone(switch_name: str, is_on: bool) -> str:
    """Return a phrase such as "born with 1 on"."""
    return f"{switch_name.lower()} {'on' if is_on else 'off'}"


def _read_cells(table: TomlTable, key: str, board: Box) -> CellSet:
    cells = NO_CELLS
    for piece in table.tables(key):
        cells |= read_piece(piece, board)
    if cells.bounds is None or not board.covers(cells.bounds):
        raise table.error("this needs at least one piece, and all of it on the grid.", key)
    return cells


def _read_answer(
    table: TomlTable, key: str, start: Snapshot, board: Box, area: Box | None
) -> Snapshot | None:
    """Read an answer, which the file gives as another rule or as the cells to change."""
    if key not in table:
        return None
    if area is None:
        return replace(start, rule=table.parsed(key, _parse_puzzle_rule))
    return replace(start, cells=start.cells ^ _read_cells(table, key, board))


def _parse_puzzle_rule(text: str) -> Rule:
    rule = parse_rule(text)
    raise_if_refused(why_not_puzzle(rule))
    return literal(rule)
