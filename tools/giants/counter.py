"""A decimal counter in WireWorld, with a seven-segment display.

A digit is one electron, the pointer, in a loop of ten beats: its value is how late the pointer runs. A count
sends it once by a way that is a beat longer. A count that meets the pointer at 9 goes on as the carry.
Each segment has a ring of ten beats too, with an electron for each value at which it is lit. On every lap
the pointer samples that ring. No wire crosses another.
"""

from typing import NamedTuple

from game.world.cells.cell_set import CellSet

from .wireworld import (
    BEAT,
    EAST,
    LATCH_STOP,
    NORTH,
    SOUTH,
    WEST,
    Circuit,
    Wire,
    double_electrons,
    lamp,
    latch,
    merge,
    ring,
    sampler,
    switch,
)

DIGITS, PERIOD = 5, 1200
FIRST_PICTURE = 500  # At this generation it shows 0, and the first count has yet to come.
_LAP = 10 * BEAT
_PITCH = 144  # The digits are this many cells apart.
_HALF_LENGTH, _HALF_THICKNESS = 44, 11  # These measure a segment, with its gaps.
_DECODER_ROW, _LOOP_ROW, _COUNT_ROW = 154, 170, 198  # Row 0 is the middle of the display.


class Segment(NamedTuple):
    lit_at: str
    middle: complex  # It is measured in half lengths from the middle of the digit.
    row: int  # Its wire runs across this far above the decoders.
    lane: int  # Then it runs up this far east of the middle.


_SEGMENTS = (  # They are in the order of their decoders, from the east.
    Segment("02356789", -2j, 3, 70),
    Segment("01234789", 1 - 1j, 6, 66),
    Segment("2345689", 0, 9, 62),
    Segment("013456789", 1 + 1j, 12, 58),
    Segment("0235689", 2j, 15, 1),
    Segment("0268", -1 + 1j, 12, -58),
    Segment("045689", -1 - 1j, 9, -62),
)


def counter(nines: int = 0) -> CellSet:
    """Return the counter at 0, or with so many of its last digits at 9."""
    circuit = Circuit()
    clock = ring(circuit, 66 + (_COUNT_ROW + 16) * SOUTH, PERIOD, WEST, SOUTH)
    clock.add_electrons([PERIOD // 2])
    counts = Wire(circuit, clock.path[0], PERIOD // 2).go(4 * EAST).up_or_down_to(_COUNT_ROW)
    for digit in range(DIGITS):
        counts = _digit(counts, -digit * _PITCH, 9 if digit < nines else 0)
    return circuit.cells()


def _digit(counts: Wire, x: int, first: int) -> Wire:
    """Lay one digit, and return the wire of its carries."""
    circuit, began = counts.circuit, counts.across_to(x + 60).time
    burst = _burst(counts.across_to(x + 13))
    carries, asked_at, asked = switch(counts.across_to(x - 20), WEST, NORTH)

    # The pointer's times count from its passing the start of its loop.
    pointer = Wire(circuit, x - 1 + _LOOP_ROW * SOUTH).go(EAST)
    late, slipped_at, slipped = switch(pointer, EAST, SOUTH)
    pointer = merge(pointer.go(4 * EAST, 3 * NORTH), late.go(4 * EAST, 3 * SOUTH))
    shown = pointer.go(EAST, 4 * NORTH).fork()
    answer = pointer.go(3 * NORTH, 22 * WEST, 9 * SOUTH).fork()
    pointer.go(2 * SOUTH, EAST)
    answer.across_to(asked_at.real).up_or_down_to(asked_at.imag)

    zero = asked - answer.time + BEAT  # At 9, it answers just as a count asks.
    _start_pointer(circuit, x, zero + BEAT * first)
    straight = int(burst.end.imag - slipped_at.imag)
    burst.delay((zero + slipped - burst.time - straight) % BEAT, NORTH, WEST)
    burst.up_or_down_to(slipped_at.imag)

    shown.across_to(x + 68).up_or_down_to(_DECODER_ROW)
    for number, segment in enumerate(_SEGMENTS):
        lit_times = [zero + BEAT * int(value) for value in segment.lit_at]
        _segment(_decoder(shown.across_to(x + 56 - 18 * number), lit_times), x, segment)
    carries.go(4 * WEST).up_or_down_to(_COUNT_ROW).go(4 * WEST)
    straight = int(carries.end.real - (x + 60 - _PITCH))
    # This delay gives every digit the same timing.
    return carries.delay((began - carries.time - straight) % _LAP, WEST, NORTH)


def _start_pointer(circuit: Circuit, x: int, time: int) -> None:
    """Put the pointer in its loop. The loop's short way is traced again, as one wire, to find the place."""
    way = Wire(circuit, x - 1 + _LOOP_ROW * SOUTH).go(5 * EAST)
    way.pass_gate(EAST, SOUTH)
    way.go(8 * EAST, 4 * NORTH, 3 * EAST, 7 * NORTH, 22 * WEST, 11 * SOUTH, EAST)
    way.add_electrons([time])


def _burst(counts: Wire) -> Wire:
    """Turn each count into ten electrons, one of which is sure to meet the pointer."""
    stop = counts.fork().go(2 * NORTH).delay(_LAP + BEAT, NORTH, EAST)
    start = counts.go(7 * WEST).fork().go(9 * NORTH)
    stop.go(start.end + LATCH_STOP + SOUTH + EAST - stop.end, WEST + NORTH)
    return latch(start)


def _decoder(pointer: Wire, lit_times: list[int]) -> Wire:
    """Return a wire that is full of electrons while the segment is lit."""
    lit, sampled_at, sampled = sampler(pointer)
    memory = ring(pointer.circuit, sampled_at + 3 * EAST + 2 * NORTH, _LAP, NORTH, WEST)
    tap = Wire(pointer.circuit, memory.path[0]).go(SOUTH, SOUTH + WEST, 2 * WEST)
    memory.add_electrons(time + sampled - tap.time for time in lit_times)
    return double_electrons(lit.go(2 * NORTH))


def _segment(lit: Wire, x: int, segment: Segment) -> None:
    middle, reach = x + segment.middle * _HALF_LENGTH, _HALF_LENGTH - 4
    is_upright = bool(segment.middle.real)
    lamp(lit.circuit, middle, SOUTH if is_upright else EAST, reach, _HALF_THICKNESS, is_pointed=True)
    lit.up_or_down_to(_DECODER_ROW - 37 - segment.row).across_to(x + segment.lane)
    if is_upright:  # It joins a rib, and those on the west are a cell lower.
        lit.up_or_down_to(middle.imag + (segment.lane < 0)).across_to(middle.real)
    elif segment.middle.imag < 0:
        lit.up_or_down_to(middle.imag - _HALF_THICKNESS - 4).across_to(x).go(4 * SOUTH)
    else:
        lit.up_or_down_to(middle.imag).across_to(x)
