"""A home folder that each release made by being played opens whole.

In the samples, /player stands for the folder that held `home` and the player's `patterns`.
"""

import gzip
import json
import os
import shutil
from datetime import date

import pytest

from game.arcade.daily import levels
from game.arcade.daily.board import FIELD
from game.arcade.games import game_cards
from game.arcade.saves import ArcadeSaves
from game.base.grid import PLANE, Grid
from game.learn.achievements import read_achievements
from game.learn.activities import lessons
from game.session.storage.collection import read_collection
from game.session.storage.own_patterns import earlier_worlds, my_patterns
from game.session.storage.players import add_player
from game.session.storage.settings import Settings
from game.world.rules.life import HIGHLIFE, LIFE
from tests.release import FIRST, RELEASES, SECOND

TORUS = Grid(64, 36)
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
MOVED_GLIDER = {(x + 1, y + 1) for x, y in GLIDER}
CORNER_AND_ROW = {(0, 0), (1, 0), (0, 1), (6, 0), (7, 0), (8, 0)}
BLOCK_AND_BLINKER = CORNER_AND_ROW | {(1, 1)}
CROSS = {(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)}


def install(release, folder):
    for part in ("home", "patterns"):
        if (release / part).exists():
            shutil.copytree(release / part, folder / part)
    root = json.dumps(folder.as_posix())[:-1].encode()
    for path in (folder / "home").glob("*.json"):
        path.write_bytes(path.read_bytes().replace(b'"/player', root))
    # Git keeps no times, and the first release ordered its worlds by them.
    for number, path in enumerate(sorted((folder / "home" / "worlds").iterdir())):
        path.write_bytes(gzip.compress(gzip.decompress(path.read_bytes()).replace(b'"/player', root)))
        os.utime(path, (1_700_000_000 + number,) * 2)


def check_no_trouble(player, home):
    notice = player.board.notices.current
    assert not (notice and notice.is_error), notice.text
    assert player.shell.shared(ArcadeSaves).errors == []
    assert [*home.rglob("*.kept-*"), *home.glob("logs/*")] == []


def play_as_newcomer(player):
    player.click("player 2")
    player.press("C", "Esc")
    player.drag((0, 0), (2, 0))
    player.wait(3)


@pytest.fixture(params=[(0, False), (2, False), (0, True)], ids=["first start", "second restart", "shared"])
def opened(request, start, home, monkeypatch):
    """Starts the game on a copy of a release's folder.

    Each earlier start has saved every tab again. In a shared folder, a second player has played first.
    """
    restarts, is_shared = request.param
    monkeypatch.setattr(levels, "today", lambda: date(2027, 3, 2))
    players = []

    def opened(release):
        install(release, home.parent)
        for _ in range(restarts):
            player = start()
            for _ in player.shell.tabs.open:
                check_no_trouble(player, home)
                player.press("S", "←", "Ctrl+Tab")
            player.app.close()
        if is_shared:
            add_player("Newcomer")
        players.append(start())
        if is_shared:
            play_as_newcomer(players[0])
            players[0].click("players")
            players[0].click("player 1")
        check_no_trouble(players[0], home)
        return players[0]

    yield opened
    check_no_trouble(players[0], home)


def state_of(player):
    world = player.world
    return player.cells, str(world.rule), world.grid, world.generation


def drawing_of(player):
    player.press("Home")
    return player.cells


def listed(player, kind):
    names = (control.name.partition(": ") for control in player.app.frame.controls)
    return [name for each, _, name in names if each == kind]


def show_alone(player, shelf, place):
    player.press("P")
    player.click(shelf)
    player.wait_for_jobs()
    player.click(f"alone: {listed(player, 'alone')[place]}")


@pytest.mark.parametrize("release", RELEASES)
def test_a_second_player_sees_and_changes_nothing_of_the_first(start, home, release):
    install(release, home.parent)
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file() and path.name != ".lock"}
    add_player("Newcomer")
    player = start()
    player.click("player 2")
    achievements = read_achievements()
    assert not any([achievements.lessons, achievements.best, read_collection(LIFE), my_patterns()])
    assert not (earlier_worlds() or player.shell.shared(ArcadeSaves).invitation)
    assert len(player.shell.tabs.open) == 1 and player.shell.settings().pupil_name == ""
    player.press("C", "Esc")
    player.click((0, 0))
    player.app.close()
    assert len(earlier_worlds()) >= 1 and {path: path.read_bytes() for path in before} == before
    assert {path.parent for path in home.rglob("*.lifeglow") if path not in before} == {
        home / "players" / "2" / "worlds"
    }


def test_the_first_releases_world_is_as_it_was_left(opened, home):
    player = opened(FIRST)
    assert state_of(player) == (MOVED_GLIDER, "B36/S23", TORUS, 4)
    document = player.session.document
    assert (document.name, document.path) == ("My glider", home / "My patterns" / "My glider.rle")
    assert drawing_of(player) == GLIDER


def test_tabs_are_as_they_were_left(opened, home):
    player = opened(SECOND)
    tabs = player.shell.tabs
    assert [tab.is_unsaved for tab in tabs.open] == [False, True, True, True]
    assert tabs.open.index(tabs.front) == 2
    for rule, name in (("Spark", "spark"), ("B36", "ember")):
        assert state_of(player) == (CROSS, rule, TORUS, 1)
        assert [state.name for state in player.world.rule.states] == ["empty", name, "ash"]
        assert player.world.cells().by_state()[2].points() == {(0, 0)} == drawing_of(player)
        player.press("Ctrl+Tab")
    assert state_of(player) == (BLOCK_AND_BLINKER, "B3/S23", TORUS, 8)
    assert (player.session.speed, drawing_of(player)) == (12, CORNER_AND_ROW)
    assert player.session.document.path == home / "My patterns" / "Block and blinker.rle"
    player.press("Ctrl+Tab")
    assert state_of(player) == (MOVED_GLIDER, "B36/S23", PLANE, 4)
    assert player.session.document[:3] == (home.parent / "patterns" / "cafe.rle", "Café", ("A glider.",))
    assert (player.session.speed, drawing_of(player)) == (20, GLIDER)


@pytest.mark.parametrize(
    ("release", "place", "world", "drawn"),
    [
        (FIRST, -1, (6, PLANE, 1), 4),
        (FIRST, -2, (7, TORUS, 8), 6),
        (SECOND, -1, (161, TORUS, 36), 135),
        (SECOND, -2, (12, TORUS, 0), 12),
    ],
)
def test_earlier_worlds_open_with_their_drawings(opened, release, place, world, drawn):
    player = opened(release)
    show_alone(player, "Earlier worlds", place)
    assert (player.world.population, player.world.grid, player.world.generation) == world
    assert (player.world.rule, len(drawing_of(player))) == (LIFE, drawn)


@pytest.mark.parametrize(
    ("release", "world"),
    [(FIRST, (MOVED_GLIDER, "B36/S23", TORUS, 4)), (SECOND, (BLOCK_AND_BLINKER, "B3/S23", TORUS, 8))],
)
def test_my_patterns_open(opened, release, world):
    player = opened(release)
    player.press("Ctrl+T", "P")
    player.click("My patterns")
    (name,) = listed(player, "add")
    player.click(f"add: {name}")
    assert player.board.selection.clip.cells.population == len(world[0])
    player.press("Esc")
    show_alone(player, "My patterns", 0)
    assert state_of(player) == world


@pytest.mark.parametrize(
    ("release", "more"),
    [(FIRST, {}), (SECOND, {"volume": 0.4, "music": True, "memory": 1000, "pupil_name": "Борис"})],
)
def test_settings_hold(opened, release, more):
    chosen = Settings(speed=20, grid_lines=False, glow=False, reduced_motion=True, **more)
    assert opened(release).shell.settings() == chosen


@pytest.mark.parametrize(
    ("release", "names"), [(FIRST, ["HighLife", "Maze"]), (SECOND, ["Spark", "HighLife"])]
)
def test_favourites_head_the_list_of_rules(opened, screen_text, release, names):
    player = opened(release)
    player.press("U")
    assert listed(player, "rule")[:2] == names
    assert sum(line.startswith("★ ") for line in screen_text(player)) == 2


def test_added_rules_are_found(opened):
    player = opened(SECOND)
    player.press("U")
    player.click("search")
    player.type("B36")
    player.press("Enter")
    assert player.world.rule.states[1].name == "ember"


@pytest.mark.parametrize("release", RELEASES)
def test_the_collection_has_each_rules_objects(opened, release):
    player = opened(release)
    in_life = {"xp2_7", "xs4_33"} | ({"xq4_153"} if release == SECOND else set())
    player.press("Ctrl+T")
    for rule, codes in ((LIFE, in_life), (HIGHLIFE, {"xq4_153"})):
        player.session.set_rule(rule)
        player.press("Shift+C")
        frame = player.app.frame
        assert {code for code in listed(player, "object") if frame.find(f"object: {code}").on_click} == codes
        player.press("Esc")


@pytest.mark.parametrize(
    ("release", "puzzle", "score"), [(FIRST, "stand-still", 6), (SECOND, "good-company", 2)]
)
def test_progress_shows(opened, screen_text, release, puzzle, score):
    player = opened(release)
    player.press("A")
    assert f"1 of {len(lessons())} done" in screen_text(player)
    player.press("Esc", "K")
    player.click("Puzzles")
    player.click(f"begin: {puzzle}")
    assert player.board.mode.history.best[:2] == (3, score)


def test_recent_files_and_folders_lead_to_their_patterns(opened, home):
    player, file = opened(SECOND), home.parent / "patterns" / "cafe.rle"
    player.press("Ctrl+R")
    assert listed(player, "recent") == [str(file), str(home / "My patterns" / "Block and blinker.rle")]
    player.press("Esc")
    player.shell.run("folders")
    for _ in range(3):
        player.wait_for_jobs()
    assert listed(player, "card") == [str(file)]


def test_first_steps_are_not_asked_for_again(opened):
    player = opened(SECOND)
    player.wait(3)
    assert not player.shell.guide.is_leading and player.notice.startswith("Welcome back.")


def test_a_teachers_puzzle_has_its_results_and_its_best(opened):
    player = opened(SECOND)
    player.press("K")
    player.click("classroom")
    player.click("puzzle: Shield puzzle.toml")
    player.wait_for_jobs()
    rows = [(row.name, row.marks[0].label, row.stars) for row in player.overlay.rows]
    assert rows == [("Bo", "Not passed", 0), ("Борис", "Passed", 3)]
    player.click("Send")
    player.click("Try it")
    assert player.board.mode.history.best[:3] == (3, 3, "0,0 1,0 0,1")


def test_the_arcade_has_its_bests_and_its_half_played_games(opened, screen_text):
    player = opened(SECOND)
    assert "Hole 3 of Golf is waiting." in player.notice
    player.press("A")
    cards = {"New rules · old best 100", "Turn 3 against Robin", "Hole 3 · level par", "Solved yesterday"}
    assert cards <= set(screen_text(player))
    stars = {
        game_card.name: game_card.stars(player.shell.shared(ArcadeSaves).for_game(game_card.name))
        for game_card in game_cards()
    }
    assert (stars["duel"], stars["golf"], stars["daily"]) == (3, 6, 3)
    player.click("play duel")
    player.press("Enter")
    assert player.shell.screen.playback.game.moves == (40, 104, 41, 58)
    player.shell.run("arcade")
    player.app.refresh()
    player.click("play golf")
    player.press("Enter")
    assert player.shell.screen.hole_number == 3
    player.shell.run("arcade")
    player.app.refresh()
    player.click("play daily")
    player.press("Enter")
    assert set(FIELD.points(player.shell.screen.attempt.board)) == {(2, 2), (3, 2)}
