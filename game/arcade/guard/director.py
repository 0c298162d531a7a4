"""Decides when each attack of a wave comes, and down which lane."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...base.geometry import Point
from ...base.seeded_random import SeededRandom
from .lanes import Gun, Intruder, Lane, gun_aimed_at, lanes_to
from .levels import Wave, wave

_OPENING, _REST = 1.0, 1.3  # seconds before a wave's first warning, and after its last hit
_WARNING = 0.7
_NOTICE = 100  # generations from the warning to the hive, at least: a short lane shows earlier
_CONVOY, _CONVOY_GAP = 3, 44  # gliders; generations


class Director(NamedTuple):
    seed: int
    number: int
    wave: Wave
    hives: tuple[Point, ...]
    lanes: tuple[Lane, ...]
    gun: Gun | None
    due: int  # the generation of the next attack
    sent: int = 0
    rests_until: int | None = None

    @classmethod
    def of(cls, seed: int, number: int, hive_count: int, generation: int) -> Director:
        plan = wave(number, is_mirrored=SeededRandom(seed, number).fraction() < 0.5)
        hives, due = plan.hives[:hive_count], generation + round(_OPENING * plan.speed)
        gun = gun_aimed_at(hives[0])._replace(born=due) if plan.has_gun else None
        return cls(seed, number, plan, hives, lanes_to(hives, plan.has_gun), gun, due)

    @property
    def is_spent(self) -> bool:
        return self.sent == len(self.wave.attacks)

    def is_due(self, generation: int) -> bool:
        return not self.is_spent and generation >= self.due

    def resting(self, generation: int) -> Director:
        return self._replace(rests_until=generation + round(_REST * self.wave.speed))

    def following(self, hive_count: int, generation: int) -> Director:
        return Director.of(self.seed, self.number + 1, hive_count, generation)

    def attack(
        self, generation: int, hives: Sequence[Point], flying: Sequence[Intruder]
    ) -> tuple[Director, tuple[Intruder, ...]]:
        """What comes next. It waits a little if it would collide with what is already flying."""
        kind, speed = self.wave.attacks[self.sent], self.wave.speed
        lanes = [lane for lane in self.lanes if lane.hive in hives]
        lanes = [lane for lane in lanes if lane.craft.is_glider == (kind != "ship")] or lanes
        lanes = SeededRandom(self.seed, self.number, self.sent).shuffled(lanes)
        lanes.sort(key=lambda lane: sum((i.lane.hive == lane.hive) + (i.lane is lane) for i in flying))
        if (self.number, self.sent) == (1, 0):  # a game opens on a long lane, with time to learn
            lanes.sort(key=lambda lane: lane.hits < _NOTICE)
        coming: list[Intruder] = []
        for lane in lanes:
            first = generation + max(round(speed * _WARNING), _NOTICE - lane.hits)
            length = _CONVOY if kind == "convoy" else 1
            number = generation * 8 + len(coming)
            more = [Intruder(number + n, lane, first + n * _CONVOY_GAP) for n in range(length)]
            if not any(new.may_meet(old) for new in more for old in (*flying, *coming)):
                coming += more
                if kind != "pair" or len(coming) == 2:
                    break
        if lanes and not coming:
            return self._replace(due=generation + 6), ()
        due = generation + round(self.wave.gap * speed) + (_CONVOY_GAP if kind == "convoy" else 0)
        return self._replace(due=due, sent=self.sent + 1), tuple(coming)
