"""Where a long text wraps. Only the rows that are asked for are worked out, so its length costs nothing."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from ...render.canvas import Canvas
from ...render.text.direction import is_right_to_left
from ...render.text.shaping import continues_letter

_STRETCH = 4_000  # letters; a longer paragraph is wrapped a stretch at a time
_LONGEST_ROW = 300  # letters; less than the canvas will draw


class TextRow(NamedTuple):
    start: int
    end: int  # before any line break
    is_wrapped: bool  # its end is the next row's start


class TextRows:
    def __init__(self, text: str, canvas: Canvas, width: float) -> None:
        self.text, self._canvas, self._width = text, canvas, width
        self._stretches: dict[int, list[TextRow]] = {}

    def at(self, place: int) -> TextRow:
        text, place = self.text, min(place, len(self.text))
        first = text.rfind("\n", 0, place) + 1
        last = len(text) if (found := text.find("\n", place)) < 0 else found
        start = first + max(0, min(place, last - 1) - first) // _STRETCH * _STRETCH
        if start not in self._stretches:
            self._stretches[start] = list(self._wrapped(start, min(last, start + _STRETCH), last))
        rows = self._stretches[start]
        return rows[bisect_right(rows, place, key=lambda row: row.start) - 1]

    def moved(self, row: TextRow, count: int) -> TextRow:
        """The row so many further down, or as far as there are any."""
        for _ in range(abs(count)):
            row = self.at(row.end + (not row.is_wrapped) if count > 0 else max(0, row.start - 1))
        return row

    def page(self, top: TextRow, count: int) -> list[TextRow]:
        rows = [top]
        while len(rows) < count and rows[-1].end < len(self.text):
            rows.append(self.moved(rows[-1], 1))
        return rows

    def words(self, row: TextRow) -> str:
        return self.text[row.start : row.end]

    def left(self, row: TextRow) -> float:
        words = self.words(row)
        return self._width - self._canvas.measure(words) if is_right_to_left(words) else 0

    def x_of(self, row: TextRow, place: int) -> float:
        return self.left(row) + self._canvas.caret(self.words(row), place - row.start)

    def place_at(self, row: TextRow, x: float) -> int:
        stops = [stop for stop in range(row.start, row.end) if not continues_letter(self.text[stop])]
        stops += [row.end] * (not row.is_wrapped)
        return min(stops or [row.start], key=lambda stop: abs(self.x_of(row, stop) - x))

    def _wrapped(self, start: int, stop: int, paragraph_end: int) -> Iterator[TextRow]:
        while True:
            end = start + self._letters_in_row(self.text[start : min(stop, start + _LONGEST_ROW + 1)])
            yield TextRow(start, end, end < paragraph_end)
            if (start := end) == stop:
                return

    def _letters_in_row(self, text: str) -> int:
        """Up to a space if there is one, and always at least one letter."""

        def fitting(cuts: list[int]) -> list[int]:
            return cuts[: bisect_right(cuts, self._width, key=lambda cut: measure(text[:cut].rstrip(" ")))]

        measure = self._canvas.measure
        if len(text) < 2 or (len(text) <= _LONGEST_ROW and measure(text) <= self._width):
            return len(text)
        cuts = [cut for cut in range(1, len(text)) if not continues_letter(text[cut])]
        return (fitting([cut for cut in cuts if text[cut - 1] == " "]) or fitting(cuts) or [len(text) - 1])[
            -1
        ]
