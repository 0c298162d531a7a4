"""Super rules keep and run their 26 states. The results in super/expected.json are from bgolly 5.1."""

import json
from pathlib import Path

import numpy as np
import pytest

import lifeglow
from game.base.geometry import Box
from game.base.grid import PLANE, Edge, Grid
from game.world.cells.cell_set import CellSet
from game.world.engines.factory import make_world
from game.world.patterns.formats.rle import read_rle, rle_cells
from game.world.patterns.snapshot import Snapshot
from game.world.rules.conversion import state_mapping
from game.world.rules.life import LIFE
from game.world.rules.names import rule_name
from game.world.rules.parse import parse_rule

FOLDER = Path(__file__).parent / "super"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
SUPER = parse_rule("LifeSuper")
SIDE = 12
BOX = Box.centred(SIDE, SIDE)


def newborn(parents):
    for colour in range(9, 26, 2):
        if parents in ({colour}, {colour, 7 if colour < 13 else 3}):
            return colour
    return 13 if parents and not parents & {1, 3, 5, 9, 11} else 1


def next_state(own, near, lives):
    parents = {state for state in near if state % 2}
    if own == 6:
        return 6
    if 6 in near and (own in (7, 8) or own >= 13):
        return 0
    if own % 2:
        return own if lives and 6 not in near else 4 if own == 5 else own + 1 if own < 13 else 0
    if lives:
        return own - 1 if own in (4, 8) else newborn(parents)
    if own == 16 and (parents or 14 in near):
        return 14
    if own == 24 and (parents or near & {14, 18}):
        return 18
    chaser = {18: 22, 20: 18, 22: 20}.get(own)
    return chaser if chaser in near else 0 if own == 14 else own


def plain_step(rule, states):
    padded = np.pad(states, 1, "wrap")
    lives, after = rule.base.next(padded % 2), states.copy()
    for (y, x), own in np.ndenumerate(states):
        near = {int(padded[y + 1 + dy, x + 1 + dx]) for dx, dy in rule.neighbourhood.offsets}
        after[y, x] = next_state(int(own), near, lives[y, x])
    return after


def scatter(random, count):
    used = random.choice(np.arange(1, 26), count, replace=False)
    return (random.choice(used, (SIDE, SIDE)) * (random.random((SIDE, SIDE)) < 0.55)).astype(np.uint8)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_runs_as_in_golly(name):
    expected = EXPECTED[name]
    world = make_world(read_rle((FOLDER / name).read_text(encoding="utf-8")).snapshot())
    world.step(expected["gens"])
    cells = rle_cells(expected["rle"], 26)
    assert world.population == expected["population"]
    assert world.read(world.bounds()).tolist() == cells.read(cells.bounds).tolist()


@pytest.mark.parametrize("name", ["LifeSuper", "B2/S34HSuper", "B13/S012VSuper", "B2-a35/S12-kSuper"])
def test_bytes_and_layers_agree_with_a_plain_stepper_as_new_states_are_drawn(name):
    rule, random = parse_rule(name), np.random.default_rng(1)
    for count in [1, 2, 3, 4, 6, 25] * 5:
        states = scatter(random, count)
        cells = CellSet.from_states(states, BOX.x, BOX.y)
        world = make_world(Snapshot(cells, rule, Grid(SIDE, SIDE, Edge.WRAPS)))
        for step in range(4):
            if step == 2:
                states[:3] = scatter(random, 2)[:3]
                world.write(BOX.x, BOX.y, states[:3])
            by_bytes, states = rule.next(np.pad(states, 1, "wrap")), plain_step(rule, states)
            world.step()
            assert by_bytes.tolist() == states.tolist()
            assert world.read(BOX).tolist() == world.cells().read(BOX).tolist() == states.tolist()


def test_a_long_jump_keeps_a_gliders_colour():
    world = make_world(Snapshot(rle_cells(".pA$2.pA$3pA!", 26), SUPER, PLANE))
    world.step(4000)
    assert world.cells() == rle_cells(".pA$2.pA$3pA!", 26).moved(1000, 1000)


@pytest.mark.parametrize(
    ("typed", "notation", "name"),
    [
        ("b3/s23super", "LifeSuper", "LifeSuper"),
        ("HighLife Super", "B36/S23Super", "HighLifeSuper"),
        ("B2/S013VSuper", "B2/S013VSuper", "B2/S013VSuper"),
    ],
)
def test_spellings_and_names(typed, notation, name):
    assert (str(parse_rule(typed)), rule_name(parse_rule(typed))) == (notation, name)


def test_a_map_rule_that_ends_in_the_word_is_a_map_rule():
    assert len(parse_rule("MAPAAAAAAAAAAAAAAAAASuper").states) == 2


def test_states_convert_as_gollys_scripts_convert_them():
    history = parse_rule("LifeHistory")
    assert state_mapping(history, SUPER)[:7] == [*range(7)]
    assert state_mapping(SUPER, history)[:26] == [*range(7), 3, 4, 1, 2, 1, 2, *[1, 0] * 6, 1]
    assert state_mapping(SUPER, LIFE)[:26] == [0, 1] * 13


@pytest.mark.parametrize(
    ("cells", "kind"), [(".Q$2.Q$3Q5.R", "spaceship"), ("2Q$2QF5.R", "dies"), ("F3.RT$4.V", "dies")]
)
def test_a_pattern_is_identified_by_its_live_squares(cells, kind):
    assert lifeglow.identify(lifeglow.parse_pattern(f"x = 0, y = 0, rule = LifeSuper\n{cells}!")).kind == kind


def test_a_census_ignores_labels_and_respects_walls_among_higher_states():
    def counted(cells):
        found = lifeglow.census(lifeglow.parse_pattern(f"x = 0, y = 0, rule = LifeSuper\n{cells}!"))
        return found.population, [tally.apgcode for tally in found.objects]

    assert counted("3QR") == counted("3QR.F") == (3, ["xp2_7"])
    assert counted("2QF$2Q.R") == (0, [])


def test_a_wall_kills_the_blinker_beside_it():
    world = make_world(read_rle((FOLDER / "wall-super.rle").read_text(encoding="utf-8")).snapshot())
    world.step(2)
    assert set(world.cells().by_state()) == {2, 6}
