"""Computer players that click at a human's pace. They tune the waves, and play behind the opening sheet."""

from collections.abc import Callable

from ...base.seeded_random import SeededRandom
from .aiming import ActionKind, action_at, forecast, intruder_fates, perform
from .board import PERIOD, VIEW
from .game import EventKind, Guard

Click = tuple[float, float]
Tactic = Callable[[Guard, SeededRandom], Click | None]

SECONDS_PER_CLICK = 0.7
_MAX_GAME_SECONDS = 600


def idle(game: Guard, random: SeededRandom) -> Click | None:
    return None


def careful(game: Guard, random: SeededRandom) -> Click | None:
    """Try positions near a lane until the forecast is a clean hit."""
    return _find_click(game, random, (EventKind.CLEAN,))


def hasty(game: Guard, random: SeededRandom) -> Click | None:
    """Be careful four times in five."""
    return (careful if random.fraction() < 0.8 else careless)(game, random)


def careless(game: Guard, random: SeededRandom) -> Click | None:
    """Take any position that an intruder will hit."""
    return _find_click(game, random, (EventKind.CLEAN, EventKind.ASH, EventKind.EXPLOSION))


def wall(game: Guard, random: SeededRandom) -> Click | None:
    """Keep blocks on the diagonals above the hives, whatever is coming."""
    clicks = random.shuffled((x + 2 + side * 7, y - 5.5) for x, y in game.hives for side in (-1, 1))
    return next((click for click in clicks if action_at(game, *click).kind is ActionKind.BLOCK), None)


def scatter(game: Guard, random: SeededRandom) -> Click | None:
    """Click anywhere."""
    return random.fraction() * VIEW.width, random.fraction() * VIEW.height


class Autopilot:
    def __init__(self, game: Guard, tactic: Tactic, seed: int) -> None:
        self.game, self._tactic, self._random = game, tactic, SeededRandom("bot", seed)
        self._next_click_seconds = 0.0

    def step(self) -> None:
        game = self.game
        if game.seconds >= self._next_click_seconds:
            click = self._tactic(game, self._random)
            has_acted = click and perform(game, action_at(game, *click))
            self._next_click_seconds = game.seconds + SECONDS_PER_CLICK / (1 if has_acted else 2)
        game.step()


def play_game(tactic: Tactic, seed: int) -> Guard:
    pilot = Autopilot(Guard(seed), tactic, seed)
    while not pilot.game.is_over and pilot.game.seconds < _MAX_GAME_SECONDS:
        pilot.step()
    return pilot.game


def _find_click(game: Guard, random: SeededRandom, wanted: tuple[EventKind, ...]) -> Click | None:
    """Look for a wanted result against the two most urgent threats. Failing that, attack the gun."""
    fates = intruder_fates(game)
    threats = [intruder for intruder in game.intruders if fates[intruder.id].reaches_hive]
    spread = 12 if len(wanted) > 1 else 4
    for threat in sorted(threats, key=lambda threat: fates[threat.id].end_generation)[:2]:
        lane, age = threat.lane, max(0, threat.age(game.generation))
        for _ in range(4):
            x, y = lane.middle(age + (5 + 7 * random.fraction()) * PERIOD / abs(lane.ship.dx))
            click = x, y + (random.fraction() - 0.5) * spread
            if (result := forecast(game, action_at(game, *click))) and result.kind in wanted:
                return click
    if game.gun and not game.is_gun_shielded:
        box = game.gun.box
        return box.x + box.width * (0.25 + random.fraction() / 2), box.y + box.height / 2
    return None
