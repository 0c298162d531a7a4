"""Exports show what the screen shows."""

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from game.render.pixels.palette import COLOUR_SAFE, LIGHT, NIGHT
from game.ui.files import export_pictures
from game.world.rules.parse import parse_rule
from tests.ui.files.test_file_actions import answer

SEEDS = parse_rule("B2/S")


def saved(player, path):
    player.press("Enter")
    answer(player, path)
    with Image.open(path) as image:
        return [np.array(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(image)]


def previewed(player):
    player.wait_for_jobs()
    return pygame.surfarray.array3d(player.overlay.preview.picture).swapaxes(0, 1)


def has(picture, colour):
    return np.count_nonzero(np.abs(picture - colour).max(axis=2) <= 12) > 50


@pytest.mark.parametrize(("name", "palette"), [("night", NIGHT), ("safe", COLOUR_SAFE), ("light", LIGHT)])
def test_a_picture_is_its_preview_in_the_screens_colours_and_ages(player, tmp_path, name, palette):
    player.shell.change_setting("colours", name)
    player.drag((0, 0), (2, 0))
    player.press(*"S" * 41, "Ctrl+E")
    preview = previewed(player)
    (picture,) = saved(player, tmp_path / "a.png")
    assert np.array_equal(picture, preview)
    assert all(has(picture, colour) for colour in (palette.dead, palette.newborn, palette.old))


def test_a_light_comparison_gives_a_light_gif_of_both_rules_with_their_labels(player, tmp_path, monkeypatch):
    labels, label = [], export_pictures.side_label
    monkeypatch.setattr(
        export_pictures, "side_label", lambda world: labels.append(label(world)) or labels[-1]
    )
    player.shell.change_setting("colours", "light")
    player.drag((0, 0), (2, 0))
    player.board.compare_with(SEEDS)
    player.press("Ctrl+Shift+E", "3")
    player.click("crop: Pattern")
    player.click("length")
    preview = previewed(player)
    frames = saved(player, tmp_path / "a.gif")
    assert len(frames) == 4 and np.abs(frames[0] - preview).mean() < 5 and frames[0].mean() > 200
    assert labels[-8:-4] == [
        "Conway’s Life: 3 alive",
        "Seeds: 3 alive",
        "Conway’s Life: 3 alive",
        "Seeds: 4 alive",
    ]
    left, right = np.split(frames[1], 2, axis=1)
    assert not np.array_equal(left[80:-60], right[80:-60])
    assert all(has(side[:70], (8, 12, 22)) and has(side[80:-60], LIGHT.held) for side in (left, right))


def test_a_second_side_that_is_still_catching_up_is_exported_in_step(player):
    player.drag((0, 0), (2, 0))
    player.press("S", "S", "S")
    player.board.compare_with(SEEDS)
    player.shell.run("export picture")
    behind = previewed(player)
    assert not player.board.side_by_side.comparison.is_in_step
    player.press("Esc")
    player.wait(0.3)
    player.press("Ctrl+E")
    assert np.array_equal(behind[:70], previewed(player)[:70])  # the labels, with their counts


def test_the_preview_plays_and_follows_the_length_and_the_crop(player):
    player.drag((0, 0), (2, 0))
    player.press("Ctrl+Shift+E")
    player.click("crop: Pattern")
    first, preview = previewed(player), player.overlay.preview
    assert (preview.animation.period, preview.animation.box.width, preview.animation.box.height) == (2, 7, 7)
    for is_as_it_began in (False, True):
        player.now += 1
        assert np.array_equal(previewed(player), first) is is_as_it_began
    player.click("crop: Grid")
    player.wait_for_jobs()
    assert preview.animation.box == player.world.grid.box


@pytest.mark.parametrize("length", ["0", "many", "1e9"])
def test_a_bad_length_saves_nothing(player, length):
    player.press("Ctrl+Shift+E")
    dialog = player.overlay
    player.type(length)
    player.press("Enter")
    assert player.overlay is dialog and player.app.frame.find("export").on_click is None


def test_closing_the_preview_ends_its_work(player):
    player.press("R", "Ctrl+3", "Ctrl+Shift+E")
    preview = player.overlay.preview
    player.type("1000000")
    player.press("Esc")
    player.wait_for_jobs()
    assert preview.animation is None and not player.notice.startswith("Stopped")
