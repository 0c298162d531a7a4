"""Random rules of each family, biased towards the kinds that are most often interesting."""

from random import Random

from ...base.errors import LifeglowError
from .editing import chosen_shapes, unwrapped
from .families.elementary import ElementaryRule
from .families.generations import GenerationsRule
from .families.isotropic import IsotropicRule, arrangements
from .families.larger_than_life import LargerThanLifeRule
from .families.map_rule import MapRule
from .families.outlines import Outline, area_of
from .families.totalistic import TotalisticRule
from .family import Family, family_of
from .life import LIFE
from .neighbourhood import HEXAGONAL, Neighbourhood
from .parse import parse_rule
from .rule import Rule

# For each size of neighbourhood, this is the chance of choosing birth with each number of neighbours. With 8
# neighbours, birth with 1 or 2 nearly always gives chaos unless cells fade, and without 3 little is born.
_BIRTH_CHANCES = {
    8: (0.0, 0.0, 0.04, 0.8, 0.35, 0.45, 0.5, 0.5, 0.5),
    6: (0.0, 0.05, 0.7, 0.4, 0.5, 0.5, 0.5),
    4: (0.0, 0.4, 0.7, 0.5, 0.5),
}
_SURVIVAL_CHANCES = (0.4, 0.35, 0.4, 0.4, 0.45, 0.5, 0.5, 0.5, 0.5)
_FIXED_CHOICES = {
    Family.COLOURS: ("Immigration", "QuadLife"),
    Family.TABLES: ("WireWorld", "Langtons-Ant", "Langtons-Loops"),
}


def random_rule_like(rule: Rule, random: Random) -> Rule:
    """Return a random rule of the same family. It has the same neighbourhood, except in Larger than Life."""
    match family := family_of(rule):
        case Family.VON_NEUMANN:
            raise LifeglowError(
                f"{rule} is the only rule of its family. Choose another family for a surprise."
            )
        case Family.COLOURS | Family.TABLES:
            return parse_rule(random.choice([name for name in _FIXED_CHOICES[family] if name != str(rule)]))
        case Family.ONE_DIMENSION:
            return ElementaryRule(2 * random.randrange(128))
        case Family.LARGER:
            return _random_larger_than_life(random, len(rule.states))
        case Family.GENERATIONS:
            base = _random_totalistic(random, rule.neighbourhood, fades=True)
            return GenerationsRule.of(base, random.choice((3, 4, 4, 5, 6, 8, 12, 16, 24)))
        case Family.SHAPES:
            return _random_isotropic(random)
        case Family.HEXAGONS if isinstance(rule, IsotropicRule):
            return _random_hexagonal_isotropic(random)
        case Family.MAP:
            return _random_map(random, rule.neighbourhood)
    return unwrapped(rule)[1](_random_totalistic(random, rule.neighbourhood))


def _random_totalistic(random: Random, neighbourhood: Neighbourhood, fades: bool = False) -> TotalisticRule:
    births = list(_BIRTH_CHANCES[len(neighbourhood.offsets)])
    births[2] = 0.7 if fades else births[2]
    birth, survival = (
        [count for count, chance in enumerate(chances) if random.random() < chance]
        for chances in (births, _SURVIVAL_CHANCES[: len(births)])
    )
    return TotalisticRule.of(birth, survival, neighbourhood)


def _random_isotropic(random: Random) -> Rule:
    """Return Life with a few Hensel shapes flipped."""
    names = [name for name in arrangements() if name[0] in "234567" and name != "2a"]
    while True:
        birth, survival = (
            half ^ set(random.sample(names, random.randint(2, 7))) for half in chosen_shapes(LIFE)
        )
        if family_of(rule := IsotropicRule.of(birth, survival)) is Family.SHAPES:
            return rule


def _random_hexagonal_isotropic(random: Random) -> Rule:
    """Return a rule with birth on 2o, which lets patterns spread, and a third of the larger shapes."""
    names = [name for name in arrangements(HEXAGONAL) if name[0] not in "01"]
    while True:
        birth, survival = ({name for name in names if random.random() < 1 / 3} for _ in "bs")
        if isinstance(rule := IsotropicRule.of(birth | {"2o"}, survival, HEXAGONAL), IsotropicRule):
            return rule


def _random_map(random: Random, neighbourhood: Neighbourhood) -> Rule:
    """Return a totalistic rule with a few entries of its truth table flipped."""
    start = LIFE if neighbourhood == LIFE.neighbourhood else _random_totalistic(random, neighbourhood)
    assert start.truth_table is not None
    rule = MapRule(start.truth_table, neighbourhood)
    for _ in range(random.randint(2, len(neighbourhood.offsets) ** 2 // 2)):
        entries = rule.entries_with(random.random() < 0.5, random.randint(2, len(neighbourhood.offsets)))
        entry = random.choice(entries)
        rule = rule.with_outcome([entry], not rule.table[entry])
    return rule


def _random_larger_than_life(random: Random, states: int) -> Rule:
    """Return a rule near the densities at which gliding blobs live, with a range for the usual board."""
    reach, outline = random.randint(2, 5), random.choice((Outline.SQUARE, Outline.DIAMOND, Outline.CIRCLE))
    area, survival_density = area_of(outline, reach), random.uniform(0.2, 0.34)
    birth_density = survival_density + random.uniform(-0.03, 0.04)
    birth = round(birth_density * area), round((birth_density + random.uniform(0.05, 0.16)) * area)
    survival = round(survival_density * area), round((survival_density + random.uniform(0.12, 0.28)) * area)
    return LargerThanLifeRule(reach, min(states, 4), True, (survival,), (birth,), outline)
