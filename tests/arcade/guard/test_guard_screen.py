import pygame
import pytest

from game.arcade.guard import bots, drawing, progress
from game.arcade.guard.aiming import action_at, perform
from game.arcade.guard.board import VIEW
from game.arcade.guard.collisions import EventKind
from game.arcade.guard.game import Guard
from game.arcade.guard.pieces import Piece, periods_to_crossing
from game.arcade.guard.playback import BestMoment
from game.arcade.guard.progress import Pace
from game.arcade.saves import ArcadeSaves
from game.base.seeded_random import SeededRandom
from game.session.storage.collection import read_collection
from game.session.storage.worlds import read_world, saved_world_paths
from game.world.rules.life import HIGHLIFE, LIFE
from tests.input import test_gamepad

plug_in = test_gamepad.plug_in


@pytest.fixture
def guard(start):
    """A new player, with the first glider waiting for them."""
    player = start(game="guard", seed=1, window=(800, 600))
    player.press("Enter")
    player.wait(4)
    return player


def point_in_lane(player, ahead=36):
    screen = player.shell.screen
    first = screen.game.intruders[0]
    return screen.arena.to_screen(*first.lane.middle(screen.game.generation - first.start_generation + ahead))


def click(player, pos, **extra):
    player.send(
        *(
            pygame.Event(kind, pos=pos, button=1, **extra)
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        )
    )


def lose(player):
    click(player, point_in_lane(player))
    player.wait(3)
    screen = player.shell.screen
    while not screen.game.is_over:
        screen.game.step()
    player.wait(1.4)


def test_the_first_glider_waits_for_a_block_in_its_lane(guard):
    screen = guard.shell.screen
    generation = screen.game.generation
    click(guard, (400, 530))
    guard.wait(2)
    assert (screen.game.generation, screen.game.stock) == (
        generation,
        5,
    ) and "lane" in screen.hint_line
    click(guard, point_in_lane(guard))
    guard.wait(3)
    assert screen.game.score >= 100 and "both vanish" in screen.hint_line


def test_a_finger_aims_while_it_is_down_and_drops_as_it_lifts(guard):
    screen, pos = guard.shell.screen, point_in_lane(guard)
    guard.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pos, button=1, touch=True))
    assert screen._forecast.kind is EventKind.CLEAN and not screen.game.defences
    guard.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=pos, button=1, touch=True))
    assert len(screen.game.defences) == 1


def test_it_is_played_by_keys(guard):
    screen = guard.shell.screen
    x, y = screen.arena.position_at(point_in_lane(guard))
    guard.press(
        *["→" if x > 32 else "←"] * round(abs(x - 32)),
        *["↓" if y > 18 else "↑"] * round(abs(y - 18)),
        "Space",
    )
    assert len(screen.game.defences) == 1
    before = screen.pointer.position
    guard.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_DOWN, mod=0, unicode="", scancode=0))
    guard.wait(0.4)
    guard.send(pygame.Event(pygame.KEYUP, key=pygame.K_DOWN))
    after = screen.pointer.position
    guard.wait(0.4)
    assert screen.pointer.position == after and after[1] > before[1] + 3


@pytest.mark.parametrize("frame", [0.1, 0.02])
def test_the_frame_rate_does_not_change_the_pace(guard, frame):
    screen = guard.shell.screen
    game = screen.game = Guard(1, 8)
    before = game.generation
    guard.wait(2, frame)
    assert game.generation - before == pytest.approx(2 * game.schedule.wave.speed, abs=1)


@pytest.mark.parametrize(
    "leave", [lambda p: p.press("Esc"), lambda p: p.send(pygame.Event(pygame.WINDOWFOCUSLOST))]
)
def test_escape_or_leaving_the_window_pauses(guard, leave):
    click(guard, point_in_lane(guard))
    leave(guard)
    game = guard.shell.screen.game
    generation = game.generation
    guard.wait(1)
    assert game.generation == generation
    guard.press("Enter")
    guard.wait(1)
    assert game.generation > generation


def test_a_run_ends_on_the_table_and_one_key_goes_again_but_not_at_once(guard):
    lose(guard)
    screen = guard.shell.screen
    guard.press("Space")
    assert (
        screen.sheet.score == screen.game.score == progress.best_results(screen.saved, Pace.NORMAL)[0].score
    )
    guard.wait(1)
    guard.press("Space")
    assert (
        screen.sheet is None
        and screen.game.score == 0
        and len(progress.best_results(screen.saved, Pace.NORMAL)) == 1
    )


def test_a_score_outlives_quitting_in_mid_run_and_the_next_start_offers_the_game(guard, start):
    click(guard, point_in_lane(guard))
    guard.wait(3)
    score = guard.shell.screen.game.score
    guard.app.close()
    later = start()
    assert later.shell.screen is None and f"beat {score}" in later.notice
    later.click("offer")
    assert later.shell.screen.name == "guard"


def test_the_slower_pace_has_its_own_table(start):
    player = start(game="guard", seed=1, window=(800, 600))
    player.press("Esc")
    player.click("Start slower")
    player.wait(7)
    lose(player)
    saved = player.shell.screen.saved
    assert (len(progress.best_results(saved, Pace.SLOW)), progress.best_results(saved, Pace.NORMAL)) == (
        1,
        [],
    )


def test_it_opens_in_play_and_enter_does_nothing(start):
    player = start(game="guard", window=(800, 600))
    screen = player.shell.screen
    player.send(pygame.Event(pygame.MOUSEMOTION, pos=(400, 300), rel=(0, 0), buttons=(0, 0, 0)))
    player.press("Enter")
    player.wait(1)
    assert screen.sheet is None and screen.game.generation and not screen.game.defences and screen.saved == {}


def test_a_run_that_is_killed_has_one_row_on_the_disk_with_its_latest_score(guard):
    screen = guard.shell.screen
    for _ in range(2):
        click(guard, point_in_lane(guard))
        score = screen.game.score
        while screen.game.score == score or not screen.game.intruders:
            guard.wait(0.1)
    screen.saves.flush()
    rows = progress.best_results(ArcadeSaves().for_game("guard"), Pace.NORMAL)
    assert [row.score for row in rows] == [200]
    assert {"xs4_33", "xq4_153"} <= set(read_collection(LIFE))


def test_the_ending_replays_the_hit_with_a_rising_count_beside_the_result(guard):
    lose(guard)
    screen, counts, boards = guard.shell.screen, [], set()
    for _ in range(60):
        guard.wait(0.1)
        counts.append(int(screen.replay_count or 0))
        boards.add(screen.arena.sides.tobytes())
    assert screen.is_at_ending and screen.arena.rect.right < 800 - 300 and len(boards) > 10
    assert max(counts) == 100 and len(set(counts)) > 3 and screen.sheet.body_height == 26


def test_the_gun_says_when_it_will_leave(guard, screen_text):
    screen = guard.shell.screen
    screen.game = Guard(1, 8)
    while screen.game.gun_shots < 8:
        guard.wait(0.1)
    assert "Shield down! It leaves in 4 shots" in screen_text(guard) and "about to leave" in screen.hint_line


@pytest.mark.skipif(test_gamepad.pytestmark.args[0], reason="needs a virtual gamepad")
def test_a_gamepad_is_taught_the_boat_and_stops_two_gliders_with_it(guard, plug_in):
    screen, gamepad = guard.shell.screen, plug_in(guard)
    game = screen.game = Guard(1, 4)
    gamepad.press("DPAD_UP")
    guard.wait(6)
    generation = game.generation
    assert "shoulder" in screen.hint_line
    gamepad.press("RIGHTSHOULDER")
    first, second = game.intruders
    x, y = first.lane.middle(4 * periods_to_crossing(first.lane, second.lane))
    gamepad.press(*["DPAD_RIGHT" if x > 32 else "DPAD_LEFT"] * round(abs(x - 32)))
    gamepad.press(*["DPAD_DOWN" if y > 17 else "DPAD_UP"] * round(abs(y - 17)))
    assert (screen.piece, game.generation) == (Piece.BOAT, generation)
    gamepad.press("A")
    guard.wait(5)
    assert (game.streak, game.stock) == (2, 3)
    gamepad.press("START")
    assert screen.sheet


def test_playing_leaves_the_players_world_alone_and_the_sandbox_keeps_it(player):
    player.press("R", "S")
    mine = player.cells
    player.press("A")
    player.click("play guard")
    player.press("Enter", "C", "R", "Ctrl+Z", "S")
    player.wait(5)
    assert player.cells == mine
    player.press("Esc")
    player.click("Open in the sandbox")
    assert player.shell.screen is None and len(player.cells) == 3 * 6 + 5
    player.shell.autosave.flush()
    assert read_world(saved_world_paths()[1]).world.cells.points() == mine
    player.press("Ctrl+Z")
    assert player.cells == mine


def test_a_double_click_leaves_the_block_and_a_later_click_takes_it_back(guard):
    click(guard, point_in_lane(guard))
    game, pos = guard.shell.screen.game, guard.shell.screen.arena.to_screen(32.2, 2.2)
    click(guard, pos)
    click(guard, pos)
    assert game.stock == 3
    guard.wait(0.9)
    before = len(game.defences)
    click(guard, pos)
    assert len(game.defences) == before - 1


@pytest.mark.parametrize("seed", range(4))
def test_the_first_glider_is_alone_while_it_waits(start, seed):
    player = start(game="guard", seed=seed, window=(800, 600))
    player.press("Enter")
    player.wait(6, 0.05)
    assert len(player.shell.screen.game.intruders) == 1


def test_a_stopped_bomber_joins_highlifes_collection(guard):
    screen, random = guard.shell.screen, SeededRandom(1)
    game = screen.game = Guard(1, 10)
    while not (game.score or game.is_over):
        if move := bots.planner(game, random):
            perform(game, action_at(game, *move))
        guard.wait(1)
    screen.saves.flush()
    assert any(code.startswith("xq48_") for code in read_collection(HIGHLIFE))


@pytest.mark.parametrize("wave", range(1, 13))
def test_the_collection_notice_covers_no_hive(guard, monkeypatch, wave):
    screen, frame, pills = guard.shell.screen, guard.app.frame, []
    screen.game = Guard(1, wave)
    screen._refresh(force=True)
    screen._news = "New in your Collection: lightweight spaceship, beehive, blinker"
    monkeypatch.setattr(frame, "fill", lambda rect, *_: pills.append(rect))
    screen._draw_news(frame)
    hive_cells = [screen.arena.cell_rect(cell) for cell in screen.game.field.points(screen.game.hive_cells)]
    assert pills[0].collidelist(hive_cells) == -1


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_verdict_stands_on_the_side_away_from_the_glider(start, monkeypatch, seed):
    player, labels = start(game="guard", seed=seed, window=(800, 600)), []
    player.wait(4)
    monkeypatch.setattr(drawing, "_draw_label", lambda _, rect, *__: labels.append(rect))
    pos = point_in_lane(player, ahead=50)
    player.send(pygame.Event(pygame.MOUSEMOTION, pos=pos))
    player.wait(0.2)
    assert (labels[-1].centerx - pos[0]) * player.shell.screen.game.intruders[0].lane.ship.dx > 0


def test_a_best_moment_with_a_gun_shows_the_whole_board():
    game, moment = Guard(1, 8), BestMoment()
    while not game.intruders:
        game.step()
    assert perform(game, action_at(game, Piece.EATER, *game.gun.lane.middle(50)))
    while not game.score:
        game.step()
        moment.record(game)
    assert "wave 8" in moment.caption and moment.view == VIEW
