"""Everything that the player can do, with its keys.

Dialogs, and what only they need, are imported as they open, to keep start-up short.
"""

from ...arcade import commands as arcade
from ...learn import commands as learning
from ...workshop.commands import collisions, discovery, figures, notes, parts, precision
from ...workshop.commands import menu as workshop
from . import editing, files, places, screens, states, tabs, time, view, world

COMMANDS = [
    command
    for group in (time, world, editing, states, view, discovery, learning, arcade, files, workshop, screens)
    for command in group.COMMANDS
]
COMMANDS += tabs.COMMANDS
COMMANDS += precision.COMMANDS
COMMANDS += places.COMMANDS
COMMANDS += parts.COMMANDS
COMMANDS += figures.COMMANDS
COMMANDS += collisions.COMMANDS
COMMANDS += notes.COMMANDS
