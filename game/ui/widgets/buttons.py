"""Buttons. Each function draws one and adds its control to the frame."""

from collections.abc import Callable
from enum import Enum, auto

from pygame import FRect

from ...render.pixels.palette import Colour
from ...render.theme import CONTROL_HEIGHT, LABEL, RADIUS, Theme
from .command import Action
from .frame import Control, Frame

_PADDING, _ICON_WIDTH = 14, 26


class Look(Enum):
    PLAIN = auto()
    PRIMARY = auto()
    FLAT = auto()  # It has no background until the pointer is over it.
    CHOSEN = auto()
    ON_CARD = auto()


def button_width(frame: Frame, label: str, icon: str = "") -> float:
    if not label:
        return CONTROL_HEIGHT
    return frame.measure(label, LABEL) + 2 * _PADDING + (_ICON_WIDTH - 3 if icon else 0)


def blank_button(
    frame: Frame,
    rect: FRect,
    name: str,
    tip: str,
    on_click: Callable[[], None] | None,
    look: Look = Look.PLAIN,
) -> Colour:
    """Draw a button with nothing on it, and return the colour for the caller to write on it in.

    Without `on_click` the button is disabled.
    """
    frame.add(Control(name, rect, tip, on_click, focusable=on_click is not None))
    look = Look.PLAIN if on_click is None and look in (Look.PRIMARY, Look.ON_CARD) else look
    fill_colour, text_colour = _colours(frame.theme, look, frame.is_hovered(name) and on_click is not None)
    if fill_colour:
        frame.fill(rect.inflate(-2, -2) if frame.focus.pressed == name else rect, fill_colour, RADIUS)
    has_border = look in (Look.PLAIN, Look.ON_CARD) and on_click
    if look is Look.CHOSEN:  # The outline shows the choice without relying on colour.
        frame.outline(rect, frame.theme.accent, RADIUS)
    elif has_border and frame.theme.button_border and frame.is_visible(rect):
        frame.outline(rect, frame.theme.button_border, RADIUS)
    frame.draw_focus_ring(name, rect)
    return text_colour if on_click else frame.theme.disabled


def button(
    frame: Frame,
    rect: FRect,
    name: str,
    on_click: Callable[[], None] | None,
    *,
    tip: str,
    label: str = "",
    icon: str = "",
    look: Look = Look.PLAIN,
    purpose: str = "",
) -> None:
    text_colour = blank_button(frame, rect, name, tip, on_click, look)
    frame.controls[-1].purpose = purpose
    if not frame.is_visible(rect):
        return
    if not label:
        frame.icon(icon, rect.center, text_colour)
        return
    icon_width = _ICON_WIDTH if icon else 0
    if frame.measure(label, LABEL) <= rect.width - icon_width - 8:
        frame.controls[-1].label = label
    width = min(frame.measure(label, LABEL), rect.width - icon_width - 8)
    x = rect.centerx - (width + icon_width) / 2 - (2 if icon else 0)
    if icon:
        frame.icon(icon, (x + 10, rect.centery), text_colour)
    frame.text(label, (x + icon_width, rect.centery), LABEL, text_colour, max_width=width + 1)


def close_button(frame: Frame, rect: FRect, name: str, on_click: Callable[[], None], tip: str) -> None:
    button(frame, rect, name, on_click, tip=tip, icon="close", look=Look.FLAT)


def command_button(
    frame: Frame, rect: FRect, action: Action, look: Look = Look.PLAIN, label: str | None = None
) -> None:
    """Draw a command's button: its icon, and its label if there is room."""
    if label is None:
        label = action.label if rect.width > CONTROL_HEIGHT + 8 else ""
    button(frame, rect, action.name, action.run, tip=action.tooltip, label=label, icon=action.icon, look=look)


def command_width(frame: Frame, action: Action, labelled: bool = True) -> float:
    return button_width(frame, action.label if labelled else "", action.icon)


def _colours(theme: Theme, look: Look, hovered: bool) -> tuple[Colour | None, Colour]:
    """Return a button's background colour, if it has one, and its text colour."""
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
