"""The picker's shelf of giants."""

import pytest

from game.base.grid import PLANE
from game.world.content import library
from game.world.patterns.viewer_script import read_script

GIANTS = [entry for entry in library.library() if entry.kind == "giant"]


@pytest.mark.parametrize("entry", GIANTS, ids=lambda entry: entry.name)
def test_a_click_opens_it_alone_at_its_own_pace(player, entry):
    player.press("P")
    player.click("Giants")
    player.click(f"card: {entry.name}")
    world, script = player.world, read_script(entry.pattern.comments)
    assert not player.shell.dialogs.overlays
    assert (world.grid, world.rule, world.cells()) == (PLANE, entry.rule, entry.cells)
    assert (player.session.step_size, player.session.speed) == (script.step, script.speed)


def test_enter_opens_the_giant_that_a_search_finds(player):
    player.press("P")
    player.type("ticker")
    player.press("Enter")
    assert player.world.cells() == library.find_entry("Spaceship ticker").cells


def test_the_cards_read_no_cells(player, monkeypatch):
    for entry in GIANTS:
        monkeypatch.delitem(vars(entry), "cells", raising=False)
    player.press("P")
    player.click("Giants")
    player.wait(1)
    assert not any("cells" in vars(entry) for entry in GIANTS)


def test_the_bars_that_come_with_a_giant_leave_it_in_full_view(player):
    player.press("P")
    player.type("life in wireworld")
    player.press("Enter")
    camera, box = player.board.view.camera, player.world.bounds()
    assert camera.headroom == 0 and camera.area.collidepoint(camera.pixel_of(box.x, box.y))
