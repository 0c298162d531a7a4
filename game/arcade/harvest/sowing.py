"""The player's seeds during a season: those in hand, and those that are growing on the field."""

from functools import reduce
from operator import or_
from typing import NamedTuple

from ...base.geometry import Point
from ...world.rules.rule import Rule
from .field import BITS, IN_VIEW, Crop, Field, Piece, bit_field, placed
from .seeds import FOOTPRINT_BOX, MAX_BURN_STEPS, Seed, grow


class Sowing(NamedTuple):
    """Where a seed will burn, and what it leaves there if nothing disturbs it."""

    seed_cells: int
    footprint: int
    crops: tuple[Piece, ...]
    steps_left: int
    alone: int = 0  # Once it has lit, these are its cells as they would be with the field to themselves.


class Sower:
    def __init__(self, seeds: tuple[Seed, ...], rule: Rule, wait_seconds: float) -> None:
        self.seeds, self._rule = seeds, rule
        self.growths = [grow(seed.cells, rule) for seed in seeds]
        self.regrow_seconds = [wait_seconds] * len(seeds)  # Each seed is ready again after this long.
        self.sowings: list[Sowing] = []  # A sowing is dropped as soon as something disturbs it.
        self.perfect_places: set[frozenset[Point]] = set()  # A crop on exactly these cells is perfect.

    @property
    def footprints(self) -> int:
        return reduce(or_, (sowing.footprint for sowing in self.sowings), 0)

    def preview(self, index: int, at: Point) -> Sowing:
        growth = self.growths[index]
        footprint = BITS.pack_bitmap(growth.footprint, FOOTPRINT_BOX.moved(*at))
        crops = tuple(Piece.of(body.moved(*at), self._rule) for body in growth.crops)
        return Sowing(
            placed(self.seeds[index].cells, at), footprint, crops, growth.burn_steps or MAX_BURN_STEPS
        )

    def sow(self, index: int, at: Point) -> Sowing:
        self.sowings.append(sowing := self.preview(index, at))
        self.perfect_places |= {piece.cells for piece in sowing.crops}
        self.regrow_seconds[index] = self.growths[index].regrow_seconds
        return sowing

    def regrow(self, seconds: float) -> None:
        self.regrow_seconds = [max(0.0, left - seconds) for left in self.regrow_seconds]

    def on_lit(self, cells: int) -> None:
        self.sowings = [
            each._replace(alone=cells) if each.seed_cells == cells and not each.alone else each
            for each in self.sowings
        ]

    def on_picked(self, crop: Crop) -> None:
        self.perfect_places -= {piece.cells for piece in crop.pieces}
        self.sowings = [
            each._replace(
                alone=each.alone & ~crop.mask,
                crops=tuple(piece for piece in each.crops if piece not in crop.pieces),
            )
            for each in self.sowings
            if not each.alone or each.alone & ~crop.mask
        ]

    def after_generation(self, field: Field) -> None:
        step, kept = bit_field(self._rule).step, []
        for sowing in self.sowings:
            if sowing.alone:
                sowing = sowing._replace(alone=step(sowing.alone), steps_left=sowing.steps_left - 1)
                if not sowing.alone or sowing.steps_left < 0 or sowing.alone & IN_VIEW & ~field.cells:
                    continue
            kept.append(sowing)
        self.sowings = kept

    def is_unripe(self, crop: Crop) -> bool:
        """Return whether a seed's own fire is going to use the crop. Picking it would spoil the harvest."""
        return any(
            sowing.crops
            and crop.mask & sowing.alone
            and not all(piece in sowing.crops for piece in crop.pieces)
            for sowing in self.sowings
        )
