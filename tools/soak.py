"""`python -m tools.soak [MINUTES]`: Turbo and editing with no window, and the peak memory. For Linux."""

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
_NAMES = "Breeder", "Puffer train", "Digital counter", "Life in WireWorld"
_FAR_ENOUGH = 10**50
_ENGINES = 1000  # MB: the least automatic budget, so that the worlds run into it
_BUDGETS = _ENGINES + 256 + 150  # with history, and the rest of the game


def main(minutes: float) -> int:
    choose_budget(_ENGINES)
    scenes = [
        *(entry.pattern.snapshot() for entry in library() if entry.name in _NAMES),
        Snapshot(soup(Box.centred(2048, 2048), seed=1), LIFE, PLANE),
        Snapshot(soup(Box.centred(4096, 4096), seed=1), LIFE, Grid(4096, 4096)),
        Snapshot(soup(Box.centred(64, 64), seed=1), parse_rule("Seeds"), PLANE),
        Snapshot(soup(Box.centred(64, 64), seed=1), parse_rule("Brian's Brain"), PLANE),
    ]
    session, chance, end = Session(scenes[0]), Random(1), time.monotonic() + 60 * minutes
    most_history = 0
    for scene in cycle(scenes):
        if time.monotonic() >= end:
            break
        session.load(scene)
        scene_end = min(end, time.monotonic() + _SCENE_SECONDS)
        while (started := time.monotonic()) < scene_end:
            if session.world.generation >= _FAR_ENOUGH:
                session.load(scene)
            with suppress(OutOfRoomError):
                _edit_and_run(session, chance, started + _EDIT_SECONDS)
            most_history = max(most_history, session.history.size)
        print(
            f"{scene.population:,} on {scene.grid} under {scene.rule}: peak so far {_peak():,.0f} MB",
            flush=True,
        )
    peak = _peak()
    print(f"Peak {peak:,.0f} MB of {_BUDGETS:,}; history at most {most_history / 1e6:.0f} MB of 256")
    return int(peak > _BUDGETS)


def _peak() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def _edit_and_run(session: Session, chance: Random, until: float) -> None:
    x, y = chance.randrange(-30, 30), chance.randrange(-30, 30)
    session.draw([(x + dx, y) for dx in range(10)], state=1)
    session.pause()
    session.toggle_turbo()
    while (now := time.monotonic()) < until and session.world.generation < _FAR_ENOUGH:
        session.tick(now)


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]) if sys.argv[1:] else 20))
