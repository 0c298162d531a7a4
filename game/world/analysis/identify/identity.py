"""What a pattern was found to be, and its description in plain words."""

from math import gcd
from typing import NamedTuple

from ....base.counts import join_words, pluralise
from ...content.library import usual_name

PERIODIC_KINDS = ("still life", "oscillator", "spaceship")
_SIX_HEADINGS = ("to the right", "down-right", "down-left", "to the left", "up-left", "up-right")


class FiredShips(NamedTuple):
    """The ships of one kind that a machine fires in one period."""

    ships: int
    name: str | None
    period: int


class Identity(NamedTuple):
    """The answer of Identify. The command line writes its fields, all but `salvo`, as JSON keys."""

    kind: str
    period: int | None = None  # For "settles", this is the period of what is left.
    dx: int | None = None
    dy: int | None = None
    apgcode: str | None = None
    name: str | None = None
    generation: int | None = None  # It died or settled at this generation.
    looked: int = 0  # This many generations were examined.
    credit: str | None = None
    grid: str = "plane"  # The answer holds on this grid.
    emits: tuple[str, ...] = ()  # These are the apgcodes of the ships that a gun or a rake fires.
    # It narrows the kind to "rake", "breeder", "methuselah" or "pseudo still life".
    detail: str | None = None
    salvo: tuple[FiredShips, ...] = ()  # It has an entry for each of `emits`.

    @property
    def is_periodic(self) -> bool:
        return self.kind in PERIODIC_KINDS


def describe(identity: Identity, on_hexagons: bool = False) -> str:
    period, generation = identity.period or 1, identity.generation or 0
    every = "every step" if period == 1 else f"every {period:,} steps"
    dx, dy = identity.dx or 0, identity.dy or 0
    travel = f"{_describe_displacement(dx, dy)} {every} ({format_speed(dx, dy, period)})" if dx or dy else ""
    if travel and on_hexagons:
        legs = _hexagonal_legs(dx, dy)
        way = " and ".join(f"{pluralise(length, 'hexagon')} {heading}" for length, heading in legs)
        travel = f"{way} {every} ({format_speed(dx, dy, period, on_hexagons)})"
    looked = pluralise(identity.looked, "step")
    shots = join_words([_describe_ships(shot) for shot in identity.salvo])
    methuselah = "Methuselah. " * (identity.detail == "methuselah")
    match identity.kind:
        case "still life" if identity.detail:
            return "Pseudo still life. It never changes, and nor would its parts alone."
        case "still life":
            return "Still life. It never changes."
        case "oscillator":
            return f"Oscillator. Repeats {every}."
        case "spaceship":
            return f"Spaceship. Moves {travel}."
        case "gun" if shots:
            return f"Gun. Fires {shots} {every}."
        case "gun":
            return f"Gun. Fires spaceships, and repeats {every}."
        case "puffer" if identity.detail == "rake":
            return f"Rake. Moves {travel}, and fires {f'{shots} in that time' if shots else 'spaceships'}."
        case "puffer" if shots:
            return f"Puffer. Moves {travel}, leaving a trail, and fires {shots} in that time."
        case "puffer":
            return f"Puffer. Moves {travel}, leaving a trail."
        case "replicator":
            return f"Replicator. Becomes copies of itself in {pluralise(period, 'step')}."
        case "dies":
            ending = f"{methuselah}Dies out after {pluralise(generation, 'step')}."
            return ending if generation else "Nothing is alive."
        case "settles":
            then = f"moves {travel}" if travel else "keeps still" if period == 1 else f"repeats {every}"
            what = "Apart from any ships that leave, it then" if identity.dx is None else "It then"
            return f"{methuselah}Settles after {pluralise(generation, 'step')}. {what} {then}."
        case "grows" if identity.detail == "breeder":
            return "Breeder. Its population grows with the square of the time."
        case "grows":
            return f"Grows. It was still spreading after {looked}."
        case _ if not identity.looked:
            return "Unknown. It is too large to examine."
        case _:
            return f"Unknown. No answer showed in {looked}."


def _describe_ships(shot: FiredShips) -> str:
    name = usual_name(shot.name)
    if name is None:
        return f"{pluralise(shot.ships, 'spaceship')} of period {shot.period:,}"
    if name.lower() == "glider" or name.endswith("weight spaceship"):
        return pluralise(shot.ships, name.lower())
    return f"{pluralise(shot.ships, 'spaceship')} ({name})"  # A proper name has no safe plural.


def _describe_displacement(dx: int, dy: int) -> str:
    across, down = "to the right" if dx > 0 else "to the left", "down" if dy > 0 else "up"
    if not dy:
        return f"{pluralise(abs(dx), 'square')} {across}"
    first = f"{pluralise(abs(dy), 'square')} {down}"
    if not dx:
        return first
    return f"{first} and {across}" if abs(dx) == abs(dy) else f"{first} and {abs(dx):,} {across}"


def _hexagonal_legs(dx: int, dy: int) -> list[tuple[int, str]]:
    """Return the shortest way there, along one or two of the six headings as they are drawn."""
    turns = 0
    while not 0 <= dy < dx:
        dx, dy, turns = dy, dy - dx, turns + 1
    legs = (dx - dy, _SIX_HEADINGS[turns]), (dy, _SIX_HEADINGS[(turns + 1) % 6])
    return [leg for leg in legs if leg[0]]


def format_speed(dx: int, dy: int, period: int, on_hexagons: bool = False) -> str:
    """Format a speed as a share of c, which is one cell per generation."""
    if on_hexagons:
        dx, dy = sum(length for length, _ in _hexagonal_legs(dx, dy)), 0
    far, near = sorted((abs(dx), abs(dy)), reverse=True)
    if near not in (0, far):
        return f"({far},{near})c/{period}"
    common = gcd(far, period)
    cells, steps = far // common, period // common
    return ("c" if cells == 1 else f"{cells}c") + ("" if steps == 1 else f"/{steps}")
