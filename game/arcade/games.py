"""What a game tells the hall about itself, and how the games in `features.py` are found and opened."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..base.geometry import Bitmap
from ..features import game_names, import_game
from ..ui.shell import Shell
from ..ui.widgets.scene import Screen
from .saves import Saved


class GameCard(NamedTuple):
    """A game as the hall shows it. The functions that take `Saved` are given the game's own table."""

    name: str  # It is the name of the game's folder, which `--play` also takes.
    title: str
    tagline: str
    status: Callable[[Saved], str]  # It gives the player's best result, or what to do next.
    stars: Callable[[Saved], int]
    demo: Callable[[], Iterator[Bitmap]]  # It yields bitmaps of `Side`s for ever, all one size, about 4 by 3.
    demo_frame_seconds: float
    make_screen: Callable[[Shell, int | None], Screen]  # The number is the seed, if the player chose one.
    badge: Callable[[Saved], str] = lambda _: ""  # It gives a label for the card's top edge.
    refresh_key: Callable[[], object] = lambda: None  # The open hall remakes its cards when this changes.


def game_cards() -> list[GameCard]:
    return [import_game(name).CARD for name in game_names()]


def open_game(shell: Shell, name: str, seed: int | None = None) -> None:
    """Open the named game, or the first one if a later release saved a name that this one lacks."""
    card: GameCard = import_game(name if name in game_names() else game_names()[0]).CARD
    shell.show_screen(card.make_screen(shell, seed))
