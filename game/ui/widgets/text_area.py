"""A text field of many lines."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import NamedTuple

import pygame
from pygame import FRect

from ...base.errors import LifeglowError
from ...render.canvas import Canvas, ScreenPoint
from ...render.text.direction import is_right_to_left
from ...render.text.shaping import continues_letter
from ...render.theme import BODY, RADIUS
from .frame import Control, Drag, Frame, Press
from .text_buffer import TextBuffer, as_typed
from .text_field import clipboard_text, put_clipboard_text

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
        return self.left(row) + self._canvas.caret_x(self.words(row), place - row.start)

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


_BAR, _INSET = 14, 10
_NOTCH = 3  # rows
_DOUBLE_CLICK = 0.4  # seconds
_ERASERS = {"Backspace": -1, "Delete": 1}


class TextArea:
    def __init__(
        self, name: str, placeholder: str, tip: str, text: str, on_change: Callable[[], None], max_length: int
    ) -> None:
        self.name, self._placeholder, self._tip, self._changed = name, placeholder, tip, on_change
        self.buffer = TextBuffer(text)
        self.error = ""
        self._longest = max_length
        self._top = 0  # a place in the first row that shows
        self._column: float | None = None  # that ↑ and ↓ keep to
        self._last_click, self._clicks = (-math.inf, 0), 0
        self._frame: Frame
        self._room: FRect
        self._rows: TextRows

    def on_text(self, text: str) -> None:
        buffer = self.buffer
        text = as_typed(text[: self._longest + 1])
        if len(buffer.text) + len(text) - len(buffer.selected) > self._longest:
            self.error = f"Nothing was added: there is room for {self._longest:,} letters in all."
        else:
            self._edit(lambda: buffer.write(text))

    def on_key(self, chord: str) -> bool:
        buffer, plain = self.buffer, chord.replace("Shift+", "")
        if plain in ("↑", "↓", "PageUp", "PageDown"):
            self._go_by_rows(plain, selecting=plain != chord)
        elif (place := self._destination(plain, selecting=plain != chord)) is not None:
            buffer.go_to(place, selecting=plain != chord)
            self._show_caret()
        elif direction := _ERASERS.get(plain.removeprefix("Ctrl+")):
            if not buffer.selected:
                by_word = buffer.next_word(buffer.caret, direction)
                buffer.go_to(by_word if "Ctrl" in plain else buffer.next_letter(direction), selecting=True)
            self._edit(lambda: buffer.write(""))
        elif plain == "Enter":
            self.on_text("\n")
        elif chord == "Ctrl+A":
            buffer.select(0, len(buffer.text))
        elif chord in ("Ctrl+C", "Ctrl+X"):
            self._copy(cuts=chord == "Ctrl+X")
        elif plain == "Ctrl+V":
            if text := clipboard_text():
                self.on_text(text)
        elif chord in ("Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z"):
            self._edit(buffer.undo if chord == "Ctrl+Z" else buffer.redo)
        else:
            return False
        return True

    def draw(self, frame: Frame, rect: FRect) -> None:
        theme, focused = frame.theme, frame.focus.focused == self.name
        room = FRect(rect.x + _INSET, rect.y + 6, rect.width - _INSET - _BAR - 6, rect.height - 12)
        self._frame, self._room, self._rows = frame, room, TextRows(self.buffer.text, frame, room.width)
        frame.fill(rect, theme.palette.background, RADIUS)
        frame.outline(rect, theme.accent if focused else theme.border, RADIUS)
        frame.add(
            Control(
                self.name,
                rect,
                self._tip * frame.focus.by_keyboard,  # a pointer is nearly always over so large a thing
                on_press=self._press,
                on_wheel=lambda turn: self._scroll(round(-turn.y * _NOTCH)),
                on_key=self.on_key,
                on_text=self.on_text,
                keep_uncovered=True,
            )
        )
        rows, top, caret = self._rows, self._top, self.buffer.caret
        if focused and (composition := frame.focus.composition):
            rows = TextRows(rows.text[:caret] + composition + rows.text[caret:], frame, room.width)
            caret += len(composition)
            top = max(top, rows.moved(rows.at(caret), 1 - self._page_rows).start)
        page = rows.page(rows.at(top), self._page_rows)
        with frame.clipped(room.inflate(8, 4)):
            for index, row in enumerate(page):
                self._draw_row(frame, rows, row, room.y + index * BODY.line_height)
                if focused:
                    self._draw_caret(frame, rows, row, room.y + index * BODY.line_height, caret)
            if not rows.text:
                frame.paragraph(self._placeholder, (room.x + 3, room.y), room.width, BODY, theme.muted)
        if self.buffer.text and (page[0].start or page[-1].end < len(rows.text)):
            self._draw_bar(frame, FRect(rect.right - _BAR - 2, room.y, _BAR, room.height), page)

    @property
    def _page_rows(self) -> int:
        return max(1, int(self._room.height // BODY.line_height))

    def _draw_row(self, frame: Frame, rows: TextRows, row: TextRow, y: float) -> None:
        x, (start, end) = self._room.x, self.buffer.span
        if start < end and start <= row.end and row.start < end:
            first, last = max(start, row.start), min(end, row.end)
            edges = [rows.x_of(row, first), rows.x_of(row, last)]
            if (first, last) == row[:2]:  # its ends may lie anywhere, if it runs both ways
                edges = [rows.left(row), rows.left(row) + frame.measure(rows.words(row))]
            line_break = 5 * (end > row.end and not row.is_wrapped)
            shaded = FRect(x + min(edges), y, max(edges) - min(edges) + line_break, BODY.line_height)
            frame.fill(shaded, frame.theme.hovered)
        frame.text(rows.words(row), (x + rows.left(row), y + BODY.line_height / 2))

    def _draw_caret(self, frame: Frame, rows: TextRows, row: TextRow, y: float, caret: int) -> None:
        """A composition lies between the buffer's caret and this one, and is underlined."""
        x, first, last = self._room.x, max(self.buffer.caret, row.start), min(caret, row.end)
        if first < last:
            left, right = sorted((rows.x_of(row, first), rows.x_of(row, last)))
            frame.fill(FRect(x + left, y + BODY.line_height - 2, right - left, 1.5), frame.theme.accent)
        if row == rows.at(caret):
            across = min(rows.x_of(row, caret), self._room.width + 2)
            frame.text_caret = FRect(x + across, y + 1, 1.5, BODY.line_height - 2)
            frame.fill(frame.text_caret, frame.theme.accent)

    def _draw_bar(self, frame: Frame, track: FRect, page: list[TextRow]) -> None:
        """It goes by letters, because the rows out of sight have not been counted."""
        last_top = max(1, self._last_top)
        length = max(32, track.height * (1 - last_top / len(self.buffer.text)))
        travel = max(1, track.height - length)
        thumb = FRect(track.x + 4, track.y + travel * min(1, page[0].start / last_top), 6, length)

        def press(event: Press) -> Drag:
            grip = (
                event.position[1] - thumb.y if thumb.top <= event.position[1] <= thumb.bottom else length / 2
            )

            def follow(position: ScreenPoint) -> None:
                self._top = round(last_top * max(0, min(1, (position[1] - grip - track.y) / travel)))

            follow(event.position)
            return Drag(follow)

        name = f"{self.name} bar"
        frame.add(Control(name, track, "Scroll (PageUp, PageDown)", on_press=press, focusable=False))
        frame.fill(thumb, frame.theme.muted if frame.is_hovered(name) else frame.theme.disabled, 3)

    @property
    def _last_top(self) -> int:
        return self._rows.moved(self._rows.at(len(self.buffer.text)), 1 - self._page_rows).start

    def _scroll(self, count: int) -> None:
        self._top = min(self._rows.moved(self._rows.at(self._top), count).start, self._last_top)

    def _show_caret(self) -> None:
        row = self._rows.at(self.buffer.caret)
        highest = self._rows.moved(row, 1 - self._page_rows).start
        self._top, self._column = min(max(self._top, highest), row.start, self._last_top), None

    def _edit(self, change: Callable[[], None]) -> None:
        before, self.error = self.buffer.text, ""
        change()
        self._rows = TextRows(self.buffer.text, self._frame, self._room.width)
        self._show_caret()
        if self.buffer.text != before:
            self._changed()

    def _copy(self, cuts: bool) -> None:
        if not self.buffer.selected:
            return
        try:
            put_clipboard_text(self.buffer.selected)
        except LifeglowError as error:
            self.error = str(error)
            return
        if cuts:
            self._edit(lambda: self.buffer.write(""))

    def _destination(self, chord: str, selecting: bool) -> int | None:
        buffer = self.buffer
        row = self._rows.at(buffer.caret)
        if chord[-1] not in "←→":
            ends = {"Home": row.start, "End": row.end - row.is_wrapped}
            return (ends | {"Ctrl+Home": 0, "Ctrl+End": len(buffer.text)}).get(chord)
        direction = 1 if (chord[-1] == "→") != is_right_to_left(self._rows.words(row)) else -1
        if len(chord) > 1:
            return buffer.next_word(buffer.caret, direction)
        return (
            buffer.span[direction > 0] if buffer.selected and not selecting else buffer.next_letter(direction)
        )

    def _go_by_rows(self, chord: str, selecting: bool) -> None:
        buffer, rows = self.buffer, self._rows
        count = (max(1, self._page_rows - 1) if "Page" in chord else 1) * (
            -1 if chord in ("↑", "PageUp") else 1
        )
        row = rows.at(buffer.caret)
        column = rows.x_of(row, buffer.caret) if self._column is None else self._column
        other = rows.moved(row, count)
        end = len(buffer.text) if count > 0 else 0
        buffer.go_to(end if other == row else rows.place_at(other, column), selecting)
        if "Page" in chord:
            self._scroll(count)
        self._show_caret()
        self._column = column

    def _place_at(self, position: ScreenPoint) -> int:
        row = self._rows.moved(
            self._rows.at(self._top), math.floor((position[1] - self._room.y) / BODY.line_height)
        )
        return self._rows.place_at(row, position[0] - self._room.x)

    def _press(self, event: Press) -> Drag | None:
        """Two clicks take a word, and three a paragraph. A finger scrolls."""
        buffer, place, now, top = self.buffer, self._place_at(event.position), perf_counter(), self._top
        is_again = now - self._last_click[0] < _DOUBLE_CLICK and place == self._last_click[1]
        self._last_click, self._clicks, self._column = (now, place), self._clicks % 3 * is_again + 1, None

        def extend(position: ScreenPoint) -> None:
            buffer.go_to(self._place_at(position), selecting=True)
            self._show_caret()

        def slide(position: ScreenPoint) -> None:
            self._top = top
            self._scroll(round((event.position[1] - position[1]) / BODY.line_height))

        if self._clicks == 1:
            buffer.go_to(place, selecting=bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
            return Drag(slide if event.by_finger else extend)
        if self._clicks == 2:
            end = place if buffer.text[place : place + 1].isspace() else buffer.next_word(place, 1)
            buffer.select(buffer.next_word(end, -1), end)
        else:
            buffer.select(buffer.text.rfind("\n", 0, place) + 1, f"{buffer.text}\n".find("\n", place))
        return None
