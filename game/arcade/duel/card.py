"""Duel's card in the hall."""

from collections.abc import Iterator
from itertools import count

from ...base.geometry import Bitmap
from ..games import GameCard
from ..saves import Saved
from . import progress
from .bots import OPPONENTS
from .game import Duel
from .screen import DuelScreen


def _status(saved: Saved) -> str:
    if half_played := progress.half_played(saved):
        game, opponent = half_played
        return f"Turn {game.turn} against {opponent.name if opponent else 'a friend'}"
    beaten = sum(progress.stars(saved, opponent) > 0 for opponent in OPPONENTS)
    if not beaten:
        return f"{progress.suggested_opponent(saved).name} is waiting"
    return f"All {beaten} beaten" if beaten == len(OPPONENTS) else f"{beaten} of {len(OPPONENTS)} beaten"


def _demo() -> Iterator[Bitmap]:
    for seed in count():
        game = Duel.start(seed)
        while not game.is_over:
            yield game.board
            game = game.after(OPPONENTS[2].choose_move(game))


CARD = GameCard(
    name=DuelScreen.name,
    title="Duel",
    tagline="Outgrow a friend, or five opponents.",
    status=_status,
    stars=lambda saved: sum(progress.stars(saved, opponent) for opponent in OPPONENTS),
    demo=_demo,
    demo_frame_seconds=0.6,
    make_screen=DuelScreen,
)
