"""`python -m tools.soak [MINUTES]` runs Turbo and edits with no window, and reports peak memory on Linux."""

import resource
import sys
import time
from contextlib import suppress
from itertools import cycle
from random import Random

from game.base.errors import OutOfRoomError
from game.base.geometry import Box
from game.base.grid import PLANE, Grid
from game.session.session import Session
from game.world.cells.soup import soup
from game.world.content.library import library
from game.world.engines.budget import choose_budget
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule

_SCENE_SECONDS, _EDIT_SECONDS = 120, 3
_LIBRARY_NAMES = "Breeder", "Puffer train", "Digital counter", "Life in WireWorld"
_MAX_GENERATION = 10**50
_ENGINE_BUDGET_MB = 1000  # This is the smallest automatic budget, so that the worlds run into it.
_TOTAL_BUDGET_MB = _ENGINE_BUDGET_MB + 256 + 150  # History takes 256, and the rest of the game 150.


def main(minutes: float) -> int:
    choose_budget(_ENGINE_BUDGET_MB)
    scenes = [
        *(entry.pattern.snapshot() for entry in library() if entry.name in _LIBRARY_NAMES),
        Snapshot(soup(Box.centred(2048, 2048), seed=1), LIFE, PLANE),
        Snapshot(soup(Box.centred(4096, 4096), seed=1), LIFE, Grid(4096, 4096)),
        Snapshot(soup(Box.centred(64, 64), seed=1), parse_rule("Seeds"), PLANE),
        Snapshot(soup(Box.centred(64, 64), seed=1), parse_rule("Brian's Brain"), PLANE),
        Snapshot(soup(Box.centred(2048, 2048), seed=1), parse_rule("Star Wars"), PLANE),
        Snapshot(soup(Box.centred(2048, 2048), seed=1), parse_rule("LifeHistory"), PLANE),
    ]
    session, rng, end = Session(scenes[0]), Random(1), time.monotonic() + 60 * minutes
    peak_history = 0
    for scene in cycle(scenes):
        if time.monotonic() >= end:
            break
        session.load(scene)
        scene_end = min(end, time.monotonic() + _SCENE_SECONDS)
        while (started := time.monotonic()) < scene_end:
            if session.world.generation >= _MAX_GENERATION:
                session.load(scene)
            with suppress(OutOfRoomError):
                _edit_and_run(session, rng, started + _EDIT_SECONDS)
            peak_history = max(peak_history, session.history.size)
        print(
            f"{scene.population:,} on {scene.grid} under {scene.rule}: "
            f"peak so far {_peak_megabytes():,.0f} MB",
            flush=True,
        )
    peak = _peak_megabytes()
    print(f"Peak {peak:,.0f} MB of {_TOTAL_BUDGET_MB:,}; history at most {peak_history / 1e6:.0f} MB of 256")
    return int(peak > _TOTAL_BUDGET_MB)


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def _edit_and_run(session: Session, rng: Random, until: float) -> None:
    x, y = rng.randrange(-30, 30), rng.randrange(-30, 30)
    session.draw([(x + dx, y) for dx in range(10)], state=1)
    session.pause()
    session.toggle_turbo()
    while (now := time.monotonic()) < until and session.world.generation < _MAX_GENERATION:
        session.tick(now)


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]) if sys.argv[1:] else 20))
