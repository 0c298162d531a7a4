"""The rule editor's changes that can lead from one family to another, such as adding states."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from .families.colours import ImmigrationRule, QuadLifeRule
from .families.generations import GenerationsRule
from .families.history import HistoryRule
from .families.isotropic import IsotropicRule, arrangement_names, arrangements
from .families.larger_than_life import LargerThanLifeRule
from .families.map_rule import MapRule
from .families.totalistic import TotalisticRule
from .families.wording import ROW_LABELS
from .family import Family, family_of
from .literal import LiteralRule, literal
from .names import rules_with_pages
from .neighbourhood import HEXAGONAL, MOORE, VON_NEUMANN, Neighbourhood
from .parse import parse_rule
from .range_editing import if_readable, range_dials, range_options
from .rule import MAX_STATES, Case, Dial, Rule, Switch
from .truth_table import MIDDLE, entry_of, live_offsets

_NEIGHBOURHOODS = {"Squares": MOORE, "Hexagons": HEXAGONAL, "Cross": VON_NEUMANN}
_TWO_STATE_CLASSES = TotalisticRule, IsotropicRule, MapRule


def rule_in_family(family: Family, rule: Rule) -> Rule:
    """Return this rule if it can be written as one of the family, or else the family's first rule."""
    if family_of(rule) is family:
        return rule
    if family is Family.MAP:
        return _as_map(rule if isinstance(rule, _TWO_STATE_CLASSES) else parse_rule(family.example))
    pages = (page.rule for page in rules_with_pages() if family_of(page.rule) is family)
    return next(pages, None) or parse_rule(family.example)


def unwrapped(rule: Rule) -> tuple[Rule, Callable[[Rule], Rule]]:
    """Return a Generations, History or Super rule's two-state base, and a function to swap it."""
    if isinstance(rule, LiteralRule):
        base, wrap = unwrapped(rule.base)
        return base, lambda other: literal(wrap(other))
    if isinstance(rule, GenerationsRule):
        return rule.base, partial(GenerationsRule.of, state_count=rule.state_count)
    if isinstance(rule, HistoryRule):
        return rule.base, type(rule)
    return rule, lambda other: other


def dials(rule: Rule) -> tuple[Dial, ...]:
    """Return the rule's own dials, and one for the number of states if that can change."""
    rule_with: Callable[[int], Rule]
    own: tuple[Dial, ...] = ()
    if isinstance(rule, LiteralRule):
        return tuple(dial._replace(rule_with=partial(_literal_with, dial)) for dial in dials(rule.base))
    if isinstance(rule, LargerThanLifeRule):
        own, rule_with = range_dials(rule), partial(_with_states, rule)
    elif isinstance(rule, (*_TWO_STATE_CLASSES, GenerationsRule)):
        rule_with = partial(GenerationsRule.of, unwrapped(rule)[0])
    else:
        return ()
    tip = "With more than 2 states, a square fades through the others before it is empty"
    return (*own, Dial("States", tip, len(rule.states), (2, MAX_STATES), rule_with, 3))


def _literal_with(dial: Dial, value: int) -> Rule:
    return literal(dial.rule_with(value))


@lru_cache(maxsize=4)
def option_switches(rule: Rule) -> tuple[Switch, ...]:
    """Return rows of switches that act as radio buttons: exactly one in each row is on."""
    if isinstance(rule, LiteralRule):
        return tuple(each._replace(flipped=literal(each.flipped)) for each in option_switches(rule.base))
    base, wrap = unwrapped(rule)
    if isinstance(base, _TWO_STATE_CLASSES):
        switches = []
        for label, neighbourhood in _NEIGHBOURHOODS.items():
            other = wrap(_with_neighbours(base, neighbourhood))
            tip = f"Look at {len(neighbourhood.offsets)} neighbours"
            switches.append(_option("Neighbours", label, tip, rule, other, neighbourhood))
        return tuple(switches)
    if isinstance(rule, LargerThanLifeRule):
        return range_options(rule)
    if family_of(rule) is Family.COLOURS:
        return tuple(
            _option("Colours", label, f"Life in {label.lower()} colours: {other}", rule, other)
            for label, other in (("Two", ImmigrationRule()), ("Four", QuadLifeRule()))
        )
    return ()


def counts_with_shapes(rule: Rule) -> range:
    """Return the numbers of neighbours whose shapes can be chosen one by one."""
    base, _ = unwrapped(rule)
    if isinstance(base, TotalisticRule | IsotropicRule) and base.neighbourhood.is_hexagonal:
        return range(2, 5)  # Any other number can lie in only one way.
    is_moore = isinstance(base, _TWO_STATE_CLASSES) and base.neighbourhood == MOORE
    has_shapes = is_moore or isinstance(base, MapRule)
    return range(1, len(base.neighbourhood.offsets) if has_shapes else 0)


@lru_cache(maxsize=4)
def shape_switches(rule: Rule, count: int) -> tuple[Switch, ...]:
    """Return birth and then survival switches, one for each letter or each entry of a MAP rule."""
    base, wrap = unwrapped(rule)
    switches = []
    for is_alive, row in zip((False, True), ROW_LABELS, strict=True):
        for label, entry, flipped in _shapes(base, is_alive, count):
            is_on = bool(_as_map(base).table[entry])
            tip = f"{row} {f'{label}, any way round' if label else 'just this'}: {'on' if is_on else 'off'}"
            case = Case.of(label, "", live_offsets(entry), is_on)
            name = f"{row} {label or f'case {entry}'}"
            switches.append(Switch(name, tip, is_on, wrap(flipped), row, label, case))
    return tuple(switches)


def _shapes(rule: Rule, is_alive: bool, count: int) -> list[tuple[str, int, Rule]]:
    """Return each shape's label, its entry in the truth table, and the rule with that shape flipped."""
    if isinstance(rule, MapRule):
        entries = rule.entries_with(is_alive, count)
        return [("", entry, rule.with_outcome([entry], not rule.table[entry])) for entry in entries]
    birth, survival = chosen_shapes(rule)
    shapes = []
    for name in arrangement_names(count, rule.neighbourhood):
        flipped = (birth, survival ^ {name}) if is_alive else (birth ^ {name}, survival)
        entry = entry_of(arrangements(rule.neighbourhood)[name]) | MIDDLE * is_alive
        shapes.append((name, entry, IsotropicRule.of(*flipped, rule.neighbourhood)))
    return shapes


def chosen_shapes(rule: Rule) -> tuple[set[str], set[str]]:
    """Return the names of the shapes with which a two-state rule gives birth, and survival."""
    table = _as_map(rule).table
    birth, survival = (
        {name for name, alive in arrangements(rule.neighbourhood).items() if table[entry_of(alive) | own]}
        for own in (0, MIDDLE)
    )
    return birth, survival


def _as_map(rule: Rule) -> MapRule:
    assert rule.truth_table is not None
    return MapRule(rule.truth_table, rule.neighbourhood)


def _with_neighbours(rule: Rule, neighbourhood: Neighbourhood) -> Rule:
    """Return the nearest rule in another neighbourhood. A count stays on if most of its shapes were on."""
    if neighbourhood == rule.neighbourhood:
        return rule
    table = _as_map(rule)

    def counts(is_alive: bool) -> list[int]:
        by_count = (table.entries_with(is_alive, count) for count in range(len(neighbourhood.offsets) + 1))
        return [
            n for n, entries in enumerate(by_count) if 2 * sum(table.table[e] for e in entries) > len(entries)
        ]

    counting = TotalisticRule.of(counts(False), counts(True), neighbourhood)
    return _as_map(counting) if isinstance(rule, MapRule) else counting


def _with_states(rule: LargerThanLifeRule, count: int) -> Rule:
    return if_readable(replace(rule, state_count=count), rule)


def _option(
    row: str, label: str, tip: str, rule: Rule, other: Rule, neighbourhood: Neighbourhood | None = None
) -> Switch:
    return Switch(f"{row}: {label}", tip, other == rule, other, row, label, neighbourhood=neighbourhood)
