"""Buttons."""

from collections.abc import Callable
from enum import Enum, auto

from pygame import FRect

from ...render.pixels.palette import Colour
from ...render.theme import CONTROL_HEIGHT, LABEL, RADIUS, Theme
from .command import Action
from .frame import Control, Frame

_PADDING, _ICON = 14, 26


class Look(Enum):
    PLAIN = auto()
    PRIMARY = auto()
    FLAT = auto()  # no face until it is pointed at
    CHOSEN = auto()
    ON_CARD = auto()


def button_width(frame: Frame, label: str, icon: str = "") -> float:
    return (
        frame.measure(label, LABEL) + 2 * _PADDING + (_ICON - 3 if icon else 0) if label else CONTROL_HEIGHT
    )


def blank_button(
    frame: Frame, rect: FRect, name: str, tip: str, click: Callable[[], None] | None, look: Look = Look.PLAIN
) -> Colour:
    """A button with nothing on it, disabled if there is no `click`. Gives the colour to write on it in."""
    frame.add(Control(name, rect, tip, click, focusable=click is not None))
    look = Look.PLAIN if click is None and look in (Look.PRIMARY, Look.ON_CARD) else look
    face, ink = _colours(frame.theme, look, frame.is_hovered(name) and click is not None)
    if face:
        frame.fill(rect.inflate(-2, -2) if frame.focus.pressed == name else rect, face, RADIUS)
    if look is Look.CHOSEN:  # so that being chosen does not rest on colour
        frame.outline(rect, frame.theme.accent, RADIUS)
    elif (
        look in (Look.PLAIN, Look.ON_CARD) and frame.theme.button_border and click and frame.is_visible(rect)
    ):
        frame.outline(rect, frame.theme.button_border, RADIUS)
    frame.draw_focus_ring(name, rect)
    return ink if click else frame.theme.disabled


def button(
    frame: Frame,
    rect: FRect,
    name: str,
    click: Callable[[], None] | None,
    *,
    tip: str,
    label: str = "",
    icon: str = "",
    look: Look = Look.PLAIN,
) -> None:
    ink = blank_button(frame, rect, name, tip, click, look)
    if not frame.is_visible(rect):
        return
    if not label:
        frame.icon(icon, rect.center, ink)
        return
    icon_room = _ICON if icon else 0
    width = min(frame.measure(label, LABEL), rect.width - icon_room - 8)
    x = rect.centerx - (width + icon_room) / 2 - (2 if icon else 0)
    if icon:
        frame.icon(icon, (x + 10, rect.centery), ink)
    frame.text(label, (x + icon_room, rect.centery), LABEL, ink, max_width=width + 1)


def command_button(
    frame: Frame, rect: FRect, action: Action, look: Look = Look.PLAIN, label: str | None = None
) -> None:
    """The command's icon, with its label if there is room for that."""
    if label is None:
        label = action.label if rect.width > CONTROL_HEIGHT + 8 else ""
    button(frame, rect, action.name, action.run, tip=action.tooltip, label=label, icon=action.icon, look=look)


def command_width(frame: Frame, action: Action, labelled: bool = True) -> float:
    return button_width(frame, action.label if labelled else "", action.icon)


def _colours(theme: Theme, look: Look, hovered: bool) -> tuple[Colour | None, Colour]:
    match look:
        case Look.PRIMARY:
            return theme.accent_hovered if hovered else theme.accent, theme.on_accent
        case Look.FLAT:
            return theme.raised if hovered else None, theme.text
        case Look.CHOSEN:
            return theme.hovered if hovered else theme.raised, theme.accent
        case Look.ON_CARD:
            return theme.border if hovered else theme.hovered, theme.text
    return theme.hovered if hovered else theme.raised, theme.text
