"""Runs a row of soups, but moves the ships that fly alone by arithmetic.

Most tiles that are awake hold only such a ship, so this saves most of the stepping.
"""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Coordinates
from ....base.grid import PLANE
from ....base.work import Heartbeat
from ...cells.blocks import Blocks
from ...cells.cell_set import CellSet
from ...rules.rule import Rule
from ..objects.cluster_table import INTERACTION_RANGE, label_clusters, parse_key, serialise_clusters
from ..objects.orbits import Body, BodyGroup, Orbit, body_of
from .small_tiles import SIDE, SmallTiles, tile_keys

# Soups lie this far apart, which is more than light covers from both sides during a run.
SOUP_SPACING = 5472 * SIDE

_LEG_GENERATIONS = 24  # A ship's path is cut into legs, and each must fit in a square of a tile's size.
_MAX_SHIP_PERIOD = 6  # In this time, light does not cross half the gap between two groups of blocks.
_MAX_SHIP_CELLS = 20  # A group of blocks with more cells is not taken for a ship.
_CLEARANCE_CELLS = 8  # The rest of a soup is likely to spread this far.


def soup_of_blocks(cells: Blocks) -> Coordinates:
    """Return the index of the soup that each block belongs to."""
    return _soup_at(cells.columns * 8)


def run_soups(cells: Blocks, rule: Rule, stops: list[int], heartbeat: Heartbeat) -> list[Blocks]:
    """Return the cells after each of these numbers of generations.

    Ships are left out on a guess. A soup that comes near the path of one is run again with its ships in.
    """
    if stops[-1] <= 8:  # A pass or two is quicker than a search for ships.
        return _stepped(SmallTiles(cells, rule, heartbeat), stops)
    ships, paths = _lone_ships(cells, rule, stops[-1])
    if not ships:
        return _stepped(SmallTiles(cells, rule, heartbeat), stops)
    group = BodyGroup(ships, PLANE)
    tiles = SmallTiles((CellSet(cells) - group.at()).as_blocks(), rule, heartbeat)
    rests = _stepped(tiles, stops)
    results = [[rest, group.at(stop).as_blocks()] for rest, stop in zip(rests, stops, strict=True)]
    crossed = paths[_is_among(paths, tiles.keys)]
    if len(spoilt := _soup_at((crossed >> 32) * SIDE)):
        again = _stepped(
            SmallTiles(cells.chosen(np.isin(soup_of_blocks(cells), spoilt)), rule, heartbeat), stops
        )
        results = [
            [redone, *(part.chosen(~np.isin(soup_of_blocks(part), spoilt)) for part in parts)]
            for parts, redone in zip(results, again, strict=True)
        ]
    return [Blocks.joined(parts) for parts in results]


def _stepped(tiles: SmallTiles, stops: list[int]) -> list[Blocks]:
    results = []
    for last, stop in pairwise([0, *stops]):
        tiles.step(stop - last)
        results.append(tiles.cells())
    return results


def _lone_ships(cells: Blocks, rule: Rule, generations: int) -> tuple[list[Body], Coordinates]:
    """Return the ships whose paths are clear of the other cells and of each other, and those paths' tiles."""
    if not (ships := _ships(cells, rule)):
        return [], np.zeros(0, np.int64)
    owners, paths = _paths(ships, generations)
    rest = (CellSet(cells) - BodyGroup(ships, PLANE).at()).as_blocks()
    side = 8 + 2 * _CLEARANCE_CELLS
    taken = _corners(rest.columns * 8 - _CLEARANCE_CELLS, rest.rows * 8 - _CLEARANCE_CELLS, side, side)
    # Ships of one velocity and period keep their distance, so they may share a tile.
    velocities = np.array([(orbit.dx, orbit.dy, orbit.period) for orbit, _, _ in ships])[owners]
    shared = paths[1:][(paths[1:] == paths[:-1]) & (velocities[1:] != velocities[:-1]).any(axis=1)]
    is_alone, taken = np.ones(len(ships), bool), np.concatenate([shared, taken.ravel()])
    while len(blocked := owners[_is_among(paths, taken) & is_alone[owners]]):
        is_alone[blocked] = False
        taken = paths[~is_alone[owners]]
    return [ships[index] for index in is_alone.nonzero()[0].tolist()], paths[is_alone[owners]]


def _ships(cells: Blocks, rule: Rule) -> list[Body]:
    """Return the ships. Each is a whole group of blocks, with two empty blocks between it and any other."""
    order, groups = label_clusters(cells.columns, cells.rows)
    sizes = np.bitwise_count(cells.bits[order])
    is_small = np.bincount(groups, sizes)[groups] <= _MAX_SHIP_CELLS
    small, groups = order[is_small], groups[is_small].repeat(sizes[is_small])
    xs, ys = Blocks(cells.columns[small], cells.rows[small], cells.bits[small]).coordinates()
    order = np.lexsort((ys, xs, groups))
    firsts = groups[order].searchsorted(groups[order])
    shape_keys, positions = serialise_clusters(xs[order], ys[order], firsts)
    ships = {key: ship for key in set(shape_keys) if (ship := _ship(key, rule))}
    return [ships[key].moved(*at) for key, at in zip(shape_keys, positions, strict=True) if key in ships]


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


def _paths(ships: list[Body], generations: int) -> tuple[NDArray[np.intp], Coordinates]:
    """Return pairs of a ship's index and a tile on its path, in the order of the tiles."""
    rows = np.array([(x, y, *_first_leg(orbit)) for orbit, x, y in ships])
    x, y, left, top, width, height, dx, dy = rows.T[..., None]
    legs = np.arange(-(-generations // _LEG_GENERATIONS))
    tiles = _corners(x + left + dx * legs, y + top + dy * legs, width, height).transpose(1, 0, 2)
    order = tiles.ravel().argsort(kind="stable")
    return order // tiles[0].size, tiles.ravel()[order]


def _corners(
    x: Coordinates, y: Coordinates, width: Coordinates | int, height: Coordinates | int
) -> Coordinates:
    """Return the tiles under the four corners of each box."""
    columns, rows = (x // SIDE, (x + width - 1) // SIDE), (y // SIDE, (y + height - 1) // SIDE)
    return np.array([tile_keys(column, row) for column in columns for row in rows])


def _is_among(tiles: Coordinates, others: Coordinates) -> NDArray[np.bool_]:
    others = np.sort(others)
    return others.searchsorted(tiles) < others.searchsorted(tiles, "right")


def _soup_at(xs: Coordinates) -> Coordinates:
    return (xs + SOUP_SPACING // 2) // SOUP_SPACING
