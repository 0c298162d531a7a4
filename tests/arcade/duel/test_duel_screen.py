from functools import partial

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
from tests.input.test_gamepad import plug_in  # noqa: F401
from tests.input.test_gamepad import pytestmark as needs_virtual_gamepad

CHICK, ROBIN, *_, OWL = OPPONENTS


@pytest.fixture
def duel(start):
    player = start(game="duel", seed=1, window=(800, 600))
    player.wait(0.5)
    return player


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


def test_friends_take_turns_and_no_stray_click_moves_for_either(duel):
    duel.click("Opponents")
    duel.click("Play a friend")
    for cell, button, wait in ((1, 1, 0.5), (2, 3, 0.5), (40, 1, 0.2), (40, 1, 2), (90, 1, 0.5)):
        click(duel, cell, button)
        duel.wait(wait)
    assert game_of(duel).moves == (40, 90)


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


def test_a_locked_opponent_cannot_be_chosen(duel):
    duel.click("Opponents")
    duel.click("Owl")
    assert duel.shell.screen.sheet.title == "Opponents"


def test_a_game_left_before_the_answer_goes_on_after_a_restart(duel, start):
    click(duel, 40)
    duel.app.close()
    later = start()
    later.click("offer")
    later.wait(1.8)
    assert game_of(later).moves == (40, CHICK.choose_move(Duel.start(1).after(40)))


@pytest.mark.parametrize(("answer", "seed"), [("Back to the saved duel", 1), ("Replace it", 2)])
def test_a_new_duels_first_move_asks_before_it_replaces_the_saved_one(duel, start, answer, seed):
    click(duel, 40)
    duel.app.close()
    later = start(game="duel", seed=2)
    later.wait(0.5)
    click(later, 50)
    later.wait(0.5)
    screen = later.shell.screen
    assert game_of(later) == Duel.start(2) and progress.half_played(screen.saved)[0].seed == 1
    later.click(answer)
    later.wait(2)
    assert game_of(later).moves[0] == (40, 50)[seed - 1] and not screen.sheet
    assert progress.half_played(screen.saved)[0] == game_of(later) and game_of(later).seed == seed


def test_a_birds_opening_move_replaces_no_saved_duel(duel):
    play_out(duel)
    duel.shell.screen.save(partial(progress.save_game, other := Duel.start(9).after(3), ROBIN), "")
    duel.click("Rematch, sides swapped")
    duel.wait(2)
    assert len(game_of(duel).moves) == 1 and progress.half_played(duel.shell.screen.saved) == (other, ROBIN)


def test_it_opens_on_the_board_where_enter_plays_nothing(duel):
    point(duel, 40)
    duel.press("Enter")
    duel.wait(0.5)
    assert not duel.shell.screen.sheet and game_of(duel).moves == ()


def test_the_two_steps_show_once_heron_is_reached(duel, start, screen_text):
    point(duel, 40)
    assert "Two steps" not in "".join(screen_text(duel))
    duel.shell.screen.save(lambda saved: saved.update({"Magpie stars": 1}), "")
    duel.app.close()
    later = start(game="duel", seed=1)
    move = next(m for m in map(game_of(later).try_move, range(SIZE * SIZE)) if m.gain > 0 > m.later_gain)
    point(later, move.cell_number)
    own, theirs = map(move.after.count_without_move, (Side.FRIEND, Side.FOE))
    assert {f"Two steps: {own}–{theirs}", f"+{move.gain}", f"−{-move.later_gain}"} <= set(screen_text(later))


def test_no_cross_marks_a_square_that_is_born_again(duel, screen_text):
    moves = [move for move in map(game_of(duel).try_move, range(SIZE * SIZE)) if not move.adds_cell]
    duel.click("Opponents")
    duel.click("Play a friend")
    duel.shell.screen.playback.game = Duel.start(1)
    duel.wait(0.5)
    point(duel, next(move for move in moves if not move.is_reborn).cell_number)
    assert "close" in screen_text(duel)
    point(duel, cell := next(move for move in moves if move.is_reborn).cell_number)
    assert "close" not in screen_text(duel)
    click(duel, cell)
    point(duel, -1)
    duel.wait(0.5)
    assert game_of(duel).board.flat[cell] and "close" not in screen_text(duel)
    assert "refresh" in screen_text(duel)


def test_the_ending_replays_from_the_key_move_to_the_last_board(duel, screen_text):
    play_out(duel)
    screen, boards = duel.shell.screen, set()
    for _ in range(100):
        duel.wait(0.2)
        boards.add(screen.arena.sides.tobytes())
    assert {screen.review.key_move.board_before_step.tobytes(), game_of(duel).board.tobytes()} <= boards
    assert screen.sheet.is_beside and "The lead after each move" in screen_text(duel)
    screen.review.advance(0.1, is_still=True)
    assert (screen.review.board == game_of(duel).board).all()


@needs_virtual_gamepad
def test_a_gamepad_plays_and_reaches_the_opponents(duel, plug_in):  # noqa: F811
    gamepad, screen = plug_in(duel), duel.shell.screen
    gamepad.press("Y", "DPAD_LEFT")
    assert "Press A" in screen.hint_line
    gamepad.press("A")
    duel.wait(1.3)
    assert len(game_of(duel).moves) == 2
    gamepad.press("Y", "A", "DPAD_DOWN", "A")
    assert screen.playback.bird is None and not screen.sheet


def test_a_birds_gain_is_not_written_in_its_own_colour(duel):
    screen, game = duel.shell.screen, Duel.start(1, Side.FOE)
    screen.playback = DuelPlayback(game, OWL)
    texts = []
    screen.effects.float_text = lambda *arguments: texts.append(arguments)
    duel.wait(1.6)
    assert screen.playback.last_move.gain > 0 and not texts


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
