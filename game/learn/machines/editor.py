"""Picking parts up, carrying them and putting them down, by pointer or by keys."""

import math

import pygame

from ...base.errors import LifeglowError
from ...base.geometry import Point
from ...render.canvas import ScreenPoint
from ...sound import Cue
from ...ui.speaker import Speaker
from ...ui.widgets.frame import Drag, Press
from ...world.analysis.gliders import Heading
from .board_view import MachineFloor
from .parts import Part, Parts
from .play import MachinePlay
from .snapping import snapped, timed

_GRIP = 3  # squares round a part that a finger may land on


class PartHand:
    def __init__(self, play: MachinePlay, speaker: Speaker) -> None:
        self.play, self._speaker = play, speaker
        self.held: Part | None = None  # where the player has it
        self.ghost: Part | None = None  # where it would land
        self.lifted: Part | None = None  # where it was, if it came from the board
        self.refusal = ""
        self._preview: Parts = ()
        self._chosen: Point | None = None

    @property
    def chosen(self) -> Part | None:
        return next((part for part in self.play.own if part.place == self._chosen), None)

    @property
    def parts(self) -> Parts:
        """The player's, as they would be if the held one were put down."""
        return self._preview if self.ghost else self.play.own

    def part_at(self, cell: Point) -> Part | None:
        near = (part for part in self.play.own if part.box.grown(_GRIP).contains(*cell))
        return min(near, key=lambda part: math.dist(part.box.centre, cell), default=None)

    def take(self, kind: str) -> None:
        """From the tray."""
        self.let_go()
        if self.play.machine.left(kind, self.play.own) > 0:
            self.play.stop()
            self._chosen = None
            self._hold(Part(kind, *self.play.machine.board.centre, is_own=True))

    def choose(self, part: Part | None) -> None:
        self.let_go()
        self.play.stop()
        self._chosen = part.place if part else None

    def choose_next(self) -> None:
        if own := self.play.own:
            self.choose(own[(own.index(self.chosen) + 1) % len(own) if self.chosen else 0])

    def carry_to(self, place: Point) -> None:
        """The held part, or else the chosen one."""
        if self.held is None:
            self.play.stop()
            self.held = self.lifted = self.chosen
        board = self.play.machine.board
        place = max(0, min(board.width - 1, place[0])), max(0, min(board.height - 1, place[1]))
        if self.held and (place != self.held.place or self.ghost is None):
            self._hold(self.held.at(place))

    def nudge(self, dx: int, dy: int) -> None:
        if part := self.held or self.chosen:
            self.carry_to((part.x + dx, part.y + dy))

    def turn(self) -> None:
        """On a lane, a part can face only two ways."""
        if part := self.held or self.chosen:
            turned = snapped(self.play.machine, self.play.without(self.lifted or self.chosen), part.turned())
            is_held_by_lane = turned.heading != part.turned().heading
            self._alter(part.flipped() if is_held_by_lane else part.turned())

    def flip(self) -> None:
        """A gun has no lane to be mirrored in, so it swaps left and right, and fires the other way."""
        if part := self.held or self.chosen:
            dx, dy = part.heading
            self._alter(part.flipped()._replace(heading=Heading(-dx if part.kind == "gun" else dx, dy)))

    def put_down(self) -> None:
        """If it cannot go there, it stays in the hand."""
        if self.ghost:
            try:
                self._chosen = self.play.put(self.ghost, self.lifted).place
            except LifeglowError:
                self._speaker.play(Cue.REFUSE)
            else:
                self._speaker.play(Cue.PLACE, 3)
                self.let_go()

    def remove(self) -> None:
        if part := self.lifted or self.chosen:
            self.play.remove(part)
            self._speaker.play(Cue.ERASE)
        self.let_go()

    def let_go(self) -> None:
        self.held = self.ghost = self.lifted = None
        self.refusal = ""

    def _alter(self, part: Part) -> None:
        was_held = self.held is not None
        if not was_held:
            self.play.stop()
            self.lifted = self.chosen
        self._hold(part)
        if not was_held:
            self.put_down()

    def _hold(self, part: Part) -> None:
        machine, others = self.play.machine, self.play.without(self.lifted)
        ghost = snapped(machine, others, part)
        self.held, self.refusal = part, machine.objection(ghost, others)
        if ghost != self.ghost:
            self._preview = others if self.refusal else timed(machine, (*others, ghost))
        self.ghost = ghost


_DRAG = 6  # points; less than this is a click


class PartPointer:
    def __init__(self, hand: PartHand, floor: MachineFloor) -> None:
        self._hand, self._floor = hand, floor

    def hover(self, position: ScreenPoint | None) -> None:
        if position and self._hand.held and self._floor.rect.collidepoint(position):
            self._hand.carry_to(self._floor.cell_at(position))

    def press_tray(self, kind: str, press: Press) -> Drag | None:
        """A click leaves the part in the hand, and a drag puts it on the board."""
        if press.button != pygame.BUTTON_LEFT:
            return None
        self._hand.take(kind)
        return self._carrying(press.position)

    def press_board(self, press: Press) -> Drag | None:
        hand, cell = self._hand, self._floor.cell_at(press.position)
        if press.button == pygame.BUTTON_RIGHT:
            hand.choose(None if hand.held else hand.part_at(cell))
            hand.remove()
        elif press.button == pygame.BUTTON_LEFT and hand.held:
            self.hover(press.position)
            return self._carrying(press.position)
        elif press.button == pygame.BUTTON_LEFT:
            hand.choose(hand.part_at(cell))
            return self._moving(press.position)
        return None

    def _carrying(self, start: ScreenPoint) -> Drag:
        spots = [start]

        def move(position: ScreenPoint) -> None:
            spots[0] = position
            self.hover(position)

        def release() -> None:
            if self._floor.rect.collidepoint(spots[0]):
                self._hand.put_down()

        return Drag(move, release, self._hand.let_go)

    def _moving(self, start: ScreenPoint) -> Drag | None:
        hand, floor, part = self._hand, self._floor, self._hand.chosen
        if part is None:
            return None
        (from_x, from_y), spots = floor.cell_at(start), [start]

        def move(position: ScreenPoint) -> None:
            spots[0], (x, y) = position, floor.cell_at(position)
            if hand.held or (math.dist(position, start) > _DRAG and hand.chosen == part):
                hand.carry_to((part.x + x - from_x, part.y + y - from_y))

        def release() -> None:
            if hand.held and spots[0][1] < floor.rect.top - 4 * _DRAG:  # back to the tray
                hand.remove()
            hand.put_down()

        return Drag(move, release, hand.let_go)
