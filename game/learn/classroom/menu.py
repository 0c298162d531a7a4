"""The classroom's first page, from which to set homework, make a puzzle, or go to a table of results."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...render.canvas import RIGHT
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
from ...world.patterns.snapshot import Snapshot
from ..activities import board_puzzles, puzzle_key
from ..codes import has_code
from ..homework.homework import Homework, as_homework
from ..homework.picker import TaskPicker
from ..homework.ready import ready_homework
from ..homework.teacher_storage import delete_homework, results_key, save_homework, saved_homework
from ..puzzles.puzzle import Puzzle
from .incoming import puzzle_in_play, receive_text
from .maker import edit_puzzle, forget_draft, make_puzzle, resume_draft
from .pupil import HAND_IN_LABEL, hand_in, own_answer
from .results_dialog import ResultsDialog
from .storage import delete_puzzle, result_counts, saved_puzzles
from .stored_draft import stored_draft

_CARD_HEIGHT, _ROW_HEIGHT = 92, 64


class _Card(NamedTuple):
    label: str
    icon: str
    description: str
    on_click: Callable[[], None]


class _Entry(NamedTuple):
    """A row in one of the lists. Its kind and id name its buttons."""

    kind: str
    id: str
    title: str
    description: str
    status: str
    picture: Snapshot
    open: Callable[[], None]
    edit: Callable[[], None] | None = None
    delete: Callable[[], None] | None = None
    tip: str = "Send it, or mark its results"


class ClassroomMenu(PreviewDialog):
    title = "Classroom"
    max_size = (1120.0, 720.0)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._sections: dict[str, list[_Entry]] = {}
        self._reload()
        self._error = ""

    def _cards(self) -> Iterator[_Card]:
        description = "Pick lessons and puzzles to send as one set, or to print."
        yield _Card("Set homework", "playlist_add", description, self._pick_tasks)
        description = "Turn your own board into a puzzle for a class, or a friend."
        yield _Card("Make this a puzzle", "extension", description, partial(make_puzzle, self.shell))
        description = f"Copy the message first. {key_label('Ctrl+V')} does this anywhere."
        yield _Card("Paste homework or results", "content_paste", description, self._paste)
        if play := puzzle_in_play(self.shell):
            description = f"Set “{play.puzzle.title}” for a class, and mark it."
            open_results = partial(self._open, as_homework(play.puzzle))
            yield _Card("Send or mark this puzzle", "assignment", description, open_results)
            if own_answer(play):
                description = f"Your name and your answer to “{play.puzzle.title}”, for your teacher."
                yield _Card(HAND_IN_LABEL, "send", description, partial(hand_in, self.shell, play))

    def draw_page(self, frame: Frame, area: FRect) -> float:
        theme = frame.theme
        rects = tile_rects(area, 3 if area.width > 1000 else 2, _CARD_HEIGHT, 8)
        for card, rect in zip(self._cards(), rects, strict=False):
            blank_button(frame, rect, card.label, card.description, card.on_click)
            frame.icon(card.icon, (rect.x + 36, rect.centery), theme.accent, 36)
            frame.text(card.label, (rect.x + 72, rect.y + 24), HEADING)
            frame.paragraph(card.description, (rect.x + 72, rect.y + 40), rect.width - 84, SMALL, theme.muted)
        page = TextFlow(frame, area.move_to(y=rect.bottom + 8))
        if self._error:
            page.paragraph(self._error, SMALL, theme.error)
        for heading, entries in self._sections.items():
            if entries:
                page.heading(heading)
            for entry in entries:
                self._draw_entry(frame, RowLayout(page.rest.move_to(h=_ROW_HEIGHT - 6)), entry)
                page.y += _ROW_HEIGHT
        return page.y

    def _draw_entry(self, frame: Frame, row: RowLayout, entry: _Entry) -> None:
        for verb, icon, action in (("delete", "delete_outline", entry.delete), ("edit", "edit", entry.edit)):
            rect, name, tip = row.right(CONTROL_HEIGHT, 2), f"{verb}: {entry.id}", f"{verb.capitalize()} it"
            if action:
                button(frame, rect, name, partial(self._do, action), tip=tip, icon=icon, look=Look.FLAT)
        rect, muted = row.rest, frame.theme.muted
        blank_button(frame, rect, f"{entry.kind}: {entry.id}", entry.tip, partial(self._do, entry.open))
        if not frame.is_visible(rect):
            return
        picture = FRect(rect.x + 5, rect.y + 5, rect.height - 10, rect.height - 10)
        make_preview = partial(StillPreview, entry.picture.cells, entry.picture.rule)
        self._previews.draw(frame, picture, (entry.kind, entry.id), make_preview)
        status_width = frame.text(
            entry.status, (rect.right - 12, rect.y + 19), SMALL, frame.theme.accent, RIGHT
        )
        x, width = picture.right + 12, rect.right - picture.right - 24
        frame.text(entry.title, (x, rect.y + 19), LABEL, max_width=width - status_width - 12)
        frame.text(entry.description, (x, rect.y + 39), SMALL, muted, max_width=width)

    def _reload(self) -> None:
        self._sections = self.shell.jobs.wait_for("Finding your puzzles", self._read_sections)

    def _read_sections(self) -> dict[str, list[_Entry]]:
        counts = result_counts()
        own = [self._own_entry(path, puzzle, counts) for path, puzzle in saved_puzzles().items()]
        for index, entry in enumerate(own):
            if any(newer.title == entry.title for newer in own[:index]):
                own[index] = entry._replace(description=f"An older one of this title. {entry.description}")
        built_in = (self._entry(puzzle, puzzle.id, counts) for puzzle in board_puzzles())
        saved = saved_homework()
        ready = (each for each in ready_homework() if all(each.key != own.key for own in saved.values()))
        return {
            "Your homework": [self._homework_entry(each, path, counts) for path, each in saved.items()],
            "Your puzzles": [*self._draft_entries(), *own],
            "Results for the game’s puzzles": [entry for entry in built_in if entry.status],
            "Ready to send": [self._homework_entry(each, None, counts) for each in ready],
        }

    def _homework_entry(self, homework: Homework, path: Path | None, counts: dict[str, int]) -> _Entry:
        """A ready homework has no path. Editing it makes the teacher's own copy."""
        count, tasks = counts.get(results_key(homework)), homework.tasks
        warning = f"“{homework.title}” will be deleted, with its table of results. Its puzzles stay."
        return _Entry(
            kind="homework",
            id=path.name if path else homework.title,
            title=homework.title,
            description=f"{pluralise(len(tasks), 'task')}: {', '.join(task.title for task in tasks)}",
            status=pluralise(count, "result") if count else "",
            picture=tasks[0].picture,
            open=partial(self._open, homework),
            edit=partial(self._pick_tasks, homework, path),
            delete=partial(
                self._confirm_deleting, "homework", warning, partial(delete_homework, path, homework)
            )
            if path
            else None,
        )

    def _entry(self, puzzle: Puzzle, id: str, counts: dict[str, int]) -> _Entry:
        count, open_it = counts.get(puzzle_key(puzzle)), partial(self._open, as_homework(puzzle))
        status = pluralise(count, "result") if count else ""
        return _Entry("puzzle", id, puzzle.title, puzzle.instructions, status, puzzle.picture, open_it)

    def _own_entry(self, path: Path, puzzle: Puzzle, counts: dict[str, int]) -> _Entry:
        warning = f"“{puzzle.title}” will be deleted, with your answer and its table of results."
        return self._entry(puzzle, path.name, counts)._replace(
            edit=partial(edit_puzzle, self.shell, puzzle, path),
            delete=partial(self._confirm_deleting, "puzzle", warning, partial(delete_puzzle, path, puzzle)),
        )

    def _draft_entries(self) -> Iterator[_Entry]:
        if draft := stored_draft():
            title, text = (
                draft.title or "A puzzle with no title",
                draft.instructions or draft.default_instructions,
            )
            carry_on, forget = partial(resume_draft, self.shell, draft), partial(forget_draft, self.shell)
            delete = partial(self._confirm_deleting, "draft", "What you have not saved will be lost.", forget)
            entry = _Entry("draft", "unfinished", title, text, "Unfinished", draft.cropped_source, carry_on)
            yield entry._replace(delete=delete, tip="Carry on making it")

    def _do(self, action: Callable[[], None]) -> None:
        """Show an error here, because the board's notices are behind this dialog."""
        try:
            self._error = ""
            action()
        except LifeglowError as error:
            self._error, self._scroll.offset = str(error), 0

    def _open(self, homework: Homework) -> None:
        ResultsDialog(self.shell, homework).show()

    def _pick_tasks(self, original: Homework | None = None, path: Path | None = None) -> None:
        def save(homework: Homework) -> None:
            self.shell.jobs.wait_for("Saving", partial(save_homework, homework, path))
            message = "Saved. Copy it for your pupils, save a file for them, or print a worksheet."
            if original and path and original.key != homework.key:
                message = "Saved, and its results are kept. Pupils see the change only if you send it again."
            ResultsDialog(self.shell, homework).show_saved(message)

        TaskPicker(self.shell, save, original).open()

    def _paste(self) -> None:
        if has_code(text := clipboard_text()):
            receive_text(self.shell, text)
        else:
            self._error = "There is no puzzle or result on the clipboard. Copy the whole message first."

    def _confirm_deleting(self, noun: str, warning: str, delete: Callable[[], None]) -> None:
        def on_accept(_: str) -> None:
            delete()
            self._reload()

        Prompt(self.shell, f"Delete this {noun}?", warning, None, "", "Delete", on_accept).open()
