"""Turning a picture into a starting pattern."""

import numpy as np
import pygame
import pytest
from PIL import Image

from game.base.errors import LifeglowError
from game.render.pixels import tracing
from game.render.pixels.tracing import read_picture
from game.world.cells.cell_set import CellSet

SOUP = np.random.default_rng(1).random((17, 23)) < 0.3
GLIDER = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], bool)


def shape(squares):
    return CellSet.from_bitmap(squares.astype(np.uint8)).centred_on()


def traced(path):
    picture = read_picture(path)
    return picture.trace(picture.suggested)


def screenshot(squares, pitch, line=None, margin=0):
    ys, xs = (np.arange(int(side * pitch)) for side in squares.shape)
    pixels = np.where(squares[np.ix_((ys / pitch).astype(int), (xs / pitch).astype(int))], 0, 255)
    if line is not None:
        pixels[ys % pitch < 1], pixels[:, xs % pitch < 1] = line, line
    return Image.fromarray(np.pad(pixels, (margin, 2 * margin), constant_values=255).astype(np.uint8))


@pytest.mark.parametrize("suffix", ["png", "jpg", "gif", "bmp", "webp"])
@pytest.mark.parametrize(
    "drawn", [(1,), (2,), (8,), (10, None, 7), (12, 200, 5), (12, 0), (9.4, 200, 3)], ids=str
)
def test_squares_map_one_to_one(tmp_path, suffix, drawn):
    screenshot(SOUP, *drawn).save(path := tmp_path / f"a.{suffix}", quality=90)
    assert shape(traced(path)) == shape(SOUP)


@pytest.mark.parametrize("colour", [(0, 0, 0), (255, 255, 255), (250, 30, 30)])
def test_what_is_transparent_is_empty(tmp_path, colour):
    pixels = np.full((3, 3, 4), (*colour, 0), np.uint8)
    pixels[GLIDER, 3] = 255
    Image.fromarray(pixels).save(path := tmp_path / "a.png")
    assert (traced(path) == GLIDER).all()


def test_a_glider_is_alive_though_it_fills_most_of_its_picture(tmp_path):
    screenshot(GLIDER, 20).save(path := tmp_path / "a.png")
    assert (traced(path) == GLIDER).all()


def test_a_photograph_is_turned_upright_and_dithered(tmp_path):
    exif = Image.Exif()
    exif[0x112] = 6  # a quarter turn clockwise
    Image.linear_gradient("L").resize((400, 200)).save(path := tmp_path / "a.jpg", exif=exif)
    squares = traced(path)
    assert squares.shape == (160, 80)
    assert [round(part.mean(), 1) for part in np.hsplit(squares, 5)] == [0.9, 0.7, 0.5, 0.3, 0.1]


def test_sixteen_bits_are_scaled(tmp_path):
    Image.fromarray(np.where(SOUP, 9_000, 60_000).astype(np.uint16)).save(path := tmp_path / "a.png")
    assert (traced(path) == SOUP).all()


def test_damaged_and_huge_pictures_are_refused(tmp_path, monkeypatch):
    screenshot(SOUP, 8).save(path := tmp_path / "a.png")
    for length in (10, 100):
        (cut := tmp_path / "cut.png").write_bytes(path.read_bytes()[:length])
        with pytest.raises(LifeglowError, match=r"cut\.png is.* damaged"):
            read_picture(cut)
    monkeypatch.setattr(tracing, "MAX_PIXELS", 1000)
    with pytest.raises(LifeglowError, match="too large: the limit"):
        read_picture(path)


def test_a_dropped_picture_starts_a_world_beside_unsaved_work(player, tmp_path):
    player.click((0, 0))
    screenshot(SOUP, 8).save(path := tmp_path / "no extension", "PNG")
    player.send(pygame.Event(pygame.DROPFILE, file=str(path)))
    player.click("invert")
    player.click("size")
    player.click("one to one")
    player.press("Enter")
    assert player.world.cells().centred_on() == shape(~SOUP)
    assert player.session.document.path is None and len(player.shell.tabs.open) == 2
