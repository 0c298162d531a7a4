"""Identifies a pattern, counts what it leaves, and searches random soups."""

from dataclasses import dataclass, field
from os import PathLike

from ..base.counts import MAX_JOBS
from ..base.errors import LifeglowError
from ..world.analysis.census import take_census
from ..world.analysis.census_places import places_of
from ..world.analysis.identify.effort import MAX_EXTRA_EFFORT, USUAL_EFFORT
from ..world.analysis.identify.figures import measure
from ..world.analysis.identify.on_grid import identify_on_grid
from ..world.analysis.search import soup_search
from ..world.analysis.search.batch import SoupKind
from ..world.analysis.ship_speeds import speed_text
from ..world.cells.soup import parse_symmetry
from ..world.content.library import usual_name
from ..world.patterns.pattern import Pattern as GamePattern
from ..world.patterns.snapshot import Snapshot
from .arguments import check_int, check_type, rule_from
from .patterns import Pattern
from .results import Census, Find, Identity, Place, Tally
from .world import World


def identify(subject: Pattern | World, *, further: int = 0) -> Identity:
    """Find what a pattern is, on its own grid. Each step of `further`, up to 5, allows 4 times the work."""
    start = snapshot_of(subject)
    if not 0 <= (further := check_int(further, "value of further")) <= MAX_EXTRA_EFFORT:
        raise LifeglowError(f"The value of further must be from 0 to {MAX_EXTRA_EFFORT}.")
    found = identify_on_grid(start, effort=USUAL_EFFORT + further)
    return Identity(
        kind=found.kind,
        period=found.period,
        dx=found.dx,
        dy=found.dy,
        generation=found.generation,
        apgcode=found.apgcode,
        name=found.name,
        usual_name=usual_name(found.name),
        detail=found.detail,
        emits=found.emits,
        **measure(start, found).figures._asdict(),
    )


def census(subject: Pattern | World) -> Census:
    """Run a copy on its own grid until it settles, and count the objects left."""
    start = snapshot_of(subject)
    found, live = take_census(start), start.live()
    return Census(
        generation=found.generation,
        population=found.population,
        settled=found.settled,
        unlisted=found.unlisted,
        objects=tuple(
            Tally(
                apgcode=row.apgcode, name=row.name, count=row.count, speed=speed_text(row.apgcode, live.rule)
            )
            for row in found.objects
        ),
        places=tuple(Place(**place._asdict()) for place in places_of(found.objects, live)),
    )


def snapshot_of(subject: object, argument_name: str = "subject") -> Snapshot:
    if isinstance(subject, World):
        subject = subject.to_pattern()
    if not isinstance(subject, Pattern):
        raise LifeglowError(
            f"The {argument_name} must be a Pattern or a World, not {type(subject).__name__}."
        )
    return subject._snapshot


@dataclass(frozen=True, kw_only=True)
class Search:
    """What the soups left, rarest object first. A soup that did not settle adds no objects."""

    soups: int
    unsettled: int
    objects: tuple[Find, ...]
    _soup_kind: SoupKind = field(repr=False)

    def soup(self, seed: int) -> Pattern:
        """Return the soup with that seed, under the search's rule and symmetry."""
        start = self._soup_kind.start(_int_at_least(0, seed, "seed"))
        return Pattern._of(GamePattern.of(start, f"Soup {seed}"))


def search(
    soups: int,
    *,
    rule: str = "Life",
    seed: int = 0,
    symmetry: str = "C1",
    jobs: int = 1,
    rules: str | PathLike[str] | None = None,
) -> Search:
    """Run soups on the plane, with seeds that count up from `seed`, in `jobs` processes."""
    kind = SoupKind(rule_from(rule, rules), parse_symmetry(check_type(symmetry, str, "symmetry")))
    if _int_at_least(1, jobs, "number of jobs") > MAX_JOBS:
        raise LifeglowError(f"The number of jobs may be at most {MAX_JOBS}.")
    count, first = _int_at_least(1, soups, "number of soups"), _int_at_least(0, seed, "seed")
    found = soup_search.search(count, kind.rule, first, int(jobs), symmetry=kind.symmetry)
    objects = tuple(Find(**vars(find)) for find in found.objects)
    return Search(soups=found.soups, unsettled=found.unsettled, objects=objects, _soup_kind=kind)


def _int_at_least(minimum: int, value: object, what: str) -> int:
    if (number := check_int(value, what)) < minimum:
        raise LifeglowError(f"The {what} must be {minimum} or more.")
    return number
