import pytest

from game.render.canvas import Canvas
from tests.player import Player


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


@pytest.fixture
def written(monkeypatch):
    """Gives the lines of text on a player's screen, in the order of drawing."""
    lines, text = [], Canvas.text

    def watched(canvas, words, *arguments, **options):
        lines.append(words)
        return text(canvas, words, *arguments, **options)

    def written(player):
        lines.clear()
        player.app.refresh()
        return list(filter(None, lines))

    monkeypatch.setattr(Canvas, "text", watched)
    return written
