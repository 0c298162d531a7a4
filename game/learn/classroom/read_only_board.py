"""A board whose squares cannot be changed: for marking out a puzzle, and for replaying an answer."""

from pygame import FRect

from ...base.geometry import Box, Point
from ...render.board import BoardView
from ...render.canvas import CENTRE
from ...render.pixels.palette import Colour
from ...render.theme import SMALL
from ...session.mode import Mode
from ...session.permissions import LOOKING, TIME, WINDOW
from ...session.session import Session
from ...ui.widgets.frame import Frame
from ...world.cells.cell_set import CellSet
from ...world.patterns.snapshot import Snapshot


class Viewing(Mode):
    allowed = WINDOW | {"pan", "zoom in", "zoom out", "fit"}

    def __init__(self, start: Snapshot) -> None:
        super().__init__(Session(start))
        self._start = start

    def may_draw(self, cell: Point) -> bool:
        return False

    def filter_edit(self, result: Snapshot) -> Snapshot:
        return self._start


class AnswerReplay(Viewing):
    """It shows the answer, runs it, and stops where the verdict was reached."""

    allowed = WINDOW | LOOKING | TIME

    _FIRST_LOOK, _LONGEST = 0.8, 6  # seconds

    def __init__(self, attempt: Snapshot, last: int, speed: int) -> None:
        super().__init__(attempt)
        self.session.speed = speed
        self._last = last
        self._opened: float | None = None
        self._is_showing = True

    def again(self) -> None:
        self.session.rewind(0)
        self._opened, self._is_showing = None, True

    def update(self, now: float) -> bool:
        session = self.session
        self._opened = now if self._opened is None else self._opened
        if not self._is_showing:
            return False
        if session.world.generation >= self._last or now - self._opened > self._LONGEST:
            session.go_to(self._last) if session.world.generation != self._last else session.pause()
            self._is_showing = False
        elif session.world.generation:
            self._is_showing = session.running  # unless the teacher has taken over
        elif now - self._opened > self._FIRST_LOOK and not session.running:
            session.toggle_running()
        return not self._is_showing


_MOST_OUTLINED = 600


def draw_box(frame: Frame, view: BoardView, box: Box, colour: Colour, label: str = "") -> None:
    view.outline(frame, box, colour, 2)
    if label and (seen := box.overlap(view.camera.visible())):
        rect, area = frame.to_points(view.camera.rect_of(seen)), frame.to_points(view.camera.area)
        tag = FRect(rect.x - 2, rect.y - 26, frame.measure(label, SMALL) + 14, 22).clamp(area)
        frame.fill(tag, frame.theme.raised, 7)  # so that it can be read over a crowded board
        frame.text(label, tag.center, SMALL, colour, CENTRE)


def outline_squares(
    frame: Frame, view: BoardView, cells: CellSet | None, colour: Colour | None = None
) -> None:
    if cells and cells.population < _MOST_OUTLINED:
        for cell in cells.points():
            view.outline(frame, Box(*cell, 1, 1), colour or frame.theme.text)
