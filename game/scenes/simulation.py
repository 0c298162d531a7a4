"""The simulation scene, which shows while the world runs."""

from pygame import FRect

from ..render.theme import TIMELINE_HEIGHT
from .board import BoardScene


class SimulationScene(BoardScene):
    """Keeps the moving world as clear as it can: there is no timeline, and notices move into its strip."""

    def notice_area(self, area: FRect) -> FRect:
        return area if self.board.side_by_side else area.move_to(h=area.height + TIMELINE_HEIGHT)
