import pytest
from hypothesis import settings

from game.base.resources import FIRST_PLAYER, set_current_player
from game.render.canvas import Canvas
from tests.player import Player

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path):
    """Keep every test away from the saves of the person who runs it."""
    monkeypatch.setenv("LIFEGLOW_HOME", str(tmp_path / "home"))
    set_current_player(FIRST_PLAYER)
    return tmp_path / "home"


@pytest.fixture
def small_budgets(monkeypatch):
    """Cut identify's usual effort, so that only one step further sees the R-pentomino settle."""
    budgets = {
        "OBSERVATION_BUDGET": 10**6,
        "_WATCH_BUDGET": 10**6,
        "MAX_RUN_GENERATIONS": 128,
        "_MAX_SETTLING_GENERATIONS": 400,
    }
    for package in ("game", "_lifeglow"):  # The API has its own copy of the modules.
        for name, value in budgets.items():
            monkeypatch.setattr(f"{package}.world.analysis.identify.identify.{name}", value)


@pytest.fixture
def start(monkeypatch):
    """Return a function that starts the game with no screen, and returns its `Player`."""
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
    """Return a player at an empty, paused board."""
    player = start()
    player.press("C", "Esc")
    return player


@pytest.fixture
def screen_text(monkeypatch):
    """Return a function that lists the lines of text on a player's screen, in the order of drawing."""
    lines, text = [], Canvas.text

    def recording_text(canvas, line, *arguments, **options):
        lines.append(line)
        return text(canvas, line, *arguments, **options)

    def screen_text(player):
        lines.clear()
        player.app.refresh()
        return list(filter(None, lines))

    monkeypatch.setattr(Canvas, "text", recording_text)
    return screen_text
