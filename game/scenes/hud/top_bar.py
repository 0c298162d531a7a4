"""The bar at the top of the window, with the rule, the main buttons and the counters."""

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
from ...world.rules.background import hides_background
from ...world.rules.conversion import population_word
from ...world.rules.names import rule_name

_MIN_COUNTER_WIDTH = 62


def draw_top_bar(frame: Frame, bar: FRect, shell: Shell) -> None:
    frame.fill(bar, frame.theme.panel)
    session = shell.board.session
    is_wide = bar.width >= 1100
    strip = RowLayout(bar.inflate(-24, CONTROL_HEIGHT - bar.height), 8 if is_wide else 6)

    if shell.shown_player:
        from ...ui.widgets.player_button import player_button

        player_button(frame, strip.left(140 if is_wide else 64), shell.shown_player, shell.action("players"))
    else:
        logo = strip.left(118 if is_wide else 28)
        draw_logo(frame, FRect(logo.x + 2, logo.centery - 12, 24, 24))
        if is_wide:
            frame.text("Lifeglow", (logo.x + 36, logo.centery), HEADING)
    _draw_rule_button(frame, strip.left(222 if is_wide else 150), shell)
    patterns = shell.action("patterns") if is_wide else shell.action("patterns")._replace(label="Pattern")
    if shell.shown_player and not is_wide:
        patterns = patterns._replace(icon="")  # This leaves room for the longest counters.
    command_button(frame, strip.left(command_width(frame, patterns)), patterns)

    for action in map(shell.action, ("learn", "arcade")):
        command_button(frame, strip.left(command_width(frame, action)), action)
    menu_rect, help_rect = strip.right(CONTROL_HEIGHT), strip.right(CONTROL_HEIGHT, 16)
    _draw_counters(frame, strip, session, shell.action("graph"))
    command_button(frame, help_rect, shell.action("help"))
    command_button(frame, menu_rect, shell.action("menu"))


def _draw_rule_button(frame: Frame, rect: FRect, shell: Shell) -> None:
    command, rule = shell.action("rules"), shell.board.session.world.rule
    spelling = rule.describe().notation_help
    tip = f"{'' if str(rule) in spelling else f'{rule}:'} {spelling} {command.tooltip}".strip()
    colour = blank_button(frame, rect, command.name, tip, command.run)
    name, room = rule_name(rule), rect.width - 46
    if frame.measure(name, LABEL) > room >= frame.measure(str(rule), LABEL):
        name = str(rule)
    used = frame.text(name, (rect.x + 14, rect.centery), LABEL, colour, max_width=room) + 8
    if name != str(rule) and used + frame.measure(str(rule), SMALL) <= room:
        frame.text(str(rule), (rect.x + 14 + used, rect.centery), SMALL, frame.theme.muted)
    frame.icon("expand_more", (rect.right - 20, rect.centery), frame.theme.muted)


def _draw_counters(frame: Frame, strip: RowLayout, session: Session, open_graph: Action) -> None:
    """Draw the generation and the population, in full if they fit, and a graph in any space that is left."""
    population_label = population_word(session.world.rule).title()
    population_meaning = "Live squares" if population_label == "Alive" else "Squares that are not empty"
    if hides_background(session.world.rule):
        population_meaning = "Squares that differ from the background"
    counts = {"Gen": session.world.generation, population_label: session.populations[-1]}
    texts = {label: f"{count:,}" for label, count in counts.items()}

    def width(label: str) -> float:
        return max(_MIN_COUNTER_WIDTH, frame.measure(re.sub(r"\d", "5", texts[label]), NUMBER) + 14)

    for label in sorted(counts, key=lambda label: -counts[label]):
        if sum(map(width, counts)) + 8 > strip.rest.width:
            texts[label] = format_short(counts[label])
    graph_width = min(140, strip.rest.width - sum(map(width, counts)) - 20)
    if graph_width >= 36:
        rect = strip.right(graph_width, 4)
        _draw_small_graph(frame, rect, session.populations, population_meaning, open_graph)
    for label, meaning in ((population_label, population_meaning), ("Gen", "Generations so far")):
        rect = strip.right(width(label), 4)
        frame.add(Control(label, rect, f"{meaning}: {counts[label]:,}", focusable=False))
        frame.text(label, (rect.x, rect.y + 9), CAPTION, frame.theme.muted)
        frame.steady_number(texts[label], (rect.x, rect.y + 28), NUMBER)


def _draw_small_graph(
    frame: Frame, rect: FRect, populations: Sequence[int], population_meaning: str, open_graph: Action
) -> None:
    low, high = min(populations), max(populations)
    tip = f"{population_meaning} lately: from {low:,} to {high:,}"
    tip += f". {open_graph.tooltip}" if open_graph.run else ""
    frame.add(Control("graph", rect, tip, open_graph.run, focusable=False))
    plot, counts = rect.inflate(0, -10), list(populations) * (2 if len(populations) == 1 else 1)
    left, bottom, height, step = plot.x, plot.bottom, plot.height, plot.width / (len(counts) - 1)
    baseline, span = (low, high - low) if high > low else (low - 1, 2)  # A flat line runs through the middle.
    points = [
        (left + index * step, bottom - (count - baseline) / span * height)
        for index, count in enumerate(counts)
    ]
    frame.curve(points, frame.theme.accent if high else frame.theme.disabled)
