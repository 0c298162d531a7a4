"""Finds out what a pattern is by running it on the endless plane.

A short observation that keeps every generation comes first. If that is inconclusive, longer runs on
the fast engines look for a gun or a puffer (a "machine"), and wait for the pattern to settle. Budgets count
work and not time, so the same pattern always gets the same answer.
"""

from ....base.grid import PLANE
from ....base.work import Progress, ignore_progress
from ...cells.cell_set import CellSet
from ...content.library import LibraryEntry
from ...engines.background import as_run
from ...engines.factory import make_world
from ...patterns.apgcode import apgcode
from ...patterns.snapshot import Snapshot
from ...rules.abilities import (
    always_spreads,
    has_apgcodes,
    has_bitwise_engine,
    raise_if_refused,
    runs_on_plane,
    why_not_identify,
)
from ...rules.rule import Rule
from ...rules.transforms import all_symmetries
from ..objects.names import entry_for_code, entry_for_gun, entry_for_shape
from ..objects.tally import MAX_CENSUS_CELLS
from ..patch import Patch
from ..settling import Settled, SettlingRun
from .budgeted_runner import BudgetedRunner
from .effort import MAX_EFFORT, QUICK_EFFORT, USUAL_EFFORT, budget_multiplier
from .guns_and_puffers import find_machine, watch_for_machine
from .identity import Identity
from .observation import OBSERVATION_BUDGET, Observation
from .population_growth import box_keeps_growing, explodes, grows_polynomially, is_rising, replicator_period
from .pseudo_still_lifes import is_pseudo

MAX_BOX_AREA = 16_000_000
_FIRST_REVIEW_GENERATION = 256  # The evidence of growth is weighed then, and at each doubling.
MAX_RUN_GENERATIONS = 20_000
_MAX_SETTLING_GENERATIONS = 60_000
_SAMPLE_INTERVAL = 64
# These two budgets are the population, summed over the generations.
LONG_RUN_BUDGET = 20_000_000
_SETTLING_BUDGET = 100_000_000
# These two are in `BudgetedRunner`'s units. The second is for each search during the observation.
_WATCH_BUDGET = 400_000_000
_REVIEW_BUDGET = 20_000_000
_MAX_OBSERVATION_MULTIPLIER = 4  # An observation keeps every generation, so memory limits it.
_MAX_APGCODE_CELLS = 500_000  # This counts the cells of all phases.
_SMALL_START_CELLS = 100
_MAX_METHUSELAH_SIDE, _MIN_METHUSELAH_AGE = 32, 100


def identify(
    cells: CellSet, rule: Rule, progress: Progress = ignore_progress, effort: int = USUAL_EFFORT
) -> Identity:
    """Return what the cells are. `progress` is called often, and may raise to cancel."""
    raise_if_refused(why_not_identify(rule))
    plain = as_run(Snapshot(cells, rule).unmarked())
    cells, rule = plain.cells, plain.rule
    if (box := cells.bounds) is None and not rule.fills_empty_space:
        return Identity("dies", generation=0)
    if box and box.grown(rule.neighbourhood.reach).area > MAX_BOX_AREA:
        return Identity("unknown")
    start, has_fast_engine = Patch.of(cells), has_bitwise_engine(rule)
    first, rest = _split_progress(progress, 0.1 if has_fast_engine and effort > QUICK_EFFORT else 0.5)
    multiplier = 1 if has_fast_engine else min(budget_multiplier(effort), _MAX_OBSERVATION_MULTIPLIER)
    observation = Observation(start, rule, first, OBSERVATION_BUDGET * multiplier)
    found = observe(observation) or Identity("unknown", looked=observation.generation)
    pattern = Snapshot(cells.centred_on(), rule, PLANE)
    if has_fast_engine and not always_spreads(rule):
        found = _follow_up(found, pattern, effort, rest)
    elif effort > USUAL_EFFORT and found.kind == "unknown" and runs_on_plane(rule):
        found = _run_until_settled(found, pattern, effort, rest)
    return with_name(found, start, rule)


def next_effort(found: Identity, rule: Rule, effort: int) -> int | None:
    """Return the effort to spend next for a better answer, or None if more would not help."""
    has_fast_engine = has_bitwise_engine(rule) and found.grid == str(PLANE)
    if not _is_inconclusive(found) or not found.looked:
        return None
    if found.kind == "grows" and (always_spreads(rule) or not has_fast_engine):
        return None
    max_effort = MAX_EFFORT if runs_on_plane(rule) or found.grid != str(PLANE) else USUAL_EFFORT + 1
    # Without the fast engines, a quick effort is the same as the usual one.
    further = effort + 1 if has_fast_engine else max(effort, USUAL_EFFORT) + 1
    return further if further <= max_effort else None


def _is_inconclusive(found: Identity) -> bool:
    """Return whether a longer run could change the answer."""
    return found.kind in ("unknown", "grows") and not found.detail


def _follow_up(found: Identity, pattern: Snapshot, effort: int, progress: Progress) -> Identity:
    """Run longer on the fast engines, if the observation was inconclusive."""
    if not _is_inconclusive(found):
        return found
    if effort == QUICK_EFFORT:
        is_unknown = found.kind == "unknown"
        return _better_answer(found, _quick_follow_up(pattern, progress)) if is_unknown else found
    # What starts small most often settles, and what starts large was most often built to repeat.
    settles_first = found.kind == "unknown" and pattern.population <= _SMALL_START_CELLS
    first, second = _split_progress(progress, 0.5)
    if settles_first:
        found = _sample_then_settle(found, pattern, effort, first)
        if not _is_inconclusive(found):
            return found
    budget = _WATCH_BUDGET * budget_multiplier(effort)
    runner = BudgetedRunner(pattern.rule, budget, second if settles_first else first)
    found = _better_answer(found, watch_for_machine(pattern.cells, runner))
    return found if settles_first else _sample_then_settle(found, pattern, effort, second)


def _better_answer(found: Identity, other: Identity) -> Identity:
    """Choose between answers. A conclusive `other` wins, and otherwise the longer run does."""
    if _is_inconclusive(other) and other.looked < found.looked:
        return found
    return other._replace(looked=max(found.looked, other.looked))


def _sample_then_settle(found: Identity, pattern: Snapshot, effort: int, progress: Progress) -> Identity:
    """Run an unknown pattern further, to see whether it explodes or settles."""
    if found.kind != "unknown":
        return found
    first, second = _split_progress(progress, 0.2)
    sampled = _sample_growth(pattern, first)
    found = _better_answer(found, sampled)
    if sampled.kind == "unknown" or effort > USUAL_EFFORT:
        return _run_until_settled(found, pattern, effort, second)
    return found


def _run_until_settled(found: Identity, pattern: Snapshot, effort: int, progress: Progress) -> Identity:
    settling, scale = SettlingRun(pattern), budget_multiplier(effort)
    is_cheap = has_bitwise_engine(pattern.rule) and pattern.population <= _SMALL_START_CELLS
    work = (_SETTLING_BUDGET if is_cheap else LONG_RUN_BUDGET) * scale
    settled = settling.run_within(_MAX_SETTLING_GENERATIONS * scale, work, progress, MAX_CENSUS_CELLS)
    looked, populations = settling.latest.generation, settling.recent_populations
    if settled:
        return _better_answer(found, _identity_of_settled(settled, looked))
    still_grows = found.kind == "grows" and is_rising(populations, len(populations))
    return _better_answer(found, Identity("grows" if still_grows else "unknown", looked=looked))


def _identity_of_settled(settled: Settled, looked: int) -> Identity:
    if settled.fate == "died":
        return Identity("dies", generation=settled.generation, looked=looked)
    return Identity("settles", settled.period, generation=settled.generation, looked=looked)


def _is_methuselah(start: Patch, lifespan: int) -> bool:
    """Return whether a small start lasts long. Any soup lasts a while, so more cells must last longer."""
    is_small = max(start.bitmap.shape) <= _MAX_METHUSELAH_SIDE and start.population > 0
    return is_small and lifespan >= max(_MIN_METHUSELAH_AGE, 2 * start.population**2)


def _split_progress(progress: Progress, first: float) -> tuple[Progress, Progress]:
    """Split a progress callback in two, giving the `first` share to the first stage."""
    return lambda share: progress(share * first), lambda share: progress(first + share * (1 - first))


def with_name(found: Identity, start: Patch, rule: Rule) -> Identity:
    """Add the pattern's name from the library, and whether it is a pseudo still life or a methuselah."""
    if found.kind == "still life" and is_pseudo(start, rule):
        found = found._replace(detail="pseudo still life")
    if found.kind in ("dies", "settles") and _is_methuselah(start, found.generation or 0):
        found = found._replace(detail="methuselah")
    entry: LibraryEntry | None = entry_for_code(found.apgcode, rule) if found.apgcode else None
    entry = entry or entry_for_shape(start, rule)
    if entry is None and found.kind == "gun" and found.period:
        entry = entry_for_gun(start, found.period, rule)
    return found._replace(name=entry.name, credit=entry.credit or None) if entry else found


def observe(observation: Observation) -> Identity | None:
    """Run the observation until it shows what the pattern is, or its budget is spent."""
    next_review = _FIRST_REVIEW_GENERATION
    while not observation.is_spent:
        observation.step()
        now = observation.generation
        is_empty = not observation.populations[-1] and not observation.latest.background
        if is_empty and observation.populations[0]:
            return Identity("dies", generation=now, looked=now)
        if observation.repeats_from is not None:
            return _identity_of_cycle(observation, observation.repeats_from)
        if now == next_review or (observation.is_spent and now >= _SAMPLE_INTERVAL):
            next_review *= 2
            if period := replicator_period(observation):
                return Identity("replicator", period, looked=now)
            if machine := _seek_machine(observation):
                return machine._replace(looked=now)
    is_long = observation.generation >= _FIRST_REVIEW_GENERATION
    if always_spreads(observation.rule) or (is_long and grows_polynomially(observation.populations)):
        return Identity("grows", looked=observation.generation)
    return None


def _seek_machine(observation: Observation) -> Identity | None:
    """Seek a gun or a puffer, unless the population is level or grows faster than theirs could."""
    rule, populations = observation.rule, observation.populations
    is_linear = is_rising(populations, 4) and populations[-1] <= 2.6 * populations[len(populations) // 2]
    if not is_linear or not runs_on_plane(rule) or always_spreads(rule):
        return None
    runner = BudgetedRunner(rule, _REVIEW_BUDGET, lambda _: observation.heartbeat())
    found = find_machine(populations, observation.cells, runner)
    return found if found and found.kind != "unknown" else None


def _identity_of_cycle(observation: Observation, first: int) -> Identity:
    now, earlier = observation.generation, observation.patch(first)
    period, dx, dy = now - first, observation.latest.x - earlier.x, observation.latest.y - earlier.y
    if first:
        return Identity("settles", period, dx, dy, generation=first, looked=now)
    kind = "spaceship" if dx or dy else "still life" if period == 1 else "oscillator"
    code = None
    if has_apgcodes(observation.rule) and sum(observation.populations[:period]) <= _MAX_APGCODE_CELLS:
        phases = [observation.patch(generation).points() for generation in range(period)]
        code = apgcode(phases, bool(dx or dy), all_symmetries(observation.rule))
    return Identity(kind, period, dx, dy, code, looked=now)


def _quick_follow_up(pattern: Snapshot, progress: Progress) -> Identity:
    """Follow a pattern that outlasts the observation, most often because it sends out ships."""
    first, second = _split_progress(progress, 0.5)
    sampled = _sample_growth(pattern, first)
    settled = SettlingRun(pattern).run_until(sampled.looked, second) if sampled.kind == "unknown" else None
    return _identity_of_settled(settled, sampled.looked) if settled else sampled


def _sample_growth(pattern: Snapshot, progress: Progress) -> Identity:
    """Count the population now and then, and answer "grows" if it explodes."""
    world = make_world(pattern)
    populations, boxes, work = [world.population], [world.bounds()], 0
    while world.generation < MAX_RUN_GENERATIONS:
        if (work := work + world.population * _SAMPLE_INTERVAL) >= LONG_RUN_BUDGET:
            break
        progress(max(work / LONG_RUN_BUDGET, world.generation / MAX_RUN_GENERATIONS))
        world.step(_SAMPLE_INTERVAL)
        populations.append(world.population)
        boxes.append(world.bounds())
    is_growing = explodes(populations) and box_keeps_growing(boxes)
    return Identity("grows" if is_growing else "unknown", looked=world.generation)
