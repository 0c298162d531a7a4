"""The starting points of a tab's runs survive a restart."""

import pytest

from game.base.grid import PLANE
from game.session import history
from game.session.storage import worlds
from game.world.patterns import files
from tests.scenes.test_tabs import kill
from tests.ui.files.test_crash_recovery import wait_for_autosave

GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]


def build(player):
    """Put three gliders in a new endless tab, run to generation 100, and draw with the pencil."""
    player.press("Ctrl+T")
    player.session.set_grid(PLANE)
    for dx, sign in ((-12, 1), (12, -1), (0, 1)):
        player.session.draw([(dx + sign * x, y - abs(dx)) for x, y in GLIDER], 1)
        player.session.end_stroke()
    built = player.cells
    run_and_touch(player, 100)
    return built


def run_and_touch(player, generation):
    player.session.go_to(generation)
    settle(player)
    player.session.draw([(-40, 3 * generation)], 1)
    player.session.end_stroke()


def settle(player):
    while player.session.seek:
        player.wait(0.1)


def seen(player, *keys):
    player.press(*keys)
    settle(player)
    return player.world.generation, player.cells


def restarted(player, start):
    player.app.close()
    return start()


@pytest.mark.parametrize("key", ["Home", "Ctrl+Z"])
@pytest.mark.parametrize("is_killed", [False, True])
def test_the_construction_is_reached_after_a_restart(player, start, key, is_killed):
    built, touched = build(player), seen(player)
    wait_for_autosave(player)
    kill(player) if is_killed else player.app.close()
    later = start()
    assert seen(later) == touched
    assert seen(later, key) == (0, built) and later.board.tab.is_unsaved
    assert seen(later, "Ctrl+Z" if key == "Home" else "Ctrl+Y") == touched


def test_home_goes_from_start_to_start_and_none_is_lost_by_quitting_there(player, start):
    built, touched = build(player), seen(player)
    assert seen(player, "Home") == (0, built)
    later = restarted(player, start)
    assert seen(later, "Ctrl+Z") == touched


def test_starts_last_through_many_restarts(player, start):
    starts = [(0, build(player)), seen(player)]
    for generation in (110, 120):
        player = restarted(player, start)
        run_and_touch(player, generation)
        starts.append(seen(player))
    player.press("S")
    player = restarted(player, start)
    assert [seen(player, "Home") for _ in starts] == starts[::-1]


def test_a_start_that_was_changed_and_run_again_is_reached_by_undo(player, start):
    player.drag((0, 0), (2, 0))
    first = seen(player)
    player.press("S", "Home")
    player.click((3, 0))
    second = seen(player)
    player.press("S")
    later = restarted(player, start)
    assert [seen(later, "Ctrl+Z"), seen(later, "Ctrl+Z")] == [second, first]


def test_a_cleared_world_takes_its_starts_to_earlier_worlds(player, start):
    built = build(player)
    player.press("C")
    later = restarted(player, start)
    assert worlds.read_world(later.board.tab.autosave_path).starts == ()
    later.press("P")
    later.click("Earlier worlds")
    later.click("alone: World 2")
    assert seen(later, "Home") == (0, built)


def test_only_the_latest_starts_are_kept_with_the_first(player, monkeypatch):
    monkeypatch.setattr(history, "MAX_SAVED_STARTS", 3)
    build(player)
    for generation in range(101, 107):
        run_and_touch(player, generation)
    player.shell.autosave.flush()
    starts = worlds.read_world(player.board.tab.autosave_path).starts
    assert [start.snapshot.generation for start in starts] == [0, 104, 105]


def test_starts_are_kept_within_a_size(player, monkeypatch):
    build(player)
    monkeypatch.setattr(
        history, "MAX_SAVED_STARTS_BYTES", player.session.history.earlier_starts[0].snapshot.cells.nbytes
    )
    run_and_touch(player, 101)
    player.shell.autosave.flush()
    assert [
        start.snapshot.generation for start in worlds.read_world(player.board.tab.autosave_path).starts
    ] == [0]


def test_a_start_is_serialised_only_once(player, monkeypatch):
    build(player)
    player.shell.autosave.flush()
    written, serialise = [], files.serialise_for_storage
    monkeypatch.setattr(
        files, "serialise_for_storage", lambda each: written.append(each.generation) or serialise(each)
    )
    player.click((0, 0))
    player.shell.autosave.flush()
    assert written == [100] and worlds.read_world(player.board.tab.autosave_path).starts


def test_a_full_history_gives_up_the_starts_last(player, start):
    built = build(player)
    player.session.history.budget = 60_000
    for x in range(80):
        player.session.draw([(x, 50)], 1)
        player.session.end_stroke()
    assert player.session.history.size <= 60_000
    assert seen(restarted(player, start), "Home") == (0, built)
