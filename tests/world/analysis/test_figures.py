"""Checks the figures against the values that Life's players know, and against running the rules."""

import re
from dataclasses import replace
from itertools import islice
from math import lcm

import numpy as np
import pytest

from game.base.grid import PLANE, parse_grid
from game.world.analysis.identify import figures as measuring
from game.world.analysis.identify.figure_rows import number_rows
from game.world.analysis.identify.figures import Figures, Measurements, measure
from game.world.analysis.identify.identity import Identity
from game.world.analysis.identify.on_grid import identify_on_grid, identify_part
from game.world.cells.cell_set import CellSet
from game.world.content.library import find_entry
from game.world.engines.factory import make_small_world
from game.world.patterns.formats.rle import rle_cells
from game.world.patterns.snapshot import Snapshot
from game.world.rules.families.isotropic import IsotropicRule, arrangements, parse_arrangements
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests import golly, reference


def library_snapshot(name, grid=PLANE):
    entry = find_entry(name)
    return Snapshot(entry.cells.centred_on(), entry.rule, grid)


def snapshot_from_rle(rle, rule="Life", grid="plane", at=(0, 0)):
    rule = parse_rule(rule)
    return Snapshot(rle_cells(rle, len(rule.states)).moved(*at), rule, parse_grid(grid))


def measured(start):
    return measure(start, identify_on_grid(start))


def generations_of(start, rule, generations):
    world = make_small_world(replace(start, rule=rule))
    for _ in range(generations):
        world.step()
        yield world.cells()


def runs_the_same(start, rule, generations):
    if rule.fills_empty_space and start.grid == PLANE:
        return False
    pairs = zip(
        generations_of(start, rule, generations), generations_of(start, start.rule, generations), strict=True
    )
    return all(a == b for a, b in pairs)


@pytest.mark.parametrize(
    ("name", "heat", "volatility", "strict", "mod", "low", "high", "sides"),
    [
        ("Block", 0, 0, None, 1, 4, 4, [2, 2]),
        ("Blinker", 4, 0.8, 0.8, 1, 3, 3, [3, 3]),
        ("Toad", 8, 0.8, 0.8, 2, 6, 6, [4, 4]),
        ("Beacon", 2, 0.25, 0.25, 2, 6, 8, [4, 4]),
        ("Pulsar", 42.7, 0.73, 0.73, 3, 48, 72, [15, 15]),
        ("Pentadecathlon", 22.4, 1, 1, 15, 12, 40, [9, 16]),
        ("Figure eight", 16.5, 1, 1, 8, 12, 26, [10, 10]),
        ("Glider", 4, None, None, 2, 5, 5, [3, 3]),
        ("LWSS", 11, None, None, 2, 9, 12, [4, 5]),
        ("MWSS", 15, None, None, 2, 11, 15, [5, 6]),
        ("HWSS", 19, None, None, 2, 13, 18, [5, 7]),
    ],
)
def test_the_well_known_values(name, heat, volatility, strict, mod, low, high, sides):
    found = measured(library_snapshot(name)).figures
    assert round(found.heat, 1) == heat
    assert [share and round(share, 2) for share in found[1:3]] == [volatility, strict]
    assert (*found[3:6], sorted(found.box)) == (mod, low, high, sides)


def test_what_the_lexicon_says_is_wholly_volatile():
    for name in ("Achim's p16", "Kok's galaxy", "Mazing", "Phoenix", "Glider relay", "Tumbler"):
        assert measured(library_snapshot(name)).figures.volatility == 1, name
    assert measured(library_snapshot("Kok's galaxy")).figures.strict_volatility == 1
    assert measured(library_snapshot("Pinwheel")).figures.mod == 1  # It makes a quarter turn at each step.
    assert measured(library_snapshot("Hex dancer")).figures.mod == 24


def histories(start, period):
    """Return each cell's states through a period, by stepping an engine."""
    phases = [start.cells, *generations_of(start, start.rule, period - 1)]
    states = [{at: n for n, part in cells.by_state().items() for at in part.points()} for cells in phases]
    return {at: [each.get(at, 0) for each in states] for at in set().union(*states)}


@pytest.mark.parametrize(
    "start",
    [
        *map(
            library_snapshot, ("Twin bees shuttle", "Mold", "Hex dancer", "WireWorld clock", "Space station")
        ),
        library_snapshot("Glider", parse_grid("8x8:klein")),
        snapshot_from_rle("2o$2o", "B3/S23", "3x4:walls", (-1, -2)),
        snapshot_from_rle("4o$4o", "B3/S23", "4x8", (-2, -2)),
        snapshot_from_rle("o", "B0/S", "5x5"),
        snapshot_from_rle("o", "B0/S"),
        snapshot_from_rle("o", "B0/SLiteral", "5x5"),
    ],
)
def test_each_squares_period_is_its_own_history(start):
    if (identity := identify_on_grid(start)).kind == "settles":
        start = replace(start, cells=[*generations_of(start, start.rule, identity.generation)][-1])
        identity = identify_on_grid(start)
    period, (found, periods) = identity.period, measure(start, identity)
    squares = histories(start, period)
    own = {at: next(n for n in range(1, period + 1) if h[n:] + h[:n] == h) for at, h in squares.items()}
    left, top = (min(axis) for axis in zip(*own, strict=True))
    assert {(left + x, top + y): n for (y, x), n in np.ndenumerate(periods) if n} == own
    assert lcm(*own.values()) == period
    assert found.box == periods.shape[::-1]
    lives = [[start.rule.states[state].is_alive for state in h] for h in squares.values()]
    assert found.heat == sum(h[n] != h[n - 1] for h in lives for n in range(period)) / period
    assert found.volatility == sum(n > 1 for n in own.values()) / len(own)
    if period > 1:
        assert found.strict_volatility == sum(n == period for n in own.values()) / len(own)


def test_no_square_need_have_the_whole_period():
    start = Snapshot(find_entry("Pulsar").cells | find_entry("Blinker").cells.moved(30, 0))
    found, periods = measured(start)
    assert (found.strict_volatility, set(periods.flat)) == (0, {0, 1, 2, 3})


def transitions(text):
    """The rule must use all eight neighbours, or be written in numbers alone."""
    birth, survival, suffix = re.fullmatch(r"B(.*)/S(.*?)([HV]?)", text).groups()
    halves = (set(half) if suffix else parse_arrangements(half) for half in (birth, survival))
    return {(own, name) for own, half in zip("BS", halves, strict=True) for name in half}


def rule_of(chosen, suffix):
    halves = [sorted(name for own, name in chosen if own == half) for half in "BS"]
    return (
        parse_rule("B{}/S{}".format(*map("".join, halves)) + suffix) if suffix else IsotropicRule.of(*halves)
    )


@pytest.mark.parametrize(
    "start",
    [
        *map(library_snapshot, ("Glider", "Pulsar", "Block", "T-ship", "Hex glider")),
        snapshot_from_rle("o$bo", "B2/SV"),
        snapshot_from_rle("bo$obo$bo", "Life", "3x3:walls", (-1, -1)),
        snapshot_from_rle("2o$2o", "Life", "3x3", (-1, -1)),
        library_snapshot("Glider", parse_grid("5x5")),
    ],
)
def test_the_rules_are_the_least_and_the_greatest(start):
    identity = identify_on_grid(start)
    found, suffix = measure(start, identity).figures, str(start.rule)[-1].strip("0123456789aceijknqrtwyz/S")
    least, most = transitions(found.min_rule), transitions(found.max_rule)
    assert least <= transitions(str(start.rule)) <= most
    names = {"": arrangements(), "H": "0123456", "V": "01234"}[suffix]
    others = {(own, name) for own in "BS" for name in names} - most
    for chosen in (least, most):
        assert runs_the_same(start, rule_of(chosen, suffix), identity.period)
    for chosen in (*(least - {each} for each in least), *(most | {each} for each in others)):
        assert not runs_the_same(start, rule_of(chosen, suffix), identity.period)


@pytest.mark.parametrize("name", ["LWSS", "Pentadecathlon"])
def test_golly_runs_it_the_same_under_both_rules(name):
    start = library_snapshot(name)
    found, points = measured(start).figures, start.cells.points()
    expected = golly.shape(reference.run(points, LIFE, 61))
    for rule in (found.min_rule, found.max_rule):
        assert golly.shape(golly.run(points, parse_rule(rule), 61, parse_grid("100x100"))) == expected


@pytest.mark.parametrize("name", ["Brainwave", "Star fighter"])
def test_generations_keep_their_states_and_each_switch_matters(name):
    start = library_snapshot(name)
    identity = identify_on_grid(start)
    least, most = map(parse_rule, measure(start, identity).figures[-2:])
    everything = {(own, each) for own in "BS" for each in arrangements()}
    for rule, tried in (
        (least, transitions(str(least.base))),
        (most, everything - transitions(str(most.base))),
    ):
        assert len(rule.states) == len(start.rule.states)
        assert runs_the_same(start, rule, identity.period)
        for each in tried:
            other = replace(rule, base=rule_of(transitions(str(rule.base)) ^ {each}, ""))
            assert not runs_the_same(start, other, identity.period)


@pytest.mark.parametrize("name", ["Bug", "Diagonal bug"])
def test_a_wide_range_has_the_narrowest_and_widest_spans(name):
    start = library_snapshot(name)
    identity = identify_on_grid(start)
    for text, inward in zip(measure(start, identity).figures[-2:], (1, -1), strict=True):
        rule = parse_rule(text)
        assert runs_the_same(start, rule, identity.period)
        for half in ("birth", "survival"):
            ((low, high),) = getattr(rule, half)
            for span in (low + inward, high), (low, high - inward):
                if min(span) >= 0 and max(span) <= len(rule.neighbourhood.offsets) + rule.counts_itself:
                    assert not runs_the_same(start, replace(rule, **{half: (span,)}), identity.period)


def test_a_map_rule_gives_map_rules():
    start = snapshot_from_rle("3o$3o$3o", str(toom := parse_rule("Toom's rule")), "3x3", (-1, -1))
    least, most = map(parse_rule, measured(start).figures[-2:])
    assert least.neighbourhood == most.neighbourhood == toom.neighbourhood
    assert runs_the_same(start, least, 1) and runs_the_same(start, most, 1)
    assert not most.fills_empty_space  # With B0, its cells would stand for others.
    assert all(most.truth_table[entry] for entry in range(512) if entry & 16)
    assert least.truth_table[511] and not least.truth_table[511 - 16]


def test_what_does_not_apply_is_none():
    assert measured(library_snapshot("Glider gun")) == measured(library_snapshot("Diehard")) == Measurements()
    wire = measured(snapshot_from_rle("3C", "WireWorld")).figures
    assert (wire.heat, wire.box, wire.min_rule, wire.max_rule) == (0, (3, 1), None, None)


def test_a_flashing_plane_has_no_heat():
    found, periods = measured(snapshot_from_rle("o", "B0/SLiteral"))
    assert (found.heat, found.volatility, found.max_population, periods) == (None,) * 4
    assert found.min_rule == "B0/SLiteral"


def test_the_rules_of_a_b0_pattern_keep_its_background():
    start = snapshot_from_rle("bo$2bo$3o", "AntiLife")
    found = measured(start).figures
    assert (found.heat, found.max_population) == (4, 5)
    for name in (found.min_rule, found.max_rule):
        assert [*generations_of(start, parse_rule(name), 4)] == [*generations_of(start, start.rule, 4)]


def test_marks_are_left_out():
    marked = snapshot_from_rle("BAB$BCB$.A", "LifeHistory")
    assert measured(marked).figures == measured(library_snapshot("Blinker")).figures


def test_an_object_across_the_wrap_is_measured_whole():
    grid = parse_grid("40x40")
    points = {grid.wrapped((x + 20, y + 20)) for x, y in library_snapshot("Pulsar").cells.points()}
    assert (
        measured(Snapshot(CellSet.from_points(points), LIFE, grid)).figures
        == measured(library_snapshot("Pulsar")).figures
    )


def test_a_ship_between_walls_is_measured_as_its_card_tells_of_it():
    start = library_snapshot("Glider", parse_grid("30x30:walls"))
    assert (
        measure(start, identify_part(start.cells, start)).figures
        == measured(library_snapshot("Glider")).figures
    )


def test_past_the_limits_what_is_cheap_is_still_given(monkeypatch):
    monkeypatch.setattr(measuring, "_MAX_PHASE_BYTES", 100)
    found, periods = measured(library_snapshot("Pulsar"))
    assert (round(found.heat), found.volatility, periods) == (43, None, None)
    monkeypatch.setattr(measuring, "_MAX_WORK", 10)
    assert measured(library_snapshot("Glider", parse_grid("8x8:klein"))).figures == Figures(
        min_population=5, max_population=5, box=(8, 8)
    )


def test_a_share_is_never_rounded_to_none_or_all():
    rows = number_rows(Identity("oscillator", 2), Figures(100.0, 0.9991, 0.0004))
    assert [row.value for row in islice(rows, 1, None)] == ["100", "over 0.99", "0.0004"]
