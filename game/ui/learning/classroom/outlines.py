"""A puzzle's frame and target, on a board that is not being played."""

from ....base.geometry import Box
from ....cells.cell_set import CellSet
from ....picture.palette import Colour
from ...render.board import BoardView
from ...widgets.frame import Frame
from ...widgets.theme import SMALL

_MOST_OUTLINED = 600


def draw_box(frame: Frame, view: BoardView, box: Box, colour: Colour, label: str = "") -> None:
    view.outline(frame, box, colour, 2)
    if label and (seen := box.overlap(view.camera.visible())):
        rect, area = frame.points(view.camera.rect_of(seen)), frame.points(view.camera.area)
        x = min(rect.x + 4, area.right - frame.measure(label, SMALL) - 4)
        frame.text(label, (x, max(area.y + 10, rect.y - 13)), SMALL, colour)


def draw_target(frame: Frame, view: BoardView, target: CellSet | None) -> None:
    if target and target.population < _MOST_OUTLINED:
        for cell in target.points():
            view.outline(frame, Box(*cell, 1, 1), frame.theme.text)
