"""The sheet of figures, and the way to it from the card."""

import numpy as np
import pygame
import pytest

from game.base.grid import PLANE
from game.session.storage.document import Document
from game.ui.tools.identify_card import card_texts
from game.ui.widgets.text_field import clipboard_text
from game.workshop.figures import FiguresDialog
from game.workshop.period_map import PeriodMap, colours_of
from game.world.content.library import find_entry


def show(player, name, extra_tools=True):
    pattern = find_entry(name).pattern
    player.shell.start_world(pattern.snapshot(grid=PLANE), Document.of(pattern))
    player.session.pause()
    player.board.shows_all_tools = extra_tools
    player.wait(1)


def point_at(player, cell):
    player.move((cell[0] + 1, cell[1]))
    player.move(cell)
    player.wait(0.8)
    player.wait_for_jobs()


def opened(player, name):
    show(player, name)
    player.press("Shift+P")
    player.wait_for_jobs()
    assert isinstance(player.overlay, FiguresDialog)
    return player.overlay


def test_a_childs_card_has_the_usual_name_and_no_button(player):
    show(player, "Spaceship", extra_tools=False)
    point_at(player, min(player.cells))
    assert card_texts(player.board.identify_card.answer)[0] == "Lightweight spaceship"
    assert player.app.frame.find("figures") is None


def test_the_pointer_can_travel_from_the_object_to_the_cards_button(player):
    show(player, "Pulsar")
    point_at(player, min(player.cells))
    camera = player.board.view.camera
    for spot in np.linspace(player.pixel_of(min(player.cells)), player.pixel_of("figures"), 12)[:-1]:
        player.move(camera.cell_at(tuple(spot / player.app.frame.scale)))
        player.wait(0.1)
    player.move("figures")
    player.wait(2)
    player.click("figures")
    player.wait_for_jobs()
    assert (player.overlay.title, player.overlay.measured.figures.max_population) == ("Pulsar", 72)


def test_the_card_goes_once_the_pointer_rests_short_of_the_button(player):
    show(player, "Block")
    point_at(player, min(player.cells))
    x, y = player.app.frame.find("figures").rect.move(-70, 0).center
    player.move(player.board.view.camera.cell_at((x, y)))
    assert player.board.identify_card.answer
    player.wait(1)
    assert player.board.identify_card.answer is None


def test_the_code_and_the_rules_can_be_copied(player):
    opened(player, "Glider")
    player.click("copy Min rule")
    assert clipboard_text() == "B3aijn/S2ae3jnr"
    player.click("copy apgcode")
    assert clipboard_text() == "xq4_153"


def test_a_key_copies_the_code_of_the_selection(player):
    show(player, "Traffic light")
    x, y = min(player.cells)
    player.shell.run("select")
    player.drag((x, y), (x + 2, y) if (x + 1, y) in player.cells else (x, y + 2))
    player.press("Ctrl+Shift+C")
    player.wait_for_jobs()
    assert clipboard_text() == "xp2_7" and "xp2_7" in player.notice


@pytest.mark.parametrize(
    ("name", "why"), [("Diehard", "Only a still life"), ("Brainwave", "no apgcode under")]
)
def test_what_has_no_code_says_why(player, name, why):
    show(player, name)
    player.press("Ctrl+Shift+C")
    player.wait_for_jobs()
    assert why in player.notice


def test_an_empty_board_says_so(player):
    show(player, "Block")
    player.shell.run("clear")
    player.press("Shift+P")
    assert not isinstance(player.overlay, FiguresDialog) and "no live squares" in player.notice


def test_the_map_is_read_by_pointer_by_keys_and_by_its_legend(player):
    sheet = opened(player, "Blinker")
    player.move("period map")
    assert sheet.map.caption.startswith("Period 1:")
    player.press("Tab", "→")
    assert sheet.map.caption.startswith("Period 2:")
    player.press("↓", "↓")
    assert (sheet.map.pointed, sheet.map.caption) == ((2, 2), "This square is always empty")
    player.move("period 2")
    assert sheet.map.caption == "4 squares of period 2"


def test_longer_periods_are_lighter_so_that_colour_is_not_needed():
    colours = colours_of([1, 2, 3, 4, 6, 12])
    lightness = [np.dot((np.array(colour) / 255) ** 2.2, (0.21, 0.72, 0.07)) for colour in colours.values()]
    assert min(np.diff(lightness)) > 0.04


@pytest.mark.parametrize("is_hexagonal", [False, True])
def test_a_map_with_more_squares_than_pixels_keeps_a_lone_long_period(player, is_hexagonal):
    periods = np.ones((900, 900), np.int32)
    periods[450, 450] = 30
    sheet = opened(player, "Blinker")
    sheet.map = PeriodMap(periods, is_hexagonal)
    player.app.refresh()
    frame = player.app.frame
    area = frame.surface.subsurface(frame.to_pixels(frame.find("period map").rect))
    pixels = np.frombuffer(pygame.image.tobytes(area, "RGB"), np.uint8).reshape(-1, 3)
    assert (pixels == colours_of([1, 30])[30]).all(axis=1).any()
