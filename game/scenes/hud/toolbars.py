"""The tools beside the board, and those that float over it when they have a use."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from ...render.canvas import CENTRE
from ...render.layout import RowLayout, tile_rects
from ...render.theme import CAPTION, CONTROL_HEIGHT
from ...ui.shell import Shell
from ...ui.tools.strokes import Mirror
from ...ui.tools.tools import BASIC_TOOLS, TOOL_COMMANDS, Tool
from ...ui.widgets.buttons import Look, blank_button, button, command_button
from ...ui.widgets.frame import Control, Frame
from ...world.patterns.placing import PasteMode

_FOR_VIEW = ("zoom out", "zoom in", "fit")
_FOR_HELD = ("turn", "flip across", "flip over")
_FOR_SELECTION = (*_FOR_HELD, "fill at random", "copy", "cut", "delete", "identify")
_ON_BENCH_FOR_HELD = ("step part back", "step part", "shrink")
_ON_BENCH_FOR_SELECTION = ("step part back", "step part", "step outside", "shrink")
_MODE_WIDTH = 52


def draw_tool_column(frame: Frame, rail: FRect, shell: Shell) -> None:
    frame.fill(rail, frame.theme.panel)
    board = shell.board
    tools, history = board.tools, board.session.history
    places = tile_rects(
        FRect(rail.centerx - CONTROL_HEIGHT / 2, rail.y + 4, CONTROL_HEIGHT, 0), 1, CONTROL_HEIGHT, 2
    )
    shows_all = board.shows_all_tools or tools.is_extra

    def tool_button(tool: Tool) -> None:
        command, place = shell.action(TOOL_COMMANDS[tool][0]), next(places)
        look = Look.PRIMARY if tools.tool is tool else Look.FLAT
        if tool is Tool.ERASER:
            frame.eraser_icon(
                place.center, blank_button(frame, place, command.name, command.tooltip, command.run, look)
            )
        else:
            command_button(frame, place, command, look)

    for tool in BASIC_TOOLS:
        tool_button(tool)
    _why_button(frame, next(places), shell)
    for name, label in (("undo", history.undo_label), ("redo", history.redo_label)):
        command = shell.action(name)
        command_button(
            frame, next(places), command._replace(tip=f"{command.tip} {label or ''}".strip()), Look.FLAT
        )
    if shows_all:
        for tool in TOOL_COMMANDS:
            if tool not in BASIC_TOOLS:
                tool_button(tool)
        command_button(
            frame,
            next(places),
            shell.action("mirror"),
            Look.FLAT if tools.mirror is Mirror.OFF else Look.CHOSEN,
        )

    toggle = partial(board.show_all_tools, not shows_all)
    tip, icon = ("Fewer tools", "expand_less") if shows_all else ("More tools", "more_horiz")
    button(frame, next(places), "more tools", toggle, tip=tip, icon=icon, look=Look.FLAT)


def _why_button(frame: Frame, place: FRect, shell: Shell) -> None:
    """The one button on the rail with a word on it, as nobody would guess its icon."""
    why, look = shell.action("why"), Look.CHOSEN if shell.board.shows_why else Look.FLAT
    ink = blank_button(frame, place, why.name, why.tooltip, why.run, look)
    frame.icon(why.icon, (place.centerx, place.y + 13), frame.theme.highlight if why.run else ink, 18)
    frame.text("Why?", (place.centerx, place.y + 30), CAPTION, ink, CENTRE)


def draw_floating_tools(frame: Frame, area: FRect, shell: Shell) -> None:
    board = shell.board
    is_endless = board.session.world.grid.box is None
    for_view = (*_FOR_VIEW, "follow") if is_endless else _FOR_VIEW
    view = _cluster_box(for_view).move_to(topright=(area.right - 8, area.y + 6))
    if board.selection.clip or board.selection.box:
        taken = _draw_selection_tools(frame, area, shell, view.left - 8)
        if taken.right > view.left:
            view.top = taken.bottom + 6
    if is_endless or not board.view.camera.fitted or board.shows_all_tools:
        _cluster(frame, view, shell, for_view)


def _draw_selection_tools(frame: Frame, area: FRect, shell: Shell, right: float) -> FRect:
    """In the middle, or as near as lets them end by `right`. Gives the place that they took."""
    board, selection = shell.board, shell.board.selection
    names: tuple[str, ...] = _FOR_HELD if selection.clip else _FOR_SELECTION
    if board.shows_workshop:
        names += _ON_BENCH_FOR_HELD if selection.clip else _ON_BENCH_FOR_SELECTION
    # A mode that was chosen by its key shows without the bench too.
    shows_modes = selection.clip and (board.shows_workshop or selection.mode is not PasteMode.OR)
    modes = list(PasteMode) if shows_modes else []
    extra = len(modes) * _MODE_WIDTH + 8 * bool(modes)
    box = _cluster_box(names, extra).move_to(midtop=(area.centerx, area.y + 6))
    if box.width <= right - area.x:
        box.right = min(box.right, right)
    strip = _cluster(frame, box, shell, names)
    if modes:
        gap = strip.left(8)
        frame.fill(FRect(gap.centerx, gap.y + 6, 1, gap.height - 12), frame.theme.border)
    for mode in modes:
        button(
            frame,
            strip.left(_MODE_WIDTH),
            f"paste as {mode.label}",
            partial(selection.choose_mode, mode) if board.allows("paste mode") else None,
            tip=f"{mode.value} (Shift+M)",
            label=mode.label,
            look=Look.CHOSEN if mode is selection.mode else Look.FLAT,
        )
    return box


def _cluster_box(names: Sequence[str], extra: float = 0) -> FRect:
    return FRect(0, 0, len(names) * 36 + 8 + extra, 44)


def _cluster(frame: Frame, box: FRect, shell: Shell, names: Sequence[str]) -> RowLayout:
    """Gives the room that is left after the commands."""
    frame.add(Control(f"{names[0]} group", box, focusable=False))
    frame.fill(box, frame.theme.panel, 12)
    frame.outline(box, frame.theme.border, 12)
    strip, camera = RowLayout(box.inflate(-8, -8), 0), shell.board.view.camera
    for name in names:
        is_on = {"fit": camera.fitted and camera.headroom <= 0, "follow": camera.following}.get(name)
        command_button(frame, strip.left(36), shell.action(name), Look.CHOSEN if is_on else Look.FLAT)
    return strip
