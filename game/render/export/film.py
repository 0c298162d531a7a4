"""What the window exports: one world or two, in the screen's colours. Its preview plays the same frames."""

import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...base.atomic import atomic_writer, check_writable
from ...base.geometry import Box
from ...base.grid import Grid
from ...base.work import Progress
from ...world.engines.factory import make_world, snapshot
from ...world.engines.world import World, run_to
from ...world.patterns.snapshot import Snapshot
from ..pixels.painter import Pixels
from ..pixels.palette import Palette
from ..pixels.shading import Shading
from .runs import LONGEST_LOOP, SURVEY_SHARE, frame_milliseconds, moments, survey, through_frames
from .view import ExportView

_MARGIN = 2

# Puts the sides' pictures together. It is also told whether their differences are marked.
Mounting = Callable[[Sequence[Pixels], Sequence[World], bool], Pixels]


class FilmedWorld(NamedTuple):
    start: Snapshot
    shading: Shading | None = None  # the ages on the screen


class FilmOrder(NamedTuple):
    sides: tuple[FilmedWorld, ...]  # a second that is behind the first is run on to meet it
    palette: Palette
    box: Box | None  # None is everywhere that the pattern goes
    generations: int = 0
    speed: float = 12
    mount: Mounting = lambda pictures, _, __: pictures[0]


class Film:
    def __init__(self, order: FilmOrder, progress: Progress) -> None:
        """It runs the worlds once, to learn how far they go and whether they loop."""
        self.order, now = order, order.sides[0].start.generation
        self._starts = [_at(side.start, now, progress) for side in order.sides]
        periods, reaches = zip(
            *(survey(start, order.generations, progress) for start in self._starts), strict=True
        )
        together = math.lcm(*periods) if all(periods) else math.inf
        self.period = int(together) if together <= min(order.generations, LONGEST_LOOP) else None
        self.box = order.box or _around([reach for reach in reaches if reach], self._starts[0].grid)
        self.moments = moments(order.generations, self.period)
        self.milliseconds = frame_milliseconds(order.speed)

    def frames(self, progress: Progress) -> Iterator[Pixels]:
        worlds = [make_world(start) for start in self._starts]
        views = [
            ExportView(self.box, side.start.rule, self.order.palette, side.shading)
            for side in self.order.sides
        ]
        shots = list(zip(worlds, views, strict=True))
        others = worlds[::-1] if len(worlds) > 1 else [None]
        for _ in through_frames(shots, self.order.generations, self.period, progress):
            pictures = [
                view.of_world(world, other) for (world, view), other in zip(shots, others, strict=True)
            ]
            yield self.order.mount(pictures, worlds, views[0].shows_squares)

    def sample(self) -> Pixels:
        """Every kind of colour that the frames can have."""
        views = [ExportView(self.box, start.rule, self.order.palette) for start in self._starts]
        squares = [view.sample(marked=len(views) > 1).ravel() for view in views]
        return np.concatenate([*squares, next(self.frames(lambda _: None)).ravel()])[None]


def save_still(path: Path, order: FilmOrder, progress: Progress) -> None:
    from .gif import image_of

    check_writable(path)
    pixels = next(Film(order, progress).frames(progress))
    with atomic_writer(path) as file:
        image_of(pixels).save(file, "PNG")


def save_film(path: Path, order: FilmOrder, progress: Progress) -> None:
    """If `progress` raises, the file stays as it was."""
    from .gif import write_gif

    check_writable(path)
    film = Film(order, lambda share: progress(share * SURVEY_SHARE))
    frames = film.frames(lambda share: progress(SURVEY_SHARE + share * (1 - SURVEY_SHARE)))
    with atomic_writer(path) as file:
        write_gif(file, frames, film.sample(), film.milliseconds)
        progress(1.0)


def _at(start: Snapshot, generation: int, progress: Progress) -> Snapshot:
    if start.generation >= generation:
        return start
    world = make_world(start)
    run_to(world, generation, lambda: progress(0))
    return snapshot(world)


def _around(reaches: list[Box], grid: Grid) -> Box:
    if not reaches:
        return grid.area_around(Box.centred(12, 12))
    box = reaches[0].union(reaches[-1]).grown(_MARGIN)
    return grid.clip(box) or grid.area_around(box)
