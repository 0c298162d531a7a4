"""The palette above the board, under a rule with more than two states."""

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
_DIGITS = 9  # states that have a key of their own


def has_state_bar(board: Board) -> bool:
    return len(board.session.world.rule.states) > 2


def draw_state_bar(frame: Frame, bar: FRect, shell: Shell) -> None:
    """Every state by name if they fit. Else the chosen one's name, its neighbours, and a way to the rest."""
    board, states = shell.board, shell.board.session.world.rule.states

    def turn(wheel: Wheel) -> None:
        if wheel.y:
            shell.run("previous state" if wheel.y > 0 else "next state")

    frame.add(Control("state bar", bar, on_wheel=turn, focusable=False))
    frame.fill(bar, frame.theme.panel)
    frame.fill(bar.move_to(h=1), frame.theme.border)
    strip = RowLayout(bar.inflate(-8, CONTROL_HEIGHT - bar.height), _GAP)
    names = [frame.measure(state.name, SMALL) for state in states]
    widths = [SWATCH_SIZE + 3 * _PADDING + width for width in names]
    _draw_pointed(frame, strip.right(min(max(68, *names) + 12, bar.width / 5)), board)
    if sum(widths[1:]) + _GAP * len(states) <= strip.rest.width:
        for state in range(1, len(states)):
            state_button(frame, strip.left(widths[state]), shell, state)
        return
    chosen, everything = board.tools.state, shell.action("states")._replace(label=f"All {len(states)}")
    command_button(frame, strip.right(command_width(frame, everything), 6), everything)
    label = strip.left(min(max(52, *names) + 12, strip.rest.width / 3))
    _draw_captioned(frame, label, "Drawing", states[chosen].name)
    count = max(1, int((strip.rest.width + _GAP) // (CONTROL_HEIGHT + _GAP)))
    # In pages, so that nothing moves under the pointer that picks one.
    first = 1 + (chosen - 1) // count * count
    for state in range(first, min(first + count, len(states))):
        state_button(frame, strip.left(CONTROL_HEIGHT), shell, state)


def state_button(frame: Frame, rect: FRect, shell: Shell, state: int, in_list: bool = False) -> None:
    """Its swatch, with its name if there is room."""
    rule, tools = shell.board.session.world.rule, shell.board.tools
    name, key = rule.states[state].name, f" ({state})" if 0 < state <= _DIGITS else ""
    click = partial(_choose, shell, state, in_list) if shell.board.allows("states") else None
    look = Look.CHOSEN if state == tools.drawn_state else Look.FLAT
    tip = f"Draw state {state}: {name}{key}" if state else "Erase (E)"
    ink = blank_button(frame, rect, f"{'listed ' * in_list}state {state}", tip, click, look)
    if not frame.is_visible(rect):
        return
    is_named = rect.width > CONTROL_HEIGHT
    draw_swatch(
        frame, (rect.x + _PADDING + SWATCH_SIZE / 2, rect.centery) if is_named else rect.center, rule, state
    )
    if is_named:
        indent, number = SWATCH_SIZE + 2 * _PADDING - 1, str(state) * in_list
        used = frame.text(
            name,
            (rect.x + indent, rect.centery),
            SMALL,
            ink,
            max_width=rect.width - indent - 2 - 38 * in_list,
        )
        frame.text(
            number and f"#{number}", (rect.x + indent + used + 6, rect.centery), CAPTION, frame.theme.muted
        )


def _choose(shell: Shell, state: int, in_list: bool) -> None:
    shell.board.tools.choose(state)
    if in_list:
        shell.dialogs.close()


def _draw_pointed(frame: Frame, rect: FRect, board: Board) -> None:
    if (state := board.tools.state_pointed_at) is not None:
        name = board.session.world.rule.states[state].name
        _draw_captioned(frame, rect, "Pointing at", name)


def _draw_captioned(frame: Frame, rect: FRect, caption: str, name: str) -> None:
    frame.text(caption, (rect.x + 6, rect.y + 11), CAPTION, frame.theme.muted, max_width=rect.width - 6)
    frame.text(name, (rect.x + 6, rect.y + 28), SMALL, max_width=rect.width - 6)
