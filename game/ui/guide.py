"""The first steps: hints that lead a new player through a blinker, why it blinks, a glider and a game.

Each hint follows from what the player has done, in any order, and never from the time. The guide pauses when
they go their own way, and ends for good when they close a hint.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from ..base.errors import LifeglowError
from ..base.geometry import Box
from ..session.events import Event, Replaced, Stepped
from ..session.history import Run
from ..session.storage.first_steps import FirstSteps, record_first_steps, reset_first_steps
from ..world.rules.life import LIFE
from .board import Board
from .tools.tools import Tool
from .widgets.frame import Frame
from .widgets.notices import Notice

if TYPE_CHECKING:
    from ..world.analysis.player_made import MadeObject

STEPS = BLINKER, WHY, GLIDER, GAME = "blinker", "why", "glider", "game"
# The player traces this outline of a glider, which flies down and to the right.
STENCIL = frozenset({(-4, -4), (-3, -3), (-5, -2), (-4, -2), (-3, -2)})
_STENCIL_BOX = Box(-5, -4, 3, 3)
_STEP_BY_APGCODE = {"xp2_7": BLINKER, "xq4_153": GLIDER}
_GENERATIONS_TO_WATCH = {BLINKER: 2, WHY: 2, GLIDER: 80}
_CLOSE_UP_GENERATIONS = 40  # After this, the glider would leave the close-up view.
_HINT_WIDTH = 700  # Every hint but the first is this wide, so the next one's × never comes under the pointer.
_MAX_LAUNCHES_PER_STEP = 3  # A step that was offered at this many launches is not offered again.
_MAX_STROKES, _MAX_TRACING_STROKES = 8, 30  # The guide pauses after this many strokes that finish no step.
_CLOSE_UP, _FLIGHT_VIEW = Box.centred(15, 11), Box.centred(28, 18)

Offer = tuple[str, Callable[[], None]]


class Guide:
    def __init__(self, board: Board, run: Callable[[str], None], stored: FirstSteps, is_new: bool) -> None:
        """The guide stays off for a player who already has a world and was never offered a step."""
        self._board, self._session, self._run_command = board, board.session, run
        self._reset(stored.done)
        self._is_paused = stored.offered.count(self.step) >= _MAX_LAUNCHES_PER_STEP
        self._is_enabled = is_new or bool(stored.offered)
        self._hint: Notice | None = None
        self._session.watchers.append(self._on_event)

    def _reset(self, done: set[str]) -> None:
        self._done, self._offered = done, set[str]()
        self._watching = ""  # This step is done, and the player is now to watch its result run.
        self._generations, self._strokes_before = 0, self._board.stroke_watcher.analysed_strokes
        self._blinker: tuple[MadeObject, Run] | None = None
        self._subject: Box | None = None
        # An urgent hint replaces any other notice but an error. Otherwise it waits for that to go.
        self._is_tracing = self._has_zoomed = self._is_collected = self._hint_is_urgent = False

    @property
    def step(self) -> str:
        """Return the first step that is not done, or "" if all are."""
        return next((step for step in STEPS if step not in self._done), "")

    @property
    def is_leading(self) -> bool:
        return self._is_enabled and bool(self.step) and not self._is_paused

    def restart(self) -> None:
        reset_first_steps()
        self._reset(set())
        self._board.shows_why = self._is_paused = False
        self._is_enabled = self._hint_is_urgent = True

    def move_to(self, board: Board) -> None:
        """Move to another tab's board, and pause: a player who has found tabs is going their own way."""
        self._on_event(Replaced("another tab"))
        self._session.watchers.remove(self._on_event)
        self._board, self._session, self._hint = board, board.session, None
        self._strokes_before = board.stroke_watcher.analysed_strokes
        self._session.watchers.append(self._on_event)

    def on_arcade_opened(self) -> None:
        self._finish_step(GAME)

    def on_objects_made(self, made: Sequence[MadeObject], new: Sequence[str]) -> bool:
        """Finish the steps that these objects complete. Return True if a hint will mention the objects."""
        is_mentioned = self._is_tracing
        for each in made if self._is_enabled and self._session.world.rule == LIFE else ():
            step = _STEP_BY_APGCODE.get(each.apgcode)
            if step and step not in self._done and (each.is_drawn or step == BLINKER):
                self._finish_step(step)
                self._watching, self._subject = step, each.box
                self._is_tracing, self._is_collected, is_mentioned = False, each.apgcode in new, True
                if step == BLINKER:
                    self._blinker = each, self._session.history.now.run
                if step == BLINKER and WHY in self._done and self._session.running:
                    is_mentioned = self._hint_is_urgent = False  # The next hint is not about the blinker.
        return is_mentioned

    def update(self) -> bool:
        """Show the hint that fits now. Return True if the picture has changed."""
        notices = self._board.notices
        if not self._is_enabled:
            return False
        self._follow_player()
        before, hint = self._hint, self._next_hint()
        is_same = bool(before and hint and (before.text, before.subject) == (hint.text, hint.subject))
        self._hint = before if is_same else hint
        if before and not is_same:
            notices.dismiss(before)
        is_urgent, self._hint_is_urgent, shown = self._hint_is_urgent, False, notices.current
        if self._hint and (shown is None or (is_urgent and not shown.is_error)):
            notices.show(self._hint)
            if self.step not in self._offered and self.step:
                self._offered.add(self.step)
                with suppress(LifeglowError):  # The autosave reports a folder that cannot be written.
                    record_first_steps(offered=[self.step])
        return self._hint is not before or notices.current is not shown

    def draw(self, frame: Frame) -> None:
        for cell in STENCIL if self._is_tracing else ():
            self._board.view.outline(frame, Box(*cell, 1, 1), frame.theme.highlight)

    @property
    def _strokes_this_step(self) -> int:
        return self._board.stroke_watcher.analysed_strokes - self._strokes_before

    def _follow_player(self) -> None:
        board, session = self._board, self._session
        if board.shows_why and WHY not in self._done and not session.running:
            self._finish_step(WHY)
            self._hint_is_urgent = self._zoom_in_on_blinker()  # If not, the command's notice stays.
            self._watching, self._generations = WHY if self._hint_is_urgent else "", 0
        elif self._watching and self._generations >= _GENERATIONS_TO_WATCH[self._watching]:
            if self._watching == GLIDER or session.running:
                self._zoom_out()
            self._watching, self._hint_is_urgent = "", self._hint is board.notices.current
        elif self._watching == GLIDER and self._generations >= _CLOSE_UP_GENERATIONS:
            self._zoom_out()
        elif self._watching == WHY and not board.shows_why:
            self._watching = ""
        elif self._strokes_this_step > (_MAX_TRACING_STROKES if self._is_tracing else _MAX_STROKES):
            self._pause()

    def _next_hint(self) -> Notice | None:
        board, session = self._board, self._session
        if self._is_paused or session.world.rule != LIFE or board.panel or board.side_by_side:
            return None
        if board.selection.clip or not (self._watching or self.step):
            return None
        text, offer = self._watching_hint() if self._watching else self._step_hint()
        subject = _STENCIL_BOX if self._is_tracing else self._subject
        width = _HINT_WIDTH if offer or self._done else 0
        return Notice(
            text, "gesture", offer, is_sticky=True, subject=subject, on_close=self._close, min_width=width
        )

    def _watching_hint(self) -> tuple[str, Offer | None]:
        if self._watching == WHY:
            step = self._offer("Step", "step")
            if self._generations:
                return "It swung round! Its new ends are lonely too, so it will swing back.", step
            return "Each end has just 1 neighbour, so it dies (×). A square with 3 is born (+).", step
        if self._watching == BLINKER and self._session.running:
            return self._step_hint()
        if self._session.running:
            return "There it goes! No square moves: some die, and others are born.", None
        verb = "blink" if self._watching == BLINKER else "fly"
        return f"{self._praise(self._watching)} Press Play to see it {verb}.", self._offer("Play", "play")

    def _step_hint(self) -> tuple[str, Offer | None]:
        step, world = self.step, self._session.world
        if step == BLINKER and self._strokes_this_step > 1 and world.population:
            offer = self._offer("Clear the board", "clear")
            return "Try just three in a straight row, away from the others.", offer
        if step == BLINKER:
            return "Drag across three squares in a row, and watch them blink.", None
        if step == WHY:
            question = f"{self._praise(BLINKER)} Why does it blink?"
            text = question if self._blinker else "Why do some squares live, and others die?"
            return text, ("Show me why", self._show_why)
        if step == GAME:
            offer = self._offer("Play Harvest", "first game")
            return "Learn, at the top, has lessons and puzzles. Or can you fly through a storm?", offer
        if not self._is_tracing:
            return "Three squares blink. Five can fly!", ("Clear and make a glider", self._start_tracing)
        if self._session.running:
            return "Pause first, or the squares fade before you have all five.", self._offer("Pause", "play")
        if world.population > len(STENCIL) or not world.cells().points() <= STENCIL:
            return "Just the five outlined squares. Click any other one to rub it out.", None
        return "Click the five outlined squares to make a shape that flies.", None

    def _offer(self, label: str, command: str) -> Offer:
        return label, partial(self._run_command, command)

    def _praise(self, name: str) -> str:
        return f"You made a {name}{', new in your collection' if self._is_collected else ''}!"

    def _show_why(self) -> None:
        if not self._board.shows_why or self._session.running:
            self._run_command("why")

    def _zoom_in_on_blinker(self) -> bool:
        """Zoom in on the player's blinker, rewinding if something has hit it. Return False if it is gone."""
        session = self._session
        if self._blinker is None:
            return False
        made, run = self._blinker
        middle = session.world.grid.wrapped(made.box.centre)

        def is_there() -> bool:
            around = session.world.read(Box(*middle, 1, 1).grown(2))
            return bool(around.sum() == 3 and 3 in (around[2, 1:4].sum(), around[1:4, 2].sum()))

        if not is_there() and run is session.history.now.run:
            session.rewind(made.generation)
        if is_there():
            self._board.view.camera.show(_CLOSE_UP.moved(*middle))
            self._has_zoomed = True
        return is_there()

    def _start_tracing(self) -> None:
        self._run_command("clear")
        self._board.shows_why, self._board.tools.tool = False, Tool.PENCIL
        self._board.view.camera.show(_FLIGHT_VIEW)
        self._is_tracing = self._has_zoomed = True
        self._strokes_before = self._board.stroke_watcher.analysed_strokes

    def _zoom_out(self) -> None:
        if self._has_zoomed:
            self._board.view.tracking.fit()
        self._has_zoomed = False

    def _finish_step(self, step: str) -> None:
        if self._is_enabled and step not in self._done:
            self._done.add(step)
            self._generations, self._strokes_before = 0, self._board.stroke_watcher.analysed_strokes
            if step != GAME:  # A player who found the arcade has not asked for the other steps.
                self._is_paused, self._hint_is_urgent = False, True
            with suppress(LifeglowError):
                record_first_steps(done=[step])

    def _pause(self) -> None:
        """Show no hints until the player does one of the steps after all, or until the next launch."""
        self._is_paused, self._is_tracing, self._watching = True, False, ""

    def _close(self) -> None:
        for step in STEPS:
            self._finish_step(step)
        self._pause()
        self._zoom_out()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Stepped):
            self._generations += event.generations
        elif isinstance(event, Replaced):
            self._blinker, self._subject, self._watching = None, None, ""
            if event.label not in ("Clear", "New"):
                self._pause()
            if not self._is_tracing:
                self._zoom_out()
