"""Flood fill agrees with a search that goes cell by cell, and refuses what has no end."""

import numpy as np
import pytest

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.base.grid import PLANE, parse_grid
from game.world.cells import flood as flooding
from game.world.cells.cell_set import NO_CELLS, CellSet
from game.world.cells.flood import flood


def cell_by_cell(states, grid, start, is_hexagonal):
    box, found, pending = grid.box, {start}, [start]
    steps = [(1, 0), (-1, 0), (0, 1), (0, -1)] + [(1, 1), (-1, -1)] * is_hexagonal
    state = states[start[1] - box.y, start[0] - box.x]
    for x, y in pending:
        for near in (grid.wrapped((x + dx, y + dy)) for dx, dy in steps):
            if (
                box.contains(*near)
                and near not in found
                and states[near[1] - box.y, near[0] - box.x] == state
            ):
                found.add(near)
                pending.append(near)
    return found


@pytest.mark.parametrize(
    ("notation", "is_hexagonal"),
    [(f"30x22:{edge}", False) for edge in ("wraps", "walls", "klein", "klein+1", "cross", "shift+5")]
    + [("24x24:sphere", False), ("30x22", True), ("30x22:walls", True), ("30x22:shift+5", True)],
)
def test_it_finds_what_a_slow_search_finds(notation, is_hexagonal, monkeypatch):
    monkeypatch.setattr(flooding, "_FIRST_REACH", 2)
    grid, random = parse_grid(notation), np.random.default_rng(7)
    box = grid.box
    for shares in [(0.6, 0.2, 0.2), (0.25, 0.2, 0.55)] * 6:
        states = random.choice(3, (box.height, box.width), p=shares).astype(np.uint8)
        start = box.x + int(random.integers(box.width)), box.y + int(random.integers(box.height))
        patch = flood(CellSet.from_states(states, box.x, box.y), grid, start, is_hexagonal)
        assert patch.points() == cell_by_cell(states, grid, start, is_hexagonal)


def ring(box):
    solid = CellSet.from_bitmap(np.ones((box.height, box.width), np.uint8)).moved(box.x, box.y)
    return solid.without(box.grown(-1))


@pytest.mark.parametrize("x", [0, 10**30])
def test_an_enclosed_space_fills_on_the_plane_however_far_out(x):
    box = Box(x, -5, 300, 200)
    patch = flood(ring(box), PLANE, (x + 3, 0))
    assert (patch.bounds, patch.population) == (box.grown(-1), 298 * 198)


def test_open_space_is_refused():
    leaky = ring(Box(0, 0, 200, 200)).without(Box(199, 150, 1, 1))
    far_apart = CellSet.from_points([(0, 0)]) | CellSet.from_points([(0, 0)]).moved(10**20, 10**20)
    tube = parse_grid("infx20")
    for cells, grid in [(NO_CELLS, PLANE), (leaky, PLANE), (far_apart, PLANE), (NO_CELLS, tube)]:
        with pytest.raises(LifeglowError, match="open to the endless world"):
            flood(cells, grid, (5, 5))


def test_two_walls_enclose_a_part_of_a_tube():
    walls = CellSet.from_points((x, y) for x in (-3, 100) for y in range(-10, 10))
    assert flood(walls, parse_grid("infx20"), (5, 5)).population == 102 * 20


def test_too_large_a_patch_is_refused(monkeypatch):
    monkeypatch.setattr(flooding, "MAX_SIDE", 100)
    assert flood(NO_CELLS, parse_grid("100x100"), (0, 0)).population == 100 * 100
    assert flood(ring(Box(0, 0, 102, 102)), PLANE, (1, 1)).population == 100 * 100
    with pytest.raises(LifeglowError, match="too much to fill"):
        flood(NO_CELLS, parse_grid("101x101"), (0, 0))
