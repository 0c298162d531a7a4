"""Maps between cells and the screen."""

import math
from fractions import Fraction

from pygame import Rect

from ..base.geometry import Box, Point
from ..session.storage.windows import Viewpoint
from .canvas import ScreenPoint
from .pixels.hexagons import row_pitch

_MAX_CELL_POINTS = 200
_MIN_DOT_PIXELS = Fraction(3, 2)
_SMALL_HEXAGON_PITCH = Fraction(7, 8)  # This is used for hexagons that are too small for whole pixels.
_MIN_WHOLE_PIXEL_ZOOM = 2  # From this size, a cell is a whole number of pixels, so that all look alike.


class Camera:
    """The view's position and zoom. They are fractions, since floats cannot tell far-off neighbours apart."""

    def __init__(self) -> None:
        self.area = Rect(0, 0, 1, 1)  # It is in pixels.
        self.pixels_per_point = 1.0
        self.zoom = Fraction(1)  # It is in pixels a cell.
        self.centre = Fraction(0), Fraction(0)
        self.fitted = True  # It shows the whole world until the player zooms or pans.
        self.following = False  # It follows a pattern until the player pans.
        self.close_up = False  # It frames a small pattern until the player zooms or pans.
        self.limits = Box(0, 0, 1, 1)  # The view always keeps some of this in sight.
        # A bar has covered this many pixels above the area. They still count as part of the view.
        self.headroom = 0
        self._is_under_bar = False
        self._unrounded_zoom = self.zoom
        self._is_hexagonal = False

    @property
    def is_hexagonal(self) -> bool:
        """Return whether the rows are closer together, each half a cell to the left of the one above."""
        return self._is_hexagonal

    @is_hexagonal.setter
    def is_hexagonal(self, is_hexagonal: bool) -> None:
        if is_hexagonal != self._is_hexagonal:
            self._is_hexagonal = is_hexagonal
            self._set_zoom(self._unrounded_zoom)

    @property
    def row_pitch(self) -> Fraction:
        """Return the distance between rows, in pixels."""
        if not self._is_hexagonal:
            return self.zoom
        if self.zoom < _MIN_WHOLE_PIXEL_ZOOM:
            return self.zoom * _SMALL_HEXAGON_PITCH
        return Fraction(row_pitch(int(self.zoom)))

    @property
    def viewpoint(self) -> Viewpoint | None:
        """Return the view to save, or None while it fits the whole world automatically."""
        return None if self.fitted else Viewpoint(*self.centre, self._unrounded_zoom)

    @viewpoint.setter
    def viewpoint(self, view: Viewpoint | None) -> None:
        self.fitted = view is None
        if view:
            self.centre = view.x, view.y
            self._set_zoom(view.zoom)

    def place(self, area: Rect, is_under_bar: bool) -> None:
        """Set the area of the screen. No cell moves if it changes only because a bar has come or gone."""
        only_top_differs = (area.bottomleft, area.width) == (self.area.bottomleft, self.area.width)
        if is_under_bar != self._is_under_bar and only_top_differs:
            self.headroom += area.y - self.area.y
        elif area != self.area and self.fitted:
            self.headroom = 0
        self.area, self._is_under_bar = area, is_under_bar

    def go_to(self, cell: Point, zoom: int | None = None) -> None:
        """Put a cell in the middle, however far off it is, and stay there."""
        self.centre, self.headroom = (cell[0] + Fraction(1, 2), cell[1] + Fraction(1, 2)), 0
        self.fitted = self.following = self.close_up = False
        if zoom:
            self._set_zoom(Fraction(zoom))

    def fit(self, box: Box) -> None:
        self._set_zoom(self._zoom_to_fit(box))
        self.centre = box.x + Fraction(box.width, 2), box.y + Fraction(box.height, 2)

    def show(self, box: Box) -> None:
        """Fit the box in the view, and stop moving automatically."""
        self.fit(box)
        self.fitted = self.following = self.close_up = False

    def move_within_limits(self, centre: tuple[Fraction, Fraction], zoom: Fraction | None) -> None:
        """Go as near to a centre, and to a zoom in points a cell, as the player could by hand."""
        if zoom:
            self._set_zoom(zoom * Fraction(self.pixels_per_point))
            self.zoom_by(1)
        self.fitted = self.following = self.close_up = False
        self._look_at(*centre)

    def copy_view(self, other: "Camera") -> None:
        self.centre, self.headroom, self.fitted = other.centre, other.headroom, False
        self._set_zoom(other.zoom)

    def widen_for(self, box: Box) -> None:
        """Zoom out if the box would not fit."""
        self._set_zoom(min(self._unrounded_zoom, self._zoom_to_fit(box)))

    def ease_towards(self, box: Box, share: Fraction) -> None:
        (x, y), (to_x, to_y) = self.centre, (box.x + Fraction(box.width, 2), box.y + Fraction(box.height, 2))
        self._look_at(x + (to_x - x) * share, y + (to_y - y) * share)

    def zoom_by(self, factor: float, position: ScreenPoint | None = None) -> None:
        """Zoom, keeping the cell under `position`, or else the middle of the view, where it is."""
        scale, centre = self.pixels_per_point, self.view.center
        dx = dy = 0
        if position:
            dx, dy = round(position[0] * scale) - centre[0], round(position[1] * scale) - centre[1]
        before = self._pixels_to_cells(dx, dy)
        widest = self._zoom_to_fit(self.limits)
        closest = max(widest, Fraction(round(_MAX_CELL_POINTS * self.pixels_per_point)))
        wanted = self._unrounded_zoom * Fraction(round(factor * 1024), 1024)
        self._set_zoom(max(widest / 2, min(closest, wanted)))
        self.fitted = self.close_up = False
        if position and not self.following:
            after = self._pixels_to_cells(dx, dy)
            self._look_at(self.centre[0] + before[0] - after[0], self.centre[1] + before[1] - after[1])

    def pan(self, dx: float, dy: float) -> None:
        """Move the view by a distance in points."""
        scale = self.pixels_per_point
        across, down = self._pixels_to_cells(round(dx * scale), round(dy * scale))
        self.fitted = self.following = self.close_up = False
        self._look_at(self.centre[0] + across, self.centre[1] + down)

    @property
    def level(self) -> int:
        """Return the zoom level, at which one dot of the picture stands for 2**level by 2**level cells."""
        return 0 if self.zoom >= 1 else (math.ceil(_MIN_DOT_PIXELS / self.zoom) - 1).bit_length()

    @property
    def middle(self) -> Point:
        return math.floor(self.centre[0]), math.floor(self.centre[1])

    def cell_at(self, position: ScreenPoint) -> Point:
        return self._cell_at_pixel(position[0] * self.pixels_per_point, position[1] * self.pixels_per_point)

    def visible(self) -> Box:
        """Return the box of the cells in sight. Among hexagons it slants, so two corners are off screen."""
        last = self._cell_at_pixel(self.area.right - 1, self.area.bottom - 1)
        return Box.spanning(self._cell_at_pixel(*self.area.topleft), last).grown(self._is_hexagonal)

    def rect_of(self, box: Box) -> Rect:
        """Return the box's rectangle in pixels. The box must lie near the view."""
        if self._is_hexagonal:
            left, bottom = self.pixel_of(box.x, box.bottom - 1)
            right, top = self.pixel_of(box.right, box.y)
            return Rect(left, top, max(1, right - left), max(1, bottom + math.floor(self.row_pitch) - top))
        x, y = self._origin()
        left, top = x + math.floor(box.x * self.zoom), y + math.floor(box.y * self.zoom)
        right, bottom = x + math.floor(box.right * self.zoom), y + math.floor(box.bottom * self.zoom)
        return Rect(left, top, max(1, right - left), max(1, bottom - top))

    def pixel_of(self, x: int, y: int) -> Point:
        """Return the top left pixel of a cell. A hexagon's points stick out above and below its row."""
        (left, top), slant = self._origin(), y * self.zoom / 2 if self._is_hexagonal else 0
        return left + math.floor(x * self.zoom - slant), top + math.floor(y * self.row_pitch)

    @property
    def view(self) -> Rect:
        """Return the rectangle in which things are centred and fitted: the area and its headroom."""
        area = self.area
        return Rect(area.x, area.y - self.headroom, area.width, area.height + self.headroom)

    def _pixels_to_cells(self, dx: int, dy: int) -> tuple[Fraction, Fraction]:
        down = dy / self.row_pitch
        return dx / self.zoom + down * self._is_hexagonal / 2, down

    def _zoom_to_fit(self, box: Box) -> Fraction:
        if self._is_hexagonal:
            wide, tall = box.width + Fraction(box.height, 2), Fraction(9, 10) * (box.height + 1)
            return min(self.area.width / wide, self.view.height / tall)
        return min(Fraction(self.area.width, box.width), Fraction(self.view.height, box.height))

    def _set_zoom(self, zoom: Fraction) -> None:
        # Thirty binary digits are plenty, and keep the fractions from growing without end.
        unit = Fraction(2) ** (zoom.numerator.bit_length() - zoom.denominator.bit_length() - 30)
        self._unrounded_zoom = zoom // unit * unit
        # A hexagon's width is even, so that half of one is whole too.
        whole = int(zoom) & ~1 if self._is_hexagonal else int(zoom)
        self.zoom = Fraction(whole) if zoom >= _MIN_WHOLE_PIXEL_ZOOM else self._unrounded_zoom

    def _look_at(self, x: Fraction, y: Fraction) -> None:
        box = self.limits
        x, y = (Fraction(round(number * 4096), 4096) for number in (x, y))
        left, top, right, bottom = map(Fraction, (box.x, box.y, box.right, box.bottom))
        self.centre = min(max(x, left), right), min(max(y, top), bottom)

    def _origin(self) -> Point:
        """Return the pixel of cell (0, 0)."""
        x, y = self.centre
        x = x - (y - Fraction(1, 2)) / 2 if self._is_hexagonal else x
        return (
            self.area.x + _offset(self.area.width, x, self.zoom),
            self.area.y - self.headroom + _offset(self.area.height + self.headroom, y, self.row_pitch),
        )

    def _cell_at_pixel(self, x: float, y: float) -> Point:
        left, top = self._origin()
        if not self._is_hexagonal:
            return (round(x) - left) // self.zoom, (round(y) - top) // self.zoom
        half = Fraction(1, 2)
        across, down = (round(x) - left + half) / self.zoom, (round(y) - top + half) / self.row_pitch
        rows = math.floor(down - half), math.floor(down + half)

        def distance(cell: Point) -> Fraction:
            return 4 * (cell[0] + half - cell[1] * half - across) ** 2 + 3 * (cell[1] + half - down) ** 2

        return min(((math.floor(across + row * half), row) for row in rows), key=distance)


def _offset(pixels: int, centre: Fraction, zoom: Fraction) -> int:
    """Return pixels / 2 − centre · zoom, rounded down, without the cost of making fractions."""
    denominator = centre.denominator * zoom.denominator
    return (pixels * denominator - 2 * centre.numerator * zoom.numerator) // (2 * denominator)
