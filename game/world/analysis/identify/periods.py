"""The period of each square of an oscillator."""

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Box
from ..patch import Fingerprint, Patch

_MOST_BYTES = 200_000_000  # for the phases, as they are kept and as they are compared


def box_round(boxes: list[Box]) -> Box:
    boxes = [box for box in boxes if box.area] or boxes
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    return Box(left, top, max(box.right for box in boxes) - left, max(box.bottom for box in boxes) - top)


class PeriodFinder:
    """Is shown each phase in turn. Only the squares that are ever alive are compared."""

    def __init__(self, period: int) -> None:
        self.period, self._bytes = period, 0
        self._phases: list[tuple[Box, Fingerprint]] = []

    def watch(self, phase: Patch) -> None:
        if self._bytes <= _MOST_BYTES:
            self._phases.append((phase.box, shape := phase.fingerprint))
            self._bytes += len(shape.squares)

    def periods(self) -> NDArray[np.int32] | None:
        """Over the box round all phases, with 0 where nothing ever lives. None if there is too much."""
        if self._bytes > _MOST_BYTES:
            return None
        whole = box_round([box for box, _ in self._phases])
        ever = np.zeros((whole.height, whole.width), np.bool_)
        for box, shape in self._phases:
            if box.area:
                ever[box.within(whole)] |= Patch.from_fingerprint(0, 0, shape).bitmap != 0
        places = np.flatnonzero(ever)
        if len(places) * self.period > _MOST_BYTES:
            return None
        history, squares = np.zeros((self.period, len(places)), np.uint8), np.zeros(ever.shape, np.uint8)
        for row, (box, shape) in zip(history, self._phases, strict=True):
            if box.area:
                squares[box.within(whole)] = Patch.from_fingerprint(0, 0, shape).bitmap
                row[:] = squares.take(places)
                squares[box.within(whole)] = 0
        own = np.full(len(places), self.period, np.int32)
        for shorter in range(self.period // 2, 0, -1):
            if not self.period % shorter:
                own[(history[shorter:] == history[:-shorter]).all(axis=0)] = shorter
        periods = np.zeros(ever.shape, np.int32)
        periods.put(places, own)
        return periods
