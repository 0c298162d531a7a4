"""Everything that the player can do, with its keys.

Dialogs, and what only they need, are imported as they open, to keep start-up short.
"""

from . import (
    arcade,
    collisions,
    discovery,
    editing,
    figures,
    files,
    learning,
    notes,
    parts,
    places,
    precision,
    screens,
    states,
    tabs,
    time,
    view,
    workshop,
    world,
)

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
