"""Pseudo still lifes, against the Life Lexicon's counts and its hard cases."""

from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

from game.base.geometry import ORIENTATIONS
from game.world.analysis.identify.identify import identify
from game.world.analysis.identify.identity import describe
from game.world.analysis.identify.pseudo_still_lifes import is_pseudo
from game.world.analysis.patch import Patch
from game.world.cells.cell_set import CellSet
from game.world.content.library import find_entry, library
from game.world.patterns.apgcode import apgcode
from game.world.patterns.formats.rle import rle_cells
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests import reference

# Gabriel Nivasch, 2001. The first splits only in three, and the second only in four.
TRIPLE = "6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o"
QUAD = "8b2o$3b2obo2bo$3bob2obo$8b2o$3bob2o3bo$b3ob2ob2o$o7bo$b3ob2obo$3bobobo"


@pytest.mark.parametrize("rle", ["2ob2o$2ob2o", TRIPLE, QUAD])
def test_it_is_known_whichever_way_it_lies(rle):
    for way in ORIENTATIONS:
        found = identify(CellSet.from_points(way.apply_to_points(rle_cells(rle, 2).points())), LIFE)
        assert (found.kind, found.detail) == ("still life", "pseudo still life")
    assert describe(found).startswith("Pseudo still life.")


@pytest.mark.parametrize(
    "rle",
    [
        "2o$2o2$3b2o$3b2o",  # a quasi still life
        "2o3b2o$2o3b2o",
        "2ob2o4b2o$2ob2o4b2o",  # a bi-block and a bystander
    ],
)
def test_what_is_not_held_in_one_piece_is_not(rle):
    assert identify(rle_cells(rle, 2), LIFE).detail is None


def test_no_strict_still_life_is():
    strict = [entry for entry in library() if entry.kind == "still life"]
    assert find_entry("Aircraft carrier") in strict and find_entry("Block on table") in strict
    assert not [entry.name for entry in strict if is_pseudo(Patch.of(entry.cells), entry.rule)]


def test_the_lexicons_counts_up_to_ten_squares():
    names = "Block", "Tub", "Boat", "Beehive", "Ship", "Barge", "Snake", "Aircraft carrier"
    codes = set()
    for one, other in combinations_with_replacement([find_entry(name).cells for name in names], 2):
        if one.population + other.population > 10:
            continue
        first = one.points()
        touching = {(x + dx, y + dy) for x, y in first for dx, dy in product((-1, 0, 1), repeat=2)}
        turned = {
            CellSet.from_points(way.apply_to_points(other.points())).centred_on() for way in ORIENTATIONS
        }
        for shape, dx, dy in product([cells.points() for cells in turned], range(-4, 7), range(-4, 7)):
            second = {(x + dx, y + dy) for x, y in shape}
            both = first | second
            if not second & touching and is_pseudo(Patch.of(CellSet.from_points(both)), LIFE):
                codes |= (
                    {apgcode([both], False, ORIENTATIONS)} if reference.step(both, LIFE) == both else set()
                )
    assert Counter(code.partition("_")[0] for code in codes) == {"xs8": 1, "xs9": 1, "xs10": 7}


def test_a_field_of_blocks_is_one():
    points = [(x, y) for x in range(90) for y in range(90) if x % 3 and y % 3]
    assert is_pseudo(Patch.of(CellSet.from_points(points)), LIFE)


def test_the_rule_decides_what_is_crowded():
    blocks = Patch.of(rle_cells("2ob2o$2ob2o", 2))
    assert is_pseudo(blocks, parse_rule("HighLife"))
    assert not is_pseudo(blocks, parse_rule("B5/S23"))
