"""The bar above the board: the rule, the picker, and the counters."""

import re
from collections.abc import Sequence

from pygame import FRect

from ...base.counts import format_short
from ...render.decorations import draw_logo
from ...render.layout import RowLayout
from ...render.theme import CAPTION, CONTROL_HEIGHT, HEADING, LABEL, NUMBER, SMALL
from ...session.session import Session
from ...ui.shell import Shell
from ...ui.widgets.buttons import blank_button, command_button, command_width
from ...ui.widgets.command import Action
from ...ui.widgets.frame import Control, Frame
from ...world.rules.conversion import population_word
from ...world.rules.names import rule_name

_COUNTER = 62


def draw_top_bar(frame: Frame, bar: FRect, shell: Shell) -> None:
    frame.fill(bar, frame.theme.panel)
    session = shell.board.session
    roomy = bar.width >= 1100
    strip = RowLayout(bar.inflate(-24, CONTROL_HEIGHT - bar.height), 8 if roomy else 6)

    mark = strip.left(118 if roomy else 28)
    draw_logo(frame, FRect(mark.x + 2, mark.centery - 12, 24, 24))
    if roomy:
        frame.text("Lifeglow", (mark.x + 36, mark.centery), HEADING)
    _rule_button(frame, strip.left(222 if roomy else 150), shell)
    patterns = shell.action("patterns") if roomy else shell.action("patterns")._replace(label="Pattern")
    command_button(frame, strip.left(command_width(frame, patterns)), patterns)

    for action in map(shell.action, ("learn", "arcade")):
        command_button(frame, strip.left(command_width(frame, action)), action)
    menu_place, help_place = strip.right(CONTROL_HEIGHT), strip.right(CONTROL_HEIGHT, 16)
    _counters(frame, strip, session, shell.action("graph"))
    command_button(frame, help_place, shell.action("help"))
    command_button(frame, menu_place, shell.action("menu"))


def _rule_button(frame: Frame, rect: FRect, shell: Shell) -> None:
    command, rule = shell.action("rules"), shell.board.session.world.rule
    spelling = rule.describe().notation_help
    tip = f"{'' if str(rule) in spelling else f'{rule}:'} {spelling} {command.tooltip}".strip()
    ink = blank_button(frame, rect, command.name, tip, command.run)
    name, room = rule_name(rule), rect.width - 46
    if frame.measure(name, LABEL) > room >= frame.measure(str(rule), LABEL):
        name = str(rule)
    used = frame.text(name, (rect.x + 14, rect.centery), LABEL, ink, max_width=room) + 8
    if name != str(rule) and used + frame.measure(str(rule), SMALL) <= room:
        frame.text(str(rule), (rect.x + 14 + used, rect.centery), SMALL, frame.theme.muted)
    frame.icon("expand_more", (rect.right - 20, rect.centery), frame.theme.muted)


def _counters(frame: Frame, strip: RowLayout, session: Session, enlarge: Action) -> None:
    """Gen and Alive, exact while they fit, and the graph in the room that is left."""
    filled = population_word(session.world.rule).title()
    squares = "Live squares" if filled == "Alive" else "Squares that are not empty"
    counts = {"Gen": session.world.generation, filled: session.populations[-1]}
    texts = {label: f"{count:,}" for label, count in counts.items()}

    def width(label: str) -> float:
        return max(_COUNTER, frame.measure(re.sub(r"\d", "5", texts[label]), NUMBER) + 14)

    for label in sorted(counts, key=lambda label: -counts[label]):
        if sum(map(width, counts)) + 8 > strip.rest.width:
            texts[label] = format_short(counts[label])
    graph_width = min(140, strip.rest.width - sum(map(width, counts)) - 20)
    if graph_width >= 36:
        _graph(frame, strip.right(graph_width, 4), session.populations, squares, enlarge)
    for label, meaning in ((filled, squares), ("Gen", "Generations so far")):
        rect = strip.right(width(label), 4)
        frame.add(Control(label, rect, f"{meaning}: {counts[label]:,}", focusable=False))
        frame.text(label, (rect.x, rect.y + 9), CAPTION, frame.theme.muted)
        frame.steady_number(texts[label], (rect.x, rect.y + 28), NUMBER)


def _graph(frame: Frame, rect: FRect, populations: Sequence[int], squares: str, enlarge: Action) -> None:
    low, high = min(populations), max(populations)
    tip = f"{squares} lately: from {low:,} to {high:,}" + f". {enlarge.tooltip}" * bool(enlarge.run)
    frame.add(Control("graph", rect, tip, enlarge.run, focusable=False))
    plot, counts = rect.inflate(0, -10), list(populations) * (2 if len(populations) == 1 else 1)
    left, bottom, height, step = plot.x, plot.bottom, plot.height, plot.width / (len(counts) - 1)
    below, span = (low, high - low) if high > low else (low - 1, 2)  # a flat line runs through the middle
    spots = [
        (left + index * step, bottom - (count - below) / span * height) for index, count in enumerate(counts)
    ]
    frame.curve(spots, frame.theme.accent if high else frame.theme.disabled)
