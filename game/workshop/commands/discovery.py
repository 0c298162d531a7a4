"""Commands that ask what is on the board."""

from ...ui.shell import Shell
from ...ui.widgets.command import Command
from ...world.rules.abilities import fits_plane


def _on_a_grid(shell: Shell) -> bool:
    return not shell.board.session.world.rule.is_one_dimensional


def _identify(shell: Shell) -> None:
    if region := shell.board.selection.region:
        shell.board.identify_card.ask_about(region.frame, region.cells)


def _census(shell: Shell) -> None:
    from ..census import begin_census

    begin_census(shell)


def _collection(shell: Shell) -> None:
    from ..collection import Collection

    shell.dialogs.open(Collection(shell))


def _soup_search(shell: Shell) -> None:
    from ..soup_search import SoupSearch

    shell.dialogs.open(
        shell.dialog_cache.setdefault((SoupSearch, shell.board.session.world.rule), SoupSearch(shell))
    )


def _graph(shell: Shell) -> None:
    from ..graph import GraphDialog

    shell.dialogs.open(GraphDialog(shell))


def _has_selection(shell: Shell) -> bool:
    return shell.board.selection.box is not None and _on_a_grid(shell)


def _show_history(shell: Shell) -> None:
    from ..spacetime import SpacetimeDialog

    shell.dialogs.open(SpacetimeDialog(shell))


def _has_history(shell: Shell) -> bool:
    return not shell.board.session.world.rule.is_one_dimensional


COMMANDS: list[Command[Shell]] = [
    Command(
        "identify",
        "What is the selection?",
        "search",
        "What is this?",
        ("Shift+I",),
        _identify,
        _has_selection,
    ),
    Command(
        "look further",
        "Look further",
        "search",
        "Run it for longer, to see what it is. Esc stops",
        ("Shift+Q",),
        lambda shell: shell.board.identify_card.look_further(),
        lambda shell: shell.board.identify_card.may_look_further,
    ),
    Command(
        "census",
        "Census",
        "format_list_numbered",
        "Count the shapes left once it settles",
        ("N",),
        _census,
        _on_a_grid,
    ),
    Command(
        "collection",
        "Collection",
        "auto_awesome",
        "The kinds of shape that you have made",
        ("Shift+C",),
        _collection,
        _on_a_grid,
    ),
    Command(
        "soup search",
        "Soup search",
        "science",
        "Try random starts, or soups, for rare shapes",
        ("Shift+N",),
        _soup_search,
        lambda shell: fits_plane(shell.board.session.world.rule),
    ),
    Command("graph", "Graph", "show_chart", "Open it large, with births and deaths", ("Ctrl+G",), _graph),
    Command(
        "history",
        "History picture",
        "change_history",
        "Draw each moment below the last",
        ("Shift+H",),
        _show_history,
        _has_history,
    ),
]
