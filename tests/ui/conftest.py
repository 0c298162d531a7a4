import pytest

from tests.ui.player import Player


@pytest.fixture
def start(monkeypatch):
    """Starts the game with no screen."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("game.ui.dialogs.file_chooser.has_system_dialog", lambda: False)
    players = []

    def start(**options):
        players.append(Player(**options))
        return players[-1]

    yield start
    for player in players:
        player.app.close()
        player.app.window.destroy()


@pytest.fixture
def player(start):
    """At an empty, paused board."""
    player = start()
    player.press("C", "Esc")
    return player
