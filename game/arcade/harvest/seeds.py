"""Seeds, what each one really grows into, and what its crops are worth."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from itertools import islice, product
from operator import or_
from typing import NamedTuple

from ...base.geometry import Bitmap, Box, Point
from ...base.grid import PLANE
from ...world.analysis.bit_field import BitField
from ...world.analysis.objects.bodies import lasting_bodies
from ...world.analysis.objects.names import LIFE_ASH_PERCENTAGES
from ...world.analysis.objects.orbits import Body, Shape, box_of
from ...world.analysis.objects.tally import apgcode_of, split_body
from ...world.cells.cell_set import CellSet
from ...world.rules.life import LIFE
from ...world.rules.rule import Rule

MAX_BURN_STEPS = 300  # A seed that burns for longer is not followed to its end.
MAX_SEED_WIDTH, MAX_SEED_HEIGHT = 11, 9
FOOTPRINT_BOX = Box.centred(193, 193)  # No glider leaves it within `_STEPS_RUN`.
_STEPS_RUN = 360
_LONG_BURN_POINTS = 450  # This stands in for the unknown worth of a seed that burns past the limit.
# A crop scores the first of these whose share of Life's ash, in per cent, it reaches.
_POINTS_BY_SHARE = ((20, 10), (10, 20), (4, 50), (2, 80), (0.5, 150), (0.05, 250), (0, 400))


def crop_points(apgcode: str) -> int:
    """Return what one object scores before any bonus. The rarer it is in Catagolue's census, the more."""
    share = LIFE_ASH_PERCENTAGES.get(apgcode, 0)
    return next(points for least, points in _POINTS_BY_SHARE if share >= least)


def parse_rows(rows: str) -> Shape:
    """Read cells that are drawn as rows, such as "OOO/.O."."""
    return centred(
        (x, y) for y, row in enumerate(rows.split("/")) for x, letter in enumerate(row) if letter == "O"
    )


def format_rows(cells: Shape) -> str:
    box = box_of(cells)
    columns, rows = range(box.x, box.right), range(box.y, box.bottom)
    return "/".join("".join("O" if (x, y) in cells else "." for x in columns) for y in rows)


def centred(points: Iterable[Point]) -> Shape:
    cells = frozenset(points)
    middle_x, middle_y = box_of(cells).centre
    return frozenset((x - middle_x, y - middle_y) for x, y in cells)


def fits_seed_box(cells: Shape) -> bool:
    return bool(cells) and box_of(cells).width <= MAX_SEED_WIDTH and box_of(cells).height <= MAX_SEED_HEIGHT


class Seed(NamedTuple):
    name: str
    cells: Shape  # They are centred on (0, 0), which is where the bee sows them.
    is_bred: bool = False

    def one_cell_changes(self) -> Iterator[Point]:
        """Yield each cell in or near the seed that can be added or taken away."""
        box = box_of(self.cells).grown(2)
        for cell in product(range(box.x, box.right), range(box.y, box.bottom)):
            if fits_seed_box(self.cells ^ {cell}):
                yield cell


class Growth(NamedTuple):
    """What a seed does with the plane to itself. Positions are relative to where it is sown."""

    burn_steps: int | None  # It is None if the seed burns for more than MAX_BURN_STEPS.
    touched: int  # These are all the cells that the seed ever uses, as bits of the nursery.
    fire_box: Box  # This holds the footprint, without the lanes of the ships that fly away.
    crops: tuple[Body, ...]
    harvest: Counter[str]  # It counts the crops by apgcode.
    ships: Counter[str]

    @property
    def footprint(self) -> Bitmap:
        """The touched cells as a bitmap of `FOOTPRINT_BOX`."""
        return nursery(LIFE).bitmap(self.touched, FOOTPRINT_BOX)

    @property
    def points(self) -> int:
        if self.burn_steps is None:
            return _LONG_BURN_POINTS
        return sum(crop_points(code) * count for code, count in self.harvest.items())

    @property
    def regrow_seconds(self) -> float:
        """How long the seed takes to be ready again. Rich seeds take longer, above all safe ones."""
        return min(10.0, 2 + self.points / (55 + (self.burn_steps or 0) / 2))


@cache
def nursery(rule: Rule) -> BitField:
    """Return the field on which seeds are run alone."""
    return BitField(FOOTPRINT_BOX, rule)


@lru_cache(maxsize=2048)
def grow(cells: Shape, rule: Rule) -> Growth:
    field = nursery(rule)
    frames = list(islice(field.frames(field.pack(cells)), _STEPS_RUN + 1))
    touched = reduce(or_, frames)
    # If it reaches the wall, that may have changed the outcome.
    bodies = None if touched & ~field.mask_of(FOOTPRINT_BOX.grown(-1)) else _lasting_objects(field, frames)

    def has_settled(step: int) -> bool:
        return frames[step] == field.pack(
            cell for body in bodies or () for cell in body.at(step - _STEPS_RUN)
        )

    burn_steps = bisect_left(range(MAX_BURN_STEPS + 1), True, key=has_settled)
    fire = field.bitmap(reduce(or_, frames[: burn_steps + 1]), FOOTPRINT_BOX)
    fire_box = CellSet.from_bitmap(fire, *FOOTPRINT_BOX.top_left).bounds or Box(0, 0, 1, 1)
    if bodies is None or burn_steps > MAX_BURN_STEPS:
        return Growth(None, touched, fire_box, (), Counter(), Counter())
    crops = tuple(body for body in bodies if not body.orbit.moves)
    harvest = Counter(apgcode_of(body.orbit, rule) for body in crops)
    ships = Counter(apgcode_of(body.orbit, rule) for body in bodies if body.orbit.moves)
    return Growth(burn_steps, touched, fire_box, crops, harvest, ships)


def _lasting_objects(field: BitField, frames: list[int]) -> list[Body] | None:
    """Return the objects in the last frame, or None unless they are proved never to change again."""
    if not frames[-1]:
        return []
    if len({frame.bit_count() for frame in frames[-61::12]}) > 5:
        return None  # No mix of small periods gives so many populations, so the slow proof is skipped.
    cells = CellSet.from_points(field.points(frames[-1]))
    bodies = lasting_bodies(cells, field.rule, PLANE, lambda: None, thorough=False)
    return bodies and [part for body in bodies for part in split_body(body, field.rule, lambda: None)]
