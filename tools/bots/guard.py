"""Measures whether planning decides Guard."""

from collections.abc import Iterator
from statistics import median

from game.arcade.guard import bots
from tools.benchmarks.report import Figure

_GAMES = 24


def measure() -> Iterator[Figure]:
    tactics = bots.idle, bots.scatter, bots.lane_middle, bots.careless, bots.planner
    runs = [[bots.play_game(tactic, seed) for seed in range(_GAMES)] for tactic in tactics]
    idle, scatter, middle, careless, planner = ([game.schedule.number for game in games] for games in runs)
    for name, waves, limit in (
        ("Guard: doing nothing", idle, 1),
        ("Clicking anywhere", scatter, 3),
        ("Clicking the middle of each lane", middle, 6),
    ):
        detail = f"median wave {median(waves):g} in {_GAMES} games"
        yield Figure(f"{name} ends by", f"wave {max(waves)}", f"wave {limit}", max(waves) <= limit, detail)
    for name, waves, goal in (("the middle of each lane", middle, 2), ("anywhere in each lane", careless, 2)):
        ratio = median(planner) / median(waves)
        detail = (
            f"median waves {median(planner):g} ({min(planner)} to {max(planner)}) "
            f"and {median(waves):g} ({min(waves)} to {max(waves)})"
        )
        yield Figure(f"Planning against {name}", f"{ratio:.1f}×", f"at least {goal}×", ratio >= goal, detail)
    longest = max(game.seconds for game in runs[-1])
    yield Figure("The longest planned run", f"{longest:.0f} s", "at most 600 s", longest <= 600)
