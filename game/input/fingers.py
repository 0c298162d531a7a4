"""Follows the fingers on a touch screen, and tells how two of them have moved."""

import math

import pygame

from ..render.canvas import ScreenPoint
from ..ui.widgets.frame import Frame, Pinch

FINGER_EVENTS = (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP)
_SMALLEST_GAP = 16  # points; any closer, a tremor would be a leap


class Fingers:
    def __init__(self) -> None:
        self.spots: dict[tuple[int, int], ScreenPoint] = {}  # in the order that they came down

    def handle(self, event: pygame.Event, frame: Frame) -> Pinch | None:
        finger = event.touch_id, event.finger_id
        spot = event.x * frame.rect.width, event.y * frame.rect.height
        if event.type == pygame.FINGERDOWN:
            self.spots[finger] = spot
        elif event.type == pygame.FINGERUP:
            self.spots.pop(finger, None)
        elif finger in self.spots and len(self.spots) == 1:
            self.spots[finger] = spot
        elif finger in self.spots:
            (old_x, old_y), old_gap = self._middle_and_gap(frame.scale)
            self.spots[finger] = spot
            (x, y), gap = self._middle_and_gap(frame.scale)
            return Pinch((x, y), x - old_x, y - old_y, gap / old_gap)
        return None

    def _middle_and_gap(self, scale: float) -> tuple[ScreenPoint, float]:
        """The middle is on a whole pixel, as the view moves by those and would lose what is left over."""
        first, second, *_ = self.spots.values()
        x, y = (round((a + b) / 2 * scale) / scale for a, b in zip(first, second, strict=True))
        return (x, y), max(_SMALLEST_GAP, math.dist(first, second))
