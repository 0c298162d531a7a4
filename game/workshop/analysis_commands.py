"""Commands that analyse what is on the board."""

from ..session.permissions import CommandGroup
from ..ui.shell import Shell
from ..ui.widgets.command import Command
from ..world.rules.abilities import runs_on_plane


def _open_figures(shell: Shell) -> None:
    from .figures import FiguresDialog

    shell.dialogs.open(FiguresDialog(shell))


def _copy_apgcode(shell: Shell) -> None:
    from .figures import copy_apgcode

    copy_apgcode(shell)


def _can_have_figures(shell: Shell) -> bool:
    return shell.board.is_players_own and _is_two_dimensional(shell)


def _is_two_dimensional(shell: Shell) -> bool:
    return not shell.board.session.world.rule.is_one_dimensional


def _identify(shell: Shell) -> None:
    if region := shell.board.selection.region:
        shell.board.identify_card.ask_about(region.frame, region.cells)


def _open_census(shell: Shell) -> None:
    from .census import begin_census

    begin_census(shell)


def _open_collection(shell: Shell) -> None:
    from .collection import Collection

    shell.dialogs.open(Collection(shell))


def _open_soup_search(shell: Shell) -> None:
    from .soup_search import SoupSearch

    shell.dialogs.open(
        shell.dialog_cache.setdefault((SoupSearch, shell.board.session.world.rule), SoupSearch(shell))
    )


def _open_graph(shell: Shell) -> None:
    from .graph import GraphDialog

    shell.dialogs.open(GraphDialog(shell))


def _has_selection(shell: Shell) -> bool:
    return shell.board.selection.box is not None and _is_two_dimensional(shell)


def _open_history_picture(shell: Shell) -> None:
    from .spacetime import SpacetimeDialog

    shell.dialogs.open(SpacetimeDialog(shell))


COMMANDS: list[Command[Shell]] = [
    Command(
        "identify",
        "What is the selection?",
        "search",
        "What is this?",
        ("Shift+I",),
        _identify,
        _has_selection,
        group=CommandGroup.INSPECTION,
    ),
    Command(
        "look further",
        "Look further",
        "search",
        "Run it for longer, to see what it is. Esc stops",
        ("Shift+Q",),
        lambda shell: shell.board.identify_card.look_further(),
        lambda shell: shell.board.identify_card.may_look_further,
        group=CommandGroup.INSPECTION,
    ),
    Command(
        "census",
        "Census",
        "format_list_numbered",
        "Count the shapes left once it settles",
        ("N",),
        _open_census,
        _is_two_dimensional,
        group=CommandGroup.EXTRA_TOOLS,
    ),
    Command(
        "collection",
        "Collection",
        "auto_awesome",
        "The kinds of shape that you have made",
        ("Shift+C",),
        _open_collection,
        _is_two_dimensional,
        group=CommandGroup.PATTERN_SOURCES,
    ),
    Command(
        "soup search",
        "Soup search",
        "science",
        "Try random starts, or soups, for rare shapes",
        ("Shift+N",),
        _open_soup_search,
        lambda shell: runs_on_plane(shell.board.session.world.rule),
        group=CommandGroup.EXTRA_TOOLS,
    ),
    Command(
        "graph", "Graph", "show_chart", "Open it large, with births and deaths", ("Ctrl+G",), _open_graph
    ),
    Command(
        "history",
        "History picture",
        "change_history",
        "Draw each moment below the last",
        ("Shift+H",),
        _open_history_picture,
        _is_two_dimensional,
        group=CommandGroup.INSPECTION,
    ),
    Command(
        "figures",
        "Figures",
        "insights",
        "Heat, rules and each square’s period: for the card’s object, the selection or the world",
        ("Shift+P",),
        _open_figures,
        _can_have_figures,
    ),
    Command(
        "copy apgcode",
        "Copy apgcode",
        "tag",
        "Copy the catalogue code of the card’s object, the selection or the world",
        ("Ctrl+Shift+C",),
        _copy_apgcode,
        _can_have_figures,
    ),
]
