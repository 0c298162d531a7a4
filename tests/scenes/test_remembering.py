"""The tools, the selection, the picker's place and the zoom stay as the player left them."""

import json

import pytest

from game.base.geometry import Box
from game.base.grid import DEFAULT_GRID, PLANE
from game.session.storage.recent_paths import add_pattern_folder
from game.session.storage.saved_tools import SavedTools, parse_tools
from game.ui.files.actions import FileActions
from game.ui.tools.strokes import Mirror
from game.ui.tools.tools import Tool
from game.world.cells.cell_set import NO_CELLS
from game.world.patterns.snapshot import Snapshot
from game.world.rules.parse import parse_rule
from tests.scenes.test_tabs import kill, wait_for_autosave

GLIDER = "bo$2bo$3o!"
BLOCK_AND_GLIDER = "2o$2o4$7bo$8bo$6b3o!"


def restarted(player, start, **options):
    wait_for_autosave(player)
    kill(player)
    return start(**options)


def test_each_tab_has_its_tool_state_and_selection_after_a_kill(player, start):
    player.shell.start_world(Snapshot(NO_CELLS, parse_rule("LifeHistory"), PLANE))
    player.press("3", "Shift+D")
    player.drag((0, 0), (1, 1))
    player.press("M")
    player.click((0, 0))
    block = player.board.selection.region
    player.press("Enter", "→", "Ctrl+T", "M")
    player.drag((2, 3), (6, 5))
    player.press("Shift+B")
    player.board.tools.mirror = Mirror.BOTH
    later = restarted(player, start)
    board = later.board
    assert (board.shows_workshop, board.tools.tool, board.tools.mirror) == (True, Tool.FILL, Mirror.BOTH)
    assert board.selection.box == Box(2, 3, 5, 3)
    later.press("E")
    last = restarted(later, start)  # The first tab has not been shown in between.
    last.press("Ctrl+Tab")
    assert (last.board.tools.tool, last.board.tools.state) == (Tool.SELECT, 3)
    assert last.board.selection.region == block and block.cells.population == 4


def test_a_first_start_is_plain_and_the_extra_tools_stay_open_or_shut(start):
    player = start()
    assert (player.board.shows_all_tools, player.board.tools.tool) == (False, Tool.PENCIL)
    for is_shown in (True, False):
        player.click("more tools")
        player = restarted(player, start)
        assert player.board.shows_all_tools is is_shown


def test_a_tool_comes_back_on_a_world_that_was_never_edited(start):
    player = start()
    player.press("L")
    assert restarted(player, start).board.tools.tool is Tool.LINE


def test_a_selected_object_that_is_no_longer_there_becomes_its_rectangle(player, start, home):
    player.drag((0, 0), (2, 0))
    player.app.close()
    stored = json.loads((home / "tabs.json").read_text())
    selection = {"box": ["0x0", "0x0", "0x3", "0x2"], "cells": [[0, 1, 1]], "beneath": []}
    stored["windows"][0]["tabs"][0]["tools"] = {"tool": "lasso", "state": 9, "selection": selection}
    (home / "tabs.json").write_text(json.dumps(stored))
    board = start().board
    assert (board.tools.tool, board.tools.state) == (Tool.PENCIL, 1)
    assert (board.selection.box, board.selection.region.cells) == (Box(0, 0, 3, 2), None)


@pytest.mark.parametrize(
    "entry",
    [None, [], {"tool": 3, "state": "2", "selection": 4}, {"selection": {"box": ["0", "0", "0", "1"]}}],
)
def test_damaged_tools_get_their_defaults(entry):
    assert parse_tools(entry) == SavedTools()


def test_a_setting_makes_new_worlds_endless(player, start):
    player.press("Ctrl+N")
    assert player.world.grid == DEFAULT_GRID
    player.press("Ctrl+,")
    player.click("Endless new worlds: On")
    later = restarted(player, start)
    later.press("Ctrl+T")
    assert later.world.grid == PLANE
    later.press("Ctrl+1", "Ctrl+N")
    assert later.world.grid == PLANE


def cards_shown(player):
    player.wait_for_jobs()
    player.wait(0.5)
    cards = [each for each in player.app.frame.controls if "card: " in each.name and each.visible]
    return [(each.name, round(each.rect.y)) for each in cards]


def test_the_picker_reopens_at_its_category_and_scroll(player, start):
    player.press("P")
    player.click("Oscillators")
    top = cards_shown(player)
    player.press("PageDown")
    left = cards_shown(player)
    player.type("gun")
    player.press("Esc", "Esc", "P")
    assert cards_shown(player) == left != top
    assert cards_shown(restarted_picker(player, start)) == left


def restarted_picker(player, start, **options):
    later = restarted(player, start, **options)
    later.press("P")
    return later


def test_the_picker_reopens_in_its_folder(player, start, tmp_path):
    for name in ("a", "b"):
        (folder := tmp_path / "shelf" / name).mkdir(parents=True)
        for number in range(40):
            (folder / f"{name}{number}.rle").write_text(GLIDER)
    add_pattern_folder(tmp_path / "shelf")
    player.shell.run("folders")
    cards_shown(player)
    player.click("subfolder: b")
    cards_shown(player)
    player.wheel("cards", -20)
    left = cards_shown(player)
    assert not any("b0.rle" in name for name, _ in left)
    later = restarted_picker(player, start)
    assert cards_shown(later) == left
    small = restarted_picker(later, start, window=(800, 600))
    assert left[0][0] in dict(cards_shown(small))
    folder.rename(folder.with_name("c"))
    assert cards_shown(restarted_picker(small, start))


def opened(player, tmp_path, rle):
    (path := tmp_path / "world.rle").write_text(rle)
    FileActions(player.shell).open_file(path)
    player.send()
    return player.board.view.camera


def run(player, steps, size):
    player.session.step_size = size
    for _ in range(steps):
        player.press("S")
        while player.session.seek:
            player.wait(0.1)
        player.send()


@pytest.mark.parametrize(("steps", "size"), [(20, 20), (1, 4000)])
def test_an_escaping_glider_leaves_an_opened_files_view_alone(player, tmp_path, steps, size):
    camera = opened(player, tmp_path, BLOCK_AND_GLIDER)
    view = camera.centre, camera.zoom
    run(player, steps, size)
    assert (camera.centre, camera.zoom) == view and not camera.visible().covers(player.world.bounds())
    player.press("F")
    run(player, 2, 4000)
    assert camera.visible().covers(player.world.bounds())


def test_a_lone_ship_in_a_file_is_followed(player, tmp_path):
    camera = opened(player, tmp_path, GLIDER)
    zoom = camera.zoom
    run(player, 20, 12)
    assert camera.zoom == zoom and camera.visible().covers(player.world.bounds())
    player.press("Home")
    assert camera.zoom == zoom and camera.visible().covers(player.world.bounds())


@pytest.mark.parametrize("x", [3, 5000])
def test_pasting_in_place_keeps_the_zoom(player, tmp_path, monkeypatch, x):
    camera = opened(player, tmp_path, BLOCK_AND_GLIDER)
    player.press("M", "PageDown", "PageDown")
    zoom, text = camera.zoom, f"#CXRLE Pos={x},9\nx = 3, y = 3\n{GLIDER}"
    monkeypatch.setattr("game.ui.files.clipboard.clipboard_text", lambda: text)
    player.press("Ctrl+Shift+V")
    assert camera.zoom == zoom and camera.visible().contains(x, 9) and player.world.population == 14
