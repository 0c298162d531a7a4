"""Contrast as it is drawn: each text against the pixels that lie under it."""

import numpy as np
import pygame
import pytest
from pygame import FRect

from game.arcade.arena import colour_of
from game.arcade.games import game_cards, open_game
from game.arcade.sides import Side
from game.learn.activities import board_puzzles, lessons
from game.learn.start import begin_activity
from game.render.canvas import Canvas
from game.render.pixels.zoomed_out import paint_density
from game.render.theme import BODY, ICON_FONT, TITLE, theme_for
from game.session.storage.settings import Settings
from game.world.rules.life import HIGHLIFE
from tests.scenes.test_layout import SCREENS
from tests.ui.test_accessibility import contrast

PALETTES = ["night", "safe", "light"]


@pytest.fixture
def faint(monkeypatch):
    """Collect the texts drawn with too little contrast. Icons and large letters need 3, and others 4.5."""
    faint, draw = set(), Canvas.text

    def watched(canvas, words, at, style=BODY, colour=None, align=0.0, max_width=None):
        width = min(canvas.measure(words, style), max_width or 9999)
        place = FRect(at[0] - width * align, at[1] - style.size / 3, width, style.size * 2 / 3)
        if words.strip() and (under := canvas.to_pixels(place.clip(canvas.clip))):
            background = pygame.transform.average_color(canvas.surface, under)[:3]
            ratio = contrast(colour or canvas.theme.text, background)
            if ratio < (3 if style.font == ICON_FONT or style.size >= TITLE.size else 4.5):
                faint.add((words, round(ratio, 1)))
        return draw(canvas, words, at, style, colour, align, max_width)

    monkeypatch.setattr(Canvas, "text", watched)
    # Text with a halo has its own background, and fades on purpose.
    monkeypatch.setattr(Canvas, "text_with_halo", lambda *_: None)
    return faint


@pytest.mark.parametrize("colours", PALETTES)
def test_every_screens_words_stand_out(start, faint, colours):
    player = start(window=(800, 600))
    player.shell.change_setting("colours", colours)
    for keys in [*SCREENS.values(), ["Ctrl+N", "R", "W"], ["Shift+H"], ["N"]]:
        player.press(*keys)
        player.shell.show_screen(None)
    player.board.compare_with(HIGHLIFE)
    player.board.notices.warn("Something went wrong.")
    player.press("S")
    for activity in (lessons()[0], board_puzzles()[0]):
        begin_activity(player.shell, activity)
        player.press("Enter")
        player.wait(0.5)
    for game_card in game_cards():
        open_game(player.shell, game_card.name, 1)
        for key in ("Enter", "Enter", "Esc"):
            player.press(key)
            player.wait(0.3)
    assert faint == set()


@pytest.mark.parametrize("colours", PALETTES)
@pytest.mark.parametrize("side", list(filter(None, Side)))
def test_a_games_words_stand_out_over_squares_of_their_own_colour(colours, side):
    pygame.font.init()
    theme, surface = theme_for(Settings(colours=colours)), pygame.Surface((60, 60))
    surface.fill(colour := colour_of(side, theme))
    Canvas(surface, 1, theme).text_with_halo("+3", (30, 30), TITLE, colour)
    pixels = pygame.surfarray.array3d(surface).reshape(-1, 3).tolist()
    assert sum(contrast(pixel, colour) >= 3 for pixel in pixels) > 100


@pytest.mark.parametrize("colours", PALETTES)
def test_a_world_from_far_off_stands_out_at_every_density(colours):
    palette = theme_for(Settings(colours=colours)).palette
    ramp = paint_density(np.arange(1, 256, dtype=np.uint8)[None], palette)[0]
    assert min(contrast(int(pixel).to_bytes(4)[1:], palette.background) for pixel in ramp) >= 3


def test_in_light_a_confirmation_and_the_edge_of_a_card_stand_out_from_the_board(player):
    player.shell.change_setting("colours", "light")
    player.press("R", "Ctrl+C")
    player.board.notices.say("Saved.")
    player.send()
    frame = player.app.frame
    face = frame.surface.get_at(frame.to_pixels(frame.find("notice").rect).move(0, 5).midtop)[:3]
    for background in (frame.theme.palette.dead, frame.theme.palette.background):
        assert contrast(face, background) >= 7 and contrast(frame.theme.border, background) >= 3


def test_in_light_stars_are_gold_with_a_rim_that_shows(player):
    theme = theme_for(Settings(colours="light"))
    for draw in (
        lambda canvas: canvas.text("3 ★", (5, 30), TITLE, theme.highlight),
        lambda canvas: canvas.icon("star", (30, 30), theme.highlight, 30),
    ):
        surface = pygame.Surface((60, 60))
        surface.fill(theme.panel)
        draw(Canvas(surface, 1, theme))
        pixels = pygame.surfarray.array3d(surface)[22:].reshape(-1, 3).tolist()
        assert sum(red > 240 and 170 < green < 215 and blue < 40 for red, green, blue in pixels) > 80
        assert sum(contrast(pixel, theme.panel) >= 3 for pixel in pixels) > 20
