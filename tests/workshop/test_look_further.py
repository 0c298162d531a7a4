"""The card's Look further button."""

from game.render.layout import board_area
from game.ui.tools import identify_card
from tests.workshop.test_figures_dialog import point_at, show


def asked_about(player, name):
    show(player, name)
    player.press("Ctrl+A", "Shift+I")
    player.wait_for_jobs()
    return player.board.identify_card


def test_the_button_turns_an_unknown_into_an_answer_and_goes(small_budgets, player):
    card = asked_about(player, "R-pentomino")
    assert card.answer.identity.kind == "unknown" and player.app.frame.find("figures") is None
    player.click("look further")
    player.wait_for_jobs()
    assert card.answer.description.startswith("Methuselah. Settles after 1,103 steps.")
    assert player.app.frame.find("look further") is None


def test_stopping_keeps_the_old_answer_and_the_offer(small_budgets, player, monkeypatch):
    def never_ends(start, trial):
        while True:
            trial.check_in()

    card = asked_about(player, "R-pentomino")
    monkeypatch.setattr("game.world.analysis.identify.identify.watch_for_machine", never_ends)
    player.waits_for_jobs = False
    player.press("Shift+Q", "Shift+Q")
    assert len(player.shell.jobs.shown) == 1
    player.wait(1.5)
    player.press("Esc")
    player.wait_for_jobs()
    assert card.answer.identity.kind == "unknown" and card.may_look_further


def test_a_glance_at_a_rake_can_be_followed_up(small_budgets, player, monkeypatch):
    monkeypatch.setattr("game.world.analysis.identify.identify._WATCH_BUDGET", 10**8)
    show(player, "Backrake")
    point_at(player, min(player.cells))
    card = player.board.identify_card
    assert card.answer.description.startswith("Unknown.")
    player.press("Shift+Q")
    player.wait_for_jobs()
    assert card.answer.description.startswith("Rake.") and not card.may_look_further


def test_a_card_with_no_room_keeps_off_the_play_button(player, monkeypatch):
    strips, draw = [], identify_card._draw_strip
    monkeypatch.setattr(
        identify_card, "_draw_strip", lambda *given: strips.append(draw(*given)) or strips[-1]
    )
    player.resize((800, 600))
    asked_about(player, "Backrake")
    assert strips[-1].bottom <= board_area(player.app.frame.rect.size).bottom
