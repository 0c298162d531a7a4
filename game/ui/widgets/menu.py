"""A list of choices that drops from a button. A long one is in groups, in as many columns as it needs."""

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

_ROW, _EXPLAINED_ROW, _HEADING, _PADDING = 36, 48, 28, 6
_TALLEST = 480  # a column, so that the smallest window has room for a tooltip below it


class MenuItem(NamedTuple):
    label: str
    tip: str
    on_pick: Callable[[], None] | None
    note: str = ""
    icon: str = ""
    chosen: bool = False
    group: str = ""
    description: str = ""  # a second line, for a label that does not explain itself

    @classmethod
    def of(cls, action: Action) -> "MenuItem":
        return cls(action.label, action.tooltip, action.run, action.shortcut, action.icon)

    @property
    def height(self) -> float:
        return _EXPLAINED_ROW if self.description else _ROW


class Menu(Scene):
    def __init__(self, dialogs: DialogStack, anchor: str, choices: Sequence[MenuItem]) -> None:
        """`anchor` names the control that it opens from."""
        self._dialogs, self._anchor, self._choices = dialogs, anchor, choices
        self._columns = _in_columns(choices)
        self.first_focus = next((choice for choice in choices if choice.chosen), choices[0]).label

    def draw(self, frame: Frame) -> None:
        box = self._place(frame)
        frame.controls.clear()
        frame.add(Control("outside", frame.rect, on_click=self._dialogs.close, focusable=False))
        frame.add(Control("menu panel", box, focusable=False, keep_uncovered=True))
        frame.fill(box, frame.theme.panel, 12)
        frame.outline(box, frame.theme.border, 12)
        width = box.width / len(self._columns)
        for index, column in enumerate(self._columns):
            x, y = box.x + index * width + _PADDING, box.y + _PADDING
            for group, members in groupby(column, key=lambda choice: choice.group):
                if group:
                    used = frame.text(group, (x + 11, y + 16), CAPTION, frame.theme.accent)
                    frame.fill(FRect(x + used + 20, y + 16, width - used - 44, 1), frame.theme.border)
                    y += _HEADING
                for choice in members:
                    self._draw_choice(frame, FRect(x, y, width - 2 * _PADDING, choice.height), choice)
                    y += choice.height

    def on_key(self, chord: str) -> bool:
        focused = next(
            (choice for choice in self._choices if choice.label == self._dialogs.focus.focused), None
        )
        if chord == "Esc":
            self._dialogs.close()
        elif chord in ("Enter", "Space") and focused and focused.on_pick:
            self._pick(focused.on_pick)
        return chord in ("Esc", "Enter", "Space")

    def _draw_choice(self, frame: Frame, row: FRect, choice: MenuItem) -> None:
        click = partial(self._pick, choice.on_pick) if choice.on_pick else None
        look, y = (
            Look.CHOSEN if choice.chosen else Look.FLAT,
            row.y + (16 if choice.description else _ROW / 2),
        )
        ink = blank_button(frame, row, choice.label, choice.tip, click, look)
        frame.icon("check" if choice.chosen else choice.icon, (row.x + 20, y), ink, 18)
        frame.text(choice.label, (row.x + 38, y), BODY, ink)
        frame.text(choice.note, (row.right - 12, y), SMALL, frame.theme.muted, RIGHT)
        frame.text(choice.description, (row.x + 38, y + 18), CAPTION, frame.theme.muted)

    def _place(self, frame: Frame) -> FRect:
        anchor = control.rect if (control := frame.find(self._anchor)) else FRect(frame.rect.center, (0, 0))
        width = 90 + max(
            max(
                frame.measure(c.label) + frame.measure(c.note, SMALL),
                frame.measure(c.description, CAPTION) - 28,
            )
            for c in self._choices
        )
        size = max(width * len(self._columns), anchor.width), max(map(_height, self._columns)) + 2 * _PADDING
        box = FRect((anchor.x, anchor.bottom + GAP), size)
        if anchor.centery > frame.rect.centery:
            box.bottom = anchor.top - GAP
        return box.clamp(frame.rect.inflate(-2 * GAP, -2 * GAP))

    def _pick(self, on_pick: Callable[[], None]) -> None:
        self._dialogs.close()
        on_pick()


def _height(column: Sequence[MenuItem]) -> float:
    return sum(choice.height for choice in column) + _HEADING * len({c.group for c in column if c.group})


def _in_columns(choices: Sequence[MenuItem]) -> list[list[MenuItem]]:
    """A group is never split."""
    columns: list[list[MenuItem]] = []
    for _, members in groupby(choices, key=lambda choice: choice.group):
        group = list(members)
        if columns and _height(columns[-1] + group) <= _TALLEST:
            columns[-1] += group
        else:
            columns.append(group)
    return columns
