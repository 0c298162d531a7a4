"""The side panel that lessons, puzzles and the classroom share: a title, a scrolling page and buttons."""

from abc import abstractmethod
from functools import partial

from pygame import FRect

from ..render.decorations import Confetti
from ..render.layout import RowLayout
from ..render.theme import CONTROL_HEIGHT, HEADING
from ..ui.board import Board
from ..ui.shell import Bar, Shell
from ..ui.widgets.buttons import close_button
from ..ui.widgets.frame import Frame
from ..ui.widgets.scene import Panel
from ..ui.widgets.scroll import ScrollArea
from ..ui.widgets.text_flow import TextFlow


class ActivityPanel(Panel):
    def __init__(self, shell: Shell, board: Board, title: str) -> None:
        self.shell, self.board, self._title = shell, board, title
        self.confetti: Confetti | None = None
        self.bar: Bar | None = None  # A homework's task has this above its board.
        self.scroll = ScrollArea("activity")

    @abstractmethod
    def draw_page(self, frame: Frame, page: TextFlow) -> None: ...

    @abstractmethod
    def draw_buttons(self, frame: Frame, row: RowLayout) -> None: ...

    def draw(self, frame: Frame, rect: FRect) -> None:
        inner = rect.inflate(-24, -12)
        leave_rect = FRect(inner.right - 32, inner.y, 36, 36)
        title_bottom = frame.paragraph(self._title, (inner.x + 2, inner.y + 6), inner.width - 42, HEADING)
        top = max(leave_rect.bottom, title_bottom) + 4
        page_rect = FRect(inner.x - 2, top, inner.width + 10, inner.bottom - CONTROL_HEIGHT - 8 - top)
        self.scroll.draw(frame, page_rect, partial(self._draw_scrolled_page, frame))
        buttons = FRect(inner.x, inner.bottom - CONTROL_HEIGHT, inner.width, CONTROL_HEIGHT)
        self.draw_buttons(frame, RowLayout(buttons, 6))
        close_button(frame, leave_rect, "leave", self.shell.show_own_board, "Back to your own world (Esc)")

    def update(self, now: float) -> bool:
        return bool(self.confetti and self.confetti.update(now))

    def draw_on_board(self, frame: Frame, area: FRect) -> None:
        if self.confetti:
            self.confetti.draw(frame, area)

    def on_key(self, chord: str) -> bool:
        if chord == "Esc" and self.board.notices.current is None:
            self.shell.show_own_board()
            return True
        return False

    def _draw_scrolled_page(self, frame: Frame, area: FRect) -> float:
        page = TextFlow(frame, area)
        self.draw_page(frame, page)
        return page.y
