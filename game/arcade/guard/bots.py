"""Players of Guard that keep a human's pace, to tune the waves by and to play in the hall."""

from collections.abc import Callable

from ...base.seeded_random import SeededRandom
from .aiming import ActionKind, action_at, fates, forecast, perform
from .board import PERIOD, VIEW
from .game import EventKind, Guard

Place = tuple[float, float]
Tactic = Callable[[Guard, SeededRandom], Place | None]

PACE = 0.7  # seconds between clicks
_LONGEST = 600  # seconds


def idle(game: Guard, chance: SeededRandom) -> Place | None:
    return None


def careful(game: Guard, chance: SeededRandom) -> Place | None:
    """Moves about near a lane until the label is a good one."""
    return _first_that(game, chance, (EventKind.CLEAN,))


def hasty(game: Guard, chance: SeededRandom) -> Place | None:
    """Careful four times in five."""
    return (careful if chance.fraction() < 0.8 else careless)(game, chance)


def careless(game: Guard, chance: SeededRandom) -> Place | None:
    """Takes any place that is hit."""
    return _first_that(game, chance, (EventKind.CLEAN, EventKind.ASH, EventKind.EXPLOSION))


def wall(game: Guard, chance: SeededRandom) -> Place | None:
    """Keeps blocks on the diagonals above the hives, whatever is coming."""
    places = [(x + 2 + side * 7, y - 5.5) for x, y in game.hives for side in (-1, 1)]
    return next((at for at in chance.shuffled(places) if action_at(game, *at).deed is ActionKind.BLOCK), None)


def scatter(game: Guard, chance: SeededRandom) -> Place | None:
    """Clicks anywhere."""
    return chance.fraction() * VIEW.width, chance.fraction() * VIEW.height


class Autopilot:
    def __init__(self, game: Guard, tactic: Tactic, seed: int) -> None:
        self.game, self._tactic, self._chance, self._ready_at = game, tactic, SeededRandom("bot", seed), 0.0

    def step(self) -> None:
        game = self.game
        if game.seconds >= self._ready_at:
            place = self._tactic(game, self._chance)
            self._ready_at = game.seconds + (
                PACE if place and perform(game, action_at(game, *place)) else PACE / 2
            )
        game.step()


def played(tactic: Tactic, seed: int) -> Guard:
    pilot = Autopilot(Guard(seed), tactic, seed)
    while not pilot.game.is_over and pilot.game.seconds < _LONGEST:
        pilot.step()
    return pilot.game


def _first_that(game: Guard, chance: SeededRandom, wanted: tuple[EventKind, ...]) -> Place | None:
    known = fates(game)
    threats = [each for each in game.intruders if known[each.number].reaches_hive]
    for threat in sorted(threats, key=lambda each: known[each.number].ends)[:2]:
        lane, age = threat.lane, max(0, game.generation - threat.born)
        for _ in range(4):
            x, y = lane.middle(age + (5 + 7 * chance.fraction()) * PERIOD / abs(lane.craft.dx))
            place = x, y + (chance.fraction() - 0.5) * (12 if len(wanted) > 1 else 4)
            if (result := forecast(game, action_at(game, *place))) and result.news in wanted:
                return place
    if game.gun and not game.is_gun_shielded:
        box = game.gun.box
        return box.x + box.width * (0.25 + chance.fraction() / 2), box.y + box.height / 2
    return None
