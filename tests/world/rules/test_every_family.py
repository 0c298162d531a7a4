"""What the editor, the pictures and the words say of each family is what its rules do."""

import re
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.errors import LifeglowError
from game.world.rules.cases import cases_of
from game.world.rules.editing import (
    counts_with_shapes,
    dials,
    option_switches,
    rule_in_family,
    shape_switches,
)
from game.world.rules.family import Family, family_of
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from game.world.rules.random_rules import random_rule_like
from game.world.rules.range_editing import neighbour_switches
from tests.strategies import seeds

RULES = [
    *(rule_in_family(family, LIFE) for family in Family),
    *map(
        parse_rule,
        [
            *("345/2/4", "2-a/3i4/7", "34/2/5H", "1/13/3V", "B2/S34HHistory", "QuadLife", "Langtons-Loops"),
            *("B2o/S2m34H", "2-m/2o3p/5H", "B2-p/S3mHHistory"),
            *(
                "MAPAAAAAA",
                "MAPb56eaA/4",
                "B0/S8",
                "B03/S23Literal",
                "B2a/S",
                "R2,C5,M0,S0..3,B2..4,NN",
                "Langtons-Ant",
            ),
            *("R3,C0,M1,S0..37,B37..37,NC", "R1,C0,M1,S5..2,B4..1,NM", "R1,C0,M1,S0..0,B0..9,NM"),
            *("R2,C0,S5-7,10,B6,8-9", "R3,C4,S,B2,4,N3", "R2,C0,S2,4,B,N@bcf13dH", "R1,C0,S0,B,N@00"),
        ],
    ),
]


def edits(rule):
    switches = [*rule.switches(), *option_switches(rule), *neighbour_switches(rule)]
    switches += [shape for count in counts_with_shapes(rule)[1:2] for shape in shape_switches(rule, count)]
    return [switch.flipped for switch in switches]


@st.composite
def edited_rules(draw):
    rule = draw(st.sampled_from(RULES))
    for _ in range(draw(st.integers(0, 3))):
        if dials(rule) and draw(st.booleans()):
            dial = draw(st.sampled_from(dials(rule)))
            rule = dial.rule_with(
                draw(st.integers(dial.limits[0], 9 if dial.name == "Range" else dial.limits[1]))
            )
        elif found := edits(rule):
            rule = draw(st.sampled_from(found))
    return rule


def check_cases(rule):
    assert cases_of(rule)
    for case in cases_of(rule):
        assert rule.next(case.bitmap).item() == case.becomes, (rule, case.caption)
        verb = case.caption.partition(" ")[0]
        if verb in ("Born", "Lives", "Dies", "Stays"):
            assert rule.states[case.state].is_alive == (verb in ("Lives", "Dies"))
            assert rule.states[case.becomes].is_alive == (verb in ("Born", "Lives"))
        if span := re.search(r"with (\d+) to (\d+) in range", case.caption):
            counted = (case.bitmap == 1).sum() - (case.state and not rule.counts_itself)
            assert int(span[1]) <= counted <= int(span[2])


def check_reason(rule, around):
    reach = rule.neighbourhood.reach
    own, after, why = around.item(reach, reach), rule.next(around).item(), rule.reason(around)
    was, will = rule.states[own], rule.states[after]
    claims = {
        "will be born": not was.is_alive and will.is_alive,
        "it survives": was.is_alive and will.is_alive,
        "will die": was.is_alive and not will.is_alive,
        "will start dying": (own, after) == (1, 2),
        "stays empty": not was.is_alive and own == after,
        "stays so": own == after,
        "never changes": own == after,
        "fade further": after == own + 1,
        "will be empty": after == 0,
        "will destroy it": after == 0,
        "leaves a trail": will.name == "trail",
    }
    verdicts = [holds for words, holds in claims.items() if words in why]
    verdicts += [name == will.name for name in re.findall(r"will be “(.*?)”", why)]
    verdicts += [name == will.name for name in re.findall(r"turns that into (\w+)", why)]
    assert verdicts and all(verdicts), (rule, why)
    assert re.findall(r"the (\w+ colour)", why) in ([], [will.name])
    alive = sum(rule.states[around[reach + dy, reach + dx]].is_alive for dx, dy in rule.neighbourhood.offsets)
    if said := re.search(r"(?:has|counts) (\d+) live", why):
        assert int(said[1]) == alive + ("with itself" in why), why


def scatter(rule, random):
    side = 2 * rule.neighbourhood.reach + 1
    states = random.integers(1, random.choice([2, len(rule.states)]), (side, side), np.uint8)
    return states * (random.random((side, side)) < random.random())


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.title)
def test_each_case_and_reason_agrees_with_the_rule(rule):
    check_cases(rule)
    random = np.random.default_rng(1)
    for around in [*(case.bitmap for case in cases_of(rule)), *(scatter(rule, random) for _ in range(200))]:
        check_reason(rule, around)


@settings(max_examples=50)
@given(edited_rules(), seeds)
def test_an_edited_rule_reads_back_and_is_explained_truly(rule, seed):
    assert parse_rule(str(rule)) == rule
    check_cases(rule)
    random = np.random.default_rng(seed)
    for _ in range(10):
        check_reason(rule, scatter(rule, random))


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.title)
def test_each_control_does_what_it_shows(rule):
    for shape in (shape for count in counts_with_shapes(rule)[1:3] for shape in shape_switches(rule, count)):
        lives = [each.next(shape.case.bitmap).item() == 1 for each in (rule, shape.flipped)]
        assert lives == [shape.is_on, not shape.is_on]
    for dial in dials(rule):
        if (value := dial.limits[0] + 3) <= dial.limits[1]:
            assert {each.name: each.value for each in dials(dial.rule_with(value))}[dial.name] == value
    for option in option_switches(rule):
        assert option.name in [each.name for each in option_switches(option.flipped) if each.is_on]
    for switches_of in (lambda each: each.switches()), neighbour_switches:
        for switch in switches_of(rule):
            changed = [
                (a.name, b.is_on)
                for a, b in zip(switches_of(rule), switches_of(switch.flipped), strict=True)
                if a.is_on != b.is_on
            ]
            assert changed == [(switch.name, not switch.is_on)]


@pytest.mark.parametrize("family", Family)
def test_a_family_has_a_way_in_and_keeps_its_random_rules(family):
    rule = rule_in_family(family, LIFE)
    assert family_of(rule) is family
    if family is Family.VON_NEUMANN:
        with pytest.raises(LifeglowError, match="only rule of its family"):
            random_rule_like(rule, Random(0))
    else:
        assert {family_of(random_rule_like(rule, Random(seed))) for seed in range(10)} == {family}


@pytest.mark.parametrize("spelling", ["B2/S34H", "B13/S012V", "345/2/4", "34/2/5H", "B2/S34HHistory"])
def test_the_line_on_the_spelling_has_the_whole_spelling(spelling):
    assert spelling.removesuffix("History") + " " in parse_rule(spelling).describe().notation_help


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B2a/S34H", "only the letters omp on hexagons"),
        ("B2a/S34V", "cannot go with V"),
        ("B2H/S34", "at the very end"),
        ("B2-/S12", "a minus is followed"),
        ("Ba2/S12", "follows its number"),
        ("345/2/", "number of states"),
        ("345/2/4/1", "too many parts"),
        ("5,34,45,34", "takes five"),
        ("B3/S2;History", "History follows"),
        ("MAPb56e*A", r'this has "\*"'),
        ("R5,C0,B34,S33", "written like"),
        ("R2,C0,S7-5,9,B3", "lower count to the higher"),
        ("R2,C0,S5,9,B3,N+", "only 8 squares"),
        ("R2,C0,S5,B3,NQ", "N is followed by one of"),
        ("R2,C0,S5,B3,N@bcf13", "6 digits"),
        ("R2,C0,S5,B3,N@bcf13g", "6 digits"),
        ("R999999999,C0,S5,B3,N@0", "from 1 to 500"),
        ("r2b1a0s270", "6 digits"),
        pytest.param(f"r20b{'5' * 420}s{'5' * 420}", "over 2,000 letters", id="long lists"),
    ],
)
def test_a_mistake_in_each_notation_is_named(text, cause):
    with pytest.raises(LifeglowError) as refusal:
        parse_rule(text)
    assert re.search(cause, str(refusal.value).replace(text, ""))
