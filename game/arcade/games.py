"""Finds and opens the games that `features.py` lists."""

from ..features import game_names, import_game
from ..ui.shell import Shell
from .stage import GameCard


def game_cards() -> list[GameCard]:
    return [import_game(name).CARD for name in game_names()]


def open_game(shell: Shell, name: str, seed: int | None = None) -> None:
    """Open the named game, or the first one if a later release saved a name that this one lacks."""
    card: GameCard = import_game(name if name in game_names() else game_names()[0]).CARD
    shell.show_screen(card.open(shell, seed))
