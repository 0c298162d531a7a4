"""The soup search: its speed, and its shares beside Catagolue's."""

from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from game.base.geometry import Box
from game.base.grid import PLANE
from game.world.analysis.objects.names import LIFE_ASH_PERCENTAGES
from game.world.analysis.search.soup_search import search
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import soup
from game.world.patterns.files import write_pattern
from game.world.patterns.pattern import Pattern
from game.world.rules.life import LIFE
from tools.benchmarks.harness import golly_seconds
from tools.benchmarks.report import Figure

SOUPS = 10_000
# This digest of their counts was made by stepping them in a `TileWorld`, and proving each by itself.
DIGEST = "6683c0f244fecd3b"
GOLLY_SOUPS, GOLLY_GENERATIONS, GOLLY_SPACING = 1000, 1000, 1024
MAX_RATIO, AIM = 4.6, 2.3


def measure() -> Iterator[Figure]:
    yield _one_process_figure()
    yield from _two_process_figures()


def _one_process_figure() -> Figure:
    """Golly only steps some of the same soups, side by side. It takes no census."""
    soups = [soup(Box(seed * GOLLY_SPACING, 0, 16, 16), 0.5, seed) for seed in range(GOLLY_SOUPS)]
    with TemporaryDirectory() as folder:
        write_pattern(path := Path(folder, "soups.rle"), Pattern(CellSet.joined(soups), LIFE, PLANE))
        before, start = golly_seconds(path, GOLLY_GENERATIONS), perf_counter()
        findings = search(SOUPS, LIFE, jobs=1)
        ours = (perf_counter() - start) / SOUPS
        theirs = (before + golly_seconds(path, GOLLY_GENERATIONS)) / 2 / GOLLY_SOUPS
    counts = sorted((find.apgcode, find.count, find.soup) for find in findings.objects)
    is_equal = sha256(repr(counts).encode()).hexdigest()[:16] == DIGEST
    return Figure(
        f"A soup's census in one process, time against QuickLife for {GOLLY_GENERATIONS:,} generations",
        f"{ours / theirs:.2f}×",
        f"at most {MAX_RATIO}×; aim {AIM}×",
        is_equal and ours / theirs <= MAX_RATIO,
        f"{ours * 1e3:.2f} ms against {theirs * 1e3:.2f}; the counts {'agree' if is_equal else 'DIFFER'}",
    )


def _two_process_figures() -> Iterator[Figure]:
    start = perf_counter()
    findings = search(SOUPS, LIFE, jobs=2)
    seconds = perf_counter() - start
    yield Figure(
        "Life soups a second, in two processes",
        f"{SOUPS / seconds:.0f}",
        "at least 100",
        SOUPS / seconds >= 100,
        f"{SOUPS:,} soups in {seconds:.1f} s; {findings.unsettled} unsettled",
    )
    counts = {find.apgcode: find.count for find in findings.objects}
    commonest = sorted(LIFE_ASH_PERCENTAGES, key=LIFE_ASH_PERCENTAGES.__getitem__, reverse=True)[:6]
    ours = {code: 100 * counts.get(code, 0) / sum(counts.values()) for code in commonest}
    worst = max(abs(share - LIFE_ASH_PERCENTAGES[code]) for code, share in ours.items())
    yield Figure(
        "The six commonest objects' shares, greatest distance from Catagolue's",
        f"{worst:.2f} points",
        "at most 1",
        worst <= 1,
        ", ".join(
            f"{code} {share:.2f} against {LIFE_ASH_PERCENTAGES[code]:.2f}" for code, share in ours.items()
        ),
    )
