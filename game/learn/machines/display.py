"""Draws what surrounds a machine's board: the tray's buttons, the instructions and the truth table."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from ...render.canvas import CENTRE, RIGHT
from ...render.pixels.palette import Colour
from ...render.theme import BODY, CAPTION, LABEL, SMALL
from ...ui.widgets.buttons import Look, blank_button
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_flow import TextFlow
from ...world.cells.cell_set import CellSet
from ..tries_view import draw_star_requirements, draw_verdict
from .parts import Part
from .play import MachinePlay

PART_TIPS = {
    "eater": "Swallows every glider on its lane",
    "reflector": "A buckaroo: it turns a stream through a right angle",
    "snark": "A reflector that sits still, so a glider may come at any time",
    "gun": "Fires a glider every 30 steps",
}
_ROW_HEIGHT = 34


def draw_tray_part(frame: Frame, rect: FRect, kind: str, shortcut: int, count_left: int, ink: Colour) -> None:
    part, theme = Part(kind, 0, 0), frame.theme
    picture = FRect(rect.x + 5, rect.y + 4, min(40, rect.width - 78), rect.height - 8)
    box = CellSet.from_points(part.cells()).bounds or part.box
    size, (middle_x, middle_y) = min(5, (picture.width - 4) / max(box.width, box.height)), box.centre
    for x, y in part.cells():
        corner = picture.centerx + (x - middle_x) * size, picture.centery + (y - middle_y) * size
        frame.fill(FRect(corner, (max(1, size), max(1, size))), theme.palette.held if count_left else ink)
    frame.text(kind.title(), (picture.right + 4, rect.y + 14), LABEL, ink)
    frame.text(f"{count_left} left", (picture.right + 4, rect.y + 32), CAPTION, theme.muted)
    frame.text(f"({shortcut})", (rect.right - 6, rect.y + 32), CAPTION, theme.disabled, RIGHT)


def draw_tool_button(
    frame: Frame, rect: FRect, label: str, icon: str, tip: str, on_click: Callable[[], None] | None
) -> None:
    ink = blank_button(frame, rect, label.lower(), tip, on_click, Look.FLAT)
    frame.icon(icon, (rect.centerx, rect.y + 15), ink)
    frame.text(label, (rect.centerx, rect.y + 35), CAPTION, ink, CENTRE)


def draw_page(frame: Frame, play: MachinePlay, show_case: Callable[[int], None], area: FRect) -> float:
    machine, theme, page = play.machine, frame.theme, TextFlow(frame, area)
    if play.storage_error:
        page.paragraph(play.storage_error, SMALL, theme.error)
    if play.verdict:
        draw_verdict(frame, page, play.verdict, is_compact=True)
    is_crowded = play.verdict or (machine.inputs and frame.rect.height < 720)
    page.paragraph(machine.instructions, SMALL if is_crowded else BODY)
    if machine.inputs:
        page.y = _draw_truth_table(frame, page.rest, play, show_case) + 2
        if play.verdict:
            page.y += 6
        else:
            text = f"Pick a row to {'watch it' if play.run else 'see its paths'}."
            page.paragraph(text, SMALL, theme.muted)
    draw_star_requirements(frame, page, machine.star_requirements, theme.muted)
    page.y += 8
    if play.hint:
        page.paragraph(f"Hint: {play.hint}", SMALL, theme.highlight)
    if (part := play.revealed_part) and not play.run:
        page.paragraph(f"One answer has its {part.kind} where the outline is.", SMALL, theme.highlight)
    return page.y


def _draw_truth_table(
    frame: Frame, area: FRect, play: MachinePlay, show_case: Callable[[int], None]
) -> float:
    machine, theme = play.machine, frame.theme
    column_xs = [area.x + 10 + 32 * index for index in range(len(machine.inputs) + 1)]
    result_x = column_xs[-1] + 46
    for x, heading in zip((*column_xs, result_x), (*machine.inputs, "Lamp", "Yours"), strict=True):
        frame.text(heading, (x, area.y + 8), CAPTION, theme.muted)
    for index, case in enumerate(machine.cases):
        row = FRect(area.x, area.y + 20 + index * _ROW_HEIGHT, area.width, _ROW_HEIGHT - 3)
        tip = f"{'Watch it' if play.run else 'Show the paths'} with {machine.describe_case(index)} (C)"
        look = Look.CHOSEN if index == play.case_index else Look.PLAIN
        blank_button(frame, row, f"case {index}", tip, partial(show_case, index), look)
        input_states = ["off" if name in case.inputs_off else "on" for name in machine.inputs]
        lamp_state = "lit" if case.lights_lamp else "dark"
        for x, state in zip(column_xs, (*input_states, lamp_state), strict=True):
            is_on = state in ("on", "lit")
            frame.text(state, (x, row.centery), LABEL if is_on else SMALL, None if is_on else theme.muted)
        if result := play.case_results.get(index):
            colour = theme.accent if result.is_right else theme.error
            summary = result.summary.removeprefix("lamp ") or lamp_state
            frame.text(summary, (result_x, row.centery), SMALL, colour)
            frame.icon("check" if result.is_right else "close", (row.right - 14, row.centery), colour, 18)
        else:
            is_running = play.run and index == play.case_index
            frame.text("…" if is_running else "?", (result_x, row.centery), SMALL, theme.muted)
    return area.y + 20 + len(machine.cases) * _ROW_HEIGHT
