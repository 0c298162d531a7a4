"""The rules of Guard.

The whole board follows Life. After each step the game compares the cells with what it expects to be there:
the gun, the intruders, the defences and the hives. Whatever no longer matches has been hit, and the cells
that nothing accounts for are debris.
"""

from enum import Enum, auto
from typing import NamedTuple

from ...base.geometry import Point
from .board import BLOCK, FIELD, HIVE, MAX_CLEAN_HIT_GENERATIONS, VIEW, Gun, placed
from .levels import Intruder, WaveSchedule

MAX_BLOCKS = 4
MAX_HIVES = 3
MAX_MULTIPLIER = 8
HITS_PER_MULTIPLIER = 3
HITS_TO_EARN_EATER = 3
SHIELDED_GUN_SHOTS = 6
MAX_GUN_SHOTS = 16  # Without a limit, an eater in the gun's lane would score for ever.

_MIN_EXPLOSION_CELLS = 22
_EARLY_FRACTION_OF_LANE = 0.4
_ASH_FADE_GENERATIONS = 12
_GUN_WRECK_GENERATIONS = 30
_SPARE_BLOCK_SECONDS = 4.0
_IN_PLAY, _IN_VIEW = FIELD.mask_of(VIEW.grown(2)), FIELD.mask_of(VIEW)


class EventKind(Enum):
    WAVE_STARTED = auto()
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
    kind: EventKind
    cells: int = 0  # They show where it happened.
    points: int = 0
    is_early: bool = False
    intruders: tuple[Intruder, ...] = ()
    defences: int = 0  # These are the cells of the blocks, or of the eater, that took part.


class _Collision(NamedTuple):
    """A reaction whose result is not yet clear."""

    start_generation: int
    area: int  # These are all the cells that it has ever had.
    cells: int
    intruders: tuple[Intruder, ...] = ()
    defences: int = 0
    history: tuple[int, int] = (-1, -1)  # These are its cells one and two generations ago.


class Guard:
    """One run of the game. Every attribute is immutable, so a shallow copy can be played ahead."""

    def __init__(self, seed: int, first_wave: int = 1) -> None:
        self.generation, self.seconds, self.cells = 0, 0.0, 0
        self.score = self.streak = 0
        self.blocks_in_hand, self.has_eater = MAX_BLOCKS, False
        self.blocks: tuple[int, ...] = ()
        self.eater = 0
        self.intruders: tuple[Intruder, ...] = ()
        self.gun: Gun | None = None
        self.debris = 0
        self.events: tuple[Event, ...] = ()  # These are only those of the last step.
        self._collisions: tuple[_Collision, ...] = ()
        self._debris_history, self._moving_debris = (0, 0), 0
        self._eater_whole_generation = self._wave_streak = 0
        self._wreck_end_generation: int | None = None
        self._last_had_block_seconds = 0.0
        self._start_wave(WaveSchedule.start(seed, first_wave, MAX_HIVES, 0))

    @property
    def is_over(self) -> bool:
        return not self.hives

    @property
    def multiplier(self) -> int:
        return min(MAX_MULTIPLIER, 1 + self.streak // HITS_PER_MULTIPLIER)

    @property
    def gun_shots(self) -> int:
        return max(0, self.generation - self.gun.start_generation) // len(self.gun.phases) if self.gun else 0

    @property
    def is_gun_shielded(self) -> bool:
        return self.gun is not None and self.gun_shots < SHIELDED_GUN_SHOTS

    def has_room_for(self, cells: int) -> bool:
        shield = FIELD.mask_of(self.gun.box.grown(1)) if self.gun and self.is_gun_shielded else 0
        return not (
            cells & ~_IN_VIEW
            | cells & shield
            | FIELD.grown(cells) & self.cells
            | FIELD.grown(cells, 2) & self._own_cells
        )

    def drop_block(self, top_left: Point) -> bool:
        block = placed(BLOCK, *top_left)
        if can_drop := bool(self.blocks_in_hand) and VIEW.contains(*top_left) and self.has_room_for(block):
            self.blocks_in_hand -= 1
            self.blocks, self.cells = (*self.blocks, block), self.cells | block
        return can_drop

    def take_back(self, block: int) -> None:
        self.blocks, self.cells = tuple(each for each in self.blocks if each != block), self.cells & ~block
        self._gain_blocks(1)

    def drop_eater(self, eater: int) -> None:
        self.has_eater, self.eater, self._eater_whole_generation = False, eater, self.generation
        self.cells |= eater

    def step(self) -> None:
        self.generation += 1
        self.seconds += 1 / self.schedule.wave.speed
        self.events, self.cells = (), FIELD.step(self.cells)
        # Each of these returns the cells that it accounts for.
        known = self._update_gun() | self._update_intruders() | self._update_defences() | self._update_hives()
        self.debris = self.cells & ~known
        if self._collisions:
            self._update_collisions()
        if self.debris:
            self._fade_ash()
        if self.hives:
            self._give_spare_block()
            self._update_wave()

    @property
    def _own_cells(self) -> int:
        return self.hive_cells | self.eater | sum(self.blocks)

    def _add_event(self, event: Event) -> None:
        self.score += event.points
        self.events = (*self.events, event)

    def _start_wave(self, schedule: WaveSchedule) -> None:
        """Move the hives and clear the board, so that no wall of blocks outlasts its wave."""
        self.schedule, self.hives, self.gun = schedule, schedule.hives, schedule.gun
        self.cells = self.hive_cells = sum(placed(HIVE, *hive) for hive in self.hives)
        returned_blocks = len(self.blocks)
        self.blocks, self._collisions = (), ()
        self._gain_blocks(returned_blocks + 1)
        self.eater = self.debris = self._wave_streak = 0
        self.has_eater = self._has_earned_hive = False
        self._add_event(Event(EventKind.WAVE_STARTED))

    def _update_wave(self) -> None:
        schedule = self.schedule
        if schedule.is_attack_due(self.generation):
            self.schedule, coming = schedule.next_attack(self.generation, self.hives, self.intruders)
            self.intruders += coming
            for intruder in coming:
                self._add_event(Event(EventKind.WARNING, intruders=(intruder,)))
        elif schedule.next_wave_generation is None:
            is_busy = self.intruders or self._collisions or self.gun or self._wreck_end_generation
            if schedule.has_sent_all and not is_busy:
                self.schedule = schedule.cleared(self.generation)
                self._erase(self.debris)
                self._add_event(Event(EventKind.WAVE_CLEARED, points=100 * schedule.number * len(self.hives)))
        elif self.generation >= schedule.next_wave_generation:
            hive_count = min(MAX_HIVES, len(self.hives) + self._has_earned_hive)
            self._start_wave(schedule.next_wave(hive_count, self.generation))

    def _update_gun(self) -> int:
        if self._wreck_end_generation == self.generation:
            self._wreck_end_generation = None
            self._erase(FIELD.grown(self.debris))
        if (gun := self.gun) is None or self.generation < gun.start_generation:
            return 0
        shots, phase = divmod(self.generation - gun.start_generation, len(gun.phases))
        cells = gun.phases[phase]
        if self.generation == gun.start_generation:
            self.cells |= cells
        if self.cells & cells != cells:
            self.gun, self._has_earned_hive = None, True
            self._wreck_end_generation = self.generation + _GUN_WRECK_GENERATIONS
            self._add_event(Event(EventKind.GUN_BROKEN, cells, 500 * self.multiplier))
            return 0
        if shots and not phase:
            self.intruders += (Intruder(-self.generation, gun.lane, self.generation),)
            if shots == SHIELDED_GUN_SHOTS:
                self._add_event(Event(EventKind.SHIELD_DOWN, cells))
            if shots == MAX_GUN_SHOTS:
                self.gun, self.cells = None, self.cells & ~cells
        return cells

    def _update_intruders(self) -> int:
        known, remaining = 0, []
        for intruder in self.intruders:
            if (age := intruder.age(self.generation)) >= 0:
                cells = intruder.lane.cells(age)
                if age == 0:
                    self.cells |= cells
                if self.cells & cells != cells:
                    self._collisions += (_Collision(self.generation, cells, cells, (intruder,)),)
                    continue
                if age >= intruder.lane.exit_age:
                    self.cells &= ~cells
                    continue
                known |= cells
            remaining.append(intruder)
        self.intruders = tuple(remaining)
        return known

    def _update_defences(self) -> int:
        for block in self.blocks:
            if self.cells & block != block:
                self.blocks = tuple(each for each in self.blocks if each != block)
                self._collisions += (_Collision(self.generation, block, block, defences=block),)
        if self.cells & self.eater == self.eater:
            self._eater_whole_generation = self.generation
        elif self.generation - self._eater_whole_generation > 6:  # A working eater mends within four.
            self.eater = 0
        return sum(self.blocks) | self.eater

    def _update_hives(self) -> int:
        if self.cells & self.hive_cells != self.hive_cells:
            for hive in self.hives:
                if self.cells & (cells := placed(HIVE, *hive)) != cells:
                    self.hives = tuple(each for each in self.hives if each != hive)
                    self.hive_cells &= ~cells
                    self.streak = self._wave_streak = 0
                    self._add_event(Event(EventKind.HIVE_LOST, cells))
        return self.hive_cells

    def _update_collisions(self) -> None:
        ongoing = []
        for collision in self._follow_collisions():
            if (result := self._result_of(collision)) is None:
                ongoing.append(collision._replace(history=(collision.cells, collision.history[0])))
            elif collision.intruders and collision.defences:
                self._score_hit(collision, result)
        self._collisions = tuple(ongoing)

    def _follow_collisions(self) -> list[_Collision]:
        """Return each collision with the debris that it has become, merging those that touch."""
        merged: list[_Collision] = []
        for collision in self._collisions:
            nearby = FIELD.grown(collision.cells, 2)
            cells = nearby & self.debris
            defences = collision.defences | (self.eater if nearby & self.eater else 0)
            collision = collision._replace(area=collision.area | cells, cells=cells, defences=defences)
            for other in [other for other in merged if other.area & nearby]:
                merged.remove(other)
                collision = _Collision(
                    min(collision.start_generation, other.start_generation),
                    collision.area | other.area,
                    collision.cells | other.cells,
                    collision.intruders + other.intruders,
                    collision.defences | other.defences,
                    other.history,
                )
            merged.append(collision)
        return merged

    def _result_of(self, collision: _Collision) -> EventKind | None:
        """Return how the collision has ended, or None if it is too soon to tell."""
        cells, (one_ago, two_ago) = collision.cells, collision.history
        time_left = collision.start_generation + MAX_CLEAN_HIT_GENERATIONS + 4 - self.generation
        if not cells and not one_ago:
            return EventKind.CLEAN
        if time_left < 0 or (cells.bit_count() >= _MIN_EXPLOSION_CELLS and FIELD.after(cells, time_left)):
            return EventKind.EXPLOSION
        return EventKind.ASH if cells == two_ago else None

    def _score_hit(self, collision: _Collision, result: EventKind) -> None:
        intruders, defences = collision.intruders, collision.defences
        blocks_used = (defences & ~self.eater).bit_count() // BLOCK.bit_count()
        is_early = bool(blocks_used) and all(
            intruder.age(collision.start_generation) < _EARLY_FRACTION_OF_LANE * intruder.lane.impact_age
            for intruder in intruders
        )
        if result is EventKind.CLEAN:
            points = 100 * len(intruders) * self.multiplier * (2 if is_early else 1)
            self.streak, self._wave_streak = self.streak + 1, self._wave_streak + 1
            self._gain_blocks(blocks_used)
        elif self._wreck_end_generation:  # The gun's wreck spoilt the hit, which is not the player's fault.
            self._gain_blocks(blocks_used)
            return
        else:
            points, self.streak, self._wave_streak = 20, 0, 0
        self._add_event(Event(result, collision.area, points, is_early, intruders, defences))
        can_earn_eater = self.schedule.wave.has_eater and not (self.eater or self.has_eater)
        if can_earn_eater and self._wave_streak == HITS_TO_EARN_EATER:
            self.has_eater = True
            self._add_event(Event(EventKind.EATER_EARNED, collision.area))

    def _fade_ash(self) -> None:
        """Erase debris that has left the board, or that has only kept still or blinked for a while."""
        self._erase(self.debris & ~_IN_PLAY)
        self._moving_debris |= self.debris ^ self._debris_history[1]
        self._debris_history = self.debris, self._debris_history[0]
        if self.generation % _ASH_FADE_GENERATIONS == 0:
            self._erase(self.debris & ~FIELD.connected_to(self._moving_debris, self.debris))
            self._moving_debris = 0

    def _erase(self, cells: int) -> None:
        self.cells &= ~cells | self._own_cells
        self.debris &= ~cells

    def _gain_blocks(self, count: int) -> None:
        self.blocks_in_hand = min(MAX_BLOCKS - len(self.blocks), self.blocks_in_hand + count)

    def _give_spare_block(self) -> None:
        """Give a block to a player who has long had none, so that nobody is left with nothing to do."""
        if self.blocks_in_hand or self.blocks:
            self._last_had_block_seconds = self.seconds
        elif self.seconds - self._last_had_block_seconds > _SPARE_BLOCK_SECONDS:
            self.blocks_in_hand = 1
            self._add_event(Event(EventKind.SPARE_BLOCK))
