"""What the workshop's bar shows: the cell under the pointer, and a selection's size and population."""

from ...base.geometry import Box, Point
from ...base.grid import Edge
from ...render.camera import Camera
from ...session.box_counter import BoxCounter
from ...session.session import Session
from ..widgets.frame import Frame
from .cursor import CURSOR_CONTROL, Cursor
from .selection import Selection
from .tools import BOARD_CONTROL, Tools


class Readings:
    def __init__(
        self, session: Session, camera: Camera, tools: Tools, selection: Selection, cursor: Cursor
    ) -> None:
        self._session, self._camera = session, camera
        self._tools, self._selection, self._cursor = tools, selection, cursor
        self.cell: Point | None = None  # This is the last cell that was pointed at.
        self.is_pointing = False
        self.counter = BoxCounter(session)

    @property
    def box(self) -> Box | None:
        """Return the box around the held clip, or else around the selection."""
        clip, region = self._selection.clip, self._selection.region
        return clip.box if clip else region.frame if region else None

    @property
    def population(self) -> int | None:
        clip, region = self._selection.clip, self._selection.region
        cells = clip.cells if clip else region.cells if region else None
        return cells.population if cells else self.counter.count

    @property
    def offset(self) -> Point | None:
        """Return how far a lifted clip or a stroke has moved. Whole laps of a torus do not count."""
        clip, grid = self._selection.clip, self._session.world.grid
        if not (clip and clip.source):
            return self._tools.stroke_offset
        dx, dy = clip.centre[0] - clip.source.centre[0], clip.centre[1] - clip.source.centre[1]
        if grid.edge is Edge.WRAPS:
            dx %= grid.width if dx > 0 else -grid.width
            dy %= grid.height if dy > 0 else -grid.height
        return dx, dy

    def lay_out(self, frame: Frame) -> None:
        """Find the cell that is pointed at. Call this after the camera has moved."""
        position, grid = frame.focus.position, self._session.world.grid
        cell = self._camera.cell_at(position) if position and frame.focus.hovered == BOARD_CONTROL else None
        cell = self._cursor.cell if frame.shows_focus(CURSOR_CONTROL) else cell
        if cell and self._selection.clip:
            cell = grid.wrapped(cell)  # A held clip comes in at the other side.
        self.is_pointing = cell is not None and grid.contains(cell)
        self.cell = cell if self.is_pointing else None if cell else self.cell
