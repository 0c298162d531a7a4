"""Runs an answer to a puzzle on the engine, and gives it stars."""

from dataclasses import replace

from ...base.counts import pluralise
from ...base.geometry import Box
from ...base.work import Progress, ignore_progress
from ...world.cells.cell_set import NO_CELLS
from ...world.engines.factory import make_world
from ...world.engines.world import World
from ...world.patterns.snapshot import Snapshot
from ...world.rules.background import fills_board
from ...world.rules.literal import literal
from ...world.rules.rule import Rule
from ..tries import Verdict
from .goals import Boards
from .puzzle import Measure, Puzzle

# This is the summary of the verdict on an answer that the puzzle does not allow.
NOT_ALLOWED = "no try"


def judge(puzzle: Puzzle, answer: Snapshot, progress: Progress = ignore_progress) -> Verdict:
    if reason := _why_not_allowed(puzzle, answer):
        return Verdict(0, 0, reason, NOT_ALLOWED)
    world = make_world(replace(answer, rule=literal(answer.rule), generation=0))
    goal = replace(puzzle.goal, empty_board_revives=fills_board(world.rule))
    boards = run_boards(world, puzzle.board, goal.steps, progress)
    result = goal.check(boards, (puzzle.target or NO_CELLS).read(puzzle.board))
    message, generation = result.message, max(1, result.known_at_step or result.step)
    if not result.is_met:
        return Verdict(0, 0, message, result.summary, generation, result.shortfall)
    if puzzle.aim.measure is Measure.POPULATION:
        world.step(max(0, result.step - world.generation))
    score = {
        Measure.CELLS_CHANGED: count_changed_cells(puzzle, answer),
        Measure.SWITCHES_CHANGED: count_changed_switches(puzzle, answer),
        Measure.STEPS: result.step,
        Measure.POPULATION: world.population,
    }[puzzle.aim.measure]
    stars = puzzle.stars_for(score)
    if puzzle.aim.measure in (Measure.CELLS_CHANGED, Measure.SWITCHES_CHANGED):
        message += f" You used {puzzle.describe_score(score)}."
    if stars < 3:
        message += f" For {'another' if stars else 'a'} star: {puzzle.star_requirements[stars + 1]}."
    summary = puzzle.describe_score(score).replace("live square", "square")
    shortfall = None if stars else abs(score - puzzle.thresholds[0])
    return Verdict(stars, score, message, summary, generation, shortfall)


def count_changed_cells(puzzle: Puzzle, answer: Snapshot) -> int:
    return (answer.cells ^ puzzle.start.cells).inside(puzzle.board).population


def count_changed_switches(puzzle: Puzzle, answer: Snapshot) -> int:
    """Count the rule's switches that were turned on or off. A rule of another family has none in common."""
    after = {switch.name: switch.is_on for switch in answer.rule.switches()}
    before = puzzle.start.rule.switches()
    return sum(switch.is_on != after.get(switch.name, switch.is_on) for switch in before)


def run_boards(world: World, box: Box, steps: int, progress: Progress = ignore_progress) -> Boards:
    yield 0, world.read(box)
    for step in range(1, steps + 1):
        progress(step / steps)
        world.step()
        yield step, world.read(box)


def _why_not_allowed(puzzle: Puzzle, answer: Snapshot) -> str | None:
    start, area, changed = puzzle.start, puzzle.area, count_changed_cells(puzzle, answer)
    if answer.grid != start.grid:
        return f"This challenge is played on the grid {start.grid}."
    if answer.rule != start.rule and not puzzle.changes_rule:
        return f"This challenge is played under the rule {start.rule}."
    if answer.rule.is_one_dimensional:
        return "This challenge needs a rule of births and survivals, not a one-dimensional one."
    if area is None:
        if not _switches_can_make(start.rule, answer.rule):
            return "This challenge needs a rule that its switches can make."
        return "Only the rule may change here, not the squares." if changed else None
    if not changed and not start.population:
        return "The board is empty. Draw inside the frame first."
    if outside := changed - (answer.cells ^ start.cells).inside(area).population:
        return f"You changed {pluralise(outside, 'square')} outside the frame."
    if changed > puzzle.budget:
        return f"Too many squares: you used {changed}, and may use {puzzle.budget}."
    return None


def _switches_can_make(rule: Rule, wanted: Rule) -> bool:
    """Return whether flipping the switches of `rule` can turn it into `wanted`."""
    positions = {switch.name: (switch.is_on, switch.is_partly_on) for switch in wanted.switches()}
    for name in 2 * list(positions):  # A switch that is partly on takes two flips to turn off.
        switch = next((each for each in rule.switches() if each.name == name), None)
        if switch and (switch.is_on, switch.is_partly_on) != positions[name]:
            rule = switch.flipped
    return literal(rule) == literal(wanted)
