"""The Notes dialog, for a world's name, author and comments. Each change is applied at once."""

from pygame import FRect

from ..render.canvas import RIGHT
from ..render.layout import RowLayout
from ..render.theme import CONTROL_HEIGHT, LABEL, SMALL
from ..ui.dialogs.dialog import Dialog
from ..ui.shell import Shell
from ..ui.widgets.frame import Frame
from ..ui.widgets.text_area import TextArea
from ..ui.widgets.text_field import TextField
from ..world.patterns.formats.text import AUTHOR_PREFIX, MAX_COMMENT_LETTERS

_MAX_FIELD_LENGTH = 300
_HINT = 'A line such as  [[ LABEL 0 -5 10 "Start" ]]  puts a label on the board: x, y, zoom, words.'


class NotesDialog(Dialog):
    title = "Notes"
    max_size = (900.0, 820.0)
    first_focus = "comments"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._session = shell.board.session
        self._has_edited = False
        name, lines = self._session.document.name, list(self._session.document.comments)
        author_lines = (index for index, line in enumerate(lines) if line.startswith(AUTHOR_PREFIX))
        author_line = next(author_lines, None)
        author = "" if author_line is None else lines.pop(author_line).removeprefix(AUTHOR_PREFIX)
        self._author_line = author_line or 0
        self._name = self._field("name", "A name", "What the pattern is called", name)
        self._author = self._field("author", "Who made it", "Who made or found the pattern", author)
        field_room = max(len(name), _MAX_FIELD_LENGTH) + max(len(author), _MAX_FIELD_LENGTH)
        room = MAX_COMMENT_LETTERS - field_room - len(AUTHOR_PREFIX)
        placeholder = "What is it, and how does it work? This is saved with the pattern."
        tip = "The comments. Ctrl+Z undoes, and Tab moves on"
        self._comments = TextArea("comments", placeholder, tip, "\n".join(lines), self._apply, room)

    def on_key(self, chord: str) -> bool:
        if chord == "Ctrl+S":
            self.close()
            self.shell.run("save")
        return chord == "Ctrl+S" or super().on_key(chord)

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        theme, area = frame.theme, FRect(body.x + 8, body.y, body.width - 18, body.height)
        if path := self._session.document.path:
            self.draw_subtitle(frame, header, path.name)
        row = RowLayout(area.move_to(h=CONTROL_HEIGHT))
        for label, field, share in (("Name", self._name, 0.55), ("Author", self._author, 1)):
            frame.text(label, row.left(frame.measure(label, LABEL)).midleft, LABEL, theme.muted)
            field.draw(frame, row.left(row.rest.width * share - 20 * (share < 1), 16))
        height = area.height - CONTROL_HEIGHT - 38
        self._comments.draw(frame, FRect(area.x, area.y + CONTROL_HEIGHT + 12, area.width, height))
        buffer, y = self._comments.buffer, area.bottom - 8
        line, lines = buffer.text.count("\n", 0, buffer.caret) + 1, buffer.text.count("\n") + 1
        used_width = frame.text(f"Line {line:,} of {lines:,}", (area.right, y), SMALL, theme.muted, RIGHT)
        error = self._comments.error
        colour = theme.error if error else theme.muted
        frame.text(error or _HINT, (area.x, y), SMALL, colour, max_width=area.width - used_width - 12)

    def _field(self, name: str, placeholder: str, tip: str, text: str) -> TextField:
        def focus_next() -> None:
            self.shell.dialogs.focus_on("author" if name == "name" else "comments")

        field = TextField(name, placeholder, tip, self._apply, focus_next, max(_MAX_FIELD_LENGTH, len(text)))
        field.set_text(text)
        return field

    def _apply(self) -> None:
        text = self._comments.buffer.text.rstrip()
        lines = [line.rstrip() for line in text.split("\n")] if text else []
        if author := self._author.text.strip():
            lines.insert(self._author_line, AUTHOR_PREFIX + author)
        before = self._session.document
        notes = before._replace(name=" ".join(self._name.text.split()), comments=tuple(lines))
        self._session.set_notes(notes, continues_edit=self._has_edited)
        self._has_edited |= notes != before
