"""A puzzle while it is being made. The teacher's own answer sets its stars."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ...base.clock import DEFAULT_SPEED
from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...base.grid import MIN_SIDE, Edge, Grid
from ...world.cells.cell_set import NO_CELLS, CellSet
from ...world.engines.factory import make_world
from ...world.patterns.literal_worlds import to_live_cells
from ...world.patterns.snapshot import Snapshot
from ...world.rules.abilities import raise_if_refused, why_not_puzzle
from ..activities import puzzle_key
from ..puzzles.goals import Becomes, Dies, Goal, Grows, Hits, Keeps, Lasts, Repeats, Travels
from ..puzzles.judging import judge, run_boards
from ..puzzles.puzzle import (
    AIMS,
    MAX_BOARD_SIDE,
    MAX_HINT_LENGTH,
    MAX_INSTRUCTIONS_LENGTH,
    MAX_TITLE_LENGTH,
    Measure,
    Puzzle,
)
from ..tries import Hint
from .results import clean_text

_MAX_BUDGET = 200
_MAX_PERIOD = 30
_MAX_TARGET_CELLS = 500
_MAX_UNCROPPED_SIDE = 100
_MAX_DEFAULT_CROP_SIDE = 64
_CROP_MARGIN = 10


class GoalChoice(NamedTuple):
    """A goal that a teacher can choose. Most have one number to set, which is a count of steps."""

    label: str
    goal_class: type[Goal]
    instructions: str
    number_label: str = ""
    default_number: int = 1
    number_limits: tuple[int, int] = (1, 1000)
    aim: str = "fewest squares"


GOAL_CHOICES = (
    GoalChoice("Die out", Dies, "Make everything die out within {}.", "Steps", 50),
    GoalChoice("Stand still", Repeats, "Make the whole board stand still from the start."),
    GoalChoice("Repeat", Repeats, "Make the whole board come back every {}.", "Period", 2, (2, _MAX_PERIOD)),
    GoalChoice(
        "Travel", Travels, "Make a shape that comes back in a new place within {}.", "Steps", 4, (1, 100)
    ),
    GoalChoice("Hit a target", Hits, "Bring any outlined square to life within {}.", "Steps", 100),
    GoalChoice("Protect", Keeps, "Keep the outlined squares safe for {}.", "Steps", 200),
    GoalChoice(
        "Last long",
        Lasts,
        "Keep the board changing for as long as you can, up to {}.",
        "Steps",
        500,
        aim="longest",
    ),
    GoalChoice(
        "Grow", Grows, "Have as many live squares as you can after {}.", "Steps", 30, aim="most alive"
    ),
    GoalChoice(
        "Match a picture", Becomes, "Make the board match the outlined picture after {}.", "Steps", 1, (1, 20)
    ),
)


@dataclass
class PuzzleDraft:
    source: Snapshot  # This is the teacher's own world.
    crop: Box  # This box is on the source's grid. The others are on the puzzle's.
    area: Box
    target_box: Box | None = None
    area_holds_answer: bool = False  # What the teacher drew there is the answer, so pupils do not get it.
    budget: int = 6
    goal_choice: GoalChoice = GOAL_CHOICES[0]
    steps: int = GOAL_CHOICES[0].default_number
    answer: CellSet = NO_CELLS  # These are the cells that the teacher changes.
    title: str = ""
    instructions: str = ""  # If this is empty, the puzzle gets `default_instructions`.
    hint: str = ""
    edited_file: str = ""  # This names the saved puzzle that is being edited, if there is one.

    @classmethod
    def from_world(
        cls, source: Snapshot, selected: Box | None = None, visible: Box | None = None
    ) -> "PuzzleDraft":
        if source.rule.is_one_dimensional:
            raise LifeglowError("A puzzle needs a rule of births and survivals, not a one-dimensional one.")
        raise_if_refused(why_not_puzzle(source.rule))
        source = to_live_cells(source)
        draft = cls(source, Box(0, 0, 0, 0), Box(0, 0, 0, 0))
        draft.set_crop(selected or _default_crop(source, visible))
        return draft

    @property
    def grid(self) -> Grid:
        is_whole = self.crop == self.source.grid.box
        return self.source.grid if is_whole else Grid(self.crop.width, self.crop.height, Edge.WALLS)

    @property
    def board(self) -> Box:
        return Box.centred(self.crop.width, self.crop.height)

    @property
    def cropped_source(self) -> Snapshot:
        cells = CellSet.from_bitmap(self.source.cells.read(self.crop), self.board.x, self.board.y)
        return Snapshot(cells, self.source.rule, self.grid)

    @property
    def start(self) -> Snapshot:
        start = self.cropped_source
        return replace(start, cells=start.cells.without(self.area)) if self.area_holds_answer else start

    @property
    def makes_picture(self) -> bool:
        """Whether the target is whatever the teacher's answer turns into."""
        return self.goal_choice.goal_class.target_is_picture

    @property
    def needs_target_box(self) -> bool:
        return self.goal_choice.goal_class.has_target and not self.makes_picture

    @property
    def protects_target(self) -> bool:
        return self.goal_choice.goal_class is Keeps

    @property
    def target(self) -> CellSet:
        """The marked box to hit, or the live cells in it to protect."""
        if not (self.needs_target_box and (box := self.target_box)):
            return NO_CELLS
        if self.protects_target:
            return self.start.cells.inside(box)
        return CellSet.from_bitmap(NO_CELLS.read(box) + 1, box.x, box.y)

    @property
    def max_budget(self) -> int:
        return min(self.area.area, _MAX_BUDGET)

    @property
    def default_instructions(self) -> str:
        return self.goal_choice.instructions.format(pluralise(self.steps, "step"))

    def set_crop(self, box: Box) -> None:
        width, height = (max(MIN_SIDE, min(MAX_BOARD_SIDE, side)) for side in (box.width, box.height))
        wanted = Box.centred(width, height).moved(*box.centre)
        crop = _fitted_into(wanted, self.source.grid.area_around(wanted))
        if crop != self.crop:
            self.crop, self.target_box, self.answer, self.area_holds_answer = crop, None, NO_CELLS, False
            self.area = Box.centred(min(6, crop.width), min(6, crop.height))

    def set_area(self, box: Box) -> None:
        self.area = _fitted_into(box, self.board)
        if self.area_holds_answer:
            self.set_area_holds_answer(True)

    def set_target(self, box: Box) -> None:
        self.target_box = _fitted_into(box, self.board)

    def set_area_holds_answer(self, holds_answer: bool) -> None:
        self.area_holds_answer = holds_answer
        self.answer = self.cropped_source.cells.inside(self.area) if holds_answer else NO_CELLS
        self.budget = max(self.budget, self.answer.population)

    def choose_goal(self, choice: GoalChoice) -> None:
        self.goal_choice, self.steps = choice, choice.default_number

    def unsolved_puzzle(self) -> Puzzle:
        """Return the puzzle for the teacher to solve, with three stars for any pass.

        A puzzle that passes with nothing drawn is refused.
        """
        if self.needs_target_box and not self.target.population:
            raise LifeglowError("There is no target yet.")
        if self.makes_picture:  # There is no picture yet, so any start that survives will do.
            steps = pluralise(self.steps, "step")
            text = f"Draw a start. What it is after {steps} becomes the picture to match."
            return replace(self._make_puzzle(None), goal=Grows(self.steps), instructions=text)
        puzzle = self._make_puzzle(self.target if self.needs_target_box else None)
        untouched = judge(puzzle, puzzle.start)
        if puzzle.aim.measure is not Measure.CELLS_CHANGED:
            return replace(puzzle, thresholds=(untouched.score + 1,) * 3)
        if untouched.stars:
            raise LifeglowError("The board does that with nothing drawn. Change the goal, or go back.")
        return puzzle

    def solved_puzzle(self) -> Puzzle:
        """Return the puzzle with the teacher's answer as its solution, and with the stars set from that."""
        puzzle = self.unsolved_puzzle()
        solution = replace(puzzle.start, cells=puzzle.start.cells ^ self.answer)
        if self.makes_picture:
            world = make_world(solution)
            world.step(self.steps)
            puzzle = self._make_puzzle(world.cells())
            if judge(puzzle, puzzle.start).stars:
                raise LifeglowError("Your squares make no difference to the picture. Draw some that do.")
        verdict = judge(puzzle, solution)
        if not verdict.stars:
            raise LifeglowError(f"Your answer does not pass. {verdict.message}")
        best, easiest = verdict.score, puzzle.thresholds[0]
        if puzzle.aim.measure is Measure.CELLS_CHANGED:
            thresholds = easiest, (easiest + best) // 2, best
        else:  # The first two stars are a third and two thirds of the way from doing nothing.
            thresholds = easiest + (best - easiest) // 3, easiest + 2 * (best - easiest) // 3, best
        return replace(puzzle, thresholds=thresholds, solution=solution)

    def finished_puzzle(self) -> Puzzle:
        if not (title := clean_text(self.title, MAX_TITLE_LENGTH)):
            raise LifeglowError("Give the puzzle a title.")
        puzzle, hint = self.solved_puzzle(), clean_text(self.hint, MAX_HINT_LENGTH)
        return replace(
            puzzle,
            id=f"puzzle:{puzzle_key(puzzle)}",
            title=title,
            instructions=clean_text(self.instructions, MAX_INSTRUCTIONS_LENGTH) or self.default_instructions,
            hints=(Hint(hint),) if hint else (),
        )

    def _make_puzzle(self, target: CellSet | None) -> Puzzle:
        if target and target.population > _MAX_TARGET_CELLS:
            raise LifeglowError(
                f"The target is too large to outline: the limit is {_MAX_TARGET_CELLS} squares."
            )
        start, aim, budget = self.start, AIMS[self.goal_choice.aim], min(self.budget, self.max_budget)
        goal = self.goal_choice.goal_class(self.steps)
        if goal.has_period:
            goal = replace(goal, period=self._target_period() if self.protects_target else self.steps)
        return Puzzle(
            id="draft",
            title="Solve it yourself",
            summary=self.default_instructions,
            instructions=self.default_instructions,
            start=start,
            board=self.board,
            picture=replace(start, cells=start.cells | (target or NO_CELLS)),
            area=self.area,
            budget=budget,
            target=target,
            speed=DEFAULT_SPEED,
            hints=(),
            goal=goal,
            aim=aim,
            thresholds=(budget if aim.measure is Measure.CELLS_CHANGED else 0,) * 3,
            solution=None,
            wrong_answer=None,
            preview_style=goal.default_preview,
        )

    def _target_period(self) -> int:
        """Return how often the protected cells come back by themselves, so that a blinker can be a target."""
        world = make_world(replace(self.start, cells=self.target))
        (_, first), *later = run_boards(world, self.board, min(self.steps, _MAX_PERIOD))
        return next((step for step, board in later if (board == first).all()), 1)


def _default_crop(source: Snapshot, visible: Box | None) -> Box:
    """Return all of a small grid, or else the live cells in view with a margin round them."""
    grid_box = source.grid.box
    if grid_box and max(grid_box.width, grid_box.height) <= _MAX_UNCROPPED_SIDE:
        return grid_box
    live_box = (source.cells.inside(visible) if visible else source.cells).bounds
    wanted = (live_box or Box(*(visible.centre if visible else (0, 0)), 1, 1)).grown(_CROP_MARGIN)
    width, height = (min(side, _MAX_DEFAULT_CROP_SIDE) for side in (wanted.width, wanted.height))
    return Box.centred(width, height).moved(*wanted.centre)


def _fitted_into(box: Box, outer: Box) -> Box:
    width, height = min(box.width, outer.width), min(box.height, outer.height)
    x, y = max(outer.x, min(box.x, outer.right - width)), max(outer.y, min(box.y, outer.bottom - height))
    return Box(x, y, width, height)
