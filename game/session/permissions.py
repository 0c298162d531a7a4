"""The sets of commands that modes allow.

The board's own commands are listed by name. A feature's command is not: it declares its `CommandGroup`.
"""

from enum import StrEnum


class CommandGroup(StrEnum):
    MENUS = "group: menus"  # These lead to another part of the game.
    INSPECTION = "group: inspection"  # These tell about the world without changing it.
    PATTERN_SOURCES = "group: pattern sources"  # These offer patterns from elsewhere.
    EXTRA_TOOLS = "group: extra tools"  # These build exactly or search, which lessons and puzzles forbid.


TIME = frozenset({"play", "step", "step back", "restart", "turbo", "go to", "slower", "faster"})
LOOKING = frozenset({"pan", "zoom in", "zoom out", "fit", "follow", "ask", "why", CommandGroup.INSPECTION})
STATES = frozenset({"states", "previous state", "next state", "take state"})
DRAWING = STATES | {"pencil", "eraser", "line", "mirror", "undo", "redo", "clear"}
SELECTING = frozenset({"select", "select all", "copy", "cut", "delete", "fill at random"})
TURNING = frozenset({"turn", "flip across", "flip over"})
SAVING = frozenset({"save", "save as", "export picture", "export animation"})
WINDOW = frozenset({"help", "menu", "settings", "full screen", "mute", "quit", CommandGroup.MENUS})
# These leave the rule and the grid alone, and bring in no pattern from elsewhere.
HANDS_ON = TIME | LOOKING | DRAWING | SELECTING | TURNING | SAVING | WINDOW

GRID = frozenset({"smaller grid", "larger grid", "grid", "wraps", "walls", "endless"})
OTHER_WORLDS = frozenset(
    {"random", "density", "patterns", "paste", "open", "recent", "folders", CommandGroup.PATTERN_SOURCES}
)
EXPERIMENTING = HANDS_ON | GRID | OTHER_WORLDS | {"rules", "compare"}
