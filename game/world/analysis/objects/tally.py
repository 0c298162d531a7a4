"""Splits a world into objects as Catagolue does: neighbours that each repeat alone are counted apart."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import chain, combinations, islice
from weakref import WeakKeyDictionary

from ....base.errors import LifeglowError
from ....base.geometry import Point
from ....base.grid import PLANE, Grid
from ....base.work import Heartbeat, Progress, ignore_progress
from ...cells.cell_set import CellSet
from ...patterns.apgcode import apgcode
from ...patterns.snapshot import Snapshot
from ...rules.abilities import raise_if_refused, why_not_census
from ...rules.rule import Rule
from ...rules.transforms import all_symmetries
from ..clusters import clusters
from ..walls import Walls
from .bodies import repeating_bodies
from .names import entry_for_code
from .orbits import Body, BodyGroup, Orbit, body_of
from .walled import is_spared

MAX_CENSUS_CELLS = 200_000
_MAX_CENSUS_DISTANCE = 10**18
# This is the cells times the generations, for one try at cutting a body in two.
_MAX_SPLIT_WORK = 1_000_000
_FEW_ISLANDS = 6

# An orbit belongs to one rule, so the rule need not be part of the key.
_SPLIT_CACHE: WeakKeyDictionary[Orbit, list[Body] | None] = WeakKeyDictionary()


@dataclass(frozen=True)
class Tally:
    """All the objects of one kind in a world."""

    apgcode: str
    name: str | None
    count: int
    cells: CellSet
    bodies: tuple[Body, ...] = field(default=(), compare=False, repr=False)


class ObjectCounter:
    """Counts the apgcodes in many lists of bodies, and splits each orbit only once."""

    def __init__(self, rule: Rule, heartbeat: Heartbeat) -> None:
        self._rule, self._heartbeat = rule, heartbeat
        self._codes: dict[Orbit, list[str]] = {}

    def count(self, bodies: list[Body]) -> Counter[str]:
        codes: list[str] = []
        for orbit, _, _ in bodies:
            if orbit not in self._codes:
                parts = split_body(Body(orbit, 0, 0), self._rule, self._heartbeat)
                self._codes[orbit] = [apgcode_of(part.orbit, self._rule) for part in parts]
            codes += self._codes[orbit]
        return Counter(codes)


def objects_now(world: Snapshot, progress: Progress = ignore_progress) -> list[Tally]:
    """Return the objects that would repeat on their own, commonest first."""
    live = world.live()
    raise_if_refused(why_not_census(live.rule, live.grid))
    check_size(live.cells)
    bodies = spared_bodies(live, Walls.of(world), lambda: progress(0.3))
    return tallies(bodies, live.rule, live.grid, lambda: progress(0.8))


def spared_bodies(live: Snapshot, walls: Walls, heartbeat: Heartbeat) -> list[Body]:
    """Return whatever would repeat if it were alone, and is not touched by a wall."""
    bodies = repeating_bodies(live.cells, live.rule, live.grid, heartbeat)
    if not walls:
        return bodies
    parts = (part for body in bodies for part in split_body(body, live.rule, heartbeat))
    return [part for part in parts if is_spared(part, walls, live.grid)]


def is_within_census_range(cells: CellSet) -> bool:
    box = cells.bounds
    return box is None or max(map(abs, (box.x, box.y, box.right, box.bottom))) <= _MAX_CENSUS_DISTANCE


def check_size(cells: CellSet) -> None:
    if cells.population > MAX_CENSUS_CELLS:
        raise LifeglowError(f"A census is for worlds of up to {MAX_CENSUS_CELLS:,} live squares.")
    if not is_within_census_range(cells):
        raise LifeglowError("A census is for worlds that lie within 10^18 squares of the centre.")


def tallies(bodies: list[Body], rule: Rule, grid: Grid, heartbeat: Heartbeat) -> list[Tally]:
    """Split the bodies into objects and count each kind, commonest first."""
    alike: dict[Orbit, list[Body]] = defaultdict(list)
    for body in bodies:
        alike[body.orbit].append(body)
    found: dict[str, list[Body]] = defaultdict(list)
    for orbit, wholes in alike.items():
        for part in split_body(Body(orbit, 0, 0), rule, heartbeat):
            copies = wholes if part.orbit is orbit else [part.moved(x, y) for _, x, y in wholes]
            found[apgcode_of(part.orbit, rule)] += copies
    rows = [
        Tally(code, name_of(code, rule), len(of_kind), BodyGroup(of_kind, grid).at(), tuple(of_kind))
        for code, of_kind in found.items()
    ]
    return sorted(rows, key=lambda row: (-row.count, row.apgcode))


def name_of(code: str, rule: Rule) -> str | None:
    entry = entry_for_code(code, rule)
    return entry.name if entry else None


@lru_cache(maxsize=4096)
def apgcode_of(orbit: Orbit, rule: Rule) -> str:
    return apgcode([set(phase) for phase in orbit.phases], orbit.moves, all_symmetries(rule))


def split_body(body: Body, rule: Rule, heartbeat: Heartbeat) -> Iterator[Body]:
    """Yield the smallest parts of a body that do alone what they do together."""
    waiting = [body]
    while waiting:
        whole = waiting.pop()
        if whole.orbit not in _SPLIT_CACHE:
            _SPLIT_CACHE[whole.orbit] = _cut(Body(whole.orbit, 0, 0), rule, heartbeat)
        if parts := _SPLIT_CACHE[whole.orbit]:
            waiting += [part.moved(whole.x, whole.y) for part in parts]
        else:
            yield whole


def _cut(whole: Body, rule: Rule, heartbeat: Heartbeat) -> list[Body] | None:
    """Return two or more parts that do alone exactly what they do together, or None."""
    cells, period = whole.at(), whole.orbit.period
    islands = list(clusters(cells, tuple(rule.neighbourhood.offsets), PLANE, heartbeat))
    if len(islands) == 1:
        return None
    sides = chain.from_iterable(combinations(islands, size) for size in range(1, len(islands) // 2 + 1))
    tries = islice(sides, max(len(islands), min(4096, _MAX_SPLIT_WORK // (len(cells) * period))))
    choices = chain(tries, _straight_cuts(islands, whole.orbit))
    halves = ([side, cells - side] for side in (set().union(*chosen) for chosen in choices))
    for groups in chain([islands], halves):
        parts = []
        for group in groups:
            heartbeat()
            part = body_of(group, rule, period)
            if part is None:
                break
            parts.append(part)
        else:
            if all(_add_up(parts, whole, generation) for generation in range(1, period + 1)):
                return parts
    return None


def _straight_cuts(islands: list[set[Point]], ship: Orbit) -> Iterator[list[set[Point]]]:
    """Yield the islands to one side of each line across or along a ship's path.

    A large ship has too many islands to try every choice.
    """
    if ship.moves and len(islands) > _FEW_ISLANDS:
        for direction in (ship.dx, ship.dy), (-ship.dy, ship.dx):
            ranked = sorted(islands, key=partial(_distance_along, direction))
            yield from (ranked[:count] for count in range(2, len(ranked) - 1))


def _distance_along(direction: Point, island: set[Point]) -> float:
    return sum(x * direction[0] + y * direction[1] for x, y in island) / len(island)


def _add_up(parts: list[Body], whole: Body, generation: int) -> bool:
    cells = [point for part in parts for point in part.at(generation)]
    return sorted(cells) == sorted(whole.at(generation))
