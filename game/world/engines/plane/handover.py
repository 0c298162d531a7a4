"""The plane's engines that step every generation, and how one is built from a tree a little at a time."""

from ....base.errors import OutOfRoomError
from ....base.geometry import Box
from ....base.work import Work
from ...cells.cell_set import NO_CELLS, CellSet
from ...rules.rule import Rule
from ..patchwork.world import PatchworkWorld
from ..tiles.world import TileWorld

Stepper = TileWorld | PatchworkWorld

STEPPER_COUNTRY = Box.centred(1 << 30, 1 << 30)  # farther out, only a tree is used
_FEW_CELLS, _SMALL_AREA = 25_000, 1 << 21  # a piece with either is quick to add


def make_stepper(rule: Rule, cells: CellSet, generation: int, budget: int) -> Stepper:
    _check_room(cells, budget)
    return (TileWorld if rule.truth_table else PatchworkWorld)(rule, cells, generation, budget)


def building_stepper(rule: Rule, cells: CellSet, generation: int, budget: int) -> Work[Stepper]:
    _check_room(cells, budget)
    world, pieces = make_stepper(rule, NO_CELLS, generation, budget), [cells]
    while pieces:
        piece = pieces.pop()
        if (box := piece.bounds) and piece.population > _FEW_CELLS and box.area > _SMALL_AREA:
            half = (
                box._replace(width=box.width // 2)
                if box.width > box.height
                else box._replace(height=box.height // 2)
            )
            pieces += piece.inside(half), piece.without(half)
        else:
            world.add(piece)
        yield
    return world


def _check_room(cells: CellSet, budget: int) -> None:
    if cells.bounds and not STEPPER_COUNTRY.covers(cells.bounds):
        raise OutOfRoomError("The world reaches too far from the centre to be held square by square.")
    if cells.is_tree and cells.population > budget:
        raise OutOfRoomError("The world needs too much memory to be held square by square.")
