"""The board of a machine: its cells, a plate under each part, and the paths of the gliders."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect

from ...base.geometry import Bitmap, Box, Point
from ...render.canvas import CENTRE, Canvas, ScreenPoint
from ...render.pixels.palette import HELD, NEWBORN, OLDEST, Colour
from ...render.surfaces import squares_surface
from ...render.theme import LABEL
from ...world.analysis.gliders import Glider
from .judging import CaseRun
from .machine import Machine
from .parts import LAMP, Part, Parts
from .routes import Leg, Route, RouteEnd

_FIXED = OLDEST - 4
_SMALLEST_HOLLOW = 7  # pixels; below this the hole in one of the player's squares only dims it
_ARROW_EVERY = 9  # squares
_ENDS = {RouteEnd.CRASHES: "close", RouteEnd.ESCAPES: "logout", RouteEnd.CANCELLED: "flare"}


class MachineFloor:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.rect, self.square = machine, FRect(), 1.0
        self._pixels = 1
        self._surface: pygame.Surface | None = None

    def place(self, canvas: Canvas, area: FRect) -> None:
        columns, rows = self.machine.board[2:]
        self._pixels = max(1, int(min(area.width / columns, area.height / rows) * canvas.scale))
        place = pygame.Rect(0, 0, columns * self._pixels, rows * self._pixels)
        self.rect = canvas.to_points(place.move_to(center=canvas.to_pixels(area).center))
        self.square = self._pixels / canvas.scale

    def spot_of(self, x: float, y: float) -> ScreenPoint:
        """The middle of a square."""
        return self.rect.x + (x + 0.5) * self.square, self.rect.y + (y + 0.5) * self.square

    def cell_at(self, spot: ScreenPoint) -> Point:
        x, y = (spot[0] - self.rect.x) / self.square, (spot[1] - self.rect.y) / self.square
        return math.floor(x), math.floor(y)

    def rect_of(self, box: Box) -> FRect:
        size = box.width * self.square, box.height * self.square
        return FRect(self.spot_of(box.x - 0.5, box.y - 0.5), size)

    def draw_cells(self, canvas: Canvas, parts: Parts, run: CaseRun | None) -> None:
        board = self.machine.board
        colours: Bitmap = np.full((board.height, board.width), NEWBORN, np.uint8)
        alive = run.world.read(board) if run else np.zeros_like(colours)
        for part in parts:
            if part.kind != "glider":
                colours[self._indices(part, part.shape.room)] = HELD if part.is_own else _FIXED
            if not run:
                alive[self._indices(part, part.shape.phases[part.phase % part.period])] = 1
        self._surface = squares_surface(alive * colours, self._pixels, canvas.theme.palette, self._surface)
        canvas.surface.blit(self._surface, canvas.to_pixels(self.rect))
        if self._pixels < _SMALLEST_HOLLOW:
            self._fill_in(canvas, alive * colours == HELD)
        canvas.outline(self.rect.inflate(4, 4), canvas.theme.border, 4)

    def draw_plate(self, canvas: Canvas, part: Part, colour: Colour, thickness: float = 1) -> None:
        canvas.outline(self.rect_of(part.box).inflate(6, 6), colour, 8, thickness)

    def draw_sketch(self, canvas: Canvas, part: Part, colour: Colour) -> None:
        """A part that is not on the board."""
        self.draw_plate(canvas, part, colour)
        for x, y in part.cells():
            canvas.fill(self.rect_of(Box(x, y, 1, 1)).scale_by(0.6), colour)

    def draw_labels(self, canvas: Canvas, off: frozenset[str], is_lit: bool) -> None:
        theme = canvas.theme
        for part in self.machine.fixed:
            plate = self.rect_of(part.box).inflate(6, 6)
            if part.name == LAMP:
                canvas.outline(plate, theme.accent if is_lit else theme.muted, 8, 3 if is_lit else 1)
                side = 1 if plate.right + 34 < self.rect.right else -1
                spot = plate.centerx + side * (plate.width / 2 + 17), plate.centery + 8 * part.heading[1]
                face, ink = (theme.accent, theme.on_accent) if is_lit else (theme.raised, theme.muted)
                _badge(canvas, spot, "lightbulb" if is_lit else "lightbulb_outline", face, ink, 28)
            elif part.name:
                is_on = part.name not in off
                if is_on:
                    self.draw_plate(canvas, part, theme.muted)
                else:
                    self.draw_sketch(canvas, part, theme.border)
                tag = FRect(0, 0, 52, 22).move_to(midleft=(plate.x + 6, plate.y + 2))
                canvas.fill(tag, theme.accent if is_on else theme.raised, 11)
                words, ink = ("on", theme.on_accent) if is_on else ("off", theme.muted)
                canvas.text(f"{part.name} {words}", tag.center, LABEL, ink, CENTRE)

    def draw_way_in(self, canvas: Canvas, part: Part) -> None:
        """A dotted line along the lane that a part takes gliders from."""
        intake, board = part.intake, self.machine.board
        in_the_way = [each.box for each in self.machine.fixed if each != part and each.kind != "glider"]
        for back in range(3, board.width, 2):
            place = intake.advanced(-back).place if intake else None
            if not (intake and place and board.contains(*place)) or any(
                box.contains(*place) for box in in_the_way
            ):
                return
            canvas.fill(FRect(0, 0, 4, 4).move_to(center=self._on_lane(intake, -back)), canvas.theme.muted, 2)

    def draw_lanes(self, canvas: Canvas, routes: Sequence[Route]) -> None:
        """Faintly: gliders may fly here in another case."""
        for route in routes:
            for leg in route.legs:
                self._draw_leg(canvas, leg, canvas.theme.border)

    def draw_routes(self, canvas: Canvas, routes: Sequence[Route]) -> None:
        theme, ends = canvas.theme, list[tuple[FRect, str, Colour]]()
        for route in routes:
            colour = theme.error if route.fate in (RouteEnd.CRASHES, RouteEnd.ESCAPES) else theme.accent
            for leg in route.legs:
                self._draw_leg(canvas, leg, colour if leg is route.legs[-1] else theme.accent)
            end = FRect(0, 0, 20, 20).move_to(center=self._on_lane(*route.legs[-1])).clamp(self.rect)
            if route.fate in _ENDS and not any(end.colliderect(other) for other, *_ in ends):
                ends.append((end, _ENDS[route.fate], colour))
        for end, icon, colour in ends:
            _badge(canvas, end.center, icon, colour, theme.panel, end.width)

    def _fill_in(self, canvas: Canvas, squares: NDArray[np.bool_]) -> None:
        size, (left, top) = self._pixels, canvas.to_pixels(self.rect).topleft
        face = pygame.Surface((max(1, size - 1),) * 2)
        face.fill(canvas.theme.palette.held)
        canvas.surface.fblits(
            [(face, (left + x * size, top + y * size)) for y, x in np.argwhere(squares).tolist()]
        )

    def _draw_leg(self, canvas: Canvas, leg: Leg, colour: Colour) -> None:
        (dx, dy), size = leg.start.heading, max(5.0, 0.8 * self.square)
        ends = self._on_lane(leg.start, 0), self._on_lane(*leg)
        for thickening in (0, 1):
            canvas.curve([(x + thickening, y) for x, y in ends], colour)
        for along in range(_ARROW_EVERY // 2, leg.length - 2, _ARROW_EVERY):
            x, y = self._on_lane(leg.start, along)
            canvas.curve([(x - dx * size, y), (x, y), (x, y - dy * size)], colour)

    def _on_lane(self, glide: Glider, squares: int) -> ScreenPoint:
        x, y = glide.advanced(squares).place
        return self.spot_of(x, y + glide.heading[1] / 2)  # a glider's four phases are centred here

    def _indices(self, part: Part, cells: Iterable[Point]) -> tuple[list[int], list[int]]:
        xs, ys = zip(*cells, strict=True)
        return [y + part.y for y in ys], [x + part.x for x in xs]


def _badge(canvas: Canvas, centre: ScreenPoint, icon: str, face: Colour, ink: Colour, size: float) -> None:
    canvas.fill(FRect(0, 0, size, size).move_to(center=centre), face, size / 2)
    canvas.icon(icon, centre, ink, size * 0.72)
