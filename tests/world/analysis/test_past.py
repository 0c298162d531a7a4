from itertools import islice

import pytest

from game.base.errors import LifeglowError
from game.world.analysis.past import past_of
from game.world.analysis.patch import Patch, evolution
from game.world.cells.cell_set import CellSet
from game.world.content.library import find_entry
from game.world.patterns.files import parse_pattern
from game.world.rules.life import LIFE
from tests import reference


def library(name):
    return find_entry(name).pattern.cells


@pytest.mark.parametrize(
    "name", ["block", "blinker", "pulsar", "pentadecathlon", "glider", "LWSS", "copperhead"]
)
def test_every_phase_steps_back_to_the_one_before(name):
    now = library(name).moved(-7, 1000).points()
    for _ in range(15):
        before, now = now, reference.step(now, LIFE)
        assert past_of(CellSet.from_points(now), LIFE).points() == before


@pytest.mark.parametrize("apart", [7, 40, 10**12])
def test_a_salvo_flies_back_each_its_own_way(apart):
    glider = library("glider").centred_on()
    salvo = glider | glider.mirrored().moved(apart, 1) | library("LWSS").centred_on((0, 3 * apart))
    start = (salvo | library("pulsar").centred_on((-30, 0))).points()
    cells = CellSet.from_points(reference.run(start, LIFE, 3))
    for _ in range(3):
        cells = past_of(cells, LIFE)
    assert cells.points() == start


def test_a_past_is_given_only_if_it_runs_to_the_present():
    glider, answers = library("glider"), set()
    for dx in range(-6, 7):
        for dy in range(-6, 7, 2):
            cells = glider | library("block").moved(dx, dy)
            past = past_of(cells, LIFE)
            answers.add(past is None)
            assert past is None or reference.step(past.points(), LIFE) == cells.points()
    assert answers == {True, False}


@pytest.mark.parametrize("text", ["b2o$2o$bo!", "o!", "2o$o!"])
def test_what_never_comes_back_has_no_such_past(text):
    assert past_of(parse_pattern(text.encode(), "text").cells, LIFE) is None


def test_a_ship_of_many_states_steps_back():
    ship = parse_pattern(b"x = 2, y = 2, rule = /2/3\n2A$2B!", "text")
    _, later = islice(evolution(Patch.of(ship.cells), ship.rule), 2)
    assert later.box != ship.cells.bounds
    assert past_of(CellSet.from_states(later.bitmap, later.x, later.y), ship.rule) == ship.cells


def test_a_trail_does_not_stop_a_glider_stepping_back():
    glider = parse_pattern(b"x = 3, y = 3, rule = LifeHistory\nBAB$2BA$3A!", "text")
    live = past_of(glider.cells, glider.rule).by_state()[1]
    assert reference.step(live.points(), LIFE) == glider.cells.by_state()[1].points()


def test_too_many_cells_are_refused_at_once():
    with pytest.raises(LifeglowError, match="100,000"):
        past_of(parse_pattern(b"100001o!", "text").cells, LIFE)
