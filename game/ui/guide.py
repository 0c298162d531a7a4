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
STENCIL = frozenset({(-4, -4), (-3, -3), (-5, -2), (-4, -2), (-3, -2)})  # a glider, bound down and right
_STENCIL_BOX = Box(-5, -4, 3, 3)
_CODES = {"xp2_7": BLINKER, "xq4_153": GLIDER}
_WATCHED = {BLINKER: 2, WHY: 2, GLIDER: 80}  # generations that show what a step has to show
_IN_CLOSE_UP = 40  # generations, after which the glider would leave the view
_WIDTH = 700  # points, for every line but the first: the next one's × never comes under the pointer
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
        self._generations, self._strokes_before = 0, self._board.stroke_watcher.analysed_strokes
        self._blinker: tuple[MadeObject, Run] | None = None
        self._about: Box | None = None
        self._is_tracing = self._has_zoomed = self._is_collected = self._has_news = False

    @property
    def step(self) -> str:
        """The first that is still to do."""
        return next((step for step in STEPS if step not in self._done), "")

    @property
    def is_leading(self) -> bool:
        return self._is_wanted and bool(self.step) and not self._is_resting

    def restart(self) -> None:
        reset_first_steps()
        self._begin(set())
        self._board.shows_why, self._is_wanted, self._is_resting, self._has_news = False, True, False, True

    def move_to(self, board: Board) -> None:
        """Another tab has come to the front. Whoever has found tabs is going their own way."""
        self._hear(Replaced("another tab"))
        self._session.watchers.remove(self._hear)
        self._board, self._session, self._line = board, board.session, None
        self._strokes_before = board.stroke_watcher.analysed_strokes
        self._session.watchers.append(self._hear)

    def saw_arcade(self) -> None:
        self._finish(GAME)

    def claims(self, made: Sequence[MadeObject], new: Sequence[str]) -> bool:
        """Hear what has been made. True if the guide's own line will speak of it."""
        claimed = self._is_tracing
        for each in made if self._is_wanted and self._session.world.rule == LIFE else ():
            step = _CODES.get(each.apgcode)
            if step and step not in self._done and (each.is_drawn or step == BLINKER):
                self._finish(step)
                self._watching, self._about = step, each.box
                self._is_tracing, self._is_collected, claimed = False, each.apgcode in new, True
                if step == BLINKER:
                    self._blinker = each, self._session.history.now.run
                if step == BLINKER and WHY in self._done and self._session.running:
                    claimed = self._has_news = False  # the next line is not about it
        return claimed

    def update(self) -> bool:
        """True if the line has changed."""
        notices = self._board.notices
        if not self._is_wanted:
            return False
        self._follow_player()
        before, line = self._line, self._next_line()
        is_same = bool(before and line and (before.text, before.subject) == (line.text, line.subject))
        self._line = before if is_same else line
        if before and not is_same:
            notices.dismiss(before)
        has_news, self._has_news, shown = self._has_news, False, notices.current
        if self._line and (shown is None or (has_news and not shown.is_error)):
            notices.show(self._line)
            if self.step not in self._offered and self.step:
                self._offered.add(self.step)
                with suppress(LifeglowError):  # the autosave says so if the folder cannot be written
                    record_first_steps(offered=[self.step])
        return self._line is not before or notices.current is not shown

    def draw(self, frame: Frame) -> None:
        for square in STENCIL if self._is_tracing else ():
            self._board.view.outline(frame, Box(*square, 1, 1), frame.theme.highlight)

    @property
    def _strokes(self) -> int:
        return self._board.stroke_watcher.analysed_strokes - self._strokes_before

    def _follow_player(self) -> None:
        board, session = self._board, self._session
        if board.shows_why and WHY not in self._done and not session.running:
            self._finish(WHY)
            self._has_news = self._close_in_on_blinker()  # or else the command's own words stand
            self._watching, self._generations = WHY if self._has_news else "", 0
        elif self._watching and self._generations >= _WATCHED[self._watching]:
            if self._watching == GLIDER or session.running:
                self._zoom_out()
            self._watching, self._has_news = "", self._line is board.notices.current
        elif self._watching == GLIDER and self._generations >= _IN_CLOSE_UP:
            self._zoom_out()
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
        about = _STENCIL_BOX if self._is_tracing else self._about
        width = _WIDTH if offer or self._done else 0
        return Notice(
            text, "gesture", offer, is_sticky=True, subject=about, on_close=self._close, min_width=width
        )

    def _watch(self) -> tuple[str, Offer | None]:
        if self._watching == WHY:
            step = self._offer("Step", "step")
            if self._generations:
                return "It swung round! Its new ends are lonely too, so it will swing back.", step
            return "Each end has just 1 neighbour, so it dies (×). A square with 3 is born (+).", step
        if self._watching == BLINKER and self._session.running:
            return self._ask()
        if self._session.running:
            return "There it goes! No square moves: some die, and others are born.", None
        verb = "blink" if self._watching == BLINKER else "fly"
        return f"{self._praise(self._watching)} Press Play to see it {verb}.", self._offer("Play", "play")

    def _ask(self) -> tuple[str, Offer | None]:
        step, world = self.step, self._session.world
        if step == BLINKER and self._strokes > 1 and world.population:
            return "Try just three in a straight row, away from the others.", self._offer(
                "Clear the board", "clear"
            )
        if step == BLINKER:
            return "Drag across three squares in a row, and watch them blink.", None
        if step == WHY:
            question = f"{self._praise(BLINKER)} Why does it blink?"
            return question if self._blinker else "Why do some squares live, and others die?", (
                "Show me why",
                self._show_why,
            )
        if step == GAME:
            return "Now gliders are coming for your hives. Can you stop them?", self._offer(
                "Play Guard", "first game"
            )
        if not self._is_tracing:
            return "Three squares blink. Five can fly!", ("Clear and make a glider", self._trace)
        if self._session.running:
            return "Pause first, or the squares fade before you have all five.", self._offer("Pause", "play")
        if world.population > len(STENCIL) or not world.cells().points() <= STENCIL:
            return "Just the five outlined squares. Click any other one to rub it out.", None
        return "Click the five outlined squares to make a shape that flies.", None

    def _offer(self, label: str, command: str) -> Offer:
        return label, partial(self._run, command)

    def _praise(self, name: str) -> str:
        return f"You made a {name}{', new in your collection' * self._is_collected}!"

    def _show_why(self) -> None:
        if not self._board.shows_why or self._session.running:
            self._run("why")

    def _close_in_on_blinker(self) -> bool:
        """At the moment it was made, if something has hit it since. False if it is not to be had."""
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

    def _trace(self) -> None:
        self._run("clear")
        self._board.shows_why, self._board.tools.tool = False, Tool.PENCIL
        self._board.view.camera.show(_FLIGHT_VIEW)
        self._is_tracing = self._has_zoomed = True
        self._strokes_before = self._board.stroke_watcher.analysed_strokes

    def _zoom_out(self) -> None:
        if self._has_zoomed:
            self._board.view.tracking.fit()
        self._has_zoomed = False

    def _finish(self, step: str) -> None:
        if self._is_wanted and step not in self._done:
            self._done.add(step)
            self._generations, self._strokes_before = 0, self._board.stroke_watcher.analysed_strokes
            if step != GAME:  # whoever has found the arcade has not asked for the rest
                self._is_resting, self._has_news = False, True
            with suppress(LifeglowError):
                record_first_steps(done=[step])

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
            self._blinker, self._about, self._watching = None, None, ""
            if event.label not in ("Clear", "New"):
                self._rest()
            if not self._is_tracing:
                self._zoom_out()
