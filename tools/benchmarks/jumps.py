"""Long jumps on the plane as whole commands beside Golly's, and what choosing the engine costs."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.base.grid import PLANE
from game.world.cells.soup import soup
from game.world.content.library import find_entry
from game.world.engines.factory import make_world
from game.world.engines.hashlife.world import HashLifeWorld
from game.world.engines.tiles.world import TileWorld
from game.world.engines.world import World
from game.world.patterns.files import read_pattern, write_pattern
from game.world.patterns.snapshot import Snapshot
from game.world.rules.parse import parse_rule
from tools.benchmarks.harness import seconds_of
from tools.benchmarks.report import Figure

GOLLY = Path("/usr/share/golly")
_MAIN = Path(__file__).resolve().parents[2] / "main.py"
_ROUNDS = 3
_SLICE_SECONDS = 0.025


class Giant(NamedTuple):
    """A pattern to run to generation 2^power, with a target and an aim as multiples of Golly's time."""

    name: str  # It names one of Golly's files, or a pattern in the library.
    power: int
    max_ratio: float | None = None
    aim_ratio: float = 2
    algorithm: str = "HashLife"

    def __str__(self) -> str:
        return f"{self.name.split('.')[0]} to 2^{self.power}"

    def path(self, scratch: Path) -> Path:
        if entry := find_entry(self.name):
            write_pattern(scratch / "start.rle", entry.pattern)
            return scratch / "start.rle"
        if (found := next(GOLLY.glob(f"Patterns/**/{self.name}"), None)) is None:
            raise LifeglowError(f"This benchmark needs {self.name}, from Debian's golly package.")
        return found

    def start(self) -> Snapshot:
        with TemporaryDirectory() as folder:
            return read_pattern(self.path(Path(folder))).snapshot()


GALAXY = Giant("metapixel-galaxy.mc.gz", 18, 3.5)
TURING = Giant("Turing-Machine-3-state.rle", 20, 2, 1)
DEMONOID = Giant("demonoid-c512-hashlife-friendly.mc.gz", 18, 3.5)
HEXADECIMAL = Giant("hexadecimal.mc.gz", 20, 2, 1)
PRIMES = Giant("primes.mc", 20, 6, 3, "RuleLoader")
RULER = Giant("ruler.mc", 26, 10, 3)
_GIANTS = [
    GALAXY,
    TURING,
    DEMONOID,
    HEXADECIMAL,
    PRIMES,
    Giant("linear-propagator-p237228340.mc.gz", 20, 6, 3),
    RULER,
    Giant("metacatacryst.mc", 24),
    Giant("Acorn", 20),
    Giant("Breeder", 30),
    Giant("Puffer train", 20),
    # These are here so that the figures do not rest on a few patterns.
    Giant("metapixel-p216-gun.mc.gz", 17),
    Giant("linear-propagator-p237228340.mc.gz", 22),
    Giant("mosquito5.mc", 24),
    Giant("twinprimes.rle", 18),
]


def measure() -> Iterator[Figure]:
    times = {}
    with TemporaryDirectory() as folder:
        for giant in _GIANTS:
            figure, times[giant] = _against_golly(giant, giant.path(Path(folder)))
            yield figure
    yield _widest_spread(times)
    for name, side, generations in (("Seeds", 64, 2500), ("B34/S34", 64, 8000), ("Life", 4096, 2000)):
        start = Snapshot(soup(Box.centred(side, side), 0.35, seed=1), parse_rule(name), PLANE)
        yield _cost_of_choosing(f"a {side}² soup under {name}", start, generations, TileWorld)
    for giant in (TURING, DEMONOID):
        yield _cost_of_choosing(str(giant), giant.start(), 1 << giant.power, HashLifeWorld)
    for budget in (500, 4000):
        yield _deadline_overrun(HEXADECIMAL._replace(power=21), budget)


def _against_golly(giant: Giant, path: Path) -> tuple[Figure, list[float]]:
    """Return the figure, and the seconds that each of our runs took."""
    generations = str(1 << giant.power)
    ours = [sys.executable, str(_MAIN), "run", str(path), "--gens", generations, "--json"]
    # With all the memory that it wants, and in one step, Golly is at its quickest.
    theirs = ["bgolly", "-a", giant.algorithm, "-s", f"{GOLLY}/Rules/", "-M", "4000", "-i", generations]
    theirs += ["-m", generations, str(path)]
    rounds = [(_run(ours), _run(theirs)) for _ in range(_ROUNDS)]
    (our_time, report), (their_time, log) = (min(side) for side in zip(*rounds, strict=True))
    agrees = json.loads(report)["population"] == int(log.split()[-1].replace(",", ""))
    ratio = our_time / their_time
    limit = f"at most {giant.max_ratio:g}×; " if giant.max_ratio else ""
    figure = Figure(
        f"{giant}, time against Golly",
        f"{ratio:.1f}×",
        f"{limit}aim {giant.aim_ratio:g}×, with the same population",
        agrees and (giant.max_ratio is None or ratio <= giant.max_ratio),
        f"{our_time:.2f} s against {their_time:.2f} s{'' if agrees else '. THE POPULATIONS DIFFER'}",
    )
    return figure, [seconds for (seconds, _), _ in rounds]


def _widest_spread(times: dict[Giant, list[float]]) -> Figure:
    spread, giant = max((max(runs) / min(runs), giant) for giant, runs in times.items())
    return Figure(
        "The same command's slowest run against its quickest, on the worst pattern",
        f"{spread:.2f}×",
        "at most 1.5×",
        spread <= 1.5,
        f"{giant} took {', '.join(f'{seconds:.2f} s' for seconds in times[giant])}",
    )


def _run(command: list[str]) -> tuple[float, str]:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    started = perf_counter()
    output = subprocess.run(command, check=True, capture_output=True, text=True, env=environment).stdout
    return perf_counter() - started, output


def _cost_of_choosing(
    what: str, start: Snapshot, generations: int, best: type[TileWorld | HashLifeWorld]
) -> Figure:
    """Run the automatic engine and the best one in turns, so that a busy machine slows both alike."""
    worlds: list[World] = [make_world(start), best(start.rule, start.cells, 0, 2 * 10**9)]
    seconds = [0.0, 0.0]
    while waiting := [index for index, world in enumerate(worlds) if world.generation < generations]:
        index = min(waiting, key=seconds.__getitem__)
        left = generations - worlds[index].generation
        seconds[index] += seconds_of(partial(worlds[index].step, left, perf_counter() + 0.1))
    cost = 1 - seconds[1] / seconds[0]
    detail = f"{seconds[0]:.2f} s against {seconds[1]:.2f} s on {best.__name__} alone"
    return Figure(
        f"Choosing the engine, {what}", f"{cost:.0%} of the run", "at most 10%", cost <= 0.1, detail
    )


def _deadline_overrun(giant: Giant, megabytes: int) -> Figure:
    start, overruns, sizes = giant.start(), [], []
    world = HashLifeWorld(start.rule, start.cells, 0, megabytes * 10**6 // 2)
    while left := (1 << giant.power) - world.generation:
        deadline = perf_counter() + _SLICE_SECONDS
        world.step(left, deadline)
        overruns.append(perf_counter() - deadline)
        sizes.append(world.nbytes)
    collections = sum(after < before for before, after in pairwise(sizes))
    return Figure(
        f"{giant} a frame at a time in {megabytes:,} MB, longest overrun",
        f"{max(overruns) * 1000:.0f} ms",
        "at most 50 ms",
        max(overruns) <= 0.05,
        f"over {len(overruns):,} frames and {collections} collections, with up to {max(sizes) / 1e6:,.0f} MB",
    )
