"""The famous patterns that come every third season. Each runs for real, and sets a goal."""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import islice
from operator import or_
from typing import ClassVar

from ...base.geometry import Box, Point, Position
from ...base.seeded_random import SeededRandom
from ...world.analysis.objects.orbits import Shape, box_of
from ...world.content.library import find_entry
from .bee import Event, EventKind, distance, ticks
from .field import BITS, IN_VIEW, VIEW, Field, Piece, bit_field, placed
from .seeds import centred
from .weather import Planting, Source

_WARNING_TICKS = ticks(2.5)


@cache
def _library_shape(name: str) -> Shape:
    entry = find_entry(name)
    assert entry
    return centred(entry.cells.points())


class Boss:
    """The base class is a season with no famous pattern."""

    goal: ClassVar[str] = ""
    needed: ClassVar[int] = 0  # The goal is met when `progress` reaches this.
    must_be_beaten: ClassVar[bool] = False  # The season then goes on until it is.

    def __init__(self, field: Field, random: SeededRandom) -> None:
        self._field, self._random = field, random
        self.progress = 0
        self.territory = 0  # Wild seeds keep out of this area.
        self.lane = 0  # This is shown as a warning of where the pattern is going.
        self.weak_spots: list[Point] = []
        self.weak_spot_time_left: float | None = None  # It is a share, or None while they are not open.
        self.placed_cell: Point | None = None  # The player has put a cell here, which has yet to light.
        self._next_arrival: int | None = ticks(0.5)
        self._alone = 0  # This is the pattern as it would run with the field to itself.
        self._step = bit_field(field.rule).step

    @property
    def is_beaten(self) -> bool:
        return self.progress >= self.needed

    def plantings(self, now: int) -> Iterator[Planting]:
        if self.needed and self._next_arrival is not None and now >= self._next_arrival:
            self._next_arrival = None
            yield self._arrive(now)

    def on_landed(self, planting: Planting) -> None:
        self._alone = planting.cells

    def after_generation(self, now: int, bee: Position) -> Iterator[Event]:
        self._alone = self._alone and self._step(self._alone)
        yield from ()

    def is_reached_by(self, footprint: int) -> bool:
        """Return whether a seed with this footprint would touch a pattern that is there to be wrecked."""
        return False

    def claims(self, piece: Piece) -> bool:
        """Count a picked object towards the goal, if it is loot. Return True if it is."""
        return False

    def _arrive(self, now: int) -> Planting:
        raise NotImplementedError


class Puffer(Boss):
    """Gosper's puffer train crosses the field twice. Whatever ripens in its trail is loot."""

    goal, needed = "Rob the puffer’s trail", 10
    _SECONDS_BETWEEN, _HALF_WIDTH, _GENERATIONS_PER_CELL = 15, 10, 2

    def __init__(self, field: Field, random: SeededRandom) -> None:
        super().__init__(field, random)
        self._direction, self._trail, self._crossings = random.pick((-1, 1)), 0, 0
        self._start: Point = 0, 0
        self._age = 0

    def after_generation(self, now: int, bee: Position) -> Iterator[Event]:
        yield from super().after_generation(now, bee)
        if not self._alone:
            return
        self._trail |= self._alone
        self._age += 1
        self.lane = self._lane_from(
            self._start[0] + self._direction * (self._age // self._GENERATIONS_PER_CELL)
        )
        if self._alone & self.lane & ~self._field.cells:  # It has crashed, so the next one comes sooner.
            self._next_arrival = self._next_arrival and min(self._next_arrival, now + ticks(3))
            self.lane = 0
        self._alone = self._alone if self.lane else 0

    def claims(self, piece: Piece) -> bool:
        is_loot = bool(BITS.pack(piece.cells) & self._trail)
        self.progress += is_loot
        return is_loot

    def _lane_from(self, x: int) -> int:
        """Return the part of the view that lies ahead of a puffer whose engine is in that column."""
        y, end = self._start[1], x + self._direction * 2 * VIEW.width
        return BITS.mask_of(Box.spanning((x, y - self._HALF_WIDTH), (end, y + self._HALF_WIDTH))) & IN_VIEW

    def _arrive(self, now: int) -> Planting:
        self._crossings += 1
        self._next_arrival = now + ticks(self._SECONDS_BETWEEN) if self._crossings < 2 else None
        at = VIEW.right + 5 if self._direction < 0 else -6, VIEW.height // 2 - 4 + self._random.below(9)
        self._start, self._age, self._alone = at, 0, 0
        self.lane = self._lane_from(at[0])
        cells = placed(((-x * self._direction, y) for x, y in _library_shape("Puffer train")), at)
        runway = BITS.mask_of(Box(*at, 1, 1).grown(22))
        return Planting(cells, at, Source.BOSS, now, now + _WARNING_TICKS, clears=runway)


class Gun(Boss):
    """Gosper's glider gun fires across the field until something hits it. Then the next one lands."""

    goal, needed = "Wreck the guns with your seeds", 3
    _PERIOD = 30
    _WRECKED_AFTER = 9  # It counts as wrecked once it has lacked cells for so many generations in a row.

    def __init__(self, field: Field, random: SeededRandom) -> None:
        super().__init__(field, random)
        # They alternate between the bottom and the top, where the first would lie under the opening text.
        side = random.pick((-1, 1))
        self._corners = [(side, -1), (-side, 1), (-side, -1)]
        self._body = self._envelope = self._damaged_for = 0
        self._centre: Position = 0, 0

    def on_landed(self, planting: Planting) -> None:
        super().on_landed(planting)
        self._field.never_ripe, self._damaged_for = self._body, 0
        self._envelope = reduce(or_, islice(bit_field(self._field.rule).frames(planting.cells), self._PERIOD))

    def is_reached_by(self, footprint: int) -> bool:
        return bool(self._alone and footprint & self._envelope)

    def after_generation(self, now: int, bee: Position) -> Iterator[Event]:
        yield from super().after_generation(now, bee)
        self._damaged_for = self._damaged_for + 1 if self._alone & self._body & ~self._field.cells else 0
        if self._damaged_for == self._WRECKED_AFTER:
            self._alone = self._field.never_ripe = self.territory = 0
            self.progress += 1
            self._next_arrival = None if self.is_beaten else now + ticks(2)
            yield Event(EventKind.BOSS_HIT, self._centre, text="Gun wrecked!")

    def _arrive(self, now: int) -> Planting:
        dx, dy = self._corners[self.progress]  # It sits in one corner, and fires this way.
        at = VIEW.width // 2 - dx * (20 + self._random.below(8)), VIEW.height // 2 - dy * 19
        shape = frozenset((x * dx, y * dy) for x, y in _library_shape("Glider gun"))
        box = box_of(shape).moved(*at)
        self._body, self.territory, self._centre = BITS.mask_of(box), BITS.mask_of(box.grown(8)), at
        cells = placed(shape, at)
        return Planting(cells, at, Source.BOSS, now, now + _WARNING_TICKS, self.territory, self.territory)


class Replicator(Boss):
    """HighLife's self-copying pattern spreads along a diagonal.

    After 84 generations it is an unbroken chain of eight copies. One cell added then, at either of two places
    beside its middle, breaks every copy. These were found by trying every cell near it.
    """

    goal, needed, must_be_beaten = "Stop two replicators, with a square each", 2, True
    CHAIN_GENERATION, WEAK_SPOTS = 84, ((2, -2), (-2, 2))
    WEAK_SPOT_REACH = 2.5
    BROKEN_WITHIN = 60  # No copy is left this many generations later.
    _OPENS_AT, _GONE_AT = 30, 156

    def __init__(self, field: Field, random: SeededRandom) -> None:
        super().__init__(field, random)
        self._at: Point = 0, 0
        self._mirror, self._age, self._was_hit = 1, 0, False
        self._diagonal = 0  # Its copies never leave this band.
        self._next_arrival = ticks(2)

    def on_landed(self, planting: Planting) -> None:
        super().on_landed(planting)
        self._age, self._was_hit = 0, False

    def after_generation(self, now: int, bee: Position) -> Iterator[Event]:
        yield from super().after_generation(now, bee)
        if not self._alone:
            return
        self._age += 1
        if self.weak_spots or self.placed_cell:
            yield from self._watch_weak_spots(bee)
        if self._was_hit and self._age == self.CHAIN_GENERATION and self._is_doomed():
            self.progress += 1
            self._leave(None if self.is_beaten else now + ticks(3))
            yield Event(EventKind.BOSS_HIT, self._at, text="The chain is breaking!")
        elif self._age >= self._GONE_AT:
            self._leave(now)
            yield Event(EventKind.BOSS_MISSED, self._at, text="It got away. Here comes another")

    def _watch_weak_spots(self, bee: Position) -> Iterator[Event]:
        if self._age == self.CHAIN_GENERATION:
            if self.placed_cell:
                self._field.add(BITS.pack([self.placed_cell]))
                self._was_hit = True
                yield Event(EventKind.LIT, self.placed_cell)
            self.weak_spots, self.weak_spot_time_left, self.placed_cell, self.lane = [], None, None, 0
        elif self._age >= self._OPENS_AT and self.weak_spots:
            self.weak_spot_time_left = (self.CHAIN_GENERATION - self._age) / (
                self.CHAIN_GENERATION - self._OPENS_AT
            )
            for x, y in self.weak_spots:
                if distance(bee, (x + 0.5, y + 0.5)) <= self.WEAK_SPOT_REACH:
                    self.placed_cell, self.weak_spots = (x, y), []
                    yield Event(EventKind.SOWN, (x + 0.5, y + 0.5), text="Placed. Get clear!")
                    break

    def _is_doomed(self) -> bool:
        """Run the field ahead, and return whether no whole copy will be left."""
        later, found = (
            bit_field(self._field.rule).after(self._field.cells, self.BROKEN_WITHIN),
            self._diagonal,
        )
        for x, y in self._shape():
            found &= BITS.moved(later, -x, -y)
        return not found

    def _shape(self) -> Shape:
        return frozenset((x * self._mirror, y) for x, y in _library_shape("Self-Copying Pattern"))

    def _leave(self, next_arrival: int | None) -> None:
        self._alone = self.territory = self.lane = 0
        self._next_arrival = next_arrival

    def _arrive(self, now: int) -> Planting:
        self._mirror = self._random.pick((-1, 1))
        x, y = self._at = 26 + self._random.below(VIEW.width - 52), VIEW.height // 2
        self.weak_spots = [(x + dx * self._mirror, y + dy) for dx, dy in self.WEAK_SPOTS]
        diagonal = placed(((step * self._mirror, step) for step in range(-15, 16)), self._at)
        self.territory, self.lane = BITS.grown(diagonal, 9), BITS.grown(diagonal, 2)
        # What is left of the last one goes, or its copies would come back from beyond the view.
        cleared = self.territory | BITS.grown(self._diagonal, 3)
        self._diagonal = BITS.grown(
            placed(((step * self._mirror, step) for step in range(-60, 61)), self._at), 2
        )
        cells = placed(self._shape(), self._at)
        return Planting(cells, self._at, Source.BOSS, now, now + _WARNING_TICKS, clears=cleared)


BOSSES: dict[str, type[Boss]] = {"": Boss, "puffer": Puffer, "gun": Gun, "replicator": Replicator}
