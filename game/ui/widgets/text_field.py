"""A one-line text field."""

from collections.abc import Callable

import pygame
from pygame import FRect

from ...base.errors import LifeglowError
from ...base.letters import replace_undisplayable
from ...render.text.direction import is_right_to_left
from ...render.theme import BODY, RADIUS
from .frame import Control, Frame, Press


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
        raise LifeglowError(
            "Nothing was copied: another program may be using the clipboard. Try again."
        ) from error


class TextField:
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
        self._changed, self._entered, self._longest = on_change, on_enter, max_length
        self.text = ""
        self._caret = 0
        self._all_selected = False

    def set_text(self, text: str) -> None:
        """Set the text, selected, so that typing replaces it."""
        self.text, self._caret, self._all_selected = text, len(text), bool(text)

    def on_text(self, text: str) -> None:
        self._replace(self._caret, self._caret, replace_undisplayable(text[: self._longest]))

    def on_key(self, chord: str) -> bool:
        right = -1 if is_right_to_left(self.text) else 1
        moves = {"←": self._caret - right, "→": self._caret + right, "Home": 0, "End": len(self.text)}
        if chord in moves:
            self._caret, self._all_selected = max(0, min(len(self.text), moves[chord])), False
        elif chord == "Backspace":
            self._replace(max(0, self._caret - 1), self._caret, "")
        elif chord == "Delete":
            self._replace(self._caret, self._caret + 1, "")
        elif chord == "Ctrl+Backspace":
            self._replace(self.text[: self._caret].rstrip().rfind(" ") + 1, self._caret, "")
        elif chord == "Ctrl+A":
            self.set_text(self.text)
        elif chord in ("Ctrl+C", "Ctrl+X") and self.text:
            put_clipboard_text(self.text)
            if chord == "Ctrl+X":
                self._replace(0, len(self.text), "")
        elif chord == "Ctrl+V":
            self.on_text(clipboard_text().strip())
        elif chord == "Enter":
            self._entered()
        else:
            return False
        return True

    def draw(self, frame: Frame, rect: FRect, icon: str = "", has_error: bool = False) -> None:
        theme, focused = frame.theme, frame.focus.focused == self.name
        frame.fill(rect, theme.palette.background, RADIUS)
        frame.outline(rect, theme.error if has_error else theme.accent if focused else theme.border, RADIUS)
        if icon:
            frame.icon(icon, (rect.x + 21, rect.centery), theme.muted)
        inset = 38 if icon else 12
        room = FRect(rect.x + inset, rect.y, rect.width - inset - 10, rect.height)
        composition = frame.focus.composition if focused else ""
        shown = self.text[: self._caret] + composition + self.text[self._caret :]
        caret, width = frame.caret_x(shown, self._caret + len(composition)), frame.measure(shown)
        x = room.x - (max(0, caret + 2 - room.width) if focused else 0)
        if is_right_to_left(shown):
            x = max(room.right - 2 - width, room.x - caret)

        is_whole = focused or is_right_to_left(shown)

        ruler = frame.measuring_copy()

        def place_caret(event: Press) -> None:
            stops = range(len(self.text) + 1)
            self._caret = min(
                stops, key=lambda stop: abs(x + ruler.caret_x(self.text, stop) - event.position[0])
            )
            self._all_selected = not focused and bool(self.text)

        frame.add(
            Control(
                self.name, rect, self._tip, on_press=place_caret, on_key=self.on_key, on_text=self.on_text
            )
        )
        bar = FRect(x + caret, rect.centery - 9, 1.5, 18)
        if focused:
            frame.text_caret = bar
        with frame.clipped(room):
            if focused and self._all_selected:
                frame.fill(FRect(x, rect.centery - 11, width + 1, 22), theme.border, 3)
            elif focused:
                frame.fill(bar, theme.accent)
            if composition:
                left, right = sorted((frame.caret_x(shown, self._caret), caret))
                frame.fill(FRect(x + left, bar.bottom, right - left, 1.5), theme.accent)
            if shown:
                frame.text(shown, (x, rect.centery), max_width=None if is_whole else room.width)
            else:
                frame.text(
                    self.placeholder, (x + 3, rect.centery), BODY, theme.muted, max_width=room.width - 3
                )

    def _replace(self, start: int, end: int, text: str) -> None:
        if self._all_selected:
            start, end, self._all_selected = 0, len(self.text), False
        before, after = self.text[:start], self.text[end:]
        text = text[: max(0, self._longest - len(before) - len(after))]
        self.text, self._caret = before + text + after, start + len(text)
        self._changed()
