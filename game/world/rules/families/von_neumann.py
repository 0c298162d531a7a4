"""John von Neumann's 29 states, in which he designed a machine that builds itself. Numbered as in Golly."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntFlag
from functools import cache

import numpy as np

from ....base.geometry import UPRIGHT, Bitmap
from ..neighbourhood import VON_NEUMANN
from ..rule import ARROWS, Case, Description, Rule, State

_DIRECTIONS = {"east": (1, 0), "north": (0, -1), "west": (-1, 0), "south": (0, 1)}
_ORDINARY, _SPECIAL, _CONFLUENT = 9, 17, 25  # These are the first states of each wire and of junctions.
_STATE_COUNT = 29
_EXCITED = 4  # A wire's state is this much higher while it carries a pulse.
# States 1 to 8 are parts that are still being built. Each has received these pulses (1) and pauses (0).
_RECEIVED = ("", "0", "1", "00", "01", "10", "11", "000")
# These longer sequences each finish a part.
_COMPLETE_SEQUENCES = ("0000", "0001", "001", "010", "011", "100", "101", "110", "111")
_FINISHED_STATES = dict(zip(_COMPLETE_SEQUENCES, (9, 10, 11, 12, 17, 18, 19, 20, _CONFLUENT), strict=True))

# The numbers are the cell's state, its western neighbour's state, and its next state.
_CASES = tuple(
    Case(name, caption, bytes([0, 0, 0, west, own, 0, 0, 0, 0]), becomes)
    for name, caption, own, west, becomes in (
        ("Carrying", "A wire takes the pulse that points at it", 9, 13, 13),
        ("Resting", "With no new pulse, a wire rests", 13, 9, 9),
        ("Joining", "A junction takes a pulse if all its wires bring one", 25, 13, 26),
        ("Splitting", "A junction feeds each wire that does not point at it", 9, 27, 13),
        ("Waking", "A pulse into empty space starts a new part", 0, 13, 1),
        ("Building", "Later pulses and pauses choose the part", 7, 13, 25),
        ("Destroying", "A pulse from the other kind of wire destroys it", 9, 21, 0),
    )
)


class _Input(IntFlag):
    NONE = 0
    PULSE = 1
    DESTROYING = 2
    SILENT = 4  # An ordinary wire points at a junction, and has no pulse.


def _states() -> tuple[State, ...]:
    growing = [
        State(f"growing {received}".strip(), colour=(255, 90 + 18 * n, 70))
        for n, received in enumerate(_RECEIVED)
    ]
    wires = [
        State(f"{kind} {way}{pulse}", colour=(red + 14 * turn, green + 14 * turn, blue), arrow=ARROWS[turn])
        for kind, colours in (
            ("wire", ((60, 80, 220), (60, 210, 130))),
            ("special wire", ((190, 40, 70), (205, 90, 255))),
        )
        for pulse, (red, green, blue) in zip(("", ", pulse"), colours, strict=True)
        for turn, way in enumerate(_DIRECTIONS)
    ]
    junctions = [
        State(f"junction{pulse}", colour=(255, 150 + 35 * n, 40 + 60 * n))
        for n, pulse in enumerate(("", ", pulse arriving", ", pulse leaving", ", two pulses"))
    ]
    return (State("empty", is_alive=False), *growing, *wires, *junctions)


@dataclass(frozen=True)
class VonNeumannRule(Rule):
    neighbourhood = VON_NEUMANN
    symmetries = (UPRIGHT,)
    fills_empty_space = False
    states = _states()

    @classmethod
    def parse(cls, notation: str) -> VonNeumannRule | None:
        return cls() if notation in ("jvn29", "jvn-29") else None

    def __str__(self) -> str:
        return "JvN29"

    def next(self, padded: Bitmap) -> Bitmap:
        return _tables()[1].take(padded[1:-1, 1:-1] * np.uint8(8) + _inputs(padded))

    def describe(self) -> Description:
        return Description(
            summary="Wires carry pulses the way that they point, and junctions join and split them. "
            "Pulses that run into empty space spell out a new part, and the other kind of wire destroys it.",
            cases=_CASES,
            notation_help="JvN29 is short for John von Neumann’s 29 states.",
            looks_at="Itself and the 4 squares that share a side with it.",
            update="next = what its state makes of the pulses that reach it",
            compared_with_life="It has 29 states where Life has two, "
            "chosen so that a machine can build any other.",
        )

    def reason(self, around: Bitmap) -> str:
        own, inputs = int(around[1, 1]), _Input(_inputs(around).item())
        before, after = (self.states[state].name for state in (own, self.next(around).item()))
        if _Input.DESTROYING in inputs:
            return f"It is “{before}”, and a pulse from the wrong kind of wire will destroy it."
        if _Input.SILENT in inputs and _Input.PULSE in inputs:
            cause = "only some of its wires bring a pulse"
        else:
            cause = "a pulse reaches it" if _Input.PULSE in inputs else "no pulse reaches it"
        fate = "stays so" if before == after else f"will be “{after}”"
        return f"It is “{before}”, and {cause}, so it {fate}."


def _inputs(padded: Bitmap) -> Bitmap:
    own = padded[1:-1, 1:-1]
    pairs = own.astype(np.uint16) * np.uint16(_STATE_COUNT)
    (height, width), inputs = own.shape, np.zeros_like(own)
    for table, (dx, dy) in zip(_tables()[0], _DIRECTIONS.values(), strict=True):
        inputs |= table.take(pairs + padded[1 + dy :, 1 + dx :][:height, :width])
    return inputs


@cache
def _tables() -> tuple[Bitmap, Bitmap]:
    """Return two tables: the input by side and pair of states, and the next state by state and inputs."""
    every = range(_STATE_COUNT)
    by_side = [[_input(own, other, side) for own in every for other in every] for side in range(4)]
    next_states = [_next_state(own, _Input(inputs)) for own in every for inputs in range(8)]
    return np.array(by_side, np.uint8), np.array(next_states, np.uint8)


def _input(own: int, other: int, side: int) -> _Input:
    """Return the input that a cell gets from the neighbour on one side."""
    is_wire = _ORDINARY <= own < _CONFLUENT
    is_output = is_wire and (own - _ORDINARY) % 4 == side
    if other >= _CONFLUENT:
        return _Input(is_wire and not is_output and (other - _CONFLUENT) // 2)
    if other < _ORDINARY or (other - _ORDINARY) % 4 != (side + 2) % 4:
        return _Input.NONE
    is_special = other >= _SPECIAL
    if not (other - _ORDINARY) & _EXCITED:
        return _Input.SILENT if own >= _CONFLUENT and not is_special else _Input.NONE
    if own >= _ORDINARY and is_special != (_SPECIAL <= own < _CONFLUENT):
        return _Input.DESTROYING
    return _Input.NONE if is_output else _Input.PULSE


def _next_state(own: int, inputs: _Input) -> int:
    pulse = inputs == _Input.PULSE
    if _Input.DESTROYING in inputs:
        return 0
    if own >= _CONFLUENT:
        return _CONFLUENT + (own - _CONFLUENT) % 2 * 2 + pulse
    if own >= _ORDINARY:
        return _ORDINARY + ((own - _ORDINARY) & ~_EXCITED) + _EXCITED * pulse
    if not own:
        return int(pulse)
    received = f"{_RECEIVED[own - 1]}{pulse:d}"
    return _FINISHED_STATES.get(received) or 1 + _RECEIVED.index(received)
