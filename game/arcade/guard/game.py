"""The rules of Guard.

The whole board follows one rule. After each step the game compares the cells with what it expects to be
there: the gun, the intruders, the defences and the hives. Whatever no longer matches has been hit, and the
cells that nothing accounts for are debris.
"""

from functools import reduce
from operator import or_

from .board import FIELD, HIGHLIFE_FIELD, HIVE, VIEW, Gun, placed
from .collisions import Collision, Event, EventKind, followed
from .levels import Intruder, WaveSchedule, pieces_in
from .pieces import Defence, Piece

MAX_LIVES = 3
MAX_MULTIPLIER = 8
HITS_PER_MULTIPLIER = 3
SHIELDED_GUN_SHOTS = 5
MAX_GUN_SHOTS = 12  # Without a limit, an eater in the gun's lane would score for ever.
GUN_WARNING_SHOTS = 4
POINTS_PER_SPARE_PIECE = 250

_POINTS = {EventKind.CLEAN: 100, EventKind.TURNED: 100, EventKind.ASH: 50, EventKind.EXPLOSION: 20}
_POINTS_PER_FREE_STOP = 200
_TIDYING_GENERATIONS = 12
_GUN_WRECK_GENERATIONS = 30
_MAX_BURNING_GENERATIONS = 60  # A wave waits this long for its last explosion to do its harm.
_EATER_MENDING_GENERATIONS = 6
_IN_PLAY, _IN_VIEW = FIELD.mask_of(VIEW.grown(2)), FIELD.mask_of(VIEW)


class Guard:
    """One run of the game. Every attribute is immutable, so a shallow copy can be played ahead."""

    def __init__(self, seed: int, first_wave: int = 1) -> None:
        self.generation, self.seconds, self.cells = 0, 0.0, 0
        self.score = self.streak = 0
        self.lives, self.stock = MAX_LIVES, 0
        self.pieces: tuple[Piece, ...] = ()
        self.defences: tuple[Defence, ...] = ()
        self.intruders: tuple[Intruder, ...] = ()
        self.gun: Gun | None = None
        self.debris = 0
        self.events: tuple[Event, ...] = ()  # These are only those of the last step.
        self._collisions: tuple[Collision, ...] = ()
        self._debris_history, self._last_busy_generation = (0, 0), 0
        self._wreck_end_generation: int | None = None
        self._start_wave(WaveSchedule.start(seed, first_wave, 0))

    @property
    def is_over(self) -> bool:
        return not (self.lives and self.hives)

    @property
    def is_calm(self) -> bool:
        """Whether nothing is reacting: all the debris keeps still or blinks."""
        return not self._collisions and self.debris == self._debris_history[1]

    @property
    def defence_cells(self) -> int:
        return sum(each.cells for each in self.defences)

    @property
    def turned_gliders(self) -> int:
        return reduce(or_, (each.cells for each in self._collisions if each.is_turned_glider), 0)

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

    def drop(self, piece: Piece, cells: int) -> bool:
        if can_drop := piece in self.pieces and piece.cost <= self.stock and self.has_room_for(cells):
            self.stock, self.cells = self.stock - piece.cost, self.cells | cells
            self.defences += (Defence(piece, cells, self.generation),)
        return can_drop

    def can_take_back(self, defence: Defence) -> bool:
        """An eater that has eaten stays, or one eater could be carried from lane to lane."""
        return not defence.cells & self._used_cells and self.cells & defence.cells == defence.cells

    def take_back(self, cells: int) -> None:
        self.stock += sum(each.piece.cost for each in self.defences if each.cells == cells)
        self.defences = tuple(each for each in self.defences if each.cells != cells)
        self.cells &= ~cells

    def step(self) -> None:
        self.generation += 1
        self.seconds += 1 / self.schedule.wave.speed
        self.events, self.cells = (), self.field.step(self.cells)
        self._debris_history = self.debris, self._debris_history[0]
        # Each of these returns the cells that it accounts for.
        known = self._update_gun() | self._update_intruders() | self._update_defences() | self._update_hives()
        self.debris = self.cells & ~known
        if self._collisions:
            self._update_collisions()
        if self.debris:
            self._erase_strays()
        if not self.is_over:
            self._update_wave()

    @property
    def _own_cells(self) -> int:
        return self.hive_cells | self.defence_cells

    def _add_event(self, event: Event) -> None:
        self.score += event.points
        self.events = (*self.events, event)

    def _start_wave(self, schedule: WaveSchedule) -> None:
        """Clear the board, set out three hives and hand over the wave's stock."""
        self.schedule, self.hives, self.gun = schedule, schedule.wave.hives, schedule.gun
        self.field = HIGHLIFE_FIELD if schedule.wave.is_highlife else FIELD
        self.cells = self.hive_cells = sum(placed(HIVE, *hive) for hive in self.hives)
        self.stock, self.pieces = schedule.wave.stock, tuple(pieces_in(schedule.number))
        self.defences, self._collisions = (), ()
        self.debris = self._used_cells = 0
        self._add_event(Event(EventKind.WAVE_STARTED))

    def _update_wave(self) -> None:
        schedule = self.schedule
        if schedule.is_attack_due(self.generation):
            self.schedule, coming = schedule.next_attack(self.generation, self.hives, self.intruders)
            self.intruders += coming
            for intruder in coming:
                self._add_event(Event(EventKind.WARNING, intruders=(intruder,)))
        elif schedule.next_wave_generation is None:
            if self.intruders or self._collisions or self.gun or self._wreck_end_generation:
                self._last_busy_generation = self.generation
            elif schedule.has_sent_all and (
                self.is_calm or self.generation - self._last_busy_generation > _MAX_BURNING_GENERATIONS
            ):
                self._clear_wave()
        elif self.generation >= schedule.next_wave_generation:
            self._start_wave(schedule.next_wave(self.generation))

    def _clear_wave(self) -> None:
        self.schedule = self.schedule.cleared(self.generation)
        self._erase(self.debris)
        for unused in filter(self.can_take_back, self.defences):
            self.take_back(unused.cells)
        points = 100 * self.schedule.number * len(self.hives) + POINTS_PER_SPARE_PIECE * self.stock
        self._add_event(Event(EventKind.WAVE_CLEARED, points=points))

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
            self.gun, self.lives = None, min(MAX_LIVES, self.lives + 1)
            self._wreck_end_generation = self.generation + _GUN_WRECK_GENERATIONS
            self._add_event(Event(EventKind.GUN_BROKEN, cells, 500 * self.multiplier))
            return 0
        if shots and not phase:
            self.intruders += (Intruder(-self.generation, gun.lane, self.generation),)
            if shots == SHIELDED_GUN_SHOTS:
                self._add_event(Event(EventKind.SHIELD_DOWN, cells))
            if shots == MAX_GUN_SHOTS - GUN_WARNING_SHOTS:
                self._add_event(Event(EventKind.GUN_LEAVING, cells))
            if shots == MAX_GUN_SHOTS:
                self.gun, self.cells = None, self.cells & ~cells
                self._add_event(Event(EventKind.GUN_LEFT, cells))
        return cells

    def _update_intruders(self) -> int:
        known, remaining = 0, []
        for intruder in self.intruders:
            if (age := intruder.age(self.generation)) >= 0:
                cells = intruder.lane.cells(age)
                if age == 0:
                    self.cells |= cells
                if self.cells & cells != cells:
                    stopped = () if intruder.has_arrived(self.generation) else (intruder,)
                    self._collisions += (Collision(self.generation, cells, cells, stopped),)
                    continue
                if age >= intruder.lane.exit_age:
                    self.cells &= ~cells
                    continue
                known |= cells
            remaining.append(intruder)
        self.intruders = tuple(remaining)
        return known

    def _update_defences(self) -> int:
        standing = []
        for defence in self.defences:
            piece, cells, whole_generation = defence
            if self.cells & cells == cells:
                standing.append(Defence(piece, cells, self.generation))
            elif piece is Piece.EATER and self.generation - whole_generation <= _EATER_MENDING_GENERATIONS:
                standing.append(defence)
                self._used_cells |= cells
            else:
                self._collisions += (
                    Collision(self.generation, cells, cells, (), frozenset({(piece, cells)})),
                )
        self.defences = tuple(standing)
        return self.defence_cells

    def _update_hives(self) -> int:
        if self.cells & self.hive_cells != self.hive_cells:
            for hive in self.hives:
                if self.cells & (cells := placed(HIVE, *hive)) != cells:
                    self.hives = tuple(each for each in self.hives if each != hive)
                    self.hive_cells &= ~cells
                    self.streak, self.lives = 0, max(0, self.lives - 1)
                    self._add_event(Event(EventKind.HIVE_LOST, cells))
        return self.hive_cells

    def _update_collisions(self) -> None:
        ongoing = []
        for collision in followed(self._collisions, self.debris, self.defences):
            result, cells = collision.result(self.generation), collision.cells
            if result is None:
                ongoing.append(collision._replace(history=(cells, collision.history[0])))
                continue
            if collision.intruders:
                self._score_stop(collision, result)
            if result is EventKind.TURNED and cells & ~_IN_PLAY:
                self._erase(cells)
            elif result is EventKind.TURNED:
                ongoing.append(Collision(self.generation, cells, cells, is_turned_glider=True))
        self._collisions = tuple(ongoing)

    def _score_stop(self, collision: Collision, result: EventKind) -> None:
        intruders, defences = collision.intruders, sum(cells for _, cells in collision.defences)
        # A piece that explodes earns no bonus for what it happens to catch, or careless play would pay.
        is_careless = result is EventKind.EXPLOSION and bool(defences)
        free_stops = 0 if is_careless else max(0, len(intruders) - len(collision.defences))
        points = (_POINTS[result] * len(intruders) + _POINTS_PER_FREE_STOP * free_stops) * self.multiplier
        self.streak = 0 if is_careless else self.streak + len(intruders)
        self._add_event(Event(result, collision.area, points, intruders, defences, free_stops))

    def _erase_strays(self) -> None:
        """Erase debris that has left the board, so that no ash lies in a lane out of sight."""
        self._erase(self.debris & ~_IN_PLAY)
        if self.generation % _TIDYING_GENERATIONS == 0 and self.debris & ~_IN_VIEW:
            seen = FIELD.connected_to(self.debris & _IN_VIEW, self.debris)
            self._erase(self.debris & ~seen & ~self.turned_gliders)

    def _erase(self, cells: int) -> None:
        self.cells &= ~cells | self._own_cells
        self.debris &= ~cells
