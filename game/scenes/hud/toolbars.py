"""The column of tools beside the board, and the toolbars that float over it when they are needed."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from ...render.canvas import CENTRE
from ...render.layout import RowLayout, tile_rects
from ...render.theme import CAPTION, CONTROL_HEIGHT
from ...session.permissions import CommandGroup
from ...ui.shell import Shell
from ...ui.tools.strokes import Mirror
from ...ui.tools.tools import BASIC_TOOLS, TOOL_COMMANDS, Tool
from ...ui.widgets.buttons import Look, blank_button, button, command_button
from ...ui.widgets.frame import Control, Frame
from ...world.patterns.placing import PasteMode

_VIEW_COMMANDS = ("zoom out", "zoom in", "fit")
_CLIP_COMMANDS = ("turn", "flip across", "flip over")
_SELECTION_COMMANDS = (*_CLIP_COMMANDS, "fill at random", "copy", "cut", "delete", "identify")
_WORKSHOP_CLIP_COMMANDS = ("step part back", "step part", "shrink")
_WORKSHOP_SELECTION_COMMANDS = ("step part back", "step part", "step outside", "shrink")
_PASTE_MODE_WIDTH = 52


def draw_tool_column(frame: Frame, column: FRect, shell: Shell) -> None:
    frame.fill(column, frame.theme.panel)
    board = shell.board
    tools, history = board.tools, board.session.history
    first = FRect(column.centerx - CONTROL_HEIGHT / 2, column.y + 4, CONTROL_HEIGHT, 0)
    rects = tile_rects(first, 1, CONTROL_HEIGHT, 2)
    shows_all = board.shows_all_tools or tools.uses_extra_tool

    def tool_button(tool: Tool) -> None:
        command, rect = shell.action(TOOL_COMMANDS[tool][0]), next(rects)
        look = Look.PRIMARY if tools.tool is tool else Look.FLAT
        if tool is Tool.ERASER:
            colour = blank_button(frame, rect, command.name, command.tooltip, command.run, look)
            frame.eraser_icon(rect.center, colour)
        else:
            command_button(frame, rect, command, look)

    for tool in BASIC_TOOLS:
        tool_button(tool)
    _draw_why_button(frame, next(rects), shell)
    for name, label in (("undo", history.undo_label), ("redo", history.redo_label)):
        command = shell.action(name)
        tip = f"{command.tip} {label or ''}".strip()
        command_button(frame, next(rects), command._replace(tip=tip), Look.FLAT)
    if shows_all:
        extra_tools, rest = [tool for tool in TOOL_COMMANDS if tool not in BASIC_TOOLS], next(rects)
        # In a low window these share the room that is left with the mirror and the last button.
        rects = tile_rects(
            rest, 1, min(CONTROL_HEIGHT, (column.bottom - rest.y) // (len(extra_tools) + 2)), 0
        )
        for tool in extra_tools:
            tool_button(tool)
        look = Look.FLAT if tools.mirror is Mirror.OFF else Look.CHOSEN
        command_button(frame, next(rects), shell.action("mirror"), look)
    toggle = partial(board.show_all_tools, not shows_all)
    tip, icon = ("Fewer tools", "expand_less") if shows_all else ("More tools", "more_horiz")
    button(frame, next(rects), "more tools", toggle, tip=tip, icon=icon, look=Look.FLAT)


def _draw_why_button(frame: Frame, rect: FRect, shell: Shell) -> None:
    """This button alone has a label, because nobody would guess its icon."""
    why, look = shell.action("why"), Look.CHOSEN if shell.board.shows_why else Look.FLAT
    colour = blank_button(frame, rect, why.name, why.tooltip, why.run, look)
    frame.icon(why.icon, (rect.centerx, rect.y + 13), frame.theme.highlight if why.run else colour, 18)
    frame.text("Why?", (rect.centerx, rect.y + 30), CAPTION, colour, CENTRE)


def draw_floating_tools(frame: Frame, area: FRect, shell: Shell) -> None:
    board = shell.board
    is_endless = board.session.world.grid.box is None
    view_commands = (*_VIEW_COMMANDS, "follow") if is_endless else _VIEW_COMMANDS
    view_toolbar = _toolbar_rect(view_commands).move_to(topright=(area.right - 8, area.y + 6))
    if board.selection.clip or board.selection.box:
        selection_toolbar = _draw_selection_tools(frame, area, shell, view_toolbar.left - 8)
        if selection_toolbar.right > view_toolbar.left:
            view_toolbar.top = selection_toolbar.bottom + 6
    if is_endless or not board.view.camera.fitted or board.shows_all_tools:
        _draw_toolbar(frame, view_toolbar, shell, view_commands)


def _draw_selection_tools(frame: Frame, area: FRect, shell: Shell, right: float) -> FRect:
    """Draw the toolbar centred, or further left so that it ends by `right`, and return its rectangle."""
    board, selection = shell.board, shell.board.selection
    names: tuple[str, ...] = _CLIP_COMMANDS if selection.clip else _SELECTION_COMMANDS
    if board.shows_workshop:
        names += _WORKSHOP_CLIP_COMMANDS if selection.clip else _WORKSHOP_SELECTION_COMMANDS
    # A paste mode that was chosen by its key shows even without the extra tools.
    shows_modes = selection.clip and (board.shows_workshop or selection.mode is not PasteMode.OR)
    modes = list(PasteMode) if shows_modes else []
    extra_width = len(modes) * _PASTE_MODE_WIDTH + 8 * bool(modes)
    box = _toolbar_rect(names, extra_width).move_to(midtop=(area.centerx, area.y + 6))
    if box.width <= right - area.x:
        box.right = min(box.right, right)
    strip = _draw_toolbar(frame, box, shell, names)
    if modes:
        gap = strip.left(8)
        frame.fill(FRect(gap.centerx, gap.y + 6, 1, gap.height - 12), frame.theme.border)
    for mode in modes:
        choose = partial(selection.choose_mode, mode) if board.allows(CommandGroup.EXTRA_TOOLS) else None
        rect, tip = strip.left(_PASTE_MODE_WIDTH), f"{mode.value} (Shift+M)"
        look = Look.CHOSEN if mode is selection.mode else Look.FLAT
        button(frame, rect, f"paste as {mode.label}", choose, tip=tip, label=mode.label, look=look)
    return box


def _toolbar_rect(names: Sequence[str], extra_width: float = 0) -> FRect:
    return FRect(0, 0, len(names) * 36 + 8 + extra_width, 44)


def _draw_toolbar(frame: Frame, box: FRect, shell: Shell, names: Sequence[str]) -> RowLayout:
    """Draw a button for each named command, and return the space that is left after them."""
    frame.add(Control(f"{names[0]} group", box, focusable=False))
    frame.panel(box, 12)
    strip, camera = RowLayout(box.inflate(-8, -8), 0), shell.board.view.camera
    for name in names:
        is_on = {"fit": camera.fitted and camera.headroom <= 0, "follow": camera.following}.get(name)
        command_button(frame, strip.left(36), shell.action(name), Look.CHOSEN if is_on else Look.FLAT)
    return strip
