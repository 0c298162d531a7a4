"""The editor scene, which shows while the world is paused."""

from pygame import FRect

from ..base.counts import format_short
from ..render.canvas import RIGHT
from ..render.layout import RowLayout
from ..render.theme import CAPTION
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, command_button
from ..ui.widgets.frame import Frame
from ..ui.widgets.slider import slider
from .board import BoardScene


class EditorScene(BoardScene):
    """Adds what needs a still picture: the timeline, and the marks and the card of Show me why."""

    def draw_on_cells(self, frame: Frame, world_area: FRect) -> None:
        if self.board.shows_why:
            from .hud.show_me_why import draw_why_marks

            draw_why_marks(frame, world_area, self.board)

    def draw_below_board(self, frame: Frame, rect: FRect) -> None:
        _draw_timeline(frame, rect, self.shell)

    def draw_cards(self, frame: Frame, area: FRect, world_area: FRect) -> None:
        if self.board.shows_why:
            from .hud.show_me_why import draw_why_card

            draw_why_card(frame, world_area, self.board)
        super().draw_cards(frame, area, world_area)


def _draw_timeline(frame: Frame, rect: FRect, shell: Shell) -> None:
    session = shell.board.session
    first, last = session.history.span
    if first == last:
        return
    strip = RowLayout(rect.inflate(-16, -2))
    back = shell.action("step back")
    if session.step_size > 1:
        back = back._replace(tip=f"{session.step_size:,} generations back")
    command_button(frame, strip.left(32), back, Look.FLAT)
    earliest = f"Gen {format_short(first)}"
    frame.text(earliest, strip.left(frame.measure(earliest, CAPTION)).midleft, CAPTION, frame.theme.muted)
    frame.text(format_short(last), strip.right(44).midright, CAPTION, frame.theme.muted, RIGHT)
    tip = f"Drag through the run. It reaches back to generation {first:,} (← and →)"
    slider(frame, strip.rest, "timeline", session.world.generation, (first, last), session.rewind, tip=tip)
