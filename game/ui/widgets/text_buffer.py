"""Text of many lines as it is edited: the caret, the selection, and undo."""

import re
from collections import deque
from typing import NamedTuple

from ...base.letters import JOINER, replace_undisplayable
from ...render.text.shaping import continues_letter

_MOST_UNDONE = 2_000
_LONGEST_WORD = 200
_WORD = re.compile(r"\s*(?:[^\s!-/:-@\[-^`{-~]+|\S)?")  # all but spaces and ASCII's signs belongs in words


class _Splice(NamedTuple):
    at: int
    old: str
    new: str


def as_typed(text: str) -> str:
    """With one kind of line break, spaces for tabs, and no control letters."""
    lines = f"{text}.".splitlines()  # the stop keeps a last line break
    return "\n".join(replace_undisplayable(line.expandtabs()) for line in lines)[:-1]


class TextBuffer:
    def __init__(self, text: str) -> None:
        self.text = as_typed(text)
        self.caret = self.anchor = 0  # the selection lies between them
        self._past: deque[_Splice] = deque(maxlen=_MOST_UNDONE)
        self._future: list[_Splice] = []
        self._is_typing = False

    @property
    def span(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    def go_to(self, place: int, selecting: bool = False) -> None:
        self.caret, self._is_typing = max(0, min(len(self.text), place)), False
        if not selecting:
            self.anchor = self.caret

    def select(self, start: int, end: int) -> None:
        self.go_to(start)
        self.go_to(end, selecting=True)

    def is_between_letters(self, place: int) -> bool:
        """An accent stays with its letter, and joined emoji with each other."""
        text = self.text
        if not 0 < place < len(text) or "\n" in text[place - 1 : place + 1]:
            return True
        return not (continues_letter(text[place]) or text[place - 1] == JOINER)

    def next_letter(self, direction: int) -> int:
        place = self.caret + direction
        while not self.is_between_letters(place):
            place += direction
        return max(0, min(len(self.text), place))

    def next_word(self, place: int, direction: int) -> int:
        ahead = self.text[place : place + _LONGEST_WORD]
        behind = self.text[max(0, place - _LONGEST_WORD) : place][::-1]
        word = _WORD.match(ahead if direction > 0 else behind)
        return place + direction * (word.end() if word else 0)

    def write(self, new: str) -> None:
        """In place of the selection. A word that is typed is undone as one."""
        old, at = self.selected, self.span[0]
        if not (old or new):
            return
        splice = _Splice(at, old, new)
        goes_on = self._is_typing and len(new) == 1 and not new.isspace()
        self._apply(splice)
        if goes_on:
            last = self._past.pop()
            splice = last._replace(new=last.new + new)
        self._past.append(splice)
        self._future.clear()
        self._is_typing = len(new) == 1

    def undo(self) -> None:
        if self._past:
            at, old, new = splice = self._past.pop()
            self._future.append(splice)
            self._apply(_Splice(at, new, old))

    def redo(self) -> None:
        if self._future:
            self._past.append(self._future.pop())
            self._apply(self._past[-1])

    def _apply(self, splice: _Splice) -> None:
        at, old, new = splice
        self.text = self.text[:at] + new + self.text[at + len(old) :]
        self.go_to(at + len(new))
