"""Counts the squares in a box as the world changes, without holding up a frame."""

from functools import partial

import numpy as np

from ..base.geometry import Box
from .events import Event
from .session import Session

_READ_AREA = 256 * 256
_SMALL_GRID, _FEW_CELLS = 1024 * 1024, 5000


class BoxCounter:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.count: int | None = None  # None while it is not known
        self._box: Box | None = None
        self._changes = self._counted_at = 0
        self._is_counting = False
        session.watchers.append(self._world_changed)

    @property
    def waits_for_pause(self) -> bool:
        return self.count is None and (self._session.running or self._session.seek is not None)

    def update(self, box: Box | None) -> None:
        """Once a frame. Much of a large world is counted on a thread, and only while it stands still."""
        session = self._session
        if box != self._box or (self._counted_at != self._changes and not session.is_mid_step):
            self._box, self._counted_at = box, self._changes
            self.count = self._quick_count(box) if box else None
        if box and self.count is None and not (self._is_counting or self.waits_for_pause):
            self._is_counting, cells = True, session.snapshot().cells
            then = partial(self._take, box, self._changes)
            session.jobs.start(None, lambda _: cells.occupied.inside(box).population, then, wait=0)

    def _quick_count(self, box: Box) -> int | None:
        world, population = self._session.world, self._session.populations[-1]
        room = world.grid.box
        if not population or (room and box.covers(room)):
            return population
        if box.area <= _READ_AREA:
            return int(np.count_nonzero(world.read(box)))
        if population <= _FEW_CELLS and (room is None or room.area <= _SMALL_GRID):
            return world.cells().inside(box).population
        return None

    def _take(self, box: Box, changes: int, count: int) -> None:
        self._is_counting = False
        if (box, changes) == (self._box, self._changes):
            self.count = count

    def _world_changed(self, event: Event) -> None:
        self._changes += 1
