import random

from game.rules.circuit import Op
from game.rules.families.totalistic import TotalisticRule
from game.rules.life import LIFE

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
