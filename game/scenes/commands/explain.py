"""The two commands that explain a rule: Show me why, and Side by side."""

from functools import partial

from ...ui.shell import Shell
from ...ui.widgets.command import Command
from ...ui.widgets.menu import Menu, MenuItem
from ...ui.widgets.notices import Notice

_OFFERED = 6
_WHY = Notice("+ will be born and × will die. Point at any square to see why.")
_WHY_STATES = Notice("+ will be born, × will die, and a dot is the colour to come. Point at any square.")


def _toggle_why(shell: Shell) -> None:
    # The marks show only in a pause, so a press while it runs always asks for them.
    shell.board.shows_why = shell.board.session.running or not shell.board.shows_why
    if shell.board.shows_why:
        shell.board.session.pause()
        recolours = sum(state.is_alive for state in shell.board.session.world.rule.states) > 1
        shell.board.notices.show(_WHY_STATES if recolours else _WHY)
    else:
        shell.board.notices.dismiss(_WHY)
        shell.board.notices.dismiss(_WHY_STATES)


def _ask_for_rule(shell: Shell) -> None:
    from ...ui.dialogs.prompt import Prompt
    from ...world.rules.parse import parse_rule

    about = "Type a name, such as Maze, or a rule: B36/S23 is Born with 3 or 6, Survives with 2 or 3."
    shell.dialogs.open(
        Prompt(
            shell,
            "Side by side",
            about,
            "B36/S23",
            "",
            "Compare",
            lambda text: shell.board.compare_with(
                shell.jobs.wait_for("Reading the rule", partial(parse_rule, text))
            ),
        )
    )


def _compare(shell: Shell) -> None:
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
            f"Beside {e.name}",
            f"{e.summary} {e.rule.describe().notation_help}",
            partial(shell.board.compare_with, e.rule),
            e.rule.title,
        )
        for e in others[:_OFFERED]
    ]
    shell.dialogs.open(
        Menu(
            shell.dialogs,
            "rules",
            [*choices, MenuItem("Another rule…", "Type any rule", partial(_ask_for_rule, shell))],
        )
    )


_EXPLAINING_COMMANDS: list[Command[Shell]] = [
    Command(
        "why",
        "Show me why",
        "lightbulb_outline",
        "Show me why: mark what will be born and what will die",
        ("W",),
        _toggle_why,
    ),
    Command("compare", "Side by side", "compare", "Run the same start under a second rule", ("B",), _compare),
]
