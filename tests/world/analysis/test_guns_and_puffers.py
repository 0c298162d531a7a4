"""Identifying guns, rakes, puffers and breeders, rejecting their lookalikes, and looking further."""

import pytest

from game.base.work import ignore_progress
from game.world.analysis.identify.budgeted_runner import BudgetedRunner
from game.world.analysis.identify.effort import MAX_EFFORT, QUICK_EFFORT, USUAL_EFFORT
from game.world.analysis.identify.guns_and_puffers import watch_for_machine
from game.world.analysis.identify.identify import identify, next_effort
from game.world.analysis.identify.identity import FiredShips, Identity, describe
from game.world.analysis.objects.orbits import body_of
from game.world.analysis.objects.tally import split_body
from game.world.cells.cell_set import CellSet
from game.world.content.library import find_entry
from game.world.rules.life import LIFE
from tests.reference import run

GLIDER = "xq4_153"
GUN, RAKE, BLOCK = (find_entry(name).cells for name in ("Glider gun", "Space rake", "Block"))
EATER = CellSet.from_points([(0, 0), (1, 0), (0, 1), (2, 1), (2, 2), (2, 3), (3, 3)])


@pytest.mark.parametrize(
    ("name", "kind", "detail", "words"),
    [
        ("Glider gun", "gun", None, "Gun. Fires 1 glider every 30 steps."),
        ("Simkin glider gun", "gun", None, "Gun. Fires 2 gliders every 120 steps."),
        ("Backrake", "puffer", "rake", "Rake. Moves 4 squares up every 8 steps (c/2), and fires 1 glider in"),
    ],
)
def test_it_says_what_is_fired(name, kind, detail, words):
    found = identify(find_entry(name).cells, LIFE)
    assert (found.kind, found.detail, found.emits) == (kind, detail, (GLIDER,))
    assert describe(found).startswith(words)


@pytest.mark.parametrize("cells", [GUN, RAKE])
def test_the_reference_gains_what_is_said_to_be_fired(cells):
    found = identify(cells.transposed(), LIFE)
    first = run(cells.points(), LIFE, 60)
    assert len(run(first, LIFE, 60)) - len(first) == 5 * found.salvo[0].ships * 60 // found.period


def test_a_puffer_of_blinkers_is_no_rake():
    found = identify(find_entry("Blinker puffer").cells, LIFE)
    assert (found.kind, found.detail, found.emits, found.period) == ("puffer", None, (), 8)


def test_a_rake_beside_a_puffer_is_a_puffer_that_fires():
    beside = find_entry("Blinker puffer").cells.mirrored().moved(0, -60)
    found = watch_for_machine(RAKE | beside, BudgetedRunner(LIFE, 10**8, ignore_progress))
    assert (found.kind, found.detail, found.period, found.emits) == ("puffer", None, 40, (GLIDER,))


def test_a_spacefiller_is_no_breeder():
    found = watch_for_machine(find_entry("Spacefiller").cells, BudgetedRunner(LIFE, 10**8, ignore_progress))
    assert (found.kind, found.detail) == ("grows", None)


def test_a_breeder_is_known(monkeypatch):
    # The search for a period is slow here, and finds none.
    monkeypatch.setattr("game.world.analysis.identify.guns_and_puffers.find_machine", lambda *_: None)
    found = watch_for_machine(
        find_entry("Breeder").cells.centred_on(), BudgetedRunner(LIFE, 4 * 10**8, ignore_progress)
    )
    assert (found.kind, found.detail) == ("grows", "breeder")


def test_a_gun_whose_stream_is_eaten_far_away_is_no_gun():
    found = watch_for_machine(GUN | EATER.moved(328, 314), BudgetedRunner(LIFE, 10**8, ignore_progress))
    assert (found.kind, found.period, found.generation, found.emits) == ("settles", 30, 1211, ())


@pytest.mark.parametrize("strays", [[], [(0, -9), (1, -9), (2, -9), (0, -8), (1, -7)]])
def test_guns_whose_streams_meet_later_are_no_gun(strays):
    cells = GUN | GUN.mirrored().moved(241, 1) | CellSet.from_points(strays)
    found = identify(cells, LIFE)
    assert (found.kind, found.emits) == ("settles", ())


def test_a_rake_that_is_wrecked_later_is_no_rake():
    cells = RAKE | BLOCK.moved(200, 3)
    found = identify(cells, LIFE)
    assert (found.kind, found.detail, found.emits) == ("settles", None, ())


@pytest.mark.parametrize("place", [(60, 60), (60, -60)])
def test_large_ships_in_convoy_count_apart(place):
    ship = find_entry("Cordership").cells
    pair = body_of((ship | ship.moved(*place)).points(), LIFE)
    assert [len(body.at()) for body in split_body(pair, LIFE, lambda: None)] == [ship.population] * 2


@pytest.mark.parametrize(
    ("found", "effort", "following"),
    [
        (Identity("unknown", looked=9), QUICK_EFFORT, USUAL_EFFORT),
        (Identity("unknown", looked=9), USUAL_EFFORT, USUAL_EFFORT + 1),
        (Identity("unknown", looked=9), MAX_EFFORT, None),
        (Identity("unknown"), USUAL_EFFORT, None),
        (Identity("grows", looked=9), QUICK_EFFORT, USUAL_EFFORT),
        (Identity("puffer", 20, 10, 0, looked=9), QUICK_EFFORT, None),
        (Identity("gun", 30, 0, 0, looked=9, emits=(GLIDER,)), QUICK_EFFORT, None),
        (Identity("grows", looked=9, detail="breeder"), USUAL_EFFORT, None),
        (Identity("oscillator", 2, 0, 0, looked=2), USUAL_EFFORT, None),
    ],
)
def test_more_effort_is_offered_only_where_it_may_help(found, effort, following):
    assert next_effort(found, LIFE, effort) == following


def test_a_mixed_salvo_in_words():
    salvo = FiredShips(2, "Glider", 4), FiredShips(1, "Spaceship", 4), FiredShips(3, None, 96)
    assert describe(Identity("gun", 60, 0, 0, salvo=salvo)) == (
        "Gun. Fires 2 gliders, 1 lightweight spaceship and 3 spaceships of period 96 every 60 steps."
    )
