"""Tooltips, cards and notices never cover what they explain."""

import pytest

from game.base.geometry import Box
from game.learn.activities import lessons
from game.learn.start import begin_activity
from game.ui.widgets.callouts import draw_tooltip, tooltip_text
from game.world.content.library import find_entry
from tests.scenes.test_layout import GAMES, SCREENS

SIZES = [(800, 600), (1920, 1080)]


def tooltips(player):
    """Yield each visible control with its tooltip's rectangle."""
    frame = player.app.frame
    for control in frame.controls:
        if tooltip_text(control) and control.visible:
            frame.focus.tooltip_for = control.name
            draw_tooltip(frame)
            yield control, frame.callouts.pop().rect


def check_tooltips(player):
    frame = player.app.frame
    for control, tip in tooltips(player):
        assert frame.rect.contains(tip) and not tip.colliderect(control.visible), control.name


def on_screen(player, box):
    return player.app.frame.to_points(player.board.view.camera.rect_of(box))


@pytest.mark.parametrize("size", SIZES)
def test_no_tooltip_covers_its_control(start, size):
    player = start(window=size)
    for keys in [*SCREENS.values(), ["K", "Enter"]]:
        player.press(*keys)
        check_tooltips(player)
        player.shell.show_screen(None)
    for game in GAMES:
        player = start(window=size, game=game, seed=1)
        player.press("Enter")
        check_tooltips(player)


def test_the_menu_fits_and_its_tooltips_keep_off_it(start):
    player = start(window=(800, 600))
    player.press("F10")
    frame = player.app.frame
    panel = frame.find("menu panel").rect
    assert frame.rect.contains(panel) and panel.top > 48
    assert [control.name for control, tip in tooltips(player) if tip.colliderect(panel)] == []


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("tool", ["I", "W"])
@pytest.mark.parametrize(
    ("name", "at"), [("Pulsar", (0, 0)), ("Pulsar", (24, -10)), ("Pulsar", (-24, 6)), ("Beehive", (0, 9))]
)
def test_a_card_keeps_off_the_shape_and_the_message(start, size, tool, name, at):
    player, cells = start(window=size), find_entry(name).cells.centred_on(at)
    player.press("C")
    player.session.change_cells("pasting", lambda _: cells)
    player.press(tool)
    player.move(min(cells.points()))
    player.wait(0.3)
    player.wait_for_jobs()
    (card,), frame = player.app.frame.callouts, player.app.frame
    assert frame.rect.contains(card.rect)
    assert card.rect.collidelist([on_screen(player, cells.bounds), frame.find("notice").rect]) == -1


@pytest.mark.parametrize("size", SIZES)
def test_the_card_for_a_whole_board_lies_outside_it(start, size):
    player = start(window=size)
    player.press("C", "Esc")
    player.drag((-31, -17), (-29, -17))
    player.drag((28, 16), (30, 16))
    player.press("Ctrl+A", "Shift+I")
    player.wait_for_jobs()
    card = player.app.frame.callouts[-1]
    assert not card.rect.colliderect(on_screen(player, player.world.bounds()))


def test_a_message_about_a_shape_moves_out_of_its_way(start):
    player = start(window=(800, 600))
    player.press("C")
    player.drag((-1, 14), (1, 14))
    player.wait_for_jobs()
    assert "blinker" in player.notice
    assert not player.app.frame.find("notice").rect.colliderect(on_screen(player, Box(-1, 13, 3, 3)))


def test_a_lessons_tooltips_keep_off_its_words(start):
    player = start(window=(800, 600))
    begin_activity(player.shell, next(each for each in lessons() if each.steps[0].options))
    player.app.refresh()
    panel = player.app.frame.find("side panel").rect
    tips = {control.name: tip for control, tip in tooltips(player) if panel.contains(control.rect)}
    assert "option 0" in tips and panel.collidelist(list(tips.values())) == -1
