"""Tools, undo, and what can be done with a selection."""

from collections.abc import Callable
from functools import partial

from game.base.geometry import Box
from game.session import clip as clips
from game.session.clip import Clip
from game.ui.files import clipboard
from game.ui.shell import Game
from game.ui.tools.strokes import Mirror
from game.ui.tools.tools import Tool
from game.ui.widgets.command import Command
from game.ui.widgets.menu import Choice, Menu

TOOLS = {
    Tool.PENCIL: ("pencil", "edit", "Draw; a drag from a live square erases", "D"),
    Tool.ERASER: ("eraser", "auto_fix_normal", "Erase", "E"),
    Tool.ASK: ("ask", "search", "What is this? Point at a shape to learn its name", "I"),
    Tool.LINE: ("line", "horizontal_rule", "Draw a straight line", "L"),
    Tool.SELECT: ("select", "highlight_alt", "Select a rectangle, and drag it to move it", "M"),
    Tool.PAN: ("pan", "pan_tool", "Drag the view", "H"),
}


def commands(game: Game) -> list[Command]:
    return [*_undo(game), *_tools(game), *_selection(game)]


def _undo(game: Game) -> list[Command]:
    session, history = game.session, game.session.history

    def can_undo() -> bool:
        return history.undo_label is not None

    def can_redo() -> bool:
        return history.redo_label is not None

    return [
        Command("undo", "Undo", "undo", "Undo", ("Ctrl+Z",), session.undo, can_undo, repeats=True),
        Command(
            "redo", "Redo", "redo", "Redo", ("Ctrl+Y", "Ctrl+Shift+Z"), session.redo, can_redo, repeats=True
        ),
    ]


def _tools(game: Game) -> list[Command]:
    tools = game.tools

    def take(tool: Tool) -> None:
        tools.tool, tools.tapped = tool, None

    def set_mirror(mirror: Mirror) -> None:
        tools.mirror = mirror

    def choose_mirror() -> None:
        tip = "Repeat each stroke as in a mirror"
        choices = [Choice(m.value, tip, partial(set_mirror, m), chosen=m is tools.mirror) for m in Mirror]
        game.dialogs.open(Menu(game.dialogs, "mirror", choices))

    taking = [
        Command(name, name.title(), icon, tip, (key,), partial(take, tool))
        for tool, (name, icon, tip, key) in TOOLS.items()
    ]
    return [
        *taking,
        Command("mirror", "Mirror", "border_vertical", "Draw with a mirror", ("Y",), choose_mirror),
    ]


def _selection(game: Game) -> list[Command]:
    session, selection = game.session, game.selection

    def select_all() -> None:
        selection.let_go()
        selection.select(session.world.grid.box or session.world.bounds())

    def cut(box: Box) -> None:
        clipboard.copy(game, box)
        clips.delete(session, box)

    def on_selection(
        name: str, icon: str, tip: str, keys: tuple[str, ...], act: Callable[[Box], None]
    ) -> Command:
        def run() -> None:
            if selection.box:
                act(selection.box)

        return Command(name, name.capitalize(), icon, tip, keys, run, lambda: selection.box is not None)

    def transforming(name: str, icon: str, tip: str, key: str, change: Callable[[Clip], Clip]) -> Command:
        run = partial(selection.transform, change)
        return Command(
            name, name.capitalize(), icon, tip, (key,), run, lambda: bool(selection.clip or selection.box)
        )

    return [
        Command("select all", "Select all", "select_all", "Select the whole world", ("Ctrl+A",), select_all),
        on_selection("copy", "content_copy", "Copy as RLE", ("Ctrl+C",), partial(clipboard.copy, game)),
        on_selection("cut", "content_cut", "Cut", ("Ctrl+X",), cut),
        Command(
            "paste",
            "Paste",
            "content_paste",
            "Paste a pattern’s text",
            ("Ctrl+V",),
            partial(clipboard.paste, game),
        ),
        on_selection(
            "delete", "delete_outline", "Delete", ("Delete", "Backspace"), partial(clips.delete, session)
        ),
        on_selection(
            "fill at random", "casino", "Fill at random", ("Shift+F",), partial(clips.fill, session)
        ),
        transforming("turn", "rotate_right", "Turn clockwise", "T", Clip.turned),
        transforming("flip across", "swap_horiz", "Flip left for right", "X", Clip.mirrored),
        transforming("flip over", "swap_vert", "Flip top for bottom", "Shift+X", Clip.upended),
    ]
