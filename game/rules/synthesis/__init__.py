"""Any truth table as a short circuit: the best of some greedy tries, which are the same on every run."""

from functools import lru_cache
from random import Random

from ..circuit import Circuit, cost
from ..truth_table import TruthTable
from .greedy import GreedyTry
from .seeds import starting_wires
from .wires import EVERY_CASE

_MOST_TRIES = 48
_EFFORT = 110_000  # wires looked at, over all tries: a measure of time that never changes the result


@lru_cache(maxsize=256)
def synthesised(table: TruthTable) -> Circuit:
    wanted = sum(lives << entry for entry, lives in enumerate(table))
    starts, effort = starting_wires(wanted), 0
    results: list[tuple[int, int, int, Circuit]] = []  # the cost, the start and the try come first
    for number in range(_MOST_TRIES):
        # Each start is tried once, and then the one that has done best gets every other try.
        is_repeat = number >= len(starts) and number % 2
        start = min(results)[1] if is_repeat else number // (1 + (number >= len(starts))) % len(starts)
        attempt = GreedyTry(starts[start].copy(), Random(number))
        wire, is_inverted = attempt.fit(wanted, EVERY_CASE ^ wanted)
        circuit = attempt.wires.circuit(attempt.wires.invert(wire) if is_inverted else wire)
        results.append((cost(circuit), start, number, circuit))
        if (effort := effort + attempt.effort) > _EFFORT:
            break
    return min(results)[-1]
