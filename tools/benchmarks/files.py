"""RLE beside Golly's reader, every format at ten times the size, and the cost of refusing a file."""

import gzip
import shutil
import subprocess
import sys
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.base.grid import Grid
from game.world.cells.soup import soup
from game.world.patterns.files import read_pattern, write_pattern
from game.world.patterns.formats.registry import writable_extensions
from game.world.patterns.pattern import Pattern
from game.world.rules.life import LIFE
from tools.benchmarks.harness import best_of, golly_seconds, seconds_of
from tools.benchmarks.report import Figure

SIDES = (1296, 4096)  # The second has ten times the area.
HEADER = b"x = 1, y = 1\n"
# Each entry has the start of a file, a part to repeat, and how many megabytes to fill with that part.
BAD_FILES = {
    "a gzip bomb of 1 GB": (HEADER, b"b", 1000),
    "one line of 299 MB of live squares": (HEADER, b"o", 299),
    "one line of 299 MB of digits": (HEADER, b"9", 299),
    "one line of 299 MB of words": (b"", b"words", 299),
    "299 MB of comments": (HEADER, b"#\n", 299),
    "299 MB that is not UTF-8": (HEADER, b"\xff", 299),
    "299 MB of squares far apart": (HEADER, b"o99b", 299),
    "huge counts": (HEADER, b"999999o$", 1),
    "299 MB of Life 1.06": (b"#Life 1.06\n", b"1 1\n", 299),
    "299 MB of Life 1.05 blocks": (b"#Life 1.05\n", b"#P 0 0\n*\n", 299),
    "299 MB of macrocell leaves": (b"[M2]\n", b"*$\n", 299),
    "299 MB of MCell": (b"#MCell\n", b"#L A\n", 299),
    "19 MB of MCell lines": (b"#MCell\n", b"#L 9\n", 19),
    "19 MB of MCell settings": (b"#MCell\n", b"#\n", 19),
    "299 MB of dbLife": (b"!\n", b"9O.", 299),
    "299 MB of dbLife comments": (b"!\n2O\n", b"!\n", 299),
    "299 MB of Xlife points": (b"#R\n", b"1 1\n", 299),
    "299 MB of an apgcode": (b"xp2_", b"7", 299),
    "299 MB of 0 and 1": (b"", b"0,1\n", 299),
    "5 MB of nested lists": (b"", b"[0,1],", 5),
    "5 MB of quotation marks": (b"", b"> >\n", 5),
    "5 MB of code fences": (b"", b"```\n", 5),
    "5 MB of headers on one line": (b"", b"x = 1, y = 1 ", 5),
    "5 MB of names": (b"", b"#N a\n", 5),
}
_RUN_AND_PRINT_PEAK_MEMORY = """
import sys
from game.cli import main
code = main(["run", sys.argv[1]])
print(code, next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def measure() -> Iterator[Figure]:
    if shutil.which("bgolly") is None:
        raise LifeglowError("This benchmark needs bgolly, which comes with Golly.")
    soups = [Pattern(soup(Box.centred(side, side), 0.25, seed=1), LIFE, Grid(side, side)) for side in SIDES]
    with TemporaryDirectory() as folder:
        yield from _against_golly(soups[-1], Path(folder, "soup.rle"))
        for extension in writable_extensions():
            yield _scaling(soups, Path(folder, f"soup{extension}"))
        if sys.platform == "linux":
            yield from (_refusing(what, Path(folder, "bad.gz")) for what in BAD_FILES)


def _against_golly(pattern: Pattern, path: Path) -> Iterator[Figure]:
    writing, reading, golly = best_of(
        partial(seconds_of, partial(write_pattern, path, pattern)),
        partial(seconds_of, partial(read_pattern, path)),
        partial(golly_seconds, path, 0),
    )
    for what, seconds in (("Reading", reading), ("Writing", writing)):
        yield Figure(
            f"{what} a {pattern.grid} soup as RLE, time against bgolly's reading",
            f"{seconds / golly:.1f}×",
            "at most 5×",
            seconds / golly <= 5,
            f"{seconds:.2f} s against {golly:.2f} s",
        )


def _scaling(soups: list[Pattern], path: Path) -> Figure:
    times, peaks = [], []
    for pattern in soups:
        write_pattern(path, pattern)
        times.append(min(seconds_of(partial(read_pattern, path)) for _ in range(2)))
        tracemalloc.start()
        read_pattern(path)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    time, memory = times[1] / times[0], peaks[1] / peaks[0]
    return Figure(
        f"Reading {path.suffix} with ten times the squares, time and memory",
        f"{time:.1f}× and {memory:.1f}×",
        "at most 15×",
        max(time, memory) <= 15,
        f"{times[1]:.2f} s and {peaks[1] / 1e6:.0f} MB for a file of {path.stat().st_size / 1e6:.0f} MB",
    )


def _refusing(what: str, path: Path) -> Figure:
    start, part, megabytes = BAD_FILES[what]
    path.write_bytes(gzip.compress(start) + gzip.compress(part * (10**6 // len(part))) * megabytes)
    started = perf_counter()
    command = [sys.executable, "-c", _RUN_AND_PRINT_PEAK_MEMORY, str(path)]
    result = subprocess.run(
        command, capture_output=True, text=True, check=True, cwd=Path(__file__).parents[2]
    )
    seconds = perf_counter() - started
    code, kilobytes = map(int, result.stdout.split()[-2:])
    return Figure(
        f"Refusing {what}",
        f"{seconds:.1f} s and {kilobytes / 1000:.0f} MB",
        "at most 10 s and 1,000 MB",
        code == 2 and seconds <= 10 and kilobytes <= 10**6,
        result.stderr.strip().replace(str(path), "the file"),
    )
