"""A lesson, and how its file is read. docs/reference/lessons.md describes the fields."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ...base.geometry import Box
from ...world.content.pieces import read_scene
from ...world.content.toml_table import TomlTable
from ...world.engines.factory import make_world, snapshot
from ...world.patterns.snapshot import Snapshot
from ...world.rules.literal import literal
from ...world.rules.parse import parse_rule
from ...world.rules.rule import MAX_STATES, Rule
from .goals import MAX_DRAWN_CELLS, DrawingGoal, Goal, ReachGeneration, meets_drawing_goal, read_step_goal

_TOOLS = ("why", "history")
_MAX_STEPS, _MAX_OPTIONS = 20, 4
_MAX_TITLE_LENGTH, _MAX_SUMMARY_LENGTH, _MAX_TEXT_LENGTH, _MAX_OPTION_LENGTH = 26, 80, 170, 40
_MAX_PICTURE_GENERATION = 200


@dataclass(frozen=True)
class LessonStep:
    text: str
    reply: str = ""  # This is shown once the goal is met or an option is chosen.
    goal: Goal | None = None
    options: tuple[str, ...] = ()
    right_option: int = 0
    scene: Snapshot | None = None  # Without this, the step goes on from the board of the one before.
    speed: int | None = None
    tool: str = ""  # This is one of `_TOOLS`, or empty.
    compared_rule: Rule | None = None
    outlined_box: Box | None = None
    pencil_state: int = 1


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    summary: str
    steps: tuple[LessonStep, ...]
    # The menu shows this scene at this generation, and may crop it.
    picture_scene: Snapshot
    picture_generation: int
    crop: Box | None = None
    # A teacher's lesson keeps its file's fields, so that a homework can carry it.
    file_fields: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)

    @cached_property
    def picture(self) -> Snapshot:
        world = make_world(self.picture_scene)
        world.step(self.picture_generation)
        whole = snapshot(world)
        return replace(whole, cells=whole.cells.inside(self.crop)) if self.crop else whole

    def is_prediction(self, index: int) -> bool:
        """Return whether the player learns if this step's guess was right only from a later step's goal."""
        later = (step for step in self.steps[index + 1 :] if step.reply or step.options)
        replying = next(later, None)
        return not self.steps[index].reply and replying is not None and replying.goal is not None


def read_lesson(table: TomlTable, id: str) -> Lesson:
    title = table.text("title", max_length=_MAX_TITLE_LENGTH)
    summary = table.text("summary", max_length=_MAX_SUMMARY_LENGTH)
    tables = table.tables("step")
    if not 1 <= len(tables) <= _MAX_STEPS:
        raise table.error(f"a lesson needs from 1 to {_MAX_STEPS} steps, each headed [[step]].")
    version = table.number("version", minimum=1)
    steps = tuple(_read_step(each, version) for each in tables)
    number, generation, crop = 1, 0, None
    if "picture" in table:
        picture = table.table("picture")
        number = picture.number("step", minimum=1, maximum=len(steps))
        generation = picture.number("generation", 0, maximum=_MAX_PICTURE_GENERATION)
        if "crop" in picture and version < 2:
            raise picture.error("this needs version = 2 at the top of the file.", "crop")
        crop = picture.box("crop") if "crop" in picture else None
    table.finish()
    _check_sequence(steps, tables)
    if (scene := steps[number - 1].scene) is None:
        raise table.error(f"step {number} has no scene of its own.", "picture")
    return Lesson(id, title, summary, steps, scene, generation, crop)


def _read_step(table: TomlTable, version: int) -> LessonStep:
    options = table.texts("options", _MAX_OPTION_LENGTH)
    if "options" in table and not 2 <= len(options) <= _MAX_OPTIONS:
        raise table.error(f"a guess needs from 2 to {_MAX_OPTIONS} options.", "options")
    if options and "goal" in table:
        raise table.error("a step has options or a goal, but not both.")
    if "reply" in table and not options and "goal" not in table:
        raise table.error("there is no goal or guess to reply to.", "reply")
    if "pencil" in table and version < 2:
        raise table.error("this needs version = 2 at the top of the file.", "pencil")
    pencil_state = table.number("pencil", 1, minimum=1, maximum=MAX_STATES - 1)
    return LessonStep(
        pencil_state=pencil_state,
        text=table.text("text", max_length=_MAX_TEXT_LENGTH),
        reply=table.text("reply", "", _MAX_TEXT_LENGTH),
        goal=read_step_goal(table.table("goal"), pencil_state) if "goal" in table else None,
        options=options,
        right_option=_read_right_option(table, options, version) if options else 0,
        scene=read_scene(table.table("scene")) if "scene" in table else None,
        speed=table.number("speed", minimum=1, maximum=60) if "speed" in table else None,
        tool=table.choice("tool", _TOOLS, ""),
        compared_rule=literal(table.parsed("compare", parse_rule)) if "compare" in table else None,
        outlined_box=table.box("mark") if "mark" in table else None,
    )


def _read_right_option(table: TomlTable, options: tuple[str, ...], version: int) -> int:
    """Return the right option's index. In version 1, `answer` was its position from 1, not its text."""
    if version < 2:
        return table.number("answer", minimum=1, maximum=len(options)) - 1
    if (answer := table.text("answer")) not in options:
        raise table.error("this must be one of the options, written just as it is there.", "answer")
    return options.index(answer)


def _check_sequence(steps: tuple[LessonStep, ...], tables: list[TomlTable]) -> None:
    """Refuse a goal that the board before it makes impossible, so that no player is ever stuck."""
    board, generation = None, 0
    for step, table in zip(steps, tables, strict=True):
        if step.scene:
            board, generation = step.scene, 0
        if board is None:
            raise table.error("a scene is needed in the first step, and after a change of rule or edge.")
        if step.pencil_state >= len(board.rule.states):
            raise table.error(f"the states of {board.rule} end at {len(board.rule.states) - 1}.", "pencil")
        if isinstance(step.goal, ReachGeneration):
            if step.goal.generation <= generation:
                raise table.error(f"the board is at generation {generation:,} already.", "goal")
            generation = step.goal.generation
        elif isinstance(step.goal, DrawingGoal):
            if generation:
                raise table.error("after a run, a step that asks for drawing needs a scene.")
            board = _solve_drawing(step.goal, board, table)
        elif step.goal:
            board = None


def _solve_drawing(goal: DrawingGoal, board: Snapshot, table: TomlTable) -> Snapshot:
    """Check that the goal can be met on this board, and return the board once it is."""
    if board.cells.population > MAX_DRAWN_CELLS:
        raise table.error(f"a board to draw on may have at most {MAX_DRAWN_CELLS} live squares.", "goal")
    solved = goal.solved(board)
    grid_box = board.grid.extent(solved.cells.bounds)
    if grid_box and solved.cells.bounds and not grid_box.covers(solved.cells.bounds):
        raise table.error("this does not fit on the grid.", "goal")
    if meets_drawing_goal(goal, board, board):
        raise table.error("the board meets this before the player does anything.", "goal")
    if not meets_drawing_goal(goal, board, solved):
        raise table.error("its own answer does not meet it.", "goal")
    return solved
