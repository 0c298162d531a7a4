"""One run of Guard, a generation at a time. Every field is a value, so a shallow copy can run ahead."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from ...base.geometry import Point
from .board import BLOCK, FIELD, HIVE, LONGEST_CLASH, VIEW, placed
from .director import Director
from .lanes import Gun, Intruder

MOST_BLOCKS, HIVES = 4, 3
EATER_STREAK = 3
SHIELDED_SHOTS, GUN_SHOTS = 6, 16
_EXPLOSION = 22  # squares
_EARLY = 0.4  # of a lane
_FADING = 12  # generations that ash must lie still
_WRECK = 30  # generations that a broken gun burns
_SPARE_BLOCK = 4.0  # seconds with no block at all
_IN_PLAY, _IN_VIEW = FIELD.mask_of(VIEW.grown(2)), FIELD.mask_of(VIEW)


class EventKind(Enum):
    WAVE = auto()
    WARNING = auto()
    CLEAN = auto()
    ASH = auto()
    EXPLOSION = auto()
    HIVE_LOST = auto()
    EATER_EARNED = auto()
    SPARE_BLOCK = auto()
    SHIELD_DOWN = auto()
    GUN_BROKEN = auto()
    WAVE_CLEARED = auto()


class Event(NamedTuple):
    news: EventKind
    cells: int = 0  # where
    points: int = 0
    is_early: bool = False
    intruders: tuple[Intruder, ...] = ()
    defences: int = 0  # the cells of the blocks, or the eater, that took part


class _Clash(NamedTuple):
    """What is left of things that have met, until it is clear what comes of them."""

    began: int
    area: int
    cells: int
    intruders: tuple[Intruder, ...] = ()
    defences: int = 0
    before: tuple[int, int] = (-1, -1)  # its cells one and two generations ago


class Guard:
    def __init__(self, seed: int, first_wave: int = 1) -> None:
        self.generation, self.seconds, self.cells = 0, 0.0, 0
        self.score = self.streak = 0
        self.blocks_in_hand, self.has_eater = MOST_BLOCKS, False
        self.blocks: tuple[int, ...] = ()
        self.eater = 0
        self.intruders: tuple[Intruder, ...] = ()
        self.gun: Gun | None = None
        self.debris = 0
        self.events: tuple[Event, ...] = ()  # of the last step
        self._clashes: tuple[_Clash, ...] = ()
        self._earlier, self._stirred = (0, 0), 0
        self._eater_whole_at = self._wave_streak = 0
        self._wreck_ends: int | None = None
        self._empty_handed = 0.0
        self._begin_wave(Director.of(seed, first_wave, HIVES, 0))

    @property
    def is_over(self) -> bool:
        return not self.hives

    @property
    def multiplier(self) -> int:
        return min(8, 1 + self.streak // 3)

    @property
    def gun_shots(self) -> int:
        return max(0, self.generation - self.gun.born) // len(self.gun.phases) if self.gun else 0

    @property
    def is_gun_shielded(self) -> bool:
        return self.gun is not None and self.gun_shots < SHIELDED_SHOTS

    def is_free(self, cells: int) -> bool:
        """Whether something may be put there."""
        shield = FIELD.mask_of(self.gun.box.grown(1)) if self.gun and self.is_gun_shielded else 0
        still = self.hive_cells | self.eater | sum(self.blocks)
        return not (
            cells & ~_IN_VIEW
            | cells & shield
            | FIELD.grown(cells) & self.cells
            | FIELD.grown(cells, 2) & still
        )

    def drop_block(self, corner: Point) -> bool:
        block = placed(BLOCK, *corner)
        if can_drop := bool(self.blocks_in_hand) and VIEW.contains(*corner) and self.is_free(block):
            self.blocks_in_hand -= 1
            self.blocks, self.cells = (*self.blocks, block), self.cells | block
        return can_drop

    def take_back(self, block: int) -> None:
        self.blocks, self.cells = tuple(each for each in self.blocks if each != block), self.cells & ~block
        self._gain_blocks(1)

    def drop_eater(self, eater: int) -> None:
        self.has_eater, self.eater, self._eater_whole_at = False, eater, self.generation
        self.cells |= eater

    def step(self) -> None:
        self.generation += 1
        self.seconds += 1 / self.director.wave.speed
        self.events, self.cells = (), FIELD.step(self.cells)
        known = self._watch_gun() | self._watch_intruders() | self._watch_defences() | self._watch_hives()
        self.debris = self.cells & ~known
        if self._clashes:
            self._follow_clashes()
        if self.debris:
            self._fade_ash()
        if self.hives:
            self._lend_block()
            self._direct()

    def _tell(self, happening: Event) -> None:
        self.score += happening.points
        self.events = (*self.events, happening)

    def _begin_wave(self, director: Director) -> None:
        """The hives move, and the board is swept, so no wall outlasts its wave."""
        self.director, self.hives, self.gun = director, director.hives, director.gun
        self.cells = self.hive_cells = sum(placed(HIVE, *hive) for hive in self.hives)
        returned, self.blocks, self._clashes, self.has_eater = len(self.blocks), (), (), False
        self._gain_blocks(returned + 1)
        self.eater = self.debris = self._wave_streak = 0
        self._regrows = False
        self._tell(Event(EventKind.WAVE))

    def _direct(self) -> None:
        director = self.director
        if director.is_due(self.generation):
            self.director, coming = director.attack(self.generation, self.hives, self.intruders)
            self.intruders += coming
            for intruder in coming:
                self._tell(Event(EventKind.WARNING, intruders=(intruder,)))
        elif director.rests_until is None:
            if director.is_spent and not (self.intruders or self._clashes or self.gun or self._wreck_ends):
                self.director = director.resting(self.generation)
                self._sweep(self.debris)
                self._tell(Event(EventKind.WAVE_CLEARED, points=100 * director.number * len(self.hives)))
        elif self.generation >= director.rests_until:
            self._begin_wave(director.following(min(HIVES, len(self.hives) + self._regrows), self.generation))

    def _watch_gun(self) -> int:
        if self._wreck_ends == self.generation:
            self._wreck_ends = None
            self._sweep(FIELD.grown(self.debris))
        if (gun := self.gun) is None or self.generation < gun.born:
            return 0
        shots, phase = divmod(self.generation - gun.born, len(gun.phases))
        cells = gun.phases[phase]
        self.cells |= cells if self.generation == gun.born else 0
        if self.cells & cells != cells:
            self.gun, self._wreck_ends, self._regrows = None, self.generation + _WRECK, True
            self._tell(Event(EventKind.GUN_BROKEN, cells, 500 * self.multiplier))
            return 0
        if shots and not phase:
            self.intruders += (Intruder(-self.generation, gun.lane, self.generation),)
            if shots == SHIELDED_SHOTS:
                self._tell(Event(EventKind.SHIELD_DOWN, cells))
            if shots == GUN_SHOTS:  # or an eater would score for ever
                self.gun, self.cells = None, self.cells & ~cells
        return cells

    def _watch_intruders(self) -> int:
        known, flying = 0, []
        for intruder in self.intruders:
            if (age := self.generation - intruder.born) >= 0:
                cells = intruder.lane.cells(age)
                self.cells |= 0 if age else cells
                if self.cells & cells != cells:
                    self._clashes += (_Clash(self.generation, cells, cells, (intruder,)),)
                    continue
                if age >= intruder.lane.leaves:
                    self.cells &= ~cells
                    continue
                known |= cells
            flying.append(intruder)
        self.intruders = tuple(flying)
        return known

    def _watch_defences(self) -> int:
        for block in self.blocks:
            if self.cells & block != block:
                self.blocks = tuple(each for each in self.blocks if each != block)
                self._clashes += (_Clash(self.generation, block, block, defences=block),)
        if self.cells & self.eater == self.eater:
            self._eater_whole_at = self.generation
        elif self.generation - self._eater_whole_at > 6:  # it mends itself within four
            self.eater = 0
        return sum(self.blocks) | self.eater

    def _watch_hives(self) -> int:
        if self.cells & self.hive_cells != self.hive_cells:
            for hive in self.hives:
                if self.cells & (cells := placed(HIVE, *hive)) != cells:
                    self.hives = tuple(each for each in self.hives if each != hive)
                    self.hive_cells &= ~cells
                    self.streak = self._wave_streak = 0
                    self._tell(Event(EventKind.HIVE_LOST, cells))
        return self.hive_cells

    def _follow_clashes(self) -> None:
        merged: list[_Clash] = []
        for clash in self._clashes:
            reach = FIELD.grown(clash.cells, 2)
            cells = reach & self.debris
            touched = self.eater if reach & self.eater else 0
            clash = clash._replace(area=clash.area | cells, cells=cells, defences=clash.defences | touched)
            for other in [other for other in merged if other.area & reach]:
                merged.remove(other)
                clash = _Clash(
                    min(clash.began, other.began),
                    clash.area | other.area,
                    clash.cells | other.cells,
                    clash.intruders + other.intruders,
                    clash.defences | other.defences,
                    other.before,
                )
            merged.append(clash)
        self._clashes = tuple(
            clash._replace(before=(clash.cells, clash.before[0])) for clash in merged if not self._ends(clash)
        )

    def _ends(self, clash: _Clash) -> bool:
        left = clash.began + LONGEST_CLASH + 4 - self.generation
        if not clash.cells and not clash.before[0]:
            news = EventKind.CLEAN
        elif left < 0 or (clash.cells.bit_count() >= _EXPLOSION and FIELD.after(clash.cells, left)):
            news = EventKind.EXPLOSION
        elif clash.cells == clash.before[1]:
            news = EventKind.ASH
        else:
            return False
        if clash.intruders and clash.defences:
            self._judge(clash, news)
        return True

    def _judge(self, clash: _Clash, news: EventKind) -> None:
        blocks = (clash.defences & ~self.eater).bit_count() // BLOCK.bit_count()
        is_early = bool(blocks) and all(clash.began - i.born < _EARLY * i.lane.hits for i in clash.intruders)
        if news is EventKind.CLEAN:
            points = 100 * len(clash.intruders) * self.multiplier * (1 + is_early)
            self.streak, self._wave_streak = self.streak + 1, self._wave_streak + 1
            self._gain_blocks(blocks)
        elif self._wreck_ends:  # the gun's wreck spoilt it, not the player
            self._gain_blocks(blocks)
            return
        else:
            points, self.streak, self._wave_streak = 20, 0, 0
        self._tell(Event(news, clash.area, points, is_early, clash.intruders, clash.defences))
        if (
            self.director.wave.has_eater
            and self._wave_streak == EATER_STREAK
            and not (self.eater or self.has_eater)
        ):
            self.has_eater = True
            self._tell(Event(EventKind.EATER_EARNED, clash.area))

    def _fade_ash(self) -> None:
        self._sweep(self.debris & ~_IN_PLAY)
        self._stirred |= self.debris ^ self._earlier[1]
        self._earlier = self.debris, self._earlier[0]
        if self.generation % _FADING == 0:
            self._sweep(self.debris & ~FIELD.connected_to(self._stirred, self.debris))
            self._stirred = 0

    def _sweep(self, cells: int) -> None:
        kept = self.hive_cells | self.eater | sum(self.blocks)
        self.cells, self.debris = self.cells & ~(cells & ~kept), self.debris & ~cells

    def _gain_blocks(self, count: int) -> None:
        self.blocks_in_hand = min(MOST_BLOCKS - len(self.blocks), self.blocks_in_hand + count)

    def _lend_block(self) -> None:
        """Nobody is left watching with nothing to do."""
        if self.blocks_in_hand or self.blocks:
            self._empty_handed = self.seconds
        elif self.seconds - self._empty_handed > _SPARE_BLOCK:
            self.blocks_in_hand = 1
            self._tell(Event(EventKind.SPARE_BLOCK))
