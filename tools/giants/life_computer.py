"""A WireWorld computer that plays Life, and shows it on a screen of lamps.

The board circles in a long wire, row after row, an electron for each live cell. Taps on that wire give a
cell's eight neighbours at once. A sorting network moves their electrons to the top lanes, so that the
second lane means "2 or more", and three gates apply the rule. A copy of the wire runs past every lamp, and
once a lap a strobe has each lamp sample it. No wire crosses another.

A row's end joins the next row's start, and the rows of one generation run on into those of the
next. So it is true Life only for patterns that keep off the screen's edges.
"""

from game.world.cells.cell_set import CellSet

from .parts import library_cells
from .wireworld import (
    BEAT,
    EAST,
    HEAD,
    NORTH,
    SOUTH,
    TAIL,
    WEST,
    Circuit,
    Wire,
    double_electrons,
    lamp,
    merge,
    sampler,
    switch,
)

COLUMNS, ROWS, PITCH = 27, 15, 48
LAP = 512 * BEAT  # One generation of Life takes this long.
FIRST_PICTURE = 2 * LAP + 512  # At this generation every lamp shows the board as it was given.
_LANE = 12  # The network's lanes are this many cells apart.
_LOGIC = 100 + 70j  # The taps begin here. The screen is above row 0 and east of column 0.
_CLOCK, _COIL = 1100 + 50j, 180


def oscillators() -> CellSet:
    return library_cells("Kok's galaxy").moved(3, 3) | library_cells("Figure eight").moved(18, 4)


def life_computer(board: CellSet) -> CellSet:
    """Return the computer, loaded with `board`, in which (0, 0) is the screen's top left."""
    circuit = Circuit()
    taps = Wire(circuit, _LOGIC + WEST, -1).go(EAST)
    memory, shown = _memory(_next_state(taps))
    # The first cell is about to reach the fork to the screen, and the others follow.
    first = shown.time - 2
    for x, y in board.points():
        place = len(memory.path) - 1 - (memory.time - first) - BEAT * (x + COLUMNS * y)
        assert place > 0, "the board begins in the wire, and its last rows must be empty to fit"
        circuit.states |= {memory.path[place]: HEAD, memory.path[place - 1]: TAIL}

    strobe = Wire(circuit, _CLOCK + WEST, -1).go(EAST, 4 * NORTH).across_to(COLUMNS * PITCH + 6)
    lateness = _screen(shown.go(4 * NORTH).across_to(-6), strobe)
    _clock(circuit, _CLOCK).add_electrons([BEAT * (COLUMNS * ROWS - 1) - first + lateness])
    return circuit.cells()


def _next_state(taps: Wire) -> Wire:
    own = taps.fork().go(2 * NORTH, 2 * EAST).coil(BEAT * (COLUMNS + 1), EAST, NORTH, 40)
    time_at_zero = -int(_LOGIC.real) + BEAT * (COLUMNS + 1)
    ends, age = [], 0
    taps.go(2 * EAST)
    for older in (x + COLUMNS * y for y in range(3) for x in range(3) if (x, y) != (1, 1)):
        taps.go(_LANE * (EAST + SOUTH), EAST).coil(BEAT * (older - age), EAST, SOUTH, 80).go(2 * EAST)
        ends.append(taps.fork())
        age = older
    # From here on, the times of all lanes are those of the cell whose neighbours they carry.
    x = taps.end.real + 4
    lanes = [Wire(taps.circuit, end.across_to(x).end, time_at_zero + int(x)) for end in ends]
    own.go(2 * (EAST + SOUTH)).across_to(x)
    _align([own, *lanes])
    for layer in range(len(lanes)):
        for upper in range(layer % 2, len(lanes) - 1, 2):
            lanes[upper : upper + 2] = _sort_pair(lanes[upper], lanes[upper + 1])
        _align([own, *lanes])

    two, three, four = lanes[1:4]
    own.go(2 * EAST, _LANE * (EAST + SOUTH))
    _align([own, two, three, four])
    _, stays = _sort_pair(own, two)
    _align([stays, three, four])
    lives, _ = _sort_pair(stays, three)
    four.across_to(lives.end.real).go(4 * EAST, 12 * (EAST + NORTH))
    _align([lives, four])
    crowded_at, _ = lives.delay(10, EAST, NORTH).pass_gate(EAST, SOUTH)
    four.across_to(crowded_at.real).up_or_down_to(crowded_at.imag)
    return lives


def _sort_pair(upper: Wire, lower: Wire) -> tuple[Wire, Wire]:
    """Return two lanes: the upper carries the OR of these two, and the lower their AND."""
    lower.delay(4, EAST, SOUTH).go(6 * (EAST + NORTH), 2 * EAST)
    both, control, _ = switch(lower, EAST, NORTH)
    upper.across_to(control.real).fork().up_or_down_to(control.imag)
    upper.across_to(lower.end.real).delay(4, EAST, NORTH).go(2 * EAST, 2 * SOUTH)
    either = merge(upper, lower.go(8 * EAST, 2 * NORTH))
    return either.go(3 * (EAST + NORTH)), both.go(2 * (EAST + NORTH))


def _align(lanes: list[Wire]) -> None:
    """Bring the lanes to one column at one time."""
    x = max(lane.end.real for lane in lanes) + 1
    latest = max(lane.across_to(x).time for lane in lanes)
    for lane in lanes:
        lane.delay(latest - lane.time, EAST, SOUTH)


def _memory(result: Wire) -> tuple[Wire, Wire]:
    """Lead back to the taps, a lap after the cell left them. Return that wire, and a fork near its end."""
    row, west = _LOGIC.imag - 30, _LOGIC.real - 6
    east = result.go(10 * EAST).end.real + 66
    plain_way = (east - result.end.real) + (result.end.imag - row) + (east - west) + 30 + 6 - 4
    result.coil(LAP - result.time - int(plain_way), EAST, SOUTH, _COIL)
    shown = result.across_to(east).up_or_down_to(row).across_to(west + 4).fork()
    result.across_to(west).up_or_down_to(_LOGIC.imag).across_to(_LOGIC.real)
    assert result.time == LAP
    return result, shown


def _clock(circuit: Circuit, start: complex) -> Wire:
    """Lay a ring of one lap, which passes east through `start`."""
    width, height = 100, 100
    clock = Wire(circuit, start).go(4 * EAST)
    clock.coil(LAP - 2 * (width + 4 + height) + 4, EAST, SOUTH, _COIL).across_to(start.real + width)
    return clock.go(height * SOUTH, (width + 4) * WEST, height * NORTH, 3 * EAST)


def _screen(board: Wire, strobe: Wire) -> int:
    """Lay the lamps, and return how much longer the board takes than the strobe to reach the bottom right.

    Each lamp sees the board a beat later than the one to its east, and a row later than the one below.
    """
    lateness = []
    for row in range(ROWS):
        y = -row * PITCH
        strobes = strobe.up_or_down_to(y).fork()
        if row:
            board.go(2 * NORTH).coil(BEAT * COLUMNS, NORTH, WEST, 40)
        board_wire = board.up_or_down_to(y - 45).fork().across_to(COLUMNS * PITCH + 2).go(3 * SOUTH)
        for x in range((COLUMNS - 1) * PITCH, -1, -PITCH):
            lit, sampled_at, sampled = sampler(strobes.across_to(x + 41))
            tap = (
                board_wire.across_to(x + 46).fork().up_or_down_to(sampled_at.imag).across_to(sampled_at.real)
            )
            lateness.append(tap.time - sampled)
            board_wire.go(3 * WEST).delay(BEAT, WEST, SOUTH)
            lit = double_electrons(lit.go(2 * (EAST + NORTH), NORTH))
            lit.go(NORTH).across_to(x + 33).up_or_down_to(y - 21).across_to(x + 30)
            lamp(lit.circuit, complex(x + 16, y - 21), EAST, 15, 16)
    return lateness[0]
