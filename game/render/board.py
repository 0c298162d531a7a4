"""Draws a session's world through a camera."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pygame
from pygame import FRect

from ..base.geometry import Bitmap, Box, Point
from ..session.events import Event, Jumped, Replaced, Stepped
from ..session.session import Session
from ..world.cells.cell_set import CellSet
from ..world.cells.density import cells_under, pixels_over
from .camera import Camera
from .canvas import Canvas
from .layout import rects_around
from .pixels.painter import MIN_TILE_PIXELS, pack_colours
from .pixels.palette import Colour, Palette, palette_for
from .pixels.shading import Shading, shades_of
from .seams import draw_seams
from .surfaces import (
    blit_slanted,
    hexagons_surface,
    opaque_surface,
    outline_slanted,
    pixels_of,
    squares_surface,
)
from .tracking import CameraTracker

if TYPE_CHECKING:
    from .pixels.zoomed_out import ZoomedOutView

_MAX_FULLY_AGED_AREA = 512 * 512  # On a grid up to this size, cells that are out of sight age too.


class CellOverlay(NamedTuple):
    """Cells that are drawn over the world without being in it, such as a held clip."""

    cells: CellSet
    shade: int | None  # None draws each cell in its own state's shade.
    offset: Point = (0, 0)


class BoardView:
    """Draws one session's world. It tracks the cells' ages, so a run with no window never pays for them."""

    def __init__(self, session: Session) -> None:
        self.camera = Camera()
        self._session = session
        self.shading = Shading()
        self._shading_is_current = False
        self._zoomed_out_cache: tuple[Box, int, ZoomedOutView] | None = None
        self.tracking = CameraTracker(session, self.camera)
        self._surface: pygame.Surface | None = None
        self._deferred_event: Stepped | None = None  # This is held back until its long step is complete.
        session.watchers.append(self._on_event)

    def drop_caches(self) -> None:
        self._surface = self._zoomed_out_cache = None

    def lay_out(self, canvas: Canvas, area: FRect, is_under_bar: bool = False) -> None:
        """Take this part of the screen, and aim the camera."""
        self.camera.place(canvas.to_pixels(area), is_under_bar)
        self.camera.pixels_per_point = canvas.scale
        if self._deferred_event and not self._session.is_mid_step:
            self._on_event(self._deferred_event)
        self.camera.is_hexagonal = self._session.world.rule.neighbourhood.is_hexagonal
        self.tracking.aim()

    def draw(self, canvas: Canvas, area: FRect, overlays: Sequence[CellOverlay]) -> None:
        camera, grid = self.camera, self._session.world.grid
        palette = palette_for(self._session.world.rule, canvas.theme.palette)
        box = grid.clip(camera.visible()) or Box(*camera.middle, 1, 1)
        paint = self._paint_dots if camera.level else self._paint_cells
        picture, box = paint(box, palette, overlays)
        with canvas.clipped(area):
            self._blit_picture(canvas, picture, box)
            if not grid.has_plain_edges:
                draw_seams(canvas, camera, grid)
        if camera.zoom < 4 and grid.has_plain_edges and grid.box:
            self.outline(canvas, grid.box, canvas.theme.border, 2)

    def outline(self, canvas: Canvas, box: Box, colour: Colour, padding: float = 0) -> None:
        """Draw a line round some cells."""
        camera = self.camera
        if near := box.overlap(camera.visible().grown(max(2, int(32 / camera.zoom)))):
            rect = canvas.to_points(camera.rect_of(near)).inflate(2 * padding, 2 * padding)
            with canvas.clipped(canvas.to_points(camera.area)):
                if camera.is_hexagonal:
                    outline_slanted(canvas, camera, near, colour)
                else:
                    canvas.outline(rect, colour, min(8, float(camera.zoom) / canvas.scale / 4 + padding), 1.5)

    def visible_rect(self, canvas: Canvas, box: Box | None) -> FRect | None:
        """Return the rectangle, in points, of the part of the box that is in sight."""
        visible = box and box.overlap(self.camera.visible())
        return canvas.to_points(self.camera.rect_of(visible)) if visible else None

    def look_at_origin(self) -> None:
        """Move the view back to the origin of the plane, where a new world begins."""
        if self._session.world.grid.box is None:
            self.camera.centre = Fraction(0), Fraction(0)
            if self._session.world.bounds() is None or self.camera.zoom < 1:
                self.tracking.fit()
                self.tracking.aim()
            self.camera.fitted = self.camera.following = False

    def shades(self, box: Box) -> Bitmap:
        aged_box = self._small_grid() or box
        if not self._shading_is_current or aged_box != self.shading.box:
            self.shading.observe(self._session.world, aged_box, has_stepped=False)
            self._shading_is_current = True
        return self.shading.shades(box)

    @property
    def _shows_hexagons(self) -> bool:
        return self.camera.is_hexagonal and self.camera.zoom >= 2

    def _blit_picture(self, canvas: Canvas, picture: pygame.Surface, box: Box) -> None:
        camera, background = self.camera, canvas.theme.palette.background
        if self._shows_hexagons:
            canvas.surface.blit(picture, camera.area)
        elif camera.is_hexagonal:
            canvas.fill_pixels(camera.area, background)
            blit_slanted(canvas, camera, box, picture)
        else:
            place = camera.rect_of(box)
            for margin in rects_around(camera.area, place):
                canvas.fill_pixels(margin, background)
            scaled = picture if picture.size == place.size else pygame.transform.scale(picture, place.size)
            canvas.surface.blit(scaled, place)

    def _paint_cells(
        self, box: Box, palette: Palette, overlays: Sequence[CellOverlay]
    ) -> tuple[pygame.Surface, Box]:
        shades, zoom = self.shades(box), self.camera.zoom
        palette = palette if zoom >= MIN_TILE_PIXELS else palette.without_grid
        for cells, shade, (dx, dy) in overlays:
            states = cells.read(box.moved(-dx, -dy))
            np.copyto(shades, shades_of(states) if shade is None else np.uint8(shade), where=states != 0)
        if self._shows_hexagons:
            self._surface = hexagons_surface(self.camera, box, shades, palette, self._surface)
        else:
            size = int(zoom) if zoom.denominator == 1 else 1
            if self._surface and self._surface.size != (box.width * size, box.height * size):
                self._surface = None  # Its memory can then hold the new one.
            self._surface = squares_surface(shades, size, palette, self._surface)
        return self._surface, box

    def _paint_dots(
        self, box: Box, palette: Palette, overlays: Sequence[CellOverlay]
    ) -> tuple[pygame.Surface, Box]:
        from .pixels.zoomed_out import ZoomedOutView, lowest_states

        level = self.camera.level
        dots = pixels_over(box, level)
        if self._zoomed_out_cache is None or self._zoomed_out_cache[:2] != (dots, level):
            read = partial(ZoomedOutView.of_world, self._session.world, dots, level)
            self._zoomed_out_cache = dots, level, self._session.run_world_task("Drawing the world", read)
        self._surface = opaque_surface((dots.width, dots.height), self._surface)
        pixels = self._zoomed_out_cache[2].painted(palette, pixels_of(self._surface))
        for cells, shade, (dx, dy) in overlays:
            under, colours = dots.moved(-dx >> level, -dy >> level), pack_colours(palette.shades)
            if shade is None:
                states = lowest_states(cells, under, level)
                np.putmask(pixels, states != 0, colours.take(shades_of(states), mode="clip"))
            else:
                np.putmask(pixels, cells.read_zoomed_out(under, level) != 0, colours[shade])
        return self._surface, cells_under(dots, level)

    def _small_grid(self) -> Box | None:
        """Return the grid's box if it is small enough to track the age of every cell."""
        box = self._session.world.grid.box
        return box if box and box.area <= _MAX_FULLY_AGED_AREA else None

    def _on_event(self, event: Event) -> None:
        world = self._session.world
        self._deferred_event = event if isinstance(event, Stepped) and self._session.is_mid_step else None
        if self._deferred_event:
            return
        self._zoomed_out_cache, self._shading_is_current = None, False
        if isinstance(event, Jumped | Replaced) or (self.camera.level and not self._small_grid()):
            self.shading = Shading()
        if box := self._small_grid() or (self.shading.box.area and self.shading.box):
            self.shading.observe(world, box, has_stepped=isinstance(event, Stepped))
            self._shading_is_current = True
