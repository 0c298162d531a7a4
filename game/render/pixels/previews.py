"""Small worlds that play by themselves, for previews."""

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
from ...world.rules.abilities import fits_plane
from ...world.rules.cases import cases_of
from ...world.rules.life import LIFE
from ...world.rules.rule import Rule
from .palette import NEWBORN, OLDEST
from .shading import Shading, shades_of
from .zoomed_out import lowest_states

_FEWEST_ACROSS, _MOST_ACROSS = 9, 160
_SHOTS_SHOWN = 5
_SOUP_LENGTH, _LONGEST_FRAMED = 200, 60
_WIDEST_PLAYED = 30  # range
_WIDEST_FILE_PLAYED, _FILE_LENGTH = 64, 30
_FLIGHT = 6  # squares that a spaceship flies before it starts again


class Preview:
    """Shows one box of a world, and starts again after `length` generations if it has a length."""

    def __init__(
        self, start: Snapshot, box: Box | None = None, length: int | None = None, head_start: int = 0
    ) -> None:
        self._start, self._length, self._head_start = start, length, head_start
        self.rule = start.rule
        self._rewind(box)

    def advance(self) -> None:
        if self._length is not None and self._world.generation >= self._length:
            self._rewind(self._shading.box)
        else:
            self._world.step()
            self._shading.observe(self._world, self._shading.box, older=True)

    @property
    def inverts(self) -> bool:
        """Whether it shows cells inverted, so as not to flash."""
        return self._shading.suppresses_flashing

    def shades(self) -> Bitmap:
        return self._shading.shades(self._shading.box)

    def _rewind(self, box: Box | None) -> None:
        world = self._world = make_small_world(self._start)
        if self._head_start:
            world.step(self._head_start)
        self._shading = Shading()
        self._shading.observe(world, box or Box.centred(world.grid.width, world.grid.height), older=False)


class StillPreview:
    """A pattern that stands still on its card, shrunk if it is large."""

    inverts = False

    def __init__(self, cells: CellSet, rule: Rule = LIFE) -> None:
        self.rule = rule
        box = cells.bounds or Box(0, 0, 1, 1)
        level = (max(box.width // _MOST_ACROSS, box.height * 3 // 2 // _MOST_ACROSS)).bit_length()
        dots = pixels_over(box, level)
        dots = dots.grown(max(1, (_FEWEST_ACROSS - dots.height) // 2))
        self._shades = shades_of(lowest_states(cells, dots, level))

    def advance(self) -> None:
        pass

    def shades(self) -> Bitmap:
        return self._shades


class RecordedPreview:
    """Frames that were made beforehand, of a pattern too large to run on a card."""

    inverts = False

    def __init__(self, path: Path, rule: Rule) -> None:
        self.rule = rule
        with np.load(path) as film:
            self._frames = deque(film["frames"])

    def advance(self) -> None:
        self._frames.rotate(-1)

    def shades(self) -> Bitmap:
        return shades_of(self._frames[0])


AnyPreview = Preview | StillPreview | RecordedPreview


def rule_preview(rule: Rule, grid: Grid) -> Preview | StillPreview:
    """The rule at work on a small grid."""
    entry = entry_for(rule)
    if rule.is_one_dimensional:
        start = entry.preview(grid) if entry else single_cell_start(rule, grid)
        return Preview(start, length=3 * grid.height, head_start=grid.height // 2)
    if entry:
        return Preview(entry.preview(grid), length=entry.preview_length)
    if (reach := rule.neighbourhood.reach) > _WIDEST_PLAYED:  # what one square sees, instead
        return StillPreview(CellSet.from_states(cases_of(rule)[0].bitmap, 0, 0), rule)
    wider = min(-(-reach // 2), 2 + reach // 8)
    return Preview(
        random_start(rule, Grid(grid.width * wider, grid.height * wider), seed=1), length=_SOUP_LENGTH
    )


def entry_preview(entry: LibraryEntry, aspect: float) -> AnyPreview:
    """The entry at its best, in a frame `aspect` times as wide as it is high."""
    if entry.file:
        return RecordedPreview(entry.film_path, entry.rule)
    period = entry.facts.get("period", 1)
    stride = max(abs(entry.facts.get("dx", 0)), abs(entry.facts.get("dy", 0)))
    framed = entry.preview or (period * -(-_FLIGHT // stride) if stride else min(period, MAX_AGE))
    length = framed * _SHOTS_SHOWN if entry.kind == "gun" else framed
    return _framed(entry.pattern.snapshot(), framed, length if entry.preview or stride else None, aspect)


def file_preview(pattern: Pattern, aspect: float, pause: Heartbeat = lambda: None) -> Preview | StillPreview:
    """Anybody's pattern. It plays only where that is sure to be quick: small, on the plane, two states."""
    rule, box = pattern.rule or LIFE, pattern.cells.bounds
    is_small = box and max(box.width, box.height) <= _WIDEST_FILE_PLAYED
    is_plain = len(rule.states) == 2 and rule.neighbourhood.reach == 1 and not pattern.cells.planes
    if box and is_small and is_plain and pattern.grid in (None, PLANE) and fits_plane(rule):
        world = make_small_world(start := with_distant_walls(pattern.snapshot(), _FILE_LENGTH))
        seen = _swept(world, box, _FILE_LENGTH, pause)
        if world.population:  # or the card would mostly be blank
            return Preview(start, _frame_round(seen, aspect, _FEWEST_ACROSS), _FILE_LENGTH)
    return StillPreview(pattern.cells, rule)


def object_preview(start: Snapshot, period: int | None, moves: bool) -> Preview | StillPreview:
    """Something found on the board, in a square frame. With no period, its first generations."""
    framed = (
        min(period * (max(1, 8 // period) if moves else 1), _LONGEST_FRAMED)
        if period
        else _LONGEST_FRAMED // 2
    )
    return _framed(start, framed, None if period == framed and not moves else framed, 1, fewest=6)


def _framed(
    start: Snapshot, framed: int, length: int | None, aspect: float, fewest: int = _FEWEST_ACROSS
) -> Preview | StillPreview:
    """A film whose frame holds the first `framed` generations."""
    bounds = start.cells.bounds
    if bounds is None or max(bounds.width, bounds.height) > _MOST_ACROSS:
        return StillPreview(start.cells, start.rule)
    start = with_distant_walls(start, length or framed)
    world = make_small_world(start)
    seen = _swept(world, bounds, framed if fits_plane(world.rule) else 0)
    return Preview(start, _frame_round(seen, aspect, fewest), length)


def _swept(world: World, if_empty: Box, generations: int, pause: Heartbeat = lambda: None) -> Box:
    """Steps the world, and gives the box that holds all those generations."""
    seen = world.bounds() or if_empty
    for _ in range(generations):
        pause()
        world.step()
        seen = seen.union(world.bounds() or seen)
    return seen


def _frame_round(seen: Box, aspect: float, fewest: int) -> Box:
    width = max(fewest, seen.width + 2, round((seen.height + 2) * aspect))
    return Box.centred(width, round(width / aspect)).moved(*seen.centre)


def gallery_shades(width: int, rows: int) -> Bitmap:
    """For each rule, its history from one square on a ring: indexed [rule, y, x]."""
    numbers = np.arange(256, dtype=np.uint8)[:, None]
    history = np.zeros((256, rows, width), np.uint8)
    history[:, 0, width // 2] = 1
    for y in range(1, rows):
        row = history[:, y - 1]
        history[:, y] = numbers >> (4 * np.roll(row, 1, axis=1) + 2 * row + np.roll(row, -1, axis=1)) & 1
    return history * np.linspace(OLDEST, NEWBORN, rows).astype(np.uint8)[:, None]
