"""The commands, by name, in the groups that modes allow."""

TIME = frozenset({"play", "step", "step back", "restart", "turbo", "go to", "slower", "faster"})
LOOKING = frozenset(
    {"pan", "zoom in", "zoom out", "fit", "follow", "ask", "identify", "look further", "why", "history"}
)
STATES = frozenset({"states", "previous state", "next state", "take state"})
DRAWING = STATES | {"pencil", "eraser", "line", "mirror", "undo", "redo", "clear"}
SELECTING = frozenset({"select", "select all", "copy", "cut", "delete", "fill at random"})
TURNING = frozenset({"turn", "flip across", "flip over"})
PARTS = frozenset({"step part", "step part back", "step outside", "shrink"})
PASTING = frozenset({"paste in place", "paste mode", "next paste mode"})
SAVING = frozenset({"save", "save as", "export picture", "export animation"})
WINDOW = frozenset({"help", "menu", "settings", "full screen", "learn", "arcade", "mute", "quit"})
# All that leaves the rule, the grid and the source of the world as they are.
HANDS_ON = TIME | LOOKING | DRAWING | SELECTING | TURNING | SAVING | WINDOW

GRID = frozenset({"smaller grid", "larger grid", "grid", "wraps", "walls", "endless"})
OTHER_WORLDS = frozenset(
    {"random", "density", "patterns", "paste", "open", "recent", "folders", "collection"}
)
EXPERIMENTING = HANDS_ON | GRID | OTHER_WORLDS | {"rules", "compare"}
PRECISION = frozenset({"workshop", "go to position", "step size", "halve the step", "double the step"})
