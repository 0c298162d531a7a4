import pygame
import pytest

from game.arcade.guard import progress
from game.arcade.guard.game import EventKind
from game.arcade.guard.progress import Pace
from game.arcade.hall import Hall
from game.arcade.saves import ArcadeSaves
from game.session.storage.worlds import read_world, saved_world_paths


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
    assert (screen.game.generation, screen.game.blocks_in_hand) == (
        generation,
        4,
    ) and "lane" in screen.hint_line
    click(guard, point_in_lane(guard))
    guard.wait(3)
    assert screen.game.score >= 100 and "block back" in screen.hint_line


def test_a_finger_aims_while_it_is_down_and_drops_as_it_lifts(guard):
    screen, pos = guard.shell.screen, point_in_lane(guard)
    guard.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pos, button=1, touch=True))
    assert screen._forecast.kind is EventKind.CLEAN and not screen.game.blocks
    guard.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=pos, button=1, touch=True))
    assert len(screen.game.blocks) == 1


def test_it_is_played_by_keys(guard):
    screen = guard.shell.screen
    x, y = screen.arena.position_at(point_in_lane(guard))
    guard.press(
        *["→" if x > 32 else "←"] * round(abs(x - 32)),
        *["↓" if y > 18 else "↑"] * round(abs(y - 18)),
        "Space",
    )
    assert len(screen.game.blocks) == 1
    before = screen._pointer
    guard.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_DOWN, mod=0, unicode="", scancode=0))
    guard.wait(0.4)
    guard.send(pygame.Event(pygame.KEYUP, key=pygame.K_DOWN))
    after = screen._pointer
    guard.wait(0.4)
    assert screen._pointer == after and after[1] > before[1] + 3


@pytest.mark.parametrize("frame", [0.1, 0.02])
def test_the_frame_rate_does_not_change_the_pace(guard, frame):
    click(guard, point_in_lane(guard))
    game = guard.shell.screen.game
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
    player.click("Play slower")
    player.wait(7)
    lose(player)
    saved = player.shell.screen.saved
    assert (len(progress.best_results(saved, Pace.SLOW)), progress.best_results(saved, Pace.NORMAL)) == (
        1,
        [],
    )


def test_the_bot_behind_the_first_sheet_scores_nothing_for_the_player(start):
    player = start(game="guard", window=(800, 600))
    player.wait(8, 0.05)
    assert player.shell.screen.game.score
    player.press("Esc")
    assert isinstance(player.shell.screen, Hall) and player.shell.shared(ArcadeSaves).for_game("guard") == {}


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
    assert game.blocks_in_hand == 2
    guard.wait(0.9)
    before = len(game.blocks)
    click(guard, pos)
    assert len(game.blocks) == before - 1


@pytest.mark.parametrize("seed", range(4))
def test_the_first_glider_is_alone_while_it_waits(start, seed):
    player = start(game="guard", seed=seed, window=(800, 600))
    player.press("Enter")
    player.wait(6, 0.05)
    assert len(player.shell.screen.game.intruders) == 1
