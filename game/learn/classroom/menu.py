"""The classroom's first page, from which to make a puzzle, paste one, or go to the results of one."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from ...render.layout import RowLayout, tile_rects
from ...render.pixels.previews import StillPreview
from ...render.theme import CONTROL_HEIGHT, HEADING, LABEL, SMALL
from ...ui.dialogs.dialog import PreviewDialog
from ...ui.dialogs.prompt import Prompt
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, blank_button, button
from ...ui.widgets.command import key_label
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_field import clipboard_text
from ...ui.widgets.text_flow import TextFlow
from ..codes import has_code
from ..puzzles.puzzle import Puzzle
from .incoming import puzzle_in_play, receive_text
from .maker import make_puzzle
from .pupil import HAND_IN_LABEL, hand_in
from .results_dialog import ResultsDialog
from .storage import delete_puzzle, saved_puzzles

_CARD_HEIGHT, _ROW_HEIGHT = 92, 64


class _Card(NamedTuple):
    label: str
    icon: str
    description: str
    on_click: Callable[[], None]


class ClassroomMenu(PreviewDialog):
    title = "Classroom"
    max_size = (1120.0, 720.0)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._puzzles = shell.jobs.wait_for("Finding your puzzles", saved_puzzles)
        self._error = ""

    def _cards(self) -> Iterator[_Card]:
        description = "Turn your own board into a puzzle for a class, or a friend."
        yield _Card("Make this a puzzle", "extension", description, partial(make_puzzle, self.shell))
        description = f"Copy the message first. {key_label('Ctrl+V')} does this anywhere."
        yield _Card("Paste a puzzle or results", "content_paste", description, self._paste)
        if play := puzzle_in_play(self.shell):
            description = f"Set “{play.puzzle.title}” for a class, and mark it."
            open_results = partial(self._open, play.puzzle)
            yield _Card("Send or mark this puzzle", "assignment", description, open_results)
            if play.history.best_or_latest():
                description = f"Your name and your answer to “{play.puzzle.title}”, for your teacher."
                yield _Card(HAND_IN_LABEL, "send", description, partial(hand_in, self.shell, play))

    def draw_page(self, frame: Frame, area: FRect) -> float:
        theme = frame.theme
        for card, rect in zip(self._cards(), tile_rects(area, 2, _CARD_HEIGHT, 8), strict=False):
            blank_button(frame, rect, card.label, card.description, card.on_click)
            frame.icon(card.icon, (rect.x + 36, rect.centery), theme.accent, 36)
            frame.text(card.label, (rect.x + 72, rect.y + 24), HEADING)
            frame.paragraph(card.description, (rect.x + 72, rect.y + 40), rect.width - 84, SMALL, theme.muted)
        page = TextFlow(frame, area.move_to(y=rect.bottom + 8))
        if self._error:
            page.paragraph(self._error, SMALL, theme.error)
        page.heading("Your puzzles")
        if not self._puzzles:
            text = "Those that you make are kept here, with your pupils’ results."
            page.paragraph(text, colour=theme.muted)
        rects = tile_rects(page.rest, 1, _ROW_HEIGHT - 6, 6)
        for (path, puzzle), rect in zip(self._puzzles.items(), rects, strict=False):
            self._draw_puzzle(frame, RowLayout(rect), path, puzzle)
        return page.y + _ROW_HEIGHT * len(self._puzzles)

    def _draw_puzzle(self, frame: Frame, row: RowLayout, path: Path, puzzle: Puzzle) -> None:
        delete_rect, rect = row.right(CONTROL_HEIGHT), row.rest
        tip = "Send it, or mark its results"
        blank_button(frame, rect, f"puzzle: {path.name}", tip, partial(self._open, puzzle))
        picture = FRect(rect.x + 5, rect.y + 5, rect.height - 10, rect.height - 10)
        make_preview = partial(StillPreview, puzzle.picture.cells, puzzle.picture.rule)
        self._previews.draw(frame, picture, path, make_preview)
        x, width = picture.right + 12, rect.right - picture.right - 24
        frame.text(puzzle.title, (x, rect.y + 19), LABEL, max_width=width)
        frame.text(puzzle.instructions, (x, rect.y + 39), SMALL, frame.theme.muted, max_width=width)
        name, delete = f"delete: {path.name}", partial(self._confirm_deleting, path, puzzle)
        button(frame, delete_rect, name, delete, tip="Delete it", icon="delete_outline", look=Look.FLAT)

    def _open(self, puzzle: Puzzle) -> None:
        ResultsDialog(self.shell, puzzle).show()

    def _paste(self) -> None:
        if has_code(text := clipboard_text()):
            receive_text(self.shell, text)
        else:
            self._error = "There is no puzzle or result on the clipboard. Copy the whole message first."

    def _confirm_deleting(self, path: Path, puzzle: Puzzle) -> None:
        def delete(_: str) -> None:
            delete_puzzle(path, puzzle)
            del self._puzzles[path]

        warning = f"“{puzzle.title}” will be deleted, with your answer and its table of results."
        Prompt(self.shell, "Delete this puzzle?", warning, None, "", "Delete", delete).open()
