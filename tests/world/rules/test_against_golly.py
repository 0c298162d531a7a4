"""Each family's `next` and spelling, held to bgolly."""

import base64
import pickle

import numpy as np
import pytest

from game.base.grid import Grid
from game.world.cells.cell_set import CellSet
from game.world.engines.array import ArrayWorld
from game.world.rules.families.isotropic import arrangements
from game.world.rules.parse import parse_rule
from tests import golly


def random_map(length, seed):
    table = bytearray(np.random.default_rng(seed).bytes(length))
    table[0] &= 0x7F
    return "MAP" + base64.b64encode(table).decode().rstrip("=")


def random_letters(seed):
    random = np.random.default_rng(seed)
    halves = [
        [name for name in arrangements() if name != "0" and random.random() < share] for share in (0.3, 0.6)
    ]
    birth, survival = (_grouped(half) for half in halves)
    return f"B{birth}/S{survival}"


def _grouped(names):
    return "".join(
        count + "".join(n[1:] for n in names if n[0] == count) for count in sorted({n[0] for n in names})
    )


RULES = {
    "QuickLife": ["B3/S2-i34q", "B2-a/S12", "B2/S34H", "B13/S012V", random_map(64, 1), random_map(4, 2)]
    + [random_letters(seed) for seed in range(6)],
    "Generations": ["/2/3", "345/2/256", "12/2-a/5", "34/2/4H", "1/12/6V", random_map(16, 3) + "/3"],
    "Larger than Life": [
        "R5,C0,M1,S34..58,B34..45,NM",
        "R3,C5,M0,S4..12,B6..9,NN",
        "R9,C0,M1,S60..140,B70..110,NC",
        "R8,C0,M0,S60..150,B75..130,NM",
    ],
    "JvN": ["JvN29"],
    "RuleLoader": ["LifeHistory"],
}
CASES = [(algorithm, text) for algorithm, texts in RULES.items() for text in texts]


@pytest.mark.parametrize(("algorithm", "text"), CASES, ids=lambda each: each[:20])
def test_a_soup_runs_and_the_rule_is_spelt_as_in_golly(algorithm, text):
    rule, random = parse_rule(text), np.random.default_rng(1)
    states = random.integers(0, len(rule.states), (40, 48), np.uint8) * (random.random((40, 48)) < 0.3)
    states[random.random((40, 48)) < np.linspace(0, 0.3, 48)] = 1
    states[:, :12] = 0
    world = ArrayWorld(rule, Grid(48, 40), CellSet.from_states(states, -24, -20))
    world.step(4)
    options = "-a", algorithm, "-s", golly.RULES
    assert golly.state_shape(world.cells()) == golly.run_states(states, f"{text}:T48,40", 4, *options) != {}
    assert f"rule = {rule}\n" in golly.run_text(f"x = 1, y = 1, rule = {text}\no!", 0, *options)
    assert parse_rule(str(rule)) == pickle.loads(pickle.dumps(rule)) == rule


@pytest.mark.parametrize(
    ("text", "spelt"),
    [
        ("b3s2aceikn3", "B3/S23"),
        ("B2/S/C3", "/2/3"),
        ("g3b2s", "/2/3"),
        ("23/3/2", "B3/S23"),
        ("34/2h", "B2/S34H"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("R5,C2,S33-57,B34-45", "R5,C0,M0,S33..57,B34..45,NM"),
        ("b3/s23history", "LifeHistory"),
    ],
)
def test_other_spellings(text, spelt):
    assert str(parse_rule(text)) == spelt


def test_von_neumanns_rule_agrees_on_a_crowd_of_every_state():
    states = np.random.default_rng(1).integers(0, 29, (200, 200), np.uint8)
    world = ArrayWorld(parse_rule("JvN29"), Grid(200, 200), CellSet.from_states(states, -100, -100))
    world.step(3)
    assert golly.state_shape(world.cells()) == golly.run_states(states, "JvN29:T200,200", 3, "-a", "JvN")
