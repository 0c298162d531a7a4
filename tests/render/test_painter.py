import numpy as np
import pytest

from game.base.geometry import Box
from game.render.pixels import painter
from game.render.pixels.painter import paint
from game.render.pixels.palette import NEWBORN, NIGHT, OLDEST
from game.render.pixels.shading import Ages


def rgb(pixel):
    return tuple(int(pixel) >> shift & 255 for shift in (16, 8, 0))


@pytest.mark.parametrize("size", [1, 2, 3, 7, 30])
def test_new_squares_are_mint_and_old_ones_blue(size):
    pixels = paint(np.array([[NEWBORN, OLDEST, 0, 0]], np.uint8), size, NIGHT)
    centres = pixels[(size - 1) // 2, (size - 1) // 2 :: size]
    assert [rgb(centres[x]) for x in (0, 1)] == [NIGHT.newborn, NIGHT.old]
    assert max(rgb(centres[3])) < 40


def test_glow_fades_with_distance():
    greens = [rgb(pixel)[1] for pixel in paint(np.array([[NEWBORN, 0, 0]], np.uint8), 30, NIGHT)[15]]
    assert greens[32] > greens[45] > greens[75] == NIGHT.dead[1]


def test_a_full_tile_store_paints_the_same(monkeypatch):
    random = np.random.default_rng(1)
    pictures = [
        (random.integers(0, 15, (9, 9)) * (random.random((9, 9)) < 0.4)).astype(np.uint8) for _ in range(5)
    ]
    roomy = [paint(picture, 9, NIGHT) for picture in pictures]
    painter._preview_tiles.cache_clear()
    monkeypatch.setattr(painter, "_MAX_CACHE_BYTES", 20_000)
    assert all(
        (paint(picture, 9, NIGHT) == expected).all()
        for picture, expected in zip(pictures, roomy, strict=True)
    )


def test_a_square_ages_only_while_it_lives_and_an_edit_ages_nothing():
    ages, box = Ages(), Box(0, 0, 2, 1)
    for generation in range(300):
        ages.observe(box, np.array([[1, generation % 2]], np.uint8), has_stepped=True)
    ages.observe(box, np.array([[1, 1]], np.uint8), has_stepped=False)
    assert ages.shades(box).tolist() == [[OLDEST, NEWBORN]]
    assert ages.shades(box.moved(-1, 0)).tolist() == [[0, OLDEST]]
