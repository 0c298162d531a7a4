"""Measures whether skill decides Guard."""

from collections.abc import Iterator
from statistics import median

from game.arcade.guard import bots
from tools.benchmarks.report import Figure

_GAMES = 24


def measure() -> Iterator[Figure]:
    tactics = bots.idle, bots.scatter, bots.wall, bots.careless, bots.hasty, bots.careful
    idle, scatter, wall, careless, hasty, careful = (
        [bots.play_game(tactic, seed).seconds for seed in range(_GAMES)] for tactic in tactics
    )
    yield Figure("Guard: doing nothing lasts", f"{max(idle):.0f} s at most", "under 30 s", max(idle) < 30)
    ratio = median(careful) / median(careless)
    detail = (
        f"medians of {_GAMES} games, a click in {bots.SECONDS_PER_CLICK} s at most: "
        f"careful {median(careful):.0f} s, "
        f"careful four times in five {median(hasty):.0f} s, careless {median(careless):.0f} s"
    )
    yield Figure("Careful play against careless", f"{ratio:.1f}×", "at least 2.5×", ratio >= 2.5, detail)
    longest = max(careful)
    yield Figure("The longest careful run", f"{longest:.0f} s", "at most 240 s", longest <= 240)
    for name, runs in (("A wall of blocks", wall), ("Clicking anywhere", scatter)):
        yield Figure(f"{name} lasts", f"{max(runs):.0f} s at most", "under 90 s", max(runs) < 90)
