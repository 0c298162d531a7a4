"""The editor's changes that can lead from one family to another, such as more states or one shape less."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from .families.colours import ImmigrationRule, QuadLifeRule
from .families.generations import GenerationsRule
from .families.history import HistoryRule
from .families.isotropic import IsotropicRule, arrangements, names_with
from .families.larger_than_life import LargerThanLifeRule
from .families.map_rule import MapRule
from .families.range_sums import Outline
from .families.totalistic import TotalisticRule
from .families.wording import ROWS
from .family import Family, family_of
from .names import rules_with_pages
from .neighbourhood import HEXAGONAL, MOORE, VON_NEUMANN, Neighbourhood
from .parse import parse_rule
from .rule import MAX_STATES, Case, Dial, Rule, Switch
from .truth_table import MIDDLE, alive_in, entry_of

_NEIGHBOURHOODS = {"Squares": MOORE, "Hexagons": HEXAGONAL, "Cross": VON_NEUMANN}
_PLAIN = TotalisticRule, IsotropicRule, MapRule


def rule_in_family(family: Family, rule: Rule) -> Rule:
    """Where choosing a family leads: the same rule if it can be written so, or else the family's first."""
    if family_of(rule) is family:
        return rule
    if family is Family.MAP:
        return _as_map(rule if isinstance(rule, _PLAIN) else parse_rule(family.example))
    pages = (page.rule for page in rules_with_pages() if family_of(page.rule) is family)
    return next(pages, None) or parse_rule(family.example)


def unwrapped(rule: Rule) -> tuple[Rule, Callable[[Rule], Rule]]:
    """The two-state rule within, and how to put another in its place."""
    if isinstance(rule, GenerationsRule):
        return rule.base, partial(GenerationsRule.of, count=rule.count)
    if isinstance(rule, HistoryRule):
        return rule.base, HistoryRule
    return rule, lambda other: other


def dials(rule: Rule) -> tuple[Dial, ...]:
    turned: Callable[[int], Rule]
    if isinstance(rule, LargerThanLifeRule):
        turned = partial(_with_states, rule)
    elif isinstance(rule, (*_PLAIN, GenerationsRule)):
        turned = partial(GenerationsRule.of, unwrapped(rule)[0])
    else:
        return rule.dials()
    tip = "With more than 2 states, a square fades through the others before it is empty"
    return (*rule.dials(), Dial("States", tip, len(rule.states), (2, MAX_STATES), turned, 3))


@lru_cache(maxsize=4)
def option_switches(rule: Rule) -> tuple[Switch, ...]:
    """Rows in each of which just one switch is on."""
    base, wrap = unwrapped(rule)
    if isinstance(base, _PLAIN):
        return tuple(
            _option("Neighbours", label, f"Look at {len(near.offsets)} neighbours", rule, other, near)
            for label, near in _NEIGHBOURHOODS.items()
            for other in [wrap(_with_neighbours(base, near))]
        )
    if isinstance(rule, LargerThanLifeRule):
        return _larger_options(rule)
    if family_of(rule) is Family.COLOURS:
        return tuple(
            _option("Colours", label, f"Life in {label.lower()} colours: {other}", rule, other)
            for label, other in (("Two", ImmigrationRule()), ("Four", QuadLifeRule()))
        )
    return ()


def shape_counts(rule: Rule) -> range:
    """The numbers of neighbours whose shapes can be chosen one by one."""
    base, _ = unwrapped(rule)
    has_shapes = isinstance(base, MapRule) or (isinstance(base, _PLAIN) and base.neighbourhood == MOORE)
    return range(1, len(base.neighbourhood.offsets) if has_shapes else 0)


@lru_cache(maxsize=4)
def shape_switches(rule: Rule, count: int) -> tuple[Switch, ...]:
    """For birth and then survival, a picture for each of Hensel's letters, or for MAP for each case."""
    base, wrap = unwrapped(rule)
    found = []
    for is_alive, row in zip((False, True), ROWS, strict=True):
        for label, entry, flipped in _shapes(base, is_alive, count):
            is_on = bool(_as_map(base).table[entry])
            tip = f"{row} {f'{label}, any way round' if label else 'just this'}: {'on' if is_on else 'off'}"
            case = Case.of(label, "", alive_in(entry), is_on)
            name = f"{row} {label or f'case {entry}'}"
            found.append(Switch(name, tip, is_on, wrap(flipped), row, label, case))
    return tuple(found)


def _shapes(rule: Rule, is_alive: bool, count: int) -> list[tuple[str, int, Rule]]:
    if isinstance(rule, MapRule):
        entries = rule.entries_with(is_alive, count)
        return [("", entry, rule.giving([entry], not rule.table[entry])) for entry in entries]
    birth, survival = lettered(rule)
    return [
        (
            name,
            entry_of(arrangements()[name]) | MIDDLE * is_alive,
            IsotropicRule.of(birth, survival ^ {name})
            if is_alive
            else IsotropicRule.of(birth ^ {name}, survival),
        )
        for name in names_with(count)
    ]


def lettered(rule: Rule) -> tuple[set[str], set[str]]:
    """The shapes with which a two-state rule gives birth, and survival."""
    table = _as_map(rule).table
    birth, survival = (
        {name for name, alive in arrangements().items() if table[entry_of(alive) | own]}
        for own in (0, MIDDLE)
    )
    return birth, survival


def _as_map(rule: Rule) -> MapRule:
    assert rule.truth_table is not None
    return MapRule(rule.truth_table, rule.neighbourhood)


def _with_neighbours(rule: Rule, near: Neighbourhood) -> Rule:
    """A count stays on if most of its shapes were."""
    if near == rule.neighbourhood:
        return rule
    table = _as_map(rule)

    def counts(is_alive: bool) -> list[int]:
        by_count = (table.entries_with(is_alive, count) for count in range(len(near.offsets) + 1))
        return [
            n for n, entries in enumerate(by_count) if 2 * sum(table.table[e] for e in entries) > len(entries)
        ]

    counting = TotalisticRule.of(counts(False), counts(True), near)
    return _as_map(counting) if isinstance(rule, MapRule) else counting


def _with_states(rule: LargerThanLifeRule, count: int) -> Rule:
    return replace(rule, count=count)


def _larger_options(rule: LargerThanLifeRule) -> tuple[Switch, ...]:
    found = []
    for outline in Outline:
        other, near = rule.resized(outline, rule.reach), rule.resized(outline, 3).neighbourhood
        label = outline.name.capitalize()
        found.append(_option("Outline", label, f"Count within a {label.lower()}", rule, other, near))
    for label, counts in (("Counted", True), ("Left out", False)):
        tip = f"A live square {'counts' if counts else 'does not count'} itself"
        found.append(_option("Itself", label, tip, rule, rule.counting_itself(counts)))
    return tuple(found)


def _option(
    row: str, label: str, tip: str, rule: Rule, other: Rule, near: Neighbourhood | None = None
) -> Switch:
    return Switch(f"{row}: {label}", tip, other == rule, other, row, label, neighbourhood=near)
