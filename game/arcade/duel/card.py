"""Duel's card in the hall."""

from collections.abc import Iterator
from itertools import count

from ...base.geometry import Bitmap
from ..saves import Saved
from ..stage import GameCard
from . import progress
from .bots import OPPONENTS
from .game import Duel
from .screen import DuelScreen


def _status(saved: Saved) -> str:
    if kept := progress.half_played(saved):
        game, opponent = kept
        return f"Turn {game.turn} against {opponent.name if opponent else 'a friend'}"
    beaten, rival = sum(progress.stars(saved, each) > 0 for each in OPPONENTS), progress.suggested(saved)
    if beaten == len(OPPONENTS):
        return f"All {beaten} beaten"
    return f"{beaten} of {len(OPPONENTS)} beaten" if beaten else f"{rival.name} is waiting"


def _demo() -> Iterator[Bitmap]:
    for seed in count():
        game = Duel.start(seed)
        while not game.is_over:
            yield game.board
            game = game.after(OPPONENTS[2].choose(game))


CARD = GameCard(
    "duel",
    "Duel",
    "Outgrow a friend, or five opponents.",
    _status,
    lambda saved: sum(progress.stars(saved, each) for each in OPPONENTS),
    _demo,
    0.6,
    DuelScreen,
)
