"""A pupil's answer, run on the board just as it was handed in."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from ...base.counts import star_rating
from ...render.board import CellOverlay
from ...render.layout import RowLayout
from ...render.pixels.palette import HELD
from ...render.theme import BODY, CONTROL_HEIGHT, SMALL, TITLE
from ...ui.board import Board
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, button
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_flow import TextFlow
from ..panel import ActivityPanel
from ..puzzles.puzzle import Puzzle
from .marking import MarkedRow
from .read_only_board import AnswerReplay, draw_box, outline_squares


def replay(
    shell: Shell, challenge: Puzzle, rows: Sequence[MarkedRow], index: int, leave: Callable[[], None]
) -> None:
    """Each of the rows has an answer."""
    shell.show_screen(None)
    shell.own_board.session.pause()
    panel = ReplayPanel(shell, challenge, rows, index, leave)
    panel.board.panel = panel
    shell.board = panel.board


class ReplayPanel(ActivityPanel):
    has_own_bar = True

    def __init__(
        self,
        shell: Shell,
        challenge: Puzzle,
        rows: Sequence[MarkedRow],
        index: int,
        leave: Callable[[], None],
    ) -> None:
        self.row = row = rows[index]
        assert row.attempt and row.verdict
        self._replay = AnswerReplay(row.attempt, row.verdict.generation, challenge.speed)
        super().__init__(shell, Board(self._replay, shell.jobs), row.name)
        self.challenge, self._leave, self._own = challenge, leave, row.attempt.cells - challenge.start.cells
        self._rubbed_out = challenge.start.cells - row.attempt.cells
        self._place = f"Answer {index + 1} of {len(rows)}"
        self._next = partial(replay, shell, challenge, rows, index + 1, leave) if rows[index + 1 :] else None

    def on_key(self, chord: str) -> bool:
        if chord in ("Esc", "Enter"):
            (self._next if chord == "Enter" and self._next else self._leave)()
        return chord in ("Esc", "Enter")

    def layers(self) -> list[CellOverlay]:
        return [] if self.board.session.world.generation else [CellOverlay(self._own, HELD)]

    def draw_on_board(self, frame: Frame, area: FRect) -> None:
        outline_squares(frame, self.board.view, self.challenge.target)
        if not self.board.session.world.generation:
            outline_squares(frame, self.board.view, self._rubbed_out, frame.theme.palette.held)
        if self.challenge.area:
            draw_box(frame, self.board.view, self.challenge.area, frame.theme.accent)

    def draw_in_bar(self, frame: Frame, strip: RowLayout) -> None:
        frame.text(self._place, strip.rest.midleft, SMALL, frame.theme.muted)

    def draw_page(self, frame: Frame, page: TextFlow) -> None:
        theme, stars = frame.theme, self.row.stars
        page.paragraph(star_rating(stars), TITLE, theme.highlight if stars else theme.muted)
        page.paragraph(self.row.remark, BODY, theme.accent if stars else theme.error)
        page.paragraph(f"{self.challenge.title}: {self.challenge.goal}", SMALL, theme.muted)

    def draw_buttons(self, frame: Frame, strip: RowLayout) -> None:
        button(frame, strip.left(72), "table", self._leave, tip="Back to the results (Esc)", label="Table")
        button(
            frame, strip.left(CONTROL_HEIGHT), "again", self._replay.again, tip="Show it again", icon="replay"
        )
        tip = "The next answer (Enter)"
        button(frame, strip.rest, "go", self._next, tip=tip, label="Next", look=Look.PRIMARY)
