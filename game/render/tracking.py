"""Moves the camera by itself: to show the whole world, or to follow something in it."""

from collections.abc import Callable, Iterable
from fractions import Fraction

import numpy as np

from ..base.geometry import Box
from ..base.grid import DEFAULT_GRID, PLANE
from ..session.events import Edited, Event, Jumped, Replaced, Stepped
from ..session.session import Session
from ..world.engines.world import World
from .camera import Camera
from .seams import SEAM_MARGIN

_MIN_CLOSE_UP_SIZE = 16, 12  # squares
_ROOMY, _TIGHT = 1.8, 1.3  # times the pattern's size: a fresh frame, and one that has become too small
_LARGEST_GRID = 256 * 256


def suits_close_up(world: World) -> bool:
    """Whether a close-up would show it much larger than the whole grid does."""
    room = world.grid.box
    figure = _figure(world) if room and room.area <= _LARGEST_GRID else None
    return bool(room and figure and 2 * figure.width <= room.width and 2 * figure.height <= room.height)


class CloseUp:
    """The frame widens in a few steps, and narrows only on request, so that the picture does not pump."""

    def __init__(self, room: Box) -> None:
        self._room = self._frame = room
        self._reach: Box | None = None

    def start_over(self) -> None:
        self._reach = None

    def frame(self, worlds: Iterable[World]) -> Box:
        for figure in filter(None, map(_figure, worlds)):
            is_first = self._reach is None
            self._reach = self._reach.union(figure) if self._reach else figure
            if is_first or not self._frame.covers(self._around(self._reach, _TIGHT, (1, 1))):
                self._frame = self._around(self._reach, _ROOMY, _MIN_CLOSE_UP_SIZE)
        return self._frame

    def _around(self, box: Box, times: float, least: tuple[int, int]) -> Box:
        room = self._room
        x, width = _span(box.x, box.width, times, least[0], room.x, room.width)
        y, height = _span(box.y, box.height, times, least[1], room.y, room.height)
        return Box(x, y, width, height)


def _span(start: int, length: int, times: float, least: int, room_start: int, room: int) -> tuple[int, int]:
    margin = max(1, round(length * (times - 1) / 2), (least - length) // 2)
    whole = min(room, length + 2 * margin)
    return max(room_start, min(start - margin, room_start + room - whole)), whole


def _figure(world: World) -> Box | None:
    """The box round what stands out: on a grid that is mostly alive, that is the holes."""
    room = world.grid.box
    if room is None or 2 * world.population <= room.area:
        return world.bounds()
    ys, xs = np.nonzero(world.read(room) == 0)
    if not len(xs):
        return None
    return Box.spanning((int(xs.min()), int(ys.min())), (int(xs.max()), int(ys.max()))).moved(room.x, room.y)


_LEAST = Box.centred(DEFAULT_GRID.width, DEFAULT_GRID.height)
_EASING = Fraction(1, 5)
_LARGEST_FOLLOWED = 200 * 200


class CameraTracker:
    def __init__(self, session: Session, camera: Camera) -> None:
        self._session, self._camera = session, camera
        self._grid = session.world.grid
        self._bounds: Box | None = None
        self._bounds_are_current = self._has_stepped = False
        self._must_frame = True
        self._was_asked_to_fit = False
        self._is_being_drawn_on = False
        self._followed: Box | None = None  # None follows the whole pattern
        self._followed_at = 0
        self._close_up: CloseUp | None = None
        self._asked: tuple[tuple[Fraction, Fraction], Fraction | None] | None = None
        self.beside: Callable[[], list[World]] = list  # other worlds that are shown in the same view
        session.watchers.append(self._world_changed)

    def fit(self) -> None:
        """Show everything, and go on doing so as it grows."""
        self._camera.fitted, self._camera.following, self._must_frame = True, False, True
        self._camera.close_up, self._camera.headroom = False, 0
        self._asked, self._was_asked_to_fit = None, True

    def look_at(self, centre: tuple[Fraction, Fraction], zoom: Fraction | None) -> None:
        """Once the view has its size. The zoom is in points a square, and None fits the world."""
        self.fit()
        self._asked = centre, zoom

    def start_close_up(self) -> bool:
        """If the pattern is small on its grid, show it large, and draw back as it grows."""
        if (room := self._grid.box) and suits_close_up(self._session.world):
            self._close_up, self._camera.fitted, self._camera.close_up = CloseUp(room), False, True
        return self._camera.close_up

    @property
    def moves_by_itself(self) -> bool:
        """Whether the view would move by itself as the world runs."""
        camera = self._camera
        return camera.close_up or (self._grid.box is None and (camera.fitted or camera.following))

    def follow(self, box: Box | None) -> None:
        """Keep what is in the box, or else the whole pattern, in the middle at this zoom."""
        self._camera.fitted, self._camera.following = False, True
        self._followed = box if box and box.area <= _LARGEST_FOLLOWED else None
        self._followed_at, self._has_stepped = self._session.world.generation, True

    def aim(self) -> None:
        if self._was_asked_to_fit:  # a bar that came with a new world must not cover its top
            self._camera.headroom, self._was_asked_to_fit = 0, False
        self._aim_by_itself()
        if self._asked:
            self._camera.move_within_limits(*self._asked)
            self._asked = None

    def _aim_by_itself(self) -> None:
        camera, room = self._camera, self._grid.box
        if room:
            camera.limits = room
            if camera.fitted:
                camera.fit(self._with_seams(room))
            elif camera.close_up and self._close_up:  # it holds still under the pencil
                worlds = [] if self._is_being_drawn_on else [self._session.world, *self.beside()]
                camera.fit(self._close_up.frame(worlds))
            return
        if self._session.is_mid_step and not self._must_frame:
            return
        if not self._bounds_are_current:
            self._bounds, self._bounds_are_current = self._session.world.bounds(), True
        frame = _with_margin(self._bounds) if self._bounds else _LEAST
        frame = self._with_seams(self._grid.area_around(frame))
        camera.limits = frame.union(Box(*camera.middle, 1, 1)).grown(
            max(500, frame.width // 2, frame.height // 2)
        )
        if camera.fitted and self._must_frame:
            camera.fit(frame)
        elif self._bounds and self._has_stepped and (camera.fitted or camera.following):
            target = (camera.following and self._followed) or self._grid.area_around(self._bounds)
            camera.ease_towards(target, _EASING if camera.visible().contains(*target.centre) else Fraction(1))
            if camera.fitted and not camera.visible().covers(self._bounds):
                camera.fit(frame)
            elif camera.fitted:
                camera.widen_for(frame)
        self._must_frame = self._has_stepped = False

    def _with_seams(self, room: Box) -> Box:
        """With a margin for the marks that show how the edges join."""
        if self._grid.is_usual:
            return room
        area, margin = self._camera.view, round(SEAM_MARGIN * self._camera.pixels_per_point)
        across = -(-room.width * margin // max(1, area.width - 2 * margin))
        down = -(-room.height * margin // max(1, area.height - 2 * margin))
        return Box(room.x - across, room.y - down, room.width + 2 * across, room.height + 2 * down)

    def _world_changed(self, event: Event) -> None:
        world, camera = self._session.world, self._camera
        self._bounds_are_current = False
        self._has_stepped |= isinstance(event, Stepped)
        self._must_frame |= isinstance(event, Jumped | Replaced)
        self._is_being_drawn_on = isinstance(event, Edited) and self._session.is_drawing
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
        """The live cells that can have come from the box in that time."""
        near = box.grown(generations)
        if near.area > _LARGEST_FOLLOWED:
            return None
        ys, xs = np.nonzero(self._session.world.read(near))
        if not len(xs):
            return None
        return Box.spanning((int(xs.min()), int(ys.min())), (int(xs.max()), int(ys.max()))).moved(
            near.x, near.y
        )


def _with_margin(bounds: Box) -> Box:
    width, height = max(_LEAST.width, bounds.width * 5 // 4), max(_LEAST.height, bounds.height * 5 // 4)
    return Box.centred(width, height).moved(*bounds.centre)
