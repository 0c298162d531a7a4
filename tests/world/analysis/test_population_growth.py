"""A period is claimed only if the whole world keeps it, and growth only if it lasts to the end of the run."""

from pathlib import Path

import pytest

from game.world.analysis.identify.effort import QUICK_EFFORT, USUAL_EFFORT
from game.world.analysis.identify.identify import identify
from game.world.analysis.identify.identity import describe
from game.world.content.library import find_entry
from game.world.patterns.files import read_pattern
from game.world.patterns.formats.rle import rle_cells
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule

GUN, RAKE, PUFFER, BLOCK = (
    find_entry(name).cells for name in ("Glider gun", "Space rake", "Blinker puffer", "Block")
)
IMMIGRATION = parse_rule("Immigration")
SPACEFILLER = Path("/usr/share/golly/Patterns/Non-Totalistic/limited-spacefiller.rle")


@pytest.fixture
def short_runs(monkeypatch):
    budgets = {"OBSERVATION_BUDGET": 10**8, "_WATCH_BUDGET": 3 * 10**7, "LONG_RUN_BUDGET": 10**6}
    for name, value in budgets.items():
        monkeypatch.setattr(f"game.world.analysis.identify.identify.{name}", value)


@pytest.mark.parametrize("effort", [QUICK_EFFORT, USUAL_EFFORT])
def test_a_gun_whose_ships_fly_nose_to_tail_is_a_gun(effort):
    cells = rle_cells("A3.A$2A.2A$A.A.A$2A.2A$A3.A!", 5)
    found = identify(cells, parse_rule("013ij/2ce3ar4a5n/5"), effort=effort)
    assert found[:4] == ("gun", 10, 0, 0)


@pytest.mark.parametrize("rule", [LIFE, IMMIGRATION])
def test_puffers_that_go_different_ways_have_no_period(rule, short_runs):
    found = identify(PUFFER | PUFFER.transposed().moved(-40, -40), rule)
    assert (found.kind, found.period) == ("grows", None)


@pytest.mark.parametrize(("rule", "effort"), [(LIFE, QUICK_EFFORT), (IMMIGRATION, USUAL_EFFORT)])
@pytest.mark.parametrize("cells", [RAKE | BLOCK.moved(200, 3), GUN | GUN.mirrored().moved(241, 1)])
def test_a_machine_that_will_be_wrecked_is_no_machine(cells, rule, effort, short_runs):
    assert identify(cells, rule, effort=effort).kind not in ("gun", "puffer")


@pytest.mark.parametrize(("rule", "effort"), [(LIFE, QUICK_EFFORT), (IMMIGRATION, USUAL_EFFORT)])
def test_the_period_is_that_of_the_whole_machine(rule, effort):
    found = identify(RAKE | PUFFER.mirrored().moved(0, -60), rule, effort=effort)
    assert found[:4] == ("puffer", 40, 20, 0)


def test_a_rake_is_told_under_a_rule_with_more_states():
    found = identify(RAKE.in_state(2), IMMIGRATION)
    assert (
        describe(found) == "Rake. Moves 10 squares to the right every 20 steps (c/2), and fires spaceships."
    )


def test_growth_that_stops_later_in_the_run_is_not_claimed(short_runs, monkeypatch):
    """The stream has filled the gap to the eater by generation 1,211, and no proof of settling is allowed."""
    monkeypatch.setattr("game.world.analysis.identify.identify.OBSERVATION_BUDGET", 8 * 10**7)
    monkeypatch.setattr("game.world.analysis.identify.identify.SettlingRun._find_settled", lambda *_: None)
    monkeypatch.setattr("game.world.analysis.identify.identify._MAX_SETTLING_GENERATIONS", 2000)
    monkeypatch.setattr("game.world.analysis.identify.guns_and_puffers.likely_periods", lambda _: [])
    cells = GUN | rle_cells("2o$obo$2bo$2b2o!").moved(328, 314)
    assert identify(cells, LIFE, effort=QUICK_EFFORT).kind == "grows"
    found = identify(cells, LIFE)
    assert (found.kind, found.looked > 1211) == ("unknown", True)


@pytest.mark.skipif(not SPACEFILLER.exists(), reason="Golly's patterns are not installed")
@pytest.mark.parametrize("effort", [QUICK_EFFORT, USUAL_EFFORT])
def test_a_spacefiller_that_stops_is_no_puffer(effort):
    pattern = read_pattern(SPACEFILLER)
    found = identify(pattern.cells, pattern.rule, effort=effort)
    assert (found.kind, found.period) == ("unknown", None)
