"""Commands that change how the world is shown: the camera, Show me why, and Side by side."""

from functools import partial

from ...ui.shell import Shell
from ...ui.tools.tools import ZOOM_STEP
from ...ui.widgets.command import Command
from ...ui.widgets.menu import Menu, MenuItem
from ...ui.widgets.notices import Notice

_MAX_RULES_OFFERED = 6
_WHY_LEGEND = Notice("+ will be born and × will die. Point at any square to see why.")
_WHY_LEGEND_WITH_COLOURS = Notice(
    "+ will be born, × will die, and a dot is the colour to come. Point at any square."
)


def _toggle_why(shell: Shell) -> None:
    # The marks show only while paused, so while the world runs this always turns them on.
    shell.board.shows_why = shell.board.session.running or not shell.board.shows_why
    if shell.board.shows_why:
        shell.board.session.pause()
        has_live_colours = sum(state.is_alive for state in shell.board.session.world.rule.states) > 1
        shell.board.notices.show(_WHY_LEGEND_WITH_COLOURS if has_live_colours else _WHY_LEGEND)
    else:
        shell.board.notices.dismiss(_WHY_LEGEND)
        shell.board.notices.dismiss(_WHY_LEGEND_WITH_COLOURS)


def _ask_for_rule(shell: Shell) -> None:
    from ...ui.dialogs.prompt import Prompt
    from ...world.rules.parse import parse_rule

    message = "Type a name, such as Maze, or a rule: B36/S23 is Born with 3 or 6, Survives with 2 or 3."
    shell.dialogs.open(
        Prompt(
            shell,
            "Side by side",
            message,
            "B36/S23",
            "",
            "Compare",
            lambda text: shell.board.compare_with(
                shell.jobs.wait_for("Reading the rule", partial(parse_rule, text))
            ),
        )
    )


def _toggle_side_by_side(shell: Shell) -> None:
    from ...world.content.rule_catalogue import entries
    from ...world.rules.family import family_of

    if shell.board.side_by_side:
        shell.board.compare_with(None)
        return
    rule = shell.board.session.world.rule
    others = [
        entry
        for entry in entries()
        if entry.rule != rule and entry.rule.is_one_dimensional == rule.is_one_dimensional
    ]
    others.sort(key=lambda entry: family_of(entry.rule) is not family_of(rule))
    choices = [
        MenuItem(
            f"Beside {entry.name}",
            f"{entry.summary} {entry.rule.describe().notation_help}",
            partial(shell.board.compare_with, entry.rule),
            entry.rule.title,
        )
        for entry in others[:_MAX_RULES_OFFERED]
    ]
    shell.dialogs.open(
        Menu(
            shell.dialogs,
            "rules",
            [*choices, MenuItem("Another rule…", "Type any rule", partial(_ask_for_rule, shell))],
        )
    )


def _toggle_following(shell: Shell) -> None:
    if shell.board.view.camera.following:
        shell.board.view.camera.following = False
    else:
        shell.board.view.tracking.follow(shell.board.selection.box)
        shell.board.selection.select(None)


def _is_endless(shell: Shell) -> bool:
    return shell.board.session.world.grid.box is None


def _zoom(factor: float, shell: Shell) -> None:
    shell.board.view.camera.zoom_by(factor)


def _fit(shell: Shell) -> None:
    shell.board.view.tracking.fit()


_zoom_in, _zoom_out = partial(_zoom, ZOOM_STEP), partial(_zoom, 1 / ZOOM_STEP)

COMMANDS: list[Command[Shell]] = [
    Command(
        "zoom in", "Zoom in", "zoom_in", "Zoom in", ("PageUp", "Ctrl++", "Ctrl+="), _zoom_in, repeats=True
    ),
    Command("zoom out", "Zoom out", "zoom_out", "Zoom out", ("PageDown", "Ctrl+−"), _zoom_out, repeats=True),
    Command("fit", "Fit the view", "fit_screen", "Show everything, also as it grows", ("F",), _fit),
    Command(
        "follow",
        "Follow",
        "my_location",
        "Follow the selection, or the whole pattern",
        ("V",),
        _toggle_following,
        _is_endless,
    ),
    Command(
        "why",
        "Show me why",
        "lightbulb_outline",
        "Show me why: mark what will be born and what will die",
        ("W",),
        _toggle_why,
    ),
    Command(
        "compare",
        "Side by side",
        "compare",
        "Run the same start under a second rule",
        ("B",),
        _toggle_side_by_side,
    ),
]
