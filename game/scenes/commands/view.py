"""Commands that change how the world is shown: the camera, Show me why, and Side by side."""

from functools import partial

from ...ui.shell import Shell
from ...ui.tools.tools import ZOOM_STEP
from ...ui.widgets.command import CommandList
from ...ui.widgets.menu import Menu, MenuItem
from ...ui.widgets.notices import Notice
from ...world.rules.background import hides_background

COMMANDS = CommandList[Shell]()
_MAX_RULES_OFFERED = 6
_WHY_LEGEND = Notice("+ will be born and × will die. Point at any square to see why.")
_WHY_LEGEND_UNDER_B0 = Notice("+ will appear and × will vanish. Point at any square to see why.")
_WHY_LEGEND_WITH_COLOURS = Notice(
    "+ will be born, × will die, and a dot is the colour to come. Point at any square."
)


def _is_endless(shell: Shell) -> bool:
    return shell.board.session.world.grid.box is None


@COMMANDS.add("zoom in", "zoom_in", "Zoom in", "PageUp", "Ctrl++", "Ctrl+=", repeats=True)
def _zoom_in(shell: Shell) -> None:
    shell.board.view.camera.zoom_by(ZOOM_STEP)


@COMMANDS.add("zoom out", "zoom_out", "Zoom out", "PageDown", "Ctrl+−", repeats=True)
def _zoom_out(shell: Shell) -> None:
    shell.board.view.camera.zoom_by(1 / ZOOM_STEP)


@COMMANDS.add("fit", "fit_screen", "Show everything, also as it grows", "F", label="Fit the view")
def _fit(shell: Shell) -> None:
    shell.board.view.tracking.fit_as_it_grows()


@COMMANDS.add(
    "follow", "my_location", "Follow the selection, or the whole pattern", "V", available=_is_endless
)
def _toggle_following(shell: Shell) -> None:
    if shell.board.view.camera.following:
        shell.board.view.camera.following = False
    else:
        shell.board.view.tracking.follow(shell.board.selection.box)
        shell.board.selection.select(None)


@COMMANDS.add(
    "why",
    "lightbulb_outline",
    "Show me why: mark what will be born and what will die",
    "W",
    label="Show me why",
)
def _toggle_why(shell: Shell) -> None:
    # The marks show only while paused, so while the world runs this always turns them on.
    shell.board.shows_why = shell.board.session.running or not shell.board.shows_why
    if shell.board.shows_why:
        shell.board.session.pause()
        rule = shell.board.session.world.rule
        has_live_colours = sum(state.is_alive for state in rule.states) > 1
        legend = _WHY_LEGEND_WITH_COLOURS if has_live_colours else _WHY_LEGEND
        shell.board.notices.show(_WHY_LEGEND_UNDER_B0 if hides_background(rule) else legend)
    else:
        for legend in (_WHY_LEGEND, _WHY_LEGEND_WITH_COLOURS, _WHY_LEGEND_UNDER_B0):
            shell.board.notices.dismiss(legend)


@COMMANDS.add("compare", "compare", "Run the same start under a second rule", "B", label="Side by side")
def _toggle_side_by_side(shell: Shell) -> None:
    from ...world.content.rule_catalogue import entries
    from ...world.rules.family import family_of

    if shell.board.side_by_side:
        shell.board.compare_with(None)
        return
    rule, choices = shell.board.session.world.rule, []
    alike = [entry for entry in entries() if entry.rule.is_one_dimensional == rule.is_one_dimensional]
    others = [entry for entry in alike if entry.rule != rule]
    others.sort(key=lambda entry: family_of(entry.rule) is not family_of(rule))
    for entry in others[:_MAX_RULES_OFFERED]:
        tip = f"{entry.summary} {entry.rule.describe().notation_help}"
        compare = partial(shell.board.compare_with, entry.rule)
        choices.append(MenuItem(f"Beside {entry.name}", tip, compare, entry.rule.title))
    choices.append(MenuItem("Another rule…", "Type any rule", partial(_ask_for_rule, shell)))
    shell.dialogs.open(Menu(shell.dialogs, "rules", choices))


def _ask_for_rule(shell: Shell) -> None:
    from ...ui.dialogs.prompt import Prompt
    from ...world.rules.parse import parse_rule

    def compare(text: str) -> None:
        shell.board.compare_with(shell.jobs.wait_for("Reading the rule", partial(parse_rule, text)))

    message = "Type a name, such as Maze, or a rule: B36/S23 is Born with 3 or 6, Survives with 2 or 3."
    Prompt(shell, "Side by side", message, "B36/S23", "", "Compare", compare).open()
