"""Harvest as a player meets it: every input device, the pages, and what is saved."""

import json
import shutil
from datetime import date
from functools import partial

import pygame
import pytest
from PIL import Image

from game.arcade.daily import levels as calendar
from game.arcade.hall import Hall
from game.arcade.harvest import bots, progress
from game.arcade.harvest.bee import EventKind, distance
from game.arcade.harvest.card_page import CardPage
from game.arcade.harvest.cards import offered_cards, suggested_changes, take_card
from game.arcade.harvest.editor_page import EditorPage
from game.arcade.harvest.ending_page import EndingPage
from game.arcade.harvest.levels import bags, catalogue, perks
from game.arcade.harvest.lobby_page import LobbyPage
from game.arcade.harvest.moments import Moment
from game.arcade.harvest.run import MAX_SEEDS, Run, Setup
from game.arcade.harvest.season import Season
from game.arcade.harvest.seeds import grow
from game.arcade.saves import ArcadeSaves
from game.base.geometry import Box
from game.session.storage.collection import read_collection
from game.world.rules.life import LIFE
from tests import ROOT
from tests.scenes.test_layout import cut  # noqa: F401

DAY = date(2027, 3, 1)


@pytest.fixture(autouse=True)
def fixed_day(monkeypatch):
    monkeypatch.setattr(calendar, "today", lambda: DAY)


@pytest.fixture
def newcomer(start):
    return start(game="harvest", seed=1)


@pytest.fixture
def resume(start):
    """Start the game with a saved run, and go on with it."""

    def resume(season=2, awaits_card=False, window=(1280, 800), **changes):
        run = Run.start(Setup(5))._replace(
            season=season, awaits_card=awaits_card, results=("",) * (season - 1), **changes
        )
        saves = ArcadeSaves()
        saves.change("harvest", partial(progress.save_run, progress.SavedRun(run, None)), "")
        saves.flush()
        player = start(game="harvest", window=window)
        player.press("Enter")
        player.wait(0.6)
        return player

    return resume


def screen(player):
    return player.shell.screen


def season(player):
    return screen(player).play.season


def pixel(player, position):
    return [side * player.app.frame.scale for side in screen(player).arena.to_screen(*position)]


def point_at(player, position, seconds=2):
    player.send(pygame.Event(pygame.MOUSEMOTION, pos=pixel(player, position)))
    player.wait(seconds)


def key_event(kind, key):
    return pygame.Event(kind, key=key, mod=0, unicode="", scancode=0)


def end_season(player, lives=None):
    played = season(player)
    played.clock, played.lives = played.last_tick, played.lives if lives is None else lives
    played.boss.progress = played.boss.needed
    played.scorer.add(100)
    player.wait(2.2)


def choose_in_the_hall(player, shortcut):
    screen(player).open_hall()
    player.app.refresh()
    player.click(shortcut)
    player.wait(0.4)


def restart(player, start):
    player.app.close()
    return start(game="harvest")


def test_a_new_player_is_taught_a_line_at_a_time_by_playing(newcomer, screen_text):
    def lesson(words):
        return any(words in line for line in screen_text(newcomer))

    assert screen(newcomer).page is None and lesson("You are the bee")
    point_at(newcomer, season(newcomer).field.crops[0].pieces[0].centre)
    assert lesson("Click to sow")
    point_at(newcomer, (48, 27))
    newcomer.click("field")
    newcomer.wait(0.2)
    assert lesson("fly clear")
    point_at(newcomer, (70, 27), 1.2)
    assert lesson("Red fire stings")
    newcomer.wait(1.5)
    assert lesson("Pick what") and season(newcomer).clock == 0
    point_at(newcomer, (48, 27), 1)
    assert lesson("The clock has started") and season(newcomer).lives == 3
    newcomer.shell.shared(ArcadeSaves).flush()
    assert read_collection(LIFE) == list(season(newcomer).scorer.picked) and "xs6_696" in read_collection(
        LIFE
    )


def test_the_frame_rate_does_not_change_the_run(start, home):
    def played(frame):
        shutil.rmtree(home, ignore_errors=True)
        player = start(game="harvest", seed=3)
        season(player).is_practice = False
        player.send(
            pygame.Event(
                pygame.MOUSEMOTION, pos=pixel(player, season(player).field.crops[0].pieces[0].centre)
            )
        )
        while season(player).now < 400:
            player.wait(frame, frame)
        player.shell.shared(ArcadeSaves).flush()
        return season(player).scores[:400], Moment(
            0, season(player).run._replace(setup=Setup(3)), tuple(season(player).inputs[:400])
        ).film()

    slow, quick = played(0.09), played(1 / 37)
    assert slow == quick and slow[0][-1]


@pytest.mark.parametrize("key", [pygame.K_RIGHT, pygame.K_d])
def test_a_held_key_flies_and_a_released_one_stops(resume, key):
    player = resume()
    player.send(key_event(pygame.KEYDOWN, key))
    player.wait(0.5)
    player.send(key_event(pygame.KEYUP, key))
    player.wait(0.1)
    x, y = season(player).bee.position
    player.wait(0.3)
    assert 58 < x < 65 and y == 27 and season(player).bee.position == (x, y)


def test_keys_and_the_wheel_choose_a_seed_and_the_choice_moves_on_after_sowing(resume):
    player = resume()
    steering = screen(player).steering
    player.press("3", "Q")
    assert steering.chosen == 1
    player.wheel("field", -1)
    player.press("4", "Space", "Space")
    player.wait(0.4)
    assert [bool(left) for left in season(player).sower.regrow_seconds] == [False, False, True]
    assert steering.chosen == 1  # Fireflies has the smallest footprint.


def test_a_finger_steers_without_sowing_and_a_second_finger_or_a_seed_button_sows(resume):
    player = resume()
    player.send(pygame.Event(pygame.FINGERDOWN, touch_id=1, finger_id=1, x=0.3, y=0.5))
    player.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pixel(player, (30, 30)), button=1, touch=True))
    player.wait(0.8)
    x, y = season(player).bee.position
    assert abs(x - 30) < 0.1 and 24 < y < 28 and not season(player).has_sown
    player.send(pygame.Event(pygame.FINGERDOWN, touch_id=1, finger_id=2, x=0.7, y=0.5))
    player.wait(0.8)
    player.up("field", touch=True)
    player.click("seed 3", touch=True)
    player.wait(0.1)
    assert [bool(left) for left in season(player).sower.regrow_seconds] == [True, False, True]


def test_a_right_click_dashes(resume):
    player = resume(perks=("Dash",))
    point_at(player, (50, 27), 0.2)
    player.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pixel(player, (50, 27)), button=3))
    player.wait(0.15, 0.05)
    assert season(player).bee.position[0] > 60


def test_pausing_and_losing_focus_stop_the_season_and_release_the_keys(resume):
    player = resume()
    player.send(key_event(pygame.KEYDOWN, pygame.K_RIGHT), pygame.Event(pygame.WINDOWFOCUSLOST))
    now, position = season(player).now, season(player).bee.position
    player.wait(1)
    assert season(player).now == now
    player.press("Esc")
    player.wait(0.5)
    assert season(player).now > now and distance(season(player).bee.position, position) < 0.1


def test_a_hurried_click_does_not_take_a_card_and_a_double_click_takes_one(resume):
    player = resume(season=3)
    season(player).clock = season(player).last_tick
    while not screen(player).page:
        player.wait(0.1)
    player.click("card 1")
    assert isinstance(screen(player).page, CardPage)
    player.wait(0.6)
    place = player.pixel_of("card 2")
    player.send(
        *[
            pygame.Event(kind, pos=place, button=1)
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * 2
        ]
    )
    player.wait(0.5)
    assert (
        len(screen(player).run.perks) == 1 and season(player).run.season == 4 and not season(player).has_sown
    )


@pytest.mark.parametrize("bag", list(bags()))
def test_there_are_always_three_different_cards_and_a_bred_one_changes_one_square(bag):
    run = Run.start(Setup(2, bag))
    for number in range(2, 14):
        run = run._replace(season=number, awaits_card=True)
        cards = offered_cards(run)
        assert len({card.perk or card.seed.name for card in cards}) == 3 and cards == offered_cards(run)
        for card in cards:
            assert card.perk not in run.perks
            if card.changed_cell:
                parent = run.seeds[card.replaces]
                assert abs(len(card.seed.cells) - len(parent.cells)) == 1
                assert grow(card.seed.cells, run.rule).points > grow(parent.cells, run.rule).points
        run = take_card(run, cards[number % 3])
        assert len(run.seeds) <= MAX_SEEDS


def test_a_seed_is_edited_named_kept_brought_into_a_new_run_and_opened_in_the_sandbox(resume, start):
    player = resume(season=3, awaits_card=True)
    player.click("edit")
    player.wait(0.6)
    editor = screen(player).page
    assert isinstance(editor, EditorPage)
    player.press("↓", "Enter")  # This splits the row of seven into two blinkers, which is no seed.
    assert player.app.frame.find("Take this seed").on_click is None
    player.press("X", "↓", "Enter", "X", "←", "Enter", "Enter", "Enter")
    assert editor.tries_left == 0 and len(editor.cells) == 7
    player.press("X")
    player.click("Back to the cards")
    player.click("edit")
    assert screen(player).page.tries_left == 0
    player.click("Take this seed")
    bred = screen(player).run.seeds[0]
    assert bred.is_bred and len(bred.cells) == 8

    end_season(player, lives=0)
    player.click("bag 1")
    player.click("Name and keep")
    player.press("Ctrl+A", "Delete", "Enter")
    assert player.overlay
    player.type("Zoë’s <b>")
    player.press("Enter")
    player = restart(player, start)
    choose_in_the_hall(player, "New run…")
    player.click("kept seed")
    player.click("1. Zoë’s <b>")
    player.click("start")
    assert season(player).sower.seeds[-1] == bred._replace(name="Zoë’s <b>")
    end_season(player)
    player.click("bag 4")
    player.click("Open in the sandbox")
    assert player.cells == bred.cells and player.session.document.name == "Zoë’s <b>"


@pytest.mark.parametrize("name", ["Honey farm", "Fireflies", "Water meadow"])
def test_the_editor_suggests_squares_only_if_one_of_them_is_richer(name):
    seed = catalogue()[name].seed
    richer = {
        cell
        for cell in seed.one_cell_changes()
        if grow(seed.cells ^ {cell}, LIFE).points > grow(seed.cells, LIFE).points
    }
    suggested = set(suggested_changes(seed.cells, Box.centred(11, 9), LIFE))
    assert bool(suggested) == bool(richer) == bool(suggested & richer) == (name != "Water meadow")


def test_a_run_comes_back_between_seasons_with_the_same_cards(resume, start):
    player = resume()
    end_season(player)
    run, cards = screen(player).run, screen(player).page.cards
    player = restart(player, start)
    assert (screen(player).run, screen(player).page.cards) == (run, cards)
    choose_in_the_hall(player, "New run…")
    player.press("Enter")
    assert (screen(player).run, screen(player).page.cards) == (run, cards)


def test_neither_the_daily_run_nor_another_seed_replaces_a_waiting_run(resume, start):
    player = resume()
    end_season(player)
    run = screen(player).run
    choose_in_the_hall(player, "Daily run")
    assert screen(player).run.setup.day
    player.app.close()
    player = start(game="harvest", seed=run.setup.seed + 1)
    assert isinstance(screen(player).page, LobbyPage)
    player.press("Enter")
    assert screen(player).run == run


def test_a_season_that_has_just_ended_counts_even_if_the_window_closes_at_once(resume, start):
    player = resume()
    season(player).lives, season(player).scorer.points = 0, 700
    player = restart(player, start)
    assert progress.best_score(screen(player).saved, Setup(0)) == 700 and not player.app.frame.find("resume")


def test_a_new_run_asks_before_it_replaces_one_and_counts_its_score(resume):
    player = resume(score=900)
    player.press("Esc")
    player.click("New run…")
    player.click("start")
    player.press("Enter")
    assert screen(player).run.season == 2
    player.press("Esc")
    player.click("New run…")
    player.click("start")
    player.click("Give it up")
    assert screen(player).run.season == 1 and progress.best_score(screen(player).saved, Setup(0)) == 900


def test_a_win_opens_a_bag_and_a_level_once_and_the_run_may_go_on(resume, start, screen_text):
    player = resume(season=9)
    end_season(player)
    assert isinstance(screen(player).page, EndingPage)
    assert {"New bag: Wildfire", "New level: Wind"} <= set(screen_text(player))
    player.press("Enter")
    player.wait(0.6)
    player.press("1")
    assert season(player).run.season == 10
    end_season(player, lives=0)
    player = restart(player, start)
    assert progress.wins(screen(player).saved) == 1 and progress.stars(screen(player).saved) == 3
    choose_in_the_hall(player, "New run…")
    is_open = {
        name: bool(player.app.frame.find(name).on_click)
        for name in ("Wind", "Gale", "bag: Wildfire", "bag: HighLife")
    }
    assert list(is_open.values()) == [True, False, True, False]
    for name in ("Wind", "bag: Wildfire", "Gentle pace", "start"):
        player.click(name)
    assert screen(player).run.setup[1:4] == ("Wildfire", 1, True) and season(player).lives == 5


def test_each_pace_and_level_has_its_own_best():
    saved = {}
    for score, setup in ((5, Setup(0)), (7, Setup(0, is_gentle=True)), (9, Setup(0, level=1)), (3, Setup(1))):
        progress.save_score(Run.start(setup)._replace(score=score), saved)
    assert saved["best"] == {"normal 1": 5, "gentle 1": 7, "normal 2": 9}


def test_the_daily_run_is_the_same_for_all_and_its_first_result_is_copied(resume):
    player = resume()
    player.press("Esc")
    player.click("New run…")
    player.click("daily")
    assert screen(player).run == Run.start(Setup(DAY.toordinal(), day="2027-03-01"))
    end_season(player)
    player.press("1")
    end_season(player, lives=0)
    player.click("copy")
    assert pygame.scrap.get_text() == "Lifeglow Harvest 2027-03-01\n200 · Season 2 of 9\n🟩🟥"
    player.click("New run…")
    assert player.app.frame.find("resume")
    player.click("daily")
    end_season(player, lives=0)
    player.click("copy")
    assert "200 ·" in pygame.scrap.get_text()


def test_the_ending_replays_the_best_moment_even_after_a_restart_and_saves_it_as_a_gif(start, tmp_path):
    played = bots.play_season(Run.start(Setup(5)), bots.CAREFUL)
    moment, saves = Moment.best_of(played), ArcadeSaves()
    state = progress.SavedRun(take_card(played.run_after(), None), moment)
    saves.change("harvest", partial(progress.save_run, state), "")
    saves.flush()
    player = start(game="harvest")
    player.press("Enter")
    end_season(player, lives=0)
    film = screen(player).page._film[0]
    assert film[-1].score - film[0].score == moment.points > 1000
    assert any(event.kind is EventKind.PICKED for picture in film for event in picture.events)
    player.click("Save as a GIF")
    player.press("Ctrl+A")
    player.type(str(tmp_path / "best"))
    player.press("Enter")
    with Image.open(tmp_path / "best.gif") as gif:
        assert gif.n_frames > 100 and gif.size == (672, 414)
    assert isinstance(screen(player).page, EndingPage)


def test_a_run_saved_in_version_1_opens(start, home):
    home.mkdir()
    shutil.copy(ROOT / "tests/release/0.3.0/arcade-1.json", home / "arcade.json")
    saved = screen(start(game="harvest")).saved
    run, moment = progress.saved_run(saved, is_daily=False)
    assert (run.season, run.awaits_card, len(run.seeds), len(run.perks)) == (5, True, 3, 2) and moment.inputs
    assert [kept.seed.name for kept in progress.kept_seeds(saved)] == ["Ada’s"]


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 2},
        {"lives": "3"},
        {"season": 0},
        {"perks": ["Wings"]},
        {"seeds": [{"cells": ""}]},
        {"picked": []},
    ],
)
def test_a_run_that_cannot_be_read_is_kept_and_the_game_still_plays(start, home, damage):
    home.mkdir()
    fields = json.loads((ROOT / "tests/release/0.3.0/arcade-1.json").read_text("utf-8"))
    table = fields["games"]["harvest"]
    table["run"] |= damage
    table |= {"best": 3, "seeds": [None, {}], "choices": {"bag": [], "level": 99}, "daily": []}
    (home / "arcade.json").write_text(json.dumps(fields))
    player = start(game="harvest")
    player.press("Enter")
    assert season(player).run.season == 1 and screen(player).saved["unreadable"] == [table["run"]]


@pytest.mark.parametrize("window", [(800, 600), (1920, 1080)])
def test_no_text_is_cut_on_any_page(resume, cut, window):  # noqa: F811
    seeds = (*bags()["Wildfire"].seeds, bags()["Seedlings"].seeds[0])
    player = resume(
        8, True, window, perks=tuple(perks())[:8], seeds=seeds, score=1_234_567, picked=(("xs7_25ac", 3),)
    )
    player.press("1")
    player.wait(0.5)
    player.press("Esc", "Esc")
    end_season(player, lives=0)
    player.click("New run…")
    player.press("Esc")
    assert isinstance(screen(player), Hall) and set(cut) == set()


def test_reduced_motion_keeps_the_cards_still(resume):
    player = resume(awaits_card=True)
    player.shell.change_setting("reduced_motion", True)
    player.wait(0.2)
    before = bytes(player.app.frame.surface.get_buffer())
    player.wait(3)
    assert bytes(player.app.frame.surface.get_buffer()) == before


def test_every_season_can_start_from_every_bag():
    for bag in bags():
        assert all(
            Season(Run.start(Setup(1, bag))._replace(season=number)).order.wanted for number in range(1, 13)
        )
