"""What picks score: the bonuses, the chain and the season's order."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...base.geometry import Position
from ...base.seeded_random import SeededRandom
from .bee import TICKS_PER_SECOND, Event, EventKind, distance, ticks
from .field import GLIDER, Crop, Piece
from .levels import Traits
from .seeds import Growth, crop_points

BLOCK, BEEHIVE = "xs4_33", "xs6_696"
_HIVE_REACH = 14
_MAX_AGEING = 2
_ORDER_POINTS, _ORDER_POINTS_PER_SEASON = 300, 200


class Pick(NamedTuple):
    """One object as it is picked, with what its score depends on."""

    piece: Piece
    is_perfect: bool
    is_daring: bool
    is_loot: bool  # It lay in the puffer's trail.
    seconds_ripe: float


class Order:
    """A request for the most valuable shapes of two of the player's seeds."""

    def __init__(self, growths: Sequence[Growth], season: int, is_busy: bool, random: SeededRandom) -> None:
        """A season `is_busy` if it has a famous pattern, and its order is then smaller."""
        self.wanted: dict[str, int] = {}
        for growth in random.shuffled(growths):
            kinds = sorted(growth.harvest.keys() - self.wanted.keys())
            if kinds and len(self.wanted) < 2:
                code = max(kinds, key=crop_points)
                is_quick = (growth.burn_steps or 0) < 100  # There is time to sow a quick seed more often.
                self.wanted[code] = growth.harvest[code] * (2 if is_quick and not is_busy else 1)
        self.wanted = self.wanted or {BLOCK: 6}
        self.picked = Counter[str]()
        self.points = _ORDER_POINTS + _ORDER_POINTS_PER_SEASON * season

    @property
    def is_filled(self) -> bool:
        return not self.missing

    @property
    def missing(self) -> Counter[str]:
        return Counter(self.wanted) - self.picked


class Scorer:
    def __init__(self, traits: Traits) -> None:
        self._traits = traits
        self.points = 0
        self.picked = Counter[str]()  # It counts this season's picks by apgcode.
        self.chain = 0  # This many picks have followed each other closely.
        self.multiplier = 1  # Each daring pick raises it, until the chain ends.
        self._chain_ticks = self._graze_ticks = 0

    @property
    def chain_time_left(self) -> float:
        """The share of the chain's time that is left, from 0 to 1."""
        return self._chain_ticks / ticks(self._traits.chain_seconds)

    def tick(self) -> None:
        self._chain_ticks = max(0, self._chain_ticks - 1)
        if not self._chain_ticks:
            self.break_chain()

    def break_chain(self) -> None:
        self.chain, self.multiplier, self._chain_ticks = 0, 1, 0

    def score(self, pick: Pick, crops: Sequence[Crop]) -> Event:
        """Score a pick. `crops` are those on the field, which a beehive may count as neighbours."""
        piece, traits = pick.piece, self._traits
        points = self._base_points(piece, crops)
        points *= traits.perfect_factor if pick.is_perfect else traits.wild_factor
        points *= traits.daring_factor if pick.is_daring else 1
        points *= 2 if pick.is_loot else 1
        points *= traits.oscillator_factor if piece.apgcode.startswith("xp") else 1
        points *= 1 if self.picked[piece.apgcode] else traits.first_of_kind_factor
        points *= min(_MAX_AGEING, 1 + traits.ageing_per_second * int(pick.seconds_ripe))
        self.picked[piece.apgcode] += 1
        self.chain, self._chain_ticks = self.chain + 1, ticks(traits.chain_seconds)
        bonuses = ["Perfect"] * pick.is_perfect + ["Daring"] * pick.is_daring + ["Robbed"] * pick.is_loot
        total = self.add(round(points) * self.multiplier)
        self.multiplier = min(int(traits.max_multiplier), self.multiplier + pick.is_daring)
        return Event(EventKind.PICKED, piece.centre, total, " ".join(bonuses), piece)

    def graze(self, at: Position) -> Event | None:
        """Count one tick close to fire, which scores twice a second."""
        self._chain_ticks = ticks(self._traits.chain_seconds) if self.chain else 0
        self._graze_ticks += 1
        if self._graze_ticks % (TICKS_PER_SECOND // 2):
            return None
        return Event(EventKind.GRAZED, at, self.add(round(self._traits.graze_points / 2) * self.multiplier))

    def add(self, points: int) -> int:
        self.points += points
        return points

    def _base_points(self, piece: Piece, crops: Sequence[Crop]) -> float:
        traits, code = self._traits, piece.apgcode
        if code == GLIDER:
            return traits.glider_points
        if code == BLOCK:
            return crop_points(code) + traits.points_per_earlier_block * self.picked[code]
        if code == BEEHIVE and traits.points_per_hive_neighbour:
            others = (other for crop in crops for other in crop.pieces if other is not piece)
            neighbours = sum(distance(other.centre, piece.centre) <= _HIVE_REACH for other in others)
            return crop_points(code) + traits.points_per_hive_neighbour * neighbours
        return crop_points(code)
