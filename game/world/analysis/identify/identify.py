"""What a pattern is, found by running it on the endless plane. Budgets count work, so answers repeat."""

from ....base.grid import PLANE
from ....base.work import Progress, ignore_progress
from ...cells.cell_set import CellSet
from ...content.library import LibraryEntry
from ...engines.factory import make_world
from ...patterns.apgcode import apgcode
from ...patterns.snapshot import Snapshot
from ...rules.abilities import (
    always_spreads,
    fits_plane,
    fits_tiles,
    has_apgcodes,
    raise_if_refused,
    why_not_identify,
)
from ...rules.rule import Rule
from ...rules.transforms import transforms_of
from ..objects.names import entry_for_code, entry_for_gun, entry_for_shape
from ..objects.tally import MAX_CENSUS_CELLS
from ..patch import Patch
from ..settling import Settled, SettlingRun
from .budgeted_runner import BudgetedRunner
from .effort import MAX_EFFORT, QUICK_EFFORT, USUAL_EFFORT, budget_multiplier
from .guns_and_puffers import find_machine, watch_for_machine
from .identity import Identity
from .observation import BUDGET, Observation
from .population_growth import explodes, grows_exactly, is_rising, replicator_period, spreads
from .pseudo_still_lifes import is_pseudo

LARGEST_BOX = 16_000_000  # squares
_FIRST_REVIEW = 256  # generations; the evidence of growth is weighed then, and at each doubling
LONGEST_RUN = 20_000
LONG_RUN_BUDGET = 20_000_000  # live squares stepped
_STRIDE = 64
_MOST_CODED = 500_000  # live squares, over all phases
_WATCH_BUDGET = 400_000_000  # in a TrialRuns's units
_REVIEW_BUDGET = 20_000_000  # in the same units, for each search for a machine during the observation
_SETTLING_BUDGET, _LONGEST_SETTLING = 100_000_000, 60_000  # live squares stepped; generations
_MOST_REMEMBERED = 4  # times the usual observation, which keeps every generation
_SMALL_START = 100  # live squares
_METHUSELAH_SIDE, _METHUSELAH_AGE = 32, 100


def identify(
    cells: CellSet, rule: Rule, progress: Progress = ignore_progress, effort: int = USUAL_EFFORT
) -> Identity:
    """`progress` is called often, with a share from 0 to 1, and may raise to cancel."""
    raise_if_refused(why_not_identify(rule))
    plain = Snapshot(cells, rule).unmarked()
    cells, rule = plain.cells, plain.rule
    if (box := cells.bounds) is None and not rule.fills_empty_space:
        return Identity("dies", generation=0)
    if box and box.grown(rule.neighbourhood.reach).area > LARGEST_BOX:
        return Identity("unknown")
    start, is_quick = Patch.of(cells), fits_tiles(rule)
    first, rest = _stages(progress, 0.1 if is_quick and effort > QUICK_EFFORT else 0.5)
    budget = BUDGET if is_quick else BUDGET * min(budget_multiplier(effort), _MOST_REMEMBERED)
    observation = Observation(start, rule, first, budget)
    found = observed(observation) or Identity("unknown", looked=observation.generation)
    pattern = Snapshot(cells.centred_on(), rule, PLANE)
    if is_quick and not always_spreads(rule):
        found = _followed(found, pattern, effort, rest)
    elif effort > USUAL_EFFORT and found.kind == "unknown" and fits_plane(rule):
        found = _settled(found, pattern, effort, rest)
    return named(found, start, rule)


def next_effort(found: Identity, rule: Rule, effort: int) -> int | None:
    """What to spend next for a better answer than that effort gave. None if more would not help."""
    is_quick = fits_tiles(rule) and found.grid == str(PLANE)
    if not _is_open(found) or not found.looked:
        return None
    if found.kind == "grows" and (always_spreads(rule) or not is_quick):
        return None
    most = MAX_EFFORT if fits_plane(rule) or found.grid != str(PLANE) else USUAL_EFFORT + 1
    further = (
        effort + 1 if is_quick else max(effort, USUAL_EFFORT) + 1
    )  # elsewhere a glance is the usual look
    return further if further <= most else None


def _is_open(found: Identity) -> bool:
    """Tells whether a longer run could change the answer."""
    return found.kind in ("unknown", "grows") and not found.detail


def _followed(found: Identity, pattern: Snapshot, effort: int, progress: Progress) -> Identity:
    """Takes up what the observation left open, on the quick engines."""
    if not _is_open(found):
        return found
    if effort == QUICK_EFFORT:
        return _better(found, _long_run(pattern, progress)) if found.kind == "unknown" else found
    # What starts small most often settles, and what starts large was most often built to repeat.
    settles_first = found.kind == "unknown" and pattern.population <= _SMALL_START
    first, second = _stages(progress, 0.5)
    if settles_first:
        found = _left_to_settle(found, pattern, effort, first)
        if not _is_open(found):
            return found
    trial = BudgetedRunner(
        pattern.rule, _WATCH_BUDGET * budget_multiplier(effort), second if settles_first else first
    )
    found = _better(found, watch_for_machine(pattern.cells, trial))
    return found if settles_first else _left_to_settle(found, pattern, effort, second)


def _better(found: Identity, other: Identity) -> Identity:
    """A definite answer replaces an open one. Of two open answers, that of the longer run stands."""
    if _is_open(other) and other.looked < found.looked:
        return found
    return other._replace(looked=max(found.looked, other.looked))


def _left_to_settle(found: Identity, pattern: Snapshot, effort: int, progress: Progress) -> Identity:
    if found.kind != "unknown":
        return found
    first, second = _stages(progress, 0.2)
    sampled = _sampled(pattern, first)
    found = _better(found, sampled)
    return (
        _settled(found, pattern, effort, second)
        if sampled.kind == "unknown" or effort > USUAL_EFFORT
        else found
    )


def _settled(found: Identity, pattern: Snapshot, effort: int, progress: Progress) -> Identity:
    settling, scale = SettlingRun(pattern), budget_multiplier(effort)
    is_cheap = fits_tiles(pattern.rule) and pattern.population <= _SMALL_START
    work = (_SETTLING_BUDGET if is_cheap else LONG_RUN_BUDGET) * scale
    settled = settling.run_within(_LONGEST_SETTLING * scale, work, progress, MAX_CENSUS_CELLS)
    looked, populations = settling.latest.generation, settling.recent_populations
    if settled:
        return _better(found, _ended(settled, looked))
    still_grows = found.kind == "grows" and is_rising(populations, len(populations))
    return _better(found, Identity("grows" if still_grows else "unknown", looked=looked))


def _ended(settled: Settled, looked: int) -> Identity:
    if settled.fate == "died":
        return Identity("dies", generation=settled.generation, looked=looked)
    return Identity("settles", settled.period, generation=settled.generation, looked=looked)


def _is_methuselah(start: Patch, lifespan: int) -> bool:
    """Any soup lasts a while, so the more squares it has the longer it must last."""
    is_small = max(start.bitmap.shape) <= _METHUSELAH_SIDE and start.population > 0
    return is_small and lifespan >= max(_METHUSELAH_AGE, 2 * start.population**2)


def _stages(progress: Progress, first: float) -> tuple[Progress, Progress]:
    return lambda share: progress(share * first), lambda share: progress(first + share * (1 - first))


def named(found: Identity, start: Patch, rule: Rule) -> Identity:
    if found.kind == "still life" and is_pseudo(start, rule):
        found = found._replace(detail="pseudo still life")
    if found.kind in ("dies", "settles") and _is_methuselah(start, found.generation or 0):
        found = found._replace(detail="methuselah")
    entry: LibraryEntry | None = entry_for_code(found.apgcode, rule) if found.apgcode else None
    entry = entry or entry_for_shape(start, rule)
    if entry is None and found.kind == "gun" and found.period:
        entry = entry_for_gun(start, found.period, rule)
    return found._replace(name=entry.name, credit=entry.credit or None) if entry else found


def observed(observation: Observation) -> Identity | None:
    """Runs the observation until it shows what the pattern is, or its budget is spent."""
    review = _FIRST_REVIEW
    while not observation.spent:
        observation.step()
        now = observation.generation
        if not observation.populations[-1] and not observation.latest.lit and observation.populations[0]:
            return Identity("dies", generation=now, looked=now)
        if observation.repeats_from is not None:
            return _repeating(observation, observation.repeats_from)
        if now == review or (observation.spent and now >= _STRIDE):
            review *= 2
            if period := replicator_period(observation):
                return Identity("replicator", period, looked=now)
            if machine := _machine(observation):
                return machine._replace(looked=now)
    is_long = observation.generation >= _FIRST_REVIEW
    if always_spreads(observation.rule) or (is_long and grows_exactly(observation.populations)):
        return Identity("grows", looked=observation.generation)
    return None


def _machine(observation: Observation) -> Identity | None:
    """Seeks a gun or a puffer, unless the population is level or grows faster than theirs could."""
    rule, populations = observation.rule, observation.populations
    is_linear = is_rising(populations, 4) and populations[-1] <= 2.6 * populations[len(populations) // 2]
    if not is_linear or not fits_plane(rule) or always_spreads(rule):
        return None
    trial = BudgetedRunner(rule, _REVIEW_BUDGET, lambda _: observation.check_in())
    found = find_machine(populations, observation.cells, trial)
    return found if found and found.kind != "unknown" else None


def _repeating(observation: Observation, first: int) -> Identity:
    now, earlier = observation.generation, observation.patch(first)
    period, dx, dy = now - first, observation.latest.x - earlier.x, observation.latest.y - earlier.y
    if first:
        return Identity("settles", period, dx, dy, generation=first, looked=now)
    kind = "spaceship" if dx or dy else "still life" if period == 1 else "oscillator"
    code = None
    if has_apgcodes(observation.rule) and sum(observation.populations[:period]) <= _MOST_CODED:
        phases = [observation.patch(generation).points() for generation in range(period)]
        code = apgcode(phases, bool(dx or dy), transforms_of(observation.rule))
    return Identity(kind, period, dx, dy, code, looked=now)


def _long_run(pattern: Snapshot, progress: Progress) -> Identity:
    """Follows a pattern that outlasts the observation, most often by sending out ships."""
    first, second = _stages(progress, 0.5)
    sampled = _sampled(pattern, first)
    settled = SettlingRun(pattern).run_until(sampled.looked, second) if sampled.kind == "unknown" else None
    return _ended(settled, sampled.looked) if settled else sampled


def _sampled(pattern: Snapshot, progress: Progress) -> Identity:
    """Counts the population now and then, and answers "grows" if it explodes."""
    world = make_world(pattern)
    populations, boxes, work = [world.population], [world.bounds()], 0
    while world.generation < LONGEST_RUN and (work := work + world.population * _STRIDE) < LONG_RUN_BUDGET:
        progress(max(work / LONG_RUN_BUDGET, world.generation / LONGEST_RUN))
        world.step(_STRIDE)
        populations.append(world.population)
        boxes.append(world.bounds())
    is_growing = explodes(populations) and spreads(boxes)
    return Identity("grows" if is_growing else "unknown", looked=world.generation)
