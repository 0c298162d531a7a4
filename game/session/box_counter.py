"""Counts the cells in a box as the world changes, without holding up a frame."""

from functools import partial

import numpy as np

from ..base.geometry import Box
from .events import Event
from .session import Session

_MAX_QUICK_BOX_AREA = 256 * 256
_MAX_QUICK_GRID_AREA, _MAX_QUICK_POPULATION = 1024 * 1024, 5000


class BoxCounter:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.count: int | None = None  # It is None while the count is not known.
        self._box: Box | None = None
        self._world_version = self._counted_version = 0
        self._is_counting = False
        session.watchers.append(self._on_event)

    @property
    def waits_for_pause(self) -> bool:
        return self.count is None and (self._session.running or self._session.seek is not None)

    def update(self, box: Box | None) -> None:
        """Call this once a frame. A large count runs in a job, and only while the world is paused."""
        session = self._session
        if box != self._box or (self._counted_version != self._world_version and not session.is_mid_step):
            self._box, self._counted_version = box, self._world_version
            self.count = self._quick_count(box) if box else None
        if box and self.count is None and not (self._is_counting or self.waits_for_pause):
            self._is_counting, cells = True, session.snapshot().cells
            on_done = partial(self._on_counted, box, self._world_version)
            session.jobs.start(None, lambda _: cells.occupied.inside(box).population, on_done, wait=0)

    def _quick_count(self, box: Box) -> int | None:
        world, population = self._session.world, self._session.populations[-1]
        grid_box = world.grid.box
        if not population or (grid_box and box.covers(grid_box)):
            return population
        if box.area <= _MAX_QUICK_BOX_AREA:
            return int(np.count_nonzero(world.read(box)))
        is_quick_grid = grid_box is None or grid_box.area <= _MAX_QUICK_GRID_AREA
        if population <= _MAX_QUICK_POPULATION and is_quick_grid:
            return world.cells().inside(box).population
        return None

    def _on_counted(self, box: Box, version: int, count: int) -> None:
        self._is_counting = False
        if (box, version) == (self._box, self._world_version):
            self.count = count

    def _on_event(self, event: Event) -> None:
        self._world_version += 1
