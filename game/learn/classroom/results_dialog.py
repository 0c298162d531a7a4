"""One puzzle on the teacher's desk: sending it out, and the table of what has come back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pygame import FRect

from ...base.atomic import write_atomically
from ...base.counts import pluralise, star_rating
from ...base.errors import LifeglowError
from ...render.canvas import CENTRE
from ...render.layout import RowLayout, tile_rects
from ...render.theme import BODY, CONTROL_HEIGHT, HEADING, LABEL, SMALL
from ...ui.dialogs.dialog import Dialog
from ...ui.dialogs.file_chooser import choose_file
from ...ui.dialogs.prompt import Prompt
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, blank_button, button, button_width
from ...ui.widgets.command import key_label
from ...ui.widgets.frame import Frame
from ...ui.widgets.scroll import ScrollArea
from ...ui.widgets.text_field import clipboard_text, put_clipboard_text
from ..puzzles.puzzle import Puzzle
from ..start import begin_activity
from .marking import MarkedRow, Marker, Standing, describe_totals, marks_csv
from .replay import replay
from .results import Submission, submissions_in_files, submissions_in_text
from .sending import pupils_copy, puzzle_text
from .storage import file_stem, forget_results, keep_results, stored_results

_Act = Callable[[], str | None]  # gives what to tell the teacher
_Button = tuple[str, str, str, _Act | None]  # label, icon, tip


class TeachersDesk(Dialog):
    max_size = (1120.0, 720.0)

    def __init__(self, shell: Shell, challenge: Puzzle) -> None:
        super().__init__(shell)
        self.challenge, self.title, self.marker = challenge, challenge.title, Marker(challenge)
        self.rows: list[MarkedRow] = []
        self.message, self._is_troubled = "", False
        self._deliveries: list[Submission] = []
        self._order, self._scroll = "", ScrollArea("results")

    def show(self, message: str = "") -> None:
        self._come_forward()
        self.doing(lambda: self._mark() or message)

    def doing(self, act: _Act) -> None:
        """A refusal is shown here, because the board's messages are behind this dialog."""
        try:
            self.message, self._is_troubled = act() or "", False
        except LifeglowError as error:
            self.complain(error)

    def complain(self, error: LifeglowError) -> None:
        self.message, self._is_troubled = str(error), True

    def take(self, deliveries: list[Submission]) -> str:
        before = len(self.rows)
        keep_results(self.marker.key, deliveries)
        trouble = self._mark()
        self._order, self._scroll.offset = "", ROW * before
        return trouble or f"Added {pluralise(len(deliveries), 'result')}."

    def take_text(self, text: str) -> str:
        if not (
            deliveries := self.shell.jobs.wait_for("Reading the results", partial(submissions_in_text, text))
        ):
            raise LifeglowError("There is no result in that text. Pupils get one from Copy my result.")
        return self.take(deliveries)

    def take_files(self, *paths: Path) -> str:
        return self.take(
            self.shell.jobs.wait_for("Reading the results", partial(submissions_in_files, paths))
        )

    def on_key(self, chord: str) -> bool:
        if chord == "Ctrl+C":
            self.doing(self._copy)
        return chord == "Ctrl+C" or super().on_key(chord) or self._scroll.on_key(chord)

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        theme, rows, paste = frame.theme, self.rows, key_label("Ctrl+V")
        inner = FRect(body.x + 8, body.y, body.width - 18, CONTROL_HEIGHT)
        copy = f"As text for an e-mail or a chat, without your answer ({key_label('Ctrl+C')})"
        sending: list[_Button] = [
            ("Copy for pupils", "content_copy", copy, self._copy),
            ("Save a pupil’s file", "save_alt", "A file without your answer", self._save_puzzle),
            ("Try it", "play_arrow", "Play it as a pupil would", self._try),
        ]
        marking: list[_Button] = [
            ("Paste results", "content_paste", f"Any number at once ({paste})", self._paste),
            ("Open a file", "folder_open", "A file of results, or a saved e-mail", self._open),
            ("Save CSV", "table_chart", "The table, for a spreadsheet", self._save_csv if rows else None),
            ("Clear", "delete_outline", "Empty the table", self._confirm_clearing if rows else None),
        ]
        self._draw_buttons(frame, inner, "Send", sending, not rows)
        self._draw_buttons(frame, inner.move(0, 48), "Mark", marking, bool(rows))
        colour = theme.error if self._is_troubled else theme.accent
        top = max(
            body.y + 120, frame.paragraph(self.message, (inner.x, body.y + 96), inner.width, SMALL, colour)
        )
        table = FRect(body.x + 4, top + 34, body.width - 4, body.bottom - top - 58)
        if not rows:
            x, y = table.centerx, table.centery - 40
            frame.icon("move_to_inbox", (x, y - 50), theme.muted, 48)
            frame.text("No results yet", (x, y), HEADING, align=CENTRE)
            frame.text(
                "Pupils solve it, press Copy my result and send you that.",
                (x, y + 30),
                BODY,
                theme.muted,
                CENTRE,
            )
            frame.text(
                f"Paste their messages here with {paste}, or drop files.",
                (x, y + 54),
                BODY,
                theme.muted,
                CENTRE,
            )
            return
        draw_headings(frame, FRect(table.x + 4, top + 2, table.width - 18, 30), self._order, self._sort)
        self._scroll.draw(
            frame, table, partial(draw_rows, frame, self._sorted, self._watch, self._confirm_removing)
        )
        frame.text(describe_totals(rows), (inner.x, body.bottom - 8), SMALL, max_width=inner.width)

    @property
    def _sorted(self) -> list[tuple[int, MarkedRow]]:
        key = ORDERS.get(self._order)
        return sorted(enumerate(self.rows), key=lambda each: key(each[1]) if key else each[0])

    def _draw_buttons(
        self, frame: Frame, rect: FRect, heading: str, buttons: list[_Button], leads: bool
    ) -> None:
        strip = RowLayout(rect)
        frame.text(heading, strip.left(44).midleft, LABEL, frame.theme.muted)
        for index, (label, icon, tip, act) in enumerate(buttons):
            place, click = strip.left(button_width(frame, label, icon)), act and partial(self.doing, act)
            look = Look.PRIMARY if leads and not index else Look.PLAIN
            button(frame, place, label, click, tip=tip, label=label, icon=icon, look=look)

    def _come_forward(self) -> None:
        self.shell.dialogs.close_all()
        self.shell.dialogs.open(self)

    def _mark(self) -> str:
        """Gives what was wrong with the stored results."""
        troubles: list[str] = []
        deliveries = stored_results(self.marker.key, troubles.append)
        self.rows = self.shell.jobs.wait_for("Marking", partial(self.marker.mark, deliveries))
        self._deliveries = deliveries
        return " ".join(troubles)

    def _sort(self, order: str) -> None:
        self._order, self._scroll.offset = "" if order == self._order else order, 0

    def _copy(self) -> str:
        put_clipboard_text(puzzle_text(self.challenge))
        return f"Copied. Paste it into a message. Pupils copy it and press {key_label('Ctrl+V')} in Lifeglow."

    def _paste(self) -> str:
        return self.take_text(clipboard_text())

    def _try(self) -> None:
        begin_activity(self.shell, replace(self.challenge, solution=None))

    def _open(self) -> None:
        choose_file(self.shell, "Open results", (), partial(self._with_file, self.take_files))

    def _save_puzzle(self) -> None:
        self._save("Save a pupil’s file", ".toml", file_stem(self.title), pupils_copy(self.challenge))

    def _save_csv(self) -> None:
        data = marks_csv(row for _, row in self._sorted)
        self._save("Save the table", ".csv", f"{file_stem(self.title)} results", data)

    def _save(self, title: str, extension: str, name: str, data: bytes) -> None:
        def write(path: Path) -> str:
            write_atomically(path, data)
            return f"Saved {path}."

        choose_file(self.shell, title, (extension,), partial(self._with_file, write), name)

    def _with_file(self, act: Callable[[Path], str], path: Path) -> None:
        self._come_forward()  # the system's file dialog has closed it
        self.doing(partial(act, path))

    def _watch(self, index: int) -> None:
        def leave() -> None:
            self.shell.show_own_board()
            self.show()

        indexes, rows = zip(*(each for each in self._sorted if each[1].attempt), strict=True)
        replay(self.shell, self.challenge, rows, indexes.index(index), leave)

    def _confirm_removing(self, index: int) -> None:
        about = f"This result{f' from {name}' if (name := self.rows[index].name) else ''} will be forgotten."
        self._confirm("Take it off the table?", about, "Remove", self._deliveries[index])

    def _confirm_clearing(self) -> None:
        self._confirm(
            "Clear the table?", f"{pluralise(len(self.rows), 'result')} will be forgotten.", "Clear"
        )

    def _confirm(self, title: str, about: str, verb: str, only: Submission | None = None) -> None:
        def forget(_: str) -> None:
            forget_results(self.marker.key, only)
            self.doing(self._mark)

        self.shell.dialogs.open(Prompt(self.shell, title, about, None, "", verb, forget))


ROW = 48
ORDERS: dict[str, Callable[[MarkedRow], Any]] = {
    "Name": lambda row: (not row.name, row.name.casefold()),
    "Result": lambda row: (list(Standing).index(row.standing), -row.stars),
}


def draw_headings(frame: Frame, rect: FRect, order: str, sort: Callable[[str], None]) -> None:
    name, result, remark, _ = _columns(rect)
    for label, place in (("Name", name), ("Result", result)):
        look, face = (
            Look.CHOSEN if label == order else Look.FLAT,
            FRect(place.x - 8, place.y, 62, place.height),
        )
        ink = blank_button(frame, face, f"by {label}", f"Sort by {label.lower()}", partial(sort, label), look)
        frame.text(label, place.midleft, LABEL, ink)
    frame.text("What happened", remark.midleft, LABEL)


def draw_rows(
    frame: Frame,
    rows: Sequence[tuple[int, MarkedRow]],
    watch: Callable[[int], None],
    remove: Callable[[int], None],
    area: FRect,
) -> float:
    theme = frame.theme
    for (index, row), place in zip(rows, tile_rects(area, 1, ROW - 4, 4), strict=False):
        if not frame.is_visible(place.inflate(0, 4 * ROW)):  # a few more, for Tab to reach
            continue
        name, result, remark, end = _columns(place)
        click, face = partial(watch, index) if row.attempt else None, place.move_to(w=place.width - 38)
        blank_button(
            frame, face, f"result {index}", f"{'Replay it. ' * bool(click)}Source: {row.source}", click
        )
        is_marked = row.standing is Standing.MARKED
        ink = theme.text if is_marked else theme.muted
        frame.text(row.name or f"({row.source})", name.midleft, BODY, ink, max_width=name.width)
        if is_marked and row.stars:
            frame.text(star_rating(row.stars), result.midleft, BODY, theme.highlight)
        else:
            colour = theme.error if row.standing is Standing.DAMAGED else ink
            frame.text(row.label, result.midleft, SMALL, colour)
        first, *rest = frame.wrap(row.remark, remark.width, SMALL)
        for line, dy in ((first, -9), (" ".join(rest), 9)) if rest else ((first, 0),):
            frame.text(line, (remark.x, remark.centery + dy), SMALL, theme.muted, max_width=remark.width + 1)
        if click:
            frame.icon("play_arrow", (face.right - 18, face.centery), theme.accent)
        drop, tip = partial(remove, index), "Take this off the table"
        button(frame, end, f"remove {index}", drop, tip=tip, icon="close", look=Look.FLAT)
    return area.y + ROW * len(rows)


def _columns(rect: FRect) -> tuple[FRect, FRect, FRect, FRect]:
    strip = RowLayout(rect.move_to(x=rect.x + 12, w=rect.width - 12))
    end = strip.right(34, 40)
    return strip.left(rect.width * 0.25), strip.left(104), strip.rest, end
