"""The row of tabs above the board. It shows only while there are two or more."""

from functools import partial

from pygame import BUTTON_LEFT, BUTTON_MIDDLE, FRect

from ...render.canvas import ScreenPoint
from ...render.layout import RowLayout
from ...render.theme import LABEL, SMALL
from ...session.tabs import Tab
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, close_button, command_button
from ...ui.widgets.frame import Control, Drag, Frame, Gesture, Press
from ...ui.widgets.notices import Notice

TAB_BAR_HEIGHT = 36
_MAX_TAB_WIDTH, _MIN_ACTIVE_TAB_WIDTH, _CLOSE_BUTTON_WIDTH, _GAP = 210, 150, 26, 2
_MIN_WIDTH_FOR_CLOSE = 110  # A narrower tab has no close button, because it would be hit by mistake.


def has_tab_bar(shell: Shell) -> bool:
    return shell.board is shell.own_board and len(shell.tabs.open) > 1


def close_tab(shell: Shell, tab: Tab) -> None:
    if tab not in shell.tabs.open or len(shell.tabs.open) == 1:
        return
    shell.tabs.close(tab)
    shell.sync_with_tabs()
    reassurance = " Its unsaved work is kept in Earlier worlds." if tab.is_unsaved else ""
    offer = "Reopen", partial(shell.run, "reopen tab")
    shell.board.notices.show(Notice(f"Closed {tab.title}.{reassurance}", "tab", offer))


def draw_tab_bar(frame: Frame, bar: FRect, shell: Shell) -> None:
    frame.add(Control("tab bar", bar, focusable=False))
    frame.fill(bar, frame.theme.panel)
    frame.fill(bar.move_to(h=1), frame.theme.border)
    strip, tabs = RowLayout(bar.inflate(-8, -6), _GAP), shell.tabs
    width = strip.rest.width - strip.rest.height - _GAP * len(tabs.open)
    active_width = min(_MAX_TAB_WIDTH, max(_MIN_ACTIVE_TAB_WIDTH, width / len(tabs.open)))
    other_width = min(_MAX_TAB_WIDTH, (width - active_width) / (len(tabs.open) - 1))
    for number, tab in enumerate(tabs.open, 1):
        rect = strip.left(active_width if tab is tabs.front else other_width)
        name, press = f"tab {number}", partial(_press, shell, tab, other_width + _GAP)
        frame.add(Control(name, rect, _tip(tab), partial(shell.show_tab, tab), press))
        _draw_tab(frame, rect, name, shell, tab)
    add = shell.action("new tab")._replace(icon="add")
    command_button(frame, strip.left(strip.rest.height), add, Look.FLAT)


def _tip(tab: Tab) -> str:
    return f"{tab.session.document.path or tab.title}{' (not saved)' if tab.is_unsaved else ''}"


def _draw_tab(frame: Frame, rect: FRect, name: str, shell: Shell, tab: Tab) -> None:
    theme, is_active = frame.theme, tab is shell.tabs.front
    frame.fill(rect, theme.hovered if frame.is_hovered(name) else theme.raised, 8)
    if is_active:
        frame.outline(rect, theme.accent, 8)
    frame.draw_focus_ring(name, rect, 8)
    has_close_button = rect.width >= _MIN_WIDTH_FOR_CLOSE
    inside = RowLayout(rect.inflate(-4, -4), 0)
    inside.left(8 if has_close_button else 2)
    if has_close_button:
        close = partial(close_tab, shell, tab)
        tip = shell.action("close tab").tooltip if is_active else "Close"
        close_button(frame, inside.right(_CLOSE_BUTTON_WIDTH), f"close {name}", close, tip)
    if tab.is_unsaved:
        dot = inside.left(12 if has_close_button else 9)
        frame.fill(FRect(dot.x, dot.centery - 3.5, 7, 7), theme.highlight, 3.5)
    style, colour = (LABEL, theme.accent) if is_active else (SMALL, theme.text)
    # A truncated "Untitled 3" would look like every other, so it shows its number.
    is_truncated = frame.measure(tab.title, style) > inside.rest.width
    title = f"#{tab.number}" if is_truncated and not tab.name else tab.title
    frame.text(title, inside.rest.midleft, style, colour, max_width=inside.rest.width)


def _press(shell: Shell, tab: Tab, spacing: float, press: Press) -> Gesture | None:
    """The left button shows a tab and drags it along the row, and the middle one closes it."""
    if press.button == BUTTON_MIDDLE:
        close_tab(shell, tab)
    if press.button != BUTTON_LEFT:
        return None
    shell.show_tab(tab)
    first = shell.tabs.open.index(tab)

    def drag(position: ScreenPoint) -> None:
        if tab in shell.tabs.open:
            shell.tabs.move(tab, max(0, first + round((position[0] - press.position[0]) / spacing)))

    return Drag(drag)
