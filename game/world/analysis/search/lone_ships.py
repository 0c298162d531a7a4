"""Runs a row of soups on, and moves the ships that fly alone by arithmetic: most waking tiles hold one."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Coordinates
from ....base.grid import PLANE
from ....base.work import Heartbeat
from ...cells.blocks import Blocks
from ...cells.cell_set import CellSet
from ...engines.tiles.store import HALO, SIDE, VisitedTiles
from ...engines.tiles.world import TileWorld
from ...engines.world import run_to
from ...rules.rule import Rule
from ..objects.cluster_table import labelled, spell, spelt
from ..objects.orbits import Body, BodyGroup, Orbit, body_of

SPACING = 2736 * SIDE  # between soups: more than light covers from both sides while one is run

_LEG = 48  # generations; a ship's way is cut into legs, and each must fit in a square of a tile's size
_LONGEST_PERIOD = 6  # in so long, light does not cross half the gap between two groups of blocks
_MOST_CELLS = 20  # in a group of blocks that may be a ship
_BERTH = 20  # squares into which the rest of a soup is likely to spread


def slots_of(cells: Blocks) -> Coordinates:
    """For each block, the soup that it belongs to."""
    return _slots(cells.columns * 8)


def run_on(cells: Blocks, rule: Rule, stops: list[int], pulse: Heartbeat) -> list[Blocks]:
    """The cells after each of these numbers of generations.

    Ships are left out on a guess. A soup that comes near the way of one is run again with its ships in.
    """
    ships, ways = _lone_ships(cells, rule, stops[-1])
    if not ships:
        return _stepped(cells, rule, stops, pulse)
    crowd, visited = BodyGroup(ships, PLANE), VisitedTiles()
    rests = _stepped((CellSet(cells) - crowd.at()).as_blocks(), rule, stops, pulse, visited)
    results = [[rest, crowd.at(stop).as_blocks()] for rest, stop in zip(rests, stops, strict=True)]
    crossed = ways[_among(ways, _keys(*visited.tiles()))]
    if len(spoilt := _slots((crossed >> 32) * SIDE)):
        again = _stepped(cells.chosen(np.isin(slots_of(cells), spoilt)), rule, stops, pulse)
        results = [
            [redone, *(part.chosen(~np.isin(slots_of(part), spoilt)) for part in parts)]
            for parts, redone in zip(results, again, strict=True)
        ]
    return [Blocks.joined(parts) for parts in results]


def _stepped(
    cells: Blocks, rule: Rule, stops: list[int], pulse: Heartbeat, visited: VisitedTiles | None = None
) -> list[Blocks]:
    world, results = TileWorld(rule, CellSet(cells), visited=visited), []
    for stop in stops:
        run_to(world, stop, pulse, 0.1)
        results.append(world.cells().as_blocks())
    return results


def _lone_ships(cells: Blocks, rule: Rule, generations: int) -> tuple[list[Body], Coordinates]:
    """Ships whose ways lead clear of the other cells and of each other, and the tiles of those ways."""
    if not (ships := _ships(cells, rule)):
        return [], np.zeros(0, np.int64)
    owners, ways = _ways(ships, generations)
    rest = (CellSet(cells) - BodyGroup(ships, PLANE).at()).as_blocks()
    taken = _corners(rest.columns * 8 - _BERTH, rest.rows * 8 - _BERTH, 8 + 2 * _BERTH, 8 + 2 * _BERTH)
    # Those of one pace and period keep their distance, so they may share a tile.
    paces = np.array([(orbit.dx, orbit.dy, orbit.period) for orbit, _, _ in ships])[owners]
    shared = ways[1:][(ways[1:] == ways[:-1]) & (paces[1:] != paces[:-1]).any(axis=1)]
    is_alone, taken = np.ones(len(ships), bool), np.concatenate([shared, taken.ravel()])
    while len(hindered := owners[_among(ways, taken) & is_alone[owners]]):
        is_alone[hindered] = False
        taken = ways[~is_alone[owners]]
    return [ships[index] for index in is_alone.nonzero()[0].tolist()], ways[is_alone[owners]]


def _ships(cells: Blocks, rule: Rule) -> list[Body]:
    """Each is a whole group of blocks, with two empty blocks between it and any other."""
    order, groups = labelled(cells.columns, cells.rows)
    sizes = np.bitwise_count(cells.bits[order])
    is_small = np.bincount(groups, sizes)[groups] <= _MOST_CELLS
    small, groups = order[is_small], groups[is_small].repeat(sizes[is_small])
    xs, ys = Blocks(cells.columns[small], cells.rows[small], cells.bits[small]).coordinates()
    order = np.lexsort((ys, xs, groups))
    spellings, places = spell(xs[order], ys[order], groups[order].searchsorted(groups[order]))
    found = ((_ship(spelling, rule), place) for spelling, place in zip(spellings, places, strict=True))
    return [ship.moved(*place) for ship, place in found if ship]


@lru_cache(maxsize=8192)
def _ship(spelling: bytes, rule: Rule) -> Body | None:
    body = body_of({(x, y) for x, y, _ in spelt(spelling)}, rule, _LONGEST_PERIOD)
    if body is None or not body.orbit.moves or _LEG % body.orbit.period:
        return None
    return body if max(_first_leg(body.orbit)[2:4]) <= SIDE else None


@lru_cache(maxsize=1024)
def _first_leg(orbit: Orbit) -> tuple[int, int, int, int, int, int]:
    """The box that it sweeps, with a halo, and how far the next leg's lies across and down."""
    laps = _LEG // orbit.period
    dx, dy = orbit.dx * laps, orbit.dy * laps
    x, y, width, height = orbit.box.grown(HALO)
    return x + min(0, dx), y + min(0, dy), width + abs(dx), height + abs(dy), dx, dy


def _ways(ships: list[Body], generations: int) -> tuple[NDArray[np.intp], Coordinates]:
    """Pairs of a ship and a tile on its way, in the order of the tiles."""
    rows = np.array([(x, y, *_first_leg(orbit)) for orbit, x, y in ships])
    x, y, left, top, width, height, dx, dy = rows.T[..., None]
    legs = np.arange(-(-generations // _LEG))
    tiles = _corners(x + left + dx * legs, y + top + dy * legs, width, height).transpose(1, 0, 2)
    order = tiles.ravel().argsort(kind="stable")
    return order // tiles[0].size, tiles.ravel()[order]


def _corners(
    x: Coordinates, y: Coordinates, width: Coordinates | int, height: Coordinates | int
) -> Coordinates:
    """The tiles under the four corners of each box."""
    columns, rows = (x // SIDE, (x + width - 1) // SIDE), (y // SIDE, (y + height - 1) // SIDE)
    return np.array([_keys(column, row) for column in columns for row in rows])


def _among(tiles: Coordinates, others: Coordinates) -> NDArray[np.bool_]:
    others = np.sort(others)
    return others.searchsorted(tiles) < others.searchsorted(tiles, "right")


def _keys(columns: Coordinates, rows: Coordinates) -> Coordinates:
    return (columns << 32) + rows + (1 << 31)


def _slots(xs: Coordinates) -> Coordinates:
    return (xs + SPACING // 2) // SPACING
