"""The tabs, recent files, folders and players that a release stored still open."""

import os
import shutil
from fractions import Fraction

import pytest

from game.session.startup import LaunchOptions, start_up
from game.session.storage.players import Player, list_players, removed_players
from game.session.storage.recent_paths import pattern_folders, recent_files
from game.world.patterns.viewer_script import read_script
from tests.release import SECOND


def test_tabs_of_version_1_come_back_with_worlds_of_version_2(home):
    (home / "worlds").mkdir(parents=True)
    for world in SECOND.glob("*.lifeglow"):
        shutil.copy(world, home / "worlds")
    shutil.copy(SECOND / "tabs-1.json", home / "tabs.json")
    startup = start_up(LaunchOptions())
    startup.claim.release()
    behind, front = startup.tabs.open
    session = behind.session
    assert (startup.errors, startup.tabs.front, front.title) == ([], front, "Untitled 2")
    assert front.session.snapshot().cells.points() == {(5, 5)}
    assert session.snapshot().cells.points() == {(1, -1), (1, 0), (1, 1)}
    assert (session.world.generation, session.step_size, session.speed, behind.is_unsaved) == (1, 30, 4, True)
    assert behind.viewpoint() == (Fraction(21, 2), Fraction(-9, 2), 16)
    assert read_script(session.document.comments).labels[0].lines == ("Blinker",)


def test_a_tabs_tools_and_the_pickers_place_come_back(home):
    (home / "worlds").mkdir(parents=True)
    for world in SECOND.glob("*.lifeglow"):
        shutil.copy(world, home / "worlds")
    for name in ("tabs", "settings"):
        shutil.copy(SECOND.with_name("0.3.0") / f"{name}-1.json", home / f"{name}.json")
    startup = start_up(LaunchOptions())
    startup.claim.release()
    tools, settings = startup.tabs.open[0].tools(), startup.settings
    assert (startup.errors, tools[:4]) == ([], ("rectangle", "both", "xor", 1))
    assert tools.selection.frame == (1, -1, 1, 3)
    assert tools.selection.cells.points() == {(1, -1), (1, 0), (1, 1)}
    assert tools.selection.beneath.points() == {(1, 0)}
    assert settings.extra_tools and settings.endless_worlds and settings.picker_in_folders
    assert (settings.picker_category, settings.picker_folder) == ("Guns", "/patterns")
    assert (settings.picker_subfolder, settings.picker_card, settings.picker_list_scroll) == ("a/b", 6.5, 32)


@pytest.mark.skipif(os.name != "posix", reason="the paths have no drive")
def test_recent_files_and_folders_of_version_1_are_listed(home):
    home.mkdir(exist_ok=True)
    for name in ("recent", "folders"):
        shutil.copy(SECOND / f"{name}-1.json", home / f"{name}.json")
    assert list(map(str, recent_files())) == ["/patterns/pond.rle", "/patterns/café.mc"]
    assert list(map(str, pattern_folders())) == ["/patterns"]


def test_players_of_version_1_are_listed(home):
    for number in ("2", "3"):
        (home / "players" / number).mkdir(parents=True)
    shutil.copy(SECOND.with_name("0.3.0") / "players-1.json", home / "players.json")
    assert list_players() == [Player(1, "Ada"), Player(2, "Борис")]
    assert removed_players() == [Player(3, "Chloé", is_removed=True)]
