"""The palette of states to draw with, for rules with more than two."""

from functools import partial

from pygame import FRect

from ...render.layout import RowLayout
from ...render.rule_pictures import SWATCH_SIZE, draw_swatch
from ...render.theme import CAPTION, CONTROL_HEIGHT, SMALL
from ...ui.board import Board
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, blank_button, command_button, command_width
from ...ui.widgets.frame import Control, Frame, Wheel

STATE_BAR_HEIGHT = 48
_GAP, _PADDING = 2, 6
_STATES_WITH_A_KEY = 9


def has_state_bar(board: Board) -> bool:
    return len(board.session.world.rule.states) > 2


def draw_state_bar(frame: Frame, bar: FRect, shell: Shell) -> None:
    """Draw every state with its name if all fit. Otherwise draw one page of swatches and an "All" button."""
    board, states = shell.board, shell.board.session.world.rule.states

    def on_wheel(wheel: Wheel) -> None:
        if wheel.y:
            shell.run("previous state" if wheel.y > 0 else "next state")

    frame.add(Control("state bar", bar, on_wheel=on_wheel, focusable=False))
    frame.fill(bar, frame.theme.panel)
    frame.fill(bar.move_to(h=1), frame.theme.border)
    strip = RowLayout(bar.inflate(-8, CONTROL_HEIGHT - bar.height), _GAP)
    name_widths = [frame.measure(state.name, SMALL) for state in states]
    widths = [SWATCH_SIZE + 3 * _PADDING + width for width in name_widths]
    _draw_state_at_pointer(frame, strip.right(min(max(68, *name_widths) + 12, bar.width / 5)), board)
    if sum(widths[1:]) + _GAP * len(states) <= strip.rest.width:
        for state in range(1, len(states)):
            state_button(frame, strip.left(widths[state]), shell, state)
        return
    chosen, show_all = board.tools.state, shell.action("states")._replace(label=f"All {len(states)}")
    command_button(frame, strip.right(command_width(frame, show_all), 6), show_all)
    label = strip.left(min(max(52, *name_widths) + 12, strip.rest.width / 3))
    _draw_captioned(frame, label, "Drawing", states[chosen].name)
    count = max(1, int((strip.rest.width + _GAP) // (CONTROL_HEIGHT + _GAP)))
    # The swatches come in fixed pages, so that none moves when one is clicked.
    first = 1 + (chosen - 1) // count * count
    for state in range(first, min(first + count, len(states))):
        state_button(frame, strip.left(CONTROL_HEIGHT), shell, state)


def state_button(frame: Frame, rect: FRect, shell: Shell, state: int, in_list: bool = False) -> None:
    """Draw a button with the state's swatch, and with its name if there is room."""
    rule, tools = shell.board.session.world.rule, shell.board.tools
    name, key = rule.states[state].name, f" ({state})" if 0 < state <= _STATES_WITH_A_KEY else ""
    click = partial(_choose, shell, state, in_list) if shell.board.allows("states") else None
    look = Look.CHOSEN if state == tools.drawn_state else Look.FLAT
    tip = f"Draw state {state}: {name}{key}" if state else "Erase (E)"
    colour = blank_button(frame, rect, f"{'listed ' * in_list}state {state}", tip, click, look)
    if not frame.is_visible(rect):
        return
    if rect.width <= CONTROL_HEIGHT:
        draw_swatch(frame, rect.center, rule, state)
        return
    draw_swatch(frame, (rect.x + _PADDING + SWATCH_SIZE / 2, rect.centery), rule, state)
    x = rect.x + SWATCH_SIZE + 2 * _PADDING - 1
    used = frame.text(name, (x, rect.centery), SMALL, colour, max_width=rect.right - x - 2 - 38 * in_list)
    if in_list:
        frame.text(f"#{state}", (x + used + 6, rect.centery), CAPTION, frame.theme.muted)


def _choose(shell: Shell, state: int, in_list: bool) -> None:
    shell.board.tools.choose(state)
    if in_list:
        shell.dialogs.close()


def _draw_state_at_pointer(frame: Frame, rect: FRect, board: Board) -> None:
    if (state := board.tools.state_pointed_at) is not None:
        name = board.session.world.rule.states[state].name
        _draw_captioned(frame, rect, "Pointing at", name)


def _draw_captioned(frame: Frame, rect: FRect, caption: str, name: str) -> None:
    frame.text(caption, (rect.x + 6, rect.y + 11), CAPTION, frame.theme.muted, max_width=rect.width - 6)
    frame.text(name, (rect.x + 6, rect.y + 28), SMALL, max_width=rect.width - 6)
