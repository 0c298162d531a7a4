from random import Random

import pygame
import pytest

from game.arcade.activity_cards import activity_cards
from game.arcade.games import total_stars
from game.learn.achievements import read_achievements
from game.learn.activities import all_puzzles, machines
from game.learn.machines.parts import Part
from game.learn.machines.routes import RouteEnding
from game.learn.start import begin_activity
from game.learn.tries import Verdict
from game.render.canvas import Canvas
from game.render.theme import SMALL

BY_ID = {machine.id: machine for machine in machines()}


@pytest.fixture
def player(start):
    """Here a pair of numbers is a square of the machine's board."""
    player = start(window=(800, 600))
    of_control = player.pixel_of

    def pixel_of(target):
        return of_control(target) if isinstance(target, str) else player.shell.screen.view.centre_of(*target)

    player.pixel_of = pixel_of
    return player


def begin(player, id):
    begin_activity(player.shell, BY_ID[id])
    player.app.refresh()
    return player.shell.screen.play


def verdict_of(player, play):
    for _ in range(1000):
        if play.verdict:
            return play.verdict
        player.wait(0.1)
    pytest.fail("there was no verdict")


@pytest.mark.parametrize("by_finger", [False, True])
def test_a_part_dragged_from_the_tray_wins_stars_that_the_hall_counts(player, by_finger):
    cells = player.cells
    player.press("K")
    player.click("Puzzles")
    player.click("begin: stop-the-stream")
    play = player.shell.screen.play
    player.drag("eater", (30, 30), (44, 26), touch=by_finger)
    player.click("go", touch=by_finger)
    assert verdict_of(player, play).stars == read_achievements().best["stop-the-stream"].stars == 3
    cards, stars = activity_cards(player.shell), total_stars(player.shell)
    assert (stars, cards[0].status) == (3, f"★ 3 of {3 * len(all_puzzles())}")
    player.click("go")
    assert player.shell.screen.play.machine is machines()[1]
    player.click("leave")
    assert player.shell.screen is None and player.cells == cells
    assert begin(player, "stop-the-stream").own_parts == play.own_parts


def test_a_gate_is_built_by_keys_and_each_row_can_be_watched(player):
    play = begin(player, "not-gate")
    player.press("3", "T", *"→" * 8, *"↑" * 4, "Enter", "Enter")
    assert play.run and not play.case_results
    assert verdict_of(player, play).stars == 3
    assert [result.lights_lamp for result in play.case_results.values()] == [True, False]
    player.click("case 0")
    assert (play.run.case.inputs_off, play.run.world.generation) == ({"A"}, 0)
    player.wait(0.3)
    player.press("Space")
    step = play.run.world.generation
    player.wait(0.3)
    assert play.run.world.generation == step > 0 and play.verdict


def test_taps_place_flip_move_and_remove_and_undo_takes_each_back(player):
    play, history = begin(player, "light-the-lamp"), [()]
    player.click("reflector", touch=True)
    for action in (
        lambda: player.click((40, 25), touch=True),
        lambda: player.click("flip", touch=True),
        lambda: player.click("turn", touch=True),
        lambda: player.drag((42, 25), (45, 30), (49, 33), touch=True),
        lambda: player.click("remove", touch=True),
    ):
        action()
        assert play.own_parts != history[-1]
        history.append(play.own_parts)
    assert history[1] == history[3] and history[4] == play.machine.solution
    for before in reversed(history[:-1]):
        player.click("undo")
        assert play.own_parts == before
    player.press("Ctrl+Y")
    assert play.own_parts == history[1]
    player.click((42, 25), button=3)
    assert play.own_parts == ()


def test_the_path_follows_a_held_part_which_cannot_be_dropped_on_another(player):
    play, editor = begin(player, "stop-the-stream"), player.shell.screen.editor
    player.click("eater")
    for cell, ending in (((10, 30), RouteEnding.ESCAPES), ((43, 25), RouteEnding.EATEN)):
        player.move(cell)
        assert [route.ending for route in play.routes(editor.parts, 0)] == [ending]
    player.click((14, 7))
    assert (play.own_parts, editor.refusal) == ((), "That is too close to the gun.")
    player.press("Esc")
    assert editor.held is None and player.shell.screen


def test_flip_mirrors_a_gun_left_to_right_so_that_it_fires_the_other_way(player):
    play = begin(player, "crossfire")
    player.drag("gun", (66, 22))
    for _ in range(4):
        (before,) = play.own_parts
        player.click("flip")
        (after,) = play.own_parts
        assert after.heading == (-before.heading[0], before.heading[1])
        assert after.box[2:] == before.box[2:]
        player.click("flip")
        player.click("turn")
    player.click("flip")
    player.click("go")
    assert verdict_of(player, play).stars == 3


def test_a_small_window_shows_the_whole_forecast_and_says_that_rows_can_be_picked(player, monkeypatch):
    begin(player, "nor-gate")
    player.press("2", "T", *"→" * 12, *"↑" * 6, "Enter")
    drawn, draw = [], Canvas.text

    def text(canvas, words, *args, **options):
        drawn.append(words)
        width = draw(canvas, words, *args, **options)
        assert "will" not in words or width == canvas.measure(words, SMALL) < 560
        return width

    monkeypatch.setattr(Canvas, "text", text)
    player.app.refresh()
    assert "will cancel. The lamp will be dark. A stream will leave the board." in " ".join(drawn)
    assert "Pick a row to see its paths." in drawn


def test_a_failed_try_is_listed_and_can_be_brought_back(player):
    play = begin(player, "stop-the-stream")
    player.drag("eater", (10, 30))
    tried = play.own_parts
    player.press("Enter")
    assert verdict_of(player, play).summary == "a leak"
    player.press("Enter", "N", "Delete")
    player.click("try 1")
    assert play.own_parts == tried != ()


@pytest.mark.parametrize("id", ["close-the-loop", "and-gate"])
def test_random_input_leaves_only_parts_that_are_allowed(player, id):
    play, chance = begin(player, id), Random(id)
    keys = [*"123TXNCH←→↑↓", "Enter", "Space", "Delete", "Ctrl+Z", "Ctrl+Y", "Home"]
    for _ in range(80):
        spot = chance.randrange(560), chance.choice((30, chance.randrange(600)))
        kind = chance.choice((pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP))
        player.send(pygame.Event(kind, pos=spot, button=chance.choice((1, 1, 1, 3))))
        player.press(chance.choice(keys))
        assert play.machine.allows(play.own_parts)
    assert play.past or play.future


def test_every_try_can_be_reached_in_a_small_window(player):
    play = begin(player, "stop-the-stream")
    for x in range(6, 16):
        play.history.add((Part("eater", x, 30, is_own=True),), Verdict(0, 1, "It leaks.", "a leak"))
    player.app.refresh()
    seen = set()
    for _ in range(3):
        seen |= {control.name for control in player.app.frame.controls}
        player.click("more tries")
    assert seen >= {f"try {number}" for number in range(1, 11)}
