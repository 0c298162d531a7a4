"""The animation in which a card in the hall grows into its game."""

from dataclasses import dataclass

import pygame
from pygame import FRect

from ..ui.widgets.frame import Control, Frame

_SECONDS = 0.3


@dataclass
class Zoom:
    hall: pygame.Surface  # This is a picture of the hall.
    card: FRect
    age_seconds: float = 0

    @property
    def is_over(self) -> bool:
        return self.age_seconds >= _SECONDS

    def draw(self, frame: Frame) -> None:
        """Shrink the game, which has just been drawn, and put the hall round it."""
        frame.add(Control("zoom", frame.rect, focusable=False))  # A double click must not make a move.
        if frame.theme.reduced_motion or self.hall.size != frame.surface.size:
            return
        share = 1 - (1 - self.age_seconds / _SECONDS) ** 3
        rect = FRect(
            [start + (end - start) * share for start, end in zip(self.card, frame.rect, strict=True)]
        )
        area = frame.to_pixels(rect)
        covering = frame.surface.get_rect()
        game = pygame.transform.scale_by(frame.surface, max(area.w / covering.w, area.h / covering.h))
        frame.surface.blit(self.hall)
        with frame.clipped(rect):
            frame.surface.blit(game, game.get_rect(center=area.center))
        frame.outline(rect, frame.theme.accent, 0, 2)
