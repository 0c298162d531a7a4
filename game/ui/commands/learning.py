"""Lessons, and the two tools that come with them."""

from functools import partial

from game.base.errors import LifeglowError
from game.content.rule_catalogue import entries
from game.rules.rule import Rule
from game.ui.shell import Game
from game.ui.widgets.command import Command
from game.ui.widgets.menu import Choice, Menu
from game.ui.widgets.notices import Notice

_OFFERED = 6
_WHY = Notice("+ will be born and × will die. Point at any square to see why.")


def compare_with(game: Game, rule: Rule | None) -> None:
    from game.ui.hud.comparison import Comparison

    if rule and rule.is_one_dimensional != game.session.world.rule.is_one_dimensional:
        raise LifeglowError("A one-dimensional rule can be compared only with another.")
    comparison = Comparison(game.session, game.view, rule) if rule else None
    if game.comparison:
        game.comparison.close()
    game.comparison = comparison


def commands(game: Game) -> list[Command]:
    session, dialogs = game.session, game.dialogs

    def learn() -> None:
        from game.ui.learning.learn import Learn

        dialogs.open(Learn(game))

    def toggle_why() -> None:
        game.shows_why = not game.shows_why
        if game.shows_why:
            session.pause()
            game.notices.show(_WHY)
        else:
            game.notices.dismiss(_WHY)

    def ask_for_rule() -> None:
        from game.rules.parse import parse_rule
        from game.ui.dialogs.prompt import Prompt

        about = "Type a rule or its name, such as B36/S23 or Maze."
        dialogs.open(
            Prompt(
                game,
                "Side by side",
                about,
                "B36/S23",
                "",
                "Compare",
                lambda text: compare_with(game, parse_rule(text)),
            )
        )

    def compare() -> None:
        if game.comparison:
            compare_with(game, None)
            return
        rule = session.world.rule
        others = [
            entry
            for entry in entries()
            if entry.rule != rule and entry.rule.is_one_dimensional == rule.is_one_dimensional
        ][:_OFFERED]
        choices = [
            Choice(f"Beside {e.name}", e.summary, partial(compare_with, game, e.rule), str(e.rule))
            for e in others
        ]
        dialogs.open(
            Menu(dialogs, "rules", [*choices, Choice("Another rule…", "Type any rule", ask_for_rule)])
        )

    return [
        Command("learn", "Learn", "school", "Lessons and challenges", ("K",), learn),
        Command(
            "why",
            "Show me why",
            "lightbulb_outline",
            "Mark what will be born and what will die",
            ("W",),
            toggle_why,
        ),
        Command(
            "compare", "Side by side", "compare", "Run the same start under a second rule", ("B",), compare
        ),
    ]
