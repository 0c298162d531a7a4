import pygame
import pytest

from game.arcade.controls import InputDevice
from game.arcade.duel import progress
from game.arcade.duel.board import SIZE
from game.arcade.duel.bots import OPPONENTS
from game.arcade.duel.card import CARD
from game.arcade.duel.game import Duel
from game.arcade.duel.messages import hint_line
from game.arcade.duel.playback import DuelPlayback
from game.arcade.saves import ArcadeSaves
from game.arcade.sides import Side

CHICK, ROBIN, *_, OWL = OPPONENTS


@pytest.fixture
def opening_sheet(start):
    return start(game="duel", seed=1, window=(800, 600))


@pytest.fixture
def duel(opening_sheet):
    opening_sheet.press("Enter")
    opening_sheet.wait(0.5)
    return opening_sheet


def game_of(player):
    return player.shell.screen.playback.game


def pixel(player, cell):
    return player.shell.screen.arena.to_screen(cell % SIZE + 0.5, cell // SIZE + 0.5)


def point(player, cell):
    player.send(pygame.Event(pygame.MOUSEMOTION, pos=pixel(player, cell)))


def click(player, cell, button=1, **extra):
    kinds, pos = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP), pixel(player, cell)
    player.send(*(pygame.Event(kind, pos=pos, button=button, **extra) for kind in kinds))


def play_out(player):
    while not game_of(player).is_over:
        click(player, OWL.choose_move(game_of(player)))
        player.wait(1.3)
    player.wait(2)


def test_pointing_shows_the_next_generation_and_both_counts(duel):
    screen, cell = duel.shell.screen, game_of(duel).greedy_move()
    after = game_of(duel).after(cell)
    point(duel, cell)
    for side in (Side.FRIEND, Side.FOE):
        assert screen._forecast(side) == f"{after.count(side)} after this move"
    for place in set(range(SIZE * SIZE)) - {cell}:
        is_lit = max(duel.app.frame.surface.get_at(pixel(duel, place))[:3]) > 200
        assert is_lit == bool(after.board.flat[place]) or abs(place - cell - SIZE) < 2
    assert game_of(duel).moves == () and "Click to" in screen.hint_line


def test_the_opponent_answers_within_a_second_and_its_move_can_be_seen_again(duel):
    click(duel, 40)
    click(duel, 41)
    duel.wait(0.7, 0.02)
    screen, answer = duel.shell.screen, CHICK.choose_move(Duel.start(1).after(40))
    assert screen.playback.shown_move.cell_number == answer and screen.hint_line.startswith("Chick ")
    shown = screen.arena.sides.copy()
    duel.wait(0.3, 0.02)
    assert game_of(duel).moves == (40, answer) and (screen.arena.sides == game_of(duel).board).all()
    duel.move("rival")
    assert (screen.arena.sides == shown).all()
    point(duel, 3)
    assert (screen.arena.sides == game_of(duel).board).all()


def test_a_finger_previews_with_one_tap_and_plays_with_a_second(duel):
    screen = duel.shell.screen
    for cell in (40, 41):
        click(duel, cell, touch=True)
        duel.wait(0.3)
        assert screen.preview.cell_number == cell and "Tap again" in screen.hint_line
    click(duel, 41, touch=True)
    duel.wait(1.3)
    click(duel, 41, touch=True)
    duel.wait(1.3)
    assert game_of(duel).moves[::2] == (41,)


def test_it_is_played_by_keys_from_the_hinted_square(duel):
    y, x = divmod(game_of(duel).greedy_move(), SIZE)
    duel.press("Space", "→", *["↑"] * (SIZE + 1), "Space")
    duel.wait(0.3)
    assert game_of(duel).moves == ((y - 1) % SIZE * SIZE + (x + 1) % SIZE,)


def test_friends_take_turns_and_no_stray_click_moves_for_either(opening_sheet):
    opening_sheet.click("Play a friend")
    for cell, button, wait in ((1, 1, 0.5), (2, 3, 0.5), (40, 1, 0.2), (40, 1, 2), (90, 1, 0.5)):
        click(opening_sheet, cell, button)
        opening_sheet.wait(wait)
    assert game_of(opening_sheet).moves == (40, 90)


def test_a_pause_holds_the_opponent_back(duel):
    click(duel, 40)
    duel.send(pygame.Event(pygame.WINDOWFOCUSLOST))
    duel.wait(2)
    assert len(game_of(duel).moves) < 2
    duel.press("Enter")
    duel.wait(1.3)
    assert len(game_of(duel).moves) == 2


def test_a_win_earns_stars_that_last_and_one_key_meets_the_next_opponent(duel, start):
    assert duel.shell.screen.playback.bird == CHICK
    play_out(duel)
    screen, stars = duel.shell.screen, game_of(duel).stars
    assert screen.sheet.title == "You win!" and screen.sheet.stars == stars > 0
    duel.press("Enter")
    assert screen.playback.bird == ROBIN and (screen.arena.sides != Duel.start(1).board).any()
    duel.app.close()
    later = start()
    saved = later.shell.shared(ArcadeSaves).for_game("duel")
    assert (CARD.stars(saved), CARD.status(saved)) == (stars, "1 of 5 beaten") and "Robin" in later.notice


def test_in_a_rematch_the_opponent_begins_on_the_left(duel):
    play_out(duel)
    duel.click("Rematch, sides swapped")
    duel.wait(1.8)
    assert len(game_of(duel).moves) == 1 and duel.app.frame.find("rival").rect.right < 400


def test_a_locked_opponent_cannot_be_chosen(opening_sheet):
    opening_sheet.click("Owl")
    assert opening_sheet.shell.screen.sheet.title == "Duel"


def test_a_game_left_before_the_answer_goes_on_after_a_restart(duel, start):
    click(duel, 40)
    duel.app.close()
    later = start()
    later.click("offer")
    later.press("Enter")
    later.wait(1.8)
    assert game_of(later).moves == (40, CHICK.choose_move(Duel.start(1).after(40)))


def test_another_seed_starts_afresh_and_keeps_the_old_game_until_a_move(duel, start):
    click(duel, 40)
    duel.app.close()
    later = start(game="duel", seed=2)
    later.press("Enter")
    assert game_of(later) == Duel.start(2) and progress.half_played(later.shell.screen.saved)[0].seed == 1


def test_the_sandbox_gets_the_board_in_two_colours(duel):
    board = game_of(duel).board
    duel.press("Esc")
    duel.click("Open in the sandbox")
    assert set(duel.cells) == {(x - 6, y - 6) for x in range(SIZE) for y in range(SIZE) if board[y, x]}
    world = duel.session.world
    assert str(world.rule) == "Immigration" and (world.read(world.grid.box) == board).all()


@pytest.mark.parametrize(("first", "rivals"), [(Side.FRIEND, "circles"), (Side.FOE, "squares")])
def test_each_friend_is_told_to_wipe_out_the_other(first, rivals):
    game = Duel.start(1, first)
    while game.turn < 4:
        game = game.after(OWL.choose_move(game))
    line = hint_line(
        DuelPlayback(game, None), game.try_move(game.greedy_move()), InputDevice.MOUSE, is_new_player=True
    )
    assert line.startswith(f"Wipe the {rivals} out")
