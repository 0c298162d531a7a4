"""Text as it is edited: the caret, the selection and the undo history."""

import re
from collections import deque
from typing import NamedTuple

from ...base.letters import grapheme_boundaries, replace_undisplayable

_MAX_UNDO_STEPS = 2_000
_MAX_WORD_LENGTH = 200
_MAX_GRAPHEME_LENGTH = 200  # It is even, so that looking back this far never starts in the middle of a flag.
# A word is a run of anything but spaces and ASCII punctuation.
_WORD = re.compile(r"\s*(?:[^\s!-/:-@\[-^`{-~]+|\S)?")
UNDO_KEY, REDO_KEYS = "Ctrl+Z", ("Ctrl+Y", "Ctrl+Shift+Z")


class _Splice(NamedTuple):
    """One edit: at index `start`, the text `old` became `new`."""

    start: int
    old: str
    new: str


def clean_text(text: str) -> str:
    """Return the text with one kind of line break, spaces for tabs, and no control characters."""
    lines = f"{text}.".splitlines()  # The full stop keeps a final line break.
    return "\n".join(replace_undisplayable(line.expandtabs()) for line in lines)[:-1]


class TextBuffer:
    def __init__(self, text: str) -> None:
        self.text = text
        self.caret = self.anchor = 0  # The selection lies between these two indexes.
        self._undo_stack: deque[_Splice] = deque(maxlen=_MAX_UNDO_STEPS)
        self._redo_stack: list[_Splice] = []
        self._is_typing = False

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    @property
    def selected_text(self) -> str:
        return self.text[slice(*self.selection)]

    def move_caret(self, index: int, selecting: bool = False) -> None:
        self.caret, self._is_typing = max(0, min(len(self.text), index)), False
        if not selecting:
            self.anchor = self.caret

    def select(self, start: int, end: int) -> None:
        self.move_caret(start)
        self.move_caret(end, selecting=True)

    def next_grapheme(self, direction: int) -> int:
        """Return the index that is one grapheme after the caret, or before it if `direction` is -1."""
        if direction > 0:
            ahead = self.text[self.caret : self.caret + _MAX_GRAPHEME_LENGTH]
            return self.caret + (grapheme_boundaries(ahead)[1] if ahead else 0)
        start = max(0, self.caret - _MAX_GRAPHEME_LENGTH)
        behind = self.text[start : self.caret]
        return start + (grapheme_boundaries(behind)[-2] if behind else 0)

    def next_word(self, index: int, direction: int) -> int:
        """Return the index that is one word after `index`, or before it if `direction` is -1."""
        ahead = self.text[index : index + _MAX_WORD_LENGTH]
        behind = self.text[max(0, index - _MAX_WORD_LENGTH) : index][::-1]
        word = _WORD.match(ahead if direction > 0 else behind)
        return index + direction * (word.end() if word else 0)

    def write(self, new: str) -> None:
        """Replace the selection. The letters of a typed word become one undo step."""
        old, start = self.selected_text, self.selection[0]
        if not (old or new):
            return
        splice = _Splice(start, old, new)
        continues_word = self._is_typing and len(new) == 1 and not new.isspace()
        self._apply(splice)
        if continues_word:
            last = self._undo_stack.pop()
            splice = last._replace(new=last.new + new)
        self._undo_stack.append(splice)
        self._redo_stack.clear()
        self._is_typing = len(new) == 1

    def undo(self) -> None:
        if self._undo_stack:
            start, old, new = splice = self._undo_stack.pop()
            self._redo_stack.append(splice)
            self._apply(_Splice(start, new, old))

    def redo(self) -> None:
        if self._redo_stack:
            self._undo_stack.append(self._redo_stack.pop())
            self._apply(self._undo_stack[-1])

    def _apply(self, splice: _Splice) -> None:
        start, old, new = splice
        self.text = self.text[:start] + new + self.text[start + len(old) :]
        self.move_caret(start + len(new))
