"""A one-line text field, and the system's clipboard."""

from collections.abc import Callable

import pygame
from pygame import FRect

from ...base.errors import LifeglowError
from ...base.letters import grapheme_boundaries, replace_undisplayable
from ...render.text.direction import is_right_to_left
from ...render.theme import BODY, RADIUS
from .frame import Control, Frame, Press
from .text_buffer import REDO_KEYS, UNDO_KEY, TextBuffer


def clipboard_text() -> str:
    try:
        return pygame.scrap.get_text()
    except UnicodeDecodeError as error:
        return error.object.decode(errors="replace")
    except pygame.error:
        return ""


def put_clipboard_text(text: str) -> None:
    try:
        # SDL takes only UTF-8 with no NUL, and a file's name or comments may be anything.
        pygame.scrap.put_text(text.encode(errors="replace").decode().replace("\0", " "))
    except pygame.error as error:
        message = "Nothing was copied: another program may be using the clipboard. Try again."
        raise LifeglowError(message) from error


class TextField:
    """One line of editable text. Its selection is either all of the text or none of it."""

    def __init__(
        self,
        name: str,
        placeholder: str,
        tip: str,
        on_change: Callable[[], None] = lambda: None,
        on_enter: Callable[[], None] = lambda: None,
        max_length: int = 120,
    ) -> None:
        self.name, self.placeholder, self._tip = name, placeholder, tip
        self._on_change, self._on_enter, self._max_length = on_change, on_enter, max_length
        self._buffer = TextBuffer("")

    @property
    def text(self) -> str:
        return self._buffer.text

    def set_text(self, text: str) -> None:
        """Set the text and select it, so that typing replaces it. This clears the undo history."""
        self._buffer = TextBuffer(text)
        self._select_all()

    def on_text(self, text: str) -> None:
        """Type over the selection, leaving out any graphemes that do not fit."""
        room = max(0, self._max_length - len(self.text) + len(self._buffer.selected_text))
        text = replace_undisplayable(text[: room + 1])
        self._buffer.write(text[: max(end for end in grapheme_boundaries(text) if end <= room)])
        self._on_change()

    def on_key(self, chord: str) -> bool:
        buffer = self._buffer
        if chord in ("←", "→"):
            is_forwards = (chord == "→") != is_right_to_left(self.text)
            buffer.move_caret(buffer.next_grapheme(1 if is_forwards else -1))
        elif chord in ("Home", "End"):
            buffer.move_caret(0 if chord == "Home" else len(self.text))
        elif chord in ("Backspace", "Delete"):
            self._delete_to(buffer.next_grapheme(1 if chord == "Delete" else -1))
        elif chord == "Ctrl+Backspace":
            self._delete_to(self.text[: buffer.caret].rstrip().rfind(" ") + 1)
        elif chord == "Ctrl+A":
            self._select_all()
        elif chord in ("Ctrl+C", "Ctrl+X") and self.text:
            put_clipboard_text(self.text)
            if chord == "Ctrl+X":
                self._select_all()
                self.on_text("")
        elif chord == "Ctrl+V":
            self.on_text(clipboard_text().strip())
        elif chord in (UNDO_KEY, *REDO_KEYS):
            before = self.text
            (buffer.undo if chord == UNDO_KEY else buffer.redo)()
            if self.text != before:
                self._on_change()
        elif chord == "Enter":
            self._on_enter()
        else:
            return False
        return True

    def draw(self, frame: Frame, rect: FRect, icon: str = "", has_error: bool = False) -> None:
        theme, focused = frame.theme, frame.focus.focused == self.name
        border = theme.error if has_error else theme.accent if focused else theme.border
        frame.panel(rect, RADIUS, theme.palette.background, border)
        if icon:
            frame.icon(icon, (rect.x + 21, rect.centery), theme.muted)
        inset = 38 if icon else 12
        room = FRect(rect.x + inset, rect.y, rect.width - inset - 10, rect.height)
        composition = frame.focus.composition if focused else ""
        shown = self.text[: self._buffer.caret] + composition + self.text[self._buffer.caret :]
        caret, width = frame.caret_x(shown, self._buffer.caret + len(composition)), frame.measure(shown)
        x = room.x - (max(0, caret + 2 - room.width) if focused else 0)
        if is_right_to_left(shown):
            x = max(room.right - 2 - width, room.x - caret)
        is_whole = focused or is_right_to_left(shown)  # Otherwise long text ends in an ellipsis.
        ruler = frame.measuring_copy()

        def place_caret(event: Press) -> None:
            def distance(index: int) -> float:
                return abs(x + ruler.caret_x(self.text, index) - event.position[0])

            if focused:
                self._buffer.move_caret(min(grapheme_boundaries(self.text), key=distance))
            else:
                self._select_all()

        name, tip = self.name, self._tip
        frame.add(Control(name, rect, tip, on_press=place_caret, on_key=self.on_key, on_text=self.on_text))
        bar = FRect(x + caret, rect.centery - 9, 1.5, 18)
        if focused:
            frame.text_caret = bar
        with frame.clipped(room):
            if focused and self._buffer.selected_text:
                frame.fill(FRect(x, rect.centery - 11, width + 1, 22), theme.border, 3)
            elif focused:
                frame.fill(bar, theme.accent)
            if composition:
                left, right = sorted((frame.caret_x(shown, self._buffer.caret), caret))
                frame.fill(FRect(x + left, bar.bottom, right - left, 1.5), theme.accent)
            if shown:
                frame.text(shown, (x, rect.centery), max_width=None if is_whole else room.width)
            else:
                at = x + 3, rect.centery
                frame.text(self.placeholder, at, BODY, theme.muted, max_width=room.width - 3)

    def _select_all(self) -> None:
        self._buffer.select(0, len(self.text))

    def _delete_to(self, index: int) -> None:
        """Delete the selection or, if there is none, the text between the caret and `index`."""
        if not self._buffer.selected_text:
            self._buffer.move_caret(index, selecting=True)
        self.on_text("")
