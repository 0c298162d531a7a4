"""Runs the library's machines, and the patterns whose cards promise a sight, against what they say."""

from dataclasses import replace

import numpy as np
import pytest

from game.base.geometry import Box
from game.base.grid import PLANE, Grid
from game.world.cells.cell_set import NO_CELLS, CellSet
from game.world.content.library import find_entry, library
from game.world.engines.factory import make_world
from game.world.patterns.formats.rle import rle_cells
from game.world.patterns.snapshot import Snapshot
from tests.world.content.experiments.measures import turns_round
from tests.world.content.test_library import after

HEAD, TAIL, COPPER = 1, 2, 3
JUNCTION = 25
LIFE_IN_LETTERS = "o3b3ob3ob3o$o4bo2bo3bo$o4bo2b2o2b2o$o4bo2bo3bo$3ob3obo3b3o"
CHECKED = set()


def about(*names):
    CHECKED.update(names)
    return pytest.mark.parametrize("entry", [find_entry(name) for name in names], ids=names)


def film(entry, steps, begins=0, box=None):
    world = make_world(Snapshot(entry.cells, entry.rule, PLANE))
    world.step(begins)
    frames = []
    for _ in range(steps):
        frames.append(world.read(box or entry.box).copy())
        world.step()
    return np.array(frames)


def arrivals(frames, column):
    """Return the steps at which an electron is in that column."""
    return set(np.flatnonzero((frames[:, :, column] == HEAD).any(1)).tolist())


def holds(cells, part):
    """Return whether the part is there, state for state, with nothing else in its box."""
    windows = np.lib.stride_tricks.sliding_window_view(cells.read(cells.bounds), part.bounds[:1:-1])
    return int((windows == part.read(part.bounds)).all((2, 3)).sum())


def test_every_machine_is_checked_here():
    assert {entry.name for entry in library() if entry.kind == "machine"} <= CHECKED


@about("WireWorld clock", "WireWorld OR gate", "WireWorld XOR gate", "WireWorld tree", "Walled gun")
def test_it_repeats_after_its_period_and_no_sooner(entry):
    start, *later = film(entry, entry.facts["period"] + 1, entry.facts["from"], entry.box.grown(5))
    assert [np.array_equal(start, frame) for frame in later] == [False] * (len(later) - 1) + [True]
    assert after(entry, 1000).bounds == after(entry, entry.facts["from"]).bounds


@about("WireWorld clock")
def test_the_clock_sends_one_electron_each_period(entry):
    assert set(np.diff(sorted(arrivals(film(entry, 80), -1)))) == {entry.facts["period"]}


@about("WireWorld diode")
def test_the_diode_works_one_way(entry):
    assert len(arrivals(film(entry, 40), -1)) == 1
    copper = after(entry, entry.facts["done"])
    assert copper.by_state().keys() == {COPPER}
    backwards = copper | rle_cells("AB", 4).moved(entry.box.right - 2, 1)
    assert not arrivals(film(replace(entry, rle=_rle(backwards)), 40), 0)


@pytest.mark.parametrize(
    ("name", "gate"), [("WireWorld OR gate", set.__or__), ("WireWorld XOR gate", set.__xor__)]
)
def test_a_gate_combines_its_clocks(name, gate):
    entry = find_entry(name)

    def output(*stopped):
        cells = entry.cells
        for rows in stopped:
            cells |= cells.inside(rows).recoded([0, COPPER, COPPER, COPPER])
        return arrivals(film(replace(entry, rle=_rle(cells)), 150), -1)

    top, bottom = output(Box(0, 5, 99, 4)), output(Box(0, 0, 99, 4))
    assert top & bottom and top - bottom and bottom - top
    assert output() == gate(top, bottom)


@about("WireWorld tree")
def test_the_tree_lights_all_its_tips_at_once(entry):
    frames = film(entry, entry.facts["period"], entry.facts["from"], entry.box.grown(1))
    wire = frames[0] != 0
    tips = wire & (sum(np.roll(wire, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1)) == 2)
    assert tips.sum() == 64 and (frames[:, tips] == HEAD).all(1).any()


@about("Langton’s ant")
def test_the_ant_wanders_and_then_builds_a_road(entry):
    period, begins, dx, dy = (entry.facts[name] for name in ("period", "from", "dx", "dy"))
    world, places = make_world(Snapshot(entry.cells, entry.rule, Grid(96, 96))), []
    world.step(begins - 10 * period)
    for _ in range(20):
        places.append(world.cells().recoded([0, 0, *[1] * 8]).bounds[:2])
        world.step(period)
    strides = list(map(tuple, np.diff(places, axis=0).tolist()))
    assert set(strides[10:]) == {(dx, dy)} and (dx, dy) not in strides[:5]


@about("Langton’s loop")
def test_the_loop_builds_an_exact_copy(entry):
    cells = after(entry, entry.facts["done"])
    assert cells.inside(entry.box.moved(11, 0)) == entry.cells.moved(11, 0)
    assert cells.inside(entry.box).population > 70  # The parent is still there.


@about("Wire spinner")
def test_the_spinner_lays_wire(entry):
    frames = film(entry, 120, 60, Box(0, 0, 50, 1))[:: entry.facts["period"]]
    lengths = np.count_nonzero(frames, (1, 2))
    assert set(np.diff(lengths)) == {1}


@about("Constructor")
def test_the_constructor_builds_a_spinner_starts_it_and_withdraws(entry):
    done, spinner = entry.facts["done"], find_entry("Wire spinner")
    at_rest = [*range(13), 9, 10, 11, 12, *range(17, 21), *range(17, 21), *[JUNCTION] * 4]
    gap = Box(entry.box.right + 3, 0, 1, entry.box.height)
    assert after(entry, 100).inside(gap).population and not after(entry, done).inside(gap).population
    parent, before, later = (after(entry, at) for at in (done, done - 1, done + 300))
    behind = Box(0, 0, gap.x, gap.height)
    assert before.inside(behind) != parent.inside(behind) == later.inside(behind)
    assert holds(later.without(behind).recoded(at_rest), spinner.cells.recoded(at_rest)) == 1
    assert later.bounds.width - parent.bounds.width == 300 // spinner.facts["period"]


@about("Signwriter")
def test_the_signwriter_writes_life_from_its_last_letter(entry):
    word, done = rle_cells(LIFE_IN_LETTERS), entry.facts["done"]
    world, junctions = make_world(entry.pattern.snapshot()), []
    for at in (0, done // 2, done):
        world.step(at - world.generation)
        junctions.append(world.cells().by_state().get(JUNCTION, NO_CELLS))
    nothing, half, whole = junctions
    assert not nothing.population and whole.centred_on() == word.centred_on()
    assert half.bounds.right == whole.bounds.right and half.bounds.x > whole.bounds.x
    finished = world.cells()
    world.step()
    assert world.cells() == finished


@about("Perfect spiral")
def test_the_spiral_has_one_arm(entry):
    assert abs(turns_round(film(entry, 20, 80, Box.centred(61, 61)), 30, 30, 20)) == 1


@about("Sierpiński builder")
def test_the_builder_fills_space_as_sierpinskis_triangle_does(entry):
    early, late = (after(entry, at).population for at in (1000, 2000))
    assert late / early == pytest.approx(3, rel=0.1)  # At twice the size, a solid shape would have 4 times.


@about("Two-tone gun")
def test_each_half_of_the_gun_keeps_its_colour(entry):
    frames = film(entry, 30, 300)
    assert set(np.unique(frames[:, :, :10])) == {0, 1} and set(np.unique(frames[:, :, -8:])) == {0, 2}


def _rle(cells: CellSet) -> str:
    return "$".join("".join(".ABC"[state] for state in row) for row in cells.read(cells.bounds))
