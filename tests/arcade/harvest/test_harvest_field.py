"""Harvest's field is true Life, and what it says of a seed is what the seed does."""

from collections import Counter

import pytest

from game.arcade.harvest.field import BITS, GLIDER, IN_VIEW, VIEW, Field, disc, placed
from game.arcade.harvest.levels import bags, catalogue
from game.arcade.harvest.messages import describe_harvest
from game.arcade.harvest.seeds import FOOTPRINT_BOX, crop_points, format_rows, grow, parse_rows
from game.base.seeded_random import SeededRandom
from game.world.analysis.census import take_census
from game.world.cells.cell_set import CellSet
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import HIGHLIFE, LIFE
from tests import golly, reference

BLOCK, BLINKER, BEEHIVE, POND = "xs4_33", "xp2_7", "xs6_696", "xs8_6996"
SEEDS = list(catalogue().values())


def grown(rows, generations, at=VIEW.centre, **options):
    field = Field(LIFE, **options)
    field.add(placed(parse_rows(rows), at))
    for _ in range(generations):
        field.step()
    return field


def kinds(crops):
    return Counter(piece.apgcode for crop in crops for piece in crop.pieces)


@pytest.mark.parametrize("rule", [LIFE, HIGHLIFE])
@pytest.mark.parametrize("seed", range(3))
def test_the_view_follows_the_rule_and_a_ripe_crop_is_never_changing(rule, seed):
    random = SeededRandom(seed)
    cells = {(33 + random.below(30), 17 + random.below(20)) for _ in range(260)}
    field = Field(rule)
    field.add(BITS.pack(cells))
    seen_ripe = 0
    for _ in range(90):
        field.step()
        cells = reference.run(cells, rule, 1)
        assert set(BITS.points(field.cells & IN_VIEW)) == {cell for cell in cells if VIEW.contains(*cell)}
        assert field.fire | field.ripe == field.cells and not field.fire & field.ripe
        for crop in field.crops:
            own = set(BITS.points(field.cells & crop.mask))
            assert reference.run(own, rule, 6) == own and not field.fire & crop.surroundings
        seen_ripe += len(field.crops)
    assert seen_ripe


@pytest.mark.parametrize("rows", ["OOO/.O.", "O...O/O.O.O/O...O", "OOOOOOOOOO"])
def test_oscillators_ripen_whatever_their_period(rows):
    field = grown(rows, 80)
    assert not field.fire and kinds(field.crops) == grow(parse_rows(rows), LIFE).harvest


def test_picking_a_crop_leaves_the_others_as_they_were():
    field = grown("OOO/O.O/O.O", 200)
    assert kinds(field.crops) == {BLOCK: 6, BLINKER: 5, POND: 2}
    while field.crops:
        field.take(field.crops[0])
        rest = field.cells
        field.step()
        field.step()
        assert field.cells == rest and not field.fire


def test_a_crop_catches_fire_before_anything_can_change_it():
    field = grown(".O./..O/OOO", 0, (30, 15))
    field.add_ripe(block := placed(parse_rows("OO/OO"), (40, 25)))
    while field.crops:
        assert field.cells & block == block
        field.step()
    assert field.fire & block == block


def test_a_glider_leaves_by_the_open_edge_and_nothing_comes_back():
    assert not grown(".O./..O/OOO", 400).cells


def test_a_net_finds_gliders_and_makes_them_harmless():
    assert grown(".O./..O/OOO", 8).fire
    field = grown(".O./..O/OOO", 8, nets_gliders=True)
    assert kinds(field.gliders) == {GLIDER: 1} and not field.fire


def test_a_disc_holds_the_cells_whose_middles_are_in_reach():
    assert set(BITS.points(disc((10.5, 10.5), 1))) == {(10, 10), (9, 10), (11, 10), (10, 9), (10, 11)}
    assert set(BITS.points(disc((2, 2), 1))) == {(1, 1), (2, 1), (1, 2), (2, 2)}


@pytest.mark.parametrize(
    ("name", "steps", "size", "harvest"),
    [
        ("Traffic light", 9, (7, 7), "4 blinkers"),
        ("Honey farm", 14, (15, 15), "4 beehives"),
        ("Century", 103, (21, 31), "1 blinker, 3 blocks"),
        ("B-heptomino", 148, (61, 51), "1 ship, 3 blocks, 2 gliders"),
        ("Pi", 173, (47, 44), "2 ponds, 5 blinkers, 6 blocks"),
        ("Thunderbird", 243, (57, 33), "2 boats, 4 beehives, 4 blinkers"),
    ],
)
def test_the_famous_seeds_have_their_published_figures(name, steps, size, harvest):
    growth = grow(catalogue()[name].seed.cells, LIFE)
    assert (growth.burn_steps, growth.fire_box.size, describe_harvest(growth, LIFE)) == (steps, size, harvest)


@pytest.mark.parametrize("entry", SEEDS, ids=lambda entry: entry.seed.name)
def test_a_seed_and_its_changes_grow_as_the_census_says(entry):
    changes = SeededRandom(entry.seed.name).shuffled(entry.seed.one_cell_changes())[:3]
    for cells in (entry.seed.cells, *(entry.seed.cells ^ {cell} for cell in changes)):
        growth = grow(cells, entry.rule)
        if growth.burn_steps is None:
            continue
        census = take_census(Snapshot(CellSet.from_points(cells), entry.rule), lambda _: None)
        assert growth.harvest + growth.ships == {tally.apgcode: tally.count for tally in census.objects}
        touched = set(cells)
        for _ in range(min(40, growth.burn_steps)):
            touched |= (cells := reference.run(cells, entry.rule, 1))
        assert touched <= CellSet.from_bitmap(growth.footprint, *FOOTPRINT_BOX.top_left).points()


def test_bgolly_leaves_the_same_crops():
    growth = grow(parse_rows("OOO/O.O/O.O"), LIFE)
    left = golly.shape_in(golly.run_text("x = 3, y = 3\n3o$obo$obo!", 360))
    assert left == golly.shape({cell for body in growth.crops for cell in body.at()})


def test_a_seed_that_does_not_settle_promises_nothing():
    growth = grow(catalogue()["R-pentomino"].seed.cells, LIFE)
    assert growth.burn_steps is None and not growth.crops


def test_every_listed_seed_leaves_something_under_its_own_rule():
    assert all(grow(entry.seed.cells, entry.rule).points >= 40 for entry in SEEDS)
    assert all(catalogue()[seed.name].rule == bag.rule for bag in bags().values() for seed in bag.seeds)
    assert all(parse_rows(format_rows(entry.seed.cells)) == entry.seed.cells for entry in SEEDS)


def test_rarer_crops_score_more():
    codes = [BLOCK, BLINKER, BEEHIVE, "xs7_2596", "xs6_356", POND, "xp2_7e", "xs14_g88m952z121"]
    assert [crop_points(code) for code in codes] == [10, 10, 20, 50, 80, 150, 250, 400]
