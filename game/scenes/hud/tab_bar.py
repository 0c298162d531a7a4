"""The row of tabs above the board. It shows only while there are two or more."""

from functools import partial

from pygame import BUTTON_LEFT, BUTTON_MIDDLE, FRect

from ...render.canvas import ScreenPoint
from ...render.layout import RowLayout
from ...render.theme import LABEL, SMALL
from ...session.tabs import Tab
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, button, command_button
from ...ui.widgets.frame import Control, Drag, Frame, Gesture, Press
from ...ui.widgets.notices import Notice

TAB_BAR_HEIGHT = 36
_WIDEST, _LEAST_IN_FRONT, _BUTTON, _GAP = 210, 150, 26, 2
_ROOMY = 110  # a tab behind that is narrower has no ×, which would be hit by mistake


def has_tab_bar(shell: Shell) -> bool:
    return shell.board is shell.own_board and len(shell.tabs.open) > 1


def close_tab(shell: Shell, tab: Tab) -> None:
    if tab not in shell.tabs.open or len(shell.tabs.open) == 1:
        return
    shell.tabs.close(tab)
    shell.sync_with_tabs()
    kept = " Its unsaved work is kept in Earlier worlds." if tab.is_unsaved else ""
    offer = "Reopen", partial(shell.run, "reopen tab")
    shell.board.notices.show(Notice(f"Closed {tab.title}.{kept}", "tab", offer))


def draw_tab_bar(frame: Frame, bar: FRect, shell: Shell) -> None:
    frame.add(Control("tab bar", bar, focusable=False))
    frame.fill(bar, frame.theme.panel)
    frame.fill(bar.move_to(h=1), frame.theme.border)
    strip, tabs = RowLayout(bar.inflate(-8, -6), _GAP), shell.tabs
    room = strip.rest.width - strip.rest.height - _GAP * len(tabs.open)
    in_front = min(_WIDEST, max(_LEAST_IN_FRONT, room / len(tabs.open)))
    behind = min(_WIDEST, (room - in_front) / (len(tabs.open) - 1))
    for number, tab in enumerate(tabs.open, 1):
        rect = strip.left(in_front if tab is tabs.front else behind)
        name, press = f"tab {number}", partial(_press, shell, tab, behind + _GAP)
        frame.add(Control(name, rect, _tip(tab), partial(shell.show_tab, tab), press))
        _draw_tab(frame, rect, name, shell, tab)
    add = shell.action("new tab")._replace(icon="add")
    command_button(frame, strip.left(strip.rest.height), add, Look.FLAT)


def _tip(tab: Tab) -> str:
    return f"{tab.session.document.path or tab.title}{' (not saved)' if tab.is_unsaved else ''}"


def _draw_tab(frame: Frame, rect: FRect, name: str, shell: Shell, tab: Tab) -> None:
    theme, is_front = frame.theme, tab is shell.tabs.front
    frame.fill(rect, theme.hovered if frame.is_hovered(name) else theme.raised, 8)
    if is_front:
        frame.outline(rect, theme.accent, 8)
    frame.draw_focus_ring(name, rect, 8)
    is_roomy = rect.width >= _ROOMY
    inside = RowLayout(rect.inflate(-4, -4), 0)
    inside.left(8 if is_roomy else 2)
    if is_roomy:
        close, tip = (
            partial(close_tab, shell, tab),
            shell.action("close tab").tooltip if is_front else "Close",
        )
        button(frame, inside.right(_BUTTON), f"close {name}", close, tip=tip, icon="close", look=Look.FLAT)
    if tab.is_unsaved:
        dot = inside.left(12 if is_roomy else 9)
        frame.fill(FRect(dot.x, dot.centery - 3.5, 7, 7), theme.highlight, 3.5)
    style, ink = (LABEL, theme.accent) if is_front else (SMALL, theme.text)
    # Cut short, every "Untitled" would look the same.
    is_cut = frame.measure(tab.title, style) > inside.rest.width
    title = f"#{tab.number}" if is_cut and not tab.name else tab.title
    frame.text(title, inside.rest.midleft, style, ink, max_width=inside.rest.width)


def _press(shell: Shell, tab: Tab, pitch: float, press: Press) -> Gesture | None:
    """The left button shows a tab and drags it along the row, and the middle one closes it."""
    if press.button == BUTTON_MIDDLE:
        close_tab(shell, tab)
    if press.button != BUTTON_LEFT:
        return None
    shell.show_tab(tab)
    first = shell.tabs.open.index(tab)

    def drag(spot: ScreenPoint) -> None:
        if tab in shell.tabs.open:
            shell.tabs.move(tab, max(0, first + round((spot[0] - press.spot[0]) / pitch)))

    return Drag(drag)
