"""Takes library patterns as parts, and runs what has been built."""

from game.base.grid import PLANE
from game.world.cells.cell_set import CellSet
from game.world.content.library import find_entry
from game.world.engines.factory import make_world
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from game.world.rules.rule import Rule


def library_cells(name: str) -> CellSet:
    entry = find_entry(name)
    assert entry, name
    return entry.cells


def run_cells(cells: CellSet, generations: int, rule: Rule = LIFE) -> CellSet:
    world = make_world(Snapshot(cells, rule, PLANE))
    world.step(generations)
    return world.cells()
