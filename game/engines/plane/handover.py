"""One engine of the plane from the other's cells, built a little at a time."""

from collections.abc import Iterator

from ...base.geometry import Box
from ...cells.cell_set import NO_CELLS, CellSet
from ...cells.quadtree.conversion import blocks_of, growing_tree
from ...cells.quadtree.tree import Tree, level_round
from ...rules.rule import Rule
from ..hashlife.jumper import Jumper
from ..hashlife.world import HashLifeWorld
from ..tiles.world import TileWorld

Engine = TileWorld | HashLifeWorld
Building = Iterator[Engine | None]  # None until it is ready

TILE_COUNTRY = Box.centred(1 << 30, 1 << 30)  # farther out, only a tree is used
_PIECE_LEVEL = 9
_FEW_CELLS = 5000


def suits_tiles(cells: CellSet) -> bool:
    return cells.bounds is None or TILE_COUNTRY.covers(cells.bounds)


def building_tree(rule: Rule, cells: CellSet, generation: int, jumper: Jumper) -> Building:
    yield None
    level = level_round(cells.bounds, 0, 0)
    corner = -(1 << level - 1)
    for root in growing_tree(cells.as_blocks(), level, jumper.table):
        if root is None:
            yield None
        else:
            yield HashLifeWorld(rule, CellSet(Tree(root, corner, corner)), generation, jumper=jumper)


def building_tiles(rule: Rule, tree: Tree, generation: int, budget: int) -> Building:
    if tree.population <= _FEW_CELLS:
        yield TileWorld(rule, CellSet(tree), generation, budget)
        return
    world, pieces = TileWorld(rule, NO_CELLS, generation, budget), [(tree.root, tree.x, tree.y)]
    while pieces:
        node, x, y = pieces.pop()
        if node.level > _PIECE_LEVEL:
            half = 1 << node.level - 1
            parts = (node.nw, x, y), (node.ne, x + half, y), (node.sw, x, y + half)
            pieces += [part for part in (*parts, (node.se, x + half, y + half)) if part[0].population]
        else:
            blocks = blocks_of(node, (x, y))
            assert blocks.bounds is not None
            world.write(blocks.bounds.x, blocks.bounds.y, blocks.read(blocks.bounds))
            yield None
    yield world
