"""A puzzle's frame and target, on a board that is not being played."""

from pygame import FRect

from ...base.geometry import Box
from ...render.board import BoardView
from ...render.canvas import CENTRE
from ...render.pixels.palette import Colour
from ...render.theme import SMALL
from ...ui.widgets.frame import Frame
from ...world.cells.cell_set import CellSet

_MOST_OUTLINED = 600


def draw_box(frame: Frame, view: BoardView, box: Box, colour: Colour, label: str = "") -> None:
    view.outline(frame, box, colour, 2)
    if label and (seen := box.overlap(view.camera.visible())):
        rect, area = frame.points(view.camera.rect_of(seen)), frame.points(view.camera.area)
        tag = FRect(rect.x - 2, rect.y - 26, frame.measure(label, SMALL) + 14, 22).clamp(area)
        frame.fill(tag, frame.theme.raised, 7)  # so that it can be read over a crowded board
        frame.text(label, tag.center, SMALL, colour, CENTRE)


def outline_squares(
    frame: Frame, view: BoardView, cells: CellSet | None, colour: Colour | None = None
) -> None:
    if cells and cells.population < _MOST_OUTLINED:
        for cell in cells.points():
            view.outline(frame, Box(*cell, 1, 1), colour or frame.theme.text)
