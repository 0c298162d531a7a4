"""Shows a shot a generation at a time. It slows down at each hit, and then speeds up again."""

from ...world.analysis.bit_field import BitField
from .board import Flight, objects

# Speeds are in generations a second.
_APPROACH_SPEED, _IMPACT_SPEED, _MAX_SPEED = 55, 15, 110
_SPEED_GAIN_PER_GENERATION = 0.7
_FAST_FORWARD_FACTOR = 8


class ShotPlayback:
    def __init__(self, field: BitField, board: int, flight: Flight) -> None:
        self.flight, self.is_fast_forward = flight, False
        self.generation = self.struck_count = 0
        self._unstruck_phases = [(cells, field.step(cells)) for cells in objects(field, board)]
        self._generations_due, self._last_hit_generation = 0.0, 0

    @property
    def cells(self) -> int:
        return self.flight.frames[self.generation]

    @property
    def unstruck_cells(self) -> int:
        return sum(even | odd for even, odd in self._unstruck_phases)

    @property
    def is_over(self) -> bool:
        return self.generation == len(self.flight.frames) - 1

    def advance(self, seconds: float) -> list[int]:
        """Let time pass, and return the objects that were struck in it."""
        self._generations_due += seconds * self._speed * (_FAST_FORWARD_FACTOR if self.is_fast_forward else 1)
        struck = []
        while self._generations_due >= 1 and not self.is_over:
            self._generations_due -= 1
            self.generation += 1
            for phases in list(self._unstruck_phases):
                if all(phase & self.cells != phase for phase in phases):
                    self._unstruck_phases.remove(phases)
                    self.struck_count, self._last_hit_generation = self.struck_count + 1, self.generation
                    struck.append(phases[0])
        return struck

    @property
    def _speed(self) -> float:
        if not self.struck_count:
            return _APPROACH_SPEED
        since_hit = self.generation - self._last_hit_generation
        return min(_MAX_SPEED, _IMPACT_SPEED + _SPEED_GAIN_PER_GENERATION * since_hit)
