"""The commands that the player can run on the board, each with its keys. Features add their own.

Dialogs, and what only they need, are imported as they open, to keep start-up short.
"""

from . import editing, files, screens, tabs, time, view, world

COMMANDS = [
    command for group in (time, world, editing, view, files, screens, tabs) for command in group.COMMANDS
]
