"""Commands that ask what is on the board."""

from game.rules.abilities import fits_plane
from game.ui.shell import Game
from game.ui.widgets.command import Command
from game.ui.widgets.scene import Scene


def commands(game: Game) -> list[Command]:
    session, searches = game.session, dict[object, Scene]()

    def on_a_grid() -> bool:
        return not session.world.rule.is_one_dimensional

    def identify() -> None:
        if game.selection.box:
            game.identify_card.ask_about(game.selection.box)

    def census() -> None:
        from game.ui.discovery.census import begin_census

        begin_census(game)

    def collection() -> None:
        from game.ui.discovery.collection import Collection

        game.dialogs.open(Collection(game))

    def soup_search() -> None:
        from game.ui.discovery.soup_search import SoupSearch

        game.dialogs.open(searches.setdefault(session.world.rule, SoupSearch(game)))

    def has_selection() -> bool:
        return game.selection.box is not None and on_a_grid()

    return [
        Command(
            "identify",
            "What is the selection?",
            "search",
            "What is this?",
            ("Shift+I",),
            identify,
            has_selection,
        ),
        Command(
            "census",
            "Census",
            "format_list_numbered",
            "Run until it settles, and list what is left",
            ("N",),
            census,
            on_a_grid,
        ),
        Command(
            "collection",
            "Collection",
            "auto_awesome",
            "The objects that you have met",
            ("Shift+C",),
            collection,
            on_a_grid,
        ),
        Command(
            "soup search",
            "Soup search",
            "science",
            "Search random soups for rare objects",
            ("Shift+N",),
            soup_search,
            lambda: fits_plane(session.world.rule),
        ),
    ]
