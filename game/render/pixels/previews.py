"""Small worlds that play by themselves, as the previews on cards."""

from collections import deque
from pathlib import Path

import numpy as np

from ...base.clock import MAX_AGE
from ...base.geometry import Bitmap, Box
from ...base.grid import PLANE, Grid
from ...base.work import Heartbeat
from ...world.cells.cell_set import CellSet
from ...world.cells.density import pixels_over
from ...world.content.library import LibraryEntry
from ...world.content.rule_catalogue import entry_for
from ...world.engines.factory import make_small_world
from ...world.engines.world import World
from ...world.patterns.pattern import Pattern
from ...world.patterns.placing import with_distant_walls
from ...world.patterns.snapshot import Snapshot
from ...world.patterns.starts import random_start, single_cell_start
from ...world.rules.abilities import runs_on_plane
from ...world.rules.cases import cases_of
from ...world.rules.life import LIFE
from ...world.rules.rule import Rule
from .palette import NEWBORN, OLDEST
from .shading import Shading, shades_of
from .zoomed_out import lowest_states

_MIN_WIDTH, _MAX_WIDTH = 9, 160
_GUN_PERIODS_SHOWN = 5
_SOUP_GENERATIONS, _MAX_FRAMED_GENERATIONS = 200, 60
_MAX_PLAYED_RANGE = 30
_MAX_PLAYED_FILE_SIDE, _FILE_GENERATIONS = 64, 30
_FLIGHT_CELLS = 6  # A spaceship flies this far before the preview starts again.


class Preview:
    """Shows one box of a world, and starts again after `length` generations if it has a length."""

    def __init__(
        self, start: Snapshot, box: Box | None = None, length: int | None = None, head_start: int = 0
    ) -> None:
        self._start, self._length, self._head_start = start, length, head_start
        self.rule = start.rule
        self._rewind(box)

    def advance(self) -> None:
        if self._length is not None and self._world.generation - self._start.generation >= self._length:
            self._rewind(self._shading.box)
        else:
            self._world.step()
            self._shading.observe(self._world, self._shading.box, has_stepped=True)

    @property
    def inverts(self) -> bool:
        """Return whether it shows some generations inverted, so as not to flash."""
        return self._shading.suppresses_flashing

    def shades(self) -> Bitmap:
        return self._shading.shades(self._shading.box)

    def _rewind(self, box: Box | None) -> None:
        world = self._world = make_small_world(self._start)
        if self._head_start:
            world.step(self._head_start)
        self._shading = Shading()
        box = box or Box.centred(world.grid.width, world.grid.height)
        self._shading.observe(world, box, has_stepped=False)


class StillPreview:
    """A pattern that stands still on its card, shrunk if it is large."""

    inverts = False

    def __init__(self, cells: CellSet, rule: Rule = LIFE) -> None:
        self.rule = rule
        box = cells.bounds or Box(0, 0, 1, 1)
        level = (max(box.width // _MAX_WIDTH, box.height * 3 // 2 // _MAX_WIDTH)).bit_length()
        dots = pixels_over(box, level)
        dots = dots.grown(max(1, (_MIN_WIDTH - dots.height) // 2))
        self._shades = shades_of(lowest_states(cells, dots, level))

    def advance(self) -> None:
        pass

    def shades(self) -> Bitmap:
        return self._shades


class RecordedPreview:
    """Plays frames that were recorded beforehand, for a pattern too large to run on a card."""

    inverts = False

    def __init__(self, path: Path, rule: Rule) -> None:
        self.rule = rule
        with np.load(path) as recording:
            self._frames = deque(recording["frames"])

    def advance(self) -> None:
        self._frames.rotate(-1)

    def shades(self) -> Bitmap:
        return shades_of(self._frames[0])


AnyPreview = Preview | StillPreview | RecordedPreview


def rule_preview(rule: Rule, grid: Grid) -> Preview | StillPreview:
    """Return a preview of the rule at work on a small grid."""
    entry = entry_for(rule)
    if rule.is_one_dimensional:
        start = entry.preview(grid) if entry else single_cell_start(rule, grid)
        return Preview(start, length=3 * grid.height, head_start=grid.height // 2)
    if entry:
        return Preview(entry.preview(grid), length=entry.preview_generations)
    # It is too slow to play, so show its neighbourhood.
    if (reach := rule.neighbourhood.reach) > _MAX_PLAYED_RANGE:
        return StillPreview(CellSet.from_states(cases_of(rule)[0].bitmap, 0, 0), rule)
    scale = min(-(-reach // 2), 2 + reach // 8)
    start = random_start(rule, Grid(grid.width * scale, grid.height * scale), seed=1)
    return Preview(start, length=_SOUP_GENERATIONS)


def entry_preview(entry: LibraryEntry, aspect: float) -> AnyPreview:
    """Return a preview of a library pattern, in a frame `aspect` times as wide as it is high."""
    if entry.file:
        return RecordedPreview(entry.film_path, entry.rule)
    period = entry.facts.get("period", 1)
    stride = max(abs(entry.facts.get("dx", 0)), abs(entry.facts.get("dy", 0)))
    framed = entry.preview or (period * -(-_FLIGHT_CELLS // stride) if stride else min(period, MAX_AGE))
    length = framed * _GUN_PERIODS_SHOWN if entry.kind == "gun" else framed
    restarts = entry.preview or stride
    return _framed_preview(entry.pattern.snapshot(), framed, length if restarts else None, aspect)


def file_preview(
    pattern: Pattern, aspect: float, heartbeat: Heartbeat = lambda: None
) -> Preview | StillPreview:
    """Return a preview of any pattern. It plays only if it is small, two-state and on the plane."""
    rule, box = pattern.rule or LIFE, pattern.cells.bounds
    is_small = box and max(box.width, box.height) <= _MAX_PLAYED_FILE_SIDE
    is_plain = len(rule.states) == 2 and rule.neighbourhood.reach == 1 and not pattern.cells.planes
    if box and is_small and is_plain and pattern.grid in (None, PLANE) and runs_on_plane(rule):
        world = make_small_world(start := with_distant_walls(pattern.snapshot(), _FILE_GENERATIONS))
        covered = _covered_box(world, box, _FILE_GENERATIONS, heartbeat)
        if world.population:  # Otherwise the card would mostly be blank.
            return Preview(start, _frame_around(covered, aspect, _MIN_WIDTH), _FILE_GENERATIONS)
    return StillPreview(pattern.cells, rule)


def object_preview(start: Snapshot, period: int | None, moves: bool) -> Preview | StillPreview:
    """Return a square preview of an object. If it has no period, its first generations are shown."""
    framed = _MAX_FRAMED_GENERATIONS // 2
    if period:
        framed = min(period * (max(1, 8 // period) if moves else 1), _MAX_FRAMED_GENERATIONS)
    length = None if period == framed and not moves else framed
    return _framed_preview(start, framed, length, 1, min_width=6)


def _framed_preview(
    start: Snapshot, framed_generations: int, length: int | None, aspect: float, min_width: int = _MIN_WIDTH
) -> Preview | StillPreview:
    """Return a preview whose frame holds the first `framed_generations`."""
    bounds = start.cells.bounds
    if bounds is None or max(bounds.width, bounds.height) > _MAX_WIDTH:
        return StillPreview(start.cells, start.rule)
    start = with_distant_walls(start, length or framed_generations)
    world = make_small_world(start)
    covered = _covered_box(world, bounds, framed_generations if runs_on_plane(world.rule) else 0)
    return Preview(start, _frame_around(covered, aspect, min_width), length)


def _covered_box(world: World, if_empty: Box, generations: int, heartbeat: Heartbeat = lambda: None) -> Box:
    """Step the world, and return the box that holds all those generations."""
    covered = world.bounds() or if_empty
    for _ in range(generations):
        heartbeat()
        world.step()
        covered = covered.union(world.bounds() or covered)
    return covered


def _frame_around(covered: Box, aspect: float, min_width: int) -> Box:
    width = max(min_width, covered.width + 2, round((covered.height + 2) * aspect))
    return Box.centred(width, round(width / aspect)).moved(*covered.centre)


def gallery_shades(width: int, rows: int) -> Bitmap:
    """Return the history of every one-dimensional rule from one cell on a ring, indexed [rule, y, x]."""
    numbers = np.arange(256, dtype=np.uint8)[:, None]
    history = np.zeros((256, rows, width), np.uint8)
    history[:, 0, width // 2] = 1
    for y in range(1, rows):
        row = history[:, y - 1]
        history[:, y] = numbers >> (4 * np.roll(row, 1, axis=1) + 2 * row + np.roll(row, -1, axis=1)) & 1
    return history * np.linspace(OLDEST, NEWBORN, rows).astype(np.uint8)[:, None]
