"""A player's way through one lesson, on a live session."""

from dataclasses import replace
from typing import NamedTuple

from ...base.grid import PLANE
from ...session.history import Run
from ...session.mode import CommandOverride, Mode
from ...session.permissions import EXPERIMENTING
from ...session.session import Session
from ...world.patterns.snapshot import Snapshot
from ..achievements import record_lesson
from .goals import Drawing, GoEndless, Reach, UseRule, is_drawn, is_misclicked
from .lesson import Lesson, LessonStep

ASTRAY = "The board has been changed. The round arrow beside Show me puts it back."
MISCLICKED = "Not that one. Click it again to put it back, and have another go."
_LONGEST_SHOWING = 6  # seconds; Show me jumps over a longer run


class Prediction(NamedTuple):
    words: str
    is_right: bool


class _Start(NamedTuple):
    """How a step began."""

    board: Snapshot
    run: Run | None
    generation: int
    prediction: Prediction | None
    speed: int


class LessonPlay(Mode):
    """Each step begins where the last one's goal was met, whatever the player has done since."""

    allowed, collects = EXPERIMENTING, True

    def __init__(self, lesson: Lesson, session: Session) -> None:
        super().__init__(session)
        self.lesson = lesson
        self.command_overrides["turbo"] = CommandOverride(self.toggle_turbo)
        self.index, self.finished = 0, False
        self.chosen: int | None = None
        self.prediction: Prediction | None = None  # kept until the reply that settles it has been read
        self._met = self._misclicked = False
        # Where the step begins: a board at generation 0, the run that grew from it, and how far it has gone.
        self._board: Snapshot = session.snapshot()
        self._run: Run | None = None
        self._generation = 0
        self._outcome: tuple[Snapshot, Run | None, int] | None = None  # the same, for the next step
        self._judged: Snapshot | None = None
        self._starts = [self._start]  # of each step that has been reached
        self.retry()
        session.history.forget_past()

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.index]

    @property
    def can_go_on(self) -> bool:
        done = self.chosen is not None if self.step.options else self._met or self.step.goal is None
        return done and not self.finished

    @property
    def can_skip(self) -> bool:
        """Whether the player has come back to this step, and so need not do it again."""
        return self.index + 1 < len(self._starts)

    @property
    def reply(self) -> str:
        return self.step.reply if self._met or self.chosen is not None else ""

    @property
    def nudge(self) -> str:
        """What stands between the player and the goal, if anything does."""
        if self._met:
            return ""
        return ASTRAY if self._is_astray else MISCLICKED if self._misclicked else ""

    def update(self, now: float) -> bool:
        before = self._told
        if not (self.finished or self._met) and self._judge():
            self._meet_goal()
        return self._told != before

    @property
    def _told(self) -> object:
        return self.index, self.reply, self.nudge, self.can_go_on, self.finished

    def _meet_goal(self) -> None:
        session = self.session
        session.pause()
        self._met = True
        if isinstance(self.step.goal, Reach):
            self._outcome = self._board, self._run, self.step.goal.generation
        else:
            run = None if session.world.generation else session.history.now.run
            self._outcome = replace(session.snapshot(), generation=0), run, 0
        if not self.step.reply:
            self.go_on()

    def answer(self, option: int) -> None:
        if self.chosen is not None or option not in range(len(self.step.options)):
            return
        self.chosen = option
        if self.lesson.is_prediction(self.index):
            self.prediction = Prediction(self.step.options[option], option == self.step.answer)
            self.go_on()

    def toggle_turbo(self) -> None:
        """Turbo, but no further than the generation that the step is waiting for."""
        session, goal = self.session, self.step.goal
        if self._met or not isinstance(goal, Reach) or not self._is_on_course:
            session.toggle_turbo()
        elif session.seek:
            session.pause()
        else:
            session.go_to(goal.generation)

    def go_on(self) -> None:
        if not self.can_go_on:
            if self.can_skip:
                self._return_to(self.index + 1)
            return
        if self.index + 1 == len(self.lesson.steps):
            self.finished = True
            record_lesson(self.lesson.id)
            return
        if self.step.reply:
            self.prediction = None
        if self._outcome:
            self._board, self._run, self._generation = self._outcome
        self.index += 1
        # The later steps stand, unless they grew from a drawing that has now been done differently.
        later = self._starts[self.index :]
        is_same = later and (self.step.scene or later[0].board == self._board)
        self._starts[self.index :] = [self._start, *(later[1:] if is_same else [])]
        self.retry()

    def go_back(self) -> None:
        if self.index or self.finished:
            self._return_to(self.index if self.finished else self.index - 1)

    @property
    def _start(self) -> _Start:
        return _Start(self._board, self._run, self._generation, self.prediction, self.session.speed)

    def _return_to(self, index: int) -> None:
        self.index = index
        self._board, self._run, self._generation, self.prediction, self.session.speed = self._starts[index]
        self.retry()

    def retry(self) -> None:
        self.finished, self.chosen, self._met, self._outcome, self._judged = False, None, False, None, None
        self._misclicked = False
        if self.step.scene:
            self._board, self._run, self._generation = self.step.scene, None, 0
        self.session.speed = self.step.speed or self.session.speed
        self._set_up()

    def show_me(self) -> None:
        session, goal = self.session, self.step.goal
        if self._met or goal is None:
            return
        if isinstance(goal, Reach):
            was_showing = session.running  # a second press means "hurry up"
            if not self._is_on_course:
                self._set_up()
            left = goal.generation - session.world.generation
            if was_showing or session.seek or not 0 < left <= _LONGEST_SHOWING * session.speed:
                session.go_to(goal.generation)
            else:
                session.toggle_running()
            return
        self._set_up()
        if isinstance(goal, UseRule):
            session.set_rule(goal.rule)
        elif isinstance(goal, GoEndless):
            session.set_grid(PLANE)
        else:
            session.change_cells("Show me", lambda _: goal.solved(self._board).cells)

    @property
    def _is_on_course(self) -> bool:
        """Whether the world is the step's own, at whatever generation."""
        return self.session.history.now.run is self._run and not self.session.is_drawing

    @property
    def _is_astray(self) -> bool:
        """Whether the goal is out of reach until the step is set up again."""
        world, goal = self.session.world, self.step.goal
        if isinstance(goal, Drawing):
            return (world.rule, world.grid, world.generation) != (self._board.rule, self._board.grid, 0)
        return isinstance(goal, Reach) and not self._is_on_course

    def _set_up(self) -> None:
        session = self.session
        if not self._is_on_course:
            session.load(self._board)
            self._run = session.history.now.run
        session.pause()
        if session.world.generation != self._generation:
            session.go_to(self._generation)

    def _judge(self) -> bool:
        session, goal = self.session, self.step.goal
        if goal is None or session.is_drawing:
            return False
        if isinstance(goal, UseRule):
            return session.world.rule == goal.rule
        if isinstance(goal, GoEndless):
            return session.world.grid == PLANE
        if isinstance(goal, Reach):
            return self._has_reached(goal.generation)
        if session.running or session.seek or session.snapshot() is self._judged:
            return False
        self._judged = session.snapshot()
        self._misclicked = is_misclicked(goal, self._board, self._judged)
        return is_drawn(goal, self._board, self._judged)

    def _has_reached(self, generation: int) -> bool:
        session = self.session
        if not self._is_on_course:
            return False
        # Several generations may pass in one frame, so go back to the one that matters.
        if session.intended_generation > generation:
            session.go_to(generation)
        return session.world.generation == generation
