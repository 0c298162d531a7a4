"""Births and survivals as a circuit.

Full adders count the eight neighbours as  ones + 2·pairs,  with pairs from 0 to 4. For each number of
pairs the rule is a function of just `ones` and the cell itself, and those five functions are chosen
among by exclusive-or. Constants fold away, so Life takes 19 gates and no rule takes twice that.
"""

from functools import lru_cache

from ...circuit import ABOVE, BELOW, HERE, Circuit, Netlist


@lru_cache(maxsize=512)
def counting_circuit(birth: frozenset[int], survival: frozenset[int]) -> Circuit:
    net = Netlist()
    ends_low, ends_high = net.xor(ABOVE, BELOW), net.both(ABOVE, BELOW)
    column_low, column_high = net.xor(ends_low, HERE), net.either(ends_high, net.both(ends_low, HERE))
    ones, carry, _ = net.add_sides(column_low, ends_low)
    twos, fours, mixed = net.add_sides(column_high, ends_high)

    # pairs = carry + twos + 2·fours
    doubled = net.both(carry, twos)
    is_odd, is_two_or_more, is_four = (
        net.xor(carry, twos),
        net.either(doubled, fours),
        net.both(doubled, fours),
    )
    at = [_truth_table(birth, survival, pairs) for pairs in range(5)]

    def function(table: int) -> int:
        return net.function_of(ones, HERE, table)

    if_odd = function(at[0] ^ at[1])
    if at[2] == at[3]:  # as in Life; an odd number of pairs is 1 exactly when `mixed` and `carry` differ
        if_odd = net.both(if_odd, net.xor(mixed, carry))
    else:
        if_odd = net.xor(if_odd, net.both(fours, function(at[0] ^ at[1] ^ at[2] ^ at[3])))
    result = net.xor(function(at[0]), net.both(is_odd, if_odd))
    result = net.xor(result, net.both(is_two_or_more, function(at[0] ^ at[2])))
    # Four pairs leave no room for a ninth neighbour, so only the table's cases without `ones` matter.
    if_four = (at[2] ^ at[4]) & 0b0101
    return net.gates_for(net.xor(result, net.both(is_four, function(if_four * 3))))


def _truth_table(birth: frozenset[int], survival: frozenset[int], pairs: int) -> int:
    """Bit (ones + 2·alive) tells whether such a cell lives."""
    return sum((2 * pairs + case % 2 in (survival if case >= 2 else birth)) << case for case in range(4))
