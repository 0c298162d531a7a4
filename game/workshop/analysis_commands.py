"""Commands that analyse what is on the board."""

from functools import partial

from ..session.permissions import CommandGroup
from ..ui.shell import Shell
from ..ui.widgets.command import CommandList
from ..world.rules.abilities import runs_on_plane

COMMANDS = CommandList[Shell]()


def _is_two_dimensional(shell: Shell) -> bool:
    return not shell.board.session.world.rule.is_one_dimensional


def _has_selection(shell: Shell) -> bool:
    return shell.board.selection.box is not None and _is_two_dimensional(shell)


def _can_have_figures(shell: Shell) -> bool:
    return shell.board.is_players_own and _is_two_dimensional(shell)


_inspection = partial(COMMANDS.add, available=_is_two_dimensional, group=CommandGroup.INSPECTION)
_extra_tool = partial(COMMANDS.add, available=_is_two_dimensional, group=CommandGroup.EXTRA_TOOLS)
_pattern_source = partial(COMMANDS.add, available=_is_two_dimensional, group=CommandGroup.PATTERN_SOURCES)
_figures_command = partial(COMMANDS.add, available=_can_have_figures)


@_inspection(
    "identify", "search", "What is this?", "Shift+I", label="What is the selection?", available=_has_selection
)
def _identify(shell: Shell) -> None:
    if region := shell.board.selection.region:
        shell.board.identify_card.ask_about(region.frame, region.cells)


@_inspection(
    "look further",
    "search",
    "Run it for longer, to see what it is. Esc stops",
    "Shift+Q",
    available=lambda shell: shell.board.identify_card.may_look_further,
)
def _look_further(shell: Shell) -> None:
    shell.board.identify_card.look_further()


@_extra_tool("census", "format_list_numbered", "Count the shapes left once it settles", "N")
def _open_census(shell: Shell) -> None:
    from .census import begin_census

    begin_census(shell)


@_pattern_source("collection", "auto_awesome", "The kinds of shape that you have made", "Shift+C")
def _open_collection(shell: Shell) -> None:
    from .collection import Collection

    Collection(shell).open()


def _can_search(shell: Shell) -> bool:
    rule = shell.board.session.world.rule
    return runs_on_plane(rule) and not rule.fills_empty_space


@_extra_tool(
    "soup search", "science", "Try random starts, or soups, for rare shapes", "Shift+N", available=_can_search
)
def _open_soup_search(shell: Shell) -> None:
    from .soup_search import SoupSearch

    key = SoupSearch, shell.board.session.world.rule
    shell.dialogs.open(shell.dialog_cache.setdefault(key, SoupSearch(shell)))


@COMMANDS.add("graph", "show_chart", "Open it large, with births and deaths", "Ctrl+G")
def _open_graph(shell: Shell) -> None:
    from .graph import GraphDialog

    GraphDialog(shell).open()


@_inspection(
    "history", "change_history", "Draw each moment below the last", "Shift+H", label="History picture"
)
def _open_history_picture(shell: Shell) -> None:
    from .spacetime import SpacetimeDialog

    SpacetimeDialog(shell).open()


_SUBJECTS = "the card’s object, the selection or the world"


@_figures_command("figures", "insights", f"Heat, rules and each square’s period: for {_SUBJECTS}", "Shift+P")
def _open_figures(shell: Shell) -> None:
    from .figures import FiguresDialog

    FiguresDialog(shell).open()


@_figures_command("copy apgcode", "tag", f"Copy the catalogue code of {_SUBJECTS}", "Ctrl+Shift+C")
def _copy_apgcode(shell: Shell) -> None:
    from .figures import copy_apgcode

    copy_apgcode(shell)
