"""Plugs the workshop into the shell: its commands, its bar, and the forecast on the board."""

from pygame import FRect

from ..ui.shell import Bar, Feature
from ..ui.widgets.frame import Frame
from .bar import BENCH_BAR, draw_bench_bar
from .commands import collisions, discovery, figures, menu, notes, parts, precision
from .forecast import draw_forecast_card, draw_lanes


class Workshop(Feature):
    commands = tuple(
        command
        for group in (discovery, menu, precision, parts, figures, collisions, notes)
        for command in group.COMMANDS
    )

    def bars(self) -> list[Bar]:
        return [Bar(BENCH_BAR, draw_bench_bar)] if self.shell.board.shows_workshop_bar else []

    def draw_on_board(self, frame: Frame) -> None:
        draw_lanes(frame, self.shell.board)

    def draw_floating(self, frame: Frame, area: FRect) -> None:
        draw_forecast_card(frame, area, self.shell)


FEATURE = Workshop
