"""What the window exports: one world or two, in the screen's colours. Its preview plays the same frames."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...base.atomic import atomic_writer, check_writable
from ...base.clock import MAX_AGE
from ...base.geometry import Box
from ...base.grid import Grid
from ...base.work import Progress
from ...world.engines.factory import make_world, snapshot
from ...world.engines.world import World, run_to
from ...world.patterns.snapshot import Snapshot
from ..pixels.painter import Pixels
from ..pixels.palette import Palette
from ..pixels.shading import Shading
from .view import ExportView

_MARGIN = 2

# Puts the sides' pictures together. It is also told whether their differences are marked.
ComposeFrame = Callable[[Sequence[Pixels], Sequence[World], bool], Pixels]


class AnimatedWorld(NamedTuple):
    start: Snapshot
    shading: Shading | None = None  # the ages on the screen


class AnimationOptions(NamedTuple):
    sides: tuple[AnimatedWorld, ...]  # a second that is behind the first is run on to meet it
    palette: Palette
    box: Box | None  # None is everywhere that the pattern goes
    generations: int = 0
    speed: float = 12
    mount: ComposeFrame = lambda pictures, _, __: pictures[0]


class Animation:
    def __init__(self, order: AnimationOptions, progress: Progress) -> None:
        """It runs the worlds once, to learn how far they go and whether they loop."""
        self.order, now = order, order.sides[0].start.generation
        self._starts = [_at(side.start, now, progress) for side in order.sides]
        periods, reaches = zip(
            *(survey(start, order.generations, progress) for start in self._starts), strict=True
        )
        together = math.lcm(*periods) if all(periods) else math.inf
        self.period = int(together) if together <= min(order.generations, MAX_PERIOD) else None
        self.box = order.box or _around([reach for reach in reaches if reach], self._starts[0].grid)
        self.moments = frame_generations(order.generations, self.period)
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
            yield self.order.mount(pictures, worlds, views[0].shows_cells)

    def sample(self) -> Pixels:
        """Every kind of colour that the frames can have."""
        views = [ExportView(self.box, start.rule, self.order.palette) for start in self._starts]
        squares = [view.sample(marked=len(views) > 1).ravel() for view in views]
        return np.concatenate([*squares, next(self.frames(lambda _: None)).ravel()])[None]


def save_still(path: Path, order: AnimationOptions, progress: Progress) -> None:
    from .gif import image_of

    check_writable(path)
    pixels = next(Animation(order, progress).frames(progress))
    with atomic_writer(path) as file:
        image_of(pixels).save(file, "PNG")


def save_animation(path: Path, order: AnimationOptions, progress: Progress) -> None:
    """If `progress` raises, the file stays as it was."""
    from .gif import write_gif

    check_writable(path)
    film = Animation(order, lambda share: progress(share * SURVEY_SHARE))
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


MAX_FRAMES = 600
MAX_PERIOD = 10_000  # generations searched for a return to the start
MAX_PERIOD_ON_PLANE = 1000
SURVEY_SHARE = 0.15  # of a GIF's progress
TURN = 0.1  # seconds between reports of progress


def frame_milliseconds(speed: float) -> int:
    """A GIF counts in hundredths of a second, and browsers slow down anything under two."""
    return 10 * max(2, round(100 / speed))


def age(world: World, view: ExportView, generations: int) -> None:
    """Step, watching only the last generations: no square looks older than that."""
    watched = min(generations, MAX_AGE)
    if generations > watched:
        world.step(generations - watched)
    view.observe(world, has_stepped=False)
    for _ in range(watched):
        world.step()
        view.observe(world)


def survey(start: Snapshot, generations: int, progress: Progress) -> tuple[int | None, Box | None]:
    """The generations until the world is first as it began, if that is soon, and the box that it covers."""
    world, is_endless = make_world(start), start.grid.box is None
    first, population, bounds = world.cells(), world.population, world.bounds()
    searched = min(generations, MAX_PERIOD_ON_PLANE if is_endless else MAX_PERIOD)
    later = [moment for moment in frame_generations(generations) if moment > searched] if is_endless else []
    reach, stops = bounds, [*range(1, searched + 1), *later]
    for done, moment in enumerate(stops):
        run_to(world, start.generation + moment, partial(progress, done / len(stops)), TURN)
        now = world.bounds()
        is_alike = moment <= searched and (now, world.population) == (bounds, population)
        if is_alike and world.cells() == first:
            return moment, reach
        reach = reach.union(now) if reach and now else reach or now
    return None, reach if is_endless or searched == generations else start.grid.box


def frame_generations(generations: int, period: int | None = None) -> list[int]:
    """The generations that a run's frames show."""
    if period:
        count = min(period, MAX_FRAMES)
        return [period * frame // count for frame in range(count)]
    return [*range(0, generations, -(-generations // MAX_FRAMES) or 1), generations]


def through_frames(
    shots: Sequence[tuple[World, ExportView]], generations: int, period: int | None, progress: Progress
) -> Iterator[int]:
    """Bring the worlds and their views to each frame in turn, and give its moment."""
    for world, view in shots:  # a loop goes round until the ages too repeat
        age(world, view, period * -(-MAX_AGE // period) if period else 0)
    stops, lead = frame_generations(generations, period), shots[0][0]
    first = lead.generation

    def pulse() -> None:
        progress((lead.generation - first) / stops[-1])

    for moment in stops:
        for world, view in shots if moment else ():
            run_to(world, first + moment, pulse, TURN)
            view.observe(world)
        yield moment
