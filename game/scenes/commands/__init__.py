"""What the player can do on the board, with the keys. Each feature adds commands of its own.

Dialogs, and what only they need, are imported as they open, to keep start-up short.
"""

from . import editing, explain, files, places, screens, states, tabs, time, view, world

COMMANDS = [
    command
    for group in (time, world, editing, states, view, explain, files, screens, tabs, places)
    for command in group.COMMANDS
]
