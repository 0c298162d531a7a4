"""A ticker in Life, which writes a word in lightweight spaceships for ever.

Each row of dots has three guns that make a spaceship every 30 generations, and a loop of gliders between four
buckaroos. A duplicator copies each glider in the loop, and the copy shoots down one spaceship.
"""

from game.base.geometry import Box
from game.world.cells.cell_set import CellSet
from game.world.patterns.formats.rle import rle_cells

from .parts import after, library_cells
from .streams import NORTH_EAST, NORTH_WEST, PERIOD, SOUTH_EAST, SOUTH_WEST, Glider, Part, together

WORD = [
    "##.....####..######.######..#####..##......#####..##....##",
    "##......##...##.....##.....##...##.##.....##...##.##....##",
    "##......##...##.....##.....##......##.....##...##.##....##",
    "##......##...#####..#####..##.####.##.....##...##.##.##.##",
    "##......##...##.....##.....##...##.##.....##...##.##.##.##",
    "##......##...##.....##.....##...##.##.....##...##.########",
    "######.####..##.....######..#####..######..#####...##..##.",
]
DOTS = 68  # in a loop: the word and a gap
LAP = DOTS * PERIOD
DOT, ROW = PERIOD // 2, 17  # squares from one spaceship to the next, and from row to row
_STAGGER = 8 * DOT  # each row's machine is so far east of the one below

_GUN = Part(library_cells("Glider gun"), (Glider(SOUTH_EAST, 25 + 11j, -39),))
_BUCKAROO = Part(
    library_cells("Buckaroo").without(Box(0, 0, 3, 3)),
    (Glider(SOUTH_EAST, -1j, 2), Glider(NORTH_EAST, 16 - 7j, -59)),
)
# Dieter Leithner's duplicator, from the Life Lexicon. A glider passes through it, and makes a gap in a
# stream that runs north-east.
_FANOUT = rle_cells(
    "11$24b2o$24b2o4$25b3o$27bo$26bo3$9bobo$7bo3bo5b3o$2o5bo7bobo2bo2b2o$2o4bo4bo7b2o2bo2bo$7bo19bo$"
    "7bo3bo2b3o10bo$9bobo15bo$23bo2bo5b2o$23b2o7bobo$34bo$34b2o"
)
# These three meet to make a spaceship that flies west along row 0, and these shoot one down.
_MAKERS = Glider(NORTH_EAST, -5 + 4j, 0), Glider(NORTH_WEST, 1 + 1j, 2), Glider(SOUTH_WEST, -3 - 5j, 1)
_SHOT = Glider(NORTH_WEST, -80 + 12j, 6)
_LEGS = -10, 0, 213, 14  # how far along its stream each buckaroo is


def ticker() -> CellSet:
    """As it is when the whole word has just come out, with the bottom row of spaceships on row 0."""
    machine, entry = _row()
    places = [(_STAGGER * row, -ROW * row) for row in range(len(WORD))]
    cells = together(machine.moved(*place) for place in places)
    for dot in range(DOTS):
        for row, (line, place) in enumerate(zip(reversed(WORD), places, strict=True)):
            if line.ljust(DOTS)[(dot + row * _STAGGER // DOT) % DOTS] != "#":
                cells |= entry.cells().moved(*place)
        cells = after(cells, PERIOD)
    cells = after(cells, LAP + 5 * PERIOD)
    return cells.inside(Box(-DOTS * DOT - 10, -1000, 4000, 2000))


def _row() -> tuple[CellSet, Glider]:
    """With an empty loop. Gives also a glider on its way into the duplicator."""
    backs = 8, 8, -3
    guns = [_GUN.mirrored().firing(maker, back) for maker, back in zip(_MAKERS, backs, strict=True)]
    duplicator = _duplicator().on(_SHOT, -20, which=1)
    entry, _, stream = duplicator.gliders
    parts = [*guns, duplicator.cells]
    for along in _LEGS:
        reflector = _BUCKAROO.on(stream, along)
        parts.append(reflector.cells)
        stream = reflector.gliders[1]
    assert entry.lead_over(stream) == LAP
    return together(parts), entry._replace(age=entry.age % PERIOD - 2 * PERIOD)


def _duplicator() -> Part:
    """The stream with the gap shoots down a gun's gliders, so that one escapes for each gap."""
    copy = Glider(SOUTH_EAST, 75 + 41j, -256)
    cells = after(_FANOUT | _GUN.on(copy, -40).cells, 8 * PERIOD).inside(Box(0, -20, 60, 52))
    return Part(cells, (Glider(SOUTH_EAST, 6, 0), Glider(SOUTH_EAST, 69 + 58j, -237), copy))
