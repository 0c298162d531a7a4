"""Super rules, such as LifeSuper: History's 7 states, and 19 more for colours and labels, as in Golly.

The odd states are alive. Only walls change which cells live.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_

import numpy as np

from ....base.geometry import Bitmap
from ..circuit import NEVER, Bit, CircuitBit, CodeBit, Layering, any_of
from ..rule import WALL, Case, Description, State
from .history import HistoryRule

_MARKED_ALIVE, _MARKED, _START, _GATE_ALIVE, _GATE, _NO_TRAIL = 3, 4, 5, 7, 8, 13
_VANISHING, _REMOVABLE, _FIRST_LABEL, _HIDDEN = 14, 16, 18, 24
_STATE_COUNT = 26
_ALIVE = range(1, _STATE_COUNT, 2)
_WITH_TRAIL, _WITHOUT_TRAIL = (9, 11), range(_NO_TRAIL, _STATE_COUNT, 2)
_COLOURS = (*_WITH_TRAIL, *_WITHOUT_TRAIL)  # A newborn cell can inherit these.
_ERASED_BY_WALLS = (_GATE_ALIVE, _GATE, *range(_NO_TRAIL, _STATE_COUNT))

# Each label has the states that change it from next door, and what it then becomes.
_LABELS = {
    _REMOVABLE: ((*_ALIVE, _VANISHING), _VANISHING),
    18: ((22,), 22),
    20: ((18,), 18),
    22: ((20,), 20),
    _HIDDEN: ((*_ALIVE, _VANISHING, _FIRST_LABEL), _FIRST_LABEL),
}

# These give what each state becomes, before colours are inherited and labels change.
_IF_DEAD = (0, 2, 2, 4, 4, 4, WALL, 8, 8, 10, 10, 12, 12, 0, 0, 0, 16, 0, 18, 0, 20, 0, 22, 0, 24, 0)
_IF_ALIVE = tuple(
    state if state % 2 else {_MARKED: _MARKED_ALIVE, WALL: WALL, _GATE: _GATE_ALIVE}.get(state, 1)
    for state in range(_STATE_COUNT)
)
_NEXT_STATES = np.array([_IF_DEAD, _IF_ALIVE], np.uint8)
_IS_ERASED = np.isin(range(_STATE_COUNT), _ERASED_BY_WALLS)

# A set of states is held as a mask with a bit for each. The live states come first, to index a small table.
_MASKS = np.array([1 << state // 2 + (0 if state % 2 else len(_ALIVE)) for state in range(_STATE_COUNT)])
_MASKS = _MASKS.astype(np.int32)
_LIVE_MASK = (1 << len(_ALIVE)) - 1


@dataclass(frozen=True)
class SuperRule(HistoryRule):
    suffix = "Super"
    states = (
        *HistoryRule.states,
        State("gate, alive"),
        State("gate, empty", is_alive=False),
        State("blue, alive"),
        State("blue trail", is_alive=False),
        State("teal, alive"),
        State("teal trail", is_alive=False),
        State("no trail, alive"),
        State("vanishing label", is_alive=False),
        State("salmon, alive"),
        State("removable label", is_alive=False),
        State("orange, alive"),
        State("label 1", is_alive=False),
        State("cyan, alive"),
        State("label 2", is_alive=False),
        State("lime, alive"),
        State("label 3", is_alive=False),
        State("mint, alive"),
        State("hidden label", is_alive=False),
        State("rose, alive"),
    )

    def layering_for(self, states: Collection[int]) -> Layering | None:
        """Give each state that can arise a layer of its own, so that unused states cost nothing."""
        if max(states, default=0) <= WALL:
            return super().layering_for(states)
        if (circuit := self.base.circuit) is None:
            return None
        used, beside = _reachable(states), any_of(self.neighbourhood.offsets)
        layers = {state: CodeBit(index) for index, state in enumerate(used, 2)}
        alive = CodeBit(1)
        near: dict[int, Bit] = {state: CircuitBit(beside, layer) for state, layer in layers.items()}
        near_alive = CircuitBit(beside, alive)

        def own(*some: int) -> Bit:
            return _among(dict(layers), some)

        walled = _among(near, [WALL])
        lives = CircuitBit(circuit, alive) & ~(walled & (alive | own(*_ERASED_BY_WALLS)) | own(WALL))
        dead = ~lives
        spared = dead & ~walled
        after = dict.fromkeys(range(_STATE_COUNT), NEVER)
        after |= _newborn_formulas(lives & ~(alive | own(_MARKED, _GATE)), near)
        for state in set(used) - {WALL}:
            if _IF_ALIVE[state] != 1 or state == 1:
                after[_IF_ALIVE[state]] |= lives & own(state)
            remains = (spared if _IS_ERASED[state] else dead) & own(state)
            if state in _LABELS:
                causes, changed = _LABELS[state]
                touched = _among(near, set(causes) - set(_ALIVE)) | (near_alive if 1 in causes else NEVER)
                after[changed] |= remains & touched
                remains &= ~touched
            after[_IF_DEAD[state]] |= remains
        after[WALL] = own(WALL)
        filled = lives | _among(after, (state for state in used if state % 2 == 0))
        codes = [1 | state % 2 << 1 | 1 << layers[state].index if state in layers else 0 for state in after]
        return Layering(tuple(codes), (filled, lives, *(after[state] for state in used)), (0, 0, *used))

    def next(self, padded: Bitmap) -> Bitmap:
        if (highest := padded.max(initial=0)) <= WALL:
            return super().next(padded)
        state = padded[1:-1, 1:-1]
        after = _NEXT_STATES.take(self.base.next(padded & np.uint8(1)) * np.uint8(_STATE_COUNT) + state)
        if (walled := self._beside_walls(padded)) is not None:
            old = state[walled]
            kept = np.where(old & 1, _NEXT_STATES[0].take(old), after[walled])
            after[walled] = kept * ~_IS_ERASED.take(old)
        # Only newborn cells and labels depend on their neighbours' states, and they are usually few.
        depends = (after == 1) & (state != 1)
        if highest >= _REMOVABLE:
            depends |= (after >= _REMOVABLE) & (after & 1 == 0)
        places = np.flatnonzero(depends)
        width, cells = padded.shape[1], padded.ravel()
        corners = places + places // (width - 2) * 2
        near = np.zeros(len(places), np.int32)
        for dx, dy in self.neighbourhood.offsets:
            near |= _MASKS.take(cells[(1 + dy) * width + 1 + dx :].take(corners))
        so_far, (causes, changed) = after.take(places), _label_tables()
        label = np.where(near & causes.take(so_far), changed.take(so_far), so_far)
        after.put(places, np.where(so_far == 1, _newborn_table().take(near & _LIVE_MASK), label))
        return after

    def describe(self) -> Description:
        two_state, history = self.base.describe(), super().describe()
        more = "A newborn square takes its parents’ colour if they agree, and labels write on empty squares."
        births = (case for case in two_state.cases if case.becomes and not case.state and any(case.cells))
        orange = 17
        inherited = [
            Case("Colour", "Born in its parents’ colour", bytes(orange * n for n in case.cells), orange)
            for case in births
        ]
        return history._replace(
            summary=f"{history.summary} {more}",
            cases=(*history.cases, *inherited[:1]),
            compared_with_life=f"{history.compared_with_life} {more}",
            notation_help=f"{two_state.notation_help} "
            "Super at the end adds trails, marks, walls, colours and labels.",
        )

    def reason(self, around: Bitmap) -> str:
        state, after = int(around[1, 1]), self.next(around).item()
        near = {int(around[1 + dy, 1 + dx]) for dx, dy in self.neighbourhood.offsets}
        if WALL in near and state in _ERASED_BY_WALLS:
            return f"It touches a wall, so it will {'die' if state % 2 else 'be empty'}."
        if state == WALL:
            return super().reason(around)
        why, name = self.base.reason(around & np.uint8(1)), f"“{self.states[after].name}”"
        if WALL in near and state % 2:
            why = "It touches a wall, so it will die."
        if after == state:
            return why
        if state in (_MARKED_ALIVE, _MARKED, _START, _GATE_ALIVE, _GATE):
            return f"{why} It stays {'marked' if state < WALL else 'a gate'}."
        if state % 2:
            return f"{why} It leaves {f'a {self.states[after].name}' if after else 'no trail'}."
        if after % 2:
            return f"{why} Its parents make it {name}." if max(near) > WALL and after != 1 else why
        if state == _VANISHING:
            return "It is not born, and this label lasts for one step, so it will be empty."
        cause = self.states[min(near.intersection(_LABELS[state][0]))]
        beside = "a live square" if cause.is_alive else f"“{cause.name}”"
        return f"It is not born, but it touches {beside}, so it will be {name}."


def _mask(states: Iterable[int]) -> int:
    return sum(int(_MASKS[state]) for state in states)


@cache
def _newborn_table() -> Bitmap:
    """Return a newborn cell's state for each mask of its parents' states."""
    table = np.ones(_LIVE_MASK + 1, np.uint8)
    table[1:][np.arange(1, len(table)) & ~_mask([_GATE_ALIVE, *_WITHOUT_TRAIL]) == 0] = _NO_TRAIL
    for colour in _COLOURS:
        ignored = _GATE_ALIVE if colour in _WITH_TRAIL else _MARKED_ALIVE
        table[[_mask([colour]), _mask([colour, ignored])]] = colour
    return table


@cache
def _label_tables() -> tuple[np.ndarray, Bitmap]:
    """Return for each state the mask of the neighbours that change it, and what it then becomes."""
    labels = [_LABELS.get(state, ((), state)) for state in range(_STATE_COUNT)]
    masks = np.array([_mask(causes) for causes, _ in labels], np.int32)
    return masks, np.array([changed for _, changed in labels], np.uint8)


def _reachable(states: Collection[int]) -> list[int]:
    """Return the states, other than 0, that a world with these states may come to hold."""
    found = {1, *states}
    if found & {_GATE_ALIVE, _GATE, *_WITHOUT_TRAIL}:
        found.add(_NO_TRAIL)
    if found & {_VANISHING, _REMOVABLE}:  # No layer's formula may be a constant.
        found |= {_VANISHING, _REMOVABLE}
    if _HIDDEN in found:
        found.add(_FIRST_LABEL)
    found |= {_IF_DEAD[state] for state in found}
    found |= {_IF_ALIVE[state] for state in found}
    return sorted(found - {0})


def _among(bits: dict[int, Bit], states: Iterable[int]) -> Bit:
    return reduce(or_, (bits.get(state, NEVER) for state in states), NEVER)


def _newborn_formulas(born: Bit, near: dict[int, Bit]) -> dict[int, Bit]:
    """Return where each state is born. This is `_newborn_table` as formulas."""
    some_colour = two_colours = NEVER
    for colour in _COLOURS:
        two_colours |= some_colour & _among(near, [colour])
        some_colour |= _among(near, [colour])
    plain, marked, gate = (
        _among(near, [1, _START]),
        _among(near, [_MARKED_ALIVE]),
        _among(near, [_GATE_ALIVE]),
    )
    agreed = born & ~(two_colours | plain)
    with_trail, without_trail = agreed & ~marked, agreed & ~gate
    formulas = {
        colour: (with_trail if colour in _WITH_TRAIL else without_trail) & _among(near, [colour])
        for colour in _COLOURS
    }
    rest = born & ~_among(formulas, _COLOURS)
    mixed = rest & (gate | some_colour) & ~(plain | marked | _among(near, _WITH_TRAIL))
    formulas[_NO_TRAIL] |= mixed
    return formulas | {1: rest & ~mixed}
