"""The bar that comes with the extra tools: coordinates and sizes, the step size, and the workshop's menu.

Without the extra tools it shows only while the step size is over 1, to tell the player so.
"""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from pygame import FRect

from ..base.counts import MAX_DIGITS, format_power_of_two, format_short, format_signed
from ..base.positions import format_position
from ..render.canvas import CENTRE
from ..render.layout import RowLayout
from ..render.theme import CAPTION, SMALL
from ..ui.board import Board
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, blank_button, button, button_width, command_button, command_width
from ..ui.widgets.frame import Control, Frame
from ..world.rules.conversion import population_word

WORKSHOP_BAR_HEIGHT = 34
_MIN_WIDTH_FOR_LABELS, _MIN_WIDTH_FOR_FINDER_LABEL = 640, 860
_DIGIT_LIMITS = (MAX_DIGITS, 30, 21, 15, 12, 9, 7, 5)  # These are tried in turn until the readings fit.
_PADDING, _MIN_WIDTH = 7, 56


class Reading(NamedTuple):
    """A value on the bar, as two lines of text."""

    name: str
    upper: str
    lower: str
    tip: str


def draw_workshop_bar(frame: Frame, bar: FRect, shell: Shell) -> None:
    frame.add(Control("workshop bar", bar, focusable=False))
    frame.fill(bar, frame.theme.panel)
    frame.fill(bar.move_to(h=1), frame.theme.border)
    strip, is_wide = RowLayout(bar.inflate(-8, -2).move(0, 1), 2), bar.width >= _MIN_WIDTH_FOR_LABELS
    if not shell.board.shows_workshop:
        _draw_step_size_notice(frame, strip, shell)
        return
    menu = shell.action("workshop")
    command_button(frame, strip.right(command_width(frame, menu, is_wide)), menu, Look.FLAT)
    if is_wide:
        finder = shell.action("finder")
        width = command_width(frame, finder) if bar.width >= _MIN_WIDTH_FOR_FINDER_LABEL else 30
        command_button(frame, strip.right(width), finder, Look.FLAT)
    if shell.board.session.document.comments:
        command_button(frame, strip.right(30), shell.action("notes"), Look.FLAT)
    _draw_step_size(frame, strip, shell, is_wide)
    zoom = _zoom_reading(shell.board.view.camera.zoom)
    _draw_reading(frame, strip.right(_width(frame, zoom, 48)), zoom)
    position, *others = _readings_that_fit(frame, shell.board, strip.rest.width)
    rect, go = strip.left(_width(frame, position), 0), shell.action("go to position")
    blank_button(frame, rect, go.name, f"{position.tip}{go.tooltip}", go.run, Look.FLAT)
    _draw_lines(frame, rect, position, is_current=shell.board.readings.is_pointing)
    for reading in others:
        _draw_reading(frame, strip.left(_width(frame, reading), 0), reading)


def readings_of(board: Board, position_digits: int = MAX_DIGITS, digits: int = MAX_DIGITS) -> list[Reading]:
    """Return the readings from left to right. The corner is last, because it is the first to be left out."""
    readings, number = board.readings, partial(format_signed, max_digits=digits)
    if cell := readings.cell:
        x, y = (format_signed(each, position_digits) for each in cell)
        shown = [Reading("position", f"x  {x}", f"y  {y}", f"{format_position(cell)}. ")]
    else:
        shown = [Reading("position", "x  –", "y  –", "")]
    if box := readings.box:
        count, word = readings.population, population_word(board.session.world.rule)
        unknown = "Pause to count" if readings.counter.waits_for_pause else "Counting…"
        lower = unknown if count is None else f"{number(count)} {word}"
        tip = f"{box.width:,} wide and {box.height:,} high" + ("" if count is None else f", {count:,} {word}")
        shown.append(Reading("size", f"{number(box.width)} × {number(box.height)}", lower, tip))
    if offset := readings.offset:
        dx, dy = (number(each, plus="+") for each in offset)
        shown.append(Reading("offset", "Moved", f"{dx}, {dy}", f"Moved by {format_position(offset)}"))
    if box:
        corner = board.session.world.grid.wrapped((box.x, box.y))
        tip = f"Its top left square is at {format_position(corner)}"
        shown.append(Reading("corner", "Top left", f"{number(corner[0])}, {number(corner[1])}", tip))
    return shown


def _readings_that_fit(frame: Frame, board: Board, width: float) -> list[Reading]:
    """Shorten the numbers until the readings fit. The pointer's position is shortened last."""
    tries = [(MAX_DIGITS, digits) for digits in _DIGIT_LIMITS]
    tries += [(digits, _DIGIT_LIMITS[-1]) for digits in _DIGIT_LIMITS]
    for position_digits, digits in tries:
        shown = readings_of(board, position_digits, digits)
        needed = [reading for reading in shown if reading.name != "corner"]
        for choice in (shown, needed):
            if sum(_width(frame, reading) for reading in choice) <= width:
                return choice
    return [needed[0], needed[-1]] if len(needed) > 2 else needed


def _zoom_reading(zoom: Fraction) -> Reading:
    larger = max(zoom, 1 / zoom)
    ratio = f"{float(larger):.2g}" if larger < 10 else format_short(round(larger))
    if zoom >= 1:
        return Reading("zoom", "Zoom", f"×{ratio}", f"Pixels across a square: {ratio}")
    return Reading("zoom", "Zoom", f"1/{ratio}", f"Squares across a pixel: {ratio}")


def _width(frame: Frame, reading: Reading, min_width: float = _MIN_WIDTH) -> float:
    """Measure every digit as a 0, so that the readings keep their places as the numbers change."""
    lines = ("".join("0" if letter.isdigit() else letter for letter in line) for line in reading[1:3])
    return max(min_width, *(frame.measure(line, CAPTION) + 2 * _PADDING for line in lines))


def _draw_reading(frame: Frame, rect: FRect, reading: Reading) -> None:
    frame.add(Control(f"{reading.name} reading", rect, reading.tip, focusable=False))
    frame.fill(FRect(rect.x, rect.y + 5, 1, rect.height - 10), frame.theme.border)
    _draw_lines(frame, rect, reading)


def _draw_lines(frame: Frame, rect: FRect, reading: Reading, is_current: bool = True) -> None:
    for line, dy in ((reading.upper, -7.5), (reading.lower, 7.5)):
        colour = frame.theme.text if is_current and any(map(str.isdigit, line)) else frame.theme.muted
        frame.text(line, (rect.x + _PADDING, rect.centery + dy), CAPTION, colour)


def _draw_step_size(frame: Frame, strip: RowLayout, shell: Shell, is_wide: bool) -> None:
    size, command = shell.board.session.step_size, shell.action("step size")
    if is_wide:
        command_button(frame, strip.right(30, 0), shell.action("double the step"), Look.FLAT)
    rect = strip.right(62 if is_wide else 50, 0)
    blank_button(frame, rect, command.name, f"{command.tooltip}. Now {size:,}", command.run, Look.FLAT)
    title = "Step size" if is_wide else "Step"
    colour = frame.theme.text if size == 1 else frame.theme.highlight
    frame.text(title, (rect.centerx, rect.centery - 7.5), CAPTION, frame.theme.muted, CENTRE)
    frame.text(format_power_of_two(size), (rect.centerx, rect.centery + 7.5), CAPTION, colour, CENTRE)
    if is_wide:
        command_button(frame, strip.right(30), shell.action("halve the step"), Look.FLAT)


def _draw_step_size_notice(frame: Frame, strip: RowLayout, shell: Shell) -> None:
    session, label = shell.board.session, "Back to 1"
    back = partial(setattr, session, "step_size", 1)
    rect = strip.right(button_width(frame, label))
    button(frame, rect, "single steps", back, tip="One generation to a step", label=label, look=Look.FLAT)
    change = shell.action("step size")._replace(icon="")
    command_button(frame, strip.right(button_width(frame, "Change")), change, Look.FLAT, "Change")
    size = f"{session.step_size:,}" if session.step_size < 10**12 else format_power_of_two(session.step_size)
    at = strip.rest.x + _PADDING, strip.rest.centery
    frame.text(f"Each step is {size} generations.", at, SMALL, frame.theme.highlight)
