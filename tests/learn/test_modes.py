"""Modes say what they allow, every edit passes them, and drawing changes nothing."""

import pygame
import pytest

from game.learn.activities import board_puzzles, lessons
from game.session import permissions
from game.ui.widgets.command import Command
from game.ui.widgets.scroll import ScrollArea
from game.world.rules.life import HIGHLIFE
from tests.learn.test_learning import begin
from tests.scenes.test_layout import SCREENS

WITH_SCENERY = next(
    each for each in board_puzzles() if each.area and each.start.cells.without(each.area).population
)


def available(player):
    return {name for name in player.shell.commands if player.shell.action(name).run}


def test_modes_name_only_commands_that_exist(player):
    groups = [group for group in vars(permissions).values() if isinstance(group, frozenset)]
    assert frozenset().union(*groups) <= {
        command.group or name for name, command in player.shell.commands.items()
    }


@pytest.mark.parametrize("enter", ["lesson", "puzzle", "side by side"])
def test_a_new_command_is_off_until_a_mode_allows_it(player, enter):
    ran = []
    player.shell.commands["new"] = Command(
        "new", "New", "", "New", ("F7",), lambda shell: ran.append(shell.board)
    )
    player.press("F7")
    if enter == "side by side":
        player.board.compare_with(HIGHLIFE)
    else:
        begin(player, *(("Lessons", lessons()[0]) if enter == "lesson" else ("Puzzles", WITH_SCENERY)))
    player.press("F7")
    assert ran == [player.shell.own_board] and "play" in available(player)


@pytest.mark.parametrize("steps", [0, 3])
@pytest.mark.parametrize(
    "keys", ["Shift+F", "Delete", "Ctrl+X", "T", "X", "Shift+X", "Enter → ↓ Enter", "C", "R", "Ctrl+3"]
)
def test_no_edit_reaches_outside_a_puzzles_frame(player, keys, steps):
    begin(player, "Puzzles", WITH_SCENERY)
    start, area = WITH_SCENERY.start, WITH_SCENERY.area
    player.session.density = 0.9
    player.press(*["S"] * steps, "Ctrl+A", *keys.split())
    began = player.session.history.now.run.snapshots[0]
    assert (began.cells.without(area), began.grid, began.generation) == (
        start.cells.without(area),
        start.grid,
        0,
    )
    assert keys != "Shift+F" or began.cells.inside(area) != start.cells.inside(area)


def test_dropped_text_is_no_way_round_a_puzzle(player):
    begin(player, "Puzzles", WITH_SCENERY)
    player.send(pygame.Event(pygame.DROPTEXT, text="100o!"))
    assert player.board.selection.clip is None


def attributes(thing):
    return {name: value for name, value in vars(thing).items() if not isinstance(value, pygame.Surface)}


@pytest.mark.parametrize("screen", [*SCREENS, "following"])
def test_drawing_changes_nothing(player, screen):
    player.press("R", *SCREENS.get(screen, ["Ctrl+3", "V"]), "Tab")
    player.wait(0.5)
    player.session.step()
    board, overlay = player.board, player.overlay
    parts = [
        board,
        board.session,
        board.view.camera,
        board.view.tracking,
        board.tools,
        board.selection,
        board.cursor,
    ]
    parts += [player.shell.dialogs.focus, *([overlay] if overlay else [])]
    parts += [each for each in vars(overlay or board).values() if isinstance(each, ScrollArea)]
    player.shell.dialogs.focus.focus_moved = True
    before = list(map(attributes, parts))
    player.app.draw()
    assert list(map(attributes, parts)) == before
