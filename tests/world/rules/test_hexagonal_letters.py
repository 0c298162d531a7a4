"""Hexagonal rules with letters, held to a stepper that walks round the ring of six neighbours."""

from itertools import product
from random import Random

import numpy as np
import pytest

import lifeglow
from game.world.rules.editing import counts_with_shapes, rule_in_family, shape_switches
from game.world.rules.family import Family, family_of
from game.world.rules.parse import parse_rule
from game.world.rules.random_rules import random_rule_like
from game.world.rules.rule_range import RuleRange
from game.world.rules.transforms import all_symmetries
from tests import golly

RING = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]
SHAPES = {
    **{"000000": "0", "100000": "1", "111110": "5", "111111": "6"},
    **{"110000": "2o", "101000": "2m", "100100": "2p"},
    **{"111000": "3o", "110100": "3m", "110010": "3m", "101010": "3p"},
    **{"111100": "4o", "111010": "4m", "110110": "4p"},
}
FORUM_FILE = "x = 8, y = 8, rule = B2o/S2m34H\n4ob3o$o3b4o$4b2o$5bo$o3b4o$o3bo$4bo$ob2ob3o!\n"


def shape_round(block):
    ring = "".join("01"[block.item(1 + dy, 1 + dx) == 1] for dx, dy in RING)
    return SHAPES[max(ring[turn:] + ring[:turn] for turn in range(6))]


def spelt(names):
    return "".join(
        n + "".join(name[1:] for name in names if name[0] == n) for n in {each[0] for each in names}
    )


@pytest.mark.parametrize("seed", range(12))
def test_every_block_follows_the_letters(seed):
    random = Random(seed)
    parts = [[name for name in sorted(set(SHAPES.values())) if random.random() < 0.5] for _ in "bs"]
    rule = parse_rule(f"B{spelt(parts[0])}/S{spelt(parts[1])}H")
    fading = parse_rule(f"{spelt(parts[1])}/{spelt(parts[0])}/3H")
    assert parse_rule(str(rule)) == rule and parse_rule(str(fading)) == fading
    assert len(all_symmetries(rule)) == 12
    for block in np.array(list(product((0, 1), repeat=9)), np.uint8).reshape(-1, 3, 3):
        lives = shape_round(block) in parts[block[1, 1]]
        assert rule.next(block).item() == lives
        assert fading.next(block).item() == (1 if lives else 2 * block[1, 1])


def test_a_file_from_the_forums():
    world = lifeglow.World(lifeglow.parse_pattern(FORUM_FILE))
    world.step(6)
    assert world.population == 32


@pytest.mark.parametrize(
    ("text", "standard"),
    [
        ("b2os2m34h", "B2o/S2m34H"),
        ("2m34/2oH", "B2o/S2m34H"),
        ("B2po/S3-om4-mH", "B2-m/S3p4-mH"),
        ("B2omp/S34H", "B2/S34H"),
        ("g4b2os2m34h", "2m34/2o/4H"),
        ("B2o/S2m34H/4", "2m34/2o/4H"),
        ("b2os2m34hhistory", "B2o/S2m34HHistory"),
    ],
)
def test_the_standard_spelling_is_lifeviewers(text, standard):
    assert str(parse_rule(text)) == standard


def test_the_editor_leads_from_counts_to_letters_and_pictures_each():
    rule = parse_rule("B2/S34H")
    assert list(counts_with_shapes(rule)) == [2, 3, 4]
    for count in counts_with_shapes(rule):
        shapes = shape_switches(rule, count)
        assert [each.label for each in shapes] == [f"{count}{letter}" for letter in "ompomp"]
        assert all(shape_round(each.case.bitmap) == each.label for each in shapes)
    for name in ("Born with 2m", "Born with 2p", "Survives with 2m"):
        rule = next(each.flipped for each in shape_switches(rule, 2) if each.name == name)
    assert str(rule) == "B2o/S2m34H" and family_of(rule) is Family.HEXAGONS
    assert set("omp") & set(str(random_rule_like(rule, Random(0))))


def test_the_least_and_greatest_rules_have_letters():
    watcher = RuleRange(parse_rule("B2o/S2m34H"))
    watcher.watch(np.pad(np.ones((1, 2), np.uint8), 2))
    assert tuple(map(str, watcher.rules())) == ("B2o/SH", "B23456/S023456H")


def test_golly_runs_it_as_a_map_rule():
    rule = parse_rule("B2o/S2m34H")
    as_map = FORUM_FILE.replace(str(rule), str(rule_in_family(Family.MAP, rule)))
    assert len(golly.shape_in(golly.run_text(as_map, 6))) == 32
