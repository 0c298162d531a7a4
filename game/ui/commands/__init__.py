"""Everything that the player can do, with its keys.

Dialogs, and what only they need, are imported as they open, to keep start-up short.
"""

from game.ui.commands import discovery, editing, files, learning, screens, time, view, world
from game.ui.shell import Game
from game.ui.widgets.command import Command


def all_commands(game: Game) -> dict[str, Command]:
    groups = (time, world, editing, view, discovery, learning, files, screens)
    return {command.name: command for group in groups for command in group.commands(game)}
