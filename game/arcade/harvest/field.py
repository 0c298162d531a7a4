"""The field: true Life, with each live cell told apart as fire or as part of a ripe crop.

The player sees `VIEW`. Life runs on for `_MARGIN` cells beyond it, up to a wall, so that the edge is open.
Cells are held as `BitField` integers.
"""

from collections import deque
from collections.abc import Iterable
from functools import cache, reduce
from itertools import islice, product
from operator import or_
from typing import NamedTuple

from ...base.geometry import Box, Point, Position
from ...world.analysis.bit_field import BitField
from ...world.analysis.gliders import GLIDER_PERIOD, HEADINGS
from ...world.analysis.objects.orbits import Body, body_of
from ...world.analysis.objects.tally import apgcode_of, split_body
from ...world.rules.life import LIFE
from ...world.rules.rule import Rule

VIEW = Box(0, 0, 96, 54)
GLIDER = "xq4_153"
_MARGIN = 28
# A shape is ripe once it has repeated over one of these spans, which are tried every so many generations.
_RIPENING_SPANS = ((6, 2), (30, 10))
_GLIDER_CELLS = 5


@cache
def bit_field(rule: Rule = LIFE) -> BitField:
    """Return the field's stepper. Its geometry is the same under every rule."""
    return BitField(VIEW.grown(_MARGIN), rule)


BITS = bit_field()
IN_VIEW = BITS.mask_of(VIEW)


def placed(cells: Iterable[Point], at: Point) -> int:
    return BITS.pack((at[0] + x, at[1] + y) for x, y in cells)


def disc(centre: Position, radius: float) -> int:
    """Return the cells whose middles are within a radius of a position in the view."""
    x, y = round(2 * centre[0]), round(2 * centre[1])  # Positions are rounded to half a cell.
    return BITS.moved(_disc_at_origin(x % 2, y % 2, radius), x // 2, y // 2)


@cache
def _disc_at_origin(half_x: int, half_y: int, radius: float) -> int:
    span = range(-int(radius) - 1, int(radius) + 2)
    return BITS.pack(
        (x, y)
        for x, y in product(span, span)
        if (x + 0.5 - half_x / 2) ** 2 + (y + 0.5 - half_y / 2) ** 2 <= radius**2
    )


class Piece(NamedTuple):
    """One object in a crop, such as a block."""

    apgcode: str
    cells: frozenset[Point]  # These are all the cells that it uses, in any phase.
    centre: Position

    @classmethod
    def of(cls, body: Body, rule: Rule) -> "Piece":
        used = body.at() if body.orbit.moves else {(body.x + x, body.y + y) for x, y in body.orbit.envelope}
        xs, ys = zip(*used, strict=True)
        centre = (min(xs) + max(xs) + 1) / 2, (min(ys) + max(ys) + 1) / 2
        return cls(apgcode_of(body.orbit, rule), frozenset(used), centre)


class Crop(NamedTuple):
    """Objects that touch, and so are picked together. Taking only one might set the others alight."""

    pieces: tuple[Piece, ...]
    mask: int
    surroundings: int  # Any other live cell here could change it.
    ripened_at: int  # It is a generation.


class Field:
    def __init__(self, rule: Rule, nets_gliders: bool = False) -> None:
        self.rule, self.generation = rule, 0
        self.cells = 0
        self.crops: list[Crop] = []
        self.gliders: list[Crop] = []  # These are free gliders, which are looked for only with a net.
        self.never_ripe = 0  # A working gun's blocks keep still, and yet are no crop.
        self._step, self._nets_gliders = bit_field(rule).step, nets_gliders
        self._ripe = self._surroundings = 0
        self._unripe_history = deque([0] * 31, maxlen=31)  # The newest comes first.

    @property
    def ripe(self) -> int:
        return self.cells & self._ripe

    @property
    def harmless(self) -> int:
        """The cells that have stopped changing, although they may not be ripe yet."""
        changing = BITS.grown((self.cells & ~self._ripe) ^ self._unripe_history[2])
        return self.cells & ~changing & ~self.never_ripe

    @property
    def crop_area(self) -> int:
        return self._ripe

    @property
    def fire(self) -> int:
        return reduce(lambda fire, glider: fire & ~glider.mask, self.gliders, self.cells & ~self._ripe)

    def step(self) -> None:
        self.cells = self._step(self.cells)
        self.generation += 1
        self._ignite_touched_crops()
        self._unripe_history.appendleft(self.cells & ~self._ripe)
        for span, interval in _RIPENING_SPANS:
            if self.generation % interval == 0:
                self._ripen(span)
        if self._nets_gliders:
            self._find_gliders()

    def add(self, cells: int) -> None:
        self.cells |= cells
        self._ignite_touched_crops()

    def add_ripe(self, cells: int) -> None:
        """Add objects that need no time to ripen."""
        self.cells |= cells
        self._make_crops(cells)

    def clear(self, area: int) -> None:
        """Empty an area. A crop that lies partly in it goes whole."""
        for crop in [crop for crop in self.crops if crop.mask & area]:
            self.take(crop)
        self.cells &= ~area

    def take(self, crop: Crop) -> None:
        self.cells &= ~crop.mask
        self.gliders = [other for other in self.gliders if other is not crop]
        self._keep_crops([other for other in self.crops if other is not crop])

    def _keep_crops(self, crops: list[Crop]) -> None:
        self.crops = crops
        self._ripe = reduce(or_, (crop.mask for crop in crops), 0)
        self._surroundings = reduce(or_, (crop.surroundings for crop in crops), 0)

    def _ignite_touched_crops(self) -> None:
        while touching := self.cells & ~self._ripe & self._surroundings:
            self._keep_crops([crop for crop in self.crops if not crop.surroundings & touching])

    def _ripen(self, span: int) -> None:
        history = self._unripe_history
        used = reduce(or_, islice(history, span + 1)) & ~self._ripe
        if repeating := used & ~BITS.connected_to(history[0] ^ history[span] | self.never_ripe, used):
            self._make_crops(repeating)

    def _make_crops(self, areas: int) -> None:
        for area in BITS.groups(areas):
            crop = self._crop_of(area & self.cells)
            if crop and not crop.surroundings & self.cells & ~crop.mask:
                if crop.mask & IN_VIEW:
                    self._keep_crops([*self.crops, crop])
                else:  # Out of sight, it could only spoil a seed for no reason that the player can see.
                    self.cells &= ~crop.mask

    def _crop_of(self, cells: int, moves: bool = False) -> Crop | None:
        body = body_of(set(BITS.points(cells)), self.rule, _RIPENING_SPANS[-1][0]) if cells else None
        if body is None or body.orbit.moves != moves:
            return None
        pieces = tuple(Piece.of(part, self.rule) for part in split_body(body, self.rule, lambda: None))
        mask = BITS.pack(cell for piece in pieces for cell in piece.cells)
        return Crop(pieces, mask, BITS.grown(mask, 2), self.generation)

    def _find_gliders(self) -> None:
        now, before = self._unripe_history[0] & self.cells, self._unripe_history[GLIDER_PERIOD]
        moved = (now & ~BITS.connected_to(now & ~BITS.moved(before, *way), now) for way in HEADINGS.values())
        groups = (group for group in BITS.groups(reduce(or_, moved)) if group.bit_count() == _GLIDER_CELLS)
        self.gliders = [crop for group in groups if (crop := self._crop_of(group, moves=True))]
