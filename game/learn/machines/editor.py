"""Picks parts up, carries them and puts them down, by keys, mouse or touch."""

import math

import pygame

from ...base.errors import LifeglowError
from ...base.geometry import Point
from ...render.canvas import ScreenPoint
from ...sound import Cue
from ...ui.speaker import Speaker
from ...ui.widgets.frame import Drag, Press
from ...world.analysis.gliders import Heading
from .board_view import MachineBoardView
from .parts import Part, Parts
from .play import MachinePlay
from .snapping import snapped, timed

_GRAB_MARGIN_CELLS = 3
_MIN_DRAG_POINTS = 6  # A shorter movement is a click.
_REMOVE_DISTANCE_POINTS = 24  # A part that is dropped this far above the board goes back to the tray.


class PartEditor:
    def __init__(self, play: MachinePlay, speaker: Speaker) -> None:
        self.play, self._speaker = play, speaker
        self.held: Part | None = None  # This is the part where the player has it.
        self.ghost: Part | None = None  # This is the held part where it would land.
        self.lifted: Part | None = None  # This is the held part where it was, if it came from the board.
        self.refusal = ""  # This says why the ghost cannot be put down.
        self._preview_parts: Parts = ()
        self._selected_place: Point | None = None

    @property
    def selected(self) -> Part | None:
        return next((part for part in self.play.own_parts if part.place == self._selected_place), None)

    @property
    def parts(self) -> Parts:
        """The player's parts, as they would be if the held one were put down."""
        return self._preview_parts if self.ghost else self.play.own_parts

    def part_at(self, cell: Point) -> Part | None:
        near = (part for part in self.play.own_parts if part.box.grown(_GRAB_MARGIN_CELLS).contains(*cell))
        return min(near, key=lambda part: math.dist(part.box.centre, cell), default=None)

    def take_from_tray(self, kind: str) -> None:
        self.cancel()
        if self.play.machine.left_in_tray(kind, self.play.own_parts) > 0:
            self.select(None)
            self._hold(Part(kind, *self.play.machine.board.centre, is_own=True))

    def select(self, part: Part | None) -> None:
        self.cancel()
        self.play.stop()
        self._selected_place = part.place if part else None

    def select_next(self) -> None:
        if parts := self.play.own_parts:
            self.select(parts[(parts.index(self.selected) + 1) % len(parts) if self.selected else 0])

    def carry_to(self, place: Point) -> None:
        """Move the held part. If there is none, pick up the selected one."""
        if self.held is None:
            self.play.stop()
            self.held = self.lifted = self.selected
        board = self.play.machine.board
        place = max(0, min(board.width - 1, place[0])), max(0, min(board.height - 1, place[1]))
        if self.held and (place != self.held.place or self.ghost is None):
            self._hold(self.held.moved_to(place))

    def nudge(self, dx: int, dy: int) -> None:
        if part := self.held or self.selected:
            self.carry_to((part.x + dx, part.y + dy))

    def turn(self) -> None:
        """Turn the part. A lane fixes its heading, so on a lane it is flipped instead."""
        if part := self.held or self.selected:
            others = self.play.own_parts_without(self.lifted or self.selected)
            is_on_lane = snapped(self.play.machine, others, part.turned()).heading != part.turned().heading
            self._replace_with(part.flipped() if is_on_lane else part.turned())

    def flip(self) -> None:
        """Mirror the part in its lane. A gun swaps left and right instead, and so fires the other way."""
        if part := self.held or self.selected:
            dx, dy = part.heading
            heading = Heading(-dx if part.kind == "gun" else dx, dy)
            self._replace_with(part.flipped()._replace(heading=heading))

    def put_down(self) -> None:
        """Put the held part on the board. If it cannot go there, it stays held."""
        if self.ghost:
            try:
                self._selected_place = self.play.put(self.ghost, self.lifted).place
            except LifeglowError:
                self._speaker.play(Cue.REFUSE)
            else:
                self._speaker.play(Cue.PLACE, 3)
                self.cancel()

    def remove(self) -> None:
        if part := self.lifted or self.selected:
            self.play.remove(part)
            self._speaker.play(Cue.ERASE)
        self.cancel()

    def cancel(self) -> None:
        """Return the held part to where it came from."""
        self.held = self.ghost = self.lifted = None
        self.refusal = ""

    def _replace_with(self, part: Part) -> None:
        if self.held:
            self._hold(part)
        else:
            self.play.stop()
            self.lifted = self.selected
            self._hold(part)
            self.put_down()

    def _hold(self, part: Part) -> None:
        machine, others = self.play.machine, self.play.own_parts_without(self.lifted)
        ghost = snapped(machine, others, part)
        self.held, self.refusal = part, machine.why_not_add(ghost, others)
        if ghost != self.ghost:
            self._preview_parts = others if self.refusal else timed(machine, (*others, ghost))
        self.ghost = ghost


class PartPointer:
    """Turns presses and drags on the board and the tray into calls to the editor."""

    def __init__(self, editor: PartEditor, view: MachineBoardView) -> None:
        self._editor, self._view = editor, view

    def on_hover(self, position: ScreenPoint | None) -> None:
        if position and self._editor.held and self._view.rect.collidepoint(position):
            self._editor.carry_to(self._view.cell_at(position))

    def on_press_tray(self, kind: str, press: Press) -> Drag | None:
        """Take a part. After a click it stays held, and a drag puts it on the board."""
        if press.button != pygame.BUTTON_LEFT:
            return None
        self._editor.take_from_tray(kind)
        return self._drag_held_part(press.position)

    def on_press_board(self, press: Press) -> Drag | None:
        editor, cell = self._editor, self._view.cell_at(press.position)
        if press.button == pygame.BUTTON_RIGHT:
            editor.select(None if editor.held else editor.part_at(cell))
            editor.remove()
        elif press.button == pygame.BUTTON_LEFT and editor.held:
            self.on_hover(press.position)
            return self._drag_held_part(press.position)
        elif press.button == pygame.BUTTON_LEFT:
            editor.select(editor.part_at(cell))
            return self._drag_placed_part(editor.selected, press.position) if editor.selected else None
        return None

    def _drag_held_part(self, start: ScreenPoint) -> Drag:
        latest = start

        def on_move(position: ScreenPoint) -> None:
            nonlocal latest
            latest = position
            self.on_hover(position)

        def on_release() -> None:
            if self._view.rect.collidepoint(latest):
                self._editor.put_down()

        return Drag(on_move, on_release, self._editor.cancel)

    def _drag_placed_part(self, part: Part, start: ScreenPoint) -> Drag:
        editor, view, latest = self._editor, self._view, start
        start_x, start_y = view.cell_at(start)

        def on_move(position: ScreenPoint) -> None:
            nonlocal latest
            latest, (x, y) = position, view.cell_at(position)
            if editor.held or (math.dist(position, start) > _MIN_DRAG_POINTS and editor.selected == part):
                editor.carry_to((part.x + x - start_x, part.y + y - start_y))

        def on_release() -> None:
            if editor.held and latest[1] < view.rect.top - _REMOVE_DISTANCE_POINTS:
                editor.remove()
            editor.put_down()

        return Drag(on_move, on_release, editor.cancel)
