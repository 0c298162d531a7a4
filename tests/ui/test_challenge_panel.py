from game.modes.activities import challenges
from game.rules.life import HIGHLIFE
from tests.ui.test_learning import begin, wait_for

COPY_MACHINE = next(challenge for challenge in challenges() if challenge.id == "copy-machine")


def test_the_board_stops_at_the_step_that_was_judged_and_stepping_back_keeps_the_verdict(player):
    panel = begin(player, "Challenges", COPY_MACHINE)
    player.click("go")
    wait_for(player, lambda: panel.play.verdict)
    verdict = panel.play.verdict
    player.wait(1)
    assert (player.world.generation, player.session.running) == (12, False)
    player.press("←")
    assert (player.world.generation, panel.play.verdict) == (11, verdict)


def test_a_rule_chosen_after_a_run_is_tried_on_the_start(player):
    panel = begin(player, "Challenges", COPY_MACHINE)
    start = player.cells
    player.click("go")
    wait_for(player, lambda: panel.play.verdict)
    player.session.set_rule(HIGHLIFE)
    player.wait(0.1)
    assert (player.cells, player.world.generation, panel.play.verdict) == (start, 0, None)
    player.click("go")
    wait_for(player, lambda: panel.play.verdict)
    assert panel.play.verdict.stars == 3


def test_going_on_from_the_last_challenge_lists_the_challenges(player):
    panel = begin(player, "Challenges", challenges()[-1])
    panel.go_on()
    assert player.board is player.shell.home
    player.press("Home")
    player.click(f"begin: {COPY_MACHINE.id}")
    assert player.board.panel is not panel and player.board.panel.challenge is COPY_MACHINE
