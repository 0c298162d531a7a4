"""Starting a lesson or a challenge. Each has a game of its own, so the player's world waits untouched."""

from pathlib import Path

from game.base.grid_sizes import DEFAULT_GRID
from game.cells.cell_set import NO_CELLS
from game.modes.activities import read_activity
from game.modes.challenges.challenge import Challenge
from game.modes.lessons.lesson import Lesson
from game.patterns.snapshot import Snapshot
from game.session.opening import Origin, Startup
from game.session.session import Session
from game.ui.commands import all_commands
from game.ui.learning.challenge_panel import ChallengePanel
from game.ui.learning.lesson_panel import LessonPanel
from game.ui.shell import Game


def begin_activity(game: Game, activity: Lesson | Challenge) -> None:
    home = game.home
    home.dialogs.close_all()
    home.session.pause()
    guest = Game(
        Startup(Session(Snapshot(NO_CELLS, grid=DEFAULT_GRID)), home.settings(), Origin.ACTIVITY, []), home
    )
    guest.commands = all_commands(guest)
    guest.panel = (
        LessonPanel(guest, activity) if isinstance(activity, Lesson) else ChallengePanel(guest, activity)
    )
    home.guest = guest


def open_activity(game: Game, path: Path) -> None:
    begin_activity(game, read_activity(path))
