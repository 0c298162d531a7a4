"""The catalogue as a whole, and what every page must have."""

import subprocess
import sys

import pytest

from game.base.clock import MAX_SPEED, MIN_SPEED
from game.base.errors import LifeglowError
from game.base.grid import PRESET_WIDTHS, Grid, widescreen_grid
from game.world.content.rule_catalogue import PieceLayout, entries
from game.world.engines.factory import make_world
from game.world.rules.families.elementary import ElementaryRule
from game.world.rules.family import RULE_CLASSES
from game.world.rules.life import LIFE
from game.world.rules.names import rule_name, rule_named
from tests import ROOT

every_entry = pytest.mark.parametrize("entry", entries(), ids=lambda entry: entry.name)

FAMOUS = (
    "Life, HighLife, Day & Night, Seeds, Life without Death, Maze, Mazectric, Coral, Diamoeba, 2x2, Morley, "
    "Anneal, Replicator, 34 Life, Amoeba, Gnarl, Long Life, Serviettes, Walled Cities, AntiLife, "
    "Rule 30, Rule 90, Rule 110, Rule 184"
)


def test_the_famous_rules_are_there():
    assert len(entries()) >= 78
    assert [name for name in FAMOUS.split(", ") if rule_named(name) is None] == []


def test_every_family_has_pages():
    assert {type(entry.rule) for entry in entries()} == set(RULE_CLASSES)


def test_life_comes_first_and_one_dimension_last():
    assert [entry.name for entry in entries()[:2]] == ["Conway’s Life", "HighLife"]
    is_line = [isinstance(entry.rule, ElementaryRule) for entry in entries()]
    assert is_line == sorted(is_line)


def test_every_one_dimensional_rule_goes_by_its_number():
    assert [rule_name(ElementaryRule(n)) for n in range(256)] == [f"Rule {n}" for n in range(256)]


@every_entry
def test_a_page_is_complete(entry):
    assert entry.name == rule_name(entry.rule)
    assert 2 <= entry.how_it_works.count(".") <= 3
    assert str(entry.rule) not in entry.summary + entry.how_it_works
    assert 2 <= len(entry.things_to_try) <= 4
    assert 1 <= len(entry.starts) <= 5
    assert entry.where_it_came_from or not entry.credit


@every_entry
def test_a_start_is_always_the_same_and_fits_the_controls(entry):
    for start in entry.starts:
        pattern = start.snapshot()
        assert pattern == start.snapshot()
        assert pattern.rule == entry.rule
        assert pattern.grid in [widescreen_grid(width, start.edge) for width in (*PRESET_WIDTHS, 160, 240)]
        assert MIN_SPEED <= start.speed <= MAX_SPEED
        assert pattern.grid.box.covers(pattern.cells.bounds)
        if isinstance(entry.rule, ElementaryRule):
            assert pattern.cells.bounds.y == pattern.grid.box.bottom - 1


@every_entry
@pytest.mark.parametrize("grid", [Grid(32, 32), Grid(64, 40)], ids=str)
def test_a_preview_is_still_moving_part_way_through_and_does_not_end_blank(entry, grid):
    world = make_world(entry.preview(grid))
    world.step(entry.preview_generations // 3)
    before = world.read(grid.box).copy()
    world.step()
    assert (world.read(grid.box) != before).any()
    world.step(entry.preview_generations - world.generation)
    assert len(set(world.read(grid.box).flat)) > 1


def test_a_piece_that_overhangs_comes_in_on_the_other_side():
    pattern = PieceLayout(LIFE, ({"rle": "3o", "at": [3, 0]},)).placed_on(Grid(8, 8))
    assert pattern.cells.points() == {(2, 0), (3, 0), (-4, 0)}


def test_a_piece_names_the_pattern_that_it_cannot_find():
    with pytest.raises(LifeglowError, match="Glidr"):
        PieceLayout(LIFE, ({"pattern": "Glidr"},)).placed_on(Grid(8, 8))


def test_naming_a_rule_loads_no_content():
    code = "import sys, game.world.rules.parse as p; p.parse_rule('Maze'); "
    code += "sys.exit('game.world.content' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


@every_entry
def test_no_start_stands_still_within_its_first_second(entry):
    for start in entry.starts:
        world = make_world(start.snapshot())
        world.step(start.speed)
        before = world.read(world.grid.box).copy()
        world.step()
        assert (world.read(world.grid.box) != before).any(), start.label
