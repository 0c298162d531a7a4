"""One try at a circuit. It seeks a wire, or one gate, that fits the undecided cases, or else divides them."""

from math import log2
from random import Random

from ..circuit import Op
from .wires import EVERY_CASE, Wires

Fit = tuple[int, bool]  # a wire, and whether it carries the opposite of what is wanted

_N_LOG_N = [n * log2(n) if n else 0.0 for n in range(513)]
_MOST_PAIRED = 40  # wires on each side of the search for one gate
_NOISE = 0.12  # how far a try may stray from the most informative wire
_PURE_BONUS = 1.5  # a wire that settles one side outright takes one gate, not two


class GreedyTry:
    def __init__(self, wires: Wires, chance: Random) -> None:
        self.wires, self.effort, self._chance = wires, 0, chance
        self._keeps_sides_apart = chance.random() < 0.5

    def fit(self, on: int, off: int) -> Fit:
        """A wire that is 1 in the cases `on` and 0 in those `off`, or the reverse. Others do not matter."""
        if not on or not off:
            return 0, bool(on)
        cases = on | off
        self.effort += len(self.wires.recipes)
        seen = {wire & cases: wire for wire in reversed(self.wires.recipes)}
        if on in seen or off in seen:
            return (seen[on], False) if on in seen else (seen[off], True)
        return self._one_gate(seen, on, off) or self._divided(self._best_divider(seen, on, off), on, off)

    def _one_gate(self, seen: dict[int, int], on: int, off: int) -> Fit | None:
        for wanted, is_inverted in ((on, False), (off, True)):
            for part in reversed(seen):
                if part ^ wanted in seen:
                    return self.wires.gate(Op.XOR, seen[part], seen[part ^ wanted]), is_inverted
            around = sorted((part for part in seen if part & wanted == wanted), key=int.bit_count)
            within = sorted((part for part in seen if part & wanted == part), key=int.bit_count, reverse=True)
            for index, a in enumerate(around[:_MOST_PAIRED]):
                for b in around[:index]:
                    if a & b == wanted:
                        return self.wires.gate(Op.AND, seen[a], seen[b]), is_inverted
            for index, a in enumerate(within[:_MOST_PAIRED]):
                for b in within[:index]:
                    if a | b == wanted:
                        return self.wires.gate(Op.OR, seen[a], seen[b]), is_inverted
        return None

    def _best_divider(self, seen: dict[int, int], on: int, off: int) -> int:
        ons, offs, n_log_n, random = on.bit_count(), off.bit_count(), _N_LOG_N, self._chance.random
        doubt = n_log_n[ons + offs] - n_log_n[ons] - n_log_n[offs]
        best, best_gain = 0, -1.0
        for part, wire in seen.items():
            if 0 < (size := part.bit_count()) < ons + offs:
                a = (part & on).bit_count()
                b, c, d = size - a, ons - a, offs - size + a
                gain = (
                    doubt + n_log_n[a] + n_log_n[b] + n_log_n[c] + n_log_n[d] - n_log_n[size] - n_log_n[c + d]
                )
                gain *= (1 + _NOISE * random()) * (1 if a and b and c and d else _PURE_BONUS)
                if gain > best_gain:
                    best, best_gain = wire, gain
        return best

    def _divided(self, divider: int, on: int, off: int) -> Fit:
        """Fit one side of the divider, and then mend the other."""
        sides = [divider, divider ^ EVERY_CASE]
        for side in sides:
            if not on & side or not off & side:
                is_on = bool(on & side)
                rest, is_inverted = self.fit(on & ~side, off & ~side)
                return self._forced(rest, side, divider, is_on != is_inverted), is_inverted
        first, second = sides if self._chance.random() < 0.5 else sides[::-1]
        base, is_inverted = self.fit(on & first, off & first)
        if is_inverted:
            on, off = off, on
        missed, extra = on & ~base, off & base
        if not extra:
            return self.wires.gate(Op.OR, base, self.exactly(missed, off)), is_inverted
        if not missed:
            return self.wires.gate(Op.AND, base, self.exactly(on, extra)), is_inverted
        if self._keeps_sides_apart and (missed | extra).bit_count() > min(
            (on & second).bit_count(), (off & second).bit_count()
        ):
            other = self.exactly(on & second, off & second)
            halves = self._forced(base, second, divider, False), self._forced(other, first, divider, False)
            return self.wires.gate(Op.OR, *halves), is_inverted
        wrong = missed | extra
        mend, is_mend_inverted = self.fit(wrong, (on | off) & second & ~wrong)
        mend = self._forced(mend, first, divider, is_mend_inverted)
        return self.wires.gate(Op.XOR, base, mend), is_inverted != is_mend_inverted

    def exactly(self, on: int, off: int) -> int:
        wire, is_inverted = self.fit(on, off)
        return self.wires.invert(wire) if is_inverted else wire

    def _forced(self, wire: int, side: int, divider: int, is_on: bool) -> int:
        """The wire, but on or off throughout one side of the divider."""
        mask = divider if (side == divider) == is_on else self.wires.invert(divider)
        return self.wires.gate(Op.OR if is_on else Op.AND, wire, mask)
