import json
from pathlib import Path

import pygame
import pytest

from game.arcade.golf import progress
from game.arcade.golf.aiming import Effect
from game.arcade.golf.board import ALL_SHOTS
from game.arcade.golf.book import hits_before
from game.arcade.golf.card import CARD
from game.arcade.golf.drawing import label_rect
from game.arcade.golf.game import Score
from game.arcade.golf.levels import course, endless_hole
from game.arcade.golf.messages import aim_label
from game.arcade.golf.progress import Round
from game.arcade.golf.solver import solve
from game.arcade.saves import ArcadeSaves
from game.session.storage.collection import read_collection
from game.world.analysis.gliders import SW
from game.world.rules.life import HIGHLIFE, LIFE
from tests.arcade.guard.test_guard_screen import click
from tests.input.test_gamepad import plug_in  # noqa: F401
from tests.input.test_gamepad import pytestmark as needs_virtual_gamepad
from tests.scenes.test_layout import check_controls, cut  # noqa: F401


@pytest.fixture
def golf(start):
    return start(game="golf", window=(800, 600))


def at_hole(start, number):
    """Return a player at that hole, in a round that is level so far."""
    player = start(window=(800, 600))
    played = Round(None, tuple(Score(hole.par, hole.par, 2) for hole in course()[: number - 1]))
    player.shell.shared(ArcadeSaves).change("golf", lambda saved: progress.save_round(played, saved), "")
    player.shell.run("continue")
    player.send()
    return player


def point_in_lane(player, shot):
    y = (shot.ends[0][1] + shot.ends[1][1]) / 2
    return player.shell.screen.arena.to_screen(shot.x_at(y), y)


def shoot(player, shot):
    pos = point_in_lane(player, shot)
    while player.shell.screen.hole_view.aim.shot.heading != shot.heading:
        click_right = (
            pygame.Event(k, pos=pos, button=3) for k in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        )
        player.send(*click_right)
    player.send(pygame.Event(pygame.MOUSEMOTION, pos=(pos[0], pos[1] + 1)))
    click(player, pos)


def settle(player):
    player.press("F")
    while player.shell.screen.hole_view.playback:
        player.wait(0.1)


def test_a_whole_round_by_mouse_ends_on_a_best_and_no_text_is_cut(golf, cut):  # noqa: F811
    screen = golf.shell.screen
    for hole in course():
        golf.wait(0.1)
        for shot in hole.trick or solve(hole.field, hole.board):
            shoot(golf, shot)
            settle(golf)
        golf.wait(1.4)
        assert screen.sheet.stars == 3
        check_controls(golf)
        title = screen.sheet.title
        golf.press("Enter")
    under = sum(hole.par - hole.three_star_strokes for hole in course())
    assert title == f"{under} under par" and CARD.status(screen.saved) == f"Best {title}"
    assert (CARD.stars(screen.saved), screen.hole_number, screen.round, cut) == (54, 1, Round(), [])


def test_it_is_played_by_keys(golf):
    screen = golf.shell.screen
    golf.press("Space")
    assert screen.hole_view.attempt.strokes == 0  # That lane hits nothing.
    golf.press("Shift+→", *"→→→→→", "↓")
    golf.wait(0.1)
    assert screen.hole_view.aim.shot.heading == SW and "Space" in screen.hint_line
    golf.press("Space")
    golf.wait(3)
    assert screen.sheet.title == "Hole in one!"


def test_a_finger_aims_and_only_the_button_fires(golf):
    hole_view, shot = golf.shell.screen.hole_view, solve(course()[0].field, course()[0].board)[0]
    click(golf, point_in_lane(golf, shot), touch=True)
    assert hole_view.aim.shot == shot and hole_view.attempt.strokes == 0
    check_controls(golf)
    golf.click("right", touch=True)
    golf.click("fire", touch=True)
    assert hole_view.attempt.moves == [shot._replace(lane=shot.lane + 1)]


def test_only_a_tried_hit_is_told_and_undo_works_in_mid_flight(start):
    player = at_hole(start, 2)
    hole_view, flagged = player.shell.screen.hole_view, course()[1].flags[0]
    player.send(pygame.Event(pygame.MOUSEMOTION, pos=point_in_lane(player, flagged)))
    player.wait(3)
    assert hole_view.aim.hit and hole_view.aim.known_result is None and hole_view.marks == ()
    shoot(player, flagged)
    player.click("undo")
    player.wait(3)
    assert (hole_view.attempt.board, hole_view.attempt.strokes, hole_view.playback) == (
        course()[1].board,
        0,
        None,
    )
    assert hole_view.aim.known_result.effect is Effect.CLEAN and len(hole_view.marks) == 2


def test_fast_forward_is_faster_and_a_pause_holds_the_shot(start):
    player = at_hole(start, 18)
    shoot(player, course()[17].trick[0])
    playback = player.shell.screen.hole_view.playback
    player.wait(0.2)
    slow = playback.generation
    player.press("Esc")
    player.wait(0.5)
    assert playback.generation == slow > 0
    player.press("Enter")
    player.click("faster")
    player.wait(0.2)
    assert playback.generation > 4 * slow


def test_a_half_played_hole_outlives_quitting_in_mid_flight(start):
    player = at_hole(start, 7)
    shoot(player, course()[6].trick[0])
    before = player.shell.screen.hole_view.attempt
    player.app.close()
    later = start()
    assert "Hole 7" in later.notice
    later.click("offer")
    later.press("Enter")
    after = later.shell.screen.hole_view.attempt
    assert (after.board, after.strokes, later.shell.screen.hole_number) == (before.board, 1, 7)
    later.press("Z")
    assert after.board == course()[6].board


def test_practice_earns_stars_and_leaves_the_card_alone(golf):
    screen = golf.shell.screen
    golf.press("Esc")
    golf.click("Give up this hole…")
    golf.click("Give up")
    golf.click("Try again")
    assert screen.sheet.stars == 0  # The click came too soon to be meant.
    golf.wait(0.5)
    golf.click("Try again")
    shoot(golf, solve(course()[0].field, course()[0].board)[0])
    assert progress.last_round(screen.saved).scores == (Score(7, 1, 0),) and CARD.stars(screen.saved) == 3


def test_giving_up_asks_first_and_still_teaches_the_holes_hits(golf):
    screen = golf.shell.screen
    golf.press("Esc")
    golf.click("Give up this hole…")
    golf.press("Enter")
    assert screen.sheet is None and screen.round == Round()
    golf.press("Esc")
    golf.click("Give up this hole…")
    golf.click("Give up")
    assert progress.known_hits(screen.saved) == hits_before(2) != set()


def test_it_opens_on_the_green_and_enter_does_nothing_there(start):
    player = at_hole(start, 2)
    screen = player.shell.screen
    player.press("Enter", "Enter")
    assert screen.sheet is None and screen.hole_view.aim.hit and screen.hole_view.attempt.moves == []


def test_an_undo_costs_its_shot_where_there_is_no_flag(start):
    player = at_hole(start, 7)
    shoot(player, course()[6].trick[0])
    player.press("Z")
    attempt = player.shell.screen.hole_view.attempt
    assert (attempt.board, attempt.strokes) == (course()[6].board, 1)


def test_a_hit_in_the_open_book_aims_and_a_hollow_arrow_turns_without_firing(start):
    player = at_hole(start, 4)
    player.wait(4)
    screen, hole = player.shell.screen, course()[3]
    view = screen.hole_view
    arrow = next(mark for mark in view.marks if mark.shot == hole.trick[0])
    click(player, screen.arena.to_screen(*arrow.position))
    assert view.aim.shot == hole.trick[0] and aim_label(view.aim) == "Boat: bounces. Then boat: bounces"
    player.click(f"hit {course()[0].prize[0]}")
    assert view.aim.hit.key == course()[0].prize[0] and view.attempt.moves == []


def test_the_whole_book_is_shown_a_page_at_a_time(start, cut):  # noqa: F811
    player = at_hole(start, 18)
    player.press("B")
    assert player.shell.screen.sheet.description.startswith(f"{len(hits_before(18))} hits")
    for _ in range(3):
        check_controls(player)
        player.click("Next page")
    player.press("Esc")
    assert player.shell.screen.sheet is None and cut == []


def test_the_label_covers_no_mark_and_no_glider(start):
    screen = at_hole(start, 6).shell.screen
    view, arena = screen.hole_view, screen.arena
    view.survey.finish()
    for shot in ALL_SHOTS:
        view.aim.shot, label = shot, label_rect(arena, shot, 340)
        points = [*(mark.position for mark in view.marks), *shot.glider]
        assert not any(label.inflate(16, 16).collidepoint(arena.to_screen(*point)) for point in points)


@pytest.mark.parametrize("is_still", [False, True])
def test_the_ending_replays_the_best_shot_with_a_rising_count_and_no_form(start, is_still):
    player = at_hole(start, 9)
    player.shell.change_setting("reduced_motion", is_still)
    screen, counts = player.shell.screen, []
    shoot(player, course()[8].trick[0])
    settle(player)
    for _ in range(60):
        player.wait(0.2)
        counts += [screen.replay_count] * screen.is_at_ending
    assert list(dict.fromkeys(counts)) == [f"{count} of 4 hit" for count in range(4 * is_still, 5)]
    assert not any(control.name.startswith("hole ") for control in player.app.frame.controls)
    screen.saves.flush()
    assert {"xs5_253", "xs6_696"} <= set(read_collection(LIFE))


@needs_virtual_gamepad
def test_a_gamepad_aims_fires_undoes_and_reaches_the_book_and_a_hint(start, plug_in):  # noqa: F811
    player = at_hole(start, 2)
    screen, gamepad = player.shell.screen, plug_in(player)
    view = screen.hole_view
    for _ in range(4):
        if view.aim.shot != course()[1].flags[0]:
            gamepad.press("RIGHTSHOULDER")
    gamepad.press("A")
    settle(player)
    gamepad.press("DPAD_LEFT")
    player.wait(0.1)
    assert view.attempt.object_count == 1 and "shoulders" in screen.hint_line
    gamepad.press("X")
    assert view.attempt.object_count == 2
    for name in ("hint", "book"):
        for _ in range(8):
            if player.shell.dialogs.focus.focused != name:
                gamepad.press("Y")
        gamepad.press("A")
        player.wait_for_jobs()
    assert view.attempt.strokes == 1 and screen.sheet.title == "Your book"


def test_another_seed_asks_before_it_replaces_a_half_played_round(start):
    first, half = start(), Round(3, (Score(2, 3, 3),))
    first.shell.shared(ArcadeSaves).change("golf", lambda saved: progress.save_round(half, saved), "")
    first.app.close()
    for answer, kept in (("Keep playing", half), ("Start seed 7", Round(7))):
        player = start(game="golf", seed=7)
        player.wait_for_jobs()
        screen = player.shell.screen
        assert screen.sheet.title == "Replace your round?" and progress.last_round(screen.saved) == half
        player.click(answer)
        player.wait_for_jobs()
        assert screen.round == progress.last_round(screen.saved) == kept
        assert screen.hole_view.attempt.hole == kept.hole(kept.hole_number)
        player.app.close()


def test_a_hint_costs_one_shot_however_often_it_is_asked_for(start):
    player = at_hole(start, 9)
    for _ in range(2):
        player.press("H", "H")
        player.wait_for_jobs()
    hole_view = player.shell.screen.hole_view
    assert (hole_view.aim.shot, hole_view.attempt.strokes) == (course()[8].trick[0], 1)


def test_a_seed_opens_its_endless_holes(start):
    player = start(game="golf", seed=7, window=(800, 600))
    player.press("Enter")
    player.wait_for_jobs()
    assert player.shell.screen.hole_view.attempt.hole == endless_hole(7, 1)


def test_a_round_of_the_second_release_goes_on_with_its_stars_and_hits(start):
    path = Path(__file__).parents[2] / "release" / "0.2.0" / "home" / "arcade.json"
    player, old = start(), json.loads(path.read_text())["games"]["golf"]
    player.shell.shared(ArcadeSaves).change("golf", lambda saved: saved.update(old), "")
    player.shell.run("continue")
    player.send()
    screen = player.shell.screen
    shoot(player, course()[2].trick[0])
    assert screen.round.scores == (Score(1, 1, 3), Score(2, 2, 3), Score(1, 2, 3))
    assert CARD.stars(screen.saved) == 9 and set(old["hits"]) < progress.known_hits(screen.saved)


def test_the_sandbox_gets_the_rule_and_the_glider_on_its_tee(start):
    player = at_hole(start, 13)
    player.press("Esc")
    player.click("Open in the sandbox")
    assert player.world.rule == HIGHLIFE and len(player.cells) == 4 * 4 + 5


@pytest.mark.parametrize(
    "junk",
    [
        None,
        [[1], "x", {}, 10**30],
        {"seed": 1.5, "card": [[1, 1, 3]] * 99, "moves": [[], "SE 999"]},
        {"seed": 2, "card": [], "moves": ["undo", "hint", "give up", "hint"]},
    ],
)
@pytest.mark.parametrize("last", ["course", "endless"])
def test_damaged_saves_still_play(start, junk, last):
    player = start(window=(800, 600))
    fields = dict.fromkeys(("course", "endless", "stars", "hits", "best round", "best endless"), junk)
    player.shell.shared(ArcadeSaves).change("golf", lambda saved: saved.update(fields, last=last), "")
    player.press("A", "Enter", "Enter")
    player.wait_for_jobs()
    player.wait(0.2)
    assert player.shell.screen.hole_number == 1 and player.shell.screen.hole_view.attempt.board
