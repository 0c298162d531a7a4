"""Bots that play Harvest with a human's delay and an unsteady hand, for tuning and for tests."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from ...base.geometry import Position
from ...base.seeded_random import SeededRandom
from .bee import DASH, NOTHING, Input, distance, step_towards, ticks, within_flying_area
from .cards import Card, offered_cards, take_card
from .field import BITS, IN_VIEW, VIEW, Crop, disc
from .run import Run, Setup
from .season import Season
from .seeds import Seed, crop_points, grow
from .weather import Source

DELAY_TICKS = ticks(0.25)  # A bot sees the field as it was this long ago.
_DECISION_TICKS = ticks(0.1)
_DIRECTIONS = [(math.cos(turn * math.tau / 12), math.sin(turn * math.tau / 12)) for turn in range(12)]
_STRIDE = 3.2  # The bee flies this many cells between two decisions.
_HAND_ERROR = 0.8  # Its aim is off by up to this many cells.
_TOO_CLOSE = 2
_TRAPPED_RISK = 20


class Style(NamedTuple):
    distance_from_fire: int  # With 0 it flies straight through fire, though it does leave its own seeds.
    plans: bool = True  # It gives seeds room, and weighs the cards. Otherwise it does both at random.
    favourite_perks: Sequence[str] = ()

    @property
    def is_timid(self) -> bool:
        return self.distance_from_fire > 6


BUILDS = {
    "Daredevil": ("Daredevil", "Dash", "Storm caller", "Cool head", "Fire dancer", "Net"),
    "Farmer": ("Prize grower", "Merchant", "Botanist", "Wax coat", "Hive mind", "Vintage", "Green thumb"),
    "Chain": ("Slow honey", "Queen bee", "Pollen burst", "Long tongue", "Drone", "Clockwork", "Mason"),
}
_STRONG_PERKS = (
    "Slow honey",
    "Prize grower",
    "Queen bee",
    "Botanist",
    "Long tongue",
    "Pollen burst",
    "Merchant",
)
CAREFUL = Style(4, favourite_perks=_STRONG_PERKS)
RECKLESS, HIDING = CAREFUL._replace(distance_from_fire=0), CAREFUL._replace(distance_from_fire=12)
UNPLANNED = Style(4, plans=False)


class _Sight(NamedTuple):
    danger: int
    crops: list[Crop]


class Bot:
    def __init__(self, season: Season, style: Style) -> None:
        self._season, self._style = season, style
        self._random = SeededRandom("harvest bot", season.run.setup.seed, season.run.season)
        self._sights: deque[_Sight] = deque(maxlen=DELAY_TICKS + 1)
        self._target = season.bee.position
        self._wander_to: Position | None = None

    def next_input(self) -> Input:
        season, margin = self._season, self._style.distance_from_fire
        due_soon = (each.cells for each in season.plantings if each.lights_at - season.now < ticks(1))
        danger = reduce(or_, due_soon, season.field.fire) & IN_VIEW
        self._sights.append(_Sight(danger, [*season.ripe_crops(), *season.field.gliders]))
        if season.now % _DECISION_TICKS:
            return Input.towards(self._target)
        sight = self._sights[0]
        own_seeds = (each.cells for each in season.plantings if each.source is Source.PLAYER)
        close = BITS.grown(reduce(or_, own_seeds, sight.danger if margin else 0), _TOO_CLOSE)
        rings = [close]  # Each reaches two cells further from the fire than the last.
        for _ in range(max(1, (margin - _TOO_CLOSE) // 2)):
            rings.append(BITS.grown(rings[-1], 2))
        self._target, risk = self._steer(self._goal(sight, rings[-1]), rings)
        return Input.towards(self._target, DASH if risk > _TRAPPED_RISK else self._seed_to_sow(sight))

    def _goal(self, sight: _Sight, avoided: int) -> Position:
        season, bee = self._season, self._season.bee.position
        if goal := self._boss_goal():
            return goal
        still_there = [crop for crop in sight.crops if crop.mask & season.field.cells]
        if reachable := [crop for crop in still_there if BITS.grown(crop.mask, 2) & ~avoided & IN_VIEW]:
            daring = 0 if self._style.is_timid else BITS.grown(sight.danger, int(season.traits.daring_reach))
            return (
                min(reachable, key=lambda crop: self._cost(crop) / (2 if crop.mask & daring else 1))
                .pieces[0]
                .centre
            )
        if (
            self._wander_to is None
            or distance(self._wander_to, bee) < 4
            or disc(self._wander_to, 3) & avoided
        ):
            places = [(12 + self._random.below(72), 10 + self._random.below(34)) for _ in range(5)]
            busy = avoided | season.sower.footprints | season.boss.lane if self._style.plans else avoided
            self._wander_to = min(places, key=lambda place: (disc(place, 10) & busy).bit_count())
        return self._wander_to

    def _boss_goal(self) -> Position | None:
        season, boss, bee = self._season, self._season.boss, self._season.bee.position
        if self._style.is_timid and not season.is_overtime:
            return None
        if boss.weak_spots:
            near, far = sorted(
                ((x + 0.5, y + 0.5) for x, y in boss.weak_spots), key=lambda at: distance(at, bee)
            )
            return step_towards(near, far, -7 if boss.weak_spot_time_left is None else -2)
        gun = season.field.never_ripe
        if (
            gun
            and not gun & season.sower.footprints
            and any(map(season.can_sow, range(len(season.sower.seeds))))
        ):
            x, y = BITS.middle(gun & season.field.cells or gun)
            return x, y + (10 if y < VIEW.height / 2 else -10)
        return None

    def _cost(self, crop: Crop) -> float:
        worth = sum(crop_points(piece.apgcode) for piece in crop.pieces)
        return (distance(crop.pieces[0].centre, self._season.bee.position) + 4) / math.sqrt(math.sqrt(worth))

    def _steer(self, goal: Position, rings: list[int]) -> tuple[Position, float]:
        """Return where to fly next, and the risk of that."""
        x, y = bee = self._season.bee.position
        shyness = 0.75 if self._season.boss.weak_spot_time_left is None else 0.15
        goal = within_flying_area(goal)
        steps = [step_towards(bee, goal, _STRIDE)]
        if disc(bee, 6) & rings[-1]:
            steps += [
                bee,
                *(within_flying_area((x + dx * _STRIDE, y + dy * _STRIDE)) for dx, dy in _DIRECTIONS),
            ]

        def risk(step: Position) -> float:
            path, around = disc(((x + step[0]) / 2, (y + step[1]) / 2), 1.2), disc(step, 2)
            too_close = (path & rings[0]).bit_count() + (disc(step, 1.2) & rings[0]).bit_count()
            return 4 * too_close + shyness * sum((around & ring).bit_count() for ring in rings[1:])

        best = min(steps, key=lambda step: risk(step) + 0.6 * distance(step, goal))
        error_x, error_y = (_HAND_ERROR * (2 * self._random.fraction() - 1) for _ in range(2))
        return (best[0] + error_x, best[1] + error_y), risk(best) / (len(rings) - 1)

    def _seed_to_sow(self, sight: _Sight) -> int:
        season, sower = self._season, self._season.sower
        ready = [index for index in range(len(sower.seeds)) if season.can_sow(index)]
        if not ready or disc(season.bee.position, self._style.distance_from_fire + 2) & sight.danger:
            return NOTHING
        if not self._style.plans:
            return self._random.pick(ready) if self._random.fraction() < 0.15 else NOTHING

        def worth(index: int) -> float:
            growth, sowing = sower.growths[index], sower.preview(index, season.bee.cell)
            if sowing.footprint & season.field.never_ripe & ~sower.footprints and not season.plantings:
                return 10_000 - (growth.burn_steps or 300)
            if sowing.footprint & (season.boss.territory | season.boss.lane) or not season.ripens_in_time(
                index
            ):
                return 0
            if season.is_crowded(sowing):  # It is worth sowing only if there is nothing else to do.
                return 0.1 * (not sight.crops and not sowing.footprint & sower.footprints)
            return growth.points * (2 if season.order.missing.keys() & growth.harvest.keys() else 1)

        best_worth, best = max((worth(index), index) for index in ready)
        return best if best_worth else NOTHING


def choose_card(run: Run, cards: Sequence[Card], style: Style) -> Card | None:
    if not style.plans:
        return SeededRandom("harvest bot", run.setup.seed, run.season).pick(cards) if cards else None

    def points_per_second(seed: Seed) -> float:
        growth = grow(seed.cells, run.rule)
        return growth.points / growth.regrow_seconds / (1 + (growth.burn_steps or 900) / 100)

    def worth(card: Card) -> float:
        if card.seed is None:
            return 40 - style.favourite_perks.index(card.perk) if card.perk in style.favourite_perks else 10
        return points_per_second(card.seed) - (
            0 if card.replaces is None else points_per_second(run.seeds[card.replaces])
        )

    best = max(cards, key=worth, default=None)
    return best if best and worth(best) > 0 else None


def play_season(run: Run, style: Style, watch: Callable[[Season], None] = lambda _: None) -> Season:
    """Play the run's next season to its end. `watch` is called after every tick."""
    season = Season(run)
    bot = Bot(season, style)
    while not season.is_over:
        season.tick(bot.next_input())
        watch(season)
    return season


def play_run(setup: Setup, style: Style, watch: Callable[[Season], None] = lambda _: None) -> Iterator[Run]:
    """Yield the run after each season, until it is lost or won."""
    run = Run.start(setup)
    while run.lives and not run.has_won:
        if run.awaits_card:
            run = take_card(run, choose_card(run, offered_cards(run), style))
        yield (run := play_season(run, style, watch).run_after())
