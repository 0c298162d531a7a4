"""What stands round a machine's board: the tray's buttons, the goal, the truth table and the tries."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from ...base.counts import pluralise
from ...render.canvas import CENTRE, RIGHT
from ...render.layout import RowLayout
from ...render.pixels.palette import Colour
from ...render.theme import BODY, CAPTION, LABEL, SMALL
from ...ui.widgets.buttons import Look, blank_button
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_flow import TextFlow
from ...world.cells.cell_set import CellSet
from .parts import Part, Parts
from .play import MachinePlay

TIPS = {
    "eater": "Swallows every glider on its lane",
    "reflector": "A buckaroo: it turns a stream through a right angle",
    "snark": "A reflector that sits still, so a glider may come at any time",
    "gun": "Fires a glider every 30 steps",
}
_ROW = 34


def draw_tray_face(frame: Frame, place: FRect, kind: str, key: int, left: int, ink: Colour) -> None:
    part, theme = Part(kind, 0, 0), frame.theme
    picture = FRect(place.x + 5, place.y + 4, min(40, place.width - 78), place.height - 8)
    box = CellSet.from_points(part.cells()).bounds or part.box
    size, (middle_x, middle_y) = min(5, (picture.width - 4) / max(box[2:])), box.centre
    for x, y in part.cells():
        corner = picture.centerx + (x - middle_x) * size, picture.centery + (y - middle_y) * size
        frame.fill(FRect(corner, (max(1, size), max(1, size))), theme.palette.held if left else ink)
    frame.text(kind.title(), (picture.right + 4, place.y + 14), LABEL, ink)
    frame.text(f"{left} left", (picture.right + 4, place.y + 32), CAPTION, theme.muted)
    frame.text(f"({key})", (place.right - 6, place.y + 32), CAPTION, theme.disabled, RIGHT)


def draw_tool(
    frame: Frame, place: FRect, label: str, icon: str, tip: str, run: Callable[[], None] | None
) -> None:
    ink = blank_button(frame, place, label.lower(), tip, run, Look.FLAT)
    frame.icon(icon, (place.centerx, place.y + 15), ink)
    frame.text(label, (place.centerx, place.y + 35), CAPTION, ink, CENTRE)


def draw_page(frame: Frame, play: MachinePlay, show_case: Callable[[int], None], area: FRect) -> float:
    machine, theme, page = play.machine, frame.theme, TextFlow(frame, area)
    if play.trouble:
        page.paragraph(play.trouble, SMALL, theme.error)
    if verdict := play.verdict:
        for star in range(3):
            icon, colour = ("star", theme.highlight) if star < verdict.stars else ("star_border", theme.muted)
            frame.icon(icon, (area.x + 18 + 36 * star, page.y + 16), colour, 36)
        page.y += 38
        page.paragraph(verdict.words, BODY, theme.accent if verdict.stars else theme.error)
    page.paragraph(machine.goal, SMALL if verdict or (machine.inputs and frame.rect.height < 720) else BODY)
    if machine.inputs:
        page.y = _draw_table(frame, page.rest, play, show_case) + 2
        if not verdict:
            page.paragraph(
                f"Pick a row to {'watch it' if play.run else 'see its paths'}.", SMALL, theme.muted
            )
        else:
            page.y += 6
    for stars, most in {machine.stars_for(most): most for most in machine.thresholds}.items():
        frame.text("★" * stars, (area.x, page.y + 9), SMALL, theme.highlight)
        page.paragraph(f"at most {pluralise(most, 'part')}", SMALL, theme.muted, indent=50)
        page.y -= 6
    page.y += 8
    if play.hint:
        page.paragraph(f"Hint: {play.hint}", SMALL, theme.highlight)
    if play.outlined and not play.run:
        page.paragraph(
            f"One answer has its {play.outlined.kind} where the outline is.", SMALL, theme.highlight
        )
    return page.y


def draw_machine_tries(
    frame: Frame, strip: RowLayout, play: MachinePlay, load: Callable[[Parts], None]
) -> None:
    theme, best = frame.theme, play.best_answer
    cards = [("best", "Your best", pluralise(len(best), "part"), "Your best answer", best)] if best else []
    cards += [
        (f"try {number}", "★" * each.stars or f"Try {number}", each.gap, each.words, each.own)
        for number, each in reversed(list(enumerate(play.tries, 1)))
        if each.own != best
    ]
    if not cards:
        frame.text("Your tries will be listed here.", strip.rest.midleft, SMALL, theme.muted)
    for name, heading, gap, tip, own in cards:
        width = max(frame.measure(heading, CAPTION), frame.measure(gap, SMALL)) + 20
        if width > strip.rest.width:
            break
        place, look = strip.left(width), Look.CHOSEN if own == play.own else Look.PLAIN
        blank_button(frame, place, name, tip, partial(load, own), look)
        frame.text(
            heading, (place.x + 10, place.y + 12), CAPTION, theme.highlight if "★" in heading else theme.muted
        )
        frame.text(gap, (place.x + 10, place.y + 28), SMALL)


def _draw_table(frame: Frame, area: FRect, play: MachinePlay, show_case: Callable[[int], None]) -> float:
    machine, theme = play.machine, frame.theme
    columns = [area.x + 10 + 32 * index for index in range(len(machine.inputs) + 1)]
    for x, heading in zip((*columns, columns[-1] + 46), (*machine.inputs, "Lamp", "Yours"), strict=True):
        frame.text(heading, (x, area.y + 8), CAPTION, theme.muted)
    for number, case in enumerate(machine.cases):
        row = FRect(area.x, area.y + 20 + number * _ROW, area.width, _ROW - 3)
        tip = f"{'Watch it' if play.run else 'Show the paths'} with {machine.case_in_words(number)} (C)"
        look = Look.CHOSEN if number == play.case else Look.PLAIN
        blank_button(frame, row, f"case {number}", tip, partial(show_case, number), look)
        states = [("on", "off")[name in case.off] for name in machine.inputs] + [("dark", "lit")[case.lights]]
        for x, state in zip(columns, states, strict=True):
            is_on = state in ("on", "lit")
            frame.text(state, (x, row.centery), LABEL if is_on else SMALL, None if is_on else theme.muted)
        if finding := play.findings.get(number):
            colour = theme.accent if finding.is_right else theme.error
            words = finding.gap.removeprefix("lamp ") or states[-1]
            frame.text(words, (columns[-1] + 46, row.centery), SMALL, colour)
            frame.icon("check" if finding.is_right else "close", (row.right - 14, row.centery), colour, 18)
        else:
            words = "…" if play.run and number == play.case else "?"
            frame.text(words, (columns[-1] + 46, row.centery), SMALL, theme.muted)
    return area.y + 20 + len(machine.cases) * _ROW
