"""The soup search: its speed, and its shares beside Catagolue's."""

from collections.abc import Iterator
from time import perf_counter

from game.world.analysis.objects.names import LIFE_ASH_PERCENTAGES
from game.world.analysis.search.soup_search import search
from game.world.rules.life import LIFE
from tools.benchmarks.report import Figure

SOUPS = 10_000


def measure() -> Iterator[Figure]:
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
