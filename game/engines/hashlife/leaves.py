"""HashLife's base case: a rule's gates as straight-line code on one big integer."""

from collections.abc import Callable
from functools import lru_cache

from ...cells.quadtree.nodes import LEAF_SIDE, STRIDE, corner_mask
from ...rules.circuit import INPUTS, Circuit, Op

_EXPRESSIONS = {
    Op.AND: "{a} & {b}",
    Op.OR: "{a} | {b}",
    Op.XOR: "{a} ^ {b}",
    Op.NOT: "{a} ^ FULL",  # Python's ~ makes negative numbers, which are slower
    Op.LEFT: "{a} << 1",
    Op.RIGHT: "{a} >> 1",
}
_MARGIN = LEAF_SIDE // 2


@lru_cache(maxsize=64)
def leaf_stepper(gates: Circuit, generations: int) -> Callable[[int, int, int, int], int]:
    """From the bits of four leaves to those of the leaf at their centre, up to 8 generations on.

    Rows run into each other at their ends, but that damage spreads one cell a generation
    and so never reaches the centre. Each generation also drops the top row.
    """
    wires = [f"w{number}" for number in range(len(INPUTS) + len(gates))]
    values = [_EXPRESSIONS[gate.op].format(a=wires[gate.a], b=wires[gate.b]) for gate in gates]
    generation = [
        f"w1 = w0 >> {STRIDE}",
        f"w2 = w1 >> {STRIDE}",
        *(f"{wire} = {value}" for wire, value in zip([*wires[len(INPUTS) : -1], "w0"], values, strict=True)),
    ]
    spare_rows = _MARGIN - generations
    lines = [
        "def step(nw, ne, sw, se):",
        f"w0 = nw | ne << {LEAF_SIDE} | (sw | se << {LEAF_SIDE}) << {STRIDE * LEAF_SIDE}",
        *([f"w0 = w0 >> {STRIDE * spare_rows} & FULL"] if spare_rows else []),
        *generation * generations,
        f"return w0 >> {_MARGIN} & {corner_mask(LEAF_SIDE, LEAF_SIDE)}",
    ]
    full = (1 << STRIDE * (LEAF_SIDE + 2 * generations)) - 1
    made: dict[str, Callable[[int, int, int, int], int]] = {}
    exec("\n    ".join(lines), {"FULL": full}, made)
    return made["step"]
