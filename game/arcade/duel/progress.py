"""What Duel keeps: the stars won from each bird, and a half-played game."""

from ..saves import Saved
from ..sides import Side
from .bots import OPPONENTS, Opponent
from .game import Duel

_FRIEND = "friend"  # in place of a bird's name
_RIVALS: dict[str, Opponent | None] = {_FRIEND: None} | {each.name: each for each in OPPONENTS}


def stars(saved: Saved, opponent: Opponent) -> int:
    won = saved.get(f"{opponent.name} stars")
    return won if type(won) is int and 0 <= won <= 3 else 0


def unlocked(saved: Saved) -> tuple[Opponent, ...]:
    """Up to the one after the strongest that has been beaten."""
    beaten = max((rank for rank, each in enumerate(OPPONENTS, 1) if stars(saved, each)), default=0)
    return OPPONENTS[: beaten + 1]


def suggested(saved: Saved) -> Opponent:
    """The next to beat. When all are beaten, the first with a star left to win."""
    last = unlocked(saved)[-1]
    return next((each for each in OPPONENTS if stars(saved, each) < 3), last) if stars(saved, last) else last


def half_played(saved: Saved) -> tuple[Duel, Opponent | None] | None:
    match saved.get("game"):
        case [int(seed), str(rival), Side.FRIEND | Side.FOE as first, list(moves)] if rival in _RIVALS:
            game = Duel.start(seed, Side(first))
            for square in moves:
                if type(square) is not int or not game.allows(square):
                    return None
                game = game.after(square)
            return None if game.is_over else (game, _RIVALS[rival])
    return None


def keep(game: Duel, opponent: Opponent | None, saved: Saved) -> None:
    setting = [game.seed, opponent.name if opponent else _FRIEND, int(game.first)]
    if not game.is_over:
        saved["game"] = [*setting, list(game.moves)]
        return
    if isinstance(kept := saved.get("game"), list) and kept[:3] == setting:  # else it is another window's
        del saved["game"]
    if opponent:
        saved[f"{opponent.name} stars"] = max(stars(saved, opponent), game.stars)


def next_after(opponent: Opponent) -> Opponent | None:
    return next(iter(OPPONENTS[OPPONENTS.index(opponent) + 1 :]), None)


def offer(game: Duel, opponent: Opponent | None) -> str:
    if not game.is_over:
        return f"Go on with your Duel against {opponent.name if opponent else 'a friend'}?"
    rival = opponent and (next_after(opponent) if game.stars else opponent)
    return f"Can you beat {rival.name} at Duel?" if rival else "Another Duel?"
