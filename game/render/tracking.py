"""Moves the camera automatically: to fit the whole world, to follow an object, or to keep a close-up."""

from collections.abc import Callable, Iterable
from fractions import Fraction

import numpy as np

from ..base.geometry import Bitmap, Box
from ..base.grid import DEFAULT_GRID, PLANE
from ..session.events import Edited, Event, Jumped, Replaced, Stepped
from ..session.session import Session
from ..world.engines.world import World
from .camera import Camera
from .seams import SEAM_MARGIN

_MIN_CLOSE_UP_SIZE = 16, 12
# A close-up is this many times the pattern's size: at first, and when it must widen.
_NEW_FRAME_RATIO, _MIN_FRAME_RATIO = 1.8, 1.3
_MAX_CLOSE_UP_GRID_AREA = 256 * 256


def suits_close_up(world: World) -> bool:
    """Return whether a close-up would show the pattern much larger than the whole grid does."""
    grid_box = world.grid.box
    if not grid_box or grid_box.area > _MAX_CLOSE_UP_GRID_AREA or not (subject := _subject_box(world)):
        return False
    return 2 * subject.width <= grid_box.width and 2 * subject.height <= grid_box.height


class CloseUp:
    """Frames a small pattern on a grid.

    The frame widens in a few steps and narrows only after `start_over`, so that the zoom does not pulse.
    """

    def __init__(self, grid_box: Box) -> None:
        self._grid_box = self._frame = grid_box
        self._covered: Box | None = None

    def start_over(self) -> None:
        self._covered = None

    def frame(self, worlds: Iterable[World]) -> Box:
        for subject in filter(None, map(_subject_box, worlds)):
            is_first = self._covered is None
            self._covered = self._covered.union(subject) if self._covered else subject
            if is_first or not self._frame.covers(self._grown(self._covered, _MIN_FRAME_RATIO, (1, 1))):
                self._frame = self._grown(self._covered, _NEW_FRAME_RATIO, _MIN_CLOSE_UP_SIZE)
        return self._frame

    def _grown(self, box: Box, times: float, minimum: tuple[int, int]) -> Box:
        grid_box = self._grid_box
        x, width = _grown_span(box.x, box.width, times, minimum[0], grid_box.x, grid_box.width)
        y, height = _grown_span(box.y, box.height, times, minimum[1], grid_box.y, grid_box.height)
        return Box(x, y, width, height)


def _grown_span(
    start: int, length: int, times: float, minimum: int, grid_start: int, grid_length: int
) -> tuple[int, int]:
    """Return the start and length of a span grown `times` over, and kept within the grid."""
    margin = max(1, round(length * (times - 1) / 2), (minimum - length) // 2)
    whole = min(grid_length, length + 2 * margin)
    return max(grid_start, min(start - margin, grid_start + grid_length - whole)), whole


def _subject_box(world: World) -> Box | None:
    """Return the box round what stands out. On a grid that is mostly alive, that is the holes."""
    grid_box = world.grid.box
    if grid_box is None or 2 * world.population <= grid_box.area:
        return world.bounds()
    return _bounds_of((world.read(grid_box) == 0).view(np.uint8), grid_box)


def _bounds_of(cells: Bitmap, box: Box) -> Box | None:
    """Return the bounds, in the world, of the live cells in a bitmap that was read from `box`."""
    ys, xs = np.nonzero(cells)
    if not len(xs):
        return None
    return Box.spanning((int(xs.min()), int(ys.min())), (int(xs.max()), int(ys.max()))).moved(box.x, box.y)


_MIN_FRAME = Box.centred(DEFAULT_GRID.width, DEFAULT_GRID.height)
_EASING = Fraction(1, 5)
_MAX_FOLLOWED_AREA = 200 * 200


class CameraTracker:
    def __init__(self, session: Session, camera: Camera) -> None:
        self._session, self._camera = session, camera
        self._grid = session.world.grid
        self._bounds: Box | None = None
        self._bounds_are_current = self._has_stepped = False
        self._must_frame = True
        self._was_asked_to_fit = False
        self._is_being_drawn_on = False
        self._keeps_zoom = self._is_file_or_empty
        self._edited_bounds: Box | None = None  # These are the bounds when it was last framed or edited.
        self._is_newly_edited = self._is_travelling = False
        self._followed: Box | None = None  # None follows the whole pattern.
        self._followed_at = 0
        self._close_up: CloseUp | None = None
        self._requested_view: tuple[tuple[Fraction, Fraction], Fraction | None] | None = None
        self.other_worlds: Callable[[], list[World]] = list  # These share the view.
        session.watchers.append(self._on_event)

    def fit(self) -> None:
        """Show everything. A file or a new drawing then keeps its zoom, and any other world stays in view."""
        self.fit_as_it_grows()
        self._keeps_zoom, self._edited_bounds = self._is_file_or_empty, None

    def fit_as_it_grows(self) -> None:
        """Show everything, and keep doing so as it grows."""
        self._keeps_zoom = False
        self._camera.fitted, self._camera.following, self._must_frame = True, False, True
        self._camera.close_up, self._camera.headroom = False, 0
        self._requested_view, self._was_asked_to_fit = None, True

    def bring_into_view(self, box: Box) -> None:
        """Keep the zoom from now on, and move to the box if none of it is in sight."""
        self._camera.close_up, self._keeps_zoom = False, True
        if not self._camera.visible().overlap(box):
            self._camera.go_to(box.centre)

    def look_at(self, centre: tuple[Fraction, Fraction], zoom: Fraction | None) -> None:
        """Go there once the view has its size. The zoom is in points a cell, and None fits the world."""
        self.fit()
        self._requested_view = centre, zoom

    def start_close_up(self) -> bool:
        """If the pattern is small on its grid, zoom in on it. Return whether the view is a close-up."""
        if (grid_box := self._grid.box) and suits_close_up(self._session.world):
            self._close_up, self._camera.fitted, self._camera.close_up = CloseUp(grid_box), False, True
        return self._camera.close_up

    @property
    def moves_by_itself(self) -> bool:
        """Return whether the view would move automatically as the world runs."""
        camera = self._camera
        return camera.close_up or (self._grid.box is None and (camera.fitted or camera.following))

    def follow(self, box: Box | None) -> None:
        """Keep what is in the box, or else the whole pattern, in the middle at this zoom."""
        self._camera.fitted, self._camera.following = False, True
        self._followed = box if box and box.area <= _MAX_FOLLOWED_AREA else None
        self._followed_at, self._has_stepped = self._session.world.generation, True

    def aim(self) -> None:
        """Move the camera for this frame."""
        if self._was_asked_to_fit:  # A bar that came with a new world must not cover its top.
            self._camera.headroom, self._was_asked_to_fit = 0, False
        self._aim_automatically()
        if self._requested_view:
            self._camera.move_within_limits(*self._requested_view)
            self._requested_view = None

    @property
    def _is_file_or_empty(self) -> bool:
        return self._session.document.path is not None or not self._session.world.population

    def _aim_automatically(self) -> None:
        camera, grid_box = self._camera, self._grid.box
        if grid_box:
            camera.limits = grid_box
            if camera.fitted:
                camera.fit(self._with_seams(grid_box))
            elif camera.close_up and self._close_up:  # It holds still during a stroke.
                worlds = [] if self._is_being_drawn_on else [self._session.world, *self.other_worlds()]
                camera.fit(self._close_up.frame(worlds))
            return
        if self._session.is_mid_step and not self._must_frame:
            return
        if not self._bounds_are_current:
            self._bounds, self._bounds_are_current = self._session.world.bounds(), True
        frame = _with_margin(self._bounds) if self._bounds else _MIN_FRAME
        frame = self._with_seams(self._grid.area_around(frame))
        margin = max(500, frame.width // 2, frame.height // 2)
        camera.limits = frame.union(Box(*camera.middle, 1, 1)).grown(margin)
        if camera.fitted and self._keeps_zoom and self._edited_bounds and not self._grid.is_strip:
            self._aim_without_zooming(self._edited_bounds)
        elif camera.fitted and self._must_frame:
            camera.fit(frame)
            self._edited_bounds, self._is_travelling = self._bounds or Box(0, 0, 1, 1), False
        elif self._bounds and self._has_stepped and (camera.fitted or camera.following):
            target = (camera.following and self._followed) or self._grid.area_around(self._bounds)
            camera.ease_towards(target, _EASING if camera.visible().contains(*target.centre) else Fraction(1))
            if camera.fitted and not camera.visible().covers(self._bounds):
                camera.fit(frame)
            elif camera.fitted:
                camera.widen_for(frame)
        self._must_frame = self._has_stepped = self._is_newly_edited = False

    def _aim_without_zooming(self, edited: Box) -> None:
        """Follow a pattern that travels whole. Once one spreads out of the view, leave the view alone."""
        camera, bounds = self._camera, self._bounds
        if bounds and self._is_newly_edited:
            self._edited_bounds, self._is_travelling = bounds, False
        elif bounds and (self._has_stepped or self._must_frame):
            is_whole = all(now <= was * 5 // 4 + 8 for now, was in zip(bounds.size, edited.size, strict=True))
            view = camera.visible()
            is_whole &= bounds.width <= view.width and bounds.height <= view.height
            has_left = not (bounds.overlap(edited) and view.covers(bounds))
            self._is_travelling = is_whole and (self._is_travelling or has_left)
            if self._is_travelling:
                camera.ease_towards(bounds, _EASING)
                if self._must_frame or not camera.visible().covers(bounds):
                    camera.ease_towards(bounds, Fraction(1))
            elif not view.covers(bounds):
                camera.fitted = False

    def _with_seams(self, box: Box) -> Box:
        """Return the box with a margin for the marks that show how the edges join."""
        if self._grid.has_plain_edges:
            return box
        area, margin = self._camera.view, round(SEAM_MARGIN * self._camera.pixels_per_point)
        across = -(-box.width * margin // max(1, area.width - 2 * margin))
        down = -(-box.height * margin // max(1, area.height - 2 * margin))
        return Box(box.x - across, box.y - down, box.width + 2 * across, box.height + 2 * down)

    def _on_event(self, event: Event) -> None:
        world, camera = self._session.world, self._camera
        self._bounds_are_current = False
        self._has_stepped |= isinstance(event, Stepped)
        self._must_frame |= isinstance(event, Jumped | Replaced)
        self._is_newly_edited |= isinstance(event, Edited)
        if isinstance(event, Replaced):
            self._keeps_zoom, self._edited_bounds = self._is_file_or_empty, None
        self._is_being_drawn_on = isinstance(event, Edited) and self._session.is_mid_stroke
        if self._close_up and isinstance(event, Jumped | Replaced):
            self._close_up.start_over()
        if is_regridded := world.grid != self._grid:
            camera.close_up = False
            # Taking the edge away leaves the view as it was.
            self._grid, camera.fitted, camera.following = world.grid, world.grid != PLANE, False
            self._must_frame |= world.grid.is_strip
        if camera.fitted and (is_regridded or isinstance(event, Replaced)):
            camera.headroom = 0
        if camera.following and self._followed:
            self._followed = self._find_again(self._followed, abs(world.generation - self._followed_at))
            self._followed_at, camera.following = world.generation, self._followed is not None

    def _find_again(self, box: Box, generations: int) -> Box | None:
        """Return the box of the live cells that can have come from `box` in that time."""
        near = box.grown(generations)
        return _bounds_of(self._session.world.read(near), near) if near.area <= _MAX_FOLLOWED_AREA else None


def _with_margin(bounds: Box) -> Box:
    width = max(_MIN_FRAME.width, bounds.width * 5 // 4)
    height = max(_MIN_FRAME.height, bounds.height * 5 // 4)
    return Box.centred(width, height).moved(*bounds.centre)
