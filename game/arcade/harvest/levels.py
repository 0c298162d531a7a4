"""Harvest's data, from assets/arcade/harvest: seeds, bags, perks, seasons and levels."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ...base.resources import ASSETS
from ...world.content.toml_table import TomlTable
from ...world.rules.life import HIGHLIFE, LIFE
from ...world.rules.parse import parse_rule
from ...world.rules.rule import Rule
from .seeds import Seed, parse_rows

MAX_SPEED = 28  # It is in generations a second. Any faster, fire could no longer be read.
CARD_KINDS = ("seed", "perk", "bred")
_BOSS_RULES = {"puffer": LIFE, "gun": LIFE, "replicator": HIGHLIFE}
_REPEATED_SEASONS = 6  # After a win these last ones come round again, each time harder.
_FOLDER = ASSETS / "arcade" / "harvest"


class Traits(NamedTuple):
    """Every number that a perk can add to, with its value before any perk. Distances are in cells."""

    pick_reach: float = 3
    daring_reach: float = 6  # A crop that is picked this close to fire is a daring pick.
    daring_factor: float = 3
    perfect_factor: float = 2  # A perfect crop is one that grew exactly where its seed's footprint showed.
    wild_factor: float = 1
    oscillator_factor: float = 1
    first_of_kind_factor: float = 1
    order_factor: float = 1
    chain_seconds: float = 2
    max_multiplier: float = 6
    regrow_rate: float = 1
    regrowth_per_oscillator: float = 0  # It is in seconds.
    ageing_per_second: float = 0
    points_per_hive_neighbour: float = 0
    points_per_earlier_block: float = 0
    same_kind_reach: float = 0
    glider_points: float = 0
    graze_points: float = 0  # These are scored for each second spent close to fire.
    slowing: float = 0  # The field loses this share of its speed while the bee is close to fire.
    dash_cells: float = 0
    drone_speed: float = 0
    extra_wild_seeds: float = 0
    twin_seeds: float = 0
    repeat_orders: float = 0
    coats: float = 0


class Perk(NamedTuple):
    name: str
    icon: str
    about: str
    adds: dict[str, float]


class CatalogueSeed(NamedTuple):
    seed: Seed
    rule: Rule
    from_season: int  # A card can offer it once this season is over.


class Bag(NamedTuple):
    """What a run starts with."""

    name: str
    about: str
    rule: Rule
    seeds: tuple[Seed, ...]
    perks: tuple[str, ...]
    wins: int  # It opens after this many wins, or with this many stars from the whole arcade.
    stars: int


class SeasonPlan(NamedTuple):
    name: str
    speed: float  # It is in generations a second.
    boss: str
    wild_seeds: int  # This many fall, each picked from `wild`.
    wild: tuple[Seed, ...]
    gliders: int
    cards: tuple[str, ...]  # These kinds of card are offered after it.
    tries: int  # The player may instead edit a seed, with this many tries.

    @property
    def rule(self) -> Rule | None:
        """The rule that its famous pattern needs. Any other season has the rule of the bag."""
        return _BOSS_RULES.get(self.boss)


class Level(NamedTuple):
    name: str
    extra_speed: int
    extra_wild_seeds: int
    extra_gliders: int


def traits_of(perk_names: Iterable[str]) -> Traits:
    totals = Traits()._asdict()
    for name in perk_names:
        for trait, amount in perks()[name].adds.items():
            totals[trait] += amount
    return Traits(**totals)


def season_count() -> int:
    """Return how many seasons win a run."""
    return len(_seasons_and_levels()[0])


def levels() -> tuple[Level, ...]:
    return _seasons_and_levels()[1]


def season_plan(number: int, level_index: int) -> SeasonPlan:
    """Return the plan of a season, counting from 1. There is no last one."""
    listed, level = _seasons_and_levels()[0], levels()[level_index]
    beyond = max(0, number - len(listed))
    plan = listed[(beyond - 1) % _REPEATED_SEASONS - _REPEATED_SEASONS if beyond else number - 1]
    return plan._replace(
        speed=min(MAX_SPEED, plan.speed + level.extra_speed + (beyond and 3 + beyond // 2)),
        wild_seeds=plan.wild_seeds + level.extra_wild_seeds + (beyond and 2 + beyond // 2),
        gliders=plan.gliders + level.extra_gliders + beyond // 2,
    )


@cache
def perks() -> dict[str, Perk]:
    file = TomlTable.from_path(_FOLDER / "perks.toml")
    found = [_read_perk(table) for table in file.tables("perk")]
    file.finish()
    return {perk.name: perk for perk in found}


def catalogue() -> dict[str, CatalogueSeed]:
    return _seeds_and_bags()[0]


def bags() -> dict[str, Bag]:
    return _seeds_and_bags()[1]


def _read_perk(table: TomlTable) -> Perk:
    adds = table.table("adds")
    amounts = {trait: float(adds.fields[trait]) for trait in Traits._fields if trait in adds}
    return Perk(table.text("name"), table.text("icon"), table.text("about"), amounts)


@cache
def _seeds_and_bags() -> tuple[dict[str, CatalogueSeed], dict[str, Bag]]:
    file = TomlTable.from_path(_FOLDER / "seeds.toml")
    seeds, found = {}, {}
    for table in file.tables("seed"):
        seed = Seed(table.text("name"), table.parsed("cells", parse_rows))
        rule = table.parsed("rule", parse_rule, str(LIFE))
        seeds[seed.name] = CatalogueSeed(seed, rule, table.number("from_season", 1))
    for table in file.tables("bag"):
        name, rule = table.text("name"), table.parsed("rule", parse_rule, str(LIFE))
        own = tuple(seeds[each].seed for each in table.texts("seeds"))
        found[name] = Bag(
            name,
            table.text("about"),
            rule,
            own,
            table.texts("perks"),
            table.number("wins", 0),
            table.number("stars", 0),
        )
    file.finish()
    return seeds, found


@cache
def _seasons_and_levels() -> tuple[tuple[SeasonPlan, ...], tuple[Level, ...]]:
    file = TomlTable.from_path(_FOLDER / "seasons.toml")
    seasons = tuple(map(_read_season, file.tables("season")))
    found = tuple(
        Level(table.text("name"), *(table.number(key, 0) for key in Level._fields[1:]))
        for table in file.tables("level")
    )
    file.finish()
    return seasons, found


def _read_season(table: TomlTable) -> SeasonPlan:
    if not set(cards := table.texts("cards")) <= set(CARD_KINDS):
        raise table.error(f"each must be one of: {', '.join(CARD_KINDS)}.", "cards")
    return SeasonPlan(
        name=table.text("name"),
        speed=table.number("speed", minimum=1, maximum=MAX_SPEED),
        boss=table.choice("boss", list(_BOSS_RULES), ""),
        wild_seeds=table.number("wild_seeds"),
        wild=tuple(catalogue()[name].seed for name in table.texts("wild")),
        gliders=table.number("gliders", 0),
        cards=cards,
        tries=table.number("tries", 0),
    )
