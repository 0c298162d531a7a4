"""A menu that drops from a button. A long one is set out in groups, in as many columns as it needs."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from pygame import FRect

from ...render.canvas import RIGHT
from ...render.theme import BODY, CAPTION, GAP, SMALL
from .buttons import Look, blank_button
from .command import Action
from .frame import Control, Frame
from .scene import DialogStack, Scene

_ROW_HEIGHT, _TWO_LINE_ROW_HEIGHT, _HEADING_HEIGHT, _PADDING = 36, 48, 28, 6
_MAX_COLUMN_HEIGHT = 480  # This leaves the smallest window room for a tooltip below the menu.


class MenuItem(NamedTuple):
    label: str
    tip: str
    on_pick: Callable[[], None] | None
    note: str = ""  # It is shown at the right, as a shortcut is.
    icon: str = ""
    chosen: bool = False
    group: str = ""
    description: str = ""  # This second line is for a label that does not explain itself.

    @classmethod
    def of(cls, action: Action) -> "MenuItem":
        return cls(action.label, action.tooltip, action.run, action.shortcut, action.icon)

    @property
    def height(self) -> float:
        return _TWO_LINE_ROW_HEIGHT if self.description else _ROW_HEIGHT


class Menu(Scene):
    def __init__(self, dialogs: DialogStack, anchor: str, items: Sequence[MenuItem]) -> None:
        """`anchor` is the name of the control that the menu drops from."""
        self._dialogs, self._anchor, self._items = dialogs, anchor, items
        self._columns = _split_into_columns(items)
        self.first_focus = next((item for item in items if item.chosen), items[0]).label

    def draw(self, frame: Frame) -> None:
        box = self._panel_rect(frame)
        frame.controls.clear()
        frame.add(Control("outside", frame.rect, on_click=self._dialogs.close, focusable=False))
        frame.add(Control("menu panel", box, focusable=False, keep_uncovered=True))
        frame.panel(box, 12)
        width = box.width / len(self._columns)
        for index, column in enumerate(self._columns):
            x, y = box.x + index * width + _PADDING, box.y + _PADDING
            for group, members in groupby(column, key=lambda item: item.group):
                if group:
                    heading_width = frame.text(group, (x + 11, y + 16), CAPTION, frame.theme.accent)
                    line = FRect(x + heading_width + 20, y + 16, width - heading_width - 44, 1)
                    frame.fill(line, frame.theme.border)
                    y += _HEADING_HEIGHT
                for item in members:
                    self._draw_item(frame, FRect(x, y, width - 2 * _PADDING, item.height), item)
                    y += item.height

    def on_key(self, chord: str) -> bool:
        focused = next((item for item in self._items if item.label == self._dialogs.focus.focused), None)
        if chord == "Esc":
            self._dialogs.close()
        elif chord in ("Enter", "Space") and focused and focused.on_pick:
            self._pick(focused.on_pick)
        return chord in ("Esc", "Enter", "Space")

    def _draw_item(self, frame: Frame, row: FRect, item: MenuItem) -> None:
        click = partial(self._pick, item.on_pick) if item.on_pick else None
        look = Look.CHOSEN if item.chosen else Look.FLAT
        y = row.y + (16 if item.description else _ROW_HEIGHT / 2)
        text_colour = blank_button(frame, row, item.label, item.tip, click, look)
        frame.icon("check" if item.chosen else item.icon, (row.x + 20, y), text_colour, 18)
        frame.text(item.label, (row.x + 38, y), BODY, text_colour)
        frame.text(item.note, (row.right - 12, y), SMALL, frame.theme.muted, RIGHT)
        frame.text(item.description, (row.x + 38, y + 18), CAPTION, frame.theme.muted)

    def _panel_rect(self, frame: Frame) -> FRect:
        anchor = control.rect if (control := frame.find(self._anchor)) else FRect(frame.rect.center, (0, 0))
        label_widths = (frame.measure(item.label) + frame.measure(item.note, SMALL) for item in self._items)
        description_widths = (frame.measure(item.description, CAPTION) - 28 for item in self._items)
        width = (90 + max(*label_widths, *description_widths)) * len(self._columns)
        height = max(map(_column_height, self._columns)) + 2 * _PADDING
        box = FRect(anchor.x, anchor.bottom + GAP, max(width, anchor.width), height)
        if anchor.centery > frame.rect.centery:
            box.bottom = anchor.top - GAP
        return box.clamp(frame.rect.inflate(-2 * GAP, -2 * GAP))

    def _pick(self, on_pick: Callable[[], None]) -> None:
        self._dialogs.close()
        on_pick()


def _column_height(column: Sequence[MenuItem]) -> float:
    headings = {item.group for item in column if item.group}
    return sum(item.height for item in column) + _HEADING_HEIGHT * len(headings)


def _split_into_columns(items: Sequence[MenuItem]) -> list[list[MenuItem]]:
    """Share the items among columns without splitting a group."""
    columns: list[list[MenuItem]] = []
    for _, members in groupby(items, key=lambda item: item.group):
        group = list(members)
        if columns and _column_height(columns[-1] + group) <= _MAX_COLUMN_HEIGHT:
            columns[-1] += group
        else:
            columns.append(group)
    return columns
