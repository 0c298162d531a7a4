"""A lesson as a value, and how it is read. docs/lessons.md describes the fields."""

from dataclasses import dataclass, replace
from functools import cached_property

from ...base.geometry import Box
from ...world.content.pieces import read_scene
from ...world.content.toml_table import TomlTable
from ...world.engines.factory import make_world, snapshot
from ...world.patterns.snapshot import Snapshot
from ...world.rules.parse import parse_rule
from ...world.rules.rule import MAX_STATES, Rule
from .goals import MOST_DRAWN, Drawing, Goal, Reach, is_drawn, read_goal

TOOLS = ("why", "history")
MOST_STEPS, MOST_OPTIONS = 20, 4
_LONGEST_TITLE, _LONGEST_SUMMARY, _LONGEST_TEXT, _LONGEST_OPTION = 26, 80, 170, 40
_LATEST_PICTURE = 200  # generations


@dataclass(frozen=True)
class LessonStep:
    text: str
    reply: str = ""
    goal: Goal | None = None
    options: tuple[str, ...] = ()
    answer: int = 0
    scene: Snapshot | None = None
    speed: int | None = None
    tool: str = ""
    compare: Rule | None = None
    mark: Box | None = None
    pencil: int = 1  # the state to draw in


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    summary: str
    steps: tuple[LessonStep, ...]
    pictured: tuple[Snapshot, int]  # a scene, and the generation at which it is most telling
    crop: Box | None = None  # the part of that to show

    @cached_property
    def picture(self) -> Snapshot:
        scene, generation = self.pictured
        world = make_world(scene)
        world.step(generation)
        whole = snapshot(world)
        return replace(whole, cells=whole.cells.inside(self.crop)) if self.crop else whole

    def is_prediction(self, index: int) -> bool:
        """Whether a guess is left for the board to settle, at the next goal that has a reply."""
        later = (step for step in self.steps[index + 1 :] if step.reply or step.options)
        settling = next(later, None)
        return not self.steps[index].reply and settling is not None and settling.goal is not None


def read_lesson(table: TomlTable, id: str) -> Lesson:
    title, summary = (
        table.text("title", max_length=_LONGEST_TITLE),
        table.text("summary", max_length=_LONGEST_SUMMARY),
    )
    tables = table.tables("step")
    if not 1 <= len(tables) <= MOST_STEPS:
        raise table.error(f"a lesson needs from 1 to {MOST_STEPS} steps, each headed [[step]].")
    version = table.number("version", minimum=1)
    steps = tuple(_read_step(each, version) for each in tables)
    number, generation, crop = 1, 0, None
    if "picture" in table:
        picture = table.table("picture")
        number = picture.number("step", minimum=1, maximum=len(steps))
        generation = picture.number("generation", 0, maximum=_LATEST_PICTURE)
        if "crop" in picture and version < 2:
            raise picture.error("this needs version = 2 at the top of the file.", "crop")
        crop = picture.box("crop") if "crop" in picture else None
    table.finish()
    _check_sequence(steps, tables)
    if (scene := steps[number - 1].scene) is None:
        raise table.error(f"step {number} has no scene of its own.", "picture")
    return Lesson(id, title, summary, steps, (scene, generation), crop)


def _read_step(table: TomlTable, version: int) -> LessonStep:
    options = table.texts("options", _LONGEST_OPTION)
    if "options" in table and not 2 <= len(options) <= MOST_OPTIONS:
        raise table.error(f"a guess needs from 2 to {MOST_OPTIONS} options.", "options")
    if options and "goal" in table:
        raise table.error("a step has options or a goal, but not both.")
    if "reply" in table and not options and "goal" not in table:
        raise table.error("there is no goal or guess to reply to.", "reply")
    if "pencil" in table and version < 2:
        raise table.error("this needs version = 2 at the top of the file.", "pencil")
    pencil = table.number("pencil", 1, minimum=1, maximum=MAX_STATES - 1)
    return LessonStep(
        pencil=pencil,
        text=table.text("text", max_length=_LONGEST_TEXT),
        reply=table.text("reply", "", _LONGEST_TEXT),
        goal=read_goal(table.table("goal"), pencil) if "goal" in table else None,
        options=options,
        answer=_read_answer(table, options, version) if options else 0,
        scene=read_scene(table.table("scene")) if "scene" in table else None,
        speed=table.number("speed", minimum=1, maximum=60) if "speed" in table else None,
        tool=table.choice("tool", TOOLS, ""),
        compare=table.parsed("compare", parse_rule) if "compare" in table else None,
        mark=table.box("mark") if "mark" in table else None,
    )


def _read_answer(table: TomlTable, options: tuple[str, ...], version: int) -> int:
    """Version 1 gave the answer's place, which misleads where the options are numbers."""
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
        if step.pencil >= len(board.rule.states):
            raise table.error(f"the states of {board.rule} end at {len(board.rule.states) - 1}.", "pencil")
        if isinstance(step.goal, Reach):
            if step.goal.generation <= generation:
                raise table.error(f"the board is at generation {generation:,} already.", "goal")
            generation = step.goal.generation
        elif isinstance(step.goal, Drawing):
            if generation:
                raise table.error("after a run, a step that asks for drawing needs a scene.")
            board = _drawn(step.goal, board, table)
        elif step.goal:
            board = None


def _drawn(goal: Drawing, board: Snapshot, table: TomlTable) -> Snapshot:
    if board.cells.population > MOST_DRAWN:
        raise table.error(f"a board to draw on may have at most {MOST_DRAWN} live squares.", "goal")
    solved = goal.solved(board)
    room = board.grid.extent(solved.cells.bounds)
    if room and solved.cells.bounds and not room.covers(solved.cells.bounds):
        raise table.error("this does not fit on the grid.", "goal")
    if is_drawn(goal, board, board):
        raise table.error("the board meets this before the player does anything.", "goal")
    if not is_drawn(goal, board, solved):
        raise table.error("its own answer does not meet it.", "goal")
    return solved
