"""Playing one lesson on a live session: which step the player is at, and whether its goal is met."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...base.grid import PLANE
from ...session.history import Run
from ...session.mode import CommandOverride, Mode
from ...session.permissions import EXPERIMENTING
from ...session.session import Session
from ...world.cells.cell_set import CellSet
from ...world.patterns.snapshot import Snapshot
from ...world.rules.literal import literal
from ..achievements import record_lesson
from ..saved_work import SavedWork
from .goals import (
    MAX_DRAWN_CELLS,
    DrawingGoal,
    ReachGeneration,
    UseEndlessGrid,
    UseRule,
    has_wrong_cell,
    meets_drawing_goal,
)
from .lesson import Lesson, LessonStep

BOARD_CHANGED_WARNING = "The board has been changed. The round arrow beside Back puts it back."
WRONG_CELL_WARNING = "Not that one. Click it again to put it back, and have another go."
_MAX_SHOW_ME_SECONDS = 6  # "Show me" skips to the end of a run that would take longer.


class Prediction(NamedTuple):
    text: str
    is_right: bool


class _StepStart(NamedTuple):
    """How a step began, which Back restores."""

    board: Snapshot
    run: Run | None
    generation: int
    prediction: Prediction | None
    speed: int


class LessonPlay(Mode):
    """Each step begins where the last one's goal was met, whatever the player has done since."""

    allowed, collects_objects = EXPERIMENTING, True

    def __init__(self, lesson: Lesson, session: Session, work: SavedWork | None = None) -> None:
        super().__init__(session)
        self.lesson, self._work = lesson, work
        # This holds the option chosen, or the cells drawn, at each step. Its keys are indices, as text.
        self._moves: dict[str, object] = {}
        self._saved_state: object = None
        self.command_overrides["turbo"] = CommandOverride(self.toggle_turbo)
        self.index, self.finished = 0, False
        self.chosen_option: int | None = None
        self.prediction: Prediction | None = None  # This stays until the reply that settles it has been read.
        self._is_goal_met = self._has_wrong_cell = False
        # A step begins from a board at generation 0, the run that grew from it, and a generation of that.
        self._board: Snapshot = session.snapshot()
        self._run: Run | None = None
        self._generation = 0
        # The next step will begin from these, once the goal is met.
        self._next_start: tuple[Snapshot, Run | None, int] | None = None
        self._last_checked: Snapshot | None = None
        self._step_starts = [self._current_start]  # There is one for each step that has been reached.
        if work:
            self._resume(work)
        else:
            self.retry()
        session.history.forget_past()
        self.is_resumed = self.index > 0

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.index]

    @property
    def can_go_forward(self) -> bool:
        if self.step.options:
            return self.chosen_option is not None and not self.finished
        return (self._is_goal_met or self.step.goal is None) and not self.finished

    @property
    def can_skip(self) -> bool:
        """Whether the player has come back to this step, and so need not do it again."""
        return self.index + 1 < len(self._step_starts)

    @property
    def reply(self) -> str:
        return self.step.reply if self._is_goal_met or self.chosen_option is not None else ""

    @property
    def warning(self) -> str:
        """The sentence that says what stands between the player and the goal, if anything does."""
        if self._is_goal_met:
            return ""
        if self._needs_retry:
            return BOARD_CHANGED_WARNING
        return WRONG_CELL_WARNING if self._has_wrong_cell else ""

    def update(self, now: float) -> bool:
        before = self._displayed_state
        if not (self.finished or self._is_goal_met) and self._check_goal():
            self._on_goal_met()
        state = self._displayed_state, self._last_checked, len(self._step_starts), self.chosen_option
        if state != self._saved_state and not self.session.is_mid_stroke:
            self._saved_state = state
            self._save()
        return self._displayed_state != before

    @property
    def _displayed_state(self) -> object:
        return self.index, self.reply, self.warning, self.can_go_forward, self.finished

    def _on_goal_met(self) -> None:
        session = self.session
        session.pause()
        self._is_goal_met = True
        if isinstance(self.step.goal, ReachGeneration):
            self._next_start = self._board, self._run, self.step.goal.generation
        else:
            run = None if session.world.generation else session.history.now.run
            self._next_start = replace(session.snapshot(), generation=0), run, 0
            if isinstance(self.step.goal, DrawingGoal):
                self._moves[str(self.index)] = _format_cells(session.snapshot().cells)
        if not self.step.reply:
            self.go_forward()

    def choose_option(self, option: int) -> None:
        if self.chosen_option is not None or option not in range(len(self.step.options)):
            return
        self.chosen_option = self._moves[str(self.index)] = option
        if self.lesson.is_prediction(self.index):
            self.prediction = Prediction(self.step.options[option], option == self.step.right_option)
            self.go_forward()

    def toggle_turbo(self) -> None:
        """Run at top speed, but no further than the generation that the step is waiting for."""
        session, goal = self.session, self.step.goal
        if self._is_goal_met or not isinstance(goal, ReachGeneration) or not self._is_on_step_run:
            session.toggle_turbo()
        elif session.seek:
            session.pause()
        else:
            session.go_to(goal.generation)

    def go_forward(self) -> None:
        if not self.can_go_forward:
            if self.can_skip:
                self._return_to(self.index + 1)
            return
        if self.index + 1 == len(self.lesson.steps):
            self.finished = True
            if self._work and self._work.is_homework:
                self._work.update(finished=True)
            record_lesson(self.lesson.id)
            return
        if self.step.reply:
            self.prediction = None
        if self._next_start:
            self._board, self._run, self._generation = self._next_start
        self.index += 1
        # The later steps stand, unless they grew from a drawing that has now been done differently.
        later = self._step_starts[self.index :]
        is_same = later and (self.step.scene or later[0].board == self._board)
        self._step_starts[self.index :] = [self._current_start, *(later[1:] if is_same else [])]
        self.retry()

    def go_back(self) -> None:
        if self.index or self.finished:
            self._return_to(self.index if self.finished else self.index - 1)

    def start_again(self) -> None:
        del self._step_starts[1:]
        self._moves.clear()
        self._return_to(0)

    def _save(self) -> None:
        if self._work is None:
            return
        reached, drawing = len(self._step_starts) - 1, None
        if self.finished:
            self._work.update(step=None, reached=None, moves=None, drawing=None)
            return
        board = self._last_checked  # Only a step that asks for a drawing has this.
        if board and not self._needs_retry and board.population <= MAX_DRAWN_CELLS:
            drawing = None if board.cells == self._board.cells else _format_cells(board.cells)
        moves = dict(self._moves) or None
        self._work.update(step=self.index or None, reached=reached or None, moves=moves, drawing=drawing)

    def _resume(self, work: SavedWork) -> None:
        """Work out how each step began from the stored moves, and go to the step that was left."""
        self._moves = dict(work.get("moves", {}))
        for index, step in enumerate(self.lesson.steps[:-1][: max(0, work.get("reached", 0))]):
            move = self._moves.get(str(index))
            if step.scene:
                self._board, self._generation = step.scene, 0
            self.session.speed = step.speed or self.session.speed
            if isinstance(step.goal, ReachGeneration):
                self._generation = step.goal.generation
            elif isinstance(step.goal, DrawingGoal):
                drawn = _with_cells(self._board, move)
                is_met = meets_drawing_goal(step.goal, self._board, drawn)
                self._board = drawn if is_met else step.goal.solved(self._board)
            elif type(move) is int and move in range(len(step.options)) and self.lesson.is_prediction(index):
                self.prediction = Prediction(step.options[move], move == step.right_option)
            if step.reply:
                self.prediction = None
            self._step_starts.append(self._current_start)
        self._return_to(min(max(0, work.get("step", 0)), len(self._step_starts) - 1))
        if isinstance(self.step.goal, DrawingGoal) and (text := work.get("drawing", "")):
            self.session.change_cells("Draw", lambda _: _with_cells(self._board, text).cells)

    @property
    def _current_start(self) -> _StepStart:
        return _StepStart(self._board, self._run, self._generation, self.prediction, self.session.speed)

    def _return_to(self, index: int) -> None:
        self.index, start = index, self._step_starts[index]
        self._board, self._run, self._generation, self.prediction, self.session.speed = start
        self.retry()

    def retry(self) -> None:
        self.finished = self._is_goal_met = self._has_wrong_cell = False
        self.chosen_option = self._next_start = self._last_checked = None
        if self.step.scene:
            self._board, self._run, self._generation = self.step.scene, None, 0
        self.session.speed = self.step.speed or self.session.speed
        self._set_up()

    def show_me(self) -> None:
        session, goal = self.session, self.step.goal
        if self._is_goal_met or goal is None:
            return
        if isinstance(goal, ReachGeneration):
            was_showing = session.running  # A second press means "hurry up".
            if not self._is_on_step_run:
                self._set_up()
            steps_left = goal.generation - session.world.generation
            if was_showing or session.seek or not 0 < steps_left <= _MAX_SHOW_ME_SECONDS * session.speed:
                session.go_to(goal.generation)
            else:
                session.toggle_running()
            return
        self._set_up()
        if isinstance(goal, UseRule):
            session.set_rule(literal(goal.rule) if session.world.grid.box else goal.rule)
        elif isinstance(goal, UseEndlessGrid):
            session.set_grid(PLANE)
        else:
            session.change_cells("Show me", lambda _: goal.solved(self._board).cells)

    @property
    def _is_on_step_run(self) -> bool:
        """Whether the world is the step's own, at whatever generation."""
        return self.session.history.now.run is self._run and not self.session.is_mid_stroke

    @property
    def _needs_retry(self) -> bool:
        """Whether the goal is out of reach until the step is set up again."""
        world, goal = self.session.world, self.step.goal
        if isinstance(goal, DrawingGoal):
            return (world.rule, world.grid, world.generation) != (self._board.rule, self._board.grid, 0)
        return isinstance(goal, ReachGeneration) and not self._is_on_step_run

    def _set_up(self) -> None:
        """Put the session back where the step begins."""
        session = self.session
        if not self._is_on_step_run:
            session.load(self._board)
            self._run = session.history.now.run
        session.pause()
        if session.world.generation != self._generation:
            session.go_to(self._generation)

    def _check_goal(self) -> bool:
        session, goal = self.session, self.step.goal
        if goal is None or session.is_mid_stroke:
            return False
        if isinstance(goal, UseRule):
            return literal(session.world.rule) == literal(goal.rule)
        if isinstance(goal, UseEndlessGrid):
            return session.world.grid == PLANE
        if isinstance(goal, ReachGeneration):
            return self._has_reached(goal.generation)
        if session.running or session.seek or session.snapshot() is self._last_checked:
            return False
        self._last_checked = session.snapshot()
        self._has_wrong_cell = has_wrong_cell(goal, self._board, self._last_checked)
        return meets_drawing_goal(goal, self._board, self._last_checked)

    def _has_reached(self, generation: int) -> bool:
        session = self.session
        if not self._is_on_step_run:
            return False
        # Several generations may pass in one frame, so go back to the one that matters.
        if session.intended_generation > generation:
            session.go_to(generation)
        return session.world.generation == generation


def _format_cells(cells: CellSet) -> str:
    return " ".join(f"{x},{y},{state}" for x, y, state in zip(*cells.coordinates(), strict=True))


def _with_cells(board: Snapshot, text: object) -> Snapshot:
    """Return the board with the cells that `_format_cells` wrote, or as it is if they do not fit it."""
    with suppress(ValueError, OverflowError):
        xs, ys, states = np.array([cell.split(",") for cell in str(text).split()], np.int64).T
        if states.min() > 0 and states.max() < len(board.rule.states):
            cells = CellSet.from_coordinates(xs, ys, states.astype(np.uint8))
            box = board.grid.extent(cells.bounds)
            return replace(board, cells=cells.inside(box) if box else cells)
    return board
