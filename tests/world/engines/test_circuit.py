import random

import pytest

from game.world.rules.circuit import SHIFTS, Op, cost
from game.world.rules.families.totalistic import TotalisticRule
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from game.world.rules.synthesis import synthesise_circuit
from game.world.rules.truth_table import live_offsets
from tests.two_state_rules import FAMILIES, random_rule

# One integer holds all 512 neighbourhoods side by side, three bits each, with the cell in the middle bit.
ROWS = [sum((case >> 3 * row & 7) << 3 * case for case in range(512)) for row in range(3)]
MIDDLES = sum(2 << 3 * case for case in range(512))
CASES_BY_STATE = {
    (alive, count): sum(
        2 << 3 * case for case in range(512) if case >> 4 & 1 == alive and case.bit_count() - alive == count
    )
    for alive in (0, 1)
    for count in range(9)
}
OPERATIONS = {
    Op.AND: lambda a, b: a & b,
    Op.OR: lambda a, b: a | b,
    Op.XOR: lambda a, b: a ^ b,
    Op.NOT: lambda a, _: ~a,
    Op.LEFT: lambda a, _: a << 1,
    Op.RIGHT: lambda a, _: a >> 1,
}


def check_rule(number):
    rule = TotalisticRule.of(*([n for n in range(9) if half >> n & 1] for half in divmod(number, 512)))
    wires = list(ROWS)
    for gate in rule.circuit:
        wires.append(OPERATIONS[gate.op](wires[gate.a], wires[gate.b]))
    expected = sum(cases for state, cases in CASES_BY_STATE.items() if rule.lives(*state))
    assert wires[-1] & MIDDLES == expected, rule
    assert len(rule.circuit) <= 2 * len(LIFE.circuit), rule


def test_circuits_decide_every_neighbourhood_with_at_most_twice_lifes_gates():
    everything = 2**18 - 1
    nearly_constant = [end ^ 1 << bit for end in (0, everything) for bit in range(18)]
    for number in [0, everything, *nearly_constant, *random.Random(1).sample(range(2**18), 10_000)]:
        check_rule(number)


@pytest.mark.parametrize(
    "table",
    [bytes(512), b"\1" * 512, b"\1\0" * 256, *(random_rule(family, 0).truth_table for family in FAMILIES)],
    ids=["never", "always", "not one corner", *FAMILIES],
)
def test_a_synthesised_circuit_decides_every_neighbourhood_and_shifts_only_columns(table):
    wires, is_column = list(ROWS), [True] * 3
    for op, a, b in synthesise_circuit(table):
        assert op not in SHIFTS or is_column[a]
        wires.append(OPERATIONS[op](wires[a], wires[b]))
        is_column.append(op not in (*SHIFTS, Op.NOT) and is_column[a] and is_column[b])
    for entry in range(512):
        case = sum(1 << 3 * (dy + 1) + dx + 1 for dx, dy in live_offsets(entry))
        assert wires[-1] >> 3 * case + 1 & 1 == table[entry]


@pytest.mark.parametrize("spelling", ["B3/S2-i34q", "B2-a/S12", "B2/S34H"])
def test_well_known_rules_get_short_circuits_and_the_same_each_time(spelling):
    rule = parse_rule(spelling)
    assert cost(rule.circuit) <= 2 * cost(LIFE.circuit)
    assert synthesise_circuit.__wrapped__(rule.truth_table) == rule.circuit
