"""The colours of a rule's states, close up, zoomed out and in exports."""

from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from game.base.geometry import Box
from game.base.grid import Grid
from game.render.export.pictures import export_gif, export_png
from game.render.pixels import zoomed_out
from game.render.pixels.painter import pack_colours, paint
from game.render.pixels.palette import COLOUR_SAFE, LIGHT, NIGHT, SHADE_OF_STATE, contrast, palette_for
from game.render.pixels.previews import StillPreview, object_preview
from game.render.pixels.shading import Shading
from game.render.pixels.zoomed_out import ZoomedOutView, lowest_states
from game.world.analysis.spacetime import spacetime
from game.world.cells.cell_set import NO_CELLS, CellSet
from game.world.engines.factory import make_world
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule

RULES = ["/2/3", "345/2/8", "LifeHistory", "Immigration", "QuadLife", "WireWorld", "Langtons-Loops", "JvN29"]
RULES += ["LifeSuper"]


def colours(rule, palette=NIGHT):
    looks = palette_for(rule, palette).styles
    return [looks[shade].colour for shade in SHADE_OF_STATE[: len(rule.states)]]


@pytest.mark.parametrize("palette", [NIGHT, COLOUR_SAFE, LIGHT])
@pytest.mark.parametrize("rule", [*map(parse_rule, RULES)], ids=RULES)
def test_every_state_stands_out_and_is_painted_in_its_own_colour(rule, palette):
    empty, *rest = each = colours(rule, palette)
    for state, colour in zip(rule.states[1:], rest, strict=True):
        assert contrast(colour, empty) >= (2.6 if state.is_alive else 1.4), state
    assert min(np.abs(np.subtract(*pair)).sum() for pair in combinations(each, 2)) >= (
        40 if len(each) < 10 else 5
    )
    pixels = paint(SHADE_OF_STATE[None, 1 : len(each)], 20, palette_for(rule, palette))
    assert (pixels[10, 4::20] == pack_colours(np.array(rest))).all()


def test_a_wire_shows_the_way_that_it_points():
    rule = parse_rule("JvN29")
    names = [state.name for state in rule.states]
    for turns, way in enumerate(["east", "north", "west", "south"]):
        pixels = paint(np.array([[names.index(f"wire {way}")]], np.uint8), 30, palette_for(rule, NIGHT))[
            1:-1, 1:-1
        ]
        cut = np.rot90(pixels != pixels[14, 2], -turns)[5:-5, 5:-5].sum(axis=0)
        assert cut[5] > cut[10] > cut[14] > 0


def test_two_states_keep_the_palette_of_ages():
    assert palette_for(LIFE, NIGHT) is NIGHT


def test_glow_has_the_colour_of_its_source_and_a_trail_has_none():
    def beside(rule, state):
        pixel = int(paint(np.array([[state, 0]], np.uint8), 20, palette_for(parse_rule(rule), NIGHT))[10, 23])
        return pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255

    green, red = beside("Immigration", 1), beside("Immigration", 2)
    assert green[1] > red[1] and red[0] > green[0] > NIGHT.dead[0]
    assert beside("LifeHistory", 2) == NIGHT.dead


@pytest.mark.parametrize(("most_read", "most_listed"), [(1 << 24, 0), (0, 10**6), (0, 0)])
def test_from_afar_a_dot_has_its_lowest_state(monkeypatch, most_read, most_listed):
    monkeypatch.setattr(zoomed_out, "_MAX_READ_AREA", most_read)
    monkeypatch.setattr(zoomed_out, "_MAX_LISTED_CELLS", most_listed)
    chance = np.random.default_rng(1)
    squares = (chance.integers(1, 7, (32, 32)) * (chance.random((32, 32)) < 0.1)).astype(np.uint8)
    cells, dots = CellSet.from_states(squares, -16, -8), Box(-4, -2, 8, 8)
    parts = squares.reshape(8, 4, 8, 4).swapaxes(1, 2).reshape(8, 8, 16)
    wanted = [[min(filter(None, part), default=0) for part in row] for row in parts.tolist()]
    assert lowest_states(cells, dots, 2).tolist() == wanted
    world = make_world(Snapshot(cells, parse_rule("LifeHistory")))
    assert ZoomedOutView.of_world(world, dots, 2).states.tolist() == wanted


@pytest.mark.parametrize("level", [1, 3])
def test_a_large_grid_is_sampled_and_loses_no_dot(monkeypatch, level):
    monkeypatch.setattr(zoomed_out, "_MAX_UNSAMPLED_AREA", 0)
    squares = np.random.default_rng(2).integers(-30, 4, (70, 90)).clip(0).astype(np.uint8)
    world = make_world(Snapshot(CellSet.from_states(squares, -45, -35), parse_rule("345/2/4"), Grid(90, 70)))
    box = Box(-50, -41, 101, 83)
    assert (world.sample(box, level) == world.read(box)[::level, ::level]).all()
    dots = ZoomedOutView.of_world(world, Box(-30, -30, 60, 60), level)
    assert ((dots.states != 0) == (dots.density != 0)).all() and dots.states.max() == 3


def test_from_afar_neither_colour_seems_the_commoner():
    squares = np.random.default_rng(1).integers(0, 3, (256, 256)).astype(np.uint8)
    world = make_world(Snapshot(CellSet.from_states(squares), parse_rule("Immigration")))
    assert 0.45 < np.mean(ZoomedOutView.of_world(world, Box(0, 0, 64, 64), 2).states == 2) < 0.55


def test_space_that_changes_state_all_at_once_stays_dark():
    world, shading = make_world(Snapshot(NO_CELLS, parse_rule("1/02/4"), Grid(8, 8))), Shading()
    for state in (1, 2, 3, 0):
        world.step()
        shading.observe(world, world.grid.box, has_stepped=True)
        assert shading.hidden_state == state and not shading.shades(world.grid.box).any()


@pytest.mark.parametrize("rule", ["LifeHistory", "JvN29", "345/2/256"])
@pytest.mark.parametrize(("export", "slack"), [(export_png, 0), (export_gif, 12)])
def test_pictures_show_every_state(tmp_path, rule, export, slack):
    rule, path = parse_rule(rule), tmp_path / "picture"
    squares = np.resize(np.arange(1, len(rule.states), dtype=np.uint8), (16, 16))
    export(path, Snapshot(CellSet.from_states(squares, -8, -8), rule, Grid(16, 16)), 0)
    with Image.open(path) as image:
        seen = np.asarray(image.convert("RGB")).astype(int)[30::60, 12::60]
    assert np.abs(seen - np.array(colours(rule))[squares]).max() <= slack


def test_the_history_picture_keeps_states():
    cells = CellSet.from_states(np.array([[6, 0, 0, 4, 0, 0, 2]], np.uint8))
    row = spacetime(Snapshot(cells, parse_rule("LifeHistory")), 1).rows[-1]
    assert row[row != 0].tolist() == [6, 4, 2]


def test_previews_keep_states():
    start = Snapshot(CellSet.from_states(np.array([[9, 0, 25, 0, 12]], np.uint8)), parse_rule("JvN29"))
    for preview in (StillPreview(start.cells, start.rule), object_preview(start, 1, moves=False)):
        shades = preview.shades()
        assert preview.rule == start.rule and shades[shades != 0].tolist() == [9, 26, 12]


def test_wireworlds_electrons_outshine_its_copper():
    head, tail, copper = (state.colour for state in parse_rule("WireWorld").states[1:])
    assert contrast(head, copper) > 4.5 and contrast(tail, copper) > 1.5
