"""Golf's holes: the course in assets/arcade/holes.toml, and the endless holes that a seed generates.

An endless hole starts as a chain of objects that one shot clears. Loose objects are added out of that shot's
way, and the hole is accepted only if the solver can meet its par. Saves and friends rely on a seed always
giving the same holes, so the order of the random choices must not change.
"""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from itertools import islice
from operator import or_
from pathlib import Path
from typing import NamedTuple

from ...base.geometry import ORIENTATIONS, Point
from ...base.resources import ASSETS
from ...base.seeded_random import SeededRandom
from ...world.analysis.bit_field import BitField
from ...world.analysis.gliders import HEADINGS
from ...world.content.library import library
from ...world.content.pieces import read_piece
from ...world.content.toml_table import TomlTable
from ...world.rules.life import HIGHLIFE, LIFE
from ...world.rules.parse import parse_rule
from .aiming import Effect, hit_of, result_of
from .board import (
    GREEN,
    Shot,
    board_after,
    field_for,
    fire,
    fire_from_contact,
    objects,
    parse_shot,
)
from .game import Hole
from .solver import solve

HOLES_PER_ROUND = 18
_MAX_TITLE_LENGTH, _MAX_HINT_LENGTH = 20, 88  # Longer text does not fit the smallest window.

_ALL_OBJECTS = ("Block", "Beehive", "Boat", "Loaf", "Tub", "Pond", "Long boat", "Barge")
_BOUNCING_OBJECTS = ("Boat", "Long boat")
_FIRST_WORDS = ("Windy", "Quiet", "Crooked", "Hidden", "Sunny", "Misty", "Lucky", "Wild", "Old", "Far")
_LAST_WORDS = ("Meadow", "Hollow", "Ridge", "Harbour", "Orchard", "Corner", "Creek", "Dunes", "Garden")
_MIN_OBJECTS, _MAX_OBJECTS = 3, 7
_MIN_CELLS_BETWEEN_OBJECTS = 3
_PLACEMENT_TRIES = 40
_MAX_LINK_GENERATIONS = 160  # A chain's next object must be cleared within this time.
_BOUNCE_GENERATIONS = 32  # By then a bounced glider is on its way again.


@cache
def course() -> tuple[Hole, ...]:
    return read_holes(ASSETS / "arcade" / "holes.toml")


def read_holes(path: Path) -> tuple[Hole, ...]:
    file = TomlTable.from_path(path)
    holes = tuple(map(_read_hole, file.tables("hole")))
    file.finish()
    if not holes:
        raise file.error("there is no [[hole]].")
    return holes


def _read_hole(table: TomlTable) -> Hole:
    field, board = field_for(table.parsed("rule", parse_rule, "B3/S23")), 0
    for piece in table.tables("pieces", "piece"):
        cells = read_piece(piece, GREEN)
        if not (cells.bounds and GREEN.covers(cells.bounds)):
            raise piece.error("this is not on the green.")
        board |= field.pack(cells.points())
    if not board or field.after(board, 2) != board:
        raise table.error("there must be some, and they must keep still or blink.", "pieces")
    title = table.text("title", max_length=_MAX_TITLE_LENGTH)
    hint_line = table.text("line", max_length=_MAX_HINT_LENGTH)
    prize = tuple(key for each in table.tables("prize", "prize") for key in _read_hits(each))
    trick, flags = _read_shots(table, "trick"), _read_shots(table, "flags")
    return Hole(title, hint_line, field, board, trick, flags, prize, table.flag("free_undos"))


def _read_hits(table: TomlTable) -> list[str]:
    """Return the keys of the hits that some shots make on one piece."""
    field = field_for(table.parsed("rule", parse_rule, "B3/S23"))
    board = field.pack(read_piece(table, GREEN).points())
    hits = [hit_of(field, board, shot) for shot in _read_shots(table, "shots")]
    if not hits or not all(hits):
        raise table.error("there must be some, and each must hit the piece.", "shots")
    return [hit.key for hit in hits if hit]


def _read_shots(table: TomlTable, key: str) -> tuple[Shot, ...]:
    texts = table.texts(key)
    shots = tuple(filter(None, (parse_shot(text.upper()) for text in texts)))
    if len(shots) < len(texts):
        raise table.error('write each shot as a heading and a lane across the green, such as "SE 12".', key)
    return shots


class _Chain(NamedTuple):
    """Objects that one shot clears. The shot's frames are kept, so that it need not be fired again."""

    board: int
    shot: Shot
    frames: list[int]


@lru_cache(maxsize=40)
def endless_hole(seed: int, number: int) -> Hole:
    """Generate hole `number`, counting from 1. It is slow, so call it in a job."""
    random, field = SeededRandom("golf", seed, number), field_for(LIFE if number % 4 else HIGHLIFE)
    title = f"{random.pick(_FIRST_WORDS)} {random.pick(_LAST_WORDS)}"
    object_count = min(_MAX_OBJECTS, _MIN_OBJECTS + number // 3)
    bounces = min(3, 1 + number // 5) if number % 2 else 0
    while True:
        if (chain := _make_chain(field, random, bounces)) is None:
            continue
        chain_length = len(objects(field, chain.board))
        loose = _scatter_objects(field, random, object_count - chain_length, reduce(or_, chain.frames))
        board = chain.board | loose
        if len(objects(field, board)) < object_count or board_after(field, board, chain.shot) != loose:
            continue
        if solve(field, board) and (later_shots := solve(field, loose)) is not None:
            means = "by bouncing" if bounces else "with an explosion that is in your book"
            hint_line = f"One shot can take {chain_length} of these, {means}."
            return Hole(title, hint_line, field, board, (chain.shot, *later_shots))


def _make_chain(field: BitField, random: SeededRandom, bounces: int) -> _Chain | None:
    """Try to make a chain with that many bounces. With none, an explosion takes a second object."""
    names, wanted = (_BOUNCING_OBJECTS, Effect.BOUNCES) if bounces else (_ALL_OBJECTS, Effect.EXPLODES)
    board = _random_object(field, random, names, _random_cell(random, margin=6))
    (x, y), heading = field.middle(board), random.pick(list(HEADINGS.values()))
    for offset in random.shuffled(range(-7, 8)):
        hit = hit_of(field, board, shot := Shot.through(heading, x + offset, y))
        if hit and result_of(field, hit.contact.ship, hit.target).effect is wanted:
            break
    else:
        return None
    chain: _Chain | None = _Chain(board, shot, fire(field, board, shot).frames)
    for links_to_come in reversed(range(max(1, bounces))):
        chain = chain and _extend_chain(field, random, chain, bounces > 0, must_bounce=links_to_come > 0)
    return chain


def _extend_chain(
    field: BitField, random: SeededRandom, chain: _Chain, is_bouncing: bool, must_bounce: bool
) -> _Chain | None:
    """Try to add an object in the way of the chain's last glider, or of its explosion."""
    board, shot, frames = chain
    links = objects(field, board)
    last_hit = max(time for time, cells in enumerate(frames) if any(link & cells == link for link in links))
    path_before = reduce(or_, frames[: last_hit + (_BOUNCE_GENERATIONS if is_bouncing else 1)])
    path_after = reduce(or_, frames[last_hit : last_hit + (150 if is_bouncing else 40)])
    taken = field.grown(board, _MIN_CELLS_BETWEEN_OBJECTS) | field.grown(path_before, 2)
    if not (free_cells := field.points(field.grown(path_after, 2) & field.mask_of(GREEN) & ~taken)):
        return None
    names = _BOUNCING_OBJECTS if must_bounce else _ALL_OBJECTS
    tried_links = set()
    for _ in range(_PLACEMENT_TRIES * (5 if must_bounce else 1)):
        link = _random_object(field, random, names, random.pick(free_cells), taken)
        if not link or link in tried_links:
            continue
        tried_links.add(link)
        flight = fire_from_contact(field, board | link, shot, last_hit + _MAX_LINK_GENERATIONS)
        if flight and not flight.final_cells and flight.has_escaped_glider == must_bounce:
            approach = islice(field.frames(board | link | field.pack(shot.glider)), flight.first_generation)
            return _Chain(board | link, shot, [*approach, *flight.frames])
    return None


def _scatter_objects(field: BitField, random: SeededRandom, count: int, avoid: int) -> int:
    """Return up to `count` objects that keep their distance from `avoid` and from each other."""
    taken, loose = field.grown(avoid, _MIN_CELLS_BETWEEN_OBJECTS), 0
    for _ in range(_PLACEMENT_TRIES):
        cells = _random_object(field, random, _ALL_OBJECTS, _random_cell(random, margin=2), taken)
        if len(objects(field, loose)) < count:
            loose, taken = loose | cells, taken | field.grown(cells, _MIN_CELLS_BETWEEN_OBJECTS)
    return loose


def _random_cell(random: SeededRandom, margin: int) -> Point:
    box = GREEN.grown(-margin)
    return box.x + random.below(box.width), box.y + random.below(box.height)


def _random_object(
    field: BitField, random: SeededRandom, names: Sequence[str], centre: Point, taken: int = 0
) -> int:
    """Return one of the named objects, turned at random, or 0 if there is no room for it there."""
    shape = random.pick(ORIENTATIONS).apply_to_points(_object_shapes()[random.pick(names)])
    points = [(centre[0] + x, centre[1] + y) for x, y in shape]
    cells = field.pack(points)
    return cells if all(GREEN.contains(x, y) for x, y in points) and not cells & taken else 0


@cache
def _object_shapes() -> dict[str, list[Point]]:
    entries = (entry for entry in library() if entry.name in _ALL_OBJECTS)
    return {entry.name: sorted(entry.cells.centred_on().points()) for entry in entries}
