import pytest

from game.base.errors import OutOfRoomError
from game.session.storage.settings import read_settings
from game.world.engines import budget
from tests.player import Player


@pytest.fixture(autouse=True)
def machine(monkeypatch):
    monkeypatch.setattr(budget, "_chosen_bytes", 0)
    monkeypatch.setattr(budget, "machine_memory", lambda: 16 * 10**9)


def test_the_choice_takes_effect_at_once_and_is_kept(player):
    player.press("Ctrl+3", "S", "Ctrl+,")
    cells, generation, undo = player.cells, player.world.generation, player.session.history.undo_label
    assert player.world._budget == 4 * 10**9
    player.click("Memory: 0.5 GB")
    assert player.world._budget == 5 * 10**8
    assert (player.cells, player.world.generation, player.session.history.undo_label) == (
        cells,
        generation,
        undo,
    )
    player.app.close()
    budget.choose_budget(0)
    assert read_settings().memory == 500 and Player().world._budget == 5 * 10**8


def test_a_world_that_does_not_fit_the_choice_stays(player, monkeypatch):
    def refuse(_):
        raise OutOfRoomError("No room.")

    player.press("Ctrl+3", "Ctrl+,")
    world = player.world
    monkeypatch.setattr("game.session.timekeeper.make_world", refuse)
    player.click("Memory: 2 GB")
    assert player.world is world and player.notice == "No room."
