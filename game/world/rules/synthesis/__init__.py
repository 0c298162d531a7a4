"""Any truth table as a short circuit, by greedy tries that are the same on every run."""

from functools import lru_cache
from itertools import count
from random import Random
from typing import NamedTuple

from ..circuit import Circuit, cost
from ..truth_table import TruthTable
from .greedy import GreedyTry
from .seeds import starting_wires
from .wires import EVERY_CASE, Wires

_EFFORT = 80_000  # wires looked at, over all tries: a measure of time that never changes the result
_EFFORT_A_TRY = 300  # besides
_FRESH_SHARE = 0.6  # of that effort


class _Found(NamedTuple):
    circuit: Circuit
    wires: Wires
    result: int


@lru_cache(maxsize=256)
def synthesise_circuit(table: TruthTable) -> Circuit:
    """The first tries start afresh. The rest unpick part of the best so far, and mend it."""
    wanted = sum(lives << entry for entry, lives in enumerate(table))
    starts, chance, effort = starting_wires(wanted), Random(0), 0
    best: _Found | None = None
    for number in count():
        if best is None or number < len(starts) or effort < _FRESH_SHARE * _EFFORT:
            wires = starts[number % len(starts)].copy()
        else:
            wires = best.wires.unpicked(best.result, chance)
        greedy = GreedyTry(wires, chance)
        result = greedy.exactly(wanted, EVERY_CASE ^ wanted)
        circuit = wires.circuit(result)
        if best is None or cost(circuit) <= cost(best.circuit):
            best = _Found(circuit, wires, result)
        if (effort := effort + greedy.effort + _EFFORT_A_TRY) > _EFFORT:
            break
    assert best is not None
    return best.circuit
