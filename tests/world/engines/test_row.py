from random import Random

import numpy as np
import pytest
from hypothesis import given

from game.base.geometry import Box
from game.base.grid import Edge, Grid
from game.world.cells.cell_set import NO_CELLS, CellSet
from game.world.engines import row as row_engine
from game.world.engines.factory import make_world, snapshot
from game.world.engines.row import RowWorld, run_endless_row
from game.world.patterns.formats.rle import read_rle, write_rle
from game.world.patterns.pattern import Pattern
from game.world.patterns.snapshot import Snapshot
from game.world.rules.families.elementary import ElementaryRule
from tests import golly
from tests.strategies import boxes, cells_in_box, live_cells_in, point_sets


def plain_step(row, number, wraps):
    padded = [row[-1] * wraps, *row, row[0] * wraps]
    triples = zip(padded, row, padded[2:], strict=False)
    return [int(f"{number:08b}"[7 - int(f"{a}{b}{c}", 2)]) for a, b, c in triples]


def on_the_plane(start, generations, warn=pytest.fail):
    return run_endless_row(start.snapshot(), generations, RowWorld.step, warn)


@pytest.mark.parametrize("edge", [Edge.WRAPS, Edge.WALLS])
def test_all_256_match_a_plain_stepper_and_survive_a_file(edge):
    random = Random(1)
    for number in range(256):
        grid = Grid(random.choice([3, 8, 31, 64, 67]), 9, edge)
        rows = [[random.getrandbits(1) for _ in range(grid.width)]]
        world = make_world(Snapshot(NO_CELLS, ElementaryRule(number), grid))
        world.write(grid.box.x, grid.box.bottom - 1, np.array(rows, np.uint8))
        for _ in range(14):
            rows.append(plain_step(rows[-1], number, edge is Edge.WRAPS))
        world.step(3)
        world = make_world(snapshot(world))
        world.step(2)
        world = make_world(read_rle(write_rle(Pattern.of(snapshot(world)))).snapshot())
        world.step(2)
        assert world.read(grid.box).tolist() == [[0] * grid.width, *rows[:8]], number
        world.step(7)
        assert world.read(grid.box).tolist() == rows[-9:], number
        assert (world.generation, world.population) == (14, sum(rows[-1]))
        assert snapshot(world).population == world.population


def test_the_even_rules_match_golly():
    for number in range(0, 256, 2):
        rle = f"x = 15, y = 1, rule = W{number}\n3obo3b2obo2bo!\n"
        ours = on_the_plane(read_rle(rle), 70).cells.points()
        assert golly.shape(ours) == golly.shape_in(golly.run_text(rle, 70)), number


@given(point_sets, boxes, boxes)
def test_reading_and_writing_cover_the_whole_history(points, written, seen):
    grid = Grid(21, 14)
    world = make_world(Snapshot(CellSet.from_points(points).inside(grid.box), ElementaryRule(30), grid))
    world.write(written.x, written.y, CellSet.from_points(points).moved(1, 2).read(written))
    moved = {(x + 1, y + 2) for x, y in points}
    expected = (points - cells_in_box(written) | moved & cells_in_box(written)) & cells_in_box(grid.box)
    assert world.cells().points() == expected
    assert world.bounds() == CellSet.from_points(expected).bounds
    assert live_cells_in(world.read(seen), seen) == expected & cells_in_box(seen)


def test_a_deadline_stops_at_a_whole_generation():
    start = Snapshot(CellSet.from_points([(0, 4)]), ElementaryRule(30), Grid(31, 9))
    hurried, patient = make_world(start), make_world(start)
    hurried.step(10**12, deadline=0)
    patient.step(hurried.generation)
    assert 0 < hurried.generation < 1000
    assert hurried.cells() == patient.cells() != NO_CELLS


def test_a_history_too_large_keeps_its_newest_rows_and_says_so(monkeypatch):
    start = read_rle("x = 1, y = 1, rule = W30\no!")
    whole = on_the_plane(start, 50)
    monkeypatch.setattr(row_engine, "MAX_HISTORY_CELLS", 2560)
    warnings = []
    cut = on_the_plane(start, 50, warnings.append)
    assert cut.cells == whole.cells.inside(Box(-50, 41, 101, 10))
    assert len(warnings) == 1
