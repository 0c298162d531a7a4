import math

import numpy as np
import pygame
import pytest

from game.base.geometry import Box
from game.render.export.view import ExportView
from game.ui.tools.strokes import Mirror
from game.world.cells.cell_set import CellSet
from game.world.engines.factory import make_world
from game.world.patterns.snapshot import Snapshot
from game.world.rules.neighbourhood import HEXAGONAL
from game.world.rules.parse import parse_rule

SHAPE = {(0, 0), (1, 0), (2, 0), (2, 1), (-1, -3)}


@pytest.fixture
def hexagons(player):
    player.session.set_rule(parse_rule("B2/S34H"))
    player.app.refresh()
    return player


def on_screen(player, cells):
    """From their mean, in hexagons' widths."""
    spots = np.array([player.pixel_of(cell) for cell in cells], float)
    return (spots - spots.mean(axis=0)) / float(player.board.view.camera.zoom)


def alike(spots, others):
    return len(spots) == len(others) and all(np.hypot(*(others - spot).T).min() < 0.3 for spot in spots)


def test_all_six_neighbours_are_equally_near_and_the_other_two_are_not(hexagons):
    hexagons.press(*["PageUp"] * 4)
    zoom, middle = hexagons.board.view.camera.zoom, hexagons.pixel_of((0, 0))
    for near in HEXAGONAL.offsets:
        assert math.dist(hexagons.pixel_of(near), middle) == pytest.approx(zoom, rel=0.03)
    assert math.dist(hexagons.pixel_of((1, -1)), middle) > 1.7 * zoom


@pytest.mark.parametrize("zooms", [0, 3, 7])
def test_a_click_on_any_lit_pixel_means_that_hexagon(hexagons, zooms):
    hexagons.click((1, -1))
    hexagons.press(*["PageUp"] * zooms)
    hexagons.board.view.camera.pan(13, -7)
    hexagons.app.refresh()
    camera, frame = hexagons.board.view.camera, hexagons.app.frame
    near = camera.rect_of(Box(1, -1, 1, 1).grown(1))
    pixels = pygame.surfarray.array3d(frame.surface.subsurface(near))
    lit = np.argwhere((pixels == frame.theme.palette.newborn).all(axis=2)) + near.topleft
    assert len(lit) > 0.4 * camera.zoom**2
    assert {camera.cell_at(spot) for spot in (lit / frame.scale).tolist()} == {(1, -1)}


def test_the_whole_grid_is_in_view_and_zooming_keeps_the_hexagon_under_the_pointer(hexagons):
    camera = hexagons.board.view.camera
    assert camera.area.contains(camera.rect_of(hexagons.world.grid.box))
    spot = hexagons.pixel_of((9, -8))
    hexagons.wheel((9, -8), 4)
    assert camera.cell_at(spot) == (9, -8)


@pytest.mark.parametrize(
    ("key", "change"),
    [("T", [[0.5, 0.866], [-0.866, 0.5]]), ("X", [[-1, 0], [0, 1]]), ("Shift+X", [[1, 0], [0, -1]])],
)
def test_turning_and_flipping_are_as_they_look(hexagons, key, change):
    for cell in SHAPE:
        hexagons.click(cell)
    hexagons.board.selection.select(Box(-4, -4, 9, 9))
    hexagons.press(key)
    assert alike(on_screen(hexagons, hexagons.cells), on_screen(hexagons, SHAPE) @ change)


def test_the_mirror_is_as_it_looks(hexagons):
    hexagons.board.tools.mirror = Mirror.BOTH
    hexagons.click((5, 3))
    spots = on_screen(hexagons, hexagons.cells)
    assert len(spots) == 4 and alike(spots, spots * (-1, 1)) and alike(spots, spots * (1, -1))


@pytest.mark.parametrize("generations", [7, 500])
def test_an_exported_snowflake_is_as_wide_and_as_tall_as_a_regular_hexagon(generations):
    rule = parse_rule("B123456/S0123456H")
    world = make_world(Snapshot(CellSet.from_points([(0, 0)]), rule))
    world.step(generations)
    pixels = ExportView(world.bounds(), rule).of_cells(world.cells())
    ys, xs = np.nonzero(pixels >> 8 & 255 > 200)
    assert np.ptp(ys) / np.ptp(xs) == pytest.approx(0.875, abs=0.02)
