"""Compare `identify` with what is known of Golly's guns and rakes, and of a few other patterns.

The facts come from the files' comments and the Lexicon, except for the generations at which a file settles
and the periods that are a multiple of the stated one. With --bgolly, that program confirms all of those.
"""

import subprocess
import sys
from argparse import ArgumentParser
from math import lcm
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

from game.world.analysis.identify.identify import identify
from game.world.analysis.identify.identity import Identity, describe
from game.world.cells.cell_set import CellSet
from game.world.patterns.files import read_pattern
from game.world.rules.life import LIFE
from tools.check_lexicon import diagram_of

_MAX_SECONDS = 20
_MAX_FILES_MISSED = 5
_GLIDER, _MWSS, _TWO_FIFTHS, _CORDERSHIP = "xq4_153", "xq4_27dee6", "xq5_", "xq96_"


class Fact(NamedTuple):
    kind: str  # It is the identity's detail if there is one, and otherwise its kind.
    period: int | None = None
    travel: tuple[int, int] = (0, 0)  # The longer of dx and dy comes first.
    emits: str = ""  # The apgcode of what it emits starts like this.
    generation: int | None = None
    ships: int = 1  # It fires this many in a period.


FACTS = {
    "Lidka": Fact("methuselah", 2, generation=29053),
    "Noah's ark": Fact("puffer", 1344, (112, 112), _GLIDER, ships=4),
    "time bomb": Fact("puffer", 384, (32, 32), _GLIDER),  # It becomes a glider-making switch engine.
    "Guns/2c5-spaceship-gun-p416.rle": Fact("gun", 416, emits=_TWO_FIFTHS),
    "Guns/2c5-spaceship-gun-p690.rle": Fact("settles", 690, generation=74),  # It eats its own ships.
    "Guns/7-in-a-row-Cordership-V-gun.rle": Fact("settles", 726, generation=9672),  # So does this.
    # Some of its gliders come every other time.
    "Guns/Cordership-gun-p784.rle": Fact("gun", 2 * 784, emits=_CORDERSHIP, ships=2),
    "Guns/golly-ticker.rle": Fact("settles", 164 * 46, generation=5840),
    "Guns/gun-p165mwss.rle": Fact("gun", 165, emits=_MWSS),
    "Guns/infinite-Corderships-gun.rle.gz": Fact("grows"),  # Each ship is new, so it has no period.
    "Guns/loafer-gun-p210.rle": Fact("settles", 210, generation=1051),
    "Guns/p59-gun-with-Snark-reflectors.rle": Fact("gun", 59, emits=_GLIDER),
    "Guns/p690-PT-Cordership-gun.rle": Fact("settles", 690, generation=3841),
    "Guns/period-52-glider-gun.rle": Fact("gun", 52, emits=_GLIDER),
    "Guns/pseudo-p34-gun.rle": Fact("oscillator", 102),
    "Guns/vacuum-cleaner.rle": Fact("gun", 3 * 46, emits=_GLIDER, ships=2 * 3),
    "Miscellaneous/twinprimes.rle": Fact("grows"),  # Its front repeats, but its sieve never does.
    "Rakes/2c5-engineless-rake-p185.rle": Fact("rake", 185, (74, 0), _GLIDER),
    "Rakes/2c5-spaceship-rake-p240.rle": Fact("rake", 240, (120, 0), _TWO_FIFTHS),
    # It has two rakes of period 16, two of 20 and one of 240.
    "Rakes/basic-rakes.rle": Fact("rake", 240, (120, 0), _GLIDER, ships=2 * 15 + 2 * 12 + 1),
    "Rakes/c2-Cordership-rake.rle": Fact("rake", 240, (120, 0), _CORDERSHIP),
    "Rakes/c3-forward-rake-p159.rle": Fact("rake", 159, (53, 0), _GLIDER),
    "Rakes/c4-sideways-rake.rle": Fact("rake", 4508 + 32 * 50, (1527, 1527), _GLIDER),
    "Rakes/c5-adjustable-rake.rle": Fact("rake", 165, (33, 0), _GLIDER),
    "Rakes/forward-LWSS-rake-p90.rle": Fact("rake", 90, (30, 0), _MWSS),
    "Rakes/p270-frothing-puffer-rake.rle": Fact("rake", 270, (90, 0), _GLIDER),
    "Rakes/spider-rake.rle": Fact("rake", 360, (72, 0), _GLIDER),
    "Rakes/weekender-distaff.rle.gz": Fact("rake", 16982, (4852, 0), "xq4_"),
}


def agrees(found: Identity, fact: Fact) -> bool:
    near, far = sorted((abs(found.dx or 0), abs(found.dy or 0)))
    emits = (
        fact.emits if len(found.emits) == 1 and found.emits[0].startswith(fact.emits or "?") else found.emits
    )
    kind, ships = found.detail or found.kind, found.salvo[0].ships if found.salvo else 1
    return Fact(kind, found.period, (far, near), "".join(emits), found.generation, ships) == fact


def bgolly_agrees(path: Path, found: Identity) -> bool:
    """Check in bgolly that the pattern repeats from just that generation, or grows evenly each period."""

    def cells_at(generation: int) -> CellSet:
        with TemporaryDirectory() as folder:
            out = Path(folder, "out.rle")
            command = ["bgolly", "-q", "-q", "-m", str(generation), "-o", str(out), str(path)]
            subprocess.run(command, check=True, capture_output=True)
            return read_pattern(out).cells.centred_on()

    if not (period := found.period):
        return True
    if found.kind in ("gun", "puffer"):
        stride = lcm(period, *(shot.period for shot in found.salvo))
        first, second, third = (cells_at(found.looked + k * stride).population for k in range(3))
        if found.emits == (_GLIDER,) and (found.kind == "gun" or found.detail == "rake"):
            return third - second == second - first == 5 * found.salvo[0].ships * stride // period
        return third - second == second - first > 0
    start = found.generation or 0
    return cells_at(start) == cells_at(start + period) and (
        not start or cells_at(start - 1) != cells_at(start - 1 + period)
    )


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="check only the names that hold one of these")
    parser.add_argument("--golly", type=Path, default=Path("/usr/share/golly"), help="Golly's folder")
    parser.add_argument("--bgolly", action="store_true", help="run the files with bgolly as well")
    arguments = parser.parse_args()
    names = [name for name in FACTS if any(word in name for word in arguments.words or [""])]
    if not names or not (arguments.golly / "Patterns").is_dir():
        parser.error(f"{arguments.golly} holds no patterns" if names else "no name holds those words")
    verdicts = {}
    for name in names:
        path = arguments.golly / "Patterns/Life" / name if "/" in name else None
        cells = read_pattern(path).cells if path else diagram_of(name, arguments.golly / "Help/Lexicon")
        started = process_time()
        found = identify(cells, LIFE)
        seconds = process_time() - started
        is_right = agrees(found, FACTS[name]) and not (
            arguments.bgolly and path and not bgolly_agrees(path, found)
        )
        verdict = "WRONG" if not is_right else "SLOW" if seconds > _MAX_SECONDS else "ok"
        verdict = verdicts[name] = "OPEN" if not is_right and found.kind in ("unknown", "grows") else verdict
        print(f"{verdict:5} {seconds:4.1f} s  {name}: {describe(found)}", flush=True)
    missed = [name for name, verdict in verdicts.items() if verdict != "ok"]
    print(f"{len(names) - len(missed)} of {len(names)} are right within {_MAX_SECONDS} s of processor time.")
    may_be_missed = all("/" in name and verdicts[name] != "WRONG" for name in missed)
    return 0 if may_be_missed and len(missed) <= _MAX_FILES_MISSED else 1


if __name__ == "__main__":
    sys.exit(main())
