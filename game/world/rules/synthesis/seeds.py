"""Wires that rules often need, offered before the search. Those that go unused cost nothing."""

from collections.abc import Sequence

from ..circuit import Op
from ..truth_table import BLOCK_OFFSETS, entry_of
from .wires import EVERY_CASE, SQUARE_WIRES, Wires


def starting_wires(wanted: int) -> list[Wires]:
    """From the richest start, which suits a rule near to counting, to the barest, which suits noise."""
    near = [square for square in BLOCK_OFFSETS if square != (0, 0) and _matters(square, wanted)]
    counted, paired, sided = Wires(), Wires(), Wires()
    for wires in (counted, paired):
        _offer_counts(wires, _sum(wires, near))
    for wires in (paired, sided):
        for dx, dy in near[: len(near) // 2]:
            for op in (Op.XOR, Op.AND, Op.OR):
                wires.gate(op, SQUARE_WIRES[dx, dy], SQUARE_WIRES[-dx, -dy])
    for is_corner in (False, True):
        _sum(sided, [(dx, dy) for dx, dy in near if bool(dx and dy) == is_corner])
    return [paired, counted, sided, Wires()]


def _matters(square: tuple[int, int], wanted: int) -> bool:
    return bool((wanted ^ wanted << entry_of([square])) & SQUARE_WIRES[square])


def _sum(wires: Wires, squares: Sequence[tuple[int, int]]) -> list[int]:
    """The binary digits of how many are alive, lowest first. Columns are added first, as they share gates."""
    ones, twos = [], []
    for column in (-1, 1, 0):
        if addends := [SQUARE_WIRES[column, dy] for dy in (-1, 1, 0) if (column, dy) in squares]:
            total, carries = _added(wires, addends)
            ones.append(total)
            twos += carries
    digits = []
    while ones:
        total, carries = _added(wires, ones)
        digits.append(total)
        ones, twos = twos + carries, []
    return digits


def _added(wires: Wires, addends: list[int]) -> tuple[int, list[int]]:
    """Their sum's lowest digit, and its carries."""
    total, carries = addends[0], []
    for index in range(1, len(addends), 2):
        carry = wires.gate(Op.AND, total, addends[index])
        total = wires.gate(Op.XOR, total, addends[index])
        for third in addends[index + 1 : index + 2]:
            carry = wires.gate(Op.OR, carry, wires.gate(Op.AND, total, third))
            total = wires.gate(Op.XOR, total, third)
        carries.append(carry)
    return total, carries


def _offer_counts(wires: Wires, digits: list[int]) -> None:
    """A wire for each count, and for each pair of counts."""
    cases = [EVERY_CASE]
    for digit in reversed(digits[:3]):
        cases = [wires.gate(Op.AND, case, half) for case in cases for half in (digit, wires.invert(digit))]
