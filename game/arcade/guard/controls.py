"""Guard's pointer, which the mouse, a finger, the arrow keys or a gamepad moves."""

from ...base.geometry import Position
from ...ui.widgets.keys import ARROWS
from .board import VIEW

_CELLS_PER_SECOND, _CELLS_PER_SECOND_IN_LANE = 42, 13
_HOLD_SECONDS = 0.15  # A shorter press moves the pointer by one cell.


class Pointer:
    def __init__(self) -> None:
        self.position: Position | None = None
        self.by_keys = False
        self._held_seconds: dict[str, float] = {}

    def hover(self, position: Position | None) -> None:
        is_near = position and -2 < position[0] < VIEW.width + 2 and -1 < position[1] < VIEW.height + 2
        self.position, self.by_keys = position if is_near else None, False

    def press_arrow(self, arrow: str) -> None:
        if arrow not in self._held_seconds:
            self._held_seconds[arrow], self.by_keys = 0, True
            self._move(*ARROWS[arrow])

    def release(self, chord: str) -> None:
        self._held_seconds.pop(chord, None)

    def release_all(self) -> None:
        self._held_seconds.clear()

    def advance(self, seconds: float, is_in_lane: bool) -> None:
        """Move by the held arrows, slowly where a single cell matters."""
        speed = _CELLS_PER_SECOND_IN_LANE if is_in_lane else _CELLS_PER_SECOND
        for arrow in self._held_seconds:
            self._held_seconds[arrow] += seconds
            if self._held_seconds[arrow] > _HOLD_SECONDS:
                self._move(*(seconds * speed * step for step in ARROWS[arrow]))

    def _move(self, dx: float, dy: float) -> None:
        x, y = self.position or VIEW.centre
        self.position = max(1, min(VIEW.width - 1, x + dx)), max(1, min(VIEW.height - 1, y + dy))
