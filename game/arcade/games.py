"""What a game tells the hall about itself, and how the games in `features.py` are found and opened."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ..base.errors import LifeglowError
from ..base.geometry import Bitmap
from ..features import game_names, import_game
from ..learn.achievements import Achievements, read_achievements
from ..learn.activities import all_puzzles
from ..ui.shell import Shell
from .rewards import Reward, colour_rewards
from .saves import ArcadeSaves, Saved
from .stage import Stage


class Shortcut(NamedTuple):
    """Another way into a game, shown as a button on its card."""

    label: str
    icon: str
    tip: str
    make_screen: Callable[[Shell], Stage]


class GameCard(NamedTuple):
    """A game as the hall shows it. The functions that take `Saved` are given the game's own table."""

    name: str  # It is the name of the game's folder, which `--play` also takes.
    title: str
    tagline: str
    status: Callable[[Saved], str]  # It gives the player's best result, or what to do next.
    stars: Callable[[Saved], int]
    demo: Callable[[], Iterator[Bitmap]]  # It yields bitmaps of `Side`s for ever, all one size, about 4 by 3.
    demo_frame_seconds: float
    make_screen: Callable[[Shell, int | None], Stage]  # The number is the seed, if the player chose one.
    badge: Callable[[Saved], str] = lambda _: ""  # It gives a label for the card's top edge.
    refresh_key: Callable[[], object] = lambda: None  # The open hall remakes its cards when this changes.
    shortcuts: Callable[[Saved], Sequence[Shortcut]] = lambda _: ()
    rewards: Callable[[], Sequence[Reward]] = lambda: ()


def game_cards() -> list[GameCard]:
    return [import_game(name).CARD for name in game_names()]


def puzzle_stars(done: Achievements) -> int:
    return sum(done.best[puzzle.id].stars for puzzle in all_puzzles() if puzzle.id in done.best)


def total_stars(shell: Shell) -> int:
    """Return the stars that the player has won in all the games and puzzles."""
    saves = shell.shared(ArcadeSaves)
    stars = sum(card.stars(saves.for_game(card.name)) for card in game_cards())
    try:
        return stars + puzzle_stars(read_achievements())
    except LifeglowError:  # The hall reports this.
        return stars


@cache
def all_rewards() -> list[Reward]:
    rewards = colour_rewards() + [reward for card in game_cards() for reward in card.rewards()]
    return sorted(rewards, key=lambda reward: reward.stars)


def next_reward(shell: Shell, stars: int) -> Reward | None:
    return next(
        (each for each in all_rewards() if each.stars > stars and not each.is_won_otherwise(shell)), None
    )


def open_game(shell: Shell, name: str, seed: int | None = None) -> None:
    """Open the named game, or the first one if a later release saved a name that this one lacks."""
    card: GameCard = import_game(name if name in game_names() else game_names()[0]).CARD
    shell.show_screen(card.make_screen(shell, seed))
