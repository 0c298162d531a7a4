"""A panel beside the board, which stays live."""

from abc import ABC, abstractmethod

from pygame import FRect

from ..render.board import CellOverlay
from ..render.layout import RowLayout
from .widgets.frame import Frame


class Panel(ABC):
    has_own_bar = False  # it has the Run button, and fills the part of the bottom bar that changes worlds

    @abstractmethod
    def draw(self, frame: Frame, rect: FRect) -> None: ...

    def draw_on_board(self, frame: Frame, area: FRect) -> None:
        return

    def draw_in_bar(self, frame: Frame, strip: RowLayout) -> None:
        return

    def layers(self) -> list[CellOverlay]:
        return []

    def update(self, now: float) -> bool:
        return False

    def key(self, chord: str) -> bool:
        return False


def panel_width(screen_width: float) -> float:
    return 264 if screen_width < 1000 else 330
