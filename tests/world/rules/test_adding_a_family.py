"""What every family owes, and that one more needs nothing but its own module and a place in the list."""

import json
import pickle
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.geometry import ORIENTATIONS
from game.base.grid import Edge, Grid
from game.cli import main
from game.world.cells.soup import soup
from game.world.engines.array import ArrayWorld
from game.world.rules import family as families
from game.world.rules.families.elementary import ElementaryRule
from game.world.rules.neighbourhood import Neighbourhood
from game.world.rules.parse import parse_rule
from game.world.rules.rule import Case, Description, Rule
from tests import reference
from tests.strategies import rules, seeds

any_rule = rules | st.builds(ElementaryRule, st.integers(0, 255))


@dataclass(frozen=True)
class Parity(Rule):
    """A square lives if an odd number of the four at two squares' distance do."""

    neighbourhood = Neighbourhood(((0, -2), (-2, 0), (2, 0), (0, 2)))
    symmetries = ORIENTATIONS
    fills_empty_space = False

    @classmethod
    def parse(cls, spelling):
        return cls() if spelling == "parity" else None

    def __str__(self):
        return "Parity"

    def next(self, padded):
        return padded[:-4, 2:-2] ^ padded[4:, 2:-2] ^ padded[2:-2, :-4] ^ padded[2:-2, 4:]

    def describe(self):
        return Description(
            "Odd lives.", (Case.of("Birth", "Born with 1", frozenset(), True),), "Four.", "xor", ""
        )

    def reason(self, around):
        return f"It looks at {around.size} squares."


@pytest.fixture
def parity(monkeypatch):
    monkeypatch.setattr(families, "RULE_CLASSES", (*families.RULE_CLASSES, Parity))


@given(any_rule)
def test_a_rule_is_a_value_that_reads_back(rule):
    copy = pickle.loads(pickle.dumps(rule))
    assert parse_rule(str(rule)) == copy == rule and hash(copy) == hash(rule)


@given(any_rule, seeds)
def test_a_rule_has_the_symmetries_and_the_empty_space_that_it_claims(rule, seed):
    padded = np.random.default_rng(seed).integers(0, 2, (12, 12), np.uint8)
    for way in rule.symmetries:
        assert np.array_equal(rule.next(way.apply_to_bitmap(padded)), way.apply_to_bitmap(rule.next(padded)))
    assert rule.next(padded * 0).any() == rule.fills_empty_space


@given(any_rule)
def test_a_switch_changes_itself_alone_and_a_case_shows_what_happens(rule):
    for switch in rule.switches():
        pairs = zip(rule.switches(), switch.flipped.switches(), strict=True)
        assert [old.name for old, new in pairs if old.is_on != new.is_on] == [switch.name]
    for case in rule.describe().cases:
        assert rule.next(case.bitmap).item() == case.becomes


@given(rules, st.sampled_from([Edge.WRAPS, Edge.WALLS]), seeds)
def test_next_is_the_plain_stepper(rule, edge, seed):
    grid = Grid(7, 4, edge)
    cells = soup(grid.box, 0.4, seed)
    world = ArrayWorld(rule, grid, cells)
    world.step(3)
    assert world.cells().points() == reference.run(cells.points(), rule, 3, grid)


def test_a_new_family_runs_from_the_command_line_and_is_refused_what_it_cannot_do(parity, capsys):
    assert main(["run", "block", "--rule", "parity", "--grid", "20x20", "--gens", "2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["bounds"] == [-5, -5, 10, 10]
    assert main(["identify", "block", "--rule", "parity", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["kind"] == "replicator"
    for line in ("census block --grid 9x9", "search --soups 1"):
        assert main([*line.split(), "--rule", "parity"]) == 2
        assert "Parity" in capsys.readouterr().err
