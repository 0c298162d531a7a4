"""Bots that play Harvest with a human's delay, for tuning, for tests and for the hall's preview."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ...base.geometry import Position
from ...base.seeded_random import SeededRandom
from .bee import DASH, NOTHING, Input, distance, step_towards, ticks, within_flying_area
from .bosses import Gun
from .cards import Card, offered_cards, take_card
from .field import BITS, IN_VIEW, VIEW, Crop, disc
from .run import Run, Setup
from .season import SEASON_TICKS, Season
from .seeds import crop_points, grow

DELAY_TICKS = ticks(0.25)  # A bot sees the field as it was this long ago.
_DECISION_TICKS = ticks(0.1)
_DIRECTIONS = [(math.cos(turn * math.tau / 12), math.sin(turn * math.tau / 12)) for turn in range(12)]
_STRIDE = 3.2  # The bee flies this many cells between two decisions.
_HAND_ERROR = 0.8  # Its aim is off by up to this many cells.


class Style(NamedTuple):
    distance_from_fire: int  # With 0 it flies straight through.
    plans: bool = True  # It gives seeds room, and weighs the cards. Otherwise it does both at random.
    favourite_perks: Sequence[str] = ()


RECKLESS, CAREFUL, HIDING, UNPLANNED = Style(0), Style(4), Style(10), Style(4, plans=False)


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
        season, field = self._season, self._season.field
        warnings = sum(
            {planting.cells for planting in season.plantings if planting.lights_at - season.now < 60}
        )
        self._sights.append(_Sight((field.fire | warnings) & IN_VIEW, [*field.crops, *field.gliders]))
        if season.now % _DECISION_TICKS:
            return Input.towards(self._target)
        sight, margin = self._sights[0], self._style.distance_from_fire
        own_seeds = sum(
            {planting.cells for planting in season.plantings if planting.shown_at > season.now - 30}
        )
        close = BITS.grown(sight.danger | own_seeds, 2) if margin else 0
        near = BITS.grown(close, margin - 2) if margin else 0
        self._target, is_trapped = self._steer(self._goal(sight, near), close, near)
        return Input.towards(self._target, DASH if is_trapped else self._seed_to_sow(sight))

    def _goal(self, sight: _Sight, near: int) -> Position:
        season, bee = self._season, self._season.bee.position
        if season.boss.weak_spots and (self._style.distance_from_fire < 6 or season.is_overtime):
            x, y = min(season.boss.weak_spots, key=lambda spot: distance(spot, bee))
            other = max(season.boss.weak_spots, key=lambda spot: distance(spot, bee))
            out = 0.35 if season.boss.weak_spot_time_left is not None else 1.3
            return x + 0.5 + (x - other[0]) * out, y + 0.5 + (y - other[1]) * out
        if (
            isinstance(season.boss, Gun)
            and season.field.never_ripe
            and self._style.plans
            and self._style.distance_from_fire < 6
        ):
            if any(map(season.can_sow, range(len(season.seeds)))) and not season.plantings:
                x, y = BITS.middle(season.field.never_ripe & season.field.cells or season.field.never_ripe)
                return x, y + (9 if y < VIEW.height / 2 else -9)
        reachable = [
            crop
            for crop in sight.crops
            if BITS.grown(crop.mask, 2) & ~near & IN_VIEW and crop.mask & season.field.cells
        ]
        if reachable:
            return min(reachable, key=lambda crop: self._cost(crop, bee)).pieces[0].centre
        if self._wander_to is None or distance(self._wander_to, bee) < 4 or disc(self._wander_to, 3) & near:
            places = [(12 + self._random.below(72), 10 + self._random.below(34)) for _ in range(5)]
            crowded = season.in_the_way() if self._style.plans else near
            self._wander_to = min(places, key=lambda place: (disc(place, 10) & crowded).bit_count())
        return self._wander_to

    def _cost(self, crop: Crop, bee: Position) -> float:
        worth = sum(crop_points(piece.apgcode) for piece in crop.pieces)
        cost = (distance(crop.pieces[0].centre, bee) + 4) / worth**0.25
        is_early = self._style.plans and any(
            crop.mask & sowing.footprint and crop.pieces[0] not in sowing.crops
            for sowing in self._season.sowings
        )
        return cost * 3 if is_early else cost

    def _steer(self, goal: Position, close: int, near: int) -> tuple[Position, bool]:
        """Return where to fly next, and whether even the best way leads through fire."""
        x, y = bee = self._season.bee.position
        shyness = 1.5 if self._season.boss.weak_spot_time_left is None else 0.3
        goal = within_flying_area(goal)
        steps = [step_towards(bee, goal, _STRIDE)]
        if disc(bee, 9) & near:
            steps += [
                bee,
                *(within_flying_area((x + dx * _STRIDE, y + dy * _STRIDE)) for dx, dy in _DIRECTIONS),
            ]

        def risk(step: Position) -> float:
            on_the_way = disc(((x + step[0]) / 2, (y + step[1]) / 2), 1.2) & close
            there = disc(step, 1.2)
            return (
                4 * (on_the_way.bit_count() + (there & close).bit_count())
                + shyness * (disc(step, 2) & near).bit_count() / 2
            )

        best = min(steps, key=lambda step: risk(step) + 0.6 * distance(step, goal))
        error_x, error_y = (_HAND_ERROR * (2 * self._random.fraction() - 1) for _ in range(2))
        return (best[0] + error_x, best[1] + error_y), risk(best) > 20

    def _seed_to_sow(self, sight: _Sight) -> int:
        season = self._season
        ready = [index for index in range(len(season.seeds)) if season.can_sow(index)]
        if not ready or disc(season.bee.position, self._style.distance_from_fire + 2) & sight.danger:
            return NOTHING
        if not self._style.plans:
            return self._random.pick(ready) if self._random.fraction() < 0.15 else NOTHING
        in_the_way, missing = season.in_the_way(), season.order.missing
        generations_left = (SEASON_TICKS - season.clock) / 60 * season.plan.speed

        def worth(index: int) -> float:
            growth, sowing = season.growths[index], season.preview(index, season.bee.cell)
            if sowing.footprint & season.field.never_ripe and not season.plantings:
                return 1000 - growth.points
            if sowing.footprint & season.boss.territory and not season.boss.is_beaten:
                return 0
            crowding = (sowing.footprint & (in_the_way | ~IN_VIEW)).bit_count() / sowing.footprint.bit_count()
            is_in_time = (growth.burn_steps or 100) + 45 < generations_left
            wanted = 2 if missing.keys() & growth.harvest.keys() else 1
            return growth.points * wanted * is_in_time * (crowding < (0.02 if len(ready) < 2 else 0.1))

        best = max(ready, key=worth)
        return best if worth(best) > 0 else NOTHING


def choose_card(run: Run, cards: Sequence[Card], style: Style) -> Card | None:
    if not style.plans:
        return SeededRandom("harvest bot", run.setup.seed, run.season).pick(cards) if cards else None

    def worth(card: Card) -> float:
        if card.seed is None:
            favourites = list(style.favourite_perks)
            return 1000 - favourites.index(card.perk) if card.perk in favourites else 25
        new = grow(card.seed.cells, run.rule)
        old = None if card.replaces is None else grow(run.seeds[card.replaces].cells, run.rule)
        gains = [
            each.points / each.regrow_seconds / (1 + (each.burn_steps or 600) / 150) if each else 0
            for each in (new, old)
        ]
        return gains[0] - gains[1]

    return max(cards, key=worth, default=None)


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
