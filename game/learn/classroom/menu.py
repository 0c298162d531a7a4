"""The classroom's front page, in Learn: make a puzzle, open one, or go to the results of one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from ...render.layout import RowLayout, tile_rects
from ...render.pixels.previews import StillPreview
from ...render.theme import CONTROL_HEIGHT, HEADING, LABEL, SMALL
from ...ui.dialogs.dialog import Dialog
from ...ui.dialogs.prompt import Prompt
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, blank_button, button
from ...ui.widgets.command import key_label
from ...ui.widgets.frame import Frame
from ...ui.widgets.previews import PreviewPlayer
from ...ui.widgets.scroll import ScrollArea
from ...ui.widgets.text_field import clipboard_text
from ...ui.widgets.text_flow import TextFlow
from ..puzzles.puzzle import Puzzle
from .incoming import puzzle_in_play, receive_text
from .maker import make_puzzle
from .pupil import HAND_IN, hand_in
from .results import answer_to_hand_in
from .results_dialog import TeachersDesk
from .storage import saved_puzzles, unshelve

_CARD, _ROW = 92, 64


class ClassroomHub(Dialog):
    title = "Classroom"
    max_size = (1120.0, 720.0)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._puzzles = shell.jobs.wait_for("Finding your puzzles", saved_puzzles)
        self._scroll, self._previews, self._trouble = ScrollArea("classroom"), PreviewPlayer(), ""

    def update(self, now: float) -> bool:
        return self._previews.update(now)

    def on_key(self, chord: str) -> bool:
        return super().on_key(chord) or self._scroll.on_key(chord)

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        self._scroll.draw(frame, body, partial(self._draw_page, frame))

    def _draw_page(self, frame: Frame, area: FRect) -> float:
        shell, paste = self.shell, key_label("Ctrl+V")
        cards: list[tuple[str, str, str, Callable[[], None]]] = [
            (
                "Make this a puzzle",
                "extension",
                "Turn your own board into a puzzle for a class, or a friend.",
                partial(make_puzzle, shell),
            ),
            (
                "Paste a puzzle or results",
                "content_paste",
                f"Copy the message first. {paste} does this anywhere.",
                self._paste,
            ),
        ]
        if playing := puzzle_in_play(shell):
            title, desk = playing.challenge.title, partial(self._open, playing.challenge)
            cards.append(
                ("Send or mark this puzzle", "assignment", f"Set “{title}” for a class, and mark it.", desk)
            )
            if answer_to_hand_in(playing.play):
                copy = partial(hand_in, shell, playing.play)
                cards.append(
                    (HAND_IN, "send", f"Your name and your answer to “{title}”, for your teacher.", copy)
                )
        for (label, icon, about, click), card in zip(cards, tile_rects(area, 2, _CARD, 8), strict=False):
            blank_button(frame, card, label, about, click)
            frame.icon(icon, (card.x + 36, card.centery), frame.theme.accent, 36)
            frame.text(label, (card.x + 72, card.y + 24), HEADING)
            frame.paragraph(about, (card.x + 72, card.y + 40), card.width - 84, SMALL, frame.theme.muted)
        page = TextFlow(frame, area.move_to(y=card.bottom + 8))
        if self._trouble:
            page.paragraph(self._trouble, SMALL, frame.theme.error)
        page.heading("Your puzzles")
        if not self._puzzles:
            page.paragraph(
                "Those that you make are kept here, with your pupils’ results.", colour=frame.theme.muted
            )
        for (path, puzzle), row in zip(
            self._puzzles.items(), tile_rects(page.rest, 1, _ROW - 6, 6), strict=False
        ):
            self._draw_puzzle(frame, row, path, puzzle)
        return page.y + _ROW * len(self._puzzles)

    def _draw_puzzle(self, frame: Frame, row: FRect, path: Path, puzzle: Puzzle) -> None:
        strip = RowLayout(row)
        last, face = strip.right(CONTROL_HEIGHT), strip.rest
        blank_button(
            frame, face, f"puzzle: {path.name}", "Send it, or mark its results", partial(self._open, puzzle)
        )
        picture = FRect(face.x + 5, face.y + 5, face.height - 10, face.height - 10)
        self._previews.draw(
            frame, picture, path, partial(StillPreview, puzzle.picture.cells, puzzle.picture.rule)
        )
        x, room = picture.right + 12, face.right - picture.right - 24
        frame.text(puzzle.title, (x, face.y + 19), LABEL, max_width=room)
        frame.text(puzzle.goal, (x, face.y + 39), SMALL, frame.theme.muted, max_width=room)
        delete = partial(self._confirm_deleting, path, puzzle)
        button(
            frame,
            last,
            f"delete: {path.name}",
            delete,
            tip="Delete it",
            icon="delete_outline",
            look=Look.FLAT,
        )

    def _open(self, puzzle: Puzzle) -> None:
        TeachersDesk(self.shell, puzzle).show()

    def _paste(self) -> None:
        if not receive_text(self.shell, clipboard_text()):
            self._trouble = "There is no puzzle or result on the clipboard. Copy the whole message first."

    def _confirm_deleting(self, path: Path, puzzle: Puzzle) -> None:
        def delete(_: str) -> None:
            unshelve(path, puzzle)
            del self._puzzles[path]

        about = f"“{puzzle.title}” will be deleted, with your answer and its table of results."
        self.shell.dialogs.open(Prompt(self.shell, "Delete this puzzle?", about, None, "", "Delete", delete))
