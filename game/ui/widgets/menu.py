"""A short list of choices that drops from a button."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from .buttons import Look, button_face
from .canvas import RIGHT
from .command import Action
from .frame import Control, Frame
from .scene import DialogStack, Scene
from .theme import BODY, GAP, SMALL

_ROW, _PADDING = 36, 6


class Choice(NamedTuple):
    label: str
    tip: str
    pick: Callable[[], None] | None
    note: str = ""
    icon: str = ""
    chosen: bool = False

    @classmethod
    def of(cls, action: Action) -> "Choice":
        return cls(action.label, action.tooltip, action.run, action.shortcut, action.icon)


class Menu(Scene):
    def __init__(self, dialogs: DialogStack, anchor: str, choices: Sequence[Choice]) -> None:
        """`anchor` names the control that it opens from."""
        self._dialogs, self._anchor, self._choices = dialogs, anchor, choices
        self.first_focus = next((choice for choice in choices if choice.chosen), choices[0]).label

    def draw(self, frame: Frame) -> None:
        box = self._place(frame)
        frame.controls.clear()
        frame.add(Control("outside", frame.rect, click=self._dialogs.close, focusable=False))
        frame.add(Control("menu panel", box, focusable=False))
        frame.fill(box, frame.theme.panel, 12)
        frame.outline(box, frame.theme.border, 12)
        for index, choice in enumerate(self._choices):
            row = FRect(box.x + _PADDING, box.y + _PADDING + index * _ROW, box.width - 2 * _PADDING, _ROW)
            click = partial(self._pick, choice.pick) if choice.pick else None
            ink = button_face(
                frame, row, choice.label, choice.tip, click, Look.CHOSEN if choice.chosen else Look.FLAT
            )
            frame.icon("check" if choice.chosen else choice.icon, (row.x + 20, row.centery), ink, 18)
            frame.text(choice.label, (row.x + 38, row.centery), BODY, ink)
            frame.text(choice.note, (row.right - 12, row.centery), SMALL, frame.theme.quiet, RIGHT)

    def key(self, chord: str) -> bool:
        focused = next(
            (choice for choice in self._choices if choice.label == self._dialogs.focus.focused), None
        )
        if chord == "Esc":
            self._dialogs.close()
        elif chord in ("Enter", "Space") and focused and focused.pick:
            self._pick(focused.pick)
        return chord in ("Esc", "Enter", "Space")

    def _place(self, frame: Frame) -> FRect:
        anchor = control.rect if (control := frame.find(self._anchor)) else FRect(frame.rect.center, (0, 0))
        width = max(frame.measure(c.label) + frame.measure(c.note, SMALL) for c in self._choices) + 90
        box = FRect(
            anchor.x, anchor.bottom + GAP, max(width, anchor.width), len(self._choices) * _ROW + 2 * _PADDING
        )
        if anchor.centery > frame.rect.centery:
            box.bottom = anchor.top - GAP
        return box.clamp(frame.rect.inflate(-2 * GAP, -2 * GAP))

    def _pick(self, pick: Callable[[], None]) -> None:
        self._dialogs.close()
        pick()
