"""What Duel saves: the stars won from each opponent, and one half-played game."""

from ..saves import Saved, valid_stars
from ..sides import Side
from .bots import FIRST_TO_SEE_TWO_STEPS, OPPONENTS, Opponent
from .game import Duel

_TWO_PLAYERS = "friend"  # It is stored in place of an opponent's name.
_BY_NAME: dict[str, Opponent | None] = {_TWO_PLAYERS: None} | {each.name: each for each in OPPONENTS}


def stars(saved: Saved, opponent: Opponent) -> int:
    return valid_stars(saved.get(f"{opponent.name} stars"))


def unlocked_opponents(saved: Saved) -> tuple[Opponent, ...]:
    """Return the opponents up to the one after the strongest that has been beaten."""
    beaten = max((rank for rank, each in enumerate(OPPONENTS, 1) if stars(saved, each)), default=0)
    return OPPONENTS[: beaten + 1]


def sees_two_steps(saved: Saved) -> bool:
    """Return whether the player has reached an opponent that looks two steps ahead, and so may too."""
    return FIRST_TO_SEE_TWO_STEPS in unlocked_opponents(saved)


def suggested_opponent(saved: Saved) -> Opponent:
    """Return the next to beat. When all are beaten, return the first with a star left to win."""
    last = unlocked_opponents(saved)[-1]
    return next((each for each in OPPONENTS if stars(saved, each) < 3), last) if stars(saved, last) else last


def half_played(saved: Saved) -> tuple[Duel, Opponent | None] | None:
    match saved.get("game"):
        case [int(seed), str(name), Side.FRIEND | Side.FOE as first_mover, list(moves)] if name in _BY_NAME:
            game = Duel.start(seed, Side(first_mover))
            for move in moves:
                if type(move) is not int or not game.allows(move):
                    return None
                game = game.after(move)
            return None if game.is_over else (game, _BY_NAME[name])
    return None


def save_game(game: Duel, opponent: Opponent | None, saved: Saved) -> None:
    set_up = [game.seed, opponent.name if opponent else _TWO_PLAYERS, int(game.first_mover)]
    if not game.is_over:
        saved["game"] = [*set_up, list(game.moves)]
        return
    # A stored game with another set-up belongs to another window, so it stays.
    if isinstance(stored := saved.get("game"), list) and stored[:3] == set_up:
        del saved["game"]
    if opponent:
        saved[f"{opponent.name} stars"] = max(stars(saved, opponent), game.stars)
