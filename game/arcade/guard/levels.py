"""Guard's waves, from assets/arcade/waves.toml, and when and where each of their attacks comes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ...base.geometry import Point
from ...base.resources import ASSETS
from ...base.seeded_random import SeededRandom
from ...base.work import Heartbeat
from ...world.content.toml_table import TomlTable
from .board import (
    HEAVYWEIGHT_TYPES,
    LIGHTWEIGHT_TYPES,
    PERIOD,
    VIEW,
    Gun,
    Lane,
    bomber_lane,
    gun_aimed_at,
    lanes_to,
)
from .pieces import Piece, crossings_of

_ATTACK_KINDS = ("glider", "ship", "heavy", "cross", "twins", "convoy", "bomber")
_HIVE_WIDTH = 4
# After the file's last wave its last four repeat. Each is faster, and each round of them has a piece fewer.
_REPEATED_WAVES = 4
_SPEED_UP_PER_WAVE = 1.09

_FIRST_ATTACK_SECONDS = 1.0
_REST_SECONDS = 1.3
_MIN_WARNING_SECONDS = 0.7
_MIN_NOTICE_GENERATIONS = 100  # They run from the warning to the hive, so a short lane warns for longer.
_THINKING_SECONDS = 1.5  # An attack by more than one ship warns for this much longer.
_START_DELAYS = {"twins": (0, 64), "convoy": (0, 36, 72, 108)}  # They are in generations.
_MIN_CELLS_BETWEEN_SHIPS = 7


class Wave(NamedTuple):
    title: str
    speed: float  # It is in generations a second.
    attack_gap_seconds: float
    hives: tuple[Point, ...]
    attacks: tuple[str, ...]
    stock: int  # The player may spend this much on pieces.
    has_gun: bool
    advice: str

    @property
    def is_highlife(self) -> bool:
        return "bomber" in self.attacks


def pieces_in(wave_number: int) -> list[Piece]:
    """Return the kinds of piece on offer. Each arrives with the first attack that calls for it."""
    attacks = {attack for wave in _read_waves()[:wave_number] for attack in wave.attacks}
    needs = {Piece.BLOCK: "glider", Piece.BOAT: "cross", Piece.EATER: "convoy"}
    return [piece for piece, attack in needs.items() if attack in attacks]


def warm_caches(heartbeat: Heartbeat) -> None:
    """Search every wave's lanes now, so that no frame of a game waits for it."""
    for number in range(1, len(_read_waves()) + 1):
        for wave in (get_wave(number), get_wave(number, is_mirrored=True)):
            heartbeat()
            crossings_of(_lanes_of(wave))


def _lanes_of(wave: Wave) -> tuple[Lane, ...]:
    return tuple(map(bomber_lane, wave.hives)) if wave.is_highlife else lanes_to(wave.hives, wave.has_gun)


def get_wave(number: int, is_mirrored: bool = False) -> Wave:
    """Return wave `number`, counting from 1. There is no last wave."""
    waves = _read_waves()
    if (beyond_file := number - len(waves)) <= 0:
        wave = waves[number - 1]
    else:
        wave, last = waves[(beyond_file - 1) % _REPEATED_WAVES - _REPEATED_WAVES], waves[-1]
        speed_up = _SPEED_UP_PER_WAVE**beyond_file
        gap = min(wave.attack_gap_seconds, last.attack_gap_seconds) / speed_up
        stock = max(1, wave.stock - 1 - (beyond_file - 1) // _REPEATED_WAVES)
        wave = wave._replace(speed=last.speed * speed_up, attack_gap_seconds=gap, stock=stock, advice="")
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
    if "bomber" in attacks and set(attacks) != {"bomber"}:
        raise table.error("bombers need HighLife, so they fly in a wave of their own.", "attacks")
    return Wave(
        title=table.text("news"),
        speed=table.number("speed", minimum=1),
        attack_gap_seconds=table.number("gap", minimum=1) / 10,
        hives=table.points("hives"),
        attacks=attacks,
        stock=table.number("stock", minimum=1),
        has_gun=table.flag("gun"),
        advice=table.text("advice", ""),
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

    def has_arrived(self, generation: int) -> bool:
        return generation >= self.impact_generation

    def may_collide(self, other: Intruder) -> bool:
        first = max(self.start_generation, other.start_generation)
        last = min(self.start_generation + self.lane.exit_age, other.start_generation + other.lane.exit_age)
        for generation in range(first, last, PERIOD):
            (x, y), (other_x, other_y) = (each.lane.middle(each.age(generation)) for each in (self, other))
            if max(abs(x - other_x), abs(y - other_y)) < _MIN_CELLS_BETWEEN_SHIPS * (
                1 + self.lane.ship.is_bomber
            ):
                return True
        return False


class WaveSchedule(NamedTuple):
    """How far one wave has got. It never changes: each attack gives a new schedule."""

    seed: int
    number: int
    wave: Wave
    lanes: tuple[Lane, ...]
    gun: Gun | None
    next_attack_generation: int
    attacks_sent: int = 0
    next_wave_generation: int | None = None  # It is set once this wave has been cleared.

    @classmethod
    def start(cls, seed: int, number: int, generation: int) -> WaveSchedule:
        wave = get_wave(number, is_mirrored=SeededRandom(seed, number).fraction() < 0.5)
        first_attack = generation + round(_FIRST_ATTACK_SECONDS * wave.speed)
        gun = gun_aimed_at(wave.hives[0])._replace(start_generation=first_attack) if wave.has_gun else None
        return cls(seed, number, wave, _lanes_of(wave), gun, first_attack)

    @property
    def has_sent_all(self) -> bool:
        return self.attacks_sent == len(self.wave.attacks)

    @property
    def ships_to_come(self) -> int:
        attacks = self.wave.attacks[self.attacks_sent :]
        return sum(2 if kind == "cross" else len(_START_DELAYS.get(kind, (0,))) for kind in attacks)

    def is_attack_due(self, generation: int) -> bool:
        return not self.has_sent_all and generation >= self.next_attack_generation

    def cleared(self, generation: int) -> WaveSchedule:
        return self._replace(next_wave_generation=generation + round(_REST_SECONDS * self.wave.speed))

    def next_wave(self, generation: int) -> WaveSchedule:
        return WaveSchedule.start(self.seed, self.number + 1, generation)

    def next_attack(
        self, generation: int, hives: Sequence[Point], flying: Sequence[Intruder]
    ) -> tuple[WaveSchedule, tuple[Intruder, ...]]:
        """Return the new schedule and intruders. An attack waits if it would hit what is already flying."""
        kind, speed = self.wave.attacks[self.attacks_sent], self.wave.speed
        formations = list(self._formations(kind, hives, flying))
        if not formations:  # The hives leave no lane for it, and to wait for one would never end.
            return self._replace(attacks_sent=self.attacks_sent + 1), ()
        for formation in formations:
            notice = min(delay + lane.impact_age for lane, delay in formation)
            warning = max(round(speed * _MIN_WARNING_SECONDS), _MIN_NOTICE_GENERATIONS - notice)
            start = generation + warning + round(speed * _THINKING_SECONDS) * (len(formation) > 1)
            coming = tuple(
                Intruder(generation * 8 + n, lane, start + delay) for n, (lane, delay) in enumerate(formation)
            )
            if not any(new.may_collide(old) for new in coming for old in flying):
                due = coming[-1].start_generation + round(self.wave.attack_gap_seconds * speed)
                return self._replace(next_attack_generation=due, attacks_sent=self.attacks_sent + 1), coming
        return self._replace(next_attack_generation=generation + 6), ()

    def _formations(
        self, kind: str, hives: Sequence[Point], flying: Sequence[Intruder]
    ) -> Iterator[list[tuple[Lane, int]]]:
        """Yield each way to make the attack, as its ships' lanes and delays. The best ways come first."""
        random = SeededRandom(self.seed, self.number, self.attacks_sent)
        in_use = [intruder.lane for intruder in flying]

        def crowding(lane: Lane) -> int:
            # A game opens with time to learn, and large reactions need room away from the hives.
            needs_room = (self.number, self.attacks_sent) == (1, 0) or kind in (*_START_DELAYS, "heavy")
            is_cramped = needs_room and lane.impact_age * abs(lane.ship.dx) < _MIN_NOTICE_GENERATIONS
            users = sum((used.hive == lane.hive) + (used is lane) for used in in_use)
            return users + 10 * is_cramped + 100 * (lane.hive not in hives)

        if kind == "cross":
            crossings = random.shuffled(crossings_of(self.lanes))
            for first, second, delay, _ in sorted(crossings, key=lambda c: crowding(c[0]) + crowding(c[1])):
                yield [(first, max(0, -delay)), (second, max(0, delay))]
            return
        types = {"ship": LIGHTWEIGHT_TYPES, "heavy": HEAVYWEIGHT_TYPES}.get(kind)
        lanes = [lane for lane in self.lanes if (lane.ship in types if types else lane.ship.dy)]
        lanes = [lane for lane in lanes if lane.hive in hives] or lanes
        for lane in sorted(random.shuffled(lanes), key=crowding):
            yield [(lane, delay) for delay in _START_DELAYS.get(kind, (0,))]
