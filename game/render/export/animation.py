"""Runs one world, or two side by side, into the frames of an animation.

The command line, the window's export and its preview all take their frames from `Animation`.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from pathlib import Path
from typing import NamedTuple

from ...base.atomic import check_writable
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

MAX_FRAMES = 600
MAX_PERIOD, MAX_PERIOD_ON_PLANE = 10_000, 1000  # No longer loop is looked for.
MARGIN_CELLS = 2
EMPTY_BOX = Box.centred(12, 12)  # This is what a picture of an empty world shows.
_SURVEY_SHARE = 0.15  # The survey counts for this share of a GIF's progress.
_REPORT_SECONDS = 0.1

# It joins the worlds' pictures into one frame. The flag says whether their differences are marked.
ComposeFrame = Callable[[Sequence[Pixels], Sequence[World], bool], Pixels]


def _cropped_box(grid: Grid, covered: Box | None) -> Box:
    if covered is None:
        return grid.area_around(EMPTY_BOX)
    box = covered.grown(MARGIN_CELLS)
    return grid.clip(box) or grid.area_around(box)


class AnimatedWorld(NamedTuple):
    start: Snapshot
    shading: Shading | None = None  # The cells begin with these ages.


class AnimationOptions(NamedTuple):
    worlds: tuple[AnimatedWorld, ...]  # If a second world is behind the first, it is run on to meet it.
    palette: Palette
    box: Box | None  # With None, `choose_box` decides, from the grid and the box that the run covers.
    generations: int = 0
    speed: float = 12  # It is in frames a second.
    compose: ComposeFrame = lambda pictures, _, __: pictures[0]
    choose_box: Callable[[Grid, Box | None], Box] = _cropped_box


class Animation:
    def __init__(self, options: AnimationOptions, progress: Progress) -> None:
        """Run the worlds once, to learn how far they spread and whether they loop."""
        self.options = options
        generation = options.worlds[0].start.generation
        self._starts = [_advanced_to(each.start, generation, progress) for each in options.worlds]
        surveys = [survey(start, options.generations, progress) for start in self._starts]
        periods, boxes = zip(*surveys, strict=True)
        common_period = math.lcm(*periods) if all(periods) else math.inf
        self.period = int(common_period) if common_period <= min(options.generations, MAX_PERIOD) else None
        covered = reduce(Box.union, filter(None, boxes)) if any(boxes) else None
        self.box = options.box or options.choose_box(self._starts[0].grid, covered)
        self.frame_generations = _frame_generations(options.generations, self.period)
        self.frame_milliseconds = frame_milliseconds(options.speed)

    def frames(self, progress: Progress) -> Iterator[Pixels]:
        worlds, views = [make_world(start) for start in self._starts], self._views()
        others = worlds[::-1] if len(worlds) > 1 else [None]
        # A loop first goes round until the cells' ages repeat too.
        warm_up = self.period * -(-MAX_AGE // self.period) if self.period else 0
        for world, view in zip(worlds, views, strict=True):
            step_with_ages(world, view, warm_up)
        first = worlds[0].generation

        def report() -> None:
            progress((worlds[0].generation - first) / self.frame_generations[-1])

        for offset in self.frame_generations:
            if offset:
                for world, view in zip(worlds, views, strict=True):
                    run_to(world, first + offset, report, _REPORT_SECONDS)
                    view.observe(world)
            pictures = list(map(ExportView.of_world, views, worlds, others))
            yield self.options.compose(pictures, worlds, views[0].shows_cells)

    def colour_samples(self) -> list[Pixels]:
        """Return pictures with every colour that the cells can have."""
        return [view.sample(marked=len(self._starts) > 1) for view in self._views()]

    def _views(self) -> list[ExportView]:
        palette = self.options.palette
        return [ExportView(self.box, start.rule, palette, shading) for start, shading in self.options.worlds]


def save_still(path: Path, options: AnimationOptions, progress: Progress) -> None:
    """Save the first frame as a PNG."""
    from .image_files import save_png

    check_writable(path)
    save_png(path, next(Animation(options, progress).frames(progress)))


def save_animation(path: Path, options: AnimationOptions, progress: Progress) -> None:
    """Save the frames as a GIF. If `progress` raises, the file stays as it was."""
    from .image_files import save_gif

    check_writable(path)
    animation = Animation(options, lambda share: progress(share * _SURVEY_SHARE))

    def frames() -> Iterator[Pixels]:
        yield from animation.frames(lambda share: progress(_SURVEY_SHARE + share * (1 - _SURVEY_SHARE)))
        progress(1.0)

    save_gif(path, frames(), animation.frame_milliseconds, animation.colour_samples())


def frame_milliseconds(speed: float) -> int:
    """Return a frame's duration. A GIF counts in hundredths of a second, and browsers slow down under two."""
    return 10 * max(2, round(100 / speed))


def step_with_ages(world: World, view: ExportView, generations: int) -> None:
    """Step the world. The view observes only the last generations, since no cell looks older than that."""
    observed = min(generations, MAX_AGE)
    if generations > observed:
        world.step(generations - observed)
    view.observe(world, has_stepped=False)
    for _ in range(observed):
        world.step()
        view.observe(world)


def survey(start: Snapshot, generations: int, progress: Progress) -> tuple[int | None, Box | None]:
    """Run the world. Return its period, if it soon comes back to its start, and the box that it covers."""
    world, is_endless = make_world(start), start.grid.box is None
    first_cells, first_population, first_bounds = world.cells(), world.population, world.bounds()
    searched = min(generations, MAX_PERIOD_ON_PLANE if is_endless else MAX_PERIOD)
    later = [offset for offset in _frame_generations(generations) if offset > searched] if is_endless else []
    covered, offsets = first_bounds, [*range(1, searched + 1), *later]
    for done, offset in enumerate(offsets):
        run_to(world, start.generation + offset, partial(progress, done / len(offsets)), _REPORT_SECONDS)
        bounds = world.bounds()
        may_repeat = offset <= searched and (bounds, world.population) == (first_bounds, first_population)
        if may_repeat and world.cells() == first_cells:
            return offset, covered
        covered = covered.union(bounds) if covered and bounds else covered or bounds
    return None, covered if is_endless or searched == generations else start.grid.box


def _frame_generations(generations: int, period: int | None = None) -> list[int]:
    """Return the generation that each frame shows, counted from the start."""
    if period:
        count = min(period, MAX_FRAMES)
        return [period * frame // count for frame in range(count)]
    return [*range(0, generations, -(-generations // MAX_FRAMES) or 1), generations]


def _advanced_to(start: Snapshot, generation: int, progress: Progress) -> Snapshot:
    if start.generation >= generation:
        return start
    world = make_world(start)
    run_to(world, generation, lambda: progress(0))
    return snapshot(world)
