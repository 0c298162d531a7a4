"""Leads a new player on, one line at a time: a blinker, why it blinks, a glider, and a game.

A line follows from what the player has done, in whatever order, and never from the time. It steps back when
they go their own way, and ends for good when they close it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from ..base.errors import LifeglowError
from ..base.geometry import Box
from ..rules.life import LIFE
from ..session.events import Event, Replaced, Stepped
from ..session.history import Run
from ..storage.first_steps import FirstSteps, forget_first_steps, note_first_steps
from .board import Board
from .tools.tools import Tool
from .widgets.frame import Frame
from .widgets.notices import Notice

if TYPE_CHECKING:
    from ..analysis.made import Made

STEPS = BLINKER, WHY, GLIDER, GAME = "blinker", "why", "glider", "game"
STENCIL = frozenset({(-4, -4), (-3, -3), (-5, -2), (-4, -2), (-3, -2)})  # a glider, bound down and right
_CODES = {"xp2_7": BLINKER, "xq4_153": GLIDER}
_WATCHED = {BLINKER: 2, WHY: 2, GLIDER: 40}  # generations that show what a step has to show
_MOST_STARTS = 3  # that ask for one step
_MOST_STROKES, _MOST_TRACING = 8, 30  # that come to nothing, before the line steps back
_CLOSE_UP, _FLIGHT_VIEW = Box.centred(15, 11), Box.centred(28, 18)

Offer = tuple[str, Callable[[], None]]


class Guide:
    def __init__(self, board: Board, run: Callable[[str], None], kept: FirstSteps, is_new: bool) -> None:
        """Somebody who has a world from before, and was never led, is left alone."""
        self._board, self._session, self._run = board, board.session, run
        self._begin(kept.done)
        self._is_resting = kept.offered.count(self.step) >= _MOST_STARTS
        self._is_wanted = is_new or bool(kept.offered)
        self._line: Notice | None = None
        self._session.watchers.append(self._hear)

    def _begin(self, done: set[str]) -> None:
        self._done, self._offered = done, set[str]()
        self._watching = ""  # a step that is done, and whose result is now to be seen running
        self._generations, self._strokes_before = 0, self._board.stroke_watcher.strokes
        self._made: tuple[Made, Run] | None = None
        self._is_tracing = self._has_zoomed = self._is_collected = self._has_news = False

    @property
    def step(self) -> str:
        """The first that is still to do."""
        return next((step for step in STEPS if step not in self._done), "")

    @property
    def is_leading(self) -> bool:
        return self._is_wanted and bool(self.step) and not self._is_resting

    def restart(self) -> None:
        forget_first_steps()
        self._begin(set())
        self._board.shows_why, self._is_wanted, self._is_resting, self._has_news = False, True, False, True

    def saw_arcade(self) -> None:
        self._finish(GAME)

    def claims(self, made: Sequence[Made], new: Sequence[str]) -> bool:
        """Hear what has been made. True if the guide's own line will speak of it."""
        claimed = self._is_tracing
        for each in made if self._is_wanted and self._session.world.rule == LIFE else ():
            step = _CODES.get(each.apgcode)
            if step and step not in self._done:
                self._finish(step)
                self._watching, self._made = step, (each, self._session.history.now.run)
                self._is_tracing, self._is_collected, claimed = False, each.apgcode in new, True
        return claimed

    def update(self) -> bool:
        """True if the line has changed."""
        notices = self._board.notices
        if not self._is_wanted:
            return False
        self._follow_player()
        before, line = self._line, self._next_line()
        is_same = bool(before and line and (before.text, before.about) == (line.text, line.about))
        self._line = before if is_same else line
        if before and not is_same:
            notices.dismiss(before)
        has_news, self._has_news, shown = self._has_news, False, notices.current
        if self._line and (shown is None or (has_news and not shown.troubled)):
            notices.show(self._line)
            if self.step not in self._offered and self.step:
                self._offered.add(self.step)
                with suppress(LifeglowError):  # the autosave says so if the folder cannot be written
                    note_first_steps(offered=[self.step])
        return self._line is not before or notices.current is not shown

    def draw(self, frame: Frame) -> None:
        for square in STENCIL if self._is_tracing else ():
            self._board.view.outline(frame, Box(*square, 1, 1), frame.theme.marker)

    @property
    def _strokes(self) -> int:
        return self._board.stroke_watcher.strokes - self._strokes_before

    def _follow_player(self) -> None:
        board, session = self._board, self._session
        if board.shows_why and WHY not in self._done and not session.running:
            self._finish(WHY)
            if BLINKER in self._done:
                self._watching = WHY
        elif self._watching and self._generations >= _WATCHED[self._watching]:
            if self._watching == GLIDER:
                self._zoom_out()
            self._watching, self._has_news = "", self._line is board.notices.current
        elif self._watching == WHY and not board.shows_why:
            self._watching = ""
        elif self._strokes > (_MOST_TRACING if self._is_tracing else _MOST_STROKES):
            self._rest()

    def _next_line(self) -> Notice | None:
        board, session = self._board, self._session
        if self._is_resting or session.world.rule != LIFE or board.panel or board.side_by_side:
            return None
        if board.selection.clip or not (self._watching or self.step):
            return None
        text, offer = self._watch() if self._watching else self._ask()
        about = Box.spanning((-5, -4), (-3, -2)) if self._is_tracing else self._made and self._made[0].box
        return Notice(text, "gesture", offer, stays=True, about=about, closed=self._close)

    def _watch(self) -> tuple[str, Offer | None]:
        if self._watching == WHY:
            step = "Step", partial(self._run, "step")
            if self._generations:
                return "It swung round! Its new ends are lonely too, so it will swing back.", step
            return "Each end has just 1 neighbour, so it dies (×). A square with 3 is born (+).", step
        if self._watching == BLINKER and self._session.running:
            return self._ask()
        if self._session.running:
            return "There it goes! No square moves: some die, and others are born.", None
        verb = "blink" if self._watching == BLINKER else "fly"
        return f"{self._praise(self._watching)} Press Play to see it {verb}.", ("Play", self._play)

    def _ask(self) -> tuple[str, Offer | None]:
        step = self.step
        if step == BLINKER and self._strokes > 1 and self._session.world.population:
            return "Try just three squares in a straight row, well away from the others.", (
                "Clear the board",
                partial(self._run, "clear"),
            )
        if step == BLINKER:
            return "Drag across three squares in a row, and watch them blink.", None
        if step == WHY:
            words = (
                f"{self._praise(BLINKER)} Why does it blink?" if self._made else "Why does a blinker blink?"
            )
            return words, ("Show me why", self._show_why)
        if step == GLIDER and self._is_tracing:
            if (
                self._session.world.population > len(STENCIL)
                or not self._session.world.cells().points() <= STENCIL
            ):
                return "Just the five outlined squares. Click any other one to rub it out.", None
            return "Click the five outlined squares.", None
        if step == GLIDER:
            return "Three squares blink. Five can fly!", ("Clear and make a glider", self._trace)
        return "Now gliders are coming for your hives. Can you stop them?", (
            "Play Guard",
            partial(self._run, "first game"),
        )

    def _praise(self, name: str) -> str:
        return f"You made a {name}{', new in your collection' * self._is_collected}!"

    def _play(self) -> None:
        self._run("play")

    def _show_why(self) -> None:
        """Close up on the player's blinker, at the moment it was made if something has hit it since."""
        board, session = self._board, self._session
        if not board.shows_why or session.running:
            self._run("why")
        if self._made and self._made[1] is session.history.now.run:
            made = self._made[0]
            if session.world.read(Box(*made.box.centre, 1, 1).grown(2)).sum() != 3:
                session.rewind(made.generation)
        if self._made and session.is_alive(session.world.grid.wrapped(self._made[0].box.centre)):
            board.view.camera.show(_CLOSE_UP.moved(*session.world.grid.wrapped(self._made[0].box.centre)))
            self._has_zoomed = True

    def _trace(self) -> None:
        self._run("clear")
        self._board.shows_why, self._board.tools.tool = False, Tool.PENCIL
        self._board.view.camera.show(_FLIGHT_VIEW)
        self._is_tracing = self._has_zoomed = True
        self._strokes_before = self._board.stroke_watcher.strokes

    def _zoom_out(self) -> None:
        if self._has_zoomed:
            self._board.view.tracking.fit()
        self._has_zoomed = False

    def _finish(self, step: str) -> None:
        if self._is_wanted and step not in self._done:
            self._done.add(step)
            self._generations, self._strokes_before = 0, self._board.stroke_watcher.strokes
            if step != GAME:  # whoever has found the arcade has not asked for the rest
                self._is_resting, self._has_news = False, True
            with suppress(LifeglowError):
                note_first_steps(done=[step])

    def _rest(self) -> None:
        """Until the player does one of the steps after all, or the next start."""
        self._is_resting, self._is_tracing, self._watching = True, False, ""

    def _close(self) -> None:
        for step in STEPS:
            self._finish(step)
        self._rest()
        self._zoom_out()

    def _hear(self, event: Event) -> None:
        if isinstance(event, Stepped):
            self._generations += event.generations
        elif isinstance(event, Replaced):
            self._made, self._watching = None, ""
            if event.label not in ("Clear", "New"):
                self._rest()
            if not self._is_tracing:
                self._zoom_out()
