"""Runs each library pattern against what its card says."""

import re
from itertools import islice

import numpy as np
import pytest

from game.base.grid import DEFAULT_GRID, PLANE
from game.world.cells.cell_set import CellSet
from game.world.content.library import find_entry, library, search, starters
from game.world.engines.factory import make_world
from game.world.patterns.snapshot import Snapshot
from game.world.rules.families.totalistic import TotalisticRule
from game.world.rules.neighbourhood import MOORE
from tests import reference

# For each kind, the facts that it must state and those that it may.
FACTS = {
    "still life": ("period", ""),
    "oscillator": ("period", ""),
    "spaceship": ("period dx dy", "from"),
    "gun": ("period", "gliders from adds reach"),
    "puffer": ("period dx dy", "reach"),
    "spacefiller": ("growth", ""),
    "breeder": ("growth", "at alive"),
    "replicator": ("period", "from copies"),
    "methuselah": ("", "dies settles left"),
    "eater": ("period gliders done", ""),
    "reflector": ("period turn done", ""),
    "collision": ("gliders done left", "escape"),
    "grower": ("at alive", ""),
    "machine": ("", "period from done dx dy"),
    "giant": ("squares", "period most lamps"),
}

each_entry = pytest.mark.parametrize("entry", library(), ids=lambda entry: entry.name)


def those_with(fact, *kinds):
    entries = [entry for entry in library() if fact in entry.facts and (not kinds or entry.kind in kinds)]
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry.name)


def each_of(*kinds):
    entries = [entry for entry in library() if entry.kind in kinds]
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry.name)


def after(entry, generations):
    world = make_world(Snapshot(entry.cells, entry.rule, PLANE))
    world.step(generations)
    return world.cells()


def generations_after(cells, rule):
    """Step the entry, with the plain stepper if that knows the rule."""
    world = make_world(Snapshot(cells, rule, PLANE))
    while True:
        if isinstance(rule, TotalisticRule) and rule.neighbourhood == MOORE:
            cells = CellSet.from_points(reference.step(cells.points(), rule))
        else:
            world.step()
            cells = world.cells()
        yield cells


@each_entry
def test_it_fits_its_card_and_owns_its_names(entry):
    assert len(entry.name) <= (24 if entry.kind == "collision" else 22)
    assert len(entry.sentence) <= 68 and entry.preview <= 150
    assert all(find_entry(name) is entry for name in (entry.name, *entry.aliases))


@each_entry
def test_it_states_only_facts_that_are_checked_for_its_kind(entry):
    needed, optional = (set(names.split()) for names in FACTS[entry.kind])
    assert needed <= set(entry.facts) <= needed | optional | {"squares"}
    if entry.kind == "gun":
        assert set(entry.facts) & {"gliders", "adds", "reach"} in ({"gliders"}, {"adds", "reach"})
    if entry.kind == "methuselah":
        assert set(entry.facts) - {"squares"} in ({"dies"}, {"settles", "left"})


@each_entry
def test_every_number_on_the_card_is_a_checked_fact(entry):
    numbers = {int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", entry.sentence)}
    assert entry.facts and numbers <= {abs(value) for value in entry.facts.values()}
    assert entry.facts.get("squares", entry.cells.population) == entry.cells.population


@those_with("period", "still life", "oscillator", "spaceship")
def test_it_comes_back_after_its_period_and_no_sooner(entry):
    facts = entry.facts
    start = after(entry, facts.get("from", 0))
    *between, last = islice(generations_after(start, entry.rule), facts["period"])
    assert start.centred_on() not in [cells.centred_on() for cells in between]
    assert last == start.moved(facts.get("dx", 0), facts.get("dy", 0))
    assert entry.kind == (
        "spaceship" if "dx" in facts else "still life" if facts["period"] == 1 else "oscillator"
    )


@each_of("replicator")
def test_a_replicator_becomes_copies_of_itself(entry):
    start = after(entry, entry.facts.get("from", 0)).points()
    left, copies = after(entry, entry.facts.get("from", 0) + entry.facts["period"]).points(), 0
    while left:
        (to_x, to_y), (from_x, from_y) = min(left), min(start)
        copy = {(x + to_x - from_x, y + to_y - from_y) for x, y in start}
        assert copy <= left
        left, copies = left - copy, copies + 1
    assert copies == entry.facts.get("copies", 2)


@those_with("dies")
def test_it_dies_on_time_on_its_own_grid(entry):
    world = make_world(entry.pattern.snapshot(grid=DEFAULT_GRID))
    world.step(entry.facts["dies"] - 1)
    assert world.population > 0
    world.step()
    assert world.population == 0


@those_with("settles")
def test_it_settles_on_time(entry):
    settles = entry.facts["settles"]
    world = make_world(entry.pattern.snapshot())
    world.step(settles - 1)
    populations = []
    for _ in range(30):
        populations.append(world.population)
        world.step()
    assert populations[0] != entry.facts["left"]
    assert np.unique(populations[1:]).tolist() == [entry.facts["left"]]


@those_with("period", "puffer")
def test_a_puffers_front_repeats_as_it_moves_and_leaves_something(entry):
    period, dx, dy = (entry.facts[name] for name in ("period", "dx", "dy"))
    world = make_world(entry.pattern.snapshot())
    world.step(20 * period)
    before, front = world.cells(), entry.box.grown(entry.facts.get("reach", 0)).moved(20 * dx, 20 * dy)
    world.step(period)
    assert before.inside(front).population > 5
    assert (world.read(front.moved(dx, dy)) == before.read(front)).all()
    assert before.population > 2 * before.inside(front).population
    assert world.population > before.population


@those_with("growth")
def test_it_grows_as_that_power_of_time(entry):
    world = make_world(entry.pattern.snapshot())
    world.step(2**15)
    before = world.population
    world.step(2**15)
    assert world.population / before == pytest.approx(2 ** entry.facts["growth"], rel=0.1)


@those_with("at")
def test_its_population_at_a_generation(entry):
    world = make_world(entry.pattern.snapshot())
    world.step(entry.facts["at"])
    assert world.population == entry.facts["alive"] > 10 * entry.cells.population


@those_with("adds")
def test_a_gun_of_another_rule_repeats_and_its_shots_fly_clear(entry):
    period, begins, box = entry.facts["period"], entry.facts["from"], entry.box.grown(entry.facts["reach"])
    sooner = [steps for steps in range(1, period) if period % steps == 0]
    world, seen = make_world(Snapshot(entry.cells, entry.rule, PLANE)), []
    for steps in (0, *sooner, period, 2 * period):
        world.step(begins + steps - world.generation)
        seen.append(world.cells())
    start, later = seen[0], seen[-2:]
    assert [cells.population - start.population for cells in later] == [
        n * entry.facts["adds"] for n in (1, 2)
    ]
    assert start.inside(box) == later[0].inside(box) == later[1].inside(box) != start
    assert later[1].bounds != later[0].bounds
    assert start.inside(box) not in [cells.inside(box) for cells in seen[1:-2]]


def test_names_are_found_in_any_case_and_search_puts_the_best_first():
    assert find_entry("SELF-copying pattern").name == "Self-Copying Pattern"
    assert [entry.name for entry in search(library(), "glider")][:2] == ["Glider", "Glider gun"]
    assert search(library(), "spaceship")[0].name == "Spaceship"
    assert "Bomber" in [entry.name for entry in search(library(), "highlife spaceship")]


def test_the_short_cuts_agree_with_the_whole_library():
    assert starters() == [entry for entry in library() if entry.starter]
    assert all(entry.has_states == (len(entry.rule.states) > 2) for entry in library())


def test_the_library_has_every_kind_and_many_rules():
    rules = [entry.rule_text for entry in library()]
    assert {entry.kind for entry in library()} == set(FACTS)
    assert len(rules) >= 220 and rules.count("B36/S23") >= 10
    assert sum(rule not in ("B3/S23", "B36/S23") for rule in rules) >= 15
