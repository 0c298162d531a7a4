"""Guard's waves, from assets/arcade/waves.toml, and when and where each of their attacks comes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ...base.geometry import Point
from ...base.resources import ASSETS
from ...base.seeded_random import SeededRandom
from ...world.content.toml_table import TomlTable
from .board import PERIOD, VIEW, Gun, Lane, gun_aimed_at, lanes_to

_ATTACK_KINDS = ("glider", "ship", "pair", "convoy")
_HIVE_WIDTH = 4
# After the file's last wave its last four repeat, and each new wave is faster than the one before.
_REPEATED_WAVES = 4
_SPEED_UP_PER_WAVE = 1.09

_FIRST_ATTACK_SECONDS = 1.0
_REST_SECONDS = 1.3
_MIN_WARNING_SECONDS = 0.7
_MIN_NOTICE_GENERATIONS = 100  # They run from the warning to the hive, so a short lane warns for longer.
_CONVOY_GLIDERS = 3
_CONVOY_GAP_GENERATIONS = 44
_MIN_CELLS_BETWEEN_SHIPS = 7


class Wave(NamedTuple):
    title: str
    speed: float  # It is in generations a second.
    attack_gap_seconds: float
    hives: tuple[Point, ...]  # A player who has lost hives gets only the first of these.
    attacks: tuple[str, ...]
    has_eater: bool
    has_gun: bool


def get_wave(number: int, is_mirrored: bool = False) -> Wave:
    """Return wave `number`, counting from 1. There is no last wave."""
    waves = _read_waves()
    if (beyond_file := number - len(waves)) <= 0:
        wave = waves[number - 1]
    else:
        wave, last = waves[(beyond_file - 1) % _REPEATED_WAVES - _REPEATED_WAVES], waves[-1]
        speed_up = _SPEED_UP_PER_WAVE**beyond_file
        gap = min(wave.attack_gap_seconds, last.attack_gap_seconds) / speed_up
        wave = wave._replace(speed=last.speed * speed_up, attack_gap_seconds=gap)
    if is_mirrored:
        return wave._replace(hives=tuple((VIEW.width - _HIVE_WIDTH - x, y) for x, y in wave.hives))
    return wave


@cache
def _read_waves() -> tuple[Wave, ...]:
    file = TomlTable.from_path(ASSETS / "arcade" / "waves.toml")
    waves = tuple(map(_read_wave, file.tables("wave")))
    file.finish()
    return waves


def _read_wave(table: TomlTable) -> Wave:
    attacks = table.texts("attacks")
    if not set(attacks) <= set(_ATTACK_KINDS):
        raise table.error(f"each must be one of: {', '.join(_ATTACK_KINDS)}.", "attacks")
    return Wave(
        title=table.text("news"),
        speed=table.number("speed", minimum=1),
        attack_gap_seconds=table.number("gap", minimum=1) / 10,
        hives=table.points("hives"),
        attacks=attacks,
        has_eater=table.flag("eater"),
        has_gun=table.flag("gun"),
    )


class Intruder(NamedTuple):
    """One attacking ship. Until its start generation it is only a warning."""

    id: int  # It is negative for a glider from the gun.
    lane: Lane
    start_generation: int

    @property
    def impact_generation(self) -> int:
        return self.start_generation + self.lane.impact_age

    def age(self, generation: int) -> int:
        return generation - self.start_generation

    def may_collide(self, other: Intruder) -> bool:
        first = max(self.start_generation, other.start_generation)
        last = min(self.start_generation + self.lane.exit_age, other.start_generation + other.lane.exit_age)
        for generation in range(first, last, PERIOD):
            (x, y), (other_x, other_y) = (each.lane.middle(each.age(generation)) for each in (self, other))
            if max(abs(x - other_x), abs(y - other_y)) < _MIN_CELLS_BETWEEN_SHIPS:
                return True
        return False


class WaveSchedule(NamedTuple):
    """How far one wave has got. It never changes: each attack gives a new schedule."""

    seed: int
    number: int
    wave: Wave
    hives: tuple[Point, ...]
    lanes: tuple[Lane, ...]
    gun: Gun | None
    next_attack_generation: int
    attacks_sent: int = 0
    next_wave_generation: int | None = None  # It is set once this wave has been cleared.

    @classmethod
    def start(cls, seed: int, number: int, hive_count: int, generation: int) -> WaveSchedule:
        wave = get_wave(number, is_mirrored=SeededRandom(seed, number).fraction() < 0.5)
        hives, first_attack = wave.hives[:hive_count], generation + round(_FIRST_ATTACK_SECONDS * wave.speed)
        gun = gun_aimed_at(hives[0])._replace(start_generation=first_attack) if wave.has_gun else None
        return cls(seed, number, wave, hives, lanes_to(hives, wave.has_gun), gun, first_attack)

    @property
    def has_sent_all(self) -> bool:
        return self.attacks_sent == len(self.wave.attacks)

    def is_attack_due(self, generation: int) -> bool:
        return not self.has_sent_all and generation >= self.next_attack_generation

    def cleared(self, generation: int) -> WaveSchedule:
        return self._replace(next_wave_generation=generation + round(_REST_SECONDS * self.wave.speed))

    def next_wave(self, hive_count: int, generation: int) -> WaveSchedule:
        return WaveSchedule.start(self.seed, self.number + 1, hive_count, generation)

    def next_attack(
        self, generation: int, hives: Sequence[Point], flying: Sequence[Intruder]
    ) -> tuple[WaveSchedule, tuple[Intruder, ...]]:
        """Return the new schedule and intruders. An attack waits if it would hit what is already flying."""
        kind, speed = self.wave.attacks[self.attacks_sent], self.wave.speed
        lanes = self._ranked_lanes(kind, hives, flying)
        coming: list[Intruder] = []
        for lane in lanes:
            warning = max(round(speed * _MIN_WARNING_SECONDS), _MIN_NOTICE_GENERATIONS - lane.impact_age)
            first_id = generation * 8 + len(coming)
            group = [
                Intruder(first_id + n, lane, generation + warning + n * _CONVOY_GAP_GENERATIONS)
                for n in range(_CONVOY_GLIDERS if kind == "convoy" else 1)
            ]
            if not any(new.may_collide(old) for new in group for old in (*flying, *coming)):
                coming += group
                if kind != "pair" or len(coming) == 2:
                    break
        if lanes and not coming:
            return self._replace(next_attack_generation=generation + 6), ()
        gap = round(self.wave.attack_gap_seconds * speed) + _CONVOY_GAP_GENERATIONS * (kind == "convoy")
        schedule = self._replace(next_attack_generation=generation + gap, attacks_sent=self.attacks_sent + 1)
        return schedule, tuple(coming)

    def _ranked_lanes(self, kind: str, hives: Sequence[Point], flying: Sequence[Intruder]) -> list[Lane]:
        """Return the lanes to living hives, shuffled, with those that are least in use first."""
        lanes = [lane for lane in self.lanes if lane.hive in hives]
        lanes = [lane for lane in lanes if lane.ship.is_glider == (kind != "ship")] or lanes
        lanes = SeededRandom(self.seed, self.number, self.attacks_sent).shuffled(lanes)
        in_use = [intruder.lane for intruder in flying]
        lanes.sort(key=lambda lane: sum((used.hive == lane.hive) + (used is lane) for used in in_use))
        if (self.number, self.attacks_sent) == (1, 0):  # A game opens on a long lane, with time to learn.
            lanes.sort(key=lambda lane: lane.impact_age < _MIN_NOTICE_GENERATIONS)
        return lanes
