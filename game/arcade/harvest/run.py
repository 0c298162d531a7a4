"""A run as it stands between two seasons."""

from typing import NamedTuple

from ...world.rules.rule import Rule
from .levels import SeasonPlan, bags, catalogue, season_count, season_plan
from .seeds import Seed, grow

MAX_SEEDS = 4
_LIVES, _GENTLE_LIVES, _GENTLE_SPEED = 3, 5, 0.65
_MIN_POINTS_TO_TRAVEL = 60  # A seed that leaves less under another rule is replaced while that is in force.


class Setup(NamedTuple):
    """What is chosen before a run. The same setup and the same inputs always give the same run."""

    seed: int
    bag: str = "Meadow"
    level: int = 0  # It is an index into `levels()`.
    is_gentle: bool = False
    day: str = ""  # A daily run has its date here, as in "2027-01-31".
    is_taught: bool = False  # The first season waits for each step, and a coat takes the first sting.


class Run(NamedTuple):
    setup: Setup
    seeds: tuple[Seed, ...]
    perks: tuple[str, ...]
    lives: int
    season: int = 1  # This is the number of the season that is played next.
    score: int = 0
    has_coat: bool = False
    awaits_card: bool = False  # A card must be chosen before that season.
    results: tuple[str, ...] = ()  # Each season played has letters here: "o" order, "b" boss, "s" each sting.
    picked: tuple[tuple[str, int], ...] = ()  # It counts all the picks by apgcode, commonest first.

    @classmethod
    def start(cls, setup: Setup, kept_seed: Seed | None = None) -> "Run":
        bag = bags()[setup.bag]
        seeds = (*bag.seeds[: MAX_SEEDS - 1], kept_seed) if kept_seed else bag.seeds
        return cls(
            setup, seeds, bag.perks, _GENTLE_LIVES if setup.is_gentle else _LIVES, has_coat=setup.is_taught
        )

    @property
    def max_lives(self) -> int:
        return _GENTLE_LIVES if self.setup.is_gentle else _LIVES

    @property
    def has_won(self) -> bool:
        return self.season > season_count()

    @property
    def rule(self) -> Rule:
        """The rule of the bag, under which its seeds are bred."""
        return bags()[self.setup.bag].rule

    @property
    def plan(self) -> SeasonPlan:
        plan = season_plan(self.season, self.setup.level)
        return plan._replace(speed=plan.speed * _GENTLE_SPEED) if self.setup.is_gentle else plan

    def seeds_under(self, rule: Rule) -> tuple[Seed, ...]:
        """Return the bag for a season. Most seeds die under another rule, and those are swapped."""
        if rule == self.rule:
            return self.seeds
        loans = [entry.seed for entry in catalogue().values() if entry.rule == rule]

        def stand_in(seed: Seed) -> Seed:
            if grow(seed.cells, rule).points >= _MIN_POINTS_TO_TRAVEL:
                return seed
            worth = grow(seed.cells, self.rule).points
            loan = min(loans, key=lambda other: abs(grow(other.cells, rule).points - worth))
            loans.remove(loan)
            return loan

        return tuple(map(stand_in, self.seeds))
