"""One season of play. It advances a tick at a time, so the frame rate never changes what happens."""

from collections import Counter, deque
from collections.abc import Iterable
from functools import reduce
from itertools import product
from operator import or_

from ...base.geometry import Point, Position
from ...base.seeded_random import SeededRandom
from .bee import DASH, TICKS_PER_SECOND, Bee, Event, EventKind, Input, distance, step_towards, ticks
from .bosses import BOSSES
from .field import BITS, IN_VIEW, VIEW, Crop, Field, Piece, disc, placed
from .levels import traits_of
from .run import Run
from .scoring import Order, Pick, Scorer
from .seeds import parse_rows
from .sowing import Sower, Sowing
from .weather import Planting, Source, Weather

SEASON_TICKS, FUSE_TICKS = ticks(30), ticks(1)
STING_REACH = 1.0  # A cell stings if its middle is this close to the bee's.
# A cell stings only if fire or a warning showed within `FAIR_REACH` cells of it, `FAIR_TICKS` before.
# Nor does one that has stopped changing, or that was part of a crop within `_CATCHING_FIRE_TICKS`.
FAIR_REACH, FAIR_TICKS = 4, ticks(0.35)
SAFE_TICKS, _CATCHING_FIRE_TICKS = ticks(2), ticks(0.7)
_SOWING_GAP_TICKS = ticks(0.7)
_CLOSE_TO_FIRE = 4.5
_VICTORY_TICKS = ticks(5)  # A season that ran over goes on for this long once its boss is beaten.
_BOSS_HEAD_START_SECONDS = 4.5  # Seeds wait this long, or their fire would wreck a famous pattern unseen.
_BOSS_POINTS_PER_SEASON = 250
# A season starts with one of these crops towards each corner.
_FIRST_CROPS = ("OO/OO", ".OO./O..O/.OO.", "OOO", ".O./O.O/.OO", ".OO./O..O/.O.O/..O.", "OO./O.O/.OO")


class Season:
    def __init__(self, run: Run) -> None:
        self.run, self.plan, self.traits = run, run.plan, traits_of(run.perks)
        self.rule = self.plan.rule or run.rule
        self.sower = Sower(
            run.seeds_under(self.rule), self.rule, _BOSS_HEAD_START_SECONDS * bool(self.plan.boss)
        )
        self.field = Field(self.rule, nets_gliders=bool(self.traits.glider_points))
        self.bee, self.scorer = Bee(), Scorer(self.traits)
        self.drone: Position | None = self.bee.position if self.traits.drone_speed else None
        self.lives, self.has_coat, self.result = run.lives, run.has_coat, ""
        self.boss = BOSSES[self.plan.boss](self.field, self._random("boss"))
        self._order_random = self._random("orders")
        self.order = self._new_order()
        self.plantings: list[Planting] = []
        self.inputs: list[Input] = []  # There is one for each tick so far.
        self.scores: list[int] = []  # This is the score after each tick.
        self.events: list[Event] = []  # These happened in the last tick.
        self.clock, self.last_tick = 0, SEASON_TICKS
        self.is_practice = run.setup.is_taught and run.season == 1  # The clock waits, and stings are free.
        self._weather = Weather(
            self.plan, self.rule, int(self.traits.extra_wild_seeds), self._random("weather")
        )
        self._dangers_shown = deque([0], maxlen=FAIR_TICKS)  # It has each recent tick's fire and warnings.
        self._recent_crops = deque([0], maxlen=_CATCHING_FIRE_TICKS)
        self._generations_due, self._next_sowing = 0.0, 0
        random = self._random("crops")
        for rows, (dx, dy) in zip(random.shuffled(_FIRST_CROPS), product((-1, 1), (-1, 1)), strict=False):
            at = VIEW.centre[0] + dx * (14 + random.below(20)), VIEW.centre[1] + dy * (9 + random.below(9))
            self.field.add_ripe(placed(parse_rows(rows), at))

    @property
    def now(self) -> int:
        return len(self.inputs)

    @property
    def score(self) -> int:
        return self.run.score + self.scorer.points

    @property
    def order_points(self) -> int:
        """What the order would pay if it were filled now."""
        return round(self.order.points * self.traits.order_factor) * self.scorer.multiplier

    @property
    def is_overtime(self) -> bool:
        return self.clock >= self.last_tick and self.boss.must_be_beaten and not self.boss.is_beaten

    @property
    def is_over(self) -> bool:
        return not self.lives or (self.clock >= self.last_tick and not self.is_overtime)

    def run_after(self) -> Run:
        """Return the run as this season leaves it."""
        return self.run._replace(
            lives=self.lives,
            season=self.run.season + bool(self.lives),
            score=self.score,
            has_coat=self.has_coat,
            awaits_card=bool(self.lives),
            results=(*self.run.results, self.result),
            picked=tuple((Counter(dict(self.run.picked)) + self.scorer.picked).most_common()),
        )

    def can_sow(self, index: int) -> bool:
        return (
            0 <= index < len(self.sower.seeds)
            and not self.sower.regrow_seconds[index]
            and self.now >= self._next_sowing
        )

    @property
    def has_sown(self) -> bool:
        return self._next_sowing > 0

    def ripens_in_time(self, index: int) -> bool:
        seconds = 2 + (self.sower.growths[index].burn_steps or 0) / self.plan.speed
        return self.clock + ticks(seconds) < self.last_tick or (
            not self.boss.is_beaten and self.boss.must_be_beaten
        )

    def sowing_places(self, cell: Point) -> list[Point]:
        twin = VIEW.width - 1 - cell[0], VIEW.height - 1 - cell[1]
        return [cell, twin] if self.traits.twin_seeds else [cell]

    def is_crowded(self, sowing: Sowing) -> bool:
        """Return whether a sowing would meet something, or leave crops out of reach."""
        busy = self.field.cells | self._warnings() | self.sower.footprints | self.boss.lane
        crops = BITS.pack(cell for piece in sowing.crops for cell in piece.cells)
        return bool(sowing.footprint & IN_VIEW & BITS.grown(busy, 2) or crops & ~IN_VIEW)

    @property
    def daring_zone(self) -> int:
        """A crop that has a cell here is close to fire."""
        return BITS.grown(self.field.fire & IN_VIEW, int(self.traits.daring_reach))

    def ripe_crops(self) -> list[Crop]:
        return [crop for crop in self.field.crops if not self.sower.is_unripe(crop)]

    def tick(self, player: Input) -> None:
        self.inputs.append(player)
        self.events = []
        self.bee.fly(player.target)
        if player.action == DASH and self.bee.dash(self.traits.dash_cells):
            self.events.append(Event(EventKind.DASHED, self.bee.position))
        elif self.can_sow(player.action):
            self._sow(player.action)
        self.sower.regrow(self.traits.regrow_rate / TICKS_PER_SECOND)
        self.scorer.tick()
        self._bring_plantings()
        is_close = bool(disc(self.bee.position, _CLOSE_TO_FIRE) & self.field.fire)
        self._advance_field(1 - self.traits.slowing * is_close)
        if is_close and self.traits.graze_points and (event := self.scorer.graze(self.bee.position)):
            self.events.append(event)
        self._pick_near(self.bee.position, self.traits.pick_reach)
        self._fly_drone()
        self._check_sting()
        self._reward_boss()
        self.scores.append(self.score)

    def _random(self, purpose: str) -> SeededRandom:
        return SeededRandom("harvest", self.run.setup.seed, self.run.season, purpose)

    def _new_order(self) -> Order:
        return Order(self.sower.growths, self.run.season, bool(self.plan.boss), self._order_random)

    def _warnings(self) -> int:
        return reduce(or_, (planting.cells for planting in self.plantings), 0)

    def _sow(self, index: int) -> None:
        for x, y in self.sowing_places(self.bee.cell):
            cells, centre = self.sower.sow(index, (x, y)).seed_cells, (x + 0.5, y + 0.5)
            self.plantings.append(Planting(cells, centre, Source.PLAYER, self.now, self.now + FUSE_TICKS))
            self.events.append(Event(EventKind.SOWN, centre))
        self._next_sowing = self.now + _SOWING_GAP_TICKS

    def _bring_plantings(self) -> None:
        """Announce what is due, and light what has been shown for long enough."""
        if not self.is_practice:
            self.clock += 1
            keep_clear = self.sower.footprints | self.boss.territory | self.boss.lane
            weather = self._weather.plantings(self.clock % SEASON_TICKS, self.now, self.bee.cell, keep_clear)
            for planting in (*weather, *self.boss.plantings(self.now)):
                self.plantings.append(planting)
                self.events.append(Event(EventKind.WARNED, planting.centre))
        for planting in [each for each in self.plantings if each.lights_at <= self.now]:
            self.plantings.remove(planting)
            self.field.clear(planting.clears)
            self.field.add(planting.cells)
            self.events.append(Event(EventKind.LIT, planting.centre))
            if planting.source is Source.BOSS:
                self.boss.on_landed(planting)
            elif planting.source is Source.PLAYER:
                self.sower.on_lit(planting.cells)

    def _advance_field(self, pace: float) -> None:
        self._generations_due += pace * self.plan.speed / TICKS_PER_SECOND
        if self._generations_due < 1:
            return
        self._generations_due -= 1
        self.field.step()
        self.sower.after_generation(self.field)
        for event in self.boss.after_generation(self.now, self.bee.position):
            points = _BOSS_POINTS_PER_SEASON * self.run.season * (event.kind is EventKind.BOSS_HIT)
            self.events.append(event._replace(points=self.scorer.add(points)))

    def _pick_near(self, position: Position, reach: float) -> None:
        near = disc(position, reach)
        if not near & self.field.cells:
            return
        touched = [crop for crop in (*self.ripe_crops(), *self.field.gliders) if crop.mask & near]
        is_bee = position == self.bee.position
        crops = self.field.crops  # Neighbours are counted as they stood before this tick.
        for crop in (*touched, *self._same_kind_near(touched)):
            is_daring = is_bee and bool(crop.mask & self.daring_zone)
            self.field.take(crop)
            seconds_ripe = (self.field.generation - crop.ripened_at) / self.plan.speed
            for piece in crop.pieces:
                is_perfect = piece.cells in self.sower.perfect_places
                is_loot = not is_perfect and self.boss.claims(piece)
                self._count(
                    self.scorer.score(Pick(piece, is_perfect, is_daring, is_loot, seconds_ripe), crops), piece
                )
            self.sower.on_picked(crop)
            self.is_practice &= not crop.ripened_at  # The crops that a season starts with do not count.

    def _same_kind_near(self, touched: list[Crop]) -> Iterable[Crop]:
        reach, picked = self.traits.same_kind_reach, [piece for crop in touched for piece in crop.pieces]
        return [
            crop
            for crop in (self.ripe_crops() if reach else ())
            if crop not in touched
            and any(
                a.apgcode == b.apgcode and distance(a.centre, b.centre) <= reach
                for a in picked
                for b in crop.pieces
            )
        ]

    def _count(self, picked: Event, piece: Piece) -> None:
        """Apply all that follows from a pick, apart from its score."""
        self.events.append(picked)
        if piece.apgcode.startswith("xp"):
            self.sower.regrow(self.traits.regrowth_per_oscillator)
        was_filled = self.order.is_filled
        self.order.picked[piece.apgcode] += 1
        if self.order.is_filled and not was_filled:
            points = self.scorer.add(self.order_points)
            self.events.append(Event(EventKind.ORDER_FILLED, self.bee.position, points, "Order filled!"))
            self.result += "o"
            self.has_coat |= bool(self.traits.coats)
            if self.traits.repeat_orders:
                self.order = self._new_order()

    def _fly_drone(self) -> None:
        if (drone := self.drone) is None:
            return
        places = [
            crop.pieces[0].centre
            for crop in self.ripe_crops()
            if VIEW.contains(*map(int, crop.pieces[0].centre))
        ]
        target = min(places, key=lambda place: distance(place, drone), default=self.bee.position)
        self.drone = step_towards(drone, target, self.traits.drone_speed / TICKS_PER_SECOND)
        if places:
            self._pick_near(self.drone, 2)

    def _check_sting(self) -> None:
        fire, bee = self.field.fire, self.bee
        if touching := 0 if bee.safe_ticks else disc(bee.position, STING_REACH) & fire:
            touching &= ~reduce(or_, self._recent_crops, self.field.harmless)
        if touching and BITS.grown(touching, FAIR_REACH) & self._dangers_shown[0]:
            bee.safe_ticks = SAFE_TICKS
            self.scorer.break_chain()
            if self.is_practice or self.has_coat:
                text = "That would sting!" if self.is_practice else "Saved by your coat"
                self.has_coat &= self.is_practice
                self.events.append(Event(EventKind.SHIELDED, BITS.middle(touching), text=text))
            else:
                self.lives, self.result = self.lives - 1, self.result + "s"
                self.events.append(Event(EventKind.STUNG, BITS.middle(touching)))
        self._dangers_shown.append((fire | self._warnings()) & IN_VIEW)
        self._recent_crops.append(self.field.crop_area)

    def _reward_boss(self) -> None:
        if self.boss.needed and self.boss.is_beaten and "b" not in self.result and self.lives:
            self.result += "b"
            self.last_tick = max(self.last_tick, self.clock + _VICTORY_TICKS * self.boss.must_be_beaten)
            text = "A life back!" if self.lives < self.run.max_lives else "Goal met!"
            self.lives = min(self.run.max_lives, self.lives + 1)
            points = self.scorer.add(2 * _BOSS_POINTS_PER_SEASON * self.run.season)
            self.events.append(Event(EventKind.BOSS_BEATEN, self.bee.position, points, text))
