"""What is drawn over the cells: outlines, mirror lines, a caption, and a note when the world settles."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pygame import FRect, Rect

from ...base.counts import format_full
from ...base.geometry import Box
from ...render.canvas import CENTRE
from ...render.theme import SMALL
from ...ui.board import Board
from ...ui.shell import Shell
from ...ui.tools.strokes import Mirror
from ...ui.widgets.buttons import Look, button_width, command_button
from ...ui.widgets.frame import Frame
from ...world.engines.world import World
from ...world.patterns.snapshot import live_rule
from ...world.patterns.starts import current_generation_area
from ...world.rules.abilities import why_not_census
from ...world.rules.background import background_alternates, background_at, hides_background

if TYPE_CHECKING:
    from ...world.analysis.objects.orbits import Body
    from ...world.analysis.settling import Settled


def draw_outlines(frame: Frame, board: Board) -> None:
    view, selection, world = board.view, board.selection, board.session.world
    if world.rule.is_one_dimensional:
        view.outline(frame, current_generation_area(world.rule, world.grid), frame.theme.border, 1)
    _draw_mirror_lines(frame, board)
    board.beacon.draw(frame)
    if board.tools.far_stroke:
        board.tools.far_stroke.draw(frame)
    cell = board.tools.cell
    if outlines := selection.outlines:
        for box in outlines:
            view.outline(frame, box, frame.theme.highlight, 2)
    elif cell and world.grid.contains(cell):
        view.outline(frame, Box(*cell, 1, 1), frame.theme.muted)


def _draw_mirror_lines(frame: Frame, board: Board) -> None:
    mirror, camera, mirrored_box = board.tools.mirror, board.view.camera, board.tools.mirror_box
    if mirror is Mirror.OFF or not camera.visible().grown(int(4000 / camera.zoom)).covers(mirrored_box):
        return
    (x, y), area = camera.rect_of(mirrored_box).center, camera.area
    if mirror is not Mirror.DOWN:
        frame.fill_pixels(Rect(x - 1, area.y, 1, area.height).clip(area), frame.theme.disabled)
    if mirror is not Mirror.ACROSS:
        frame.fill_pixels(Rect(area.x, y - 1, area.width, 1).clip(area), frame.theme.disabled)


def draw_caption(frame: Frame, area: FRect, board: Board) -> None:
    """Explain the picture where it differs from the cells, such as when it is inverted to stop flashing."""
    shading, sentences = board.view.shading, []
    if board.session.world.rule.is_one_dimensional:
        sentences = ["Now is the bottom row, with its history above."]
        sentences += ["Every other row is shown inverted, to stop flicker."] * shading.suppresses_flashing
    elif hides_background(board.session.world.rule):
        sentences = [_describe_background(board.session.world, board.session.running)]
    elif shading.suppresses_flashing and board.session.running:
        sentences = ["Steps that would flash the board are shown inverted."]
    elif shading.inverted and len(states := board.session.world.rule.states) > 2:
        hidden = states[shading.hidden_state].name
        sentences = [f"To stop flashing, “{hidden}” and empty have traded colours."]
    elif shading.inverted:
        sentences = ["Shown inverted, to stop flashing: the lit squares are the empty ones."]
    if text := " ".join(sentences):
        below_tools = bool(board.selection.clip or board.selection.box or not board.view.camera.fitted)
        box = FRect(0, 0, frame.measure(text, SMALL) + 24, 26)
        box.midtop = area.centerx, area.y + (54 if below_tools or board.shows_all_tools else 6)
        frame.fill(box, frame.theme.raised, 13)
        frame.text(text, box.center, SMALL, align=CENTRE)


def _describe_background(world: World, is_running: bool) -> str:
    """Say what the blank squares are. The words do not change during a run, because they would flicker."""
    if is_running and background_alternates(world.rule):
        return "The background is lit at odd steps, and is not drawn."
    if background_at(world.rule, world.generation):
        return "The background is lit: drawn squares are the empty ones."
    return "The background is dark, and lights up at the next step."


def _describe_ending(settled: Settled, bodies: list[Body], generation: int) -> str:
    """Say what a settled world does. One that is nothing but ships is not called settled."""
    when, period = f"generation {format_full(settled.generation)}", f"{settled.period:,} steps"
    moving = sum(body.orbit.moves for body in bodies)
    if moving and moving == len(bodies):
        if settled.escaping:
            return "Flying away for ever"
        if moving > 1:
            return f"Flying round the board, and repeating every {period}"
        if generation < settled.generation + settled.period:
            return f"Flying round the board: the whole trip takes {period}"
        return f"It has gone round the board and come back, in {period}"
    if moving and not settled.escaping:
        return f"Something flies round the board, and it all repeats every {period}"
    if settled.fate == "died":
        return f"Died out at {when}"
    if settled.fate == "frozen":
        message = f"Still since {when}"
    else:
        message = f"Repeating every {period}" + (f" since {when}" if settled.generation else "")
    return f"{message}, with {settled.escaping:,} flying on" if settled.escaping else message


def draw_settled_note(frame: Frame, area: FRect, shell: Shell) -> None:
    """Say in a corner that the world has died, stopped changing or begun to repeat."""
    board = shell.board
    settled, selection = board.settle_watcher.settled, board.selection
    is_busy = board.panel or board.side_by_side or selection.clip or selection.box
    is_welcome = board.session.history.now.run is board.welcome_run
    if not settled or is_busy or is_welcome or shell.guide.is_leading:  # The guide's hint is message enough.
        return
    message = _describe_ending(settled, board.settle_watcher.bodies, board.session.world.generation)
    top = area.y + (
        44 if board.view.shading.suppresses_flashing or hides_background(board.session.world.rule) else 8
    )
    note = FRect(area.x + 8, top, frame.measure(message, SMALL) + 26, 36)
    new_kinds = board.settle_watcher.new_object_count
    world = board.session.world
    can_take_census = settled.fate != "died" and not why_not_census(live_rule(world.rule), world.grid)
    label = "" if not can_take_census else f"{new_kinds} new" if new_kinds else "Census"
    width = button_width(frame, label) if label else 0
    frame.panel(note.move_to(w=note.width + width), 12)
    frame.text(message, (note.x + 12, note.centery), SMALL)
    if label:
        command = shell.action("census")._replace(
            icon="", tip="Census: count each kind of shape that is left"
        )
        command_button(frame, FRect(note.right - 4, note.y + 4, width, 28), command, Look.CHOSEN, label)
