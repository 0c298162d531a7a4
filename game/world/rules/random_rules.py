"""Random rules of each family, drawn from where the lively ones are commonest."""

from random import Random

from ...base.errors import LifeglowError
from .editing import lettered, unwrapped
from .families.elementary import ElementaryRule
from .families.generations import GenerationsRule
from .families.isotropic import IsotropicRule, arrangements
from .families.larger_than_life import LargerThanLifeRule
from .families.map_rule import MapRule
from .families.range_sums import Outline
from .families.totalistic import TotalisticRule
from .family import Family, family_of
from .life import LIFE
from .neighbourhood import Neighbourhood
from .parse import parse_rule
from .rule import Rule

# By the size of the neighbourhood, for each number of neighbours. Among 8, birth with 1 or 2 nearly always
# boils unless squares fade, and without 3 little is born.
_BIRTH_CHANCES = {
    8: (0.0, 0.0, 0.04, 0.8, 0.35, 0.45, 0.5, 0.5, 0.5),
    6: (0.0, 0.05, 0.7, 0.4, 0.5, 0.5, 0.5),
    4: (0.0, 0.4, 0.7, 0.5, 0.5),
}
_SURVIVAL_CHANCES = (0.4, 0.35, 0.4, 0.4, 0.45, 0.5, 0.5, 0.5, 0.5)
_FEW = {
    Family.COLOURS: ("Immigration", "QuadLife"),
    Family.TABLES: ("WireWorld", "Langtons-Ant", "Langtons-Loops"),
}


def random_rule_like(rule: Rule, random: Random) -> Rule:
    """Of the same family, and with the same neighbours unless it is Larger than Life."""
    match family := family_of(rule):
        case Family.VON_NEUMANN:
            raise LifeglowError(
                f"{rule} is the only rule of its family. Choose another family for a surprise."
            )
        case Family.COLOURS | Family.TABLES:
            return parse_rule(random.choice([name for name in _FEW[family] if name != str(rule)]))
        case Family.ONE_DIMENSION:
            return ElementaryRule(2 * random.randrange(128))
        case Family.LARGER:
            return _larger(random, len(rule.states))
        case Family.GENERATIONS:
            base = _counting(random, rule.neighbourhood, fades=True)
            return GenerationsRule.of(base, random.choice((3, 4, 4, 5, 6, 8, 12, 16, 24)))
        case Family.SHAPES:
            return _with_shapes(random)
        case Family.MAP:
            return _lopsided(random, rule.neighbourhood)
    return unwrapped(rule)[1](_counting(random, rule.neighbourhood))


def _counting(random: Random, near: Neighbourhood, fades: bool = False) -> TotalisticRule:
    births = list(_BIRTH_CHANCES[len(near.offsets)])
    births[2] = 0.7 if fades else births[2]
    birth, survival = (
        [count for count, chance in enumerate(chances) if random.random() < chance]
        for chances in (births, _SURVIVAL_CHANCES[: len(births)])
    )
    return TotalisticRule.of(birth, survival, near)


def _with_shapes(random: Random) -> Rule:
    """Life, with a few shapes changed."""
    names = [name for name in arrangements() if name[0] in "234567" and name != "2a"]
    while True:
        birth, survival = (half ^ set(random.sample(names, random.randint(2, 7))) for half in lettered(LIFE))
        if family_of(rule := IsotropicRule.of(birth, survival)) is Family.SHAPES:
            return rule


def _lopsided(random: Random, near: Neighbourhood) -> Rule:
    """A rule that counts, with a few single cases changed."""
    start = LIFE if near == LIFE.neighbourhood else _counting(random, near)
    assert start.truth_table is not None
    rule = MapRule(start.truth_table, near)
    for _ in range(random.randint(2, len(near.offsets) ** 2 // 2)):
        entry = random.choice(rule.entries_with(random.random() < 0.5, random.randint(2, len(near.offsets))))
        rule = rule.giving([entry], not rule.table[entry])
    return rule


def _larger(random: Random, states: int) -> Rule:
    """Near the shares at which gliding blobs live, and in a range that suits the usual board."""
    reach, outline = random.randint(2, 5), random.choice(list(Outline))
    area, least = outline.area(reach), random.uniform(0.2, 0.34)
    born = least + random.uniform(-0.03, 0.04)
    birth = round(born * area), round((born + random.uniform(0.05, 0.16)) * area)
    survival = round(least * area), round((least + random.uniform(0.12, 0.28)) * area)
    return LargerThanLifeRule(reach, min(states, 4), True, survival, birth, outline)
