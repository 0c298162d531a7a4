"""Runs a row of soups, but moves the ships that fly alone by arithmetic.

That saves about a third of the stepping.
"""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Coordinates
from ....base.work import Heartbeat
from ...cells.blocks import Blocks
from ...rules.rule import Rule
from ..objects.cluster_table import INTERACTION_RANGE, label_clusters, parse_key, shapes_of
from ..objects.orbits import Body, Orbit, body_of
from .small_tiles import SIDE, SmallTiles, tile_keys

# Soups lie this far apart, which is more than light covers from both sides during a run.
SOUP_SPACING = 5472 * SIDE

_MIN_GENERATIONS = 50  # A shorter run does not repay the search for ships.
_LEG_GENERATIONS = 24  # A ship's path is cut into legs, and each must fit in a square of a tile's size.
_MAX_SHIP_PERIOD = 6  # In this time, light does not cross half the gap between two groups of blocks.
_MAX_SHIP_CELLS = 6  # Larger ships are too rare to be worth seeking.
_CLEARANCE_CELLS = 8  # The rest of a soup is likely to spread this far.


class _Ships(NamedTuple):
    """Each item of the arrays is a copy of the body `bodies[kind]`, moved by (x, y)."""

    bodies: list[Body]
    kinds: NDArray[np.intp]
    xs: Coordinates
    ys: Coordinates

    def chosen(self, flags: NDArray[np.bool_]) -> "_Ships":
        return _Ships(self.bodies, self.kinds[flags], self.xs[flags], self.ys[flags])

    def at(self, generation: int) -> Blocks:
        shapes = [list(body.at(generation)) for body in self.bodies]
        size = max(map(len, shapes))
        # A cell may be given twice, so the smaller shapes are padded with repeats.
        dxs, dys = np.array([(shape * size)[:size] for shape in shapes]).transpose(2, 0, 1)[:, self.kinds]
        return Blocks.from_coordinates((self.xs[:, None] + dxs).ravel(), (self.ys[:, None] + dys).ravel())


class _Paths(NamedTuple):
    """Each item of the arrays is a tile that a ship flies through or near. They are in the tiles' order."""

    ships: NDArray[np.intp]
    tiles: Coordinates
    ends: Coordinates  # This visit is over by this generation.


def soup_at(xs: Coordinates) -> Coordinates:
    return (xs + SOUP_SPACING // 2) // SOUP_SPACING


def soup_of_blocks(cells: Blocks) -> Coordinates:
    """Return the index of the soup that each block belongs to."""
    return soup_at(cells.columns * 8)


def run_soups(cells: Blocks, rule: Rule, stops: list[int], heartbeat: Heartbeat) -> list[Blocks]:
    """Return the cells after each of these numbers of generations.

    Ships are left out on a guess. A soup that comes near the path of one is run again with its ships in.
    """
    if stops[-1] < _MIN_GENERATIONS or not (lone := _lone_ships(cells, rule, stops[-1])):
        return _stepped(SmallTiles(cells, rule, heartbeat), stops)
    ships, paths, rest = lone
    rests = _stepped(tiles := SmallTiles(rest, rule, heartbeat), stops)
    results = [[rest, ships.at(stop)] for rest, stop in zip(rests, stops, strict=True)]
    if len(spoilt := soup_at((paths.tiles[tiles.may_have_lived(paths.tiles, paths.ends)] >> 32) * SIDE)):
        again = SmallTiles(cells.chosen(np.isin(soup_of_blocks(cells), spoilt)), rule, heartbeat)
        results = [
            [redone, *(part.chosen(~np.isin(soup_of_blocks(part), spoilt)) for part in parts)]
            for parts, redone in zip(results, _stepped(again, stops), strict=True)
        ]
    return [Blocks.joined(parts) for parts in results]


def _stepped(tiles: SmallTiles, stops: list[int]) -> list[Blocks]:
    results = []
    for last, stop in pairwise([0, *stops]):
        tiles.step(stop - last)
        results.append(tiles.cells())
    return results


def _lone_ships(cells: Blocks, rule: Rule, generations: int) -> tuple[_Ships, _Paths, Blocks] | None:
    """Return any ships whose paths are clear of all else, the tiles on those paths, and the other cells."""
    ships, ship_of_block = _ships(cells, rule)
    if not ships.bodies:
        return None
    owners, paths, ends = _paths(ships, generations)
    rest, side = cells.chosen(ship_of_block < 0), 8 + 2 * _CLEARANCE_CELLS
    taken = _corners(rest.columns * 8 - _CLEARANCE_CELLS, rest.rows * 8 - _CLEARANCE_CELLS, side, side)
    # Ships of one velocity and period keep their distance, so they may share a tile.
    motions = [(orbit.dx, orbit.dy, orbit.period) for orbit, _, _ in ships.bodies]
    fleets = np.array(list(map(motions.index, motions)))[ships.kinds][owners]
    shared = paths[1:][(paths[1:] == paths[:-1]) & (fleets[1:] != fleets[:-1])]
    is_alone, taken = np.ones(len(ships.kinds), bool), np.concatenate([shared, taken.ravel()])
    while len(blocked := owners[_is_among(paths, taken) & is_alone[owners]]):
        is_alone[blocked] = False
        taken = paths[~is_alone[owners]]
    rest = cells.chosen(~np.append(is_alone, False)[ship_of_block])
    return ships.chosen(is_alone), _Paths(owners[kept := is_alone[owners]], paths[kept], ends[kept]), rest


def _ships(cells: Blocks, rule: Rule) -> tuple[_Ships, NDArray[np.intp]]:
    """Return the ships, and for each block the index of its ship or else -1.

    Each ship is a whole group of blocks, with two empty blocks between it and any other.
    """
    order, groups = label_clusters(cells.columns, cells.rows)
    sizes = np.bitwise_count(cells.bits[order])
    is_small = np.bincount(groups, sizes)[groups] <= _MAX_SHIP_CELLS
    small, groups = order[is_small], np.unique(groups[is_small], return_inverse=True)[1]
    xs, ys = Blocks(cells.columns[small], cells.rows[small], cells.bits[small]).coordinates()
    labels = groups.repeat(sizes[is_small])
    order = np.lexsort((ys, xs, labels))
    shapes = shapes_of(xs[order], ys[order], labels[order].searchsorted(labels[order]))
    bodies = [_ship(key, rule) for key in shapes.keys]
    moves = np.array([body is not None for body in bodies], bool)
    is_ship = moves[shapes.kinds]
    ship_of_block = np.full(len(cells.bits), -1)
    ship_of_block[small] = np.where(is_ship, is_ship.cumsum() - 1, -1)[groups]
    ships = _Ships(list(filter(None, bodies)), (moves.cumsum() - 1)[shapes.kinds], shapes.xs, shapes.ys)
    return ships.chosen(is_ship), ship_of_block


@lru_cache(maxsize=8192)
def _ship(shape_key: bytes, rule: Rule) -> Body | None:
    body = body_of({(x, y) for x, y, _ in parse_key(shape_key)}, rule, _MAX_SHIP_PERIOD)
    if body is None or not body.orbit.moves or _LEG_GENERATIONS % body.orbit.period:
        return None
    return body if max(_first_leg(body.orbit)[2:4]) <= SIDE else None


@lru_cache(maxsize=1024)
def _first_leg(orbit: Orbit) -> tuple[int, int, int, int, int, int]:
    """Return the box that the first leg sweeps, with a halo, and the (dx, dy) to the next leg's box."""
    periods = _LEG_GENERATIONS // orbit.period
    dx, dy = orbit.dx * periods, orbit.dy * periods
    x, y, width, height = orbit.box.grown(INTERACTION_RANGE)
    return x + min(0, dx), y + min(0, dy), width + abs(dx), height + abs(dy), dx, dy


def _paths(ships: _Ships, generations: int) -> _Paths:
    rows = np.array([(x, y, *_first_leg(orbit)) for orbit, x, y in ships.bodies])
    x, y, left, top, width, height, dx, dy = rows.T[:, ships.kinds, None]
    x, y = x + ships.xs[:, None], y + ships.ys[:, None]
    legs = np.arange(-(-generations // _LEG_GENERATIONS))
    tiles = _corners(x + left + dx * legs, y + top + dy * legs, width, height).transpose(1, 0, 2)
    order = tiles.ravel().argsort(kind="stable")
    return _Paths(order // tiles[0].size, tiles.ravel()[order], (order % len(legs) + 1) * _LEG_GENERATIONS)


def _corners(
    x: Coordinates, y: Coordinates, width: Coordinates | int, height: Coordinates | int
) -> Coordinates:
    """Return the tiles under the four corners of each box."""
    columns, rows = (x // SIDE, (x + width - 1) // SIDE), (y // SIDE, (y + height - 1) // SIDE)
    return np.array([tile_keys(column, row) for column in columns for row in rows])


def _is_among(tiles: Coordinates, others: Coordinates) -> NDArray[np.bool_]:
    others = np.sort(others)
    return others.searchsorted(tiles) < others.searchsorted(tiles, "right")
