"""Census, settling, codes, names and search under two-state rules that are not like Life."""

from collections import Counter

import pytest

from game.base.geometry import ORIENTATIONS, Box
from game.world.analysis.census import take_census
from game.world.analysis.identify.identify import identify
from game.world.analysis.identify.identity import Identity, describe
from game.world.analysis.objects import orbits
from game.world.analysis.objects.tally import objects_now
from game.world.analysis.search.batch import SoupKind
from game.world.analysis.search.soup_search import search
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import soup
from game.world.patterns.apgcode import parse_apgcode
from game.world.patterns.snapshot import Snapshot
from game.world.rules.families.map_rule import MapRule
from game.world.rules.life import LIFE
from game.world.rules.neighbourhood import HEXAGONAL
from game.world.rules.parse import parse_rule
from game.world.rules.transforms import all_symmetries
from game.world.rules.truth_table import entry_of, live_offsets, make_truth_table
from tests import golly
from tests.two_state_rules import run

HEX = parse_rule("B2/S34H")
# This is Life, apart from one asymmetric and crowded case that the common objects never meet.
LOPSIDED = MapRule(make_truth_table(lambda entry: entry == 0b110_011_111 or LIFE.truth_table[entry]))
GLIDER = parse_apgcode("xq4_153").points()


def counts(points, rule):
    return {tally.apgcode: tally.count for tally in objects_now(Snapshot(CellSet.from_points(points), rule))}


def in_a_row(shapes):
    return {(x + 100 * place, y) for place, shape in enumerate(shapes) for x, y in shape}


@pytest.mark.parametrize(
    "rule", [*map(parse_rule, ["B3/S2-i34q", "B2-a/S12", "B2/S34H", "B2o/S2m34H", "B2/S013V"]), LOPSIDED]
)
def test_a_search_finds_what_each_census_does_and_every_code_spells_its_object(rule):
    censuses = [take_census(SoupKind(rule).start(seed)) for seed in (1, 2)]
    assert all(census.settled and not census.unlisted for census in censuses)
    total = sum((Counter({t.apgcode: t.count for t in census.objects}) for census in censuses), Counter())
    assert total and {find.apgcode: find.count for find in search(2, rule, seed=1).objects} == total
    for code in total:
        assert identify(parse_apgcode(code), rule).apgcode == code


def test_hexagons_have_twelve_symmetries_and_each_runs_the_same():
    cells = SoupKind(HEX).start(1).cells.points()
    assert len({frozenset(way.apply_to_points(cells)) for way in all_symmetries(HEX)}) == 12
    for way in all_symmetries(HEX):
        assert run(set(way.apply_to_points(cells)), HEX, 3) == set(way.apply_to_points(run(cells, HEX, 3)))
    assert (
        len(all_symmetries(MapRule(make_truth_table(lambda entry: (1, 0) in live_offsets(entry)), HEXAGONAL)))
        == 2
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_census_on_hexagons_is_the_same_after_any_turn(seed):
    start = SoupKind(HEX).start(seed)
    ash = run(start.cells.points(), HEX, take_census(start).generation)
    assert counts(in_a_row(way.apply_to_points(ash) for way in all_symmetries(HEX)), HEX) == {
        code: 12 * count for code, count in counts(ash, HEX).items()
    }


@pytest.mark.parametrize(
    ("rule", "expected"), [("B/S0H", {"xs1_1": 2}), ("B/S0V", {"xs1_1": 2}), ("B/S1", {"xs2_12": 1})]
)
def test_squares_that_only_touch_corners_are_apart_where_they_are_not_neighbours(rule, expected):
    assert counts({(1, 0), (0, 1)}, parse_rule(rule)) == expected


def test_without_symmetry_each_heading_is_its_own_kind_and_keeps_its_name():
    world = Snapshot(
        CellSet.from_points(in_a_row(way.apply_to_points(GLIDER) for way in ORIENTATIONS)), LOPSIDED
    )
    assert [(tally.name, tally.count) for tally in objects_now(world)] == [("Glider", 2)] * 4


def test_lifes_names_do_not_cross_to_hexagons():
    block = parse_apgcode("xs4_33")
    assert identify(block, parse_rule("B/S23V")).name == "Block"
    assert identify(block, parse_rule("B/S23H")).name is None


@pytest.mark.parametrize("heading", [(1, 0), (-1, -1), (1, -1), (0, 1)])
def test_ships_at_the_speed_of_light_are_counted(heading):
    dx, dy = heading
    belt = MapRule(make_truth_table(lambda entry: bool(entry & entry_of([(-dx, -dy)]))))
    census = take_census(Snapshot(CellSet.from_points({(0, 0), (9, 4)}), belt))
    assert census.settled and [(t.apgcode, t.count) for t in census.objects] == [("xq1_1", 2)]


@pytest.mark.parametrize("way", ORIENTATIONS)
def test_a_ship_that_outruns_its_frame_is_followed(way, monkeypatch):
    monkeypatch.setattr(orbits, "_MARGIN", 2)
    monkeypatch.setattr(orbits, "_MAX_GROWTH", 1)
    ship = golly.shape(set(way.apply_to_points(parse_apgcode("xq4_6frc").points())))
    body = orbits.Body(orbits._orbit(frozenset(ship), LIFE, 4), 0, 0)
    assert [body.at(time) for time in range(6)] == [run(ship, LIFE, time) for time in range(6)]


def test_a_ship_that_sets_off_from_beside_a_still_life_is_counted():
    rule = parse_rule("B2a3en4ej5aejkr7e8/S02ac3c4acenqtw5q6ace7c8")
    census = take_census(Snapshot(soup(Box(0, 0, 5, 5), 0.5, 17), rule))
    assert (census.generation, census.unlisted) == (4, 0)
    assert {tally.apgcode: tally.count for tally in census.objects} == {"xq2_15": 3, "xs1_1": 3}


@pytest.mark.parametrize(
    ("dx", "dy", "words"),
    [
        (1, 1, "1 hexagon down-right every 4 steps (c/4)"),
        (0, 2, "2 hexagons down-left every 4 steps (c/2)"),
        (-1, 0, "1 hexagon to the left every 4 steps (c/4)"),
        (1, -1, "1 hexagon up-right and 1 hexagon to the right every 4 steps (c/2)"),
    ],
)
def test_motion_on_hexagons_is_told_as_it_is_drawn(dx, dy, words):
    assert describe(Identity("spaceship", 4, dx, dy), on_hexagons=True) == f"Spaceship. Moves {words}."
