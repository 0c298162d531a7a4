"""Draws a machine's board: its cells, an outline round each part, and the routes of the gliders."""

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
from .routes import Leg, Route, RouteEnding

_FIXED_PART_SHADE = OLDEST - 4
_MIN_HOLLOW_CELL_PIXELS = 7  # Below this, the hole in one of the player's cells would only dim it.
_ARROW_SPACING_CELLS = 9
_ENDING_ICONS = {RouteEnding.CRASHES: "close", RouteEnding.ESCAPES: "logout", RouteEnding.CANCELLED: "flare"}


class MachineBoardView:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.rect = machine, FRect()
        self._cell_pixels, self._cell_points = 1, 1.0
        self._surface: pygame.Surface | None = None

    def lay_out(self, canvas: Canvas, area: FRect) -> None:
        columns, rows = self.machine.board.width, self.machine.board.height
        self._cell_pixels = max(1, int(min(area.width / columns, area.height / rows) * canvas.scale))
        self._cell_points = self._cell_pixels / canvas.scale
        pixel_rect = pygame.Rect(0, 0, columns * self._cell_pixels, rows * self._cell_pixels)
        self.rect = canvas.to_points(pixel_rect.move_to(center=canvas.to_pixels(area).center))

    def centre_of(self, x: float, y: float) -> ScreenPoint:
        return self.rect.x + (x + 0.5) * self._cell_points, self.rect.y + (y + 0.5) * self._cell_points

    def cell_at(self, position: ScreenPoint) -> Point:
        x, y = position[0] - self.rect.x, position[1] - self.rect.y
        return math.floor(x / self._cell_points), math.floor(y / self._cell_points)

    def rect_of(self, box: Box) -> FRect:
        size = box.width * self._cell_points, box.height * self._cell_points
        return FRect(self.centre_of(box.x - 0.5, box.y - 0.5), size)

    def draw_cells(self, canvas: Canvas, parts: Parts, run: CaseRun | None) -> None:
        board = self.machine.board
        shades: Bitmap = np.full((board.height, board.width), NEWBORN, np.uint8)
        alive = run.world.read(board) if run else np.zeros_like(shades)
        for part in parts:
            if part.kind != "glider":
                shade = HELD if part.is_own else _FIXED_PART_SHADE
                shades[_array_indices(part, part.shape.footprint)] = shade
            if not run:
                alive[_array_indices(part, part.shape.phases[part.phase % part.period])] = 1
        palette = canvas.theme.palette
        self._surface = squares_surface(alive * shades, self._cell_pixels, palette, self._surface)
        canvas.surface.blit(self._surface, canvas.to_pixels(self.rect))
        if self._cell_pixels < _MIN_HOLLOW_CELL_PIXELS:
            self._fill_own_cells(canvas, alive * shades == HELD)
        canvas.outline(self.rect.inflate(4, 4), canvas.theme.border, 4)

    def outline_part(self, canvas: Canvas, part: Part, colour: Colour, thickness: float = 1) -> None:
        canvas.outline(self.rect_of(part.box).inflate(6, 6), colour, 8, thickness)

    def draw_absent_part(self, canvas: Canvas, part: Part, colour: Colour) -> None:
        """Draw a part that is not on the board, with dots for its cells."""
        self.outline_part(canvas, part, colour)
        for x, y in part.cells():
            canvas.fill(self.rect_of(Box(x, y, 1, 1)).scale_by(0.6), colour)

    def draw_lamp_and_inputs(self, canvas: Canvas, inputs_off: frozenset[str], is_lit: bool) -> None:
        theme = canvas.theme
        for part in self.machine.fixed_parts:
            rect = self.rect_of(part.box).inflate(6, 6)
            if part.name == LAMP:
                canvas.outline(rect, theme.accent if is_lit else theme.muted, 8, 3 if is_lit else 1)
                side = 1 if rect.right + 34 < self.rect.right else -1
                centre = rect.centerx + side * (rect.width / 2 + 17), rect.centery + 8 * part.heading.dy
                face, ink = (theme.accent, theme.on_accent) if is_lit else (theme.raised, theme.muted)
                _draw_badge(canvas, centre, "lightbulb" if is_lit else "lightbulb_outline", face, ink, 28)
            elif part.name:
                is_on = part.name not in inputs_off
                if is_on:
                    self.outline_part(canvas, part, theme.muted)
                else:
                    self.draw_absent_part(canvas, part, theme.border)
                tag = FRect(0, 0, 52, 22).move_to(midleft=(rect.x + 6, rect.y + 2))
                canvas.fill(tag, theme.accent if is_on else theme.raised, 11)
                state, ink = ("on", theme.on_accent) if is_on else ("off", theme.muted)
                canvas.text(f"{part.name} {state}", tag.center, LABEL, ink, CENTRE)

    def draw_intake_lane(self, canvas: Canvas, part: Part) -> None:
        """Draw a dotted line along the lane that a part takes gliders from, if it takes any."""
        if not (intake := part.intake):
            return
        board = self.machine.board
        obstacles = [each.box for each in self.machine.fixed_parts if each != part and each.kind != "glider"]
        for distance in range(3, board.width, 2):
            cell = intake.advanced(-distance).place
            if not board.contains(*cell) or any(box.contains(*cell) for box in obstacles):
                return
            dot = FRect(0, 0, 4, 4).move_to(center=self._position_on_lane(intake, -distance))
            canvas.fill(dot, canvas.theme.muted, 2)

    def draw_faint_routes(self, canvas: Canvas, routes: Sequence[Route]) -> None:
        """Show where gliders may fly in another case."""
        for route in routes:
            for leg in route.legs:
                self._draw_leg(canvas, leg, canvas.theme.border)

    def draw_routes(self, canvas: Canvas, routes: Sequence[Route]) -> None:
        theme, badges = canvas.theme, list[tuple[FRect, str, Colour]]()
        for route in routes:
            goes_wrong = route.ending in (RouteEnding.CRASHES, RouteEnding.ESCAPES)
            colour = theme.error if goes_wrong else theme.accent
            for leg in route.legs:
                self._draw_leg(canvas, leg, colour if leg is route.legs[-1] else theme.accent)
            end = self._position_on_lane(*route.legs[-1])
            rect = FRect(0, 0, 20, 20).move_to(center=end).clamp(self.rect)
            if route.ending in _ENDING_ICONS and not any(rect.colliderect(other) for other, *_ in badges):
                badges.append((rect, _ENDING_ICONS[route.ending], colour))
        for rect, icon, colour in badges:
            _draw_badge(canvas, rect.center, icon, colour, theme.panel, rect.width)

    def _fill_own_cells(self, canvas: Canvas, bitmap: NDArray[np.bool_]) -> None:
        size, (left, top) = self._cell_pixels, canvas.to_pixels(self.rect).topleft
        tile = pygame.Surface((max(1, size - 1),) * 2)
        tile.fill(canvas.theme.palette.held)
        corners = ((left + x * size, top + y * size) for y, x in np.argwhere(bitmap).tolist())
        canvas.surface.fblits([(tile, corner) for corner in corners])

    def _draw_leg(self, canvas: Canvas, leg: Leg, colour: Colour) -> None:
        (dx, dy), arrow_size = leg.start.heading, max(5.0, 0.8 * self._cell_points)
        ends = self._position_on_lane(leg.start, 0), self._position_on_lane(*leg)
        for offset in (0, 1):  # Two lines side by side make a thicker one.
            canvas.curve([(x + offset, y) for x, y in ends], colour)
        for distance in range(_ARROW_SPACING_CELLS // 2, leg.length - 2, _ARROW_SPACING_CELLS):
            x, y = self._position_on_lane(leg.start, distance)
            canvas.curve([(x - dx * arrow_size, y), (x, y), (x, y - dy * arrow_size)], colour)

    def _position_on_lane(self, glider: Glider, distance: int) -> ScreenPoint:
        x, y = glider.advanced(distance).place
        return self.centre_of(x, y + glider.heading.dy / 2)  # A glider's four phases are centred here.


def _array_indices(part: Part, cells: Iterable[Point]) -> tuple[list[int], list[int]]:
    xs, ys = zip(*cells, strict=True)
    return [y + part.y for y in ys], [x + part.x for x in xs]


def _draw_badge(
    canvas: Canvas, centre: ScreenPoint, icon: str, face: Colour, ink: Colour, size: float
) -> None:
    canvas.fill(FRect(0, 0, size, size).move_to(center=centre), face, size / 2)
    canvas.icon(icon, centre, ink, size * 0.72)
