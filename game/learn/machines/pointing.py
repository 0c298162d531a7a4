"""The mouse and fingers, on a machine's board and on its tray."""

import math

import pygame

from ...render.canvas import ScreenPoint
from ...ui.widgets.frame import Drag, Press
from .floor import MachineFloor
from .hand import PartHand

_DRAG = 6  # points; less than this is a click


class PartPointer:
    def __init__(self, hand: PartHand, floor: MachineFloor) -> None:
        self._hand, self._floor = hand, floor

    def hover(self, spot: ScreenPoint | None) -> None:
        if spot and self._hand.held and self._floor.rect.collidepoint(spot):
            self._hand.carry_to(self._floor.cell_at(spot))

    def press_tray(self, kind: str, press: Press) -> Drag | None:
        """A click leaves the part in the hand, and a drag puts it on the board."""
        if press.button != pygame.BUTTON_LEFT:
            return None
        self._hand.take(kind)
        return self._carrying(press.spot)

    def press_board(self, press: Press) -> Drag | None:
        hand, cell = self._hand, self._floor.cell_at(press.spot)
        if press.button == pygame.BUTTON_RIGHT:
            hand.choose(None if hand.held else hand.part_at(cell))
            hand.remove()
        elif press.button == pygame.BUTTON_LEFT and hand.held:
            self.hover(press.spot)
            return self._carrying(press.spot)
        elif press.button == pygame.BUTTON_LEFT:
            hand.choose(hand.part_at(cell))
            return self._moving(press.spot)
        return None

    def _carrying(self, start: ScreenPoint) -> Drag:
        spots = [start]

        def move(spot: ScreenPoint) -> None:
            spots[0] = spot
            self.hover(spot)

        def release() -> None:
            if self._floor.rect.collidepoint(spots[0]):
                self._hand.put_down()

        return Drag(move, release, self._hand.let_go)

    def _moving(self, start: ScreenPoint) -> Drag | None:
        hand, floor, part = self._hand, self._floor, self._hand.chosen
        if part is None:
            return None
        (from_x, from_y), spots = floor.cell_at(start), [start]

        def move(spot: ScreenPoint) -> None:
            spots[0], (x, y) = spot, floor.cell_at(spot)
            if hand.held or (math.dist(spot, start) > _DRAG and hand.chosen == part):
                hand.carry_to((part.x + x - from_x, part.y + y - from_y))

        def release() -> None:
            if hand.held and spots[0][1] < floor.rect.top - 4 * _DRAG:  # back to the tray
                hand.remove()
            hand.put_down()

        return Drag(move, release, hand.let_go)
