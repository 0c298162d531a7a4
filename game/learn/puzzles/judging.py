"""Runs an attempt at a challenge on the engine, and gives it stars."""

from dataclasses import replace
from typing import NamedTuple

from ...base.counts import pluralise
from ...base.geometry import Box
from ...base.work import Progress, ignore_progress
from ...world.cells.cell_set import NO_CELLS
from ...world.engines.factory import make_world
from ...world.engines.world import World
from ...world.patterns.snapshot import Snapshot
from ...world.rules.rule import Rule
from .goals import KINDS, Boards
from .puzzle import Measure, Puzzle

NO_TRY = "no try"  # the gap of an attempt that breaks the terms


class Verdict(NamedTuple):
    stars: int  # 0 is a failure
    score: int
    words: str
    generation: int  # where the board shows the outcome; at least 1
    gap: str = ""  # the outcome in a word or two
    miss: int | None = None  # how far a failure was from passing, where that can be counted


def squares_used(challenge: Puzzle, attempt: Snapshot) -> int:
    """The squares added to the start, and those taken from it."""
    return (attempt.cells ^ challenge.start.cells).inside(challenge.board).population


def judge(challenge: Puzzle, attempt: Snapshot, progress: Progress = ignore_progress) -> Verdict:
    if foul := _foul(challenge, attempt):
        return Verdict(0, 0, foul, 1, NO_TRY)
    world = make_world(replace(attempt, generation=0))
    trial = replace(challenge.trial, revives=world.rule.fills_empty_space)
    boards = boards_of(world, challenge.board, trial.steps, progress)
    outcome = KINDS[trial.kind](trial, boards, (challenge.target or NO_CELLS).read(challenge.board))
    step, words, shown = outcome.step, outcome.words, max(1, outcome.known_at or outcome.step)
    if not outcome.met:
        return Verdict(0, 0, words, shown, outcome.gap, outcome.miss)
    if challenge.aim.measure is Measure.ALIVE:
        world.step(max(0, step - world.generation))
    score = {
        Measure.SQUARES: squares_used(challenge, attempt),
        Measure.SWITCHES: switches_changed(challenge, attempt),
        Measure.STEPS: step,
        Measure.ALIVE: world.population,
    }[challenge.aim.measure]
    stars = challenge.stars_for(score)
    if challenge.aim.measure in (Measure.SQUARES, Measure.SWITCHES):
        words += f" You used {challenge.score_in_words(score)}."
    if stars < 3:
        words += f" For {'another' if stars else 'a'} star: {challenge.stars[stars]}."
    short = None if stars else abs(score - challenge.thresholds[0])
    return Verdict(
        stars, score, words, shown, challenge.score_in_words(score).replace("live square", "square"), short
    )


def _foul(challenge: Puzzle, attempt: Snapshot) -> str | None:
    start, area, used = challenge.start, challenge.area, squares_used(challenge, attempt)
    if attempt.grid != start.grid:
        return f"This challenge is played on the grid {start.grid}."
    if attempt.rule != start.rule and not challenge.changes_rule:
        return f"This challenge is played under the rule {start.rule}."
    if attempt.rule.is_one_dimensional:
        return "This challenge needs a rule of births and survivals, not a one-dimensional one."
    if area is None:
        if _is_beyond_switches(start.rule, attempt.rule):
            return "This challenge needs a rule that its switches can make."
        return "Only the rule may change here, not the squares." if used else None
    if not used and not start.population:
        return "The board is empty. Draw inside the frame first."
    if outside := used - (attempt.cells ^ start.cells).inside(area).population:
        return f"You changed {pluralise(outside, 'square')} outside the frame."
    if used > challenge.budget:
        return f"Too many squares: you used {used}, and may use {challenge.budget}."
    return None


def _is_beyond_switches(start: Rule, rule: Rule) -> bool:
    """Whether setting the start's switches like the rule's gives another rule."""
    wanted = {each.name: (each.is_on, each.is_partly_on) for each in rule.switches()}
    for name in 2 * list(wanted):  # one that is partly on takes two flips to turn off
        switch = next((each for each in start.switches() if each.name == name), None)
        if switch and (switch.is_on, switch.is_partly_on) != wanted[name]:
            start = switch.flipped
    return start != rule


def switches_changed(challenge: Puzzle, attempt: Snapshot) -> int:
    """The switches turned on or off. A rule of another family has none in common."""
    before, after = ({s.name: s.is_on for s in each.rule.switches()} for each in (challenge.start, attempt))
    return sum(is_on != after.get(name, is_on) for name, is_on in before.items())


def boards_of(world: World, box: Box, steps: int, progress: Progress = ignore_progress) -> Boards:
    yield 0, world.read(box)
    for step in range(1, steps + 1):
        progress(step / steps)
        world.step()
        yield step, world.read(box)
