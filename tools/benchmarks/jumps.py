"""Long jumps on the plane beside Golly's HashLife, and how promptly a jump hands back to the window."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from game.content.library import find_entry
from game.engines.factory import make_world
from game.patterns.files import write_pattern
from game.patterns.pattern import Pattern
from game.patterns.snapshot import Snapshot
from tools.benchmarks.engines import beside_golly, seconds_stepping
from tools.benchmarks.report import Figure

POWERS = {"Breeder": 30, "Puffer train": 20, "Acorn": 20}
FRAME_SHARE = 0.012  # seconds


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "start.rle")
        for name, power in POWERS.items():
            entry = find_entry(name)
            assert entry is not None
            pattern = Snapshot(entry.cells, entry.rule)
            write_pattern(path, Pattern.of(pattern))
            yield _against_golly(name, pattern, path, power)
            yield _overrun(name, pattern, power)


def _against_golly(name: str, pattern: Snapshot, path: Path, power: int) -> Figure:
    ours, theirs = beside_golly(partial(seconds_stepping, pattern, 1 << power), path, 1 << power, "HashLife")
    return Figure(
        f"{name} to 2^{power}, time against Golly's HashLife",
        f"{ours / theirs:.1f}×",
        "at most 10×, or 2 s",
        ours <= max(10 * theirs, 2),
        f"{ours:.3f} s against {theirs:.3f} s",
    )


def _overrun(name: str, pattern: Snapshot, power: int) -> Figure:
    world, overruns = make_world(pattern), []
    while left := (1 << power) - world.generation:
        deadline = perf_counter() + FRAME_SHARE
        world.step(left, deadline)
        overruns.append(perf_counter() - deadline)
    worst = max(0, *overruns)
    return Figure(
        f"{name} to 2^{power} a frame at a time, longest overrun",
        f"{worst * 1000:.1f} ms",
        "at most 80 ms",
        worst <= 0.08,
        f"over {len(overruns):,} frames",
    )
