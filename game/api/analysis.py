"""What running a pattern shows about it."""

from ..base.errors import LifeglowError
from ..world.analysis.census import take_census
from ..world.analysis.identify.effort import MAX_EXTRA_EFFORT, USUAL_EFFORT
from ..world.analysis.identify.figures import measure
from ..world.analysis.identify.on_grid import identify_on_grid
from ..world.content.library import usual_name
from ..world.patterns.marks import countable
from ..world.patterns.snapshot import Snapshot
from .checks import whole_number
from .patterns import Pattern
from .results import Census, Identity, Tally
from .world import World


def identify(subject: Pattern | World, *, further: int = 0) -> Identity:
    """What it is, found by running a copy on its own grid.

    Each step of `further`, up to 5, allows four times the work.
    """
    start = _snapshot_of(subject)
    if not 0 <= (further := whole_number(further, "value of further")) <= MAX_EXTRA_EFFORT:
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
    advice = 'For the live squares alone, give a World a two-state rule, such as rule="Life".'
    found = take_census(countable(_snapshot_of(subject), advice))
    return Census(
        generation=found.generation,
        population=found.population,
        settled=found.settled,
        unlisted=found.unlisted,
        objects=tuple(Tally(apgcode=row.apgcode, name=row.name, count=row.count) for row in found.objects),
    )


def _snapshot_of(subject: object) -> Snapshot:
    if isinstance(subject, World):
        subject = subject.to_pattern()
    if not isinstance(subject, Pattern):
        raise LifeglowError(f"The subject must be a Pattern or a World, not {type(subject).__name__}.")
    return subject._placed
