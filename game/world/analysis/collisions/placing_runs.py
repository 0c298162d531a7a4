"""Runs many worlds until each has settled, in a row on one plane as `endings.py` describes.

All are looked at on the same generations, so two that have come to the same cells are run only once.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ....base.geometry import Box, Coordinates, Words
from ....base.grid import PLANE, Edge, Grid
from ....base.work import Heartbeat
from ...cells.blocks import Blocks
from ...cells.cell_set import CellSet
from ...engines.factory import make_world
from ...engines.world import run_to
from ...patterns.snapshot import Snapshot, live_cells
from ...rules.parse import parse_rule
from ...rules.rule import WALL
from ..objects.orbits import Body
from ..search.batch import ASH_PERIOD, MAX_CELLS, parity_counts
from ..search.lone_ships import SOUP_SPACING, run_soups, soup_at, soup_of_blocks
from .endings import Endings
from .forecast import MAX_FORECAST_STEPS
from .placing_batch import Flags, PlacingBatch
from .results import Objects, Source

_MAX_WHOLE_GRID_AREA = 20_000  # A larger grid is run as the plane, and only while its edge is out of reach.
_BATCH_BLOCKS = 20_000  # Worlds wait until they have this many blocks of cells between them.
_MAX_BATCH_AREA = 16_000_000  # This limits the cells, alive or not, in a batch of whole grids.
# Later legs are this long, which shows up ash of a rarer period, such as a pentadecathlon.
_LONG_LEG = 5 * ASH_PERIOD
_MIXERS = np.array([0x9E37_79B9_7F4A_7C15, 0xC2B2_AE3D_27D4_EB4F, 0xFF51_AFD7_ED55_8CCD], np.uint64)


class Settled(NamedTuple):
    world: int
    objects: Objects
    generation: int
    bodies: list[Body]  # They are as at that generation.


class _Waiting(NamedTuple):
    worlds: Coordinates  # They are in rising order.
    cells: Blocks


class PlacingRuns:
    """Worlds are numbered from 0 as they are added.

    With `merges`, a world that joins another's course gives no result.
    """

    def __init__(
        self, source: Source, heartbeat: Heartbeat, merges: bool = True, max_steps: int = MAX_FORECAST_STEPS
    ) -> None:
        self.far_edge, self._merges, self._max_steps = far_edge_of(source.grid), merges, max_steps
        self._source = source._replace(grid=PLANE) if self.far_edge else source
        self._heartbeat, self._endings = heartbeat, Endings(self._source, heartbeat)
        self._waiting: dict[int, list[_Waiting]] = defaultdict(list)  # The key is their generation.
        self._starts: list[int] = []
        self._leaders: list[int] = []  # Each world has one whose course it joined, or else itself.
        self._first_with_hash: dict[int, int] = {}
        self._unsettled: set[int] = set()
        self._near_edge: set[int] = set()
        self.finished = 0
        self.work = 0  # This is the blocks of cells, summed over the generations.

    @property
    def added(self) -> int:
        return len(self._starts)

    def lost(self) -> tuple[int, int]:
        """Count the worlds that were not proved to settle, and those that came near the far edge."""
        leaders = list(map(self._leader, range(self.added)))
        return sum(map(self._unsettled.__contains__, leaders)), sum(
            map(self._near_edge.__contains__, leaders)
        )

    def batch_size(self, shared: CellSet) -> int:
        """Return how many worlds that have these cells to add at a time."""
        return max(1, _BATCH_BLOCKS // (len(shared.as_blocks().bits) + len(self._source.walls) // 8 + 8))

    def add(
        self, shared: CellSet, own: tuple[Coordinates, Coordinates, Coordinates], generation: int
    ) -> None:
        """Add worlds at a multiple of ASH_PERIOD. Each of their `own` cells has an index, an x and a y."""
        index, xs, ys = own
        worlds = np.arange(self.added, self.added + index.max() + 1)
        cells = Blocks.from_coordinates(xs + worlds[index] * SOUP_SPACING, ys)
        self._waiting[generation].append(_Waiting(worlds, Blocks.joined([cells, _copies(shared, worlds)])))
        self._starts += [generation] * len(worlds)
        self._leaders += worlds.tolist()

    def run(self, to_end: bool) -> Iterator[list[Settled]]:
        """Run the worlds that fill a batch, or else all of them. Yield those that settle, leg by leg."""
        while due := [time for time, some in self._waiting.items() if to_end or _is_batch(some)]:
            waiting, taken = self._waiting[generation := min(due)], list[_Waiting]()
            while waiting and not _is_batch(taken):
                taken.append(waiting.pop())
            if not waiting:
                del self._waiting[generation]
            worlds = np.sort(np.concatenate([each.worlds for each in taken]))
            yield self._run_leg(worlds, Blocks.joined([each.cells for each in taken]), generation)

    def _run_leg(self, worlds: Coordinates, cells: Blocks, start: int) -> list[Settled]:
        end, count = self._next_stop(start), len(worlds)
        self.work += len(cells.bits) * (end - start)
        if self.far_edge:
            # In one leg nothing moves further than light does.
            xs, ys = cells.coordinates()
            owners, xs = _split_row(xs)
            safe = self.far_edge.grown(start - end - 1)
            near = np.unique(owners[(xs < safe.x) | (xs >= safe.right) | (ys < safe.y) | (ys >= safe.bottom)])
            self._near_edge.update(near.tolist())
            worlds, cells = _chosen(worlds, cells, ~np.isin(worlds, near))
        moments = [cells, *self._after(worlds, cells, [end - start - ASH_PERIOD, end - start])]
        first, before, after = (
            parity_counts(each, worlds.searchsorted(soup_of_blocks(each)), len(worlds)) for each in moments
        )
        cells, is_calm = moments[-1], (before == after).all(axis=0) | (first == after).all(axis=0)
        starts = np.array([self._starts[world] for world in worlds.tolist()], np.int64)
        is_new, repeats = self._merge(worlds, cells)
        is_overgrown = is_new & (after.sum(axis=0) > MAX_CELLS + 2 * len(self._source.points))
        is_spent = is_new & (repeats | (end - starts >= self._max_steps))
        is_due = is_new & ~is_overgrown & (is_spent | is_calm)

        due, ash = _chosen(worlds, cells, is_due)
        [following] = self._after(due, ash, [1])
        settled, goes_on = [], is_new & ~is_overgrown & ~is_spent
        self._unsettled.update(worlds[is_overgrown].tolist())
        answers = self._endings.bodies_in(ash, following, due)
        for place, world, bodies in zip(np.flatnonzero(is_due).tolist(), due.tolist(), answers, strict=True):
            if bodies is None and is_spent[place]:
                alone = CellSet(ash.chosen(soup_of_blocks(ash) == world)).moved(-world * SOUP_SPACING, 0)
                bodies = self._endings.bodies_of(alone, thorough=True)
            if bodies is not None:
                settled.append(Settled(world, self._endings.objects_of(bodies), end, bodies))
                goes_on[place] = False
            elif is_spent[place]:
                self._unsettled.add(world)
        if goes_on.any():
            self._waiting[end].append(_Waiting(*_chosen(worlds, cells, goes_on)))
        self.finished += count - int(goes_on.sum())
        return settled

    def _next_stop(self, generation: int) -> int:
        """Return the next generation at which worlds are looked at."""
        leg = 2 * ASH_PERIOD if self.far_edge or generation < 2 * _LONG_LEG else _LONG_LEG
        return (generation // leg + 1) * leg

    def _merge(self, worlds: Coordinates, cells: Blocks) -> tuple[Flags, Flags]:
        """Flag the worlds that have joined no other's course, and those that are back on their own."""
        is_new, repeats = np.ones(len(worlds), bool), np.zeros(len(worlds), bool)
        for place, (world, key) in enumerate(
            zip(worlds.tolist(), _hashes(worlds, cells).tolist(), strict=True)
        ):
            key += 0 if self._merges else world << 64
            if key not in self._first_with_hash:
                self._first_with_hash[key] = world
            elif (leader := self._leader(self._first_with_hash[key])) == world:
                repeats[place] = True
            else:
                self._leaders[world], is_new[place] = leader, False
        return is_new, repeats

    def _leader(self, world: int) -> int:
        while self._leaders[world] != world:
            world = self._leaders[world]
        return world

    def _after(self, worlds: Coordinates, cells: Blocks, stops: list[int]) -> list[Blocks]:
        """Return the row after each of these numbers of generations."""
        source, heartbeat = self._source, self._heartbeat
        if not len(cells.bits):
            return [cells] * len(stops)
        if box := source.grid.box:
            batches = np.arange(len(worlds)) // (_MAX_BATCH_AREA // box.area)
            groups = (_chosen(worlds, cells, batches == number) for number in range(batches[-1] + 1))
            parts = [list(self._on_grid(*group, stops)) for group in groups]
            return [Blocks.joined(each) for each in zip(*parts, strict=True)]
        if not source.walls:
            return run_soups(cells, source.rule, stops, heartbeat)
        walls = CellSet(_copies(CellSet.from_points(source.walls), worlds))
        row, results = make_world(with_walls(source, CellSet(cells), walls)), []
        for stop in stops:
            run_to(row, stop, heartbeat)
            results.append(live_cells(row.cells(), row.rule).as_blocks())
        return results

    def _on_grid(self, worlds: Coordinates, cells: Blocks, stops: list[int]) -> Iterator[Blocks]:
        _, rule, grid, walls = self._source
        assert grid.box
        batch = PlacingBatch(grid.box, rule, len(worlds), walls, grid.edge is Edge.WRAPS)
        xs, ys = cells.coordinates()
        owners, xs = _split_row(xs)
        batch.add(worlds.searchsorted(owners), xs, ys)
        for last, stop in pairwise([0, *stops]):
            for _ in range(stop - last):
                self._heartbeat()
                batch.step()
            places, xs, ys = batch.coordinates(np.ones(len(worlds), bool))
            yield Blocks.from_coordinates(xs + worlds[places] * SOUP_SPACING, ys)


def far_edge_of(grid: Grid) -> Box | None:
    """Return the box of a grid that is too large to be run whole."""
    return grid.box if grid.box and grid.box.area > _MAX_WHOLE_GRID_AREA else None


def with_walls(source: Source, cells: CellSet, walls: CellSet) -> Snapshot:
    """Return a world that any engine can run, with the source's rule and grid."""
    if not walls.population:
        return Snapshot(cells, source.rule, source.grid)
    return Snapshot(cells | walls.recoded([0, WALL]), parse_rule(f"{source.rule}History"), source.grid)


def _is_batch(waiting: list[_Waiting]) -> bool:
    return sum(len(each.cells.bits) for each in waiting) >= _BATCH_BLOCKS


def _split_row(xs: Coordinates) -> tuple[Coordinates, Coordinates]:
    """Return the world that each x lies in, and the x within that world."""
    worlds = soup_at(xs)
    return worlds, xs - worlds * SOUP_SPACING


def _chosen(worlds: Coordinates, cells: Blocks, flags: Flags) -> tuple[Coordinates, Blocks]:
    return worlds[flags], cells.chosen(flags[worlds.searchsorted(soup_of_blocks(cells))])


def _copies(cells: CellSet, worlds: Coordinates) -> Blocks:
    blocks = cells.as_blocks()
    columns = (blocks.columns + worlds[:, None] * (SOUP_SPACING // 8)).ravel()
    return Blocks.from_blocks(columns, np.tile(blocks.rows, len(worlds)), np.tile(blocks.bits, len(worlds)))


def _hashes(worlds: Coordinates, cells: Blocks) -> Words:
    """Return a 64-bit hash of each world's cells."""
    owners, xs = _split_row(cells.columns * 8)
    mixed = np.zeros(len(xs), np.uint64)
    for part in cells.bits, xs.view(np.uint64), cells.rows.view(np.uint64):
        mixed ^= part
        for mixer in _MIXERS:
            mixed *= mixer
            mixed ^= mixed >> np.uint64(32)
    hashes = np.zeros(len(worlds), np.uint64)
    np.add.at(hashes, worlds.searchsorted(owners), mixed)
    return hashes
