"""The census panel, which lists the objects that a world settles into."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from ..base.counts import format_full, format_short, pluralise
from ..base.work import Progress
from ..render.board import CellOverlay
from ..render.layout import RowLayout, tile_rects
from ..render.pixels.palette import HELD
from ..render.theme import CONTROL_HEIGHT, HEADING, SMALL
from ..session.storage.collection import add_to_collection
from ..ui.board import Board
from ..ui.dialogs.prompt import Question
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, close_button, command_button
from ..ui.widgets.frame import Frame
from ..ui.widgets.previews import PreviewPlayer
from ..ui.widgets.scene import Panel
from ..ui.widgets.scroll import ScrollArea
from ..world.analysis.census import Census, census_now, take_census
from ..world.analysis.objects.tally import Tally
from ..world.analysis.player_made import apgcodes_grown_from
from ..world.content.glossary import CENSUS
from ..world.patterns.snapshot import Snapshot, live_rule
from .object_rows import ObjectRow, draw_object_rows


class _CensusResult(NamedTuple):
    census: Census
    collectable: list[str]  # These apgcodes grew from the player's own drawing.


def begin_census(shell: Shell) -> None:
    """Count the objects that the world will settle into. If it is paused, ask before running it on."""
    board, session = shell.board, shell.board.session
    was_running = session.running
    session.pause()
    session.end_stroke()
    start, run = session.snapshot(), session.history.now.run
    placed = run.drawn_snapshot if session.document.is_players_own else None

    def count(take: Callable[[Snapshot, Progress], Census], progress: Progress) -> _CensusResult:
        census = take(start, progress)
        return _CensusResult(census, apgcodes_grown_from(placed, census.objects, progress) if placed else [])

    def show(result: _CensusResult) -> None:
        if session.history.now.run is not run:
            return  # The world was edited during the count.
        if board.panel:
            board.panel.on_replaced()
        board.panel = CensusPanel(shell, board, result.census)
        if session.world.generation != result.census.generation:
            session.go_to(result.census.generation)
        if new := add_to_collection(start.rule, result.collectable):
            shell.celebration.announce(new)

    def count_now() -> None:
        shell.jobs.start("Counting", partial(count, census_now), show)

    def ask_before_running_on(result: _CensusResult) -> None:
        census = result.census
        if was_running or census.generation == session.world.generation:
            show(result)
        elif session.history.now.run is run and shell.board is board and not shell.screen:
            when = f"generation {format_full(census.generation)}"
            outcome = f"Yours settles at {when}." if census.settled else f"Yours is still changing at {when}."
            message = f"{CENSUS} {outcome} The timeline can bring you back."
            run_on: Callable[[], None] = partial(show, result)
            Question(
                shell, "Run the world on?", message, {"Count it as it is": count_now, "Run on": run_on}
            ).open()

    shell.jobs.start("Seeing when it settles", partial(count, take_census), ask_before_running_on)


class CensusPanel(Panel):
    def __init__(self, shell: Shell, board: Board, census: Census) -> None:
        self._shell, self._board, self.census = shell, board, census
        self._run, self._rule = board.session.history.now.run, live_rule(board.session.world.rule)
        self._highlighted: Tally | None = None
        self._scroll, self._previews = ScrollArea("census list"), PreviewPlayer()

    def update(self, now: float) -> bool:
        if self._board.session.history.now.run is not self._run:
            self._close()
            return True
        return self._previews.update(now)

    def on_key(self, chord: str) -> bool:
        if chord == "Esc":
            self._close()
        return chord == "Esc"

    def layers(self) -> list[CellOverlay]:
        return [CellOverlay(self._highlighted.cells, HELD)] if self._highlighted and self._is_current else []

    def draw(self, frame: Frame, rect: FRect) -> None:
        census, inner = self.census, rect.inflate(-20, -12)
        header = RowLayout(inner.move_to(h=36))
        close_button(frame, header.right(36), "close panel", self._close, "Close (Esc)")
        frame.text("Census", header.rest.move(4, 0).midleft, HEADING)
        total = pluralise(sum(tally.count for tally in census.objects), "object")
        summary = f"Each kind of shape, counted: {total} at generation {format_full(census.generation)}."
        if not census.settled:
            summary += " It has not settled, so these are only those that repeat on their own."
        corner = inner.x + 4, inner.y + 38
        y = frame.paragraph(summary, corner, inner.width - 8, SMALL, frame.theme.muted) + 4
        page = FRect(rect.x + 4, y, rect.width - 6, inner.bottom - CONTROL_HEIGHT - 6 - y)
        self._scroll.draw(frame, page, partial(self._draw_rows, frame))
        footer = tile_rects(inner.move_to(y=inner.bottom - CONTROL_HEIGHT), 2, CONTROL_HEIGHT, 6)
        for name in ("collection", "soup search"):
            command_button(frame, next(footer), self._shell.action(name)._replace(icon=""))

    @property
    def _is_current(self) -> bool:
        return self._board.session.world.generation == self.census.generation

    def _draw_rows(self, frame: Frame, area: FRect) -> float:
        def to_row(tally: Tally) -> ObjectRow:
            look = Look.CHOSEN if tally is self._highlighted and self._is_current else Look.FLAT
            click, when = partial(self._highlight, tally), format_full(self.census.generation)
            tip = f"Light these up at generation {when}. Their catalogue code, or apgcode, is {tally.apgcode}"
            return ObjectRow(tally.apgcode, tally.name, click, tip, format_short(tally.count), look)

        rows = map(to_row, self.census.objects)
        return draw_object_rows(frame, area, self._previews, self._rule, rows, gap=0)

    def _highlight(self, tally: Tally) -> None:
        self._highlighted = None if tally is self._highlighted and self._is_current else tally
        board, bounds = self._board, tally.cells.bounds
        board.session.go_to(self.census.generation) if not self._is_current else board.session.pause()
        if self._highlighted and bounds and board.session.world.grid.box is None:
            board.view.camera.show(bounds.grown(max(20, bounds.width // 8, bounds.height // 8)))

    def _close(self) -> None:
        self._board.panel = None
