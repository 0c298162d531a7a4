import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import LifeglowError
from game.base.grid import Grid
from game.cli import main
from game.world.analysis.identify.identify import identify
from game.world.analysis.identify.identity import Identity, describe
from game.world.analysis.patch import Patch
from game.world.cells.cell_set import CellSet
from game.world.content.library import find_entry
from game.world.rules.families.elementary import ElementaryRule
from game.world.rules.families.totalistic import TotalisticRule
from game.world.rules.life import LIFE
from tests.reference import run, step

COUNTS = st.sets(st.integers(0, 8))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Block", {"kind": "still life", "period": 1, "apgcode": "xs4_33"}),
        ("Pentadecathlon", {"kind": "oscillator", "period": 15}),
        ("Spaceship", {"kind": "spaceship", "period": 4, "dx": 0, "dy": -2}),
        ("Glider gun", {"kind": "gun", "period": 30, "apgcode": None}),
        ("Puffer train", {"kind": "puffer", "dx": 0}),
        ("Self-Copying Pattern", {"kind": "replicator", "period": 12}),
        ("Diehard", {"kind": "dies", "generation": 130}),
        ("R-pentomino", {"kind": "settles", "generation": 1103}),
        ("Spacefiller", {"kind": "grows"}),
    ],
)
def test_a_turned_library_pattern_is_known(name, expected):
    entry = find_entry(name)
    found = identify(entry.cells.transposed().moved(10**30, -5), entry.rule)
    assert {key: getattr(found, key) for key in expected} == expected
    assert found.name == entry.name


@pytest.mark.parametrize("phase", [7, 24, 50])
def test_a_gun_is_named_in_any_phase(phase):
    points = run(find_entry("Glider gun").cells.points(), LIFE, phase)
    assert identify(CellSet.from_points(points).mirrored(), LIFE).name == "Glider gun"


def test_the_replicator_has_no_name_under_life():
    found = identify(find_entry("Self-Copying Pattern").cells, LIFE)
    assert (found.kind, found.generation, found.period, found.name) == ("settles", 23, 2, None)


@given(st.sets(st.tuples(st.integers(-2, 2), st.integers(-2, 2))), COUNTS, COUNTS)
def test_frames_follow_the_reference_on_any_background(points, birth, survival):
    rule, grid = TotalisticRule.of(birth, survival), Grid(14, 14)
    squares = {(x, y) for x in range(-7, 7) for y in range(-7, 7)}
    patch = Patch.of(CellSet.from_points(points))
    for _ in range(3):
        patch, points = patch.stepped(rule), step(points, rule, grid)
        assert (squares - patch.points() if patch.background else patch.points()) == points


def test_progress_can_cancel():
    def cancel(_):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        identify(find_entry("Acorn").cells, LIFE, cancel)


def test_a_vast_pattern_is_unknown_at_once():
    found = identify(CellSet.from_points([(0, 0), (10**9, 10**9)]), LIFE)
    assert describe(found) == "Unknown. It is too large to examine."


def test_a_one_dimensional_rule_is_refused():
    with pytest.raises(LifeglowError, match="one-dimensional"):
        identify(find_entry("Block").cells, ElementaryRule(110))


def test_the_command_reports_in_words_and_json(capsys):
    assert main(["identify", "glider"]) == 0
    assert "Spaceship. Moves 1 square down and to the right every 4 steps (c/4)." in capsys.readouterr().out
    assert main(["identify", "xp2_7", "--rule", "HighLife", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["kind"], report["name"], report["generation"]) == ("oscillator", "Blinker", None)


@pytest.mark.parametrize(
    ("puffer", "oscillator"), [("Blinker puffer", "Figure eight"), ("Pufferfish", "Pulsar")]
)
def test_a_home_that_repeats_is_no_gun_unless_what_left_it_flies(puffer, oscillator):
    cells = find_entry(puffer).cells | find_entry(oscillator).cells.moved(-25, -25)
    assert identify(cells, LIFE).kind == "puffer"


@pytest.mark.parametrize(
    ("period", "dx", "dy", "words"),
    [
        (4, -1, -1, "1 square up and to the left every 4 steps (c/4)"),
        (4, 0, -2, "2 squares up every 4 steps (c/2)"),
        (5, 2, 0, "2 squares to the right every 5 steps (2c/5)"),
        (1, 0, 1, "1 square down every step (c)"),
        (6, -1, 2, "2 squares down and 1 to the left every 6 steps ((2,1)c/6)"),
    ],
)
def test_a_ships_direction_and_speed_in_words(period, dx, dy, words):
    assert describe(Identity("spaceship", period, dx, dy)) == f"Spaceship. Moves {words}."
