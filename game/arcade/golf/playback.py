"""A shot shown a generation at a time: how fast, and which objects it has reached."""

from ...world.analysis.bit_field import BitField
from .board import objects
from .flight import Flight

_CRUISE, _IMPACT, _FASTEST = 55, 15, 110  # generations a second
_GATHERING = 0.7  # more for each generation since an object was last struck
_HURRY = 8  # times


class ShotPlayback:
    def __init__(self, field: BitField, board: int, flight: Flight) -> None:
        self.field, self.flight, self.is_hurried = field, flight, False
        self.generation, self.struck = 0, 0
        self._standing = [(each, field.step(each)) for each in objects(field, board)]
        self._owed, self._struck_at = 0.0, 0

    @property
    def cells(self) -> int:
        return self.flight.frames[self.generation]

    @property
    def at_rest(self) -> int:
        return sum(now | later for now, later in self._standing)

    @property
    def is_over(self) -> bool:
        return self.generation == len(self.flight.frames) - 1

    def advance(self, seconds: float) -> list[int]:
        """Gives the objects that have just been struck."""
        gathered = min(_FASTEST, _IMPACT + _GATHERING * (self.generation - self._struck_at))
        self._owed += seconds * (gathered if self.struck else _CRUISE) * (_HURRY if self.is_hurried else 1)
        struck = []
        while self._owed >= 1 and not self.is_over:
            self._owed, self.generation = self._owed - 1, self.generation + 1
            for phases in list(self._standing):
                if all(phase & self.cells != phase for phase in phases):
                    self._standing.remove(phases)
                    self.struck, self._struck_at = self.struck + 1, self.generation
                    struck.append(phases[0])
        return struck
