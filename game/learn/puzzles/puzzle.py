"""A challenge as a value, and how its file is read. docs/lessons.md describes the fields."""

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
from ...world.rules.parse import parse_rule
from ...world.rules.rule import Rule
from .goals import KINDS, KINDS_WITH_PERIOD, KINDS_WITH_TARGET, Trial

_LONGEST = 200
_STAGES = ("a run", "one star", "two stars")


class Hint(NamedTuple):
    text: str
    until: str = ""  # one of the stages, or a switch and its state, such as "born with 1 on"

    def is_needed(self, best_stars: int | None, rule: Rule) -> bool:
        """`best_stars` is None before the first run."""
        reached = _STAGES[: 0 if best_stars is None else 1 + best_stars]
        return self.until not in (*reached, *(_state(each.name, each.is_on) for each in rule.switches()))


def read_hints(table: TomlTable, rule: Rule) -> tuple[Hint, ...]:
    """Plain `hints`, and then each `[[hint]]`."""
    ends = [*_STAGES, *(_state(each.name, is_on) for each in rule.switches() for is_on in (True, False))]
    return (
        *map(Hint, table.texts("hints", max_length=_LONGEST)),
        *(
            Hint(each.text("text", max_length=_LONGEST), each.choice("until", ends, ""))
            for each in table.tables("hint")
        ),
    )


def _state(switch: str, is_on: bool) -> str:
    return f"{switch.lower()} {'on' if is_on else 'off'}"


LARGEST_SIDE = 256
MOST_STEPS = 5000


class Measure(Enum):
    SQUARES = auto()
    SWITCHES = auto()
    STEPS = auto()
    ALIVE = auto()


class Shown(Enum):
    """What is shown while the player works."""

    STEP = "step"
    STEPS = "steps"
    PATH = "path"
    COUNTS = "counts"


class Aim(NamedTuple):
    measure: Measure
    sign: int  # 1 where more is better, -1 where less is
    wording: str


AIMS = {
    "fewest squares": Aim(Measure.SQUARES, -1, "at most {}"),
    "most squares": Aim(Measure.SQUARES, 1, "at least {}"),
    "fewest switches": Aim(Measure.SWITCHES, -1, "at most {}"),
    "soonest": Aim(Measure.STEPS, -1, "within {}"),
    "longest": Aim(Measure.STEPS, 1, "at least {}"),
    "most alive": Aim(Measure.ALIVE, 1, "at least {}"),
}


@dataclass(frozen=True)
class Puzzle:
    id: str
    title: str
    summary: str
    goal: str
    start: Snapshot
    board: Box  # the whole grid
    picture: Snapshot
    area: Box | None  # where the player may draw; None where the rule changes instead
    budget: int
    target: CellSet | None
    speed: int
    hints: tuple[Hint, ...]
    trial: Trial
    aim: Aim
    thresholds: tuple[int, ...]  # the scores that earn one, two and three stars
    solution: Snapshot | None  # a pupil's copy has none
    wrong: Snapshot | None
    shown: Shown = Shown.STEP
    revision: int = 1  # scores from another revision are not compared

    @property
    def changes_rule(self) -> bool:
        return self.area is None

    @property
    def stars(self) -> tuple[str, str, str]:
        one, two, three = (self.aim.wording.format(self.score_in_words(each)) for each in self.thresholds)
        return one, two, three

    def stars_for(self, score: int) -> int:
        return sum(self.aim.sign * (score - needed) >= 0 for needed in self.thresholds)

    def score_in_words(self, score: int) -> str:
        if self.aim.measure is Measure.SWITCHES:
            return "1 switch" if score == 1 else f"{score} switches"
        things = {Measure.SQUARES: "square", Measure.STEPS: "step", Measure.ALIVE: "live square"}
        return pluralise(score, things[self.aim.measure])


def read_challenge(table: TomlTable, id: str) -> Puzzle:
    start = read_scene(table)
    board = start.grid.box
    if start.grid.is_strip:
        raise table.error(f"a challenge cannot be on a {start.grid.name}, which is endless one way.", "grid")
    if board is None or max(board.width, board.height) > LARGEST_SIDE:
        raise table.error(f"a challenge needs a grid of at most {LARGEST_SIDE} squares a side.", "grid")
    if start.rule.is_one_dimensional:
        raise table.error("a challenge needs a rule of births and survivals.", "rule")
    if reason := why_not_puzzle(start.rule):
        raise table.error(reason, "rule")
    area = None if table.flag("changes_rule") else table.box("area")
    if area and not board.covers(area):
        raise table.error("this does not fit on the grid.", "area")
    trial, aim = _read_trial(table.table("test")), AIMS[table.choice("aim", list(AIMS))]
    if aim.measure is (Measure.SWITCHES if area else Measure.SQUARES):
        raise table.error(f"the player changes {'squares' if area else 'the rule'} here.", "aim")
    thresholds = table.numbers("stars", 3)
    if min(thresholds) < 0 or any(aim.sign * (later - score) < 0 for score, later in pairwise(thresholds)):
        raise table.error("give the scores for one, two and three stars, the easiest first.", "stars")
    target = _read_cells(table, "target", board) if trial.kind in KINDS_WITH_TARGET else None
    shown = _read_cells(table, "picture", board) if "picture" in table else start.cells | (target or NO_CELLS)
    challenge = Puzzle(
        id=id,
        title=table.text("title", max_length=24),
        summary=table.text("summary", max_length=80),
        goal=table.text("goal", max_length=170),
        start=start,
        board=board,
        picture=replace(start, cells=shown),
        area=area,
        budget=table.number("budget", minimum=1, maximum=area.area) if area else 0,
        target=target,
        speed=table.number("speed", DEFAULT_SPEED, minimum=MIN_SPEED, maximum=MAX_SPEED),
        hints=read_hints(table, start.rule),
        trial=trial,
        aim=aim,
        thresholds=thresholds,
        solution=_read_answer(table, "solution", start, board, area),
        wrong=_read_answer(table, "wrong", start, board, area),
        shown=Shown(table.choice("show", [each.value for each in Shown], usual_view(trial, area).value)),
        revision=table.number("revision", 1, minimum=1),
    )
    table.finish()
    return challenge


def usual_view(trial: Trial, area: Box | None) -> Shown:
    if area is None:
        return Shown.COUNTS
    if trial.kind in ("hits", "keeps"):
        return Shown.PATH
    has_steps = trial.kind in ("becomes", "travels") or (trial.kind == "repeats" and trial.period > 1)
    return Shown.STEPS if has_steps else Shown.STEP


def _read_trial(table: TomlTable) -> Trial:
    kind, steps = table.choice("it", list(KINDS)), table.number("steps", minimum=1, maximum=MOST_STEPS)
    return Trial(
        kind, steps, table.number("period", 1, minimum=1, maximum=steps) if kind in KINDS_WITH_PERIOD else 1
    )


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
    """Another rule, or the squares to change."""
    if key not in table:
        return None
    if area is None:
        return replace(start, rule=table.parsed(key, puzzle_rule))
    return replace(start, cells=start.cells ^ _read_cells(table, key, board))


def puzzle_rule(text: str) -> Rule:
    rule = parse_rule(text)
    raise_if_refused(why_not_puzzle(rule))
    return rule


def changed_cells(challenge: Puzzle, attempt: Snapshot) -> list[Point]:
    """In reading order."""
    return sorted((attempt.cells ^ challenge.start.cells).points(), key=lambda point: point[::-1])


def start_with_changes(challenge: Puzzle, points: list[Point]) -> Snapshot:
    return replace(challenge.start, cells=challenge.start.cells ^ CellSet.from_points(points))


def format_answer(challenge: Puzzle, attempt: Snapshot) -> str:
    if challenge.changes_rule:
        return str(attempt.rule)
    return " ".join(f"{x},{y}" for x, y in changed_cells(challenge, attempt))


def parse_answer(challenge: Puzzle, text: str) -> Snapshot:
    if challenge.changes_rule:
        return replace(challenge.start, rule=puzzle_rule(text))
    try:
        points = [(int(x), int(y)) for x, y in (pair.split(",") for pair in text.split())]
    except ValueError:
        raise LifeglowError("The answer is not a list of squares.") from None
    if not all(challenge.board.contains(*point) for point in points):
        raise LifeglowError("The answer has squares that are off the board.")
    return start_with_changes(challenge, points)
