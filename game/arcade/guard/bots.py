"""Computer players that click at a human's pace. They tune the waves."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...base.seeded_random import SeededRandom
from .aiming import Outlook, action_at, forecast, look_ahead, perform
from .board import PERIOD, VIEW, Lane
from .collisions import EventKind
from .game import Guard
from .levels import Intruder
from .pieces import Piece, periods_to_crossing

SECONDS_PER_CLICK = 0.7
SECONDS_PER_PLAN = 1.5
_MAX_GAME_SECONDS = 900
_MAX_PLACES_TRIED = 8


class Move(NamedTuple):
    piece: Piece
    x: float
    y: float


Tactic = Callable[[Guard, SeededRandom], Move | None]


def idle(game: Guard, random: SeededRandom) -> Move | None:
    return None


def scatter(game: Guard, random: SeededRandom) -> Move | None:
    """Click anywhere."""
    return Move(Piece.BLOCK, random.fraction() * VIEW.width, random.fraction() * VIEW.height)


def lane_middle(game: Guard, random: SeededRandom) -> Move | None:
    """Put a block in the middle of each threatening lane."""
    threats = _threats(game, look_ahead(game))
    return _ahead_of(threats[0], game, Piece.BLOCK, random, 0) if threats else None


def careless(game: Guard, random: SeededRandom) -> Move | None:
    """Put a block anywhere across each threatening lane, and hope that the mess stops more."""
    threats = _threats(game, look_ahead(game))
    return _ahead_of(threats[0], game, Piece.BLOCK, random, 12 * random.fraction() - 6) if threats else None


def planner(game: Guard, random: SeededRandom) -> Move | None:
    """Try a few places, as a player does with the ghost, and take the one that stops most for its cost."""
    outlook = look_ahead(game)
    if not (threats := _threats(game, outlook)):
        return _attack_on_gun(game, random, outlook)
    best, best_worth = None, 0.0
    for _, move in zip(range(_MAX_PLACES_TRIED), _ideas(game, threats, random), strict=False):
        result = forecast(game, action_at(game, *move), outlook)
        if result is None or result.burnt_hives:
            continue
        is_for_gun = move.piece is Piece.EATER and threats[0].id < 0 and result.kind is EventKind.CLEAN
        worth = 2 if is_for_gun else len(result.stopped) / move.piece.cost
        if (worth := worth - 0.6 * (result.kind is EventKind.EXPLOSION)) > best_worth:
            best, best_worth = move, worth
        if worth >= min(2, len(threats)):
            break
    return best


def play_game(tactic: Tactic, seed: int, first_wave: int = 1) -> Guard:
    game, random, next_click_seconds = Guard(seed, first_wave), SeededRandom("bot", seed), 0.0
    pause = SECONDS_PER_PLAN if tactic is planner else SECONDS_PER_CLICK
    while not game.is_over and game.seconds < _MAX_GAME_SECONDS:
        if game.seconds >= next_click_seconds:
            move = tactic(game, random) if game.stock else None
            has_acted = move and perform(game, action_at(game, *move))
            next_click_seconds = game.seconds + pause / (1 if has_acted else 2)
        game.step()
    return game


def _threats(game: Guard, outlook: Outlook) -> list[Intruder]:
    threats = [intruder for intruder in game.intruders if intruder.id in outlook.threats]
    return sorted(threats, key=lambda intruder: intruder.impact_generation)


def _ahead_of(threat: Intruder, game: Guard, piece: Piece, random: SeededRandom, aside: float) -> Move:
    lane = threat.lane
    first_age = min(
        max(0, threat.age(game.generation)) + (60 if lane.ship.is_bomber else 24), lane.impact_age
    )
    last_age = lane.impact_age - (0 if lane.ship.is_bomber else 24)
    x, y = lane.middle(first_age + max(0, last_age - first_age) * 0.7 * random.fraction())
    return Move(piece, x, y + aside)


def _ideas(game: Guard, threats: list[Intruder], random: SeededRandom) -> Iterator[Move]:
    """Yield moves against the most urgent threat: those that may do two jobs, and then plain blocks."""
    first, ships_in_lane = threats[0], Counter[Lane](threat.lane for threat in threats)
    if first.id < 0 or ships_in_lane[first.lane] > 2:
        yield from (_ahead_of(first, game, Piece.EATER, random, 0) for _ in range(3))
    elif ships_in_lane[first.lane] == 2:
        for aside in random.shuffled((-6, -5, -4, 4, 5, 6)):
            yield _ahead_of(first, game, Piece.BLOCK, random, aside)
    elif first.lane.ship.is_glider:
        crossings = (periods_to_crossing(first.lane, other.lane) for other in threats[1:])
        if periods := next((each for each in crossings if each and each > 0), None):
            for slide in (0, -1, 1, -2, 2):
                yield Move(Piece.BOAT, *first.lane.middle((periods + slide) * PERIOD))
    while True:
        spread = 3 if first.lane.ship.is_glider else 10
        yield _ahead_of(first, game, Piece.BLOCK, random, (random.fraction() - 0.5) * spread)


def _attack_on_gun(game: Guard, random: SeededRandom, outlook: Outlook) -> Move | None:
    if (
        game.gun is None
        or game.is_gun_shielded
        or game.stock <= len(game.schedule.wave.attacks[game.schedule.attacks_sent :])
    ):
        return None
    box = game.gun.box
    move = Move(Piece.BLOCK, box.x + box.width * (0.25 + random.fraction() / 2), box.y + box.height / 2)
    result = forecast(game, action_at(game, *move), outlook)
    return move if result and result.kind is EventKind.GUN_BROKEN and not result.burnt_hives else None
