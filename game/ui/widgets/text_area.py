"""A text field of many lines. Only the rows in view are wrapped, so a long text costs no more to draw."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import NamedTuple

import pygame
from pygame import FRect

from ...base.errors import LifeglowError
from ...base.letters import grapheme_boundaries
from ...render.canvas import Canvas, ScreenPoint
from ...render.text.direction import is_right_to_left
from ...render.theme import BODY, RADIUS
from .frame import Control, Drag, Frame, Press
from .scroll import scroll_bar
from .text_buffer import REDO_KEYS, UNDO_KEY, TextBuffer, clean_text
from .text_field import clipboard_text, put_clipboard_text

_CHUNK_LENGTH = 4_000  # A longer paragraph is wrapped a chunk at a time.
_MAX_ROW_LENGTH = 300  # This is fewer characters than the canvas will draw at once.


class TextRow(NamedTuple):
    start: int
    end: int  # It excludes any line break.
    is_wrapped: bool  # If True, `end` is also the start of the next row.


class TextRows:
    """A text wrapped to a width. Rows are worked out only when they are asked for."""

    def __init__(self, text: str, canvas: Canvas, width: float) -> None:
        self.text, self._canvas, self._width = text, canvas, width
        self._chunks: dict[int, list[TextRow]] = {}

    def row_at(self, index: int) -> TextRow:
        text, index = self.text, min(index, len(self.text))
        first = text.rfind("\n", 0, index) + 1
        last = len(text) if (found := text.find("\n", index)) < 0 else found
        start = first + max(0, min(index, last - 1) - first) // _CHUNK_LENGTH * _CHUNK_LENGTH
        if start not in self._chunks:
            self._chunks[start] = list(self._wrap(start, min(last, start + _CHUNK_LENGTH), last))
        rows = self._chunks[start]
        return rows[bisect_right(rows, index, key=lambda row: row.start) - 1]

    def row_after(self, row: TextRow, count: int) -> TextRow:
        """Return the row `count` further down (up, if negative), stopping at the text's first or last row."""
        for _ in range(abs(count)):
            row = self.row_at(row.end + (not row.is_wrapped) if count > 0 else max(0, row.start - 1))
        return row

    def page(self, top: TextRow, count: int) -> list[TextRow]:
        rows = [top]
        while len(rows) < count and rows[-1].end < len(self.text):
            rows.append(self.row_after(rows[-1], 1))
        return rows

    def text_of(self, row: TextRow) -> str:
        return self.text[row.start : row.end]

    def left_edge(self, row: TextRow) -> float:
        text = self.text_of(row)
        return self._width - self._canvas.measure(text) if is_right_to_left(text) else 0

    def x_of(self, row: TextRow, index: int) -> float:
        return self.left_edge(row) + self._canvas.caret_x(self.text_of(row), index - row.start)

    def index_at(self, row: TextRow, x: float) -> int:
        stops = [row.start + stop for stop in grapheme_boundaries(self.text_of(row))]
        if row.is_wrapped:
            stops.pop()  # The caret would show on the next row.
        return min(stops or [row.start], key=lambda stop: abs(self.x_of(row, stop) - x))

    def _wrap(self, start: int, stop: int, paragraph_end: int) -> Iterator[TextRow]:
        while True:
            end = start + self._row_length(self.text[start : min(stop, start + _MAX_ROW_LENGTH + 1)])
            yield TextRow(start, end, end < paragraph_end)
            if (start := end) == stop:
                return

    def _row_length(self, text: str) -> int:
        """Return how many characters fit in a row: at least one, and up to a space if there is one."""

        def fitting(cuts: list[int]) -> list[int]:
            return cuts[: bisect_right(cuts, self._width, key=lambda cut: measure(text[:cut].rstrip(" ")))]

        measure = self._canvas.measure
        if len(text) < 2 or (len(text) <= _MAX_ROW_LENGTH and measure(text) <= self._width):
            return len(text)
        cuts = grapheme_boundaries(text)[1:-1]
        after_spaces = [cut for cut in cuts if text[cut - 1] == " "]
        return (fitting(after_spaces) or fitting(cuts) or [len(text) - 1])[-1]


_BAR_WIDTH, _INSET = 14, 10
_ROWS_PER_NOTCH = 3
_DOUBLE_CLICK_SECONDS = 0.4
_DELETE_DIRECTIONS = {"Backspace": -1, "Delete": 1}


class TextArea:
    def __init__(
        self, name: str, placeholder: str, tip: str, text: str, on_change: Callable[[], None], max_length: int
    ) -> None:
        self.name, self._placeholder, self._tip, self._on_change = name, placeholder, tip, on_change
        self.buffer = TextBuffer(clean_text(text))
        self.error = ""
        self._max_length = max_length
        self._top_index = 0  # This is the index of a character in the first visible row.
        self._goal_x: float | None = None  # ↑ and ↓ keep the caret near this x.
        self._last_click, self._clicks_in_a_row = (-math.inf, 0), 0
        self._frame: Frame
        self._text_rect: FRect
        self._rows: TextRows

    def on_text(self, text: str) -> None:
        buffer = self.buffer
        text = clean_text(text[: self._max_length + 1])
        if len(buffer.text) + len(text) - len(buffer.selected_text) > self._max_length:
            self.error = f"Nothing was added: there is room for {self._max_length:,} letters in all."
        else:
            self._edit(lambda: buffer.write(text))

    def on_key(self, chord: str) -> bool:
        buffer, unshifted = self.buffer, chord.replace("Shift+", "")
        if unshifted in ("↑", "↓", "PageUp", "PageDown"):
            self._move_by_rows(unshifted, selecting=unshifted != chord)
        elif (index := self._destination(unshifted, selecting=unshifted != chord)) is not None:
            buffer.move_caret(index, selecting=unshifted != chord)
            self._scroll_to_caret()
        elif direction := _DELETE_DIRECTIONS.get(unshifted.removeprefix("Ctrl+")):
            if not buffer.selected_text:
                by_word = buffer.next_word(buffer.caret, direction)
                end = by_word if "Ctrl" in unshifted else buffer.next_grapheme(direction)
                buffer.move_caret(end, selecting=True)
            self._edit(lambda: buffer.write(""))
        elif unshifted == "Enter":
            self.on_text("\n")
        elif chord == "Ctrl+A":
            buffer.select(0, len(buffer.text))
        elif chord in ("Ctrl+C", "Ctrl+X"):
            self._copy(cuts=chord == "Ctrl+X")
        elif unshifted == "Ctrl+V":
            if text := clipboard_text():
                self.on_text(text)
        elif chord in (UNDO_KEY, *REDO_KEYS):
            self._edit(buffer.undo if chord == UNDO_KEY else buffer.redo)
        else:
            return False
        return True

    def draw(self, frame: Frame, rect: FRect) -> None:
        theme, focused = frame.theme, frame.focus.focused == self.name
        text_rect = FRect(rect.x + _INSET, rect.y + 6, rect.width - _INSET - _BAR_WIDTH - 6, rect.height - 12)
        self._frame, self._text_rect = frame, text_rect
        self._rows = TextRows(self.buffer.text, frame, text_rect.width)
        frame.panel(rect, RADIUS, theme.palette.background, theme.accent if focused else theme.border)
        tip = self._tip if frame.focus.by_keyboard else ""  # A tip on hover would hide the text.
        control = Control(self.name, rect, tip, on_key=self.on_key, on_text=self.on_text, keep_uncovered=True)
        control.on_press = self._on_press
        control.on_wheel = lambda wheel: self._scroll(round(-wheel.y * _ROWS_PER_NOTCH))
        frame.add(control)
        rows, top, caret = self._rows, self._top_index, self.buffer.caret
        if focused and (composition := frame.focus.composition):
            rows = TextRows(rows.text[:caret] + composition + rows.text[caret:], frame, text_rect.width)
            caret += len(composition)
            top = max(top, rows.row_after(rows.row_at(caret), 1 - self._rows_per_page).start)
        page = rows.page(rows.row_at(top), self._rows_per_page)
        with frame.clipped(text_rect.inflate(8, 4)):
            for number, row in enumerate(page):
                self._draw_row(frame, rows, row, text_rect.y + number * BODY.line_height)
                if focused:
                    self._draw_caret(frame, rows, row, text_rect.y + number * BODY.line_height, caret)
            if not rows.text:
                corner = text_rect.x + 3, text_rect.y
                frame.paragraph(self._placeholder, corner, text_rect.width, BODY, theme.muted)
        if self.buffer.text and (page[0].start or page[-1].end < len(rows.text)):
            track = FRect(rect.right - _BAR_WIDTH - 2, text_rect.y, _BAR_WIDTH, text_rect.height)
            self._draw_scroll_bar(frame, track, page)

    @property
    def _rows_per_page(self) -> int:
        return max(1, int(self._text_rect.height // BODY.line_height))

    def _draw_row(self, frame: Frame, rows: TextRows, row: TextRow, y: float) -> None:
        x, (start, end) = self._text_rect.x, self.buffer.selection
        if start < end and start <= row.end and row.start < end:
            first, last = max(start, row.start), min(end, row.end)
            edges = [rows.x_of(row, first), rows.x_of(row, last)]
            # With both left-to-right and right-to-left text, a row's ends need not be at its edges.
            if (first, last) == (row.start, row.end):
                edges = [rows.left_edge(row), rows.left_edge(row) + frame.measure(rows.text_of(row))]
            line_break_width = 5 if end > row.end and not row.is_wrapped else 0
            shaded = FRect(x + min(edges), y, max(edges) - min(edges) + line_break_width, BODY.line_height)
            frame.fill(shaded, frame.theme.hovered)
        frame.text(rows.text_of(row), (x + rows.left_edge(row), y + BODY.line_height / 2))

    def _draw_caret(self, frame: Frame, rows: TextRows, row: TextRow, y: float, caret: int) -> None:
        """Draw the caret, and underline unfinished IME text, from the buffer's caret to `caret`."""
        x, first, last = self._text_rect.x, max(self.buffer.caret, row.start), min(caret, row.end)
        if first < last:
            left, right = sorted((rows.x_of(row, first), rows.x_of(row, last)))
            frame.fill(FRect(x + left, y + BODY.line_height - 2, right - left, 1.5), frame.theme.accent)
        if row == rows.row_at(caret):
            offset = min(rows.x_of(row, caret), self._text_rect.width + 2)
            frame.text_caret = FRect(x + offset, y + 1, 1.5, BODY.line_height - 2)
            frame.fill(frame.text_caret, frame.theme.accent)

    def _draw_scroll_bar(self, frame: Frame, track: FRect, page: list[TextRow]) -> None:
        """Draw a scroll bar that measures in characters, because the number of rows is not known."""
        max_top = max(1, self._max_top_index)
        length = max(32, track.height * (1 - max_top / len(self.buffer.text)))
        travel = max(1, track.height - length)
        thumb = FRect(track.x + 4, track.y + travel * min(1, page[0].start / max_top), 6, length)

        def press(event: Press) -> Drag:
            y = event.position[1]
            grip = y - thumb.y if thumb.top <= y <= thumb.bottom else length / 2

            def follow(position: ScreenPoint) -> None:
                self._top_index = round(max_top * max(0, min(1, (position[1] - grip - track.y) / travel)))

            follow(event.position)
            return Drag(follow)

        scroll_bar(frame, f"{self.name} bar", track, thumb, press)

    @property
    def _max_top_index(self) -> int:
        return self._rows.row_after(self._rows.row_at(len(self.buffer.text)), 1 - self._rows_per_page).start

    def _scroll(self, count: int) -> None:
        top_row = self._rows.row_after(self._rows.row_at(self._top_index), count)
        self._top_index = min(top_row.start, self._max_top_index)

    def _scroll_to_caret(self) -> None:
        row = self._rows.row_at(self.buffer.caret)
        highest = self._rows.row_after(row, 1 - self._rows_per_page).start
        self._top_index = min(max(self._top_index, highest), row.start, self._max_top_index)
        self._goal_x = None

    def _edit(self, change: Callable[[], None]) -> None:
        before, self.error = self.buffer.text, ""
        change()
        self._rows = TextRows(self.buffer.text, self._frame, self._text_rect.width)
        self._scroll_to_caret()
        if self.buffer.text != before:
            self._on_change()

    def _copy(self, cuts: bool) -> None:
        if not self.buffer.selected_text:
            return
        try:
            put_clipboard_text(self.buffer.selected_text)
        except LifeglowError as error:
            self.error = str(error)
            return
        if cuts:
            self._edit(lambda: self.buffer.write(""))

    def _destination(self, chord: str, selecting: bool) -> int | None:
        """Return the index that a key moves the caret to, or None if the key is not a move along a row."""
        buffer = self.buffer
        row = self._rows.row_at(buffer.caret)
        if chord[-1] not in "←→":
            ends = {"Home": row.start, "End": row.end - row.is_wrapped}
            return (ends | {"Ctrl+Home": 0, "Ctrl+End": len(buffer.text)}).get(chord)
        direction = 1 if (chord[-1] == "→") != is_right_to_left(self._rows.text_of(row)) else -1
        if len(chord) > 1:
            return buffer.next_word(buffer.caret, direction)
        if buffer.selected_text and not selecting:
            return buffer.selection[direction > 0]
        return buffer.next_grapheme(direction)

    def _move_by_rows(self, chord: str, selecting: bool) -> None:
        buffer, rows = self.buffer, self._rows
        page = max(1, self._rows_per_page - 1)
        count = {"↑": -1, "↓": 1, "PageUp": -page, "PageDown": page}[chord]
        row = rows.row_at(buffer.caret)
        goal_x = rows.x_of(row, buffer.caret) if self._goal_x is None else self._goal_x
        other = rows.row_after(row, count)
        end = len(buffer.text) if count > 0 else 0
        buffer.move_caret(end if other == row else rows.index_at(other, goal_x), selecting)
        if "Page" in chord:
            self._scroll(count)
        self._scroll_to_caret()
        self._goal_x = goal_x

    def _index_at(self, position: ScreenPoint) -> int:
        rows_down = math.floor((position[1] - self._text_rect.y) / BODY.line_height)
        row = self._rows.row_after(self._rows.row_at(self._top_index), rows_down)
        return self._rows.index_at(row, position[0] - self._text_rect.x)

    def _on_press(self, event: Press) -> Drag | None:
        """Place the caret. Two clicks select a word and three a paragraph. A finger's drag scrolls."""
        buffer, index, now, top = self.buffer, self._index_at(event.position), perf_counter(), self._top_index
        is_repeat = now - self._last_click[0] < _DOUBLE_CLICK_SECONDS and index == self._last_click[1]
        self._clicks_in_a_row = self._clicks_in_a_row % 3 + 1 if is_repeat else 1
        self._last_click, self._goal_x = (now, index), None

        def extend(position: ScreenPoint) -> None:
            buffer.move_caret(self._index_at(position), selecting=True)
            self._scroll_to_caret()

        def slide(position: ScreenPoint) -> None:
            self._top_index = top
            self._scroll(round((event.position[1] - position[1]) / BODY.line_height))

        if self._clicks_in_a_row == 1:
            buffer.move_caret(index, selecting=bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
            return Drag(slide if event.by_finger else extend)
        if self._clicks_in_a_row == 2:
            end = index if buffer.text[index : index + 1].isspace() else buffer.next_word(index, 1)
            buffer.select(buffer.next_word(end, -1), end)
        else:
            buffer.select(buffer.text.rfind("\n", 0, index) + 1, f"{buffer.text}\n".find("\n", index))
        return None
