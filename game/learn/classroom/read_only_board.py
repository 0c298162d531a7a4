"""A board whose cells cannot be changed, for marking out a puzzle and for replaying an answer."""

from pygame import FRect

from ...base.geometry import Box, Point
from ...render.board import BoardView
from ...render.canvas import CENTRE
from ...render.pixels.palette import Colour
from ...render.theme import SMALL
from ...session.mode import Mode
from ...session.permissions import WINDOW
from ...session.session import Session
from ...ui.widgets.frame import Frame
from ...world.cells.cell_set import CellSet
from ...world.patterns.snapshot import Snapshot

_MAX_OUTLINED_CELLS = 600


class ReadOnlyMode(Mode):
    allowed = WINDOW | {"pan", "zoom in", "zoom out", "fit"}

    def __init__(self, start: Snapshot) -> None:
        super().__init__(Session(start))
        self._start = start

    def may_draw(self, cell: Point) -> bool:
        return False

    def filter_edit(self, result: Snapshot) -> Snapshot:
        return self._start


def outline_box(frame: Frame, view: BoardView, box: Box, colour: Colour, label: str = "") -> None:
    view.outline(frame, box, colour, 2)
    if label and (visible := box.overlap(view.camera.visible())):
        rect, area = frame.to_points(view.camera.rect_of(visible)), frame.to_points(view.camera.area)
        tag = FRect(rect.x - 2, rect.y - 26, frame.measure(label, SMALL) + 14, 22).clamp(area)
        frame.fill(tag, frame.theme.raised, 7)  # This keeps the label readable over a crowded board.
        frame.text(label, tag.center, SMALL, colour, CENTRE)


def outline_cells(frame: Frame, view: BoardView, cells: CellSet | None, colour: Colour | None = None) -> None:
    if cells and cells.population < _MAX_OUTLINED_CELLS:
        for cell in cells.points():
            view.outline(frame, Box(*cell, 1, 1), colour or frame.theme.text)
