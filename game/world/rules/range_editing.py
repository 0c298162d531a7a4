"""The rule editor's controls for Larger than Life."""

from functools import lru_cache, partial

from .families.larger_than_life import MAX_RANGE, LargerThanLifeRule
from .families.outlines import Outline, Shape, area_of
from .families.range_wording import with_article
from .families.spans import Spans, clipped, holds, shifted, spans_of
from .families.wording import ROW_LABELS, count_switch
from .rule import MAX_RULE_LENGTH, Dial, Rule, Switch

_MAX_SLIDER_RANGE = 100  # A wider range has to be typed.
_MAX_SWITCHED_NEIGHBOURS = 48  # This is a square of range 3.
_ICON_RANGE = 3


def range_dials(rule: LargerThanLifeRule) -> tuple[Dial, ...]:
    """Return the range, unless a custom mask fixes it, and the outer ends of birth and survival."""

    def end(name: str, is_alive: bool, index: int) -> Dial:
        extreme, outcome = ("fewest", "most")[index], ("birth", "survival")[is_alive]
        tip = f"The {extreme} live squares in range for {outcome}"
        spans, rule_with = (
            rule.survival if is_alive else rule.birth,
            partial(_with_end, rule, is_alive, index),
        )
        value = spans[-index][index] if spans else 0
        return Dial(name, tip, value, (0, max(1, rule.max_count)), rule_with, is_unset=not spans)

    ends = (
        end("Born from", False, 0),
        end("Born up to", False, 1),
        end("Survives from", True, 0),
        end("Survives up to", True, 1),
    )
    if not isinstance(rule.outline, Outline):
        return ends
    widest = MAX_RANGE if rule.reach > _MAX_SLIDER_RANGE else _MAX_SLIDER_RANGE
    tip = "How far a square looks. The numbers below keep their share of what it sees"
    return Dial("Range", tip, rule.reach, (1, widest), partial(_resized, rule, rule.outline), 2.5), *ends


def range_options(rule: LargerThanLifeRule) -> tuple[Switch, ...]:
    def option(row: str, label: str, tip: str, other: Rule) -> Switch:
        return Switch(f"{row}: {label}", tip, other == rule, other, row, label)

    switches = []
    for outline in dict.fromkeys([*Outline, rule.outline]):
        reach = _ICON_RANGE if isinstance(outline, Outline) else rule.reach
        picture = LargerThanLifeRule(reach, 2, False, (), (), outline).neighbourhood
        tip = f"Count within {with_article(outline.noun)}{', on hexagons' * outline.is_hexagonal}"
        switch = option("Outline", outline.noun.capitalize(), tip, _resized(rule, outline, rule.reach))
        switches.append(switch._replace(neighbourhood=picture))
    for label, counts in (("Counted", True), ("Left out", False))[rule.has_lists :]:
        tip = f"A live square {'counts' if counts else 'does not count'} itself"
        switches.append(option("Itself", label, tip, _counting_itself(rule, counts)))
    return tuple(switches)


@lru_cache(maxsize=4)
def neighbour_switches(rule: Rule) -> tuple[Switch, ...]:
    """Return a switch for each number of neighbours, if they are few. None counts the cell itself."""
    if not isinstance(rule, LargerThanLifeRule):
        return ()
    if (most := rule.max_count - rule.counts_itself) > _MAX_SWITCHED_NEIGHBOURS:
        return ()
    halves = clipped(rule.birth, 0, most), shifted(rule.survival, -rule.counts_itself)
    switches = []
    for index, (row, spans) in enumerate(zip(ROW_LABELS, halves, strict=True)):
        chosen = {count for count in range(most + 1) if holds(spans, count)}
        for count in range(most + 1):
            flipped = spans_of(chosen ^ {count})
            birth, survival = (halves[0], flipped) if index else (flipped, halves[1])
            keeps_form = rule.counts_itself and len(birth) == len(survival) == 1
            other = _edited(rule, birth, shifted(survival, keeps_form), keeps_form)
            switches.append(count_switch(row, count, count in chosen, 1, other))
    return tuple(switches)


def _edited(rule: LargerThanLifeRule, birth: Spans, survival: Spans, counts_itself: bool) -> Rule:
    other = LargerThanLifeRule.of(rule.reach, rule.state_count, counts_itself, survival, birth, rule.outline)
    return if_readable(other, rule)


def if_readable(edited: Rule, original: Rule) -> Rule:
    """Return the edited rule, unless its notation has grown too long to be read back."""
    return edited if len(str(edited)) <= MAX_RULE_LENGTH else original


def _resized(rule: LargerThanLifeRule, outline: Shape, reach: int) -> Rule:
    """Return the rule with another neighbourhood, and with its spans scaled in proportion."""
    most, most_before = area_of(outline, reach) - (not rule.counts_itself), max(1, rule.max_count)

    def scaled(count: int) -> int:
        return max(min(count, 1), round(count * most / most_before))

    survival, birth = (
        tuple((scaled(low), scaled(high)) for low, high in spans) for spans in (rule.survival, rule.birth)
    )
    other = LargerThanLifeRule.of(reach, rule.state_count, rule.counts_itself, survival, birth, outline)
    return if_readable(other, rule)


def _counting_itself(rule: LargerThanLifeRule, counts_itself: bool) -> Rule:
    most = area_of(rule.outline, rule.reach) - (not counts_itself)
    birth, survival = (
        tuple((min(low, most), min(high, most)) for low, high in spans)
        for spans in (rule.birth, rule.survival)
    )
    return _edited(rule, birth, survival, counts_itself)


def _with_end(rule: LargerThanLifeRule, is_alive: bool, index: int, value: int) -> Rule:
    """Set the lowest count (index 0) or the highest, pushing the other end along if they would cross."""
    spans, value = rule.survival if is_alive else rule.birth, min(value, rule.max_count)
    if not spans:
        spans = ((value, value),)
    elif index:
        spans = clipped((*spans, (min(spans[-1][0], value), value)), 0, value)
    else:
        spans = clipped((*spans, (value, max(spans[0][1], value))), value, rule.max_count)
    birth, survival = (rule.birth, spans) if is_alive else (spans, rule.survival)
    return _edited(rule, birth, survival, rule.counts_itself)
