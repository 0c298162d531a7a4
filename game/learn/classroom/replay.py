"""Replays a pupil's answer on the board, just as it was handed in."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from ...base.counts import star_rating
from ...render.board import CellOverlay
from ...render.layout import RowLayout
from ...render.pixels.palette import HELD
from ...render.theme import BODY, CONTROL_HEIGHT, SMALL, TITLE
from ...session.permissions import LOOKING, TIME, WINDOW
from ...ui.board import Board
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, button
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_flow import TextFlow
from ...world.patterns.snapshot import Snapshot
from ..panel import ActivityPanel
from ..puzzles.puzzle import Puzzle
from .marking import MarkedRow
from .read_only_board import ReadOnlyMode, outline_box, outline_cells

_START_DELAY_SECONDS = 0.8
_MAX_REPLAY_SECONDS = 6


def show_replay(
    shell: Shell, puzzle: Puzzle, rows: Sequence[MarkedRow], index: int, on_leave: Callable[[], None]
) -> None:
    """Replay `rows[index]`. Next goes on to the following row, so each of them must have an answer."""
    shell.show_screen(None)
    shell.own_board.session.pause()
    panel = ReplayPanel(shell, puzzle, rows, index, on_leave)
    panel.board.panel = panel
    shell.board = panel.board


class ReplayMode(ReadOnlyMode):
    """Shows the answer for a moment, runs it, and stops where the verdict was reached."""

    allowed = WINDOW | LOOKING | TIME

    def __init__(self, answer: Snapshot, last_generation: int, speed: int) -> None:
        super().__init__(answer)
        self.session.speed = speed
        self._last_generation = last_generation
        self._started_at: float | None = None
        self._is_replaying = True

    def restart(self) -> None:
        self.session.rewind(0)
        self._started_at, self._is_replaying = None, True

    def update(self, now: float) -> bool:
        session, generation, last = self.session, self.session.world.generation, self._last_generation
        self._started_at = now if self._started_at is None else self._started_at
        if not self._is_replaying:
            return False
        if generation >= last or now - self._started_at > _MAX_REPLAY_SECONDS:
            session.pause() if generation == last else session.go_to(last)
            self._is_replaying = False
        elif generation:
            self._is_replaying = session.running  # By pausing, the teacher takes over.
        elif now - self._started_at > _START_DELAY_SECONDS and not session.running:
            session.toggle_running()
        return not self._is_replaying


class ReplayPanel(ActivityPanel):
    has_own_bar = True

    def __init__(
        self,
        shell: Shell,
        puzzle: Puzzle,
        rows: Sequence[MarkedRow],
        index: int,
        on_leave: Callable[[], None],
    ) -> None:
        self.row = row = rows[index]
        assert row.answer and row.verdict
        self._mode = ReplayMode(row.answer, row.verdict.generation, puzzle.speed)
        super().__init__(shell, Board(self._mode, shell.jobs), row.name)
        self.puzzle, self._on_leave = puzzle, on_leave
        self._added_cells = row.answer.cells - puzzle.start.cells
        self._erased_cells = puzzle.start.cells - row.answer.cells
        self._caption = f"Answer {index + 1} of {len(rows)}"
        has_next = index + 1 < len(rows)
        self._on_next = partial(show_replay, shell, puzzle, rows, index + 1, on_leave) if has_next else None

    def on_key(self, chord: str) -> bool:
        if chord == "Enter" and self._on_next:
            self._on_next()
        elif chord in ("Esc", "Enter"):
            self._on_leave()
        return chord in ("Esc", "Enter")

    def layers(self) -> list[CellOverlay]:
        return [] if self.board.session.world.generation else [CellOverlay(self._added_cells, HELD)]

    def draw_on_board(self, frame: Frame, area: FRect) -> None:
        outline_cells(frame, self.board.view, self.puzzle.target)
        if not self.board.session.world.generation:
            outline_cells(frame, self.board.view, self._erased_cells, frame.theme.palette.held)
        if self.puzzle.area:
            outline_box(frame, self.board.view, self.puzzle.area, frame.theme.accent)

    def draw_in_bar(self, frame: Frame, row: RowLayout) -> None:
        frame.text(self._caption, row.rest.midleft, SMALL, frame.theme.muted)

    def draw_page(self, frame: Frame, page: TextFlow) -> None:
        theme, stars = frame.theme, self.row.stars
        page.paragraph(star_rating(stars), TITLE, theme.highlight if stars else theme.muted)
        page.paragraph(self.row.remark, BODY, theme.accent if stars else theme.error)
        page.paragraph(f"{self.puzzle.title}: {self.puzzle.instructions}", SMALL, theme.muted)

    def draw_buttons(self, frame: Frame, row: RowLayout) -> None:
        button(frame, row.left(72), "table", self._on_leave, tip="Back to the results (Esc)", label="Table")
        tip = "Show it again"
        button(frame, row.left(CONTROL_HEIGHT), "again", self._mode.restart, tip=tip, icon="replay")
        tip = "The next answer (Enter)"
        button(frame, row.rest, "go", self._on_next, tip=tip, label="Next", look=Look.PRIMARY)
