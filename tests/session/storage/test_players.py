import json

import pytest

from game.base.errors import LifeglowError
from game.base.resources import player_folder, set_current_player
from game.session.startup import LaunchOptions, start_up
from game.session.storage.players import (
    Player,
    add_player,
    find_player,
    list_players,
    remove_player,
    removed_players,
    rename_player,
    restore_player,
)
from game.session.storage.recent_paths import add_pattern_folder, add_recent, pattern_folders, recent_files
from game.session.storage.windows import SavedTab, WindowClaim
from game.session.storage.worlds import new_world_path


@pytest.mark.parametrize("name", ["../../out", "CON", "a/b\\c:d", ".", "李明", "x" * 60])
def test_a_name_never_becomes_a_path(home, name):
    player = add_player(name)
    set_current_player(player.number)
    assert (list_players()[1].name, player_folder()) == (name, home / "players" / "2")
    made = {path.relative_to(home).as_posix() for path in home.parent.rglob("*")}
    assert made - {".lock"} == {".", "players", "players/2", "players.json"}


def test_a_name_is_one_tidy_line():
    assert add_player("  Chloe\u0301\n\u202eB\0 ").name == "Chloé B"
    assert find_player("CHLOÉ  b") == Player(2, "Chloé B")
    assert len(add_player("y" * 10_000).name) == 60


@pytest.mark.parametrize("name", ["", " \t", "\u200d", "ben", "player 1"])
def test_a_blank_or_taken_name_is_refused(home, name):
    add_player("Ben")
    with pytest.raises(LifeglowError, match=r"Type a name|already a player"):
        add_player(name)
    assert len(list_players()) == 2


def test_a_newcomer_never_gets_a_removed_players_folder(home):
    ben = add_player("Ben")
    remove_player(ben)
    assert add_player("Ben").number == 3
    with pytest.raises(LifeglowError, match="already a player"):
        restore_player(ben, "Ben")
    assert restore_player(ben, "Ben A") in list_players() and removed_players() == []


def test_the_only_player_stays():
    remove_player(add_player("Ben"))
    with pytest.raises(LifeglowError, match="only player"):
        remove_player(Player(1))


def test_deleting_a_folder_deletes_its_player(home):
    add_player("Ben")
    (home / "players" / "2").rmdir()
    assert (list_players(), removed_players()) == ([Player(1)], [])


def test_unusable_entries_are_kept(home):
    add_player("Ben")
    entries = {"1": 7, "2": {"name": ["Ben"], "hat": "red"}, "../x": {"name": "Eve"}}
    (home / "players.json").write_text(json.dumps({"version": 1, "players": entries}))
    assert [player.label for player in list_players()] == ["Player 1", "Player 2"]
    for number, name in enumerate(["Ada", "Ben"], 1):
        rename_player(Player(number), name)
    stored = json.loads((home / "players.json").read_text())["players"]
    assert (stored["1"]["unreadable"], stored["2"]["hat"], stored["../x"]) == (7, "red", {"name": "Eve"})


def test_pattern_folders_are_shared_and_recent_files_are_not(tmp_path):
    folder = add_pattern_folder(tmp_path)
    add_recent(tmp_path / "mine.rle")
    set_current_player(add_player("Ben").number)
    assert (pattern_folders(), recent_files()) == ([folder], [])


def test_another_players_open_window_is_not_this_players():
    first = WindowClaim()
    first.write([SavedTab(new_world_path())])
    set_current_player(add_player("Ben").number)
    startup = start_up(LaunchOptions())
    first.release()
    assert (startup.claim.has_other_window, startup.errors) == (False, [])
