"""Finds the shapes on a Duel board that belong in the Collection."""

from ...base.geometry import Bitmap, Box
from ...world.analysis.bit_field import BitField
from ...world.analysis.objects.orbits import body_of
from ...world.analysis.objects.tally import apgcode_of, split_body
from ...world.rules.life import LIFE
from ..sides import Side
from .board import SIZE

_FIELD = BitField(Box(0, 0, SIZE, SIZE), LIFE)
_MAX_PERIOD = 4


def apgcodes_of(board: Bitmap, side: Side) -> list[str]:
    """Return the Life objects that are all one side's, stand clear of the rest, and ignore the walls."""
    alive, own = (_FIELD.pack_bitmap(mask, _FIELD.box) for mask in (board != 0, board == side))
    codes = []
    for group in _FIELD.groups(alive):
        body = None if group & ~own else body_of(set(_FIELD.points(group)), LIFE, _MAX_PERIOD)
        if body and _FIELD.after(group, body.orbit.period).bit_count() == group.bit_count():
            codes += [apgcode_of(part.orbit, LIFE) for part in split_body(body, LIFE, lambda: None)]
    return codes
